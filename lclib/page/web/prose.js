// Markdown with maths, as HTML, for a page that has no MathJax.

import { tex } from "@mdit/plugin-tex";
import katex from "katex";
import markdownIt from "markdown-it";

const render = (formula, displayMode) => katex.renderToString(formula, { displayMode, throwOnError: false, strict: false });
const parser = (html) => markdownIt({ html }).use(tex, { render, allowInlineWithSpace: true });
const [trusting, wary] = [parser(true), parser(false).disable("image")];

/** The handout's own text, whose hints are folded with HTML. */
export const statementHtml = (text) => trusting.render(text);

/** A student's text, in which HTML stays text. */
export const answerHtml = (text) => wary.render(text);
