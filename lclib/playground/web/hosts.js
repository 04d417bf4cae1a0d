// What differs between the book and a notebook: where the link lives, and which libraries read a table.

import { html } from "../../web/dom.js";
import { createPlayground } from "./playground.js";
import { BOOK, drawings, keepBoard, lastBoard, watchBoard } from "./shelf.js";
import { BadTable } from "./spreadsheet.js";

/** The playground link that was clicked, if any. */
function clickedLink({ target, ctrlKey, metaKey, shiftKey }) {
  const anchor = target.closest?.('a[href*="#v="]');
  return ctrlKey || metaKey || shiftKey ? null : anchor;
}

/** The book's script for tables is large, so the page only names it, and the first table fetches it. */
async function fetchReader() {
  const src = document.querySelector('script[type="lclib/tables"]')?.src;
  if (src && !globalThis.lcReader) {
    await new Promise((done) => document.head.append(html("script", { src, onload: done, onerror: done })));
  }
  if (!globalThis.lcReader) throw new BadTable("the book's file for reading tables did not load");
  return globalThis.lcReader;
}

export function still(el, format) {
  const address = (link) => `${location.href.split("#")[0]}#${link}`;
  const showAddress = () => history.replaceState(null, "", address(playground.link()));
  const linked = () => (location.hash.includes("=") ? location.hash.slice(1) : ""); // or else it is a heading

  function save(link) {
    keepBoard(BOOK, link);
    showAddress();
  }

  /** Start afresh, in any tab, leaves nothing on the board, under Undo or in the address. */
  function forgotten() {
    playground.begin([], format.opening);
    showAddress();
  }

  /** Follow the address, and then let it hold the board again: after a heading or a damaged link too. */
  function follow() {
    if (linked()) playground.visit(linked());
    if (linked() || playground.link() !== format.opening) showAddress();
  }

  // The board is as the reader left it, and Undo leads back to their newest drawing.
  const playground = createPlayground(el, format, { address, save, reader: fetchReader });
  playground.begin([drawings()[0]?.link], lastBoard(BOOK) ?? format.opening);
  if (linked() || document.readyState === "complete") follow();
  else addEventListener("load", () => setTimeout(follow)); // once the browser has gone to the heading
  addEventListener("hashchange", follow);
  watchBoard(BOOK, () => lastBoard(BOOK) || forgotten());
  addEventListener("click", (event) => {
    if (clickedLink(event)?.href === location.href) playground.visit(linked()); // no hashchange comes
  });
}

function render({ el, model }) {
  const opening = model.get("_opening") || model.get("link");
  const place = `notebook:${opening}`;
  const waiting = new Map();

  function save(link) {
    keepBoard(place, link);
    model.set("link", link);
    model.save_changes();
  }

  const ask = (message, bytes) =>
    new Promise((resolve) => {
      const id = `${Math.random()}`;
      waiting.set(id, resolve);
      model.send({ ...message, id }, undefined, [bytes.buffer]);
    });

  const reader = () => ({
    decode: (bytes) => ask({ wish: "decode" }, bytes),
    split: (text, separator) => ask({ wish: "split", separator }, new TextEncoder().encode(text)),
  });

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

  const patience = "The kernel reads it, once it is running and free.";
  const playground = createPlayground(el, model.get("_data"), {
    address: (link) => `#${link}`,
    save,
    reader,
    patience,
  });
  playground.begin([], model.get("link"));
  model.on("change:link", () => model.get("link") !== playground.link() && playground.open(model.get("link")));
  model.on("msg:custom", (reply) => (waiting.get(reply.id)?.(reply), waiting.delete(reply.id)));

  // A new widget, as after a restart, gets the drawing that was left in one that opened as it did.
  if (!model.get("_opening")) {
    model.set("_opening", opening);
    model.save_changes();
    const left = drawings().find(({ link }) => link === lastBoard(place));
    if (left) model.send({ wish: "restore", link: left.link });
  }
  addEventListener("click", onclick, true);
  return () => removeEventListener("click", onclick, true);
}

export { unpack } from "../../web/dom.js";
export default { render };
