"""What must hold for each of the book's drills, over 200 draws. `-k ch06` selects a chapter."""

import json
import re
import runpy
from functools import cache
from pathlib import Path

import nbformat
import numpy as np
import pytest

from book.exercises import CHAPTERS, MARKER
from lclib.exercises import Drill, catalogue
from lclib.exercises.drills import worksheet
from lclib.exercises.drills.calculation import arguments, rounded
from lclib.exercises.drills.marking import mark
from lclib.exercises.drills.recipe import Recipe
from lclib.exercises.drills.texts import figure
from lclib.exercises.drills.vetting import draw

DRAWS = 200
DRILLS = [
    pytest.param(chapter, e, id=f"ch{chapter[:2]}-{e.name}")
    for chapter, path in catalogue.chapters().items()
    for e in catalogue.load(path)
    if isinstance(e, Drill)
]
every_drill = pytest.mark.parametrize(("chapter", "drill"), DRILLS)


def drawn(drill, count):
    """The recipe, after its journey to a page, and so many draws."""
    return _drawn(json.dumps(Recipe.of(drill).to_json()), count)


@cache
def _drawn(stored, count):
    recipe = Recipe.from_json(json.loads(stored))
    return recipe, [draw(recipe, np.random.default_rng(seed)) for seed in range(count)]


def typed(recipe, values, more=0):
    """Each step as a student would write it, with so many `more` decimals than are asked for."""
    places = {s.variable: None if s.decimals is None else s.decimals + more for s in recipe.steps}
    return {
        name: [figure(number) for number in rounded(value, places[name]).flat]
        for name, value in values.items()
    }


def states(recipe, numbers, answers):
    return [finding.state for finding in mark(recipe, numbers, answers)]


@every_drill
def test_it_is_small_and_stands_where_its_idea_is_taught(chapter, drill):
    recipe, (numbers,) = drawn(drill, 1)
    assert 2 <= len(recipe.steps) <= 7 and sum(step.size for step in recipe.steps) <= 26
    assert len(drill.mistakes) >= 3 and drill.hints
    for step in recipe.steps:
        assert [1, *step.shape][-1] <= 6, "a phone has room for six boxes in a row"
        assert len(step.columns) in (0, *step.shape[-1:]) and len(step.rows) in (
            0,
            *step.shape[:-1],
        )
    assert "<input" in worksheet.problem(recipe.question_only(), numbers)
    assert f"def {drill.solution.__name__}(" not in json.dumps(recipe.question_only().to_json())
    cells = nbformat.read(CHAPTERS / f"{chapter}.ipynb", 4).cells
    assert drill.name in [found[1] for c in cells if (found := MARKER.search(c.source))]


@pytest.mark.slow
@every_drill
def test_the_numbers_are_friendly_and_the_answers_vary(chapter, drill):
    recipe, draws = drawn(drill, DRAWS)
    assert len({json.dumps(numbers) for numbers in draws}) >= 100
    answers = [typed(recipe, recipe.values(numbers)) for numbers in draws]
    for step in recipe.steps:
        each = [str(answer[step.variable]) for answer in answers]
        assert max(map(each.count, each)) <= 0.62 * DRAWS, f"{step.variable} can be guessed"
    for numbers in draws[:40]:
        assert not re.search(r"\.\d{4}", json.dumps(numbers)), numbers
        words = re.sub(
            r"<[^>]*>", "", worksheet.problem(recipe, numbers) + worksheet.worked(recipe, numbers)
        )
        assert not re.search(r"&lt;&lt;|\$|\bnan\b|np\.|[-+] -\d|\\cdot -", words), words


@pytest.mark.slow
@every_drill
def test_an_independent_computation_agrees_and_honest_rounding_is_right(chapter, drill):
    others = runpy.run_path(str(Path(__file__).parent / f"independent/ch{chapter[:2]}.py"))
    recipe, draws = drawn(drill, DRAWS)
    for numbers in draws:
        exact, by_hand = recipe.values(numbers), recipe.values(numbers, rounding=True)
        theirs = others[drill.solution.__name__](**arguments(numbers))
        for (name, value), their in zip(exact.items(), theirs, strict=True):
            assert np.shape(their) == value.shape and np.allclose(their, value, 0, 1e-5), name
        for answers in typed(recipe, exact), typed(recipe, by_hand), typed(recipe, exact, 1):
            assert set(states(recipe, numbers, answers)) == {"right"}, (numbers, answers)


@pytest.mark.slow
@every_drill
def test_each_slip_is_named_and_what_follows_from_it_counts(chapter, drill):
    recipe, draws = drawn(drill, DRAWS)
    for numbers in draws:
        for message, program in recipe.mistakes:
            answers = typed(recipe, recipe.values(numbers, program=program, rounding=True))
            findings = [f for f in mark(recipe, numbers, answers) if not f.earns]
            assert [f.words for f in findings] == [message], (numbers, answers)


def one_lowest(values):
    return np.sum(values == values.min()) == 1


def has_a_mistake(a, s):
    return (np.where(a >= 0, 1, -1) != s).any()


# For each drill that asks for a choice: whether these steps leave just one.
IS_CLEAR = {
    "three-neighbours": lambda squared, votes, **_: (
        np.diff(np.sort(squared)[:4]).all() and one_lowest(-votes)
    ),
    "two-updates": lambda before, between, s, **_: (
        has_a_mistake(before, s) and has_a_mistake(between, s)
    ),
    "measure-the-margin": lambda a, s, **_: (s * a > 0).all(),
    "three-losses": lambda u, **_: u not in (0, 1),
    "choice-from-folds": lambda means, errors, spread, **_: (
        one_lowest(means) and one_lowest(errors.min(axis=1)) and spread > 0
    ),
    "units-switched-on": lambda on, **_: np.sum(~on.any(axis=0)) == 1,
}


@pytest.mark.slow
@pytest.mark.parametrize(("chapter", "drill"), [d for d in DRILLS if d.values[1].name in IS_CLEAR])
def test_no_slip_leads_to_a_tie(chapter, drill):
    recipe, draws = drawn(drill, DRAWS)
    for numbers in draws:
        for message, program in recipe.mistakes:
            steps = recipe.values(numbers, program=program, rounding=True)
            assert IS_CLEAR[drill.name](**arguments(numbers), **steps), (numbers, message)
