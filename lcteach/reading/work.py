"""All that can be said of a submission without running any of it."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from lcteach.assignment import Assignment, Task
from lcteach.assignment.written import Writing
from lcteach.lms.submission import Submission, Upload
from lcteach.reading import answers, candidates
from lcteach.reading.answers import Version
from lcteach.reading.by_hand import Filling
from lcteach.reading.candidates import Candidate
from lcteach.reading.notebook import Unreadable
from lcteach.reading.own_check import OwnCheck, own_check

MOST_DATA = 16 * 2**20  # bytes of one student's files that their code is given
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".md", ".tex", ".txt")
SCANS = (".heic", ".heif", ".tif", ".tiff", ".bmp")  # that a browser may not show


@dataclass
class Answer:
    """What a file has under an exercise's function name."""

    versions: list[Version]  # last first
    stub: int | None = None  # the cell of the handout's stub, if that is still there
    out_of_reach: bool = False  # whether it is defined inside something else, such as a magic
    own_check: OwnCheck = field(default_factory=OwnCheck)
    files: dict[str, bytes] = field(default_factory=dict)  # those that the code may open, by path
    modules: dict[str, str] = field(default_factory=dict)  # all that it could import
    # Right programs that replace earlier steps of a lab, by function, once those have failed.
    stand_ins: dict[str, str] = field(default_factory=dict)


@dataclass
class Work:
    """One submission, read."""

    upload: Upload | None = None  # the file that counts
    fault: str = ""  # why it cannot be graded, for the student too
    answers: dict[str, Answer] = field(default_factory=dict)
    writings: dict[str, Writing] = field(default_factory=dict)
    fillings: dict[str, Filling] = field(default_factory=dict)
    enclosures: list[Upload] = field(default_factory=list)  # photographs and documents beside it
    notes: list[str] = field(default_factory=list)  # for the instructor

    def has_written(self, name: str) -> bool:
        """Whether there is anything to mark. An answer may be in a file of its own."""
        writing = self.writings.get(name, Writing())
        return bool(writing.pieces or writing.elsewhere or self.enclosures)


def read_work(submission: Submission, assignment: Assignment) -> Work:
    """Choose the file, and find each answer in it."""
    if not submission.uploads:
        return Work(fault="No file was handed in.")
    work = Work()
    files = candidates.unpacked(submission.uploads, work.notes)
    work.upload = (files or submission.uploads)[0]
    try:
        best, *others = candidates.ranked(files, assignment, work.notes)
        work.upload = best.upload
        if best.damage or not best.recognised:
            wrong_file = "It has none of this assignment's exercises. Is it the right file?"
            raise Unreadable(best.damage or wrong_file)
        data = _data(best, files)
        for task in assignment.tasks:
            work.answers[task.name] = _answer(best, others, task, data, work.notes)
        for question in assignment.questions:
            work.writings[question.name] = _writing(best, others, question.name, work.notes)
        for problem in assignment.problems:
            work.fillings[problem.name] = _filling(best, others, problem.name, work.notes)
    except Exception as error:  # whatever is wrong with one file, the class goes on
        work.fault = str(error) if isinstance(error, Unreadable) else f"It was not read: {error}."
        work.answers, work.writings, work.fillings = {}, {}, {}
    work.enclosures = [
        file
        for file in files
        if file.suffix in (*PICTURES, *DOCUMENTS, *SCANS)
        and not candidates.is_code(file)
        and 0 < file.size <= candidates.LARGEST_FILE
    ]
    unseen = [f.name for f in files if f is not work.upload and f not in work.enclosures]
    if unseen and any(writing.blank for writing in work.writings.values()):
        work.notes.append(
            f"A blank answer may be in a file that is not shown: {', '.join(unseen[:5])}."
        )
    return work


def _data(best: Candidate, files: list[Upload]) -> dict[str, bytes]:
    """The files that the code may open, by their paths from its folder."""
    code = "\n".join([*(s.text for s in best.notebook.statements), *best.modules.values()])
    home, room, found = PurePosixPath(best.upload.name).parent, MOST_DATA, dict[str, bytes]()
    for file in (file for file in files if file is not best.upload):
        for path in map(PurePosixPath, dict.fromkeys([file.name, file.first_name])):
            sign = path.name if file.suffix in (*PICTURES, ".py") else path.suffix  # as in "*.csv"
            if sign in code and file.size <= room:
                inside = path.relative_to(home) if path.is_relative_to(home) else path.name
                with suppress(Exception):  # a link, or a damaged entry of a zip
                    found.setdefault(str(inside), file.read())
                    room -= file.size
    return found | {path: text.encode() for path, text in best.notebook.files.items()}


def _answer(
    file: Candidate, others: list[Candidate], task: Task, data: dict[str, bytes], notes: list[str]
) -> Answer:
    notebook, name = file.notebook, task.public.function
    stubs = [s.cell for s in notebook.statements if name in s.binds and answers.is_stub(s)]
    versions = answers.versions(notebook, name, file.modules)
    said = own_check(notebook, task, versions[0] if versions else None)
    if not (versions or stubs):
        notes.append(f"{task.name}: no function is named {name}.")
    elsewhere = (c.upload.name for c in others if answers.is_attempted(c.notebook, name))
    if not answers.is_attempted(notebook, name) and (other := next(elsewhere, None)):
        notes.append(f"{task.name}: answered only in {other}, which was not graded.")
    if versions and versions[0].statement.cell in notebook.prose:
        notes.append(f"{task.name}: taken from a cell that is not a code cell.")
    inside = (s.text for s in notebook.statements if name not in s.binds)
    hidden = any(f"def {name}(" in text and "NotImplementedError" not in text for text in inside)
    return Answer(versions, stubs[0] if stubs else None, hidden, said, data, file.modules)


def _filling(best: Candidate, others: list[Candidate], name: str, notes: list[str]) -> Filling:
    """The answers in the graded file, or else in another, which has an id of its own."""
    filled = (c for c in (best, *others) if name in c.fillings and c.fillings[name].copies)
    if (file := next(filled, best)) is not best:
        notes.append(f"{name}: taken from {file.upload.name}.")
    return file.fillings[name]


def _writing(best: Candidate, others: list[Candidate], name: str, notes: list[str]) -> Writing:
    """The answer in its place, or else wherever it may be: 0 is only for a sure blank."""
    if not (writing := best.writings[name]).blank:
        return writing
    for other in (other for other in others if name in other.writings):
        if not (theirs := other.writings[name]).blank:
            notes.append(f"{name}: taken from {other.upload.name}.")
            return theirs
        writing.elsewhere += [piece for piece in theirs.elsewhere if piece not in writing.elsewhere]
        writing.under |= theirs.under
    return writing
