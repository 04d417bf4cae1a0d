// Numbers as spreadsheets write them: 1.5, 1,5, 1 234,5, −2e3, 12%, £3, (4) and 4-.

const form = (mark, group) =>
  new RegExp(
    `^[+-]?(?=[${mark}]?\\d)(\\d*|[1-9]\\d{0,2}([${group} '’]\\d{2,3})*[${group} '’]\\d{3})([${mark}]\\d*)?(e[+-]?\\d+)?$`,
    "i",
  );
const FORMS = { point: form(".", ","), comma: form(",", ".") };

/** A cell's value if its decimal mark is a `point`, and if it is a `comma`. Either may be NaN. */
export function readings(cell) {
  const text = cell.length > 40 || /\p{No}/u.test(cell) ? "" : cell.normalize("NFKC").replaceAll("−", "-")
    .replace(/^\((.*)\)$|^(.*\d)-$/, "-$1$2")
    .replace(/^([+-]?)\p{Sc} ?| ?[%\p{Sc}]$/u, "$1");
  const value = (mark, others) => {
    const number = FORMS[mark].test(text) ? Number(text.replace(others, "").replace(",", ".")) : NaN;
    return !number || Math.abs(Math.log10(Math.abs(number))) < 150 ? number : NaN;
  };
  return { point: value("point", /[, '’]/g), comma: value("comma", /[. '’]/g) };
}

export const isNumber = (cell) => Object.values(readings(cell)).some(Number.isFinite);

/** Whether a cell says that it has no value. */
export const isMissing = (cell) => /^(|\?|n\/?a|nan|null|#n\/a|#[a-z/0]+[!?])$/i.test(cell);

/** The decimal marks that some cells show beyond doubt: none, one or both. */
export function marksIn(cells) {
  const marks = new Set();
  for (const { point, comma } of cells.filter((cell) => /[.,]/.test(cell)).map(readings)) {
    if (Number.isFinite(point) !== Number.isFinite(comma)) marks.add(Number.isFinite(point) ? "point" : "comma");
  }
  return [...marks];
}

/** A cell's value, or NaN. Only one like 1,234 needs the `mark`, and without it gives null. */
export function numberIn(cell, mark) {
  const both = readings(cell);
  if (Number.isNaN(both.point)) return both.comma;
  return Number.isNaN(both.comma) || both.point === both.comma ? both.point : both[mark] ?? null;
}
