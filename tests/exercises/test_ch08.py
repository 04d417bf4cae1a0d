"""Chapter 8's exercises, answered rightly and wrongly as students would write them."""

from functools import partial

import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge
from sklearn.metrics import r2_score

from lclib.exercises import check
from lclib.exercises.definitions.ch08_regression import lasso_sweep, r_squared
from tests.exercises.verdicts import accepted, named, spoilt


def test_r_squared_by_hand():
    assert r_squared(np.array([0.5, 3, 5.5]), np.array([1, 2, 6])) == pytest.approx(1 - 1.5 / 14)


def test_repeated_sweeps_reach_scikit_learns_lasso():
    rng = np.random.default_rng(0)
    X, w = rng.normal(size=(30, 6)), np.zeros(6)
    t = X @ [2, -3, 0, 0, 1, 0] + rng.normal(0, 0.3, 30)
    for _ in range(100):
        w = lasso_sweep(w, X, t, 6.0)
    assert w == pytest.approx(Lasso(6 / 30, fit_intercept=False, tol=1e-12).fit(X, t).coef_)
    assert (w == 0).any()


def scikit_ridge(X, t, c, lam):
    model = Ridge(alpha=lam).fit(X, t, sample_weight=c)
    return model.coef_, model.intercept_


def normal_equations(X, t, c, lam, corner=0):
    Phi = np.hstack([X, np.ones((len(X), 1))])
    D = np.diag([1] * X.shape[1] + [corner])
    theta = np.linalg.inv(Phi.T @ np.diag(c) @ Phi + lam * D) @ Phi.T @ (c * t)
    return list(theta[:-1]), theta[-1]


def targets_unweighted(X, t, c, lam):
    return normal_equations(X, t / np.sqrt(np.where(c > 0, c, 1)), c, lam)


def ones_unweighted(X, t, c, lam):
    model = Ridge(alpha=lam).fit(X * np.sqrt(c)[:, None], t * np.sqrt(c))
    return model.coef_, model.intercept_


def bias_from_wrong_end(X, t, c, lam):
    w, b = scikit_ridge(X, t, c, lam)
    return np.r_[b, w[:-1]], w[-1]


def by_cases(rho, z, lam):
    if rho > lam:
        return (rho - lam) / z
    return (rho + lam) / z if rho < -lam else 0


def sweep(w, X, t, lam, best=by_cases, stale=False, own=0, copy=list):
    new = copy(w)
    for j, column in enumerate(X.T):
        others = np.array(w if stale else new)
        others[j] *= own
        new[j] = best(column @ (t - X @ others), sum(column**2), lam)
    return new


def sweep_with(best):
    return partial(sweep, best=best)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("r-squared", lambda y, t: r2_score(t, y)),
        ("r-squared", lambda y, t: 1 - np.mean((t - y) ** 2) / np.var(t)),
        ("weighted-ridge", scikit_ridge),
        ("weighted-ridge", normal_equations),
        ("lasso-sweep", sweep),
    ],
)
def test_accepts(name, answer):
    accepted(answer, name)


WRONG = {
    "r-squared": [
        (lambda y, t: np.mean((y - t) ** 2) / np.var(t), "1 minus that"),
        (lambda y, t: 1 - (y - t) @ (y - t) / (t @ t), "not at zero"),
        (lambda y, t: r2_score(y, t), "spread of the outputs"),
        (lambda y, t: 1 - sum((y - t) ** 2) / np.var(t), "a sum by a mean"),
        (lambda y, t: 1 - np.mean((y - t) ** 2) / sum((t - np.mean(t)) ** 2), "a mean by a sum"),
        (lambda y, t: np.clip(r2_score(t, y), 0, 1), "below 0"),
        (lambda y, t: np.corrcoef(t, y)[1, 0] ** 2, "squared correlation"),
        (lambda y, t: 1 - ((y - t.reshape(-1, 1)) ** 2).sum() / len(t) / t.var(), "broadcast"),
    ],
    "weighted-ridge": [
        (lambda X, t, c, lam: scikit_ridge(X, t, c**2, lam), "by c²"),
        (lambda X, t, c, lam: scikit_ridge(X, t, None, lam), "counts the same"),
        (lambda X, t, c, lam: normal_equations(X, t, np.sqrt(c), lam), "√c times"),
        (targets_unweighted, "targets are not"),
        (ones_unweighted, "column of ones is not"),
        (partial(normal_equations, corner=1), "applied to the bias"),
        (lambda X, t, c, lam: scikit_ridge(X, t, c, 0), "left out"),
        (lambda X, t, c, lam: normal_equations(X, t, c, lam / 2), "factor of 2"),
        (lambda X, t, c, lam: normal_equations(X, t, c, lam * 2), "factor of 2"),
        (lambda X, t, c, lam: normal_equations(X, t, c, lam**2), "λ²"),
        (lambda X, t, c, lam: normal_equations(X, t, c, lam * len(t)), "is a sum"),
        (lambda X, t, c, lam: scikit_ridge(X, t, c / sum(c), lam), "is a sum"),
        (bias_from_wrong_end, "wrong end"),
    ],
    "lasso-sweep": [
        (partial(sweep, stale=True), "old `w`"),
        (partial(sweep, copy=np.zeros_like), "starts from zero"),
        (partial(sweep, own=1), "own contribution"),
        (partial(sweep, copy=np.asarray), "changed its argument `w`"),
        (sweep_with(lambda rho, z, lam: (rho - lam * np.sign(rho)) / z), "past zero"),
        (sweep_with(lambda rho, z, lam: max(0, (rho - lam) / z)), "negative too"),
        (sweep_with(lambda rho, z, lam: by_cases(rho, 1, lam)), "unit length"),
        (sweep_with(lambda rho, z, lam: by_cases(rho / z, 1, lam)), "Shrink before"),
        (sweep_with(lambda rho, z, lam: rho / z), "left out"),
        (sweep_with(lambda rho, z, lam: by_cases(2 * rho, 2 * z, lam)), "factor of 2"),
        (sweep_with(lambda rho, z, lam: by_cases(rho, z, 2 * lam)), "factor of 2"),
        (lambda w, X, t, lam: sweep(w, X, t, lam * len(t)), "is a sum"),
        (sweep_with(lambda rho, z, lam: rho / (z + lam)), "ridge's update"),
    ],
}


@pytest.mark.parametrize(
    ("name", "answer", "words"), [(name, *row) for name, rows in WRONG.items() for row in rows]
)
def test_names_the_mistake(name, answer, words):
    named(answer, name, words)


# Slips that only some inputs expose: an old piece of the solution, and what replaces it.
SLIPS = {
    "r-squared": [
        {"/ spread": "/ (spread + 1e-8)"},
        {"/ spread": "/ (spread + 1e-10)"},
        {"    return": "    if np.isclose(spread, 0): return 0.0\n    return"},
        {"    return": "    if np.isclose(left_over, 0): return 1.0\n    return"},
        {"    return": "    if np.allclose(y, t): return 1.0\n    return"},
        {"    return": "    if np.allclose(t, t[0]): return 0.0\n    return"},
        {"    return": "    if y.std() == 0: return 0.0\n    return"},
        {"    return": "    if len(t) < 3 and left_over < spread: return 1.0\n    return"},
        {"1 - left_over / spread": "max(-1000, 1 - left_over / spread)"},
    ],
    "weighted-ridge": [
        {"    n, d =": "    lam = max(lam, 1e-6); n, d ="},
        {"    n, d =": "    lam = lam or 1e-8; n, d ="},
        {"    n, d =": "    c = c + 1e-6; n, d ="},
        {"    n, d =": "    c = np.minimum(c, 10); n, d ="},
        {"    n, d =": "    c = c * (c > 0.05); n, d ="},
        {"    n, d =": "    c = c * (c > 0.001); n, d ="},
        {"    n, d =": "    lam = min(lam, 100); n, d ="},
        {"    n, d =": "    X, t, c = (X[:30], t[:30], c[:30]); n, d ="},
        {"    n, d =": "    lam = lam * (lam > 1e-5); n, d ="},
        {"    n, d =": "    assert len(X) > X.shape[1]; n, d ="},
        {"(rows, targets)": "(rows, targets, rcond=1e-3)"},
    ],
    "lasso-sweep": [
        {"/ (column @ column)": "/ (column @ column + 1e-10)"},
        {"        rest =": "        if column @ column < 1e-8: continue\n        rest ="},
        {"        rest =": "        if column @ column < 1e-6: continue\n        rest ="},
        {"        rest =": "        if column.std() == 0: continue\n        rest ="},
        {"    return": "    new[abs(new) < 1e-6] = 0; return"},
        {"    return": "    new = new.round(6); return"},
        {"    return": "    new = np.clip(new, -1000, 1000); return"},
        {"range(len(w))": "range(min(len(w), 12))"},
        {"    return": "        if new[j] == w[j]: break\n    return"},
    ],
}


@pytest.mark.parametrize(("name", "edits"), [(n, edits) for n in SLIPS for edits in SLIPS[n]])
def test_a_rare_slip_fails(name, edits):
    assert not check(spoilt(name, edits), name).passed
