"""A handout's drills: in its page, in JupyterLab, and carried from one to the other."""

import shutil
from pathlib import Path

import nbformat
import pytest
from classroom import grade, lclib
from looks import dark_and_narrow
from playwright.sync_api import expect
from reader import download, load, press

from lcteach.assignment import problems
from lcteach.assignment.stored import load as load_assignment

SAMPLE = Path(__file__).parents[1] / "exercises/sample_drill.py"
NAME, SAVE, SLOW = "mean-and-spread", "Download to hand in", 90_000


@pytest.fixture(scope="module")
def hw(tmp_path_factory):
    home = tmp_path_factory.mktemp("course")
    (home / "own").mkdir()
    shutil.copy(SAMPLE, home / "own")
    assert lclib("assign", NAME, "--private", home / "own", "--out", home / "hw") == 0
    return home / "hw"


def answers(hw, student):
    made = load_assignment(hw)
    numbers = problems.numbers_of(made.problems[0], made, student)
    return sum(problems.right_answers(made.problems[0].recipe, numbers).values(), [])


def give_id(page, student):
    page.get_by_label("Your student id").fill(student)
    page.keyboard.press("Enter")


def expect_boxes(page, student, texts):
    expect(page.locator(".lc-student [role=status]")).to_contain_text(student, timeout=SLOW)
    assert [box.input_value() for box in page.locator(".lc-drill input").all()] == texts


def test_a_student_works_in_the_page_and_changes_their_mind(page, hw, axe, tmp_path):
    page.goto((hw / "student/hw.html").as_uri())
    drill, right = page.locator(f".lc-drill[data-name={NAME}]"), answers(hw, "ab12")
    expect(drill).to_contain_text("Type your id")
    give_id(page, " AB 12")
    expect_boxes(page, "AB 12", [""] * 7)
    assert drill.locator(".lc-sketch svg").count() and "\\(" not in drill.inner_text()
    dark_and_narrow(page, axe)
    drill.locator("input").first.focus()
    for text in ['a"b', *right[1:]]:
        page.keyboard.type(f"{text}\n")
    expect(drill.get_by_role("status")).to_contain_text('“a"b” is not a number')
    expect(drill).to_have_attribute("data-state", "failed")
    for text in ("99", right[0]):  # a wrong answer and the right one hear the same
        drill.locator("input").first.fill(text)
        press(drill, "Check")
        expect(drill).to_have_attribute("data-state", "filled")

    give_id(page, "ab12")  # the same id, so there is nothing to ask
    expect_boxes(page, "ab12", right)
    give_id(page, "cd34")
    press(page.get_by_role("dialog"), "Cancel")
    expect(page.get_by_label("Your student id")).to_have_value("ab12")
    give_id(page, "cd34")
    press(page.get_by_role("dialog"), "Keep my answers")
    expect_boxes(page, "cd34", right)
    page.reload()
    expect_boxes(page, "cd34", right)
    (tmp_path / "in").mkdir()
    download(page, SAVE, tmp_path).rename(tmp_path / "in/changed.ipynb")
    give_id(page, "ab12")
    press(page.get_by_role("dialog"), "Keep my answers")
    expect_boxes(page, "ab12", right)
    download(page, SAVE, tmp_path).rename(own := tmp_path / "in/own.ipynb")
    rows = grade(hw, tmp_path / "in", tmp_path / "out")
    assert (rows["own"]["score"], rows["changed"]["status"]) == ("4", "held")
    assert "earn 4 for the id 'ab12'" in rows["changed"]["notes"]

    press(page, "Start afresh")
    press(page.get_by_role("dialog"), "Remove it all")
    expect(drill).to_contain_text("Type your id")
    expect(page.get_by_label("Your student id")).to_have_value("")
    expect(load(page, own)).to_contain_text("1 answer and 1 id")
    expect_boxes(page, "ab12", right)


def test_a_notebook_from_jupyter_shows_as_boxes_and_keeps_its_other_lines(page, hw, lab, tmp_path):
    notebook, right = nbformat.read(hw / "student/hw.ipynb", 4), answers(hw, "42")
    cells = {cell.id: cell for cell in notebook.cells}
    cells["student-id"].source = "STUDENT_ID = 42  # mine"
    call = f"by_hand('{NAME}', m=({right[0]}, {right[1]}), length=np.sqrt(2), C=[[1/2, '0,5']])"
    cells["exercise-1-answers"].source = f"import numpy as np\n{call}"
    lab.run(page, [cell.source for cell in notebook.cells if cell.cell_type == "code"])
    expect(page.locator(".lc-drill")).to_contain_text("“np.sqrt(2)” is not a number", timeout=SLOW)
    as_read = [*right[:2], "np.sqrt(2)", "1/2", "0,5", "", ""]
    assert [box.input_value() for box in page.locator(".lc-drill input").all()] == as_read
    statement = page.locator(".lc-statement").text_content()

    for cell in notebook.cells:  # as Colab saves it
        cell.metadata, cell.id = {}, f"x{cell.id}"[::-1]
    nbformat.write(notebook, tmp_path / "mine.ipynb")
    page.goto((hw / "student/hw.html").as_uri())
    load(page, tmp_path / "mine.ipynb")
    expect_boxes(page, "42", as_read)
    assert page.locator(".lc-statement").text_content() == statement
    assert not page.locator(".lc-added").count()
    for box, text in zip(page.locator(".lc-drill input").all(), right):
        box.fill(text)
    (tmp_path / "in").mkdir()
    assert "import numpy as np" in download(page, SAVE, tmp_path / "in").read_text()
    assert grade(hw, tmp_path / "in", tmp_path / "out")["hw"]["score"] == "4"
