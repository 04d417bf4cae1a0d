// The explorer. In the book its scenes come from the page, and in a notebook from the kernel.

import { CONTROLS } from "./controls.js";
import { html, widgetRoot } from "./dom.js";
import { fillButton } from "./filling.js";
import { createLayout } from "./layout.js";
import { createScene } from "./scene.js";

const SILENCE =
  "Python has not answered yet. If the kernel was restarted, run the cells down to this one again. " +
  "If it is busy, the picture follows when it is free.";

/** Controls above a scene. `moved(state)` is told of each move by the reader. */
function createExplorer(el, specs, moved, silence = "") {
  let state, waiting;
  const controls = specs.map((spec, i) => CONTROLS[spec.kind](spec, (position) => moved(state.with(i, position))));
  const problem = html("div", { class: "lc-problem", role: "alert" });
  const view = createScene();
  const bar = html("div", { class: "lc-controls" }, ...controls.map((control) => control.node));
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

/**
 * The explorer's root element gets `drawBy(ask)`. From then on its scenes come from `ask(state)`,
 * a promise of `{scene}` or `{error}`, until `drawBy(null)` brings back the stored ones.
 */
export function still(el, { controls, state, scenes, pool }) {
  const explorer = createExplorer(el, controls, show);
  let ask = null, frames, asking = false;
  const wanted = JSON.parse(el.closest("[data-panels]")?.dataset.panels ?? "null"); // a slide may show only some

  function whole(scene) {
    const panels = scene.panels.map(([frame, ...marks]) => ({ frame: pool[frame], marks: marks.map((i) => pool[i]) }));
    return { ...scene, panels: wanted?.flatMap((i) => panels[i] ?? []) ?? panels };
  }

  function stored() {
    const index = state.reduce((index, position, i) => index * controls[i].texts.length + position, 0);
    return { scene: whole(scenes[index]) };
  }

  async function show(next) {
    state = next;
    const frame = ask ? frames.get(String(state)) : stored();
    explorer.show(state, frame?.scene, frame?.error);
    if (frame || asking) return;
    asking = true; // one question at a time, so that a drag leaves no queue behind it
    const asked = frames;
    asked.set(String(next), await ask(next));
    asking = false;
    if (asked === frames && next !== state) explorer.show(next, asked.get(String(next)).scene);
    await show(state);
  }

  explorer.root.drawBy = (source) => {
    [ask, frames] = [source, new Map()];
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

export { unpack } from "./dom.js";
export default { render };
