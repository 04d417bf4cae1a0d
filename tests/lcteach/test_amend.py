"""`lclib amend`: one exercise changes, and nothing else does or is lost."""

import json
import shutil
from pathlib import Path

import nbformat
import pytest
from classroom import lclib, private_folder
from handouts import SUMS, run, text_of, week

from lcteach.assignment.stored import load
from lcteach.assignment.written import writings


@pytest.fixture
def hw(tmp_path):
    words = ["week", "--written", "--private", week(tmp_path), "--out", tmp_path / "hw"]
    assert lclib("assign", *words) == 0
    return tmp_path / "hw"


def files(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def stored(folder):
    return {
        e["name"]: e for e in json.loads((folder / "assignment.json").read_bytes())["exercises"]
    }


def test_reweighting_changes_only_the_points_and_keeps_what_was(hw):
    before, exercises = files(hw), stored(hw)
    assert lclib("amend", hw, "Two_Sums", "--points", "2,5") == 0
    assert stored(hw) == exercises | {"two-sums": exercises["two-sums"] | {"points": 2.5}}
    assert files(hw / "earlier/1") == before
    assert "2.5 points" in (hw / "student/hw.html").read_text(encoding="utf-8")
    for name in ("student/hw.ipynb", "solutions.ipynb"):
        assert "code · 2.5 points" in text_of(hw / name) and "8.5 points in all" in text_of(
            hw / name
        )


def test_dropping_can_be_undone(hw):
    handout, hidden = text_of(hw / "student/hw.ipynb"), stored(hw)["doubled"]
    assert lclib("amend", hw, "a-proof", "doubled", "--drop") == 0
    assert ([e.name for e in load(hw).counted], load(hw).points) == (["two-sums", "a-sketch"], 6)
    assert text_of(hw / "student/hw.ipynb").count("· dropped") == 2
    assert lclib("amend", hw, "a-proof", "doubled", "--restore") == 0
    assert (text_of(hw / "student/hw.ipynb"), stored(hw)["doubled"]) == (handout, hidden)
    assert [load(hw / "earlier" / n).points for n in "12"] == [10, 6]


def test_a_correction_redraws_only_its_own_cases_and_keeps_the_instructors_words(hw, tmp_path):
    handout = nbformat.read(hw / "student/hw.ipynb", 4)
    handout.cells.insert(1, nbformat.v4.new_markdown_cell("Due on Friday."))
    nbformat.write(handout, hw / "student/hw.ipynb")
    before = stored(hw)
    changes = SUMS.replace("2 * x", "3 * x").replace("twice", "three times").replace("x**2", "x**4")
    mended = week(tmp_path / "later", changes.replace("points=1,", "points=9,"))
    assert lclib("amend", hw, "doubled", "--correct", "--private", mended) == 0

    assert [name for name in before if stored(hw)[name] != before[name]] == ["doubled"]
    task = load(hw).tasks[1]
    assert task.points == 1 and (task.hidden.expected[0] == 3 * task.hidden.cases[0][0]).all()
    text = text_of(hw / "student/hw.ipynb")
    assert "Due on Friday." in text and "three times" in text and "3 * x" not in text
    assert run(hw / "student/hw.ipynb")["check"](lambda x: 3 * x, "doubled").passed
    solved = run(hw / "solutions.ipynb")
    assert solved["check"](solved["doubled"]).passed and solved["check"](solved["two_sums"]).passed


def test_a_blank_answer_is_blank_in_every_edition_of_the_handout(hw, tmp_path):
    mended = week(
        tmp_path / "later", SUMS.replace("Show", "Prove").replace("induction", "counting")
    )
    assert lclib("amend", hw, "a-proof", "--points", 7) == 0
    assert lclib("amend", hw, "a-proof", "--correct", "--private", mended) == 0
    assert (load(hw).questions[0].solution, load(hw).questions[0].points) == ("By counting.", 7)
    for edition in (hw, hw / "earlier/1", hw / "earlier/2"):
        cells = nbformat.read(edition / "student/hw.ipynb", 4).cells
        assert writings(cells, load(hw))["a-proof"].blank


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("two-sum --drop", "Did you mean 'two-sums'?"),
        ("two-sums", "Say what to change"),
        ("two-sums --points 4", "how it stands already"),
        ("two-sums a-proof a-sketch doubled --drop", "every exercise"),
        ("two-sums --correct", "--private"),
        ("two-sums --correct --private retitled/mine", "keeps the title"),
        ("two-sums --correct --private broken/mine", "week.py, line"),
    ],
)
def test_a_refusal_changes_nothing(hw, tmp_path, monkeypatch, capsys, words, message):
    week(tmp_path / "retitled", SUMS.replace("Two sums", "Sums"))
    week(tmp_path / "broken", SUMS.replace("size=3", "size=three"))
    monkeypatch.chdir(tmp_path)
    before = files(hw)
    assert lclib("amend", hw, *words.split()) == 1
    assert message in capsys.readouterr().err
    assert files(hw) == before


@pytest.mark.parametrize("points", ["0", "-1", "nan", "inf", "many"])
def test_points_must_be_a_positive_number(capsys, points):
    with pytest.raises(SystemExit):
        lclib("amend", "hw", "two-sums", f"--points={points}")
    assert "above 0" in capsys.readouterr().err


def test_an_assignment_of_format_1_stays_all_or_nothing(tmp_path):
    hw = shutil.copytree(Path(__file__).parent / "stored/format-1", tmp_path / "hw")
    before = load(hw)
    handout = (hw / "student/notebook.json").rename(hw / f"student/{before.name}.ipynb")
    words = ["slope-at", "--correct", "--points", 2, "--private", private_folder(tmp_path)]
    assert lclib("amend", hw, *words) == 0
    after = load(hw)
    assert not after.part_marks and after.points == 15
    assert after.tasks[0].hidden.to_json() == before.tasks[0].hidden.to_json()
    assert "15 points in all" in text_of(handout) and "Part marks" not in text_of(handout)
    assert json.loads((hw / "earlier/1/assignment.json").read_bytes())["format"] == 1
