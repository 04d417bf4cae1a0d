// Which places a query finds, and in what order.
import MiniSearch from "minisearch";
import SearchableMap from "minisearch/SearchableMap";
import { allWords, keyOf, SMALL_WORDS, termOf, words } from "./spelling.js";

const LONGEST = 16; // words of a query that are used
const FIELDS = { title: 4, bold: 3, page: 1.5, text: 1, code: 0.3 };
const KINDS = {
  section: 1,
  exercise: 0.5,
  glossary: 0.4,
  erratum: 0.4,
  source: 0.4,
  guide: 0.3,
  name: 0.25,
  solution: 0.2,
  equation: 0.1,
};
const REPEATED = /^(Summary|Exercises|Quiz|Your own data)$/; // every chapter has these

// A place that bears the query's very name comes before any that only uses its words.
const RANK = { asCode: 9, taught: 8, defined: 6, alsoTaught: 4, titled: 3, inBold: 2, named: 1 };

const telling = (list) => list.filter((word) => !SMALL_WORDS.has(word));
const termsOf = (text) => telling(words(text)).map(termOf);
const sorted = (word) => [...word].sort().join("");

export class Finder {
  #counts = new SearchableMap(); // how often the book has each word
  #terms = new Set();
  #byName = new Map();
  #pages; // the terms of each page's title

  constructor(places) {
    this.places = places;
    const counts = new Map();
    // A chapter also goes by the other names of its subject: SVM, backprop.
    const entries = new Map(places.filter((p) => p.kind === "glossary").map((p) => [keyOf(words(p.title)), p.names]));
    const subject = (page) => entries.get(keyOf(words(page.replace(/^\d+/, "")))) ?? [];
    this.#pages = new Map(places.map(({ page }) => [page, [...new Set(termsOf(`${page} ${subject(page)}`))]]));
    this.index = new MiniSearch({
      fields: Object.keys(FIELDS),
      tokenize: allWords,
      processTerm: (word) => {
        counts.set(word, (counts.get(word) ?? 0) + 1);
        return termOf(word);
      },
      searchOptions: { boost: FIELDS, tokenize: (terms) => terms.split(" "), processTerm: (term) => term },
    });
    this.index.addAll(places.map(({ title, page, names, passages }, id) => {
      const joined = (code) => passages.filter((p) => (p.form === "code") === code).map((p) => p.text).join(" ");
      const bold = [...names, ...passages.flatMap((p) => p.bold)].join(" ");
      return {
        id,
        title,
        bold,
        page: [...new Set(words(`${page} ${subject(page)}`))].join(" "),
        text: joined(false),
        code: joined(true),
      };
    }));
    for (const [word, count] of counts) {
      this.#counts.set(word, count);
      this.#terms.add(termOf(word));
    }
    const byAddress = new Map(places.map((place) => [place.address, place]));
    for (const named of places.flatMap((place) => [...namesOf(place, byAddress)])) {
      const key = keyOf(words(named.name));
      if (key && named.place) this.#byName.set(key, [...this.#byName.get(key) ?? [], named]);
    }
  }

  /** The places in order, the terms to look for in them, and the query as it was read if it had to be mended. */
  find(query) {
    const typed = words(query).slice(0, LONGEST);
    const read = this.#mended(telling(typed).length ? telling(typed) : typed);
    const terms = read.map(termOf), key = keyOf(read);

    // "over fitting" is also tried as "overfitting".
    const joins = read.slice(1).map((word, i) => terms.toSpliced(i, 2, termOf(read[i] + word)));
    const ways = [terms, ...joins.filter((way) => way.every((term) => this.#terms.has(term)))];
    // What a student calls the derivative of a loss, the book mostly calls its gradient.
    if (terms.length > 1 && terms.includes(termOf("derivative"))) {
      ways.push(terms.with(terms.indexOf(termOf("derivative")), "gradient"));
    }
    const teaching = this.#teaching(read), scored = ways.flatMap((way) => this.#scored(way, teaching));
    // Of three words or more, one may be missing. If no place has that many, the fullest will do.
    const fewest = Math.min(...scored.map(({ missing }) => missing));
    const found = scored.filter(({ missing }) => missing <= Math.max(fewest, terms.length > 2 ? 1 : 0));

    const code = query.trim().replace(/\(.*/, "").toLowerCase();
    const exact = (this.#byName.get(key) ?? []).map(({ name, place, rank }) => {
      const asCode = place.kind === "name" && /[_.]|[a-z][A-Z]/.test(name) && name.toLowerCase() === code;
      return { place, rank: asCode ? RANK.asCode : rank };
    });
    // A plain word that is also a name in lclib, such as polynomial, goes first to the chapter about it.
    const [lesson] = found.filter(({ place }) => place.kind === "section").sort((a, b) => b.score - a.score);
    if (lesson && exact.length) exact.push({ place: lesson.place, rank: RANK.named + 0.5 });

    const hits = new Map();
    for (const { place, score = 0, rank = 0 } of [...found, ...exact]) {
      const known = hits.get(place) ?? { score, rank };
      hits.set(place, { score: Math.max(score, known.score), rank: Math.max(rank, known.rank) });
    }
    return {
      places: [...hits].sort(([, a], [, b]) => b.rank - a.rank || b.score - a.score).map(([place]) => place),
      terms: ways.flat(),
      key,
      needed: new Set(terms).size,
      partial: fewest > 0 && !exact.length,
      mended: read.some((word) => !typed.includes(word)) ? read.join(" ") : "",
    };
  }

  /** The sections that teach a term inside the query, each with the number of the query's words that they teach. */
  #teaching(read) {
    const covered = new Map();
    for (let start = 0; start < read.length; start++) {
      for (let end = start + 1; end <= read.length; end++) {
        for (const { place, rank } of this.#byName.get(keyOf(read.slice(start, end))) ?? []) {
          if (rank >= RANK.alsoTaught && place.taught.length === 0) {
            covered.set(place, Math.max(end - start, covered.get(place) ?? 0));
          }
        }
      }
    }
    return covered;
  }

  #scored(terms, teaching) {
    return this.index.search(terms.join(" ")).map(({ id, score, queryTerms }) => {
      const place = this.places[id], title = termsOf(place.title);
      // "softmax gradient" wants "The gradient" in the chapter on softmax: headings that say it all, and little else.
      const headings = [...title, ...this.#pages.get(place.page)];
      const said = terms.every((term) => headings.includes(term));
      const share = title.filter((term) => terms.includes(term)).length / (title.length || 1);
      const missing = new Set(terms).size - queryTerms.length;
      score *= KINDS[place.kind] * (REPEATED.test(place.title) ? 0.6 : 1) * (said ? 1 + 2 * share : 1);
      return { place, missing, score: score * (1 + (teaching.get(place) ?? 0) / terms.length) / 3 ** missing };
    });
  }

  /** A word that the book lacks becomes the likeliest that it has: a longer one, two joined, or one spelled nearly so. */
  #mended(list) {
    const known = (word) => this.#terms.has(termOf(word));
    const commonest = (candidates) => candidates.sort((a, b) => this.#counts.get(b) - this.#counts.get(a))[0];
    return list.flatMap((word, i) => {
      const joined = [list[i - 1] + word, word + list[i + 1]].some(known);
      if (known(word) || joined || /\d/.test(word) || word.length < 3 || word.length > 40) return word;
      const near = [...this.#counts.fuzzyGet(word, 2)];
      // Two letters that changed places count as one slip.
      const slips = near.filter(([other, [, edits]]) => edits === 1 || sorted(other) === sorted(word));
      const halves = [...word].map((_, cut) => [word.slice(0, cut), word.slice(cut)]);
      return commonest([...this.#counts.atPrefix(word).keys()].filter((other) => other.length > word.length + 1)) ??
        commonest(word.length > 3 ? slips.map(([other]) => other) : []) ??
        halves.find((two) => two.every((half) => half.length > 2 && known(half))) ??
        commonest(word.length > 7 ? near.map(([other]) => other) : []) ?? word;
    });
  }
}

/** Each {name, place, rank} that a place gives rise to: its own names, and a glossary entry's for its sections. */
function* namesOf(place, byAddress) {
  for (const [i, name] of place.names.entries()) {
    const lesser = i || place.title.endsWith(")") ? 1 : 0; // another name, or a second meaning: "Bias (statistical)"
    yield { name, place, rank: place.kind === "name" ? RANK.named : RANK.defined - lesser };
    for (const [j, address] of place.taught.entries()) {
      yield { name, place: byAddress.get(address), rank: j ? RANK.alsoTaught : RANK.taught - lesser };
    }
  }
  if (!["section", "exercise", "erratum", "solution"].includes(place.kind)) return;
  const [, number, title] = place.title.match(/^(?:(\w* ?[\d.]*\d)[.:] )?(.*)/s);
  const noun = place.kind === "erratum" ? "erratum" : "chapter";
  if (number) yield { name: /^\d/.test(number) ? `${noun} ${number}` : number, place, rank: RANK.titled };
  if (place.kind === "solution") return;
  yield { name: title, place, rank: RANK.titled };
  // Bold words that end in a stop only open a paragraph: "Predict."
  for (const name of place.passages.flatMap((passage) => passage.bold).filter((name) => !/[.:?]$/.test(name))) {
    yield { name, place, rank: RANK.inBold };
  }
}
