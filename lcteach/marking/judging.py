"""Marking one student's submission."""

import threading
from dataclasses import dataclass, field

from lclib.exercises.diagnosis import diagnose
from lclib.exercises.generic import KINDS
from lclib.exercises.key import Key
from lcteach.assignment import Assignment, Task
from lcteach.lms.submissions import Submission, Upload, latest_first, unzipped
from lcteach.reading import answers
from lcteach.reading.answers import Program
from lcteach.reading.borrowing import borrowed
from lcteach.reading.notebook import Notebook, Unreadable, read
from lcteach.sandbox.host import Limits, Sandbox, Stopped

LARGEST_FILE = 50 * 2**20

# How each kind of failure is put when nothing about its case may be shown.
DESCRIPTIONS = KINDS | {
    "absent": "No function of this name was found.",
    "syntax": "It has a syntax error.",
    "timed-out": "It did not finish in time. Look for a loop that never ends.",
    "crashed": "It ended Python itself, or returned far too much.",
}


@dataclass
class Mark:
    """The verdict on one exercise."""

    kind: str  # "passed", "known", or a key of DESCRIPTIONS
    summary: str = ""  # Markdown
    detail: str = ""  # plain text, about the self-check's cases only
    hidden: bool = False  # whether only hidden cases fail

    def __post_init__(self) -> None:
        self.summary = self.summary or DESCRIPTIONS[self.kind]

    @property
    def mistake(self) -> str:
        """The same words for every student who made this mistake."""
        return self.summary if self.kind == "known" else DESCRIPTIONS[self.kind]


@dataclass
class Grade:
    """What became of one submission."""

    status: str  # "graded", "missing", "unreadable" or "timed-out"
    upload: Upload | None = None
    marks: dict[str, Mark] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # for the instructor
    reason: str = ""  # why there is no score, for the student too
    flagged: bool = False  # whether an answer hands its work to lclib

    def points(self, task: Task) -> float | None:
        return task.points * (self.marks[task.name].kind == "passed") if self.scored else None

    def score(self, assignment: Assignment) -> float | None:
        return sum(self.points(task) or 0 for task in assignment.tasks) if self.scored else None

    @property
    def scored(self) -> bool:
        return self.status == "graded"


def prepare(
    submission: Submission, assignment: Assignment
) -> tuple[Grade, dict[str, list[Program]]]:
    """All that can be said without running anything, and the programs that remain to be run."""
    if not submission.uploads:
        return Grade("missing", reason="No file was handed in."), {}
    grade = Grade("graded")
    try:
        notebook = _latest(submission, assignment, grade)
        programs = {task.name: _read_answer(notebook, task, grade) for task in assignment.tasks}
    except Exception as error:  # whatever is wrong with one file, the class goes on
        reason = str(error) if isinstance(error, Unreadable) else f"It could not be read: {error}."
        return Grade("unreadable", grade.upload, notes=grade.notes, reason=reason), {}
    return grade, {name: readings for name, readings in programs.items() if readings}


def _latest(submission: Submission, assignment: Assignment, grade: Grade) -> Notebook:
    """The latest notebook that holds an answer, else such a script, else one with the stubs."""
    uploads = latest_first(submission.uploads)
    grade.upload = uploads[0]
    candidates = _candidates(uploads, grade)
    if len(candidates) > 1:
        grade.notes.append(f"Handed in {', '.join(u.name for u in candidates)}.")

    functions = [task.public.function for task in assignment.tasks]
    untouched = []
    for upload in candidates:
        grade.upload = upload
        _check_size(upload.size)
        notebook = read(upload.name, upload.read())
        found = [s for name in functions if (s := answers.find(notebook, name))]
        if not all(map(answers.is_stub, found)) or notebook.broken.keys() & functions:
            break
        if found:
            untouched.append((upload, notebook))
    else:
        if not untouched:
            raise Unreadable("It has none of this assignment's functions. Is it the right file?")
        grade.upload, notebook = untouched[0]
    if len(candidates) > 1:
        grade.notes.append(f"Graded {grade.upload.name}.")
    return notebook


def _candidates(uploads: list[Upload], grade: Grade) -> list[Upload]:
    """The notebooks and then the scripts, with those inside a zip in the zip's place."""
    files = []
    for upload in uploads:
        if not upload.name.lower().endswith(".zip"):
            files.append(upload)
            continue
        try:
            _check_size(upload.size)
            inside = _code_files(unzipped(upload))
            _check_size(sum(file.size for file in inside))
            files += inside
        except Exception as error:  # it may hold only data, so the other files still count
            grade.notes.append(f"{upload.name} was not opened ({error}).")
    if not (candidates := _code_files(files)):
        raise Unreadable("It is not a notebook (.ipynb), a script (.py) or a readable zip of one.")
    return candidates


def _code_files(files: list[Upload]) -> list[Upload]:
    notebooks = [f for f in files if ".ipynb" in f.name.lower()]
    notebooks = [f for f in notebooks if f.name.lower().endswith((".ipynb", ".txt", ".json"))]
    return notebooks + [f for f in files if f.name.lower().endswith(".py")]


def _check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Unreadable(f"It is larger than {LARGEST_FILE // 2**20} MB. Clear its outputs.")


def _read_answer(notebook: Notebook, task: Task, grade: Grade) -> list[Program]:
    """The readings of one answer. If there is nothing to run, the mark is given here."""
    name = task.public.function
    answer = answers.find(notebook, name)
    if answer is None or answers.is_stub(answer):
        kind = "syntax" if name in notebook.broken else "not-attempted" if answer else "absent"
        grade.marks[task.name] = Mark(kind, detail=notebook.broken.get(name, ""))
        if kind == "absent":
            grade.notes.append(f"{task.name}: no function is named {name}.")
        return []
    if answer.cell in notebook.prose:
        grade.notes.append(f"{task.name}: taken from a cell that is not a code cell.")
    readings = answers.programs(notebook, name, answer)
    used = borrowed([s.text for program in readings for s in program], name, task.library)
    if used:
        grade.flagged = True
        grade.notes.append(f"Flagged: {task.name} calls {', '.join(used[:5])}.")
    return readings


def mark(
    grade: Grade,
    programs: dict[str, list[Program]],
    assignment: Assignment,
    limits: Limits,
    interrupted: threading.Event,
) -> None:
    """Run the programs, and complete the grade."""

    def run(task: Task, program: Program, key: Key) -> Mark:
        if interrupted.is_set():
            raise InterruptedError
        try:
            attempt, trouble, _ = worker.run(program, key)
            result = diagnose(key, attempt)
        except Stopped as stop:
            return Mark(stop.args[0])
        except (ValueError, TypeError, AttributeError, RecursionError):  # too odd even to show
            return Mark("crashed")
        finally:
            if answers.alters_a_module(program):
                worker.stop()
        if not result.passed and key is task.public:
            trouble += [o.error_text for o in attempt.outcomes[:1] if "No module" in o.error_text]
            grade.notes += [f"{task.name}: its code met {problem}." for problem in trouble[:1]]
        return Mark(result.kind, result.summary, result.detail)

    with Sandbox(limits) as worker:
        # Every word of feedback is settled before the first hidden case enters the process.
        passed = []
        for task in (task for task in assignment.tasks if task.name in programs):
            for program in programs[task.name]:
                verdict = run(task, program, task.public)
                grade.marks.setdefault(task.name, verdict)
                if verdict.kind == "passed":
                    passed.append((task, program))
                    break
        for task, program in passed:
            verdict = run(task, program, task.hidden)
            right = verdict.kind == "passed"
            summary = "Right on every case." if right else verdict.mistake
            grade.marks[task.name] = Mark(verdict.kind, summary, hidden=not right)

    grade.notes = list(dict.fromkeys(grade.notes))
    stopped = [name for name in programs if grade.marks[name].kind in ("timed-out", "crashed")]
    grade.notes += [f"{name}: {grade.marks[name].kind.replace('-', ' ')}." for name in stopped]
    if all(grade.marks[name].kind == "timed-out" for name in programs):
        grade.status = "timed-out"
        grade.reason = f"No answer finished within {limits.seconds:g} seconds."
