"""Each function finds the steps of the drill of its name, in another way than the drill does."""

import numpy as np
from scipy.special import softmax

from lclib import linear


def sizes_of_a_classifier(height, width, k, m, colour, row, column):
    """It builds the arrays, and measures them."""
    photographs = np.zeros((m, 3, height, width), bool)
    photographs[0, colour, row, column] = True
    X = photographs.reshape(m, -1)
    W, b = linear.initial_weights(X.shape[1], k)
    assert height != width and len({*X.shape, k}) == 3
    return X.shape[1], X[0].argmax(), W.shape, (X @ W + b).shape, W.size + b.size


def six_pixels(image, W, b, j):
    templates = np.array([[column[:3], column[3:]] for column in W.T])
    a = [np.sum(template * image) + bias for template, bias in zip(templates, b)]
    assert len(set(a)) == 3 and templates.any(axis=(1, 2)).all()
    return [*image[0], *image[1]], templates[j - 1], a, softmax(a).max()
