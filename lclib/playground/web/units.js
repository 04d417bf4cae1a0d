// What the board stands for when its points came from a table (see units.py).
// Units are {columns, classes, axes}. An axis is {centre, step}: its value at 0, and its change in one hundredth.

export const PLAIN = {
  columns: ["x1", "x2", "label"],
  classes: ["0", "1", "2", "3"],
  axes: [{ centre: 0, step: 0.01 }, { centre: 0, step: 0.01 }],
};

export const className = (j, units) => (units && units.classes[j] !== `${j}` ? units.classes[j] : `class ${j}`);

/** A value without the dust of floating point, which is far below one `step`. */
export function tidy(value, step) {
  const power = Math.floor(Math.log10(step)) - 3;
  return Number(`${Math.round(value / 10 ** power)}e${power}`);
}

export const fromBoard = (x, { centre, step }) => tidy(centre + Math.round(100 * x) * step, step);
export const toBoard = (value, { centre, step }) => Math.round((value - centre) / step) / 100 + 0; // + 0: never −0

/** Round numbers from `least` up, in order: each of the `digits` times a power of ten. */
function roundNumbers(least, digits) {
  const power = Math.floor(Math.log10(least));
  return [power, power + 1].flatMap((p) => digits.map((digit) => Number(`${digit}e${p}`))).filter((n) => n >= least);
}

/** An axis that the values nearly fill, and that rounds none of them if it can. Null if they don't vary. */
export function axisFor(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  if (high - low <= 1e-9 * Math.abs(high)) return null;
  const least = (high - low) / 192;
  const axes = roundNumbers(least, [1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 8])
    .filter((step) => step < 1.65 * least)
    .map((step) => ({ centre: tidy(step * Math.round((low + high) / 2 / step), step), step }));
  return axes.find((axis) => values.every((value) => fromBoard(toBoard(value, axis), axis) === value)) ?? axes[0];
}

/** A few round values, as [place on the board, text]. Long numbers stand further apart. */
export function ticks({ centre, step }) {
  const spaced = (hundredths) => {
    const [gap] = roundNumbers(hundredths * step, [1, 2, 5]);
    const first = Math.ceil((centre - 96 * step) / gap);
    return Array.from({ length: 9 }, (_, i) => tidy((first + i) * gap, step))
      .filter((value) => value <= centre + 96 * step)
      .map((value) => [(value - centre) / (100 * step), `${value}`.replaceAll("-", "−")]);
  };
  const longest = Math.max(...spaced(25).map(([, text]) => text.length));
  return spaced(Math.min(Math.max(25, 10 * longest), 75));
}
