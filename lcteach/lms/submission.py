"""What a student handed in."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import PurePosixPath

# What browsers, Jupyter and an LMS add to the name of a second copy.
_COPY = re.compile(r"(?: ?\((\d{1,4})\)|-(?:Copy)?(\d{1,4}))(?=\.\w+$)")


@dataclass(eq=False)
class Upload:
    """One file."""

    path: str
    size: int
    modified: float
    read: Callable[[], bytes]
    name: str = ""  # as the student called it
    prefix: str = ""  # what the LMS needs before the name of a file that goes back to the student
    number: int = 0  # its place in the order of arrival, if the LMS counts uploads
    batch: int = 0  # which of the command's folders and zips it came in

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def first_name(self) -> str:
        """`hw1.ipynb` for `hw1 (2).ipynb`."""
        return _COPY.sub("", self.name)


@dataclass(eq=False)
class Submission:
    """All that one student, or one group, handed in."""

    student: str  # unique in the class
    name: str
    id: str
    lms: str = "folder"  # a key of `systems.SYSTEMS`
    late: bool = False
    uploads: list[Upload] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)  # logins and the like, from the gradebook
    members: list["Submission"] = field(default_factory=list)  # of a group
    group: "Submission | None" = field(default=None, repr=False)  # of a member
    notes: list[str] = field(default_factory=list)  # for the instructor

    def absorb(self, other: "Submission") -> None:
        """Take in more files of the same student."""
        self.uploads += other.uploads
        self.late |= other.late
        self.notes += [note for note in other.notes if note not in self.notes]


def latest_first(uploads: list[Upload]) -> list[Upload]:
    """By date. Within a minute, notebooks come first, and `hw1 (2)` is later than `hw1 (1)`."""
    newest = max((upload.modified for upload in uploads), default=0)

    def order(upload: Upload) -> tuple[float, ...]:
        copy = _COPY.search(upload.name)
        return (
            upload.batch,
            min(upload.modified, newest - 60),
            upload.suffix != ".py",
            upload.number,
            int(copy[1] or copy[2]) if copy else 0,
            upload.modified,
        )

    return sorted(uploads, key=order, reverse=True)
