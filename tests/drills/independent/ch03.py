"""Each function finds the steps of the drill of its name, in another way than the drill does."""

import math

import numpy as np
from scipy.optimize import linprog
from sklearn.metrics import hinge_loss

from lclib import linear


def measure_the_margin(X, s, w, b):
    """It drops a perpendicular from each sample to the line through the two intercepts."""
    start, end = np.array([-b / w[0], 0]), np.array([0, -b / w[1]])
    along = (end - start) / math.dist(start, end)
    distances = [math.dist(x, start + along * np.dot(x - start, along)) for x in X]
    a = np.array([w[0] * x1 + w[1] * x2 + b for x1, x2 in X])
    assert (np.sign(a) == s).all() and s.sum() == 0 and np.diff(sorted(distances)).min() > 0.05
    return a, math.hypot(*w), distances, min(distances)


def price_of_slack(X, s, w, b, C):
    """A solver finds the least slacks that the constraints allow."""
    a = np.array([w[0] * x1 + w[1] * x2 + b for x1, x2 in X])
    slack = linprog(np.ones(len(X)), A_ub=-np.eye(len(X)), b_ub=s * a - 1).x
    assert sorted(np.ceil(slack.clip(max=2))) == [0, 0, 1, 2] and a.all()
    E, _ = linear.objective((w, b), X, (s + 1) // 2, loss="hinge", weight_decay=1 / C)
    return s * a, slack, C * (E - hinge_loss(s, a)), C * E
