// A mock exam: its turns, the last look before it is handed in, and the marked paper.

import { html } from "../../../web/dom.js";
import { easeTyping, fillIn, isBlank, markSteps, typedIn, verdictNode } from "../../drills/web/boxes.js";
import { drillCard, formOnly, isRight, questionCard, requestFor, workingFold } from "./cards.js";
import { button, chapterOf, count, heading, leading, note, refill, row, taught } from "./parts.js";
import { attemptAt, turnOf } from "./record.js";

const KEY = "mock:exam";
const MINUTES = { question: 1.5, drill: 6 };

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const isBegun = ({ choice, typed }) => Boolean(choice) || !isBlank(typed);
const titleOf = (item) => item.recipe?.title ?? `Question on ${chapterOf(item)}`;
const itemsOf = (host, { turns }) => turns.map(({ item }) => host.item(item));

export const minutesFor = (items) => 5 * Math.ceil(sum(items.map(({ kind }) => MINUTES[kind])) / 5);

/** Such as "14 of 22 points". */
export const scoreOf = (host, exam) =>
  `${+sum(exam.turns.map(({ points }) => points)).toFixed(2)} of ${
    count(sum(itemsOf(host, exam).map(({ points }) => points)), "point")
  }`;

/** One turn, with no word on whether it is right. */
export function examScreen(host, exam, at, go) {
  const first = exam.turns[at], item = host.item(first.item), turns = () => host.stored(KEY)?.turns ?? [];
  const get = () => turns().find(({ id }) => id === first.id) ?? first;
  function set(changes) {
    const now = host.kept.get(KEY), changed = (turn) => (turn.id === first.id ? turnOf({ ...turn, ...changes }) : turn);
    if (now && !now.ended) host.kept.set({ [KEY]: { ...now, turns: now.turns.map(changed) } });
  }
  const next = leading(at + 1 < exam.turns.length ? "Next" : "Finish", () => go("exam", at + 1));

  function question() {
    const card = questionCard(item, first, host, (choice) => set({ choice }));
    host.watch(() => card.show(get().choice, false));
    return card.node;
  }
  const drill = () =>
    drillCard(item, host, () => host.ask(requestFor(item, first)), ({ numbers }, paper) => {
      if (JSON.stringify(numbers) !== JSON.stringify(get().numbers)) set({ numbers, typed: {} });
      paper.addEventListener("input", () => set({ typed: typedIn(paper) }));
      easeTyping(paper, () => next.focus());
      host.watch(() => fillIn(paper, get().typed));
    });

  const top = html(
    "div",
    { class: "lc-top" },
    heading(`Mock exam: ${at + 1} of ${exam.turns.length}`),
    button("Overview", () => go("exam", exam.turns.length)),
  );
  const label = html("div", { class: "lc-label" }, count(item.points, "point"));
  const foot = html("div", { class: "lc-foot" }, at ? button("Back", () => go("exam", at - 1)) : html("span"), next);
  return [top, label, item.kind === "drill" ? drill() : question(), foot];
}

/** Which turns are unanswered or can't be read, and the button that has them all marked. */
export function overviewScreen(host, exam, go) {
  const items = itemsOf(host, exam), status = html("div", { role: "status" });
  const replies = () =>
    exam.turns.map((turn, i) =>
      items[i].recipe && isBegun(turn) ? host.ask(requestFor(items[i], turn, turn.typed)) : Promise.resolve({})
    );

  function line(coming, i) {
    const turn = exam.turns[i], words = html("span", {}, isBegun(turn) ? "answered" : "not answered");
    const node = button(html("span", {}, `${i + 1}. ${titleOf(items[i])}`), () => go("exam", i));
    node.dataset.is = isBegun(turn) ? "answered" : "open";
    if (items[i].recipe && isBegun(turn)) words.textContent = "begun";
    coming.then(({ verdict }) => {
      if (!verdict) return;
      const steps = formOnly(verdict), odd = steps?.findIndex(({ state }) => state === "unreadable");
      words.textContent = !steps ? "answered" : odd < 0 ? "has empty boxes" : `step ${odd + 1} can't be read`;
      if (steps) node.dataset.is = "open";
    });
    node.append(" ", words);
    return html("li", {}, node);
  }

  async function handIn() {
    refill(status, note("Marking… ", host.meter));
    const marked = await Promise.all(replies()), trouble = marked.find((reply) => reply.trouble)?.trouble;
    if (trouble) return refill(status, note(trouble));
    if (!status.isConnected) return; // the reader has gone back to an answer
    const right = (turn, i) => (items[i].recipe ? marked[i].verdict?.state === "passed" : isRight(items[i], turn));
    const points = (turn, i) => marked[i].verdict?.points ?? right(turn, i) * items[i].points;
    const turns = exam.turns.map((turn, i) => turnOf({ ...turn, points: points(turn, i) }));
    const attempts = Object.assign({}, ...turns.map((turn, i) => attemptAt(turn, right(turn, i))));
    host.kept.set({ ...attempts, [KEY]: { ...exam, turns, ended: Date.now() } });
  }

  function askToDiscard() {
    const discard = button("Discard it", () => host.kept.set({ [KEY]: null }));
    const keep = button("Keep it", () => (status.replaceChildren(), handing.focus()));
    status.replaceChildren(note("Discard this exam and your answers? Nothing is counted."), row(discard, keep));
  }

  const handing = leading("Hand in", handIn);
  return [
    html("div", { class: "lc-top" }, heading("Before you hand in"), button("Pause", () => go("home"))),
    note("Open any item to change it. One that is not answered counts as missed."),
    html("ol", { class: "lc-overview" }, ...replies().map(line)),
    html("div", { class: "lc-foot" }, button("Discard", askToDiscard), handing),
    status,
  ];
}

function markedItem(host, turn, item) {
  if (item.kind === "question") {
    const card = questionCard(item, turn, host);
    card.show(turn.choice, true);
    return card.node;
  }
  const node = drillCard(item, host, () => host.ask(requestFor(item, turn, turn.typed)), (reply, paper) => {
    const verdict = isBlank(turn.typed) ? null : reply.verdict, working = workingFold(reply);
    const earned = verdict?.steps.filter(({ state }) => state === "right" || state === "follows").length;
    const summary = `Marks for ${earned} of ${count(item.recipe.steps.length, "step")}.`;
    fillIn(paper, verdict && turn.typed);
    markSteps(paper, verdict?.steps);
    for (const input of paper.querySelectorAll("input")) input.readOnly = true;
    node.dataset.state = verdict?.state ?? "failed";
    working.open = verdict?.state !== "passed";
    const told = verdict ? verdictNode({ ...verdict, summary }) : note("Not answered.");
    node.append(html("div", { role: "status", "aria-live": "off" }, told), html("div", { class: "lc-folds" }, working));
  });
  return node;
}

/** The score, and every item with its marks and its working. Those that lost points are open. */
export function markedScreen(host, exam, go) {
  const items = itemsOf(host, exam), minutes = Math.max(1, Math.round((exam.ended - exam.began) / 60_000));
  function fold(turn, i) {
    const item = items[i], isFull = turn.points >= item.points;
    const summary = html(
      "summary",
      { "data-is": isFull ? "known" : "weak" },
      html("span", {}, `${i + 1}. ${titleOf(item)}`),
      " ",
      html("span", {}, `${+turn.points.toFixed(2)} of ${count(item.points, "point")}`),
    );
    const where = note("Taught in ", taught(item), ".");
    return html("details", { class: "lc-marked", open: !isFull && "" }, summary, markedItem(host, turn, item), where);
  }
  return [
    html("div", { class: "lc-top" }, heading(`Mock exam: ${scoreOf(host, exam)}`), button("Done", () => go("home"))),
    note(
      minutes < 180 ? `It took ${count(minutes, "minute")}. ` : "",
      "Whatever you missed will come back in practice.",
    ),
    ...exam.turns.map(fold),
    html("div", { class: "lc-foot" }, html("span"), leading("Back to practice", () => go("home"))),
  ];
}
