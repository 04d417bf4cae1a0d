// The script of a web handout. Its download is the handout's own notebook, with the answers in place.

import { answerCell, answersIn, createCarrier } from "./carrying.js";
import { mountPage } from "./mounting.js";
import { statementHtml } from "./prose.js";
import { createStore } from "./store.js";
import { mountWriting, writingCell, writingIn } from "./writing.js";

const page = globalThis.lcPage;
const store = createStore(`handout/${page.name}`);
const all = (selector) => [...document.querySelectorAll(selector)];
const exerciseOf = (cell) => cell.metadata?.lclib?.exercise;
const labelOf = (name) => page.label.replace("{name}", name);

function filledIn(cell) {
  const name = exerciseOf(cell), isCode = cell.cell_type === "code";
  const work = name && store.get(isCode ? "answer" : "writing", name);
  if (!work) return cell;
  return isCode ? answerCell(cell.id, name, work) : { ...cell, ...writingCell(labelOf(name), work) };
}

function found({ cells }) {
  const written = page.notebook.cells.filter((cell) => cell.cell_type === "markdown" && exerciseOf(cell));
  const writings = written.flatMap((blank) => {
    const label = labelOf(exerciseOf(blank));
    const cell = cells.find(({ source }) => source.startsWith(label) && source !== blank.source);
    return cell ? [["writing", exerciseOf(blank), writingIn(cell, label)]] : [];
  });
  return [...answersIn(cells, page.cells.flatMap((cell) => cell.exercise ?? [])), ...writings];
}

const dark = matchMedia("screen and (prefers-color-scheme: dark)");
dark.onchange = () => (document.documentElement.dataset.theme = dark.matches ? "dark" : "light");
dark.onchange();

for (const text of all(".lc-source")) {
  text.innerHTML = statementHtml(text.textContent);
  text.className = "";
}
for (const root of all(".lc-writing")) mountWriting(root, store);
mountPage(page, store, () => Object.fromEntries(all("[data-file]").map((file) => [file.dataset.file, file.text])));

const write = () => ({ ...page.notebook, cells: page.notebook.cells.map(filledIn) });
const carrier = createCarrier(store, { file: `${page.name}.ipynb`, label: "Download to hand in", write, found });
document.querySelector("header > div").append(carrier);
