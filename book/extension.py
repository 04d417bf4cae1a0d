"""The book's Sphinx extension, which _config.yml loads. Each part has a module of its own."""

from typing import Any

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


def setup(app: Sphinx) -> dict[str, Any]:
    prepare_kernels()
    for part in PARTS:
        app.setup_extension(f"book.{part}")
    return {}
