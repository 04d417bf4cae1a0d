"""The book's Sphinx extension, which _config.yml loads. Each part has a module of its own."""

import os
from typing import Any

from sphinx.application import Sphinx

PARTS = (
    "anchors",
    "claims",
    "downloads",
    "freshness",
    "links",
    "offline",
    "pdf",
    "repository",
    "running",
    "search",
    "slides",
    "solutions",
    "sources",
    "tables",
    "typography",
)


def prepare_kernels() -> None:
    """The notebooks' kernels inherit these: widgets store their states, and no bar prints."""
    os.environ.update(LCLIB_BOOK="1", TQDM_DISABLE="1")


def setup(app: Sphinx) -> dict[str, Any]:
    prepare_kernels()
    for part in PARTS:
        app.setup_extension(f"book.{part}")
    return {}
