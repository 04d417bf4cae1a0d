// Get a deck ready for paper, and put its explorers back afterwards. handout.css does the rest.

import { go } from "./clicks.js";

const undo = [];

/** Each explorer goes to the last state of its slide. One that has not been on show is laid out meanwhile. */
function prepare() {
  if (undo.length) return;
  document.body.classList.add("preparing");
  for (const stage of document.querySelectorAll("[data-states]")) {
    const now = stage.querySelector(".lc-explorer").dataset.state.split(",").map(Number);
    go(stage, JSON.parse(stage.dataset.states).at(-1));
    undo.push(() => go(stage, now));
  }
  // On paper a slide is zoomed, and Firefox would then size code by the wrong width.
  for (const pre of document.querySelectorAll(".sheet pre")) pre.style.fontSize = getComputedStyle(pre).fontSize;
  document.body.classList.remove("preparing");
}

export function printAsHandout() {
  addEventListener("beforeprint", prepare);
  addEventListener("afterprint", () => undo.splice(0).forEach((step) => step()));
}
