// Maths in a text: where each formula stands, and how it is set.

import katex from "katex";

const LONGEST = 5000; // characters
const DISPLAYED = "align|alignat|equation|eqnarray|gather|multline|split";
const ENVIRONMENTS = `${DISPLAYED}|aligned|gathered|array|cases|[pbvBV]?matrix`;
const IN_PARAGRAPH = String.raw`(?!\n[ \t>]*\n)`;

// Code and escapes come first, since they hold no formula. No formula holds its own opening, so the search is linear.
const FORMULA = new RegExp(
  [
    String.raw`^[ \t]*(?<fence>\x60{3,}(?!.*\x60)|~{3,}(?!~))[^]*?(?:^[ \t]*\k<fence>|(?![^]))`,
    String.raw`(?<!\x60)(?<ticks>\x60+)(?!\x60)(?:${IN_PARAGRAPH}[^])+?(?<!\x60)\k<ticks>(?!\x60)`,
    String.raw`\$\$(?<dollars>(?:\\[^]|[^\\])+?)\$\$`,
    String.raw`\$(?<dollar>(?:\\[^]|${IN_PARAGRAPH}[^\\$])+)\$(?!\d)`, // not "$5 or $10"
    String.raw`(?<a>\\\\?)\[(?<brackets>(?:(?!\k<a>\[)(?:\\[^]|[^\\]))+?)\k<a>\]`, // Jupyter doubles the backslash
    String.raw`(?<b>\\\\?)\((?<parentheses>(?:(?!\k<b>\()(?:\\[^]|[^\\]))+?)\k<b>\)`,
    String.raw`(?<bare>\\begin(?<name>\{(?:${ENVIRONMENTS})\*?\})(?:(?!\\begin\k<name>)[^])*?\\end\k<name>)`,
    String.raw`\\[^]`,
  ].join("|"),
  "gm",
);
const NEEDS_DISPLAY = new RegExp(String.raw`\\begin\{(${DISPLAYED})\*?\}|\\tag\b`);

// A macro that calls itself, or a count of columns, can fill the memory from a few characters.
const BOUNDLESS =
  /\\([gex]?def|(future)?let|(new|renew|provide)command)(?![a-zA-Z])|\\begin\{align(ed)?at\*?\}(?!\s*\{\d\})/;

// What Jupyter's MathJax takes, and KaTeX does not.
const MACROS = { "\\label": "\\@firstoftwo{}", "\\require": "\\@firstoftwo{}", "\\mbox": "\\text" };
const inKatex = (tex) =>
  tex.replace(/\\begin\{eqnarray\*?\}/g, "\\begin{darray}{rcl}").replace(/\\end\{eqnarray\*?\}/g, "\\end{darray}")
    .replace(/\{multline\*?\}/g, "{gather*}");

/** The text, with each formula replaced by what `change` makes of its `{typed, tex, display}`. */
export function replaceFormulas(text, change) {
  return text.replace(FORMULA, (typed, ...rest) => {
    const { dollars, brackets, bare, dollar, parentheses } = rest.at(-1);
    const tex = dollars ?? brackets ?? bare ?? dollar ?? parentheses;
    if (!tex) return typed;
    const display = !(dollar ?? parentheses) || NEEDS_DISPLAY.test(tex);
    const quoted = /\n(?! *>)/.test(tex) ? tex : tex.replace(/\n( *>)+/g, "\n"); // every line is in a quotation
    return change({ typed, tex: quoted, display });
  });
}

/** A formula as HTML, or null if it cannot be set. Only a trusted one may define macros. */
export function formulaHtml({ tex, display }, trusted) {
  if (!trusted && (tex.length > LONGEST || BOUNDLESS.test(tex))) return null;
  const options = { displayMode: display, macros: { ...MACROS }, maxSize: 30, strict: false, throwOnError: false };
  try {
    return katex.renderToString(inKatex(tex), { ...options, errorColor: "var(--lc-unset)" });
  } catch {
    return null; // nested too deeply
  }
}

/** Set the formulas that markup.py left as TeX, each between its brackets in an element of the class `math`. */
export function setMaths(within) {
  for (const node of within.querySelectorAll(".math:not(:has(*))")) {
    const typed = node.textContent.trim();
    node.innerHTML = formulaHtml({ tex: typed.slice(2, -2), display: typed[1] === "[" }, true);
  }
}
