// A reader's quiz choices, wherever a quiz is shown.

/** `kept` has `get(name)`, `set(name, value, question)` and `watch(changed)`. */
export function keepChoices(kept) {
  for (const question of document.querySelectorAll(".lc-question[data-name]:not([data-kept])")) {
    const { name } = question.dataset;
    const recall = () => {
      for (const input of question.querySelectorAll("input")) input.checked = input.value === kept.get(name)?.choice;
    };
    const choose = (input) =>
      kept.set(name, { choice: input.value, right: Boolean(input.closest(".lc-right")) }, question);
    question.dataset.kept = "";
    question.addEventListener("change", ({ target }) => choose(target));
    kept.watch(recall);
    recall();
  }
}
