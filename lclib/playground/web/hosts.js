// Where the link lives: in the page's address in the book, and in a trait in a notebook.

import { createPlayground } from "./playground.js";

/** The playground link that was clicked, if any. */
function clickedLink({ target, ctrlKey, metaKey, shiftKey }) {
  const anchor = target.closest?.('a[href*="#v="]');
  return ctrlKey || metaKey || shiftKey ? null : anchor;
}

export async function still(el, format) {
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve)); // for the headings below
  }
  const address = (link) => `${location.href.split("#")[0]}#${link}`;
  const playground = createPlayground(el, format, { address, save: (link) => history.replaceState(null, "", address(link)) });

  /** The address's link, unless it only points at a heading. */
  function linked() {
    const fragment = location.hash.slice(1);
    return document.getElementById(fragment) ? "" : fragment;
  }

  // While the address points at a heading, the history entry keeps the board for a reload.
  playground.open(linked() || history.state?.link || format.opening);
  if (linked()) playground.reveal();
  addEventListener("hashchange", () => {
    if (!linked()) return history.replaceState({ link: playground.link() }, "");
    if (linked() !== playground.link()) playground.open(linked());
    playground.reveal();
  });
  addEventListener("click", (event) => {
    if (clickedLink(event)?.href === location.href) playground.visit(linked()); // no hashchange comes
  });
}

function render({ el, model }) {
  function save(link) {
    model.set("link", link);
    model.save_changes();
  }

  /** JupyterLab would only look for a heading of that name. */
  function onclick(event) {
    const anchor = clickedLink(event);
    if (!anchor?.href.includes("playground.ipynb")) return;
    const isHere = (node) => node.closest(".jp-Notebook")?.contains(el);
    if (isHere(anchor)) {
      event.preventDefault();
      event.stopPropagation();
      playground.visit(anchor.hash);
    } else {
      // JupyterLab now switches to the notebook that the link names, which may be this one.
      addEventListener("focusin", ({ target }) => isHere(target) && playground.visit(anchor.hash), { once: true });
    }
  }

  const playground = createPlayground(el, model.get("_data"), { address: (link) => `#${link}`, save });
  playground.open(model.get("link"));
  model.on("change:link", () => model.get("link") !== playground.link() && playground.open(model.get("link")));
  addEventListener("click", onclick, true);
  return () => removeEventListener("click", onclick, true);
}

export { unpack } from "../../explore/web/dom.js";
export default { render };
