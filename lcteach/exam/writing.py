"""An exam's folder. Its papers may have been printed, so nothing in it is ever replaced."""

import secrets
from collections.abc import Sequence
from pathlib import Path

from lcteach import CourseError
from lcteach.exam import Exam, Question, printing, record


def opened(out: Path, questions: Sequence[Question], title: str | None, note: str | None) -> Exam:
    """The exam that the folder holds, or else a new one. What is not given is taken from it."""
    if out.exists() and not out.is_dir():
        raise CourseError(f"{out} is a file. --out names a folder.")
    if (out / record.FILE).exists():
        exam = record.load(out / record.FILE)
        if difference := _difference(exam, questions, title, note):
            raise CourseError(
                f"{out} holds an exam that may have been printed, and {difference}. For a new "
                "exam, use another --out or delete that folder. To have the old one again, give "
                "only --out and --versions."
            )
        return exam
    if papers := sorted([*out.glob("[A-Z].html"), *out.glob("[A-Z]-key.html")]):
        raise CourseError(
            f"{out} holds {papers[0].name}, but no {record.FILE} to make the same papers from. "
            "Put that file back, or use another --out."
        )
    if not questions:
        raise CourseError(f"{out} holds no exam yet. Name its chapters or its questions.")
    name = out.resolve().name
    title = title or name[:1].upper() + name[1:]
    return Exam(title, note or "", secrets.token_hex(16), list(questions))


def write(exam: Exam, out: Path) -> list[Path]:
    """Write the files that are missing. Returns those that are there, but with other contents."""
    pages = {}
    for letter in exam.versions:  # all are made before any is written, since a question may fail
        pages[out / f"{letter}.html"] = printing.paper(exam, letter).encode()
        pages[out / f"{letter}-key.html"] = printing.marking_key(exam, letter).encode()
    out.mkdir(parents=True, exist_ok=True)
    _put(out / record.FILE, record.dumps(exam).encode())
    for path, content in pages.items():
        if not path.exists():
            _put(path, content)
    return [path for path, content in pages.items() if path.read_bytes() != content]


def _put(path: Path, content: bytes) -> None:
    """Whole or not at all."""
    draft = path.with_suffix(".part")
    draft.write_bytes(content)
    draft.replace(path)


def _difference(
    exam: Exam, questions: Sequence[Question], title: str | None, note: str | None
) -> str:
    if questions and [q.name for q in questions] != [q.name for q in exam.questions]:
        return "it has other questions, or another order of them"
    for new, old in zip(questions, exam.questions):
        if record.as_data(new) != record.as_data(old):
            return f"{new.name} has changed since it was set"
    if title and title != exam.title:
        return f"its title is {exam.title!r}"
    return "it has another note" if note is not None and note != exam.note else ""
