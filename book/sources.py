"""Link each name of the reference to its source, on pages inside the book."""

from typing import Any

from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

PRIVATE = "lclib.exercises.definitions"  # the solutions, which an edition may leave out


def _keep_solutions_private(app: Sphinx, module: str) -> Any:
    if module.startswith(PRIVATE):
        raise ExtensionError(f"Documenting {module} would publish its solutions.")
    return None  # viewcode finds the source itself


def _add_style(app: Sphinx, page: str, *_: Any) -> None:
    if page.startswith("_modules/"):
        app.add_css_file("sources.css", priority=900)


def setup(app: Sphinx) -> None:
    app.setup_extension("sphinx.ext.viewcode")
    app.connect("viewcode-find-source", _keep_solutions_private)
    app.connect("html-page-context", _add_style)
