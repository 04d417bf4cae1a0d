// The controls for the settings. Their values come from link.py.

import { createMenu, createSlider } from "../../explore/web/controls.js";
import { html } from "../../web/dom.js";

/** Each control's maker and label, and the model that it is for if it isn't for all. */
const SETTING_CONTROLS = {
  data: [createMenu, "points"],
  model: [createMenu, "model"],
  loss: [createMenu, "loss"],
  hidden: [createSlider, "hidden units", "net"],
  activation: [createMenu, "activation", "net"],
  grid: [createSlider, "grid", "grid"],
  rate: [createSlider, "rate ε"],
  decay: [createSlider, "decay λ"],
  batch: [createSlider, "batch size"],
  held: [createSlider, "held out"],
  seed: [createSlider, "seed"],
};

const VALUE_NAMES = {
  data: (name) => ({ xor: "XOR", empty: "empty board" })[name],
  model: (name) => ({ grid: "Gaussian grid", net: "two-layer net" })[name],
  loss: (name) => ({ logistic: "cross-entropy", hinge: "hinge (Weston-Watkins)" })[name],
  grid: (size) => `${size} × ${size}`,
  batch: (size) => (size === 1000 ? "all" : null),
  held: (percent) => `${percent}%`,
};

/**
 * `nodes` holds each control by name. `changed(name, value)` is told of each move by the reader,
 * `fetched(link)` of a drawing that is chosen from the menu of points, and `forget()` of that menu's last entry.
 */
export function createSettings(format, changed, fetched, forget) {
  let drawings = [];
  const fromShelf = (i) => (i < drawings.length ? fetched(drawings[i].link) : forget());
  const controls = Object.entries(SETTING_CONTROLS).map(([name, [create, label, model]]) => {
    const { values } = format.settings[name];
    const texts = values.map((value) => VALUE_NAMES[name]?.(value) ?? `${value}`);
    const moved = (i) => (i < values.length ? changed(name, values[i]) : fromShelf(i - values.length - 1));
    return { name, model, values, ...create({ label, texts }, moved) };
  });
  const nodes = Object.fromEntries(controls.map(({ name, node }) => [name, node]));
  const shelf = html("optgroup", { label: "kept in this browser" });
  nodes.data.querySelector("select").append(html("option", { disabled: true }, "your own"), shelf);
  return {
    nodes,
    show(settings) {
      for (const { name, model, values, node, set } of controls) {
        set(settings[name] === null ? values.length : values.indexOf(settings[name]));
        node.style.display = model && model !== settings.model ? "none" : "";
      }
    },
    showDrawings(kept) {
      drawings = kept;
      shelf.hidden = !kept.length;
      shelf.replaceChildren(...kept.map(({ title }) => html("option", {}, title)), html("option", {}, "forget these…"));
    },
  };
}
