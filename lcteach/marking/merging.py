"""The rows of several markers' files as one set. `reports/web/merging.js` has the same rule."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from lcteach import CourseError
from lcteach.marking.last_word import Ruling, Rulings

Versions = Mapping[tuple[str, str], str]  # of each written answer now, by student and exercise


def merge(rows: Iterable[Ruling], versions: Versions) -> Rulings:
    """One row for each student and exercise. Different points for one answer stop the run."""
    groups = defaultdict(list)
    for row in rows:
        groups[row.student, row.exercise].append(row)
    for key, group in groups.items():
        current = [row for row in group if not is_outdated(row, versions)]
        groups[key] = current or [row for row in group if row.version == group[-1].version]
    _refuse_conflicts(groups.values())
    return {key: _joined(group) for key, group in groups.items()}


def check_early(rows: Iterable[Ruling]) -> None:
    """Stop at those conflicts that show before any answer has been read."""
    groups = defaultdict(list)
    for row in rows:
        groups[row.student, row.exercise, row.version].append(row)
    _refuse_conflicts(groups.values())


def is_outdated(row: Ruling, versions: Versions) -> bool:
    """Whether it was given to another answer than the student has now."""
    return row.version not in ("", versions.get((row.student, row.exercise), row.version))


def _refuse_conflicts(groups: Iterable[Sequence[Ruling]]) -> None:
    conflicts = []
    for group in groups:
        marked = [row for row in group if row.points is not None]
        if len({row.points for row in marked}) > 1:
            marks = " but ".join(f"{r.points:g} in {r.files[0]} (line {r.line})" for r in marked)
            conflicts.append(f"  {group[0].student}, {group[0].exercise}: {marks}")
    if conflicts:
        advice = "Make the points agree, or empty them in one file, and run the command again."
        raise CourseError("\n".join(["The files of marks disagree:", *conflicts, advice]))


def _joined(group: Sequence[Ruling]) -> Ruling:
    return replace(
        group[0],
        points=next((row.points for row in group if row.points is not None), None),
        comment=_all_of(row.comment for row in group),
        version=max(row.version for row in group),
        others={
            heading: _all_of(row.others.get(heading, "") for row in group)
            for row in group
            for heading in row.others
        },
        files=[file for row in group for file in row.files],
    )


def _all_of(texts: Iterable[str]) -> str:
    """The first text whole, and from the others each line that is new."""
    lines: list[str] = []
    for text in filter(None, texts):
        lines += [line for line in text.split("\n") if line not in lines]
    return "\n".join(lines)
