"""Each page's source as this edition gives it out: to Sphinx, and to a reader who downloads it."""

import json
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from sphinx.application import Sphinx

from book import appendices, route, solutions
from book.anchors import GLOSSARY


def _in_edition(app: Sphinx, page: str, source: str) -> str:
    if page == solutions.APPENDIX:
        return solutions.filled(app, source)
    if page == GLOSSARY:
        return appendices.glossary(app, source)
    if Path(app.env.doc2path(page)).suffix != ".ipynb":
        return source
    notebook = _with_ids(nbformat.reads(source, 4))
    if page == route.PAGE:
        route.follow(app, notebook)
    if page == appendices.ERRATA:
        appendices.errata(app, notebook)
    solutions.hold_back(app, page, notebook)
    return json.dumps(notebook, indent=1, ensure_ascii=False)


def _with_ids(notebook: NotebookNode) -> NotebookNode:
    """Colab saves cells without ids. A reader's work is kept by id, so they can't be random."""
    for place, cell in enumerate(notebook.cells):
        cell.setdefault("id", cell.metadata.get("id", f"cell-{place}"))
    notebook.nbformat_minor = max(notebook.nbformat_minor, 5)
    return notebook


def published(app: Sphinx, page: str) -> str:
    return _in_edition(app, page, Path(app.env.doc2path(page)).read_text(encoding="utf-8"))


def _read_page(app: Sphinx, page: str, source: list[str]) -> None:
    if page in (route.PAGE, solutions.APPENDIX):
        app.env.note_dependency(app.config.external_toc_path)
    if page in (GLOSSARY, appendices.ERRATA):
        for path in appendices.lessons(app):
            app.env.note_dependency(str(path))
    source[0] = _in_edition(app, page, source[0])


def setup(app: Sphinx) -> None:
    app.connect("source-read", _read_page, priority=900)
