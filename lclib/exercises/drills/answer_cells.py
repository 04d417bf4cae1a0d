"""The cells in which a student gives their id and their answers: writing them, and reading them.

They are plain code, so that any editor saves them. They are read as text and never run, since a
student's cell may be no Python at all: `L=0,05` is a syntax error, and a clear answer.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lclib.exercises.drills.marking import Typed
from lclib.exercises.drills.recipe import Boxes, Recipe
from lclib.exercises.drills.worksheet import precision

ID, CALL = "STUDENT_ID", "by_hand"

_QUOTES = "\"'“”„‘’"
_STRING = r""""(?:\\.|[^"\\\n]){0,200}"|'[^'\n]{0,200}'"""
_TOKEN = re.compile(
    rf"(?P<call>\b{CALL}\s*\(\s*[{_QUOTES}](?P<name>[\w-]+)[{_QUOTES}])|(?P<comment>#.*)"
    rf"|(?P<string>{_STRING})|(?P<keyword>[^\W\d]\w*) *=(?!=)|(?P<other>\w+|(?s:.))"
)
_ASSIGNED = re.compile(rf"(?m)^[ \t]*{ID}[ \t]*(?:: *str *)?=((?:{_STRING}|[^#;\n])*)")
_ENTRY = re.compile(rf"(?:{_STRING}|[^,;\[\]\n])+")


@dataclass
class Call:
    """One drill's answers, and where they stand in a text."""

    start: int
    end: int
    typed: dict[str, list[str]]
    astray: bool  # whether it has numbers that belong to no step


def id_code(student: str = "") -> str:
    return f"{ID} = {json.dumps(student)}"


def call_code(recipe: Recipe, typed: Typed | None = None) -> str:
    """The call, with a text for each box. Nothing else in it is a pair of double quotes."""
    lines = [f"{CALL}(", f'    "{recipe.name}",']
    for number, step in enumerate(recipe.steps, 1):
        sides = [("rows", step.rows), ("columns" if step.shape[1:] else "for", step.columns)]
        headings = [f"; {side} {', '.join(names)}" for side, names in sides if names]
        about = f"Step {number}: {step.title}, {precision(step)}{''.join(headings)}"
        lines.append("    # " + " ".join(about.replace('"', "'").split()))
        texts = typed[step.variable] if typed else [""] * step.size
        value = np.reshape(texts, step.shape).tolist()
        if len(step.shape) < 2:
            lines.append(f"    {step.variable}={json.dumps(value)},")
        else:
            rows = [f"        {json.dumps(row)}," for row in value]
            lines += [f"    {step.variable}=[", *rows, "    ],"]
    return "\n".join([*lines, ")"])


def ids_in(code: str) -> list[str]:
    """Each id that the code assigns, in quotes or not. One that has to be computed is none."""
    values = (value for value in _ASSIGNED.findall(code) if "(" not in re.sub(_STRING, "", value))
    return [text for value in values if (text := _unquoted(value).strip(_QUOTES + " "))]


def calls_in(code: str, recipe: Recipe) -> list[Call]:
    """Each call for this drill. It ends at its bracket, or else where the next one begins."""
    steps, found = {step.variable: step for step in recipe.steps}, []
    for name, start, end, arguments in _calls(code) if CALL in code else ():
        if name.replace("_", "-") == recipe.name.replace("_", "-"):
            call = Call(start, end, {variable: [] for variable in steps}, astray=False)
            for keyword, value in arguments:
                if keyword in steps and not any(call.typed[keyword]):
                    call.typed[keyword] = _entries(value, steps[keyword])
                else:
                    call.astray |= bool(re.search(r"\d", value))
            found.append(call)
    return found


def _calls(code: str) -> Iterator[tuple[str, int, int, list[list[str]]]]:
    """The drill's name, the span, and each keyword with the text of its value."""
    name, start, depth, arguments = "", 0, 0, [["", ""]]
    for token in _TOKEN.finditer(code):
        if token["call"]:
            if depth:
                yield name, start, token.start(), arguments
            name, start, depth, arguments = token["name"], token.start(), 1, [["", ""]]
        elif depth and token["keyword"]:
            arguments.append([token["keyword"], ""])
        elif depth and not token["comment"]:
            if depth := depth + (token[0] == "(") - (token[0] == ")"):
                arguments[-1][1] += token[0]
            else:
                yield name, start, token.end(), arguments
    if depth:
        yield name, start, len(code), arguments


def _entries(value: str, step: Boxes) -> list[str]:
    """The text of each box, by the first reading that has as many as the step."""
    value = re.sub(r"\b(np|numpy)\.array\b", "", value)
    as_python = _split(value)
    bare = re.sub(f"[{_QUOTES}]", " ", value)  # a quote may be missing, or go round them all
    with_decimal_commas = _split(re.sub(r"(?<=\d),(?=\d)", ".", bare))
    spaced = [word for entry in with_decimal_commas for word in entry.split()]
    readings = [as_python, _split(bare), with_decimal_commas, spaced]
    return next((texts for texts in readings if len(texts) == step.size), as_python)


def _split(value: str) -> list[str]:
    texts = []
    for entry in map(str.strip, _ENTRY.findall(value)):
        if not re.search("[()]", inner := entry.lstrip("( ").rstrip(") ")):  # as in a tuple
            entry = inner
        if entry:
            texts.append("" if entry in ("None", "...") else _unquoted(entry).strip("“”„‘’"))
    return texts


def _unquoted(text: str) -> str:
    def inside(string: re.Match[str]) -> str:
        return " " + re.sub(r"\\(.)", r"\1", string[0][1:-1]) + " "

    return " ".join(re.sub(_STRING, inside, text).split())
