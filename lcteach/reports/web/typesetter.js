// The handout's renderer, for the reports. The marking page holds this script, and `typeset.py` runs it in Deno.

import { answerHtml, commentHtml, commentMarkdown, lineHtml } from "../../../lclib/web/prose.js";

const KINDS = { answer: answerHtml, line: lineHtml, comment: commentHtml, "comment-in-notebook": commentMarkdown };

/** `<lc-prose kind="answer">text</lc-prose>` sets its text when it joins the page, and any that it is given later. */
function defineElement() {
  class Prose extends HTMLElement {
    connectedCallback() {
      this.classList.toggle("lc-prose", this.getAttribute("kind") !== "line");
      if (!this.firstElementChild) this.text = this.textContent;
    }

    set text(text) {
      this.innerHTML = KINDS[this.getAttribute("kind")](text, this.getAttribute("pictures")?.split(" "));
    }
  }
  customElements.define("lc-prose", Prose);
}

/** Answer each line of JSON, `[kind, text, pictures]`, with a line of JSON. */
async function serve() {
  console.warn = () => {}; // KaTeX tells of each letter that its fonts lack,
  const reply = console.log;
  console.log = console.error = console.warn; // and has commands that print
  reply("ready");
  let line = "";
  for await (const chunk of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
    line += chunk;
    if (!chunk.endsWith("\n")) continue;
    const [kind, text, pictures] = JSON.parse(line);
    reply("%s", JSON.stringify(KINDS[kind](text, pictures)));
    line = "";
  }
}

if (globalThis.Deno) serve();
else defineElement();
