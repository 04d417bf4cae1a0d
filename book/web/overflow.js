// Measure a deck: book/slides/proofing.py runs this in it.

const SLACK = 2; // pixels
const LEAST_LETTERS = 13; // pixels, in an explorer or a figure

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
    faults.push(...stickingOut(parts, stage));
    const table = explorer.querySelector(".lc-table");
    if (table.scrollWidth > table.clientWidth + SLACK) faults.push("its table is too wide");
    if (faults.length) return [`the explorer, at ${state}: ${faults[0]}. Give it room, or show less of it`];
  }
  const letters = 12 * explorer.getBoundingClientRect().width / explorer.offsetWidth;
  return letters < LEAST_LETTERS ? ["the explorer is too small to read. Give it room, or show less of it"] : [];
}

function slideFaults(slide) {
  const body = slide.querySelector(".body");
  const faults = stickingOut([...body.querySelectorAll(".column > *")], body);
  for (const column of body.querySelectorAll(".column")) {
    const parts = column.querySelectorAll(
      "h1, h2, p, li, table, pre, .line > *, .reason, mjx-math, .figure, .lc-screen",
    );
    faults.push(...stickingOut([...parts].filter((node) => !node.closest("mjx-math, .lc-widget")), column));
    faults.push(...stickingOut([...column.querySelectorAll("mjx-math")], column).filter((f) => f.includes("wide")));
    for (const pre of column.querySelectorAll("pre")) {
      if (pre.scrollWidth > pre.clientWidth + SLACK) faults.push(`lines too long at ${words(pre)}`);
    }
  }
  // A figure's letters are 9 points high, in the units of its viewBox.
  if ([...slide.querySelectorAll(".figure svg")].some((svg) => 9 * svg.getScreenCTM().a < LEAST_LETTERS)) {
    faults.push("the figure is too small to read. Give it room, or choose fewer panels");
  }
  for (const error of slide.querySelectorAll("mjx-merror, mjx-mtext[style*='red']")) {
    faults.push(`bad TeX: ${error.title || words(error)}`);
  }
  return [...faults, ...[...slide.querySelectorAll(".lc-screen")].flatMap(explorerFaults)];
}

/** Each slide's faults, after its last click. A caption's room is the same for every click. */
export function overflows(deck) {
  const faults = [];
  for (const [i, slide] of deck.getSlides().entries()) {
    deck.slide(i, 0, 99);
    faults.push(...slideFaults(slide).map((fault) => `slide ${i + 1} (line ${slide.dataset.line}): ${fault}`));
  }
  return faults;
}
