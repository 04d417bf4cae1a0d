"""Finding a written answer in a notebook that a student and their editor have rearranged."""

import json

import pytest
from classroom import grade, lclib
from handouts import week
from nbconvert import PythonExporter

from lcteach.assignment.stored import load
from lcteach.assignment.written import PROMPT, writings

PHOTO = {"page.png": {"image/png": "AAAA"}}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    home = tmp_path_factory.mktemp("written")
    assert lclib("assign", "week", "--written", "--private", week(home), "--out", home / "hw") == 0
    return home / "hw"


class Copy:
    """A student's copy of the handout. Exercises 2 and 3 are written, between two of code."""

    def __init__(self, folder):
        self.assignment = load(folder)
        self.cells = json.loads((folder / "student/hw.ipynb").read_bytes())["cells"]
        for cell in self.cells:
            cell["source"] = "".join(cell["source"])

    def __getitem__(self, name):
        return next(cell for cell in self.cells if cell.get("id") == f"exercise-{name}")

    def add(self, after, text, kind="markdown", **more):
        cell = {"cell_type": kind, "source": text, **more}
        self.cells.insert(self.cells.index(self[after]) + 1, cell)

    def remove(self, *names):
        for name in names:
            self.cells.remove(self[name])

    def answers(self):
        found = writings(self.cells, self.assignment).values()
        return [[piece.text for piece in writing.pieces] for writing in found]


@pytest.fixture(params=["as saved", "without metadata"])
def copy(request, folder):
    made = Copy(folder)
    if request.param == "without metadata":
        for cell in made.cells:
            del cell["metadata"]
    return made


def test_an_untouched_place_is_blank_whatever_the_editor_did_to_it(copy):
    assert copy.answers() == [[], []]
    for cell in copy.cells:
        cell["source"] = [f"{line} \r\n" for line in cell["source"].splitlines()]
    copy["2-answer"]["cell_type"] = "code"
    copy.add("3-answer", "", "code")
    copy.add("3-answer", "def doubled(x):\n    return x + x", "code")
    assert copy.answers() == [[], []]


@pytest.mark.parametrize(
    "write",
    [
        lambda text: text.replace(PROMPT, "$$\nn + 1\n$$"),
        lambda text: f"{text}\n$$\nn + 1\n$$",
        lambda text: f"$$\nn + 1\n$$\n{text}",
        lambda text: "$$\nn + 1\n$$",
    ],
)
def test_an_answer_is_found_wherever_in_its_cell_it_was_typed(copy, write):
    copy["2-answer"]["source"] = write(copy["2-answer"]["source"])
    assert copy.answers() == [["$$\nn + 1\n$$"], []]


def test_added_cells_belong_to_the_exercise_above(copy):
    copy["2"]["source"] += "\n\nFirst."
    copy.add("2-answer", "## 1. My own heading")
    copy.add("2-hints", "print(2**5)", "code")
    copy.add("3-answer", "![](data:image/png;base64,AAAA)", "raw")
    copy.add("4-code", "A note on my code.")
    assert copy.answers() == [
        ["First.", "## 1. My own heading", "print(2**5)"],
        ["![](data:image/png;base64,AAAA)"],
    ]


def test_a_photograph_alone_is_an_answer(copy):
    copy["3-answer"]["attachments"] = PHOTO
    proof, sketch = writings(copy.cells, copy.assignment).values()
    assert proof.blank and not sketch.blank and sketch.pieces[0].attachments == PHOTO


def test_a_moved_cell_is_known_by_its_label(copy):
    moved = copy["2-answer"]
    moved["source"] += " Mine."
    copy.remove("2", "2-answer", "2-hints")
    copy.cells.append(moved)
    assert copy.answers() == [["Mine."], []]


def test_a_cell_without_heading_or_label_is_known_by_its_metadata(folder):
    copy = Copy(folder)
    copy["3-answer"]["source"] = "Mine."
    copy.remove("3")
    assert copy.answers() == [[], ["Mine."]]


def test_a_copy_of_another_answers_cell_is_never_lost(copy):
    other = copy["2-answer"]
    copy.add("3", other["source"].replace(PROMPT, "A line."), metadata=other.get("metadata"))
    copy.remove("3-answer")
    assert copy.answers()[1] == ["A line."]


def test_merged_cells_are_taken_apart(copy):
    copy["2-answer"]["source"] += " One."
    copy["3-answer"]["source"] += " Two."
    merged = "\n\n".join(cell["source"] for cell in copy.cells if cell["cell_type"] == "markdown")
    copy.cells = [{"cell_type": "markdown", "source": merged}]
    assert copy.answers() == [["One."], ["Two."]]


def test_a_file_without_the_exercise_says_so(copy):
    copy.remove("3", "3-answer")
    proof, sketch = writings(copy.cells, copy.assignment).values()
    assert proof.found and not sketch.found and sketch.blank


def elsewhere(copy):
    found = writings(copy.cells, copy.assignment).values()
    return [[piece.text for piece in writing.elsewhere] for writing in found]


def test_nothing_of_the_handouts_own_is_taken_for_a_students_words(copy):
    copy.add("4-code", "x = np.ones(3)\n%timeit doubled(x)", "code")
    copy.add("4-code", "K = 4", "code")
    copy.add("4-code", "np.where?", "code")
    assert elsewhere(copy) == [[], []]


@pytest.mark.parametrize(
    ("after", "text", "kind"),
    [
        ("4-code", "2) By induction. 3) A line.", "markdown"),
        ("4-code", "# By induction", "code"),
        ("4-code", "By induction on n, it's plain.", "code"),
        ("4-code", "%%latex\nBy induction.", "code"),
        ("4-code", "print('Exercise 2: by induction')", "code"),
        ("1", "By induction.", "raw"),
    ],
)
def test_words_in_no_answers_place_go_before_each_marker(copy, after, text, kind):
    copy["2-answer"]["source"] += " See below."
    copy.add(after, text, kind)
    assert elsewhere(copy) == [[text], ["See below.", text]]


def test_a_picture_that_a_cell_shows_may_be_an_answer(copy):
    copy.add("4-code", "Image('page.png')", "code", outputs=[{"data": {"image/png": "AAAA"}}])
    assert elsewhere(copy) == [["Image('page.png')"]] * 2


def test_the_handout_saved_as_a_script_is_blank(folder, tmp_path):
    script, _ = PythonExporter().from_filename(folder / "student/hw.ipynb")
    (tmp_path / "a.py").write_text(script, encoding="utf-8")
    assert grade(folder, tmp_path / "a.py", tmp_path / "out", "--no-sandbox")["a"]["score"] == "0"


def test_words_added_to_a_cell_of_the_handout_are_found(copy):
    copy["1-hints"]["source"] += "\n\nBy induction."
    assert elsewhere(copy) == [["By induction."]] * 2


@pytest.mark.parametrize("heading", ["## 1. Two sums", "## 3. A sketch"])
def test_an_answer_is_not_cut_at_another_exercises_heading(copy, heading):
    copy["2-answer"]["source"] += f"\n\nAs in\n\n{heading}\n\nit follows."
    copy.add("2-answer", "And so on.")
    assert copy.answers()[0] == ["As in", f"{heading}\n\nit follows.", "And so on."]
