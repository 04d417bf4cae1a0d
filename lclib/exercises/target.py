"""The key to a goal: how to make its data and score a result. The data itself is never stored."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from lclib.exercises.attempt import Outcome
from lclib.exercises.data import Function, argument, decode, encode
from lclib.exercises.forms import Code, Coding, Goal, Tier, WrongForm
from lclib.exercises.key import Key, keep_secret, make_key


@dataclass(eq=False)
class Target:
    """All that is needed to judge an answer by its score. See `Goal` for the fields."""

    function: str
    driver: Function | None
    data: Function
    score: Function
    seed: int
    measure: str
    style: str
    chance: float
    tiers: list[Tier]
    seconds: float
    earlier: list[str]
    if_stuck: str = ""
    mistakes: ClassVar[tuple[()]] = ()  # no two runs are alike, so none is known by its result

    @cached_property
    def drawn(self) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
        """The answer's arguments, and what is held out from it."""
        match self.data.build()(np.random.default_rng(self.seed)):
            case (tuple() as given, tuple() as held_out):
                return argument(tuple(given)), held_out
        raise ValueError(
            f"{self.data.name} must return two tuples: the answer's arguments, and what only the "
            "score sees, as in `return (X, y, X_new), (y_new,)`."
        )

    @property
    def cases(self) -> list[tuple[Any, ...]]:
        """The answer is called once."""
        return [self.drawn[0]]

    def scored(self, result: Any) -> float:
        """The score of what an answer returned. Raises `WrongForm` if it has none."""
        score, held_out = self.score.build(), self.drawn[1]
        try:
            with np.errstate(all="ignore"):
                return float(score(result, *held_out))
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            cause = f"`{type(error).__name__}: {str(error)[:200]}`"
            raise WrongForm(f"The check cannot score what you returned: {cause}") from None

    def reaches(self, score: float, limit: float) -> bool:
        """Whether a score is at this limit, or further from chance."""
        return score <= limit if self.tiers[0].limit < self.chance else score >= limit

    def reached(self, outcome: Outcome) -> dict[str, bool]:
        """Whether a call reaches each tier."""
        try:
            score = np.nan if outcome.error else self.scored(outcome.value)
        except WrongForm:
            score = np.nan
        return {self.label(tier): self.reaches(score, tier.limit) for tier in self.tiers}

    def label(self, tier: Tier) -> str:
        """Such as "at most 10.00%"."""
        bound = "most" if tier.limit < self.chance else "least"
        return f"at {bound} {tier.limit:{self.style}}"

    def to_json(self) -> dict[str, Any]:
        return {each.name: encode(getattr(self, each.name)) for each in fields(self)}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Target":
        known = {name: decode(value) for name, value in stored.items()}
        known["tiers"] = [Tier(*tier) for tier in known["tiers"]]
        return cls(**known)


AnyKey = Key | Target


def make_target(goal: Goal, seed: int, hidden: bool = False) -> Target:
    """The key for one draw of the goal's data, or of the data that is kept for grading."""
    driver = Function.of(goal.driver) if goal.driver else None
    data, score = Function.of(hidden and goal.hidden_data or goal.data), Function.of(goal.score)
    keep_secret(goal, [part.source for part in (driver, data, score) if part])
    advice = " ".join(goal.if_stuck.split())
    rules = goal.measure, goal.style, goal.chance, list(goal.tiers), goal.seconds
    return Target(goal.function, driver, data, score, seed, *rules, goal.earlier_functions, advice)


def key_for(exercise: Code, seed: int = 0) -> AnyKey:
    """The key that `check` uses, for either form of exercise."""
    if isinstance(exercise, Goal):
        return make_target(exercise, seed)
    assert isinstance(exercise, Coding)
    return make_key(exercise, [seed])


def key_from_json(stored: dict[str, Any]) -> AnyKey:
    return Target.from_json(stored) if "tiers" in stored else Key.from_json(stored)
