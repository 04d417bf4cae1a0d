// From a table and a choice of its columns to the points on the board, with a note of all that was done to them.
// A choice is {across, up, label}, by column, and the decimal `mark` if the reader gave one.

import { isMissing, isNumber, marksIn, numberIn, readings } from "./numerals.js";
import { randomNumbers, shuffled } from "./run.js";
import { BadTable, sampled } from "./spreadsheet.js";
import { axisFor, fromBoard, PLAIN, toBoard } from "./units.js";
import { counted, listed } from "./words.js";

/** The table leaves its decimal mark in doubt, and the reader can settle it. */
export class Ambiguous extends BadTable {}

const quoted = (text) => `“${clipped(text, 30)}”`;
const rowsNamed = (rows) => `${rows.length > 1 ? "rows" : "row"} ${listed(rows.map(({ number }) => number))}`;

export function clipped(text, longest) {
  const letters = [...text.slice(0, 2 * longest + 2)];
  return letters.length > longest ? `${letters.slice(0, longest - 1).join("")}…` : text;
}

/** The likeliest columns: a label with few values, and the first two of numbers that aren't the rows' own numbers. */
export function firstChoice({ columns, rows }) {
  const all = [...columns.keys()];
  const varies = (j) => columns[j].kinds > 1;
  const counts = (j) => rows.length > 4 && rows.slice(1, 20).every(({ cells }, i) => cells[j] - rows[i].cells[j] === 1);
  const isIndex = (j) => /(^|[ _])id$/i.test(columns[j].name) || counts(j);
  const features = (label) => {
    const numeric = all.filter((j) => columns[j].numeric && j !== label);
    const flaws = (j) => 2 * !varies(j) + isIndex(j);
    return numeric.sort((i, j) => flaws(i) - flaws(j)).slice(0, 2).sort((i, j) => i - j);
  };
  const labels = all.filter((j) => columns[j].kinds && features(j).length === 2);
  if (!labels.length) throw new BadTable("it needs two columns of numbers, and a third for the classes");
  const doubt = (j) => {
    const { name, kinds, numeric } = columns[j];
    if (!varies(j)) return Infinity;
    return /^(class|label|target|species)$/i.test(name) ? 0 : Math.max(4, kinds) + numeric / 2;
  };
  const label = labels.reduce((best, j) => (doubt(j) <= doubt(best) ? j : best));
  const [across, up] = features(label);
  return { across, up, label };
}

/** A function from a row to its number in column j, or NaN. */
export function numberReader({ rows, marks, separator }, j, given) {
  const own = marksIn(rows.map(({ cells }) => cells[j] ?? ""));
  const known = own.length ? own : marks;
  return ({ number, cells }) => {
    const cell = cells[j] ?? "";
    const usual = separator === "," && !known.length && cell.includes(".") ? "point" : undefined;
    const value = numberIn(cell, given ?? (known.length === 1 ? known[0] : usual));
    if (value !== null) return value;
    const { point, comma } = readings(cell);
    throw new Ambiguous(`${quoted(cell)} in row ${number} could be ${point} or ${comma}. Choose its decimal mark`);
  };
}

/** The rows that have two numbers and a label, as {number, values, name}. */
function usableRows(table, { across, up, label, mark }, notes) {
  const { rows, columns, header } = table;
  const readers = [across, up].map((j) => numberReader(table, j, mark));
  const isTotal = (row) => row.cells.some((cell) => /^(grand )?(totals?|sum|mean|average):?$/i.test(cell));
  const summary = rows.slice(0, -3).some(isTotal) ? [] : rows.slice(Math.max(3, rows.length - 3)).filter(isTotal);
  const [usable, leftOut] = [[], new Map()];
  for (const row of rows) {
    const { number, cells } = row;
    const values = readers.map((read) => read(row));
    const gap = [across, up][values.findIndex(Number.isNaN)];
    let reason;
    if (cells.slice(columns.length).some(Boolean)) reason = "with too many cells";
    else if (summary.includes(row)) reason = "summing up the others";
    else if (gap !== undefined) reason = `with no number for ${quoted(columns[gap].name)}`;
    else if (!cells[label]) reason = `with nothing for ${quoted(columns[label].name)}`;
    if (!reason) usable.push({ number, values, name: cells[label] });
    else if (leftOut.has(reason)) leftOut.get(reason).push(row);
    else leftOut.set(reason, [row]);
  }
  if (!header) notes.push("No row names the columns, so they are numbered.");
  if (table.above.length) notes.push(`Skipped ${rowsNamed(table.above)}, above the columns' names.`);
  const losses = [...leftOut].map(([reason, rows]) => `${counted(rows.length, "row")} ${reason} (${rowsNamed(rows)})`);
  if (!usable.length) throw new BadTable(`no row can be used${losses.length ? `: it has ${listed(losses)}` : ""}`);
  return (notes.push(...losses.map((loss) => `Left out ${loss}.`)), usable);
}

function groupedBy(items, key) {
  const groups = new Map();
  for (const item of items) {
    const name = key(item);
    groups.has(name) ? groups.get(name).push(item) : groups.set(name, [item]);
  }
  return [...groups.values()];
}

/** The classes that the board takes, in order, as {name, rows}. */
function classesOf(usable, column, most, notes) {
  const spellings = groupedBy(usable, ({ name }) => name).sort((a, b) => b.length - a.length);
  const value = (name) => (isNumber(name) ? numberIn(name, "point") : NaN);
  const alike = groupedBy(
    spellings,
    ([{ name }]) => (isNumber(name) ? value(name) : name.normalize("NFKC").toLowerCase()),
  );
  const groups = alike.length > 1 ? alike : spellings.map((rows) => [rows]); // AA, Aa and aa differ by case alone
  const all = groups.map((group) => ({ name: group[0][0].name, group, rows: group.flat() }));
  if (all.length < 2) {
    throw new BadTable(`${quoted(column)} is ${quoted(all[0].name)} in every row, so there is one class`);
  }
  all.sort((a, b) => b.rows.length - a.rows.length);
  if (all.length > most && all[0].rows.length === 1) {
    throw new BadTable(`${quoted(column)} is different in every row. Choose a column of classes for the label`);
  }
  const [kept, others] = [all.slice(0, most), all.slice(most)];
  for (const { group } of kept.filter(({ group }) => group.length > 1)) {
    notes.push(`Took ${listed(group.map(([{ name }]) => quoted(name)))} for one class.`);
  }
  for (const { name, rows } of kept.filter(({ name }) => isMissing(name))) {
    notes.push(
      `Took ${quoted(name)} for a class, with ${counted(rows.length, "row")}. If it means unknown, empty those cells.`,
    );
  }
  if (others.length) {
    const rows = counted(others.reduce((sum, { rows }) => sum + rows.length, 0), "row");
    notes.push(
      `The board takes ${most} classes, so it has the largest ${most} of ${all.length.toLocaleString("en")}. ` +
        `Left out ${rows} of ${listed(others.map(({ name }) => quoted(name)))}.`,
    );
  }
  return kept.sort((a, b) => value(a.name) - value(b.name) || a.name.localeCompare(b.name, "en", { numeric: true }));
}

/** At most `most` rows in all. Each class keeps its share, and never less than one row. */
function thinned(classes, most, notes) {
  let [rows, room] = [classes.reduce((sum, { rows }) => sum + rows.length, 0), most];
  if (rows <= most) return classes;
  notes.push(
    `The board takes ${counted(most, "point")}, so it has a random sample of the ${counted(rows, "usable row")}, ` +
      "with each class in proportion.",
  );
  const shares = new Map();
  for (const group of classes.toSorted((a, b) => a.rows.length - b.rows.length)) {
    shares.set(group, Math.max(1, Math.round(room * group.rows.length / rows)));
    [rows, room] = [rows - group.rows.length, room - shares.get(group)];
  }
  return classes.map((group) => ({ ...group, rows: sampled(group.rows, shares.get(group)) }));
}

function scaled(rows, i, column, notes) {
  const values = rows.map(({ values }) => values[i]);
  const axis = axisFor(values);
  if (!axis) throw new BadTable(`${quoted(column)} is ${values[0]} in every row. Choose another column`);
  if (values.some((value) => fromBoard(toBoard(value, axis), axis) !== value)) {
    notes.push(`${quoted(column)} is rounded to steps of ${axis.step}.`);
  }
  const sorted = values.toSorted((a, b) => a - b);
  const [low, high] = [sorted[Math.floor(0.1 * rows.length)], sorted[Math.ceil(0.9 * rows.length) - 1]];
  if (high - low < 15 * axis.step) {
    const far = low - sorted[0] > sorted.at(-1) - high ? sorted[0] : sorted.at(-1);
    const { number } = rows[values.indexOf(far)];
    notes.push(`Most points are crowded together, because ${quoted(column)} reaches ${far} in row ${number}.`);
  }
  return axis;
}

/** The chosen columns as {points, units, notes}. */
export function place(table, choice, { mostPoints, styles, longestName }) {
  const notes = [];
  const columns = [choice.across, choice.up, choice.label].map((j) => clipped(table.columns[j].name, longestName));
  const usable = usableRows(table, choice, notes);
  const classes = thinned(classesOf(usable, columns[2], styles.length, notes), mostPoints, notes);
  const numbered = classes.every(({ name }) => PLAIN.classes.includes(name)); // such a class keeps its colour
  const names = PLAIN.classes.map((
    plain,
    j,
  ) => (numbered || !classes[j] ? plain : clipped(classes[j].name, longestName)));
  const rows = classes.flatMap(({ name, rows }, j) =>
    rows.map((row) => ({ ...row, label: numbered ? Number(name) : j }))
  );
  rows.sort((a, b) => a.number - b.number);
  const axes = [0, 1].map((i) => scaled(rows, i, columns[i], notes));
  if ((table.guessed ? /\P{ASCII}/u : /\ufffd/).test(`${columns}${names}`)) {
    notes.push("If any letters have come out wrong, save the file as CSV UTF-8.");
  }
  const points = rows.map(({ values, label }) => ({ x: values.map((value, i) => toBoard(value, axes[i])), label }));
  // Every fifth point of a class is held out, which in the order of the rows might be every Friday.
  return { points: shuffled(points, randomNumbers(1)), units: { columns, classes: names, axes }, notes };
}
