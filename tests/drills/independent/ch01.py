"""Each function finds the steps of the drill of its name, in another way than the drill does."""

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.metrics import zero_one_loss
from sklearn.neighbors import KNeighborsClassifier


def three_neighbours(X, labels, x):
    model = KNeighborsClassifier(3).fit(X, labels)
    (squared,), (votes,) = cdist([x], X, "sqeuclidean"), 3 * model.predict_proba([x])
    assert len(set(squared)) == len(X) and squared.all() and np.isclose(votes.max(), 2)
    return squared, model.kneighbors([x])[1][0] + 1, votes, model.predict([x])[0]


def risk_of_a_threshold(x, t, theta):
    risks = {cut: zero_one_loss(t, np.digitize(x, [cut])) for cut in x}
    best, runner_up, *_ = sorted(risks, key=risks.get)
    assert 0 < risks[best] < risks[runner_up] and best != theta and len(risks) == len(x)
    y = np.digitize(x, [theta])
    return y, abs(y - t), risks[theta], best
