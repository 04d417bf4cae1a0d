"""The models' speed beside scikit-learn, and their growth with the samples."""

import bisect
import functools
import math
import subprocess
import sys
import tracemalloc
import warnings
from collections.abc import Callable

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.svm import LinearSVC

import lclib
from benchmarks import report
from lclib import LinearClassifier, TwoLayerNet, basis, datasets
from lclib.datasets import Dataset

REPEATS = 9
RATE, DECAY, MOMENTUM, BATCH = 0.1, 1e-4, 0.9, 200
LINEAR_ERROR, NET_ERROR = 0.0767, 0.02  # the first is the lecture's
MLP_EPOCHS = 12  # with the settings above, MLPClassifier needs these for 2.3% error


def sklearn_epochs(train: Dataset, epochs: int) -> MLPClassifier:
    return MLPClassifier(
        solver="sgd",
        learning_rate_init=RATE,
        momentum=MOMENTUM,
        nesterovs_momentum=False,
        alpha=DECAY * BATCH,
        batch_size=BATCH,
        max_iter=epochs,
        random_state=0,
    ).fit(*train)


def best_times(*works: Callable[[], object], turns: int = 3) -> list[float]:
    """Return each one's best time. They take turns, so that a slow spell falls on them all."""
    return np.min([list(map(report.seconds, works)) for _ in range(turns)], axis=0).tolist()


def logistic_regression_time(train: Dataset, test: Dataset) -> float:
    """Return the time of the shortest default fit that reaches the error, to five iterations."""
    times = {}

    def reaches(iterations: int) -> bool:
        model = LogisticRegression(max_iter=iterations)
        times[iterations] = report.seconds(lambda: model.fit(*train))
        return 1 - model.score(*test) <= LINEAR_ERROR

    return times.get(5 * bisect.bisect(range(0, 105, 5), False, lo=1, key=reaches), math.nan)


def default_fits(train: Dataset, test: Dataset) -> None:
    """Time our whole default fit, against the least that scikit-learn needs for a like error."""
    report.heading("A default fit on MNIST")
    linear, net = LinearClassifier(), TwoLayerNet()
    (ours,) = best_times(lambda: linear.fit(*train))
    report.row("LinearClassifier, error", 100 * (1 - linear.score(*test)), 100 * LINEAR_ERROR, "%")
    report.ratio(
        "LinearClassifier / LogisticRegression", ours, logistic_regression_time(train, test), 0.5
    )

    ours, theirs = best_times(lambda: net.fit(*train), lambda: sklearn_epochs(train, MLP_EPOCHS))
    report.row("TwoLayerNet, error", 100 * (1 - net.score(*test)), 100 * NET_ERROR, "%")
    report.ratio(f"TwoLayerNet / {MLP_EPOCHS} epochs of MLPClassifier", ours, theirs, 0.5)


def shared_machine(train: Dataset) -> None:
    """Time a default fit alone, and then beside a program that keeps a core busy."""
    report.heading("A default fit on MNIST, beside a busy program")
    fits = [functools.partial(kind().fit, *train) for kind in (LinearClassifier, TwoLayerNet)]
    alone = best_times(*fits)
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
        try:
            beside = best_times(*fits)
        finally:
            busy.kill()
    for name, slow, quick in zip(("LinearClassifier", "TwoLayerNet"), beside, alone):
        report.ratio(f"{name}: beside it / alone", slow, quick, 2)


def svm_on_a_table() -> None:
    """Time both default fits on the bank's first 70% of calls, one-hot and standardised."""
    report.heading("An SVM on 28,831 rows of the bank table")
    calls = pd.DataFrame(datasets.bank()[:28_831])
    y = calls.pop("y")
    X = lclib.standardise(pd.get_dummies(calls, dtype=float))
    ours, theirs = best_times(lambda: lclib.SVM().fit(X, y), lambda: LinearSVC().fit(X, y))
    report.ratio("SVM / LinearSVC", ours, theirs, 3)


def cost(work: Callable[..., object], data: Dataset) -> tuple[float, float]:
    """Return the best time in seconds, and the peak memory of Python and NumPy in MB."""
    time = min(report.seconds(lambda: work(*data)) for _ in range(REPEATS))
    tracemalloc.start()
    work(*data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return time, peak / 1e6


def growth() -> None:
    """Compare 10 n samples with n. Time may exceed the algorithm's need by half, for the caches."""
    report.heading("Ten times the samples")
    neighbours, blobs = lclib.NearestNeighbors(), datasets.gaussians
    # The work, its data, n, and the factor by which its arithmetic must grow.
    cases: dict[str, tuple[Callable[..., object], Callable[[int], Dataset], int, int]] = {
        "Perceptron, 300 updates": (lclib.Perceptron(max_updates=300).fit, blobs, 10_000, 10),
        # An interior-point solver also takes more steps: it is allowed √10 times as many.
        "SVM": (lclib.SVM().fit, blobs, 2_000, 32),
        "LinearClassifier, 5 epochs": (LinearClassifier(epochs=5).fit, blobs, 20_000, 10),
        "TwoLayerNet, 5 epochs": (TwoLayerNet(epochs=5).fit, blobs, 20_000, 10),
        "PolynomialRegression": (lclib.PolynomialRegression().fit, datasets.sine, 50_000, 10),
        "NearestNeighbors, n against n": (
            lambda X, y: neighbours.fit(X, y).predict(X),
            blobs,
            2_000,
            100,
        ),
        "Gaussian grid, 10 x 10": (lambda X, y: basis.gaussian_grid(X), blobs, 50_000, 10),
    }
    for name, (work, make, n, need) in cases.items():
        (time, memory), (time_10, memory_10) = cost(work, make(n)), cost(work, make(10 * n))
        report.ratio(f"{name}: time", time_10, time, 1.5 * need)
        report.ratio(f"{name}: memory", memory_10, memory, 10.5, "MB")


def main() -> None:
    """Print every row."""
    warnings.filterwarnings("ignore", "(?s).*converge")  # these runs are cut short on purpose
    train, test = datasets.mnist()
    default_fits(train, test)
    shared_machine(train)
    svm_on_a_table()
    growth()


if __name__ == "__main__":
    main()
