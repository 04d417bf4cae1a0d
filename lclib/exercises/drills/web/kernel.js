// A widget's requests to the kernel, which draws and marks drills. See drill_widget.py.

const PATIENCE = 15_000; // milliseconds
const SILENCE = "Python has not answered. Wait until the kernel is free, or if it was restarted, run this cell again.";

/** Gives the function that promises serving.py's reply to a request, or `{trouble}`. */
export function askingKernel(model) {
  const waiting = new Map();
  model.on("msg:custom", ({ id, reply }) => waiting.get(id)?.(reply));
  return (request) =>
    new Promise((resolve) => {
      const id = Math.random();
      waiting.set(id, resolve);
      setTimeout(resolve, PATIENCE, { trouble: SILENCE });
      model.send({ id, request });
    });
}

/** JupyterLab takes keys for its shortcuts unless the focused element opts out. */
export const keepKeys = (el) =>
  el.addEventListener("focusin", ({ target }) => target.setAttribute("data-lm-suppress-shortcuts", "true"));
