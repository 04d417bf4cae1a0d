// What the playground says about a run. Its advice is in advice.js.

import { written } from "./tile.js";

export const counted = (n, noun) => `${n.toLocaleString("en", { maximumFractionDigits: 2 })} ${noun}${n === 1 ? "" : "s"}`;

/** "a, b and c", or "a, b, c and 4 more" beyond the first `most`. */
export function listed(items, most = 5) {
  const shown = items.length > most ? [...items.slice(0, most), `${(items.length - most).toLocaleString("en")} more`] : items;
  return new Intl.ListFormat("en-GB").format(shown.map(String));
}

function whyDiverged({ step, settings: { rate, decay } }) {
  const cause = rate * decay > 2
    ? `Weight decay alone multiplies every weight by 1 − ελ = ${written(1 - rate * decay, 0)} at each step. ` +
      "Lower ε or λ, until ελ is below 2."
    : "Lower ε, which shortens the steps.";
  return `Training diverged: after ${counted(step, "update")} a weight passed 100 million. ${cause}`;
}

/** A running model's sentence has no numbers, so that a screen reader isn't flooded. */
export function commentary(run, now, running, advice) {
  const [trained, held] = [run.training.length, run.validation.length];
  if (!run.possible) return "Add points of at least two classes: pick a class, then click or drag on the board.";
  if (run.diverged) return whyDiverged(run);
  if (running) return advice || "Training. You can add, move and erase points while it runs.";
  if (!run.step) {
    const start = run.settings.model === "net" ? "random" : "all zero";
    return `${counted(trained, "point")} to learn from, and ${held} held out. The weights are ${start}: press Train.`;
  }
  const others = held ? `, and ${now.validation.wrong} of the ${held} held out` : "";
  return `It gets ${now.training.wrong} of the ${trained} training points wrong${others}. ${advice}`;
}

export function scoreboard(run, now) {
  const part = (name, { loss, wrong }, { length }) => [
    [`${name} loss`, run.possible && length ? written(loss, 3) : "–"],
    [`${name} accuracy`, run.possible && length ? `${written(100 - (100 * wrong) / length, 1)}%` : "–"],
  ];
  return [
    ["epoch", run.epoch.toFixed(run.epoch < 10 ? 2 : 0)],
    ["updates", `${run.step}`],
    ...part("training", now?.training ?? {}, run.training),
    ...part("held-out", now?.validation ?? {}, run.validation),
  ];
}
