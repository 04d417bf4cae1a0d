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
  η: "eta",
  θ: "theta",
  λ: "lambda",
  μ: "mu",
  ξ: "xi",
  ρ: "rho",
  σ: "sigma",
  τ: "tau",
  φ: "phi",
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
  word.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/^[α-ω]$/, (letter) => GREEK[letter] ?? letter)
    .replace(/(?<=\w{3})([iy])s(e|es|ed|er|ers|ing|ation|ations)$/, "$1z$2")
    .replace(/(?<=\w{3})our(?=s?$|hood|ing|ed)/, "or")
    .replace(/^(cent|met)r(?:e(s?)$|(ed|ing)$)/, "$1er$2$3")
    .replace(/^grey/, "gray");

/** The parts of a compound: TwoLayerNet has three. */
const parts = (compound) =>
  compound.replace(/['’]s$/, "").split(/[-–_]|(?<=\p{Ll}{3})(?=\p{Lu}\p{Ll})/u)
    .map((part) => /^\d/.test(part) ? part : part.replace(/[.'’]/g, ""));

function remembered(compute) {
  const known = new Map();
  return (word) => known.get(word) ?? known.set(word, compute(word)).get(word);
}

const apart = remembered((compound) => parts(compound).map(plain));
const apartAndJoined = remembered((compound) => [...new Set([...apart(compound), plain(parts(compound).join(""))])]);
const compounds = (text) => spoken(text).match(WORD) ?? [];

/** The words of a text, one after the other. */
export const words = (text) => compounds(text).flatMap(apart);

/** Those words, and each compound written as one word too. */
export const allWords = (text) => compounds(text).flatMap(apartAndJoined);

/** A word's stem. It keeps any -iz, since to generalize is not to be general. */
export const termOf = remembered((word) =>
  word.match(/^(.{3,}iz)(?:e|es|ed|er|ers|ing|ation|ations)$/)?.[1] ?? stem(IRREGULAR.get(word) ?? word)
);

/** What all the ways to write one name share: "mini-batches" and "minibatch", "the kernel trick" and "kernel trick". */
export const keyOf = (list) => list.filter((word) => !SMALL_WORDS.has(word)).map(termOf).join("");
