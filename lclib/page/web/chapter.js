// The script of the book's pages. The build gives it `lcContents`, and each page's data (see book/running.py).

import { html } from "../../web/dom.js";
import { createCarrier } from "./carrying.js";
import { definition, marks } from "./cells.js";
import { mountDrills } from "./drills.js";
import { keepChoices } from "../../exercises/web/choices.js";
import * as playground from "../../playground/web/shelf.js";
import { mountPage } from "./mounting.js";
import { mountPracticePage } from "./practice.js";
import { showProgress } from "./progress.js";
import { needsRelay, openRelay } from "./relay.js";
import { bookNotebook, download, pageNotebook } from "./saving.js";
import { openStorage } from "./storage.js";
import { openWork } from "./work.js";

const here = document.currentScript.src;
const { lcContents: contents, lcPages: pages } = globalThis, [page] = Object.values(pages);

/** Everything comes as a script, which is all that a page on file:// may load. */
const fetchScript = (script, what) =>
  new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`the book's file for ${what} did not load`));
    document.head.append(html("script", { src: new URL(script, here), onload, onerror }));
  });

/** Promises pairs of a file's name and its text. */
function fetchFiles(scripts, report) {
  const files = Object.entries(scripts), total = files.reduce((sum, [, { size }]) => sum + size, 0);
  let loaded = 0;
  return Promise.all(files.map(async ([name, { script, size }]) => {
    await fetchScript(script, name);
    report((loaded += size) / total);
    return [name, globalThis.lcPython[name]];
  }));
}

const load = {
  async runtime(report) {
    const keys = fetchScript(contents.pages[page.name].keys, "the exercises");
    const [files] = await Promise.all([fetchFiles(contents.runtime, report), keys]);
    return { files: Object.fromEntries(files), keys: globalThis.lcKeys };
  },
  mnist: (report) => fetchFiles(contents.mnist, report),
};

async function fetchPage(name) {
  if (!pages[name]) await fetchScript(contents.pages[name].script, name);
  return pages[name];
}

/** The open page, and any other of which a notebook has the title, an exercise or a cell. */
function pagesFor({ cells }) {
  function isMentioned([name, { heading }]) {
    const exercises = contents.chapters.find((chapter) => chapter.name === name)?.exercises ?? [];
    const signs = [heading, ...exercises.map((exercise) => `def ${definition(exercise)}(`)].filter(Boolean);
    return cells.some((cell) =>
      marks(cell).page === name || exercises.includes(marks(cell).exercise) ||
      signs.some((sign) => cell.source.includes(sign))
    );
  }
  const names = new Set([page.name, ...Object.entries(contents.pages).filter(isMentioned).map(([name]) => name)]);
  return Promise.all([...names].map(fetchPage));
}

/** On a host a book is known by its address. On disk it is known by its name, so that its folder can move. */
function connect(heard) {
  const where = {
    scope: `book/${location.protocol === "file:" ? contents.name : new URL("../..", here).pathname}`,
    former: "book",
  };
  return needsRelay() ? openRelay(new URL("relay.html", here), where, heard) : openStorage(where, heard);
}

async function write(work) {
  const used = [...work.all("cell").map(([, entry]) => entry.page), ...work.get("notebook")?.whole ?? []];
  // Without a connection a page may not come. The reader's cells are saved all the same.
  const found = await Promise.all(
    Object.keys(contents.pages).filter((name) => used.includes(name)).map((name) => fetchPage(name).catch(() => [])),
  );
  return work.isEmpty() ? null : bookNotebook(found.flat(), work, contents.setup);
}

async function begin() {
  const early = []; // quiz choices made while the storage is being read
  addEventListener("change", ({ target }) => target.closest(".lc-question:not([data-kept])") && early.push(target));
  const work = await openWork(connect);
  const about = { file: "my-answers.ipynb", label: "Download my answers", what: "this book", inherits: true };
  const carrier = await createCarrier(work, { ...about, write: () => write(work), pagesFor, playground });
  const { python } = mountPage(page, work, load);
  mountDrills(python, work);
  mountPracticePage(python, work);
  keepChoices({
    get: (name) => work.get(`quiz:${name}`),
    set: (name, value) => work.set({ [`quiz:${name}`]: value }),
    watch: work.watch,
  });
  early.forEach((input) => input.click());
  const root = document.querySelector(".lc-progress"), own = contents.chapters.find(({ name }) => name === page.name);
  const address = ({ name, anchor }) => new URL(`../../chapters/${name}.html${anchor}`, here);
  const linked = contents.chapters.map((chapter) => ({ ...chapter, href: address(chapter) }));
  if (root) showProgress(root, work, own ? [{ ...own, title: "Your progress" }] : linked, fetchPage);
  (root ?? document.querySelector(".lc-carry"))?.append(carrier);
  return work;
}

const begun = begin();

// A browser shows a linked notebook as raw JSON, and from file:// no attribute can change that.
addEventListener("click", async (event) => {
  if (!event.target.closest?.(".btn-download-source-button")) return;
  event.preventDefault();
  download(`${page.name}.ipynb`, pageNotebook(page, await begun));
});
