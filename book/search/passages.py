"""Cut a page into the places that a search can find, and each place into passages.

Text is plain, with each formula between \\( and \\). A passage that stands too far below its
heading to share a phone's screen with it is given an anchor of its own.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from docutils import nodes
from sphinx import addnodes

from book.course import name_of
from lclib.page.listing import UNSEEN

SCREEN = 450  # the characters that surely fit between a heading and the foot of the screen
SHORT_FORMULA = 40  # the symbols of a displayed formula that can still stand in a line of text
KINDS = {  # of the places on these pages. Any other page's are sections and exercises
    "errata": "erratum",
    "glossary": "glossary",
    "index": "guide",
    "lclib": "guide",
    "lecture-map": "guide",
    "references": "source",
    "solutions": "solution",
}


@dataclass
class Passage:
    """A paragraph, a table's row or a cell's code. `bold` holds the terms that it introduces."""

    anchor: str
    text: str
    bold: list[str] = field(default_factory=list)
    form: str = "prose"  # or "folded", or "code"


@dataclass
class Place:
    """What one hit leads to: a section without its subsections, an entry, an equation, a name."""

    kind: str
    anchor: str
    title: str
    passages: list[Passage]
    names: list[str] = field(default_factory=list)  # all that it is called
    taught: list[tuple[str, str]] = field(default_factory=list)  # a glossary entry's links


def places_of(page: str, doctree: nodes.document) -> Iterator[Place]:
    kind = KINDS.get(name_of(page), "section")
    if kind in ("glossary", "source"):
        yield from (_entry(kind, p) for p in doctree.findall(nodes.paragraph) if p["ids"])
        return
    for section in doctree.findall(nodes.section):
        anchor, title = section["ids"][0], _text(section[0])
        passages = _passages(anchor, section.children[1:])
        if kind == "solution":  # the rest repeats the exercise
            passages = [passage for passage in passages if passage.form != "prose"]
        if anchor.startswith("module-"):
            yield Place("name", anchor, title, passages, [anchor.removeprefix("module-")])
        elif anchor.startswith("exercise-"):
            yield Place("exercise", anchor, title, passages)
        elif passages or kind == "section":
            yield Place(kind, anchor, title, passages)
    for box in doctree.findall(nodes.container):
        if "lc-numbered" in box["classes"]:
            yield _equation(box)
    for signature in doctree.findall(addnodes.desc_signature):
        for anchor in signature["ids"][:1]:
            passages = _passages(anchor, signature.parent[-1].children)
            parts = anchor.split(".")
            tails = [".".join(parts[i:]) for i in range(len(parts))]
            yield Place("name", anchor, anchor, passages, [*tails, f"lclib.{parts[-1]}"])


def _equation(box: nodes.container) -> Place:
    anchor, formula, number = box["ids"][0], _text(box[0]), _text(box[1])
    names = [f"{word} {number}" for word in ("", "equation", "eq", "formula")]
    passage = Passage(anchor, f"\\(\\displaystyle {formula}\\)")
    return Place("equation", anchor, f"Equation {number}", [passage], names)


def _entry(kind: str, paragraph: nodes.paragraph) -> Place:
    anchor, text = paragraph["ids"][0], _text(paragraph)
    term = paragraph.next_node(nodes.strong)
    title = _text(term) if term else "".join(text.partition(").")[:2])  # or authors and year
    text, title = text.removeprefix(title).strip(), title.removesuffix(".")
    if kind == "source":
        return Place(kind, anchor, title, [Passage(anchor, text)])
    links = [(x["reftarget"], x["reftargetid"]) for x in paragraph.findall(addnodes.pending_xref)]
    names = [re.sub(r" \(.*", "", title), *map(_text, paragraph.findall(nodes.emphasis))]
    definition = re.sub(r" \(\d+: .*\)$", "", text)
    return Place(kind, anchor, title, [Passage(anchor, definition)], names, links)


def _passages(anchor: str, children: list[nodes.Node]) -> list[Passage]:
    passages: list[Passage] = []
    above, summary, folded = 0, "", False
    for block in _blocks(children):
        text = _text(block)
        if isinstance(block, nodes.raw):
            folded = "<details" in text or (folded and "</details" not in text)
            if found := re.search(r"<summary>(.*?)</summary>", text):
                summary = html.unescape(re.sub("<.*?>", "", found[1]))
                summary += " " if summary.endswith(("?", ".")) else ". "
        elif isinstance(block, nodes.math_block):
            symbols = re.sub(r"\\[a-zA-Z]+|[\s{}^_]", "", text)
            if passages and len(symbols) < SHORT_FORMULA and "\\begin" not in text:
                passages[-1].text += f" \\({text}\\)"
            above += SCREEN // 3
        elif not isinstance(block, nodes.paragraph | nodes.row):
            above += SCREEN
            shown = not UNSEEN & set(block.get("cell_metadata", {}).get("tags", []))
            if shown and (code := next(block.findall(nodes.literal_block), None)):
                own = _anchored(block, f"{anchor}-p{len(passages) + 1}")
                passages.append(Passage(own, code.astext(), form="code"))
        elif text:
            near = not folded and (not above or above + len(text) // 2 < SCREEN)
            own = anchor if near else _anchored(block, f"{anchor}-p{len(passages) + 1}")
            bold = list(map(_text, block.findall(nodes.strong)))
            passages.append(Passage(own, summary + text, bold, "folded" if folded else "prose"))
            above, summary = above + len(text), ""
    return passages


def _blocks(children: list[nodes.Node]) -> Iterator[nodes.Element]:
    """The paragraphs and their like, in order, without subsections.

    A code cell is one block, and so are a chapter's goals, which only list what its sections teach.
    """
    whole = nodes.paragraph | nodes.row | nodes.raw | nodes.math_block | nodes.literal_block
    for node in children:
        if not isinstance(node, nodes.Element) or isinstance(node, nodes.section | addnodes.desc):
            continue
        if "lc-numbered" in node["classes"]:
            yield node.children[0]
        elif isinstance(node, whole) or {"cell", "lc-goals"} & set(node["classes"]):
            yield node
        elif not isinstance(node, nodes.thead):
            yield from _blocks(node.children)


def _anchored(block: nodes.Element, anchor: str) -> str:
    if not block["ids"]:
        block["ids"].append(anchor)
    return block["ids"][0]


def _text(node: nodes.Node) -> str:
    def inline(node: nodes.Node) -> str:
        if isinstance(node, nodes.math):
            return f"\\({node.astext()}\\)"
        if isinstance(node, nodes.Text):
            return node.astext()
        cells = isinstance(node, nodes.row)
        parts = [inline(child) for child in node.children if not isinstance(child, nodes.raw)]
        return (" · " if cells else "").join(filter(None, parts))

    return " ".join(inline(node).split())
