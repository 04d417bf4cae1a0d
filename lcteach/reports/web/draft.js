// The marking so far: the rows of the latest grading that this browser has seen, and the changes made since.
//
// Every tab shares it. So each change is made to what is stored at that moment, and showing it writes nothing.
// A change is `{row, replaces, saved, source}`, where `replaces` has each value of the given row that it may replace.

export const FORMAT = 2;
const HERE = "this page";

export const keyOf = ({ student, exercise }) => JSON.stringify([student, exercise]);
const valueOf = (row) =>
  JSON.stringify([row?.points ?? null, row?.comment ?? "", ...row?.version ? [row.version] : []]);
const isEmpty = (row) => row.points === null && !row.comment && !Object.values(row.others).some(Boolean);

export class Draft {
  /** `data` is a `Marking` of marking_page.py. */
  constructor(data) {
    this.token = data.token;
    this.name = `lclib-marking-${data.token}`;
    this.state = { format: FORMAT, edition: 0, given: {}, versions: {}, changes: {}, banks: {}, view: {} };
    this.fault = "";
    this.load();
    this.takeUp(data);
  }

  /** Take up a grading, if it is later than the last. */
  takeUp(data) {
    if (data.edition > this.state.edition) this.update(() => this.#rebase(data));
  }

  load() {
    if (this.fault) return; // what is stored is older than what is here
    try {
      const stored = JSON.parse(localStorage.getItem(this.name));
      if (stored?.format > FORMAT) this.#fail();
      else if (stored?.changes) this.state = { ...this.state, edition: 0, ...stored };
    } catch { /* update() says so, if nothing can be kept */ }
  }

  update(change) {
    this.load();
    change(this.state);
    try {
      if (!this.fault) localStorage.setItem(this.name, JSON.stringify(this.state));
    } catch {
      this.#fail();
    }
  }

  #fail() {
    this.fault = "This browser cannot keep your work. Save before you leave the page.";
  }

  /** The changes that have reached its rows are forgotten. */
  #rebase({ edition, rows, versions }) {
    const { state } = this;
    state.edition = edition;
    state.given = Object.fromEntries(rows.map((row) => [keyOf(row), row]));
    state.versions = versions;
    for (const [key, { row }] of Object.entries(state.changes)) {
      if (valueOf(state.given[key]) === valueOf(row)) delete state.changes[key];
      else if (state.format === 1) Object.assign(row, { version: state.versions[key] ?? "", files: [] });
    }
    state.format = FORMAT;
  }

  /** Whether the given row has changed under this change. If that was saved, the file has the last word. */
  #isCrossed(key) {
    return this.state.changes[key]?.replaces.includes(valueOf(this.state.given[key])) === false;
  }

  #change(key) {
    const change = this.state.changes[key];
    return change?.saved && this.#isCrossed(key) ? undefined : change;
  }

  #given(key) {
    const row = this.state.given[key];
    return { row, source: row?.files.join(" and ") };
  }

  /** The row for a `{student, exercise}`, if there is one, and where it is from. */
  find(place) {
    const change = this.#change(keyOf(place)), given = this.#given(keyOf(place));
    if (!change) return given;
    const filled = Object.entries(given.row?.others ?? {}).filter(([, text]) => text);
    const others = { ...change.row.others, ...Object.fromEntries(filled) };
    return { row: { ...change.row, others }, source: change.source ?? HERE };
  }

  get({ student, exercise }) {
    return this.find({ student, exercise }).row ??
      { student, exercise, points: null, comment: "", version: "", others: {}, files: [] };
  }

  /** Change some fields of a row. Call it within `update`. */
  set(place, fields, source = HERE) {
    const key = keyOf(place), before = this.get(place);
    const row = { ...before, ...fields };
    if (valueOf(row) === valueOf(before) && JSON.stringify(row.others) === JSON.stringify(before.others)) return;
    const replaces = this.#change(key)?.replaces ?? [valueOf(this.state.given[key])];
    this.state.changes[key] = { row, replaces, saved: false, source };
  }

  versionOf(place) {
    return this.state.versions[keyOf(place)];
  }

  /** Whether a row was given to another answer than the student has now. */
  isOutdated = (row) => Boolean(row.version) && row.version !== (this.versionOf(row) ?? row.version);

  /** The mark that was saved from here, if a file has since put another in its place. */
  overruled(place) {
    return this.#change(keyOf(place)) ? undefined : this.state.changes[keyOf(place)]?.row;
  }

  /** Each change that is not saved, beside the given row that has changed under it. */
  disputes() {
    return Object.keys(this.state.changes).filter((key) => this.#change(key) && this.#isCrossed(key))
      .map((key) => [this.find(this.state.changes[key].row), this.#given(key)]);
  }

  /** Let this row stand, whatever the given one says. Call it within `update`. */
  settle({ row, source }) {
    this.set(row, row, source);
    this.#change(keyOf(row))?.replaces.push(valueOf(this.state.given[keyOf(row)]));
  }

  /** Every row, with those that have nothing to do with this page. An emptied one tells that it is withdrawn. */
  rows() {
    const { given, changes } = this.state;
    const withdrawn = (key) => this.#change(key)?.replaces.some((value) => value !== valueOf());
    return Object.keys({ ...given, ...changes })
      .map((key) => this.get(given[key] ?? changes[key].row))
      .filter((row) => !isEmpty(row) || withdrawn(keyOf(row)));
  }

  unsaved() {
    return this.rows().filter((row) => this.state.changes[keyOf(row)]?.saved === false);
  }

  /** Call it within `update`. */
  noteSaved(rows) {
    for (const change of rows.map((row) => this.#change(keyOf(row))).filter(Boolean)) {
      change.saved = true;
      change.replaces = [...new Set([...change.replaces, valueOf(change.row)])];
    }
  }
}
