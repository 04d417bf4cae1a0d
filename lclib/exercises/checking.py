"""`check`, for the book's own exercises."""

from collections.abc import Callable
from functools import cache
from typing import Any

from lclib.exercises import catalogue
from lclib.exercises.diagnosis import judge
from lclib.exercises.key import Key, make_key
from lclib.exercises.result import Result


def check(answer: Callable[..., Any], name: str | None = None, *, seed: int = 0) -> Result:
    """Try an answer on the exercise's own data, and say what is wrong with it.

    The exercise is found by the function's name, unless `name` is given. Another `seed` draws
    other cases.
    """
    return judge(book_key(function_name(answer, name), seed), answer)


@cache
def book_key(function: str, seed: int) -> Key:
    """The key to one of the book's exercises. It is kept, since a student checks many times."""
    return make_key(catalogue.find(function), [seed])


def function_name(answer: Callable[..., Any], name: str | None) -> str:
    """The function that an answer is meant to be, such as `squared_hinge`."""
    if not callable(answer):
        raise TypeError(
            "check takes the function itself, not its result: check(f), not check(f(x))."
        )
    return (name or getattr(answer, "__name__", repr(answer))).replace("-", "_")
