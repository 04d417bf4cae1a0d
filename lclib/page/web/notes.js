// The note on a cell or a picture that rests on the reader's changes elsewhere, with the way back.

import { html } from "../../web/dom.js";
import { EVERYTHING } from "./names.js";
import { button, nameOf, withCode } from "./replies.js";

/** What some statements are about, such as "`x`, `t`". */
export function subjects(statements) {
  const opening = (text) => text.split("\n")[0].replace(/(?<=.{28}).{4,}/, "…");
  function subject({ binds, stores, text }) {
    const changed = [...binds, ...stores].filter((name) => name && name !== EVERYTHING);
    return changed.length ? changed : [opening(text)];
  }
  const names = [...new Set(statements.flatMap(subject))].map((name) => `\`${name.replaceAll("`", "")}\``);
  return names.slice(0, 3).join(", ") + (names.length > 3 ? " and more" : "");
}

export const linkTo = (page, row, ...words) =>
  html("button", {
    type: "button",
    class: "lc-link",
    "data-to": row.key,
    onclick: () => page.parts.get(row.key).reveal(),
  }, ...words);

/** The changes that a row rests on, as links to them. */
export function changesUnder(page, row) {
  const { about } = page.view(), { restsOn, earlier } = about(row);
  return restsOn.flatMap((other, i) => {
    const changed = earlier.filter((s) => s.row === other && s.mine);
    const words = other.name || other.added || !changed.length ? nameOf(other) : `your change to ${subjects(changed)}`;
    const stopped = about(other).halted ? `, which was stopped at line ${about(other).halted}` : "";
    return [i ? " and " : "", linkTo(page, other, ...withCode(words)), stopped];
  });
}

/** A button that brings back the book's code in those of the rows that are the book's cells. */
export function wayBack(page, rows, then = () => {}) {
  const keys = rows.filter((row) => row.edited && !row.name && !row.added).map((row) => row.key);
  function restore() {
    then();
    keys.forEach((key) => page.parts.get(key).restore());
  }
  return keys.length > 0 && button("Restore the book's code", restore, { "data-to": keys.join() });
}
