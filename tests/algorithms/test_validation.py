import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.model_selection import cross_val_score

from lclib import PolynomialRegression, datasets
from lclib.regression import mean_squared_error
from lclib.validation import cross_validate, k_fold, split


def test_a_split_shuffles_and_keeps_pairs_together():
    frame = pd.DataFrame({"x": range(10)}, index=range(100, 110))
    train, held = split(frame, list(range(10)), 0.3)
    assert len(held.y) == 3 and held.X["x"].tolist() == held.y.tolist()
    assert sorted([*held.y, *train.y]) == list(range(10)) != [*held.y, *train.y]


def test_each_row_validates_once_and_never_trains_its_own_fold():
    folds = k_fold(11, 3)
    assert [len(held) for _, held in folds] == [4, 4, 3]
    assert sorted(np.concatenate([held for _, held in folds])) == list(range(11))
    assert all(sorted([*train, *held]) == list(range(11)) for train, held in folds)


def test_cross_validation_matches_scikit_learn():
    (x, t), model = datasets.sine(30), PolynomialRegression(3)
    assert_allclose(cross_validate(model, x, t), cross_val_score(model, x, t, cv=k_fold(30)))
    expected = cross_val_score(model, x, t, cv=k_fold(30), scoring="neg_mean_squared_error")
    assert_allclose(cross_validate(model, x, t, metric=mean_squared_error), -expected)
    assert not hasattr(model, "weights_")


def test_bad_input():
    with pytest.raises(ValueError, match="empty"):
        split([1, 2, 3], [1, 2, 3], 1.0)
    with pytest.raises(ValueError, match="3 samples"):
        split([1, 2, 3], [1, 2])
    with pytest.raises(ValueError, match="only 3 samples"):
        k_fold(3, 4)
