"""Folders, Canvas zips and Moodle zips."""

import unicodedata
import zipfile

import pytest
from classroom import (
    FULL,
    HALF,
    HINGE,
    SOFTMAX,
    entries,
    lclib,
    notebook,
    scores,
    write_folder,
    write_zip,
)

from lcteach.lms import archives
from lcteach.reading import candidates

CANVAS = {
    "student017_5017_900_hw1.ipynb": HALF,
    "student017_5017_1001_hw1 (1).ipynb": FULL,
    "student017_5017_1002_scratch.ipynb": notebook("x = 1"),
    "student017_5017_1003_notes.pdf": "%PDF",
    "student018_LATE_5018_903_my_hw_1_2_final.ipynb": HALF,
    "student019_5019_text.html": "<p>I was ill.</p>",
    "student020_LATE_5020_link.html": "<a></a>",
    "学生_5021_905_hw1.ipynb": FULL,
    "anon_aB3x9_906_hw1.ipynb": FULL,
    "LATE_anon_Zz901_907_hw1.ipynb": HALF,
}


@pytest.mark.parametrize("write", [write_zip, write_folder])
def test_canvas(graded, tmp_path, write):
    rows = graded(write(tmp_path / "submissions", CANVAS))
    assert scores(rows) == {
        "student017_5017": "10",
        "student018_5018": "4",
        "student019_5019": "missing",
        "student020_5020": "missing",
        "学生_5021": "10",
        "anon_aB3x9": "10",
        "anon_Zz901": "4",
    }
    late = {student for student, row in rows.items() if row["late"]}
    assert late == {"student018_5018", "student020_5020", "anon_Zz901"}
    assert "Graded hw1 (1).ipynb" in rows["student017_5017"]["notes"]
    assert {
        "student017_5017_1001_hw1 (1).ipynb",
        "student018_LATE_5018_903_my_hw_1_2_final.ipynb",
    } < entries(tmp_path / "out").keys()


@pytest.mark.parametrize("joint", ["/", "_/", "_"], ids=["folders", "before-4.1", "flat"])
def test_moodle(graded, tmp_path, joint):
    files = {
        f"Student 017_301_assignsubmission_file{joint}hw1 (1).ipynb": FULL,
        f"Student 017_301_assignsubmission_file{joint}hw1.ipynb": HALF,
        f"Student 017_302_assignsubmission_file{joint}hw1.ipynb": HALF,
        f"Élève 019_303_assignsubmission_onlinetext{joint}onlinetext.html": "<p></p>",
    }
    rows = graded(write_zip(tmp_path / "moodle.zip", files))
    assert scores(rows) == {
        "Student 017_301": "10",
        "Student 017_302": "4",
        "Élève 019_303": "missing",
    }
    assert f"Student 017_301_assignsubmission_file{joint.strip('/')}/feedback.html" in entries(
        tmp_path / "out"
    )


def test_the_later_date_wins(graded, tmp_path):
    files = {
        zipfile.ZipInfo("A_1_assignsubmission_file/hw1 (3).ipynb", (2026, 3, 1, 9, 0, 0)): HALF,
        zipfile.ZipInfo("A_1_assignsubmission_file/hw1.ipynb", (2026, 3, 2, 9, 0, 0)): FULL,
    }
    assert scores(graded(write_zip(tmp_path / "moodle.zip", files))) == {"A_1": "10"}


@pytest.mark.parametrize("name", ["student-a", "छात्र", "e\N{COMBINING ACUTE ACCENT}leve"])
def test_a_canvas_name_may_hold_more_than_letters(graded, tmp_path, name):
    rows = graded(write_zip(tmp_path / "canvas.zip", {f"{name}_LATE_7_1_hw1.ipynb": FULL}))
    assert rows[f"{name}_7"]["late"]


@pytest.mark.parametrize(
    "spelt",
    [unicodedata.normalize("NFD", "Élève").encode(), "Élève".encode(), "Élève".encode("cp437")],
    ids=["finder", "linux", "windows"],
)
def test_a_zip_that_does_not_say_how_its_names_are_encoded(graded, tmp_path, out, spelt):
    folder = "#" * len(spelt) + "_7_assignsubmission_file"
    path = write_zip(tmp_path / "in.zip", {f"Archive/{folder}/hw1.ipynb": FULL})
    path.write_bytes(path.read_bytes().replace(b"#" * len(spelt), spelt))
    sheet = "Identifier,Full name,Grade,Maximum Grade\nParticipant 7,Élève,,10\n"
    write_folder(tmp_path, {"w.csv": sheet})
    assert scores(graded(path, "--gradebook", tmp_path / "w.csv")) == {"Élève_7": "10"}
    assert list(entries(out)) == ["Élève_7_assignsubmission_file/feedback.html"]


def test_a_late_file_may_spell_an_accent_otherwise(graded, tmp_path):
    late = write_folder(tmp_path / "late", {unicodedata.normalize("NFD", "Zoë.ipynb"): FULL})
    assert scores(graded(write_zip(tmp_path / "in.zip", {"Zoë.ipynb": HALF}), late)) == {
        "Zoë": "10"
    }


def test_a_students_own_zip(graded, tmp_path, monkeypatch, capsys):
    def zipped(files):
        return write_zip(tmp_path / "own.zip", files).read_bytes()

    monkeypatch.setattr(candidates, "LARGEST_FILE", 5000)
    files = {
        "a_1_1_hw1.zip": zipped({"hw/hw1.ipynb": FULL, "__MACOSX/hw/._hw1.ipynb": "?"}),
        "b_2_1_hw1.ipynb": HALF,
        "b_2_2_hw1.ZIP": zipped({"hw1.ipynb": HALF, "hw1 (1).ipynb": FULL, "x.csv": " " * 9000}),
        "c_3_1_hw1.ipynb": FULL,
        "c_3_2_data.zip": "cut off",
        "d_4_1_hw1.zip": zipped({"../hw1.ipynb": FULL}),
        "e_5_1_hw1.zip": zipped({"hw1.ipynb": FULL + " " * 3000, "more.ipynb": " " * 3000}),
    }
    rows = graded(write_zip(tmp_path / "canvas.zip", files))
    assert list(scores(rows).values()) == ["10", "10", "10", "unreadable", "unreadable"]
    assert "data.zip was not opened" in rows["c_3"]["notes"]
    assert "with a note to read: b_2; c_3." in capsys.readouterr().out
    assert "a_1_1_hw1.zip" in entries(tmp_path / "out")


def test_a_zipped_folder_with_its_clutter(graded, tmp_path):
    files = {
        "class/student.a.IPYNB": FULL,
        "class/student-b/work/hw1.ipynb": HALF,
        "class/student_2026_1_c.ipynb": HALF,
        "class/.ipynb_checkpoints/student-b-checkpoint.ipynb": FULL,
        "class/.DS_Store": "",
        "__MACOSX/class/._student.a.IPYNB": "",
    }
    rows = graded(write_zip(tmp_path / "class.zip", files))
    assert scores(rows) == {"student.a": "10", "student-b": "4", "student_2026_1_c": "4"}


def test_a_link_is_not_followed(graded, hw1, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/student-a.ipynb").symlink_to(hw1 / "solutions.ipynb")
    assert scores(graded(tmp_path / "in")) == {"student-a": "unreadable"}


def test_a_damaged_or_huge_entry_costs_only_itself(graded, tmp_path, monkeypatch):
    monkeypatch.setattr(candidates, "LARGEST_FILE", 5000)
    files = {zipfile.ZipInfo("a.ipynb"): FULL, "b.ipynb": FULL + " " * 5000, "c.ipynb": FULL}
    path = write_zip(tmp_path / "class.zip", files)
    path.write_bytes(path.read_bytes().replace(b"squared_hinge", b"squared_hingE"))
    assert scores(graded(path)) == {"a": "unreadable", "b": "unreadable", "c": "10"}


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.ipynb": FULL, "../b.ipynb": FULL}, "leads out of the zip"),
        ({"x\\..\\..\\b.ipynb": FULL}, "leads out of the zip"),
        ({"/b.ipynb": FULL}, "leads out of the zip"),
        ({f"{i}.ipynb": "" for i in range(11)}, "more than 10 files"),
        ({"a.ipynb": " " * 2**20, "b.ipynb": " "}, "it holds more than"),
        ({}, "no submissions"),
    ],
)
def test_a_bad_zip_is_refused(hw1, tmp_path, capsys, monkeypatch, files, words):
    monkeypatch.setattr(archives, "MOST_BYTES", 2**20)
    monkeypatch.setattr(archives, "MOST_FILES", 10)
    path = write_zip(tmp_path / "class.zip", files)
    assert lclib("grade", hw1, path, "--out", tmp_path / "out") == 1
    assert words in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [path]


USES_TOOLS = "from tools import row_softmax"
TOOLS = f"import numpy as np\n{SOFTMAX}"


@pytest.mark.parametrize(
    ("files", "score", "note"),  # each file is an hour later than the one before
    [
        ({"hw1.ipynb": FULL, "scratch.ipynb": notebook(HINGE)}, "10", "Graded hw1.ipynb (2 answ"),
        ({"hw1.ipynb": FULL, "final.ipynb": HALF}, "4", "Graded final.ipynb"),
        ({"hw1.py": f"{TOOLS}{HINGE}", "try.ipynb": notebook(HINGE)}, "10", "Graded hw1.py"),
        ({"hw1.ipynb": FULL, "Untitled.ipynb": ""}, "10", "Untitled.ipynb (unreadable)"),
        ({"hw1.ipynb": HALF, "hw1 (1).ipynb": FULL[:50]}, "unreadable", "Stopped at hw1 (1)"),
        ({"hw1.ipynb": HALF, "final.ipynb": FULL[:-9]}, "unreadable", "Stopped at final"),
        ({"hw1.ipynb": FULL[:-9], "hw1 (1).ipynb": FULL}, "10", "Graded hw1 (1)"),
        ({"hw1.ipynb": notebook(HINGE, USES_TOOLS), "tools.py": TOOLS}, "10", ""),
        ({"hw1.ipynb": notebook(HINGE, USES_TOOLS), "lib/tools (1).py": TOOLS}, "10", ""),
        (
            {
                "hw1.ipynb": notebook(HINGE, "from kit import row_softmax"),
                "kit/__init__.py": "from .tools import *",
                "kit/tools.py": TOOLS,
            },
            "10",
            "",
        ),
        (
            {
                "hw1.ipynb": notebook(HINGE, USES_TOOLS),
                "tools.py": f"# Zoé\n{TOOLS}".encode("cp1252"),
            },
            "4",
            "tools.py: It is not in the encoding UTF-8",
        ),
        (
            {"hw.ipynb": HALF, "new.ipynb": notebook(HINGE, "def row_softmax(A): pass")},
            "4",
            "Graded hw.ipynb (2 answered), not new.ipynb (1 answered)",
        ),
        (
            {"one.ipynb": notebook(HINGE), "two.ipynb": notebook(SOFTMAX)},
            "6",
            "squared-hinge: answered only in one.ipynb, which was not graded",
        ),
    ],
)
def test_which_of_several_files_counts(graded, tmp_path, files, score, note):
    dated = {
        zipfile.ZipInfo(f"class/a/{name}", (2026, 3, 1, hour, 0, 0)): content
        for hour, (name, content) in enumerate(files.items())
    }
    rows = graded(write_zip(tmp_path / "class.zip", dated))
    assert scores(rows) == {"a": score}
    assert note in rows["a"]["notes"] and bool(note) == bool(rows["a"]["notes"])
