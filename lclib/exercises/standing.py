"""From a score to a verdict: whether a model learns at all, and what stands before the goal."""

from typing import Any

import numpy as np

from lclib.exercises.attempt import Attempt
from lclib.exercises.compare import as_numbers, parts
from lclib.exercises.forms import WrongForm
from lclib.exercises.generic import raised, stray_variable
from lclib.exercises.result import Result
from lclib.exercises.target import Target

LEARNING = 0.25  # the share of the way from chance to the first tier at which learning has begun
DIVERGED = (
    "It blew up: the result holds `nan` or `inf`. Look for a learning rate that is too large, a "
    "step uphill, a division by 0, or an `exp` that overflows."
)


def standing(target: Target, attempt: Attempt) -> Result:
    """Judge the one call of an answer to a goal."""
    (outcome,), name = attempt.outcomes, target.function
    stray = stray_variable(attempt, outcome)
    if outcome.error:
        kind, sentence = ("global", stray) if stray else raised(outcome)
        where = f"{outcome.where}\n{outcome.error}: " * (outcome.error != WrongForm.__name__)
        return Result(name, kind, sentence, (where + outcome.error_text).strip())
    if outcome.value is None:
        return Result(name, "none", "Your function returned `None`. Is a `return` missing?")
    if not _is_finite(outcome.value):
        return Result(name, "non-finite", DIVERGED)
    try:
        score = target.scored(outcome.value)
    except WrongForm as fault:
        return Result(name, "unscored", str(fault))

    kind, words = _place(target, score)
    if stray and kind != "passed":
        kind, words = "global", stray
    summary = f"{target.measure[:1].upper()}{target.measure[1:]}: {score:{target.style}}. {words}"
    ladder = [
        f"{'✓' if target.reaches(score, t.limit) else '✗'} {target.label(t)}" for t in target.tiers
    ]
    return Result(name, kind, summary, "\n".join(ladder) if ladder[1:] else "")


def _place(target: Target, score: float) -> tuple[str, str]:
    """The kind of verdict, and what to do next."""
    first, goal = target.tiers[0], target.tiers[-1]
    missed = [tier for tier in target.tiers if not target.reaches(score, tier.limit)]
    if not missed:
        return "passed", f"That reaches the goal, {target.label(goal)}."
    if not target.reaches(score, target.chance + LEARNING * (first.limit - target.chance)):
        guess = f"{target.chance:{target.style}}"
        words = f"It has hardly learnt: guessing scores {guess}. {target.if_stuck}".strip()
        return "no-learning", f"{words} {first.advice}".strip()
    if missed == [goal] and first is not goal:
        words = f"Nearly there: the goal is {target.label(goal)}."
        return "nearly", f"{words} {goal.advice}".strip()
    words = f"It learns, but not yet enough: aim next for {target.label(missed[0])}."
    return "short", f"{words} {missed[0].advice}".strip()


def _is_finite(result: Any) -> bool:
    arrays = (as_numbers(part.got) for part in parts(result, result))
    return all(np.isfinite(array).all() for array in arrays if array is not None)
