"""`marking.html`, on which the instructor marks the written answers. `web/` has its scripts."""

import base64
import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from importlib.resources import files
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

from markupsafe import Markup

from lcteach.assignment import Assignment, Question
from lcteach.assignment.written import Piece, Writing
from lcteach.lms.submission import Upload
from lcteach.marking.last_word import TOTAL, Rulings, spellings
from lcteach.marking.memory import digest
from lcteach.marking.scoring import Grade, distinct
from lcteach.reading.work import PICTURES
from lcteach.reports import typeset
from lcteach.reports.destination import Destination
from lcteach.reports.rendering import render

# A picture in Markdown or in HTML. Only its link is taken from either.
_PICTURE = re.compile(
    r"""!\[[^][\n]{0,300}\]\(<?(?P<a>(?:[^()"<>]++|\(\d+\))++)>?(?:"[^"\n]*")?\s*\)"""
    r"""|<img\s(?:[^<>]{0,300}?\s)?src=["'](?P<b>(?:attachment|data):[^"']+|[^"'<>]+\.\w{3,4})["']"""
    r"""[^<>]{0,300}>"""
)
_DATA = re.compile(r"data:([\w/+.-]+);base64,(.*)", re.DOTALL)


def unmarked(grades: Sequence[Grade]) -> int:
    """How many written answers wait for points."""
    waiting = ((grade.work, mark) for grade in distinct(grades) for mark in grade.waiting)
    return sum(mark.written and work.has_written(mark.exercise.name) for work, mark in waiting)


def write(
    assignment: Assignment, grades: Sequence[Grade], rulings: Rulings, token: str, out: Destination
) -> None:
    """Write the page, with its pictures in `attachments/`, if there is a written exercise."""
    if not assignment.questions:
        return
    grades = distinct(grades)
    data = {
        "token": token,
        "questions": [_question(question, grades, out) for question in assignment.questions],
        "exercises": [*(exercise.name for exercise in assignment.exercises), TOTAL],
        "rows": [asdict(ruling) for ruling in rulings.values()],
        "spellings": spellings([grade.submission for grade in grades]),
    }
    script = (files(__package__) / "web" / "marker.bundle.js").read_text(encoding="utf-8")
    allowed = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = render("marking.html", assignment=assignment, data=data, script=script, allowed=allowed)
    out.put("marking.html", page)


def _question(question: Question, grades: Sequence[Grade], out: Destination) -> dict[str, Any]:
    # In an order of its own for each question, which tells nothing of names and favours nobody.
    answering = [grade for grade in grades if grade.work.has_written(question.name)]
    answering.sort(key=lambda grade: digest([question.name, grade.student]))
    return {
        "name": question.name,
        "title": typeset.inline(question.title),
        "points": question.points,
        "statement": typeset.block(question.statement),
        "solution": typeset.block(question.solution),
        "blank": sum(grade.marks[question.name].blank for grade in grades),
        "answers": [_answer(grade, question, out) for grade in answering],
    }


def _answer(grade: Grade, question: Question, out: Destination) -> dict[str, str]:
    pieces = grade.work.writings.get(question.name, Writing()).pieces
    beside = {PurePosixPath(file.name).name: file for file in grade.work.enclosures}
    shown = [html for piece in pieces for html in _piece(piece, beside, out)]
    typed = "\n\n".join(_PICTURE.sub("[picture]", piece.text) for piece in pieces)
    if not pieces:
        shown.append(Markup('<p class="soft">Nothing is in its place, but it may be in here.</p>'))
    for number, file in enumerate(grade.work.enclosures, 1):  # a file's name may be the student's
        if (address := _enclose(file, out)) and not any(address in html for html in shown):
            label = f"Also handed in: file {number} ({file.suffix[1:].upper()})"
            shown.append(
                Markup('<p><a href="{}" target="_blank">{}</a></p>').format(address, label)
            )
            shown += [_image(address)] if not pieces and file.suffix in PICTURES else []
    name = grade.submission.name
    return {"student": grade.student, "name": name, "html": "".join(shown), "typed": typed}


def _piece(piece: Piece, beside: dict[str, Upload], out: Destination) -> Iterator[Markup]:
    """One cell as HTML, and then the pictures and results that came with it."""
    attachments = piece.attachments if isinstance(piece.attachments, dict) else {}
    attached = {f"attachment:{name}": _bundled(data, out) for name, data in attachments.items()}
    addresses: dict[str, str] = {}

    def relink(match: re.Match[str]) -> str:
        link = (match["a"] or match["b"]).strip()
        if data := _DATA.match(link):
            address = _bundled({data[1]: data[2]}, out)
        elif file := beside.get(PurePosixPath(unquote(link)).name):
            address = _enclose(file, out) if file.suffix in PICTURES else None
        else:
            address = attached.get(link) or attached.get(unquote(link))
        if not address:
            return match[0] if not data else "*[A picture of a kind that cannot be shown]*"
        addresses[address] = address
        return f"![]({address})"

    if piece.kind == "markdown":
        yield typeset.block(_PICTURE.sub(relink, piece.text), addresses)
    else:
        yield Markup("<pre>{}</pre>").format(piece.text)
    yield from (_image(a) for a in attached.values() if a and a not in addresses)
    for output in piece.outputs if isinstance(piece.outputs, list) else []:
        with suppress(AttributeError, TypeError):  # it is whatever the file says
            data = output.get("data") or {}
            if address := _bundled(data, out):
                yield _image(address)
            elif "text/latex" in data:
                yield typeset.block("".join(data["text/latex"]))
            elif text := "".join(output.get("text") or data.get("text/plain") or ""):
                yield Markup('<pre class="soft">{}</pre>').format(text[:5000])


def _bundled(data: Any, out: Destination) -> str | None:
    """The address of the picture in a notebook's bundle of media types, if it has one."""
    for suffix in PICTURES:
        with suppress(LookupError, TypeError, ValueError):
            encoded = "".join(data[f"image/{suffix[1:]}"])
            return _attach(base64.b64decode(f"{encoded}=="), suffix, out)
    return None


def _enclose(file: Upload, out: Destination) -> str | None:
    try:
        content = file.read()
    except Exception:  # a damaged entry of a zip
        return None
    return _attach(content, file.suffix, out)


def _attach(content: bytes, suffix: str, out: Destination) -> str:
    out.put(name := f"attachments/{hashlib.sha256(content).hexdigest()[:20]}{suffix}", content)
    return out.place(name)


def _image(address: str) -> Markup:
    return Markup('<img src="{}" alt="A picture in the answer">').format(address)
