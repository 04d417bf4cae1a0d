// Keep the choices of a quiz in a notebook. In the book they are part of the reader's work: see page/web/chapter.js.

import { keepChoices } from "./choices.js";
import { createStore, REFUSED } from "../../web/store.js";

const store = createStore();

if (!globalThis.lcContents) {
  keepChoices({
    get: (name) => store.get("quiz", name),
    set: (name, value, question) =>
      question.querySelector(".lc-unkept").textContent = store.set("quiz", name, value) ? "" : REFUSED,
    watch: store.watch,
  });
}
