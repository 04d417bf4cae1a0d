// A turn of a sitting. Nothing is given away before its first attempt, and only that one counts.

import { html } from "../../../web/dom.js";
import { isBlank } from "../../drills/web/boxes.js";
import { mountDrill } from "../../drills/web/drill.js";
import { drillCard, formOnly, isRight, questionCard, requestFor, workingFold } from "./cards.js";
import { button, dots, fromBook, heading, leading, note, refill, row, taught } from "./parts.js";
import { withReturn } from "./planning.js";
import { attemptAt, turnOf } from "./record.js";

const KEY = "practice:sitting";
const NOT_YET = "Nothing is counted until every box holds a number.";
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

function askQuestion(item, turn, host) {
  const card = questionCard(item, turn.get(), host, (choice) => (status.replaceChildren(), turn.set({ choice })));
  const status = html("div", { role: "status" });
  function check() {
    if (turn.get().choice) turn.count(isRight(item, turn.get()));
    else refill(status, note("Choose an answer first."));
  }
  const bar = row(leading("Check", check), button("I don't know", () => turn.count(false, { choice: "" })));
  card.node.addEventListener("keydown", ({ key }) => key === "Enter" && setTimeout(check)); // or the key would press Next
  host.watch(() => {
    const attempt = turn.attempt();
    card.show(turn.get().choice, bar.hidden = Boolean(attempt));
    if (attempt) {
      refill(
        status,
        html("span", { class: "lc-unseen" }, `${attempt.right ? "Right. " : ""}The answer is ${card.rightLetter}.`),
      );
    }
  });
  return html("div", {}, card.node, bar, status);
}

function askDrill(item, turn, host) {
  /** A drill with few draws may give the numbers that it has just had. */
  async function fetch() {
    const request = requestFor(item, turn.get());
    let reply = await host.ask(request);
    while (!request.numbers && turn.hasSeen(reply.numbers) && request.seed++ < turn.get().id + 8) {
      reply = await host.ask(request);
    }
    return reply;
  }

  async function ask(request) {
    const reply = await host.ask(request);
    if (!reply.verdict || turn.attempt()) return reply;
    const steps = formOnly(reply.verdict);
    if (steps) return { ...reply, verdict: { state: "failed", unfinished: true, summary: NOT_YET, steps } };
    turn.count(reply.verdict.state === "passed");
    return reply;
  }

  const node = drillCard(item, host, fetch, (reply) => {
    const { recipe } = item, { numbers } = reply, working = workingFold(reply);
    const hint = fromBook("details", {}, `<summary>Hint</summary>${recipe.hints.join("")}`);
    const folds = html("div", { class: "lc-folds" }, recipe.hints.length ? hint : null, working);
    const giveUp = button("I don't know", () => {
      turn.count(false, { checked: !isBlank(turn.get().typed) });
      drill.checkAgain();
      working.open = true;
      working.firstChild.focus();
    });
    const another = button("Another", turn.another);
    if (!same(numbers, turn.get().numbers)) turn.set({ numbers, typed: {}, checked: false });
    node.append(folds);
    const kept = { get: turn.get, set: turn.set, watch: host.watch };
    const drill = mountDrill(node, { ask, typeset: host.typeset, kept, buttons: [giveUp, another] });
    host.watch(() => {
      giveUp.hidden = Boolean(turn.attempt());
      folds.hidden = another.hidden = !turn.attempt();
    });
  }, button("Leave it out", turn.next));
  return node;
}

export function sittingScreen(host, sitting, go) {
  const { kept } = host, { at } = sitting, first = sitting.turns[at], item = host.item(first.item);
  const attemptOf = ({ id }) => kept.get(`attempt:${id}`);
  const turns = () => host.stored(KEY)?.turns ?? [];
  const isOpen = () => turns()[at]?.id === first.id;
  const changed = (changes) => turns().map((turn) => (turn.id === first.id ? turnOf({ ...turn, ...changes }) : turn));

  function moveOn(all) {
    kept.set({ [KEY]: { turns: all, at: at + 1 } });
  }
  const turn = {
    get: () => (isOpen() ? turns()[at] : first),
    set: (changes) => isOpen() && kept.set({ [KEY]: { ...kept.get(KEY), turns: changed(changes) } }),
    attempt: () => attemptOf(first),
    hasSeen: (numbers) => turns().some((other) => other.id !== first.id && same(other.numbers, numbers)),
    next: () => moveOn(turns()),
    another: () => moveOn(turns().toSpliced(at + 1, 0, turnOf({ item: item.name, again: true }))),
    count(right, changes) {
      if (turn.attempt() || !isOpen()) return;
      const all = right ? changed(changes) : withReturn(changed(changes), at);
      kept.set({ ...attemptAt(first, right), [KEY]: { ...kept.get(KEY), turns: all } });
      if (right || item.kind === "question") next.focus();
    },
  };

  const place = html("span"), trail = html("span"), outcome = html("div", { id: `lc-outcome-${first.id}` });
  const next = leading("Next", turn.next), foot = html("div", { class: "lc-foot" }, outcome, next);
  next.setAttribute("aria-describedby", outcome.id);
  host.watch(() => {
    const all = turns(), attempt = turn.attempt();
    const state = (
      each,
      i,
    ) => (attemptOf(each) ? (attemptOf(each).right ? "known" : "weak") : i === at ? "open" : "new");
    refill(place, `${at + 1} of ${all.length}`);
    refill(trail, dots(all.map(state)));
    refill(next, at + 1 < all.length ? "Next" : "Finish");
    foot.hidden = !attempt;
    const when = all.slice(at + 1).some((other) => other.item === item.name) ? "in this sitting" : "next time";
    const words = attempt?.right
      ? ["✓ Right at the first attempt."]
      : [`This one will come back ${when}. It is taught in `, taught(item), "."];
    refill(outcome, ...words);
  });
  const top = html("div", { class: "lc-top" }, heading(place), trail, button("Stop", () => go("home")));
  const label = html("div", { class: "lc-label" }, item.chapterTitle, first.again ? " · once more" : "");
  return [top, label, (item.kind === "drill" ? askDrill : askQuestion)(item, turn, host), foot];
}
