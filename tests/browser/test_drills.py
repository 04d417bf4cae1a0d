"""A drill in its chapter, and drills and practice in JupyterLab."""

import looks
import pytest
from playwright.sync_api import expect
from practising import answers, enter, pick, settled
from reader import download, load, press

NAME = ".lc-drill[data-name=softmax-by-hand]"


@pytest.fixture
def drill(page, site):
    page.goto((site / "chapters/06-softmax.html").as_uri())
    return page.locator(NAME)


def statement(drill):
    expect(drill.locator(".math:not(:has(*))")).to_have_count(0)
    return drill.locator(".lc-statement").text_content()


def typed(drill):
    return drill.locator("input").evaluate_all("all => all.map(input => input.value)")


def slip_and_mend(drill):
    said = enter(drill, answers(drill, mistake=0))
    expect(said).to_contain_text("These are the sigmoids")
    found = drill.locator(".lc-rung").evaluate_all("all => all.map(rung => rung.dataset.found)")
    assert found == ["right", "wrong", "follows", "follows"]
    enter(drill, [text.replace(".", ",").replace("-", "−") for text in answers(drill)])
    expect(drill).to_have_attribute("data-state", "passed")


def test_a_drill_is_worked_kept_and_carried(page, browser, drill, axe, tmp_path):
    first = statement(drill)
    slip_and_mend(drill)
    while statement(drill) == first:  # a draw may repeat
        press(drill, "Another")
        settled(drill)
    second = statement(drill)
    assert set(typed(drill)) == {""}
    page.keyboard.press("Tab")
    page.keyboard.type("-1/4")
    press(drill, "Another")
    press(settled(drill), "Go back")
    expect(drill.locator("input").first).to_have_value("-1/4")
    page.reload()
    drill.scroll_into_view_if_needed()
    expect(drill.locator("input").first).to_have_value("-1/4", timeout=60_000)
    assert statement(drill) == second

    with browser.new_context() as context:
        other = context.new_page()
        other.goto(page.url)
        expect(load(other, download(page, "Download my answers", tmp_path))).to_contain_text(
            "1 drill"
        )
        expect(other.locator(".lc-drills .lc-done")).to_have_count(1)
        other.locator(NAME).scroll_into_view_if_needed()
        expect(other.locator(f"{NAME} input").first).to_have_value("-1/4", timeout=60_000)
        assert statement(other.locator(NAME)) == second

    enter(drill, ["1"] * len(typed(drill)))
    drill.get_by_text("The working").click()
    page.set_viewport_size({"width": 375, "height": 800})
    assert axe(page, NAME) == [] and looks.too_wide(page) == []
    assert drill.evaluate("drill => drill.scrollWidth <= drill.clientWidth")


def test_print_shows_one_draw_and_no_working(page, drill):
    expect(drill.get_by_role("button", name="Check")).to_be_visible()
    page.emulate_media(media="print")
    expect(drill.locator(".lc-statement:visible")).to_have_count(1)
    expect(drill.locator("input:visible")).to_have_count(10)
    expect(drill.locator(":is(button, summary, .lc-result):visible")).to_have_count(0)


def test_a_drill_and_practice_in_jupyterlab(page, lab):
    lab.run(page, ["from lclib.exercises import *\ndrill('softmax-by-hand')", "practice()"])
    drill, sheet = page.locator(NAME).first, page.locator(".lc-practice")
    expect(drill.locator(".katex").first).to_be_visible(timeout=60_000)
    slip_and_mend(drill)

    pick(sheet, "softmax", "Drills")
    press(sheet, "Begin")
    drill = sheet.locator(".lc-drill")
    enter(drill, answers(drill, mistake=0))
    expect(drill).to_have_attribute("data-state", "failed")
    press(sheet, "Stop")
    page.evaluate("jupyterapp.commands.execute('notebook:clear-all-cell-outputs').then(() => null)")
    expect(sheet).to_have_count(0)
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")
    expect(sheet.locator(".lc-spots")).to_contain_text("missed 1 of 1")
    lab.close(page)
