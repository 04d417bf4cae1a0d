"""What must hold for every chapter's definitions. `-k ch05` selects one chapter."""

import inspect
import json
import re

import nbformat
import pytest

from book import exercises as book
from lclib.exercises import Coding, Paper, Quiz, catalogue, cells, check, source
from lclib.exercises.data import Function
from lclib.exercises.diagnosis import judge
from lclib.exercises.flaws import flaws
from lclib.exercises.key import make_key
from lclib.exercises.sealed import pack, self_checks

CHAPTERS = catalogue.chapters()
every_chapter = pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda name: f"ch{name[:2]}")


def coding(chapter):
    return catalogue.coding(CHAPTERS[chapter])


@every_chapter
def test_solutions_pass(chapter):
    for exercise in coding(chapter):
        result = check(exercise.solution)
        assert result.passed, result


@every_chapter
def test_stubs_are_not_attempted(chapter):
    for exercise in coding(chapter):
        stub = Function(exercise.solution.__name__, source.stub(exercise.solution, exercise.given))
        assert check(stub.build()).kind == "not-attempted", exercise.name


@every_chapter
def test_each_mistake_gets_its_own_message_on_any_seed(chapter):
    for exercise in coding(chapter):
        assert exercise.mistakes, exercise.name
        for seed in range(12):
            assert flaws(make_key(exercise, [seed])) == [], f"{exercise.name}, seed {seed}"


@every_chapter
def test_answers_learnt_by_heart_fail_on_other_seeds(chapter):
    for exercise in coding(chapter):
        public, again, hidden = (make_key(exercise, [seed]).to_json() for seed in (0, 0, 1))
        assert json.dumps(public) == json.dumps(again), f"{exercise.name} must draw only from rng"
        assert public["expected"] != hidden["expected"], exercise.name


@every_chapter
def test_self_checks_travel_in_a_notebook(chapter):
    for exercise in coding(chapter):
        packed = pack([make_key(exercise)])
        assert len(packed) < 150_000, f"{exercise.name}: use smaller cases"
        assert self_checks(packed)(exercise.solution).passed, exercise.name


@every_chapter
def test_returning_nothing_fails(chapter):
    for exercise in coding(chapter):
        assert not judge(make_key(exercise), lambda *arguments: None).passed, exercise.name


@every_chapter
def test_chapter_has_enough_of_each_kind(chapter):
    exercises = catalogue.load(CHAPTERS[chapter])
    for kind, least in [(Coding, 3), (Paper, 2), (Quiz, 3)]:
        assert sum(isinstance(e, kind) for e in exercises) >= least, kind.__name__
    assert {"warm-up", "challenge"} <= {exercise.level for exercise in exercises}
    assert all(exercise.hints for exercise in exercises)
    assert all(len(e.wrong) >= 2 for e in exercises if isinstance(e, Quiz))


@every_chapter
def test_text_reads_the_same_in_jupyter_and_in_the_book(chapter):
    for _, exercise in book.numbered(chapter):
        text = "\n\n".join(
            [cells.statement(exercise, ""), cells.solution(exercise)]
            + [inspect.cleandoc(hint) for hint in exercise.hints]
        )
        assert not re.search(r"[\x00-\x09\x0b-\x1f]", text), f"{exercise.title}: use a raw string"
        assert not re.search(r"```\{|:::|\{\w+\}`", text), f"{exercise.title}: no MyST"


@every_chapter
def test_notebook_has_not_drifted(chapter):
    notebook = nbformat.read(book.CHAPTERS / f"{chapter}.ipynb", 4)
    assert notebook == book.synced(notebook, chapter), f"run: python -m book.exercises {chapter}"


def test_appendix_has_not_drifted():
    stored = (book.CHAPTERS / "solutions.md").read_text(encoding="utf-8")
    assert stored == book.appendix(), "run: python -m book.exercises"


def test_every_notebook_has_definitions():
    assert [path.stem for path in sorted(book.CHAPTERS.glob("[0-9]*.ipynb"))] == list(CHAPTERS)


def test_names_are_unique():
    names = [exercise.name for chapter in CHAPTERS for exercise in coding(chapter)]
    assert sorted(names) == sorted(set(names))
