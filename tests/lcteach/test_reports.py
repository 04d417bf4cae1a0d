"""The files that grading writes."""

import ast
import io
import os
import re
import sys
import zipfile
from dataclasses import replace

import nbformat
from classroom import (
    FULL,
    HALF,
    HINGE,
    SOFTMAX,
    WRONG_HINGE,
    entries,
    hinge_after,
    lclib,
    notebook,
    prose,
    said,
    scores,
    write_folder,
    write_zip,
    written,
)

from lcteach.assignment import stored

PARTLY = notebook(WRONG_HINGE, SOFTMAX)


def test_the_report_counts_scores_and_mistakes(graded, tmp_path, out):
    files = {"a.ipynb": FULL, "b.ipynb": HALF, "c.ipynb": HALF, "d.ipynb": "{"}
    graded(write_folder(tmp_path / "in", files))
    for words in ["3graded, of 4", "6mean", "4median", "2 It overflows. b; c mistake-"]:
        assert words in said(out, "report.html")
    page = (out / "report.html").read_text(encoding="utf-8")
    assert all(bar in page for bar in [" 0 points: 0.", " 4 points: 2.", " 10 points: 1."])
    links = re.findall(r'href="([^"#]+)', page)
    assert "review/b.html" in links and all((out / link).is_file() for link in links)


def test_feedback_says_which_parts_earned_what(graded, tmp_path, out):
    rows = graded(write_folder(tmp_path / "in", {"a.ipynb": PARTLY}))
    assert (rows["a"]["squared-hinge"], rows["a"]["score"]) == ("2.67", "8.67")
    parts = "✓ E earned 1.33 ✗ grad_w earned 0 ✓ grad_b earned 1.33"
    assert parts in said(out, "feedback/a.html")


def test_all_or_nothing(graded, hw1, tmp_path, out):
    strict = stored.dumps(replace(stored.load(hw1), part_marks=False))
    folder = write_folder(tmp_path / "strict", {stored.FILE: strict})
    rows = graded(write_folder(tmp_path / "in", {"a.ipynb": PARTLY}), assignment=folder)
    assert scores(rows) == {"a": "6"}
    assert "earned" not in said(out, "feedback/a.html")


def test_only_the_instructor_sees_the_hidden_case(graded, hw1, tmp_path, out):
    shown = [case[0].tolist() for case in stored.load(hw1).tasks[0].public.cases]
    fussy = hinge_after(f"if w.tolist() not in {shown}: return 987654.0, w, b")
    files = {"a_1_1_hw1.ipynb": notebook(fussy.replace("987654.0", "987653.0 + 1"), SOFTMAX)}
    assert scores(graded(write_zip(tmp_path / "in.zip", files))) == {"a_1": "6"}
    review = said(out, "review/a_1.html")
    assert "def squared_hinge(w, b, X, s, lam):" in review
    assert re.search(r"On the hidden cases .* expected [\d.]+ got 987654", review)
    for theirs in [said(out, "feedback/a_1.html"), entries(out)["a_1_1_hw1.ipynb"].decode()]:
        assert "not on others of the same kind" in theirs and "987654" not in theirs


def test_canvas_returns_their_notebook_with_feedback_beside_each_answer(
    graded, essay, tmp_path, out
):
    cells = [WRONG_HINGE, "x = 1", SOFTMAX, written("why-shift", "So."), prose("And so.")]
    cells += [written("a-sketch"), {"cell_type": "code", "source": "", "outputs": "broken"}]
    graded(write_zip(tmp_path / "in.zip", {"a_1_1_hw1.ipynb": notebook(*cells)}), assignment=essay)
    content = entries(out)["a_1_1_hw1.ipynb"]
    nbformat.validate(returned := nbformat.reads(content.decode(), 4))
    starts = [
        "> ## Feedback on hw1",
        "import numpy",
        "def squared_hinge",
        "> **Feedback on",
        "x = 1",
    ]
    starts += ["def row_softmax", "> **Feedback on A sample: ✓ 6 / 6", "**Your answer", "And so."]
    starts += ["> **Feedback on Why shift?", "**Your answer", "> **Feedback on A sketch: – /", ""]
    assert [
        c.source[: len(start)] for c, start in zip(returned.cells, starts, strict=True)
    ] == starts
    assert "`grad_w` earned 0" in returned.cells[3].source

    # Handed in again, the feedback is not taken for an answer.
    graded(write_zip(tmp_path / "in.zip", {"a_1_1_hw1.ipynb": content}), assignment=essay)
    marking = (out / "marking.html").read_text(encoding="utf-8")
    assert "And so." in marking and "Feedback on" not in marking


def test_canvas_feedback_is_of_the_kind_that_was_handed_in(graded, tmp_path, out, capsys):
    files = {
        "a_1_1_hw1.py": f"import numpy as np\n{WRONG_HINGE}",
        "b_2_2_hw1.zip": write_zip(tmp_path / "own.zip", {"hw1.ipynb": FULL}).read_bytes(),
        "c_3_3_hw1.ipynb": FULL[:99],
        "d_4_4_hw1.pdf": "%PDF",
    }
    graded(write_zip(tmp_path / "in.zip", files))
    script, archive, cut_off = entries(out).values()
    assert list(entries(out)) == list(files)[:3]
    assert b"# ## Feedback on hw1: 2.67 / 10" in script and ast.parse(script).body
    assert zipfile.ZipFile(io.BytesIO(archive)).namelist() == ["feedback.html"]
    assert "cut off" in nbformat.reads(cut_off.decode(), 4).cells[0].source
    assert "send their page yourself: d_4." in capsys.readouterr().out


def test_one_script_for_each_student_has_their_answers_and_no_scratch(graded, tmp_path, out):
    relu = "def relu(a):  # mine\n    return np.maximum(0, a)"
    hinge = HINGE.replace("np.maximum(0, ", "relu(")
    files = {"a.ipynb": notebook(relu, "%matplotlib inline\nx = 1", hinge, SOFTMAX), "b.ipynb": "{"}
    graded(write_folder(tmp_path / "in", files))
    printed, own = sorted((out / "code").iterdir())
    assert own.name == "a.py" and "def squared_hinge(" in printed.read_text(encoding="utf-8")
    assert "row_softmax" not in printed.read_text(encoding="utf-8")  # the book does not print it
    expected = f"import numpy as np\n\n\n{relu}\n\n\n{hinge}\n\n{SOFTMAX}"
    assert (out / "code/a.py").read_text(encoding="utf-8") == expected


def test_names_and_messages_stay_text(graded, tmp_path, out):
    shouts = notebook(hinge_after("raise KeyError('<script>1</script>')"), SOFTMAX)
    files = {"=1+1.ipynb": FULL, "a;@b.ipynb": FULL, "<img src=x>.ipynb": shouts}
    files |= {"Same?.ipynb": FULL, "same*.ipynb": HALF, "con.ipynb": FULL}
    rows = graded(write_zip(tmp_path / "in.zip", files))
    assert {"'=1+1", "a;'@b"} < rows.keys()
    pages = [path.read_text(encoding="utf-8") for path in out.rglob("*.html")]
    assert not any("<script" in page or "<img" in page for page in pages)
    assert any("&lt;script&gt;" in page for page in pages)
    names = {path.name.lower() for path in (out / "feedback").iterdir()}
    assert len(names) == 6 and "_con.html" in names  # as Windows needs them
    assert all(re.fullmatch(r"[\w.-]+", name) for name in names)


def test_a_console_that_lacks_a_names_letters(graded, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    graded(write_zip(tmp_path / "in.zip", {"学生.ipynb": "{"}))
    console.flush()
    assert rb"No score: \u5b66\u751f." in console.buffer.getvalue()


def test_a_reader_that_stops_early_is_no_error(monkeypatch, capsys):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "w", encoding="utf-8") as pipe, monkeypatch.context() as patch:
        patch.setattr("sys.stdout", pipe)
        assert lclib("list") == 0
    assert not capsys.readouterr().err
