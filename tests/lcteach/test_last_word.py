"""The instructor's file of marks."""

import re

import pytest
from classroom import FULL, HALF, entries, said, scores, write_folder
from marks_files import READ, REFUSED

from lcteach import CourseError
from lcteach.assignment import stored
from lcteach.lms.submission import Submission
from lcteach.marking.last_word import Scope, read_marks

HEAD = "student,exercise,points,comment\n"
CLASS = [
    Submission("ab12", "ab12", "ab12"),
    Submission("007", "007", "007"),
    Submission("Zoë", "Zoë", "Zoë"),
    Submission("=cd_31", "Student, C", "31", aliases=["c@example.org"]),
    Submission("twin_1", "Twin", "1"),
    Submission("twin_2", "Twin", "2"),
    Submission("Bees_9", "Bees", "9", members=[Submission("D_9", "D", "9")]),
]


@pytest.fixture
def read(hw1, tmp_path):
    def read(content, assignment=None, remarks=None):
        path = write_folder(tmp_path, {"m.csv": content}) / "m.csv"
        scope = Scope.of(assignment or stored.load(hw1), CLASS)
        rows = read_marks(path, scope, [] if remarks is None else remarks)
        return [(row.student, row.exercise, row.points, row.comment) for row in rows]

    return read


@pytest.mark.parametrize("name", READ)
def test_as_people_and_spreadsheets_save_it(read, name):
    content, rows = READ[name]
    assert read(content) == rows


@pytest.mark.parametrize("name", REFUSED)
def test_what_is_wrong_is_named_by_its_line(read, name):
    content, words = REFUSED[name]
    with pytest.raises(CourseError, match=re.escape(f"m.csv{words}")):
        read(content)


@pytest.mark.parametrize("name", ["'=cd_31", "31", '"student, c"', "C@example.org"])
def test_a_student_by_id_name_or_address(read, name):
    assert read(f"{HEAD}{name},total,1,'=1") == [("=cd_31", "total", 1, "=1")]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("ab21", "no student 'ab21'. Did you mean 'ab12'?"),
        ("Twin", "could be twin_1 or twin_2"),
        ("9", "could be Bees_9 or D_9"),
    ],
)
def test_a_name_in_doubt(read, name, words):
    with pytest.raises(CourseError, match=re.escape(words)):
        read(f"{HEAD}{name},total,1,")


@pytest.mark.parametrize(("encoding", "count"), [("cp1252", 1), ("utf-8", 0)])
def test_the_instructor_hears_of_an_encoding_that_was_assumed(read, encoding, count):
    read(f"{HEAD}Zoë,total,1,".encode(encoding), remarks=(remarks := []))
    assert ["Western European" in remark for remark in remarks] == [True] * count


def test_a_row_for_a_dropped_exercise_has_no_maximum(read, hw1):
    assignment = stored.load(hw1)
    assignment.exercises[0].dropped = True
    assert read(f"{HEAD}ab12,squared-hinge,9,", assignment) == [("ab12", "squared-hinge", 9, "")]


def test_a_wrong_row_stops_the_run_before_anything_is_written(refused, tmp_path, out):
    write_folder(tmp_path, {"in/a.ipynb": FULL, "marks.csv": f"{HEAD}b,total,1,"})
    assert "line 2" in refused(tmp_path / "in", "--marks", tmp_path / "marks.csv")
    assert not out.exists()


def test_overrides_adjustments_and_the_price_of_a_mistake(graded, tmp_path, out):
    files = {f"{name}.ipynb": HALF for name in "abcd"} | {"e.ipynb": FULL}
    folder = write_folder(tmp_path / "in", files | {"f.ipynb": "{", "g.ipynb": "{"})
    graded(folder)
    mistake = re.search(r"It overflows.*?(mistake-\w+)", said(out, "report.html"))[1]
    rows = [
        f"{mistake},row-softmax,3,Shift each row first.",
        "b,row-softmax,5.5,On appeal.",
        "c,total,-1,A day late.",
        "d,total,-20,",
        "e,squared-hinge,,Neat.",
        "f,squared-hinge,4,",
        "f,row-softmax,1,",
        "g,total,2,",
    ]
    write_folder(tmp_path, {"marks.csv": HEAD + "\n".join(rows)})
    rows = graded(folder, "--marks", tmp_path / "marks.csv")
    assert list(scores(rows).values()) == ["7", "9.5", "6", "0", "10", "5", "unreadable"]
    assert "need a row for squared-hinge, row-softmax" in rows["g"]["notes"]
    told = [
        "Shift each row first.",
        "On appeal.",
        "A day late.",
        "took off 20",
        "Neat.",
    ]
    assert all(words in said(out, f"feedback/{name}.html") for name, words in zip("abcde", told))
    assert "Shift each row" not in said(out, "feedback/b.html")
    assert "Priced at 3." in said(out, "report.html")


def test_one_member_of_a_group_has_marks_of_their_own(graded, tmp_path, out):
    sheet = "Identifier,Full name,Email address,Group,Grade,Maximum Grade\n" + "".join(
        f"Participant {n},Student {n},s{n}@example.org,Bees,,20\n" for n in (1, 2, 3)
    )
    rows = "Bees,total,-1,Late.\nStudent 1,total,-2,Absent.\ns2@example.org,row-softmax,5,Appeal."
    files = {"in/Bees_7_assignsubmission_file/a.ipynb": HALF, "w.csv": sheet, "m.csv": HEAD + rows}
    words = [write_folder(tmp_path, files) / "in", "--gradebook", tmp_path / "w.csv"]
    rows = graded(*words, "--marks", tmp_path / "m.csv")
    assert scores(rows) == {"Bees_7": "3", "Student 1_1": "1", "Student 2_2": "8"}
    assert re.findall(r"Bees,(\d*),", (out / "gradebook.csv").read_text()) == ["2", "16", "6"]
    assert "Late. Absent." in said(out, "feedback/Student_1_1.html")
    (shared,) = entries(out).values()
    assert b"Late." in shared and b"Absent." not in shared and b"Appeal." not in shared
    assert (out / "code/Bees_7.py").exists() and not list(out.glob("code/Student*"))
