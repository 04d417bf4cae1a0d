// Small pieces of every screen of practice.

import { html } from "../../../web/dom.js";

export const button = (label, onclick, more) => html("button", { type: "button", onclick, ...more }, label);
export const leading = (label, onclick) => button(label, onclick, { class: "lc-go" });
export const row = (...children) => html("div", { class: "lc-actions" }, ...children);
export const note = (...words) => html("p", { class: "lc-soft" }, ...words);

/** A screen's heading, which takes the focus when the screen comes. */
export const heading = (...words) => html("h2", { tabindex: -1 }, ...words);

export const count = (n, thing) => `${+n.toFixed(2)} ${thing}${n === 1 ? "" : "s"}`;

/** Such as "chapter 6". */
export const chapterOf = ({ chapter }) => chapter.replace(/^0?(\d+).*/, "chapter $1");

/** Only for the book's own HTML, from the bank or from Python. */
export const fromBook = (tag, attributes, innerHTML) => Object.assign(html(tag, attributes), { innerHTML });

/** Fill a node, unless it holds the same already. So a screen reader hears news once, and a button keeps the focus. */
export function refill(node, ...children) {
  const next = html("div", {}, ...children);
  if (next.innerHTML !== node.innerHTML) node.replaceChildren(...next.childNodes);
}

/** A mark for each state, for the eye alone. */
export const dots = (states) =>
  html("span", { class: "lc-dots", "aria-hidden": "true" }, ...states.map((state) => html("i", { "data-is": state })));

/** The name of the section that teaches an item, as a link if it has an address. */
export const taught = ({ section, chapterTitle, href }) =>
  html(href ? "a" : "strong", { href }, section.replaceAll("`", "") || chapterTitle);
