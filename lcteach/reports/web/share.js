// One marker's share of the answers: some of the questions, for one part of the students.

import { html } from "../../../lclib/web/dom.js";
import { $, confirmed } from "./template.js";

const MOST_PARTS = 20;

export class Share {
  /** `choice.questions` has names, and is left out for all of them. */
  constructor(data, choice = {}) {
    const { part = 1, parts = 1 } = choice;
    const named = data.questions.filter(({ name }) => choice.questions?.includes(name));
    const chosen = named.length ? named : data.questions;
    Object.assign(this, { data, choice, part, parts });
    this.names = chosen.map(({ name }) => name);
    this.questions = chosen.map((q) => ({ ...q, answers: q.answers.filter(({ student }) => this.#has(student)) }));
    const words = [
      ...chosen.length < data.questions.length ? [this.names.join(" + ")] : [],
      ...parts > 1 ? [`${part} of ${parts}`] : [],
    ];
    this.label = words.join(", ");
    this.file = `${["marks", ...words].join("-").replaceAll(" + ", "+").replaceAll(" ", "-")}.csv`;
  }

  #has(student) {
    return this.data.numbers[student] % this.parts === this.part - 1;
  }

  /** Whether a row belongs in its file. So does one that was added to that file by hand. */
  holds(row) {
    return !this.label || row.files.includes(this.file) ||
      (this.names.includes(row.exercise) && this.#has(row.student));
  }

  /** The share that the marker chooses in place of this one. */
  async ask() {
    const boxes = this.data.questions.map(({ name }) =>
      html("input", { type: "checkbox", value: name, checked: this.names.includes(name) })
    );
    const titles = this.data.questions.map(({ title }) => Object.assign(html("span"), { innerHTML: title }));
    $("share-questions").replaceChildren(...boxes.map((box, i) => html("label", {}, box, titles[i])));
    const offer = (id, most, value) => {
      $(id).replaceChildren(...Array.from({ length: most }, (_, i) => new Option(i + 1)));
      $(id).value = Math.min(value, most);
    };
    offer("parts", MOST_PARTS, this.parts);
    offer("part", this.parts, this.part);

    let share;
    const show = () => {
      const questions = boxes.filter((box) => box.checked).map((box) => box.value);
      const parts = Number($("parts").value);
      if ($("part").length !== parts) offer("part", parts, $("part").value);
      share = new Share(this.data, { questions, parts, part: Number($("part").value) });
      const count = share.questions.flatMap(({ answers }) => answers).length;
      $("share-size").textContent = questions.length
        ? `Answers: ${count}, saved as ${share.file}.`
        : "Tick a question.";
      $("take").disabled = !questions.length;
    };
    $("sharing").onchange = show;
    show();
    return await confirmed($("sharing")) ? share : this;
  }
}
