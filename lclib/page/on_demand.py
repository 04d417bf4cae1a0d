"""MNIST in a page, which loads it only when some code asks for it, and then runs that again."""

from functools import wraps
from pathlib import Path

import numpy as np

from lclib import datasets
from lclib.datasets import Dataset, digits
from lclib.page.surroundings import Halt, Unanswerable
from lclib.page.telling import tell

FOLDER = Path("/mnist")  # where web/worker.js puts the files, without their compression
SECONDS = 600  # for a cell that uses them
ON_A_PHONE = 20_000
FEWER = (
    f"To fit this device's memory, `datasets.mnist()` gives only the first {ON_A_PHONE:,} training "
    "digits here, so results will differ from the text's. `datasets.mnist(60_000)` gives them all."
)
ABSENT = (
    "This handout does not carry MNIST, since none of its exercises needs it. "
    "Use it in a page of the book, or in a notebook."
)


def install(carried: bool, small: bool) -> None:
    """Make `mnist` read the page's files, if any are `carried`, and spare a `small` device."""
    whole = digits.mnist

    @wraps(whole)
    def fewer(n: int | None = None) -> tuple[Dataset, Dataset]:
        if n is None:
            tell(note=FEWER)
        return whole(ON_A_PHONE if n is None else n)

    def read(name: str, header: int, count: int) -> np.ndarray:
        if not carried:
            raise Unanswerable(ABSENT)
        if not FOLDER.exists():
            tell(needs="mnist")
            raise Halt("MNIST has not loaded yet.")
        tell(allow=SECONDS)
        return np.fromfile(FOLDER / name.removesuffix(".gz"), np.uint8, count, offset=header)

    vars(digits)["_read"] = read
    if small:
        vars(digits)["mnist"] = vars(datasets)["mnist"] = fewer
