"""`lclib list`, `lclib assign` and the handout."""

import base64
import gzip
import io
import json
import re
import zipfile
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from classroom import (
    HINGE,
    WRONG_SOFTMAX,
    lclib,
    private_folder,
    write_folder,
)
from handouts import SUMS, run, text_of, week

from lclib.bundling.fetching import Unavailable
from lclib.exercises import Coding, catalogue
from lclib.exercises.diagnosis import diagnose
from lclib.exercises.hidden import steady
from lclib.exercises.key import make_key, spoiled
from lcteach.assignment import webpage
from lcteach.assignment.handout import unlinked
from lcteach.assignment.stored import load
from lcteach.assignment.webpage import web_handout
from lcteach.assignment.written import writings
from lcteach.sandbox.host import Limits, Sandbox


def test_list_shows_the_books_exercises_and_private_ones(tmp_path, capsys):
    assert lclib("list", "--private", private_folder(tmp_path)) == 0
    listed = capsys.readouterr().out
    assert re.search(r"squared-hinge +core +4 points", listed)
    assert re.search(r"\n  [\w-]+ +challenge +\d points +written +\w", listed)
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

    assert {path.name for path in (hw1 / "student").iterdir()} == {"hw1.ipynb", "hw1.html"}
    text = (hw1 / "student/hw1.ipynb").read_text(encoding="utf-8")
    text += gzip.decompress(base64.b64decode(re.search(r"H4sI[\w+/=]+", text)[0])).decode()
    for secret in ["np.maximum", "keepdims", "Shifting a row"]:
        assert secret not in text
    softmax = load(hw1).tasks[1]
    assert json.dumps(softmax.public.to_json()["cases"][0]) in text
    assert not any(json.dumps(case) in text for case in softmax.hidden.to_json()["cases"])


@pytest.mark.slow
def test_each_assignment_has_hidden_cases_of_its_own(hw1, tmp_path):
    assert lclib("assign", "squared_hinge", "squared-hinge", "--out", tmp_path / "again") == 0
    (again,) = load(tmp_path / "again").tasks
    assert again.hidden.to_json() != load(hw1).tasks[0].hidden.to_json()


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
        ("EXERCISES = [", "EXERCISES = 2 * [", "two exercises named row-softmax"),
        ('"""Return the softmax of each row of A."""', "", "needs a docstring"),
    ],
)
def test_a_faulty_private_exercise_is_explained(tmp_path, capsys, old, new, words):
    (path,) = private_folder(tmp_path).iterdir()
    path.write_text(path.read_text().replace(old, new))
    assert lclib("assign", "row-softmax", "--private", path.parent, "--out", tmp_path / "hw") == 1
    assert re.search(words, capsys.readouterr().err)
    assert not (tmp_path / "hw").exists()


@pytest.mark.slow
@pytest.mark.parametrize(("listing", "function"), [(1, "huber_loss"), (4, "classify_moons")])
def test_the_examples_in_the_docs_can_be_assigned(tmp_path, listing, function):
    page = (Path(__file__).parents[2] / "docs/exercises.md").read_text(encoding="utf-8")
    write_folder(
        tmp_path / "mine", {"week_3.py": page.split("```python\n")[listing].split("```")[0]}
    )
    assert lclib("assign", "week-3", "--private", tmp_path / "mine", "--out", tmp_path / "hw") == 0
    solved = run(tmp_path / "hw/solutions.ipynb")
    assert solved["check"](solved[function]).passed


def test_a_chapter_stands_for_its_code_and_the_rest_is_named(tmp_path, capsys):
    words = ["assign", "week", "--private", week(tmp_path), "--out"]
    assert lclib(*words, tmp_path / "code") == 0
    assert [e.name for e in load(tmp_path / "code").exercises] == ["two-sums", "doubled"]
    assert "on paper: a-proof, a-sketch." in capsys.readouterr().out

    assert lclib(*words, tmp_path / "all", "--written") == 0
    made = load(tmp_path / "all")
    assert [e.name for e in made.exercises] == ["two-sums", "a-proof", "a-sketch", "doubled"]
    assert (made.points, made.questions[0].solution) == (10, "By induction.")
    assert "Left out" not in capsys.readouterr().out


def test_a_paper_exercise_can_be_set_alone(tmp_path):
    assert lclib("assign", "A_Proof", "--private", week(tmp_path), "--out", tmp_path / "hw") == 0
    handout = nbformat.read(tmp_path / "hw/student/hw.ipynb", 4)
    (place,) = [cell for cell in handout.cells if "written-answer" in cell.metadata.get("tags", [])]
    assert (place.cell_type, place.metadata.lclib) == ("markdown", {"exercise": "a-proof"})
    text = text_of(tmp_path / "hw/student/hw.ipynb")
    assert "induction" not in text and "`check`" not in text and "There are 3 points" in text


def test_the_handout_states_the_rule_that_is_stored(tmp_path):
    words = ["assign", "two-sums", "--private", week(tmp_path), "--out"]
    assert (
        lclib(*words, tmp_path / "parts")
        == lclib(*words, tmp_path / "whole", "--all-or-nothing")
        == 0
    )
    parts, whole = (text_of(tmp_path / f"{n}/student/{n}.ipynb") for n in ("parts", "whole"))
    assert load(tmp_path / "parts").part_marks and not load(tmp_path / "whole").part_marks
    assert "equal shares for `plain` and `squares`" in parts and "otherwise none" not in parts
    assert "otherwise none" in whole and "share" not in whole


@pytest.mark.slow
def test_a_private_exercise_replaces_the_books_in_its_chapter_too(tmp_path):
    mine = week(tmp_path, SUMS.replace("two_sums", "squared_hinge"))
    assert (
        lclib("assign", "05-losses-and-descent", "--private", mine, "--out", tmp_path / "hw") == 0
    )
    tasks = {task.name: task for task in load(tmp_path / "hw").tasks}
    assert (tasks["squared-hinge"].title, tasks["squared-hinge"].printed) == ("Two sums", "")
    assert "def pegasos(" in tasks["pegasos"].printed


def test_a_name_that_the_grades_use_is_refused(tmp_path, capsys):
    mine = week(tmp_path, SUMS.replace("A proof", "Total"))
    assert lclib("assign", "total", "--private", mine, "--out", tmp_path / "hw") == 1
    assert "Rename the exercise" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("([Platt, 1998](references.md#platt-1998))", "(Platt, 1998)"),
        ("[chapter\n3](03-svm.ipynb), [`SVM`](#svm)", "chapter\n3, `SVM`"),
        ("[NumPy](https://numpy.org) ![a plot](plot.png)", None),
        ("`rules[i](x)`, $E[x](1 - p)$ and\n```\nf[0](x)\n```", None),
    ],
)
def test_links_into_the_book_become_text(text, wanted):
    assert unlinked(text) == (wanted or text)


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    out = tmp_path_factory.mktemp("course") / "all"
    assert lclib("assign", *catalogue.chapters(), "--written", "--out", out) == 0
    return out


@pytest.mark.slow
def test_the_whole_book_as_one_handout(everything):
    made, handout = load(everything), nbformat.read(everything / "student/all.ipynb", 4)
    nbformat.validate(handout)
    text = text_of(everything / "student/all.ipynb")
    assert not re.findall(r"\]\([^)]*\.(?:md|ipynb|html)\b", re.sub(r"\(https:\S*", "", text))
    assert not [q.name for q in made.questions if q.solution[:80] in text]
    assert all(a.found and a.blank for a in writings(handout.cells, made).values())
    solved = writings(nbformat.read(everything / "solutions.ipynb", 4).cells, made)
    assert all([p.text for p in solved[q.name].pieces] == [q.solution] for q in made.questions)
    assert len(made.questions) > 20


@pytest.mark.slow
@pytest.mark.parametrize("sandbox", ["bubblewrap", "portable"])
def test_every_solution_and_a_mistake_get_the_same_verdict_in_each_sandbox(everything, sandbox):
    with Sandbox(Limits(120, sandbox=sandbox)) as box:

        def verdict(code, key):
            return diagnose(key, box.run([SimpleNamespace(cell=1, line=1, text=code)], key).attempt)

        for task in load(everything).tasks:
            right, exercise = task.stand_in or task.printed, catalogue.find(task.name)
            assert verdict(right, task.hidden).passed, task.name
            if not task.is_goal:
                assert verdict(right, task.public).passed, task.name
                mistake = exercise.mistakes[0]
                said = verdict(spoiled(exercise, mistake.wrong).source, task.public).summary
                assert said == " ".join(mistake.message.split()), task.name


@pytest.mark.slow
def test_the_web_page_has_no_solution_and_no_hidden_case(tmp_path, monkeypatch):
    monkeypatch.setattr(webpage, "web_handout", web_handout)  # the real one
    hw = tmp_path / "hw"
    assert lclib("assign", "week", "--written", "--private", week(tmp_path), "--out", hw) == 0
    page = (hw / "student/hw.html").read_text(encoding="utf-8")
    packed = dict(re.findall(r'data-file="([^"]+)">([^<]+)<', page))
    library = zipfile.ZipFile(io.BytesIO(gzip.decompress(base64.b64decode(packed["lclib.zip"]))))
    assert "lclib/exercises/key.py" in library.namelist()
    assert not [name for name in library.namelist() if "definitions" in name]
    text = page[page.index("globalThis.lcPage") :]
    for data in re.findall(r"H4sI[\w+/=]{100,}", text):
        text += gzip.decompress(base64.b64decode(data)).decode()
    sums = load(hw).tasks[0]
    assert "np.sum(x**2)" not in text and "induction" not in page
    assert json.dumps(sums.public.to_json()["cases"][0]) in text
    assert not any(json.dumps(case) in text for case in sums.hidden.to_json()["cases"])


def test_without_the_runtime_there_is_a_notebook_and_a_reason(tmp_path, monkeypatch, capsys):
    def offline(*arguments):
        raise Unavailable("The first time needs a connection.")

    monkeypatch.setattr(webpage, "web_handout", offline)
    monkeypatch.setenv("LCLIB_SOURCE", "https://example.org/lclib.whl")
    assert lclib("assign", "doubled", "--private", week(tmp_path), "--out", tmp_path / "hw") == 0
    assert "needs a connection" in capsys.readouterr().out
    (notebook,) = (tmp_path / "hw/student").iterdir()
    assert 'LCLIB_SOURCE = "https://example.org/lclib.whl"' in text_of(notebook)
