"""Give the playground's page the library that splits a reader's CSV file into cells."""

import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from book.links import PLAYGROUND
from lclib.bundling import fetching


def splitter() -> Path:
    """Papa Parse and its few lines of glue, as one script."""
    web = Path(__file__).with_name("web")
    return fetching.bundle(web / "splitting.js", pins=web)


def _add_splitter(app: Sphinx, page: str, *_: Any) -> None:
    if page == PLAYGROUND:
        script, folder = splitter(), Path(app.outdir, "_static")
        folder.mkdir(exist_ok=True)
        shutil.copyfile(script, folder / script.name)
        app.add_js_file(script.name, loading_method="defer")


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _add_splitter)
