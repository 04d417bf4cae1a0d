// Small square pictures of numbers, and numbers as text.

import { html } from "../../web/dom.js";
import { largest } from "./model.js";

export const rgb = (hex) => [1, 3, 5].map((i) => parseInt(hex.slice(i, i + 2), 16));

/** A number with a true minus sign, in powers of ten if it is huge. */
export function written(value, decimals = 2) {
  const text = Math.abs(value) < 1e4 ? value.toFixed(decimals) : value.toExponential(0).replace("+", "");
  return text.replace(/^-(?=[0.]*$)/, "").replace("-", "−");
}

/** A square canvas, from `pixel(i)`, which gives [[red, green, blue], opacity], row by row. */
export function paintPixels(canvas, count, pixel) {
  const side = Math.sqrt(count);
  const image = new ImageData(side, side);
  for (let i = 0; i < count; i++) {
    const [color, opacity] = pixel(i);
    image.data.set(color, 4 * i);
    image.data[4 * i + 3] = 255 * opacity;
  }
  if (canvas.width !== side) canvas.width = canvas.height = side;
  canvas.getContext("2d").putImageData(image, 0, 0);
}

/** A captioned picture: one hue above zero and another below, at full strength from `limit` on. */
export function createTile(colors) {
  const canvas = html("canvas", { role: "img" });
  const caption = html("span");
  return {
    node: html("div", { class: "lc-tile" }, canvas, caption),
    show(values, text, alt, limit = largest(values), hues = ["blue", "orange"]) {
      const [above, below] = hues.map((hue) => rgb(colors[hue]));
      paintPixels(canvas, values.length, (i) => [values[i] > 0 ? above : below, Math.abs(values[i]) / limit]);
      canvas.setAttribute("aria-label", alt);
      caption.textContent = text;
    },
  };
}
