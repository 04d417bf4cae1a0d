import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.preprocessing import StandardScaler

from lclib.scaling import second_moments, standardise

X = np.c_[np.random.default_rng(0).normal((5, -1), (100, 1e-3), (50, 2)), np.full(50, 0.1)]


def test_standardise_matches_scikit_learn():
    assert_allclose(standardise(X), StandardScaler().fit_transform(X), atol=1e-9)
    expected = StandardScaler().fit(X[10:]).transform(X[:10])
    assert_allclose(standardise(X[:10], like=X[10:]), expected, atol=1e-9)
    assert standardise(X.astype(np.float32)).dtype == np.float32


def test_standardise_refuses_other_columns():
    frame = pd.DataFrame(X, columns=list("abc"))
    with pytest.raises(ValueError, match="same columns"):
        standardise(frame[list("cba")], like=frame)
    with pytest.raises(ValueError, match="features"):
        standardise(X, like=X[:, :1])


def test_second_moments_match_the_eigenvalues():
    A = np.c_[X, np.ones(50)]
    eigenvalues = np.linalg.eigvalsh(A.T @ A / 50)
    assert_allclose(second_moments(X), [eigenvalues.max(), eigenvalues.sum()])
