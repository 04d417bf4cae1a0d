"""Grading again into the same folder."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from classroom import FULL, HALF, HINGE, SOFTMAX, WRONG_HINGE, lclib, notebook, scores, write_folder

from lcteach.assignment import stored
from lcteach.marking import examining, judging, trying
from lcteach.sandbox.host import Stopped

HEAD = "student,exercise,points,comment\n"
STORED = Path(__file__).parent / "stored"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def folder(graded, ran, tmp_path, capsys):
    """A class that has been graded once."""
    folder = write_folder(tmp_path / "in", {"a.ipynb": FULL, "b.ipynb": HALF})
    graded(folder)
    ran.clear()
    capsys.readouterr()
    return folder


def test_only_what_changed_is_run_and_moves_are_told(graded, folder, ran, capsys):
    graded(folder, "--timeout", 30)
    assert not ran and "Grades that moved: none." in capsys.readouterr().out
    write_folder(folder, {"b.ipynb": FULL, "c.ipynb": notebook(HINGE)})
    assert scores(graded(folder)) == {"a": "10", "b": "10", "c": "4"}
    assert ran == ["row_softmax"] * 2 + ["squared_hinge"] * 2
    assert "Grades that moved: b (4 -> 10); c (new -> 4)." in capsys.readouterr().out


def test_the_instructors_files_and_the_inputs_are_never_touched(graded, folder, hw1, out, capsys):
    own = {"marks.csv": f"{HEAD}a,total,-1,", "grades.csv": "edited", "feedback/b.html": "edited"}
    write_folder(out, own | {"feedback/notes.txt": "mine"})
    inputs = contents(hw1)
    for last in (HALF, FULL):
        write_folder(folder, {"b.ipynb": last})
        assert lclib("grade", hw1, folder, "--out", out, "--no-sandbox", "--jobs", 1) == 0
    assert {name: (out / name).read_text() for name in own} == own and contents(hw1) == inputs
    assert "b,graded,10" in (out / "grades.new.csv").read_text()
    assert "feedback/b.new.html" in (out / "report.html").read_text(encoding="utf-8")
    told = capsys.readouterr().out
    assert "grades.csv is yours, and stays as it is" in told and "marks.csv was not applied" in told

    (out / "grades.csv").unlink()
    (folder / "b.ipynb").unlink()
    assert scores(graded(folder)) == {"a": "10"}
    assert {path.name for path in (out / "feedback").iterdir()} == {"a.html", "b.html", "notes.txt"}
    assert not (out / "grades.new.csv").exists() and not (out / "code/b.py").exists()


def test_marks_are_not_lost_with_the_option(graded, refused, folder, tmp_path, ran):
    marks = write_folder(tmp_path, {"marks.csv": f"{HEAD}b,row-softmax,3,"}) / "marks.csv"
    graded(folder, "--marks", marks)
    rows = graded(folder)
    assert (rows["b"]["score"], rows["b"]["notes"], ran) == ("7", "", [])
    write_folder(folder, {"b.ipynb": FULL})
    for _ in range(2):
        assert "your mark of 3 may be from before" in graded(folder)["b"]["notes"]
    marks.write_text(f"{HEAD}b,row-softmax,5,")
    assert graded(folder)["b"]["notes"] == ""
    marks.unlink()
    assert "which is gone" in refused(folder)


def test_a_reweighted_dropped_or_corrected_exercise(graded, folder, hw1, tmp_path, ran):
    def regraded(**changes):
        assignment = stored.load(hw1)
        assignment.exercises[1] = replace(assignment.exercises[1], **changes)
        amended = write_folder(tmp_path / "amended", {stored.FILE: stored.dumps(assignment)})
        return [(r["score"], r["max_score"]) for r in graded(folder, assignment=amended).values()]

    assert regraded(points=2) == [("6", "6"), ("4", "6")]
    assert regraded(dropped=True) == [("4", "4"), ("4", "4")] and not ran
    mild = stored.load(hw1).tasks[1].public
    mild = replace(mild, cases=mild.cases[:2], expected=mild.expected[:2], mistakes=[])
    assert regraded(public=mild, hidden=mild) == [("10", "10"), ("10", "10")]
    assert set(ran) == {"row_softmax"}


def test_a_late_file_alone_does_not_replace_the_class(graded, refused, folder, tmp_path, out):
    graded(write_folder(folder, {"c.ipynb": FULL}))
    late, before = write_folder(tmp_path / "late", {"b.ipynb": FULL}), contents(out)
    assert "name them after the first download" in refused(late) and contents(out) == before
    assert scores(graded(folder, late)) == {"a": "10", "b": "10", "c": "10"}


def test_an_answer_that_ran_out_of_time_is_run_again_with_more(graded, tmp_path, monkeypatch):
    folder, run = write_folder(tmp_path / "in", {"a.ipynb": FULL}), trying.Sandbox.run

    def slowly(sandbox, *job):
        if sandbox.limits.seconds < 30:
            raise Stopped("timed-out")
        return run(sandbox, *job)

    monkeypatch.setattr(trying.Sandbox, "run", slowly)
    assert scores(graded(folder)) == {"a": "timed-out"}
    assert scores(graded(folder, "--timeout", 60)) == {"a": "10"}


def test_an_interrupted_run_resumes(graded, hw1, tmp_path, out, monkeypatch, ran):
    folder = write_folder(tmp_path / "in", {"a.ipynb": HALF, "b.ipynb": FULL})

    def judge(*arguments):
        if ran:
            raise KeyboardInterrupt
        return judging.judge(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(examining, "judge", judge)
        assert lclib("grade", hw1, folder, "--out", out, "--no-sandbox", "--jobs", 1) == 130
    assert not (out / "grades.csv").exists()
    ran.clear()
    assert scores(graded(folder)) == {"a": "4", "b": "10"} and len(ran) == 4


@pytest.mark.parametrize("damage", [b"", b"\0\0\xff", b"[]", b'{"verdict": 1}'])
def test_after_a_power_cut_students_are_graded_again(graded, folder, out, ran, damage):
    for path in contents(out / ".progress"):
        path.write_bytes(damage)
    assert scores(graded(folder)) == {"a": "10", "b": "4"} and len(ran) == 8


def test_a_folder_that_must_not_be_written_into(refused, folder, hw1, out, tmp_path):
    other = stored.dumps(replace(stored.load(hw1), name="hw2"))
    hw2 = write_folder(tmp_path / "hw2", {stored.FILE: other})
    assert "has the results of hw1" in refused(folder, assignment=hw2)
    assert "must not go inside" in refused(tmp_path)
    (out / ".progress/run.json").write_text('{"format": 3}')
    assert "newer lclib" in refused(folder)
    shutil.rmtree(out / ".progress")  # as release 0.1 leaves it
    assert "never overwritten" in refused(folder)


def test_the_kept_sample_of_format_1(graded, tmp_path, out, capsys):
    """It graded a at 10 and b at 4, with a's mark of -1 from the file beside it."""
    shutil.copytree(STORED / "results-1", out)
    files = {"a.ipynb": FULL, "b.ipynb": notebook(WRONG_HINGE, SOFTMAX)}
    assert scores(graded(write_folder(tmp_path / "in", files))) == {"a": "9", "b": "8.67"}
    assert "Grades that moved: b (4 -> 8.67)." in capsys.readouterr().out


def test_format_1_tells_of_a_changed_maximum(graded, hw1, tmp_path, out, capsys):
    shutil.copytree(STORED / "results-1", out)
    folder = write_folder(tmp_path / "in", {"a.ipynb": FULL, "b.ipynb": notebook(HINGE)})
    graded(folder, assignment=reweighted(hw1, tmp_path, 1, 10))
    assert "moved: a (9 of 10 -> 13 of 14); b (4 of 10 -> 4 of 14)." in capsys.readouterr().out


def test_the_kept_sample_of_format_2(graded, tmp_path, out, capsys):
    """As the first, with b's 3 for row-softmax from a second file, and a gradebook out of 100."""
    shutil.copytree(STORED / "results-2", out)
    folder = write_folder(tmp_path / "in", {"a.ipynb": FULL, "b.ipynb": HALF})
    write_folder(out, {"second.csv": HEAD})
    assert scores(graded(folder, "--gradebook", out / "export.csv")) == {"a": "9", "b": "4"}
    told = capsys.readouterr().out
    assert "Grades that moved: b (70 -> 40)." in told
    assert 'no longer count: b, row-softmax: 3 "Nearly.", from second.csv.' in told


def reweighted(hw1, tmp_path, index, points):
    assignment = stored.load(hw1)
    assignment.exercises[index].points = points
    return write_folder(tmp_path / "amended", {stored.FILE: stored.dumps(assignment)})


@pytest.mark.parametrize(
    ("most", "locked", "moved"),
    [
        ("100", "Yes", "a (100 -> 71.43); b (100 -> 71.43)"),
        ("100", "No", "a (100 -> 71.43)"),
        ("", "Yes", "a (10 of 10 -> 10 of 14); b (10 of 10 -> 10 of 14)"),
        (None, "", "a (10 of 10 -> 10 of 14); b (10 of 10 -> 10 of 14)"),
    ],
    ids=["scaled", "locked", "no-maximum", "no-gradebook"],
)
def test_moves_are_those_in_the_gradebook(
    graded, folder, hw1, tmp_path, capsys, most, locked, moved
):
    sheet = "Identifier,Full name,Username,Grade,Maximum Grade,Grade can be changed\n"
    sheet += f"Participant 1,A,a,,{most},Yes\nParticipant 2,B,b,,{most},{locked}\n"
    write_folder(tmp_path, {"w.csv": sheet, "m.csv": f"{HEAD}a,row-softmax,6\nb,row-softmax,6"})
    book = [] if most is None else ["--gradebook", tmp_path / "w.csv"]
    graded(folder, *book, "--marks", tmp_path / "m.csv")
    capsys.readouterr()
    graded(folder, *book, assignment=reweighted(hw1, tmp_path, 1, 10))
    assert f"Grades that moved: {moved}." in capsys.readouterr().out
