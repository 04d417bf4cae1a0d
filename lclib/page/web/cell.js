// A code cell that the reader can change and run: one of the chapter's, or one from their own notebook.

import { html } from "../../web/dom.js";
import { createBench } from "./bench.js";
import { stepsUnder } from "./lab.js";
import { changesUnder, wayBack } from "./notes.js";
import { aside, button, printedNode, replyNodes, worded } from "./replies.js";

export function mountCell(root, page, key) {
  const hasOutput = Boolean(root.querySelector(".cell_output"));
  const pictures = () => page.pictures.filter((picture) => picture.follows(key));
  const usesMnist = (key) => page.view().usesMnist(page.view().row(key));
  /** An edit far from MNIST must not set off its download and a long run. */
  const waits = (picture) => usesMnist(picture.key) && !usesMnist(key);

  async function after(signal) {
    for (const picture of pictures().filter((picture) => !waits(picture))) {
      if (!signal.aborted && (await picture.draw(signal))?.state === "stopped") return;
    }
  }

  /** A run's own outcome, and then that of the pictures which it draws. */
  function outcome(result) {
    const nodes = replyNodes(result), drawings = pictures().map((picture) => picture.drawing()).filter(Boolean);
    if (result.state === "stopped") return { state: "stopped", nodes };
    const broken = drawings.find(({ trouble }) => trouble), [first] = drawings;
    const printed = (broken ?? first)?.opening;
    if (printed) nodes.push(aside("Printed while drawing the picture:"), printedNode(printed));
    if (broken && result.state === "passed") {
      const trouble = worded({ ...broken.trouble, printed: "" }, broken.rows, key);
      trouble.summary = trouble.summary?.replace("An earlier cell that this one needs", "A cell that it needs");
      nodes.push(aside("This cell ran. The trouble came in drawing a picture that rests on it:"));
      return { state: trouble.state, nodes: [...nodes, ...replyNodes(trouble)] };
    }
    if (first && !broken) {
      nodes.push(aside("Your code now draws the picture. ", button("Show me", () => first.reveal())));
    }
    const waiting = !first && result.state === "passed" && pictures().find(waits);
    if (waiting) {
      const draw = button("Draw it", () => (waiting.draw(), waiting.reveal()));
      nodes.push(aside("A picture below runs this code on MNIST. ", draw));
    }
    return { state: result.state, nodes: nodes.length ? nodes : [aside("Done.")] };
  }

  function says(row, reply) {
    const { result, current, restsOn } = page.view().about(row), changed = row.edited || restsOn.length > 0;
    const ran = Boolean(reply || current || (result && changed && (row.edited || !result.edited)));
    root.classList.toggle("lc-ran", ran);
    root.classList.toggle("lc-outdated", changed);
    const note = page.isLab ? stepsUnder(page, row) : restsOn.length > 0 && [
      html(
        "span",
        {},
        "This cell rests on ",
        ...changesUnder(page, row),
        row.added ? ". " : ". The text describes the book's version. ",
      ),
      wayBack(page, restsOn, bench.focus),
    ];
    if (reply) return { state: reply.state, nodes: replyNodes(reply), note };
    if (current) return { ...outcome(result), note };
    const earlier = ran ? replyNodes(result) : [];
    if (earlier.length) {
      return {
        nodes: [
          aside("The code has changed since it ran. Before that:"),
          html("div", { class: "lc-stale" }, ...earlier),
        ],
        note,
      };
    }
    if (row.cell.outputs?.length) return { nodes: [aside("Its output from Jupyter stays in your download.")], note };
    const words = ran
      ? "The code has changed since it ran."
      : changed && hasOutput && "This is the book's output. Run the cell to see yours.";
    return { nodes: words ? [aside(words)] : [], note };
  }

  const { source } = page.view().row(key);
  const label = `Python code that you can change: ${source.split("\n")[0]}`, request = { task: "run" };
  const bench = createBench(root, page, key, { label, verb: "Run", reset: "Restore", request, after, says });
  if (/^(def|class) /m.test(source) && page.pictures.some((picture) => picture.uses(key))) {
    bench.bar.querySelector(".lc-loading").before(
      html("span", { class: "lc-invite" }, "This code draws a picture below"),
    );
  }
  return bench;
}
