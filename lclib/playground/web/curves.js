// The training and held-out losses against the epoch.

import { largest } from "./model.js";
import { LAP } from "./pace.js";
import { written } from "./tile.js";

/** A linear axis from 0 for ordinary losses, and powers of ten once they explode. */
function lossAxis(highest) {
  const top = [1, 1.5, 2, 3, 5].find((limit) => highest <= limit);
  if (top) return { place: (loss) => loss, domain: [-0.02 * top, top], ticks: [0, top / 2, top].map((v) => [v, `${v}`]) };
  const power = Math.ceil(Math.log10(highest));
  const ticks = [-2, Math.floor(power / 2 - 1), power].map((p) => [p, written(10 ** p, Math.max(0, -p))]);
  return { place: (loss) => Math.log10(Math.max(loss, 0.01)), domain: [-2, power], ticks };
}

export function curvesPanel(run, now) {
  const records = now ? [...run.history, now] : [];
  const losses = records.flatMap(({ training, validation }) => [training.loss, validation.loss || 0]);
  const { place, domain, ticks } = lossAxis(largest(losses));
  const along = (epoch) => Math.log10(1 + epoch);
  const last = run.diverged ? Math.max(10, run.epoch) : Math.max(LAP, run.epoch);
  const epochs = [0, 10, 100, 1000, 10000].filter((epoch) => epoch <= last);
  const curve = (part, label, style) => {
    const xy = records.flatMap((record) => [along(record.epoch), place(record[part].loss)]);
    return [
      { kind: "line", xy, label, width: 1.8, ...style },
      { kind: "points", xy: xy.slice(-2), shape: "circle", radius: 3, color: style.color },
    ];
  };
  const story = now ? `The training loss has gone from ${written(losses[0])} to ${written(now.training.loss)}.` : "";
  return {
    frame: {
      title: "",
      alt: `Mean loss against the epoch. ${story}`,
      x: { domain: [-0.04, 1.03 * along(last)], label: "epoch", ticks: epochs.map((epoch) => [along(epoch), `${epoch}`]) },
      y: { domain, label: "loss", ticks },
      aspect: 0.42,
      axes: true,
      size: "wide",
    },
    marks: [
      ...curve("training", "training", { color: "ink" }),
      ...(run.validation.length ? curve("validation", "held out (validation)", { color: "red", dash: true }) : []),
    ],
  };
}
