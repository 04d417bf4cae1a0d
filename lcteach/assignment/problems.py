"""Setting a drill as homework: its pool of numbers, and its texts for one of them."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from html import unescape
from inspect import cleandoc
from pathlib import Path
from typing import Any

import numpy as np

from lclib.exercises import Drill
from lclib.exercises.drills import homework, texts, vetting, worksheet
from lclib.exercises.drills.calculation import Numbers, arguments
from lclib.exercises.drills.marking import mark
from lclib.exercises.drills.recipe import Recipe
from lclib.exercises.sealed import pack
from lcteach import CourseError
from lcteach.assignment import Assignment, Problem
from lcteach.assignment.choosing import blaming
from lcteach.assignment.links import unlinked

DRAWS = 400  # less any that repeat
SOLVER = "solutions"  # the id in solutions.ipynb


def frozen(drill: Drill) -> Problem:
    """The drill as data, with numbers that are drawn now."""
    rng = np.random.default_rng(secrets.randbits(128))
    with blaming(Path(drill.solution.__code__.co_filename)):
        recipe = Recipe.of(drill)
        draws = {repr(n): n for n in (vetting.draw(recipe, rng) for _ in range(DRAWS))}
        for numbers in draws.values():  # a fault in a hole must not wait for a student to find it
            worksheet.problem(recipe, numbers), worksheet.working(recipe, numbers)
    if len(draws) == 1:
        raise CourseError(f"{drill.name}: everyone would get the same numbers. Draw them from rng.")
    words = _markdown(drill.statement), [_markdown(step.working) for step in drill.steps]
    return Problem(drill.name, drill.title, drill.points, recipe, list(draws.values()), *words)


def keep_numbers(old: Problem, new: Problem) -> None:
    """Give a corrected drill the numbers that were handed out. Answers must still fit its boxes."""
    new.draws = old.draws
    before, now = ([(s.variable, s.shape) for s in each.recipe.steps] for each in (old, new))
    with suppress(ArithmeticError, AttributeError, LookupError, NameError, TypeError, ValueError):
        if before == now and all(_is_solved(new.recipe, numbers) for numbers in new.draws):
            return
    raise CourseError(
        f"{old.name}: students keep their numbers and their boxes, and the corrected drill does "
        "not fit them. Keep its arguments and its steps, or --drop it. Nothing was changed."
    )


def numbers_of(problem: Problem, assignment: Assignment, student: str) -> Numbers:
    return homework.dealt(problem.draws, assignment.identity, problem.name, student)


def packed(assignment: Assignment) -> str:
    """What the handout carries of its drills, or "" if it has none."""
    every = (e for e in assignment.exercises if isinstance(e, Problem))
    drills = {problem.name: homework.sealed(problem.recipe, problem.draws) for problem in every}
    return pack([], drills=drills) if drills else ""


def statement(problem: Problem, numbers: Numbers) -> str:
    """As Markdown."""
    return _filled(problem.statement, arguments(numbers))


def workings(problem: Problem, numbers: Numbers) -> list[str]:
    """How each step is found, and its result, as Markdown."""
    names, found = problem.recipe.names(numbers), []
    for step, working in zip(problem.recipe.steps, problem.workings):
        sign = "=" if step.decimals is None else r"\approx"
        value = texts.tex(names[step.variable], step.decimals)
        found.append(f"{_filled(working, names)}\n\nSo ${step.symbol} {sign} {value}$.")
    return found


def solved(problem: Problem, assignment: Assignment) -> tuple[str, dict[str, list[str]]]:
    """The worked problem of solutions.ipynb, and its answers."""
    numbers = numbers_of(problem, assignment, SOLVER)
    steps = enumerate(zip(problem.recipe.steps, workings(problem, numbers)), 1)
    paragraphs = [f"**Step {number}: {step.title}**\n\n{text}" for number, (step, text) in steps]
    text = "\n\n".join([statement(problem, numbers), *paragraphs])
    return text, right_answers(problem.recipe, numbers)


def right_answers(recipe: Recipe, numbers: Numbers) -> dict[str, list[str]]:
    """Each step's boxes, as a careful student fills them."""
    values = recipe.values(numbers, rounding=True)
    return {
        step.variable: [texts.figure(entry, step.decimals) for entry in values[step.variable].flat]
        for step in recipe.steps
    }


def _is_solved(recipe: Recipe, numbers: Numbers) -> bool:
    worksheet.problem(recipe, numbers), worksheet.working(recipe, numbers)
    return all(finding.earns for finding in mark(recipe, numbers, right_answers(recipe, numbers)))


def _markdown(text: str) -> str:
    return texts.HOLE.sub(lambda hole: " ".join(hole[0].split()), cleandoc(text))


def _filled(markdown: str, values: Mapping[str, Any]) -> str:
    return unlinked(unescape(texts.filled(markdown, values)))
