"""Drills in a handout, where a student's id picks their numbers and nothing tells right from wrong.

The draws are made when the homework is set, and stored. So an id has the same numbers in every
Python, whatever its random generator does.
"""

import hashlib
import linecache
import re
import sys
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from html import escape, unescape
from typing import Any

from lclib.exercises import catalogue
from lclib.exercises.drills import texts, worksheet
from lclib.exercises.drills.answer_cells import ID, Call, calls_in, ids_in
from lclib.exercises.drills.calculation import Numbers, arguments
from lclib.exercises.drills.marking import form_of
from lclib.exercises.drills.recipe import Recipe
from lclib.exercises.sealed import drills_in


def same_id(student: str) -> str:
    """The one form of "AB 12" and "ab12", and of "0042" and "42"."""
    letters = unicodedata.normalize("NFKC", student).casefold()
    text = "".join(c for c in letters if c.isprintable() and not c.isspace())
    return text.lstrip("0") or text[:1] if text.isdigit() else text


def dealt(draws: Sequence[Numbers], assignment: str, drill: str, student: str) -> Numbers:
    """This student's numbers. `assignment` is its identity."""
    digest = hashlib.sha256(f"{assignment}\n{drill}\n{same_id(student)}".encode()).digest()
    return draws[int.from_bytes(digest) % len(draws)]


def sealed(recipe: Recipe, draws: Sequence[Numbers]) -> dict[str, Any]:
    """What a handout carries of one drill, for `sealed.pack`."""
    return {"recipe": recipe.question_only().to_json(), "draws": draws}


def serve_handout(
    assignment: str, packed: str, id_cell: str, cells: Mapping[str, str]
) -> dict[str, Any]:
    """The id, and for each drill's cell the student's problem and what they have typed."""
    student = ["", *ids_in(id_cell)][-1]
    drills = {name: _reading(assignment, packed, student, name, cells[name]) for name in cells}
    return {"id": student, "same": same_id(student), "drills": drills}


def _reading(assignment: str, packed: str, student: str, name: str, code: str) -> dict[str, Any]:
    """`around` has what else the cell holds, before and after the answers."""
    stored = drills_in(packed)[name]
    recipe = Recipe.from_json(stored["recipe"])
    numbers = dealt(stored["draws"], assignment, name, student)
    calls = calls_in(code, recipe)
    call = calls[-1] if calls else Call(0, 0, {}, astray=False)
    boxes = {}
    for step in recipe.steps:  # entries that have no box go into the last, and are not lost
        typed, last = call.typed.get(step.variable, []), step.size - 1
        boxes[step.variable] = [*typed[:last], "; ".join(typed[last:])]
    before, after = (code[: call.start], code[call.end :]) if calls else ("", f"\n{code}")
    if call.astray:  # nor are those that have no step
        before += re.sub("(?m)^", "# ", code[call.start : call.end]) + "\n"
    return {
        "statement": texts.filled(recipe.statement, arguments(numbers)) if student else "",
        "problem": worksheet.problem(recipe, numbers) if student else "",
        "typed": boxes,
        "around": [before, after],
        "verdict": _form(recipe, call),
    }


def _form(recipe: Recipe, call: Call) -> dict[str, Any]:
    """As `serving.verdict`, but only on whether the grader will find a number in each box."""
    findings = [form_of(step, call.typed.get(step.variable, [])) for step in recipe.steps]
    states = [finding.state for finding in findings]
    is_faulty, left = "unreadable" in states or call.astray, states.count("blank")
    summary = "Every box has a number. You will hear whether they are right once it is graded."
    if call.astray:
        names = ", ".join(f"{step.variable}=" for step in recipe.steps)
        summary = f"Some numbers belong to no step. Give each of these once: {names}"
    elif is_faulty:
        summary = "Some of it can't be read as numbers."
    elif left:
        summary = f"{left} of {len(states)} steps {'is' if left == 1 else 'are'} still to fill in."
    return {
        "state": "failed" if is_faulty or left else "filled",
        "unfinished": not is_faulty,
        "summary": summary,
        "steps": [asdict(finding) for finding in findings],
    }


@dataclass(repr=False)
class OwnProblem:
    """What a drill's cell shows: the student's problem, and their answers as they are read."""

    name: str
    student: str
    reading: dict[str, Any]

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from lclib.exercises.drills.drill_widget import (
            DrillWidget,  # the page's Python has no widgets
        )

        html = (
            f'<div class="lc-drill lc-as-read" data-name="{escape(self.name)}">'
            f'<div class="lc-drill-title"><strong>For the id {escape(self.student)}</strong></div>'
            f'<div class="lc-paper">{self.reading["problem"]}</div>'
            "<p>Type your answers in the cell above, and run it again to see them here.</p>"
            '<div role="status"></div></div>'
        )
        data, metadata = DrillWidget(html, self.reading)._repr_mimebundle_(**options)
        return data | {"text/plain": repr(self)}, metadata

    def __repr__(self) -> str:
        """A saved notebook keeps this, which tells the grader whose numbers were on screen."""
        statement = unescape(re.sub("<[^>]*>", "", self.reading["statement"]))
        verdict = self.reading["verdict"]
        said = [f"Step {n}. {s['words']}" for n, s in enumerate(verdict["steps"], 1) if s["words"]]
        heading = f"{self.name}, for the id {self.student}:"
        return "\n".join([heading, statement, verdict["summary"], *said])


def own_drills(assignment: str, packed: str) -> Callable[..., OwnProblem | None]:
    """The `by_hand` of an assignment, from its identity and its packed drills."""

    def by_hand(name: str, /, *unnamed: Any, **steps: Any) -> OwnProblem | None:
        """Show your own problem, and say whether your answers can be read."""
        if name not in drills_in(packed):
            raise catalogue.unknown(name, list(drills_in(packed)))
        caller = sys._getframe(1)
        student = caller.f_globals.get(ID)
        if not isinstance(student, str | int) or not same_id(str(student)):
            print(f"First put your id between the quotes of {ID}, above, and run that cell.")
            return None
        # The grader reads the cell's text and runs nothing. So this reads the text too.
        code = "".join(linecache.getlines(caller.f_code.co_filename))
        reading = _reading(assignment, packed, str(student), name, code)
        return OwnProblem(name, str(student), reading)

    return by_hand
