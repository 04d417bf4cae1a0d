"""Every page of the built book, opened from disk as an offline reader would."""

from pathlib import Path

import every_cell
import looks
import pytest
from playwright.sync_api import expect
from reader import exercise, solution, submit

SOURCES = Path(__file__).parents[2] / "chapters"
PAGES = sorted(path.stem for path in SOURCES.iterdir() if path.suffix in (".md", ".ipynb"))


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


@pytest.mark.parametrize("name", PAGES)
def test_a_page(page, site, axe, subtests, name):
    """Opening a chapter takes seconds, so one visit serves for all that is asked of every page."""
    assert (site / "chapters" / f"{name}.html").stat().st_size < 1.5e6
    visit(page, site, name)
    unfold(page)
    page.evaluate("document.querySelectorAll('.lc-quiz .lc-wrong input').forEach(i => i.click())")
    with subtests.test("its formulas and descriptions can be read"):
        read_formulas_and_descriptions(page)
    page.evaluate(looks.DROP_GLYPHS)
    if (notebook := SOURCES / f"{name}.ipynb").exists():
        with subtests.test("its code runs"):
            every_cell.run_everything(page, notebook)
    with subtests.test("its controls work"):
        move_every_control(page)
    with subtests.test("it is accessible"):
        looks.light_and_wide(page, axe)
        looks.dark_and_narrow(page, axe)
    if name[0].isdigit():
        with subtests.test("its explorers fit a phone"):
            looks.controls_stay_with_their_picture(page)


def test_hints_and_solutions_start_folded_and_a_quiz_explains(page, site):
    visit(page, site, "05-losses-and-descent")
    assert page.locator("details.lc-solution").count() >= 5
    expect(page.locator("article details[open], .lc-why:visible")).to_have_count(0)
    link = page.get_by_role("link", name="Solution 5.1 in the appendix")
    for medium, count in {"print": 1, "screen": 0}.items():
        page.emulate_media(media=medium)
        expect(link).to_have_count(count)
    page.locator("details.lc-solution > summary").first.click()
    expect(link).to_be_visible()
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
    every_cell.redraw_every_picture(page)
    assert submit(exercise(page, "summed-hinge"), solution("summed-hinge"))[0] == "passed"
