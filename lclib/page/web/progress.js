// The reader's progress through the book, and the notebook of all their answers.

import { html } from "../../explore/web/dom.js";
import { answerCell, answersIn, codeCell, createCarrier } from "./carrying.js";

const INTRODUCTION = "# My answers\n\nThey run in Jupyter, load back into the book's pages, and can be handed in.";

/** `contents` has the book's `chapters`, each with its `exercises` and `quiz`, and the `setup` cell. */
export function bookCarrier(store, { chapters, setup }) {
  const names = chapters.flatMap((chapter) => chapter.exercises);
  const questions = chapters.flatMap((chapter) => chapter.quiz);
  const kept = (kind, names) => names.map((name) => [name, store.get(kind, name)]).filter(([, value]) => value);

  function write() {
    const [answers, quiz] = [kept("answer", names), kept("quiz", questions)];
    if (!answers.length && !quiz.length) return null;
    const cells = [
      { cell_type: "markdown", id: "introduction", metadata: {}, source: INTRODUCTION },
      codeCell("setup", setup),
      codeCell("imports", "import numpy as np\n\nfrom lclib.exercises import check"),
      ...answers.flatMap(([name, answer]) => [
        ...answer.context ? [codeCell(`${name}-context`, answer.context, { lclib: { context: name } })] : [],
        answerCell(name, name, answer),
      ]),
    ];
    const kernelspec = { name: "python3", display_name: "Python 3", language: "python" };
    return {
      cells,
      metadata: { kernelspec, lclib: { quiz: Object.fromEntries(quiz) } },
      nbformat: 4,
      nbformat_minor: 5,
    };
  }

  function found({ cells, metadata }) {
    const chosen = questions.filter((name) => metadata?.lclib?.quiz?.[name]);
    return [...answersIn(cells, names), ...chosen.map((name) => ["quiz", name, metadata.lclib.quiz[name]])];
  }

  return createCarrier(store, { file: "my-answers.ipynb", label: "Download my answers", write, found });
}

/** A dot for each exercise and question of a chapter, and the same in words. */
function tally(store, { exercises, quiz }) {
  const states = (kind, names, good) =>
    names.map((name) => store.get(kind, name)).map((value) => (value?.[good] ? "done" : value ? "begun" : "new"));
  const groups = { exercises: states("answer", exercises, "passed"), questions: states("quiz", quiz, "right") };
  return Object.entries(groups).map(([what, all]) =>
    html(
      "span",
      { class: `lc-tally lc-${what}` },
      html("span", { "aria-hidden": "true" }, ...all.map((state) => html("i", { class: `lc-${state}` }))),
      `${all.filter((state) => state === "done").length} of ${all.length} ${what}`,
    )
  );
}

/** Fill `root` with the progress in these chapters. A chapter with an `href` is linked. */
export function showProgress(root, store, chapters) {
  const row = (chapter) =>
    html(
      "li",
      {},
      html(chapter.href ? "a" : "strong", { href: chapter.href }, chapter.title),
      ...tally(store, chapter),
    );
  const list = html("ul", { class: "lc-chapters" });
  const draw = () => list.replaceChildren(...chapters.map(row));
  store.watch(draw);
  draw();
  root.append(list);
}
