// Bring a page to life: each `[data-cell]` becomes what its role says, and the reader's own cells join them.

import { html } from "../../web/dom.js";
import { confirmed } from "./asking.js";
import { mountCell } from "./cell.js";
import { isBoxes, placesOf } from "./cells.js";
import { mountExercise } from "./exercise.js";
import { mountFixed } from "./fixed.js";
import { isLab, lends } from "./lab.js";
import { mountPicture } from "./picture.js";
import { createPython } from "./python.js";
import { button } from "./replies.js";
import { viewOf } from "./view.js";
import { mountWriting } from "./writing.js";

const MOUNTS = {
  live: mountPicture,
  fixed: mountFixed,
  cell: mountCell,
  exercise: mountExercise,
  writing: mountWriting,
};

/** `data` is from listing.py. `load` is as in python.js, and `preview`, if there is one, sets a reader's Markdown. */
export function mountPage(data, work, load, preview) {
  const nodes = new Map([...document.querySelectorAll("[data-cell]")].map((node) => [node.dataset.cell, node]));
  const page = {
    work,
    preview,
    isHandout: Boolean(data.keys),
    isLab: isLab(data.notebook),
    lends: (name) => lends(data.notebook, name),
    python: createPython(load),
    view: () => viewOf(data, work),
    pictures: [],
    parts: new Map(), // what the reader can edit, by key
    render,
  };
  const own = new Map(), editable = (role) => ["cell", "exercise", "writing"].includes(role), renderers = [];
  let arranged = "";

  for (const [role, mount] of Object.entries(MOUNTS)) {
    for (const { id, key } of placesOf(data).filter((place) => place.role === role && nodes.has(place.id))) {
      const part = mount(nodes.get(id), page, key);
      renderers.push(part);
      if (role === "live") page.pictures.push(part);
      if (editable(role)) page.parts.set(key, part);
    }
  }

  /** An editor for a cell from a loaded notebook, for which the page has none. */
  function mountOwn({ key, isCode, added }) {
    async function remove() {
      if (await confirmed("Remove this cell from your work?", "Remove it")) {
        work.set({ [`cell:${key}`]: null, [`attachments:${key}`]: null, [`result:${key}`]: null });
      }
    }
    const body = html("div", { class: isCode ? "lc-cell" : "lc-writing" });
    const title = html(
      "div",
      { class: "lc-aside" },
      added ? "From your notebook" : "Your version of a cell, from your notebook",
    );
    title.append(button("Remove", remove));
    page.parts.set(key, (isCode ? mountCell : mountWriting)(body, page, key));
    own.set(key, html("div", { class: "lc-added" }, title, body));
  }

  /** Before the next cell if that can be found, or else after the nearest one above. */
  function arrange(rows) {
    let last = null;
    rows.forEach((row, i) => {
      const node = own.get(row.key), next = rows.slice(i).find((other) => !other.added);
      const section = row.id && document.getElementById(row.id)?.closest("section");
      if (!node) return (last = nodes.get(row.id) ?? section?.lastElementChild ?? last);
      if (nodes.has(next?.id)) nodes.get(next.id).before(node);
      else if (last) last.after(node);
      else ([...nodes.values()][0] ?? document.querySelector("article h1").nextElementSibling).before(node);
      last = node;
    });
  }

  function render() {
    const { rows } = page.view();
    const wanted = rows.filter((row) => row.edited && !isBoxes(row) && !(editable(row.role) && nodes.has(row.id)));
    for (const [key, node] of own) {
      if (wanted.some((row) => row.key === key && row.isCode === node.lastChild.matches(".lc-cell"))) continue;
      page.parts.get(key).leave?.();
      node.remove();
      own.delete(key);
      page.parts.delete(key);
    }
    for (const row of wanted) if (!own.has(row.key)) mountOwn(row), arranged = "";
    const order = rows.map((row) => row.key).join();
    if (order !== arranged) arrange(rows);
    arranged = order;
    for (const part of new Set([...renderers, ...page.parts.values()])) part.render();
  }

  work.watch(render);
  render();
  return page;
}
