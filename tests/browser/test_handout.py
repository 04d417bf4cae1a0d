"""The web handout: done in the page, downloaded, and graded."""

import nbformat
from playwright.sync_api import expect
from reader import code_in, download, exercise, load, solution, submit

from lclib.exercises import Paper, catalogue
from lclib.figures.pictures import png, to_rgba
from lcteach.cli import main

NAME = "squared-hinge"
PAPER = next(e for e in catalogue.load(catalogue.chapters()["06-softmax"]) if isinstance(e, Paper))
WRITTEN = "Since $x^2 \\ge 0$, <img src=x onerror=alert(1)> it holds."


def test_a_student_needs_nothing_but_the_page(page, axe, tmp_path):
    hw, handed_in, out = tmp_path / "hw", tmp_path / "class", tmp_path / "out"
    assert main(["assign", NAME, PAPER.name, "--out", str(hw)]) == 0
    handout = hw / "student/hw.html"
    assert solution(NAME).splitlines()[-2].strip() not in handout.read_text(encoding="utf-8")
    page.goto(handout.as_uri())
    assert page.locator("main math").count() > 3 and "$" not in page.locator("main").inner_text()
    assert submit(exercise(page, NAME), solution(NAME))[0] == "passed"

    writing = page.locator(".lc-writing")
    writing.get_by_role("textbox").fill(WRITTEN)
    photo = {"name": "work.png", "mimeType": "image/png", "buffer": png(to_rgba([[0, 1], [1, 0]]))}
    writing.locator("input").set_input_files(photo)
    expect(writing.locator("img, math")).to_have_count(2)
    assert axe(page) == []

    handed_in.mkdir()
    saved = download(page, "Download to hand in", handed_in)
    nbformat.validate(nbformat.read(saved, 4))
    assert main(["grade", str(hw), str(handed_in), "--out", str(out)]) == 0
    assert "hw,unmarked" in (out / "grades.csv").read_text(encoding="utf-8-sig")
    assert "it holds" in (out / "marking.html").read_text(encoding="utf-8")

    page.evaluate("localStorage.clear()")
    page.reload()
    expect(load(page, saved)).to_contain_text("Loaded 2 answers")
    assert code_in(exercise(page, NAME)) == solution(NAME)
    expect(writing.get_by_role("textbox")).to_have_value(WRITTEN)
    expect(writing.locator("img")).to_have_count(1)
