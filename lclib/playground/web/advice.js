// Words on a paused run. A curve alone can't tell a low rate from a weak model or a strong decay. So the playground
// describes the run, repeats it out of sight with one setting changed at a time, and reports the best result.

import { Run } from "./run.js";
import { written } from "./tile.js";
import { counted } from "./words.js";

const lossesOf = (records, part = "training") => records.map((record) => record[part].loss);
const lowest = (records, part) => Math.min(...lossesOf(records, part));
const highest = (records, part) => Math.max(...lossesOf(records, part));

/** Where a run stands now, after the nine records before. Records are 2% apart. */
const lately = (run) => [...run.history.slice(run.edited).slice(-9), run.measure()];

/** A sentence if the training loss keeps jumping up. */
export function unsettled({ history, edited }) {
  const losses = lossesOf(history.slice(edited).slice(-20));
  const jumps = losses.filter((loss, i) => loss > 1.2 * losses[i - 1] + 0.03).length;
  return jumps >= 3 ? "The loss jumps about." : "";
}

/** A sentence on the hidden units of a relu net that are off at every training point, if they are many. */
function deaths(run) {
  const { model, activation, hidden } = run.settings;
  if (model !== "net" || activation !== "relu") return "";
  const responses = run.training.map(({ x }) => run.pass(x).z);
  const dead = run.weights[1].filter((_, j) => responses.every((z) => z[j] === 0)).length;
  if (dead <= hidden / 4) return "";
  return ` ${hidden > 1 ? `${dead} of the ${hidden} units are` : "The unit is"} dead: off at every training point.`;
}

/** An earlier record since which the two losses have parted by more than they jitter, if they have. */
function parting(records, recent) {
  const stretches = records.slice(0, -30).map((_, i) => records.slice(i, i + 20));
  const parted = stretches.filter((stretch) =>
    highest(recent, "training") < lowest(stretch, "training") &&
    lowest(recent, "validation") > 1.2 * highest(stretch, "validation") + 0.05
  );
  return parted.flat().sort((a, b) => a.validation.loss - b.validation.loss)[0];
}

/** The changes to try, as pairs of a setting's name and its value. */
function changesFor(settings, format, parted) {
  function moved(name, ...notches) {
    const { values } = format.settings[name];
    const here = values.indexOf(settings[name]);
    const reached = notches.map((notch) => values[Math.max(0, Math.min(here + notch, values.length - 1))]);
    return [...new Set(reached)].filter((value) => value !== settings[name]).map((value) => [name, value]);
  }
  if (parted) return moved("decay", 1, 2, 3);
  const larger = {
    linear: [["model", "grid"], ["model", "net"]],
    grid: moved("grid", 3, 8),
    net: moved("hidden", 3, 10),
  }[settings.model];
  const { values, default: usual } = format.settings.rate;
  const rates = moved("rate", values.indexOf(usual) - values.indexOf(settings.rate), -2, 2, -4, 4);
  return [...rates, ...moved("decay", -2, -4), ...larger];
}

const CHANGE_NAMES = {
  rate: (rate) => `ε = ${rate}`,
  decay: (decay) => `λ = ${decay}`,
  hidden: (hidden) => `${hidden} units`,
  grid: (grid) => `a ${grid} × ${grid} grid`,
  model: (model) => (model === "net" ? "the two-layer net" : "the Gaussian grid"),
};

/** Yields nothing after each update of its trials, and the words so far whenever they change. */
export function* advise(run, points, format) {
  const [records, recent, epochs] = [run.history.slice(run.edited), lately(run), Math.ceil(run.epoch)];
  const [now, jumping] = [recent.at(-1), unsettled(run)];
  const turn = !jumping && parting(records, recent);
  const fits = now.training.wrong <= 0.1 * run.training.length && now.training.loss < 0.4;
  if (!jumping && !turn && (fits || records.length < 50)) return;

  const [part, loss] = turn ? ["validation", "held-out loss"] : ["training", "training loss"];
  const then = turn || records.findLast(({ epoch }) => epoch <= run.epoch / 2) || records[0];
  const [from, to] = [then, now].map((record) => written(record[part].loss));
  const course = from === to
    ? `The ${loss} is ${to}, as at epoch ${Math.ceil(then.epoch)}`
    : `Since epoch ${Math.ceil(then.epoch)} the ${loss} has gone from ${from} to ${to}`;
  const fact = (jumping || `${course}${turn ? ", while the training loss fell" : ""}.`) +
    deaths(run);
  yield `${fact} Trying other settings…`;

  // A trial is judged by its worst recent loss, so that a lucky last step can't win.
  const typical = lossesOf(recent, part).reduce((sum, value) => sum + value) / recent.length;
  const changes = changesFor(run.settings, format, turn);
  let best = { score: 0.9 * Math.min(typical, now[part].loss) - 0.01 };
  for (const [name, value] of changes) {
    const trial = new Run(points, { ...run.settings, [name]: value });
    while (trial.epoch < epochs && !trial.diverged) yield trial.advance();
    const [score, result] = [highest(lately(trial), part), trial.measure()];
    const sound = !trial.diverged && !unsettled(trial) && !(result.validation.loss > highest(recent, "validation"));
    if (sound && score < best.score) best = { score, result, change: CHANGE_NAMES[name](value) };
  }
  const tried = `${fact} Of ${counted(changes.length, "change")} tried singly,`;
  yield best.change
    ? `${tried} ${best.change} did best: a ${loss} of ${written(best.result[part].loss)} by epoch ${epochs}.`
    : changes.length
    ? `${tried} none did clearly better.`
    : fact;
}
