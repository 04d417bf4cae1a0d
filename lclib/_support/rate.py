"""The automatic learning rate: smaller for sharp curvature, small batches and strong decay.

The constants were chosen on validation data: part of MNIST's training set, small tables and the
book's synthetic sets.
"""

import numpy as np

from lclib._support.columns import second_moments
from lclib._support.inputs import Array
from lclib._support.run import Run


def rate_for_linear(run: Run) -> float:
    """Return ε for a linear classifier."""
    return _scheduled(run, _rate(run, [run.rescaled.sample], boldness=1, decay=0))


def rate_for_net(run: Run, z: Array) -> float:
    """Return ε for a net whose hidden units start with the outputs z on `run.rescaled.sample`."""
    rate = _rate(run, [run.rescaled.sample, z], boldness=4, decay=run.model.weight_decay)
    rate = min(rate, 0.5)  # a narrow net's error starts out flat, and sharpens as its weights grow
    if run.model.loss == "perceptron":  # long steps switch off all of a few units: a perfect loss
        rate *= min(1, z.shape[1] / 50)
    return _scheduled(run, rate)


def _rate(run: Run, layers: list[Array], boldness: float, decay: float) -> float:
    model = run.model
    curvature, noise = np.max([second_moments(inputs) for inputs in layers], axis=0)
    noise /= min(model.batch_size, run.n) * (1 - model.momentum)
    steepness = run.k - 1 if model.loss in ("hinge", "weston-watkins") else 1  # a sum of hinges
    decay = max(decay, run.rescaled.decay.max())
    return float(1 / (steepness * (curvature / 6 + noise) / boldness + decay))


def _scheduled(run: Run, rate: float) -> float:
    return rate if run.model.schedule == "cosine" else rate / 4
