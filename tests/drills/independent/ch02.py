"""Each function finds the steps of the drill of its name, in another way than the drill does."""

import numpy as np
from sklearn.linear_model import Perceptron
from sklearn.metrics import zero_one_loss


def spot_the_mistakes(X, s, w, b):
    a = [w[0] * x1 + w[1] * x2 + b for x1, x2 in X]
    y = np.copysign(1, np.array(a) + 0.5)  # the activations are whole, and a tie goes to +1
    count = zero_one_loss(s, y, normalize=False)
    assert a.count(0) == 1 and 0 < count < len(X) and len(np.unique(X, axis=0)) == len(X)
    return a, y, np.where(s == y, 1, -1), count


def two_updates(X, s, w, b, eps):
    model, steps, used = Perceptron(eta0=eps), [], set()
    model.coef_, model.intercept_ = np.array([w], float), np.array([b], float)
    for _ in range(2):
        a = model.decision_function(X)
        wrong = np.flatnonzero(s * a < 0)
        assert a.all() and 0 < len(wrong) < len(X)
        model.partial_fit(X[wrong[:1]], s[wrong[:1]], classes=[-1, 1])
        steps += [a, np.r_[model.coef_[0], model.intercept_]]
        used.add(wrong[0])
    assert len(used) == 2
    return steps
