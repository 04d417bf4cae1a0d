// What the browser keeps: the reader's drawings, and the board that each playground was left with.

import { createStore } from "../../web/store.js";

export const BOOK = "book"; // the place of the book's playground
const store = createStore();
const DRAWINGS = ["drawings", "playground"];

export const lastBoard = (place) => store.get("board", place)?.link;
export const keepBoard = (place, link) => store.set("board", place, { link });
export const watchBoard = (place, changed) => store.watch(changed, "board", place);

/** The drawings as {link, title}, newest first. */
export const drawings = () => store.get(...DRAWINGS) ?? [];
export const watchDrawings = (changed) => store.watch(changed, ...DRAWINGS);

/**
 * Put a drawing, if any, in place of the one whose link is `replaced`. Going by link, two tabs that
 * change one drawing keep a version each. Returns whether the browser agreed.
 */
export function shelve(drawing, replaced) {
  const others = drawings().filter(({ link }) => link !== replaced && link !== drawing?.link);
  return store.set(...DRAWINGS, [...(drawing ? [drawing] : []), ...others]);
}

export const forgetDrawings = () => store.set(...DRAWINGS, null);

/** Leave nothing of the reader in the book's playground. */
export function forgetAll() {
  forgetDrawings();
  store.set("board", BOOK, null);
}
