"""Assignments as each release stored them. The samples are never made again."""

import json
from pathlib import Path

import pytest
from classroom import (
    HINGE,
    SOFTMAX,
    WRONG_HINGE,
    lclib,
    notebook,
    scores,
    write_folder,
)
from handouts import run

from lclib.exercises import catalogue
from lcteach.assignment.stored import FORMAT, dumps, load

# Each handout is named notebook.json, so that no formatter touches it.
FORMAT_1, FORMAT_2, FORMAT_3, FORMAT_4 = (
    Path(__file__).parent / f"stored/format-{n}" for n in (1, 2, 3, 4)
)


def test_format_1_opens_whole():
    old, new = json.loads((FORMAT_1 / "assignment.json").read_bytes()), load(FORMAT_1)
    assert (new.name, new.part_marks, new.questions) == (old["name"], False, [])
    for task, migrated in zip(old["tasks"], json.loads(dumps(new))["exercises"], strict=True):
        for field, value in task.items():
            kept = migrated[field]
            assert value.items() <= kept.items() if isinstance(value, dict) else value == kept
    assert [bool(task.printed) for task in new.tasks] == [True, False, False, False]


def test_format_1_grades_as_it_always_did(tmp_path, monkeypatch, graded):
    monkeypatch.setattr(catalogue, "chapters", dict)  # whatever has become of the definitions
    slope = "def slope_at(f, x, h=1e-3): return (f(x + h) - f(x - h)) / (2 * h)"
    node = "class Node:\n def __init__(self, v, s): self.value, self.slope = v, s"
    cube = "def node_cube(n): return Node(n.value**3, 3 * n.value**2 * n.slope)"
    files = {
        "right.ipynb": notebook(HINGE, SOFTMAX, slope, node, cube),
        "mixed.ipynb": notebook(WRONG_HINGE, SOFTMAX, slope),  # two of the hinge's parts are right
    }
    rows = graded(write_folder(tmp_path / "in", files), assignment=FORMAT_1)
    assert scores(rows) == {"right": "14.5", "mixed": "7.5"}
    assert "penalty is left out" in (tmp_path / "out/feedback/mixed.html").read_text("utf-8")


def test_format_2_opens_whole():
    made = load(FORMAT_2)
    old = json.loads((FORMAT_2 / "assignment.json").read_bytes())
    new = json.loads(dumps(made))
    rules = [exercise.pop("credit") for exercise in new["exercises"] if "hidden" in exercise]
    assert [e.pop("stand_in") for e in new["exercises"] if "hidden" in e] == ["", "", ""]
    assert new == old | {"format": FORMAT, "identity": load(FORMAT_2).identity}
    assert rules[1] == {"weights": {"plain": 1, "squares": 1}, "free": [], "forfeit": 1}
    assert made.identity != load(FORMAT_1).identity
    assert [e.name for e in made.counted] == ["squared-hinge", "two-sums", "a-proof", "a-sketch"]


def test_format_3_opens_whole():
    stored = json.loads((FORMAT_3 / "assignment.json").read_bytes())
    for exercise in (e for e in stored["exercises"] if "hidden" in e):
        exercise["stand_in"] = ""
    assert json.loads(dumps(load(FORMAT_3))) == stored | {"format": FORMAT}
    handout = json.loads((FORMAT_3 / "student/notebook.json").read_bytes())
    assert handout["metadata"]["lclib"]["assignment"] == stored["identity"]


def test_format_4_opens_whole():
    stored = json.loads((FORMAT_4 / "assignment.json").read_bytes())
    assert json.loads(dumps(load(FORMAT_4))) == stored | {"format": FORMAT}
    assert [e["kind"] for e in stored["exercises"]] == [*["coding"] * 3, "drill", "written"]


def test_format_4_grades_as_it_always_did(tmp_path, monkeypatch, graded):
    """The id ab12 has the points (1, 5) and (-7, 8). Their sum is a listed slip for their mean."""
    monkeypatch.setattr(catalogue, "chapters", dict)
    lab = [
        "def line_errors(w, x, t): return w * x - t",
        "def line_slope(w, x, t): return np.mean(line_errors(w, x, t) * x)",
        "def fit_slope(x, t): return x @ t / (x @ x)",
        'STUDENT_ID = "AB12"',
    ]
    right = 'by_hand("mean-and-spread", m=[-3, 6.5], length=7.16, C=[[4, -1.5], [-4, 1.5]])'
    slip = 'by_hand("mean-and-spread", m=[-6, 13], length=14.32, C=[[7, -8], [-1, -5]])'
    backwards = lab[0].replace("w * x - t", "t - w * x")
    files = {
        "right.ipynb": notebook(*lab, right),
        "slips.ipynb": notebook(backwards, *lab[1:], slip),
    }
    rows = graded(write_folder(tmp_path / "in", files), assignment=FORMAT_4)
    assert (scores(rows), rows["right"]["max_score"]) == ({"right": "11", "slips": "9"}, "13")


def test_a_handout_of_format_4_still_checks_answers_and_deals_numbers():
    cells, student = json.loads((FORMAT_4 / "student/notebook.json").read_bytes())["cells"], {}
    exec("".join(next(cell for cell in cells if cell["id"] == "self-checks")["source"]), student)
    assert student["check"](lambda x, t: x @ t / (x @ x), "fit-slope").passed
    exec("STUDENT_ID = 'ab12'; shown = by_hand('mean-and-spread')", student)
    assert r"1 & 5 \\ -7 & 8" in repr(student["shown"])


def test_format_2_grades_as_it_always_did(tmp_path, graded):
    handout = json.loads((FORMAT_2 / "student/notebook.json").read_bytes())
    cells = {cell["id"]: cell for cell in handout["cells"]}
    cells["exercise-1-code"]["source"] = WRONG_HINGE  # two parts of three, of 4 points
    cells["exercise-2-code"]["source"] = "def two_sums(x): return sum(x), 0"  # one of two, of 4
    cells["exercise-5-code"]["source"] = "def doubled(x): return 2 * x"  # dropped
    files = {"code.ipynb": json.dumps(handout)}
    spoils = "def two_sums(x):\n    sums = sum(x), x @ x\n    x += 1\n    return sums"
    files["spoils.ipynb"] = notebook(spoils)
    cells["exercise-3-answer"]["source"].append("By induction.")
    files["proof.ipynb"] = json.dumps(handout)
    rows = graded(write_folder(tmp_path / "in", files), assignment=FORMAT_2)
    assert (scores(rows), rows["code"]["max_score"]) == (
        {"code": "4.67", "proof": "unmarked", "spoils": "0"},
        "13",
    )


def test_a_handout_of_format_2_still_checks_answers():
    check = run(FORMAT_2 / "student/notebook.json")["check"]
    assert check(lambda x: (sum(x), x @ x), "two-sums").passed
    assert not check(lambda x: (sum(x), sum(x)), "two-sums").passed


def test_a_handout_of_format_1_still_checks_answers():
    student = run(FORMAT_1 / "student/notebook.json")
    exec(WRONG_HINGE + SOFTMAX, student)
    assert "penalty is left out" in student["check"](student["squared_hinge"]).message
    assert student["check"](student["row_softmax"]).passed


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('{"format": 5}', "Upgrade lclib"),
        ('{"format": 1, "ta', "is damaged"),
        ('{"format": 2, "exercises": [{"kind": "written"}]}', "is damaged"),
        ("[]", "is damaged"),
    ],
)
def test_a_newer_or_damaged_assignment_is_refused(tmp_path, capsys, content, words):
    folder = write_folder(tmp_path / "hw", {"assignment.json": content})
    assert lclib("grade", folder, FORMAT_1 / "student", "--out", tmp_path / "out") == 1
    assert words in capsys.readouterr().err
