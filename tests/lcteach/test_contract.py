"""What `lms/contract.py` asks, tried on every system. A new system needs a sample here."""

import csv
from typing import NamedTuple

import pytest
from classroom import FULL, HALF, entries, write_folder, write_zip

from lcteach.lms.submission import Upload
from lcteach.lms.systems import LMSES, SYSTEMS, collect, read_gradebook


class Sample(NamedTuple):
    """Ann and Bob have handed in, and Cy has not."""

    files: tuple[str, str]
    gradebook: str = ""
    column: str = ""  # for the scores, out of 20


SAMPLES = {
    "folder": Sample(("11.ipynb", "12/hw1.ipynb")),
    "Canvas": Sample(
        ("ann_11_901_hw1.ipynb", "bob_12_902_hw1.ipynb"),
        "Student,ID,hw1 (7)\nPoints Possible,,20\nAnn,11,\nBob,12,\nCy,13,\n",
        "hw1 (7)",
    ),
    "Moodle": Sample(
        ("Ann_11_assignsubmission_file/hw1.ipynb", "Bob_12_assignsubmission_file/hw1.ipynb"),
        "Identifier,Full name,Status,Grade,Maximum Grade\n"
        "Participant 11,Ann,Submitted,,20\nParticipant 12,Bob,Submitted,,20\n"
        "Participant 13,Cy,,,20\n",
        "Grade",
    ),
}
every_lms = pytest.mark.parametrize("lms", LMSES, ids=lambda lms: lms.NAME)


def download(name, folder):
    return write_zip(folder / "in.zip", dict(zip(SAMPLES[name].files, (FULL, HALF))))


def export(lms, folder):
    return write_folder(folder, {"export.csv": SAMPLES[lms.NAME].gradebook}) / "export.csv"


@pytest.mark.parametrize("name", SYSTEMS)
def test_feedback_goes_back_to_whoever_handed_in(graded, tmp_path, out, name):
    graded(source := download(name, tmp_path))
    with collect([source], None) as sent, collect([out / "feedback.zip"], None) as returned:
        assert [(s.lms, s.id, len(s.uploads)) for s in sent] == [(name, "11", 1), (name, "12", 1)]
        assert [(s.lms, s.id) for s in returned] == [(s.lms, s.id) for s in sent]
    assert all(b"Feedback" in content for content in entries(out).values())


@every_lms
def test_it_claims_no_other_systems_files(lms):
    for name in SYSTEMS:
        uploads = [Upload(path, 0, 0, bytes) for path in SAMPLES[name].files]
        assert list(lms.claim(uploads, None)) == (uploads if name == lms.NAME else [])


@every_lms
def test_it_reads_its_gradebook(lms, tmp_path):
    book = read_gradebook(export(lms, tmp_path), "hw1", 10, None)
    assert book.lms == lms.NAME
    assert {s.id: s.name for s in book.students} == {"11": "Ann", "12": "Bob", "13": "Cy"}


@every_lms
@pytest.mark.parametrize("name", SYSTEMS)
def test_a_gradebook_takes_its_own_files_and_plain_ones(
    graded, refused, tmp_path, out, capsys, lms, name
):
    words = download(name, tmp_path), "--gradebook", export(lms, tmp_path)
    if name not in (lms.NAME, "folder"):
        assert f"from {name}, but the gradebook is {lms.NAME}'s" in refused(*words)
        return
    assert graded(*words)["Cy_13"]["status"] == "missing"
    with (out / "gradebook.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if {"Ann", "Bob", "Cy"} & set(row.values())]
    assert [grade for row in rows if (grade := row[SAMPLES[lms.NAME].column])] == ["20", "8"]
    assert lms.NEXT_STEP in capsys.readouterr().out
