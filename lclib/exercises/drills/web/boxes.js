// The boxes of a drill's steps, as worksheet.py writes them: reading, filling and marking them, and the picture beside them.

import { createPanel } from "../../../explore/web/panel.js";
import { html, widgetRoot } from "../../../web/dom.js";

const TAGS = { right: "✓", follows: "✓ follows", wrong: "✗", unreadable: "?" };

const rungs = (paper) => [...paper.querySelectorAll(".lc-rung")];
const inputs = (within) => [...within.querySelectorAll("input")];

/** What is in the boxes: each step's texts, row by row. */
export const typedIn = (paper) =>
  Object.fromEntries(rungs(paper).map((rung) => [rung.dataset.step, inputs(rung).map(({ value }) => value)]));

export const isBlank = (typed) => !Object.values(typed ?? {}).flat().some((text) => text.trim());

export function fillIn(paper, typed) {
  for (const rung of rungs(paper)) {
    inputs(rung).forEach((input, i) => {
      const text = typed?.[rung.dataset.step]?.[i] ?? "";
      if (input.value !== text) input.value = text;
    });
  }
}

/** Show a finding (see marking.py) at each step that has one, and clear the others. */
export function markSteps(paper, findings = []) {
  rungs(paper).forEach((rung, i) => {
    const { state = "", faulty = [] } = findings[i] ?? {};
    Object.assign(rung.dataset, { found: state });
    rung.querySelector(".lc-rung-title").dataset.tag = TAGS[state] ?? "";
    inputs(rung).forEach((input, box) => (input.ariaInvalid = faulty.includes(box) ? "true" : null));
  });
}

/** A verdict in words: its summary, and what there is to say of each step. */
export function verdictNode({ state, unfinished, summary, steps }) {
  const said = steps.flatMap((
    { words },
    i,
  ) => (words ? [html("li", {}, html("strong", {}, `Step ${i + 1}. `), words)] : []));
  const [tone, sign] = state === "passed" ? ["good", "✓"] : unfinished ? ["open", "○"] : ["bad", "✗"];
  const list = said.length ? html("ul", {}, ...said) : null;
  return html("div", { class: "lc-told", "data-tone": tone }, html("strong", {}, `${sign} ${summary}`), list);
}

export function drawSketches(within) {
  for (const place of within.querySelectorAll(".lc-sketch:empty")) {
    const { node, show } = createPanel();
    place.append(widgetRoot("lc-sketched", node));
    show(JSON.parse(place.dataset.panel));
  }
}

/** Enter goes on to the next box, and from the last calls `done`. A phone's number pad gets the keys that it lacks. */
export function easeTyping(paper, done) {
  function key(text, label, change) {
    function onclick() {
      const input = document.activeElement;
      if (!paper.contains(input) || !input.matches("input")) return;
      input.value = change(input.value);
      input.dispatchEvent(new Event("input", { bubbles: true }));
    }
    const onmousedown = (event) => event.preventDefault(); // the box keeps the focus
    return html("button", { type: "button", tabindex: -1, "aria-label": label, onclick, onmousedown }, text);
  }
  const keys = html(
    "span",
    { class: "lc-extra-keys" },
    key("±", "Change the sign", (text) => (/^[-−]/.test(text) ? text.slice(1) : `-${text}`)),
    key("/", "Fraction bar", (text) => `${text}/`),
  );
  paper.addEventListener("focusin", ({ target }) => {
    if (target.matches("input")) target.closest(".lc-rung").querySelector(".lc-rung-title").append(keys);
  });
  paper.addEventListener("keydown", (event) => {
    if (!event.target.matches("input")) return;
    event.stopPropagation(); // the theme would turn the page at an arrow, and search at a /
    if (event.key !== "Enter") return;
    const all = inputs(paper), next = all[all.indexOf(event.target) + 1];
    event.preventDefault();
    next && !event.shiftKey ? next.focus() : done();
  });
}
