// Which items a sitting or a mock exam asks, and in what order.

import { turnOf } from "./record.js";

export const SITTING = 8; // items, before any comes back
export const EXAM = { question: 6, drill: 4 };
const GAP = 3; // other turns, before a missed item comes back

/** In an order that depends only on the seed, a whole number. */
export function shuffled(list, seed = Math.random() * 2 ** 32) {
  const scrambled = (i) => Math.abs(Math.sin(seed % 1e6 + 7919 * i) * 1e5) % 1;
  return list.map((each, i) => [scrambled(i), each]).sort(([a], [b]) => a - b).map(([, each]) => each);
}

/** Each item with its `place` among those of the same `group`. */
function placed(items, group) {
  const counts = {};
  return items.map((item) => ({ ...item, place: counts[group(item)] = (counts[group(item)] ?? 0) + 1 }));
}

const turnsFor = (items) => items.map(({ name }) => turnOf({ item: name }));

/**
 * What was missed, then what is new, then what has rested longest. The kinds take turns, and a question leads, since
 * it needs no Python. A turn that was left `open` comes before all, as it was, so leaving is no way round it.
 */
export function planSitting(standings, open) {
  const carried = standings.some(({ name }) => name === open?.item) ? [open] : [];
  const rest = shuffled(standings.filter(({ name }) => name !== open?.item)).sort((a, b) => a.time - b.time);
  const ordered = placed(rest, ({ rank, kind }) => rank + kind)
    .sort((a, b) => a.rank - b.rank || a.place - b.place || b.kind.localeCompare(a.kind));
  return [...carried, ...turnsFor(ordered)].slice(0, SITTING);
}

/** The turns, with the item of the one `at` asked again a little later. It comes back only once in a sitting. */
export function withReturn(turns, at) {
  const { item, again } = turns[at];
  return again ? turns : turns.toSpliced(at + 1 + GAP, 0, turnOf({ item, again: true }));
}

/** Questions and then drills, at random, from as many chapters as can be. The record plays no part. */
export function planExam(items) {
  const spread = placed(shuffled(items), ({ chapter, kind }) => chapter + kind).sort((a, b) => a.place - b.place);
  const inOrder = (a, b) => a.chapter.localeCompare(b.chapter);
  const some = ([kind, most]) => spread.filter((item) => item.kind === kind).slice(0, most).sort(inOrder);
  return turnsFor(Object.entries(EXAM).flatMap(some));
}
