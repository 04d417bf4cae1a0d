// From strokes to the 784 pixels of an MNIST digit. A stroke is a list of points [x, y].

import { clamp } from "./surface.js";

const SIDE = 28;
const BOX = 20;
const PEN = 2.5; // in pixels, whatever the size of the drawing

/** Pixels from 0 to 1, row by row, for strokes that are given in pixels. */
function inked(strokes) {
  const pixels = new Array(SIDE * SIDE).fill(0);
  for (const stroke of strokes) {
    stroke.forEach(([x1, y1], i) => {
      const [x0, y0] = stroke[Math.max(i - 1, 0)];
      const [dx, dy] = [x1 - x0, y1 - y0];
      const near = (a, b) => [Math.max(0, Math.floor(Math.min(a, b) - PEN)), Math.min(SIDE, Math.max(a, b) + PEN)];
      const [[left, right], [top, bottom]] = [near(x0, x1), near(y0, y1)];
      for (let row = top; row < bottom; row++) {
        for (let column = left; column < right; column++) {
          const [u, v] = [column + 0.5 - x0, row + 0.5 - y0];
          const along = clamp((u * dx + v * dy) / (dx * dx + dy * dy) || 0, 0, 1);
          const cover = clamp(PEN / 2 + 0.5 - Math.hypot(u - along * dx, v - along * dy), 0, 1);
          pixels[row * SIDE + column] = Math.max(pixels[row * SIDE + column], cover);
        }
      }
    });
  }
  return pixels;
}

const mapPoints = (strokes, change) => strokes.map((stroke) => stroke.map(change));

/** The pad from -1 to 1, just as it was drawn. */
export const pixelsAsDrawn = (strokes) => inked(mapPoints(strokes, ([x, y]) => [((1 + x) * SIDE) / 2, ((1 - y) * SIDE) / 2]));

/** Scaled to fit a 20 × 20 box, then moved by whole pixels to put the centre of mass at (14, 14). */
export function pixelsAsMnist(strokes) {
  const points = strokes.flat();
  const [low, high] = [Math.min, Math.max].map((pick) =>
    [0, 1].map((axis) => points.reduce((best, point) => pick(best, point[axis]), points[0][axis])),
  );
  const scale = (BOX - PEN) / (Math.max(high[0] - low[0], high[1] - low[1]) || 1);
  const boxed = mapPoints(strokes, ([x, y]) => [PEN / 2 + (x - low[0]) * scale, PEN / 2 + (high[1] - y) * scale]);
  const pixels = inked(boxed);
  const total = (weight) => pixels.reduce((sum, ink, i) => sum + ink * weight(i), 0);
  const shift = (place) => Math.round(SIDE / 2 - total(place) / total(() => 1));
  const [right, down] = [shift((i) => i % SIDE), shift((i) => Math.floor(i / SIDE))];
  return inked(mapPoints(boxed, ([x, y]) => [x + right, y + down]));
}
