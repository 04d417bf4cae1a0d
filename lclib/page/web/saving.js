// The reader's work as a notebook. `metadata.lclib` has its format, as `answers`, the quiz choices, drills and practice.

import { practiceOf } from "../../exercises/practising/web/record.js";
import { html } from "../../web/dom.js";
import { codeCell, marked, marks } from "./cells.js";
import { digest } from "./digest.js";
import { addedRow, viewOf } from "./view.js";

export const FORMAT = 3;
export const INTRODUCTION =
  "# My answers\n\nThey run in Jupyter, load back into the book's pages, and can be handed in.";
export const IMPORTS = "import numpy as np\n\nfrom lclib.exercises import check";
const KERNEL = { kernelspec: { name: "python3", display_name: "Python 3", language: "python" } };

export function download(name, notebook) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A row's cell, with its pictures, its place, and the page's result if that is of this code. */
function cellOf(row, { result, current } = {}) {
  const cell = marked(row.cell, { page: row.page, ...row.added ? { after: row.after } : { cell: row.id } });
  if (Object.keys(row.attachments).length) cell.attachments = row.attachments;
  if (!current) return cell;
  const verdict = [result.heading, result.summary].filter(Boolean).join(" ");
  const text = [result.printed?.trimEnd(), verdict, result.detail].filter(Boolean).join("\n\n");
  if (!cell.outputs?.length && text) cell.outputs = [{ output_type: "stream", name: "stdout", text }];
  return marked(cell, { result: { ...result, of: digest(cell.source.trim()) } }); // the grader tells an edit by `of`
}

/** All of a page's cells if it is `whole`. Otherwise the reader's, with as much of the book's code as they need. */
function cellsOf(page, work, { whole, alone }) {
  const { inOrder, rows, about } = viewOf(page, work);
  const needed = new Set(rows.filter((row) => row.edited && row.isCode).flatMap((row) => about(row).earlier));
  return inOrder.flatMap((row) => {
    if (row.edited) return [cellOf(row, row.isCode ? about(row) : {})];
    if (whole) return [alone ? row.cell : marked(row.cell, { page: page.name })];
    const its = [...needed].filter((s) => s.row === row).sort((a, b) => a.line - b.line);
    const source = its.map((s, i) => (i ? (s.defines || its[i - 1].defines ? "\n\n\n" : "\n") : "") + s.text).join("");
    return source && !IMPORTS.includes(source)
      ? [codeCell(`${row.id}-context`, source, { lclib: { context: true, page: page.name } })]
      : [];
  });
}

function notebookOf(cells, work, given) {
  const ids = new Set();
  function unique(cell) {
    const stem = String(cell.id ?? "cell").replace(/[^\w-]/g, "").slice(0, 58) || "cell";
    let id = stem;
    for (let n = 2; ids.has(id); n++) id = `${stem}-${n}`;
    ids.add(id);
    return { ...cell, id };
  }
  const loaded = work.get("notebook")?.metadata;
  const lclib = {
    ...marks({ metadata: loaded }),
    ...given.lclib,
    answers: FORMAT,
    time: Date.now(),
    quiz: Object.fromEntries(work.all("quiz")),
    drills: Object.fromEntries(work.all("drill")),
    practice: practiceOf(work),
  };
  return { cells: cells.map(unique), metadata: { ...given, ...loaded, lclib }, nbformat: 4, nbformat_minor: 5 };
}

/** One page's own notebook, as it is on screen. */
export const pageNotebook = (page, work) =>
  notebookOf(cellsOf(page, work, { whole: true, alone: true }), work, page.notebook.metadata);

/** The work in all of a book. Cells of pages that are not among `pages` come last. */
export function bookNotebook(pages, work, setup) {
  const whole = work.get("notebook")?.whole ?? [];
  const strays = work.all("cell").filter(([, entry]) => !pages.some(({ name }) => name === entry.page)).map(
    addedRow(work),
  );
  return notebookOf(
    [
      { cell_type: "markdown", id: "introduction", metadata: {}, source: INTRODUCTION },
      codeCell("setup", setup),
      codeCell("imports", IMPORTS),
      ...pages.flatMap((page) => cellsOf(page, work, { whole: whole.includes(page.name) })),
      ...strays.map((row) => cellOf({ ...row, added: row.key.startsWith("added/"), id: row.key.split("/").at(-1) })),
    ],
    work,
    KERNEL,
  );
}
