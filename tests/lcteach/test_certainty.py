"""A zero needs certainty: right code gets its points, or else it is held for a person."""

import json
import os
import signal
import subprocess
import sys
import time
import zlib
from dataclasses import replace
from functools import cache

import nbformat
import psutil
import pytest
from classroom import (
    HINGE,
    SOFTMAX,
    WRONG_HINGE,
    grade,
    hinge_after,
    notebook,
    said,
    scores,
    write_folder,
)
from nbclient import NotebookClient

from lclib.exercises.cells import code_cell
from lclib.exercises.sealed import pack
from lcteach.assignment import stored
from lcteach.marking import reuse, trying
from lcteach.sandbox.host import Stopped

REGISTERS = "T = {}\ndef register(f): T['k'] = f"
FILLS = "for f in [2]: register(f)"
USES_TABLE = HINGE.replace("-2", "-T['k']")
NEW_SYNTAX = hinge_after('d = {"pos": s}', 'label = f"{len(d["pos"])}"')
# No error tells that 32 bits are too few here.
LARGE_INTEGERS = HINGE.replace("-2", "-(np.array([2**30]) * 8 // 2**32)[0]")
UNSEEN = hinge_after("assert globals().get('typed_in_the_console')")


def checked(code, text="squared_hinge: Correct. All 9 cases are right.", **more):
    """A cell that has been run in Jupyter."""
    output = {"output_type": "execute_result", "data": {"text/plain": [text]}}
    return code_cell("run", code) | {"outputs": [output], "execution_count": 3} | more


def digest(code):
    return f"{zlib.crc32(code.strip().encode()):x}"


def noted(code, **marks):
    """A cell as a web page saves it."""
    return code_cell("page", code) | {"metadata": {"lclib": {"exercise": "squared-hinge"} | marks}}


@pytest.fixture
def one(graded, tmp_path):
    """The row of a student who hands in these cells, and a right second answer worth 6."""

    def one(*cells, options=(), **beside):
        files = {f"a/{name.replace('_', '.')}": text for name, text in beside.items()}
        folder = write_folder(tmp_path / "in", files | {"a/hw1.ipynb": notebook(*cells, SOFTMAX)})
        row = graded(folder, *options)["a"]
        return row["score"] or row["status"], row["notes"]

    return one


@pytest.mark.parametrize(
    "cells",
    [
        (REGISTERS, FILLS, USES_TABLE),
        (REGISTERS, USES_TABLE, FILLS, "check(squared_hinge)", "T.clear() or 1"),
        (REGISTERS, USES_TABLE, FILLS),
        (REGISTERS, "T['k'] = 5", FILLS, USES_TABLE),  # alone it raises nothing, and is wrong
        ("exec('K = 2')", "1 / 0", HINGE.replace("-2", "-K")),
    ],
)
def test_an_answer_is_tried_again_with_its_notebook(one, cells):
    score, notes = one(*cells)
    assert score == "10" and "rest of its notebook" in notes


@pytest.mark.parametrize(
    "cells",
    [
        ("from absent import fast", WRONG_HINGE, f"@fast\n{HINGE}"),
        ("from absent import fast", HINGE, f"@fast\n{WRONG_HINGE}"),
        ("K = 1", "K = np.loadtxt('gone.csv')", HINGE.replace("-2", "-K")),
        (WRONG_HINGE, "from gone import squared_hinge"),
        ("%env K=2", hinge_after("import os", "os.environ['K']")),
        ("%run my-tools.ipynb", HINGE.replace("-2", "-K")),
        (f"get_ipython().run_cell_magic('time', '', {HINGE!r})",),
    ],
)
def test_what_cannot_be_run_as_in_jupyter_is_held_and_no_draft_stands_in(one, cells):
    assert one(*cells)[0] == "held"


def test_a_plain_error_is_not_held(one):
    assert one("%matplotlib inline", hinge_after("from math import maximum"))[0] == "6"


@pytest.mark.parametrize(
    "cell",
    [
        "from dataclasses import *\n@dataclass\nclass A:\n k: InitVar[int]\n"
        " def __post_init__(self, k): self.two = k\nK = A(2).two",
        "import pickle\nclass A: two = 2\nK = pickle.loads(pickle.dumps(A())).two",
        "def f(a: 2): pass\nK = f.__annotations__['a']",
        "%run 'tools.py'  # mine",
        "exec(open('tools.py').read())",
        "import glob\nK = np.loadtxt(glob.glob('*.csv')[0])",
    ],
)
def test_code_runs_as_in_a_notebook(one, cell):
    assert one(cell, HINGE.replace("-2", "-K"), tools_py="K = 2", k_csv="2")[0] == "10"


def test_a_change_to_a_cell_that_it_rests_on_is_seen(one):
    assert one(REGISTERS, FILLS, USES_TABLE)[0] == "10"
    assert one(REGISTERS, FILLS.replace("2", "5"), USES_TABLE)[0] == "7.33"


def test_code_is_given_the_files_that_were_handed_in(one):
    tools = "import numpy as np\nK = np.loadtxt('k.csv')"
    cells = "from tools import K", HINGE.replace("-2", "-K")
    score, notes = one(*cells, tools_py=tools)
    assert score == "held" and "lacks k.csv" in notes
    assert one(*cells, tools_py=tools, k_csv="2")[0] == "10"


def test_a_missing_package_holds_an_answer_until_it_is_marked(one, tmp_path, out):
    assert one("import absent", HINGE)[0] == "10"
    score, notes = one("from tools import K", HINGE.replace("-2", "-K"), tools_py="import absent")
    assert score == "held" and "lacks absent" in notes
    assert "waits for your instructor" in said(out, "feedback/a.html")
    marks = (
        write_folder(tmp_path, {"m.csv": "student,exercise,points\na,squared-hinge,3"}) / "m.csv"
    )
    assert one("import absent", hinge_after("absent.go()"), options=["--marks", marks])[0] == "9"


@pytest.mark.parametrize(
    ("cells", "score"),
    [
        ([checked(UNSEEN)], "held"),
        ([UNSEEN, checked("check(squared_hinge)")], "held"),
        ([checked(WRONG_HINGE)], "held"),  # all that a forgery earns
        ([checked("from tools import *")], "held"),
        ([noted(UNSEEN, passed=True)], "held"),
        ([noted(UNSEEN, result={"state": "passed"})], "held"),
        ([noted(UNSEEN, result={"state": "failed"})], "6"),
        ([noted(UNSEEN, result={"state": "passed", "of": digest(UNSEEN)})], "held"),
        ([noted(UNSEEN, result={"state": "passed", "of": digest(HINGE)})], "6"),  # edited since
        ([UNSEEN], "6"),
        ([checked(UNSEEN, "squared_hinge: Not yet. Your code raised")], "6"),
        ([checked(UNSEEN, "row_softmax: Correct.")], "6"),
        ([checked(HINGE), WRONG_HINGE], "8.67"),  # that was said of an earlier version
        ([checked(UNSEEN, outputs=[1, {"data": 2}])], "6"),
    ],
)
def test_what_the_students_own_check_called_correct_is_held(one, cells, score):
    assert one(*cells)[0] == score


def test_a_check_on_other_cases_holds_nothing(one, hw1):
    key = stored.load(hw1).tasks[0].public
    for cases, score in (key, "held"), (replace(key.only([0, 1]), mistakes=[]), "8.67"):
        assert one(f'check = self_checks("{pack([cases])}")', checked(WRONG_HINGE))[0] == score


def test_jupyters_verdict_counts_only_for_the_code_that_it_was_on(graded, hw1, tmp_path):
    handout = nbformat.read(hw1 / "student/hw1.ipynb", 4)
    (cell,) = (cell for cell in handout.cells if cell.id == "exercise-1-code")
    cell.source = f"typed_in_the_console = 1\n{UNSEEN}    # done\n\ncheck(squared_hinge)"
    NotebookClient(handout, kernel_name="python3").execute(stderr=subprocess.DEVNULL)
    cell.source = cell.source.partition("\n")[2]
    files = {"same.ipynb": json.dumps(handout)}
    cell.source = WRONG_HINGE
    files["edited.ipynb"] = json.dumps(handout)
    assert scores(graded(write_folder(tmp_path / "in", files))) == {
        "same": "held",
        "edited": "2.67",
    }


def test_an_error_that_the_student_saw_too_needs_no_other_python(one, monkeypatch):
    monkeypatch.setattr(trying, "other_sandbox", pytest.fail)
    saw = "squared_hinge: Not yet. Your code raised `KeyError`.\n\nKeyError: 1"
    assert one(checked(hinge_after("{}[1]"), saw))[0] == "6"


def test_with_no_newer_python_a_syntax_error_is_held(one, monkeypatch):
    broken = HINGE.replace("len(s)", "len(s")
    with monkeypatch.context() as patch:
        patch.setattr(trying, "other_sandbox", lambda kind: None)
        assert one(broken)[0] == "held"
    assert one(broken)[0] == "6"
    score, notes = one(HINGE, broken)  # as in Jupyter
    assert score == "10" and "SyntaxError" in notes


def test_a_verdict_that_met_a_limit_is_not_kept(one, monkeypatch):
    run = trying.Sandbox.run

    def stalls(sandbox, program, key, *more):
        if key.function == "squared_hinge":
            raise Stopped("timed-out")
        return run(sandbox, program, key, *more)

    with monkeypatch.context() as patch:
        patch.setattr(trying.Sandbox, "run", stalls)
        assert one(HINGE)[0] == "6"
    assert one(HINGE)[0] == "10"


def test_another_lclib_runs_everything_again(one, ran, monkeypatch, tmp_path):
    for text in "x = 1", "x = 2":
        package = write_folder(tmp_path / "lclib", {"losses.py": text})
        monkeypatch.setattr("lclib.__file__", str(package / "__init__.py"))
        monkeypatch.setattr(reuse, "_grader", cache(reuse._grader.__wrapped__))  # as in a new run
        ran.clear()
        assert one(HINGE)[0] == "10" and len(ran) == 4


def test_a_right_result_that_changes_its_argument_loses_a_quarter(one, out):
    assert one(hinge_after("X *= 2", "X = X / 2"))[0] == "9"
    assert "Changing an argument costs 25%" in said(out, "feedback/a.html")


def test_either_sandbox_gives_what_is_right_in_the_others_python(hw1, tmp_path):
    documented = NEW_SYNTAX.replace("\n", '\n    """\nAt the margin.\n"""\n', 1)
    files = {
        "new-syntax.ipynb": notebook(WRONG_HINGE, f"def keep(f): return f\n@keep\n{documented}"),
        "large-integers.ipynb": notebook(LARGE_INTEGERS),
        "in-a-loop.ipynb": notebook('for _ in "a": K = int(f"{"2"}")', HINGE.replace("-2", "-K")),
        "module/hw1.ipynb": notebook("from tools import *"),
        "module/tools.py": f"import numpy as np\n{NEW_SYNTAX}",
    }
    folder = write_folder(tmp_path / "in", files)
    for sandbox in "portable", "bubblewrap":
        rows = grade(hw1, folder, tmp_path / "out", "--sandbox", sandbox)
        assert scores(rows) == dict.fromkeys(
            ["new-syntax", "large-integers", "in-a-loop", "module"], "4"
        )


def test_bubblewrap_charges_nothing_for_a_pause(hw1, tmp_path):
    waits = "import time\nif not hasattr(time, 'slept'): time.slept = time.sleep(1.5)"
    folder = write_folder(tmp_path / "in", {"a.ipynb": notebook(hinge_after(*waits.split("\n")))})
    words = ["grade", hw1, folder, "--out", tmp_path / "out", "--timeout", 4]
    command = "import sys; from lcteach.cli import main; sys.exit(main())"
    grader = psutil.Popen([sys.executable, "-c", command, *map(str, words), "--sandbox=bubblewrap"])
    while not grader.children(recursive=True) and grader.poll() is None:
        time.sleep(0.01)
    time.sleep(1)
    os.kill(grader.pid, signal.SIGSTOP)
    time.sleep(5)
    os.kill(grader.pid, signal.SIGCONT)
    assert grader.wait() == 0 and "a,graded,4," in (tmp_path / "out/grades.csv").read_text()
