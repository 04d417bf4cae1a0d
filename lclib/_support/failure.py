"""The two ways in which training fails: it diverges, or the penalty leaves nothing to learn.

A high loss alone is no failure: the problem may be hard, or the run short on purpose.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lclib._support.columns import mean_and_deviation, odd_features
from lclib._support.inputs import Array, as_floats, as_labels, some_rows

RESCALE = "Standardise the features with lclib.standardise"
NOTHING = "The model learnt nothing: the features are so small that no weight is worth its penalty."


class TrainingError(ValueError):
    """Training diverged, or the features are too small to learn from. It says what to change."""


@np.errstate(all="ignore")
def check_descent(model: Any, curve: list[float], X: ArrayLike, y: ArrayLike) -> None:
    """Raise `TrainingError` if the run that gave this model and this curve of losses failed."""
    x = as_floats(X)
    rows = some_rows(len(x), 1000)  # those on which the curve began
    x, y = x[rows], as_labels(y, len(x))[rows]
    if not math.isfinite(curve[-1]):
        raise _diverged(model, x, "the loss overflowed")
    if model.learning_rate:  # at the automatic rate, only a wild sample makes the loss rise
        _check_rise(model, curve, x, y)
    _check_penalty(model, x, y)


def check_svm(X: Array, a: Array) -> None:
    """Raise `TrainingError` if the features are too small for the SVM's activations a to vary."""
    if np.ptp(a) < 0.1 and 0 < mean_and_deviation(X)[1].max() < 0.003:
        raise TrainingError(f"{NOTHING} {RESCALE}, or leave C at None.")


def _check_rise(model: Any, curve: list[float], X: Array, y: Array) -> None:
    start, end = curve[0], model.objective(X, y)
    # The perceptron loss is lowest at W = 0, so it may rise in a sound run.
    if not end < (math.inf if model.loss == "perceptron" else 2 * start):
        raise _diverged(model, X, f"the loss went from {start:.3g} to {end:.3g}")
    if max(curve) > 2 * start > 0 and len(set(model.predict(X))) == 1:
        leap = f"the loss leapt from {start:.3g} to {max(curve):.3g}"
        raise _diverged(model, X, f"{leap}, and now every sample gets the same class")


def _check_penalty(model: Any, X: Array, y: Array) -> None:
    mean, deviation = mean_and_deviation(X)
    # A large λ on features of a usual size is the user's choice, and no failure.
    faint = (deviation > 0) & (deviation < min(math.sqrt(model.weight_decay), 0.01))
    if not faint.any():
        return
    only_faint = faint.sum() == np.count_nonzero(deviation)
    if only_faint and model.decision_function(X).std(axis=0).max() < 0.1:
        raise TrainingError(f"{NOTHING} {RESCALE}, or lower weight_decay.")

    # Among larger features, a faint one is missed if it would tell where the mistakes are.
    mistakes = 1.0 * (model.predict(X)[:, None] == model.classes_) - (y[:, None] == model.classes_)
    tells = np.abs(mistakes.T @ ((X - mean)[:, faint] / deviation[faint])).max(axis=0) / len(X)
    if tells.max() > max(0.15, 3 / math.sqrt(len(X))):
        j = int(np.flatnonzero(faint)[tells.argmax()])
        raise TrainingError(
            f"The model could not use column {model._columns[j] if model._columns else j!r}, which "
            f"tells the classes apart: it varies by only {deviation[j]:.2g}, so a useful weight "
            f"costs more than it gains. {RESCALE}, or lower weight_decay."
        )


def _diverged(model: Any, X: Array, symptom: str) -> TrainingError:
    advice = "Lower it, or leave it at None." if model.learning_rate else "Give a lower one."
    if odd_features(X)[0].any():
        advice += f" Or shrink the features. {RESCALE}, or divide pixels by 255."
    return TrainingError(
        f"Training diverged at learning_rate={model.learning_rate_:.3g}: {symptom}. {advice}"
    )
