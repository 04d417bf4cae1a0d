"""Setting and grading a lab: tiers, and steps that rest on wrong ones."""

import shutil
from pathlib import Path

import nbformat
import pytest
from classroom import grade, lclib, notebook, said, write_folder

from lclib.exercises import catalogue, cells
from lcteach.assignment.stored import load

pytestmark = pytest.mark.slow
SAMPLE = Path(__file__).parents[1] / "exercises/sample_lab.py"
ERRORS, SLOPE, FIT = map(cells.solution_code, catalogue.coding(SAMPLE))
BACKWARDS = ERRORS.replace("w * x - t", "t - w * x")
STUB = "def line_errors(w, x, t):\n    raise NotImplementedError"
BORROWED = 'from lclib.exercises import borrow\nline_errors = borrow("line_errors")'
CLASS = {  # each one's cells, and the points of the three steps
    "right": ([ERRORS, SLOPE, FIT], "1 2 4"),
    "first-wrong": ([BACKWARDS, SLOPE, FIT], "0 2 4"),
    "first-left": ([STUB, SLOPE, FIT], "0 2 4"),
    "first-missing": ([SLOPE, FIT], "0 2 4"),
    "borrower": ([f"{STUB}\n{BORROWED}", SLOPE, FIT], "0 2 4"),
    "mended-under-a-loan": ([f"{ERRORS}\n{BORROWED}", SLOPE, FIT], "1 2 4"),
    "two-wrongs": ([BACKWARDS, SLOPE.replace("return ", "return -"), FIT], "0 2 4"),
    "both-wrong": ([BACKWARDS, SLOPE.replace(" * x", ""), FIT], "0 0 4"),
    "hasty": ([BACKWARDS, SLOPE, FIT.replace("100", "12")], "0 2 3"),
    "idle": ([ERRORS, SLOPE, FIT.replace("w -=", "_ =")], "1 2 0"),
}


def assigned(home, *words):
    (home / "own").mkdir(exist_ok=True)
    shutil.copy(SAMPLE, home / "own")
    return lclib("assign", *words, "--private", home / "own", "--out", home / "hw")


@pytest.fixture(scope="module")
def hw(tmp_path_factory):
    assert assigned(home := tmp_path_factory.mktemp("lab"), "sample-lab") == 0
    return home / "hw"


def handed_in(folder, names=CLASS):
    return write_folder(folder, {f"{name}.ipynb": notebook(*CLASS[name][0]) for name in names})


def points(rows):
    steps = ["line-errors", "line-slope", "fit-slope"]
    return {name: " ".join(row[step] for step in steps) for name, row in rows.items()}


def test_one_mistake_costs_once(hw, graded, out, tmp_path, ran):
    for _ in range(2):
        ran.clear()
        rows = graded(handed_in(tmp_path / "in"), assignment=hw)
        assert points(rows) == {name: deserved for name, (_, deserved) in CLASS.items()}
    assert ran == []
    feedback = said(out, "feedback/both-wrong.html")
    assert "factor x is missing. It was tried with a right line_errors in place of" in feedback
    feedback = said(out, "feedback/hasty.html")
    assert "Nearly there" in feedback and "✓ at least 80% earned 2 ✗ at least 99%" in feedback


@pytest.mark.parametrize("sandbox", ["bubblewrap", "portable"])
def test_in_each_sandbox(hw, out, tmp_path, sandbox):
    rows = grade(hw, handed_in(tmp_path / "in", ["hasty"]), out, "--sandbox", sandbox)
    assert points(rows) == {"hasty": "0 2 3"}


def test_fitting_the_checks_own_data_earns_nothing(hw, graded, out, tmp_path):
    public, hidden = (key.cases[0] for key in (load(hw).tasks[2].public, load(hw).tasks[2].hidden))
    by_heart = f"def fit_slope(x, t): return x @ t / (x @ x) if x[0] == {public[0][0]} else 0"
    rows = graded(write_folder(tmp_path / "in", {"a.ipynb": notebook(by_heart)}), assignment=hw)
    assert public[0][0] != hidden[0][0] and rows["a"]["fit-slope"] == "0"
    assert "On new data it falls short. It scores hardly" in said(out, "feedback/a.html")
    assert "Variance explained: 0%" in said(out, "review/a.html")


def test_the_handout_has_the_demos_and_no_solution_and_grading_skips_them(hw, graded, tmp_path):
    handout = nbformat.read(hw / "student/hw.ipynb", 4)
    assert "range(10**9)" in str(handout) and "w * x - t" not in str(handout)
    for cell in handout.cells:
        wrong = {"line-errors": ERRORS, "fit-slope": "def fit_slope(x, t): return x.nothing"}
        cell.source = wrong.get(cell.metadata.get("lclib", {}).get("exercise"), cell.source)
    folder = write_folder(tmp_path / "in", {"a.ipynb": nbformat.writes(handout)})
    assert points(graded(folder, assignment=hw)) == {"a": "1 0 0"}


def test_a_dropped_step_is_stood_in_for(tmp_path, graded):
    assert assigned(tmp_path, "sample-lab") == 0
    assert lclib("amend", tmp_path / "hw", "line-errors", "--drop") == 0
    assert lclib("amend", tmp_path / "hw", "fit-slope", "--correct", "--private", "own") == 0
    rows = graded(handed_in(tmp_path / "in", ["first-left"]), assignment=tmp_path / "hw")
    assert rows["first-left"]["score"] == "6"


def test_a_step_is_set_only_with_those_that_it_calls(tmp_path, capsys):
    assert assigned(tmp_path, "line-slope", "fit-slope") == 1
    assert "line-slope is a step of a lab, and rests on line-errors" in capsys.readouterr().err
    assert assigned(tmp_path, "line-errors", "line-slope") == 0


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("0.99", "0.9999", "misses its own goal"),
        ("    x = rng", "    rng = FIXED()\n    x = rng", "own check"),
    ],
)
def test_a_goal_that_cannot_grade_is_refused(tmp_path, capsys, old, new, words):
    text = f"from functools import partial\n{SAMPLE.read_text().replace(old, new)}"
    text = text.replace("def lines", "FIXED = partial(np.random.default_rng, 0)\ndef lines")
    folder = write_folder(tmp_path / "own", {"week.py": text})
    assert lclib("assign", "week", "--private", folder, "--out", tmp_path / "hw") == 1
    assert words in capsys.readouterr().err
