// The drills of a book's page, with the page's Python, MathJax and the reader's work.

import { mountDrill } from "../../exercises/drills/web/drill.js";
import styles from "../../explore/web/widget.css" with { type: "text" };
import { html } from "../../web/dom.js";
import { loadingNode } from "./replies.js";

/** Promises serving.py's reply to a request, or `{trouble}`. */
export async function askAboutDrill(python, request, task = "drill") {
  const options = { signal: new AbortController().signal, seconds: () => 30 };
  const reply = await python.ask({ task, cells: [], request }, options);
  return reply.drill ?? { trouble: [reply.summary, reply.detail].filter(Boolean).join(" ") };
}

/** Whatever scrolls sideways, such as a long formula on a phone, can be reached by keyboard. */
const scrollers = new ResizeObserver((entries) => {
  for (const { target } of entries) if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
});

export async function typeset(node) {
  const { MathJax } = globalThis;
  await MathJax?.startup?.promise?.then(() => MathJax.typesetPromise([node]));
  node.querySelectorAll("p, div.math").forEach((each) => scrollers.observe(each));
}

export function mountDrills(python, work) {
  const roots = document.querySelectorAll(".lc-drill[data-drill]");
  if (document.querySelector(".lc-drill, .lc-practice")) document.head.prepend(html("style", {}, styles));
  for (const root of roots) {
    const key = `drill:${root.dataset.name}`;
    mountDrill(root, {
      ask: (request) => askAboutDrill(python, request),
      typeset,
      kept: { get: () => work.get(key), set: (value) => work.set({ [key]: value }), watch: work.watch },
      touched: () => (root.classList.add("lc-touched"), python.start()),
      beside: loadingNode(python),
    });
    typeset(root);
  }
}
