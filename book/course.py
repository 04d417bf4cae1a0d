"""The course that `_toc.yml` selects: which pages it has, in what order, and under what names."""

from collections.abc import Iterator
from pathlib import Path

import nbformat
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError
from sphinx.util.matching import patfilter
from sphinx_external_toc.api import FileItem, GlobItem, TocTree
from sphinx_external_toc.events import remove_suffix

from book.exercises import CHAPTERS
from lclib.exercises import catalogue

FOLDER = "chapters/"  # where the book's own pages are


def name_of(page: str) -> str:
    """One word for a page: `06-softmax`, or `week-1-notes` for an instructor's `week-1/notes`."""
    name = page.removeprefix(FOLDER).replace("/", "-")
    is_taken = page != FOLDER + name and any(CHAPTERS.glob(f"{name}.*"))
    return f"own-{name}" if is_taken else name


def parts(app: Sphinx) -> list[tuple[str, list[str]]]:
    """The caption of each part, which may be empty, and its pages."""
    trees = app.config.external_site_map.root.subtrees
    return [(tree.caption or "", list(_pages_under(app, tree))) for tree in trees]


def _pages_under(app: Sphinx, tree: TocTree) -> Iterator[str]:
    for item in tree.items:
        if isinstance(item, GlobItem):
            yield from sorted(patfilter(app.env.found_docs, item))
        elif isinstance(item, FileItem):
            if (page := remove_suffix(item, app.config.source_suffix)) in app.env.found_docs:
                yield page
            for sections in app.config.external_site_map[item].subtrees:
                yield from _pages_under(app, sections)


def pages(app: Sphinx) -> list[str]:
    """Every page of the course, in its order."""
    below = (page for _, listed in parts(app) for page in listed)
    return list(dict.fromkeys([app.config.root_doc, *below]))


def chapters(app: Sphinx) -> list[str]:
    """The names of the course's chapters and labs, in its order."""
    known = {FOLDER + name for name in catalogue.chapters()}
    return [name_of(page) for page in pages(app) if page in known]


def has(app: Sphinx, name: str) -> bool:
    """Whether the course has the book's page of this name."""
    return FOLDER + name in app.env.found_docs


def text_of(path: Path) -> str:
    """The Markdown of a page's source, which need not be in the course."""
    if path.suffix != ".ipynb":
        return path.read_text(encoding="utf-8")
    cells = nbformat.read(path, 4).cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def _check_settings(app: Sphinx, config: Config) -> None:
    if config.full_book and not config.full_book.startswith(("https://", "http://")):
        raise ConfigError(f"full_book must begin with https://, and is {config.full_book!r}.")
    documents = config.external_site_map.values()
    if any(tree.numbered for document in documents for tree in document.subtrees):
        raise ConfigError("Chapters keep their own numbers. Take `numbered` out of _toc.yml.")


def setup(app: Sphinx) -> None:
    app.add_config_value("full_book", "", "env", types=(str, type(None)))
    app.connect("config-inited", _check_settings, priority=950)  # once _toc.yml has been read
