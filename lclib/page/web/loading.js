// Any notebook, as a reader's work. Each of its cells is the page's own, takes one of the page's places, or is added.
// Jupyter and Colab may have lost any id or metadata, and the student may have copied, moved or retyped any cell.

import { definition, marked, marks, placesOf, shown } from "./cells.js";
import { cleaned } from "./cleaning.js";
import { digest } from "./digest.js";
import { statementsOf } from "./names.js";
import { FORMAT, IMPORTS, INTRODUCTION } from "./saving.js";

const LARGEST = 50 * 2 ** 20;
const UNTOUCHED = "raise NotImplementedError  # replace this line";
const EMBEDDED = /!\[([^\]]*)\]\(data:(image\/[\w+.-]+);base64,([^)]*)\)/g; // as Colab pastes a picture

const joined = (text) => [text ?? ""].flat().join("");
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

/** Editions differ in where their links lead, and in where they install from. */
const essence = (text) =>
  text.replace(/(?<!!)\[([^\]]+)\]\([^)\s]*\)/g, "$1").replace(/^LCLIB_SOURCE = .*/m, "").trim().replace(
    /[ \t]+$/gm,
    "",
  );
const lines = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);
const alike = (text, other) => lines(other).filter((line) => text.includes(line)).length >= lines(other).length / 2;
const hasPictures = (cell) => Object.keys(cell.attachments).length > 0;

/** For each cell that has one, its place in these pages. `given` are the cells that hold nothing of the reader's. */
function match(cells, pages) {
  const places = pages.flatMap(placesOf), found = new Map(), given = new Set(), whole = new Set();
  const free = (place) => ![...found.values()].includes(place);
  const unclaimed = (place) =>
    cells.filter((cell) => !found.has(cell) && !given.has(cell) && cell.cell_type === place.given.cell_type);
  const claim = (cell, place) => cell && found.set(cell, place);

  const texts = places.map((place) => essence(place.given.source)),
    earlier = new Set(pages.flatMap((page) => page.earlier ?? []));
  const statements = new Set(
    [IMPORTS, ...places.filter((p) => p.given.cell_type === "code").map((p) => p.book)].flatMap(statementsOf).map((s) =>
      s.text
    ),
  );
  const standing = new Map(); // for each of the page's own cells, where it stands
  let home;
  for (const cell of cells.filter((cell) => !hasPictures(cell) && marks(cell).after === undefined)) {
    const text = essence(cell.source);
    const same = places.filter((place, i) =>
      texts[i] === text && place.given.cell_type === cell.cell_type && !marks(cell).context
    );
    const place = same.find((place) =>
      place.page === (marks(cell).page ?? home) && ![...standing.values()].includes(place)
    ) ??
      same.find((place) => ![...standing.values()].includes(place));
    const borrowed = (marks(cell).context || cell.source === IMPORTS) && !/^#/m.test(cell.source) &&
      statementsOf(cell.source).every((s) => statements.has(s.text));
    const isOwn = place && (!marks(cell).exercise || marks(cell).exercise === place.name);
    if (isOwn) standing.set(cell, place);
    if (isOwn && cell.cell_type === "markdown") whole.add(home = place.page);
    if (
      isOwn || borrowed || cell.source === INTRODUCTION || cell.source === IMPORTS ||
      earlier.has(digest(cell.source.trim()))
    ) given.add(cell);
  }

  // An answer is the cell that says so, before any that merely defines its function: that may be a helper.
  const answers = places.filter((place) => place.name), worked = (cell) => !cell.source.includes(UNTOUCHED);
  const defines = (place) => (cell) => new RegExp(`^def ${definition(place.name)}\\(`, "m").test(cell.source);
  const says = (place) =>
  (
    cell,
  ) => (marks(cell).exercise ? marks(cell).exercise === place.name : cell.id === place.id && whole.has(place.page));
  for (const place of answers) {
    const its = unclaimed(place).filter(says(place));
    if (place.role === "writing") claim(its[0], place);
    else claim(its.findLast((cell) => worked(cell) && defines(place)(cell)) ?? its.find(worked), place);
  }
  for (const place of answers.filter(free)) {
    const others = unclaimed(place).filter((cell) => !answers.some((other) => other !== place && says(other)(cell)));
    if (place.role === "writing") claim(others.find((cell) => cell.source.startsWith(place.label)), place);
    else {claim(
        others.filter(worked).findLast(defines(place)) ?? others.find(says(place)) ?? others.find(defines(place)),
        place,
      );}
  }

  const vacant = places.filter((place) => !place.name && ![...standing.values()].includes(place));
  const unmarked = (place) =>
    unclaimed(place).filter((cell) => !marks(cell).exercise && marks(cell).after === undefined && !marks(cell).context);
  for (const place of vacant) {
    const named = (
      cell,
    ) => (marks(cell).cell
      ? marks(cell).cell === place.id && marks(cell).page === place.page
      : cell.id === place.id && whole.has(place.page));
    claim(
      unmarked(place).find((cell) =>
        named(cell) && (cell.cell_type === "code" || marks(cell).cell || alike(cell.source, place.book))
      ),
      place,
    );
  }
  for (const place of vacant.filter((place) => free(place) && whole.has(place.page))) {
    claim(unmarked(place).find((cell) => alike(cell.source, place.book)), place);
  }
  const anchors = new Map([...[...standing].filter(([, place]) => whole.has(place.page) || place.name), ...found]);
  return { found, given, anchors, whole: [...whole] };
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

/** What a file says that Python said, as text and nothing else. */
function resultIn(cell) {
  const { basis, state, line, ...texts } = marks(cell).result ?? {};
  if (!["passed", "failed", "stopped"].includes(state)) return null;
  const words = ["heading", "summary", "detail", "printed"].filter((name) => typeof texts[name] === "string");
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
    const { page: _, after: __, cell: ___, result: ____, passed: wasPassed, context: _____, exercise, ...unknown } =
      marks(cell);
    const isOurs = pages.some((page) => placesOf(page).some(({ name }) => name === exercise));
    const lclib = { ...unknown, ...place?.name ? { exercise: place.name } : exercise && !isOurs ? { exercise } : {} };
    if (result && !cell.execution_count) cell.outputs = []; // the page wrote them from that result
    entries[`cell:${key}`] = { ...where, cell: { ...cell, metadata: { ...cell.metadata, lclib } } };
    if (hasPictures(original)) entries[`attachments:${key}`] = attachments;
    if (result) entries[`result:${key}`] = result;
    if (wasPassed && place?.role === "exercise") passed.push(key);
  });
  const { quiz, time, answers: _, assignment: __, ...lclib } = marks(notebook);
  for (const [name, chosen] of Object.entries(quiz ?? {})) {
    if (chosen?.choice) entries[`quiz:${name}`] = { choice: String(chosen.choice), right: chosen.right === true };
  }
  entries.notebook = { metadata: { ...notebook.metadata, lclib }, whole: matched.whole };
  const recognised = matched.anchors.size > 0 || Boolean(marks(notebook).answers);
  return { entries, passed, recognised, time: Number(time) || null };
}
