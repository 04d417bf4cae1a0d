// The script of the book's pages. The build gives it `lcContents` and `lcPage` (see book/running.py).

import { html } from "../../explore/web/dom.js";
import { download } from "./carrying.js";
import { mountPage } from "./mounting.js";
import { bookCarrier, showProgress } from "./progress.js";
import { shareStorage } from "./relay.js";
import { createStore } from "./store.js";

const here = document.currentScript.src;
const { lcContents: contents, lcPage: page } = globalThis;
const store = createStore("book");

/** The runtime comes as scripts, which is all that a page on file:// may load. */
async function loadRuntime(report) {
  const files = Object.entries(contents.runtime);
  const total = files.reduce((sum, [, { size }]) => sum + size, 0);
  let loaded = 0;
  await Promise.all(files.map(async ([name, { script, size }]) => {
    await new Promise((onload, reject) => {
      const onerror = () => reject(new Error(`The book's file for ${name} did not load.`));
      document.head.append(html("script", { src: new URL(script, here), onload, onerror }));
    });
    report((loaded += size) / total);
  }));
  return globalThis.lcPython;
}

shareStorage(new URL("relay.html", here));
mountPage(page, store, loadRuntime);

for (const root of document.querySelectorAll(".lc-progress")) {
  const own = contents.chapters.find(({ name }) => name === page.name);
  const linked = contents.chapters.map((chapter) => ({ ...chapter, href: `${chapter.name}.html#exercises` }));
  showProgress(root, store, own ? [{ ...own, title: "Your progress" }] : linked);
  root.append(bookCarrier(store, contents));
}

// A browser shows a linked notebook as raw JSON, and from file:// no attribute can change that.
addEventListener("click", (event) => {
  if (!event.target.closest?.(".btn-download-source-button, .lc-notebook")) return;
  event.preventDefault();
  download(`${page.name}.ipynb`, page.notebook);
});
