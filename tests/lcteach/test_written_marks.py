"""Written answers, from the notebook to the marking page and on to the gradebook."""

import base64
import json
import re
from textwrap import indent

import pytest
from classroom import HINGE, PICTURE, SOFTMAX, notebook, prose, said, scores, write_folder, written

from lcteach.assignment.written import place

CANVAS = "Student,ID,SIS Login ID,Section,hw1 (1)\nPoints Possible,,,,15\nA,1,a,,\nB,2,b,,\n"


def answering(*cells):
    return notebook(HINGE, SOFTMAX, *cells)


def shown(out, question=0):
    """Each student's answer as the marking page has it."""
    page = (out / "marking.html").read_text(encoding="utf-8")
    data = json.loads(re.search(r'id="data">(.*?)</script>', page)[1])
    return {answer["student"]: answer["html"] for answer in data["questions"][question]["answers"]}


def test_an_unmarked_score_is_not_final_and_a_blank_is_0(graded, essay, tmp_path, out):
    files = {
        "in/a.ipynb": answering(written("why-shift", "It cancels."), written("a-sketch")),
        "in/b.ipynb": answering(written("why-shift"), written("a-sketch", " ")),
        "book.csv": CANVAS,
        "marks.csv": "student,exercise,points,comment\na,why-shift,2.5,Why is $e^c > 0$?",
    }
    words = [write_folder(tmp_path, files) / "in", "--gradebook", tmp_path / "book.csv"]
    rows = graded(*words, assignment=essay)
    assert scores(rows) == {"a": "unmarked", "b": "10"}
    assert [rows["a"][name] for name in ("row-softmax", "why-shift", "a-sketch")] == ["6", "", ""]
    assert [rows["b"][name] for name in ("why-shift", "a-sketch")] == ["0", "0"]
    assert (out / "gradebook.csv").read_text().splitlines()[2:] == ["B,2,b,,10"]
    assert "This is not final" in said(out, "feedback/a.html")
    assert list(shown(out)) == ["a"] and "It cancels" in shown(out, 1)["a"]  # both may be there

    graded(*words, "--marks", tmp_path / "marks.csv", assignment=essay)
    assert (out / "gradebook.csv").read_text().splitlines()[2:] == ["A,1,a,,12.5", "B,2,b,,10"]
    assert re.search(
        r"2.5 / 3 Why is ec>0.*\? Your answer It cancels", said(out, "feedback/a.html")
    )


def test_a_photograph_however_it_came(graded, essay, tmp_path, out):
    attached = {"attachments": {"my page.png": {"image/png": [PICTURE[:40], PICTURE[40:]]}}}
    output = {"outputs": [{"output_type": "display_data", "data": {"image/png": PICTURE}}]}
    cells = {
        "pasted": [written("why-shift", "![image](attachment:my%20page.png)", **attached)],
        "resized": [written("why-shift", '<img src="attachment:my page.png" width=9>', **attached)],
        "unlinked": [written("why-shift", **attached)],
        "colab": [written("why-shift", f"![a.png](data:image/png;base64,{PICTURE})")],
        "drawn": [written("why-shift"), {"cell_type": "code", "source": "plot()"} | output],
        "linked": [written("why-shift", "![](page.png)")],
        "beside": [written("why-shift")],
    }
    files = {f"{student}/hw1.ipynb": answering(*own) for student, own in cells.items()}
    files |= {f"{student}/page.png": base64.b64decode(PICTURE) for student in ("linked", "beside")}
    rows = graded(write_folder(tmp_path / "in", files), assignment=essay)
    assert scores(rows) == dict.fromkeys(cells, "unmarked")
    (picture,) = (out / "attachments").iterdir()
    assert picture.read_bytes() == base64.b64decode(PICTURE)
    for student in cells:
        found = re.findall('(?:<img src|pictures)="([^"]+)', shown(out)[student])
        assert found == [f"attachments/{picture.name}"]
        page = (out / f"feedback/{student}.html").read_text(encoding="utf-8")
        assert re.findall('<img src="(.*?)"', page) == [f"data:image/png;base64,{PICTURE}"]


def test_an_answer_out_of_its_place_is_not_taken_for_a_blank(graded, essay, tmp_path, out):
    files = {
        "a.ipynb": answering(prose("Question three: it cancels.")),
        "b/code.ipynb": answering(written("why-shift"), written("a-sketch")),
        "b/text.ipynb": notebook(written("why-shift", "In another file.")),
        "c.py": f"#!/usr/bin/env python\nimport numpy as np\n{HINGE}{SOFTMAX}",
        "d.py": f"import numpy as np\n{HINGE}{SOFTMAX}# The shift drops out.",
    }
    rows = graded(write_folder(tmp_path / "in", files), assignment=essay)
    assert scores(rows) == {"a": "unmarked", "b": "unmarked", "c": "10", "d": "unmarked"}
    assert "it cancels" in shown(out)["a"] and "another file" in shown(out)["b"]
    assert "taken from text.ipynb" in rows["b"]["notes"]


@pytest.mark.parametrize(
    "export",
    [lambda text: f"# %% [markdown]\n{indent(text, '# ', bool)}\n", '"""{}\n"""\n'.format],
    ids=["comments", "strings"],
)
def test_a_notebook_saved_as_a_script_keeps_its_answers(graded, essay, tmp_path, out, export):
    texts = export(place("why-shift", "It cancels.")) + export(place("a-sketch"))
    folder = write_folder(tmp_path / "in", {"a.py": f"import numpy as np\n{HINGE}{SOFTMAX}{texts}"})
    row = graded(folder, assignment=essay)["a"]
    assert (row["status"], row["why-shift"], row["a-sketch"]) == ("unmarked", "", "")
    assert shown(out)["a"].endswith("It cancels.</pre>")
