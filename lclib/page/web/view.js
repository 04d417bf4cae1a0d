// A page as it stands: its rows, which are its cells with the reader's work in place, and what is true of each.
// All of it is derived from the work, so nothing here can go stale.

import { definition, isBoxes, placesOf, shown } from "./cells.js";
import { digest } from "./digest.js";
import { statementsOf } from "./names.js";
import { createTracer } from "./tracing.js";

const views = new WeakMap();

export function viewOf(page, work) {
  if (views.get(page)?.version !== work.version) views.set(page, { ...derive(page, work), version: work.version });
  return views.get(page);
}

function rowAt(place, work) {
  const cell = work.get(`cell:${place.key}`)?.cell, attachments = work.get(`attachments:${place.key}`) ?? {};
  const source = cell ? shown(place, cell.source) : place.book;
  const isCode = place.given.cell_type === "code" && Boolean(place.role || cell) && !isBoxes(place);
  return { ...place, cell: cell ?? place.given, source, attachments, edited: Boolean(cell), isCode };
}

export const addedRow = (work) => ([key, { cell, page, after, order }]) =>
  rowAt({ key, page, after, order, added: true, role: null, given: cell, book: "" }, work);

/** The rows in the notebook's order. A cell whose place has left the book comes last. */
function rowsOf(page, work) {
  const places = placesOf(page), has = (field, value) => places.some((place) => place[field] === value);
  const added = work.all("cell").filter(([key, entry]) => entry.page === page.name && !has("key", key))
    .map(addedRow(work)).sort((a, b) => a.order - b.order);
  return [
    ...added.filter(({ after }) => after === null),
    ...places.flatMap((place) => [rowAt(place, work), ...added.filter(({ after }) => after === place.id)]),
    ...added.filter(({ after }) => after !== null && !has("id", after)),
  ];
}

/** A notebook's cells may be run in any order. So a loaded helper comes before the first answer that needs it. */
function withHelpersFirst(rows, page, work) {
  const elsewhere = work.all("cell").filter(([key, entry]) => key.startsWith("added/") && entry.page !== page.name);
  const spare = new Set([...rows, ...elsewhere.map(addedRow(work))].filter((row) => row.added && row.isCode));
  let tracer = createTracer(rows.filter((row) => row.isCode));
  for (const answer of rows.filter((row) => row.role === "exercise" && row.edited)) {
    while (spare.size) {
      const { missing } = tracer.trace(answer), above = rows.slice(0, rows.indexOf(answer));
      const helps = ({ binds }) => [...binds].some((name) => missing.has(name) && !page.builtins.includes(name));
      const helper = [...spare].find((row) => !above.includes(row) && statementsOf(row.source).some(helps));
      if (!helper) break;
      spare.delete(helper);
      const first = above.findLastIndex((row) => !row.lifted) + 1;
      rows = rows.filter((row) => row !== helper).toSpliced(first, 0, Object.assign(helper, { lifted: true }));
      tracer = createTracer(rows.filter((row) => row.isCode));
    }
  }
  return { rows, tracer };
}

function derive(page, work) {
  const inOrder = rowsOf(page, work), { rows, tracer } = withHelpersFirst(inOrder, page, work);
  const code = rows.filter((row) => row.isCode), known = new Map();

  /**
   * What is true of a row of code:
   *   restsOn  the earlier rows in which the reader's changes reach it
   *   basis    a digest of all that decides its result
   *   result   what Python last said of it, which is `current` if it had that basis
   *   halted   the line at which the reader's code had to be stopped, or 0
   */
  function about(row) {
    if (!known.has(row)) {
      const { earlier, basis: ofCode, missing } = tracer.trace(row);
      const cut = earlier.filter((s) => !s.gone && about(s.row).halted && about(s.row).halted <= s.line);
      const restsOn = [...new Set([...earlier.filter((s) => s.mine), ...cut].map((s) => s.row))];
      // A handout's cases change only if it is amended. The book's are drawn again in every build.
      const cases = row.name && page.keys?.[definition(row.name)];
      const basis = digest([ofCode, cases, ...cut.map((s) => s.text)].join());
      const result = work.get(`result:${row.key}`), current = result?.basis === basis;
      const halted = current && (row.edited || restsOn.length) ? result.line ?? 0 : 0;
      known.set(row, { earlier, missing, restsOn, basis, result, current, halted });
    }
    return known.get(row);
  }

  /** The rows down to this one, and the fields of a request for them. */
  function plan(row) {
    const request = tracer.plan(row, (other) => about(other).result?.long);
    const cells = request.cells.map((cell, i) => ({ ...cell, halted: code[i] === row ? 0 : about(code[i]).halted }));
    return { ...request, above: code.slice(0, cells.length), cells };
  }

  /** The last other cell of the reader's that defines an exercise's function, if that is the one that counts. */
  function rival(row) {
    const head = new RegExp(`^def ${definition(row.name)}\\(`, "m");
    const last = inOrder.findLast((other) => other.isCode && other.edited && head.test(other.source));
    return last === row ? undefined : last;
  }

  return {
    rows,
    inOrder,
    about,
    plan,
    rival,
    changes: tracer.changes,
    usesMnist: (row) => [row.source, ...about(row).earlier.map((s) => s.text)].some((code) => /\bmnist\(/.test(code)),
    row: (key) => rows.find((row) => row.key === key),
  };
}
