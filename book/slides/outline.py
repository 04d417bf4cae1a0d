"""Read a deck's Markdown into slides. docs/slides.md describes the format."""

import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path

PAUSE, NEXT_COLUMN, NEXT_ROW, NOTES = ". . .", "|||", "---", "Notes:"
HEADING = re.compile(r"(##?) +(Predict: *)?(\S.*)")
REMARK = re.compile(r"(?:^|\s)%\s")


class DeckError(ValueError):
    """Something in a deck is wrong. The message says where, and what."""

    def __init__(self, where: str, problem: str) -> None:
        super().__init__(f"{where}: {problem}")


@dataclass
class Block:
    """Markdown ("text"), a directive ("@code"), a fence ("derive", "draw"), or a separator."""

    kind: str
    where: str
    words: list[str] = field(default_factory=list)
    text: str = ""  # a fence's content, or a directive's remark
    thens: list["Block"] = field(default_factory=list)


@dataclass
class Slide:
    """Its `kind` is "title", "section", "predict", "vote" or "plain"."""

    kind: str
    title: str
    where: str
    blocks: list[Block] = field(default_factory=list)
    notes: str = ""


def deck_file(notebook: Path) -> Path:
    return notebook.parent / "slides" / f"{notebook.stem}.md"


def read_slides(path: Path) -> list[Slide]:
    """The slides of a deck. What stands before the first heading goes on the title slide."""
    slides = [Slide("title", "", f"{path}:1")]
    lines = enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1)
    for number, line in lines:
        slide, where = slides[-1], f"{path}:{number}"
        if heading := HEADING.fullmatch(line):
            kind = "section" if heading[1] == "#" else "predict" if heading[2] else "plain"
            slides.append(Slide(kind, heading[3], where))
        elif slide.notes and line.startswith("@"):
            raise DeckError(where, f"a directive belongs above {NOTES}")
        elif slide.notes or line.startswith(NOTES):
            slide.notes += line.removeprefix(NOTES) + "\n"
        elif line.startswith("```"):
            content = []
            for _, inside in lines:
                if inside.strip() == "```":
                    break
                content.append(inside)
            else:
                raise DeckError(where, "this ``` is never closed")
            kind, *words = line[3:].split() or [""]
            if kind not in ("derive", "draw"):
                raise DeckError(where, "a fence is ```derive or ```draw. Code comes by @code CELL")
            slide.blocks.append(Block(kind, where, words, "\n".join(content)))
        elif line.startswith("@"):
            _add_directive(slide, line, where)
        elif line.strip() in (PAUSE, NEXT_COLUMN, NEXT_ROW):
            slide.blocks.append(Block(line.strip(), where))
        elif slide.blocks and slide.blocks[-1].kind == "text":
            slide.blocks[-1].text += line + "\n"
        elif line.strip():
            slide.blocks.append(Block("text", where, text=line + "\n"))
    return slides


def split_remark(line: str) -> tuple[str, str]:
    """What stands before and after a line's ` % `."""
    before, *after = REMARK.split(line, maxsplit=1)
    return before.strip(), "".join(after).strip()


def _add_directive(slide: Slide, line: str, where: str) -> None:
    command, remark = split_remark(line)
    try:
        kind, *words = shlex.split(command)
    except ValueError:
        raise DeckError(where, "a quotation mark is never closed") from None
    if not words:
        raise DeckError(where, f"{kind} needs something after it")
    block = Block(kind, where, words, remark)
    if kind == "@then":
        stepped = [
            b for b in slide.blocks if b.kind in ("@explorer", "@picture", "@code", "@output")
        ]
        if not stepped:
            raise DeckError(where, "@then follows an @explorer, @picture, @code or @output")
        stepped[-1].thens.append(block)
    elif kind == "@quiz":
        slide.kind = "vote"
    slide.blocks.append(block)
