import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as theirs
from sklearn.calibration import calibration_curve

from lclib import metrics

T, SCORES = [1, 0, 1, 0, 1, 0], [0.9, 0.7, 0.7, 0.4, 0.2, 0.1]
SCORED = [
    metrics.counts_by_threshold,
    metrics.roc_curve,
    metrics.roc_auc,
    metrics.precision_recall_curve,
    metrics.average_precision,
    metrics.calibration,
]


def draws(count=25):
    """Both classes, at any balance, with scores that range from all tied to all distinct."""
    rng = np.random.default_rng(0)
    for i in range(count):
        t = rng.permutation(np.r_[0, 1, rng.random(rng.integers(60)) < rng.random()])
        scores = ((rng.random(len(t)) + 0.3 * t) / 1.3).round([0, 1, 2, 12, -1][i % 5])
        yield t, scores


def test_by_hand():
    y = np.array(SCORES) >= 0.4
    assert metrics.confusion_matrix(T, y).tolist() == [[1, 2], [1, 2]]
    assert metrics.precision_recall(T, y) == (2 / 4, 2 / 3)
    assert metrics.roc_auc(T, SCORES) == pytest.approx((3 + 2.5 + 1) / 9)
    assert metrics.average_precision(T, SCORES) == pytest.approx((1 + 2 / 3 + 3 / 5) / 3)
    expected = [[0.7 / 3, 2.3 / 3], [1 / 3, 2 / 3], [3, 3]]
    np.testing.assert_allclose(metrics.calibration(T, SCORES, 2), expected)


def test_rankings_agree_with_scikit_learn():
    for t, scores in draws():
        assert metrics.roc_auc(t, scores) == pytest.approx(theirs.roc_auc_score(t, scores))
        expected = theirs.average_precision_score(t, scores)
        assert metrics.average_precision(t, scores) == pytest.approx(expected)
        expected = theirs.roc_curve(t, scores, drop_intermediate=False)
        np.testing.assert_allclose(metrics.roc_curve(t, scores), expected)
        P, R, thresholds = theirs.precision_recall_curve(t, scores)  # rising, with an end point
        expected = np.flip([P[:-1], R[:-1], thresholds], axis=1)
        np.testing.assert_allclose(metrics.precision_recall_curve(t, scores), expected)


def test_decisions_agree_with_scikit_learn():
    for t, scores in draws():
        y = scores >= 0.6
        assert (metrics.confusion_matrix(t, y) == theirs.confusion_matrix(t, y)).all()
        expected = theirs.precision_recall_fscore_support(t, y, average="binary", zero_division=0)
        assert metrics.precision_recall(t, y) == pytest.approx(expected[:2])
    t, y = np.random.default_rng(0).choice(["cat", "dog", "emu", "fox"], (2, 30))
    t[t == "dog"] = "cat"  # a class that is only ever predicted
    assert (metrics.confusion_matrix(t, y) == theirs.confusion_matrix(t, y)).all()


@pytest.mark.parametrize("sizes", [[5, 95], [95, 5], [1, 99], [3, 94, 3], [45, 5, 50]])
def test_a_large_tie_swallows_no_other_probability(sizes):
    levels = np.linspace(0, 1, len(sizes))
    p = np.repeat(levels, sizes)
    np.testing.assert_array_equal(metrics.calibration(p > 0, p), [levels, levels > 0, sizes])


def test_calibration_agrees_with_scikit_learn_if_nothing_is_tied():
    for i in range(25):
        p, luck = np.random.default_rng(i).random((2, 102))  # no quantile falls on a sample
        t = luck < p
        predicted, observed, sizes = metrics.calibration(t, p, bins=1 + i // 2)
        expected = calibration_curve(t, p, n_bins=1 + i // 2, strategy="quantile")
        np.testing.assert_allclose([observed, predicted], expected)
        assert sizes.sum() == len(t) and sizes @ observed == pytest.approx(t.sum())


def test_the_area_is_the_share_of_pairs_in_order():
    for t, scores in draws():
        wins = (1 + np.sign(scores[t == 1, None] - scores[t == 0])) / 2
        assert metrics.roc_auc(t, scores) == pytest.approx(wins.mean())


@pytest.mark.parametrize("names", [(False, True), (-1, 1), (0.0, 1.0), (1, 2), ("no", "yes")])
def test_the_later_class_is_positive(names):
    t = [names[i] for i in T]
    for given in t, pd.Series(t, index=range(6, 0, -1)), pd.Categorical(t), np.c_[t]:
        assert metrics.roc_auc(given, pd.Series(SCORES)) == pytest.approx(6.5 / 9)
        assert metrics.precision_recall(given, [names[1]] * 6) == (0.5, 1)


@pytest.mark.parametrize("dtype", [np.uint8, np.float32, bool])
def test_scores_of_any_type(dtype):
    assert metrics.roc_auc([0, 1, 1, 0], np.array([0, 1, 0, 0], dtype)) == 0.75


@pytest.mark.parametrize("measure", SCORED)
@pytest.mark.parametrize(
    ("t", "scores", "words"),
    [
        ([1, 1], [0.2, 0.4], "single class, 1"),
        (["no", "no"], [0.2, 0.4], "single class, no"),
        ([0, 1, 2], [0.2, 0.4, 0.5], "two classes, but t holds 3"),
        ([0.2, 0.4], [0, 1], "targets first"),
        (["yes", None, "no"], [0.2, 0.4, 0.5], "none missing"),
        ([0, 1, 1], [0.2, 0.4], "3 samples"),
        ([0, 1], [0.2, np.nan], "NaN"),
        ([0, 1], ["no", "yes"], "numbers"),
        ([0, 1], [[0.8, 0.2], [0.3, 0.7]], r"\[:, 1\]"),
        ([], [], "empty"),
    ],
)
def test_bad_scores_are_refused(measure, t, scores, words):
    with pytest.raises(ValueError, match=words):
        measure(t, scores)


@pytest.mark.parametrize(
    ("t", "y", "words"),
    [
        ([0, 0], [0, 0], "single class"),
        ([0, 1], [0.2, 0.7], "threshold"),
        (["no", "yes"], [False, True], "differently"),
        ([-1, 1], [False, True], "differently"),
        ([0, 1, 2], [0, 1, 1], "two classes"),
        ([0, 1], [1], "2 samples"),
    ],
)
def test_bad_predictions_are_refused(t, y, words):
    with pytest.raises(ValueError, match=words):
        metrics.precision_recall(t, y)


def test_calibration_needs_probabilities_and_bins():
    with pytest.raises(ValueError, match="probabilities"):
        metrics.calibration([0, 1], [-2.0, 3.0])
    with pytest.raises(ValueError, match="bins"):
        metrics.calibration(T, SCORES, bins=0)
