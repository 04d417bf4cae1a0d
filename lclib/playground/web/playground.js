// The playground: it owns the settings, the points and the run, and joins the parts.

import { button, icon } from "../../explore/web/controls.js";
import { html, reducedMotion, widgetRoot } from "../../explore/web/dom.js";
import { createPanel } from "../../explore/web/panel.js";
import { drawNumbers } from "../../explore/web/scene.js";
import { createBoard } from "./board.js";
import { experimentAsPython } from "./code.js";
import { curvesPanel } from "./curves.js";
import { createInside } from "./inside.js";
import { DamagedLink, readLink, unpackPoints, writeLink } from "./link.js";
import { createPacer, LAP } from "./pace.js";
import { dealt, isHeld, Run } from "./run.js";
import { createSettings } from "./settings.js";
import { createShare } from "./share.js";
import { commentary, counted, scoreboard } from "./words.js";

/** `host.address(link)` is a link as the reader shares it, and `host.save(link)` keeps a change. */
export function createPlayground(el, format, host) {
  let settings, points, run, link;
  const past = []; // for Undo
  let editing = false;
  let turn = 0;
  let drawnAt = 0;

  // Drawing

  function showBoard() {
    const now = run.possible ? run.measure() : null;
    const sentence = commentary(run, now, pacer.running());
    board.show(points, run);
    curves.show(curvesPanel(run, now));
    numbers.replaceChildren(...drawNumbers(scoreboard(run, now)));
    if (says.textContent !== sentence) says.textContent = sentence;
    says.classList.toggle("lc-warning", run.diverged);
    root.dataset.step = run.step;
  }

  function showAll() {
    const label = pacer.running() ? "Pause" : "Train";
    if (train.textContent !== label) train.replaceChildren(icon(pacer.running() ? "pause" : "play"), label);
    undo.setAttribute("aria-disabled", !past.length);
    controls.show(settings);
    showBoard();
    inside.node.style.display = run.possible ? "" : "none";
    showCode();
    if (!run.possible) return;
    inside.showPictures(run);
    inside.showWeights(run);
  }

  function showCode() {
    const held = dealt(points, settings.held).some((point) => point.held);
    const python = experimentAsPython(link, { ...settings, held }, Math.ceil(run.epoch) || LAP);
    share.showCode(run.possible ? python : "# Add points of at least two classes first.\n");
  }

  /** The parts take turns, so that no frame has to draw them all. */
  function progressed(time) {
    if (reducedMotion()) {
      if (time - drawnAt < 1500) return;
      drawnAt = time;
      return showAll();
    }
    turn = (turn + 1) % 10;
    if (turn === 0) inside.showPictures(run);
    else if (turn === 5) inside.showWeights(run);
    else showBoard();
  }

  // Changes

  function restart() {
    points = dealt(points, settings.held);
    run = new Run(points, settings);
  }

  function save() {
    link = writeLink({ settings, points }, format);
    share.showLink(host.address(link));
    host.save(link);
    showAll();
  }

  function remember() {
    past.push({ data: settings.data, points });
    if (past.length > 100) past.shift();
  }

  function startAfresh(changes, nextPoints) {
    settings = { ...settings, ...changes };
    points = nextPoints;
    problem.textContent = "";
    restart();
    save();
  }

  function change(name, value) {
    if (name === "data") remember();
    startAfresh({ [name]: value }, name === "data" ? unpackPoints(format.sets[value], format) : points);
  }

  function takeBack() {
    const earlier = past.pop();
    if (earlier) startAfresh({ data: earlier.data }, earlier.points);
  }

  /** A run goes on through an edit, and each point stays on its side of the split. */
  const editor = {
    points: () => points,
    add(x, label) {
      const held = isHeld(points.filter((point) => point.label === label).length, settings.held);
      if (points.length < format.mostPoints) editor.replace([...points, { x, label, held }]);
      else problem.textContent = `The board is full: it takes ${counted(format.mostPoints, "point")}.`;
    },
    replace(next) {
      if (!editing) remember();
      [editing, points, problem.textContent] = [true, next, ""];
      settings = { ...settings, data: null };
      if (run.step && !run.diverged && run.suits(points)) run.adopt(points);
      else restart();
      if (!pacer.running() || reducedMotion()) showBoard();
    },
    finish() {
      if (editing) save();
      editing = false;
    },
  };

  /** Open a link. A damaged one gives a message and the default board. */
  function open(text) {
    if (points) remember();
    pacer.stop();
    try {
      ({ settings, points } = readLink(text, format));
      problem.textContent = "";
    } catch (error) {
      if (!(error instanceof DamagedLink)) throw error;
      ({ settings, points } = readLink(`v=${format.version}`, format));
      problem.textContent = `This link is damaged: ${error.message}. Here is the default board instead.`;
    }
    link = writeLink({ settings, points }, format);
    share.showLink(host.address(link));
    restart();
    showAll();
  }

  /** Open a link at the reader's wish, and bring the board into view. */
  function visit(text) {
    open(text);
    host.save(link);
    reveal();
  }

  function reveal() {
    root.scrollIntoView({ behavior: "instant" });
    train.focus({ preventScroll: true });
  }

  function toggle() {
    if (run.diverged) restart();
    if (pacer.running()) pacer.stop();
    else if (run.possible) pacer.start();
    showAll();
  }

  function whilePaused(act) {
    pacer.stop();
    act();
    showAll();
  }

  // The page

  const train = html("button", { type: "button", class: "lc-train", onclick: toggle });
  const step = button("Step", () => whilePaused(() => run.possible && !run.diverged && run.advance()));
  const reset = button("Reset", () => whilePaused(restart));
  const undo = button("Undo", takeBack);
  const controls = createSettings(format, change);
  const { data, ...others } = controls.nodes;
  const board = createBoard(format, editor, showBoard);
  const curves = createPanel();
  const inside = createInside(format);
  const share = createShare(visit, () => points);
  const problem = html("div", { class: "lc-problem", role: "alert" });
  const says = html("div", { class: "lc-says", role: "status" });
  const numbers = html("dl", { class: "lc-numbers" });
  const bar = html(
    "div",
    { class: "lc-controls" },
    html("div", { class: "lc-group" }, train, step, reset),
    html("div", { class: "lc-group" }, data, button("Clear", () => change("data", "empty")), undo),
  );
  const knobs = html("div", { class: "lc-settings" }, ...Object.values(others));
  const stage = html("div", { class: "lc-stage" }, board.node, says, curves.node, knobs, numbers);
  const root = widgetRoot("lc-playground", bar, problem, stage, inside.node, share.node);
  const pacer = createPacer(root, () => run, progressed, showAll);
  el.replaceChildren(root);
  return { open, visit, reveal, link: () => link };
}
