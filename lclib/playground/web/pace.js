// Training in slices of a frame, so that the page stays responsive.

import { clamp } from "./surface.js";

export const LAP = 1000; // training pauses by itself after every LAP epochs
const SLICE = 6; // milliseconds of training in a frame

/** Slow at first, while the most changes. */
const epochsPerSecond = (epoch) => Math.min(4 + epoch, 150);

/**
 * Trains `current()` between `start()` and `stop()`. It calls `progressed(time)` after each slice,
 * and `stopped()` if it stops by itself.
 */
export function createPacer(node, current, progressed, stopped) {
  let request = null;
  let before;
  let owed; // epochs

  function frame(time) {
    const run = current();
    const [begin, lapEnd] = [performance.now(), LAP * (Math.floor(run.epoch / LAP) + 1)];
    const over = () => !run.possible || run.diverged || run.epoch >= lapEnd || !node.isConnected;
    owed = Math.min(owed, 0) + (epochsPerSecond(run.epoch) * clamp(time - before, 0, 100)) / 1000;
    before = time;
    while (owed > 0 && !over() && performance.now() - begin < SLICE) {
      const { epoch } = run;
      run.advance();
      owed -= run.epoch - epoch;
    }
    request = over() ? null : requestAnimationFrame(frame);
    request ? progressed(time) : stopped();
  }

  return {
    running: () => request !== null,
    start() {
      [before, owed] = [performance.now(), 0];
      request = requestAnimationFrame(frame);
    },
    stop() {
      cancelAnimationFrame(request);
      request = null;
    },
  };
}

/** Run a generator in slices of a frame, and pass on all that it yields. Returns a function that stops it. */
export function inSlices(generator, heard) {
  let request;
  function frame() {
    const begin = performance.now();
    while (performance.now() - begin < 2 * SLICE) {
      const { value, done } = generator.next();
      if (done) return;
      if (value) heard(value);
    }
    request = requestAnimationFrame(frame);
  }
  frame();
  return () => cancelAnimationFrame(request);
}
