// Markdown with maths, as HTML: the one renderer of the handout, the marking page and the feedback.
// What it returns belongs in an element of the class `lc-prose`, under prose.css and maths.bundle.css.

import markdownIt from "markdown-it";
import { formulaHtml, replaceFormulas } from "./formulas.js";

const LONGEST = 50_000, LONGEST_HTML = 3_000_000; // characters; past either, a text is shown as it was typed
const HELD = /\uFDD0(\d+)\uFDD1/g; // a formula's place, between two characters that Unicode keeps for such use
const EMBEDDED = /data:image\/\w+;base64,[\w+/=]*/g; // as Colab keeps a picture

const trusting = markdownIt({ html: true }), wary = markdownIt().disable(["link", "autolink", "reference"]);
const { escapeHtml } = wary.utils;

for (const { renderer } of [trusting, wary]) {
  renderer.rules.text = (tokens, i, _, { withMaths }) => withMaths(tokens[i].content);
}
wary.renderer.rules.image = (tokens, i, _, { pictures }) => {
  const link = tokens[i].attrGet("src");
  if (pictures.delete(link) || link.startsWith("data:")) {
    return `<img src="${escapeHtml(link)}" alt="A picture in the answer">`;
  }
  return `<em class="lc-unset">[A picture that is not in this file: ${escapeHtml(link.slice(0, 80))}]</em>`;
};

/** The text with its formulas taken out, as Jupyter does, so that no `*`, `|` or `-` in one is read as Markdown. */
function apart(text) {
  const formulas = [], clean = text.replace(/\r\n?/g, "\n").replace(/[\uFDD0\uFDD1]/g, "\uFFFD");
  const words = replaceFormulas(clean, (formula) => `\uFDD0${formulas.push(formula) - 1}\uFDD1`);
  return { words, restore: (held, as) => held.replace(HELD, (_, number) => as(formulas[number])) };
}

/** What `convert` makes of the words, given a function that turns a run of them into HTML. */
function set(text, convert, trusted = false) {
  const asTyped = () => `<pre>${escapeHtml(text)}</pre>`;
  if (text.replace(EMBEDDED, "").length > LONGEST) return asTyped();
  const { words, restore } = apart(text);
  const maths = (one) => formulaHtml(one, trusted) ?? `<code class="lc-unset">${escapeHtml(one.typed)}</code>`;
  const html = convert(words, (run) => restore(escapeHtml(run), maths));
  if (html.length > text.length + LONGEST_HTML) return asTyped();
  return restore(html, ({ typed }) => escapeHtml(typed)); // those that turned out to stand in code
}

/** The handout's own text, whose hints are folded with HTML. */
export const statementHtml = (text) => set(text, (words, withMaths) => trusting.render(words, { withMaths }), true);

/** A student's text, in which HTML and links stay text. `pictures` are the addresses that it may show, once each. */
export const answerHtml = (text, pictures) =>
  set(text.trim(), (words, withMaths) => wary.render(words, { withMaths, pictures: new Set(pictures) }));

/** The same for a title or a sentence, with no paragraph around it. */
export const lineHtml = (text) =>
  set(text, (words, withMaths) => wary.renderInline(words, { withMaths, pictures: new Set() }));

/** A marker's comment. It is not Markdown: but for its maths, every sign stays. */
export const commentHtml = (text) => set(text, (words, withMaths) => withMaths(words.replaceAll("\\$", "$")));

/** Markdown that a notebook shows as `commentHtml` does. */
export function commentMarkdown(text) {
  const { words, restore } = apart(text);
  const lines = words.replaceAll("\\$", "$").split("\n").map((line) =>
    line.replace(/[\\`*_[\]<>&~|#]|^[-+=:]|(?<=^\d+)[.)]/g, "\\$&")
      .replaceAll("$", "<span>\\$</span>") // Jupyter pairs dollars even when they are escaped
      .replace(/^[ \t]+/, (indent) => "&nbsp;".repeat(indent.length))
  );
  const inDollars = ({ tex, display }) => {
    const dollars = display ? "$$" : "$";
    return dollars + tex.replace(/(?<!\\)%.*/g, "").replaceAll("\n", " ").trim() + dollars;
  };
  return restore(lines.join("  \n"), inDollars);
}
