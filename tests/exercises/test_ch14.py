"""Chapter 14's exercises, answered rightly and wrongly as students would write them."""

import statistics
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from lclib import metrics
from lclib.exercises.definitions.ch14_project import fill_missing, most_profitable
from tests.exercises.verdicts import accepted, named


def test_fill_missing_by_hand():
    filled, flag = fill_missing(np.array([2, 999, 3, np.nan, 10]), np.array([999, 6, np.nan]), 999)
    assert filled.tolist() == [3, 6, 3] and flag.tolist() == [1, 0, 1]


def test_most_profitable_by_hand():
    # From the top, the running totals are 40, 30, 70 and 60.
    t, p = np.array([0, 1, 0, 1]), np.array([0.1, 0.9, 0.6, 0.3])
    assert most_profitable(t, p, 10, 50) == (0.3, 70)


def test_the_calendar_model_on_paper():
    t = np.repeat([1, 0, 1, 0], [450, 8550, 450, 550])
    assert round(roc_auc_score(t, np.repeat([0.05, 0.45], [9000, 1000])), 2) == 0.72


def by_levels(train, new, levels=lambda train, new: sorted(set(train))):
    return [[float(value == level) for level in levels(train, new)] for value in new]


def dummies(train, new):
    return pd.get_dummies(new).reindex(columns=np.unique(train), fill_value=0).to_numpy("float32")


def by_series(train, new, sentinel, typical=lambda train, new: train.median()):
    train, new = (pd.Series(x).replace(sentinel, np.nan) for x in (train, new))
    return new.fillna(typical(train, new)).fillna(0).to_numpy(), new.isna().to_numpy()


def by_lists(train, new, sentinel, gap=lambda x, sentinel: x != x or x == sentinel):
    typical = statistics.median([x for x in train if x == x and x != sentinel] or [0])
    flag = [int(gap(x, sentinel)) for x in new]
    return np.float32([typical if f else x for x, f in zip(new, flag)]), flag


def by_pairs(t, scores, tie=0.5):
    pairs = [(a, b) for a in scores[t == 1] for b in scores[t == 0]]
    return sum(tie if a == b else a > b for a, b in pairs) / len(pairs)


def by_ranks(t, scores, rank=lambda scores: pd.Series(scores).rank().to_numpy()):
    yes = t.sum()
    return np.float32((rank(scores)[t == 1].sum() - yes * (yes + 1) / 2) / (yes * (len(t) - yes)))


def try_each(t, p, cost, gain, extra=(np.inf,), falling=True, called=np.greater_equal):
    def total(theta):
        return gain * t[called(p, theta)].sum() - cost * called(p, theta).sum()

    theta = max(sorted([*p, *extra], reverse=falling), key=total)
    return theta, total(theta)


def from_counts(t, p, cost, gain):
    FP, TP, thresholds = metrics.counts_by_threshold(np.r_[t, 0, 1], np.r_[p, -1, -1])
    totals = (gain * TP - cost * (TP + FP))[:-1].astype(np.float32)
    return np.float32(thresholds[totals.argmax()]), totals.max()


def down_the_list(t, p, cost, gain):
    order = np.argsort(-p, kind="stable")
    totals = np.r_[0, np.cumsum(gain * t[order] - cost)]
    return np.r_[np.inf, p[order]][totals.argmax()], totals.max()


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("encode-category", by_levels),
        ("encode-category", dummies),
        ("encode-category", lambda train, new: new[:, None] == np.unique(train)),
        ("fill-missing", by_series),
        ("fill-missing", by_lists),
        ("area-by-pairs", by_pairs),
        ("area-by-pairs", by_ranks),
        ("most-profitable", try_each),
        ("most-profitable", from_counts),
    ],
)
def test_right_answers(name, answer):
    accepted(answer, name)


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("encode-category", lambda train, new: pd.get_dummies(new).to_numpy(float), "from `new`"),
        ("encode-category", partial(by_levels, levels=lambda a, b: sorted({*a, *b})), "no weight"),
        ("encode-category", partial(by_levels, levels=lambda a, b: pd.unique(a)), "Sort"),
        ("fill-missing", partial(by_series, typical=lambda a, b: a.mean()), "the mean"),
        ("fill-missing", partial(by_series, typical=lambda a, b: b.median()), "that of `new`"),
        ("fill-missing", partial(by_lists, gap=lambda x, s: x == np.nan or x == s), "np.isnan"),
        ("area-by-pairs", partial(by_pairs, tie=0), "as a loss"),
        ("area-by-pairs", partial(by_pairs, tie=1), "as a win"),
        ("area-by-pairs", lambda t, scores: by_pairs(t, scores >= 0.5), "threshold"),
        (
            "area-by-pairs",
            partial(by_ranks, rank=lambda s: pd.Series(s).rank(method="first").to_numpy()),
            "order of the rows",
        ),
        ("most-profitable", partial(try_each, extra=()), "nobody"),
        ("most-profitable", partial(try_each, falling=False), "fewest calls"),
        ("most-profitable", partial(try_each, called=np.greater), "p > theta"),
        ("most-profitable", down_the_list, "equal `p`"),
    ],
)
def test_wrong_answers(name, answer, words):
    named(answer, name, words)
