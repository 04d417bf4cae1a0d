// The lines of comment that have been used, to use again.

export const linesOf = (comment) => comment.split("\n").map((line) => line.trim()).filter(Boolean);

export class Bank {
  constructor(draft) {
    this.draft = draft;
    this.places = structuredClone(draft.state.banks); // by exercise. A line keeps its place, and so its key.
  }

  /** A question's lines, with the rows that have each. */
  of(exercise) {
    const uses = new Map();
    for (const row of this.draft.rows().filter((row) => row.exercise === exercise)) {
      for (const line of new Set(linesOf(row.comment))) uses.set(line, [...uses.get(line) ?? [], row]);
    }
    const places = this.places[exercise] ??= [];
    for (const line of [...uses.keys()].filter((line) => !places.includes(line))) {
      const free = places.findIndex((other) => !uses.has(other));
      places[free < 0 ? places.length : free] = line;
    }
    return places.map((text) => ({ text, rows: uses.get(text) ?? [] }));
  }

  /** Change a line in each of the share's rows that has it. An empty one is taken away. */
  reword(exercise, from, to, share) {
    this.draft.update(() => {
      const rows = this.of(exercise).find(({ text }) => text === from)?.rows ?? [];
      for (const row of rows.filter((row) => share.holds(row))) {
        const lines = linesOf(row.comment).map((line) => line === from ? to : line);
        this.draft.set(row, { comment: [...new Set(lines)].filter(Boolean).join("\n") });
      }
    });
    const places = this.places[exercise].map((text) => text === from ? to : text);
    this.places[exercise] = [...new Set(places)].filter(Boolean);
  }
}
