"""The files that grading writes, and runs that stop halfway."""

import pytest
from classroom import (
    FULL,
    HALF,
    SOFTMAX,
    grade,
    hinge_after,
    lclib,
    notebook,
    scores,
    write_folder,
    write_zip,
)

from lcteach.marking import whole_class as grading


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_report_counts_scores_and_mistakes(hw1, tmp_path):
    files = {"a.ipynb": FULL, "b.ipynb": HALF, "c.ipynb": HALF, "d.ipynb": "{"}
    grade(hw1, write_folder(tmp_path / "in", files), tmp_path / "out", "--no-sandbox")
    report = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    for words in [
        ">3</div>graded, of 4",
        ">6</div>mean",
        ">4</div>median",
        "0 points: 0.",
        "4 points: 2.",
        "10 points: 1.",
        "<td>2</td><td>It overflows.</td>",
    ]:
        assert words in report


def test_names_and_messages_stay_text(hw1, tmp_path):
    shouts = notebook(hinge_after("raise KeyError('<script>1</script>')"), SOFTMAX)
    files = {"=1+1.ipynb": FULL, "a;@b.ipynb": FULL, "<img src=x>.ipynb": shouts}
    files |= {"Same?.ipynb": FULL, "same*.ipynb": HALF}
    rows = grade(hw1, write_zip(tmp_path / "in.zip", files), tmp_path / "out", "--no-sandbox")
    assert {"'=1+1", "a;'@b"} < rows.keys()
    pages = [path.read_text(encoding="utf-8") for path in (tmp_path / "out").rglob("*.html")]
    assert len({path.name.lower() for path in (tmp_path / "out/feedback").iterdir()}) == 5
    assert not any("<script" in page or "<img" in page for page in pages)
    assert any("&lt;script&gt;" in page for page in pages)


def test_inputs_and_earlier_results_stay_as_they_were(hw1, tmp_path, capsys):
    folder = write_folder(tmp_path / "in", {"a.ipynb": FULL})
    inputs = contents(folder), contents(hw1)
    grade(hw1, folder, tmp_path / "out", "--no-sandbox")
    results = contents(tmp_path / "out")
    for out, words in [(tmp_path / "out", "never overwritten"), (folder / "out", "must not go")]:
        assert lclib("grade", hw1, folder, "--out", out, "--no-sandbox") == 1
        assert words in capsys.readouterr().err
    assert (contents(folder), contents(hw1)) == inputs
    assert contents(tmp_path / "out") == results


@pytest.mark.parametrize(
    ("first", "regraded"), [(HALF, ["c"]), (FULL, ["a", "c"])], ids=["same", "new"]
)
def test_an_interrupted_run_resumes(hw1, tmp_path, monkeypatch, first, regraded):
    folder = write_folder(tmp_path / "in", {"a.ipynb": HALF, "b.ipynb": FULL, "c.ipynb": FULL})
    out, options, marked, mark = tmp_path / "out", ["--no-sandbox", "--jobs", 1], [], grading.mark

    def watched(grade, *arguments):
        marked.append(grade.upload.name[0])
        if marked == ["a", "b", "c"]:
            raise KeyboardInterrupt
        mark(grade, *arguments)

    monkeypatch.setattr(grading, "mark", watched)
    assert lclib("grade", hw1, folder, "--out", out, *options) == 130
    assert not (out / "grades.csv").exists()

    write_folder(folder, {"a.ipynb": first})
    rows = grade(hw1, folder, out, *options)
    assert marked[3:] == regraded
    assert scores(rows) == {"a": "10" if first == FULL else "4", "b": "10", "c": "10"}
    assert {path.name for path in out.iterdir()} == {
        "feedback",
        "feedback.zip",
        "grades.csv",
        "report.html",
    }
