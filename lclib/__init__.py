"""Linear classifiers and neural networks in NumPy: the code of the course book."""

from lclib import (
    activations,
    autograd,
    basis,
    datasets,
    descent,
    gradcheck,
    losses,
    metrics,
    validation,
)
from lclib.base import TrainingError
from lclib.linear import LinearClassifier
from lclib.neighbors import NearestNeighbors
from lclib.network import TwoLayerNet
from lclib.perceptron import ConvergenceWarning, Perceptron
from lclib.regression import PolynomialRegression
from lclib.scaling import standardise
from lclib.svm import SVM

__all__ = [
    "SVM",
    "ConvergenceWarning",
    "LinearClassifier",
    "NearestNeighbors",
    "Perceptron",
    "PolynomialRegression",
    "TrainingError",
    "TwoLayerNet",
    "activations",
    "autograd",
    "basis",
    "datasets",
    "descent",
    "gradcheck",
    "losses",
    "metrics",
    "standardise",
    "validation",
]
