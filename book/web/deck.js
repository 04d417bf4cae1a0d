// A deck: reveal.js, set up for a lecture.

import Reveal from "reveal.js";
import Notes from "reveal.js/plugin/notes";
import { follow, mount } from "./clicks.js";
import { printAsHandout } from "./handout.js";
import { addTools, followTheme } from "./tools.js";

const CONTROL_KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End", " ", "Enter"];

// MathJax reads this when its script runs, after ours.
globalThis.MathJax = {
  chtml: { matchFontHeight: false, scale: 1.12 },
  options: { enableMenu: false, processHtmlClass: "math", ignoreHtmlClass: "reveal" },
};

/** The control that has the keyboard, if one has. */
const holder = () => document.activeElement.closest(".lc-widget, .tools") && document.activeElement;

const deck = globalThis.deck = new Reveal(document.querySelector(".reveal"), {
  width: 1280,
  height: 720,
  margin: 0,
  maxScale: 4,
  center: false,
  controls: false,
  hash: true,
  fragmentInURL: true,
  transition: "none",
  scrollActivationWidth: null,
  keyboardCondition: () => !holder(),
  plugins: [Notes],
});

/** A few words are set larger, as long as they leave some air and no more of their lines wrap. */
function enlarge(body) {
  const height = () =>
    body.lastElementChild.getBoundingClientRect().bottom - body.firstElementChild.getBoundingClientRect().top;
  const boxes = [...body.querySelectorAll(".column, .derivation")];
  const plain = height();
  for (const scale of [1.2, 1.1, 1]) {
    body.style.fontSize = `${scale}em`;
    const wide = boxes.some((box) => box.scrollWidth > box.clientWidth);
    if (!wide && height() <= Math.min(0.9 * body.clientHeight, scale * plain + 12)) return;
  }
}

function arrive() {
  for (const slide of deck.getSlides()) slide.inert = slide !== deck.getCurrentSlide() && !deck.isOverview();
  follow(deck.getCurrentSlide());
}

/** A control has the arrows only if Tab led to it. Any other key, such as a clicker's, is the deck's. */
function shareKeys() {
  addEventListener("keydown", (event) => {
    if (!holder() || ["Tab", "Shift"].includes(event.key)) return;
    if (CONTROL_KEYS.includes(event.key)) return;
    if (event.key === "Escape") event.stopPropagation();
    holder().blur();
  }, true);
  let pointing = false;
  addEventListener("pointerdown", () => pointing = true, true);
  addEventListener("keydown", () => pointing = false, true);
  for (const kind of ["click", "change"]) {
    addEventListener(kind, ({ target }) => {
      if (pointing && (kind === "change" || !target.closest("label:has(select)"))) setTimeout(() => holder()?.blur());
    });
  }
}

// A deck always prints as a handout, so reveal.js is not to hear of its own way to print.
if (/print-pdf/i.test(location.search)) history.replaceState(null, "", location.pathname + location.hash);
followTheme();
const early = []; // what the speaker's view sends before reveal.js listens
addEventListener("message", ({ data }) => deck.isReady() || early.push(data));
addEventListener("DOMContentLoaded", async () => {
  const stages = [...document.querySelectorAll("div[data-explorer]")];
  const fonts = ["400", "600", "italic 400"].map((style) => document.fonts.load(`${style} 1em Inter`));
  await Promise.all([MathJax.startup.promise, ...fonts]);
  document.body.offsetHeight; // laying the formulas out asks for their fonts
  await document.fonts.ready;
  document.querySelectorAll("section:is(.plain, .predict) .body:not(:has(.figure, [data-explorer], pre))").forEach(
    enlarge,
  );
  document.body.classList.remove("preparing");
  await Promise.all(stages.map(mount));
  deck.getRevealElement().querySelectorAll("section").forEach((slide) => follow(slide));
  for (const event of ["ready", "slidechanged", "overviewshown", "overviewhidden", "fragmenthidden"]) {
    deck.on(event, arrive);
  }
  deck.on("fragmentshown", () => follow(deck.getCurrentSlide(), true));
  await deck.initialize();
  early.forEach((data) => postMessage(data, "*"));
  addTools(deck);
  printAsHandout();
  shareKeys();
});
