// The handout's renderer, for the reports. The marking page holds this script, and `typeset.py` runs it in Deno.

import { answerHtml, commentHtml, lineHtml } from "../../../lclib/page/web/prose.js";

const KINDS = { answer: answerHtml, line: lineHtml, comment: commentHtml };

/** `<lc-prose kind="answer">text</lc-prose>` sets its text when it joins the page, and any that it is given later. */
customElements.define(
  "lc-prose",
  class extends HTMLElement {
    connectedCallback() {
      if (!this.firstElementChild) this.text = this.textContent;
    }

    set text(text) {
      this.innerHTML = KINDS[this.getAttribute("kind")](text, this.getAttribute("pictures")?.split(" "));
    }
  },
);
