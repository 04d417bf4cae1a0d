"""The edition without solutions, which LCLIB_SOLUTIONS=no selects."""

import json
import os
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.errors import ConfigError

APPENDIX = "chapters/solutions"
NOTICE = "# Solutions\n\nThis edition of the book is published without solutions.\n"


def without_solutions(page: str, suffix: str, source: str) -> str:
    """The source of a page, less every cell tagged `solution`."""
    if page == APPENDIX:
        return NOTICE
    if suffix != ".ipynb":
        return source
    notebook = json.loads(source)
    cells = notebook["cells"]
    notebook["cells"] = [c for c in cells if "solution" not in c["metadata"].get("tags", [])]
    return json.dumps(notebook, indent=1, ensure_ascii=False)


def _strip_page(app: Sphinx, page: str, source: list[str]) -> None:
    source[0] = without_solutions(page, Path(app.env.doc2path(page)).suffix, source[0])


def published(app: Sphinx, page: str) -> str:
    """The source of a page, as this edition gives it out."""
    path = Path(app.env.doc2path(page))
    source = path.read_text(encoding="utf-8")
    stripped = app.config.book_solutions == "no"
    return without_solutions(page, path.suffix, source) if stripped else source


def setup(app: Sphinx) -> None:
    setting = os.environ.get("LCLIB_SOLUTIONS", "").strip().lower() or "yes"
    if setting not in ("yes", "no"):
        raise ConfigError(f"LCLIB_SOLUTIONS must be yes or no, not {setting!r}")
    app.add_config_value("book_solutions", setting, "env")
    app.config.book_solutions = setting  # Sphinx compares only the values that were set
    if setting == "no":
        app.connect("source-read", _strip_page, priority=900)
