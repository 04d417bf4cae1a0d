// A code cell of the chapter, which the reader can change and run.

import { html } from "../../explore/web/dom.js";
import { button, createBench } from "./bench.js";

/** Later cells see this one as it was last run, as in a notebook: `cell.ran` holds that. */
export function mountCell(root, page, index) {
  const { python, cells, pictures } = page;
  const cell = cells[index];
  const redraw = (signal) => Promise.all(pictures.map((picture) => picture.update(signal)));

  async function act(code, signal) {
    const live = pictures.map((picture) => picture.index);
    const reply = await python.ask({ task: "run", cells: page.sources().with(index, code), index, live }, signal);
    root.classList.add("lc-ran");
    if (!reply.uses) return reply; // it did not run to an end
    cell.ran = code === cell.source ? undefined : code;
    for (const picture of pictures) picture.uses = reply.uses[picture.index];
    const trouble = (await redraw(signal)).find(Boolean);
    if (reply.state !== "passed") return reply;
    if (trouble) return { ...trouble, printed: reply.printed };
    const moved = cell.ran === undefined ? null : pictures.find((picture) => picture.uses.includes(index));
    const words = moved ? ["Your code now draws the picture. ", button("Show me", moved.reveal)] : ["Done."];
    return { ...reply, more: moved || !reply.printed ? [html("div", { class: "lc-aside" }, ...words)] : [] };
  }

  function restored() {
    cell.ran = undefined;
    root.classList.remove("lc-ran");
    redraw();
  }

  const item = ["cell", `${page.name}/${cell.id}`];
  const label = `Python code that you can change: ${cell.source.split("\n")[0]}`;
  const bench = createBench(root, page, {
    original: cell.source,
    item,
    label,
    verb: "Run",
    reset: "Restore",
    act,
    restored,
  });
  cell.restore = bench.restore;
  if (/^(def|class) /m.test(cell.source) && pictures.some((picture) => picture.uses.includes(index))) {
    bench.bar.querySelector(".lc-loading").before(
      html("span", { class: "lc-invite" }, "This code draws a picture below"),
    );
  }
}
