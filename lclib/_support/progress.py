"""The progress bar."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def progress(steps: Iterable[T], total: int) -> Iterable[T]:
    """Show a plain-text bar once a loop has run for two seconds, in a terminal or a notebook.

    TQDM_DISABLE=1 turns it off.
    """
    notebook = "ipykernel" in sys.modules
    if not (notebook or sys.stderr and sys.stderr.isatty()):
        return steps
    from tqdm import tqdm

    out = sys.stdout if notebook else sys.stderr  # Jupyter paints stderr red
    return tqdm(steps, "Training", total, leave=False, file=out, unit=" updates", delay=2)
