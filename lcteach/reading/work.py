"""All that can be said of a submission without running any of it."""

import re
from dataclasses import dataclass, field

from lcteach.assignment import Assignment, Question, Task
from lcteach.assignment.written import Piece, Writing, writings
from lcteach.lms.submission import Submission, Upload
from lcteach.reading import answers, candidates
from lcteach.reading.answers import Version
from lcteach.reading.candidates import Candidate
from lcteach.reading.notebook import Notebook, Unreadable

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
DOCUMENTS = (".pdf", ".heic", ".docx", ".odt", ".md", ".tex", ".txt")
# Saved as a script, a notebook has its text in comments (Jupyter, VS Code) or in strings (Colab).
_EXPORTED = re.compile(r'^# (?:In\[.*|%%.*)|^#(?: |$)|^r?"""|"""$', re.MULTILINE)


@dataclass
class Answer:
    """What a file has under an exercise's function name."""

    versions: list[Version]  # last first
    stub: int | None = None  # the cell of the handout's stub, if that is still there
    broken: str = ""  # the syntax error of a version that does not parse


@dataclass
class Work:
    """One submission, read."""

    upload: Upload | None = None  # the file that counts
    fault: str = ""  # why it cannot be graded, for the student too
    answers: dict[str, Answer] = field(default_factory=dict)
    writings: dict[str, Writing] = field(default_factory=dict)
    enclosures: list[Upload] = field(default_factory=list)  # photographs and documents beside it
    notes: list[str] = field(default_factory=list)  # for the instructor

    def has_written(self, name: str) -> bool:
        """Whether there is anything to mark. An answer may be in a file of its own."""
        return not self.writings.get(name, Writing()).blank or bool(self.enclosures)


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
        for task in assignment.tasks:
            work.answers[task.name] = _answer(best, others, task, work.notes)
        for question in assignment.questions:
            work.writings[question.name] = _writing(best, others, question, assignment, work.notes)
    except Exception as error:  # whatever is wrong with one file, the class goes on
        work.fault = str(error) if isinstance(error, Unreadable) else f"It was not read: {error}."
        work.answers, work.writings = {}, {}
    work.enclosures = [
        file
        for file in files
        if file.suffix in (*PICTURES, *DOCUMENTS)
        and not candidates.is_code(file)
        and 0 < file.size <= candidates.LARGEST_FILE
    ]
    return work


def _answer(file: Candidate, others: list[Candidate], task: Task, notes: list[str]) -> Answer:
    notebook, name = file.notebook, task.public.function
    stubs = [s.cell for s in notebook.statements if name in s.binds and answers.is_stub(s)]
    versions = answers.versions(notebook, name, file.modules)
    answer = Answer(versions, stubs[0] if stubs else None, notebook.broken.get(name, ""))
    if not (versions or stubs or answer.broken):
        notes.append(f"{task.name}: no function is named {name}.")
    elsewhere = (c.upload.name for c in others if answers.is_attempted(c.notebook, name))
    if not answers.is_attempted(notebook, name) and (other := next(elsewhere, None)):
        notes.append(f"{task.name}: answered only in {other}, which was not graded.")
    if versions and versions[0].statement.cell in notebook.prose:
        notes.append(f"{task.name}: taken from a cell that is not a code cell.")
    if versions and answer.broken:
        notes.append(f"{task.name}: a version with a syntax error was passed over.")
    return answer


def _writing(
    best: Candidate,
    others: list[Candidate],
    question: Question,
    assignment: Assignment,
    notes: list[str],
) -> Writing:
    """The answer in its place, or else wherever it may be: 0 is only for a sure blank."""
    name = question.name
    if not (writing := best.writings[name]).blank:
        return writing
    for other in others:
        if not other.writings.get(name, Writing()).blank:
            notes.append(f"{name}: taken from {other.upload.name}.")
            return other.writings[name]
    if best.notebook.script:
        text = {"cell_type": "raw", "source": _EXPORTED.sub("", best.notebook.script)}
        writing = writings([text], assignment)[name]
    if not writing.found:
        writing = Writing(_prose(best.notebook))
        then = "it counts as blank" if writing.blank else "the marking page shows all its text"
        notes.append(f"{name}: the file has no place for this answer, so {then}.")
    return writing


def _prose(notebook: Notebook) -> list[Piece]:
    """All its text cells."""
    return [
        Piece("markdown", cell["source"], cell.get("attachments") or {}, [])
        for cell in notebook.cells
        if cell.get("cell_type") in ("markdown", "raw") and cell["source"].strip()
    ]
