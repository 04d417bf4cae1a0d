// Questions that the reader must answer before any of their work is replaced.

import { html } from "../../web/dom.js";
import { button } from "./replies.js";

/** Promises one of the `choices`, or "" if the reader cancels. `extra` is a button that leaves the question open. */
export function choice(title, paragraphs, choices, extra = null) {
  return new Promise((resolve) => {
    const buttons = choices.map((label) => button(label, () => dialog.close(label)));
    const dialog = html(
      "dialog",
      { class: "lc-question-box", "aria-label": title, onclose: () => (dialog.remove(), resolve(dialog.returnValue)) },
      html("strong", {}, title),
      ...paragraphs.filter(Boolean).map((text) => html("p", {}, text)),
      html(
        "div",
        { class: "lc-bar" },
        extra,
        ...buttons,
        button("Cancel", () => dialog.close(""), { autofocus: true }),
      ),
    );
    document.body.append(dialog);
    dialog.showModal();
  });
}

export const confirmed = async (question, yes) => await choice(question, [], [yes]) === yes;
