"""Judging each step: right, right given an earlier slip, a known slip, or just wrong.

A student may go on from the number that they wrote, or from the one in their calculator. So a step
is computed in each of the ways that their earlier steps allow, and is right if it fits one.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from lclib.exercises.data import Function
from lclib.exercises.drills.calculation import Numbers, Values, rounded
from lclib.exercises.drills.numerals import LONGEST, read, readings
from lclib.exercises.drills.recipe import Boxes, Recipe
from lclib.exercises.forms import Array

Typed = Mapping[str, Sequence[str]]  # each step's boxes, row by row

MOST_WAYS = 64
SIGN = "The sign is the wrong way round."
TRANSPOSED = "It is transposed: your rows should be the columns."
ROUNDED = "This is rounded too far."
REPEATED = "This repeats the slip of your step {}, which costs only once."
WRONG = "This is not right."


@dataclass
class Finding:
    """What is to be said of one step.

    `state` is "right", "follows" (from the student's own earlier slip, or repeats it), "wrong",
    "unreadable" or "blank", which may be in part. Where nothing is judged but the form, a sound
    step is "filled".
    """

    state: str
    words: str = ""
    faulty: list[int] = field(default_factory=list)  # the boxes to look at
    named: bool = False  # whether the words name a slip

    @property
    def earns(self) -> bool:
        return self.state in ("right", "follows")


class Way(NamedTuple):
    """The values to go on from, and the numbers of the wrong steps among them."""

    given: Values
    slips: tuple[int, ...] = ()


def form_of(step: Boxes, texts: Sequence[str]) -> Finding:
    """Whether a step's boxes are filled with numbers. This needs no solution."""
    texts = _padded(step, texts)
    if len(texts) > step.size:
        return Finding("unreadable", f"It has {len(texts)} entries, and should have {step.size}.")
    if odd := [i for i, text in enumerate(texts) if text.strip() and not readings(text)]:
        words = f"“{texts[odd[0]].strip()[:LONGEST]}” is not a number. Write it as 0.25 or -1/4."
        return Finding("unreadable", words, odd)
    if empty := sum(not text.strip() for text in texts):
        some = f"{empty} {'box is' if empty == 1 else 'boxes are'} empty."
        return Finding("blank", "" if empty == step.size else some)
    return Finding("filled")


def mark(recipe: Recipe, numbers: Numbers, typed: Typed) -> list[Finding]:
    """A finding for each step."""
    exact, ways = recipe.values(numbers), [Way({})]
    findings: list[Finding] = []
    boxes = [text.strip() for step in recipe.steps for text in typed.get(step.variable, ())]
    is_idle = len(set(boxes)) == 1  # one number everywhere
    for number, step in enumerate(recipe.steps, 1):
        texts = _padded(step, typed.get(step.variable, ()))
        finding, written = form_of(step, texts), _written(texts, exact[step.variable])
        outcomes = list(_outcomes(recipe, numbers, step, ways))
        if finding.state == "filled":
            finding = _judged(recipe, numbers, step, written, outcomes, findings)
        findings.append(finding)
        # From noughts most things follow without work, so they are carried only as a known slip.
        lazy = finding.state == "wrong" and not finding.named and (is_idle or not written.any())
        ways = _onward(step, number, None if lazy else written, outcomes)
    return findings


def accepted(recipe: Recipe, numbers: Numbers) -> dict[str, tuple[Array, Array]]:
    """The lowest and the highest right answer to each step, for a marker's key."""
    ways, found = [Way({})], {}
    for step in recipe.steps:
        outcomes = list(_outcomes(recipe, numbers, step, ways))
        found[step.variable] = _bounds(step, [value for _, value in outcomes])
        ways = _onward(step, 0, None, outcomes)
    return found


def _padded(step: Boxes, texts: Sequence[str]) -> list[str]:
    return [*texts, *[""] * (step.size - len(texts))]


def _written(texts: list[str], exact: Array) -> Array:
    """The step as an array, with nan where there is no number."""
    return np.reshape([read(text, near) for text, near in zip(texts, exact.flat)], exact.shape)


def _outcomes(
    recipe: Recipe,
    numbers: Numbers,
    step: Boxes,
    ways: Iterable[Way],
    program: Function | None = None,
) -> Iterator[tuple[Way, Array]]:
    """What the step comes to by each way that leads anywhere."""
    for way in ways:
        with suppress(ArithmeticError, ValueError, LookupError, TypeError):  # as for class 7 of 3
            value = recipe.values(numbers, way.given, program, until=step.variable)[step.variable]
            if list(value.shape) == step.shape and np.isfinite(value).all():
                yield way, value


def _onward(
    step: Boxes, number: int, written: Array | None, outcomes: list[tuple[Way, Array]]
) -> list[Way]:
    """The ways on from a step: as it was computed, as rounded, and as it was written."""
    ways: dict[tuple[bytes, ...], Way] = {}
    honest = [value for way, value in outcomes if not way.slips]
    for way, value in outcomes:
        choices = [(value, way.slips), (rounded(value, step.decimals), way.slips)]
        if written is not None:
            own = np.where(np.isnan(written), value, written)
            sound = _fits(step, own, [value] if way.slips else honest, bool(way.slips)).all()
            choices.append((own, way.slips if sound else (*way.slips, number)))
        for chosen, slips in choices:
            given = way.given | {step.variable: np.asarray(chosen)}
            key = tuple((v.round(9) + 0.0).tobytes() for v in given.values())
            if key not in ways or len(slips) < len(ways[key].slips):
                ways[key] = Way(given, slips)
    found = sorted(ways.values(), key=lambda way: len(way.slips))
    # The last are closest to what was written, and the first to what is right.
    return found if len(found) <= MOST_WAYS else found[: MOST_WAYS // 2] + found[-MOST_WAYS // 2 :]


def _bounds(step: Boxes, values: list[Array], carried: bool = False) -> tuple[Array, Array]:
    """A rounded step may be out by one in its last place. An exact one has no room if it ends.

    One that is `carried` from a slip has a little, since that slip may have had to be rounded.
    """
    if step.decimals is None:
        ends = abs(values[0] - values[0].round(2 if carried else 3)) < 1e-9
        room = np.where(ends, 0.002 * carried, 0.01)
    else:
        room = np.array(10.0**-step.decimals)
    return np.min(values, axis=0) - room, np.max(values, axis=0) + room


def _fits(step: Boxes, written: Array, values: list[Array], carried: bool = False) -> Array:
    """Whether each entry lies among these values."""
    low, high = _bounds(step, values, carried)
    return (low - 1e-9 <= written) & (written <= high + 1e-9)


def _judged(
    recipe: Recipe,
    numbers: Numbers,
    step: Boxes,
    written: Array,
    outcomes: list[tuple[Way, Array]],
    earlier: Sequence[Finding],
) -> Finding:
    by_slips: dict[tuple[int, ...], list[Array]] = {}
    for way, value in outcomes:
        by_slips.setdefault(way.slips, []).append(value)
    fits = {slips: _fits(step, written, values, bool(slips)) for slips, values in by_slips.items()}
    for slips in (slips for slips in fits if fits[slips].all()):
        if not slips:
            return Finding("right")
        which = f"step{'s' * (len(slips) > 1)} {' and '.join(map(str, slips))}"
        return Finding("follows", f"This follows rightly from your own {which}.")

    faulty = np.flatnonzero(~max(fits.values(), key=np.sum)).tolist()
    charged = {finding.words: n for n, finding in enumerate(earlier, 1) if finding.named}
    for message, program in sorted(recipe.mistakes, key=lambda each: each[0] not in charged):
        slipped = _outcomes(recipe, numbers, step, [way for way, _ in outcomes], program)
        if any(_fits(step, written, [value]).all() for _, value in slipped):
            if message in charged:
                return Finding("follows", REPEATED.format(charged[message]))
            return Finding("wrong", message, faulty, named=True)
    for values in by_slips.values():
        if words := _common_slip(step, written, values):
            return Finding("wrong", words, faulty, named=True)
    marked = (
        f"{len(faulty)} of the {step.size} entries {'is' if len(faulty) == 1 else 'are'} wrong."
    )
    return Finding("wrong", marked if len(faulty) < step.size else WRONG, faulty)


def _common_slip(step: Boxes, written: Array, values: list[Array]) -> str:
    """Those that any drill can meet."""
    if _fits(step, -written, values).all():
        return SIGN
    if step.shape[::-1] == step.shape and _fits(step, written.T, values).all():
        return TRANSPOSED
    for decimals in range(1, 3 if step.decimals is None else step.decimals):
        if written.any() and np.allclose(written, rounded(values[0], decimals), 0, 1e-9):
            wanted = "it exactly" if step.decimals is None else f"{step.decimals} decimals"
            return f"{ROUNDED} Give {wanted}."
    return ""
