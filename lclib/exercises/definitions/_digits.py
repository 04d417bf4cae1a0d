"""What the labs' training loops share: the data that scores them, and how they are watched."""

import numpy as np

from lclib import datasets
from lclib.exercises import Array, Rng, WrongForm

MEASURE = "error on held-out digits"
NOT_ONE_HOT = (
    "You subtract the labels' numbers, such as 7, from the probabilities. Subtract one-hot rows, "
    "which have a 1 in place 7."
)
# What would train for a student, or show them the digits that are held out.
TRAINERS = ["lclib.linear", "lclib.network", "lclib.training", "lclib.descent", "lclib.datasets"]


class Calls:
    """Counts a loop's calls of `watch`, and says which of them to draw."""

    def __init__(self) -> None:
        self.count, self.drawn = 0, list[int]()

    def due(self) -> bool:
        """Count a call. After the first 30, ever fewer are drawn, since drawing is slow."""
        self.count += 1
        if self.count > 30 and self.count < 1.2 * self.drawn[-1]:
            return False
        self.drawn.append(self.count)
        return True

    def remark(self) -> None:
        """Print a word on a count that does not look like one call an epoch."""
        if self.count == 0:
            print("You never call watch, so nothing is drawn. Call it after each epoch.")
        elif self.count == 1:
            print("You call watch only once. Is it after the loop, or is the return inside it?")
        elif self.count > 200:
            print(f"You call watch {self.count:,} times. Once an epoch is enough, and faster.")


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
