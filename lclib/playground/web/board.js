// The board: the points, the model's regions behind them, and the tools that edit them.

import { html } from "../../web/dom.js";
import { swatch } from "../../explore/web/marks.js";
import { decide, scoresOf } from "./model.js";
import { clamp, createSurface } from "./surface.js";
import { paintPixels, rgb } from "./tile.js";
import { className, PLAIN, ticks } from "./units.js";
import { counted } from "./words.js";

const CELLS = 40; // the regions are sampled at the corners of CELLS × CELLS cells
const REACH = 0.09; // how near a tool must come to a point

/** `value(x)` at the corners of cells × cells cells, row by row from the top left. */
export function overBoard(cells, value) {
  const values = [];
  for (let row = 0; row <= cells; row++) {
    for (let column = 0; column <= cells; column++) values.push(value([(2 * column) / cells - 1, 1 - (2 * row) / cells]));
  }
  return values;
}

/** The winner at x, and its lead over the next class, from 0 to 1. */
function contest(run, x) {
  const { a } = run.pass(x);
  const scores = scoresOf(a);
  const winner = decide(a);
  const next = scores.reduce((best, score, j) => (j === winner ? best : Math.max(best, score)), -Infinity);
  return { x, scores, winner, lead: Math.tanh((scores[winner] - next) / 2) };
}

/** Where the winner changes, as the segments x, y, x, y, NaN, NaN, ... */
function boundaries(corners) {
  const xy = [];
  for (let i = 0; i < CELLS * (CELLS + 1); i++) {
    if (i % (CELLS + 1) === CELLS) continue;
    const cell = [i, i + 1, i + CELLS + 2, i + CELLS + 1].map((j) => corners[j]);
    const crossings = [];
    cell.forEach((from, side) => {
      const to = cell[(side + 1) % 4];
      if (from.winner === to.winner) return;
      const [before, after] = [from, to].map(({ scores }) => scores[from.winner] - scores[to.winner]);
      crossings.push(from.x.map((value, axis) => value + ((to.x[axis] - value) * before) / (before - after)));
    });
    const middle = (axis) => crossings.reduce((sum, x) => sum + x[axis], 0) / crossings.length;
    for (const crossing of crossings) xy.push(...crossing, middle(0), middle(1), NaN, NaN);
  }
  return xy;
}

/** For each hidden unit, the line on which its activation is zero. */
function unitLines([W, b]) {
  return b.flatMap((bias, j) => {
    const [u, v] = [W[j], W[b.length + j]];
    const norm = Math.hypot(u, v);
    const end = (side) => [((-bias * u) / norm - side * v) / norm, ((-bias * v) / norm + side * u) / norm];
    return Math.abs(bias) < 2 * norm ? [...end(-2), ...end(2), NaN, NaN] : [];
  });
}

function pointMarks(points, styles) {
  const radius = points.length > 100 ? 3.6 : 4.8;
  const xy = (chosen) => points.filter(chosen).flatMap(({ x }) => x);
  return styles.flatMap(([color, shape], j) => [
    { kind: "points", xy: xy(({ label }) => label === j), color, shape, radius },
    { kind: "points", xy: xy(({ label, held }) => label === j && held), color: "paper", shape, radius: 0.4 * radius },
  ]);
}

const BOARD_AXES = [
  { kind: "line", xy: [-1, 0, 1, 0, NaN, NaN, 0, -1, 0, 1], color: "ink", width: 1, opacity: 0.15 },
  ...[
    [[-1, 0], "−1", "start", [4, -9]],
    [[1, 0], "x₁ = 1", "end", [-4, -9]],
    [[0, -1], "−1", "start", [4, 9]],
    [[0, 1], "x₂ = 1", "start", [4, -9]],
  ].map(([xy, text, anchor, shift]) => ({ kind: "text", xy, text, anchor, shift, color: "grey", size: 10 })),
];

/** The axes of a table: numbers and a name along two edges of the board, in the table's units. */
function createRulers() {
  const nodes = ["across", "up"].map((way) => html("div", { class: `lc-ruler lc-${way}` }));
  return {
    nodes,
    show(units) {
      nodes.forEach((node, i) => {
        if (!units) return node.replaceChildren();
        const numbers = ticks(units.axes[i]).map(([x, text]) => html("span", { style: `--at:${50 + 50 * x}%` }, text));
        const name = html("bdi", { title: units.columns[i] }, units.columns[i]);
        node.replaceChildren(...numbers, html("div", {}, name, ` (${["x₁", "x₂"][i]})`));
      });
    },
  };
}

function gridLines({ axes }) {
  const [across, up] = axes.map(ticks);
  const xy = [...across.flatMap(([x]) => [x, -1, x, 1, NaN, NaN]), ...up.flatMap(([y]) => [-1, y, 1, y, NaN, NaN])];
  return [{ kind: "line", xy, color: "ink", width: 1, opacity: 0.1 }];
}

/** Radio buttons for the four classes, Move and Erase. */
function createTools(styles) {
  const name = `lc-${Math.random()}`;
  const tool = (value, label, ...content) =>
    html("label", { title: label }, html("input", { type: "radio", name, value, "aria-label": label }), ...content);
  const classes = styles.map(([color, shape], j) => tool(j, "", swatch({ kind: "points", color, shape }), html("bdi")));
  const attributes = { class: "lc-options lc-tools", role: "radiogroup", "aria-label": "Tool" };
  const node = html("div", attributes, ...classes, tool("move", "Move", "Move"), tool("erase", "Erase", "Erase"));
  const radios = [...node.querySelectorAll("input")];
  radios[0].checked = true;
  return {
    node,
    show(units) {
      classes.forEach((label, j) => {
        label.title = radios[j].ariaLabel = `Add ${className(j, units)}`;
        label.lastChild.textContent = (units ?? PLAIN).classes[j];
      });
    },
    chosen: () => radios.find((radio) => radio.checked).value,
    /** Choose by a key: a class's digit, M or E. */
    choose(key) {
      const radio = radios.find(({ value }) => value[0] === key.toLowerCase());
      return Boolean(radio) && (radio.checked = true);
    },
  };
}

/** `editor` has `points()`, `add(x, label)`, `replace(points)`, and `finish()` for a gesture's end. */
export function createBoard({ styles, colors }, editor, redraw) {
  const tools = createTools(styles);
  const shades = styles.map(([color]) => rgb(colors[color]));
  const regions = html("canvas", { class: "lc-regions", "aria-hidden": "true" });
  const lines = html("input", { type: "checkbox", onchange: redraw });
  const linesChoice = html("label", {}, lines, "each unit's line");
  const distance = (x, to) => Math.hypot(x[0] - to[0], x[1] - to[1]);
  const onBoard = (x) => x.map((value) => Math.round(100 * clamp(value, -1, 1)) / 100);
  const rulers = createRulers();
  let follow, shownUnits;

  /** Each tool starts its work at a place, and returns how to go on as the pointer moves. */
  function add(start, label, byKey) {
    let last = start;
    editor.add(onBoard(start), label);
    if (byKey) return null;
    return (at) => {
      if (distance(at, last) < REACH) return;
      last = at;
      editor.add(onBoard(at.map((value) => value + REACH * (Math.random() - 0.5))), label);
    };
  }

  function move(start) {
    const gaps = editor.points().map(({ x }) => distance(x, start));
    const i = gaps.indexOf(Math.min(...gaps));
    if (!(gaps[i] < 1.5 * REACH)) return null;
    return (at) => editor.replace(editor.points().map((point, j) => (j === i ? { ...point, x: onBoard(at) } : point)));
  }

  function erase(at) {
    const kept = editor.points().filter(({ x }) => distance(x, at) > REACH);
    if (kept.length < editor.points().length) editor.replace(kept);
    return erase;
  }

  const surface = createSurface({
    name: "lc-board",
    label: "Board.",
    keys: "Arrows move, finely with Shift. Space uses the tool. 0 to 3, M and E choose it.",
    press(at, byKey) {
      const tool = tools.chosen();
      follow = tool === "move" ? move(at) : tool === "erase" ? erase(at) : add(at, Number(tool), byKey);
      if (follow && !(byKey && tool === "erase")) return true;
      editor.finish();
      return false;
    },
    drag: (at) => follow(at),
    release: editor.finish,
    key: tools.choose,
  });
  surface.node.prepend(regions);
  const entry = (shape, text) => html("span", {}, swatch({ kind: "points", color: "ink", shape }), text);
  const legend = html("div", { class: "lc-legend" }, entry("circle", "training"), entry("ring", "held out"), linesChoice);

  return {
    tools: tools.node,
    node: html("div", { class: "lc-easel" }, surface.node, ...rulers.nodes, legend),
    show(points, run, units) {
      if (units !== shownUnits) [tools, rulers].forEach((part) => part.show(units));
      shownUnits = units;
      const marks = [];
      const net = run.settings.model === "net";
      regions.style.visibility = run.possible ? "" : "hidden";
      linesChoice.style.display = net ? "" : "none";
      if (run.possible) {
        const corners = overBoard(CELLS, (x) => contest(run, x));
        paintPixels(regions, corners.length, (i) => [shades[run.classes[corners[i].winner]], 0.3 * corners[i].lead ** 0.7]);
        if (net && lines.checked) marks.push({ kind: "line", xy: unitLines(run.weights), color: "ink", width: 1, dash: true, opacity: 0.4 });
        marks.push({ kind: "line", xy: boundaries(corners), color: "ink", width: 1.4, opacity: 0.7 });
      }
      if (!points.length) marks.push({ kind: "text", xy: [0, 0.2], text: "Click or drag to add points", color: "ink", size: 14 });
      const counts = styles.map((_, j) => `${points.filter(({ label }) => label === j).length} of ${className(j, units)}`);
      const alt = `${counted(points.length, "point")}: ${counts.join(", ")}. The regions show the predicted classes.`;
      surface.show(alt, [...(units ? gridLines(units) : BOARD_AXES), ...marks, ...pointMarks(points, styles)]);
    },
  };
}
