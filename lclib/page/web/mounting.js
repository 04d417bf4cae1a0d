// Bring a page's code to life: every `[data-cell]` becomes an exercise, a cell or a picture.

import { mountCell } from "./cell.js";
import { mountExercise } from "./exercise.js";
import { mountPicture } from "./picture.js";
import { createPython } from "./python.js";

/** `cells` are all the page's code cells, shown or not. `load` fetches the runtime. */
export function mountPage({ name, cells }, store, load) {
  const source = (cell) => (cell.exercise ? store.get("answer", cell.exercise)?.code : cell.ran) ?? cell.source;
  const page = { name, cells, store, python: createPython(load), sources: () => cells.map(source) };
  const each = (selector, mount) =>
    [...document.querySelectorAll(`${selector}[data-cell]`)].map((root) =>
      mount(root, page, Number(root.dataset.cell))
    );
  page.pictures = each(".lc-live", mountPicture);
  each(".lc-cell", mountCell);
  each(".lc-exercise", mountExercise);
}
