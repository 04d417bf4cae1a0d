// A scene: panels, and the words and numbers below them (see scene.py).

import { html } from "../../web/dom.js";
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

/** Each piece of a scene's lettering, by name, with a rough measure of the room that it takes. */
function lettering({ says, numbers, table, panels }) {
  const sum = (items, length) => items.reduce((total, item) => total + length(item), 0);
  const pieces = [
    ["says", says, says.length],
    ["numbers", numbers, sum(numbers, ([name, value]) => 4 + Math.max(name.length, 1.2 * value.length))],
    ["table", table, sum(table, (row) => 100 + row.join("").length)],
  ];
  panels.forEach(({ frame, marks }, i) => {
    const labelled = marks.filter((mark) => mark.label);
    pieces.push([`title ${i}`, frame.title, frame.title.length]);
    pieces.push([`legend ${i}`, labelled, sum(labelled, (mark) => 5 + mark.label.length)]);
    pieces.push([`margin ${frame.size}`, leftMargin(frame), leftMargin(frame)]);
  });
  return pieces;
}

/**
 * A scene on the page: `show(scene)` draws it. Each piece of lettering keeps the room that it needs
 * in the wordiest scene that `expect` or `show` has been given, so that nothing jumps.
 */
export function createScene() {
  const row = html("div", { class: "lc-panels" });
  const says = html("div", { class: "lc-says", role: "status" });
  const numbers = html("dl", { class: "lc-numbers" });
  const table = html("div", { class: "lc-table", role: "group", "aria-label": "Table of numbers" });
  const words = html("div", { class: "lc-words" }, says, numbers, table);
  const panels = [];
  const longest = new Map(); // for each piece, its three longest versions as [length, content]
  let shown, cap, records = 0;

  const version = (name, rank) => (longest.get(name)[rank] ?? longest.get(name)[0])[1];
  const fitted = (i) => ({ ...shown.panels[i], cap, margin: version(`margin ${shown.panels[i].frame.size}`, 0) });

  function expect(scene) {
    for (const [name, content, length] of lettering(scene)) {
      const known = longest.get(name) ?? [];
      if (known.some(([other]) => other === length) || length < known[2]?.[0]) continue;
      if (!(length < known[0]?.[0])) records++;
      longest.set(name, [...known, [length, content]].sort((a, b) => b[0] - a[0]).slice(0, 3));
    }
  }

  function write(scene) {
    if (says.textContent !== scene.says) says.textContent = scene.says;
    numbers.replaceChildren(...drawNumbers(scene.numbers));
    table.replaceChildren(...(scene.table.length ? [drawTable(scene.table)] : []));
  }

  function draw() {
    panels.forEach((panel, i) => panel.show(fitted(i)));
    write(shown);
  }

  /** Try the longest lettering in the present layout, keep its room, and tell where the panels lie. */
  function reserve() {
    const nodes = [says, numbers, table, ...row.querySelectorAll(".lc-title, .lc-legend")];
    const heights = nodes.map((node) => (node.removeAttribute("style"), 0));
    for (const rank of [2, 1, 0]) {
      write(Object.fromEntries(["says", "numbers", "table"].map((name) => [name, version(name, rank)])));
      panels.forEach((panel, i) => panel.letter(version(`title ${i}`, rank), version(`legend ${i}`, rank)));
      nodes.forEach((node, i) => (heights[i] = Math.max(heights[i], parseFloat(getComputedStyle(node).height) || 0)));
    }
    nodes.forEach((node, i) => heights[i] && (node.style.minHeight = `${heights[i]}px`));
    return panels.map((panel, i) => ({
      ...fitted(i),
      cap: undefined,
      room: panel.remeasure(),
      top: panel.node.offsetTop,
    }));
  }

  const cramped = () => table.scrollWidth > table.clientWidth + 1;
  return {
    node: html("div", { class: "lc-scene" }, row, words),
    row,
    words,
    expect,
    reserve,
    cramped,
    sizes: () => shown.panels.map(({ frame }) => frame.size),
    /** It changes when the layout should. */
    outline: () => shown && `${records} ${shown.panels.map(({ frame }) => frame.size + frame.aspect.toFixed(2))}`,
    /** Draw again, with no plot taller than `height`. */
    draw(height) {
      cap = height;
      cramped() ? (table.tabIndex = 0) : table.removeAttribute("tabindex");
      draw();
    },
    show(scene) {
      shown = scene;
      expect(scene);
      while (panels.length > scene.panels.length) panels.pop().node.remove();
      while (panels.length < scene.panels.length) {
        panels.push(createPanel());
        row.append(panels.at(-1).node);
      }
      draw();
    },
  };
}
