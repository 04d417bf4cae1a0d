"""Naming the mistakes that any exercise can meet: signs, factors, shapes, stray variables."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

import numpy as np

from lclib.exercises.attempt import Attempt, Outcome
from lclib.exercises.compare import (
    WHOLE,
    Part,
    as_array,
    as_numbers,
    close,
    is_compound,
    parts,
)
from lclib.exercises.forms import WrongForm
from lclib.exercises.key import Key
from lclib.exercises.known import blew_up

# Each kind of mistake, in words that give away nothing about the case that showed it.
KINDS = {
    "not-attempted": "Not attempted.",
    "global": "It reads a variable of the notebook in place of an argument.",
    "error": "It raises an exception.",
    "none": "It returns None.",
    "structure": "It does not return the parts that were asked for.",
    "transposed": "A result is transposed.",
    "shape": "A result has the wrong shape.",
    "non-finite": "A result holds nan or inf.",
    "sign": "A result has the wrong sign.",
    "too-large": "A result is too large by a fixed factor, such as n or 2.",
    "too-small": "A result is too small by a fixed factor, such as n or 2.",
    "changed": "It changes one of its arguments.",
    "precision": "It is right but for rounding, and this exercise needs double precision.",
    "wrong": "A result has the wrong value.",
    "unscored": "What it returns cannot be scored as a model.",
    "no-learning": "It scores hardly better than guessing.",
    "short": "It learns, but falls well short of the goal.",
    "nearly": "It reaches every tier but the last.",
}
ENOUGH = 30  # failing cases, small and large, in which to look for a pattern


def generic_mistake(key: Key, attempt: Attempt, failing: list[int]) -> tuple[str, str, int]:
    """The kind of mistake, a sentence on it, and the first of the `failing` cases to show it."""
    first = failing[0]
    outcome = attempt.outcomes[first]
    failing = failing[:: 1 + len(failing) // ENOUGH]
    wrong = {
        i: key.wrong_parts(i, attempt.outcomes[i].value)
        for i in failing
        if not attempt.outcomes[i].error
    }
    if outcome.error == WrongForm.__name__:
        return *raised(outcome), first
    if not outcome.error and not wrong[first]:
        return "changed", _changed(key, outcome), first
    if not outcome.error and outcome.value is None:
        return "none", "Your function returned `None`. Is a `return` missing?", first
    if sentence := stray_variable(attempt, outcome):
        return "global", sentence, first
    if outcome.error:
        return *raised(outcome), first
    if sentence := _misordered(key, wrong):
        return "structure", sentence, first
    for part in wrong[first]:
        if found := _form(key, first, part):
            return *found, first
    for part in wrong[first]:
        if blew_up(part, key):
            causes = "an `exp` that overflows, a `log` of 0 or a division by 0"
            return "non-finite", f"{_subject(part)} holds `nan` or `inf`. Look for {causes}.", first
    if outcome.changed:
        return "changed", _changed(key, outcome), first

    part = wrong[first][0]
    if scaled := _factor(key, wrong, part.label):
        return scaled
    # In a small or square case, shapes that do not fit can broadcast to a wrong value.
    for i in failing[1:]:
        if attempt.outcomes[i].error:
            return *raised(attempt.outcomes[i]), i
        for other in wrong[i]:
            if found := _form(key, i, other):
                return *found, i

    sentence = f"{_subject(part)} has the wrong value."
    if attempt.ignored:
        sentence += f" Your function never uses its argument `{attempt.ignored[0]}`."
    return "wrong", sentence, first


def _subject(part: Part) -> str:
    return "The result" if part.label == WHOLE else f"`{part.label}`"


def raised(outcome: Outcome) -> tuple[str, str]:
    """The kind of mistake that an exception is, and a sentence on it."""
    if outcome.error == WrongForm.__name__:
        return "structure", "The check cannot use what your function returned."
    return "error", f"Your code raised `{outcome.error}`."


def _misordered(key: Key, wrong: dict[int, list[Part]]) -> str | None:
    """The order to use, if each wrong part is always the right value of another."""
    for i, faulty in wrong.items():
        for part in faulty:
            misplaced = any(close(part.got, p.expected, key.tolerance(i, p.label)) for p in faulty)
            if not misplaced or part.label not in key.result_names:
                return None
    return f"The parts are in the wrong order. Return `{', '.join(key.result_names)}`."


def _changed(key: Key, outcome: Outcome) -> str:
    name = key.parameters[outcome.changed[0]]
    return (
        f"Your function changed its argument `{name}`, so the caller's data is no longer what it "
        "was. `-=`, `a[...] = `, `.sort()` and `.pop()` write into the original: work on a copy."
    )


def stray_variable(attempt: Attempt, outcome: Outcome) -> str | None:
    """A sentence on a variable that the answer reads in place of an argument, if it does."""
    undefined = re.match(r"name '(\w+)' is not defined", outcome.error_text)
    if attempt.outside:
        name, what = attempt.outside[0], "a variable of the notebook"
    elif outcome.error == "NameError" and undefined and attempt.ignored:
        name, what = undefined[1], "which is not one of its arguments"
    else:
        return None
    unused = f", and never uses its argument `{attempt.ignored[0]}`" if attempt.ignored else ""
    return (
        f"Your function reads `{name}`, {what}{unused}. "
        "The check brings its own data, so take everything from the arguments."
    )


def _form(key: Key, case: int, part: Part) -> tuple[str, str] | None:
    """A fault in how the part is built, as opposed to its values."""
    subject, got, expected = _subject(part), as_array(part.got), as_array(part.expected)
    if isinstance(part.expected, dict):
        return "structure", f"{subject} should be a dict with the keys `{list(part.expected)}`."
    if is_compound(part.expected):
        names = key.result_names if part.label == WHOLE else []
        listed = f": `{', '.join(names)}`" if names else ""
        return "structure", f"{subject} should have {len(part.expected)} parts{listed}."
    if expected is None:
        return None
    if got is None:
        return "structure", f"{subject} should be {_shape(expected)}."
    if expected.ndim == 2 and close(got.T, expected, key.tolerance(case, part.label)):
        return "transposed", f"{subject} is transposed: its rows should be its columns."
    if got.shape != expected.shape and not (got.ndim == 1 and _is_a_selection(key, part.label)):
        sentence = f"{subject} has the wrong shape: it is {_shape(got)}, not {_shape(expected)}."
        if expected.ndim == 0 and got.ndim == 1:
            sentence += " Is a `sum` or `mean` missing, or an index?"
        elif got.ndim > expected.ndim:
            sentence += " Shapes `(n,)` and `(n, 1)` differ, and broadcast together to `(n, n)`."
        elif got.ndim < expected.ndim and got.size == expected.size:
            sentence += " An axis must stay even when its length is 1. Look for a `squeeze`, or"
            sentence += " a `sum` or `mean` without `axis`."
        elif got.ndim == 0:
            sentence += " A `sum` or `mean` without `axis` runs over the whole array."
        return "shape", sentence
    return None


@lru_cache(maxsize=32)  # it reads every case, and is asked for each that fails
def _is_a_selection(key: Key, label: str) -> bool:
    """Whether the part is a list whose length depends on the arguments' values."""
    shapes: dict[str, set[tuple[int, ...]]] = {}
    for case, value in zip(key.cases, key.expected):
        sizes = repr([a.shape if isinstance(a, np.ndarray) else a for a in case])
        its = (p.expected for p in parts(value, value, key.result_names) if p.label == label)
        shapes.setdefault(sizes, set()).update(map(np.shape, its))
    return any(len(found) > 1 and {*map(len, found)} == {1} for found in shapes.values())


def _shape(array: np.ndarray) -> str:
    return f"an array of shape `{array.shape}`" if array.ndim else "a single value"


def _factor(key: Key, wrong: dict[int, list[Part]], label: str) -> tuple[str, str, int] | None:
    """A factor that turns the right values into these, in most of the cases that fail."""
    same_part = {i: part for i, faulty in wrong.items() for part in faulty if part.label == label}
    fits: dict[tuple[str, str], list[int]] = {}
    for i, part in same_part.items():
        got, tolerance = as_numbers(part.got), key.tolerance(i, label)
        counts = np.asarray(part.expected).dtype.kind != "f"  # 2 for 1 is not twice too much
        for kind, words, factor in islice(_factors(key, key.cases[i]), 1 if counts else None):
            if got is not None and close(got / factor, part.expected, tolerance):
                fits.setdefault((kind, f"{_subject(part)} {words}"), []).append(i)
    best = max(fits, key=lambda found: len(fits[found]), default=None)
    by_chance = min(2, len(key.cases) // 10)  # among many cases, so many may fit by chance
    if best is None or len(fits[best]) <= max(len(same_part) / 2, by_chance):
        return None
    return *best, fits[best][0]


def _factors(key: Key, case: tuple[Any, ...]) -> Iterator[tuple[str, str, float]]:
    yield "sign", "has the wrong sign: it is minus the right one.", -1
    yield "too-large", "is 2 times too large.", 2
    yield "too-small", "is 2 times too small.", 0.5
    arrays = [(n, a) for n, a in zip(key.parameters, case) if isinstance(a, np.ndarray) and a.size]
    for name, array in sorted(arrays, key=lambda pair: -pair[1].ndim):
        for axis, size in enumerate(array.shape):
            n = f"where n is `{name}.shape[{axis}]`"
            yield "too-large", f"is n times too large, {n}. Is it a sum in place of a mean?", size
            yield "too-small", f"is n times too small, {n}. Is there one 1/n too many?", 1 / size
