// What pasting and some keyboards put into code, and Python refuses although nobody can see it.

import { pythonLanguage } from "@codemirror/lang-python";

const INVISIBLE = /[\p{Cf}\p{Zl}\p{Zp}\ufe0f]|(?! )\p{Zs}|(?![\t\n])\p{Cc}/gu;
const TABBED = /^ *\t[ \t]*/gm;

const widened = (indent) =>
  [...indent].reduce((done, c) => done + " ".repeat(c === "\t" ? 4 - done.length % 4 : 1), "");

/** The changes `{from, to, insert}` that mend some code. What stands inside a string is left alone. */
export function mendings(code) {
  const found = [
    ...[...code.matchAll(INVISIBLE)].map((
      match,
    ) => [match, /\p{Zs}/u.test(match) ? " " : /\p{Z}/u.test(match) ? "\n" : ""]),
    ...[...code.matchAll(TABBED)].map((match) => [match, widened(match[0])]),
  ].map(([{ index, 0: { length } }, insert]) => ({ from: index, to: index + length, insert }));
  if (!found.length) return [];
  const tree = pythonLanguage.parser.parse(code);
  return found.filter(({ from }) => !/String$/.test(tree.resolveInner(from, 1).name)).sort((a, b) => a.from - b.from);
}

export function cleaned(code) {
  return mendings(code).reduceRight(
    (text, { from, to, insert }) => text.slice(0, from) + insert + text.slice(to),
    code,
  );
}
