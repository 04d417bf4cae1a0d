"""The front page of a course: its title, its route, and only the promises that it keeps.

The notebook is written for the whole book. Its route lends the words for each stop, and `_toc.yml`
says which stops there are. A paragraph or a table's row that holds `<!-- needs: a b -->` is kept
only if the course has one of those pages.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from nbformat import NotebookNode
from sphinx.application import Sphinx

from book import course
from book.links import in_full_book
from lclib.exercises import catalogue

PAGE = "chapters/index"
BOOK = "Linear classifiers and neural networks"
# 2. [Title](02-name.ipynb): words, or - Lab: [title](lab-name.ipynb)
STOP = re.compile(r"^(?:\d+\.|-) .*?\]\(([\w-]+)\.\w+\).*", re.MULTILINE)
CAPTION = re.compile(r"^\*\*(.+?)\.\*\*.*", re.MULTILINE)
NEEDS = re.compile(r" ?<!-- needs: (.*?) -->")


def follow(app: Sphinx, notebook: NotebookNode) -> None:
    """Make the front page that of this course."""
    texts = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
    for cell in texts:
        cell.source = "\n\n".join(_needed(app, cell.source))
    if route := next((cell for cell in texts if STOP.search(cell.source)), None):
        route.source = _routed(app, route.source)
    if texts:
        title = f"# {_literal(app.config.html_title)}\n"
        texts[0].source = texts[0].source.replace(f"# {BOOK}\n", title, 1)


def _literal(text: str) -> str:
    """Markdown that reads as this text."""
    return re.sub(r"[\\`*_\[\]<>&$#]", r"\\\g<0>", text)


def _needed(app: Sphinx, text: str) -> Iterator[str]:
    def is_kept(piece: str) -> bool:
        needs = NEEDS.search(piece)
        return not needs or any(course.has(app, name) for name in needs[1].split())

    for block in text.split("\n\n"):
        head, *rows = block.split("\n") if block.startswith("|") else [block]
        if is_kept(head):
            yield NEEDS.sub("", "\n".join([head, *filter(is_kept, rows)]))


def _routed(app: Sphinx, text: str) -> str:
    """The text with the course's route in place of the book's."""
    stops = list(STOP.finditer(text))
    captions = list(CAPTION.finditer(text, 0, stops[-1].end()))
    before, after = text[: min(m.start() for m in stops + captions)], text[stops[-1].end() :]
    lines = {course.FOLDER + stop[1]: stop[0] for stop in stops}
    # A caption's words tell of all its chapters, so they stay only with those.
    words = {}
    for line, end in zip(captions, [*(c.start() for c in captions[1:]), len(text)]):
        under = [stop[1] for stop in stops if line.start() < stop.start() < end]
        words[line[1]] = line[0], {course.FOLDER + n for n in under if n[0].isdigit()}

    blocks = [_on_gaps(app, [stop[1] for stop in stops if stop[1][0].isdigit()])]
    for caption, pages in course.parts(app):
        found = [lines.get(page) or _new_stop(app, page, before + after) for page in pages]
        if any(found):
            full, told_of = words.get(caption, ("", set()))
            plain = f"**{_literal(caption)}**" * bool(caption)
            blocks += [full if full and told_of <= set(pages) else plain]
            blocks += _lists([line for line in found if line])
    return before + "\n\n".join(filter(None, blocks)) + after


def _on_gaps(app: Sphinx, numbered: list[str]) -> str:
    if all(course.has(app, name) for name in numbered):
        return ""
    address = in_full_book(app, PAGE, "")
    book = f"[*{BOOK}*]({address})" if address else f"*{BOOK}*"
    return (
        f"This course takes its chapters from the book {book}. They keep their numbers, and "
        "sometimes mention one that the course leaves out."
    )


def _new_stop(app: Sphinx, page: str, elsewhere: str) -> str:
    """The line for a chapter or a lab that the front page doesn't name, and "" for other pages."""
    path, name = Path(app.env.doc2path(page)), course.name_of(page)
    if not page.startswith(course.FOLDER) or f"({path.name})" in elsewhere:
        return ""
    title = course.text_of(path).partition("\n")[0].removeprefix("# ")
    if numbered := re.fullmatch(r"(\d+\.) (.*)", title):
        return f"{numbered[1]} [{numbered[2]}]({path.name})"
    return f"- [{title}]({path.name})" if name in catalogue.chapters() else ""


def _lists(lines: list[str]) -> Iterator[str]:
    """Markdown counts a list's items itself, so each gap in the numbers begins a new list."""

    def run(line: tuple[int, str]) -> int | None:
        place, number = line[0], re.match(r"\d+", line[1])
        return int(number[0]) - place if number else None

    for i, (_, group) in enumerate(groupby(enumerate(lines), run)):
        yield "\n".join(re.sub(r"^(\d+)\.", rf"\1{'.)'[i % 2]}", line) for _, line in group)
