// A square panel to draw on, by mouse, touch or keyboard.

import { filled, html } from "../../web/dom.js";
import { createPanel } from "../../explore/web/panel.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/** The frame of a square panel that runs from -1 to 1 each way and has no axes. */
function squareFrame(alt) {
  const axis = { domain: [-1, 1], label: "", ticks: [] };
  return { title: "", alt, x: axis, y: axis, aspect: 1, axes: false, size: "wide" };
}

/**
 * `press(at, byKey)` begins a gesture, and returns true to follow it with `drag(at)`.
 * `release()` ends it. The arrow keys move a cursor, and Space presses and releases there.
 * `key(name, at)` returns true for any other key that it has used.
 */
export function createSurface({ name, label, keys, press, drag, release, key }) {
  const panel = createPanel();
  const cursor = html("div", { class: "lc-cursor" });
  let at = [0, 0];
  let held = false;

  function moveTo(place) {
    at = place.map((value) => clamp(value, -1, 1));
    cursor.style.cssText = `left:${50 + 50 * at[0]}%;top:${50 - 50 * at[1]}%`;
    if (held) drag(at);
  }

  function hold(on) {
    held = on;
    cursor.classList.toggle("lc-held", on);
  }

  function letGo() {
    if (!held) return;
    hold(false);
    release();
  }

  function onpointerdown(event) {
    if (event.button || !event.isPrimary) return;
    letGo();
    node.setPointerCapture(event.pointerId);
    moveTo(panel.locate(event));
    hold(press(at, false));
  }

  function onpointermove(event) {
    if (node.hasPointerCapture(event.pointerId)) moveTo(panel.locate(event));
  }

  function onkeydown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const stride = event.shiftKey ? 0.02 : 0.1;
    if (ARROWS[event.key]) moveTo(at.map((value, i) => value + stride * ARROWS[event.key][i]));
    else if (event.key === " " || event.key === "Enter") event.repeat || (held ? letGo() : hold(press(at, true)));
    else if (key(event.key, at)) letGo();
    else return;
    event.preventDefault();
  }

  const node = html(
    "div",
    { class: `${name} lc-surface`, tabindex: 0, role: "application", "aria-label": `${label} ${keys}` },
    panel.node,
    cursor,
    html("div", { class: "lc-key-help", "aria-hidden": "true" }, keys),
  );
  filled(node, { onpointerdown, onpointermove, onkeydown, onlostpointercapture: letGo, onblur: letGo }, []);
  return { node, show: (alt, marks) => panel.show({ frame: squareFrame(alt), marks }) };
}
