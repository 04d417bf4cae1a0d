"""What must hold for every chapter's definitions. `-k ch05` selects one chapter."""

import inspect
import pkgutil
import re

import nbformat
import numpy as np
import pytest

from book import exercises as book
from lclib.exercises import Coding, Goal, Paper, Quiz, catalogue, cells, check, source
from lclib.exercises.attempt import Attempt, Outcome, call
from lclib.exercises.checking import book_key
from lclib.exercises.credit import by_work, part_names, right_parts
from lclib.exercises.data import Function, argument, encode, mapped
from lclib.exercises.diagnosis import judge
from lclib.exercises.flaws import flaws
from lclib.exercises.hidden import hidden_key
from lclib.exercises.sealed import pack, self_checks
from lclib.exercises.target import make_target
from tests.exercises.mutants import gaps
from tests.exercises.single import single_precision_answers

CHAPTERS = catalogue.chapters()
MARKED = [pytest.param(name, marks=[pytest.mark.slow] * book.is_lab(name)) for name in CHAPTERS]
every_chapter = pytest.mark.parametrize("chapter", MARKED, ids=lambda name: CHAPTERS[name].stem)
TAUGHT = [name for name in CHAPTERS if not book.is_lab(name) and name != "00-toolkit"]
GOALS = [e for path in CHAPTERS.values() for e in catalogue.load(path) if isinstance(e, Goal)]


def coding(chapter):
    return [e for e in catalogue.load(CHAPTERS[chapter]) if isinstance(e, Coding)]


def key(exercise, seed=0):
    return book_key(exercise.solution.__name__, seed)


@every_chapter
def test_the_printed_solution_passes_alone_and_fails_when_a_little_off(chapter):
    for exercise in coding(chapter):
        namespace = {}  # not even NumPy
        for step in [*(exercise.earlier or ()), exercise]:
            exec(re.findall(r"```python\n(.*?)\n```", cells.solution(step), re.S)[-1], namespace)
        assert check(namespace[exercise.solution.__name__]).passed, exercise.name
        off = [Outcome(mapped(value, a_little_off)) for value in key(exercise).expected]
        assert key(exercise).failing(off), exercise.name


def a_little_off(value):
    return value * 1.0001 if np.asarray(value).dtype.kind in "if" else value


@every_chapter
def test_stubs_are_not_attempted(chapter):
    for exercise in catalogue.coding(CHAPTERS[chapter]):
        steps = [*(exercise.earlier or ()), exercise]
        stubs = "\n".join(source.stub(e.solution, e.given, e.above) for e in steps)
        assert check(Function(exercise.function, stubs).build()).kind == "not-attempted", (
            exercise.name
        )


@every_chapter
@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_each_mistake_gets_its_own_message(chapter, seed):
    for exercise in coding(chapter):
        assert exercise.mistakes, exercise.name
        assert flaws(key(exercise, seed)) == [], f"{exercise.name}, seed {seed}"


@pytest.mark.slow
@every_chapter
def test_a_mutant_that_passes_is_right(chapter):
    assert [(e.name, *gap) for e in coding(chapter) for gap in gaps(e, 1)] == []


@pytest.mark.slow
@every_chapter
def test_single_precision_passes_check_and_hidden_cases(chapter):
    for exercise in coding(chapter):
        hidden = hidden_key(exercise, [2**100])
        assert len(hidden.cases) >= 100, exercise.name
        for how, answer in single_precision_answers(exercise).items():
            for result in judge(key(exercise), answer), judge(hidden, answer):
                assert result.passed, f"{exercise.name}, casting {how}: {result.message}"


@every_chapter
def test_a_seed_draws_a_hundred_cases_and_another_seed_others(chapter):
    for exercise in coding(chapter):
        first, again = (argument([*exercise.cases(np.random.default_rng(0))]) for _ in range(2))
        assert encode(first) == encode(again), f"{exercise.name}: draw only from rng"
        other = argument([*exercise.cases(np.random.default_rng(1))])
        new = {repr(encode(case)) for case in other} - {repr(encode(case)) for case in first}
        assert len(new) >= 80 and len(key(exercise).cases) >= 100, exercise.name


@every_chapter
def test_self_checks_travel_in_a_notebook(chapter):
    for exercise in coding(chapter):
        packed = pack([key(exercise)])
        assert len(packed) < 80_000, f"{exercise.name}: use smaller cases"
        assert self_checks(packed)(exercise.solution).passed, exercise.name


@every_chapter
def test_no_key_needs_the_definitions(chapter):
    for exercise in catalogue.coding(CHAPTERS[chapter]):
        assert "definitions" not in str(key(exercise).to_json()) + source.program(exercise.solution)


@every_chapter
def test_zeros_constants_and_arguments_earn_nothing(chapter):
    for exercise in coding(chapter):
        credit = by_work([right := key(exercise)], exercise.weights)
        for values in lazy_results(right):
            parts = right_parts((right, Attempt([Outcome(value) for value in values])))
            assert not any(credit.shares(parts, False).values()), (exercise.name, parts)


def lazy_results(key):
    """Results with the right number of parts, for every case."""
    for fill in np.zeros_like, np.ones_like:
        yield [mapped(value, fill) for value in key.expected]
    yield [key.expected[0]] * len(key.cases)
    n = len(part_names(key))
    for i in range(len(key.parameters)):
        yield [case[i % len(case)] if n == 1 else (case[i % len(case)],) * n for case in key.cases]


@every_chapter
def test_parts_have_names_and_shortcuts_exist(chapter):
    for exercise in coding(chapter):
        assert all(name.isidentifier() for name in part_names(key(exercise))), exercise.name
        assert exercise.shortcuts is not None, exercise.name
        assert all(map(pkgutil.resolve_name, exercise.shortcuts))


@pytest.mark.parametrize("chapter", TAUGHT)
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


def test_every_notebook_has_definitions():
    names = [path.stem for path in sorted(book.CHAPTERS.glob("*.ipynb"))]
    assert [name for name in names if re.match(r"\d|lab-", name)] == list(CHAPTERS)


def test_names_are_unique():
    names = [exercise.name for chapter in CHAPTERS for _, exercise in book.numbered(chapter)]
    assert sorted(names) == sorted(set(names))


def test_no_page_defines_the_function_of_an_exercise_elsewhere():
    """Load would take that cell for an answer."""
    pages = {path.stem: path.read_text(encoding="utf-8") for path in book.CHAPTERS.glob("*.ipynb")}
    for chapter, path in CHAPTERS.items():
        for e in catalogue.coding(path):
            assert [name for name in pages if f"def {e.function}(" in pages[name]] == [chapter]


@pytest.mark.slow
@pytest.mark.parametrize("goal", GOALS, ids=lambda goal: goal.name)
def test_a_goal_leaves_its_solution_room_on_any_seed(goal):
    """The last tier is over four standard deviations from the solution's mean score."""
    targets = [make_target(goal, seed) for seed in range(6)]
    scores = [t.scored(call(goal.solution, *t.cases, t.driver).value) for t in targets]
    worst = np.mean(scores) + 4 * np.std(scores, ddof=1) * np.array([-1, 1])
    assert all(targets[0].reaches(score, goal.tiers[-1].limit) for score in worst), scores
    assert len(pack(targets[:1])) < 10_000
