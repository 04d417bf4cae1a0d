// A drill in a notebook. The kernel draws and marks it, and KaTeX sets its maths.

import { setMaths } from "../../../web/formulas.js";
import { mountDrill } from "./drill.js";

const PATIENCE = 15_000; // milliseconds
const SILENCE = "Python has not answered. Wait until the kernel is free, or if it was restarted, run this cell again.";

function render({ el, model }) {
  const waiting = new Map();
  model.on("msg:custom", ({ id, reply }) => waiting.get(id)?.(reply));
  const ask = (request) =>
    new Promise((resolve) => {
      const id = Math.random();
      waiting.set(id, resolve);
      setTimeout(resolve, PATIENCE, { trouble: SILENCE });
      model.send({ id, request });
    });
  const kept = {
    get: () => model.get("kept"),
    set: (value) => (model.set("kept", value), model.save_changes()),
    watch: (changed) => model.on("change:kept", changed),
  };
  el.innerHTML = model.get("html");
  el.addEventListener("focusin", ({ target }) => target.setAttribute("data-lm-suppress-shortcuts", "true"));
  setMaths(el);
  mountDrill(el.firstChild, { ask, typeset: setMaths, kept });
}

export default { render };
