"""Drills as homework: setting, reading what students do to the cells, marking and amending."""

import base64
import gzip
import json
import math
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from classroom import HINGE, entries, lclib, said, scores, write_folder, write_zip

from lclib.exercises.drills.answer_cells import call_code, calls_in, ids_in
from lclib.exercises.drills.homework import dealt, same_id, serve_handout
from lcteach.assignment import problems
from lcteach.assignment.stored import load
from lcteach.marking.verdict import known_id

SAMPLE = Path(__file__).parents[1] / "exercises/sample_drill.py"
NAME, NOT_HALVED = "mean-and-spread", "You add the points, and do not halve."
# From: printf 'hw\nd\nab12' | sha256sum
DIGEST = "918cb7479f4addba853966921a7dc2a4e5cecb035f3435e6dde183d3b9450448"


def assigned(home, *words, text=None):
    write_folder(home, {"own/week.py": text or SAMPLE.read_text()})
    return lclib("assign", *words, "--private", home / "own", "--out", home / "hw")


@pytest.fixture(scope="module")
def hw(tmp_path_factory):
    """Its draws are replaced, so that no two of the students below have numbers alike."""
    assert assigned(home := tmp_path_factory.mktemp("drills"), "week", "--drills") == 0
    stored = json.loads((home / "hw/assignment.json").read_text())
    stored["exercises"][0]["draws"] = [{"X": [[i, 2], [7, 3 * i]]} for i in range(10, 410)]
    text = (home / "hw/student/hw.ipynb").read_text().replace(stored["identity"], "fixed")
    fixed = {
        "assignment.json": json.dumps(stored | {"identity": "fixed"}),
        "student/hw.ipynb": text,
    }
    shutil.copytree(home / "hw", home / "fixed/hw")
    return write_folder(home / "fixed/hw", fixed)


def worked(hw, student, share=0.5):
    """The answers, found without the drill. With another share, they follow from a wrong mean."""
    made = load(hw)
    (a, b), (c, d) = problems.numbers_of(made.problems[0], made, student)["X"]
    x, y = (a + c) * share, (b + d) * share
    return (
        f"m=[{x}, {y}], length={math.hypot(x, y):.2f}, C=[[{a - x}, {b - y}], [{c - x}, {d - y}]]"
    )


def hand_in(hw, student, answers, *more):
    notebook = json.loads((hw / "student/hw.ipynb").read_text())
    for cell in notebook["cells"]:
        if cell["id"] == "student-id":
            cell["source"] = f"STUDENT_ID = {student}"
        elif cell["id"].endswith("-answers") and answers is not None:
            cell["source"] = answers and f'by_hand("{NAME}", {answers})'
    notebook["cells"] += [{"cell_type": "code", "source": text} for text in more]
    return json.dumps(notebook)


def test_an_id_is_the_same_however_it_is_typed():
    assert {same_id(text) for text in ["ab12", " AB 12\t", "ａｂ１２", "ab\u200b12"]} == {"ab12"}
    assert [same_id(text) for text in ["0042", "00", "0a"]] == ["42", "0", "0a"]

    assert dealt(range(400), "hw", "d", "AB 12") == int(DIGEST, 16) % 400


@pytest.mark.parametrize(
    ("code", "ids"),
    [
        ('STUDENT_ID = "ab#12"  # mine', ["ab#12"]),
        ("STUDENT_ID=0042", ["0042"]),
        ('STUDENT_ID = ""ab12', ["ab12"]),
        ("STUDENT_ID: str = “ab12”; print(1)", ["ab12"]),
        ('STUDENT_ID = "ab12', ["ab12"]),
        ('STUDENT_ID = ""\n# STUDENT_ID = "x"\nSTUDENT_ID = input()', []),
    ],
)
def test_reading_an_id(code, ids):
    assert ids_in(code) == ids


@pytest.mark.parametrize(
    ("text", "m"),
    [
        ('m=["0,5", "-1/4"], length="1")', ["0,5", "-1/4"]),
        ("m=np.array([.5, -1/4]))", [".5", "-1/4"]),
        ("m = (0,5, -0,05),  # don't know (yet\n length=1)", ["0.5", "-0.05"]),
        ("m=[1,2])", ["1", "2"]),
        ("m=[1 2])", ["1", "2"]),
        ('m="1; 2")', ["1", "2"]),
        ('m=["1, "2"],\n length="3"', ["1", "2"]),
        ('m=[""1, “2”]\n length=3)', ["1", "2"]),
        ('m=["", None])', ["", ""]),
        ("m=[np.exp(1), 2])", ["np.exp(1)", "2"]),
        ("m=[1, 2, 3])", ["1", "2", "3"]),
    ],
)
def test_reading_a_step(hw, text, m):
    (call,) = calls_in(f"by_hand('{NAME}', {text}", load(hw).problems[0].recipe)
    assert (call.typed["m"], call.astray) == (m, False)


def test_what_the_page_writes_is_read_back(hw):
    recipe = load(hw).problems[0].recipe
    typed = {"m": ['a"b', "#1, 2"], "length": ["x=(\\"], "C": ["1", "", "]", "it's"]}
    assert calls_in(call_code(recipe, typed), recipe)[0].typed == typed


def test_the_handout_has_nothing_that_solves_it(hw):
    text = (hw / "student/hw.ipynb").read_text()
    text += gzip.decompress(base64.b64decode(re.search(r"H4sI[\w+/=]+", text)[0])).decode()
    assert "Centre them" in text
    assert not re.search("X.mean|Halve|do not halve|integers", text)


def test_a_page_reads_drills_of_format_4_and_loses_nothing_of_a_cell():
    packed = SAMPLE.with_name("sealed-format-4.txt").read_text()
    cell = f'x = 1\nby_hand("{NAME}", m=[1, 2, 3], lenght=5)  # done'
    told = serve_handout("hw", packed, "STUDENT_ID = 'ab12'", {NAME: cell})["drills"][NAME]
    assert r"1 &amp; -1 \\ -1 &amp; -8" in told["problem"]
    assert told["typed"]["m"] == ["1", "2; 3"] and "no step" in told["verdict"]["summary"]
    assert told["around"] == [f'x = 1\n# by_hand("{NAME}", m=[1, 2, 3], lenght=5)\n', "  # done"]


def test_listing_and_leaving_out(tmp_path, capsys):
    assert assigned(tmp_path, "week") == 1
    assert "Add --drills" in capsys.readouterr().err
    assert assigned(tmp_path, "which-mean") == 1
    assert "go in `lclib exam`" in capsys.readouterr().err
    assert lclib("list", "--private", tmp_path / "own") == 0
    listed = " ".join(capsys.readouterr().out.split())
    assert (
        f"{NAME} warm-up 4 points drill" in listed and "which-mean warm-up 1 point quiz" in listed
    )


def test_beside_code_and_writing_the_solutions_earn_every_point(tmp_path, graded):
    assert assigned(tmp_path, "squared-hinge", NAME, "initial-loss") == 0
    hw = tmp_path / "hw"
    files = {
        "solutions.ipynb": (hw / "solutions.ipynb").read_text(),
        "untouched.ipynb": (hw / "student/hw.ipynb").read_text(),
        "broken.ipynb": hand_in(hw, "0042", worked(hw, "42").replace(".", ",")),
    }
    files["deleted.ipynb"] = hand_in(hw, '"deleted"', "")
    files["broken.ipynb"] = files["broken.ipynb"].replace('"import numpy as np"', json.dumps(HINGE))
    rows = graded(write_folder(tmp_path / "in", files), assignment=hw)
    assert scores(rows) == {
        "solutions": "unmarked",
        "untouched": "0",
        "broken": "8",
        "deleted": "0",
    }
    assert "its cell was not found" in rows["deleted"]["notes"]
    assert (rows["solutions"][NAME], rows["solutions"]["squared-hinge"]) == ("4", "4")


def test_a_class(hw, graded, tmp_path, out, ran):
    def copy(answers):
        return f'by_hand("{NAME}", {answers})'

    blank = call_code(load(hw).problems[0].recipe)
    script = f'# ## 1. Centre two points\n# In[3]:\nSTUDENT_ID = "script"\n{blank}\n'
    cases = {  # each one's id, answers and further cells; their score; and words of the note
        "right": (['"R ight"', worked(hw, "right")], "4", ""),
        "slip": (['"slip"', worked(hw, "slip", 1)], "3", ""),
        "half": (['"half"', worked(hw, "half").partition(", C")[0]], "2", ""),
        "blank": (['"blank"', None], "0", ""),
        "deleted": (['"deleted"', ""], "unreadable", "none of this"),
        "moved": (['"moved"', "", copy(worked(hw, "moved")), blank], "4", ""),
        "mended": (['"mended"', "m=[1, 2]", copy(worked(hw, "mended"))], "4", "the last counts"),
        "spoilt": (['"spoilt"', worked(hw, "spoilt"), copy("m=[1, 2]")], "held", "copy of its"),
        "nameless": (['""', worked(hw, "nameless")], "held", "earn 4 for the id 'nameless'"),
        "unknown": (['""', worked(hw, "zz9")], "held", "no id is given"),
        "typo": (['"tpyo"', worked(hw, "typo")], "held", "for the id given, 'tpyo'"),
        "formula": (['"formula"', "length=np.sqrt(2)"], "held", "step 2 can't be read"),
        "renamed": (['"renamed"', "mean=[1, 2]"], "held", "in no step's place"),
        "beside": (['"beside"', None, "# the mean is 3, 4"], "held", "in no step's place"),
        "copier": (['"HALF"', worked(hw, "half")], "4", "belongs to half, and is also in"),
        "alias": (['"xy77"', worked(hw, "xy77")], "4", "none of this student's known ids"),
    }
    files = {f"{name}.ipynb": hand_in(hw, *case[0]) for name, case in cases.items()}
    shown = {"data": {"text/plain": [f"{NAME}, for the id old:\n", "The rows"]}}
    stale = json.loads(hand_in(hw, '"stale"', worked(hw, "old")))
    stale["cells"][-2]["outputs"] = [shown]  # the id's cell was changed, and not run again
    files["stale.ipynb"], cases["stale"] = json.dumps(stale), (0, "held", "4 for the id 'old'")
    files["foreign.ipynb"] = hand_in(hw, '"foreign"', "m=[1, 2]").replace("fixed", "other")
    files["script.py"] = script.replace(blank, copy(worked(hw, "script")))
    files["idle.py"] = script.replace('"script"', '"idle"')
    cases |= {"foreign": (0, "held", "another assignment's"), "script": (0, "4", "")}
    cases["idle"], cases["half"] = (0, "0", ""), (0, "2", "also in the hand-in of copier")
    rows = graded(write_folder(tmp_path / "in", files), assignment=hw)
    assert scores(rows) == {name: score for name, (_, score, _) in cases.items()}
    for name, (_, _, note) in cases.items():
        assert note in rows[name]["notes"] if note else not rows[name]["notes"], name
    assert not ran

    feedback = said(out, "feedback/slip.html")
    assert NOT_HALVED in feedback and "follows rightly from your own step 1" in feedback
    assert re.search(rf"1 {NOT_HALVED} slip {known_id(NOT_HALVED)}", said(out, "report.html"))
    assert "Halve" not in said(out, "feedback/typo.html")  # it may yet be handed in again
    assert "the mean is 3, 4" in said(out, "review/beside.html")


def test_feedback_in_a_notebook_and_in_a_script(hw, graded, tmp_path, out):
    answers = worked(hw, "slip", 1)
    files = {
        "ann_1_11_hw.ipynb": hand_in(hw, '"slip"', answers),
        "bob_2_12_hw.py": f'STUDENT_ID = "slip"\nby_hand("{NAME}", {answers})',
    }
    graded(write_zip(tmp_path / "in.zip", files), assignment=hw)
    returned = entries(out)
    cells = nbformat.reads(returned["ann_1_11_hw.ipynb"].decode(), 4).cells
    after = next(b for a, b in zip(cells, cells[1:]) if a.source.startswith("by_hand("))
    own = "  ".join(re.match(r"m=\[(\d+), (\d+)", answers).groups())
    for text in (after.source, returned["bob_2_12_hw.py"].decode()):
        assert f"You gave `{own}`. {NOT_HALVED}" in text and r"$X = \begin{bmatrix}" in text
        assert "&amp;" not in text


def test_marks_and_prices(hw, graded, tmp_path):
    files = {
        "slip.ipynb": hand_in(hw, '"slip"', worked(hw, "slip", 1)),
        "short.ipynb": hand_in(hw, '"short"', worked(hw, "short", 1).partition(", C")[0]),
        "held.ipynb": hand_in(hw, '""', "m=[1, 2]"),
    }
    rows = f"student,exercise,points\n{known_id(NOT_HALVED)},{NAME},3.5\nheld,{NAME},1\n"
    marks = write_folder(tmp_path, {"marks.csv": rows}) / "marks.csv"
    rows = graded(write_folder(tmp_path / "in", files), "--marks", marks, assignment=hw)
    assert scores(rows) == {"slip": "3.5", "short": "1.5", "held": "1"}


def test_amending_keeps_every_students_numbers(tmp_path, graded, capsys):
    assert assigned(tmp_path, NAME, "initial-loss") == 0
    hw, own, text = tmp_path / "hw", tmp_path / "own", SAMPLE.read_text()
    before = load(hw).problems[0].draws
    work = write_folder(tmp_path / "in", {"a.ipynb": hand_in(hw, '"a"', worked(hw, "a", 1))})
    assert lclib("amend", hw, NAME, "--points", 2) == 0
    assert graded(work, assignment=hw)["a"][NAME] == "1.5"

    def corrected(folder, old, new):
        write_folder(own / folder, {"week.py": text.replace(old, new)})
        return lclib("amend", hw, NAME, "--correct", "--private", own / folder)

    assert corrected("shape", "(2, 2))}", "(4, 2))}") == 1
    assert "students keep their numbers" in capsys.readouterr().err
    assert corrected("solution", "X.mean(axis=0)", "X.mean(axis=0) * 2") == 0
    assert load(hw).problems[0].draws == before
    assert graded(work, assignment=hw)["a"][NAME] == "2"
    assert lclib("amend", hw, NAME, "--drop") == 0
    assert NAME not in graded(work, assignment=hw)["a"]
