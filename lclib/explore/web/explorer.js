// The explorer. In the book its scenes come from the page, and in a notebook from the kernel.

import { CONTROLS } from "./controls.js";
import { html, widgetRoot } from "../../web/dom.js";
import { fillButton } from "./filling.js";
import { createLayout } from "./layout.js";
import { createScene } from "./scene.js";

const SILENCE = "Python has not answered yet. If the kernel was restarted, run the cells down to this one again. " +
  "If it is busy, the picture follows when it is free.";

/** Controls above a scene. `moved(state)` is told of each move by the reader. */
function createExplorer(el, specs, moved, silence = "") {
  let state, waiting, controls = [];
  const problem = html("div", { class: "lc-problem", role: "alert" });
  const view = createScene();
  const bar = html("div", { class: "lc-controls" });
  function setControls(specs) {
    controls.forEach((control) => control.stop?.());
    controls = specs.map((spec, i) => CONTROLS[spec.kind](spec, (position) => moved(state.with(i, position))));
    bar.replaceChildren(...controls.map((control) => control.node));
  }
  setControls(specs);
  const root = widgetRoot("lc-explorer", bar, problem, view.node);
  el.replaceChildren(root);
  const layout = createLayout(root, bar, view);
  root.append(fillButton(root, layout.update));
  // A deck, or a page about to be printed, sends an explorer to a state with this event.
  root.addEventListener("lc-go", ({ detail }) => {
    controls.forEach((control) => control.stop?.());
    moved(detail);
  });
  return {
    root,
    setControls,
    expect: view.expect,
    /** Set the controls and, if there is a scene, draw it. Without one the old picture waits. */
    show(next, scene, error = "") {
      state = next;
      controls.forEach((control, i) => control.set(state[i]));
      problem.textContent = error;
      root.setAttribute("aria-busy", !scene && !error);
      clearTimeout(waiting);
      if (!scene) {
        waiting = setTimeout(() => {
          root.classList.add("lc-waiting");
          if (!error) waiting = setTimeout(() => (problem.textContent = silence), 2500);
        }, error ? 0 : 400);
        return;
      }
      root.classList.remove("lc-waiting");
      view.show(scene);
      layout.changed();
      root.dataset.state = state;
    },
  };
}

/** The state of other controls that is most like this one: the start, the same words, or the same place. */
function translated(state, from, to) {
  return to.map(({ name, texts, start }) => {
    const i = from.findIndex((control) => control.name === name), same = texts.indexOf(from[i]?.texts[state[i]]);
    if (i < 0 || state[i] === from[i].start) return start;
    if (same >= 0) return same;
    return state[i] === from[i].texts.length - 1 ? texts.length - 1 : Math.min(state[i], texts.length - 1);
  });
}

/**
 * The explorer's root element gets `drawBy(ask, controls)`. From then on its scenes come from `ask(state)`,
 * a promise of `{scene}` or `{error}`, until `drawBy(null)` brings back the stored ones. The event `lc-shown`
 * tells of each: whether it is an `error`, or the `same` as the stored one.
 */
export function still(el, { controls: specs, state, scenes, pool }) {
  const given = specs.map((spec, i) => ({ ...spec, start: state[i] }));
  const explorer = createExplorer(el, given, show);
  let controls = given, source = null; // {ask, frames, asking}
  const wanted = JSON.parse(el.closest("[data-panels]")?.dataset.panels ?? "null"); // a slide may show only some

  function whole(scene) {
    const panels = scene.panels.map(([frame, ...marks]) => ({ frame: pool[frame], marks: marks.map((i) => pool[i]) }));
    return { ...scene, panels: wanted?.flatMap((i) => panels[i] ?? []) ?? panels };
  }

  function stored() {
    const positions = controls === given ? state : translated(state, controls, given);
    return whole(scenes[positions.reduce((index, position, i) => index * given[i].texts.length + position, 0)]);
  }

  async function show(next) {
    state = next;
    const from = source, frame = from ? from.frames.get(String(state)) : { scene: stored() };
    explorer.show(state, frame?.scene, frame?.error);
    if (frame) {
      const same = from && JSON.stringify(frame.scene) === JSON.stringify(stored());
      return explorer.root.dispatchEvent(
        new CustomEvent("lc-shown", { bubbles: true, detail: { error: frame.error, same } }),
      );
    }
    if (from.asking) return;
    from.asking = true; // one question at a time, so that a drag leaves no queue behind it
    from.frames.set(String(next), await from.ask(next));
    from.asking = false;
    if (from !== source) return;
    if (next !== state) explorer.show(next, from.frames.get(String(next)).scene);
    await show(state);
  }

  explorer.root.drawBy = (ask, others) => {
    const next = others && JSON.stringify(others) !== JSON.stringify(given) ? others : given;
    if (next !== controls) {
      [state, controls] = [translated(state, controls, next), next];
      explorer.setControls(controls);
    }
    source = ask && { ask, frames: new Map() };
    return show(state);
  };
  scenes.map(whole).forEach(explorer.expect);
  show(state);
}

function render({ el, model }) {
  const frames = new Map();
  let telling;
  const explorer = createExplorer(el, model.get("_specs"), (state) => {
    model.set("_state", state);
    // The kernel hears one change at a time, so one that needs no answer lets the others go first.
    clearTimeout(telling);
    if (frames.has(String(state))) telling = setTimeout(() => model.save_changes(), 150);
    else model.save_changes();
  }, SILENCE);
  function show() {
    const state = model.get("_state");
    const frame = frames.get(String(state));
    explorer.show(state, frame?.scene, frame?.error);
  }
  function received() {
    const frame = model.get("_frame");
    frames.set(String(frame.state), frame);
    // During a drag the kernel may be a state behind: its picture is better than an older one.
    if (!frames.has(String(model.get("_state")))) explorer.show(frame.state, frame.scene);
    show();
  }
  model.on("change:_state", show);
  model.on("change:_frame", received);
  received();
}

export { unpack } from "../../web/dom.js";
export default { render };
