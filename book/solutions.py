"""The solutions appendix, and the edition without solutions, which LCLIB_SOLUTIONS=no selects."""

import json
import os
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.errors import ConfigError

from book.exercises import appendix
from lclib.exercises import catalogue

APPENDIX = "chapters/solutions"
NOTICE = "# Solutions\n\nThis edition of the book is published without solutions.\n"


def _in_edition(app: Sphinx, page: str, source: str) -> str:
    """A page's source with the appendix filled, or else less every cell tagged `solution`."""
    withheld = app.config.book_solutions == "no"
    if page == APPENDIX:
        chapters = (c for c in catalogue.chapters() if f"chapters/{c}" in app.env.found_docs)
        return NOTICE if withheld else f"{source}\n{appendix(chapters)}"
    if not withheld or Path(app.env.doc2path(page)).suffix != ".ipynb":
        return source
    notebook = json.loads(source)
    cells = notebook["cells"]
    notebook["cells"] = [c for c in cells if "solution" not in c["metadata"].get("tags", [])]
    return json.dumps(notebook, indent=1, ensure_ascii=False)


def _read_page(app: Sphinx, page: str, source: list[str]) -> None:
    if page == APPENDIX:
        app.env.note_dependency(app.config.external_toc_path)
    source[0] = _in_edition(app, page, source[0])


def published(app: Sphinx, page: str) -> str:
    """The source of a page, as this edition gives it out."""
    return _in_edition(app, page, Path(app.env.doc2path(page)).read_text(encoding="utf-8"))


def setup(app: Sphinx) -> None:
    setting = os.environ.get("LCLIB_SOLUTIONS", "").strip().lower() or "yes"
    if setting not in ("yes", "no"):
        raise ConfigError(f"LCLIB_SOLUTIONS must be yes or no, not {setting!r}")
    app.add_config_value("book_solutions", setting, "env")
    app.config.book_solutions = setting  # Sphinx compares only the values that were set
    app.connect("source-read", _read_page, priority=900)
