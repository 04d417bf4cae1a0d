// Python's replies, in words.

import { html } from "../../web/dom.js";
import { definition } from "./cells.js";

const SIGNS = { passed: "✓", failed: "✗", stopped: "■", borrowed: "↷" };

export const button = (label, onclick, more = {}) => html("button", { type: "button", onclick, ...more }, label);
export const aside = (...parts) => html("div", { class: "lc-aside" }, ...parts);

/** All of it stays text, but for `code`. */
export const withCode = (words) => words.split("`").map((text, i) => (i % 2 ? html("code", {}, text) : text));

/** Fill a node, unless it holds the same already. So a screen reader hears news once, and a button keeps the focus. */
export function fill(node, ...children) {
  const next = html("div", {}, ...children.flat().filter(Boolean));
  if (next.innerHTML !== node.innerHTML) node.replaceChildren(...next.childNodes);
}

/** A few words by which the reader knows a row. */
export function nameOf(row) {
  if (row.name) return `your answer to ${row.name}`;
  if (row.role === "live" && !row.edited) return "the picture's own code";
  const [, name] = row.source.match(/^(?:def|class) (\w+)/m) ?? row.source.match(/^(\w+)[\w, ]* = /m) ?? [];
  return `${row.edited ? "your" : "the book's"} cell${name ? ` with ${name}` : ""}`;
}

/**
 * A reply as the page keeps it, with its places written out for someone who is looking at the row `here`.
 * Those are the last line that ran, and the last that the reader wrote. `rows` are the request's cells.
 */
export function worded({ state, heading, summary, detail, printed, note, places = [], reached, fatal }, rows, here) {
  if ((state === "stopped" || fatal) && reached?.[1]) places = [[...reached, "<module>"]];
  const own = places.findLast(([cell]) => rows[cell].edited) ?? places.findLast(([cell]) => rows[cell].key === here);
  const lines = [...new Set([own, places.at(-1)])].filter(Boolean).map(([cell, line, name]) => {
    const where = rows[cell].key === here ? "" : ` of ${nameOf(rows[cell])}`;
    const text = rows[cell].source.split("\n")[line - 1]?.trim() ?? "";
    return `Line ${line}${where}${name === "<module>" ? "" : `, in ${name}`}:\n    ${text}`;
  });
  const last = rows[places.at(-1)?.[0]];
  if (last?.name && !last.edited && detail?.startsWith("NotImplementedError")) {
    return { state, summary: `This needs \`${definition(last.name)}\`, which you have not written yet.`, printed };
  }
  const isBooks = places.length && !places.some(([cell]) => rows[cell].edited);
  if (isBooks) summary = summary.replace(/^Your code(?! is)/, "Given what your code made, the book's code");
  return {
    state,
    heading,
    summary,
    detail: [...lines, detail].filter(Boolean).join("\n"),
    printed,
    ...note && { note },
  };
}

export const printedNode = (text) => text?.trim() && html("pre", { class: "lc-printed", tabindex: 0 }, text.trimEnd());

export const noteNode = (note) => note && html("div", { class: "lc-remark" }, ...withCode(note));

/** A meter that shows while Python or MNIST loads. */
export function loadingNode(python) {
  const meter = html("progress"), words = html("span");
  const node = html("span", { class: "lc-loading", hidden: true }, meter, words);
  python.watch((share, what) => {
    node.hidden = share === null;
    meter.value = share ?? 0;
    meter.ariaLabel = `Loading ${what}`;
    words.textContent = `Loading ${what}…`;
  });
  return node;
}

export function replyNodes({ state, heading, summary, detail, printed, note }) {
  const title = heading ?? (state === "stopped" ? "Stopped." : "");
  return [
    noteNode(note),
    printedNode(printed),
    summary && html(
      "div",
      { class: `lc-verdict lc-${state}` },
      html("strong", {}, `${SIGNS[state]} ${title} `),
      ...withCode(summary),
      detail ? html("pre", {}, detail) : null,
    ),
  ].filter(Boolean);
}
