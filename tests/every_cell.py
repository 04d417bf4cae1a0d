"""Every exercise, runnable cell and live explorer of a page, through the page's own Python."""

import re

import nbformat
from playwright.sync_api import expect
from reader import code_in, exercise, solution, submit

from lclib.exercises import catalogue, check, source
from lclib.exercises.data import Function

NUMBER = r"-?\d[\d.]*(e[-+]?\d+)?"


def words(text):
    """The browser's NumPy rounds otherwise, so numbers are left out."""
    return re.sub(rf"[`\s]|{NUMBER}", "", text)


def check_every_exercise(page, chapter):
    exercises = catalogue.coding(catalogue.chapters()[chapter])
    expect(page.locator(".lc-exercise .cm-editor")).to_have_count(len(exercises))
    for coding in exercises:
        bench, right = exercise(page, coding.name), solution(coding.name)
        mistake = next(m for m in coding.mistakes if not callable(m.wrong))
        wrong = source.edited(right, mistake.wrong)
        in_notebook = check(Function(coding.solution.__name__, wrong).build())
        state, said = submit(bench, wrong)
        assert state == "failed" and words(mistake.message) in words(said), coding.name
        assert words(in_notebook.detail.partition("\n")[0]) in words(said), coding.name
        state, said = submit(bench, right)
        assert state == "passed" and check(coding.solution).summary in said, said


def run_every_cell(page):
    for cell in page.locator(".lc-cell").all():
        built = "".join(cell.locator(".cell_output pre").all_text_contents())
        state, said = submit(cell)
        assert state == "passed", said
        assert words(said) == (words(built) or "Done.")


def redraw_every_picture(page):
    """A comment is an edit, so the reader's code must draw what the book's did."""
    for picture in page.locator(".lc-live").all():
        says, paths = picture.locator(".lc-says"), picture.locator(".lc-picture *")
        stored, marks = says.text_content(), paths.count()
        uses = picture.evaluate("e => lcPage.cells[e.dataset.cell].uses")
        cell = page.locator(", ".join(f".lc-cell[data-cell='{i}']" for i in uses)).last
        assert "def " in code_in(cell) or "class " in code_in(cell)
        state, said = submit(cell, f"{code_in(cell)}\n# mine")
        assert state == "passed" and "now draws the picture" in said, said
        expect(picture.get_by_text("This picture shows your code")).to_be_visible()
        assert words(says.text_content()) == words(stored) and paths.count() == marks
        picture.get_by_role("button", name="Restore the book's code").click()
        expect(picture.locator(".lc-banner")).to_be_hidden()


def run_everything(page, path):
    code = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    tags = [cell.metadata.get("tags", []) for cell in code]
    expect(page.locator(".lc-cell .cm-editor")).to_have_count(sum(not t for t in tags))
    expect(page.locator(".lc-needs a")).to_have_count(sum("needs-" in " ".join(t) for t in tags))
    run_every_cell(page)
    if path.stem in catalogue.chapters():
        assert page.locator(".lc-live").count() > 0
        redraw_every_picture(page)
        check_every_exercise(page, path.stem)
