// Measure a deck: book/slides/proofing.py runs this in it.

const SLACK = 2; // pixels
const LEAST_LETTERS = 18; // pixels. The footer, which the room need not read, has 15.
const PAGE_HEIGHT = 718; // pixels: A4 on its side, less the margins. Letter has more.

const at = (slide, i) => `slide ${i + 1} (line ${slide.dataset.line})`;
const words = (node) => `"${(node.innerText || node.textContent).trim().replace(/\s+/g, " ").slice(0, 40)}"`;

/** By how much the widest or lowest of the nodes sticks out of a box, in words. */
function stickingOut(nodes, box) {
  const outer = box.getBoundingClientRect();
  const faults = [];
  for (const [way, start, end] of [["wide", "left", "right"], ["tall", "top", "bottom"]]) {
    const excesses = nodes.map((node) => {
      const inner = node.getBoundingClientRect();
      return inner.width && inner.height ? Math.max(outer[start] - inner[start], inner[end] - outer[end]) : 0;
    });
    const most = Math.max(0, ...excesses);
    if (most > SLACK) faults.push(`too ${way} by ${Math.round(most)} px at ${words(nodes[excesses.indexOf(most)])}`);
  }
  return faults;
}

/** How many of the slide's pixels one of an element's own takes. */
function magnification(node) {
  if (node instanceof SVGElement) return Math.hypot(node.getScreenCTM().a, node.getScreenCTM().b);
  const block = node.closest(".lc-widget, .sheet");
  return block.getBoundingClientRect().width / block.offsetWidth;
}

/** The smallest lettering on show in a box, if it is too small. A formula counts by its main line, not its indices. */
function smallPrint(box) {
  const written = (node) => [...node.childNodes].some((child) => child instanceof Text && child.data.trim());
  const sizes = [...box.querySelectorAll(":not(mjx-container *)")]
    .filter((node) => node.matches("mjx-container") || written(node))
    .map((node) => [node, parseFloat(getComputedStyle(node).fontSize), words(node)]);
  // matplotlib draws its letters as shapes 100 units high, and scales each line.
  for (const line of box.querySelectorAll(".figure [id*=text_] > g[transform*=scale]")) {
    sizes.push([line, 100, "a figure's labels"]);
  }
  const [least, where] = sizes
    .filter(([node]) => node.checkVisibility({ visibilityProperty: true }))
    .map(([node, size, where]) => [size * magnification(node), where])
    .reduce((a, b) => (b[0] < a[0] ? b : a), [Infinity]);
  return least < LEAST_LETTERS - 0.05 ? [`letters of ${least.toFixed(1)} px, not ${LEAST_LETTERS}, in ${where}`] : [];
}

/** Every combination of each slider's two ends and each other control's choices. */
function extremes(explorer) {
  return [...explorer.querySelectorAll(".lc-controls > .lc-control")].reduce((states, control) => {
    const slider = control.querySelector("[type=range]");
    const positions = slider ? [0, +slider.max] : [...control.querySelectorAll("[type=radio], option").keys()];
    return states.flatMap((state) => positions.map((position) => [...state, position]));
  }, [[]]);
}

function explorerFaults(stage) {
  const explorer = stage.querySelector(".lc-explorer");
  const own = JSON.parse(stage.dataset.states);
  const faults = [];
  for (const state of [...(stage.matches(".picture") ? [] : extremes(explorer)), ...own]) {
    explorer.dispatchEvent(new CustomEvent("lc-go", { detail: state }));
    const parts = [...explorer.querySelectorAll(".lc-control, .lc-panel, .lc-says, .lc-numbers, table")];
    faults.push(...stickingOut(parts, stage), ...smallPrint(stage));
    for (const name of explorer.querySelectorAll(".lc-axis-name")) {
      faults.push(...stickingOut([name], name.closest(".lc-picture")));
    }
    const table = explorer.querySelector(".lc-table");
    if (table.scrollWidth > table.clientWidth + SLACK) faults.push("its table is too wide");
    if (faults.length) return [`the explorer, at ${state}: ${faults[0]}. Give it room, or show less of it`];
  }
  return [];
}

function slideFaults(slide) {
  const body = slide.querySelector(".body");
  const faults = stickingOut([...body.querySelectorAll(".column > *")], body);
  for (const column of body.querySelectorAll(".column")) {
    const parts = column.querySelectorAll(
      "h1, h2, p, li, table, pre, .line > *, .reason, mjx-math, .figure, .lc-screen:not(.tall), .widget",
    );
    faults.push(...stickingOut([...parts].filter((node) => !node.closest("mjx-math, .lc-widget")), column));
    faults.push(...stickingOut([...column.querySelectorAll("mjx-math")], column).filter((f) => f.includes("wide")));
    for (const pre of column.querySelectorAll("pre")) {
      if (pre.scrollWidth > pre.clientWidth + SLACK) faults.push(`lines too long at ${words(pre)}`);
    }
  }
  for (const error of slide.querySelectorAll("mjx-merror, mjx-mtext[style*='red']")) {
    faults.push(`bad TeX: ${error.title || words(error)}`);
  }
  const explorers = [...slide.querySelectorAll(".lc-screen")].flatMap(explorerFaults); // which lays them out
  const small = explorers.length ? [] : [...slide.querySelectorAll("header, .body")].flatMap(smallPrint);
  return [...faults, ...explorers, ...small.map((fault) => `${fault}. Give it room, or show less`)];
}

/** Each slide's faults, after its last click. A caption's room is the same for every click. */
export function overflows(deck) {
  const faults = [];
  for (const [i, slide] of deck.getSlides().entries()) {
    deck.slide(i, 0, 99);
    faults.push(...slideFaults(slide).map((fault) => `${at(slide, i)}: ${fault}`));
  }
  return faults;
}

/** In the print styles, the slides that would take a second page, alone or with their notes. */
export function overruns(deck) {
  const faults = [false, true].flatMap((showNotes) => {
    deck.getRevealElement().classList.toggle("show-notes", showNotes);
    const problem = `printed${showNotes ? " with its notes" : ""}, it takes a second page`;
    return deck.getSlides().flatMap((slide, i) =>
      slide.getBoundingClientRect().height > PAGE_HEIGHT ? `${at(slide, i)}: ${problem}` : []
    );
  });
  deck.getRevealElement().classList.remove("show-notes");
  return faults;
}
