"""Exercises that say what went wrong.

A student needs `check`, `borrow`, `drill`, `quiz` and `practice`. The other names are the form in
which exercises are written, in `lclib.exercises.definitions` or in an instructor's folder.
"""

from lclib.exercises.checking import borrow, check
from lclib.exercises.drills.displaying import drill
from lclib.exercises.drills.form import Drill, Step
from lclib.exercises.drills.homework import own_drills
from lclib.exercises.forms import (
    Array,
    Cases,
    Code,
    Coding,
    Goal,
    Mistake,
    Paper,
    Quiz,
    Rng,
    Tier,
    WrongForm,
    lab,
)
from lclib.exercises.practising.presenting import practice
from lclib.exercises.quizzes import quiz
from lclib.exercises.result import Result
from lclib.exercises.sealed import self_checks

__all__ = [
    "Array",
    "Cases",
    "Code",
    "Coding",
    "Drill",
    "Goal",
    "Mistake",
    "Paper",
    "Quiz",
    "Result",
    "Rng",
    "Step",
    "Tier",
    "WrongForm",
    "borrow",
    "check",
    "drill",
    "lab",
    "practice",
    "own_drills",
    "quiz",
    "self_checks",
]
