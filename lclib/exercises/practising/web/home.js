// Where practice begins and ends: what is next, the weak spots, and the choice of chapters.

import { html } from "../../../web/dom.js";
import { minutesFor, scoreOf } from "./exam.js";
import { button, chapterOf, count, dots, heading, note, refill, row, taught } from "./parts.js";
import { planExam, planSitting, SITTING } from "./planning.js";
import { standings } from "./record.js";

const KINDS = { question: "Quiz questions", drill: "Drills, with paper and a calculator" };

/** How the sitting that has just ended went. */
function report(kept, { turns }) {
  const firsts = turns.filter(({ again }) => !again).flatMap(({ id }) => kept.get(`attempt:${id}`) ?? []);
  return `${firsts.filter(({ right }) => right).length} of ${firsts.length} right at the first attempt`;
}

/** The sections with a weak item, those with the most misses first. */
function weakSpots(weak) {
  const total = (items, what) => items.reduce((sum, item) => sum + item[what], 0);
  const key = ({ chapter, section }) => `${chapter}/${section}`;
  const groups = [...new Set(weak.map(key))].map((spot) => weak.filter((item) => key(item) === spot));
  return groups.sort((a, b) => total(b, "misses") - total(a, "misses")).map((items) => {
    const when = items.some(({ wait }) => wait <= 0) ? "due now" : "back tomorrow";
    const facts = `missed ${total(items, "misses")} of ${total(items, "tries")} · ${when}`;
    return html("li", {}, taught(items[0]), note(`${chapterOf(items[0])} · ${facts}`));
  });
}

/** `ended` is the sitting that has just been finished, if there is one. */
export function homeScreen(host, ended, go) {
  const { kept, chapters } = host, without = () => kept.get("practice:without") ?? [];
  const isPicked = ({ chapter, kind }) => !without().includes(chapter) && !without().includes(kind);
  const picked = () => standings(host.items, kept).filter(isPicked);
  const weakIn = (items) => items.filter(({ state }) => state === "weak");

  function begin(items) {
    const { turns = [], at } = host.stored("practice:sitting") ?? {};
    const open = turns[at] && !kept.get(`attempt:${turns[at].id}`) ? { ...turns[at], again: false } : null;
    go("sitting", 0, { "practice:sitting": { turns: planSitting(items, open), at: 0 } });
  }
  const beginExam = () => go("exam", 0, { "mock:exam": { turns: planExam(picked()), began: Date.now(), ended: null } });

  function tick(names, isOn) {
    const others = without().filter((name) => !names.includes(name));
    kept.set({ "practice:without": isOn ? others : [...others, ...names] });
  }
  function option(name, title) {
    const input = html("input", { type: "checkbox", onchange: () => tick([name], input.checked) });
    host.watch(() => (input.checked = !without().includes(name)));
    return html("label", {}, input, html("span", {}, title));
  }

  const title = heading(), plan = html("div", { role: "status" }), actions = row(), spots = html("div");
  const mock = html("div"), tallies = chapters.map(() => html("span", { class: "lc-standing" }));
  host.watch(() => {
    const all = standings(host.items, kept), items = all.filter(isPicked), weak = weakIn(items);
    const due = items.filter(({ rank }) => rank === 0).length, exam = host.stored("mock:exam");
    const chosen = chapters.filter(({ name }) => !without().includes(name));
    const source = chosen.length === 1
      ? `“${chosen[0].title}”`
      : `${chosen.length === chapters.length ? "all " : ""}${chosen.length} chapters`;
    const noun = items.every(({ kind }) => kind === items[0].kind) ? items[0]?.kind : "problem";
    const size = `${count(Math.min(SITTING, items.length), noun)} from ${source}, one at a time.`;
    const first = due ? ` First ${due === 1 ? "comes one" : `come ${Math.min(due, SITTING)}`} that you missed.` : "";
    const isRested = items.every(({ wait }) => wait > 0) ? " None is due today, but more practice does no harm." : "";
    const disabled = !items.length && "";
    refill(title, ended ? report(kept, ended) : "A short sitting");
    refill(
      plan,
      note(
        items.length ? `${ended ? "Next: " : ""}${size}${first}${isRested}` : "Below, tick what to ask and a chapter.",
      ),
    );
    refill(
      actions,
      button(ended ? "Begin another" : "Begin", () => begin(picked()), { class: "lc-go", disabled }),
      exam && !exam.ended
        ? button("Go on with the mock exam", () => go("exam", exam.turns.length))
        : button("Mock exam", beginExam, { disabled }),
    );
    const sample = planExam(items).map(({ item }) => host.item(item));
    const paper = `A mock exam has ${count(sample.length, "problem")}, takes about ${
      minutesFor(sample)
    } minutes, and is marked at the end.`;
    const last = exam?.ended
      ? note(
        `Your last one earned ${scoreOf(host, exam)}. `,
        button("See the paper", () => go("exam"), { class: "lc-plain" }),
      )
      : null;
    refill(mock, items.length && (!exam || exam.ended) ? note(paper) : null, last);
    refill(
      spots,
      ...weak.length
        ? [
          html("h3", {}, "Weak spots"),
          html("ul", { class: "lc-spots" }, ...weakSpots(weak)),
          row(button("Practise only these", () => begin(weakIn(picked())))),
        ]
        : [],
    );
    chapters.forEach(({ name }, i) => {
      const states = all.filter(({ chapter }) => chapter === name).map(({ state }) => state);
      const n = (state) => states.filter((each) => each === state).length;
      const words = `${n("known")} right, ${n("weak")} weak, ${n("new")} not tried`;
      refill(tallies[i], dots(states), html("span", { class: "lc-unseen" }, words));
    });
  });

  const names = chapters.map(({ name }) => name);
  const plain = (label, isOn) =>
    button(label, () => tick(names, isOn), { class: "lc-plain", "aria-label": `${label} of the chapters` });
  const key = Object.entries({ known: "right", weak: "weak", new: "not tried" })
    .map(([state, words]) => html("span", {}, dots([state]), ` ${words}`));
  return [
    html("div", { class: "lc-start" }, title, plan, actions, mock),
    spots,
    html("div", {}, html("h3", {}, "What to ask")),
    html("ul", { class: "lc-picks" }, ...Object.entries(KINDS).map((kind) => html("li", {}, option(...kind)))),
    html("div", { class: "lc-top" }, html("h3", {}, "Chapters"), plain("All", true), plain("None", false)),
    html(
      "ul",
      { class: "lc-picks" },
      ...chapters.map(({ name, title }, i) => html("li", {}, option(name, title), tallies[i])),
    ),
    html("div", { class: "lc-key lc-soft", "aria-hidden": "true" }, ...key),
  ];
}
