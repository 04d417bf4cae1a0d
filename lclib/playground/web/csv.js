// The board as a CSV file, and such a file back on the board exactly as it was.
// Its columns are the table's three if there are units, then x1, x2 and class, then `held` if the split is irregular.

import { numberIn } from "./numerals.js";
import { isDealt } from "./run.js";
import { fromBoard, PLAIN, tidy } from "./units.js";

/** A spreadsheet would run a cell that starts with one of these signs, so an apostrophe goes first. */
const RISKY = /^\s*(?![+-]?\d+(\.\d+)?$)[=+\-@']/;

function cellOf(name) {
  const text = RISKY.test(name) ? `'${name}` : name;
  return /^[\w.'+-]+$/.test(text) ? text : `"${text.replaceAll('"', '""')}"`;
}

const nameOf = (cell) => (RISKY.test(cell.slice(1)) ? cell.replace(/^'/, "") : cell);

export function boardAsCsv({ points, units, settings }) {
  const irregular = !isDealt(points, settings.held);
  const line = (theirs, ours, held) => [...theirs, ...ours, ...(irregular ? [held] : [])].join(",");
  const inUnits = (x, label) => [...x.map((value, i) => fromBoard(value, units.axes[i])), cellOf(units.classes[label])];
  const text = [
    line(units?.columns.map(cellOf) ?? [], ["x1", "x2", "class"], "held"),
    ...points.map(({ x, label, held }) => line(units ? inUnits(x, label) : [], [...x, label], Number(held))),
  ].join("\n");
  return `${/\P{ASCII}/u.test(text) ? "\ufeff" : ""}${text}\n`; // Excel needs the mark to read UTF-8
}

/** The axis that takes these places to these values, or null if the file was changed so that none does. */
function axisOf(places, values) {
  const [low, high] = [Math.min(...places), Math.max(...places)].map((x) => places.indexOf(x));
  const step = low === high
    ? 1
    : Number(((values[high] - values[low]) / (100 * (places[high] - places[low]))).toPrecision(3));
  const axis = { centre: tidy(values[low] - Math.round(100 * places[low]) * step, step), step };
  const sound = step > 0 && Math.abs(axis.centre) < 1e13 * step;
  return sound && places.every((x, i) => fromBoard(x, axis) === values[i]) ? axis : null;
}

/** The {points, units} of a table that `boardAsCsv` wrote, or else null. Points have `held` if the file does. */
export function boardIn({ columns, rows, marks }, { mostPoints, longestName }) {
  const names = columns.map(({ name }) => name);
  const start = [0, 3].find((j) => /^x1,x2,class(,held)?$/i.test(`${names.slice(j)}`));
  if (start === undefined || !rows.length || rows.length > mostPoints) return null;
  const numbers = (j) => rows.map(({ cells }) => numberIn(cells[j] ?? "", marks[0] ?? "point"));
  const [across, up, labels, held] = [0, 1, 2, 3].map((j) => numbers(start + j));
  const onBoard = (x) => Math.abs(x) <= 1 && Math.round(100 * x) / 100 === x;
  if (![...across, ...up].every(onBoard) || !labels.every((label) => label in PLAIN.classes)) return null;
  const trained = new Set(labels.filter((_, i) => held[i] === 0));
  const split = labels.every((label) => trained.has(label));
  const points = labels.map((label, i) => ({ x: [across[i], up[i]], label, ...(split && { held: held[i] === 1 }) }));
  if (!start) return { points, units: null };

  const called = rows.map(({ cells }) => nameOf(cells[2]));
  const units = {
    columns: names.slice(0, 3).map(nameOf),
    classes: PLAIN.classes.map((plain, j) => called[labels.indexOf(j)] ?? plain),
    axes: [axisOf(across, numbers(0)), axisOf(up, numbers(1))],
  };
  const named = [...units.columns, ...units.classes].every((name) => name && [...name].length <= longestName);
  const agreed = called.every((name, i) => name === units.classes[labels[i]]);
  return named && agreed && units.axes.every(Boolean) ? { points, units } : null;
}
