"""`lclib list` and `lclib assign`, and assignments as they are stored."""

import base64
import gzip
import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from classroom import (
    HINGE,
    SOFTMAX,
    WRONG_HINGE,
    WRONG_SOFTMAX,
    grade,
    lclib,
    notebook,
    private_folder,
    scores,
    write_folder,
)

from lclib.exercises import Coding, catalogue
from lclib.exercises.hidden import steady
from lclib.exercises.key import make_key
from lcteach.assignment import stored as assignment

FORMAT_1 = Path(__file__).parent / "stored" / "format-1"


def run(path):
    """The variables of a notebook after its code cells have run."""
    namespace = {}
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, namespace)
    return namespace


def test_list_shows_the_books_exercises_and_private_ones(tmp_path, capsys):
    assert lclib("list", "--private", private_folder(tmp_path)) == 0
    listed = capsys.readouterr().out
    assert re.search(r"squared-hinge +core +4 points", listed)
    assert "05-losses-and-descent\n" in listed and "sample-exercises\n  row-softmax" in listed


def test_the_student_notebook_checks_answers_with_no_definitions_at_hand(hw1, monkeypatch):
    monkeypatch.setattr(catalogue, "chapters", dict)
    nbformat.validate(nbformat.read(hw1 / "student/hw1.ipynb", 4))
    student = run(hw1 / "student/hw1.ipynb")
    assert student["check"](student["row_softmax"]).kind == "not-attempted"
    exec(HINGE + WRONG_SOFTMAX, student)
    assert student["check"](student["squared_hinge"]).passed
    assert student["check"](student["row_softmax"]).summary == "It overflows."


def test_the_student_gets_no_solution_and_no_hidden_case(hw1):

    assert [path.name for path in (hw1 / "student").iterdir()] == ["hw1.ipynb"]
    text = (hw1 / "student/hw1.ipynb").read_text(encoding="utf-8")
    text += gzip.decompress(base64.b64decode(re.search(r"H4sI[\w+/=]+", text)[0])).decode()
    for secret in ["np.maximum", "keepdims", "Shifting a row"]:
        assert secret not in text
    softmax = assignment.load(hw1).tasks[1]
    assert json.dumps(softmax.public.to_json()["cases"][0]) in text
    assert not any(json.dumps(case) in text for case in softmax.hidden.to_json()["cases"])


def test_each_assignment_has_hidden_cases_of_its_own(hw1, tmp_path):
    assert lclib("assign", "squared_hinge", "squared-hinge", "--out", tmp_path / "again") == 0
    (again,) = assignment.load(tmp_path / "again").tasks
    assert again.hidden.to_json() != assignment.load(hw1).tasks[0].hidden.to_json()


def reaches(a, b, c):
    return a + b >= c


def test_a_hidden_case_that_rounding_decides_is_dropped():
    cases = [(0.1, 0.2, 0.3), (0.1, 0.2, 0.4), (0.25, 0.5, 0.75)]  # a near tie, none, an exact one
    text = {"title": "", "statement": "", "explanation": "", "hints": []}
    exercise = Coding(reaches, level="core", points=1, cases=lambda rng: cases, **text)
    key = steady(make_key(exercise), exercise)
    assert (key.cases, key.expected) == (cases[1:], [False, True])


def test_an_assignment_is_never_overwritten(hw1, capsys):
    before = (hw1 / "assignment.json").read_bytes()
    assert lclib("assign", "squared-hinge", "--out", hw1) == 1
    assert "exists already" in capsys.readouterr().err
    assert (hw1 / "assignment.json").read_bytes() == before


def test_an_unknown_name_gets_a_suggestion(tmp_path, capsys):
    assert lclib("assign", "square-hinge", "--out", tmp_path / "hw") == 1
    assert "Did you mean 'squared-hinge'?" in capsys.readouterr().err
    assert not (tmp_path / "hw").exists()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("EXERCISES = ", "MINE = ", "must set EXERCISES"),
        ('"level": "core"', '"level": "easy"', "choose from warm-up"),
        ("(rng.normal(size=(5, 4)),)", "(undefined,)", r"line \d+: NameError"),
        ("yield (rng.normal(size=(5, 4)),)", "yield np.ones((2, 2))", "must yield tuples"),
        ("yield (rng.normal(size=(5, 4)),)", "yield (row_softmax,)", "give the solution away"),
        ("yield (rng.normal(size=(5, 4)),)", "yield (lambda: 1,)", "written with def"),
        ("+ [[0], [1000]]", "", "No case catches the mistake 'One maximum"),
        ('"""Return the softmax of each row of A."""', "", "needs a docstring"),
    ],
)
def test_a_faulty_private_exercise_is_explained(tmp_path, capsys, old, new, words):
    (path,) = private_folder(tmp_path).iterdir()
    path.write_text(path.read_text().replace(old, new))
    assert lclib("assign", "row-softmax", "--private", path.parent, "--out", tmp_path / "hw") == 1
    assert re.search(words, capsys.readouterr().err)
    assert not (tmp_path / "hw").exists()


def test_the_example_in_the_docs_can_be_assigned(tmp_path):
    page = (Path(__file__).parents[2] / "docs/exercises.md").read_text(encoding="utf-8")
    write_folder(tmp_path / "mine", {"week_3.py": page.split("```python\n")[1].split("```")[0]})
    assert lclib("assign", "week-3", "--private", tmp_path / "mine", "--out", tmp_path / "hw") == 0
    solved = run(tmp_path / "hw/solutions.ipynb")
    assert solved["check"](solved["huber_loss"]).passed


def test_every_exercise_of_the_book_through_the_sandbox(tmp_path):
    out = tmp_path / "all"
    assert lclib("assign", *catalogue.chapters(), "--out", out) == 0
    files = {path.name: path.read_bytes() for path in out.rglob("*.ipynb")}
    rows = grade(out, write_folder(tmp_path / "in", files), tmp_path / "results")
    lost = [task.name for task in assignment.load(out).tasks if rows["solutions"][task.name] == "0"]
    assert (lost, rows["solutions"]["notes"]) == ([], "")
    assert scores(rows) == {"all": "0", "solutions": rows["solutions"]["max_score"]}


def test_an_assignment_of_format_1_grades_as_it_always_did(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogue, "chapters", dict)  # whatever has become of the definitions
    slope = "def slope_at(f, x, h=1e-3): return (f(x + h) - f(x - h)) / (2 * h)"
    node = "class Node:\n def __init__(self, v, s): self.value, self.slope = v, s"
    cube = "def node_cube(n): return Node(n.value**3, 3 * n.value**2 * n.slope)"
    files = {
        "right.ipynb": notebook(HINGE, SOFTMAX, slope, node, cube),
        "mixed.ipynb": notebook(WRONG_HINGE, SOFTMAX, slope),
    }
    rows = grade(FORMAT_1, write_folder(tmp_path / "in", files), tmp_path / "out")
    assert scores(rows) == {"right": "14.5", "mixed": "7.5"}
    assert "penalty is left out" in (tmp_path / "out/feedback/mixed.html").read_text("utf-8")


def test_a_notebook_of_format_1_still_checks_answers():
    student = run(FORMAT_1 / "student/notebook.json")  # renamed, so that no formatter touches it
    exec(WRONG_HINGE + SOFTMAX, student)
    assert "penalty is left out" in student["check"](student["squared_hinge"]).message
    assert student["check"](student["row_softmax"]).passed


@pytest.mark.parametrize(
    ("content", "words"), [('{"format": 3}', "Upgrade lclib"), ('{"format": 1, "ta', "is damaged")]
)
def test_a_newer_or_damaged_assignment_is_refused(hw1, tmp_path, capsys, content, words):
    folder = write_folder(shutil.copytree(hw1, tmp_path / "hw"), {"assignment.json": content})
    assert lclib("grade", folder, hw1 / "student", "--out", tmp_path / "out") == 1
    assert words in capsys.readouterr().err
