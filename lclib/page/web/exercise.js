// A coding exercise: the reader's answer, and what `check` says of it.

import { createBench } from "./bench.js";
import { definition } from "./carrying.js";

/** `page` has the page's `python`, `store`, `cells` and their present `sources()`. */
export function mountExercise(root, page, index) {
  const { python, store, cells } = page;
  const { source: original, exercise: name, key } = cells[index];
  const item = ["answer", name];
  const defined = definition(name);

  async function act(code, signal) {
    const request = { task: "check", cells: page.sources().with(index, code), index, function: defined, key };
    const reply = await python.ask(request, signal);
    if (reply.context && store.get(...item)?.code === code) {
      const context = reply.context.filter(([cell]) => !cells[cell].exercise).map(([, text]) => text);
      store.set(...item, { code, passed: reply.state === "passed", context: context.join("\n") });
    }
    return reply;
  }

  const label = `Your answer: the Python function ${defined}`;
  const bench = createBench(root, page, { original, item, label, verb: "Check", reset: "Reset", act });
  if (store.get(...item)?.passed) {
    bench.show({ state: "passed", heading: `${defined}: correct`, summary: "when you last checked it." });
  }
}
