"""The whole book as one PDF: `python -m book.pdf`, after the site is built.

This module is the build's part in it. Pages load a script that links to the PDF, and is empty until
there is one. A build that changes a page withdraws the PDF, so the site never offers an old one.
"""

import shutil
from pathlib import Path

from sphinx.application import Sphinx

NAME, LINK = "book.pdf", "pdf-link.js"


def offer(pdf: Path, site: Path) -> None:
    """Put the PDF in the site, and have every page link to it."""
    shutil.copyfile(pdf, site / NAME)
    shutil.copyfile(Path(__file__).with_name(LINK), site / "_static" / LINK)


def _withdraw(app: Sphinx, *_: object) -> None:
    Path(app.outdir, NAME).unlink(missing_ok=True)
    Path(app.outdir, "_static").mkdir(parents=True, exist_ok=True)
    Path(app.outdir, "_static", LINK).write_text("")


def setup(app: Sphinx) -> None:
    app.add_css_file("print.css", priority=900)
    app.add_js_file("print.js")
    app.add_js_file(LINK, loading_method="defer")
    app.connect("doctree-resolved", _withdraw)
