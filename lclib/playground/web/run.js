// One run of training: its random draws, batches and history. There is no drawing here.
// A point is {x: [x₁, x₂], label, held}.

import { evaluate, forward, gaussianGrid, largest, update } from "./model.js";

const TOO_LARGE = 1e8; // a run has diverged once a weight is beyond this

/** Seeded numbers from 0 to below 1: a counter, scrambled by MurmurHash3's finaliser. */
export function randomNumbers(seed) {
  let counter = Math.imul(seed + 1, 0x632be5ab);
  return () => {
    let bits = (counter = (counter + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** As in lclib: zeros for a linear model, and variances of 2 / d and 1 / hidden for a net. */
export function initialWeights({ model, hidden, grid }, k, random) {
  const outputs = k > 2 ? k : 1;
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const drawn = (length, spread) => Array.from({ length }, () => spread && spread * normal());
  if (model !== "net") return [drawn((model === "grid" ? grid ** 2 : 2) * outputs, 0), drawn(outputs, 0)];
  return [drawn(2 * hidden, 1), drawn(hidden, 0), drawn(hidden * outputs, hidden ** -0.5), drawn(outputs, 0)];
}

export function shuffled(items, random) {
  return items.map((item) => [random(), item]).sort(([a], [b]) => a - b).map(([, item]) => item);
}

/** One epoch: the samples shuffled, and cut evenly into ⌈n / size⌉ batches. */
export function minibatches(samples, size, random) {
  const batches = Array.from({ length: Math.ceil(samples.length / size) }, () => []);
  shuffled(samples, random).forEach((sample, i) => batches[i % batches.length].push(sample));
  return batches;
}

/** Whether a point is held out, after `earlier` points of its class. The first never is. */
export const isHeld = (earlier, percent) => ((earlier * percent) % 100) + percent >= 100;

export function dealt(points, percent) {
  const counts = [0, 0, 0, 0];
  return points.map((point) => ({ ...point, held: isHeld(counts[point.label]++, percent) }));
}

/** Whether the points are held out as `dealt` would have it. Erasing during a run can end that. */
export const isDealt = (points, percent) => dealt(points, percent).every(({ held }, i) => held === points[i].held);

/** The classes that have points to train on. */
const classesOf = (points) => [...new Set(points.filter(({ held }) => !held).map(({ label }) => label))].sort();

export class Run {
  step = 0;
  epoch = 0;
  history = [];
  diverged = false;
  #begun = 0; // epochs
  #batches = [];
  #perEpoch;

  constructor(points, settings) {
    this.settings = settings;
    this.classes = classesOf(points);
    this.possible = this.classes.length > 1;
    this.random = randomNumbers(settings.seed);
    this.weights = initialWeights(settings, this.classes.length, this.random);
    this.adopt(points);
    if (this.possible) this.history.push(this.measure());
  }

  features(x) {
    return this.settings.model === "grid" ? gaussianGrid(x, this.settings.grid) : x;
  }

  pass(x) {
    return forward(this.weights, this.features(x), this.settings.activation);
  }

  /** Whether these points have just the classes that the weights were made for. */
  suits(points) {
    return `${classesOf(points)}` === `${this.classes}` && points.every(({ label }) => this.classes.includes(label));
  }

  /** Go on from the present weights, with other points. */
  adopt(points) {
    const sample = ({ x, label }) => ({ x: this.features(x), label: this.classes.indexOf(label) });
    this.training = points.filter(({ held }) => !held).map(sample);
    this.validation = points.filter(({ held }) => held).map(sample);
    this.#batches = [];
    this.edited = this.history.length; // earlier records were measured on other points
  }

  measure() {
    const [training, validation] = [this.training, this.validation].map((part) => evaluate(this.weights, part, this.settings));
    return { step: this.step, epoch: this.epoch, training, validation };
  }

  /** One update. The history is kept at steps that are 2% apart, to suit a logarithmic axis. */
  advance() {
    if (!this.#batches.length) {
      this.#batches = minibatches(this.training, this.settings.batch, this.random);
      this.#perEpoch = this.#batches.length;
      this.#begun++;
    }
    this.weights = update(this.weights, this.#batches.pop(), this.settings);
    this.step++;
    this.epoch = this.#begun - this.#batches.length / this.#perEpoch;
    this.diverged = this.weights.some((part) => largest(part) > TOO_LARGE);
    if (this.step >= 1.02 * this.history.at(-1).step) this.history.push(this.measure());
  }
}
