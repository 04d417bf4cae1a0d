"""Cut the glossary and the errata down to what the course's own pages call for."""

import re
from itertools import chain
from pathlib import Path

from nbformat import NotebookNode
from sphinx.application import Sphinx

from book import course
from book.anchors import of_term

ERRATA = "chapters/errata"
# These speak of the whole book, whatever the course.
GENERAL = re.compile("errata|glossary|index|lclib|lecture-map|references|solutions")
ENTRY = re.compile(r"\*\*(.+?)\.\*\*(.*) \((\[.*\))\)\s*", re.DOTALL)  # term, words, links
CHAPTER = re.compile(r"\]\(([\w-]+)\.ipynb")


def lessons(app: Sphinx) -> list[Path]:
    """The sources of the course's chapters and labs, and of the instructor's own pages."""
    pages = (page for page in course.pages(app) if not GENERAL.fullmatch(course.name_of(page)))
    return [Path(app.env.doc2path(page)) for page in pages]


def _is_taught(app: Sphinx, text: str) -> bool:
    """False if it links to chapters, and the course has none of them."""
    names = CHAPTER.findall(text)
    return not names or any(course.has(app, name) for name in names)


def glossary(app: Sphinx, source: str) -> str:
    """The terms that the course teaches, and those that it uses without teaching them."""
    said = " ".join(" ".join(map(course.text_of, lessons(app))).lower().split())

    def is_used(term: str) -> bool:
        word = re.escape(re.sub(r" \(.*", "", term).lower())
        return f"#{of_term(term)})" in said or bool(re.search(rf"\b{word}s?\b(?![\w.#-]*\))", said))

    def kept(block: str) -> str:
        if not (entry := ENTRY.fullmatch(block)):
            return block
        term, words, links = entry.groups()
        if taught := [link for link in re.split(r"(?<=\)); ", links) if _is_taught(app, link)]:
            return f"**{term}.**{words} ({'; '.join(taught)})"
        return block if is_used(term) else ""

    text = "\n\n".join(filter(None, map(kept, source.strip().split("\n\n")))) + "\n"
    return re.sub(r"^## .*\n+(?=## |\Z)", "", text, flags=re.MULTILINE)


def errata(app: Sphinx, notebook: NotebookNode) -> None:
    """Keep the entries on the course's chapters, and those that it links to.

    Each heading begins a cell, and an entry's code needs no other entry's.
    """
    said = " ".join(map(course.text_of, lessons(app)))
    sections: list[list[NotebookNode]] = [[]]
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and cell.source.startswith("##"):
            sections.append([])
        sections[-1].append(cell)

    kept: list[list[NotebookNode]] = []
    for cells in reversed(sections[1:]):  # so that a part is met after its entries
        if cells[0].source.startswith("###"):
            is_wanted = _is_taught(app, " ".join(cell.source for cell in cells))
        else:
            is_wanted = bool(kept) and kept[0][0].source.startswith("###")
        if is_wanted or re.search(rf"[#=]{cells[0].id}\)", said):
            kept.insert(0, cells)
    notebook.cells = [*sections[0], *chain(*kept)]
