"""Exercises that say what went wrong.

A student needs `check` and `quiz`. The other names are the form in which exercises are written,
in `lclib.exercises.definitions` or in an instructor's own folder.
"""

from lclib.exercises.checking import check
from lclib.exercises.forms import Array, Cases, Coding, Mistake, Paper, Quiz, Rng, WrongForm
from lclib.exercises.quizzes import quiz
from lclib.exercises.result import Result
from lclib.exercises.sealed import self_checks

__all__ = [
    "Array",
    "Cases",
    "Coding",
    "Mistake",
    "Paper",
    "Quiz",
    "Result",
    "Rng",
    "WrongForm",
    "check",
    "quiz",
    "self_checks",
]
