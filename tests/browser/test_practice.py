"""The practice page: first attempts, later days, the record as work, and a mock exam."""

import json
from datetime import datetime, timedelta

import looks
import pytest
from playwright.sync_api import expect
from practising import answers, asked, choose, drawn, enter, pick, settled
from reader import download, load, press

CHAPTER = "Many classes"
SAVE = "Download my answers"
MONDAY = datetime(2030, 1, 7, 12)


@pytest.fixture
def sheet(page, site):
    page.goto((site / "chapters/practice.html").as_uri())
    return page.locator(".lc-practice")


@pytest.fixture
def bank(page, sheet):
    return json.loads(page.locator(".lc-practice + script").text_content())


def onward(sheet):
    sheet.locator(".lc-foot .lc-go").click()


def answer_questions(sheet, bank, wrongly=()):
    """Go through a sitting of questions, missing those at these places. Returns their names."""
    names = []
    while sheet.get_by_role("button", name="Stop").count():
        item = asked(sheet, bank)
        choose(sheet, item, len(names) not in wrongly)
        names.append(item["name"])
        press(sheet, "Check")
        onward(sheet)
    return names


def record(page, folder):
    saved = json.loads(download(page, SAVE, folder).read_text(encoding="utf-8"))
    attempts = saved["metadata"]["lclib"]["practice"]["attempts"].values()
    return [(each["item"], each["right"]) for each in sorted(attempts, key=lambda a: a["time"])]


def test_only_a_drills_first_attempt_counts(page, sheet, axe, tmp_path):
    pick(sheet, CHAPTER, "Drills")
    press(sheet, "Begin")
    drill = sheet.locator(".lc-drill")
    recipe, numbers = drawn(drill)
    right = answers(drill)
    assert drill.get_by_role("button").all_inner_texts() == ["Check", "I don't know"]
    expect(drill.locator("summary:visible")).to_have_count(0)

    # A slip of the thumb costs nothing, and tells nothing of the other boxes.
    expect(enter(drill, ["1..2", *right[1:-1], ""])).to_contain_text("Nothing is counted")
    expect(
        drill.locator("[data-found=right], [data-found=follows], [data-found=wrong]")
    ).to_have_count(0)
    press(sheet, "Stop")
    page.reload()
    press(sheet, "Begin")
    assert drawn(drill)[1] == numbers
    expect(drill.locator("input").first).to_have_value("1..2")

    expect(enter(drill, answers(drill, mistake=0))).to_contain_text(recipe.mistakes[0][0])
    enter(drill, right)
    expect(drill).to_have_attribute("data-state", "passed")
    expect(sheet.locator(".lc-foot")).to_contain_text("come back in this sitting")
    looks.light_and_wide(page, axe)
    looks.dark_and_narrow(page, axe)

    passed = []
    onward(sheet)
    while (name := drill.get_attribute("data-name")) != recipe.name:
        settled(drill)
        press(drill, "I don't know")
        expect(drill.locator(".lc-result").first).to_be_visible()
        passed.append((name, False))
        onward(sheet)
    assert passed and drawn(drill)[1] != numbers
    enter(drill, answers(drill))
    expect(sheet.get_by_role("button", name="Next")).to_be_focused()
    assert record(page, tmp_path) == [(recipe.name, False), *passed, (recipe.name, True)]


def test_a_miss_returns_on_later_days_and_the_record_travels(page, browser, sheet, bank, tmp_path):
    page.clock.set_system_time(MONDAY)
    pick(sheet, CHAPTER, "Quiz questions")
    press(sheet, "Begin")
    missed = asked(sheet, bank)
    press(sheet, "Check")
    expect(sheet.get_by_role("status")).to_have_text("Choose an answer first.")
    sheet.get_by_role("radio").first.press("ArrowDown")
    expect(sheet.locator(".lc-why")).to_have_count(0)
    names = answer_questions(sheet, bank, wrongly=[0])
    assert names.count(missed["name"]) == 2 and names[1] != missed["name"]
    n = len(set(names))
    expect(sheet.locator("h2")).to_have_text(f"{n - 1} of {n} right at the first attempt")
    expect(sheet.locator("h2")).to_be_focused()
    spot = sheet.locator(".lc-spots li")
    expect(spot).to_contain_text("missed 1 of 2 · back tomorrow")
    monday = download(page, SAVE, tmp_path).rename(tmp_path / "monday.ipynb")

    tab = page.context.new_page()
    tab.goto(page.url)
    spot.get_by_role("link").click()
    expect(page.locator("section:target > :is(h2, h3)")).to_contain_text(missed["section"])
    page.go_back()
    for days in (1, 4):
        page.clock.set_system_time(MONDAY + timedelta(days))
        page.reload()
        expect(sheet).to_contain_text("First comes one that you missed")
        expect(spot).to_have_count(1 if days == 1 else 0)
        press(sheet, "Begin")
        assert asked(sheet, bank) == missed
        choose(sheet, missed)
        page.keyboard.press("Enter")
        expect(tab.locator(".lc-foot")).to_contain_text("Right at the first attempt")
        press(sheet, "Stop")
        expect(spot).to_have_count(0)
    expect(sheet).not_to_contain_text("that you missed")
    tab.close()

    with browser.new_context() as context:
        other = context.new_page()
        other.goto(page.url)
        press(other, "Begin")
        press(other, "I don't know")
        expect(load(other, monday, "Combine them")).to_contain_text(f"{n + 1} practice attempts")
        assert len(record(other, tmp_path)) == n + 2
    load(page, monday, "Replace the work here")
    expect(spot).to_have_count(1)
    press(page, "Start afresh")
    press(page.get_by_role("dialog"), "Remove it all")
    expect(spot).to_have_count(0)


def test_a_mock_exam_says_nothing_until_it_is_marked(page, sheet, bank, axe):
    pick(sheet, CHAPTER)
    press(sheet, "Mock exam")
    drill, total, lost = sheet.locator(".lc-drill"), 0, 0
    while sheet.get_by_role("button", name="Overview").count():
        item = asked(sheet, bank)
        if item["kind"] == "question":
            choose(sheet, item, right=total > 0)
            lost += total == 0
        else:
            recipe, numbers = drawn(drill)
            slipped = answers(drill, mistake=0)
            enter(drill, ["x", *slipped[1:]])
            press(sheet, "Overview")
            sheet.get_by_role("button", name="step 1 can't be read").click()
            enter(drill, slipped)
            lost += 1  # the steps after the slip follow from it
        total += item["points"]
        expect(sheet.locator("details, .lc-why, .lc-told, [data-found]")).to_have_count(0)
        onward(sheet)

    page.reload()
    expect(sheet.locator(".lc-overview [data-is=open]")).to_have_count(0)
    press(sheet, "Hand in")
    expect(sheet.locator("h2")).to_have_text(f"Mock exam: {total - lost} of {total} points")
    assert drawn(drill.last)[1] == numbers
    expect(settled(drill.last)).to_contain_text(recipe.mistakes[0][0])
    expect(drill.last.locator(".lc-result").first).to_be_visible()
    expect(sheet.locator(".lc-why:visible")).to_have_count(2)
    expect(sheet.locator(".math:not(:has(mjx-container))")).to_have_count(0)
    looks.light_and_wide(page, axe)
    looks.dark_and_narrow(page, axe)
    press(sheet, "Done")
    expect(sheet.locator(".lc-spots")).to_contain_text("due now")


def test_what_is_loaded_stays_data(page, sheet, tmp_path):
    markup = "<img src=x>"
    turns = [
        {"id": 1, "item": "both-hinges", "typed": {"summed": [markup]}, "points": markup},
        {"id": 2, "item": "softmax-by-hand", "numbers": {"a": r"\href{x}{y}", "truth": 1}},
        {"id": markup, "item": markup},
        None,
    ]
    turns[0]["numbers"] = {"a": [1, 2, 0.5, -2], "truth": 1}
    attempts = {"1": {"item": "both-hinges", "time": 1e12}, "2": {"time": markup}, "3": None}
    practice = {"attempts": attempts, "exam": {"turns": turns, "began": 1e12, "ended": 1e12}}
    notebook = {"cells": [], "metadata": {"lclib": {"answers": 3, "practice": practice}}}
    (path := tmp_path / "odd.ipynb").write_text(json.dumps(notebook))
    expect(load(page, path)).to_contain_text("1 practice attempt and 1 mock exam")
    press(sheet, "See the paper")
    expect(settled(sheet.locator(".lc-drill").first)).to_contain_text(f"“{markup}” is not a number")
    assert len(drawn(sheet.locator(".lc-drill").last)[1]["a"]) == 3
    expect(sheet.locator("img")).to_have_count(0)


def test_without_scripts_it_says_what_it_is(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((site / "chapters/practice.html").as_uri())
        assert "with scripts on" in page.locator(".lc-practice").inner_text()
