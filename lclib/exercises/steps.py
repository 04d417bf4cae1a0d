"""A step of a lab calls earlier ones. Those may be borrowed, or be the cause of its failure."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from lclib.exercises.attempt import globals_read
from lclib.exercises.data import Function
from lclib.exercises.diagnosis import judge
from lclib.exercises.result import Result
from lclib.exercises.target import AnyKey

BORROWED = (
    "This is the book's version, so the later steps can go on. Your own code stays above the "
    "`borrow` line: delete that line to try it again."
)


def on_loan(function: str, program: str) -> Callable[..., Any]:
    """The function that a right program defines, marked as not the student's own."""
    lent = Function(function, program).build()
    vars(lent)["borrowed"] = True
    return lent


def judge_step(
    function: str, answer: Callable[..., Any], key_of: Callable[[str], AnyKey], lends: bool
) -> Result:
    """Judge an answer. If it fails and calls an earlier step that does too, blame that one.

    `lends` says whether steps can be borrowed. In an assignment they can't.
    """
    key = key_of(function)
    if _is_borrowed(answer):
        return Result(function, "borrowed", BORROWED)
    result, read = judge(key, answer), globals_read(answer)
    called = [step for step in key.earlier if callable(read.get(step))]
    for step in [] if result.passed else called:
        if not _is_borrowed(read[step]) and not (its := judge(key_of(step), read[step])).passed:
            return _blaming(result, its, lends)
    return result


def _is_borrowed(function: Callable[..., Any]) -> bool:
    return getattr(function, "borrowed", False) is True


def _blaming(result: Result, earlier: Result, lends: bool) -> Result:
    step, unwritten = earlier.function, earlier.kind == "not-attempted"
    fault = "you have not written yet" if unwritten else "does not pass its own check yet"
    way = f"{'Write' if unwritten else 'Mend'} that step first"
    way += ", or borrow it." if lends else "."
    summary = f"It calls your `{step}`, which {fault}. {way}"
    if not lends:
        summary += f" In grading, a right `{step}` takes the place of a wrong one."
    detail = f"With `{step}` as it is: {result.summary}\n\n{result.detail}".replace("`", "").strip()
    return replace(result, kind="earlier", summary=summary, detail="" if unwritten else detail)
