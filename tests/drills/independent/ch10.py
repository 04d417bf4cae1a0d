"""Each function finds the steps of the drill of its name, in another way than the drill does."""

import numpy as np
from scipy.spatial.distance import cdist
from scipy.stats import norm
from sklearn.metrics.pairwise import rbf_kernel


def three_bumps(x, c, rho):
    bell = norm(c, rho)
    before, phi, after = bell.pdf(x + np.array([[-1e-5], [0], [1e-5]])) / bell.pdf(c)
    assert min(phi) > 0.1 and max(phi) < 0.9
    return norm.ppf(bell.cdf(x)), phi, (after - before) / 2e-5


def score_from_bumps(x, C, rho, w, b):
    Phi = rbf_kernel([x, [1000, 1000]], C, gamma=0.5 / rho**2)
    assert min(Phi[0]) > 0.05 and len(set(Phi[0].round(2))) == 3
    return cdist([x], C, "sqeuclidean")[0], Phi[0], *(Phi @ w + b)
