"""What a deck takes from its chapter: values, drawings, code, output, questions and explorers.

A value or a drawing is a hidden cell, which runs with the chapter. Its id is a digest of its code,
so the executed notebook tells whether the deck now asks for something new.
"""

import base64
import gzip
import hashlib
import json
import re
from dataclasses import dataclass
from typing import Any

import nbformat
from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode

from book.slides.outline import Block, DeckError, Slide

VALUE = re.compile(r"`=([\w-]+)\s+([^`]+?)(?::([+,]*(?:\.\d+)?[defg%]))?`")
PACKED = re.compile(r'unpack\("([\w+/=]+)"')


@dataclass(frozen=True)
class Request:
    """Code to run after one of the chapter's cells."""

    after: str
    code: str

    @property
    def id(self) -> str:
        return "deck-" + hashlib.sha256(f"{self.after} {self.code}".encode()).hexdigest()[:12]


def value_request(match: re.Match[str]) -> Request:
    after, expression, spec = match.groups()
    value = f"eval({' '.join(expression.split())!r}, dict(globals()))"
    if spec:
        return Request(after, f"print(format({value}, {spec!r}))")
    written = "from lclib.explore.text import written as _written"
    return Request(after, f"{written}\nprint(_written({value}))")


def drawing_request(block: Block) -> Request:
    """It runs on a copy of the chapter's names, so that it rebinds none of them."""
    if len(block.words) != 1:
        raise DeckError(block.where, "name the cell that it runs after, as in ```draw cell-08")
    return Request(block.words[0], f"exec({block.text!r}, dict(globals()))")


def requests(slides: list[Slide]) -> list[Request]:
    found = []
    for slide in slides:
        texts = [slide.title, slide.notes, *(block.text for block in slide.blocks)]
        found += [value_request(match) for text in texts for match in VALUE.finditer(text)]
        found += [drawing_request(block) for block in slide.blocks if block.kind == "draw"]
    return list(dict.fromkeys(found))


def with_requests(notebook: NotebookNode, slides: list[Slide]) -> NotebookNode:
    """The notebook with the deck's hidden cells. `Chapter` reports any that are absent or fail."""
    for request in reversed(requests(slides)):
        ids = [cell.id for cell in notebook.cells]
        if request.after in ids:
            tags = {"tags": ["remove-cell", "raises-exception"]}
            hidden = nbformat.v4.new_code_cell(request.code, id=request.id, metadata=tags)
            notebook.cells.insert(ids.index(request.after) + 1, hidden)
    return notebook


class Chapter:
    """An executed notebook. Each method raises a `DeckError` at `where` if it lacks something."""

    def __init__(self, notebook: NotebookNode) -> None:
        self.cells = {cell.id: cell for cell in notebook.cells}
        opening = next(cell for cell in notebook.cells if cell.cell_type == "markdown")
        self.title = opening.source.splitlines()[0].lstrip("# ")

    def answers(self, slides: list[Slide]) -> bool:
        """Whether it ran with every value and drawing that the slides ask for."""
        return all(r.id in self.cells for r in requests(slides) if r.after in self.cells)

    def cell(self, name: str, where: str) -> NotebookNode:
        if name not in self.cells:
            code = [i for i, c in self.cells.items() if c.get("outputs") and "deck-" not in i]
            raise DeckError(where, f"there is no cell {name!r}. With output: {', '.join(code)}")
        if "solution" in self.cells[name].metadata.get("tags", []):
            raise DeckError(where, f"{name} is a solution, and a deck is in every edition")
        return self.cells[name]

    def answer(self, request: Request, where: str) -> str:
        """The id of the hidden cell that ran a request."""
        self.cell(request.after, where)
        for output in self.cell(request.id, where).outputs:
            if output.output_type == "error":
                raise DeckError(where, f"{output.ename} after {request.after}: {output.evalue}")
        return request.id

    def printed(self, name: str, where: str) -> str:
        parts = [
            output.get("text") or output.data.get("text/plain", "")
            for output in self.cell(name, where).get("outputs", [])
            if "text/html" not in output.get("data", {}) and output.get("name") != "stderr"
        ]
        if not parts:
            raise DeckError(where, f"the cell {name} prints nothing")
        return "".join(parts).rstrip()

    def shown(self, name: str) -> list[tuple[str, str]]:
        """The kind and the HTML of each thing that a cell displays."""
        bundles = [output.get("data", {}) for output in self.cells[name].get("outputs", [])]
        return [(_kind(data), data["text/html"]) for data in bundles if "text/html" in data]

    def html(self, reference: str, kind: str, where: str) -> str:
        """A cell's figure, explorer, widget or table. `cell-14:2` is the cell's second one."""
        name, _, ordinal = reference.partition(":")
        self.cell(name, where)
        found = [html for its_kind, html in self.shown(name) if its_kind == kind]
        if (ordinal or "1") not in [str(i + 1) for i in range(len(found))]:
            raise DeckError(where, f"there is no {kind} {reference}: the cell has {len(found)}")
        return found[int(ordinal or 1) - 1]

    def explorers(self) -> list[str]:
        """The ids of the cells that show an explorer."""
        return [n for n in self.cells if "explorer" in dict(self.shown(n))]

    def questions(self) -> list[Tag]:
        quizzes = [html for n in self.cells for kind, html in self.shown(n) if kind == "quiz"]
        return list(BeautifulSoup("".join(quizzes), "html.parser").select(".lc-question"))


def _kind(data: dict[str, str]) -> str:
    html = data["text/html"]
    if html.startswith('<figure class="lc-figure"'):
        return "figure"
    if html.startswith('<div class="lc-quiz"'):
        return "quiz"
    if "<script" in html:
        return "explorer" if data["text/plain"].startswith("<Explorer") else "widget"
    return "table"


def states(html: str, block: Block) -> list[list[int]]:
    """The positions of an explorer's controls as a directive opens it, and after each `@then`."""
    data = explorer_data(html)
    controls = {control["name"]: control for control in data["controls"]}
    state, found = dict(zip(controls, data["state"])), []
    for step in [block, *block.thens]:
        for word in step.words[step is block :]:
            if word == "play" and step is not block:
                runs = [name for name, control in controls.items() if control["kind"] == "steps"]
                if not runs:
                    raise DeckError(step.where, "this explorer has no Play button")
                state[runs[0]] = len(controls[runs[0]]["texts"]) - 1
            elif "=" in word or step is not block:
                name, _, text = word.partition("=")
                if name not in controls:
                    known = ", ".join(controls)
                    raise DeckError(step.where, f"there is no control {name!r}. There are: {known}")
                state[name] = _position(controls[name]["texts"], text, step.where)
        found.append(list(state.values()))
    return found


def explorer_data(html: str) -> dict[str, Any]:
    return json.loads(gzip.decompress(base64.b64decode(PACKED.findall(html)[0])))


def _position(texts: list[str], wanted: str, where: str) -> int:
    plain = [text.replace("−", "-") for text in texts]
    if (wanted := wanted.replace("−", "-")) not in plain:
        raise DeckError(
            where, f"{wanted!r} is not one of the control's values: {' | '.join(plain)}"
        )
    return plain.index(wanted)
