// Which of a notebook's cells takes which of a page's places.
// Jupyter and Colab may have lost any id or metadata, and the student may have copied, moved or retyped any cell.

import { ASSIGNS_ID, definition, isBoxes, marks, placesOf } from "./cells.js";
import { digest } from "./digest.js";
import { statementsOf } from "./names.js";
import { IMPORTS, INTRODUCTION } from "./saving.js";

const UNTOUCHED = "raise NotImplementedError  # replace this line";
const LINK = /(?<!!)\[([^\]]+)\]\([^)\s]*\)/g;

export const hasPictures = (cell) => Object.keys(cell.attachments).length > 0;

/** Editions differ in where their links lead, and in where they install from. */
const essence = (text) => text.replace(LINK, "$1").replace(/^LCLIB_SOURCE = .*/m, "").trim().replace(/[ \t]+$/gm, "");
const lines = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);
const alike = (text, other) => lines(other).filter((line) => text.includes(line)).length >= lines(other).length / 2;
const isAdded = (cell) => marks(cell).after !== undefined;
const isTaken = (place, by) => [...by.values()].includes(place);

/**
 * found    for each of the reader's cells that has one, its place
 * given    the cells that hold nothing of the reader's
 * anchors  the places of those cells by which an added one can be positioned
 * whole    the pages of which the notebook has the text too
 */
export function match(cells, pages) {
  const places = pages.flatMap(placesOf), found = new Map();
  const { given, standing, whole } = unchanged(cells, pages);
  const claims = {
    whole,
    isFree: (place) => !isTaken(place, found),
    unclaimed: (place) => cells.filter((c) => !found.has(c) && !given.has(c) && c.cell_type === place.given.cell_type),
    claim: (cell, place) => cell && found.set(cell, place),
  };
  claimBoxes(places.filter(isBoxes), claims);
  claimAnswers(places.filter((place) => place.name && !isBoxes(place)), claims);
  claimEdits(places.filter((place) => !place.name && !isBoxes(place) && !isTaken(place, standing)), claims);
  const anchors = new Map([...[...standing].filter(([, place]) => whole.has(place.page) || place.name), ...found]);
  return { found, given, anchors, whole: [...whole] };
}

/** The cells that are as the page gave them. `standing` has the place of each that has one. */
function unchanged(cells, pages) {
  const places = pages.flatMap(placesOf), texts = places.map((place) => essence(place.given.source));
  const earlier = new Set(pages.flatMap((page) => page.earlier ?? []));
  const code = [IMPORTS, ...places.filter((place) => place.given.cell_type === "code").map((place) => place.book)];
  const statements = new Set(code.flatMap(statementsOf).map((statement) => statement.text));
  const given = new Set(), standing = new Map(), whole = new Set();
  let home; // the page whose text came last

  for (const cell of cells.filter((cell) => !hasPictures(cell) && !isAdded(cell))) {
    const text = essence(cell.source), { context, page = home, exercise } = marks(cell);
    const same = places.filter((place, i) =>
      texts[i] === text && place.given.cell_type === cell.cell_type && !context && !isTaken(place, standing)
    );
    const place = same.find((place) => place.page === page) ?? same[0];
    const isOwn = place && (!exercise || exercise === place.name);
    if (isOwn) standing.set(cell, place);
    if (isOwn && cell.cell_type === "markdown") whole.add(home = place.page);
    const borrowed = context && !/^#/m.test(cell.source) &&
      statementsOf(cell.source).every((statement) => statements.has(statement.text));
    const isOld = earlier.has(digest(cell.source.trim()));
    if (isOwn || borrowed || isOld || [INTRODUCTION, IMPORTS].includes(cell.source)) given.add(cell);
  }
  return { given, standing, whole };
}

/** As in grading, the last that is filled in counts. The id comes last, since it may stand in a drill's cell. */
function claimBoxes(places, { unclaimed, claim }) {
  for (const place of places.toReversed()) {
    const sign = place.name ? new RegExp(`^\\s*by_hand\\s*\\(\\s*\\W${place.name}\\W`, "m") : ASSIGNS_ID;
    const its = unclaimed(place).filter(({ source }) => source.trim() !== place.book && !/^def /m.test(source));
    const says = (cell) => place.name && marks(cell).exercise === place.name;
    claim(its.findLast((cell) => sign.test(cell.source)) ?? its.find(says), place);
  }
}

/** An answer is the cell that says so, before any that merely defines its function: that may be a helper. */
function claimAnswers(answers, { whole, isFree, unclaimed, claim }) {
  const isWorked = (cell) => !cell.source.includes(UNTOUCHED);
  const defines = (place) => (cell) => new RegExp(`^def ${definition(place.name)}\\(`, "m").test(cell.source);
  const says = (place) => (cell) => {
    const { exercise } = marks(cell);
    return exercise ? exercise === place.name : cell.id === place.id && whole.has(place.page);
  };
  for (const place of answers) {
    const its = unclaimed(place).filter(says(place));
    if (place.role === "writing") claim(its[0], place);
    else claim(its.filter(isWorked).findLast(defines(place)) ?? its.find(isWorked), place);
  }
  for (const place of answers.filter(isFree)) {
    const others = unclaimed(place).filter((cell) => !answers.some((other) => other !== place && says(other)(cell)));
    const cell = place.role === "writing"
      ? others.find((cell) => cell.source.startsWith(place.label))
      : others.filter(isWorked).findLast(defines(place)) ?? others.find(says(place)) ?? others.find(defines(place));
    claim(cell, place);
  }
}

/** A changed cell of the book's is known by its id, or else by having half its lines. */
function claimEdits(vacant, { whole, isFree, unclaimed, claim }) {
  const candidates = (place) => unclaimed(place).filter((c) => !marks(c).exercise && !isAdded(c) && !marks(c).context);
  const names = (place) => (cell) => {
    if (marks(cell).cell) return marks(cell).cell === place.id && marks(cell).page === place.page;
    return cell.id === place.id && whole.has(place.page) &&
      (cell.cell_type === "code" || alike(cell.source, place.book));
  };
  for (const place of vacant) claim(candidates(place).find(names(place)), place);
  for (const place of vacant.filter((place) => isFree(place) && whole.has(place.page))) {
    claim(candidates(place).find((cell) => alike(cell.source, place.book)), place);
  }
}
