// A coding exercise: the reader's answer, and what `check` says of it.

import { html } from "../../web/dom.js";
import { createBench } from "./bench.js";
import { definition } from "./cells.js";
import { isBorrowed, loanButton, recheckButton, stepsUnder } from "./lab.js";
import { changesUnder, linkTo, wayBack } from "./notes.js";
import { aside, nameOf, replyNodes, withCode } from "./replies.js";

export function mountExercise(root, page, key) {
  const defined = definition(page.view().row(key).name);

  function notes(row) {
    const { restsOn } = page.view().about(row), rival = page.view().rival(row);
    const rests = restsOn.length > 0 && [
      html("span", {}, "This answer rests on ", ...changesUnder(page, row), ". "),
      wayBack(page, restsOn, bench.focus),
    ];
    return [
      ...page.isLab ? [row.edited && stepsUnder(page, row)] : rests || [],
      rival && html(
        "span",
        {},
        ...withCode(`\`${defined}\` is also defined in `),
        linkTo(page, rival, nameOf(rival)),
        ". Check tries the one here, but if you hand both in, that one is marked.",
      ),
    ];
  }

  function says(row, reply) {
    const { result, current } = page.view().about(row), note = notes(row);
    if (isBorrowed(row) && !reply && !(current && result.state === "failed")) {
      const words = "You have borrowed the book's version, so the later steps can go on. Your own code is kept above.";
      return { state: "borrowed", nodes: replyNodes({ state: "borrowed", heading: "Borrowed.", summary: words }) };
    }
    if (reply || current) return { state: (reply ?? result).state, nodes: replyNodes(reply ?? result), note };
    if (!result || !row.edited) return { nodes: [], note };
    // A mistake stays in view while it is being mended. Praise for other code does not.
    const earlier = result.state === "failed" && html("div", { class: "lc-stale" }, ...replyNodes(result));
    const what = `The code${page.isLab ? ", or a step that it calls," : page.isHandout ? " or the exercise" : ""}`;
    const words = `${what} has changed since it was checked. ${earlier ? "Before that:" : "Check it again."}`;
    return { nodes: [aside(words, ...page.isLab && !earlier ? [" ", recheckButton(page)] : []), earlier], note };
  }

  const label = `Your answer: the Python function ${defined}`, request = { task: "check", function: defined };
  const bench = createBench(root, page, key, { label, verb: "Check", reset: "Reset", request, says });
  if (!page.lends(page.view().row(key).name)) return bench;
  const loan = loanButton(page, key);
  bench.bar.querySelector(".lc-indent").before(loan.node);
  return { ...bench, render: () => (bench.render(), loan.render()) };
}
