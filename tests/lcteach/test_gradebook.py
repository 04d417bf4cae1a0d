"""Gradebooks as the LMS exports them, and as spreadsheets save them again."""

import csv
import io

import pytest
from classroom import FULL, HALF, grade, scores, write_folder, write_zip

from lcteach import CourseError
from lcteach.assignment import stored as assignment
from lcteach.lms.gradebook import read_gradebook
from lcteach.lms.submissions import Submission
from lcteach.marking.judging import Grade, Mark

# A cell such as <10> is empty in the export, and should be filled with 10.
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (40),HW 1 (41),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"Élève, 017",5017,0017,s017,"Mon; Wed",4.50,<10>,90.00
"Student, 018",5018,0018,s018,=A1,3.00,<4>,60.00
"Student, 019",5019,0019,s019,Tue,,,
"""
MOODLE = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 5017,Élève 017,s017@example.org,Submitted for grading,<6>,6.00,Yes,"1 March, 9:00",-,
Participant 5018,Student 018,s018@example.org,Submitted - 2 hours late,<2.4>,6.00,Yes,-,-,"a
b"
Participant 5019,Student 019,s019@example.org,No submission,,6.00,Yes,-,-,
"""
GERMAN = """\
ID,Vollständiger Name,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,Zuletzt geändert
Teilnehmer/in5017,Person 017,Abgegeben,<100>,100.00,Ja,-
Teilnehmer/in5018,Person 018,Abgegeben,<40>,100.00,Ja,-
"""


def saved(text, filled, delimiter=",", decimal=".", encoding="utf-8", newline="\n", top=()):
    """The file's bytes, before or after grading."""

    def cell(text):
        text = (text[1:-1] if filled else "") if text.startswith("<") else text
        return text.replace(".", decimal) if text.replace(".", "").isdigit() else text

    file = io.StringIO()
    rows = [*top, *([*map(cell, row)] for row in csv.reader(io.StringIO(text)))]
    csv.writer(file, delimiter=delimiter, lineterminator=newline).writerows(rows)
    return file.getvalue().encode(encoding)


@pytest.fixture
def fill(hw1, tmp_path):
    """Enter 10 points for 5017 and 4 for 5018, and return the new file and the remarks."""

    def fill(content, column=None, lms=""):
        (tmp_path / "in.csv").write_bytes(content)
        book = read_gradebook(tmp_path / "in.csv", assignment.load(hw1), column)
        class_ = [Submission(id, id, id, lms) for id in ("5017", "5018")]
        book.enrol(class_)
        marks = [
            {"squared-hinge": Mark("passed", "."), "row-softmax": Mark(k, ".")}
            for k in ("passed", "wrong")
        ]
        remarks = book.fill(
            [(s, Grade("graded", marks=m)) for s, m in zip(class_, marks)], tmp_path / "out.csv"
        )
        return (tmp_path / "out.csv").read_bytes(), " ".join(remarks)

    return fill


@pytest.mark.parametrize("text", [CANVAS, MOODLE, GERMAN], ids=["canvas", "moodle", "german"])
@pytest.mark.parametrize(
    "manner",
    [
        {},
        {"delimiter": ";", "decimal": ",", "encoding": "utf-8-sig", "newline": "\r\n"},
        {"delimiter": ";", "encoding": "cp1252"},
        {"decimal": ","},
        {"delimiter": "\t"},
        {"top": [["Spring term"], []]},
    ],
    ids=str,
)
def test_one_column_is_filled_and_every_other_byte_stays(fill, text, manner):
    assert fill(saved(text, False, **manner))[0] == saved(text, True, **manner)


@pytest.mark.parametrize("text", [MOODLE, MOODLE.replace("6.00", "", 1)], ids=["whole", "a-gap"])
def test_scaling_is_reported(fill, text):
    assert "scaled from 10 points to its 6" in fill(saved(text, False))[1]


def test_a_missing_maximum_is_reported(fill):
    assert "no maximum" in fill(saved(CANVAS.replace("10.00", ""), False))[1]


@pytest.mark.parametrize("text", [MOODLE, GERMAN, ""], ids=["english", "german", "none"])
def test_the_instructor_hears_when_lateness_is_unknown(hw1, tmp_path, capsys, text):
    write_folder(tmp_path, {"export.csv": saved(text, False)})
    source = write_zip(tmp_path / "in.zip", {"A_5017_assignsubmission_file/hw1.ipynb": FULL})
    options = ["--gradebook", tmp_path / "export.csv"] if text else []
    grade(hw1, source, tmp_path / "out", "--no-sandbox", *options)
    assert ("Late work is not marked" in capsys.readouterr().out) == (text != MOODLE)


@pytest.mark.parametrize("column", ["Homework (A)", "41", "homework (a) (41)"])
def test_a_canvas_column_by_title_or_number(fill, column):
    text = CANVAS.replace("HW 1", "Homework (A)")
    assert fill(saved(text, False), column)[0] == saved(text, True)


def test_a_new_canvas_column_leaves_the_others(fill):
    before = saved(CANVAS.replace("HW 1", "Essay"), False)
    after, remarks = fill(before)
    added = [b"hw1", b"", b"10", b"10", b"4", b""]
    assert after.splitlines() == [b",".join(pair) for pair in zip(before.splitlines(), added)]
    assert "new assignment" in remarks


def test_an_excused_student_stays_excused_and_a_regrade_is_listed(fill):
    after, remarks = fill(CANVAS.replace("<10>", "EX").replace("<4>", "2.00").encode())
    assert after == saved(CANVAS.replace("<10>", "EX"), True)
    assert "5017 (EX)" in remarks and "5018 (was 2.00)" in remarks


@pytest.mark.parametrize(
    ("content", "options", "words"),
    [
        (saved(CANVAS, False), {"column": "HW 2"}, r"Quiz 1 \(40\); HW 1 \(41\)"),
        (saved(CANVAS, False), {"column": "Current Score"}, "cannot take grades"),
        (saved(CANVAS.replace("Quiz 1", "hw1"), False), {}, "Name one column"),
        (saved(CANVAS.replace("5017", "5.02E+13"), False), {}, "not a whole number"),
        (saved(CANVAS.replace("10.00", '"1,000"'), False), {}, "unclear"),
        (saved(CANVAS, False), {"lms": "Moodle"}, "from Moodle, but the gradebook is Canvas's"),
        (saved(CANVAS, False, encoding="utf-16"), {}, "CSV UTF-8"),
        (saved(MOODLE.replace("Maximum Grade", "Scale"), False), {}, "on a scale"),
        (b"name,mark\nstudent-a,1\n", {}, "neither a Canvas gradebook"),
        (b"", {}, "neither a Canvas gradebook"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_unclear_is_refused(fill, content, options, words):
    with pytest.raises(CourseError, match=words):
        fill(content, **options)


def test_from_a_canvas_zip_to_its_gradebook(hw1, tmp_path, capsys):
    files = {
        "renamed_5017_1_hw1.ipynb": FULL,
        "student018_5018_2_hw1.ipynb": HALF,
        "student019_7777_3_hw1.ipynb": FULL,  # the name of a row, but not its id
    }
    write_folder(tmp_path, {"export.csv": saved(CANVAS, False)})
    options = ["--gradebook", tmp_path / "export.csv", "--no-sandbox"]
    rows = grade(hw1, write_zip(tmp_path / "in.zip", files), tmp_path / "out", *options)
    assert (tmp_path / "out/gradebook.csv").read_bytes() == saved(CANVAS, True)
    assert (tmp_path / "export.csv").read_bytes() == saved(CANVAS, False)
    assert scores(rows)["Student, 019_5019"] == "missing"
    said = capsys.readouterr().out
    assert "not entered: student019_7777." in said and "no submission: Student, 019_5019." in said


def test_a_plain_folder_by_id_or_address_and_moodles_lateness(hw1, tmp_path):
    files = {"5017.ipynb": FULL, "S018@example.org.ipynb": HALF, "5019.ipynb": "{"}
    write_folder(tmp_path, {"export.csv": saved(MOODLE, False)})
    options = ["--gradebook", tmp_path / "export.csv", "--no-sandbox"]
    rows = grade(hw1, write_folder(tmp_path / "in", files), tmp_path / "out", *options)
    assert (tmp_path / "out/gradebook.csv").read_bytes() == saved(MOODLE, True)
    assert [student for student, row in rows.items() if row["late"]] == ["S018@example.org"]
