// The playground: it owns the settings, the points and the run, and joins the parts.

import { button, icon } from "../../explore/web/controls.js";
import { html, reducedMotion, widgetRoot } from "../../web/dom.js";
import { createPanel } from "../../explore/web/panel.js";
import { drawNumbers } from "../../explore/web/scene.js";
import { REFUSED } from "../../web/store.js";
import { advise, unsettled } from "./advice.js";
import { createBoard } from "./board.js";
import { createChooser } from "./chooser.js";
import { experimentAsPython } from "./code.js";
import { boardAsCsv } from "./csv.js";
import { curvesPanel } from "./curves.js";
import { createInside } from "./inside.js";
import { DamagedLink, readLink, unpackPoints, writeLink } from "./link.js";
import { createPacer, inSlices, LAP } from "./pace.js";
import { dealt, isHeld, Run } from "./run.js";
import { createSettings } from "./settings.js";
import { createShare } from "./share.js";
import { drawings, forgetDrawings, shelve, watchDrawings } from "./shelf.js";
import { commentary, counted, scoreboard } from "./words.js";

const UNDOS = 100;

/**
 * `host.address(link)` is a link as the reader shares it, `host.save(link)` keeps a change, and
 * `host.reader()` promises the libraries that read a table.
 */
export function createPlayground(el, format, host) {
  let settings, points, units, run, link;
  const past = []; // for Undo: {link, revised}, where `revised` says that the next board was a change to this one
  let lastCause = null;
  let editing = false;
  let overfull = false; // this gesture has tried to add a point to a full board
  let advice = "";
  let stopAdvising = null;
  let aside = ""; // a word on the drawing that has just left the board
  let turn = 0;
  let drawnAt = 0;

  // Drawing

  function say(now) {
    const running = pacer.running();
    const words = commentary(run, now, running, running && now ? unsettled(run) : advice);
    const sentence = `${words} ${run.step ? "" : aside}`.replace(/ +/g, " ").trim();
    if (says.textContent !== sentence) says.textContent = sentence;
  }

  function showBoard() {
    const now = run.possible ? run.measure() : null;
    board.show(points, run, units);
    curves.show(curvesPanel(run, now));
    numbers.replaceChildren(...drawNumbers(scoreboard(run, now)));
    say(now);
    says.classList.toggle("lc-warning", run.diverged);
    root.dataset.step = run.step;
  }

  function showAll() {
    const label = pacer.running() ? "Pause" : "Train";
    if (train.textContent !== label) train.replaceChildren(icon(pacer.running() ? "pause" : "play"), label);
    undo.setAttribute("aria-disabled", !past.length);
    controls.show(settings);
    dropAdvice();
    showBoard();
    inside.node.style.display = run.possible ? "" : "none";
    showCode();
    if (!run.possible) return;
    inside.showPictures(run, units);
    inside.showWeights(run, units);
    if (pacer.running() || !run.step || run.diverged) return;
    stopAdvising = inSlices(advise(run, points, format), (text) => ((advice = text), say(run.measure())));
  }

  function dropAdvice() {
    stopAdvising?.();
    advice = "";
  }

  function showCode() {
    const held = points.some((point) => point.held);
    const python = experimentAsPython(link, { ...settings, held }, Math.ceil(run.epoch) || LAP, Boolean(units));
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
    if (turn === 0) inside.showPictures(run, units);
    else if (turn === 5) inside.showWeights(run, units);
    else showBoard();
  }

  // Changes. Each ends in `record`, and each of the reader's then in `keep`.

  const restart = () => (run = new Run(points, settings));
  const isShelved = (link) => drawings().some((drawing) => drawing.link === link);

  function setBoard(next) {
    ({ settings = settings, points = points, units = units } = next);
    restart();
  }

  /** Make the board's link, and a step for Undo. A string of changes with one `cause` is one step. */
  function record({ revised = false, cause = null, undoable = true } = {}) {
    const before = link;
    link = writeLink({ settings, points, units }, format);
    if (link !== before) {
      if (before && undoable && !(cause && cause === lastCause)) past.push({ link: before, revised });
      if (past.length > UNDOS) past.shift();
      lastCause = cause;
      aside = !revised && isShelved(before) ? "Your own points are kept in the menu of points." : "";
      if (!revised && !cause) chooser.outdated();
    }
    problem.textContent = "";
    share.showLink(host.address(link));
    showAll();
    return before;
  }

  /** Tell the host, and put the reader's own points on the shelf, in place of the link that they revise. */
  function keep(replaced) {
    host.save(link);
    const time = new Date().toLocaleString("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });
    const title = [units?.columns.slice(0, 2).join(" and "), counted(points.length, "point"), time].filter(Boolean).join(", ");
    const drawing = !settings.data && points.length ? { link, title } : null;
    if (!shelve(drawing, replaced) && drawing) problem.textContent = `${REFUSED} Copy link keeps it.`;
  }

  function change(name, value) {
    setBoard({ settings: { ...settings, [name]: value }, points: name === "held" ? dealt(points, value) : points });
    keep(record({ revised: true, cause: name }));
  }

  /** Put a named set on the board. A drawing that was there stays on the shelf. */
  function choose(data) {
    setBoard({ settings: { ...settings, data }, points: dealt(unpackPoints(format.sets[data], format), settings.held), units: null });
    record();
    keep();
  }

  /** Nothing else takes a drawing off the shelf, unless the reader erases it or undoes it. */
  function forget() {
    const question = `Forget ${counted(drawings().length, "set")} of your own points? The board stays as it is.`;
    if (confirm(question)) forgetDrawings();
    aside = "";
    showAll();
  }

  function placeTable(next, table) {
    const again = lastCause === table; // other columns of the table that is on the board
    const split = "held" in next.points[0] ? next.points : dealt(next.points, settings.held);
    pacer.stop();
    setBoard({ settings: { ...settings, data: null }, points: split, units: next.units });
    const before = record({ revised: again, cause: table });
    keep(again ? before : null);
  }

  function takeBack() {
    const earlier = past.pop();
    if (!earlier) return;
    setBoard(readLink(earlier.link, format));
    const before = record({ revised: earlier.revised, undoable: false });
    if (earlier.revised) keep(before);
    else host.save(link);
  }

  /** A run goes on through an edit, and each point stays on its side of the split. */
  const editor = {
    points: () => points,
    add(x, label) {
      const held = isHeld(points.filter((point) => point.label === label).length, settings.held);
      if (points.length < format.mostPoints) editor.replace([...points, { x, label, held }]);
      else overfull = true;
    },
    replace(next) {
      [editing, points, settings] = [true, next, { ...settings, data: null }];
      dropAdvice();
      if (run.step && !run.diverged && run.suits(points)) run.adopt(points);
      else setBoard({ points: dealt(points, settings.held) });
      if (!pacer.running() || reducedMotion()) showBoard();
    },
    finish() {
      if (editing) keep(record({ revised: true }));
      if (overfull) problem.textContent = `The board is full: it takes ${counted(format.mostPoints, "point")}.`;
      editing = overfull = false;
    },
  };

  /** What a link holds, or else the error that says why it is damaged. */
  function attempt(text) {
    try {
      return readLink(text, format);
    } catch (error) {
      if (error instanceof DamagedLink) return error;
      throw error;
    }
  }

  /** Open a link, and return whether it was whole. A damaged one gives a message and changes nothing. */
  function open(text) {
    const next = attempt(text);
    if (next instanceof DamagedLink) {
      problem.textContent = `This link is damaged: ${next.message}. The board is unchanged.`;
      return false;
    }
    pacer.stop();
    setBoard(next);
    record();
    return true;
  }

  /** Open the first board, with `earlier` links for Undo. Stored links may have been tampered with. */
  function begin(earlier, first) {
    const isWhole = (text) => text && !(attempt(text) instanceof DamagedLink);
    [link, past.length] = [null, 0];
    chooser.reset();
    open(isWhole(first) ? first : "v=1");
    past.push(...earlier.filter((text) => isWhole(text) && text !== link).map((text) => ({ link: text })));
    undo.setAttribute("aria-disabled", !past.length);
  }

  /** Open a link at the reader's wish, and bring the board into view. */
  function visit(text) {
    if (open(text)) isShelved(link) ? host.save(link) : keep();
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
  const controls = createSettings(
    format,
    (name, value) => (name === "data" ? choose(value) : change(name, value)),
    (text) => open(text) && host.save(link),
    forget,
  );
  const { data, ...others } = controls.nodes;
  const chooser = createChooser(format, host, placeTable);
  const board = createBoard(format, editor, showBoard);
  const curves = createPanel();
  const inside = createInside(format);
  const share = createShare(visit, () => boardAsCsv({ settings, points, units }));
  const problem = html("div", { class: "lc-problem", role: "alert" });
  const says = html("div", { class: "lc-says", role: "status" });
  const numbers = html("dl", { class: "lc-numbers" });
  const bar = html(
    "div",
    { class: "lc-controls" },
    html("div", { class: "lc-group" }, train, step, reset, undo),
    html("div", { class: "lc-group" }, data, button("Clear", () => choose("empty")), chooser.toggle),
  );
  const knobs = html("div", { class: "lc-settings" }, ...Object.values(others));
  const stage = html("div", { class: "lc-stage" }, board.tools, board.node, knobs, says, curves.node, numbers);
  const root = widgetRoot("lc-playground", bar, problem, chooser.node, stage, inside.node, share.node);
  const pacer = createPacer(root, () => run, progressed, showAll);
  const showDrawings = () => controls.showDrawings(drawings());
  showDrawings();
  watchDrawings(showDrawings);
  chooser.listen(root);
  el.replaceChildren(root);
  return { begin, open, visit, link: () => link };
}
