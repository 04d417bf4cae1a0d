// From text to the terms that are compared, so that "Regularizers" meets "regulariser".
import { stem } from "porter2";

export const FORMULA = /\\\((.*?)\\\)/gs;
// A number such as 5.1 is one word. So is a compound: mini-batch, roc_auc, i.i.d., Bayes'.
export const WORD = /\d+(?:\.\d+)+|[\p{L}\d]+(?:(?:[-–_'’]|(?<=\b\p{L})\.(?=\p{L}\b))[\p{L}\d]+)*/gu;

const GREEK = {
  α: "alpha",
  β: "beta",
  γ: "gamma",
  δ: "delta",
  ε: "epsilon",
  ϵ: "epsilon",
  η: "eta",
  θ: "theta",
  λ: "lambda",
  μ: "mu",
  ξ: "xi",
  ρ: "rho",
  σ: "sigma",
  τ: "tau",
  φ: "phi",
  ϕ: "phi",
};
const NAMED = new RegExp(`\\\\(${Object.values(GREEK).join("|")}|tanh)(?![a-z])`, "gi");
const IRREGULAR = new Map(Object.entries({
  errata: "erratum",
  hypotheses: "hypothesis",
  indices: "index",
  matrices: "matrix",
  maxima: "maximum",
  minima: "minimum",
  optima: "optimum",
  quizzes: "quiz",
}));
export const SMALL_WORDS = new Set(
  ("a an and are as at be by can do does for from how i in is it its my of on or that the this to versus vs we " +
    "what when which why with").split(" "),
);

/** A formula is searched by the names in it, such as lambda, and a lone letter by itself: k-fold. */
const spoken = (text) =>
  text.replace(FORMULA, (_, tex) => /^\w+$/.test(tex) ? tex : ` ${tex.match(NAMED)?.join(" ") ?? ""} `);

/** In lower case, without accents, and spelled the American way, which is the one that the stemmer knows. */
const plain = (word) =>
  (GREEK[word.toLowerCase()] ?? word).normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase()
    .replace(/(?<=\w{3})([iy])s(e|es|ed|er|ers|ing|ation|ations)$/, "$1z$2")
    .replace(/(?<=\w{3})our(?=s?$|hood|ing|ed)/, "or")
    .replace(/^(cent|met)r(?:e(s?)$|(ed|ing)$)/, "$1er$2$3")
    .replace(/^grey/, "gray");

/** The parts of a compound: TwoLayerNet has three. */
const parts = (compound) =>
  compound.replace(/['’]s$/, "").split(/[-–_]|(?<=\p{Ll}{3})(?=\p{Lu}\p{Ll})/u)
    .map((part) => /^\d/.test(part) ? part : part.replace(/[.'’]/g, ""));

const compounds = (text) => (spoken(text).match(WORD) ?? []).map(parts);

/** The words of a text, one after the other. */
export const words = (text) => compounds(text).flat().map(plain);

/** Those words, and each compound written as one word too. */
export const allWords = (text) => compounds(text).flatMap((c) => c.length > 1 ? [...c, c.join("")] : c).map(plain);

const stems = new Map();
export function termOf(word) {
  if (!stems.has(word)) stems.set(word, stem(IRREGULAR.get(word) ?? word));
  return stems.get(word);
}

/** What all the ways to write one name share: "mini-batches" and "minibatch", "the kernel trick" and "kernel trick". */
export const keyOf = (list) => list.filter((word) => !SMALL_WORDS.has(word)).map(termOf).join("");
