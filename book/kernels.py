"""What the kernels that run the book's notebooks are told."""

import os

from nbclient import NotebookClient


def prepare_kernels() -> None:
    """They inherit these: widgets store their states, and no bar prints."""
    os.environ.update(LCLIB_BOOK="1", TQDM_DISABLE="1")
    # A batch's products gain little from more threads, and lose tenfold if a core is busy.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A slow cell's print comes in pieces. MyST-NB's own merging breaks a line between two, and
    # leaves them doubled in the notebook that the decks read.
    NotebookClient.coalesce_streams = True  # type: ignore[assignment]
