// Inside the model: a picture of each part, and a table of every weight and bias.

import { html } from "../../web/dom.js";
import { drawTable } from "../../explore/web/scene.js";
import { overBoard } from "./board.js";
import { largest } from "./model.js";
import { createTile, written } from "./tile.js";
import { className } from "./units.js";

const TILE_CELLS = 15;

const INSIDE = {
  linear: ["Activations", "The activation a across the board, in the colour of its class where it is positive. It can only tilt and shift."],
  grid: ["Weights on the grid", "Each cell has one Gaussian bump. Those in the colour of the class count for it, and the others against."],
  net: ["Hidden units", "Each unit's response z across the board: blue above zero, orange below."],
};

/** What the model's activations stand for. With two classes there is one, for the second. */
const outputNames = ({ classes }, units) => (classes.length > 2 ? classes : classes.slice(1)).map((label) => className(label, units));

/** The arguments of each tile. */
function pictures(run, styles, units) {
  const { model, grid, activation } = run.settings;
  const [W, b] = run.weights;
  const hue = (j) => styles[run.classes[j]][0];
  const hues = (j) => (b.length === 1 ? [hue(1), hue(0)] : [hue(j), "grey"]);
  if (model === "grid") {
    const cell = (i) => (i % grid) * grid + grid - 1 - Math.floor(i / grid); // pixels go across, cells go up
    const map = (j) => Array.from({ length: grid ** 2 }, (_, i) => W[cell(i) * b.length + j]);
    return outputNames(run, units).map((name, j) => [map(j), name, `The weights for ${name}`, largest(W), hues(j)]);
  }
  const values = overBoard(TILE_CELLS, (x) => run.pass(x)[model === "net" ? "z" : "a"]);
  const map = (j) => values.map((value) => value[j]);
  if (model === "linear") return outputNames(run, units).map((name, j) => [map(j), name, `The activation for ${name}`, undefined, hues(j)]);
  const limit = ["tanh", "sigmoid"].includes(activation) ? 1 : undefined;
  return b.map((_, j) => [map(j), `${j + 1}`, `The response of unit ${j + 1}`, limit]);
}

/** A header, a row for each input of the last layer, and a row for that layer's bias. */
function weightRows(run, units) {
  const { model, grid } = run.settings;
  const [W, b] = run.weights.slice(-2);
  const texts = (values) => values.map((value) => written(value));
  const rows = (names) => names.map((start, i) => [...start, ...texts(W.slice(i * b.length, (i + 1) * b.length))]);
  const outputs = outputNames(run, units).map((name) => `to ${name}`);
  if (model === "net") {
    const [W1, b1] = run.weights;
    const hidden = b1.map((bias, j) => [`${j + 1}`, ...texts([W1[j], W1[b1.length + j], bias])]);
    return [["unit", "from x₁", "from x₂", "bias", ...outputs], ...rows(hidden), ["bias", "", "", "", ...texts(b)]];
  }
  const centre = (i) => written((2 * i + 1) / grid - 1);
  const bumps = Array.from({ length: grid ** 2 }, (_, i) => [`${centre(Math.floor(i / grid))}, ${centre(i % grid)}`]);
  const [heading, names] = model === "grid" ? ["bump at", bumps] : ["feature", [["x₁"], ["x₂"]]];
  return [[heading, ...outputs], ...rows(names), ["bias", ...texts(b)]];
}

export function createInside({ colors, styles }) {
  const title = html("div", { class: "lc-title" });
  const note = html("div", { class: "lc-note" });
  const gallery = html("div", { class: "lc-tiles" });
  const table = html("div", { class: "lc-table", tabindex: 0, role: "group", "aria-label": "Weights and biases" });
  const numbers = html("div", {}, html("div", { class: "lc-title" }, "Every weight and bias"), table);
  const node = html("div", { class: "lc-inside" }, html("div", {}, title, gallery, note), numbers);
  let tiles = [];
  let cells = [];
  let layout;

  function showPictures(run, units) {
    const { model } = run.settings;
    const parts = pictures(run, styles, units);
    if (tiles.length !== parts.length) {
      tiles = parts.map(() => createTile(colors));
      gallery.replaceChildren(...tiles.map((tile) => tile.node));
      gallery.style.setProperty("--columns", parts.length === 3 ? 3 : Math.max(2, Math.ceil(Math.sqrt(parts.length))));
    }
    gallery.dataset.model = model;
    [title.textContent, note.textContent] = INSIDE[model];
    parts.forEach((part, i) => tiles[i].show(...part));
  }

  function showWeights(run, units) {
    const rows = weightRows(run, units);
    if (layout !== `${rows[0]} ${rows.length}`) {
      layout = `${rows[0]} ${rows.length}`;
      table.replaceChildren(drawTable(rows));
      table.style.setProperty("--columns", rows[0].length);
      cells = [...table.querySelectorAll("th, td")].map((cell) => cell.firstChild ?? new Text());
    }
    rows.flat().forEach((text, i) => cells[i].data !== text && (cells[i].data = text));
  }

  return { node, showPictures, showWeights };
}
