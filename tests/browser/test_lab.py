"""Being stuck in a lab. test_pages.py does each lab to its end."""

from playwright.sync_api import expect
from reader import cell, code_in, download, exercise, load, press, said, submit

from lclib.exercises import catalogue, cells

WRONG = "def class_scores(W, b, X):\n    return X @ W"


def solution(name):
    return cells.solution_code(catalogue.find(name))


def test_a_step_can_be_borrowed_carried_away_and_given_back(page, site, tmp_path):
    page.goto((site / "chapters/lab-linear.html").as_uri())
    scores, softmax, loss = (
        exercise(page, name)
        for name in ("class-scores", "class-probabilities", "mean-cross-entropy")
    )
    expect(cell(page, "class-scores-demo-1")).to_contain_text("First write class_scores")
    submit(scores, WRONG)
    submit(softmax, solution("class-probabilities"))
    state, words = submit(loss, solution("mean-cross-entropy"))
    assert state == "failed" and "your class_scores, which does not pass" in words

    press(scores, "Borrow")
    assert submit(loss)[0] == "passed"
    answers = download(page, "Download my answers", tmp_path)
    press(page, "Start afresh")
    press(page.get_by_role("dialog"), "Remove it all")
    load(page, answers)
    page.reload()
    expect(said(scores)).to_contain_text("Borrowed")
    expect(loss).to_contain_text("runs on the book's class_scores, which you borrowed")
    expect(page.locator(".lc-progress")).to_contain_text("2 of 8 steps")

    press(scores, "Give it back")
    assert code_in(scores) == WRONG
    expect(said(loss)).to_contain_text("or a step that it calls, has changed since it was checked")
    submit(scores, solution("class-scores"))
    press(loss, "Check all such steps")
    expect(page.locator(".lc-progress")).to_contain_text("3 of 8 steps")


def test_the_first_tap_on_a_phone_lands_on_its_line(browser, site):
    phone = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
    with browser.new_context(**phone) as context:
        (page := context.new_page()).goto((site / "chapters/lab-linear.html").as_uri())
        (step := exercise(page, "class-scores")).get_by_text("raise").first.tap()
        page.keyboard.type("@")
        assert "@" in code_in(step).splitlines()[2]
