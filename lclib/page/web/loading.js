// Any notebook, as a reader's work. Each of its cells is the page's own, takes one of the page's places, or is added.

import { entriesIn } from "../../exercises/practising/web/record.js";
import { marked, marks, placesOf, shown } from "./cells.js";
import { cleaned } from "./cleaning.js";
import { digest } from "./digest.js";
import { hasPictures, match } from "./matching.js";
import { FORMAT } from "./saving.js";

const LARGEST = 50 * 2 ** 20;
// What this page writes into a cell's `metadata.lclib`, and works out afresh for each download.
const DERIVED = ["page", "after", "cell", "result", "passed", "context"];
const EMBEDDED = /!\[([^\]]*)\]\(data:(image\/[\w+.-]+);base64,([^)]*)\)/g; // as Colab pastes a picture

const joined = (text) => [text ?? ""].flat().join("");
const without = (object, names) => Object.fromEntries(Object.entries(object).filter(([k]) => !names.includes(k)));
const mapValues = (object, change) => Object.fromEntries(Object.entries(object ?? {}).map(([k, v]) => [k, change(v)]));

/** Promises a file's notebook, or else says what is wrong with the file. */
export async function readNotebook(file) {
  if (file.size > LARGEST) throw new Error("it is larger than 50 MB");
  let notebook;
  try {
    notebook = JSON.parse(await file.text());
    notebook.cells = notebook.cells.map(plain);
  } catch {
    const isPage = /\.html?$/i.test(file.name);
    throw new Error(
      isPage
        ? "a web page holds no answers. Choose the notebook (.ipynb) that you downloaded"
        : "it is not a whole notebook (.ipynb)",
    );
  }
  if (marks(notebook).answers > FORMAT) throw new Error("a newer edition wrote it");
  return notebook;
}

/** A cell in the one form that the page works with. */
export function plain(cell) {
  const isCode = cell.cell_type === "code",
    attachments = mapValues(cell.attachments, (kinds) => mapValues(kinds, joined));
  let source = joined(cell.source).replace(/\r\n?/g, "\n");
  if (!["code", "markdown", "raw"].includes(cell.cell_type)) throw new Error();
  if (cell.cell_type === "markdown") {
    source = source.replace(EMBEDDED, (_, alt, kind, data) => {
      const name = `pasted-${digest(data)}.${kind.match(/\/(\w+)/)[1]}`;
      attachments[name] = { [kind]: data };
      return `![${alt}](attachment:${name})`;
    });
  }
  // Format 1 says only `passed`. That is not to be trusted once Jupyter, which splits lines, has saved the file.
  const passed = marks(cell).passed === true && typeof cell.source === "string" && !cell.execution_count;
  const whole = isCode ? { execution_count: null, outputs: [] } : {};
  return marked({ ...whole, ...cell, source: isCode ? cleaned(source) : source, attachments }, { passed });
}

/** Where an added cell goes: as in the file, if that held the whole page, and otherwise just above the next answer. */
function position(cell, cells, { anchors, whole }, pages) {
  const near = (some) => anchors.get(some.find((other) => anchors.has(other))), i = cells.indexOf(cell);
  const above = near(cells.slice(0, i).reverse()), below = near(cells.slice(i));
  const { page, after } = marks(cell);
  if (after !== undefined && pages.some(({ name }) => name === page) && !whole.includes(page)) return { page, after };
  if (above && (whole.includes(above.page) || !below)) return { page: above.page, after: above.id };
  const next = below ?? placesOf(pages[0]).find((place) => place.name);
  if (!next) return { page: pages[0].name, after: placesOf(pages[0]).at(-1).id };
  const places = placesOf(pages.find(({ name }) => name === next.page));
  return { page: next.page, after: places[places.indexOf(next) - 1]?.id ?? null };
}

/** A drill's numbers are written into formulas, so none may hold a command of TeX. */
const numbersIn = (numbers) => (numbers?.constructor === Object && !JSON.stringify(numbers).includes("\\") ? numbers : null);

/** What a file says that Python said, as text and nothing else. */
function resultIn(cell) {
  const { basis, state, line, ...texts } = marks(cell).result ?? {};
  if (!["passed", "failed", "stopped"].includes(state)) return null;
  const words = ["heading", "summary", "detail", "printed", "note"].filter((name) => typeof texts[name] === "string");
  return {
    basis,
    state,
    line: Number.isInteger(line) ? line : 0,
    ...Object.fromEntries(words.map((name) => [name, texts[name]])),
  };
}

/**
 * The entries of work.js for a notebook. `pages` are those that it may belong to, with the open one first.
 * Also gives the keys of answers that format 1 calls `passed`, and whether any cell was `recognised`.
 */
export function adopt(notebook, pages) {
  const cells = notebook.cells.filter((cell) =>
    cell.source.trim() || hasPictures(cell) || marks(cell).cell || marks(cell).after !== undefined
  );
  const matched = match(cells, pages), entries = {}, passed = [];
  cells.forEach((original, order) => {
    if (matched.given.has(original)) return;
    const place = matched.found.get(original), { attachments, ...cell } = original, result = resultIn(cell);
    if (place && shown(place, cell.source).trim() === place.book.trim() && !hasPictures(original)) return;
    const where = place ? { page: place.page } : { ...position(original, cells, matched, pages), order };
    let key = place?.key ?? `added/${cell.id ?? digest(cell.source)}`;
    while (entries[`cell:${key}`]) key += "+";
    const lclib = without(marks(cell), DERIVED);
    if (place?.name) lclib.exercise = place.name;
    else if (pages.flatMap(placesOf).some(({ name }) => name === lclib.exercise)) delete lclib.exercise;
    if (result && !cell.execution_count) cell.outputs = []; // the page wrote them from that result
    entries[`cell:${key}`] = { ...where, cell: { ...cell, metadata: { ...cell.metadata, lclib } } };
    if (hasPictures(original)) entries[`attachments:${key}`] = attachments;
    if (result) entries[`result:${key}`] = result;
    if (marks(cell).passed && place?.role === "exercise") passed.push(key);
  });
  const { quiz, drills, practice, time, ...lclib } = without(marks(notebook), ["answers", "assignment"]);
  for (const [name, chosen] of Object.entries(quiz ?? {})) {
    if (chosen?.choice) entries[`quiz:${name}`] = { choice: String(chosen.choice), right: chosen.right === true };
  }
  for (const [name, drill] of Object.entries(drills ?? {})) {
    const typed = mapValues(drill?.typed, (texts) => [texts].flat().map(joined));
    const flags = { checked: drill?.checked === true, solved: drill?.solved === true };
    if (numbersIn(drill?.numbers)) entries[`drill:${name}`] = { numbers: drill.numbers, typed, ...flags };
  }
  Object.assign(entries, entriesIn(practice, numbersIn));
  entries.notebook = { metadata: { ...notebook.metadata, lclib }, whole: matched.whole };
  const recognised = matched.anchors.size > 0 || Boolean(marks(notebook).answers);
  return { entries, passed, recognised, time: Number(time) || null };
}
