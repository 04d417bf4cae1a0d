// An explorer that the reader's own code can draw.

import { html, reducedMotion } from "../../explore/web/dom.js";
import { button } from "./bench.js";

/** `uses` lists the cells whose code draws the explorer in `root`. */
export function mountPicture(root, page, index) {
  const explorer = () => root.querySelector(".lc-explorer");
  const edited = () => picture.uses.map((i) => page.cells[i]).filter((cell) => cell.ran !== undefined);
  let drawn = "", ask = null;

  const words = html("strong");
  const compare = button("Compare", () => showBooks(compare.ariaPressed !== "true"));
  const restore = button("Restore the book's code", () => {
    edited().forEach((cell) => cell.restore());
    explorer().querySelector("input, select")?.focus({ preventScroll: true });
  });
  const banner = html("div", { class: "lc-banner", hidden: true }, words, compare, restore);

  function showBooks(books) {
    compare.ariaPressed = books;
    words.textContent = books ? "The book's picture, to compare" : "This picture shows your code";
    root.classList.toggle("lc-yours", !books);
    return explorer().drawBy(books ? null : ask);
  }

  /** Follow the cells as they were last run. Promises the reply of a drawing that failed, if one did. */
  async function update(signal) {
    const cells = page.sources();
    const code = edited().length ? JSON.stringify(picture.uses.map((i) => cells[i])) : "";
    if (code === drawn) return null;
    drawn = code;
    explorer().prepend(banner);
    banner.hidden = !code;
    let trouble = null;
    ask = async (state) => {
      // Code that had to be stopped would only hang again in the next state.
      const reply = trouble?.state === "stopped"
        ? trouble
        : await page.python.ask({ task: "draw", cells, index, state }, signal);
      if (reply.scene) return reply;
      trouble = reply;
      return { error: `${reply.summary.replaceAll("`", "")} ${reply.detail?.split("\n").at(-1) ?? ""}` };
    };
    await showBooks(!code);
    if (trouble) drawn = null; // the next run tries again
    return trouble;
  }

  function reveal() {
    explorer().scrollIntoView({ block: "center", behavior: reducedMotion() ? "auto" : "smooth" });
    compare.focus({ preventScroll: true });
  }

  const picture = { index, uses: page.cells[index].uses, update, reveal };
  return picture;
}
