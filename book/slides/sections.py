"""Find the section of its chapter that each slide teaches, for the deck's "Chapter" link."""

import re

from book import anchors
from book.slides.borrowing import VALUE, Chapter
from book.slides.outline import DeckError, Slide

FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
HEADING = re.compile(r"^#{2,3} .*", re.MULTILINE)
TAKE_A_CELL = ("@explorer", "@picture", "@figure", "@code", "@output", "@table", "@widget", "draw")


def own_anchor(slide: Slide, chapter: Chapter) -> str | None:
    """The section that a slide names, or that holds the first cell it borrows, if there is one.

    The chapter's opening is no section: a drawing that needs nothing is put there.
    """
    headings, above = _headings(chapter)
    for block in slide.blocks:
        if block.kind == "@section":
            words = " ".join(block.words)
            if not (found := [heading for heading in headings if words in heading]):
                listed = "".join(f"\n    {heading}" for heading in headings)
                raise DeckError(block.where, f"these words must be in one of:{listed}")
            return _anchor(found[0])
    if slide.kind == "title":
        return ""
    if slide.kind == "vote":
        return _anchor(next(above[n] for n in chapter.cells if "quiz" in dict(chapter.shown(n))))
    cells = [block.words[0].split(":")[0] for block in slide.blocks if block.kind in TAKE_A_CELL]
    texts = [slide.title, *(block.text for block in slide.blocks), slide.notes]
    cells += [value[1] for text in texts for value in VALUE.finditer(text)]
    return next((_anchor(above[cell]) for cell in cells if above[cell]), None)


def for_every_slide(slides: list[Slide], own: list[str | None]) -> list[str]:
    """A slide without an anchor of its own leads up to the next in its part that has one.

    If there is none, it follows from the last. A vote lends its anchor to no other slide.
    """
    lent = [None if slide.kind == "vote" else anchor for slide, anchor in zip(slides, own)]
    ends = [i for i, slide in enumerate(slides) if slide.kind == "section"] + [len(slides)]
    found = []
    for i, anchor in enumerate(own):
        ahead = lent[i + 1 : min(end for end in ends if end > i)]
        found.append(next(a for a in [anchor, *ahead, *reversed(lent[:i])] if a is not None))
    return found


def _headings(chapter: Chapter) -> tuple[list[str], dict[str, str]]:
    """The chapter's headings in order, and for each cell the last one so far, or ""."""
    headings, above = [], {}
    for name, cell in chapter.cells.items():
        if cell.cell_type == "markdown":
            headings += HEADING.findall(FENCED.sub("", cell.source))
        above[name] = headings[-1] if headings else ""
    return headings, above


def _anchor(heading: str) -> str:
    return min(anchors.anchors_in("", heading), default="")
