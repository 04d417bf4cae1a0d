// The controls for the settings. Their values come from link.py.

import { createMenu, createSlider } from "../../explore/web/controls.js";
import { html } from "../../explore/web/dom.js";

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

/** `nodes` holds each control by name. `changed(name, value)` is told of each move by the reader. */
export function createSettings(format, changed) {
  const controls = Object.entries(SETTING_CONTROLS).map(([name, [create, label, model]]) => {
    const { values } = format.settings[name];
    const texts = values.map((value) => VALUE_NAMES[name]?.(value) ?? `${value}`);
    return { name, model, values, ...create({ label, texts }, (position) => changed(name, values[position])) };
  });
  const nodes = Object.fromEntries(controls.map(({ name, node }) => [name, node]));
  nodes.data.querySelector("select").append(html("option", { disabled: true }, "your own"));
  return {
    nodes,
    show(settings) {
      for (const { name, model, values, node, set } of controls) {
        set(settings[name] === null ? values.length : values.indexOf(settings[name]));
        node.style.display = model && model !== settings.model ? "none" : "";
      }
    },
  };
}
