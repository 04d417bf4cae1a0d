"""What all classifiers share: scores become classes, by their sign or by argmax."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lclib._support.estimator import Model
from lclib._support.inputs import Array, as_labels_like


class TrainingError(ValueError):
    """Training failed. The message says what to change."""


class Classifier(Model, ABC):
    """A model that gives each class a score."""

    _estimator_type = "classifier"  # for scikit-learn

    @abstractmethod
    def decision_function(self, X: ArrayLike) -> Array:
        """Return the scores: (n,) for two classes, positive for ``classes_[1]``; else (n, k)."""

    def predict(self, X: ArrayLike) -> Array:
        """Return the (n,) classes: by the score's sign, with sgn(0) = +1, or by argmax."""
        a = self.decision_function(X)
        return self.classes_[(a >= 0).astype(int) if a.ndim == 1 else a.argmax(axis=1)]

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """Return the accuracy: the fraction of the samples that are classified correctly."""
        predicted = self.predict(X)
        return float(np.mean(predicted == as_labels_like(y, len(predicted), self.classes_)))


class LinearModel(Classifier):
    """A classifier whose scores are linear in the features."""

    weights_: Array
    bias_: Any  # a float for two classes, else (k,)

    def decision_function(self, X: ArrayLike) -> Array:
        """Return a = X W + b: (n,) for two classes, positive for ``classes_[1]``; else (n, k)."""
        return self._features(X) @ self.weights_ + self.bias_
