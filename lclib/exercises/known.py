"""Recognising an exercise's own known mistakes by what they return."""

from typing import Any

import numpy as np

from lclib.exercises.attempt import Outcome
from lclib.exercises.compare import WHOLE, Part, as_numbers, is_compound, parts
from lclib.exercises.key import Key


def known_mistake(key: Key, outcomes: list[Outcome]) -> str | None:
    """The message of the mistake that explains these outcomes best, if one does."""
    outcomes = outcomes[: len(key.mistakes[0][1])] if key.mistakes else []
    if not key.failing(outcomes):
        return None
    right = [Outcome(value) for value in key.expected]
    faults = [_differences(key, i, *pair) for i, pair in enumerate(zip(outcomes, right))]
    overflows = [_overflowed(key, i, outcome) for i, outcome in enumerate(outcomes)]
    ranked = []
    for position, (message, theirs) in enumerate(key.mistakes):
        rank = _rank(key, outcomes, theirs, faults, overflows)
        if rank == (1, 0):
            return message
        if rank:
            ranked.append((rank, position, message))
    return min(ranked)[2] if ranked else None


def _rank(
    key: Key,
    ours: list[Outcome],
    theirs: list[Outcome],
    faults: list[set[str]],
    overflows: list[bool],
) -> tuple[int, int] | None:
    """How closely the outcomes follow one mistake's: lower is closer, and None is not at all."""
    gaps = [_differences(key, i, *pair) for i, pair in enumerate(zip(ours, theirs))]
    if not any(gaps):
        same_changes = all(a.changed == b.changed for a, b in zip(ours, theirs))
        same_errors = all(a.error_text == b.error_text for a, b in zip(ours, theirs))
        # Right values, or an exception every time, say nothing until the details agree too.
        if (not any(faults) and not same_changes) or (
            all(o.error for o in ours) and not same_errors
        ):
            return None
        return 1, (not same_changes) + (not same_errors)

    # The same cases overflow, though one says nan and the other inf or OverflowError.
    apart = [i for i, gap in enumerate(gaps) if gap]
    if all(overflows[i] and _overflowed(key, i, theirs[i]) for i in apart):
        return 2, 0

    # The mistake is in some parts only, such as the gradient, and the others are right.
    faulty, unlike = set().union(*faults), set().union(*gaps)
    if faulty and WHOLE not in faulty | unlike and not faulty & unlike:
        return 3, len(unlike)

    # The mistake explains every number that came back; something else breaks the other cases.
    sound = [i for i, outcome in enumerate(ours) if not outcome.error and not overflows[i]]
    if sum(bool(faults[i]) for i in sound) >= 2 and not any(gaps[i] for i in sound):
        return 4, 0
    return None


def _differences(key: Key, case: int, ours: Outcome, theirs: Outcome) -> set[str]:
    """The labels of the parts in which two outcomes differ."""
    if ours.error or theirs.error:
        return set() if ours.error == theirs.error else {WHOLE}
    wrong = key.differences(case, ours.value, theirs.value)
    return {WHOLE if is_compound(part.expected) else part.label for part in wrong}


def _overflowed(key: Key, case: int, outcome: Outcome) -> bool:
    if outcome.error:
        # What `math.log(0)` says, before Python 3.14 and from then on.
        math_log = outcome.error_text.startswith(("math domain", "expected a positive input"))
        return math_log or outcome.error in ("OverflowError", "ZeroDivisionError")
    return any(blew_up(part, key) for part in key.wrong_parts(case, outcome.value))


def blew_up(part: Part, key: Key) -> bool:
    """Whether the part has a nan where a number belongs, or an inf that is never right there."""
    got, expected = as_numbers(part.got), as_numbers(part.expected)
    if got is None or expected is None or got.shape != expected.shape:
        return False
    strays = got[np.isfinite(expected) & ~np.isfinite(got)]
    if strays.size == 0 or np.isnan(strays).any():
        return strays.size > 0
    return not np.isin(strays, _right_values(part.label, key)).all()


def _right_values(label: str, key: Key) -> list[Any]:
    """Every number that this part should hold, in any of the cases."""
    every = (part for value in key.expected for part in parts(value, value, key.result_names))
    arrays = (as_numbers(part.expected) for part in every if part.label == label)
    return [number for array in arrays if array is not None for number in array.flat]
