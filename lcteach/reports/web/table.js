// A file of marks. `last_word.py` reads it by the same rules and in the same words.

import { chardet } from "jschardet";
import Papa from "papaparse";

const COLUMNS = ["student", "exercise", "points", "comment"];
const VERSION = "marked_version";
const TOP = 20; // the headings are among this many rows
const ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"];
const NUMBER = /^([+-]?)(\d*|\d{1,3}(?:[.,]\d{3})+(?=[.,]))(?:[.,](\d+))?(E[+-]0\d)?$/;

// A spreadsheet would take such a cell for a formula, and such a comment for a number or a date.
const guarded = (text) => text.replace(/(^|[;\n])(?='*[ "]*[=+\-@])/g, "$1'");
const unguarded = (text) => text.replace(/(^|[;\n])'(?='*[ "]*[=+\-@])/g, "$1");
const guardedNumber = (text) => text.replace(/^(?='*\d[\d.,/:%-]*$)/, "'");
const unguardedNumber = (text) => text.replace(/^'(?='*\d[\d.,/:%-]*$)/, "");

const plain = (text) => text.normalize("NFD").replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
const folded = (name) => name.normalize().toLowerCase().split(/\s+/).join(" ").replace(/^0+(?=\d+$)/, "");
const lookUp = (object, key) => Object.hasOwn(object, key) ? object[key] : [];

/** The number in `2.5` or `2,5`: null for nothing, and NaN for anything else. */
export function number(text) {
  if (!text) return null;
  const [, sign, whole, fraction, exponent] = NUMBER.exec(text.replace(/[−–]/g, "-")) ?? [];
  return whole || fraction ? Number(`${sign}0${whole.replace(/[.,]/g, "")}.${fraction ?? 0}${exponent ?? ""}`) : NaN;
}

/** The text of a file of these rows. */
export function write(rows) {
  const own = [...new Set(rows.flatMap((row) => Object.keys(row.others)))];
  const versions = rows.some((row) => row.version);
  const lines = rows.map(({ student, exercise, points, comment, others, version }) => [
    ...[student, exercise].map(guarded),
    points?.toLocaleString("en", { useGrouping: false, maximumFractionDigits: 20 }),
    guarded(guardedNumber(comment)),
    ...own.map((heading) => Object.hasOwn(others, heading) ? guarded(others[heading]) : ""),
    ...versions ? [version] : [],
  ]);
  const headings = [...COLUMNS, ...own.map(guarded), ...versions ? [VERSION] : []];
  const text = Papa.unparse([headings, ...lines], { quotes: (cell) => /[;\t]/.test(cell) }) + "\r\n";
  return /^\p{ASCII}*$/u.test(text) ? text : `\ufeff${text}`; // without the mark, Excel garbles accents
}

/** Every row of a file, checked against the `Scope`. Throws at the first that is wrong or unclear. */
export function read(bytes, name, scope) {
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 });
  const text = new TextDecoder(encoding?.replace(/-sig$/i, "")).decode(bytes).replace(/\r\n?/g, "\n");
  const excel = encoding === "Windows-1252";
  if (!encoding || text.includes("\0") || (excel && /[\x80-\x9f]/.test(text))) {
    throw new Error(`${name} is not text in a known encoding. Save it as 'CSV UTF-8'.`);
  }
  const isHeadings = ({ cells }, i) => i < TOP && COLUMNS.slice(0, 3).every((c) => cells.map(plain).includes(c));
  const table = [...",;\t"].map((delimiter) => parse(text, delimiter)).find((rows) => rows.some(isHeadings));
  if (!table) throw new Error(`${name} needs a row with the headings ${COLUMNS.join(", ")}.`);
  const fault = (line, why) => new Error(`${name}, line ${line}: ${why}.`);
  const broken = table.find((row) => row.error);
  if (broken) throw fault(broken.line, `this is not well-formed CSV (${broken.error})`);

  const [headings, ...body] = table.slice(table.findIndex(isHeadings));
  const ours = [...COLUMNS, VERSION].map(plain);
  const keys = headings.cells.map((heading) => {
    const key = plain(heading).replace(/^comments$/, "comment");
    return ours.includes(key) ? key : heading;
  });
  const twice = keys.find((key, i) => key && keys.lastIndexOf(key) > i);
  if (twice) throw fault(headings.line, `two columns are called ${twice}`);

  const rows = new Map();
  for (const { cells, line, source, delimiter } of body) {
    const cell = (key) => unguarded(cells[keys.indexOf(key)] ?? "");
    const [who, what, points, comment, version] = ours.map(cell);
    const stop = (why) => {
      throw fault(line, why);
    };
    const pair = `${points},${comment}`;
    if (/^\D?\d+,\d+$/.test(pair) && source.includes(pair)) {
      stop(`a ',' seems to have split a number. Write ${points}.${comment}, or '${comment} if that is the comment`);
    }
    if (cells.slice(keys.length).some(Boolean)) {
      stop(`a '${delimiter}' seems to have split a number or a comment. Put the cell in double quotes`);
    }
    const exercise = exerciseIn(what, scope, stop);
    const student = studentIn(who, exercise, scope, stop);
    const given = pointsIn(points, exercise, scope.maxima[exercise], stop);
    const key = JSON.stringify([student, exercise]);
    if (rows.has(key)) stop(`${who} has a row for ${exercise} already, on line ${rows.get(key).line}`);
    const own = keys.filter((key) => key && !ours.includes(key));
    rows.set(key, {
      student,
      exercise,
      points: given,
      comment: unguardedNumber(comment),
      version: version.toLowerCase(),
      others: Object.fromEntries(own.map((heading) => [unguarded(heading), cell(heading)])),
      files: [name],
      line,
    });
  }
  return { rows: [...rows.values()], excel };
}

/** The rows that are not empty, each with the line where it begins. */
function parse(text, delimiter) {
  const rows = [], lines = text.split("\n");
  let line = 1;
  const step = ({ data, errors }) => {
    const [cells, error] = [data.map((cell) => cell.trim()), errors[0]?.message];
    if (error || cells.some(Boolean)) rows.push({ cells, line, source: lines[line - 1], delimiter, error });
    line += data.join().split("\n").length;
  };
  Papa.parse(text, { delimiter, newline: "\n", step });
  return rows;
}

function exerciseIn(text, scope, stop) {
  const names = Object.keys(scope.maxima);
  return names.find((name) => plain(name) === plain(text)) ??
    stop(`there is no exercise '${text}'. Choose from ${names.join(", ")}`);
}

function studentIn(text, exercise, scope, stop) {
  const name = folded(text), found = lookUp(scope.students, name);
  if (found.includes(text)) return text;
  if (found.length === 1) return found[0];
  if (found.length) stop(`'${text}' could be ${found.slice(0, 5).join(" or ")}. Write one of those`);
  if (lookUp(scope.mistakes, exercise).includes(name)) return name;
  if (name.startsWith("mistake-")) stop(`${exercise} has no mistake '${text}'. The report has the ids`);
  stop(`there is no student '${text}'. The first column of grades.csv has them`);
}

function pointsIn(text, exercise, most, stop) {
  const points = number(text);
  if (Number.isNaN(points)) stop(`the points '${text}' are not a number`);
  if (points > (most ?? Infinity)) stop(`${text} points are beyond the maximum of ${exercise}, which is ${most}`);
  if (points < 0 && exercise !== "total") stop(`${exercise} cannot have ${text} points. To take some off, use 'total'`);
  return points;
}
