// Arrange an explorer so that its controls and its pictures share the screen, whatever its size.
//
// On a page, the words below the pictures may run off the screen. In a box of the class `lc-screen`,
// such as a slide, everything has to fit, and is magnified: by the box's `--lc-zoom`, or as room allows.

import { letteredWidth, measure } from "./panel.js";

const SHARES = { small: 0.5, normal: 1, wide: 2 }; // of a column, as in widget.css
const PADDING = 14;

/** How large a plot is, where 1 is the least that can be read. A diagram's words need its width. */
function ease({ frame, marks }, { width, height }) {
  if (frame.size === "small") return width / 70;
  const needed = Math.max(115, letteredWidth({ frame, marks }) - 1);
  return Math.min(width / needed, height / Math.min(90, 230 * frame.aspect));
}

/** The greatest height of plot at which the rows of panels are no taller than `room`; 0 if none. */
function tallest(rows, room) {
  const total = (cap) => rows.reduce((sum, row) => sum + Math.max(...row.map((p) => measure({ ...p, cap }).total)), 0);
  let cap = 0;
  for (let step = 512; step >= 1; step /= 2) if (total(cap + step) <= room) cap += step;
  return cap;
}

/** `update()` arranges the explorer if its room or its scene has changed shape; `changed()` asks only of the scene. */
export function createLayout(root, bar, view) {
  let arranged = "";

  function set(layout, columns) {
    root.dataset.layout = layout;
    root.classList.toggle("lc-fitted", columns > 0);
    root.style.setProperty("--lc-columns", columns);
    return view.reserve();
  }

  /** Lay out without the pictures, and work out how large they can be in what is left of `height`. */
  function attempt(layout, columns, height, withWords) {
    const panels = set(layout, columns);
    const rows = [...new Set(panels.map((p) => p.top))].map((top) => panels.filter((p) => p.top === top));
    const words = withWords ? view.words.offsetHeight : 0;
    const [beside, below] = layout === "side" ? [words, 0] : [0, words];
    const free = height - PADDING - below;
    const cap = tallest(rows, free - view.row.offsetTop - view.row.offsetHeight);
    const plots = panels.map((panel) => measure({ ...panel, cap }));
    const fits = cap > 0 && bar.offsetHeight + beside <= free && !(withWords && view.cramped());
    const least = fits ? Math.min(9, ...panels.map((panel, i) => ease(panel, plots[i]))) : 0;
    const area = plots.reduce((sum, plot) => sum + Math.log(plot.width * plot.height), 0) / (plots.length || 1);
    const uncapped = fits && panels.every((panel, i) => measure(panel).height <= plots[i].height);
    const gap = withWords && layout === "corner" ? 0.3 : 0; // it leaves a hole below the controls
    return { layout, columns, cap, least, uncapped, score: area - gap + 4 * Math.min(least, 1.3) };
  }

  function best(height, withWords) {
    const layouts = root.offsetWidth < 520 ? ["stack"] : withWords ? ["stack", "side", "corner"] : ["stack", "corner"];
    const shares = view.sizes().reduce((sum, size) => sum + SHARES[size], 0);
    const counts = [1, 2, 3, 4].filter((count) => count < Math.max(shares, 1) + 1);
    const attempts = layouts.flatMap((layout) => counts.map((count) => attempt(layout, count, height, withWords)));
    return attempts.reduce((a, b) => (b.score > a.score + 0.05 ? b : a));
  }

  function onScreen({ clientWidth: width, clientHeight: height }) {
    const asked = +getComputedStyle(root).getPropertyValue("--lc-zoom");
    const zooms = [1, 0.9, 0.8, 0.72].map((share) => Math.max(1, share * Math.min(width / 780, height / 400)));
    let chosen;
    for (const zoom of asked ? [asked] : new Set(zooms)) {
      root.style.cssText = `width:${width / zoom}px;scale:${zoom};--lc-height:${height / zoom}px`;
      chosen = best(height / zoom, true);
      if (chosen.least >= 1.3) break;
    }
    return chosen.least >= 1 ? chosen : onPage(height / root.style.scale);
  }

  function onPage(height) {
    if (attempt("stack", 0, height, false).uncapped) return { layout: "stack", columns: 0 };
    const chosen = best(height, false);
    if (chosen.least >= 1) return chosen;
    // Too many pictures for one screen: the controls stay in view while the pictures scroll by.
    const layout = root.offsetWidth > 1.4 * height ? "corner" : "stack";
    set(layout, 0);
    return { layout, columns: 0, sticky: true, cap: Math.max(150, height - view.row.offsetTop - 110) };
  }

  function update() {
    const screen = root.closest(".lc-screen");
    const room = screen ?? root.parentElement;
    const height = (screen ?? document.documentElement).clientHeight;
    const now = `${view.outline()} ${room?.clientWidth} ${height}`;
    if (now === arranged || !view.outline() || !room?.clientWidth || matchMedia("print").matches) return;
    arranged = now;
    const host = root.parentElement;
    if (!screen) host.style.minHeight = `${host.offsetHeight}px`; // so that the page doesn't scroll meanwhile
    root.style.cssText = "";
    root.classList.add("lc-measuring");
    const header = parseFloat(getComputedStyle(root).getPropertyValue("--lc-header")) || 0;
    const { layout, columns, cap, sticky = false } = screen ? onScreen(screen) : onPage(height - header);
    set(layout, columns);
    root.classList.toggle("lc-sticky", sticky);
    view.draw(cap);
    root.classList.remove("lc-measuring");
    if (!screen) host.style.minHeight = "";
  }

  const observer = new ResizeObserver(() => requestAnimationFrame(update));
  observer.observe(root.parentElement);
  const resized = () => (root.isConnected ? update() : removeEventListener("resize", resized));
  addEventListener("resize", resized);
  return { update, changed: () => arranged.startsWith(`${view.outline()} `) || update() };
}
