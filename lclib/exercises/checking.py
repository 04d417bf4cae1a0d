"""`check` and `borrow`, for the book's own exercises."""

from collections.abc import Callable
from functools import cache
from typing import Any

from lclib.exercises import catalogue, source
from lclib.exercises.result import Result
from lclib.exercises.steps import judge_step, on_loan
from lclib.exercises.target import AnyKey, key_for


def check(answer: Callable[..., Any], name: str | None = None, *, seed: int = 0) -> Result:
    """Try an answer on the exercise's own data, and say what is wrong with it.

    The exercise is found by the function's name, unless `name` is given. Another `seed` draws
    other cases.
    """
    function = function_name(answer, name)
    return judge_step(function, answer, lambda step: book_key(step, seed), lends=True)


def borrow(name: str) -> Callable[..., Any]:
    """The book's version of one step of a lab, so that you can go on: `f = borrow("f")`."""
    exercise = catalogue.find(name)
    return on_loan(exercise.function, source.program(exercise.solution))


@cache
def book_key(function: str, seed: int) -> AnyKey:
    """The key to one of the book's exercises. It is kept, since a student checks many times."""
    return key_for(catalogue.find(function), seed)


def function_name(answer: Callable[..., Any], name: str | None) -> str:
    """The function that an answer is meant to be, such as `squared_hinge`."""
    if not callable(answer):
        raise TypeError(
            "check takes the function itself, not its result: check(f), not check(f(x))."
        )
    return (name or getattr(answer, "__name__", repr(answer))).replace("-", "_")
