"""What student code can and cannot do. Each probe is a function, run as an answer would be."""

import os
import socket
import sys
from pathlib import Path

import pytest
from classroom import (
    FULL,
    HINGE,
    SOFTMAX,
    WRONG_HINGE,
    grade,
    hinge_after,
    needs_sandbox,
    notebook,
    scores,
    write_folder,
)
from classroom import lclib as command

import lclib
from lclib.exercises.key import Key
from lcteach.assignment import stored as assignment
from lcteach.reading.notebook import read
from lcteach.sandbox import bubblewrap as sandbox
from lcteach.sandbox.host import Limits, Sandbox, Stopped


def probe(body, **limits):
    """The outcome of a function with this body."""
    code = "import os, sys, pathlib\ndef probe():\n    " + body.replace("\n", "\n    ")
    key = Key("probe", [], [], None, 0, 0, [()], [None], [])
    with Sandbox(Limits(**limits)) as worker:
        return worker.run(read("probe.py", code.encode()).statements, key)[0].outcomes[0]


@needs_sandbox
def test_no_network():
    with socket.create_server(("127.0.0.1", 0)) as server:
        body = f"import socket\nsocket.create_connection({server.getsockname()}, 5).close()"
        assert probe(body).error == "ConnectionRefusedError"
        assert probe(body, sandbox="none").error == ""


@needs_sandbox
def test_no_sight_of_the_instructors_files(hw1, monkeypatch):
    monkeypatch.chdir(hw1.parent)
    monkeypatch.syspath_prepend(hw1.parent)
    monkeypatch.setenv("COURSE_SECRET", "1")
    checkout = Path(lclib.__file__).parents[1]
    paths = [hw1 / "assignment.json", hw1.parent / "private", __file__, checkout / "chapters"]
    paths.append(Path(sys.prefix, "pyvenv.cfg"))  # what lies beside the environment's libraries
    assert probe(f"return [p for p in {list(map(str, paths))} if os.path.exists(p)]").value == []
    assert "COURSE_SECRET" not in probe("return list(os.environ)").value


@needs_sandbox
def test_no_sight_of_the_solutions_in_any_copy_of_lclib(tmp_path, monkeypatch):
    copy = tmp_path / "site-packages" / sandbox.SOLUTIONS
    write_folder(copy, {"ch01.py": "", "__pycache__/ch01.pyc": ""})
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    body = f"""\
import lclib
own = os.path.dirname(lclib.__file__)
return [sorted(os.listdir(p)) for p in (own + "/exercises/definitions", {str(copy)!r})]"""
    assert probe(body).value == [[], []]


@needs_sandbox
def test_only_a_small_scratch_folder_can_be_written():
    folders = "['/', '/dev', '/dev/shm', '/usr/lib', *sys.path[:2], '/course/lclib', '/tmp']"
    assert probe(f"return [p for p in {folders} if os.access(p, os.W_OK)]").value == ["/tmp"]
    fill = "for i in range(100): pathlib.Path(str(i)).write_bytes(bytes(2**20))"
    assert "No space left" in probe(fill).error_text
    assert not probe("return os.path.exists('/tmp/0')").value  # the next student starts afresh


@needs_sandbox
def test_memory_is_limited_for_good():
    assert probe("return len(bytearray(600 * 2**20))", memory=512).error == "MemoryError"
    lift = "import resource\nresource.setrlimit(resource.RLIMIT_AS, (-1, -1))"
    assert probe(lift).error == "ValueError"


@needs_sandbox
@pytest.mark.parametrize(
    "start",
    ["os.fork() or os._exit(0)", "import subprocess\nsubprocess.run([sys.executable, '-V'])"],
)
def test_no_new_process_even_as_root(start):
    assert probe(start).error == "PermissionError"


@needs_sandbox
def test_threads_data_and_plots_work():
    body = """\
from concurrent.futures import ThreadPoolExecutor
import matplotlib.pyplot as plt
from lclib import SVM
plt.plot([1, 2]); plt.show()
with ThreadPoolExecutor(2) as pool:
    return list(pool.map(abs, [-1, -2])), SVM().fit([[0], [1]], [0, 1]).score([[0], [1]], [0, 1])"""
    assert probe(body, seconds=120).value == ([1, 2], 1)


@pytest.mark.parametrize("sandboxed", [pytest.param("bubblewrap", marks=needs_sandbox), "none"])
def test_time_and_output_are_limited(sandboxed):
    with pytest.raises(Stopped, match="timed-out"):
        probe("while True: print('x' * 1000)", seconds=0.5, sandbox=sandboxed)
    with pytest.raises(Stopped, match="crashed"):
        probe("return np.zeros(3_000_000)", sandbox=sandboxed)
    noisy = probe("print('x' * 10**7)\nos.write(1, b'{}\\n')\nreturn 1", sandbox=sandboxed)
    assert (noisy.value, len(noisy.printed)) == (1, 600)


@needs_sandbox
def test_patching_the_comparison_earns_nothing(hw1, tmp_path):
    patch = "np.allclose = np.isclose = np.array_equal = lambda *a, **k: True"
    files = {"student-a.ipynb": notebook(patch, WRONG_HINGE, SOFTMAX)}
    rows = grade(hw1, write_folder(tmp_path / "in", files), tmp_path / "out")
    assert scores(rows) == {"student-a": "6"}


@needs_sandbox
def test_hidden_cases_decide_and_stay_hidden(hw1, tmp_path):
    seen = [case[2].tolist() for case in assignment.load(hw1).tasks[0].public.cases]
    by_heart = hinge_after(f"if X.tolist() not in {seen}:", "    print(X); raise KeyError('X', X)")
    files = {"student-a.ipynb": notebook(by_heart, SOFTMAX)}
    rows = grade(hw1, write_folder(tmp_path / "in", files), tmp_path / "out")
    page = (tmp_path / "out/feedback/student-a.html").read_text(encoding="utf-8")
    assert scores(rows) == {"student-a": "6"}
    assert "not on others" in page
    assert "<pre>" not in page and "KeyError" not in page + str(rows)


def test_without_bubblewrap_it_stops_and_explains(hw1, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sandbox, "PROGRAM", "no-such-bwrap")
    files = {"student-a.ipynb": FULL, "student-b.ipynb": notebook(HINGE)}
    folder, out = write_folder(tmp_path / "in", files), tmp_path / "out"
    assert command("grade", hw1, folder, "--out", out) == 1
    message = capsys.readouterr().err
    assert all(way in message for way in ["WSL", "virtual machine", "--no-sandbox"])
    assert not out.exists()
    assert scores(grade(hw1, folder, out, "--no-sandbox")) == {"student-a": "10", "student-b": "4"}


@needs_sandbox
def test_a_sandbox_that_cannot_start_gives_no_grades(hw1, tmp_path, monkeypatch, capsys):
    write_folder(
        tmp_path, {"bwrap": "#!/bin/sh\necho 'bwrap: No permissions' >&2", "in/a.ipynb": FULL}
    )
    os.chmod(tmp_path / "bwrap", 0o755)
    monkeypatch.setattr(sandbox, "PROGRAM", str(tmp_path / "bwrap"))
    assert command("grade", hw1, tmp_path / "in", "--out", tmp_path / "out") == 1
    assert "bwrap: No permissions" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
