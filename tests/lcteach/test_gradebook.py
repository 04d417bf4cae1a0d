"""Gradebooks as the LMS exports them, and as spreadsheets save them again."""

import csv
import io

import pytest
from classroom import FULL, HALF, entries, said, scores, write_folder, write_zip

from lcteach import CourseError
from lcteach.lms.sheet import number
from lcteach.lms.systems import collect, read_gradebook

# A cell such as <10> is empty in the export, and should be filled with 10.
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (40),HW 1 (41),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"Élève, 017",5017,0017,s017,"Mon; Wed",4.50,<10>,90.00
"Student, 018",5018,0018,s018,=A1,3.00,<4>,60.00
"Student, 019",5019,0019,s019,Tue,,,
"""
UPLOAD = """\
Student,ID,SIS User ID,SIS Login ID,Section,HW 1 (41)
    Points Possible,,,,,10.00
"Élève, 017",5017,0017,s017,"Mon; Wed",<10>
"Student, 018",5018,0018,s018,=A1,<4>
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
def fill(tmp_path):
    """Enter 10 points for the first file and 4 for the second. Returns the upload and remarks."""

    def fill(content, column=None, files=("5017.py", "5018.py"), scores=(10, 4)):
        (tmp_path / "in.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        book = read_gradebook(tmp_path / "in.csv", "hw1", 10, column)
        with collect([write_zip(tmp_path / "in.zip", dict.fromkeys(files, ""))], book) as everyone:
            points = dict(zip(files, scores))
            given = {s: points[s.uploads[0].path] if s.uploads else None for s in everyone}
            upload, remarks = book.filled(given)
        return upload, " ".join(remarks)

    return fill


def column(upload, heading):
    return [row[heading] for row in csv.DictReader(io.StringIO(upload.decode()))]


def folders(*names):
    return [f"{name}_assignsubmission_file/hw1.ipynb" for name in names]


MANNERS = [
    {},
    {"delimiter": ";", "decimal": ",", "encoding": "utf-8-sig", "newline": "\r\n"},
    {"delimiter": ";"},
    {"decimal": ","},
    {"delimiter": "\t"},
]


@pytest.mark.parametrize("text", [MOODLE, GERMAN], ids=["english", "german"])
@pytest.mark.parametrize("manner", MANNERS, ids=str)
def test_in_a_worksheet_one_column_is_filled_and_every_other_byte_stays(fill, text, manner):
    titled = saved(text, False, **manner, top=[["Spring term"], []])
    assert fill(titled)[0] == saved(text, True, **manner)


@pytest.mark.parametrize("manner", MANNERS, ids=str)
def test_canvas_gets_no_cell_that_could_undo_another_mark(fill, manner):
    titled = saved(CANVAS, False, **manner, top=[["Spring term"], []])
    readable = {} if manner.get("delimiter") == "\t" else manner
    assert fill(titled)[0] == saved(UPLOAD, True, **readable)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
@pytest.mark.parametrize(
    ("text", "upload"),
    [(MOODLE, MOODLE), (GERMAN, GERMAN), (CANVAS, UPLOAD)],
    ids=["english", "german", "canvas"],
)
def test_excels_own_encodings_go_back_as_utf_8(fill, text, upload, encoding):
    text, upload = (each.replace(" 018", " O’018") for each in (text, upload))
    filled, remarks = fill(saved(text, False, ";", ",", encoding, "\r\n"))
    assert filled == saved(upload, True, ";", ",", "utf-8-sig", "\r\n")
    assert ("Western European" in remarks) == (encoding == "cp1252")


def test_commas_in_a_cell_do_not_make_the_separator(fill):
    text = MOODLE.replace("a\nb", "so, " * 40 + "x" * 200_000)  # as long as a pasted picture
    assert fill(saved(text, False, ";"))[0] == saved(text, True, ";")


@pytest.mark.parametrize(("in_book", "file"), [("17", "0017"), ("0017", "17"), ("017", "0017")])
def test_an_id_that_has_lost_its_zeros(fill, in_book, file):
    upload, _ = fill(saved(CANVAS.replace(",0017,", f",{in_book},"), False), files=[f"{file}.py"])
    assert (column(upload, "ID"), column(upload, "HW 1 (41)")[1]) == (["", "5017"], "10")


def test_ids_that_differ_only_in_zeros_are_kept_apart(fill):
    book = saved(CANVAS.replace(",0018,", ",17,"), False)
    assert fill(book, files=["0017.py", "17.py"])[0] == saved(UPLOAD.replace("0018", "17"), True)
    with pytest.raises(CourseError, match="017 could be"):
        fill(book, files=["017.py"])


def test_a_bonus_is_cut_to_moodles_maximum_but_not_to_canvass(fill):
    upload, remarks = fill(saved(GERMAN, False), scores=[12.5, 4])
    assert column(upload, "Bewertung") == ["100", "40"]
    assert "Entered as 100, since Moodle takes no more than the maximum: 5017 (125)." in remarks
    assert column(fill(saved(CANVAS, False), scores=[12.5, 4])[0], "HW 1 (41)")[1] == "12.5"


@pytest.mark.parametrize("text", [MOODLE, GERMAN], ids=["english", "german"])
def test_a_worksheet_that_is_not_in_english_needs_a_box_ticked(fill, text):
    assert ("Allow updating records" in fill(saved(text, False))[1]) == (text == GERMAN)


@pytest.mark.parametrize("text", [MOODLE, MOODLE.replace("6.00", "", 1)], ids=["whole", "a-gap"])
def test_scaling_is_reported(fill, text):
    assert "scaled from 10 points to its 6" in fill(saved(text, False))[1]


def test_a_missing_maximum_is_reported(fill):
    assert "no maximum" in fill(saved(CANVAS.replace("10.00", ""), False))[1]


@pytest.mark.parametrize("title", ["Homework (A)", "41", "homework (a) (41)"])
def test_a_canvas_column_by_title_or_number(fill, title):
    before, after = (text.replace("HW 1", "Homework (A)") for text in (CANVAS, UPLOAD))
    assert fill(saved(before, False), title)[0] == saved(after, True)


def test_a_new_canvas_column(fill):
    upload, remarks = fill(saved(CANVAS.replace("HW 1", "Essay"), False))
    assert upload == saved(UPLOAD.replace("HW 1 (41)", "hw1").replace("10.00", "10"), True)
    assert "new assignment" in remarks


@pytest.mark.parametrize("old", ["2.00", "-1", ".5"])
def test_an_excused_student_stays_excused_and_a_regrade_is_listed(fill, old):
    upload, remarks = fill(CANVAS.replace("<10>", "EX").replace("<4>", old))
    assert column(upload, "ID") == ["", "5018"] and column(upload, "HW 1 (41)")[1] == "4"
    assert "5017 (EX)" in remarks and f"5018 (was {old})" in remarks


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("7,5", 7.5),
        ("-.5", -0.5),
        ("+2", 2),
        ("−1", -1),
        ("1,000.25", 1000.25),
        ("1.333", 1.333),
        ("2,5E-01", 0.25),
    ]
    + [(text, None) for text in ("", "-", "1.2.3", "nan", "1e3", "03-May", "50%")],
)
def test_numbers(text, value):
    assert number(text) == value


@pytest.mark.parametrize(
    ("file", "id"),
    [
        ("team_2_5018_900_hw1.ipynb", "5018"),
        ("lab_2_LATE_5018_900_hw1.ipynb", "5018"),
        ("Student, 019_5019.ipynb", "5019"),  # as grades.csv calls one who handed in nothing
        ("renamed_5018_900_2026_hw1.ipynb", "5018"),
        ("student018_5018_5019_2026_hw1.ipynb", "5018"),  # both are ids, and the name tells
    ],
)
def test_the_gradebook_tells_which_number_is_a_canvas_id(fill, file, id):
    assert column(fill(saved(CANVAS, False), files=[file])[0], "ID") == ["", id]


TEAMS = "Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed\n" + "".join(
    f"Participant {n},Student {n},Submitted for grading,{team},,10.00,Yes\n"
    for n, team in [(3, "A_1: Bees"), (4, "A_1: Bees"), (7, "Wasps"), (8, "Default group")]
)
GRUPPEN = "ID,Name,Status,Gruppe,Bewertung,Bestwertung,Änderbar\n" + TEAMS.partition("\n")[2]


@pytest.mark.parametrize(("text", "heading"), [(TEAMS, "Grade"), (GRUPPEN, "Bewertung")])
@pytest.mark.parametrize(
    ("second", "rest"), [("Wasps_3", ["4", ""]), ("Default group", ["", "4"])], ids=["id", "none"]
)
def test_a_moodle_groups_mark_reaches_its_members(fill, text, heading, second, rest):
    upload, _ = fill(text, files=folders("A 1 Bees_7", second))
    assert column(upload, heading) == ["10", "10", *rest]


@pytest.mark.parametrize(
    ("text", "old", "new", "words"),
    [
        (MOODLE, "6.00,Yes,-", "6.00,No,-", "locked their grade: 5018."),
        (MOODLE, "Submitted - 2 hours late", "Draft (not submitted)", "not been handed in: 5018."),
        (GERMAN, "<40>,100.00,Ja", ",100.00,Nein", "locked their grade: 5018."),
        (GERMAN, "018,Abgegeben", "018,Entwurf (nicht abgegeben)", "not been handed in: 5018."),
    ],
)
def test_a_locked_row_or_a_draft_is_left_and_listed(fill, text, old, new, words):
    text = text.replace(old, new)
    upload, remarks = fill(saved(text, False))
    assert upload == saved(text.replace("<2.4>", "").replace("<40>", ""), True)
    assert words in remarks


@pytest.mark.parametrize("name", ["ÉLÈVE 017", "017 Eleve", "s017 Élève 017", "Participant"])
def test_a_moodle_folder_may_spell_the_name_otherwise(fill, name):
    assert column(fill(saved(MOODLE, False), files=folders(f"{name}_5017"))[0], "Grade")[0] == "6"


@pytest.mark.parametrize(
    ("content", "options", "words"),
    [
        (CANVAS, {"column": "HW 2"}, r"Quiz 1 \(40\); HW 1 \(41\)"),
        (CANVAS, {"column": "Current Score"}, "cannot take grades"),
        (CANVAS.replace("Quiz 1", "hw1"), {}, "Name one column"),
        (CANVAS.replace("5017", "5.02E+13"), {}, "not a whole number"),
        (CANVAS.replace("10.00", '"1,000"'), {}, "unclear"),
        (CANVAS.replace("0018", "5017"), {}, "5017 could be Élève, 017 or Student, 018"),
        (CANVAS, {"files": folders("A_1")}, "from Moodle, but the gradebook is Canvas's"),
        (CANVAS, {"files": ["team_5017_5018_9_hw1.py"]}, "could be from Élève, 017"),
        (CANVAS, {"files": ["anon_aB3x9_9_hw1.py"]}, "are anonymous"),
        (CANVAS, {"files": ["other_77_9_hw1.py"]}, "No submission belongs to anyone"),
        (CANVAS, {"files": ["5017.py", "s017.py"]}, "5017 and s017 both belong"),
        (b"PK\3\4\0\0\x81 a workbook", {}, "not text in a known encoding"),
        (MOODLE.replace("Maximum Grade", "Scale"), {}, "on a scale"),
        (MOODLE, {"files": folders("Team A_5017")}, "participant 5017 is Élève 017"),
        (TEAMS, {"files": folders("Hornets_7")}, "no group has its name"),
        (TEAMS, {"files": folders("Wasps_3", "Wasps_4")}, "both belong"),
        (TEAMS.replace("Wasps", "A 1 Bees"), {"files": folders("A 1 Bees_7")}, "Rename one"),
        ("name,mark\nstudent-a,1\n", {}, "neither a Canvas gradebook"),
        ("", {}, "neither a Canvas gradebook"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 60 else "",
)
def test_what_is_unclear_is_refused(fill, content, options, words):
    with pytest.raises(CourseError, match=words):
        fill(content, **options)


@pytest.mark.parametrize("text", [MOODLE, GERMAN, ""], ids=["english", "german", "none"])
def test_the_instructor_hears_when_lateness_is_unknown(graded, tmp_path, capsys, text):
    write_folder(tmp_path, {"export.csv": saved(text, False)})
    source = write_zip(tmp_path / "in.zip", {folders("017_5017")[0]: FULL})
    graded(source, *(["--gradebook", tmp_path / "export.csv"] if text else []))
    assert ("Late work is not marked" in capsys.readouterr().out) == (text != MOODLE)


def test_from_a_canvas_zip_and_a_late_file_to_its_gradebook(graded, tmp_path, out, capsys):
    files = {
        "renamed_5017_1_hw1.ipynb": HALF,
        "team_2_5018_2_hw1.ipynb": HALF,
        "student019_7777_3_hw1.ipynb": FULL,  # the name of a row, but not its id
    }
    write_folder(tmp_path, {"export.csv": saved(CANVAS, False), "s017.ipynb": FULL})
    sources = write_zip(tmp_path / "in.zip", files), tmp_path / "s017.ipynb"
    rows = graded(*sources, "--gradebook", tmp_path / "export.csv")
    assert (out / "gradebook.csv").read_bytes() == saved(UPLOAD, True)
    assert (tmp_path / "export.csv").read_bytes() == saved(CANVAS, False)
    assert scores(rows)["Student, 019_5019"] == "missing"
    assert "Élève, 017" in said(out, "feedback/renamed_5017.html")
    # Canvas would take the 2 for a user's id.
    assert {"renamed_5017_1_hw1.ipynb", "team2_5018_2_hw1.ipynb"} < entries(out).keys()
    told = capsys.readouterr().out
    assert "not entered: student019_7777." in told and "no submission: Student, 019_5019." in told


def test_a_plain_folder_by_id_or_address_and_moodles_lateness(graded, tmp_path, out):
    files = {"5017.ipynb": FULL, "S018@example.org.ipynb": HALF, "5019.ipynb": "{"}
    write_folder(tmp_path, {"export.csv": saved(MOODLE, False)})
    rows = graded(write_folder(tmp_path / "in", files), "--gradebook", tmp_path / "export.csv")
    assert (out / "gradebook.csv").read_bytes() == saved(MOODLE, True)
    assert [student for student, row in rows.items() if row["late"]] == ["S018@example.org"]
