// One function for each kind of mark (see panel.py). `at(x, y)` turns data into pixels.

import { svg } from "../../web/dom.js";

const paint = (color) => (color === "ink" ? "currentColor" : `var(--lc-${color})`);

// Lettering leans towards the page's text colour, for contrast in both themes.
const lettering = (color) => `color-mix(in srgb, ${paint(color)} 65%, currentColor)`;

const disc = (r) => `m${-r},0a${r},${r} 0 1,0 ${2 * r},0a${r},${r} 0 1,0 ${-2 * r},0z`;
const SHAPES = {
  circle: disc,
  ring: disc,
  square: (r) => `m${-0.9 * r},${-0.9 * r}h${1.8 * r}v${1.8 * r}h${-1.8 * r}z`,
  triangle: (r) => `m0,${-1.3 * r}l${1.2 * r},${2.1 * r}h${-2.4 * r}z`,
  wedge: (r) => `m0,${1.3 * r}l${1.2 * r},${-2.1 * r}h${-2.4 * r}z`,
  diamond: (r) => `m0,${-1.3 * r}l${1.3 * r},${1.3 * r}l${-1.3 * r},${1.3 * r}l${-1.3 * r},${-1.3 * r}z`,
};

/** Path data through a flat list x, y, x, y, ...; with a `stamp`, that shape at each point. */
function trace(xy, at, stamp = "") {
  let path = "";
  let joined = false;
  for (let i = 0; i < xy.length; i += 2) {
    const known = Number.isFinite(xy[i]) && Number.isFinite(xy[i + 1]);
    if (known) {
      const [x, y] = at(xy[i], xy[i + 1]);
      path += `${joined ? "L" : "M"}${x.toFixed(1)},${y.toFixed(1)}${stamp}`;
    }
    joined = known && !stamp;
  }
  return path;
}

function stroked(d, { color, width = 2, dash, opacity }) {
  const style = `fill:none;stroke:${paint(color)}`;
  return svg("path", { d, style, "stroke-opacity": opacity, "stroke-width": width, "stroke-dasharray": dash && "6 4" });
}

export const MARKS = {
  points({ xy, color, shape, radius, opacity }, at) {
    const d = trace(xy, at, SHAPES[shape](radius));
    if (shape === "ring") return stroked(d, { color, width: 1.6 });
    return svg("path", { d, opacity, class: "lc-points", style: `fill:${paint(color)}` });
  },

  line: (mark, at) => stroked(trace(mark.xy, at), mark),

  area({ rings, color, opacity, edges }, at) {
    const d = rings.map((ring) => trace(ring, at)).filter(Boolean).map((path) => path + "z").join("");
    const style = `fill:${paint(color)};fill-opacity:${opacity}`;
    return svg("path", { d, style, "fill-rule": "evenodd", class: edges && "lc-edged" });
  },

  arrow(mark, at) {
    const [x0, y0] = at(mark.xy[0], mark.xy[1]);
    const [x1, y1] = at(mark.xy[2], mark.xy[3]);
    const length = Math.hypot(x1 - x0, y1 - y0);
    if (!(length > 0.5) || mark.xy.includes(null)) return svg("g");
    const head = Math.min(length, 6 + 2 * mark.width);
    const degrees = (Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI;
    return svg(
      "g",
      { transform: `translate(${x1},${y1}) rotate(${degrees})` },
      stroked(`M${-length},0H${-0.8 * head}`, mark),
      svg("path", { d: `M0,0l${-head},${0.42 * head}v${-0.84 * head}z`, style: `fill:${paint(mark.color)}` }),
    );
  },

  text({ xy, text, color, anchor = "middle", shift = [0, 0], boxed, size = 12 }, at) {
    if (xy.includes(null)) return svg("g");
    const [x, y] = at(...xy);
    const lines = text.split("\n");
    const leading = 1.25 * size;
    const group = svg("g", { transform: `translate(${x + shift[0]},${y - shift[1]})` });
    if (boxed) {
      const width = 0.58 * size * Math.max(...lines.map((line) => [...line].length)) + 12;
      const height = leading * lines.length + 8;
      const left = { start: -6, middle: -width / 2, end: 6 - width }[anchor];
      const style = `stroke:${paint(color)};fill:color-mix(in srgb, ${paint(color)} 10%, var(--lc-paper))`;
      group.append(svg("rect", { x: left, y: -height / 2, width, height, rx: 6, style, "stroke-width": 1.5 }));
    }
    const style = `fill:${lettering(color)};font-size:${size}px`;
    lines.forEach((line, i) => {
      const y = (i - (lines.length - 1) / 2) * leading;
      group.append(svg("text", { y, dy: "0.35em", style, "text-anchor": anchor, class: !boxed && "lc-halo" }, line));
    });
    return group;
  },

  image({ href, smooth, opacity }, _at, { width, height }) {
    const style = smooth ? null : "image-rendering:pixelated";
    return svg("image", { href, width, height, opacity, style, preserveAspectRatio: "none" });
  },
};

/** A mark in miniature, for the legend. */
export function swatch(mark) {
  const sample = {
    points: { xy: [11, 7], radius: mark.shape === "ring" ? 5.5 : 4 },
    area: { rings: [[3, 1, 19, 1, 19, 13, 3, 13]], opacity: Math.max(mark.opacity, 0.3) },
  }[mark.kind] ?? { xy: [1, 7, 21, 7] };
  const drawn = MARKS[mark.kind]({ ...mark, ...sample }, (x, y) => [x, y]);
  return svg("svg", { width: 22, height: 14, "aria-hidden": "true" }, drawn);
}
