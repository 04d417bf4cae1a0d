"""What a module must have to stand for a source of submissions.

`systems.py` lists the modules under these types, and so mypy checks each of them.
"""

from typing import Protocol

from lcteach.lms.gradebook import Gradebook, Student
from lcteach.lms.sheet import Sheet
from lcteach.lms.submission import Submission, Upload


class Source(Protocol):
    NAME: str
    NEXT_STEP: str  # how to return the results
    WITHOUT_GRADEBOOK: str  # what its files alone do not tell, if anything

    def claim(self, uploads: list[Upload], book: Gradebook | None) -> dict[Upload, Submission]:
        """Whose each file is, of those that it knows by their names."""

    def rows(self, submission: Submission, book: Gradebook) -> list[Student]:
        """The rows of the gradebook that get its score."""

    def return_address(
        self, submission: Submission, graded: Upload, page: str
    ) -> tuple[str, Upload | None]:
        """The feedback's path in its zip, and the upload whose kind of file it must be, if any."""


class LMS(Source, Protocol):
    """A source that has a gradebook."""

    GRADEBOOK: str  # what its gradebook is called, and how to know one
    FOLDERS: bool  # whether its download may have a folder for each student

    def recognises(self, row: list[str]) -> bool:
        """Whether this row may be from the top of its gradebook."""

    def gradebook(
        self, sheet: Sheet, name: str, points: float, title: str | None
    ) -> Gradebook | None:
        """The sheet as its gradebook, if it is that."""
