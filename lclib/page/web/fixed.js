// A figure, an explorer or an output that the page can't make again. It says so when it would have changed.

import { html } from "../../web/dom.js";
import { changesUnder, wayBack } from "./notes.js";
import { fill } from "./replies.js";

export function mountFixed(root, page, key) {
  const output = root.querySelector(".cell_output"), note = html("div", { class: "lc-rests", tabindex: -1 });
  output?.before(note);
  const what = output?.querySelector("pre") ? "output" : "picture";

  function render() {
    const row = page.view().row(key), { restsOn } = page.view().about(row);
    const changes = row.edited ? ["your version of its cell"] : changesUnder(page, row);
    if (!changes.length) return fill(note);
    const words = html("span", {}, `This is the book's ${what}. It does not follow `, ...changes, ". ");
    fill(note, words, wayBack(page, [row, ...restsOn], () => note.focus({ preventScroll: true })));
  }
  return { render };
}
