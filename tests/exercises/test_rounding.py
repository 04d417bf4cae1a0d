"""What single precision may do to an answer, in exercises that an instructor might write."""

from pathlib import Path

import numpy as np
import pytest

from lclib.exercises import Coding, Mistake, self_checks
from lclib.exercises.diagnosis import judge
from lclib.exercises.flaws import flaws
from lclib.exercises.hidden import hidden_key
from lclib.exercises.key import make_key
from tests.exercises.single import cast, single_precision_answers

TEXT = {"title": "", "statement": "", "explanation": "", "hints": [], "level": "core", "points": 1}


def exercise(solution, cases, **options):
    return Coding(solution, cases=cases, **TEXT, **options)


def mean_slope(a, t):
    return np.mean(1 / (1 + np.exp(-a)) - t)


def slope_cases(rng):
    yield np.zeros(10), np.arange(10) % 2  # exactly 0
    yield np.array([11.0]), np.array([1])  # what is left of 1 - 1
    for n in 3, 50:
        yield rng.normal(size=n), rng.integers(2, size=n)


def test_default_settings_take_single_precision_and_no_more():
    slope = exercise(mean_slope, slope_cases)
    for key in make_key(slope), hidden_key(slope, range(1, 20)):
        assert all(judge(key, f).passed for f in single_precision_answers(slope).values())
        assert not judge(key, lambda a, t: 1.0002 * mean_slope(a, t)).passed
        assert not judge(key, lambda a, t: round(mean_slope(a, t), 4)).passed
        assert not judge(key, lambda a, t: mean_slope(a.astype(np.float16), t)).passed


def count_above(x, limit):
    return int(np.sum(3 * x > limit))


def test_a_near_tie_is_left_out_only_of_the_seed_that_draws_it():
    def cases(rng):
        yield np.array([0.5, 1.0]), 1.5  # an exact tie is meant
        yield np.array([0.1, 0.9]), 0.30000001 if rng.integers(4) == 0 else 0.5

    unlucky = [s for s in range(20) if np.random.default_rng(s).integers(4) == 0]
    sizes = [len(make_key(exercise(count_above, cases), [seed]).cases) for seed in range(20)]
    assert unlucky and [seed for seed in range(20) if sizes[seed] == 1] == unlucky
    key = make_key(exercise(count_above, cases))
    assert not judge(key, lambda x, limit: np.sum(3 * x >= limit)).passed


def variance(x):
    return np.mean((x - x.mean()) ** 2)


def test_check_says_so_when_a_case_needs_double_precision():
    def cases(rng):
        yield (rng.normal(size=5),)
        yield (1e6 + rng.normal(size=5),)

    offset = exercise(variance, cases)
    for key in make_key(offset), hidden_key(offset, [7, 8]):
        assert judge(key, np.var).passed
        for answer in lambda x: np.var(cast(x)), lambda x: np.mean(x**2) - x.mean() ** 2:
            result = judge(key, answer)
            assert result.kind == "precision"
            assert "float32" in result.summary
        assert judge(key, np.std).kind == "wrong"


def test_a_lower_rtol_asks_for_double_precision():
    key = make_key(exercise(mean_slope, slope_cases, rtol=1e-10))
    assert judge(key, lambda a, t: cast(mean_slope(a, t))).kind == "precision"


def softplus(a):
    return np.logaddexp(0, a)


def test_without_atol_a_tiny_entry_counts_but_may_be_single():
    key = make_key(exercise(softplus, lambda rng: [(np.array([-46.1, 0.3, 5.0]),)], atol=0))
    assert judge(key, lambda a: softplus(cast(a))).passed
    assert not judge(key, lambda a: np.log(1 + np.exp(a))).passed


def test_a_listed_mistake_cannot_hide_in_the_slack():
    slight = Mistake("Slightly off.", {"- t)": "- t) * 1.000005"})
    assert flaws(make_key(exercise(mean_slope, slope_cases, mistakes=[slight]))) == []


def r_squared(y, t):
    return 1 - np.mean((y - t) ** 2) / np.var(t)


@pytest.mark.parametrize(
    ("version", "kind"), [(1, "wrong"), (2, "passed"), (3, "passed"), (4, "passed")]
)
def test_stored_self_checks_keep_their_verdicts(version, kind):
    check = self_checks(Path(__file__).with_name(f"sealed-format-{version}.txt").read_text())
    assert check(r_squared).passed
    assert check(lambda y, t: r_squared(y, t) * (1 + 5e-6), "r-squared").kind == kind
    assert "1 minus that" in check(lambda y, t: 1 - r_squared(y, t), "r-squared").summary
