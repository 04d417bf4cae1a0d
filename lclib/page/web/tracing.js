// What a cell rests on. One trace decides what Python runs, whether a result is still current, which
// edits the page warns of, and which of the book's code goes into a download.

import { digest } from "./digest.js";
import { EVERYTHING, STATEFUL, statementsOf } from "./names.js";

const unnumbered = ({ text }) => text.replace(/\b\d[\d_.]*(e-?\d+)?/g, "0");

/**
 * A cell's statements. `mine` marks the reader's, and `gone` the book's that the reader took out. A `familiar` one is
 * the book's but for its numbers, so it changes only what the book's does.
 */
function compared(row, booksImports) {
  const now = statementsOf(row.source), before = row.edited ? statementsOf(row.book) : now;
  const has = (statements) => ({ text }) => statements.some((other) => other.text === text);
  const order = (statements, others) => statements.filter(has(others)).map(({ text }) => text).join();
  const upset = row.edited && (now.some(({ broken }) => broken) || order(now, before) !== order(before, now));
  const isMine = (statement) => upset || !(has(before)(statement) || booksImports.has(statement.text));
  const statements = [
    // Python runs nothing of a cell that it can't read, so all its text counts.
    ...now.map((s) => ({
      ...s,
      row,
      mine: row.edited && isMine(s),
      familiar: !row.edited || before.some((other) => unnumbered(other) === unnumbered(s)),
      key: s.broken && row.edited ? row.source : s.text,
    })),
    ...before.filter((s) => !has(now)(s)).map((s) => ({ ...s, row, mine: true, gone: true, sure: false, reads: [] })),
  ];
  for (const { imports, text } of before) if (imports) booksImports.add(text);
  return statements;
}

/** Give each statement its `needs`, through any functions that it calls, and the names that it `touches`. */
function follow(statements) {
  const behind = new Map(); // for each name, those that the functions in it read
  const kin = new Map(); // and those that may share its value, as after `b = a[:2]`
  const imported = new Set(), mutators = new Set(), defs = new Set();
  const isData = (name) => kin.has(name) && !imported.has(name);
  const withKin = (names) => [...names].filter(isData).flatMap((name) => [name, ...kin.get(name)]);
  for (const statement of statements) {
    const { binds, reads, stores, works, defines, calls, mine, familiar, row } = statement;
    const needs = new Set(reads), late = new Set(defines ? reads : []);
    for (const name of needs) for (const other of behind.get(name) ?? []) [needs, late].forEach((to) => to.add(other));
    const mutating = statement.mutates || [...needs].some((name) => mutators.has(name));
    const unforeseeable = calls && (row.edited || row.role === "cell") && ((mine && !familiar) || mutating);
    const lent = statement.borrowed?.size ? withKin(reads) : [];
    const altered = [...stores, ...works].some((name) => statement.borrowed?.has(name)) ? lent : [];
    statement.needs = needs;
    statement.touches = new Set([
      ...binds,
      ...stores,
      ...altered,
      ...withKin([...stores, ...unforeseeable ? [...needs].filter((name) => !defs.has(name)) : works]),
      ...STATEFUL.filter((name) => calls && needs.has(name)),
      ...[...stores].some((name) => imported.has(name)) ? [EVERYTHING] : [],
    ]);
    if (statement.gone) continue;
    for (const name of statement.declared ?? []) kin.set(name, kin.get(name) ?? new Set());
    for (const name of binds) {
      behind.set(name, new Set([...late, ...statement.sure ? [] : behind.get(name) ?? []]));
      kin.set(name, new Set([...lent, ...statement.sure ? [] : kin.get(name) ?? []]));
      for (const other of lent) kin.get(other).add(name);
      imported[statement.imports ? "add" : "delete"](name);
      defs[statement.isDef ? "add" : "delete"](name);
      mutators[statement.mutates ? "add" : "delete"](name);
    }
    for (const name of stores) defs.delete(name); // as in `f.calls = 0`
    // `TABLE["name"] = lambda: …` also puts a function behind a name.
    for (const name of [...stores, ...works].filter(isData)) {
      behind.set(name, new Set([...late, ...behind.get(name) ?? []]));
    }
  }
}

/**
 * Give each statement its `inputs`, the last statements to touch what it needs, and an `id`, which changes with any
 * code that it rests on. Python knows what it has kept by these (see checkpoints.py).
 */
function identify(statements) {
  const makers = new Map(), seen = new Map();
  for (const statement of statements.filter(({ gone }) => !gone)) {
    const { row, key, needs, touches, sure, binds, imports } = statement;
    const inputs = imports ? [] : [EVERYTHING, ...needs].flatMap((name) => makers.get(name) ?? []);
    const code = imports ? key : `${row.key} ${key}`;
    seen.set(code, imports ? 0 : (seen.get(code) ?? 0) + 1);
    statement.inputs = inputs;
    statement.id = digest([code, seen.get(code), ...new Set(inputs.map(({ id }) => id))].join());
    for (const name of touches) makers.set(name, [...sure && binds.has(name) ? [] : makers.get(name) ?? [], statement]);
  }
}

/** Statements as checkpoints.py's steps, by line. One without an id is never skipped. */
function stepsOf(statements) {
  const lines = [...new Set(statements.map(({ line }) => line))];
  return Object.fromEntries(lines.map((line) => {
    const on = statements.filter((s) => s.line === line), all = (names) => [...new Set(on.flatMap(names))];
    return [line, {
      id: on.length > 1 || on[0].imports || on[0].broken ? "" : on[0].id,
      needs: all((s) => [...s.needs]),
      touches: all((s) => [...s.touches]),
      sets: all((s) => s.sure ? [...s.binds] : []),
    }];
  }));
}

/** The `roots` and the statements that they need, in order. */
function slice(statements, roots) {
  const wanted = new Set([EVERYTHING]), chosen = [];
  for (const statement of statements.slice(0, statements.findLastIndex((s) => roots.has(s)) + 1).reverse()) {
    if (!roots.has(statement) && ![...statement.touches].some((name) => wanted.has(name))) continue;
    chosen.unshift(statement);
    if (statement.sure) statement.binds.forEach((name) => wanted.delete(name));
    statement.needs.forEach((name) => wanted.add(name));
  }
  return chosen;
}

/** Importing the same thing in one more place changes nothing. */
function fingerprint(statements) {
  const present = statements.filter(({ gone }) => !gone);
  const imports = new Set(present.filter((s) => s.imports).map((s) => s.key));
  return digest(JSON.stringify([[...imports].sort(), present.filter((s) => !s.imports).map((s) => s.key)]));
}

/** `rows` are a page's code cells in order, each with its `source`, the `book`'s, its `role`, and `edited`. */
export function createTracer(rows) {
  const booksImports = new Set();
  const statements = rows.flatMap((row) => compared(row, booksImports));
  follow(statements);
  const own = (row) => statements.filter((s) => s.row === row && !s.gone);
  const roots = (row) => (/^explore\(/.test(own(row).at(-1)?.text) && !row.edited ? own(row).slice(-1) : own(row));

  /**
   *   earlier  the statements of other cells that it needs
   *   basis    a digest of all the code that decides its result
   *   missing  the names that it reads, and that nothing above it gives a value
   */
  function trace(row) {
    const needed = slice(statements, new Set(roots(row)));
    const earlier = needed.filter((s) => s.row !== row);
    const bound = new Set(needed.filter((s) => !s.gone).flatMap((s) => [...s.binds]));
    const missing = needed.flatMap((s) => [...s.needs]).filter((name) => !bound.has(name));
    return { earlier, basis: digest(row.source + fingerprint(earlier)), missing: new Set(missing) };
  }

  /**
   * A request's `cells`, down to this one, with the `ids` of every cell's statements, and those `following` from this
   * one. Whatever the reader wrote runs, with its needs, unless it `isLong`.
   */
  function plan(row, isLong = () => false) {
    identify(statements);
    const above = rows.slice(0, rows.indexOf(row) + 1),
      whole = (each) => each.edited && (each === row || !isLong(each));
    const chosen = slice(statements, new Set([...above.filter(whole).flatMap(own), ...roots(row)]));
    const following = new Set(own(row).filter((s) => !s.imports));
    for (const s of statements) if (s.inputs?.some((input) => following.has(input))) following.add(s);
    return {
      cells: above.map((each) => ({
        source: each.source,
        key: each.key,
        steps: stepsOf(chosen.filter((s) => s.row === each && !s.gone)),
        whole: whole(each),
        names: each.edited ? statements.filter((s) => s.row === each).flatMap((s) => [...s.binds]) : [],
      })),
      ids: Object.fromEntries(rows.map((each) => [each.key, own(each).map(({ id }) => id)])),
      following: [...following].map(({ id }) => id),
    };
  }

  return { trace, plan, changes: (row) => statements.filter((s) => s.row === row && s.mine) };
}
