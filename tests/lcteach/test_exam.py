"""`lclib exam`: its versions, papers, keys and folder."""

import json
import shutil
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import exams
import numpy as np
import pytest
from bs4 import BeautifulSoup
from classroom import lclib

from lclib.exercises import drill
from lclib.exercises.drills.recipe import Recipe
from lclib.exercises.drills.vetting import draw
from lcteach.exam import Exam, answer_key, balancing
from lcteach.exam.questions import choose

SAMPLE = Path(__file__).parent / "stored/exam-1.json"
NAMES = ["scaled-sum", "capital", "an-essay"]


@pytest.fixture
def private(tmp_path):
    (tmp_path / "private").mkdir()
    return Path(shutil.copy(exams.__file__, tmp_path / "private/week_1.py"))


@pytest.fixture
def exam(private, out, capsys, monkeypatch):
    """A function that runs the command, and returns what it says."""
    monkeypatch.setattr(balancing, "POOL", 20)

    def exam(*words, status=0, out=out):
        assert lclib("exam", *words, "--private", private.parent, "--out", out) == status
        return "".join(capsys.readouterr())

    return exam


@pytest.fixture
def sample(out):
    """The pages of the kept exam. In A, x is (-2.5, 6) and k is 4, and Lima comes third."""
    out.mkdir()
    shutil.copy(SAMPLE, out / "exam.json")
    assert lclib("exam", "--out", out) == 0
    return {path.stem: BeautifulSoup(path.read_bytes(), "html.parser") for path in out.glob("A*")}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def texts(page, selector):
    return [" ".join(node.get_text(" ").split()) for node in page.select(selector)]


def edit(path, old, new):
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_a_chapter_stands_for_its_quiz_and_its_drills(private):
    chosen = choose(["An_Essay", "week-1", "capital"], private.parent)
    assert [q.name for q in chosen] == ["capital", "an-essay", "scaled-sum", "tall-powers"]


def test_a_key_from_format_1_has_ranges_and_carries_a_slip(sample):
    key = sample["A-key"]
    assert texts(key, ".letters > div") == ["1 c [2]"]
    assert texts(key, ".glance td") == ["3.5", "14", "4.67 4.66 to 4.67"]
    # The difference is -8.5. Four times that, and a third of it, follow.
    assert texts(key, ".slip .steps > div") == ["step 1 ✗ −8.5", "step 2 ✓ −34", "step 3 ✓ −11.33"]
    assert texts(key, ".slip > b") == ["3 / 4"]
    assert "Adding gives" in key.main.text and "Because it is convex." in key.main.text


def test_a_key_gives_the_true_value_where_rounded_steps_drift(sample):
    """The loss is 1.4076, though -ln 0.24 is 1.43."""
    grids = answer_key.answers(drill("softmax-by-hand").recipe, {"a": [1, 0, -1], "truth": 2})
    assert grids[2] == [[("1.41", "1.40 to 1.43")]]
    assert "goes on from rounded steps" in sample["A-key"].main.text


def test_a_paper_asks_everything_and_tells_nothing(sample):
    paper = sample["A"]
    assert texts(paper, ".choices li") == ["Quito", "Cusco", "Lima", "Bogotá"]
    assert texts(paper, "h2 small") == ["2 points A", "4 points A", "20 points A"]
    assert "26 points" in paper.main.text and "<b>Peru</b>" in paper.main.text
    assert len(paper.select("input")) == 3 and not paper.select("a, [src], [href]")
    assert not any(item.attrs for item in paper.select(".choices li"))
    seed = json.loads(SAMPLE.read_bytes())["seed"]
    for secret in ("fingers", "a bean", "1535", "convex", "Adding gives", "x.sum", "4.67", seed):
        assert secret not in str(paper)


def test_versions_differ_and_are_closer_in_effort_than_chance():
    def spread(draws):
        """How much the number of minus signs and of decimal points varies."""
        return np.std([[str(d["x"]).count(sign) for sign in "-."] for d in draws], axis=0).sum()

    recipe = Recipe.of(exams.EXERCISES[0])
    made = balancing.extended(Exam("", "", "0", [recipe]), 4)
    drawn = [own[recipe.name] for own in made.versions.values()]
    assert len({own["k"] * sum(own["x"]) for own in drawn}) == 4
    assert spread(drawn) < spread(draw(recipe, np.random.default_rng(s)) for s in range(50)) / 2
    assert not list(balancing.shortcomings(made))
    twins = replace(made, versions=made.versions | {"C": made.versions["A"]})
    assert list(balancing.shortcomings(twins)) == ["scaled-sum has the same numbers in A and C."]


def test_a_neighbours_letter_is_no_help(private):
    quiz, firsts = choose(["capital"], private.parent), set()
    for seed in range(20):
        made = balancing.extended(Exam("", "", str(seed), quiz), 6)
        orders = [own["capital"] for own in made.versions.values()]
        assert all(a != b for one, two in combinations(orders[:4], 2) for a, b in zip(one, two))
        assert all(one.index(0) != two.index(0) for one, two in zip(orders, orders[1:]))
        firsts.add(orders[0].index(0))
    assert firsts == {0, 1, 2, 3}


def test_the_same_command_gives_the_same_papers_and_another_folder_new_ones(exam, out):
    assert "Keep to yourself: A-key.html, B-key.html and exam.json." in exam("week-1")
    first = contents(out)
    assert set(first) == {"A.html", "A-key.html", "B.html", "B-key.html", "exam.json"}
    for page in out.glob("*.html"):
        page.unlink()
    exam("week-1")
    assert contents(out) == first

    del first["exam.json"]
    assert "edited" not in exam("week-1", "--versions", 3) + exam("--versions", 1)
    assert first.items() < contents(out).items() and (out / "C-key.html").exists()
    assert list(json.loads(contents(out)["exam.json"])["versions"]) == ["A", "B", "C"]
    exam("week-1", out=out / "out")
    assert contents(out / "out")["A.html"] != first["A.html"]


def test_papers_that_may_have_been_printed_are_never_replaced(exam, out, private):
    exam(*NAMES, "--title", 'Test "1" </style>')
    assert BeautifulSoup(contents(out)["A.html"], "html.parser").style.text.endswith("} }\n")
    edit(out / "A.html", "Peru", "Perú")
    before = contents(out)
    assert "A.html was edited" in exam(*NAMES)
    assert "other questions" in exam("capital", status=1)
    assert "its title is" in exam(*NAMES, "--title", "Test 2", status=1)
    edit(private.rename(private.with_name("week_2.py")), "Lima", "Lima city")  # files are cached
    assert "capital has changed" in exam(*NAMES, status=1)
    exam()
    assert contents(out) == before

    edit(out / "exam.json", '"format": 1', '"format": 2')
    assert "Upgrade lclib" in exam(status=1)
    (out / "exam.json").write_text("{")
    assert "is damaged" in exam(status=1)
    (out / "exam.json").unlink()
    assert "but no exam.json" in exam("06-softmax", status=1)


@pytest.mark.parametrize(
    ("words", "fault", "message"),
    [
        ([], None, "Name its chapters"),
        (["capitol"], None, "Did you mean 'capital'?"),
        (["capital", "squared-hinge"], None, "squared-hinge is a coding exercise"),
        (["lab-network"], None, "has no drills or quiz questions"),
        (NAMES, ("<<total(x)>>", "<<totl(x)>>"), "scaled-sum: NameError"),
        (NAMES, (r"\cdot", r"\cdott"), "scaled-sum: this formula cannot be set"),
        (NAMES, ("x[0] - x[1]", "x[0] + x[1]"), "no draw is fit"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(exam, out, private, words, fault, message):
    if fault:
        edit(private, *fault)
    assert message in exam(*words, status=1)
    assert not out.exists()
