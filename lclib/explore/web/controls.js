// Native, labelled inputs. Each control has a `node` and `set(position)`, and calls `moved`.

import { filled, html, reducedMotion, svg } from "../../web/dom.js";

const ICONS = {
  back: "M3 3h2v10H3zM13 3v10L6 8z",
  forward: "M11 3h2v10h-2zM3 3v10l7-5z",
  play: "M4 2.5v11L13 8z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  expand: "M2 2h5v1.5H3.5V7H2zM14 2v5h-1.5V3.5H9V2zM14 14H9v-1.5h3.5V9H14zM2 14V9h1.5v3.5H7V14z",
  shrink: "M7 7H2V5.5h3.5V2H7zM9 7V2h1.5v3.5H14V7zM9 9h5v1.5h-3.5V14H9zM7 9v5H5.5v-3.5H2V9z",
};

export function icon(name) {
  return svg("svg", { viewBox: "0 0 16 16", class: "lc-icon", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

export function button(label, onclick, content = label) {
  return html("button", { type: "button", onclick, "aria-label": label, title: label }, content);
}

export function createSlider({ label, texts }, moved) {
  const longest = texts.reduce((a, b) => (b.length > a.length ? b : a)); // its room is kept, so no label jumps
  const value = html("span", { class: "lc-value", "aria-hidden": "true", "data-longest": longest });
  const oninput = () => moved(input.valueAsNumber);
  const input = html("input", { type: "range", min: 0, max: texts.length - 1, oninput, "aria-label": label });
  return {
    node: html("label", { class: "lc-control lc-slider" }, html("span", { class: "lc-name" }, label, value), input),
    input,
    set(position) {
      input.value = position;
      input.setAttribute("aria-valuetext", texts[position]);
      value.textContent = texts[position];
    },
  };
}

export function createMenu({ label, texts }, moved) {
  const options = texts.map((text) => html("option", {}, text));
  const menu = html("select", { onchange: () => moved(menu.selectedIndex), "aria-label": label }, ...options);
  return {
    node: html("label", { class: "lc-control" }, html("span", { class: "lc-name" }, label), menu),
    set: (position) => (menu.selectedIndex = position),
  };
}

function createChoice({ label, texts }, moved) {
  if (texts.length > 5) return createMenu({ label, texts }, moved);
  const name = `lc-${Math.random()}`;
  const radios = texts.map((text, i) => html("input", { type: "radio", name, value: text, onchange: () => moved(i) }));
  const options = radios.map((radio, i) => html("label", {}, radio, texts[i]));
  return {
    node: html(
      "div",
      { class: "lc-control", role: "radiogroup", "aria-label": label },
      html("span", { class: "lc-name" }, label),
      html("div", { class: "lc-options" }, ...options),
    ),
    set: (position) => (radios[position].checked = true),
  };
}

function createSteps({ label, texts, seconds }, moved) {
  const last = texts.length - 1;
  let timer = null;
  let reached = null; // where the reader left the run. From anywhere else, Play starts at the beginning.

  function playing(on) {
    clearInterval(timer);
    timer = on ? setInterval(advance, 1000 * (reducedMotion() ? Math.max(seconds, 1.5) : seconds)) : null;
    filled(play, { "aria-label": on ? "Pause" : "Play", title: on ? "Pause" : "Play" }, []);
    play.replaceChildren(icon(on ? "pause" : "play"));
  }

  function advance() {
    moved(reached = Math.min(slider.input.valueAsNumber + 1, last));
    if (reached === last || !play.isConnected) playing(false);
  }

  function toggle() {
    if (!timer && (slider.input.valueAsNumber !== reached || reached === last)) moved(reached = 0);
    playing(!timer);
  }

  function stop() {
    playing(false);
    reached = null;
  }

  function goTo(position) {
    playing(false);
    moved(reached = Math.max(0, Math.min(position, last)));
  }

  const slider = createSlider({ label, texts }, goTo);
  const play = button("Play", toggle, icon("play"));
  const back = button("Step back", () => goTo(slider.input.valueAsNumber - 1), icon("back"));
  const forward = button("Step forward", () => goTo(slider.input.valueAsNumber + 1), icon("forward"));
  back.tabIndex = forward.tabIndex = -1; // on the slider, the arrow keys do the same
  const node = html("div", { class: "lc-control lc-steps" }, play, back, forward, slider.node);
  return { node, set: slider.set, stop };
}

export const CONTROLS = { slider: createSlider, choice: createChoice, steps: createSteps };
