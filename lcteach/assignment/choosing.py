"""From the names that an instructor types to exercises: the book's, and private ones."""

import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from lclib.exercises import Code, Drill, Paper, Quiz, catalogue, source
from lcteach import CourseError
from lcteach.assignment import Item, Problem, Question, Task

Settable = Code | Paper | Drill
Listed = Settable | Quiz
KINDS = {
    "code": (Code, Task),
    "written": (Paper, Question),
    "drill": (Drill, Problem),
    "quiz": (Quiz,),
}
ADVICE = {
    "written": "Add --written for its paper ones.",
    "drill": "Add --drills for its drills.",
    "quiz": "Quiz questions go in `lclib exam`, and not in homework.",
}


def kind(exercise: Listed | Item) -> str:
    return next(word for word, forms in KINDS.items() if isinstance(exercise, forms))


def available(private: Path | None = None) -> dict[str, list[Listed]]:
    """The exercises of each chapter: the book's, then those of a private folder."""
    paths = catalogue.chapters()
    if private:
        if not (own := catalogue.chapters(private)):
            raise CourseError(f"{private} is not a folder with Python files of exercises in it.")
        paths |= own
    found = {}
    for chapter, path in paths.items():
        with blaming(path):
            found[chapter] = [e for e in catalogue.load(path) if isinstance(e, Listed)]
        names = [spelling(exercise.name) for exercise in found[chapter]]
        if twice := [name for name in names if names.count(name) > 1]:
            raise CourseError(f"{path} has two exercises named {twice[0]}. Rename one.")
    return found


def choose(
    names: Sequence[str], private: Path | None = None, written: bool = False, drills: bool = False
) -> list[Settable]:
    """The exercises that these names of exercises and chapters stand for, each once.

    A chapter stands for its coding exercises, and on request for its paper ones and its drills.
    """
    wanted = {"code": True, "written": written, "drill": drills, "quiz": False}
    chosen: list[Settable] = []
    for name, found in named(names, private).items():
        asked = [e for e in found if spelling(e.name) == name or wanted[kind(e)]]
        if not (settable := [e for e in asked if isinstance(e, Settable)]):
            kinds = dict.fromkeys(map(kind, found))
            what = "is a quiz question" if asked else "has no coding exercises"
            raise CourseError(" ".join([f"{name} {what}.", *(ADVICE[k] for k in kinds)]))
        chosen += [e for e in settable if e not in chosen]
    return _in_working_order(chosen)


def named(names: Sequence[str], private: Path | None = None) -> dict[str, list[Listed]]:
    """All that each name could stand for: one exercise, or a whole chapter's."""
    chapters = available(private)
    # The last of a name counts, so a private exercise replaces the book's, in its chapter too.
    single = {spelling(e.name): e for exercises in chapters.values() for e in exercises}
    known = {spelling(c): [single[spelling(e.name)] for e in es] for c, es in chapters.items()}
    known |= {name: [exercise] for name, exercise in single.items()}
    if unknown := [name for name in map(spelling, names) if name not in known]:
        raise CourseError(f"{catalogue.unknown(unknown[0], list(known))} See `lclib list`.")
    return {name: known[name] for name in map(spelling, names)}


def _in_working_order(chosen: list[Settable]) -> list[Settable]:
    """Refuse a lab's step unless the steps that it calls come before it."""
    for place, step in enumerate(chosen):
        if isinstance(step, Code) and step.earlier:
            before = {exercise.name for exercise in chosen[:place]}
            used = source.program(step.solution)
            needed = [e for e in step.earlier if e.given or f"def {e.function}(" in used]
            if missing := [e.name for e in needed if e.name not in before]:
                raise CourseError(
                    f"{step.name} is a step of a lab, and rests on {', '.join(missing)}. "
                    "Name those before it, or name the whole lab."
                )
    return chosen


def spelling(name: str) -> str:
    """The one form of `Squared_hinge` and `squared-hinge`."""
    return name.lower().replace("_", "-")


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Report a fault in a file of exercises at its line, without a traceback."""
    try:
        yield
    except Exception as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)]
        line = f", line {frames[-1].lineno}" if frames else ""
        raise CourseError(f"{path}{line}: {type(error).__name__}: {error}") from error
