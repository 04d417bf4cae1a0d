"""Measures of a classifier that say more than its accuracy does.

Each takes the (n,) targets t, and then either predicted classes y or scores, which are higher for
samples that look more positive. Of two classes, the positive one is the later in sorted order: 1,
True or "yes". TP and FP count the true and false positives, and TN and FN the negatives.
"""

import numpy as np
from numpy.typing import ArrayLike

from lclib._support.inputs import Array, check_count
from lclib._support.outcomes import as_outcomes, as_scored


def confusion_matrix(t: ArrayLike, y: ArrayLike) -> Array:
    """Return (k, k) counts, with a row for each true class and a column for each prediction.

    For two classes that is [[TN, FP], [FN, TP]].
    """
    t, y, k = as_outcomes(t, y)
    return np.bincount(k * t + y, minlength=k * k).reshape(k, k)


def precision_recall(t: ArrayLike, y: ArrayLike) -> tuple[float, float]:
    """Return the precision TP / (TP + FP) and the recall TP / (TP + FN). 0 / 0 counts as 0."""
    counts = confusion_matrix(t, y)
    if len(counts) > 2:
        raise ValueError(f"This measure is for two classes, but t and y hold {len(counts)}.")
    (_, FP), (FN, TP) = counts.tolist()
    return TP / max(TP + FP, 1), TP / max(TP + FN, 1)


def counts_by_threshold(t: ArrayLike, scores: ArrayLike) -> tuple[Array, Array, Array]:
    """Return FP, TP and θ for the rules "positive if score ≥ θ", from the strictest to the laxest.

    θ starts at infinity, which accepts nothing, and falls through the distinct scores. So samples
    with equal scores are accepted together.
    """
    positive, scores = as_scored(t, scores)
    distinct, place = np.unique(-scores, return_inverse=True)  # the highest score has place 0
    FP = np.bincount(place[~positive], minlength=len(distinct)).cumsum()
    TP = np.bincount(place[positive], minlength=len(distinct)).cumsum()
    return np.r_[0, FP], np.r_[0, TP], np.r_[np.inf, -distinct]


def roc_curve(t: ArrayLike, scores: ArrayLike) -> tuple[Array, Array, Array]:
    """Return the false positive rate FP / (FP + TN), the recall and θ, for each threshold θ."""
    FP, TP, thresholds = counts_by_threshold(t, scores)
    return FP / FP[-1], TP / TP[-1], thresholds


def roc_auc(t: ArrayLike, scores: ArrayLike) -> float:
    """Return the area under the ROC curve.

    It is the chance that a random positive sample outscores a random negative one, if a tie counts
    as ½. Guessing gives 0.5, and a perfect ranking 1.
    """
    false_rate, recall, _ = roc_curve(t, scores)
    return float(np.trapezoid(recall, false_rate))


def precision_recall_curve(t: ArrayLike, scores: ArrayLike) -> tuple[Array, Array, Array]:
    """Return the precision, the recall and θ, for each distinct score θ from the highest down."""
    FP, TP, thresholds = (values[1:] for values in counts_by_threshold(t, scores))
    return TP / (TP + FP), TP / TP[-1], thresholds


def average_precision(t: ArrayLike, scores: ArrayLike) -> float:
    """Return Σ (R[j] - R[j - 1]) P[j]: each precision P, weighted by the recall R that it adds.

    Guessing gives about the share of positive samples, and a perfect ranking 1.
    """
    precision, recall, _ = precision_recall_curve(t, scores)
    return float(np.diff(recall, prepend=0) @ precision)


def calibration(t: ArrayLike, p: ArrayLike, bins: int = 10) -> tuple[Array, Array, Array]:
    """Group the samples by their probability p of being positive, in bins of about equal size.

    Return each bin's mean p, its share of positive samples, and its size. The first two agree if p
    is calibrated. Equal values of p share the bin of their middle rank. Empty bins are left out.
    """
    check_count("bins", bins)
    positive, p = as_scored(t, p, "p")
    if p.min() < 0 or p.max() > 1:
        raise ValueError(f"p must hold probabilities, but runs from {p.min():g} to {p.max():g}.")
    ordered = np.sort(p)
    rank = (ordered.searchsorted(p, "left") + ordered.searchsorted(p, "right") - 1) / 2
    edges = np.arange(1, bins) * (len(p) - 1) / bins
    _, place, sizes = np.unique(edges.searchsorted(rank), return_inverse=True, return_counts=True)
    return np.bincount(place, p) / sizes, np.bincount(place, positive) / sizes, sizes
