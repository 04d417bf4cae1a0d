"""The data on which the labs' training loops are scored."""

import numpy as np

from lclib import datasets
from lclib.exercises import Array, Rng, WrongForm

MEASURE = "error on held-out digits"
STUCK = """
    Print the loss as it trains. If that stands still, look for an update that is computed and not
    kept, or a tiny rate. If it rises or jumps about, look at the step's sign and size, and at
    whether each sample still has its own label.
"""
# What would train for a student, or show them the digits that are held out.
TRAINERS = ["lclib.linear", "lclib.network", "lclib.training", "lclib.descent", "lclib.datasets"]


def some_digits(rng: Rng) -> tuple[tuple[Array, Array, int], tuple[Array, Array]]:
    """10,000 digits as bytes, their labels and a seed; and 10,000 others, to hold out.

    All are training digits that even a phone has. The classes are numbered afresh, so weights that
    were trained elsewhere score no better than guessing.
    """
    X, digits = datasets.mnist(20_000)[0]
    labels = rng.permutation(10)[digits]
    given, held = rng.permutation(len(X)).reshape(2, -1)
    pixels = np.rint(255 * X[given]).astype(np.uint8)
    return (pixels, labels[given], int(rng.integers(1000))), (X[held], labels[held])


def as_weights(result: object, shapes: dict[str, tuple[int | str, ...]]) -> list[Array]:
    """The arrays of a result, which must have these names' shapes. A letter is any one length."""
    if not isinstance(result, list | tuple) or len(result) != len(shapes):
        raise WrongForm(f"Return {len(shapes)} arrays: {', '.join(shapes)}.")
    arrays, lengths = [np.asarray(part, float) for part in result], dict[str, int]()
    for (name, shape), array in zip(shapes.items(), arrays):
        pairs = zip(shape, array.shape)
        wanted = tuple(lengths.setdefault(n, got) if isinstance(n, str) else n for n, got in pairs)
        if array.ndim != len(shape) or array.shape != wanted:
            written = str(shape).replace("'", "")
            raise WrongForm(f"{name} has the shape {array.shape}, and should have {written}.")
    return arrays
