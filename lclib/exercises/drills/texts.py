"""Texts with `<<values>>` in them, and numbers as TeX.

A text becomes HTML before its values are known, so the page's Python needs no Markdown.
"""

import re
from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lclib.exercises.markup import block_html

HOLE = re.compile(r"<<(.+?)>>", re.DOTALL)


def template(markdown: str) -> str:
    """The text as HTML, with its holes as they were."""
    holes = [" ".join(hole.split()) for hole in HOLE.findall(markdown)]
    html = block_html(HOLE.sub("\N{OBJECT REPLACEMENT CHARACTER}", markdown))
    return re.sub("\N{OBJECT REPLACEMENT CHARACTER}", lambda _: f"<<{holes.pop(0)}>>", html)


def filled(template: str, values: Mapping[str, Any]) -> str:
    """The HTML with the value of each hole, which is a Python expression."""
    known = {**HELPERS, **values}
    return HOLE.sub(lambda hole: escape(tex(eval(hole[1], known))), template)


def figure(number: float, decimals: int | None = None) -> str:
    """Such as "-0.25". With no `decimals` it has as few as it needs, up to four."""
    text = f"{number:z.{4 if decimals is None else decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals is None else text


def tex(value: Any, decimals: int | None = None) -> str:
    """A number, a vector in brackets, or a matrix. Text stays as it is."""
    if isinstance(value, str):
        return value
    array = np.asarray(value, float)
    if array.ndim == 0:
        return figure(float(array), decimals)
    if array.ndim == 1:
        return "(" + ", ".join(tex(entry, decimals) for entry in array) + ")"
    rows = (" & ".join(tex(entry, decimals) for entry in row) for row in array)
    return r"\begin{bmatrix} " + r" \\ ".join(rows) + r" \end{bmatrix}"


def par(number: float) -> str:
    """A number, in brackets if it is negative."""
    return f"({text})" if (text := tex(number)).startswith("-") else text


def total(terms: Iterable[Any]) -> str:
    """`1 - 2 + 3`, written out."""
    return " + ".join(map(tex, terms)).replace("+ -", "- ") or "0"


def dot(u: ArrayLike, v: ArrayLike, *more: float) -> str:
    """A dot product written out, with any `more` terms after it."""
    products = [rf"{par(a)} \cdot {par(b)}" for a, b in zip(np.ravel(u), np.ravel(v), strict=True)]
    return total([*products, *more])


def lines(equations: Iterable[str]) -> str:
    """Equations under one another, lined up at their first `=`."""
    rows = ("{}" + each.replace("=", "&=", 1) for each in equations)  # a bare [ would be an option
    return r"\begin{aligned} " + r" \\ ".join(rows) + r" \end{aligned}"


HELPERS = {"np": np, "tex": tex, "par": par, "total": total, "dot": dot, "lines": lines}
