"""Each function finds the steps of the drill of its name, in another way than the drill does."""

from itertools import product

import numpy as np
from scipy.optimize import brentq
from scipy.stats import rankdata
from sklearn.metrics import confusion_matrix, roc_auc_score

from lclib import metrics


def clients(yes, no):
    return np.repeat([1, 0], [len(yes), len(no)]), np.r_[yes, no]


def count_the_confusions(yes, no, theta):
    t, p = clients(yes, no)
    called = p > theta - 0.01
    counts = confusion_matrix(t, called)
    assert counts.all() and theta in p
    return counts, *metrics.precision_recall(t, called), called[t == 0].mean()


def auc_by_hand(yes, no):
    t, p = clients(yes, no)
    assert len(set(p)) == 8
    wins = [rankdata([score, *no])[0] - 1 for score in yes]
    return wins, roc_auc_score(t, p), roc_auc_score(t, 1 - p)


def worth_a_call(p, c, g):
    def expected(chance):
        return np.average([g - c, -c], weights=[chance, 1 - chance])

    worth = np.array([expected(chance) for chance in p])
    assert min(abs(worth)) > 0.5
    best = max(worth @ calls for calls in product([0, 1], repeat=4))
    return brentq(expected, 0, 1), worth, best
