// What is particular to a lab: borrowing a step, and saying which steps some code runs on.
// A step is borrowed exactly while its cell has the line that borrows it, so the loan travels with the notebook.

import { html } from "../../web/dom.js";
import { definition, edit, marks } from "./cells.js";
import { linkTo } from "./notes.js";
import { button } from "./replies.js";

const LOAN = /\n*^(?:from lclib\.exercises import borrow\n+)?\w+ *= *borrow\(.*\n?/m;

export const isBorrowed = (row) => LOAN.test(row.source);
export const isLab = ({ cells }) => cells.some((cell) => cell.metadata.tags?.includes("demo"));
export const lends = ({ cells }, name) => cells.some((cell) => marks(cell).lends === name);

/** A button that borrows the step in a row, or gives it back. */
export function loanButton(page, key) {
  const row = () => page.view().row(key), name = definition(row().name);
  const loan = `from lclib.exercises import borrow\n\n${name} = borrow("${name}")  # the book's version`;
  function toggle() {
    const { source } = row();
    const text = isBorrowed(row()) ? source.replace(LOAN, "\n").trimEnd() : `${source.trimEnd()}\n\n\n${loan}`;
    page.work.set(edit(page.work, row(), text));
  }
  const node = button("Borrow", toggle);
  return { node, render: () => (node.textContent = isBorrowed(row()) ? "Give it back" : "Borrow") };
}

/** A button that checks, in order, each step whose tick an edit has taken away. */
export function recheckButton(page) {
  async function recheck() {
    for (const row of page.view().rows.filter((row) => row.role === "exercise" && row.edited && !isBorrowed(row))) {
      const { result, current } = page.view().about(page.view().row(row.key));
      if (result?.state === "passed" && !current) await page.parts.get(row.key).submit();
    }
  }
  return button("Check all such steps", recheck);
}

/** The steps under a row that are not the reader's own working code, in words. */
export function stepsUnder(page, row) {
  const { about } = page.view();
  const steps = [...new Set(about(row).earlier.filter((s) => !s.gone).map((s) => s.row))].filter((step) => step.name);
  const fails = (step) => about(step).current && about(step).result.state === "failed";
  const links = (rows) =>
    rows.flatMap((step, i) => [i ? ", " : "", linkTo(page, step, html("code", {}, definition(step.name)))]);
  const unwritten = steps.filter((step) => !step.edited), borrowed = steps.filter(isBorrowed);
  const failing = steps.filter((step) => step.edited && !isBorrowed(step) && fails(step));
  const words = [
    unwritten.length ? ["First write ", ...links(unwritten.slice(0, 1)), ". "] : [],
    failing.length ? ["This runs on your ", ...links(failing), ", which Check does not pass yet. "] : [],
    borrowed.length ? ["This runs on the book's ", ...links(borrowed), ", which you borrowed."] : [],
  ].flat();
  return words.length > 0 && html("span", {}, ...words);
}
