import json
import sys

import pytest
from classroom import grade, lclib, private_folder, with_questions

from lcteach.marking import trying
from lcteach.sandbox import guest, host


@pytest.fixture(scope="session")
def hw1(tmp_path_factory):
    """An assignment in two parts: one of the book's exercises, and a private one."""
    home = tmp_path_factory.mktemp("instructor")
    words = ["squared-hinge", "row-softmax", "--private", private_folder(home)]
    assert lclib("assign", *words, "--out", home / "hw1") == 0
    return home / "hw1"


@pytest.fixture(scope="module", autouse=True)
def light_pages():
    """A real web handout costs a second and 14 MB."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            "lcteach.assignment.webpage.web_handout", lambda name, editions, *data: str(editions[0])
        )
        yield


@pytest.fixture(scope="session")
def essay(hw1, tmp_path_factory):
    """The same, with the written exercises why-shift and a-sketch."""
    return with_questions(hw1, tmp_path_factory.mktemp("essay"))


@pytest.fixture
def ran(monkeypatch, tmp_path):
    """Answers run in this process, which is far quicker. This lists the function of each run."""
    functions = []

    class Here(host.Sandbox):
        def start(self):
            pass

        def _exchange(self, request, seconds):
            functions.append(json.loads(request)["function"])
            return guest.reply(request.decode()).encode()

    monkeypatch.setattr(trying, "Sandbox", Here)
    monkeypatch.setattr(trying, "other_sandbox", lambda kind: "portable")
    monkeypatch.chdir(tmp_path)  # where the guest puts a student's files
    monkeypatch.setattr(sys, "meta_path", [guest.OWN_MODULES, *sys.meta_path])
    yield functions
    guest.OWN_MODULES.offer({})


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def graded(hw1, out, ran):
    """A function that grades into `out`, and returns the rows of grades.csv."""

    def graded(source, *options, assignment=hw1):
        options = options if "--sandbox" in options else (*options, "--no-sandbox")
        return grade(assignment, source, out, *options, "--jobs", 1)

    return graded


@pytest.fixture
def refused(hw1, out, ran, capsys):
    """A function that expects grading to stop, and returns the message."""

    def refused(source, *options, assignment=hw1):
        assert lclib("grade", assignment, source, *options, "--out", out, "--no-sandbox") == 1
        return capsys.readouterr().err

    return refused
