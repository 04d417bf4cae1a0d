// What practice keeps, and what follows from it. Its entries are:
//
//   attempt:ID        {item, time, right}  the first attempt at the turn with that id. It is never changed.
//   mock:exam         {turns, began, ended}
//   practice:sitting  {turns, at}
//   practice:without  the names of the chapters and kinds that the reader has unticked
//   practice:view     {screen, day, at}    what is on screen, and the exam's open turn
//
// The first two are the reader's work, and travel in a download. A turn is one asking of one item.

const HOUR = 3_600_000;
const WAITS = [1, 3, 7, 14]; // days until an item returns, by the number of days on which it has since been right

/** The number of the reader's own day, which ends at four in the morning. */
export const dayOf = (time = Date.now()) =>
  Math.floor((time - new Date(time).getTimezoneOffset() * 60_000 - 4 * HOUR) / (24 * HOUR));

/** A turn, with only what a turn may hold. Its `id` also seeds its numbers and the order of its choices. */
export function turnOf({ id, item, numbers, typed, choice, checked, again, points }) {
  const texts = ([step, boxes]) => [step, [boxes].flat().map(String)];
  return {
    id: Number.isSafeInteger(id) && id > 0 ? id : Math.ceil(Math.random() * 2 ** 48),
    item: String(item),
    numbers: numbers ?? null,
    typed: Object.fromEntries(Object.entries(typed ?? {}).map(texts)),
    choice: String(choice ?? ""),
    checked: checked === true,
    again: again === true,
    points: Number(points) || 0,
  };
}

/** The entry that records a turn's first attempt. */
export const attemptAt = ({ id, item }, right) => ({ [`attempt:${id}`]: { item, time: Date.now(), right } });

/**
 * How an item stands after these attempts, oldest first. It is "weak" from a miss until it is right on a later day,
 * and `wait` days remain until it is due. A lower `rank` is asked sooner.
 */
function standing(attempts) {
  const last = attempts.at(-1), misses = attempts.filter(({ right }) => !right);
  if (!last) return { state: "new", tries: 0, misses: 0, wait: 0, rank: 1, time: 0 };
  const since = misses.length ? dayOf(misses.at(-1).time) : -Infinity;
  const days = new Set(attempts.map(({ time }) => dayOf(time)).filter((day) => day > since)).size;
  const wait = last.right ? dayOf(last.time) + (WAITS[days] ?? WAITS.at(-1)) - dayOf() : 0;
  const rank = wait > 0 ? 3 : misses.length && days < 2 ? 0 : 2;
  return { state: days ? "known" : "weak", tries: attempts.length, misses: misses.length, wait, rank, time: last.time };
}

/** Each item, with how it stands. */
export function standings(items, kept) {
  const attempts = kept.all("attempt").map(([, attempt]) => attempt).sort((a, b) => a.time - b.time);
  return items.map((item) => ({ ...item, ...standing(attempts.filter((attempt) => attempt.item === item.name)) }));
}

/** What a download holds of practice, or undefined. */
export function practiceOf(kept) {
  const attempts = kept.all("attempt"), exam = kept.get("mock:exam");
  return attempts.length || exam ? { attempts: Object.fromEntries(attempts), exam } : undefined;
}

/** The entries for that, whatever a file has in its place. `plain(numbers)` vets a drill's numbers. */
export function entriesIn(practice, plain) {
  const entries = {}, { attempts, exam } = practice ?? {};
  const timeIn = (time) => (typeof time === "number" && time > 0 && time < 8e15 ? time : null);
  for (const [id, attempt] of Object.entries(attempts ?? {})) {
    const time = timeIn(attempt?.time);
    if (time) entries[`attempt:${id}`] = { item: String(attempt.item), time, right: attempt.right === true };
  }
  if (Array.isArray(exam?.turns) && timeIn(exam.began)) {
    const turns = exam.turns.map((turn) => turnOf({ ...turn, numbers: plain(turn?.numbers) }));
    entries["mock:exam"] = { turns, began: exam.began, ended: timeIn(exam.ended) };
  }
  return entries;
}
