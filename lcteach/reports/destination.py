"""The results' folder. A file is replaced only if grading wrote it, and it is unchanged."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path, PurePosixPath

from lcteach import CourseError
from lcteach.marking.memory import BACKUP, COPIES, FOLDER

_DEVICE = re.compile(r"(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)|[.-]|$)", re.IGNORECASE)


class Destination:
    def __init__(self, out: Path, apart_from: Sequence[Path]) -> None:
        for kept in apart_from:
            if out.resolve().is_relative_to(kept.resolve()):
                raise CourseError(f"The results must not go inside {kept}. Use another --out.")
        if out.is_file() or ((out / "grades.csv").exists() and not (out / FOLDER).is_dir()):
            restore = f", or copy its {BACKUP} to {FOLDER}" * (out / BACKUP).is_dir()
            raise CourseError(
                f"{out} holds results that cannot be told from your own changes, and is never "
                f"overwritten. Use another --out{restore}."
            )
        self.out, self.ledgers = out, [out / folder / "written.txt" for folder in COPIES]
        # A line for each file that was written: its SHA-256, a space, and its path.
        self.ours = {
            line
            for ledger in filter(Path.is_file, self.ledgers)
            for line in ledger.read_text("utf-8", errors="replace").splitlines()
        }
        self.written: dict[str, str] = {}  # this run's lines, by the path that was wanted
        self.stems: dict[str, str] = {}

    @contextmanager
    def writing(self, students: Sequence[str]) -> Iterator[None]:
        """Write a run's files within this block. Afterwards the earlier ones are gone."""
        self.stems = _file_stems(students)
        for ledger in self.ledgers:
            ledger.parent.mkdir(parents=True, exist_ok=True)
        yield
        current = {_path_in(line) for line in self.written.values()}
        for name in set(map(_path_in, self.ours)) - current:
            if self._is_ours(name):
                (self.out / name).unlink()
        for ledger in self.ledgers:
            draft = ledger.with_suffix(".part")
            draft.write_text("".join(f"{line}\n" for line in self.written.values()), "utf-8")
            draft.replace(ledger)

    def put(self, name: str, content: bytes) -> None:
        """Write a file, or else one beside it if the instructor has made that name their own."""
        if name in self.written:
            return
        digest, wanted = hashlib.sha256(content).hexdigest(), PurePosixPath(name)
        place = name
        for number in count(1):
            path = self.out / place
            same = path.is_file() and path.read_bytes() == content
            if same or not path.exists() or self._is_ours(place):
                break
            place = str(wanted.with_stem(f"{wanted.stem}.new{number if number > 1 else ''}"))
        self.written[name] = f"{digest} {place}"
        if same:
            return
        for ledger in self.ledgers:  # first, in case the run is cut off
            with ledger.open("a", encoding="utf-8") as file:
                file.write(f"\n{self.written[name]}")
        draft = self.out / FOLDER / "draft.part"
        draft.write_bytes(content)
        path.parent.mkdir(exist_ok=True)
        try:
            draft.replace(path)
        except PermissionError:
            raise CourseError(f"{path} is in use. Close it, and run the command again.") from None

    def place(self, name: str) -> str:
        """Where a file went, within the folder."""
        return _path_in(self.written[name]) if name in self.written else name

    def path(self, name: str) -> Path:
        return self.out / self.place(name)

    def remarks(self) -> list[str]:
        return [
            f"{self.out / name} is yours, and stays as it is. The new one is {self.path(name)}."
            for name in self.written
            if self.place(name) != name
        ]

    def _is_ours(self, name: str) -> bool:
        if not (path := self.out / name).is_file():
            return False
        return f"{hashlib.sha256(path.read_bytes()).hexdigest()} {name}" in self.ours


def _path_in(line: str) -> str:
    return line.partition(" ")[2]


def _file_stems(students: Sequence[str]) -> dict[str, str]:
    """A name for each student's files that every system accepts, and tells from the others."""
    stems, taken = {}, set()
    for student in students:
        stem = re.sub(r"[^\w.-]", "_", unicodedata.normalize("NFC", student))[:50]
        stem = f"_{stem}" if _DEVICE.match(stem) else stem
        if stem.casefold() in taken:
            stem += "-" + hashlib.sha256(ascii(student).encode()).hexdigest()[:6]
        taken.add(stem.casefold())
        stems[student] = stem
    return stems
