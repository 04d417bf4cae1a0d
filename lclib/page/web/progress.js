// The reader's progress through the book.

import { html } from "../../web/dom.js";
import { fill } from "./replies.js";
import { viewOf } from "./view.js";

/** A dot for each thing to do in a chapter, and the same in words. `page` is the chapter's, if it has come. */
function tally(work, { exercises, drills, quiz, unit }, page) {
  function answer(name) {
    if (!work.get(`cell:exercise/${name}`)) return "new";
    const view = page && viewOf(page, work), { result, current } = view?.about(view.row(`exercise/${name}`)) ?? {};
    return current && result.state === "passed" ? "done" : "begun";
  }
  const question = (name) => (work.get(`quiz:${name}`)?.right ? "done" : work.get(`quiz:${name}`) ? "begun" : "new");
  const drill = (name) => (work.get(`drill:${name}`)?.solved ? "done" : work.get(`drill:${name}`) ? "begun" : "new");
  const kinds = { [unit]: exercises.map(answer), drills: drills.map(drill), questions: quiz.map(question) };
  return Object.entries(kinds).map(([what, all]) =>
    html(
      "span",
      { class: `lc-tally lc-${what}` },
      html("span", { "aria-hidden": "true" }, ...all.map((state) => html("i", { class: `lc-${state}` }))),
      all.length
        ? html("span", {}, `${all.filter((state) => state === "done").length} of ${all.length} ${what}`)
        : null,
    )
  );
}

/** Fill `root` with the progress in these chapters. One with an `href` is linked. `fetchPage(name)` promises its page. */
export function showProgress(root, work, chapters, fetchPage) {
  const list = html("ul", { class: `lc-chapters${chapters.length > 1 ? " lc-many" : ""}` }), pages = new Map();
  function row(chapter) {
    const { name, href, title, exercises } = chapter;
    if (!pages.has(name) && exercises.some((exercise) => work.get(`cell:exercise/${exercise}`))) {
      pages.set(name, null);
      fetchPage(name).then((page) => (pages.set(name, page), draw()), () => {});
    }
    return html("li", {}, html(href ? "a" : "strong", { href }, title), ...tally(work, chapter, pages.get(name)));
  }
  const headings = ["", "code", "drills", "quiz"].map((text) => html("span", { class: "lc-tally" }, text));
  const head = chapters.length > 1 && html("li", { "aria-hidden": "true" }, ...headings);
  const draw = () => fill(list, head, chapters.map(row));
  work.watch(draw);
  draw();
  root.append(list);
}
