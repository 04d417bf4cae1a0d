// The practice page, with the page's Python, MathJax and the reader's work. book/practice.py writes its bank.

import { mountPractice } from "../../exercises/practising/web/practice.js";
import { askAboutDrill, typeset } from "./drills.js";
import { loadingNode } from "./replies.js";

export function mountPracticePage(python, work) {
  const root = document.querySelector(".lc-practice");
  if (!root) return;
  const script = root.nextElementSibling, bank = JSON.parse(script.textContent);
  const links = script.nextElementSibling.content.children;
  bank.items.forEach((item, i) => (item.href = links[i].getAttribute("href")));
  const ask = (request) => askAboutDrill(python, request);
  mountPractice(root, bank, { kept: work, ask, typeset, warm: python.start, meter: loadingNode(python) });
}
