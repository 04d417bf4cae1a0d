import statistics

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


@pytest.mark.parametrize(("dtype", "largest"), [(np.float32, 30), (np.float64, 290)])
def test_standardise_matches_exact_arithmetic_at_any_magnitude(dtype, largest):
    rng = np.random.default_rng(0)
    for _ in range(60):
        offset = rng.choice([-1, 0, 1]) * 10 ** rng.uniform(0, np.finfo(dtype).precision - 2)
        x = ((rng.normal(size=20) + offset) * 10 ** rng.uniform(-largest, largest)).astype(dtype)
        mean, deviation = statistics.mean(x.tolist()), statistics.pstdev(x.tolist())
        Z = standardise(x[:, None])
        assert Z.dtype == dtype
        assert_allclose(
            Z[:, 0], (x.astype(float) - mean) / deviation, atol=1e-6 + abs(offset) * 3e-16
        )


def test_many_float32_values_far_from_zero():
    Z = standardise(np.random.default_rng(0).normal(48.85, 0.01, (100_000, 2)).astype(np.float32))
    assert_allclose([Z.mean(axis=0, dtype=float), Z.std(axis=0, dtype=float) - 1], 0, atol=1e-6)


def test_a_column_that_varies_only_by_rounding_is_constant():
    like = np.array([[0.1 + 0.2], [0.3], [0.3]])
    assert_allclose(standardise([[0.31]], like=like), [[0.01]])
    assert not standardise(like * 2.0**70).any()
    assert not standardise(np.float32([[0.3], [np.nextafter(np.float32(0.3), 1)]])).any()


def test_a_result_too_large_to_hold_is_an_error():
    with pytest.raises(ValueError, match="Column 1 .* float32"):
        standardise(np.float32([[0, 1e30]]), like=[[0, 0], [1, 1e-30]])
