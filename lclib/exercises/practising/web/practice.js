// Practice, in a page or in a notebook. What is on screen follows from what is kept (record.js).

import { html } from "../../../web/dom.js";
import { examScreen, markedScreen, overviewScreen } from "./exam.js";
import { homeScreen } from "./home.js";
import { dayOf } from "./record.js";
import { sittingScreen } from "./sitting.js";

/**
 * Fill `root` from a bank (see bank.py), whose items may have the `href` of their section.
 *   kept           `get`, `all`, `set` and `watch`, as in page/web/work.js
 *   ask, typeset   as for `mountDrill`
 *   warm()         hears that a drill is coming
 *   meter          shows while Python loads
 */
export function mountPractice(root, bank, { kept, ask, typeset, warm = () => {}, meter = null }) {
  const titles = Object.fromEntries(bank.chapters.map(({ name, title }) => [name, title]));
  const items = new Map(bank.items.map((item) => [item.name, { ...item, chapterTitle: titles[item.chapter] }]));
  let shown = "", watchers = [], acted = false;

  /** A sitting or an exam, less any turn whose item this edition lacks. */
  function stored(key) {
    const whole = kept.get(key), turns = whole?.turns.filter(({ item }) => items.has(item));
    return turns?.length ? { ...whole, turns } : null;
  }

  const go = (screen, at = 0, more = {}) => kept.set({ ...more, "practice:view": { screen, day: dayOf(), at } });

  /** What tells this screen from any other, and the function that makes it. A sitting does not outlast its day. */
  function wanted() {
    const { screen, day, at } = kept.get("practice:view") ?? {}, isToday = day === dayOf();
    const exam = screen === "exam" && stored("mock:exam");
    const sitting = screen === "sitting" && isToday && stored("practice:sitting");
    if ((exam || sitting)?.turns?.some(({ item }) => items.get(item).recipe)) warm();
    if (exam?.ended && isToday) return [`marked ${exam.ended}`, (host) => markedScreen(host, exam, go)];
    if (exam && !exam.ended) {
      if (exam.turns[at]) return [exam.turns[at].id, (host) => examScreen(host, exam, at, go)];
      return [JSON.stringify(exam), (host) => overviewScreen(host, exam, go)];
    }
    if (sitting?.turns?.[sitting.at]) return [sitting.turns[sitting.at].id, (host) => sittingScreen(host, sitting, go)];
    return [`home ${Boolean(sitting)}`, (host) => homeScreen(host, sitting, go)];
  }

  function render() {
    const [key, make] = wanted();
    if (key === shown) return watchers.forEach((watcher) => watcher());
    const own = watchers = [], watch = (watcher) => (own.push(watcher), watcher());
    const host = { kept, ask, typeset, meter, stored, watch, chapters: bank.chapters };
    shown = key;
    root.replaceChildren(
      html("div", {}, ...make({ ...host, items: [...items.values()], item: (name) => items.get(name) })),
    );
    if (!acted) return;
    acted = false;
    root.querySelector("h2").focus({ preventScroll: true });
    root.scrollIntoView({ block: "start", behavior: "instant" });
  }

  root.addEventListener("click", ({ target }) => (acted ||= Boolean(target.closest("button"))), true);
  root.addEventListener("keydown", (event) => event.key.startsWith("Arrow") && event.stopPropagation()); // or the theme turns the page
  kept.watch(render);
  document.addEventListener("visibilitychange", render); // a phone may wake on another day
  render();
}
