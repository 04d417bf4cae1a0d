"""What all models share: their options, their inputs, and scikit-learn's conventions.

A model is a dataclass whose fields are its options. What ``fit`` learns is kept in attributes
that end in an underscore, and those are set only once the fit has succeeded.
"""

from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np

from lclib._support.inputs import Array, as_features, check_option


@dataclass(eq=False)
class Model:
    """The base of all models."""

    _estimator_type = "regressor"  # scikit-learn before 1.6 reads this, and not the tags

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the options by name."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **params: Any) -> Self:
        """Change options for the next ``fit``."""
        for name in params:
            check_option("option", name, self.get_params())
        vars(self).update(params)
        return self

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so lclib does not depend on it.
        from sklearn.utils import ClassifierTags, RegressorTags, Tags, TargetTags

        if self._estimator_type == "classifier":
            return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())
        return Tags("regressor", TargetTags(required=True), regressor_tags=RegressorTags())

    def _remember(self, X: Any, classes: Array) -> None:
        """Note the classes and the columns of the training data, as the user gave it."""
        self.classes_ = classes
        self.n_features_in_ = np.shape(X)[1]
        self._columns = list(getattr(X, "columns", []))

    def _require_fitted(self) -> None:
        if not hasattr(self, "n_features_in_"):
            raise ValueError(f"This {type(self).__name__} is not fitted yet. Call fit first.")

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
