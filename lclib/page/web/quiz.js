// Keep the reader's quiz choices. This runs wherever a quiz is shown: in the book and in a notebook.

import { createStore, REFUSED } from "./store.js";

const store = createStore("book");

for (const question of document.querySelectorAll(".lc-question[data-name]:not([data-kept])")) {
  const item = ["quiz", question.dataset.name];
  const recall = () => {
    const choice = store.get(...item)?.choice;
    for (const input of question.querySelectorAll("input")) input.checked = input.value === choice;
  };
  question.dataset.kept = "";
  question.addEventListener("change", ({ target }) => {
    const agreed = store.set(...item, { choice: target.value, right: Boolean(target.closest(".lc-right")) });
    question.querySelector(".lc-unkept").textContent = agreed ? "" : REFUSED;
  });
  store.watch(recall, ...item);
  recall();
}
