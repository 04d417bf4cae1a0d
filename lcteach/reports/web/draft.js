// The marking so far: the rows that the page was written with, and the changes kept in the browser.

export const FORMAT = 1;

const keyOf = (student, exercise) => JSON.stringify([student, exercise]);
const valueOf = (row) => JSON.stringify([row?.points ?? null, row?.comment ?? ""]);
export const linesOf = (comment) => comment.split("\n").map((line) => line.trim()).filter(Boolean);

export class Draft {
  constructor(data) {
    this.name = `lclib-marking-${data.token}`;
    this.given = new Map(data.rows.map((row) => [keyOf(row.student, row.exercise), row]));
    this.state = { format: FORMAT, changes: {}, banks: {}, view: {} };
    this.fault = "";
    this.load();
  }

  /** Take up what the browser has. Another tab may have added to it. */
  load() {
    try {
      const stored = JSON.parse(localStorage.getItem(this.name));
      this.newer = stored?.format > FORMAT;
      if (stored && !this.newer) this.state = stored;
    } catch { /* keep() says so, if nothing can be kept */ }
    // A change stands until the file of marks has taken it in, or has been changed by hand since.
    for (const [key, change] of Object.entries(this.state.changes)) {
      const now = valueOf(this.given.get(key));
      const taken = now === valueOf(change.row);
      if (taken || !change.replaces.includes(now)) delete this.state.changes[key];
    }
  }

  keep() {
    try {
      if (this.newer) throw new Error();
      localStorage.setItem(this.name, JSON.stringify(this.state));
    } catch {
      this.fault = "This browser cannot keep your work. Save marks.csv before you leave the page.";
    }
  }

  get(student, exercise) {
    const key = keyOf(student, exercise);
    return this.state.changes[key]?.row ?? this.given.get(key) ??
      { student, exercise, points: null, comment: "", others: {} };
  }

  set(student, exercise, fields) {
    const key = keyOf(student, exercise);
    const before = this.get(student, exercise);
    const row = { ...before, ...fields };
    if (JSON.stringify(row) === JSON.stringify(before)) return;
    const replaces = this.state.changes[key]?.replaces ?? [valueOf(this.given.get(key))];
    this.state.changes[key] = { row, replaces, saved: false };
  }

  /** Every row for marks.csv, with those that have nothing to do with this page. */
  rows() {
    const changed = Object.entries(this.state.changes).map(([key, change]) => [key, change.row]);
    return [...new Map([...this.given, ...changed]).values()]
      .filter((row) => row.points !== null || row.comment || Object.values(row.others).some(Boolean));
  }

  get unsaved() {
    return Object.values(this.state.changes).filter((change) => !change.saved).length;
  }

  isUnsaved(student, exercise) {
    return this.state.changes[keyOf(student, exercise)]?.saved === false;
  }

  noteSaved() {
    for (const change of Object.values(this.state.changes)) {
      change.saved = true;
      change.replaces = [...new Set([...change.replaces, valueOf(change.row)])];
    }
  }

  /** A question's comments, with the rows that have each. A comment keeps its place, and so its key. */
  bank(exercise) {
    const uses = new Map();
    for (const row of this.rows().filter((row) => row.exercise === exercise)) {
      for (const line of new Set(linesOf(row.comment))) uses.set(line, [...uses.get(line) ?? [], row]);
    }
    const places = this.state.banks[exercise] ??= [];
    for (const line of [...uses.keys()].filter((line) => !places.includes(line))) {
      const free = places.findIndex((other) => !uses.has(other));
      places[free < 0 ? places.length : free] = line;
    }
    return places.map((text) => ({ text, rows: uses.get(text) ?? [] }));
  }

  /** Change a comment for everyone who has it. An empty one is taken away. */
  reword(exercise, from, to) {
    for (const row of this.bank(exercise).find(({ text }) => text === from).rows) {
      const lines = linesOf(row.comment).map((line) => line === from ? to : line);
      this.set(row.student, exercise, { comment: [...new Set(lines)].filter(Boolean).join("\n") });
    }
    const places = this.state.banks[exercise].map((text) => text === from ? to : text);
    this.state.banks[exercise] = [...new Set(places)].filter(Boolean);
  }
}
