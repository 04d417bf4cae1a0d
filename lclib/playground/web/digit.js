// The digit pad: a drawing, and what a linear model, a two-layer net or both make of it.

import { button } from "../../explore/web/controls.js";
import { html, svg, widgetRoot } from "../../web/dom.js";
import { createPanel } from "../../explore/web/panel.js";
import { pixelsAsDrawn, pixelsAsMnist } from "./ink.js";
import { decide, forward, largest, softmax } from "./model.js";
import { createSurface } from "./surface.js";
import { createTile, written } from "./tile.js";

/** The digits 0 to 9 as pen strokes, on a pad of 100 × 100. */
const EXAMPLES = [
  "M54 17C30 16 20 80 45 83C72 84 82 20 52 18",
  "M56 16L45 84",
  "M31 31C38 10 72 14 64 42C58 64 36 84 26 76C18 64 44 58 56 70C62 77 70 80 78 76",
  "M33 23C58 8 82 32 45 48C86 46 70 96 28 78",
  "M39 18L27 56L72 52M66 17L58 85",
  "M74 18L42 22L35 47C76 34 76 96 27 77",
  "M62 15C34 30 24 80 48 82C74 80 76 40 38 64",
  "M26 23L72 20L44 85",
  "M66 22C44 6 24 30 50 48C74 68 52 90 36 81C18 66 62 44 68 24",
  "M66 24C48 6 20 40 38 49C50 52 62 42 66 26L53 85",
];

function exampleStrokes(digit) {
  return EXAMPLES[digit].split(/(?=M)/).map((d) => {
    const path = svg("path", { d });
    return Array.from({ length: 61 }, (_, i) => {
      const { x, y } = path.getPointAtLength((i / 60) * path.getTotalLength());
      return [x / 50 - 1, 1 - y / 50];
    });
  });
}

const restored = (layers) =>
  layers.flatMap(({ whole, steps, bias }) => [whole.map((w, i) => w * steps[i % steps.length]), bias]);

const column = (W, width, j) => W.filter((_, i) => i % width === j);

/** The positions of the values, from the largest down. */
const ranked = (values) => [...values.keys()].sort((i, j) => values[j] - values[i]);

const percent = (p) => (p > 0.995 ? "over 99%" : `${Math.round(100 * p)}%`);

function probabilityBars(name, probabilities) {
  const [best] = ranked(probabilities);
  const marks = probabilities.flatMap((p, j) => [
    { kind: "area", rings: [[j - 0.4, 0, j - 0.4, p, j + 0.4, p, j + 0.4, 0]], color: j === best ? "blue" : "grey", opacity: 1 },
    { kind: "text", xy: [j, p], text: p < 0.02 ? "" : `${Math.round(100 * p)}`, color: "ink", shift: [0, 8], size: 11 },
  ]);
  const frame = {
    title: name,
    alt: `Probabilities of the digits. ${probabilities.map((p, j) => `${j}: ${percent(p)}.`).join(" ")}`,
    x: { domain: [-0.7, 9.7], label: "", ticks: Array.from({ length: 10 }, (_, j) => [j, `${j}`]) },
    y: { domain: [0, 1.2], label: "", ticks: [] },
    aspect: 0.55,
    axes: true,
    size: "wide",
  };
  return { frame, marks };
}

/** One model's column. `evidence(pixels, pass)` gives the arguments of its tiles. */
function createReader(name, weights, { activation, colors }, note, evidence) {
  const bars = createPanel();
  const tiles = Array.from({ length: Math.min(6, weights[1].length) }, () => createTile(colors));
  const grid = html("div", { class: "lc-tiles" }, ...tiles.map((tile) => tile.node));
  return {
    node: html("div", { class: "lc-reader" }, bars.node, grid, html("div", { class: "lc-note" }, note)),
    read(pixels, blank) {
      const pass = forward(weights, pixels, activation);
      const probabilities = softmax(pass.a);
      const digit = decide(pass.a);
      bars.show(blank ? probabilityBars(name, probabilities.fill(0)) : probabilityBars(`${name}: ${digit}`, probabilities));
      grid.style.visibility = blank ? "hidden" : "";
      evidence(pixels, pass).forEach((tile, i) => tiles[i].show(...tile));
      const next = ranked(pass.a).find((j) => j !== digit);
      const doubt = probabilities[next] < 0.05 ? "" : ` Its second guess is ${next}, with ${percent(probabilities[next])}.`;
      return { digit, sure: percent(probabilities[digit]), doubt };
    },
  };
}

function linearReader(data) {
  const weights = restored(data.linear);
  const templates = weights[1].map((_, j) => column(weights[0], 10, j));
  const note = "The three best templates, and each one times your ink. Blue counts for the digit, orange against.";
  return createReader("Linear", weights, data, note, (pixels, { a }) => {
    const best = ranked(a).slice(0, 3);
    const limit = 0.7 * largest(best.map((j) => largest(templates[j])));
    const product = (j) => templates[j].map((w, i) => w * pixels[i]);
    return [
      ...best.map((j) => [templates[j], `digit ${j}`, `The template of ${j}`, limit]),
      ...best.map((j) => [product(j), `a=${written(a[j], 1)}`, `The drawing times the template of ${j}`, limit / 2]),
    ];
  });
}

function netReader(data) {
  const weights = restored(data.net);
  const filters = weights[1].map((_, j) => column(weights[0], weights[1].length, j));
  const note = "The filters of the hidden units that add most to the winning score, and how much each adds.";
  return createReader("Two layers", weights, data, note, (_, { z, a }) => {
    const votes = z.map((response, j) => response * weights[2][10 * j + decide(a)]);
    const signed = (vote) => (vote > 0 ? "+" : "") + written(vote, 1);
    return ranked(votes)
      .slice(0, 6)
      .map((j) => [filters[j], signed(votes[j]), `The filter of unit ${j + 1}`, 0.7 * largest(filters[j])]);
  });
}

function verdict(linear, net) {
  if (!linear || !net) {
    const { digit, sure, doubt } = linear ?? net;
    return `The ${net ? "network" : "linear model"} reads ${digit}, and gives it ${sure}.${doubt}`;
  }
  if (linear.digit === net.digit) {
    return `Both read ${net.digit}. The linear model gives it ${linear.sure}, and the network ${net.sure}.`;
  }
  return `They disagree. The linear model reads ${linear.digit} (${linear.sure}), and the network ${net.digit} (${net.sure}).`;
}

export function still(el, data) {
  const readers = [data.linear && linearReader(data), data.net && netReader(data)];
  const alone = !readers.every(Boolean);
  const seen = createTile(data.colors);
  const says = html("div", { class: "lc-says", role: "status" });
  const centred = html("input", { type: "checkbox", checked: true, onchange: () => show() });
  let strokes;
  let example = 3;
  let own = false; // the first stroke replaces an example

  function show() {
    const blank = !strokes.length;
    const pixels = centred.checked && !blank ? pixelsAsMnist(strokes) : pixelsAsDrawn(strokes);
    const lines = strokes.map((stroke) => ({ kind: "line", xy: [stroke[0], ...stroke].flat(), color: "ink", width: 13 }));
    const hint = { kind: "text", xy: [0, -0.88], text: own && !blank ? "" : "Draw a digit here", color: "ink" };
    pad.show(blank ? "An empty pad." : own ? "Your drawing." : `A handwritten ${example}.`, [...lines, hint]);
    seen.show(pixels, `The 28 × 28 pixels that the ${alone ? "model sees" : "models see"}`, "The drawing in coarse pixels", 1);
    const answers = readers.map((reader) => reader?.read(pixels, blank));
    says.textContent = blank ? "The pad is empty. Draw one digit, of any size." : verdict(...answers);
  }

  function replace(next, isOwn) {
    [strokes, own] = [next, isOwn];
    show();
    return true;
  }

  const showExample = (digit) => replace(exampleStrokes((example = digit)), false);
  const pad = createSurface({
    name: "lc-pad",
    label: "Drawing pad.",
    keys: "Arrows move the pen. Space lowers and lifts it. Delete clears. 0 to 9 show examples.",
    press: (at) => replace([...(own ? strokes : []), [at]], true),
    drag(at) {
      strokes.at(-1)?.push(at);
      show();
    },
    release() {},
    key: (name) => (/^\d$/.test(name) ? showExample(Number(name)) : /Delete|Backspace/.test(name) && replace([], true)),
  });
  const bar = html(
    "div",
    { class: "lc-controls" },
    html(
      "div",
      { class: "lc-options" },
      button("Clear", () => replace([], true)),
      button("Undo", () => replace(strokes.slice(0, -1), own)),
      button("Next example", () => showExample((example + 1) % 10)),
      html("label", {}, centred, "Scale and centre"),
    ),
  );
  const input = html("div", { class: "lc-input" }, pad.node, seen.node);
  const columns = html("div", { class: "lc-columns" }, input, ...readers.map((reader) => reader?.node));
  el.replaceChildren(widgetRoot(alone ? "lc-digit lc-alone" : "lc-digit", bar, columns, says));
  showExample(example);
}

export { unpack } from "../../web/dom.js";
export default { render: ({ el, model }) => still(el, model.get("_data")) };
