"""Chapter 14's exercises, answered rightly and wrongly as students would write them."""

import statistics
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from lclib import metrics
from lclib.exercises.definitions.ch14_project import fill_missing, most_profitable
from tests.exercises.verdicts import accepted, named, spoilt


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
        (
            "fill-missing",
            spoilt(
                "fill-missing",
                {"np.where(missing, typical, new)": "new * ~missing + typical * missing"},
            ),
            "0 times nan",
        ),
        ("area-by-pairs", lambda t, s: by_pairs(t, 1 / (1 + np.exp(-s))), "close but not equal"),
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


@pytest.mark.parametrize("tied", [np.isclose, lambda a, b: abs(a - b) < 1e-12])
def test_close_scores_are_no_tie(tied):
    def answer(t, scores):
        a, b = scores[t == 1, None], scores[t == 0]
        return np.where(tied(a, b), 0.5, a > b).mean()

    named(answer, "area-by-pairs", "close but not equal")


@pytest.mark.parametrize(
    "called",
    [lambda p, theta: p >= theta - 1e-12, lambda p, theta: (p > theta) | np.isclose(p, theta)],
)
def test_a_client_just_below_the_threshold_is_not_called(called):
    named(partial(try_each, called=called), "most-profitable", "wrong value")


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("encode-category", {"np.unique(train)": "np.unique(train)[:20]"}),
        (
            "encode-category",
            {"np.unique(train)": "np.array(sorted(dict.fromkeys(train), key=lambda s: s[:3]))"},
        ),
        ("encode-category", {"np.unique(train)": "np.setdiff1d(train, ['nan', 'none'])"}),
        (
            "encode-category",
            {"np.unique(train)": "[s for s in np.unique(train) if np.mean(train == s) > 0.01]"},
        ),
        ("encode-category", {"== levels": "== levels[int(len(levels) == 2) :]"}),
        ("encode-category", {"new[:, None] == levels": "np.char.startswith(new[:, None], levels)"}),
        ("encode-category", {"new[": "np.char.lower(new)["}),
        ("encode-category", {"new[": "new.astype(train.dtype)["}),
        ("encode-category", {"== levels": "== levels.astype(new.dtype)"}),
        ("encode-category", {"matches.astype": "matches.squeeze().astype"}),
        ("fill-missing", {"np.median(known)": "np.median(known).round(6)"}),
        ("fill-missing", {"np.median(known)": "np.median(known[:100])"}),
        ("fill-missing", {"np.median(known)": "abs(np.median(known))"}),
        ("fill-missing", {"np.median(known)": "(np.median(known) or 1)"}),
        ("fill-missing", {"(train != sentinel)": "~np.isclose(train, sentinel)"}),
        ("fill-missing", {"(new == sentinel)": "np.isclose(new, sentinel)"}),
        ("fill-missing", {"new == sentinel": "abs(new - sentinel) < 1e-9"}),
        ("fill-missing", {"new == sentinel": "abs(new) == abs(sentinel)"}),
        ("fill-missing", {"!= sentinel)": "!= sentinel) & (train != 999)"}),
        ("fill-missing", {"!= sentinel)": "!= sentinel) & (train >= 0)"}),
        ("fill-missing", {"len(known)": "len(known) > 1"}),
        ("fill-missing", {"len(known)": "known.sum()"}),
        ("fill-missing", {"missing.astype": "(filled != new).astype"}),
        ("fill-missing", {"missing.astype": "(filled == typical).astype"}),
        ("fill-missing", {"known = ": "sentinel = sentinel or np.nan; known = "}),
        ("area-by-pairs", {"positives, neg": "scores = scores.round(2); positives, neg"}),
        ("area-by-pairs", {"positives, neg": "scores = scores.clip(-10, 10); positives, neg"}),
        ("area-by-pairs", {"positives, neg": "t, scores = t[:100], scores[:100]; positives, neg"}),
        (
            "area-by-pairs",
            {"positives, neg": "t = t if t.mean() <= 0.5 else 1 - t; positives, neg"},
        ),
        ("area-by-pairs", {"return area": "return area or 0.5"}),
        ("most-profitable", {"(-p,": "(-p.round(2),"}),
        ("most-profitable", {"(-p,": "(-p.round(6),"}),
        ("most-profitable", {"totals.argmax()": "totals[:100].argmax()"}),
        ("most-profitable", {"totals.argmax()": "np.argmax(totals >= totals.max() - 1)"}),
        ("most-profitable", {"totals.argmax()": "np.argmax(totals >= 0.99 * totals.max())"}),
        ("most-profitable", {"totals.argmax()": "np.argmax(totals * (thresholds > 0))"}),
        ("most-profitable", {"totals.argmax()": "np.argmax(totals * (thresholds != 1))"}),
        ("most-profitable", {"totals.argmax()": "np.argmax(totals * (thresholds * gain >= cost))"}),
        (
            "most-profitable",
            {"totals.argmax()": "np.argmax(totals * (np.minimum.accumulate(totals) >= 0))"},
        ),
        ("most-profitable", {"totals.argmax()": "totals.argmax() * (totals[-1] >= 0)"}),
        ("most-profitable", {"totals.argmax()": "-1 if t.all() else totals.argmax()"}),
        ("most-profitable", {"t - cost": "t - (cost or 1)"}),
        ("most-profitable", {"return theta,": "return round(theta, 4),"}),
    ],
)
def test_a_slip_that_few_inputs_show_fails(name, edits):
    named(spoilt(name, edits), name, "wrong ")
