"""The class of `habits.py`, graded once, under bubblewrap."""

import pytest
from classroom import grade, said, scores, write_folder
from habits import DESERVED, FILES

pytestmark = pytest.mark.slow

OPTIONS = ["--sandbox", "bubblewrap", "--timeout", 5]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return tmp_path_factory.mktemp("results")


@pytest.fixture(scope="module")
def rows(hw1, results, tmp_path_factory):
    return grade(hw1, write_folder(tmp_path_factory.mktemp("class"), FILES), results, *OPTIONS)


def test_each_gets_what_it_deserves(rows):
    assert scores(rows) == DESERVED


def test_the_columns(rows):
    assert list(rows["endless-loop"].items())[:6] == [
        ("student", "endless-loop"),
        ("status", "graded"),
        ("score", "6"),
        ("max_score", "10"),
        ("squared-hinge", "0"),
        ("row-softmax", "6"),
    ]
    assert list(rows["cut-off"].values())[1:6] == ["unreadable", "", "10", "", ""]


def test_only_borrowed_answers_are_flagged(rows):
    flagged = {student for student, row in rows.items() if "Flagged" in row["notes"]}
    assert flagged == {"borrows-the-library", "borrows-the-solution"}
    assert "lclib.activations.softmax" in rows["borrows-the-library"]["notes"]


@pytest.mark.parametrize(
    ("student", "words"),
    [
        ("needs-a-package", "No module named 'absent'"),
        ("one-part-deleted", "no function is named row_softmax"),
        ("twice-last-wrong", "an earlier version, in cell 2, line 1, passes"),
        ("last-version-in-a-module", "an earlier version, in cell 2, line 1, passes"),
        (
            "name-for-an-import",
            "graded the version in cell 2, line 1, since the later one in cell 3",
        ),
        ("helper-name-used-again", "helpers as they stood before"),
        ("markdown-cell", "not a code cell"),
        ("latin-1", "not in the encoding UTF-8"),
    ],
)
def test_the_instructor_is_told_of_each_guess(rows, student, words):
    assert words in rows[student]["notes"]


def test_plain_work_gets_no_note(rows):
    plain = ["no-check-cells", "helper-above", "twice-last-right", "writes-a-module", "both-wrong"]
    assert [rows[student]["notes"] for student in plain] == [""] * 5


@pytest.mark.parametrize(
    ("student", "words"),
    [
        ("both-wrong", "The penalty is left out."),
        ("both-wrong", "It overflows."),
        ("endless-loop", "did not finish in time"),
        ("syntax-error", "Cell 2, line 3:"),
        ("exits-in-one-part", "def row_softmax(A): sys.exit()"),
        ("one-part-deleted", "No function of this name"),
        ("untouched", "Not attempted"),
        ("the-handout-itself", "Download to hand in"),
        ("cut-off", "could not be graded"),
    ],
)
def test_feedback_names_the_mistake(rows, results, student, words):
    assert words in said(results / "feedback", f"{student}.html")
