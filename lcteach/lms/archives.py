"""The files in a folder or a zip. Nothing is ever unpacked."""

import io
import re
import time
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from lcteach import CourseError
from lcteach.lms.submission import Upload

MOST_FILES = 10_000
MOST_BYTES = 2 * 2**30  # in all, unpacked

_UTF8 = 0x800
_CLUTTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")


@contextmanager
def files_in(source: Path) -> Iterator[list[Upload]]:
    """The files of a folder or a zip, or one notebook or script, readable until the block ends."""
    if source.is_dir():
        paths = islice((p for p in source.rglob("*") if not p.is_dir()), MOST_FILES + 1)
        yield _checked(source, [_on_disk(path, source) for path in paths])
    elif source.suffix.lower() in (".ipynb", ".py"):
        yield _checked(source, [_on_disk(source, source.parent)])
    else:
        try:
            archive = zipfile.ZipFile(source)
        except (OSError, zipfile.BadZipFile) as error:
            message = f"{source} is neither a folder nor a whole zip file: {error}"
            raise CourseError(message) from None
        with archive:
            yield _checked(source, _zipped(source, archive))


def unzipped(upload: Upload) -> list[Upload]:
    """The files in a student's own zip. They take its place among the student's uploads."""
    source = Path(upload.name)
    files = _checked(source, _zipped(source, zipfile.ZipFile(io.BytesIO(upload.read()))))
    newest = max(file.modified for file in files)
    return [
        replace(
            upload,
            name=f"{upload.name}/{file.path}",
            size=file.size,
            read=file.read,
            modified=upload.modified - (newest - file.modified),
        )
        for file in files
    ]


def _on_disk(path: Path, folder: Path) -> Upload:
    def read() -> bytes:
        if path.is_symlink() or not path.is_file():  # a link may point at the solutions
            raise OSError("it is a link or a device, not a file")
        return path.read_bytes()

    stat = path.lstat()
    return Upload(path.relative_to(folder).as_posix(), stat.st_size, stat.st_mtime, read)


def _zipped(source: Path, archive: zipfile.ZipFile) -> list[Upload]:
    uploads = []
    for entry in archive.infolist():
        name = _name(entry).replace("\\", "/")
        if ".." in name.split("/") or re.match(r"/|[A-Za-z]:/", name):
            raise CourseError(f"{source} is refused: the path {name!r} leads out of the zip.")
        if not name.endswith("/") and not _is_clutter(name):
            modified = time.mktime((*entry.date_time, 0, 0, -1))
            uploads.append(Upload(name, entry.file_size, modified, partial(archive.read, entry)))
    return uploads


def _name(entry: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without the flag that says so, and sets their accents apart."""
    if not entry.flag_bits & _UTF8:
        with suppress(UnicodeError):
            return unicodedata.normalize("NFC", entry.filename.encode("cp437").decode())
    return entry.filename


def _is_clutter(path: str) -> bool:
    return any(part.startswith((".", "~$")) or part in _CLUTTER for part in path.split("/"))


def _checked(source: Path, uploads: list[Upload]) -> list[Upload]:
    if len(uploads) > MOST_FILES:
        raise CourseError(f"{source} is refused: it has more than {MOST_FILES:,} files.")
    if sum(upload.size for upload in uploads) > MOST_BYTES:
        raise CourseError(f"{source} is refused: it holds more than {MOST_BYTES / 2**30:g} GB.")
    uploads = sorted((u for u in uploads if not _is_clutter(u.path)), key=lambda u: u.path)
    if not uploads:
        raise CourseError(f"{source} has no submissions in it.")
    return uploads
