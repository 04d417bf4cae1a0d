// The passage of a place that best answers a query, and the stretch of it to show.
import { allWords, FORMULA, keyOf, termOf, WORD, words } from "./spelling.js";

const LENGTH = 230; // characters of a snippet, about
const FORMS = { prose: 1, folded: 0.7, code: 0.5 };
const SENTENCE = /(?<=[.?!]\)?(?:\\\))?\s)(?=[\p{Lu}(\\])/u;

/** How well a text answers: by the number of the query's terms, and more if they stand together. */
function worth(text, { terms, key }) {
  const has = new Set(allWords(text).map(termOf));
  const count = new Set(terms.filter((term) => has.has(term))).size;
  return count + (count && keyOf(words(text)).includes(key) ? 1 : 0);
}

function best(list, value) {
  const values = list.map(value);
  return values.indexOf(Math.max(...values));
}

/** The passage that introduces the term in bold, or else the first that answers as well as any. */
export function passageFor(place, query) {
  const headed = worth(place.title, query) > 0 && worth(`${place.page} ${place.title}`, query) >= query.needed;
  return place.passages[
    best(place.passages, ({ anchor, text, bold, form }) => {
      const introduces = bold.some((term) => keyOf(words(term)) === query.key);
      const opening = headed && anchor === place.anchor && !/ · \d+ points?$/.test(text);
      const weight = FORMS[form] * (/^(Predict|Try|Break it)\b/.test(text) ? 0.7 : 1);
      return weight * (worth(text, query) + (introduces ? 9 : 0) + (opening ? 4 : 0));
    })
  ];
}

/** A list of {text}, {text, marked} and {tex}, which begins with a sentence and ends with a word. */
export function snippet({ text, form }, query) {
  const units = text.split(form === "code" ? /(?<=\n)/ : SENTENCE);
  let first = best(units, (unit) => worth(unit, query));
  if (form === "code") return marked(units.slice(first, first + 2).join("").trim().replace(/\n\s+/, "\n"), query);
  if (size(units.slice(0, first).join("")) < LENGTH / 3) first = 0; // a paragraph reads best from its start
  while (first > 0 && size(units.slice(first - 1).join("")) < LENGTH) first--;

  const pieces = units.slice(first).join("").split(FORMULA).flatMap((part, i) =>
    i % 2 ? { tex: part } : marked(part, query)
  );
  const match = pieces.findIndex((piece) => piece.marked);
  let used = 0;
  const end = pieces.findIndex((piece, i) =>
    (used += piece.text?.length ?? 6) > LENGTH && i > match + 8 && piece.text === " "
  );
  const shown = end < 0 ? pieces : pieces.slice(0, end);
  const last = shown.at(-1);
  return /[.?!]\W*$/.test(last?.text ?? last?.tex) ? shown : [...shown, { text: " …" }];
}

const size = (text) => text.replace(FORMULA, "formul").length;

function marked(text, { terms }) {
  const wanted = (word) => allWords(word).some((each) => terms.includes(termOf(each)));
  return text.split(new RegExp(`(${WORD.source})`, "u"))
    .map((part, i) => ({ text: part, marked: i % 2 === 1 && wanted(part) }))
    .filter((piece) => piece.text);
}
