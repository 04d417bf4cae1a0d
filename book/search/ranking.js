// Which places a query finds, and in what order.
import MiniSearch from "minisearch";
import SearchableMap from "minisearch/SearchableMap";
import { allWords, keyOf, SMALL_WORDS, termOf, words } from "./spelling.js";

const LONGEST = 16; // words of a query that are used
const FIELDS = { title: 4, bold: 3, page: 1.5, text: 1, code: 0.3 };
const KINDS = { section: 1, glossary: 0.6, exercise: 0.6, name: 0.4, source: 0.6, guide: 0.3, solution: 0.2 };
const REPEATED = /^(Summary|Exercises|Quiz|Your own data)$/; // every chapter has these

// A place that bears the query's very name comes before any that only uses its words.
const RANK = { spelledAsCode: 6, taught: 5, defined: 4, alsoTaught: 3, titled: 2, named: 1 };

const termsOf = (text) => words(text).filter((word) => !SMALL_WORDS.has(word)).map(termOf);
const sorted = (word) => [...word].sort().join("");

export class Finder {
  constructor(places) {
    this.places = places;
    this.counts = new SearchableMap(); // how often the book has each word
    this.terms = new Set();
    this.index = new MiniSearch({
      fields: Object.keys(FIELDS),
      tokenize: allWords,
      processTerm: (word) => {
        this.counts.update(word, (count = 0) => count + 1);
        this.terms.add(termOf(word));
        return termOf(word);
      },
      searchOptions: { boost: FIELDS, tokenize: (terms) => terms.split(" "), processTerm: (term) => term },
    });
    this.index.addAll(places.map(({ title, page, names, passages }, id) => {
      const joined = (code) => passages.filter((p) => (p.form === "code") === code).map((p) => p.text).join(" ");
      const bold = [...names, ...passages.flatMap((p) => p.bold)].join(" ");
      return { id, title, bold, page, text: joined(false), code: joined(true) };
    }));
    this.byName = this.#names();
  }

  /** The places in order, the terms to look for in them, and the query as it was read if it had to be mended. */
  find(query) {
    const typed = words(query).slice(0, LONGEST);
    const telling = typed.filter((word) => !SMALL_WORDS.has(word));
    const read = this.#mended(telling.length ? telling : typed);
    const terms = read.map(termOf);

    // "over fitting" is also tried as "overfitting".
    const joins = read.slice(1).map((word, i) => terms.toSpliced(i, 2, termOf(read[i] + word)));
    const ways = [terms, ...joins.filter((way) => way.every((term) => this.terms.has(term)))];
    let found = ways.flatMap((way) => this.#scored(way, "AND"));
    const partial = !found.length;
    if (partial) found = this.#scored(terms, "OR");

    const hits = new Map();
    const exact = this.#exact(query, read);
    for (const { place, score = 0, rank = 0 } of [...found, ...exact]) {
      const known = hits.get(place) ?? { score, rank };
      hits.set(place, { score: Math.max(score, known.score), rank: Math.max(rank, known.rank) });
    }
    const order = [...hits].sort(([, a], [, b]) => b.rank - a.rank || b.score - a.score);
    return {
      places: order.map(([place]) => place),
      terms: ways.flat(),
      key: keyOf(read),
      needed: new Set(terms).size,
      partial: partial && !exact.length,
      mended: read.some((word) => !typed.includes(word)) ? read.join(" ") : "",
    };
  }

  #names() {
    const byName = new Map(), byAddress = new Map(this.places.map((place) => [place.address, place]));
    const add = (name, place, rank) => {
      const key = keyOf(words(name));
      if (key && place) byName.set(key, [...byName.get(key) ?? [], { name, place, rank }]);
    };
    for (const place of this.places) {
      for (const [i, name] of place.names.entries()) {
        const lesser = i || place.title !== name ? 0.5 : 0; // another name, or a term's second meaning
        add(name, place, place.kind === "name" ? RANK.named : RANK.defined - lesser);
        place.taught.forEach((to, j) =>
          add(name, byAddress.get(to), j || place.title.endsWith(")") ? RANK.alsoTaught : RANK.taught - lesser)
        );
      }
      if (!["section", "exercise", "solution"].includes(place.kind)) continue;
      const [, number, rest] = place.title.match(/^(?:(\w* ?[\d.]*\d)[.:] )?(.*)/s);
      if (place.kind !== "solution") add(rest, place, RANK.titled);
      const noun = place.anchor.startsWith("erratum") ? "erratum" : "chapter";
      if (number) add(/^\d/.test(number) ? `${noun} ${number}` : number, place, RANK.titled);
    }
    return byName;
  }

  #exact(query, read) {
    const code = query.trim().replace(/\(.*/, "");
    return (this.byName.get(keyOf(read)) ?? []).map(({ name, place, rank }) => {
      const asCode = place.kind === "name" && /[_.]|[a-z][A-Z]/.test(name) && name.toLowerCase() === code.toLowerCase();
      return { place, rank: asCode ? RANK.spelledAsCode : rank };
    });
  }

  #scored(terms, combineWith) {
    return this.index.search(terms.join(" "), { combineWith }).map(({ id, score }) => {
      const place = this.places[id], title = termsOf(place.title);
      // "softmax gradient" wants "The gradient" in the chapter on softmax: headings that say it all, and little else.
      const headings = [...title, ...termsOf(place.page)];
      const said = terms.every((term) => headings.includes(term));
      const share = title.filter((term) => terms.includes(term)).length / (title.length || 1);
      const weight = KINDS[place.kind] * (REPEATED.test(place.title) ? 0.6 : 1);
      return { place, score: score * weight * (said ? 1 + 2 * share : 1) };
    });
  }

  /** A word that the book lacks becomes the likeliest that it has: a longer one, two joined, or one spelled nearly so. */
  #mended(list) {
    const known = (word) => this.terms.has(termOf(word));
    const commonest = (candidates) => candidates.sort((a, b) => this.counts.get(b) - this.counts.get(a))[0];
    return list.flatMap((word, i) => {
      const joined = [list[i - 1] + word, word + list[i + 1]].some(known);
      if (known(word) || joined || /\d/.test(word) || word.length < 3 || word.length > 40) return word;
      const near = [...this.counts.fuzzyGet(word, 2)];
      // Two letters that changed places count as one slip.
      const slips = near.filter(([other, [, edits]]) => edits === 1 || sorted(other) === sorted(word));
      const halves = [...word].map((_, cut) => [word.slice(0, cut), word.slice(cut)]);
      return commonest([...this.counts.atPrefix(word).keys()].filter((other) => other.length > word.length + 1)) ??
        commonest(word.length > 3 ? slips.map(([other]) => other) : []) ??
        halves.find((two) => two.every((half) => half.length > 2 && known(half))) ??
        commonest(word.length > 7 ? near.map(([other]) => other) : []) ?? word;
    });
  }
}
