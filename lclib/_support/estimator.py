"""What all models share: their options, their inputs, and scikit-learn's conventions.

A model is a dataclass whose fields are its options. What ``fit`` learns is kept in attributes
that end in an underscore, and those are set only once the fit has succeeded.
"""

from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from lclib._support.inputs import Array, as_features, as_labels, check_option


@dataclass(eq=False)
class Model:
    """The base of all models."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the options by name."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **params: Any) -> Self:
        """Change options for the next ``fit``."""
        for name in params:
            check_option("option", name, self.get_params())
        vars(self).update(params)
        return self

    def _require_fitted(self) -> None:
        if not hasattr(self, "n_features_in_"):
            raise ValueError(f"This {type(self).__name__} is not fitted yet. Call fit first.")

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so lclib does not depend on it.
        from sklearn.utils import ClassifierTags, RegressorTags, Tags, TargetTags

        if isinstance(self, Classifier):
            return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())
        return Tags("regressor", TargetTags(required=True), regressor_tags=RegressorTags())


class Classifier(Model):
    """The base of all classifiers. A subclass supplies ``fit`` and ``_activations``."""

    def decision_function(self, X: ArrayLike) -> Array:
        """Return the scores: (n,) for two classes, positive for ``classes_[1]``; else (n, k)."""
        return self._activations(self._features(X))

    def predict(self, X: ArrayLike) -> Array:
        """Return the (n,) classes: by the score's sign, with sgn(0) = +1, or by argmax."""
        a = self.decision_function(X)
        return self.classes_[(a >= 0).astype(int) if a.ndim == 1 else a.argmax(axis=1)]

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """Return the accuracy: the fraction of the samples that are classified correctly."""
        predicted = self.predict(X)
        y = as_labels(y, len(predicted))
        if (y.dtype.kind in "UT") != (predicted.dtype.kind in "UT"):
            raise ValueError(f"y has labels like {y[0].item()!r}; the classes are {self.classes_}.")
        return float(np.mean(predicted == y))

    def _activations(self, X: Array) -> Array:
        raise NotImplementedError

    def _remember(self, X: Any, classes: Array) -> None:
        """Note the classes and the columns of the training data, as the user gave it."""
        self.classes_ = classes
        self.n_features_in_ = np.shape(X)[1]
        self._columns = list(getattr(X, "columns", []))

    def _features(self, X: Any) -> Array:
        """Check X against the training data. A data frame's columns are matched by name."""
        self._require_fitted()
        columns = list(getattr(X, "columns", []))
        if columns and self._columns and columns != self._columns:
            if set(columns) != set(self._columns):
                raise ValueError(f"X has the columns {columns}, but fit was given {self._columns}.")
            X = X[self._columns]
        X = as_features(X)
        if X.shape[1] != self.n_features_in_:
            raise ValueError(f"X has {X.shape[1]} features; fit was given {self.n_features_in_}.")
        return X


class LinearModel(Classifier):
    """A classifier whose activations are ``a = X @ weights_ + bias_``."""

    weights_: Array
    bias_: Any  # a float for two classes, else (k,)

    def _activations(self, X: Array) -> Array:
        return X @ self.weights_ + self.bias_
