"""The progress bar."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def progress(steps: Iterable[T], total: int) -> Iterable[T]:
    """Show a plain-text bar once a loop has run for two seconds. TQDM_DISABLE=1 turns it off."""
    from tqdm import tqdm

    out = sys.stdout if "ipykernel" in sys.modules else sys.stderr  # Jupyter paints stderr red
    return tqdm(steps, "Training", total, leave=False, file=out, unit=" updates", delay=2)
