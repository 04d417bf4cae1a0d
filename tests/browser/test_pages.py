"""Every page of the built book, opened from disk as an offline reader would."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

SOURCES = Path(__file__).parents[2] / "chapters"
PAGES = sorted(path.stem for path in SOURCES.iterdir() if path.suffix in (".md", ".ipynb"))
each_page = pytest.mark.parametrize("name", PAGES)

# axe spends most of its time on what repeats. Empty the glyphs of formulas and figures, keeping
# their size, and keep one piece of code of each colour.
THIN_OUT = """() => {
  const ems = e => e.offsetWidth / parseFloat(getComputedStyle(e).fontSize);
  for (const [e, width] of [...document.querySelectorAll("mjx-math")].map(e => [e, ems(e)])) {
    e.style.width = `${width}em`;
    e.replaceChildren();
  }
  document.querySelectorAll("mjx-assistive-mml, .lc-figure svg > *").forEach(e => e.remove());
  const seen = new Set();
  for (const e of document.querySelectorAll(".highlight span")) {
    if (seen.has(e.className)) e.replaceWith(...e.childNodes);
    else if (e.offsetParent) seen.add(e.className);
  }
  document.querySelectorAll(".highlight pre").forEach(e => e.normalize());
}"""


def visit(page, site, name):
    page.goto((site / "chapters" / f"{name}.html").as_uri())
    page.evaluate("window.MathJax?.startup?.promise")
    source = next(SOURCES.glob(f"{name}.*")).read_text(encoding="utf-8")
    count = source.count('"explore(')
    assert count >= 2 or not name[0].isdigit()
    expect(page.locator(".lc-explorer")).to_have_count(count)


def unfold(page):
    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")


def move_every_control(page):
    for explorer in page.locator(".lc-explorer").all():
        scene = explorer.locator(".lc-panels").locator("..")
        seen = {scene.inner_html()}
        for control in explorer.locator("[type=range], select, [role=radiogroup]").all():
            states = {explorer.get_attribute("data-state")}
            radios = control.get_attribute("role") == "radiogroup"
            for key in ("ArrowRight", "ArrowRight") if radios else ("Home", "End"):
                (control.locator(":checked") if radios else control).press(key)
                states.add(explorer.get_attribute("data-state"))
                seen.add(scene.inner_html())
            assert len(states) > 1
        assert len(seen) > 1


def read_formulas_and_descriptions(page):
    assert page.locator("mjx-merror, mjx-mtext[style*='red']").all_inner_texts() == []
    expect(page.locator(".math:not(:has(mjx-container))")).to_have_count(0)
    assert [text for text in page.locator("article p").all_inner_texts() if "$" in text] == []
    describe = "all => all.map(e => e.getAttribute('aria-label') ?? e.alt ?? '')"
    descriptions = page.locator("article :is(img, [role=img])").evaluate_all(describe)
    assert [text for text in descriptions if len(text.split()) < 3] == []


def too_wide(page):
    wider = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.className)"
    return page.locator("html, article, article section, .lc-widget").evaluate_all(wider)


@each_page
def test_a_page_works_and_is_accessible_light_and_wide_or_dark_and_narrow(page, site, axe, name):
    assert (site / "chapters" / f"{name}.html").stat().st_size < 1.5e6
    visit(page, site, name)
    move_every_control(page)
    unfold(page)
    page.evaluate("document.querySelectorAll('.lc-quiz .lc-wrong input').forEach(i => i.click())")
    read_formulas_and_descriptions(page)
    page.evaluate(THIN_OUT)
    page.wait_for_timeout(500)  # the theme marks what scrolls after a pause
    assert axe(page) == [] and too_wide(page) == []

    page.emulate_media(color_scheme="dark", reduced_motion="reduce")
    page.set_viewport_size({"width": 375, "height": 800})
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.wait_for_timeout(700)
    changed = ["color-contrast", "link-in-text-block", "scrollable-region-focusable", "button-name"]
    assert axe(page, rules=changed) == [] and too_wide(page) == []


def test_hints_and_solutions_start_folded_and_a_quiz_explains(page, site):
    visit(page, site, "05-losses-and-descent")
    assert page.locator("details.lc-solution").count() >= 5
    expect(page.locator("article details[open], .lc-why:visible")).to_have_count(0)
    page.locator(".lc-quiz .lc-wrong input").first.press("Space")
    expect(page.locator(".lc-why:visible")).to_contain_text("Not this one")


def test_the_menu_opens_on_a_phone(page, site):
    page.set_viewport_size({"width": 375, "height": 800})
    visit(page, site, "notation")
    page.locator(".primary-toggle:visible").click()
    page.get_by_role("link", name="Glossary").click(timeout=5000)
    expect(page.locator("article h1")).to_contain_text("Glossary")


def test_print_keeps_the_current_picture(page, site):
    visit(page, site, "02-perceptron")
    explorer = page.locator(".lc-explorer").nth(1)
    explorer.get_by_role("slider").press("End")
    says = explorer.locator(".lc-says").first.inner_text()
    page.emulate_media(media="print")
    expect(explorer.get_by_role("img").first).to_be_visible()
    expect(explorer.get_by_text(says)).to_be_visible()
    expect(explorer.get_by_role("button")).to_have_count(0)


def test_reduced_motion_slows_play(page, site):
    page.emulate_media(reduced_motion="reduce")
    page.clock.install()
    visit(page, site, "02-perceptron")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    explorer = page.locator(".lc-explorer").last
    explorer.get_by_role("button", name="Play").click()
    page.clock.run_for(3100)
    expect(explorer.get_by_role("slider")).to_have_value("2")


def test_the_site_works_under_a_sub_path(page, served):
    page.goto(f"{served}/")
    expect(page.locator(".lc-explorer").first).to_be_visible()
    page.goto(f"{served}/search.html?q=sparsemax")
    page.locator("#search-results a[href*='06-softmax']").first.click()
    expect(page.locator(".lc-explorer").first).to_be_visible()
    page.wait_for_load_state("networkidle")
