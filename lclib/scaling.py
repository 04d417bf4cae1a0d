"""The scale of the features, which decides how quickly plain descent can learn."""

import numpy as np
from numpy.typing import ArrayLike

from lclib._support.columns import mean_and_deviation, odd_features, rounding, second_moments
from lclib._support.inputs import Array, as_features_like, check_range

__all__ = ["odd_features", "second_moments", "standardise"]


@np.errstate(over="ignore")
def standardise(X: ArrayLike, like: ArrayLike | None = None) -> Array:
    """Subtract each feature's mean and divide by its standard deviation, unless it is constant.

    Both are measured on `like` if it is given: ``standardise(X_test, like=X_train)``.
    """
    X, like = as_features_like(X, like)
    mean, deviation = mean_and_deviation(like)
    Z = X - mean
    Z[(deviation == 0) & (np.abs(Z) <= rounding(like[0]))] = 0  # 0.1 + 0.2 counts as 0.3
    Z /= np.where(deviation > 0, deviation, 1)
    return check_range(Z.astype(X.dtype, copy=False))
