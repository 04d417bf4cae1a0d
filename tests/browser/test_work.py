"""A reader's work in the book: kept, shared between tabs, carried away and brought back."""

import json
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect
from reader import (
    cell,
    code_in,
    download,
    exercise,
    load,
    paste,
    press,
    solution,
    submit,
    type_in,
)

from lcteach.cli import main

NAME = "perceptron-epoch"
HEAD = "def perceptron_epoch(w, b, X, s, eps):\n    "
SAVE = "Download my answers"
STORED = Path(__file__).with_name("stored")
CHAPTER = Path(__file__).parents[2] / "chapters/02-perceptron.ipynb"


@pytest.fixture
def bench(page, site):
    page.goto((site / "chapters/02-perceptron.html").as_uri())
    return exercise(page, NAME)


@pytest.fixture
def device(page, browser):
    """A function that opens the same page in another browser."""
    with browser.new_context() as context:
        other = context.new_page()
        yield lambda: (other.goto(page.url), other)[1]


def sources(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells]


def test_work_is_kept_travels_and_is_graded(page, site, bench, device, tmp_path):
    # This answer leans on an import of the chapter's, which its notebook must bring along.
    answer = solution(NAME).replace("updates = 0", "updates = 0 * len(dir(datasets))")
    assert submit(bench, answer)[0] == "passed"
    page.locator(".lc-quiz .lc-right input").first.check()
    type_in(cell(page, "cell-21"), "def phi(X):\n    return X / 2")
    page.reload()
    assert code_in(bench) == answer and code_in(cell(page, "cell-21")).endswith("X / 2")
    expect(page.locator(".lc-quiz .lc-right input").first).to_be_checked()
    press(bench, "Reset")
    assert "NotImplementedError" in code_in(bench)
    press(bench, "Undo")
    expect(bench).to_have_attribute("data-state", "passed")
    other = device()

    page.goto((site / "chapters/index.html").as_uri())
    row = page.locator(".lc-chapters li", has_text="perceptron")
    expect(row.locator(".lc-done")).to_have_count(2)
    expect(page.locator(".lc-carrier")).to_contain_text("Not downloaded yet")
    (tmp_path / "class").mkdir()
    saved = download(page, SAVE, tmp_path / "class")
    expect(page.locator(".lc-carrier")).to_contain_text("Last downloaded")
    exec("\n".join(sources(saved)[1:]), {})
    hw, out = str(tmp_path / "hw"), tmp_path / "out"
    assert main(["assign", NAME, "--out", hw]) == 0
    assert main(["grade", hw, str(saved.parent), "--out", str(out)]) == 0
    assert "my-answers,graded,2,2" in (out / "grades.csv").read_text(encoding="utf-8-sig")

    other.locator(".lc-quiz .lc-wrong input").first.check()
    expect(load(other, saved, "Cancel")).to_contain_text("Nothing was loaded")
    expect(other.locator(".lc-quiz .lc-wrong input").first).to_be_checked()
    expect(load(other, saved, "Replace the work here")).to_contain_text(
        "1 answer, 1 other cell and 1 quiz"
    )
    assert code_in(exercise(other, NAME)) == answer
    assert code_in(cell(other, "cell-21")).endswith("X / 2")
    expect(other.locator(".lc-done")).to_have_count(2)
    expect(other.locator(".lc-added")).to_have_count(0)
    assert sources(download(other, SAVE, tmp_path)) == sources(saved)


def test_load_mixes_nothing_unasked_and_start_afresh_leaves_nothing(page, bench, tmp_path):
    second = exercise(page, "pocket-perceptron")
    type_in(bench, "mine")
    mine = download(page, SAVE, tmp_path)
    press(page, "Start afresh")
    press(page.get_by_role("dialog"), "Remove it all")
    bench.locator(".cm-content").press("ControlOrMeta+z")
    assert "NotImplementedError" in code_in(bench)

    type_in(second, "theirs")
    load(page, mine, "Combine them")
    assert (code_in(bench), code_in(second)) == ("mine", "theirs")
    load(page, mine, "Replace the work here")
    assert "theirs" not in download(page, SAVE, tmp_path).read_text(encoding="utf-8")

    press(page, "Start afresh")
    assert "mine" in download(page, "Download the work here first", tmp_path).read_text(
        encoding="utf-8"
    )
    press(page.get_by_role("dialog"), "Remove it all")
    page.reload()
    expect(bench).to_contain_text("NotImplementedError")
    expect(page.locator(".lc-edited")).to_have_count(0)


def test_a_helper_with_another_exercises_name_stays_where_it_is(page, bench, device, tmp_path):
    last, helper = page.locator(".lc-exercise").last, HEAD + "return w, b, 9"
    paste(bench, solution(NAME))
    paste(last, helper)
    expect(bench).to_contain_text("is also defined in your answer to")
    load(other := device(), download(page, SAVE, tmp_path))
    assert code_in(exercise(other, NAME)) == solution(NAME)
    assert code_in(other.locator(".lc-exercise").last) == helper


@pytest.mark.parametrize("bare", [False, True], ids=["jupyter", "without ids or metadata"])
def test_a_chapter_from_jupyter_loses_nothing(page, site, bare, tmp_path):
    notebook = nbformat.read(CHAPTER, 4)
    cells = {each.id: each for each in notebook.cells}
    cells["cell-08"].source = cells["cell-08"].source.replace("1000", "999")
    answer = next(c for c in notebook.cells if c.metadata.get("lclib") == {"exercise": NAME})
    answer.source = solution(NAME).replace("updates = 0", "updates = nought()")
    notebook.cells.insert(5, new_markdown_cell("A note of <b>mine</b>."))
    notebook.cells.append(new_code_cell("%matplotlib inline\ndef nought():\n    return 0"))
    stored = json.loads(nbformat.writes(notebook))
    if bare:
        stored["cells"] = [
            c | {"id": f"c{i}", "metadata": {}} for i, c in enumerate(stored["cells"])
        ]
    (path := tmp_path / "mine.ipynb").write_text(json.dumps(stored), encoding="utf-8")

    page.goto((site / "chapters/index.html").as_uri())
    expect(load(page, path)).to_contain_text("Loaded 1 answer and 3 other cells")
    page.goto((site / "chapters/02-perceptron.html").as_uri())
    expect(page.locator(".lc-added")).to_have_count(2)
    expect(page.locator(".lc-added textarea")).to_have_value("A note of <b>mine</b>.")
    assert "999" in code_in(cell(page, "cell-08"))
    assert submit(exercise(page, NAME))[0] == "passed"
    saved = sources(download(page, SAVE, tmp_path))[3:]
    assert len(saved) == len(notebook.cells)
    for before, after in zip(notebook.cells[1:], saved[1:]):
        assert before.source == after or "](" in before.source  # its links lead to the book


def test_another_tab_moves_no_caret_and_leaves_no_old_undo(page, bench):
    other = page.context.new_page()
    other.goto(page.url)
    type_in(bench, "a = 1\nb = 2")
    expect(exercise(other, NAME)).to_contain_text("b = 2")
    exercise(other, NAME).locator(".cm-content").press("ControlOrMeta+Home")
    other.keyboard.type("new\n")
    expect(bench).to_contain_text("newa = 1")
    page.keyboard.type("3")
    page.keyboard.press("ControlOrMeta+z")
    page.keyboard.press("ControlOrMeta+z")
    page.keyboard.type("4")
    assert code_in(bench) == "new\na = 1\nb = 24"
    press(bench, "Reset")
    expect(exercise(other, NAME)).to_contain_text("NotImplementedError")
    type_in(exercise(other, NAME), "newer")
    expect(bench.get_by_role("button", name="Undo")).to_have_count(0)


def test_two_books_on_one_host_share_nothing(page, site, tmp_path):
    for name in ("one", "two"):
        (tmp_path / name).symlink_to(site)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        found = []
        for name in ("one", "two", "one"):
            page.goto(f"http://127.0.0.1:{server.server_port}/{name}/chapters/02-perceptron.html")
            found.append(code_in(exercise(page, NAME)))
            type_in(exercise(page, NAME), name)
        server.shutdown()
    assert found[0] == found[1] and found[2] == "one"


@pytest.mark.parametrize(
    ("method", "error", "words"),
    [
        ("IDBObjectStore.prototype.put", "QuotaExceededError", "is full"),
        ("IDBFactory.prototype.open", "SecurityError", "does not let"),
    ],
)
def test_unkept_work_is_named_and_guarded(page, site, method, error, words, tmp_path):
    page.add_init_script(f"{method} = () => {{ throw new DOMException('', '{error}') }}")
    page.add_init_script("navigator.storage.persist = async () => window.asked = true")
    page.goto((site / "chapters/02-perceptron.html").as_uri())
    type_in(exercise(page, NAME), "x = 1")
    expect(page.locator(".lc-alarm")).to_contain_text(words)
    assert page.evaluate("window.asked")
    page.on("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    assert "x = 1" in download(page, "Download it", tmp_path).read_text(encoding="utf-8")


def assert_holds_the_sample(page):
    expect(exercise(page, NAME)).to_have_attribute("data-state", "passed")
    assert "dir(datasets)" in code_in(exercise(page, NAME))
    assert code_in(exercise(page, "pocket-perceptron")) == "# a start\nx = 6 / 3"
    expect(page.locator(".lc-quiz .lc-right input").first).to_be_checked()
    expect(page.locator(".lc-added")).to_have_count(0)


def test_storage_of_format_1_opens_whole_and_only_once(page, bench):
    kept = json.loads((STORED / "storage-1-book.json").read_text())
    page.evaluate("kept => Object.assign(localStorage, kept)", kept)
    page.reload()
    assert_holds_the_sample(page)
    assert "** 2" in code_in(cell(page, "cell-21"))
    type_in(bench, "newer")
    page.reload()
    assert code_in(bench) == "newer"
    press(page, "Start afresh")
    press(page.get_by_role("dialog"), "Remove it all")
    page.wait_for_function("!Object.keys(localStorage).some((key) => key.startsWith('lclib'))")


@pytest.mark.parametrize("sample", [f"answers-{n}-book.json" for n in (1, 2, 3)])
def test_a_download_of_each_format_opens_whole(page, bench, sample, tmp_path):
    load(page, STORED / sample)
    expect(page.locator(".lc-done")).not_to_have_count(0)
    assert "dir(datasets)" in code_in(bench)
    if "1" in sample:
        assert_holds_the_sample(page)
    else:
        assert "** 2" in code_in(cell(page, "cell-21"))
    if "3" in sample:
        files = STORED / sample, download(page, SAVE, tmp_path)
        then, now = (json.loads(path.read_text("utf-8"))["metadata"]["lclib"] for path in files)
        assert (now["drills"], now["practice"]) == (then["drills"], then["practice"])
        page.goto(page.url.replace("02-perceptron", "practice"))
        expect(page.locator(".lc-spots")).to_contain_text("Two ways to extend the hinge")
        expect(page.locator(".lc-practice")).to_contain_text("Your last one earned")


def test_storage_of_format_2_opens_whole(page, bench):
    put = """async (entries) => {
        const [{name}] = await indexedDB.databases(), request = indexedDB.open(name);
        await new Promise((opened) => request.onsuccess = opened);
        const transaction = request.result.transaction("work", "readwrite");
        entries.forEach((entry) => transaction.objectStore("work").put(entry));
        await new Promise((done) => transaction.oncomplete = done);
    }"""
    expect(bench.locator(".cm-editor")).to_be_visible()
    page.evaluate(put, json.loads((STORED / "storage-2-book.json").read_text()))
    page.reload()
    assert "dir(datasets)" in code_in(bench) and "** 2" in code_in(cell(page, "cell-21"))
    expect(page.locator(".lc-quiz .lc-right input").first).to_be_checked()


def test_a_bad_file_changes_nothing(page, bench, tmp_path):
    type_in(bench, "mine")
    whole = (STORED / "answers-1-book.json").read_text()
    shutil.copy(CHAPTER, tmp_path / "blank.ipynb")
    (tmp_path / "cut.ipynb").write_text(whole[:200])
    (tmp_path / "newer.ipynb").write_text(whole.replace('"answers": 1', '"answers": 4'))
    (tmp_path / "page.html").write_text("<!doctype html>")
    for name, words in [
        ("blank.ipynb", "no work of yours"),
        ("cut.ipynb", "not a whole notebook"),
        ("newer.ipynb", "a newer edition"),
        ("page.html", "a web page holds no answers"),
    ]:
        expect(load(page, tmp_path / name)).to_contain_text(words)
        assert code_in(bench) == "mine"
    assert page.locator(".lc-carrier input").get_attribute("accept") is None
