"""The style sheets of what `typeset` sets, with as few of KaTeX's fonts as a page needs."""

import re
from functools import cache
from importlib.resources import files

from markupsafe import Markup

_FACE = re.compile(r"@font-face\{([^}]*)\}")
_TRAITS = re.compile(r"KaTeX_\w+(?=\"?;)|font-weight:700|font-style:italic")


def whole() -> Markup:
    """For a page that may come to show any formula."""
    return Markup(_sheet("maths.bundle.css") + _sheet("prose.css"))


def needed_by(html: str) -> str:
    """For what is already set in a page."""
    classes = frozenset(" ".join(re.findall(r' class="([^"]*)"', html)).split())
    maths = _maths(classes) if "katex" in classes else ""
    return maths + _sheet("prose.css") if classes & {"katex", "lc-prose"} else ""


def _maths(classes: frozenset[str]) -> str:
    """KaTeX's sheet, less the fonts that no rule for these classes asks for."""
    asked = " ".join(body for needs, body in _font_rules() if needs <= classes)
    return "".join(part for traits, part in _parts() if all(trait in asked for trait in traits))


@cache
def _parts() -> list[tuple[list[str], str]]:
    """Each font, with what a rule must say to get it, and the text between the fonts."""
    parts = _FACE.split(_sheet("maths.bundle.css"))
    return [
        (_TRAITS.findall(part), f"@font-face{{{part}}}") if number % 2 else ([], part)
        for number, part in enumerate(parts)
    ]


@cache
def _font_rules() -> list[tuple[set[str], str]]:
    """The classes of each selector that chooses a font, and what its rule says."""
    rules = re.findall(r"(?<=\})([^{}@]+)\{([^}]*font[^}]*)", _sheet("maths.bundle.css"))
    return [
        (set(re.findall(r"\.([\w-]+)", selector)), body)
        for selectors, body in rules
        for selector in selectors.split(",")
    ]


@cache
def _sheet(name: str) -> str:
    return (files("lclib") / "web" / name).read_text(encoding="utf-8")
