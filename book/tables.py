"""Give the playground's page the libraries that read a reader's CSV file."""

import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from book.links import PLAYGROUND
from lclib.bundling import fetching
from lclib.playground.drawing import WEB


def splitter() -> Path:
    """jschardet, Papa Parse and their few lines of glue, as one script."""
    return fetching.bundle(WEB / "splitting.js")


def _add_splitter(app: Sphinx, page: str, *_: Any) -> None:
    if page == PLAYGROUND:
        script, folder = splitter(), Path(app.outdir, "_static")
        folder.mkdir(exist_ok=True)
        shutil.copyfile(script, folder / script.name)
        app.add_js_file(script.name, type="lclib/tables")  # no browser loads this type unasked


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _add_splitter)
