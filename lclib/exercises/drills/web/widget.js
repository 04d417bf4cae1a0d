// A drill in a notebook. The kernel draws and marks it, and KaTeX sets its maths.

import { setMaths } from "../../../web/formulas.js";
import { drawSketches, fillIn, markSteps, verdictNode } from "./boxes.js";
import { mountDrill } from "./drill.js";
import { askingKernel, keepKeys } from "./kernel.js";

/** In homework the answers are in the cell, and the boxes show how they are read. */
function showReading(root, { typed, verdict }) {
  drawSketches(root);
  fillIn(root, typed);
  markSteps(root, verdict.steps);
  root.querySelectorAll(".lc-boxes input").forEach((input) => (input.disabled = true));
  root.querySelector("[role=status]").append(verdictNode(verdict));
  root.dataset.state = verdict.state;
}

function render({ el, model }) {
  const kept = {
    get: () => model.get("kept"),
    set: (value) => (model.set("kept", value), model.save_changes()),
    watch: (changed) => model.on("change:kept", changed),
  };
  el.innerHTML = model.get("html");
  keepKeys(el);
  setMaths(el);
  if (model.get("reading").verdict) return showReading(el.firstChild, model.get("reading"));
  mountDrill(el.firstChild, { ask: askingKernel(model), typeset: setMaths, kept });
}

export default { render };
