// A deck: reveal.js, and the explorers and listings that move with its clicks.

import Reveal from "reveal.js";
import Notes from "reveal.js/plugin/notes";

const DARK = matchMedia("(prefers-color-scheme: dark)");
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
  display: "flex",
  controls: false,
  hash: true,
  fragmentInURL: true,
  transition: "none",
  scrollActivationWidth: null,
  pdfSeparateFragments: false,
  keyboardCondition: () => !holder(),
  plugins: [Notes],
});

/** The theme is the book's own setting, which the speaker's view follows too. */
function applyTheme() {
  const mode = localStorage.getItem("mode");
  const dark = mode === "dark" || (mode !== "light" && DARK.matches);
  document.documentElement.dataset.theme = dark ? "dark" : "light";
}

const TOOLS = {
  theme() {
    localStorage.setItem("mode", document.documentElement.dataset.theme === "dark" ? "light" : "dark");
    applyTheme();
  },
  notes() {
    deck.configure({ showNotes: !deck.getConfig().showNotes });
    deck.layout();
  },
  speaker: () => deck.getPlugin("notes").open(),
};

/** Put a copy of its explorer on a stage, and wait until it has been drawn. */
function mount(stage) {
  const { innerHTML } = document.querySelector(`template[data-explorer="${stage.dataset.explorer}"]`);
  stage.append(document.createRange().createContextualFragment(innerHTML));
  return new Promise((drawn) => {
    new MutationObserver((_, observer) => {
      observer.disconnect();
      drawn();
    }).observe(stage, { subtree: true, childList: true });
  });
}

/** Bring each explorer and listing of a slide to the last of its `@then`s that has been clicked. */
function follow(slide, forward = false) {
  const steps = new Map();
  let owner;
  for (const node of slide.querySelectorAll("[data-stepped], .then.visible")) {
    if (node.matches(".then")) steps.get(owner).push(node);
    else steps.set(owner = node, []);
  }
  for (const [node, clicked] of steps) {
    if (node.dataset.step === String(clicked.length)) continue; // what the speaker moved stays moved
    node.dataset.step = clicked.length;
    if (node.dataset.lit) {
      const lit = JSON.parse(node.dataset.lit)[clicked.length];
      node.querySelectorAll(".line").forEach((line, i) => line.classList.toggle("lit", lit.includes(i)));
    } else {
      const explorer = node.querySelector(".lc-explorer");
      explorer.dispatchEvent(new CustomEvent("lc-go", { detail: JSON.parse(node.dataset.states)[clicked.length] }));
      if (forward && clicked.at(-1)?.hasAttribute("data-play")) explorer.querySelector("[aria-label=Play]").click();
    }
  }
}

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

applyTheme();
DARK.addEventListener("change", applyTheme);
addEventListener("storage", applyTheme);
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
  deck.addKeyBinding({ keyCode: 84, key: "T", description: "Light or dark" }, TOOLS.theme);
  deck.addKeyBinding({ keyCode: 65, key: "A", description: "Notes alongside the slide" }, TOOLS.notes);
  for (const button of document.querySelectorAll("[data-tool]")) button.onclick = TOOLS[button.dataset.tool];
  shareKeys();
});
