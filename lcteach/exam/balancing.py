"""Versions that differ in their numbers and the order of their choices, and are equally hard.

A version depends only on the seed and on those before it, so adding one changes no other.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from string import ascii_uppercase
from typing import Any

import numpy as np

from lclib.exercises.drills.calculation import Numbers
from lclib.exercises.drills.recipe import Recipe
from lclib.exercises.drills.texts import figure
from lclib.exercises.drills.vetting import draw
from lclib.exercises.forms import Rng
from lcteach.exam import Choice, Exam, naming

LETTERS = ascii_uppercase
POOL = 150  # fit draws of a drill, among which its versions are chosen
PEERS = 5  # how many others the first version should have that are much like it
SHUFFLES = 500  # orders of a question's choices that are tried for each version


class Draw:
    """A drill's numbers, with what they lead to on paper."""

    def __init__(self, recipe: Recipe, numbers: Numbers) -> None:
        self.numbers = numbers
        self.answers = [v.round(9) for v in recipe.values(numbers, rounding=True).values()]
        given = [v for v in map(np.asarray, numbers.values()) if v.dtype.kind in "if"]
        self.effort = np.array([*_effort(given), *_effort(self.answers)])

    def gap(self, other: "Draw") -> int:
        """By how many digits, decimal places, minus signs and noughts the two differ."""
        return int(abs(self.effort - other.effort).sum())

    def ends_like(self, other: "Draw") -> bool:
        return np.array_equal(self.answers[-1], other.answers[-1])

    def shared(self, other: "Draw") -> int:
        """What copying would gain: 3 for each equal step, and 1 for one in another order."""
        return sum(
            3 if np.array_equal(ours, theirs) else sorted(ours.flat) == sorted(theirs.flat)
            for ours, theirs in zip(self.answers, other.answers)
        )


def extended(exam: Exam, count: int) -> Exam:
    """The exam with at least this many versions."""
    if count <= len(exam.versions):
        return exam
    versions = {letter: dict(exam.versions.get(letter, {})) for letter in LETTERS[:count]}
    for place, question in enumerate(exam.questions):
        rng = np.random.default_rng([*exam.seed.encode(), place])
        earlier = [own.get(question.name) for own in exam.versions.values()]
        with naming(question):
            if isinstance(question, Recipe):
                made: list[Any] = _numbers(question, rng, earlier, count)
            elif isinstance(question, Choice):
                made = _orders(len(question.choices), rng, earlier, count)
            else:
                continue
        for own, part in zip(versions.values(), made):
            own[question.name] = part
    return replace(exam, versions=versions)


def shortcomings(exam: Exam) -> Iterator[str]:
    """The drills that have too few draws to keep all the versions apart."""
    for drill in (question for question in exam.questions if isinstance(question, Recipe)):
        draws = {letter: Draw(drill, own[drill.name]) for letter, own in exam.versions.items()}
        pairs = [(a, b) for a, b in combinations(draws, 2) if draws[a].ends_like(draws[b])]
        twins = [(a, b) for a, b in pairs if draws[a].numbers == draws[b].numbers]
        if pairs:
            which = ", ".join(f"{a} and {b}" for a, b in twins or pairs)
            yield f"{drill.name} has the same {'numbers' if twins else 'last answer'} in {which}."


def _effort(arrays: Sequence[np.ndarray]) -> list[int]:
    """What makes arithmetic hard or easy: whole digits, decimal places, minus signs, noughts."""
    texts = [figure(number) for array in arrays for number in array.flat]
    parts = [text.lstrip("-").partition(".") for text in texts]
    return [
        sum(len(whole) for whole, _, _ in parts),
        sum(len(decimals) for _, _, decimals in parts),
        sum(text.startswith("-") for text in texts),
        texts.count("0"),
    ]


def _numbers(recipe: Recipe, rng: Rng, earlier: list[Any], count: int) -> list[Numbers]:
    """A typical draw for the first version. For each other, a new one that is as hard as that."""
    drawn = {repr(numbers): numbers for numbers in (draw(recipe, rng) for _ in range(POOL))}
    if len(drawn) > 1:
        drawn.pop(repr(draw(recipe, np.random.default_rng(0))), None)  # the book prints this one
    pool = [Draw(recipe, numbers) for numbers in drawn.values()]
    chosen = [Draw(recipe, numbers) for numbers in earlier]

    def rarity(one: Draw) -> list[int]:
        gaps = sorted(one.gap(other) for other in pool if not one.ends_like(other))
        return gaps[:PEERS]

    def faults(one: Draw) -> tuple[int, ...]:
        return (
            sum(one.numbers == other.numbers for other in chosen),
            sum(one.ends_like(other) for other in chosen),
            one.gap(chosen[0]) + max(one.shared(other) for other in chosen),
        )

    while len(chosen) < count:
        chosen.append(min(pool, key=faults if chosen else rarity))
    return [each.numbers for each in chosen]


def _orders(n: int, rng: Rng, earlier: list[Any], count: int) -> list[list[int]]:
    """No letter stands for the same choice in two versions, until there are more than n of them."""
    chosen = list(earlier)

    def faults(order: list[int]) -> tuple[int, ...]:
        same_letter = [order.index(0) == other.index(0) for other in chosen]
        in_place = sum(a == b for other in chosen for a, b in zip(order, other))
        return sum(same_letter[-1:]), sum(same_letter), in_place

    for version in range(count):
        shuffles = rng.permuted(np.tile(np.arange(n), (SHUFFLES, 1)), axis=1).tolist()
        if version == len(chosen):
            chosen.append(min(shuffles, key=faults))
    return chosen
