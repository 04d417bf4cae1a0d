"""A written answer as HTML, with the pictures and files that came with it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import PurePosixPath
from urllib.parse import unquote

from markupsafe import Markup

from lcteach.assignment.written import Piece, Writing
from lcteach.reading.work import PICTURES, Work
from lcteach.reports import attachments, typeset
from lcteach.reports.attachments import Attachment
from lcteach.reports.destination import Destination

ELSEWHERE = "Elsewhere in the notebook"
CUT = "[The rest is too long to show here. It is in the file that was handed in.]"
MOST_SET = 50_000  # characters in one answer; the rest is shown as it was typed
MOST_SHOWN = 500_000
MOST_CELLS = 500  # with each result counted as one
MOST_PICTURES = 100

# A picture in Markdown or in HTML. Only its link is taken from either.
_PICTURE = re.compile(
    r"""!\[[^][\n]{0,300}\]\(<?(?P<a>(?:[^()"<>]++|\(\d+\))++)>?(?:"[^"\n]*")?\s*\)"""
    r"""|<img\s(?:[^<>]{0,300}?\s)?src=["'](?P<b>(?:attachment|data):[^"']+|[^"'<>]+\.\w{3,4})["']"""
    r"""[^<>]{0,300}>"""
)
_DATA = re.compile(r"data:([\w/+.-]+);base64,(.*)", re.DOTALL)
_ADDRESS = re.compile(r"attachments/[0-9a-f]{20}\.\w+")
_IMAGE = re.compile(f'<img src="({_ADDRESS.pattern})"[^>]*>')  # a student's own < is escaped


def for_marking(work: Work, name: str, out: Destination) -> dict[str, str]:
    """The answer as `html` and as `typed`. Its pictures and files go into `attachments/`."""
    writing, sheet = work.writings.get(name, Writing()), _Sheet(work, deferred=True)
    shown, typed = sheet.show(writing.pieces), _typed(writing.pieces)
    if not writing.pieces:
        shown += _note("Nothing is in its place, but it may be in here.")
    if writing.elsewhere:
        shown += _label(ELSEWHERE) + sheet.show(writing.elsewhere)
        typed += f"\n\n——— {ELSEWHERE} ———\n\n{_typed(writing.elsewhere)}"
    for number, upload in enumerate(work.enclosures, 1):  # a file's name may be the student's
        if (file := sheet.read(upload)) and file.name not in sheet.files:
            link = Markup('<p><a href="{}" target="_blank">Also handed in: file {} ({})</a></p>')
            shown += link.format(file.name, number, file.suffix[1:].upper())
            shown += _image(file.name) if not writing.pieces and file.suffix in PICTURES else ""
            sheet.files[file.name] = file
    for file in sheet.files.values():
        out.put(file.name, file.content)
    return {"html": _ADDRESS.sub(lambda found: out.place(found[0]), shown), "typed": typed.strip()}


def for_feedback(work: Work, names: Iterable[str]) -> dict[str, Markup]:
    """Each answer that there is to these exercises, with its pictures inside it."""
    writings = {
        name: work.writings.get(name, Writing()) for name in names if work.has_written(name)
    }
    empty = [name for name, writing in writings.items() if not writing.pieces]
    shown: dict[str, Markup] = {}
    files: dict[str, Attachment] = {}

    def unless_seen(image: re.Match[str]) -> str:
        return "<em>[A picture that is with another answer]</em>" if image[1] in files else image[0]

    for name in sorted(writings, key=lambda name: name in empty):  # a picture's own place first
        writing, sheet = writings[name], _Sheet(work, deferred=False)
        if writing.pieces:
            shown[name] = _label("Your answer") + sheet.show(writing.pieces)
        else:
            shown[name] = _note("Nothing was in this answer's own place.")
            if html := _IMAGE.sub(unless_seen, sheet.show(writing.elsewhere)):
                shown[name] += _label(ELSEWHERE) + Markup(html)
        files |= sheet.files
    # What came beside the notebook is shown once: where an answer is lacking, or else at the end.
    for upload in work.enclosures[:MOST_PICTURES] if shown else ():
        file = attachments.enclosed(upload) if upload.suffix in PICTURES else None
        if not (file and file.name in files):
            name = empty[0] if empty else list(writings)[-1]
            shown[name] += _label(f"Also handed in: {upload.name}")
            if file:
                shown[name] += _image(file.name)
                files[file.name] = file
    return {
        name: Markup(
            _IMAGE.sub(lambda image: _image(attachments.data_address(files[image[1]])), html)
        )
        for name, html in shown.items()
    }


class _Sheet:
    """One answer on its way to HTML. However large it is, its cost stays within the limits."""

    def __init__(self, work: Work, deferred: bool) -> None:
        self.deferred = deferred  # the marking page sets an answer only when it shows it
        self.beside = {PurePosixPath(file.name).name: file for file in work.enclosures}
        self.read = cache(attachments.enclosed)
        self.files: dict[str, Attachment] = {}  # those that it shows, by name
        self.length = self.cells = 0
        self.gave_out = False

    def show(self, pieces: Sequence[Piece]) -> Markup:
        shown = []
        for html in (html for piece in pieces for html in self._piece(piece)):
            shown.append(html)
            self.cells += 1
            if self.cells > MOST_CELLS or self.length > MOST_SHOWN or self._is_full():
                shown.append(_note(CUT))
                break
        return Markup().join(shown)

    def _piece(self, piece: Piece) -> Iterator[Markup]:
        """One cell with its pictures, and then its results."""
        bundles = piece.attachments if isinstance(piece.attachments, dict) else {}
        attached = {f"attachment:{n}": attachments.bundled(data) for n, data in bundles.items()}
        if piece.kind == "markdown":
            html = self._prose(*self._relinked(piece.text, attached))
        else:
            html = self._plain(piece.text)
        yield html + Markup().join(map(self._picture, attached.values()))
        for output in piece.outputs if isinstance(piece.outputs, list) else []:
            with suppress(AttributeError, TypeError):  # it is whatever the file says
                data = output.get("data") or {}
                if picture := attachments.bundled(data):
                    yield self._picture(picture)
                elif "text/latex" in data:
                    yield self._prose("".join(data["text/latex"]), [])
                elif text := "".join(output.get("text") or data.get("text/plain") or ""):
                    yield self._plain(text[:5000], "soft")

    def _relinked(self, text: str, attached: dict[str, Attachment | None]) -> tuple[str, list[str]]:
        """The text with each picture's link as its name, and those names."""
        names = []

        def relink(match: re.Match[str]) -> str:
            link = (match["a"] or match["b"]).strip()
            if data := _DATA.match(link):
                picture = attachments.bundled({data[1]: data[2]})
            elif file := self.beside.get(PurePosixPath(unquote(link)).name):
                picture = self.read(file) if file.suffix in PICTURES else None
            else:
                picture = attached.get(link) or attached.get(unquote(link))
            if not picture:
                return match[0] if not data else "*[A picture of a kind that cannot be shown]*"
            if not self._admit(picture):
                return ""
            names.append(picture.name)
            return f"![]({picture.name})"

        return _PICTURE.sub(relink, text, count=MOST_CELLS), names

    def _prose(self, text: str, pictures: list[str]) -> Markup:
        html = None
        if not self.gave_out and self.length + len(text) <= MOST_SET:
            # Set here even for the marking page, which so gets no text that would stall it.
            html = typeset.answer(text, pictures)
            self.gave_out = html is None
        if html is None:
            return self._plain(text) + Markup().join(map(_image, pictures))
        self.length += len(text)
        hidden = [name for name in pictures if name not in _IMAGE.findall(html)]  # as in code
        shown = typeset.deferred(text, pictures=pictures) if self.deferred else html
        return shown + Markup().join(map(_image, hidden))

    def _plain(self, text: str, look: str = "") -> Markup:
        room = max(0, MOST_SHOWN - self.length)
        self.length += len(text)
        return Markup('<pre class="{}">{}</pre>').format(look, text[:room])

    def _picture(self, picture: Attachment | None) -> Markup:
        return _image(picture.name) if picture and self._admit(picture) else Markup()

    def _admit(self, picture: Attachment) -> bool:
        """Whether to show this picture now. None is shown twice."""
        if picture.name in self.files or self._is_full():
            return False
        self.files[picture.name] = picture
        return True

    def _is_full(self) -> bool:
        return len(self.files) >= MOST_PICTURES


def _typed(pieces: Sequence[Piece]) -> str:
    text = "\n\n".join(_PICTURE.sub("[picture]", piece.text) for piece in pieces)
    return text if len(text) <= MOST_SHOWN else f"{text[:MOST_SHOWN]}\n\n{CUT}"


def _label(text: str) -> Markup:
    return Markup('<p class="label">{}</p>\n').format(text)


def _note(text: str) -> Markup:
    return Markup('<p class="soft">{}</p>\n').format(text)


def _image(address: str) -> Markup:
    return Markup('<img src="{}" alt="A picture in the answer">').format(address)
