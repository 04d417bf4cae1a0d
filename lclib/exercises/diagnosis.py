"""From an attempt and a key to a verdict that a student can act on."""

import textwrap
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from lclib.exercises.attempt import Attempt, Outcome, attempt
from lclib.exercises.credit import right_parts
from lclib.exercises.data import Function
from lclib.exercises.forms import WrongForm
from lclib.exercises.generic import generic_mistake
from lclib.exercises.key import Key
from lclib.exercises.known import known_mistake
from lclib.exercises.result import Result, fingerprint_of
from lclib.exercises.standing import standing
from lclib.exercises.target import AnyKey, Target

PRECISION = (
    "This is right but for rounding, and here precision is the point. Compute in `float64`, "
    "not `float32`, and avoid subtracting numbers that are nearly equal."
)


def judge(key: AnyKey, answer: Callable[..., Any]) -> Result:
    """Try an answer on the cases of a key, and say too which parts it has right."""
    made = attempt(answer, key.cases, key.driver, aloud=isinstance(key, Target))
    result = diagnose(key, made)
    if result.kind == "wrong":
        right = [name for name, is_right in right_parts((key, made)).items() if is_right]
        praise = f" Right in every case: `{', '.join(right)}`." * bool(right)
        return replace(result, summary=result.summary + praise)
    return replace(result, code=fingerprint_of(answer)) if result.passed else result


def diagnose(key: AnyKey, attempt: Attempt) -> Result:
    """Judge an attempt at the key's cases."""
    outcomes = attempt.outcomes
    if all(outcome.error == "NotImplementedError" for outcome in outcomes):
        advice = "Replace the line `raise NotImplementedError` with your code, and check again."
        return Result(key.function, "not-attempted", advice)
    if isinstance(key, Target):
        return standing(key, attempt)

    failing = key.failing(outcomes)
    if not failing:
        return Result(key.function, "passed", f"All {len(outcomes)} cases are right.")

    failing.sort(key=lambda i: _size(key.cases[i]))
    lenient = replace(key, double=[False] * len(outcomes))
    if message := known_mistake(key, outcomes):
        kind, sentence, shown = "known", message, failing[0]
    elif key.slack and not any(lenient.fails(i, outcomes[i]) for i in failing):
        kind, sentence, shown = "precision", PRECISION, failing[0]
    else:
        kind, sentence, shown = generic_mistake(key, attempt, failing)
    count = f"{len(failing)} of {len(outcomes)} cases fail. The smallest that shows this:"
    return Result(key.function, kind, sentence, f"{count}\n\n{_case(key, shown, outcomes[shown])}")


def _size(value: Any) -> int:
    if isinstance(value, list | tuple | dict):
        return sum(map(_size, value.values() if isinstance(value, dict) else value))
    return value.size if isinstance(value, np.ndarray) else 1


def _case(key: Key, index: int, outcome: Outcome) -> str:
    """The input, what was expected and what came back."""
    blocks = ["\n".join(_line(f"{n} = ", v) for n, v in zip(key.parameters, key.cases[index]))]
    if outcome.error == WrongForm.__name__:
        blocks.append(outcome.error_text)
    elif outcome.error:
        blocks.append(f"{outcome.where}\n{outcome.error}: {outcome.error_text}".strip())
    else:
        for label, got, expected in key.wrong_parts(index, outcome.value)[:3]:
            blocks.append(f"{label}\n{_line('  expected ', expected)}\n{_line('  got      ', got)}")
    if outcome.changed:
        blocks.append(f"Your code changed {', '.join(key.parameters[i] for i in outcome.changed)}.")
    if outcome.printed.strip():
        blocks.append("Your code printed:\n" + textwrap.indent(outcome.printed.rstrip(), "    "))
    return "\n\n".join(blocks)


def _line(start: str, value: Any) -> str:
    return start + _show(value)[:1000].replace("\n", "\n" + " " * len(start))


def _show(value: Any) -> str:
    if isinstance(value, Function):
        bound = [*map(_show, value.args), *(f"{k}={_show(v)}" for k, v in value.keywords.items())]
        return f"the function {value.name}" + (f", given {', '.join(bound)}" if bound else "")
    if isinstance(value, np.ndarray):
        if value.dtype.kind == "f":
            value = np.where(value == 0, 0, value)  # -0. would look like a difference
        return np.array2string(value, separator=", ", precision=7, threshold=60, max_line_width=70)
    if isinstance(value, float):
        return repr(float(f"{value:z.9g}"))
    if isinstance(value, list | tuple):
        items = [_show(item) for item in value[:60]] + ["..."] * (len(value) > 60)
        between = ",\n" if any("\n" in item for item in items) else ", "
        inside = between.join(items).replace("\n", "\n ")
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    return repr(value)
