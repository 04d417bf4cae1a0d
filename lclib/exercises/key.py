"""An exercise's marking key: its cases and what right and wrong answers give, but no solution."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any

import numpy as np

from lclib.exercises import source
from lclib.exercises.attempt import Outcome, call
from lclib.exercises.compare import Part, Tolerance, close, parts
from lclib.exercises.data import Function, argument, decode, encode
from lclib.exercises.forms import ATOL, RTOL, Code, Coding
from lclib.exercises.rounding import Spread, spreads

ROUNDING = ("slack", "double")  # not in format 1
NEWER = (*ROUNDING, "earlier")
FEW = 16
SEEDS_OF_BAD_LUCK = 6  # what befalls a case on so many seeds in a row is meant
SINGLE_RTOL = 1e-5  # for the many roundings of a long sum or a loop


@dataclass(eq=False)
class Key:
    """All that is needed to judge an answer, as plain data."""

    function: str
    parameters: list[str]
    result_names: list[str]
    driver: Function | None
    rtol: float
    atol: float
    cases: list[tuple[Any, ...]] = field(default_factory=list)
    expected: list[Any] = field(default_factory=list)
    # A message, and the outcomes of the first few cases, which tell the mistakes apart.
    mistakes: list[tuple[str, list[Outcome]]] = field(default_factory=list)
    # For each case, how far single precision may move each part, and whether double precision is
    # needed all the same. A key of format 1 has neither, and is judged by rtol and atol alone.
    slack: list[dict[str, Any]] = field(default_factory=list)
    double: list[bool] = field(default_factory=list)
    earlier: list[str] = field(default_factory=list)  # in a lab, the functions of earlier steps

    def tolerance(self, case: int, label: str) -> Tolerance:
        """How close one part of one case must be."""
        if not self.slack or self.double[case]:
            return Tolerance(self.rtol, self.atol)
        return Tolerance(max(self.rtol, SINGLE_RTOL), self.atol, self.slack[case].get(label, 0.0))

    def differences(self, case: int, got: Any, other: Any) -> list[Part]:
        """The parts in which two results for this case differ, beyond rounding."""
        return [
            part
            for part in parts(got, other, self.result_names)
            if not close(part.got, part.expected, self.tolerance(case, part.label))
        ]

    def wrong_parts(self, case: int, got: Any) -> list[Part]:
        """The parts of a result that are not as expected."""
        return self.differences(case, got, self.expected[case])

    def fails(self, case: int, outcome: Outcome) -> bool:
        """Whether a call raised, changed an argument or returned something wrong."""
        return bool(outcome.error or outcome.changed or self.wrong_parts(case, outcome.value))

    def failing(self, outcomes: Sequence[Outcome]) -> list[int]:
        """The cases that these outcomes fail."""
        return [case for case, outcome in enumerate(outcomes) if self.fails(case, outcome)]

    def only(self, keep: Sequence[int]) -> "Key":
        """The key with just these cases, in this order, and no mistakes."""
        each = ("cases", "expected", *ROUNDING * bool(self.slack))
        kept: dict[str, Any] = {name: [getattr(self, name)[i] for i in keep] for name in each}
        return replace(self, mistakes=[], **kept)

    def to_json(self) -> dict[str, Any]:
        fields = {name: encode(value) for name, value in vars(self).items() if name != "mistakes"}
        fields["mistakes"] = [
            [message, [encode([o.value, o.error, o.error_text, o.changed]) for o in outcomes]]
            for message, outcomes in self.mistakes
        ]
        return {name: value for name, value in fields.items() if value or name not in NEWER}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Key":
        fields = {name: decode(value) for name, value in stored.items()}
        fields["mistakes"] = [
            (message, [Outcome(v, error, text, changed=c) for v, error, text, c in outcomes])
            for message, outcomes in fields["mistakes"]
        ]
        return cls(**fields)


def make_key(exercise: Coding, seeds: Iterable[int] = (0,)) -> Key:
    """Draw the cases from each seed, and run the solution and the known mistakes on them.

    What runs is the source text that the book prints, so the two cannot differ. A case that
    single precision would decide is left out if that is this seed's bad luck. If it is so for
    every seed, precision is the case's point.
    """
    driver = Function.of(exercise.driver) if exercise.driver else None
    called = exercise.driver or exercise.solution
    key = Key(
        exercise.function,
        list(inspect.signature(called).parameters)[1 if driver else 0 :],
        source.result_names(called),
        driver,
        exercise.rtol,
        exercise.atol,
        earlier=exercise.earlier_functions,
    )
    drawn = cache(partial(_drawn, exercise, key))

    def always_decided(position: int) -> bool:
        others = map(drawn, range(SEEDS_OF_BAD_LUCK))
        return all(position < len(d) and d[position][2]().decides for d in others)

    for seed in seeds:
        for position, (case, expected, measure) in enumerate(drawn(seed)):
            if not (spread := measure()).decides or always_decided(position):
                key.cases.append(case)
                key.expected.append(expected)
                key.slack.append(spread.slack)
                key.double.append(spread.decides or exercise.rtol < RTOL)
    return _with_mistakes(key, exercise)


def _with_mistakes(key: Key, exercise: Coding) -> Key:
    """The key with each mistake's outcomes on a few cases, which it puts first."""
    answers = [spoiled(exercise, mistake.wrong).build() for mistake in exercise.mistakes]
    every = range(len(key.cases))
    few = list(every[:FEW])

    @cache
    def outcome(number: int, case: int) -> Outcome:
        return call(answers[number], key.cases[case], key.driver)

    def differ(number: int, other: int | None, case: int) -> bool:
        """Whether a case tells a mistake from another, or from the solution."""
        a = outcome(number, case)
        b = Outcome(key.expected[case]) if other is None else outcome(other, case)
        unlike = (a.error_text, a.changed) != (b.error_text, b.changed)
        return unlike or bool(key.differences(case, a.value, b.value))

    for number in range(len(answers)):
        if not any(differ(number, None, case) for case in few):
            # If the mistake hides in the slack, the cases that would show it get none.
            strict = replace(key, slack=[])
            for case in few:
                key.double[case] |= strict.fails(case, outcome(number, case))
        for other in [None, *range(number)]:
            telling = next((case for case in [*few, *every] if differ(number, other, case)), 0)
            few += [telling] * (telling not in few)

    messages = [" ".join(mistake.message.split()) for mistake in exercise.mistakes]
    mistakes = [(text, [outcome(n, case) for case in few]) for n, text in enumerate(messages)]
    return replace(key.only([*few, *(c for c in every if c not in few)]), mistakes=mistakes)


def _drawn(exercise: Coding, key: Key, seed: int) -> list[tuple[Any, Any, Callable[[], Spread]]]:
    """One seed's cases, each with its right result and a function that measures its spread."""
    cases = [argument(case) for case in exercise.cases(np.random.default_rng(seed))]
    if not cases or not all(isinstance(case, tuple) for case in cases):
        raise ValueError(f"{exercise.name}: cases must yield tuples, such as `yield (x,)`.")
    keep_secret(exercise, [key.driver, cases])

    run = partial(call, Function.of(exercise.solution).build(), driver=key.driver)
    right = [run(case) for case in cases]
    for number, outcome in enumerate(right, 1):
        place = f"{exercise.name}, case {number}: the solution"
        if outcome.error:
            raise ValueError(f"{place} raised {outcome.error}: {outcome.error_text}")
        if outcome.changed:
            raise ValueError(f"{place} changed its argument {key.parameters[outcome.changed[0]]}.")
    results = [outcome.value for outcome in right]
    measured = spreads(run, cases, results, key.result_names, by_entry=exercise.atol < ATOL)
    return list(zip(cases, results, measured))


def keep_secret(exercise: Code, handed_out: Any) -> None:
    """Refuse data that holds the source of the exercise's solution, or of an earlier step's."""
    text = repr(encode(handed_out))
    for function in [exercise.function, *exercise.earlier_functions]:
        if f"def {function}(" in text:
            raise ValueError(
                f"{exercise.name}: its driver or its data calls {function}, and so would give the "
                "solution away."
            )


def spoiled(exercise: Code, wrong: Callable[..., Any] | Mapping[str, str]) -> Function:
    """A mistake as a program. In a lab, edits are made in the step's own code alone."""
    if callable(wrong):
        return Function.of(wrong)
    try:
        edited = source.edited(source.program(exercise.solution, exercise.above), wrong)
    except ValueError as error:
        raise ValueError(f"{exercise.name}: {error}") from None
    earlier = source.program(exercise.solution) * exercise.is_step
    return Function(exercise.function, f"{earlier}\n{edited}")
