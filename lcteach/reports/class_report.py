"""The class as a whole: grades.csv, report.html and the lines for the terminal."""

import csv
import io
import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from lcteach.assignment import Assignment, Item, Problem, Question
from lcteach.lms.sheet import figure, guarded
from lcteach.marking.last_word import Rulings
from lcteach.marking.scoring import Grade, Mark, distinct
from lcteach.reports import marking_page
from lcteach.reports.destination import Destination
from lcteach.reports.feedback import has_feedback
from lcteach.reports.rendering import render

MOST_BARS = 12


def write(
    assignment: Assignment,
    grades: Sequence[Grade],
    rulings: Rulings,
    remarks: list[str],
    out: Destination,
) -> None:
    out.put("grades.csv", _table(assignment, grades))
    # While written answers wait, the few final scores are those of students who left them blank.
    scores = [
        grade.so_far if grade.score is None else grade.score
        for grade in grades
        if grade.status in ("graded", "unmarked")
    ]
    links = {
        grade: {
            f: out.place(f"{f}/{out.stems[grade.student]}.html") for f in ("review", "feedback")
        }
        for grade in filter(has_feedback, grades)
    }
    report = render(
        "report.html",
        assignment=assignment,
        grades=grades,
        notable=[grade for grade in grades if _is_notable(grade)],
        links=links,
        remarks=remarks + out.remarks(),
        scores=scores,
        statuses=Counter(grade.status for grade in grades),
        mean=statistics.fmean(scores) if scores else None,
        median=statistics.median(scores) if scores else None,
        bars=_histogram(scores, assignment.points),
        exercises=[_exercise(exercise, grades, rulings) for exercise in assignment.counted],
        unmarked=marking_page.unmarked(grades),
        marking=out.place("marking.html"),
    )
    out.put("report.html", report)


def summary(assignment: Assignment, grades: Sequence[Grade]) -> list[str]:
    """A few lines for the terminal."""
    counts = Counter(grade.status for grade in grades)
    lines = [f"{assignment.name}: " + ", ".join(f"{n} {s}" for s, n in counts.most_common()) + "."]
    lists = {
        "No score": [g for g in grades if g.status in ("unreadable", "timed-out")],
        "Held for you, with a note that says why": [g for g in grades if g.status == "held"],
        "Late, with no penalty applied": [
            g for g in grades if g.submission.late and not g.adjustment
        ],
        "Flagged": [g for g in grades if g.flags],
        "Graded, with a note to read": [g for g in grades if g.notes and not g.reason],
    }
    return lines + [f"{k}: {'; '.join(g.student for g in who)}." for k, who in lists.items() if who]


def _is_notable(grade: Grade) -> bool:
    return bool(grade.reason or grade.submission.late or grade.flags or grade.notes)


def _table(assignment: Assignment, grades: Sequence[Grade]) -> bytes:
    text = io.StringIO(newline="")
    writer = csv.writer(text)
    names = [exercise.name for exercise in assignment.counted]
    writer.writerow(["student", "status", "score", "max_score", *names, "late", "notes"])
    for grade in grades:
        points = [m.points if m.ruled or not grade.reason else None for m in grade.marks.values()]
        adjusted = f"Adjusted by {grade.adjustment:+g}." if grade.adjustment else ""
        notes = guarded(" ".join([grade.reason, adjusted, *grade.flags, *grade.notes]))
        numbers = map(figure, [grade.score, assignment.points, *points])
        late = "late" if grade.submission.late else ""
        writer.writerow([guarded(grade.student), grade.status, *numbers, late, notes])
    return text.getvalue().encode(errors="replace")


def _histogram(scores: list[float], top: float) -> list[tuple[str, int]]:
    """A label and a count for each bar. Full marks have a bar of their own."""
    width = math.ceil(top / MOST_BARS)
    exact = width == 1 and all(float(score).is_integer() for score in scores)
    bars = [
        (f"{low}{'' if exact else '+'}", sum(low <= s < min(low + width, top) for s in scores))
        for low in range(0, math.ceil(top), width)
    ]
    return [*bars, (figure(top), sum(score >= top for score in scores))]


def _exercise(exercise: Item, grades: Sequence[Grade], rulings: Rulings) -> dict[str, Any]:
    marks = {grade: grade.marks[exercise.name] for grade in distinct(grades) if not grade.reason}
    points = [mark.points for mark in marks.values() if mark.points is not None]
    unread = any(mark.written and mark.points is None for mark in marks.values())
    made: dict[tuple[str, str], list[Grade]] = defaultdict(list)
    for grade, mark in marks.items():
        if mark.verdict and mark.verdict.kind not in ("passed", "held"):
            made[mark.verdict.mistake_id, mark.verdict.mistake].append(grade)
        for mistake in mark.worked.mistakes if mark.worked and not mark.worked.doubts else ():
            made[mistake].append(grade)
    mistakes = [
        {"id": id, "words": words, "grades": who, "price": rulings.get((id, exercise.name))}
        for (id, words), who in sorted(made.items(), key=lambda item: -len(item[1]))
    ]
    return {
        "exercise": exercise,
        "written": isinstance(exercise, Question),
        "students": len(marks),
        "full": points.count(exercise.points),
        "mean": statistics.fmean(points) if points and not unread else None,
        "blank": sum(mark.blank for mark in marks.values()),
        "waiting": len(marks) - len(points),
        "mistakes": mistakes,
        "steps": _steps(exercise, marks.values()) if isinstance(exercise, Problem) else [],
    }


def _steps(problem: Problem, marks: Iterable[Mark]) -> list[tuple[str, Counter[str]]]:
    """Each step's title, and how it went for those who attempted the drill."""
    sure = [m.worked for m in marks if m.worked and not m.worked.doubts and not m.worked.blank]
    columns = zip(problem.recipe.steps, zip(*(worked.findings for worked in sure)))
    return [(step.title, Counter(f.state for f in findings)) for step, findings in columns]
