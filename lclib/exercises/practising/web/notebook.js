// Practice in a notebook. The kernel draws and marks its drills, and this browser keeps its record.

import { html } from "../../../web/dom.js";
import { setMaths } from "../../../web/formulas.js";
import { createStore, REFUSED } from "../../../web/store.js";
import { askingKernel, keepKeys } from "../../drills/web/kernel.js";
import { mountPractice } from "./practice.js";

function render({ el, model }) {
  const store = createStore(), root = html("div", { class: "lc-practice" }), alarm = html("div", { role: "alert" });
  const entries = () => store.get("practice", "record") ?? {};
  const kept = {
    get: (key) => entries()[key] ?? null,
    all: (kind) =>
      Object.entries(entries()).filter(([key, value]) => value && key.startsWith(`${kind}:`))
        .map(([key, value]) => [key.slice(kind.length + 1), value]),
    set: (changes) => alarm.textContent = store.set("practice", "record", { ...entries(), ...changes }) ? "" : REFUSED,
    watch: (changed) => store.watch(() => root.isConnected && changed(), "practice", "record"),
  };
  el.append(root, alarm);
  keepKeys(el);
  mountPractice(root, model.get("bank"), { kept, ask: askingKernel(model), typeset: setMaths });
}

export default { render };
