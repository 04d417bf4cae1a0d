"""What each chapter's tests ask of `check`."""

import re

from lclib.exercises import catalogue, check
from lclib.exercises.key import spoiled


def accepted(answer, name):
    """A right answer passes, on the cases of two seeds."""
    for seed in range(2):
        result = check(answer, name, seed=seed)
        assert result.passed, f"seed {seed}: {result.message}"


def named(answer, name, words):
    """A wrong answer fails, with these words in the message."""
    result = check(answer, name)
    assert not result.passed, f"{name} accepts a wrong answer"
    unquoted = re.sub(
        r"(?m)^Line .*:\n    .*", "", result.message
    )  # a test's own line has the words
    assert words in unquoted, result.message


def spoilt(name, edits):
    """An exercise's solution, with a slip written into it."""
    return spoiled(catalogue.find(name), edits).build()
