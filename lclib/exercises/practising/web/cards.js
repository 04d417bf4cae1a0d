// One turn on screen: a question's choices, or a drill's paper.

import { html } from "../../../web/dom.js";
import { drawSketches } from "../../drills/web/boxes.js";
import { button, fromBook, note, row } from "./parts.js";
import { shuffled } from "./planning.js";

export const isRight = (question, { choice }) => choice === question.choices[0].value;

/** A question, whose card says nothing of what is right until `show(choice, true)`. */
export function questionCard(item, { id }, host, choose) {
  const name = `lc-turn-${id}`, [right] = item.choices;
  const choices = shuffled(item.choices, id).map((choice, i) => {
    const letter = String.fromCharCode(65 + i), { value } = choice;
    const input = html("input", { type: "radio", name, id: name + letter, value, onchange: () => choose(value) });
    const label = fromBook("label", { for: input.id }, `<strong>${letter}.</strong> ${choice.text}`);
    return { ...choice, letter, input, node: html("div", { class: "lc-choice" }, input, label) };
  });
  const node = html(
    "div",
    { class: "lc-quiz" },
    fromBook("div", { id: name, class: "lc-asked" }, item.question),
    html("div", { role: "radiogroup", "aria-labelledby": name }, ...choices.map((choice) => choice.node)),
  );
  host.typeset(node);

  function show(chosen, isOver) {
    for (const { value, why, input, node } of choices) {
      Object.assign(input, { checked: value === chosen, disabled: isOver });
      if (!isOver || node.matches(".lc-right, .lc-wrong") || ![chosen, right.value].includes(value)) continue;
      const [kind, verdict] = value === right.value ? ["lc-right", "✓ Right."] : ["lc-wrong", "✗ Not this one."];
      node.classList.add(kind);
      host.typeset(node.appendChild(fromBook("div", { class: "lc-why" }, `<strong>${verdict}</strong> ${why}`)));
    }
  }
  return { node, show, rightLetter: choices.find(({ value }) => value === right.value).letter };
}

/** What Python is asked for a turn's problem, and for a verdict if anything is `typed`. */
export const requestFor = ({ recipe }, { id, numbers }, typed = null) => ({ recipe, numbers, seed: id, typed });

/**
 * A drill, as displaying.py frames one. Once `fetch()` gives Python's reply, `ready(reply, paper)` finishes the card.
 * `wayOut` is a button for when Python fails.
 */
export function drillCard({ name, recipe }, host, fetch, ready, wayOut = null) {
  const status = html("div", { role: "status" });
  const title = html("div", { class: "lc-drill-title" }, html("strong", {}, recipe.title));
  const node = html("div", { class: "lc-drill", role: "group", "aria-label": recipe.title, "data-name": name }, title);

  async function fill() {
    node.dataset.state = "running";
    status.replaceChildren(note("Fetching your numbers… ", host.meter));
    const reply = await fetch();
    delete node.dataset.state;
    if (reply.trouble) return status.replaceChildren(note(reply.trouble), row(button("Try again", fill), wayOut));
    const paper = fromBook("div", { class: "lc-paper" }, reply.problem);
    node.dataset.drill = JSON.stringify({ recipe, numbers: reply.numbers });
    status.replaceWith(paper);
    drawSketches(paper);
    ready(reply, paper);
    host.typeset(node);
  }
  node.append(status);
  fill();
  return node;
}

export const workingFold = ({ working }) =>
  html("details", { class: "lc-working" }, html("summary", {}, "The working"), fromBook("div", {}, working));

/** Of a verdict, only what it says of empty and unreadable boxes. Null if there are none. */
export function formOnly({ steps }) {
  const isUnfit = ({ state }) => state === "blank" || state === "unreadable";
  if (!steps.some(isUnfit)) return null;
  return steps.map((step) => (isUnfit(step) ? { ...step, words: step.words || "It is empty." } : {}));
}
