// A drill for practice, in a page or in a notebook. Python draws and marks it (serving.py), and this shows the result.

import { html } from "../../../web/dom.js";
import { drawSketches, easeTyping, fillIn, isBlank, markSteps, typedIn, verdictNode } from "./boxes.js";

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * Bring to life a `root` that displaying.py wrote.
 *   ask(request)   promises serving.py's reply, or `{trouble}`
 *   typeset(node)  sets the maths in new HTML
 *   kept           `get()`, `set(value)` and `watch(changed)` of {numbers, typed, checked, solved}
 *   touched()      hears that an answer has been begun
 *   buttons        stand in the place of Another, and `beside` after them
 * `checked` says that Check was pressed on this very typing, and `solved` that some draw has been got right.
 */
export function mountDrill(root, { ask, typeset, kept, touched = () => {}, buttons = null, beside = null }) {
  const { recipe, numbers: first } = JSON.parse(root.dataset.drill);
  const paper = root.querySelector(".lc-paper"), working = root.querySelector(".lc-working");
  const opening = { numbers: first, problem: paper.innerHTML, working: working.lastChild.innerHTML };
  let shown = first; // the numbers on the paper
  let told = null; // the last verdict, with the `numbers` and the `typed` that it is of
  let busy = false, trouble = "", undo = null, seen = false;

  const now = () => ({ numbers: first, typed: {}, ...kept.get() });
  const keep = (changes) => kept.set({ ...now(), ...changes });
  const button = (label, onclick, more) => html("button", { type: "button", onclick, ...more }, label);
  const status = html("div", { role: "status" }), go = button("Check", check, { class: "lc-go" });
  root.querySelector(".lc-folds").before(
    html("div", { class: "lc-bar" }, go, ...buttons ?? [button("Another", another)], beside),
    status,
  );

  function show({ numbers, problem, working: steps }) {
    if (same(numbers, shown)) return;
    [shown, paper.innerHTML, working.lastChild.innerHTML, working.open] = [numbers, problem, steps, false];
    drawSketches(paper);
    typeset(root);
  }

  /** Ask Python, and hand a reply to `then` unless the numbers have changed meanwhile. */
  async function request(about, then) {
    if (busy) return;
    const { numbers } = now();
    [busy, trouble] = [true, ""];
    render();
    const reply = await ask({ recipe, ...about });
    trouble = reply.trouble ?? "";
    if (!trouble && same(numbers, now().numbers)) {
      show(reply);
      told = reply.verdict && { ...reply.verdict, numbers: reply.numbers, typed: about.typed };
      then(reply);
    }
    busy = false;
    render();
  }

  function check() {
    const typed = typedIn(paper);
    undo = null;
    request({ numbers: shown, typed }, ({ verdict }) => {
      const solved = Boolean(now().solved) || verdict?.state === "passed";
      if (!isBlank(typed) && same(typed, now().typed)) keep({ checked: true, solved });
    });
  }

  function another() {
    const before = now(), isDone = told?.state === "passed" && same(told.typed, before.typed);
    request({}, ({ numbers }) => {
      undo = isBlank(before.typed) || isDone ? null : before;
      keep({ numbers, typed: {}, checked: false });
      paper.tabIndex = -1;
      paper.focus({ preventScroll: true }); // a screen reader goes on with the new statement
      paper.scrollIntoView({ block: "nearest" });
    });
  }

  /** Stored numbers, and a verdict that was on screen, are worked out again once the drill is in view. */
  function catchUp({ numbers, typed, checked }) {
    if (same(numbers, first)) show(opening);
    const behind = !same(numbers, shown) || (checked && !(same(told?.numbers, numbers) && same(told.typed, typed)));
    if (!behind || !seen || busy || trouble) return;
    request({ numbers, typed: checked ? typed : null }, (reply) => {
      if (!same(reply.numbers, numbers)) keep({ numbers: reply.numbers, typed: {}, checked: false });
    });
  }

  function render() {
    catchUp(now());
    const { numbers, typed } = now(), ready = same(numbers, shown);
    paper.inert = !ready;
    fillIn(paper, ready ? typed : {});
    const verdict = ready && same(told?.numbers, numbers) ? told : null, onScreen = typedIn(paper);
    // A step keeps its mark until it, or one before it, is changed.
    const changed = Object.keys(onScreen).findIndex((step) => !same(onScreen[step], verdict?.typed[step]));
    markSteps(paper, verdict?.steps.slice(0, changed < 0 ? undefined : changed));
    const state = busy ? "running" : verdict && changed < 0 && verdict.state;
    state ? (root.dataset.state = state) : delete root.dataset.state;
    const words = html("div");
    if (trouble) words.append(trouble);
    else if (busy) words.append(ready ? "One moment…" : "Fetching your numbers…");
    else if (verdict && changed < 0) words.append(verdictNode(verdict));
    else if (verdict?.state === "failed") {
      words.append(html("div", { class: "lc-before" }, "Before your change:", verdictNode(verdict)));
    } else if (undo) {
      words.append("New numbers. ", button("Go back", () => ((go.focus()), kept.set(undo), (undo = null), render())));
    }
    if (words.innerHTML !== status.innerHTML) status.replaceChildren(...words.childNodes);
  }

  paper.addEventListener("input", () => keep({ typed: typedIn(paper), checked: false }));
  paper.addEventListener("focusin", touched);
  easeTyping(paper, check);
  new IntersectionObserver((entries) => {
    if (!seen && entries.some((entry) => entry.isIntersecting)) (seen = true), render();
  }).observe(root);
  kept.watch(render);
  drawSketches(paper);
  // What was typed before this script had started is the newest work.
  if (!isBlank(typedIn(paper)) && same(now().numbers, first)) keep({ typed: typedIn(paper), checked: false });
  render();
  return { checkAgain: () => ((told = null), render()) };
}
