"""The book by phone and by keyboard."""

import pytest
from playwright.sync_api import expect

from lclib.explore import Panel, Scene, Steps, explore


def test_a_chapter_has_few_tab_stops_and_its_drawer_closes(page, site):
    page.emulate_media(reduced_motion="reduce")
    page.goto((site / "chapters/05-losses-and-descent.html").as_uri())
    expect(page.locator("div > noscript")).to_have_count(0)
    page.evaluate("MathJax.startup.promise")
    stops = []
    while len(stops) < 100 and not any("lc-quiz" in stop for stop in stops):
        page.keyboard.press("Tab")
        if not page.evaluate("document.activeElement.closest('.lc-drill')"):  # each box must be one
            stops.append(page.evaluate("document.activeElement.cloneNode().outerHTML"))
    assert len(stops) < 90 and not [s for s in stops if "mjx" in s or "headerlink" in s]
    assert 'href="#quiz"' in stops[2]
    page.locator("nav.bd-docs-nav a.current").press("ArrowDown")
    expect(page.locator("nav.bd-docs-nav a:focus:not(.current)")).to_have_count(1)

    page.set_viewport_size({"width": 375, "height": 667})
    page.locator(".secondary-toggle:visible").click()
    page.locator("dialog[open]").get_by_role("link", name="Summary").click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.get_by_role("heading", name="Summary")).to_be_in_viewport()
    number = page.locator(".lc-numbered > p").first
    number.scroll_into_view_if_needed()
    expect(number).to_be_in_viewport(ratio=0.9)


@pytest.fixture
def explorer(page, tmp_path):
    def scene(t):
        return Scene(Panel("Dot", alt="A dot.", x=(0, 9), y=(0, 9)).points([t, t]), says=f"at {t}")

    html = explore(scene, t=Steps(range(9), start=5, seconds=1)).page_html()
    (tmp_path / "page.html").write_text(f'<!DOCTYPE html><meta charset="utf-8">{html}', "utf-8")
    page.clock.install(time=0)
    page.goto((tmp_path / "page.html").as_uri())
    expect(page.locator(".lc-says")).to_have_text("at 5")
    return page.locator(".lc-explorer")


def test_play_starts_at_the_beginning_unless_the_reader_chose_a_place(page, explorer):
    page.clock.pause_at(3600)
    for reached in ("at 2", "at 4"):
        explorer.get_by_role("button", name="Play").click()
        page.clock.run_for(2100)
        explorer.get_by_role("button", name="Pause").click()
        expect(explorer.locator(".lc-says")).to_have_text(reached)


def test_an_explorer_fills_the_screen_and_comes_back(page, explorer):
    plot = explorer.locator(".lc-frame")
    before = plot.bounding_box()
    explorer.get_by_role("button", name="Fill the screen").click()
    assert plot.bounding_box()["height"] > 1.3 * before["height"]
    explorer.get_by_role("slider").press("End")
    expect(explorer.get_by_text("at 8")).to_be_in_viewport(ratio=0.99)
    page.keyboard.press("Escape")
    expect(explorer.get_by_role("button", name="Fill the screen")).to_be_focused()
    assert plot.bounding_box() == pytest.approx(before)
