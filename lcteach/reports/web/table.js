// marks.csv as text. `last_word.py` is what judges it; here rows are only carried over.

const COLUMNS = ["student", "exercise", "points", "comment"];

// A spreadsheet would take such a cell for a formula.
const guarded = (text) => text.replace(/(^|;)(?=[ "]*[=+\-@])/g, "$1'");
const unguarded = (text) => text.replace(/(^|;)'(?=[ "]*[=+\-@])/gm, "$1");
const quoted = (text) => /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;

/** The number in `2.5` or `2,5`: null for nothing, and NaN for anything else. */
export function number(text) {
  const plain = text.trim().replace(",", ".").replace(/^[−–]/, "-");
  return plain === "" ? null : /^[+-]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : NaN;
}

/** The file of these rows. Each has the four columns, and `others` by their headings. */
export function write(rows) {
  const headings = [...new Set(rows.flatMap((row) => Object.keys(row.others)))];
  const cell = (text) => quoted(guarded(text ?? ""));
  const lines = rows.map(({ student, exercise, points, comment, others }) =>
    [cell(student), cell(exercise), points ?? "", cell(comment), ...headings.map((h) => cell(others[h]))].join()
  );
  const text = [[...COLUMNS, ...headings].map(cell).join(), ...lines, ""].join("\r\n");
  return /^\p{ASCII}*$/u.test(text) ? text : `\ufeff${text}`; // without the mark, Excel garbles accents
}

/** The rows of a file. Throws if it is not one of marks. */
export function read(text) {
  for (const delimiter of ",;\t") {
    const table = cells(text, delimiter);
    const names = (row) => row.map((cell) => cell.toLowerCase().replace(/^comments$/, "comment"));
    const top = table.findIndex((row) => COLUMNS.slice(0, 3).every((name) => names(row).includes(name)));
    if (top < 0) continue;
    const headings = names(table[top]);
    return table.slice(top + 1).filter((row) => row.some(Boolean)).map((row) => {
      const [student, exercise, points, comment] = COLUMNS.map((name) => row[headings.indexOf(name)] ?? "");
      const split = row.slice(headings.length).some(Boolean) || (delimiter === "," && points && /^\d+$/.test(comment));
      if (split || Number.isNaN(number(points))) throw new Error(`The row of ${student} for ${exercise} is unclear.`);
      const others = table[top].map((heading, i) => [heading, row[i]])
        .filter(([heading], i) => heading && !COLUMNS.includes(headings[i]));
      return { student, exercise, points: number(points), comment, others: Object.fromEntries(others) };
    });
  }
  throw new Error(`It needs a row with the headings ${COLUMNS.join(", ")}.`);
}

function cells(text, delimiter) {
  const table = [[]];
  const cell = new RegExp(`(?:"((?:[^"]|"")*)"|([^${delimiter}\\n]*))(${delimiter}|\\n|$)`, "g");
  for (const [, inQuotes, bare, end] of text.replace(/\r\n?/g, "\n").matchAll(cell)) {
    table.at(-1).push(unguarded((inQuotes?.replaceAll('""', '"') ?? bare).trim()));
    if (end !== delimiter) table.push([]);
  }
  return table;
}
