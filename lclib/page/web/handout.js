// The script of a web handout. Its download is the handout's own notebook, with the work in place.

import { createCarrier } from "./carrying.js";
import { marks } from "./cells.js";
import { mountHomework } from "./homework.js";
import { mountPage } from "./mounting.js";
import { answerHtml, statementHtml } from "../../web/prose.js";
import { pageNotebook } from "./saving.js";
import { openStorage } from "./storage.js";
import { openWork } from "./work.js";

const page = globalThis.lcPage, identity = marks(page.notebook).assignment;
const all = (selector) => [...document.querySelectorAll(selector)];

const dark = matchMedia("screen and (prefers-color-scheme: dark)");
dark.onchange = () => (document.documentElement.dataset.theme = dark.matches ? "dark" : "light");
dark.onchange();

for (const text of all(".lc-source")) {
  text.innerHTML = statementHtml(text.textContent);
  text.className = "";
}

async function begin() {
  const work = await openWork((heard) =>
    openStorage({ scope: `handout/${identity}`, former: `handout/${page.name}` }, heard)
  );
  const carrier = await createCarrier(work, {
    file: `${page.name}.ipynb`,
    label: "Download to hand in",
    what: "this handout",
    identity,
    inherits: page.inherits,
    write: () => pageNotebook(page, work),
    pagesFor: () => [page],
  });
  const files = (kind) => all(`[data-${kind}]`).map((file) => [file.dataset[kind], file.text]);
  const runtime = () => ({ files: Object.fromEntries(files("file")), keys: page.keys });
  const mnist = all("[data-mnist]").length ? () => files("mnist") : null;
  const mounted = mountPage(page, work, { runtime, mnist }, answerHtml);
  if (page.drills) mountHomework(mounted, identity, page.drills);
  document.querySelector("header > div").append(carrier);
}

begin();
