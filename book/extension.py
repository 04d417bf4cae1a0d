"""The book's Sphinx extension, which _config.yml loads. Each part has a module of its own."""

import os
from typing import Any

from myst_nb.core.execute import ExecutionError
from sphinx.application import Sphinx

from book.kernels import prepare_kernels

PARTS = (
    "anchors",
    "claims",
    "course",
    "downloads",
    "edition",
    "freshness",
    "links",
    "offline",
    "pdf",
    "practice",
    "repository",
    "running",
    "search",
    "slides",
    "solutions",
    "sources",
    "tables",
    "typography",
)


def _read_side_by_side(app: Sphinx, *_: Any) -> None:
    """Running the notebooks is most of a build, and jupyter-book has no -j. Each may need 1 GB."""
    # Our parts note things only in a page's doctree and env.metadata. The other reads no page.
    for name, extension in app.extensions.items():
        if name.startswith(("book.", "sphinx_multitoc_numbering")):
            extension.parallel_read_safe = True
    if all(extension.parallel_read_safe for extension in app.extensions.values()):
        app.parallel = min(os.cpu_count() or 1, 3)
    # Of a worker's error Sphinx shows only the message, which must then hold the cell's traceback.
    ExecutionError.__str__ = lambda error: f"{error.args[0]}\n{error.__cause__}"


def _write_in_turn(app: Sphinx, *_: Any) -> None:
    app.parallel = 1


def setup(app: Sphinx) -> dict[str, Any]:
    prepare_kernels()
    for part in PARTS:
        app.setup_extension(f"book.{part}")
    app.connect("env-before-read-docs", _read_side_by_side)
    app.connect("env-updated", _write_in_turn)
    return {}
