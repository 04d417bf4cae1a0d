"""Which parts of a result earn their share."""

import numpy as np
import pytest

from lclib.exercises import Coding, Paper
from lclib.exercises.attempt import attempt
from lclib.exercises.credit import earned
from lclib.exercises.key import make_key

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
        (spoils_its_argument, []),
    ],
)
def test_parts(answer, parts):
    marks = earned(*((key, attempt(answer, key.cases, None)) for key in KEYS))
    assert list(marks) == ["total", "halves", *FREE]
    assert [name for name in marks if marks[name]] == parts


def pieces(x, scale):
    return [x, scale * x]


def test_a_result_without_named_parts_is_all_or_nothing():
    key = make_key(Coding(pieces, cases=cases, **TEXT))
    for answer, right in (pieces, True), (lambda x, scale: [x, x], False):
        assert earned((key, attempt(answer, key.cases, None))) == {"result": right}


def test_a_paper_exercise_has_a_name_and_points():
    text = {"statement": "", "solution": "", "hints": [], "title": "How large a test set?"}
    plain = Paper(level="core", **text)
    assert (plain.name, plain.points) == ("how-large-a-test-set", 3)
    named = Paper(level="core", name="Test_size", points=0.5, **text)
    assert (named.name, named.points) == ("test-size", 0.5)
    with pytest.raises(ValueError, match="positive"):
        Paper(level="core", points=-1, **text)
