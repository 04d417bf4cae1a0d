// What the playground says about a run.

import { written } from "./tile.js";

export const counted = (n, noun) => `${n.toLocaleString("en", { maximumFractionDigits: 2 })} ${noun}${n === 1 ? "" : "s"}`;

function whyDiverged({ step, settings: { rate, decay } }) {
  const cause =
    rate * decay > 2
      ? `Weight decay alone multiplies every weight by 1 − ελ = ${written(1 - rate * decay, 0)} at each step. Lower ε or λ.`
      : "Each step overshot the valley and landed on a steeper slope, which made the next step longer still. Lower ε.";
  return `Training diverged: after ${counted(step, "update")} a weight passed 100 million. ${cause}`;
}

/** Whether the training loss keeps jumping up, or stays above where it began. */
function unsettled({ history, edited }) {
  const losses = history.slice(edited).slice(-20).map(({ training }) => training.loss);
  const jumps = losses.filter((loss, i) => loss > 1.2 * losses[i - 1] + 0.03).length;
  return jumps >= 3 || (!edited && losses.length > 5 && Math.min(...losses) > 1.2 * history[0].training.loss);
}

/** The hidden units of a relu net that are off at every training point. */
function deadUnits(run) {
  if (run.settings.model !== "net" || run.settings.activation !== "relu") return 0;
  const responses = run.training.map(({ x }) => run.pass(x).z);
  return run.weights[1].filter((_, j) => responses.every((z) => z[j] === 0)).length;
}

const TOO_BOLD = "The loss jumps about instead of settling: the steps are too long. Lower ε.";

function advice(run, now) {
  const { model, hidden, decay } = run.settings;
  const records = run.history.slice(run.edited);
  const dead = deadUnits(run);
  const loss = dead > hidden / 4 ? ` ${dead} of the ${counted(hidden, "unit")} died: off at every point, with no slope to follow.` : "";
  if (unsettled(run)) return TOO_BOLD + loss;
  if (records.length < 50) return "";
  const best = records.reduce((a, b) => (b.validation.loss < a.validation.loss ? b : a));
  if (now.validation.loss > 1.2 * best.validation.loss + 0.05 && now.training.loss < best.training.loss) {
    return `The held-out loss was lowest near epoch ${Math.ceil(best.epoch)}, and has risen since: that is overfitting. Try a larger λ.`;
  }
  if (now.training.wrong <= 0.1 * run.training.length) return "";
  if (now.training.loss < 0.95 * Math.min(...records.slice(-45, -30).map(({ training }) => training.loss))) {
    return "The loss is still falling. Train on, or raise ε.";
  }
  if (decay >= 0.01) return "The loss has levelled off. Weight decay may be holding the weights back: try a smaller λ.";
  const limit = {
    linear: "this model can only draw straight boundaries",
    grid: "the grid may be too coarse",
    net: "it may need more units, a higher ε or another seed",
  };
  return `The loss has levelled off. Either the classes overlap, or ${limit[model]}.${loss}`;
}

/** A running model's sentence has no numbers, so that a screen reader isn't flooded. */
export function commentary(run, now, running) {
  const [trained, held] = [run.training.length, run.validation.length];
  if (!run.possible) return "Add points of at least two classes: pick a class above the board, then click or drag on it.";
  if (run.diverged) return whyDiverged(run);
  if (running) return unsettled(run) ? TOO_BOLD : "Training. You can add, move and erase points while it runs.";
  if (!run.step) {
    const start = run.settings.model === "net" ? "random" : "all zero";
    return `${counted(trained, "point")} to learn from, and ${held} held out. The weights are ${start}: press Train.`;
  }
  const others = held ? `, and ${now.validation.wrong} of the ${held} held out` : "";
  return `It gets ${now.training.wrong} of the ${trained} training points wrong${others}. ${advice(run, now)}`;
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
