"""How a page looks: accessible, within its width, and fit for a phone."""

from playwright.sync_api import expect

# Most of a page's elements are glyphs of formulas and figures, and they slow every later step.
DROP_GLYPHS = """() => {
  const ems = e => e.offsetWidth / parseFloat(getComputedStyle(e).fontSize);
  for (const [e, width] of [...document.querySelectorAll("mjx-math")].map(e => [e, ems(e)])) {
    e.style.width = `${width}em`;
    e.replaceChildren();
  }
  document.querySelectorAll("mjx-assistive-mml, .lc-figure svg > *").forEach(e => e.remove());
}"""

# axe spends most of its time on what repeats. Keep one piece of code of each colour.
THIN_OUT_CODE = """() => {
  document.querySelectorAll(".cm-editor").forEach(e => e.replaceWith(e.cloneNode(true)));
  const seen = new Set();
  for (const e of document.querySelectorAll(".highlight span, .cm-line span")) {
    if (seen.has(e.className)) e.replaceWith(...e.childNodes);
    else if (e.offsetParent) seen.add(e.className);
  }
  document.querySelectorAll(".highlight pre, .cm-line").forEach(e => e.normalize());
  document.querySelectorAll(":is(.cm-line, .cm-gutterElement):nth-child(n + 9):not(:has(*))")
    .forEach(e => e.remove());
}"""

# The theme marks what scrolls only after a pause, and colours take a moment to change.
SETTLED = """() => {
  const boxes = "pre, .cell_output > .output, .pst-scrollable-table-container";
  const scrolls = (e) => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight;
  return [...document.querySelectorAll(boxes)].filter(scrolls).every((e) => e.tabIndex === 0)
    && !document.getAnimations().some((animation) => animation instanceof CSSTransition);
}"""

# For each explorer: whether each panel can be scrolled into view with the controls, both whole;
# the height of the controls and all the panels; and how far the explorer's own height varies.
MEASURE = """(explorers, header) => explorers.map((explorer) => {
  const box = (part) => explorer.querySelector(part).getBoundingClientRect();
  const onScreen = ({top, bottom}) => top >= header - 1 && bottom <= innerHeight + 1;
  const tall = box(".lc-panels").bottom - box(".lc-controls").top;
  const together = [...explorer.querySelectorAll(".lc-panel")].map((element) => {
    // Bring the lower of the two to the foot of the screen, coming from above.
    scrollBy({top: explorer.getBoundingClientRect().top - innerHeight, behavior: "instant"});
    const foot = Math.max(element.getBoundingClientRect().bottom, box(".lc-controls").bottom);
    scrollBy({top: foot - innerHeight, behavior: "instant"});
    const panel = element.getBoundingClientRect(), controls = box(".lc-controls");
    const covered = controls.bottom > panel.top + 1 && controls.right > panel.left + 1;
    return onScreen(panel) && onScreen(controls) && !covered;
  });
  const opening = explorer.dataset.state.split(",").map(Number);
  const heights = [...explorer.querySelectorAll(".lc-controls > *")].flatMap((control, i) => {
    const slider = control.querySelector("[type=range]");
    const last = slider ? +slider.max : control.querySelectorAll("input, option").length - 1;
    return [0, last >> 1, last].map((position) => {
      explorer.dispatchEvent(new CustomEvent("lc-go", {detail: opening.with(i, position)}));
      return explorer.offsetHeight;
    });
  });
  const name = explorer.querySelector(".lc-title")?.textContent;
  return {name, together, tall, jump: Math.max(...heights) - Math.min(...heights)};
})"""
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


def too_wide(page):
    wider = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.className)"
    return page.locator("html, article, article section, .lc-widget").evaluate_all(wider)


def light_and_wide(page, axe):
    page.evaluate(THIN_OUT_CODE)
    page.wait_for_function(SETTLED)
    assert axe(page) == [] and too_wide(page) == []


def dark_and_narrow(page, axe):
    page.emulate_media(color_scheme="dark", reduced_motion="reduce")
    page.set_viewport_size({"width": 375, "height": 800})
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.wait_for_function(SETTLED)
    changed = ["color-contrast", "link-in-text-block", "scrollable-region-focusable", "button-name"]
    assert axe(page, rules=changed) == [] and too_wide(page) == []


def controls_stay_with_their_picture(page):
    """On a phone, upright or on its side. Nor may a control make its explorer's height jump."""
    for width, height, header in [(375, 667, 56), (667, 375, 0)]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(
            "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )
        for found in page.locator(".lc-explorer").evaluate_all(MEASURE, header):
            assert all(found["together"]) and found["jump"] <= 1, (width, found)
            if width < height and len(found["together"]) <= 2:  # these need no scrolling at all
                assert found["tall"] <= height - header, found
