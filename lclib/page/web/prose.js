// Markdown with maths, as HTML: the one renderer of the handout, the marking page and the feedback.

import { tex } from "@mdit/plugin-tex";
import katex from "katex";
import markdownIt from "markdown-it";

const render = (formula, displayMode) => katex.renderToString(formula, { displayMode, throwOnError: false, strict: false });
const parser = (html) => markdownIt({ html }).use(tex, { render, allowInlineWithSpace: true });
const [trusting, wary] = [parser(true), parser(false).disable(["link", "autolink", "reference"])];
const { escapeHtml } = wary.utils;
wary.renderer.rules.image = (tokens, i, _, { pictures }) => {
  const link = tokens[i].attrGet("src");
  if (pictures.includes(link)) return `<img src="${escapeHtml(link)}" alt="A picture in the answer">`;
  return `<em>[A picture that was not handed in: ${escapeHtml(link.slice(0, 80))}]</em>`;
};

/** The handout's own text, whose hints are folded with HTML. */
export const statementHtml = (text) => trusting.render(text);

/** A student's text, in which HTML stays text. */
export const answerHtml = (text, pictures = []) => wary.render(text, { pictures });
export const lineHtml = (text) => wary.renderInline(text, { pictures: [] });
export const commentHtml = (text) => escapeHtml(text);
