"""Numbers as a reader wants to see them."""

from numbers import Integral, Real

import numpy as np

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def power_of_ten(exponent: int) -> str:
    """10⁻⁸ for -8."""
    return "10" + str(exponent).translate(SUPERSCRIPTS)


def written(value: object) -> str:
    """A number to three significant digits, a vector in brackets, anything else as it prints."""
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return "(" + ", ".join(map(written, value)) + ")"
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, Integral):
        return f"{int(value):,}".replace("-", "−")
    if not isinstance(value, Real):
        return str(value)
    number = float(value) + 0.0  # no minus on zero
    text = f"{number:,.0f}" if 999.5 <= abs(number) < 1e6 else f"{number:.3g}"
    if "e" in text:
        digits, exponent = text.split("e")
        text = ("" if digits == "1" else digits + "×") + power_of_ten(int(exponent))
    return text.replace("-", "−").replace("inf", "∞").replace("nan", "NaN")
