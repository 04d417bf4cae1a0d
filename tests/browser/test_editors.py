"""The editors as a reader meets them: trouble, the keyboard, kept work, their own picture."""

import json
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect
from reader import code_in, download, exercise, load, solution, submit, type_in, verdict

from lcteach.cli import main

NAME = "perceptron-epoch"
HEAD = "def perceptron_epoch(w, b, X, s, eps):\n    "
STORED = Path(__file__).with_name("stored")


@pytest.fixture
def bench(page, site):
    page.goto((site / "chapters/02-perceptron.html").as_uri())
    return exercise(page, NAME)


def test_python_loads_at_the_first_touch_and_survives_trouble(page, bench):
    runtime = page.locator("script[src*=runtime-]")
    expect(bench.locator(".cm-editor")).to_be_visible()
    expect(runtime).to_have_count(0)
    bench.locator(".cm-content").click()
    expect(bench.get_by_role("progressbar")).to_be_visible()
    assert runtime.count() > 0 and "not attempted" in submit(bench)[1]

    for body, state, words in [
        ("print('<b>hi</b>')\n    return w[9]", "failed", "Line 3, in perceptron_epoch"),
        ("while True: print(w.size)", "stopped", "printed far too much"),
        ("return input()", "failed", "nobody to ask"),
        ("import scipy", "failed", "only NumPy"),
        ("a = []\n    while True: a.append(np.empty(10**7))", "failed", "out of memory"),
    ]:
        got, said = submit(bench, HEAD + body)
        assert got == state and words in said, said
        expect(bench.locator("[role=status] b")).to_have_count(0)

    type_in(bench, HEAD + "while True: pass")
    assert bench.evaluate("e => (e.querySelector('.lc-go').click(), e.dataset.state)") == "running"
    bench.get_by_role("button", name="Stop").click()
    assert verdict(bench)[0] == "stopped"
    assert submit(bench, solution(NAME))[0] == "passed"

    page.clock.install()
    type_in(bench, HEAD + "while True: pass")
    bench.locator(".cm-content").press("Shift+Enter")
    page.clock.run_for(11_000)
    assert "still running after 10 seconds" in verdict(bench)[1]
    assert submit(bench, solution(NAME))[0] == "passed"


def test_the_keyboard_indents_leaves_and_passes_through(page, bench):
    editor, go = bench.locator(".cm-content"), bench.get_by_role("button", name="Check")
    type_in(bench, "if x:")
    page.keyboard.type("\ny")
    page.keyboard.press("Tab")
    assert code_in(bench) == "if x:\n        y"
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(go).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(editor).to_be_focused()
    page.keyboard.press("Tab")
    expect(go).to_be_focused()


def test_the_readers_update_rule_moves_the_picture(page, bench):
    cell = page.locator(".lc-cell", has_text="def perceptron(")
    picture = page.locator(".lc-live").first
    picture.get_by_role("slider").press("End")
    says, original = picture.locator(".lc-says"), code_in(cell)
    books = says.text_content()
    assert submit(cell, original.replace("w + eps", "w - eps"))[0] == "passed"
    expect(picture.get_by_text("This picture shows your code")).to_be_visible()
    expect(says).not_to_have_text(books)
    picture.get_by_role("button", name="Compare").click()
    expect(says).to_have_text(books)

    state, said = submit(cell, original.replace("w + eps", "w + epsilon"))
    assert state == "failed" and "epsilon" in said
    expect(picture.locator(".lc-problem")).to_contain_text("NameError")
    picture.get_by_role("button", name="Restore the book's code").click()
    expect(says).to_have_text(books)
    assert code_in(cell) == original


def test_work_is_kept_travels_and_is_graded(page, site, bench, browser, tmp_path):
    # This answer leans on an import of the chapter's, which its notebook must bring along.
    answer = solution(NAME).replace("updates = 0", "updates = 0 * len(dir(datasets))")
    assert submit(bench, answer)[0] == "passed"
    page.locator(".lc-quiz .lc-right input").first.check()
    page.reload()
    assert code_in(bench) == answer
    expect(page.locator(".lc-quiz .lc-right input").first).to_be_checked()
    bench.get_by_role("button", name="Reset").click()
    assert "NotImplementedError" in code_in(bench)
    bench.get_by_role("button", name="Undo").click()
    assert code_in(bench) == answer

    page.goto((site / "chapters/index.html").as_uri())
    row = page.locator(".lc-chapters li", has_text="perceptron")
    expect(row.locator(".lc-done")).to_have_count(2)
    (tmp_path / "class").mkdir()
    saved = download(page, "Download my answers", tmp_path / "class")
    nbformat.validate(nbformat.read(saved, 4))
    hw, out = str(tmp_path / "hw"), tmp_path / "out"
    assert main(["assign", NAME, "--out", hw]) == 0
    assert main(["grade", hw, str(saved.parent), "--out", str(out)]) == 0
    assert "my-answers,graded,2,2" in (out / "grades.csv").read_text(encoding="utf-8-sig")

    with browser.new_context() as device:
        other = device.new_page()
        other.goto((site / "chapters/02-perceptron.html").as_uri())
        type_in(exercise(other, NAME), "mine")
        other.once("dialog", lambda dialog: dialog.dismiss())
        expect(load(other, saved)).to_contain_text("Nothing was loaded")
        assert code_in(exercise(other, NAME)) == "mine"
        other.once("dialog", lambda dialog: dialog.accept())
        expect(load(other, saved)).to_contain_text("Loaded 2 answers")
        assert code_in(exercise(other, NAME)) == answer


def test_format_1_opens_and_a_damaged_file_changes_nothing(page, bench, tmp_path):
    kept = json.loads((STORED / "storage-1.json").read_text())
    page.evaluate("kept => Object.assign(localStorage, kept)", kept)
    page.reload()
    assert code_in(bench) == HEAD + "return w, b, 0"
    (tmp_path / "cut.ipynb").write_bytes((STORED / "answers-1.json").read_bytes()[:200])
    expect(load(page, tmp_path / "cut.ipynb")).to_contain_text("not a whole notebook")
    assert code_in(bench) == HEAD + "return w, b, 0"
    page.once("dialog", lambda dialog: dialog.accept())
    expect(load(page, STORED / "answers-1.json")).to_contain_text("Loaded 1 answer.")
    assert code_in(bench) == HEAD + "return w, b, 1"


def test_a_browser_that_refuses_storage_is_named(page, site):
    page.add_init_script("""Storage.prototype.setItem = (key) => {
        if (key.startsWith("lclib")) throw new DOMException("full", "QuotaExceededError");
    }""")
    page.goto((site / "chapters/02-perceptron.html").as_uri())
    type_in(exercise(page, NAME), "x = 1")
    expect(exercise(page, NAME).get_by_role("alert")).to_contain_text("will not keep your work")
    assert code_in(exercise(page, NAME)) == "x = 1"


def test_stubs_show_in_print_and_without_scripts(page, bench, browser):
    expect(bench.locator(".cell_input")).to_be_hidden()
    page.emulate_media(media="print")
    expect(bench.locator(".cell_input")).to_be_visible()
    expect(bench.locator(".cm-editor")).to_be_hidden()
    with browser.new_context(java_script_enabled=False) as plain:
        other = plain.new_page()
        other.goto(page.url)
        expect(exercise(other, NAME).locator("pre")).to_be_visible()


def test_the_download_button_saves_a_notebook_from_disk(page, bench):
    page.get_by_role("button", name="Download this page").click()
    with page.expect_download() as coming:
        page.locator(".btn-download-source-button").click()
    assert coming.value.suggested_filename == "02-perceptron.ipynb"
    assert nbformat.read(coming.value.path(), 4).cells[0].id == "setup"
