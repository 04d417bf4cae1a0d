"""Decide whether training failed, and why.

A high loss proves nothing: the problem may be hard, or the run short on purpose. So a suspect is
put to the test. Train again with that one thing mended, and blame it only if that does far better.
"""

from __future__ import annotations

from collections import deque
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lclib._support.estimator import LinearModel
from lclib._support.inputs import Array, some_rows
from lclib.scaling import odd_features, standardise

if TYPE_CHECKING:
    from lclib.training import DescentClassifier

RESCALE = "Standardise the features with lclib.standardise, or divide pixels by 255."


class TrainingError(ValueError):
    """Training blew up or learnt too little. The message says what to change."""


class Result(NamedTuple):
    """How a model does on its training data."""

    loss: float  # E, weight decay included
    error: float  # each class counts the same, so that a rare one cannot be ignored unseen
    chance: float  # the error of guessing

    @property
    def guesses(self) -> bool:
        return self.error > self.chance - 0.05

    def __str__(self) -> str:
        return f"loss {self.loss:.3g}, {self.error:.1%} error per class"


def diagnose(model: DescentClassifier, curve: list[float], X: Array, y: Array) -> None:
    """Raise `TrainingError` if the scale of the features or the learning rate spoilt a fit."""
    with np.errstate(all="ignore"):
        large, tiny = odd_features(X)
        result = _measure(model, X, y)
    advice = f" Or shrink the features. {RESCALE}" if large.any() else ""
    if not np.isfinite([curve[-1], result.loss]).all():
        raise TrainingError(
            f"Training diverged: the loss overflowed at learning_rate={model.learning_rate_:.3g}. "
            f"Lower it, or leave it at None.{advice}"
        )

    # The likeliest suspect goes first.
    bold = model.learning_rate and model.learning_rate > 1.5 * _default_rate(model, X, y)
    rose = max(curve[-1], result.loss) > 1.2 * min(curve) + 0.02
    if bold:
        _try_lower_rate(model, result, X, y, advice)
    if large.any() or tiny.any():
        _try_rescaling(model, result, X, y, large | tiny)
    if not bold and (rose or result.guesses):
        _try_lower_rate(model, result, X, y, advice)


def _try_rescaling(
    model: DescentClassifier, result: Result, X: Array, y: Array, odd: Array
) -> None:
    mended = X.copy()
    mended[:, odd] = standardise(X[:, odd])
    trial = _trial(model, mended, y, most=model.learning_rate or np.inf)
    other = _measure(trial, mended, y)
    learned = other.error < max(0.5, result.error - 0.03)  # or the run is too short to tell
    if learned and _far_worse(result, other, model):
        j = max(np.flatnonzero(odd), key=lambda j: abs(np.log(np.abs(X[:, j]).max())))
        raise TrainingError(
            f"Training failed because the features are badly scaled: column {j} runs from "
            f"{X[:, j].min():.6g} to {X[:, j].max():.6g}. It ended at {result}; rescaled features "
            f"reach {other}. {RESCALE}"
        )


def _try_lower_rate(
    model: DescentClassifier, result: Result, X: Array, y: Array, advice: str
) -> None:
    trial = _trial(model, X, y, most=model.learning_rate_ / 3)
    other = _measure(trial, X, y)
    if _far_worse(result, other, model):
        raise TrainingError(
            f"Training failed because learning_rate={model.learning_rate_:.3g} is too high. It "
            f"ended at {result}; learning_rate={trial.learning_rate_:.3g} with the cosine schedule "
            f"reaches {other}. Lower the learning rate.{advice}"
        )


def _default_rate(model: DescentClassifier, X: Array, y: Array) -> float:
    default = replace(model, learning_rate=None, schedule="cosine")
    return next(default.steps(X, y)).learning_rate_


def _trial(model: DescentClassifier, X: Array, y: Array, most: float) -> DescentClassifier:
    """Train for as long again, at a safe and falling rate that is no higher than `most`."""
    rate = min(most, _default_rate(model, X, y))
    trial = replace(model, learning_rate=rate, schedule="cosine")
    return deque(trial.steps(X, y, every=model.step_), maxlen=1)[0]


def _measure(model: DescentClassifier, X: Array, y: Array) -> Result:
    rows = some_rows(len(X), 3000)
    X, y = X[rows], y[rows]
    wrong = model.predict(X) != y
    errors = [wrong[y == c].mean() for c in np.unique(y)]
    return Result(model.objective(X, y), float(np.mean(errors)), 1 - 1 / len(errors))


def _far_worse(result: Result, other: Result, model: DescentClassifier) -> bool:
    if model.loss == "perceptron":  # its minimum is w = 0, so only the mistakes count
        # A line that can't separate the classes ends anywhere, so a better one may be mere luck.
        one_answer = np.isclose(result.error, result.chance)
        if one_answer or (result.guesses and not isinstance(model, LinearModel)):
            return other.error < result.chance - 0.2
        return other.error < 0.2 and result.error > 2 * other.error + 0.05
    more_mistakes = result.error > 1.1 * other.error + 0.03
    return result.loss > (1.05 * other.loss + 0.01 if more_mistakes else 2 * other.loss + 0.1)
