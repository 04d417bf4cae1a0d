"""The web handout: done in the page or in Jupyter, carried about, and graded."""

import base64
import json
import shutil
from pathlib import Path

import nbformat
import numpy as np
import pytest
from handouts import week
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from playwright.sync_api import expect
from reader import code_in, download, exercise, load, press, solution, submit, type_in

from lclib.exercises import Paper, catalogue
from lclib.figures.pictures import png, to_rgba
from lcteach.cli import main

NAME = "squared-hinge"
PAPER = next(e for e in catalogue.load(catalogue.chapters()["06-softmax"]) if isinstance(e, Paper))
WRITTEN = "Since $x^2 / 2 \\ge 0$, <img src=x onerror=alert(1)> it holds."
SAVE = "Download to hand in"
DOT = png(to_rgba([[0, 1], [1, 0]]))
PHOTO = {"name": "work.png", "mimeType": "image/png", "buffer": DOT}
SUMS = "def two_sums(x):\n    return sum(x), x @ x"
STORED = Path(__file__).with_name("stored")
FORMAT_2 = Path(__file__).parents[1] / "lcteach/stored/format-2"


def assign(folder):
    words = ["week", "--written", "--private", str(week(folder)), "--out", str(folder / "hw2")]
    assert main(["assign", *words]) == 0
    return folder / "hw2"


@pytest.fixture(scope="module")
def hw(tmp_path_factory):
    return assign(tmp_path_factory.mktemp("course"))


@pytest.fixture
def writing(page, hw):
    page.goto((hw / "student/hw2.html").as_uri())
    return page.locator(".lc-writing[data-name=a-proof]")


def test_a_student_needs_nothing_but_the_page(page, browser, axe, tmp_path):
    hw, handed_in, out = tmp_path / "hw", tmp_path / "class", tmp_path / "out"
    assert main(["assign", NAME, PAPER.name, "--out", str(hw)]) == 0
    handout = hw / "student/hw.html"
    assert solution(NAME).splitlines()[-2].strip() not in handout.read_text(encoding="utf-8")
    page.goto(handout.as_uri())
    assert page.locator("main math").count() > 3 and "$" not in page.locator("main").inner_text()
    type_in(exercise(page, NAME), solution(NAME))
    assert submit(exercise(page, NAME))[0] == "passed"

    writing = page.locator(".lc-writing")
    writing.get_by_role("textbox").press_sequentially(WRITTEN)
    writing.locator("input").set_input_files(PHOTO)
    expect(writing.locator("img, math")).to_have_count(2)
    press(page, "Start afresh")
    assert axe(page) == []
    page.keyboard.press("Escape")
    assert axe(page) == []

    # The download is what is on screen, whatever has become of the storage.
    clear = {"origin": "file://", "storageTypes": "all"}
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", clear)
    expect(page.locator(".lc-alarm")).to_contain_text("was cleared")
    handed_in.mkdir()
    saved = download(page, SAVE, handed_in)
    nbformat.validate(nbformat.read(saved, 4))
    expect(page.locator(".lc-alarm")).to_be_hidden()
    assert main(["grade", str(hw), str(handed_in), "--out", str(out)]) == 0
    assert "hw,unmarked" in (out / "grades.csv").read_text(encoding="utf-8-sig")
    assert "it holds" in (out / "marking.html").read_text(encoding="utf-8")

    with browser.new_context() as device:
        (other := device.new_page()).goto(page.url)
        expect(load(other, saved)).to_contain_text("Loaded 2 answers")
        for each in (page, other):
            each.reload()
            assert code_in(exercise(each, NAME)) == solution(NAME)
            expect(exercise(each, NAME)).to_have_attribute("data-state", "passed")
            expect(each.locator("textarea")).to_have_value(WRITTEN)
            expect(each.locator(".lc-writing img")).to_have_count(1)


def test_a_notebook_from_jupyter_loses_nothing(page, hw, writing, tmp_path):
    notebook, data = nbformat.read(hw / "student/hw2.ipynb", 4), base64.b64encode(DOT).decode()
    cells = {cell.id: cell for cell in notebook.cells}
    cells["imports"].source += "\nimport math"
    cells["exercise-1-code"].source = "def two_sums(x):\n    return math.fsum(x), squares(x)"
    cells["exercise-2-answer"].source += "\n\nFirst half."
    cells["exercise-3"].source += "\n\nI answered in the question's own cell."
    plot = new_code_cell("plot()", execution_count=3)
    plot.outputs = [new_output("display_data", {"image/png": data})]
    half = new_markdown_cell("Second ![it](attachment:my%20page.png) half.")
    half.attachments = {"my page.png": {"image/png": data}}
    after = notebook.cells.index(cells["exercise-2-answer"]) + 1
    notebook.cells[after:after] = [half, plot]
    notebook.cells.append(new_code_cell("def squares(x):\n    return x @ x"))
    notebook.metadata.mine = "kept"
    nbformat.write(notebook, path := tmp_path / "from jupyter.ipynb")

    load(page, path)
    page.reload()
    expect(page.locator(".lc-added")).to_have_count(5)
    expect(page.locator(".lc-added img")).to_have_js_property("naturalWidth", 2)
    expect(writing.get_by_role("textbox")).to_have_value("First half.")
    assert submit(exercise(page, "two-sums"))[0] == "passed"

    def essence(cell):
        return cell.id, cell.source, cell.get("attachments"), cell.get("execution_count")

    saved = nbformat.read(download(page, SAVE, tmp_path), 4)
    nbformat.validate(saved)
    assert list(map(essence, saved.cells)) == list(map(essence, notebook.cells))
    assert saved.cells[after + 1].outputs == plot.outputs and saved.metadata.mine == "kept"

    press(page.locator(".lc-added", has_text="def squares"), "Remove")
    press(page.get_by_role("dialog"), "Remove it")
    expect(exercise(page, "two-sums")).not_to_contain_text("correct")


def test_assignments_of_one_name_share_nothing_and_amending_keeps_the_work(page, writing, tmp_path):
    type_in(exercise(page, "two-sums"), "first course")
    first, hw = download(page, SAVE, tmp_path), assign(tmp_path)
    page.goto((hw / "student/hw2.html").as_uri())
    assert "NotImplementedError" in code_in(exercise(page, "two-sums"))
    expect(load(page, first, "Cancel")).to_contain_text("Nothing was loaded")

    type_in(exercise(page, "two-sums"), SUMS)
    before = download(page, SAVE, tmp_path).rename(tmp_path / "before.ipynb")
    assert main(["amend", str(hw), "two-sums", "--points", "9"]) == 0
    page.reload()
    assert code_in(exercise(page, "two-sums")) == SUMS
    load(page, before)
    expect(page.locator(".lc-added")).to_have_count(0)
    assert "9 points" in download(page, SAVE, tmp_path).read_text(encoding="utf-8")


def test_a_terms_photographs_fit_and_none_is_dropped_in_silence(page, writing, tmp_path):
    noise = png(to_rgba(np.random.default_rng(0).random((900, 900))))
    bad = {"name": "scan.heic", "mimeType": "image/heic", "buffer": b"no picture"}
    writing.locator("input").set_input_files([bad, *[PHOTO | {"buffer": noise}] * 14])
    saved = download(page, SAVE, tmp_path)
    assert saved.stat().st_size > 6e6 and saved.read_text("utf-8").count("image/jpeg") == 14
    expect(writing.get_by_role("alert")).to_contain_text("scan.heic is not a picture")

    pasted = """(box, picture) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", "words");
        clipboardData.items.add(new File([new Uint8Array(picture)], "a.png", {type: "image/png"}));
        return box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, cancelable: true}));
    }"""
    assert writing.get_by_role("textbox").evaluate(pasted, list(DOT)), "its text must arrive too"
    expect(writing.locator("img")).to_have_count(15)
    writing.get_by_role("textbox").press_sequentially("See above.")
    page.reload()
    expect(writing.locator("img")).to_have_count(15)
    expect(writing.get_by_role("textbox")).to_have_value("See above.")


@pytest.mark.parametrize("way", ["stored", "downloaded", "stored by another assignment"])
def test_work_of_format_1_opens_whole(page, hw, way, tmp_path):
    if "another" not in way:
        hw = shutil.copytree(FORMAT_2, tmp_path / "hw2")
        (hw / "student/notebook.json").rename(hw / "student/hw2.ipynb")
        (hw / "student/hw2.html").touch()
        assert main(["amend", str(hw), "a-proof", "--points", "5"]) == 0
    page.goto((hw / "student/hw2.html").as_uri())
    if way == "downloaded":
        load(page, STORED / "answers-1-handout.json")
    else:
        kept = json.loads((STORED / "storage-1-handout.json").read_text())
        page.evaluate("kept => Object.assign(localStorage, kept)", kept)
        page.reload()
    if "another" in way:
        assert "NotImplementedError" in code_in(exercise(page, "two-sums"))
        press(page, "Load those")
    expect(exercise(page, "two-sums")).to_have_attribute("data-state", "passed")
    assert code_in(exercise(page, "two-sums")) == SUMS
    expect(page.locator("textarea").first).to_have_value("By induction on $n$.")
    expect(page.locator(".lc-writing img")).to_have_js_property("naturalWidth", 2)
    expect(page.locator(".lc-added")).to_have_count(0)
