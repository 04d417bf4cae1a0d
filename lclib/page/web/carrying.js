// Carrying work away as a notebook, and bringing it back on another device.

import { html } from "../../explore/web/dom.js";
import { button } from "./bench.js";
import { REFUSED } from "./store.js";

const FORMAT = 1; // of `metadata.lclib` in a notebook of answers
const LARGEST = 50 * 2 ** 20;
const UNTOUCHED = "raise NotImplementedError  # replace this line";

const joined = (text) => [text ?? ""].flat().join("");
export const definition = (name) => name.replaceAll("-", "_");
const counted = (n) => `${n} answer${n === 1 ? "" : "s"}`;

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function codeCell(id, source, metadata = {}) {
  return { cell_type: "code", id, metadata, source, execution_count: null, outputs: [] };
}

/** The cell of a stored answer, which ends on its check. */
export function answerCell(id, name, { code, passed }) {
  const source = `${code.trimEnd()}\n\n\ncheck(${definition(name)})`;
  return codeCell(id, source, { tags: ["answer"], lclib: { exercise: name, passed: Boolean(passed) } });
}

/** The answers to these exercises in any notebook, as items for the store. */
export function answersIn(cells, names) {
  const code = cells.filter((cell) => cell.cell_type === "code");
  return names.flatMap((name) => {
    const defines = (cell) => new RegExp(`^def ${definition(name)}\\(`, "m").test(cell.source);
    const written = code.filter((cell) => !cell.source.includes(UNTOUCHED));
    const cell = written.findLast(defines) ?? code.find((cell) => cell.metadata?.lclib?.exercise === name);
    if (!cell || (cell.source.includes(UNTOUCHED) && !("passed" in (cell.metadata?.lclib ?? {})))) return [];
    const context = code.find((cell) => cell.metadata?.lclib?.context === name)?.source ?? "";
    const text = cell.source.replace(new RegExp(`\\s*\\ncheck\\(${definition(name)}\\)\\s*$`), "");
    return [["answer", name, { code: text, passed: cell.metadata?.lclib?.passed === true, context }]];
  });
}

async function read(file) {
  if (file.size > LARGEST) throw new Error("it is larger than 50 MB");
  let notebook;
  try {
    notebook = JSON.parse(await file.text());
    for (const cell of notebook.cells) cell.source = joined(cell.source).replaceAll("\r\n", "\n");
  } catch {
    throw new Error("it is not a whole notebook (.ipynb)");
  }
  if (notebook.metadata?.lclib?.answers > FORMAT) throw new Error("a newer edition wrote it");
  return notebook;
}

/**
 * The two buttons. `write()` gives the notebook, or null if there is nothing to save, and
 * `found(notebook)` the items `[kind, name, value]` that a notebook holds.
 */
export function createCarrier(store, { file, label, write, found }) {
  const status = html("div", { role: "status", class: "lc-aside" });
  const chooser = html("input", { type: "file", accept: ".ipynb,.json", hidden: true, onchange: load });

  function save() {
    const notebook = write();
    status.textContent = notebook ? `Saved as ${file}.` : "There is nothing to download until you write an answer.";
    if (!notebook) return;
    notebook.metadata.lclib = { ...notebook.metadata.lclib, answers: FORMAT };
    download(file, JSON.stringify(notebook, null, 1));
  }

  async function load() {
    const [chosen] = chooser.files;
    if (!chosen) return;
    try {
      const items = found(await read(chosen));
      if (!items.length) throw new Error("it holds no answer to these exercises");
      const words = (value) => (value?.code ?? value?.text)?.trim();
      const lost = items.filter(([kind, name, value]) => {
        const here = store.get(kind, name);
        return (words(here) && words(here) !== words(value)) ||
          Object.keys(here?.photos ?? {}).some((photo) => !(photo in value.photos));
      });
      const question = `This replaces ${counted(lost.length)} of yours: ${lost.map(([, name]) => name).join(", ")}.`;
      if (lost.length && !confirm(`${question} Go on?`)) throw new Error("you chose to keep yours");
      const agreed = items.map((item) => store.set(...item)).every(Boolean);
      status.textContent = `Loaded ${counted(items.length)}. ${agreed ? "" : REFUSED}`;
    } catch (error) {
      status.textContent = `Nothing was loaded from ${chosen.name}: ${error.message}.`;
    }
    chooser.value = "";
  }

  const bar = html("div", { class: "lc-bar" }, button(label, save, { class: "lc-go" }));
  bar.append(button("Load answers", () => chooser.click()), chooser);
  return html("div", { class: "lc-carrier" }, bar, status);
}
