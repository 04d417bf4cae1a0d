// The search page. The query and the book's text only ever enter it as text.
import { html } from "../../lclib/web/dom.js";
import { Finder } from "./ranking.js";
import { passageFor, snippet } from "./snippets.js";
import { FORMULA } from "./spelling.js";

const BATCH = 12; // hits that are added at a time
const finder = new Finder(globalThis.lcPlaces);
const input = document.querySelector(".lc-search input");
const status = document.querySelector("#search-status"), list = document.querySelector("#search-results");
const more = document.querySelector("#search-more");

async function rendered(pieces) {
  const nodes = [];
  for (const { text, tex, marked } of pieces) {
    if (tex) nodes.push(await MathJax.tex2chtmlPromise(tex, { display: false }));
    else nodes.push(marked ? html("mark", {}, text) : text ?? "");
  }
  return nodes;
}

async function hit(place, query) {
  const passage = passageFor(place, query);
  const href = place.address.replace(/#.*/, `#${passage?.anchor ?? place.anchor}`);
  const title = place.title.split(FORMULA).map((part, i) => i % 2 ? { tex: part } : { text: part });
  const page = place.page.replace(/^(\d+)\./, "Chapter $1 ·");
  const item = html("li", {}, html("a", { href }, ...await rendered(title)), html("small", {}, page));
  if (passage) {
    item.append(html("p", { class: `lc-${passage.form}` }, ...await rendered(snippet(passage, query))));
  }
  return item;
}

function summary(text, { places, mended, partial }) {
  if (!text.trim()) return "Type a term, a question, an exercise’s number or a name from lclib.";
  if (!places.length) return `Nothing was found for “${text}”. Try fewer words, or the glossary.`;
  const words = partial ? "some of the words in " : "";
  const asked = mended ? `“${mended}”, in place of “${text}”` : `“${text}”`;
  return `${places.length} ${places.length === 1 ? "place" : "places"} for ${words}${asked}.`;
}

/** Show the hits for what is typed, keeping the first `kept` of those in the list. */
async function show(kept = 0) {
  const text = input.value, query = finder.find(text), items = [];
  await MathJax.startup.promise;
  for (const place of query.places.slice(kept, kept + BATCH)) items.push(await hit(place, query));
  if (text !== input.value) return; // a later query will be shown
  list.replaceChildren(...[...list.children].slice(0, kept), ...items);
  if (kept) items[0]?.querySelector("a").focus();
  more.hidden = list.children.length === query.places.length;
  list.dataset.query = text;
  status.textContent = summary(text, query);
  MathJax.startup.document.clear().updateDocument(); // the styles of any new symbols
}

let pause;
function update() {
  clearTimeout(pause);
  history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`);
  show();
}

input.addEventListener("input", () => {
  clearTimeout(pause);
  pause = setTimeout(update, 250);
});
more.addEventListener("click", () => show(list.children.length));
input.form.addEventListener("submit", (event) => {
  event.preventDefault();
  update();
});
input.value = new URLSearchParams(location.search).get("q") ?? "";
if (!input.value) input.focus();
show();
