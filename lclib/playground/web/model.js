// The mathematics of the models, with no drawing. A test holds it to lclib.
// Weights are [W, b] or [W1, b1, W2, b2]: flat arrays, with each W stored row by row.
// Two classes have one activation, and k > 2 classes have k.

const sigmoid = (a) => 1 / (1 + Math.exp(-a));
const softplus = (a) => Math.max(a, 0) + Math.log(1 + Math.exp(-Math.abs(a)));

/** Each function h, and its slope from a and z = h(a). */
const ACTIVATIONS = {
  relu: { h: (a) => Math.max(a, 0), slope: (a) => (a > 0 ? 1 : 0) },
  tanh: { h: (a) => 2 / (1 + Math.exp(-2 * a)) - 1, slope: (_a, z) => 1 - z * z },
  sigmoid: { h: sigmoid, slope: (_a, z) => z * (1 - z) },
  softplus: { h: softplus, slope: sigmoid },
};

export const largest = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);

/** One score for each class. A single activation a stands for the scores (0, a). */
export const scoresOf = (a) => (a.length === 1 ? [0, a[0]] : a);

/** The winning class: by sign, with sgn(0) = +1, or else the first of the largest. */
export const decide = (a) => (a.length === 1 ? Number(a[0] >= 0) : a.indexOf(Math.max(...a)));

function logSoftmax(scores) {
  const top = Math.max(...scores);
  const total = Math.log(scores.reduce((sum, a) => sum + Math.exp(a - top), 0));
  return scores.map((a) => a - top - total);
}

export const softmax = (scores) => logSoftmax(scores).map(Math.exp);

/** One sample's loss, and its slope for each score. */
const LOSSES = {
  logistic(scores, label) {
    const logs = logSoftmax(scores);
    return [-logs[label], logs.map((log, j) => Math.exp(log) - (j === label))];
  },
  hinge(scores, label) {
    const shortfalls = scores.map((a, j) => (j === label ? 0 : Math.max(0, a - scores[label] + 1)));
    const slopes = shortfalls.map(Math.sign);
    slopes[label] = -slopes.reduce((sum, slope) => sum + slope);
    return [shortfalls.reduce((sum, shortfall) => sum + shortfall), slopes];
  },
};

/** exp(-‖x - c‖² / (2 width²)) for the centre c of each cell of a grid from -1 to 1. */
export function gaussianGrid(x, size) {
  const width = 2 / size;
  const along = (value) => {
    const bumps = [];
    for (let i = 0; i < size; i++) bumps.push(Math.exp(-(((value + 1) / width - i - 0.5) ** 2) / 2));
    return bumps;
  };
  const [first, second, features] = [along(x[0]), along(x[1]), []];
  for (const u of first) for (const v of second) features.push(u * v);
  return features;
}

/** Wᵀx + b */
function affine(x, W, b) {
  const a = b.slice();
  const k = b.length;
  for (let j = 0; j < k; j++) {
    let sum = a[j];
    for (let i = 0; i < x.length; i++) sum += x[i] * W[i * k + j];
    a[j] = sum;
  }
  return a;
}

/** The activations a, the last layer's input z and, in a net, the hidden activations a1. */
export function forward(weights, x, activation) {
  const a1 = affine(x, weights[0], weights[1]);
  if (weights.length === 2) return { z: x, a: a1 };
  const { h } = ACTIVATIONS[activation];
  const z = a1.slice();
  for (let j = 0; j < z.length; j++) z[j] = h(z[j]);
  return { a1, z, a: affine(z, weights[2], weights[3]) };
}

/** Add one sample's share to a layer's gradient: dW += x daᵀ and db += da. */
function accumulate(dW, db, x, da) {
  const k = da.length;
  for (let j = 0; j < k; j++) {
    db[j] += da[j];
    for (let i = 0; i < x.length; i++) dW[i * k + j] += x[i] * da[j];
  }
}

/** The weights after one step down E = (1/m) Σ L + (λ/2) ‖W‖², on a batch of {x, label}. */
export function update(weights, batch, { activation, loss, rate, decay }) {
  const sums = weights.map((part) => new Float64Array(part.length));
  for (const { x, label } of batch) {
    const { a1, z, a } = forward(weights, x, activation);
    const da = LOSSES[loss](scoresOf(a), label)[1].slice(-a.length);
    accumulate(sums.at(-2), sums.at(-1), z, da);
    if (!a1) continue;
    const { slope } = ACTIVATIONS[activation];
    const da1 = a1.slice();
    for (let i = 0; i < z.length; i++) {
      let dz = 0;
      for (let j = 0; j < da.length; j++) dz += weights[2][i * da.length + j] * da[j];
      da1[i] = dz * slope(a1[i], z[i]);
    }
    accumulate(sums[0], sums[1], x, da1);
  }
  const decays = [decay, 0, decay, 0]; // biases are never decayed
  return weights.map((part, p) => part.map((w, i) => w - rate * (sums[p][i] / batch.length + decays[p] * w)));
}

/** The mean loss of some samples, and the number that are classified wrongly. */
export function evaluate(weights, samples, { activation, loss }) {
  let [total, wrong] = [0, 0];
  for (const { x, label } of samples) {
    const { a } = forward(weights, x, activation);
    total += LOSSES[loss](scoresOf(a), label)[0];
    wrong += decide(a) !== label;
  }
  return { loss: total / samples.length, wrong };
}
