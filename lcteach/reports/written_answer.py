"""A written answer as HTML, with the pictures and files that came with it."""

import base64
import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

from markupsafe import Markup

from lcteach.assignment.written import Piece, Writing
from lcteach.lms.submission import Upload
from lcteach.reading.work import PICTURES, Work
from lcteach.reports import typeset
from lcteach.reports.destination import Destination

# A picture in Markdown or in HTML. Only its link is taken from either.
_PICTURE = re.compile(
    r"""!\[[^][\n]{0,300}\]\(<?(?P<a>(?:[^()"<>]++|\(\d+\))++)>?(?:"[^"\n]*")?\s*\)"""
    r"""|<img\s(?:[^<>]{0,300}?\s)?src=["'](?P<b>(?:attachment|data):[^"']+|[^"'<>]+\.\w{3,4})["']"""
    r"""[^<>]{0,300}>"""
)
_DATA = re.compile(r"data:([\w/+.-]+);base64,(.*)", re.DOTALL)


def for_marking(work: Work, name: str, out: Destination) -> dict[str, str]:
    pieces = work.writings.get(name, Writing()).pieces
    beside = {PurePosixPath(file.name).name: file for file in work.enclosures}
    shown = [html for piece in pieces for html in _piece(piece, beside, out)]
    typed = "\n\n".join(_PICTURE.sub("[picture]", piece.text) for piece in pieces)
    if not pieces:
        shown.append(Markup('<p class="soft">Nothing is in its place, but it may be in here.</p>'))
    for number, file in enumerate(work.enclosures, 1):  # a file's name may be the student's
        if (address := _enclose(file, out)) and not any(address in html for html in shown):
            label = f"Also handed in: file {number} ({file.suffix[1:].upper()})"
            shown.append(
                Markup('<p><a href="{}" target="_blank">{}</a></p>').format(address, label)
            )
            shown += [_image(address)] if not pieces and file.suffix in PICTURES else []
    return {"html": "".join(shown), "typed": typed}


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
        yield typeset.deferred(_PICTURE.sub(relink, piece.text), pictures=addresses)
    else:
        yield Markup("<pre>{}</pre>").format(piece.text)
    yield from (_image(a) for a in attached.values() if a and a not in addresses)
    for output in piece.outputs if isinstance(piece.outputs, list) else []:
        with suppress(AttributeError, TypeError):  # it is whatever the file says
            data = output.get("data") or {}
            if address := _bundled(data, out):
                yield _image(address)
            elif "text/latex" in data:
                yield typeset.deferred("".join(data["text/latex"]))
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
