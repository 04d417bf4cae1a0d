// Advice on a paused run. A curve alone can't tell a low rate from a weak model, so the playground tries each change
// out of sight, and recommends only one that worked.

import { Run } from "./run.js";
import { written } from "./tile.js";

const lossesOf = (records) => records.map(({ training }) => training.loss);

/** A sentence if the training loss keeps jumping up, or stays well above both its start and the loss of a guess. */
export function unsettled({ history, edited, classes, settings }) {
  const losses = lossesOf(history.slice(edited).slice(-20));
  const jumps = losses.filter((loss, i) => loss > 1.2 * losses[i - 1] + 0.03).length;
  const guess = settings.loss === "hinge" ? classes.length - 1 : Math.log(classes.length);
  if (jumps >= 3) return "The loss jumps about instead of settling.";
  const high = !edited && losses.length > 5 && Math.min(...losses) > 1.2 * Math.max(guess, history[0].training.loss);
  return high ? "The loss stays higher than it began." : "";
}

/** A sentence on the hidden units of a relu net that are off at every training point, if they are many. */
function deaths(run) {
  const { model, activation, hidden } = run.settings;
  if (model !== "net" || activation !== "relu") return "";
  const responses = run.training.map(({ x }) => run.pass(x).z);
  const dead = run.weights[1].filter((_, j) => responses.every((z) => z[j] === 0)).length;
  if (dead <= hidden / 4) return "";
  return ` ${
    hidden > 1 ? `${dead} of the ${hidden} units` : "The unit"
  } died: off at every point, with no slope to follow.`;
}

const REMEDIES = {
  rate: (rate, was) => `${rate > was ? "Raise" : "Lower"} ε: at ${rate}`,
  decay: (decay, was) => `${decay > was ? "Raise" : "Lower"} λ: at ${decay}`,
  hidden: (hidden) => `Add units: with ${hidden}`,
  grid: (grid) => `Try a finer grid: at ${grid} × ${grid}`,
  model: (model, was) =>
    `${was === "linear" ? "Its boundaries are straight. " : ""}Try the ${
      model === "net" ? "two-layer net" : "Gaussian grid"
    }: with it`,
  seed: (seed) => `Try another start: with seed ${seed}`,
};

/** Yields nothing after each update of its trials, and the advice so far whenever that changes. */
export function* advise(run, points, format) {
  const { settings } = run;
  const [now, records, epochs] = [run.measure(), run.history.slice(run.edited), Math.ceil(run.epoch)];
  const recent = lossesOf([...records.slice(-10), now]);
  const floor = Math.min(...recent);

  /** The changes that move a setting by some notches. */
  function moved(name, ...notches) {
    const { values } = format.settings[name];
    const here = values.indexOf(settings[name]);
    const reached = notches.map((notch) => values[Math.max(0, Math.min(here + notch, values.length - 1))]);
    return [...new Set(reached)].filter((value) => value !== settings[name]).map((value) => [name, value]);
  }

  function* finish(trial) {
    while (trial.epoch < epochs && !trial.diverged) yield trial.advance();
    return trial.diverged || unsettled(trial) ? null : trial.measure();
  }

  /** A sentence on the first of the changes whose result is `good`, or "". */
  function* remedy(changes, good, part = "training") {
    for (const [name, value] of changes) {
      const result = yield* finish(new Run(points, { ...settings, [name]: value }));
      if (!result || !good(result)) continue;
      const loss = `${part === "training" ? "the" : "the held-out"} loss is ${written(result[part].loss)}`;
      return ` ${REMEDIES[name](value, settings[name])}, ${loss} by epoch ${epochs}.`;
    }
    return "";
  }

  const TRYING = " Trying other settings…";
  const lower = ({ training }) => training.loss < 0.9 * floor;
  const lowerForAll = (result) => lower(result) && !(result.validation.loss > now.validation.loss);

  const trouble = unsettled(run);
  if (trouble) {
    yield trouble + deaths(run) + TRYING;
    const typical = Math.min(now.training.loss, recent.reduce((sum, loss) => sum + loss) / recent.length);
    const calmer = yield* remedy(moved("rate", -2, -1, -3, -4, -6), ({ training }) => training.loss < typical);
    return yield trouble + deaths(run) + calmer;
  }
  if (records.length < 50) return;

  const best = records.reduce((a, b) => (b.validation.loss < a.validation.loss ? b : a));
  if (now.validation.loss > 1.2 * best.validation.loss + 0.05 && now.training.loss < best.training.loss) {
    const fact = `The held-out loss was lowest near epoch ${
      Math.ceil(best.epoch)
    }, and has risen since: that is overfitting.`;
    yield fact + TRYING;
    const better = ({ validation }) => validation.loss < 0.9 * now.validation.loss;
    return yield fact + (yield* remedy(moved("decay", 1, 2, 3), better, "validation"));
  }
  if (now.training.wrong <= 0.1 * run.training.length && now.training.loss < 0.4) return;

  // Records are 2% apart, so the earlier ones are from about half as many updates.
  const earlier = Math.min(...lossesOf(records.slice(-45, -30)));
  const falling = Math.max(...recent) < earlier || now.training.loss < 0.95 * earlier
    ? "The loss is still falling."
    : "";
  yield deaths(run) + TRYING;
  const faster = yield* remedy(moved("rate", 2, 4, 6, 1), lower);
  if (faster) return yield falling + faster;

  const onward = Object.assign(new Run(points, settings), { weights: run.weights });
  const later = yield* finish(onward);
  if (later && lower(later)) return yield `${falling} Train on: the loss will be lower by epoch ${2 * epochs}.`;

  const level = now.training.loss < 0.95 * earlier
    ? "The loss is falling only slowly now."
    : "The loss has levelled off.";
  const fact = (now.training.loss > 1.1 * earlier ? "The loss has risen." : level) + deaths(run);
  const larger = {
    linear: [["model", "grid"], ["model", "net"]],
    grid: [...moved("grid", 3, 8), ["model", "net"]],
    net: [...moved("hidden", 3, 10), ...[1, 2].map((step) => ["seed", (settings.seed + step) % 21])],
  }[settings.model];
  const changes = [...moved("rate", -2, -4), ...(settings.decay > 0.0001 ? moved("decay", -2, -5) : []), ...larger];
  const found = yield* remedy(changes, lowerForAll);
  if (found) return yield fact + found;

  const usual = Object.fromEntries(["rate", "decay", "batch"].map((name) => [name, format.settings[name].default]));
  const together = yield* finish(new Run(points, { ...settings, ...usual, model: "grid", grid: 10 }));
  yield together && lowerForAll(together)
    ? `${fact} No single change that was tried helps. A 10 × 10 grid with ε = ${usual.rate}, λ = ${usual.decay} and batches of ` +
      `${usual.batch} reaches ${written(together.training.loss)} by epoch ${epochs}.`
    : `${fact} None of the other settings that were tried did clearly better: the classes may overlap.`;
}
