"""What `check` returns, and how a notebook shows it."""

from dataclasses import dataclass
from html import escape

from lclib._support.markup import inline_html

_LOOKS = {"passed": ("✓", "Correct", "#009e73"), "not-attempted": ("○", "Not attempted", "#888888")}


@dataclass(frozen=True, repr=False)
class Result:
    """The verdict on one answer.

    `kind` is "passed", "known" for one of the exercise's own mistakes, or a key of
    `lclib.exercises.generic.KINDS`.
    """

    function: str
    kind: str
    summary: str  # Markdown
    detail: str = ""  # plain text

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
            f'<div class="lc-check" style="{box};border-radius:4px;line-height:1.5">'
            f"<strong>{sign} {escape(self.function)}: {verdict.lower()}.</strong> "
            f"{inline_html(self.summary)}{detail}</div>"
        )
