"""An exam on disk. It holds its questions and numbers, so it outlives a change to the book."""

import json
from pathlib import Path
from typing import Any

from lclib.exercises.drills.recipe import Recipe
from lcteach import CourseError
from lcteach.exam import Choice, Exam, Question, Written, kind

FORMAT = 1
FILE = "exam.json"


def as_data(question: Question) -> dict[str, Any]:
    fields = question.to_json() if isinstance(question, Recipe) else vars(question)
    return json.loads(json.dumps({"kind": kind(question)} | fields))


def dumps(exam: Exam) -> str:
    questions = [as_data(question) for question in exam.questions]
    return json.dumps({"format": FORMAT} | vars(exam) | {"questions": questions})


def load(path: Path) -> Exam:
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise CourseError(
                f"{path} has format {stored['format']}, and this lclib reads up to {FORMAT}. "
                "Upgrade lclib."
            )
        questions = [_question(**fields) for fields in stored["questions"]]
        return Exam(stored["title"], stored["note"], stored["seed"], questions, stored["versions"])
    except (ValueError, KeyError, TypeError) as error:
        raise CourseError(f"{path} is damaged ({error}). Restore it from a copy.") from None


def _question(kind: str, **fields: Any) -> Question:
    if kind == "drill":
        return Recipe.from_json(fields)
    return Choice(**fields) if kind == "quiz" else Written(**fields)
