"""Numbers as people type them."""

import math
import re

LONGEST = 30  # characters
_MINUS = str.maketrans(dict.fromkeys("−–—‐‑﹣－", "-"))
_DECIMAL = r"(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d{1,2})?"
_NUMBER = re.compile(rf"([-+]?) ?({_DECIMAL})(?: ?/ ?([-+]?{_DECIMAL}))? ?(%?)")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([ ,.'’])\d{3}(?:\1\d{3})*")


def readings(typed: str) -> list[float]:
    """What the text may mean: nothing, if it is no number. "7,850" is 7.85 or 7850."""
    text = " ".join(typed.translate(_MINUS).lower().split())
    if len(text) > LONGEST:
        return []
    found = []
    if number := _NUMBER.fullmatch(text):
        sign, top, bottom, percent = (part.replace(",", ".") for part in number.groups(""))
        if divisor := float(bottom or 1) * (100 if percent else 1):
            found.append(float(sign + top) / divisor)
    if grouped := _GROUPED.fullmatch(text):
        found.append(float(text.replace(grouped[1], "")))
    return found


def read(typed: str, near: float) -> float:
    """The reading that is closest to `near`, or nan."""
    return min(readings(typed), key=lambda number: abs(number - near), default=math.nan)
