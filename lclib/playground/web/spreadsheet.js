// From a file as spreadsheets save it to a table of named columns.
// Libraries `decode` the bytes and `split` the text into cells: see splitting.js, or in a notebook splitting.py.

import { isMissing, isNumber, marksIn } from "./numerals.js";
import { randomNumbers } from "./run.js";

/** Its message says why a table can't go on the board. */
export class BadTable extends Error {}

const MEGABYTES = 8;
const MOST_COLUMNS = 1000;
const SAMPLE = 200; // rows, from which a column's kind is judged
const SEPARATORS = [["\t", ";", "|", ","], [" ", ":"]]; // the last two also occur in dates, so they come second

/** At most `most` of the items, in order. The draw is random, since rows may come in a pattern, but always the same. */
export function sampled(items, most) {
  const random = randomNumbers(0);
  let wanted = most;
  return items.filter((_, i) => random() * (items.length - i) < wanted && wanted--);
}

async function textOf(file, decode) {
  if (file.size > MEGABYTES * 1e6) throw new BadTable(`it is larger than ${MEGABYTES} MB. Save fewer rows or columns`);
  const bytes = await file.arrayBuffer().catch(() => Promise.reject(new BadTable("the browser could not read it")));
  const { text, guessed } = await decode(new Uint8Array(bytes));
  if (text.includes("\0")) throw new BadTable("it is not plain text. In your spreadsheet, save it as CSV UTF-8");
  return { text: text.replace(/\r\n?/g, "\n"), guessed };
}

/** The rows that hold anything, each with its number in the spreadsheet. */
function filledRows(rows, separator) {
  const clean = (cell) => cell.replace(/[\s\p{Cc}]+/gu, " ").trim();
  const filled = [];
  rows.forEach((raw, i) => {
    if (!raw.some(Boolean)) return; // Excel can save a million of these
    const cells = (separator === " " ? raw.filter(Boolean) : raw).map(clean);
    if (cells.some(Boolean) && !cells[0].startsWith("sep=")) filled.push({ number: i + 1, cells });
  });
  return filled;
}

/** The separator that finds the most numbers. The libraries' own guesses fall for a title or a decimal comma. */
async function separatorOf(text, split) {
  const head = text.slice(0, Math.max(20_000, 5 * text.indexOf("\n")));
  let stray, wordy; // for a table without numbers, so that it is refused for the right reason
  for (const separators of SEPARATORS) {
    const scores = await Promise.all(separators.map(async (separator) => {
      const { rows, whole } = await split(head, separator);
      if (!whole && rows.length >= (stray?.after ?? 0)) stray = { separator, after: rows.length };
      if (whole && separators === SEPARATORS[0] && rows[0]?.length > 2) wordy = separator;
      const counts = filledRows(rows, separator).map(({ cells }) => cells.filter(isNumber).length);
      return counts.reduce((sum, count) => sum + (count > 1 ? count : 0), 0);
    }));
    if (scores.some(Boolean)) return separators[scores.indexOf(Math.max(...scores))];
  }
  return wordy ?? stray?.separator ?? ",";
}

/** Take the unit off a column of measurements such as "170 cm". A cell in another unit stays, and is no number. */
function stripUnit(rows, glance, j) {
  const parts = (cell = "") => cell.match(/^(.{0,30}\d) ?([\p{L}°][\p{L}/²³]{0,7})$/u) ?? [];
  const measured = glance.map(({ cells }) => parts(cells[j])).filter(([, number]) => number && isNumber(number));
  const unit = measured[measured.length >> 1]?.[2];
  const alike = measured.filter((found) => found[2] === unit).map(([cell]) => cell);
  if (2 * alike.length < glance.length || new Set(alike).size <= 4) return; // a few values may be classes
  for (const { cells } of rows) if (parts(cells[j])[2] === unit) cells[j] = parts(cells[j])[1];
  return unit;
}

const width = ({ cells }) => cells.findLastIndex(Boolean) + 1;
const most = (items, score) => items.reduce((best, item) => (score(item) >= score(best) ? item : best));

/** The row that names the columns, if any: the fullest above the data that has words over the numbers. */
function headerOf(rows, numeric) {
  const count = (row, columns, test) => columns.filter((j) => test(row.cells[j] ?? "")).length;
  const isWord = (cell) => !isMissing(cell) && cell !== "-" && !isNumber(cell);
  const isData = (row) => !row || count(row, numeric, isNumber) > Math.max(1, count(row, numeric, isWord));
  const start = rows.findIndex((row, i) => isData(row) && isData(rows[i + 1]));
  if (start < 0) return null;
  const columns = [...rows[start].cells.keys()];
  const isName = (cell) => /\p{L}/u.test(cell) && !isNumber(cell); // beside another name, Na is sodium
  const above = rows.slice(0, start).filter((row) =>
    count(row, numeric, isWord) && count(row, numeric, (cell) => isWord(cell) || isName(cell)) > 1
  );
  if (above.length) return most(above, (row) => count(row, columns, isWord));

  // Names can be numbers: 0, 1, 2 from pandas, or years. Then the row stands out in a column of labels.
  const [first, ...rest] = rows.slice(start, start + 5 * SAMPLE);
  const standsOut = (j) => {
    const below = new Set(rest.map(({ cells }) => cells[j]));
    return isWord(first.cells[j]) && !below.has(first.cells[j]) && 3 * below.size <= rest.length;
  };
  const whole = numeric.every((j) => /^\d*$/.test(first.cells[j] ?? "") || isWord(first.cells[j]));
  const counting = columns.length > 2 && /^,?0,1,2(,|$)/.test(`${first.cells}`) &&
    marksIn(rest.flatMap(({ cells }) => cells)).length;
  return counting || (whole && columns.some(standsOut)) ? first : null;
}

/**
 * A file as {columns, rows, header, above, separator, marks, guessed}. A column is {name, numeric, kinds}, where `kinds`
 * counts its distinct cells in a sample. `above` are the rows before the header, and `marks` the decimal marks in use.
 */
export async function readTable(file, { decode, split }) {
  const { text, guessed } = await textOf(file, decode);
  const separator = await separatorOf(text, split);
  const found = await split(text, separator);
  if (!found.whole) {
    throw new BadTable(`row ${found.rows.length + 1} has a quotation mark that is out of place or never closed`);
  }
  if (found.rows.some((cells) => cells.length > MOST_COLUMNS)) throw new BadTable("it has more than 1,000 columns");
  const all = filledRows(found.rows, separator);
  if (all.length < 2) throw new BadTable(all.length ? "it has only one row" : "it is empty");

  const filled = (rows, j) => rows.map(({ cells }) => cells[j] ?? "").filter((cell) => !isMissing(cell));
  const glance = sampled(all, SAMPLE);
  const positions = [...most(glance, width).cells.keys()];
  const units = positions.map((j) => stripUnit(all, glance, j));
  const numeric = positions.filter((j) => {
    const cells = filled(glance, j);
    return cells.length && 3 * cells.filter(isNumber).length >= cells.length;
  });
  if (numeric.length < 2) throw new BadTable("it needs two columns of numbers, and a third for the classes");

  const header = headerOf(all, numeric);
  const above = all.slice(0, Math.max(0, all.indexOf(header)));
  const rows = all.slice(all.indexOf(header) + 1);
  const sample = sampled(rows, SAMPLE);
  const usual = sample.map(width).sort((a, b) => a - b)[Math.floor(0.75 * sample.length)] ?? 0;
  const length = header ? Math.max(width(header), Math.min(usual, header.cells.length)) : usual;
  if (header && usual > length) {
    throw new BadTable(
      `row ${header.number} names ${length} columns, but the rows below it have ${usual} cells. ` +
        "Name every column, and if numbers have commas in them, separate the cells with semicolons",
    );
  }
  const named = (name, unit) => (unit && !name.includes(`(${unit})`) ? `${name} (${unit})` : name);
  const kindsIn = (some, j) => new Set(some.map(({ cells }) => cells[j]).filter(Boolean)).size;
  const columns = Array.from({ length }, (_, j) => ({
    name: named(header?.cells[j] || `column ${j + 1}`, units[j]),
    numeric: numeric.includes(j),
    kinds: kindsIn(kindsIn(sample, j) > 1 ? sample : rows, j), // the sample may miss a rare class
  }));
  const marks = marksIn(numeric.flatMap((j) => filled(sample, j)));
  return { columns, rows, header, above, separator, marks, guessed };
}
