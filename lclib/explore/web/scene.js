// A scene: panels, and the words and numbers below them (see scene.py).

import { html } from "./dom.js";
import { createPanel, leftMargin } from "./panel.js";

export function drawNumbers(numbers) {
  return numbers.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value)));
}

export function drawTable([header, ...rows]) {
  const heading = (text, scope) => (text ? html("th", { scope }, text) : html("td"));
  const line = ([name, ...cells]) => html("tr", {}, heading(name, "row"), ...cells.map((cell) => html("td", {}, cell)));
  return html(
    "table",
    {},
    html("thead", {}, html("tr", {}, ...header.map((text) => heading(text, "col")))),
    html("tbody", {}, ...rows.map(line)),
  );
}

/** A scene on the page: `show(scene)` draws it. */
export function createScene() {
  const row = html("div", { class: "lc-panels" });
  const says = html("div", { class: "lc-says", role: "status" });
  const numbers = html("dl", { class: "lc-numbers" });
  const table = html("div", { class: "lc-table", tabindex: 0, role: "group", "aria-label": "Table of numbers" });
  const panels = [];
  return {
    node: html("div", {}, row, says, numbers, table),
    show(scene) {
      while (panels.length > scene.panels.length) panels.pop().node.remove();
      while (panels.length < scene.panels.length) {
        panels.push(createPanel());
        row.append(panels.at(-1).node);
      }
      scene.panels.forEach((panel, i) => {
        const alike = scene.panels.filter(({ frame }) => frame.size === panel.frame.size);
        const margin = Math.max(...alike.map(({ frame }) => leftMargin(frame))); // so that they match in size
        panels[i].show({ ...panel, margin });
      });
      if (says.textContent !== scene.says) says.textContent = scene.says;
      numbers.replaceChildren(...drawNumbers(scene.numbers));
      table.replaceChildren(...(scene.table.length ? [drawTable(scene.table)] : []));
    },
  };
}
