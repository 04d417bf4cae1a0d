"""Each function finds the steps of the drill of its name, in another way than the drill does."""

import numpy as np
from scipy.stats import entropy

from lclib import descent


def second_adam_update(w, g, v_old, r_old, mu, rho):
    """A corrected mean is a weighted average of the two gradients."""
    gradients = np.array([v_old / (1 - mu), g])
    assert np.isclose(r_old, (1 - rho) * gradients[0] ** 2)
    mean, square = (
        np.average(gradients, weights=[mu, 1]),
        np.average(gradients**2, weights=[rho, 1]),
    )
    start = [np.array([w + 0.1 * np.sign(v_old)])]  # the first step has the length ε
    settings = {"learning_rate": 0.1, "momentum": mu, "memory": rho}
    *_, last = descent.adam(lambda _, g: (0.0, [np.array([g])]), start, gradients, **settings)
    v, r = np.polyval(gradients, mu) * (1 - mu), np.polyval(gradients**2, rho) * (1 - rho)
    return v, r, mean, square, last.weights[0].item()


def diagnose_a_run(k, train, held):
    """Just one description fits, by wider margins than the drill's own."""
    guessing = entropy(np.ones(k))
    (keep,) = [10 * i for i, loss in enumerate(held) if loss == min(held)]
    starts_well, follows = abs(train[0] - guessing) < 0.1, max(abs(held - train)) < 0.15
    fits = {
        1: train[0] > 3.5 * guessing and held[-1] < 0.3 and follows,
        2: max(abs(train - guessing)) < 0.1 and follows,
        3: starts_well and 0.7 < train[-1] < 0.7 * guessing and follows,
        4: starts_well and train[-1] < 0.1 and held[-1] > max(0.5, min(held) + 0.2),
    }
    (fault,) = [number for number in fits if fits[number]]
    return guessing, keep, np.diff([train[-1], held[-1]]).item(), fault
