"""What `check` returns, and how a notebook shows it."""

import inspect
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from typing import Any

from lclib.exercises.markup import inline_html

_LOOKS = {
    "passed": ("✓", "Correct", "#009e73"),
    "not-attempted": ("○", "Not attempted", "#888888"),
    "borrowed": ("↷", "Borrowed", "#888888"),
}


@dataclass(frozen=True, repr=False)
class Result:
    """The verdict on one answer.

    `kind` is "passed", "known" for one of the exercise's own mistakes, or a key of
    `lclib.exercises.generic.KINDS`. A lab's step may also be "borrowed", or fail for an "earlier".
    """

    function: str
    kind: str
    summary: str  # Markdown
    detail: str = ""  # plain text
    code: str = ""  # the answer's fingerprint: a cell's output outlasts an edit

    @property
    def passed(self) -> bool:
        return self.kind == "passed"

    @property
    def message(self) -> str:
        """The whole feedback, as text."""
        return f"{self._look[1]}. {self.summary}\n\n{self.detail}".strip()

    @property
    def _look(self) -> tuple[str, str, str]:
        return _LOOKS.get(self.kind, ("✗", "Not yet", "#d55e00"))

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{self.function}: {self.message}"

    def _repr_html_(self) -> str:
        sign, verdict, colour = self._look
        box = f"border-left:4px solid {colour};background:{colour}1a;padding:.6em 1em"
        pre = "margin:.7em 0 0;background:none;white-space:pre-wrap;font-size:.9em"
        detail = f'<pre style="{pre}">{escape(self.detail)}</pre>' if self.detail else ""
        return (
            f'<div class="lc-check" data-code="{self.code}" '
            f'style="{box};border-radius:4px;line-height:1.5">'
            f"<strong>{sign} {escape(self.function)}: {verdict.lower()}.</strong> "
            f"{inline_html(self.summary)}{detail}</div>"
        )


def fingerprint(source: str) -> str:
    """The same for any two texts of a function that differ only in spaces and comments."""
    bare = re.sub(r"#.*|\s", "", source)
    return f"{zlib.crc32(bare.encode(errors='replace')):08x}"


def fingerprint_of(answer: Any) -> str:
    """That of a function written with `def` at the top level of a cell, if its text is known."""
    with suppress(OSError, TypeError, AttributeError):
        if answer.__qualname__.isidentifier():
            return fingerprint(inspect.getsource(answer))
    return ""
