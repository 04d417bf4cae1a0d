"""Each function finds the steps of the drill of its name, in another way than the drill does."""

import statistics

import numpy as np
from scipy.stats import sem
from sklearn.model_selection import KFold, ParameterGrid, train_test_split


def cost_of_a_search(samples, test, k, degrees, decays):
    rest, _ = train_test_split(np.arange(samples), test_size=test, random_state=0)
    runs = list(KFold(k).split(rest))
    ((trained, held),) = {(len(train), len(held)) for train, held in runs}
    grid = ParameterGrid({"degree": range(degrees), "decay": range(decays)})
    fits = [train for _ in grid for train, _ in runs] + [rest]
    return held, trained, len(grid), len(fits), len(fits[-1])


def choice_from_folds(errors):
    rows = dict(zip([0.001, 0.01, 0.1, 1], errors.tolist()))
    means = [statistics.mean(row) for row in rows.values()]
    (lam,) = [lam for lam, mean in zip(rows, means) if mean == min(means)]
    assert errors.min() > 0
    return means, lam, statistics.stdev(rows[lam]), sem(rows[lam])
