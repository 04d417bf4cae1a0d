"""Which parts of a result earn their share."""

import numpy as np
import pytest

from lclib.exercises import Coding, Paper, catalogue, credit
from lclib.exercises.attempt import attempt
from lclib.exercises.key import make_key
from tests.exercises.verdicts import spoilt

TEXT = {"title": "", "statement": "", "explanation": "", "hints": [], "level": "core", "points": 1}


def describe(x, scale):
    total, halves = scale * x.sum(), [x[:1] * 2, x[1:] * 2]
    same, zeros, pair = x, np.zeros(len(x)), np.array([1.0, 2.0])
    return total, halves, same, zeros, pair


def cases(rng):
    for n in 2, 3:
        yield rng.normal(size=n), 2.0


KEYS = [make_key(Coding(describe, cases=cases, **TEXT), [seed]) for seed in (0, 1)]
FREE = ["same", "zeros", "pair"]


def shares(answer, keys, rule):
    trials = [(key, attempt(answer, key.cases, key.driver)) for key in keys]
    changed = any(outcome.changed for _, made in trials for outcome in made.outcomes)
    return rule.shares(credit.right_parts(*trials), changed)


def but(**changes):
    def answer(x, scale):
        right = dict(zip(KEYS[0].result_names, describe(x, scale)))
        return tuple(changes.get(name, lambda v, x: v)(v, x) for name, v in right.items())

    return answer


def spoils_its_argument(x, scale):
    result = describe(x.copy(), scale)
    x[0] = 0
    return result


@pytest.mark.parametrize(
    ("answer", "parts"),
    [
        (describe, ["total", "halves", *FREE]),
        (but(total=lambda v, x: -v), ["halves", *FREE]),
        (but(halves=lambda v, x: [v[0], -v[1]]), ["total", *FREE]),
        (but(halves=lambda v, x: None, zeros=lambda v, x: 0), ["total", "same", "pair"]),
        (but(total=lambda v, x: v * (x[0] != KEYS[1].cases[1][0][0])), ["halves", *FREE]),
        (but(total=lambda v, x: 0.0, halves=lambda v, x: x), []),
        (but(total=lambda v, x: v + 0 * x[2]), []),  # it raises in one case
        (lambda x, scale: describe(x, scale)[:4], []),
    ],
)
@pytest.mark.parametrize("rule", [credit.equal(KEYS), credit.by_work(KEYS, {})])
def test_parts(answer, parts, rule):
    marks = shares(answer, KEYS, rule)
    assert list(marks) == ["total", "halves", *FREE]
    assert [name for name in marks if marks[name]] == parts


def test_weights_and_the_price_of_a_changed_argument():
    rule = credit.by_work(KEYS, {"total": 6})
    assert list(shares(describe, KEYS, rule).values()) == pytest.approx([0.6, 0.1, 0.1, 0.1, 0.1])
    assert sum(shares(spoils_its_argument, KEYS, rule).values()) == pytest.approx(0.75)
    assert sum(shares(spoils_its_argument, KEYS, credit.equal(KEYS)).values()) == 0
    with pytest.raises(ValueError, match=r"weights names \['totl'\]"):
        credit.by_work(KEYS, {"totl": 2})


def cuts(A, x):
    rest, last, column, minus, chosen = x[1:], x[-1], A[:, 0], -A[:-1], x[np.argmax(x)]
    return rest, last, column, minus, chosen


def test_a_slice_of_an_argument_is_free_and_a_chosen_entry_is_not():
    def draw(rng):
        for n in range(2, 12):
            yield rng.normal(size=(n, 3)), rng.normal(size=n)

    keys = [make_key(Coding(cuts, cases=draw, **TEXT))]
    assert credit.by_work(keys, {}).free == ["rest", "last", "column", "minus"]
    assert credit.equal(keys).free == []


@pytest.mark.parametrize(
    ("name", "answer", "share"),
    [
        ("join-the-dots", lambda x, t: (-x[:-1], 0, t[0]), 0),
        ("adamw-step", spoilt("adamw-step", {"w = w - eps *": "_ = eps *"}), 1 / 3),
        ("adamw-step", spoilt("adamw-step", {"w = w - eps *": "w -= eps *"}), 3 / 4),
    ],
)
def test_marks_follow_the_work(name, answer, share):
    exercise = catalogue.find(name)
    keys = [make_key(exercise)]
    earned = shares(answer, keys, credit.by_work(keys, exercise.weights))
    assert sum(earned.values()) == pytest.approx(share)


def pieces(x, scale):
    return [x, scale * x]


def test_a_result_without_named_parts_is_all_or_nothing():
    key = make_key(Coding(pieces, cases=cases, **TEXT))
    for answer, right in (pieces, True), (lambda x, scale: [x, x], False):
        assert shares(answer, [key], credit.by_work([key], {})) == {"result": right}


def test_a_paper_exercise_has_a_name_and_points():
    text = {"statement": "", "solution": "", "hints": [], "title": "How large a test set?"}
    plain = Paper(level="core", **text)
    assert (plain.name, plain.points) == ("how-large-a-test-set", 3)
    named = Paper(level="core", name="Test_size", points=0.5, **text)
    assert (named.name, named.points) == ("test-size", 0.5)
    with pytest.raises(ValueError, match="positive"):
        Paper(level="core", points=-1, **text)
