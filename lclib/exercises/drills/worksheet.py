"""A drill as HTML, for the page, the widget, a handout and an exam. Maths is left as TeX."""

import json
from html import escape

import numpy as np

from lclib.exercises.drills import texts
from lclib.exercises.drills.calculation import Numbers, arguments
from lclib.exercises.drills.recipe import Boxes, Recipe
from lclib.figures.palette import COLORS

_TYPING = (
    'type="text" inputmode="decimal" autocomplete="off" spellcheck="false" enterkeyhint="next" '
    'data-lm-suppress-shortcuts="true"'  # or JupyterLab would take some keys
)


def maths(tex: str) -> str:
    return rf'<span class="math inline">\({escape(tex)}\)</span>'


def problem(recipe: Recipe, numbers: Numbers) -> str:
    """The statement, the picture's place, and each step's empty boxes. It needs no solution."""
    steps = "".join(_step(number, step) for number, step in enumerate(recipe.steps, 1))
    return f'{given(recipe, numbers)}<div class="lc-ladder">{steps}</div>'


def given(recipe: Recipe, numbers: Numbers) -> str:
    """The statement and the picture's place."""
    values, picture = arguments(numbers), ""
    if recipe.picture:
        panel = json.dumps(recipe.picture.build()(**values).spec(), separators=(",", ":"))
        colors = "".join(f"--lc-{name}:{value};" for name, value in COLORS.items())
        picture = f'<div class="lc-sketch" style="{colors}" data-panel="{escape(panel)}"></div>'
    statement = f'<div class="lc-statement">{texts.filled(recipe.statement, values)}</div>'
    return f'<div class="lc-given">{statement}{picture}</div>'


def working(recipe: Recipe, numbers: Numbers) -> list[str]:
    """Each step with these very numbers, rounded on the way as on paper, and its result."""
    names = recipe.names(numbers)
    return [
        texts.filled(step.working, names)
        + f'<p class="lc-result">{result(step, names[step.variable])}</p>'
        for step in recipe.steps
    ]


def result(step: Boxes, value: np.ndarray) -> str:
    """Such as "y ≈ (0.27, 0.73)"."""
    sign = "=" if step.decimals is None else r"\approx"
    return maths(f"{step.symbol} {sign} {texts.tex(value, step.decimals)}")


def worked(recipe: Recipe, numbers: Numbers) -> str:
    """The whole working, as a list."""
    items = (
        f"<li><strong>{escape(step.title)}</strong>{html}</li>"
        for step, html in zip(recipe.steps, working(recipe, numbers))
    )
    return f"<ol>{''.join(items)}</ol>"


def precision(step: Boxes) -> str:
    """How far to round."""
    if step.decimals is None:
        return "exact"
    if step.decimals == 0:
        return "to a whole number"
    return f"to {step.decimals} decimal{'s' * (step.decimals > 1)}"


def _step(number: int, step: Boxes) -> str:
    title = f"{number}. {escape(step.title)}"
    return (
        f'<div class="lc-rung" role="group" data-step="{step.variable}" '
        f'aria-label="{title}, {precision(step)}">'
        f'<div class="lc-rung-title" data-points="{step.points:g}">'
        f"<strong>{title}</strong> <span>{precision(step)}</span></div>"
        f'<div class="lc-rung-line">{maths(step.symbol + " =")}{_boxes(step)}</div></div>'
    )


def _boxes(step: Boxes) -> str:
    """A grid in the step's shape, between brackets, with any headings outside them."""
    height, width = [1, 1, *step.shape][-2:]
    cells = []

    def put(html: str, kind: str, area: str) -> None:
        cells.append(
            f'<span class="{kind}" style="grid-area:{area}" aria-hidden="true">{html}</span>'
        )

    for j, heading in enumerate(step.columns):
        put(escape(heading), "lc-heading", f"1/{j + 3}")
    for i, heading in enumerate(step.rows):
        put(escape(heading), "lc-heading lc-side", f"{i + 2}/1")
    for side, place in [("lc-open", 2), ("lc-close", width + 3)] if step.shape else []:
        put("", side, f"2/{place}/{height + 2}")
    for i, j in np.ndindex(height, width):
        row = [step.rows[i] if step.rows else f"row {i + 1}"] * (len(step.shape) == 2)
        column = step.columns[j] if step.columns else f"{'column' if row else 'entry'} {j + 1}"
        label = escape(", ".join([step.title, *row, *[column] * bool(step.shape)]))
        cells.append(f'<input {_TYPING} aria-label="{label}" style="grid-area:{i + 2}/{j + 3}">')
    grid = f'data-axes="{len(step.shape)}" style="--lc-columns:{width}"'
    return f'<span class="lc-boxes" {grid}>{"".join(cells)}</span>'
