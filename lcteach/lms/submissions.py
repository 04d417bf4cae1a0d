"""Whose files are whose, in a folder, a Canvas zip or a Moodle zip. Nothing is ever unpacked."""

import io
import re
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath

from lcteach import CourseError

MOST_FILES = 10_000
MOST_BYTES = 2 * 2**30  # in all, unpacked

_CANVAS = re.compile(
    r"(?P<prefix>(?:(?P<anonymous>(?:LATE_)?anon)|(?P<name>[^ /]*?)(?:_LATE)?)"
    r"_(?P<id>(?(anonymous)[A-Za-z0-9]+|[1-9]\d*))"
    r"_(?:(?P<upload>[1-9]\d*)_|(?=(?:text|link)\.html$)))(?P<file>.+)"
)
_MOODLE = re.compile(
    r"(?:.*?/)??(?P<prefix>(?P<name>[^/]*?)_(?P<id>\d+)_assignsubmission_(?P<plugin>[a-z]+)_?)"
    r"/?(?P<file>.+)"
)


@dataclass
class Upload:
    """One file."""

    path: str
    size: int
    modified: float
    read: Callable[[], bytes]
    name: str = ""  # as the student called it
    prefix: str = ""  # what the LMS put before that name
    number: int = 0  # Canvas counts uploads as they arrive


@dataclass
class Submission:
    """All that one student handed in."""

    student: str  # unique in the class
    name: str
    id: str
    lms: str = ""  # "Canvas", "Moodle", or empty for a plain folder
    late: bool = False
    uploads: list[Upload] = field(default_factory=list)


@contextmanager
def collect(source: Path) -> Iterator[list[Submission]]:
    """The submissions in a folder or a zip, readable until the block ends."""
    if source.is_dir():
        yield _group(source, _folder_files(source))
        return
    try:
        archive = zipfile.ZipFile(source)
    except (OSError, zipfile.BadZipFile) as error:
        raise CourseError(f"{source} is neither a folder nor a whole zip file: {error}") from None
    with archive:
        yield _group(source, _zip_files(source, archive))


def _folder_files(folder: Path) -> list[Upload]:
    def read(path: Path) -> bytes:
        if path.is_symlink() or not path.is_file():  # a link may point at the solutions
            raise OSError("it is a link or a device, not a file")
        return path.read_bytes()

    uploads = []
    for path in islice((p for p in folder.rglob("*") if not p.is_dir()), MOST_FILES + 1):
        name, stat = path.relative_to(folder).as_posix(), path.lstat()
        uploads.append(Upload(name, stat.st_size, stat.st_mtime, partial(read, path)))
    return uploads


def _zip_files(source: Path, archive: zipfile.ZipFile) -> list[Upload]:
    uploads = []
    for entry in archive.infolist():
        name = entry.filename.replace("\\", "/")
        if ".." in name.split("/") or re.match(r"/|[A-Za-z]:/", name):
            raise CourseError(f"{source} is refused: the path {name!r} leads out of the zip.")
        if not name.endswith("/") and not _is_clutter(name):
            modified = time.mktime((*entry.date_time, 0, 0, -1))
            uploads.append(
                Upload(name, entry.file_size, modified, partial(archive.read, entry), name)
            )
    # Zipping a folder puts its name before every path.
    tops = {upload.path.partition("/")[0] for upload in uploads}
    if len(tops) == 1 and all("/" in u.path and not _MOODLE.fullmatch(u.path) for u in uploads):
        for upload in uploads:
            upload.path = upload.path.partition("/")[2]
    return uploads


def _is_clutter(path: str) -> bool:
    parts = path.split("/")
    return any(p.startswith(".") or p in ("__MACOSX", "__pycache__", "Thumbs.db") for p in parts)


def _group(source: Path, uploads: list[Upload]) -> list[Submission]:
    if len(uploads) > MOST_FILES:
        raise CourseError(f"{source} is refused: it has more than {MOST_FILES:,} files.")
    if sum(upload.size for upload in uploads) > MOST_BYTES:
        raise CourseError(f"{source} is refused: it holds more than {MOST_BYTES / 2**30:g} GB.")
    uploads = sorted((u for u in uploads if not _is_clutter(u.path)), key=lambda u: u.path)
    if not uploads:
        raise CourseError(f"{source} has no submissions in it.")

    # One name in a plain folder may look like Canvas's by chance, but not most of them.
    canvas = 2 * sum(bool(_CANVAS.fullmatch(u.path)) for u in uploads) > len(uploads)
    found: dict[str, Submission] = {}
    for upload in uploads:
        owner, is_file = _owner(upload, canvas)
        submission = found.setdefault(owner.student, owner)
        submission.late |= owner.late
        if is_file:
            submission.uploads.append(upload)
    return list(found.values())


def _owner(upload: Upload, canvas: bool) -> tuple[Submission, bool]:
    """Whose the file is, and whether it is an upload rather than text typed into the LMS."""
    if match := _MOODLE.fullmatch(upload.path):
        lms, late, is_file = "Moodle", False, match["plugin"] == "file"
    elif canvas and (match := _CANVAS.fullmatch(upload.path)):
        lms, late, is_file = "Canvas", "LATE" in match["prefix"].split("_"), bool(match["upload"])
        upload.number = int(match["upload"] or 0)
    else:
        top, _, rest = upload.path.partition("/")
        student = top if rest else PurePosixPath(top).stem
        upload.name = rest or top
        return Submission(student, student, student), True
    upload.name, upload.prefix = match["file"], match["prefix"]
    name = match["name"] or "anon"
    return Submission(f"{name}_{match['id']}", name, match["id"], lms, late), is_file


def unzipped(upload: Upload) -> list[Upload]:
    """The files in a student's own zip. They take its place among the student's uploads."""
    archive = zipfile.ZipFile(io.BytesIO(upload.read()))
    if len(archive.infolist()) > MOST_FILES:
        raise CourseError(f"{upload.name} is refused: it has more than {MOST_FILES:,} files.")
    return [
        replace(upload, name=f"{upload.name}/{file.path}", size=file.size, read=file.read)
        for file in latest_first(_zip_files(Path(upload.name), archive))
    ]


def latest_first(uploads: list[Upload]) -> list[Upload]:
    """By Canvas's count, else by date. Within a minute, `hw1 (2)` is later than `hw1 (1)`."""
    newest = max((upload.modified for upload in uploads), default=0)

    def order(upload: Upload) -> tuple[float, ...]:
        copy = re.search(r"(?:\((\d+)\)|-(?:Copy)?(\d+))\.\w+$", upload.name)
        recent = min(upload.modified, newest - 60)
        return upload.number, recent, int(copy[1] or copy[2]) if copy else 0, upload.modified

    return sorted(uploads, key=order, reverse=True)
