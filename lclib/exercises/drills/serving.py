"""What a page or a widget asks about a drill. Requests and replies are JSON."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from lclib.exercises.drills import vetting, worksheet
from lclib.exercises.drills.calculation import Numbers
from lclib.exercises.drills.marking import Finding, Typed, mark
from lclib.exercises.drills.recipe import Recipe


def serve(
    recipe: dict[str, Any],
    numbers: Numbers | None = None,
    seed: int | None = None,
    typed: Typed | None = None,
) -> dict[str, Any]:
    """The problem for these `numbers`, or else for new ones. With `typed`, also a verdict on it."""
    drill = Recipe.from_json(recipe)
    if numbers is None or not _still_fit(drill, numbers):
        numbers, typed = vetting.draw(drill, np.random.default_rng(seed)), None
    return {
        "numbers": numbers,
        "problem": worksheet.problem(drill, numbers),
        "working": worksheet.worked(drill, numbers),
        "verdict": None if typed is None else verdict(drill, mark(drill, numbers, typed)),
    }


def verdict(recipe: Recipe, findings: Sequence[Finding]) -> dict[str, Any]:
    """The findings, with the points that they earn and a sentence on them all."""
    n, states = len(findings), [finding.state for finding in findings]
    right, carried, left = (states.count(state) for state in ("right", "follows", "blank"))
    summary = f"{right + carried} of {n} steps {'is' if right + carried == 1 else 'are'} right."
    if right == n:
        summary = "Every step is right."
    elif left == n:
        summary = "Fill in every box of a step, and check again."
    elif right + left == n:
        summary = f"Right so far, with {left} {'step' if left == 1 else 'steps'} to go."
    return {
        "state": "passed" if right == n else "failed",
        "unfinished": right + left == n > right,
        "summary": summary,
        "points": sum(step.points for step, f in zip(recipe.steps, findings) if f.earns),
        "steps": [asdict(finding) for finding in findings],
    }


def _still_fit(recipe: Recipe, numbers: Numbers) -> bool:
    """Stored numbers may be those of an earlier edition of the drill."""
    try:
        return bool(worksheet.problem(recipe, numbers) and worksheet.worked(recipe, numbers))
    except (ArithmeticError, AttributeError, LookupError, NameError, TypeError, ValueError):
        return False
