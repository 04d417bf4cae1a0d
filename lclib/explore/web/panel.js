// A panel: title, axes, marks and legend. It is drawn at its true size, so text never shrinks.

import { html, svg } from "../../web/dom.js";
import { MARKS, swatch } from "./marks.js";

const MAX_PLOT_HEIGHT = 400;
const MAX_STRETCH = 1.7;
const DIAGRAM_WIDTH = 235;

/** The pixels that the y axis needs for its ticks and its name. */
export function leftMargin({ y, axes }) {
  const widest = Math.max(2, ...y.ticks.map(([, text]) => text.length));
  return axes ? 7 * widest + 8 + (y.label ? 18 : 0) : 1;
}

/** Whether a plot still tells the truth when it is made wider: it has axes, and they don't share a scale. */
function stretches({ x, y, axes, aspect }, marks) {
  const [across, up] = [x, y].map(({ domain }) => Math.abs(domain[1] - domain[0]));
  return axes && Math.abs(aspect - up / across) > 1e-3 && !marks.some((mark) => mark.kind === "image");
}

/** The width that the words of a diagram, or the captions of a row of images, need; 0 for a plot. */
export function letteredWidth({ frame, marks }) {
  const rows = new Map();
  for (const { kind, xy, text } of frame.axes || frame.size === "small" ? [] : marks) {
    if (kind === "text") rows.set(xy[1], (rows.get(xy[1]) ?? 0) + 7 * text.length);
  }
  if (rows.size && !marks.some((mark) => mark.kind === "image")) return DIAGRAM_WIDTH;
  return Math.min(Math.max(0, ...rows.values()), 300);
}

/**
 * Where the plot lies in a panel `room` pixels wide, and the map from data to its pixels. `margin`
 * is shared with the panels beside it. Under a `cap` on its height, a plot may keep some of its width.
 */
export function measure({ frame, marks, room, margin = 0, cap }) {
  const { x, y, axes, aspect } = frame;
  const left = Math.max(leftMargin(frame), axes ? margin : 0);
  const right = axes ? 12 : 1;
  const top = axes ? 8 : 4;
  const bottom = axes ? (x.ticks.length ? 20 : 4) + (x.label ? 18 : 0) : 4;
  const free = Math.max(20, room - left - right);
  const height = Math.min(free * aspect, cap ? Math.max(cap, letteredWidth({ frame, marks }) * aspect) : MAX_PLOT_HEIGHT);
  const width = Math.min(free, (height / aspect) * (cap && stretches(frame, marks) ? MAX_STRETCH : 1));
  const [[x0, x1], [y0, y1]] = [x.domain, y.domain];
  return {
    left: left + (room - left - right - width) / 2,
    margin: leftMargin(frame),
    top,
    width,
    height,
    total: top + height + bottom,
    at: (u, v) => [((u - x0) / (x1 - x0)) * width, ((y1 - v) / (y1 - y0)) * height],
    data: (px, py) => [x0 + (px / width) * (x1 - x0), y1 - (py / height) * (y1 - y0)],
  };
}

function drawAxes({ x, y, gridless }, { width, height, margin, at }) {
  const group = svg("g", { class: "lc-axes" });
  let grid = "";
  for (const [value, text] of x.ticks) {
    const px = at(value, 0)[0];
    grid += `M${px},0V${height}`;
    group.append(svg("text", { x: px, y: height + 15, "text-anchor": "middle" }, text));
  }
  for (const [value, text] of y.ticks) {
    const py = at(0, value)[1];
    grid += `M0,${py}H${width}`;
    group.append(svg("text", { x: -5, y: py + 4, "text-anchor": "end" }, text));
  }
  const name = { class: "lc-axis-name", "text-anchor": "middle" };
  group.append(
    svg("path", { d: gridless ? "" : grid, class: "lc-grid" }),
    svg("rect", { width, height, class: "lc-frame" }),
    svg("text", { ...name, x: width / 2, y: height + (x.ticks.length ? 33 : 16) }, x.label),
    svg("text", { ...name, transform: `translate(${12 - margin},${height / 2}) rotate(-90)` }, y.label),
  );
  return group;
}

/** A panel on the page: `show({frame, marks})` draws it, `locate(event)` finds a pointer in it. */
export function createPanel() {
  const title = html("div", { class: "lc-title" });
  const picture = svg("svg", { role: "img", class: "lc-picture" });
  const legend = html("div", { class: "lc-legend" });
  const node = html("div", {}, title, picture, legend);
  let panel, box;
  let room = 320; // until the page has been laid out

  function draw() {
    const { frame, marks } = panel;
    box = measure({ ...panel, room });
    const { left, top, width, height, total, at } = box;
    const plot = svg("g", { transform: `translate(${left},${top})` });
    const clipped = svg("svg", { width, height, style: "overflow:hidden" });
    if (frame.axes) plot.append(drawAxes(frame, box));
    plot.append(clipped);
    for (const mark of marks) {
      (mark.kind === "text" ? plot : clipped).append(MARKS[mark.kind](mark, at, box));
    }
    node.className = `lc-panel lc-${frame.size}`;
    picture.setAttribute("viewBox", `0 0 ${room} ${total}`);
    picture.setAttribute("aria-label", frame.alt);
    picture.replaceChildren(plot);
    letter(frame.title, marks.filter((mark) => mark.label));
  }

  function letter(name, labelled) {
    title.textContent = name;
    legend.replaceChildren(...labelled.map((mark) => html("span", {}, swatch(mark), mark.label)));
  }

  new ResizeObserver(([{ contentRect }]) => {
    if (!contentRect.width || Math.abs(contentRect.width - room) < 1) return;
    room = contentRect.width;
    requestAnimationFrame(() => panel && draw());
  }).observe(node);

  return {
    node,
    picture,
    letter,
    remeasure: () => (room = parseFloat(getComputedStyle(node).width) || room),
    show(next) {
      panel = next;
      draw();
    },
    locate({ clientX, clientY }) {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM().inverse());
      return box.data(x - box.left, y - box.top);
    },
  };
}
