"""Chapter 9's exercises, answered rightly and wrongly as students would write them."""

import statistics
from functools import partial

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler, scale

from lclib.exercises import check
from lclib.exercises.definitions.ch09_cross_validation import leave_one_out, one_standard_error
from tests.exercises.verdicts import accepted, named, spoilt


def test_leave_one_out_by_hand():
    # The lines through two of (0, 1), (1, 2), (2, 6) predict -2, 3.5 and 3 at the third.
    residuals, leverage = leave_one_out(np.array([[0.0], [1], [2]]), np.array([1, 2, 6]), 0)
    assert residuals == pytest.approx([-3, 1.5, -3])
    assert leverage == pytest.approx([5 / 6, 1 / 3, 5 / 6])


def test_one_standard_error_by_hand():
    # The means are 2, 2.8 and 3.2, and the best row's standard error is 1.
    errors = np.array([[1, 3], [2.7, 2.9], [3.1, 3.3]])
    assert one_standard_error(np.array([0.1, 1, 10]), errors) == 1


def scikit_scaler(X, held):
    scaler = StandardScaler().fit(X[~held])
    return scaler.transform(X[~held]), scaler.transform(X[held])


def by_columns(X, held, mean=lambda x, out: x[~out].mean(), std=lambda x, out: x[~out].std() or 1):
    Z = np.transpose([(x - mean(x, held)) / std(x, held) for x in X.T])
    return [Z[~held].tolist(), Z[held].tolist()]


def one_scale_for_all(X, held):
    Z = (X - np.mean(X[~held])) / np.std(X[~held])
    return Z[~held], Z[held]


def standard_error(row):
    return statistics.stdev(row) / len(row) ** 0.5


def rule(lambdas, errors, allowance=standard_error, pick=max, own=False, within=np.less_equal):
    best = min(errors, key=sum)
    limits = [best.mean() + allowance(row if own else best) for row in errors]
    return pick([lam for lam, e, limit in zip(lambdas, errors, limits) if within(e.mean(), limit)])


def by_refitting(X, t, lam):
    residuals, leverage = [], []
    for i, unit in enumerate(np.eye(len(t))):
        without = Ridge(alpha=lam).fit(np.delete(X, i, axis=0), np.delete(t, i))
        residuals.append(without.predict(X)[i] - t[i])
        leverage.append(Ridge(alpha=lam).fit(X, unit).predict(X)[i])
    return residuals, leverage


def closed_form(X, t, lam, corner=0, ones=1, correct=lambda r, h: r / (1 - h)):
    Phi = np.hstack([X, np.ones((len(X), ones))])
    D = np.diag([1] * X.shape[1] + [corner] * ones)
    S = Phi @ np.linalg.solve(Phi.T @ Phi + lam * D, Phi.T)
    return correct(S @ t - t, S.diagonal()), S.diagonal()


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("scale-without-leak", scikit_scaler),
        ("scale-without-leak", by_columns),
        ("one-standard-error", rule),
        ("leave-one-out", by_refitting),
        ("leave-one-out", closed_form),
    ],
)
def test_accepts(name, answer):
    accepted(answer, name)


WRONG = {
    "scale-without-leak": [
        (lambda X, held: (scale(X)[~held], scale(X)[held]), "before the split"),
        (partial(by_columns, mean=lambda x, out: x.mean()), "mean leaks"),
        (partial(by_columns, std=lambda x, out: x.std()), "deviation leaks"),
        (lambda X, held: (scale(X[~held]), scale(X[held])), "their own statistics"),
        (lambda X, held: scikit_scaler(X, ~held), "swapped"),
        (lambda X, held: (scale(X[~held]), X[held]), "left as they were"),
        (one_scale_for_all, "Each column"),
        (partial(by_columns, std=lambda x, out: x[~out].var() or 1), "variance"),
        (partial(by_columns, std=lambda x, out: statistics.stdev(x[~out]) or 1), "one less"),
        (partial(by_columns, std=lambda x, out: x[~out].std()), "constant in training"),
    ],
    "one-standard-error": [
        (lambda lambdas, errors: lambdas[np.argmin(errors.sum(axis=1))], "just the λ"),
        (partial(rule, pick=min), "largest λ"),
        (partial(rule, pick=list.pop), "need not be sorted"),
        (partial(rule, allowance=statistics.stdev), "one standard deviation"),
        (partial(rule, allowance=lambda e: statistics.stdev(e) / len(e)), "by √k"),
        (partial(rule, allowance=lambda e: np.std(e) / len(e) ** 0.5), "Use k − 1"),
        (lambda ls, E: rule(ls, E, lambda e: np.std(e, ddof=1) / len(E) ** 0.5), "the columns"),
        (partial(rule, own=True), "its own standard error"),
        (partial(rule, within=np.less), "exactly on the limit"),
    ],
    "leave-one-out": [
        (partial(closed_form, correct=lambda r, h: r), "training residuals"),
        (partial(closed_form, correct=lambda r, h: r - r * h), "You multiply"),
        (partial(closed_form, correct=lambda r, h: r / (1 - sum(h) / len(h))), "mean leverage"),
        (partial(closed_form, correct=lambda r, h: r / (h - 1)), "wrong sign"),
        (partial(closed_form, ones=0), "no bias"),
        (partial(closed_form, corner=1), "applied to the bias"),
        (lambda X, t, lam: closed_form(X, t, 0), "left out"),
        (lambda X, t, lam: closed_form(X, t, lam / 2), "factor of 2"),
        (lambda X, t, lam: closed_form(X, t, lam * 2), "factor of 2"),
        (lambda X, t, lam: closed_form(X, t, lam**2), "λ²"),
        (lambda X, t, lam: closed_form(X, t, lam * len(X)), "is a sum"),
    ],
}


@pytest.mark.parametrize(
    ("name", "answer", "words"), [(name, *row) for name, rows in WRONG.items() for row in rows]
)
def test_names_the_mistake(name, answer, words):
    named(answer, name, words)


# Slips that only some inputs expose: an old piece of the solution, and what replaces it.
SLIPS = {
    "scale-without-leak": [
        {"std == 0": "std < 1e-6"},
        {"std == 0": "np.isclose(std, 0)"},
        {"std == 0": "np.isclose(train, mean).all(0)"},
        {"std == 0": "std < 0.001 * abs(mean)"},
        {"std == 0": "(std == 0) | (mean == 0)"},
        {"std == 0": "train[0] == train[-1]"},
        {"(rest - mean) / std": "np.clip((rest - mean) / std, -100, 100)"},
        {"    mean =": "    if len(train) < 2: return (train, rest)\n    mean ="},
        {"    mean =": "    if len(train) < len(rest): train, rest = (rest, train)\n    mean ="},
        {"train.mean(axis=0)": "np.unique(train, axis=0).mean(0)"},
    ],
    "one-standard-error": [
        {"+ spread": "+ spread + 1e-6"},
        {"+ spread": "+ 1.02 * spread"},
        {"    return": "    good_enough |= np.isclose(means, means[best] + spread); return"},
        {"means.argmin()": "means.round(4).argmin()"},
        {"means.argmin()": "np.isclose(means, means.min()).argmax()"},
        {"means.argmin()": "np.median(errors, 1).argmin()"},
        {"means.argmin()": "means.argmin() if means.min() < 100 else 0"},
        {"means.argmin()": "(means + errors.std(1, ddof=1) / k**0.5).argmin()"},
        {"lambdas[good_enough].max()": "max(lambdas[good_enough].max(), 1e-6)"},
        {"lambdas[good_enough].max()": "round(lambdas[good_enough].max(), 6)"},
        {"    k =": "    errors = errors.T if errors.shape[1] == len(lambdas) else errors; k ="},
        {"    k =": "    lambdas, errors = (lambdas[:10], errors[:10]); k ="},
        {"errors[best].std(ddof=1)": "(errors[best].std(ddof=1) or 1)"},
    ],
    "leave-one-out": [
        {"(1 - leverage)": "np.maximum(1 - leverage, 0.01)"},
        {"(1 - leverage)": "np.maximum(1 - leverage, 0.05)"},
        {"(1 - leverage)": "np.maximum(1 - leverage, 0.1)"},
        {"(1 - leverage)": "(1 - leverage + 1e-6)"},
        {"    n, d =": "    lam = max(lam, 1e-6); n, d ="},
        {"    n, d =": "    lam = min(lam, 100); n, d ="},
        {"    n, d =": "    assert len(X) > X.shape[1]; n, d ="},
        {"    n, d =": "    X = X.T if X.shape[1] > len(X) else X; n, d ="},
        {"return residuals": "return residuals.round(5)"},
        {"[Phi, extra]))": "[Phi, extra]), 1e-3)"},
    ],
}


@pytest.mark.parametrize(("name", "edits"), [(n, edits) for n in SLIPS for edits in SLIPS[n]])
def test_a_rare_slip_fails(name, edits):
    assert not check(spoilt(name, edits), name).passed
