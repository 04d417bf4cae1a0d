"""Reading and marking a drill's answers, on numbers worked by hand."""

from dataclasses import replace

import pytest

from lclib.exercises import Mistake, Step, drill
from lclib.exercises.drills import texts
from lclib.exercises.drills.displaying import book_drills
from lclib.exercises.drills.marking import accepted, mark
from lclib.exercises.drills.numerals import read, readings
from lclib.exercises.drills.serving import serve

SOFTMAX = drill("softmax-by-hand").recipe
NUMBERS = {"a": [1, 0, -1], "truth": 2}  # y = (0.6652, 0.2447, 0.0900), and L = 1.4076
RIGHT = {"q": "2.72 1 0.37", "y": "0.67 0.24 0.09", "L": "1.41", "grad": "0.67 -0.76 0.09"}


def boxes(**changes):
    return {step: text.replace("_", " ").split(" ") for step, text in (RIGHT | changes).items()}


def findings(**changes):
    return mark(SOFTMAX, NUMBERS, boxes(**changes))


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        *[(text, 0.73) for text in ("0.73", "0,73", " .73 ", "+0.730", "73%", "7.3E-1", "73/100")],
        *[(text, -0.25) for text in ("-1/4", "−1 / 4", "1/-4", "– 0,25", "-0.5/2")],
        *[(text, 7850) for text in ("7850", "7,850", "7 850", "7.850", "7’850", "7850.")],
        ("1,234,567", 1234567),
        ("7,850", 7.85),
        ("−2", -2),
    ],
)
def test_numbers_as_people_type_them(typed, number):
    assert read(typed, near=number) == pytest.approx(number)


@pytest.mark.parametrize(
    "typed", ["", "-", "1/0", "1 1/2", "2²", "1,2,3", "nan", "inf", "1e999", "x", "--1", "9" * 400]
)
def test_what_is_no_number(typed):
    assert readings(typed) == []


@pytest.mark.parametrize(
    ("changes", "states", "words"),
    [
        ({}, "right right right right", ""),
        ({"L": "1.43"}, "right right right right", ""),  # -ln 0.24
        ({"y": "0.665 0.245 0.09", "L": "1.406"}, "right right right right", ""),
        ({"L": "1.45"}, "right right wrong right", "not right"),
        ({"L": "-1.41"}, "right right wrong right", "sign"),
        ({"L": "0.61"}, "right right wrong right", "natural logarithm"),
        ({"y": "0.7 0.2 0.1"}, "right wrong right right", "rounded too far. Give 2 decimals"),
        (
            {"q": "2.72 0 0.37", "y": "0.88 0 0.12", "L": ""},
            "wrong follows blank right",
            "1 of the 3",
        ),
        (
            {"y": "0.5 0.4 0.1", "L": "0.92", "grad": "0.5 -0.6 0.1"},
            "right wrong follows follows",
            "follows rightly from your own step 2",
        ),
        ({"y": "0.5 0.4 0.1", "L": "0.40"}, "right wrong wrong right", "natural logarithm"),
        ({"q": "", "y": "0.67__"}, "blank blank right right", "2 boxes are empty"),
        ({"y": "0.67 0.24 O.09"}, "right unreadable right right", "“O.09” is not a number"),
        ({"y": "0 67 0.24 0.09"}, "right unreadable right right", "4 entries, and should have 3"),
        ({"y": "0 0 0", "L": "", "grad": "0 -1 0"}, "right wrong blank wrong", ""),
        ({"y": "-5 -5 9", "L": "1.6"}, "right wrong wrong right", ""),  # no logarithm follows
    ],
)
def test_each_step_gets_its_finding(changes, states, words):
    found = findings(**changes)
    assert " ".join(finding.state for finding in found) == states
    assert words in " ".join(finding.words for finding in found)


def test_an_exact_step_may_go_on_from_the_calculator_after_a_slip():
    line, numbers = drill("least-squares-line").recipe, {"x": [-1, 0, 1, 3], "t": [0, 0, 2, 4]}
    b, w = 1 / 3, -17 / 21
    residuals = [f"{w * x + b - t:.4f}" for x, t in zip(*numbers.values())]
    found = mark(line, numbers, {"theta": ["0.333", "-0.81"], "r": residuals})
    assert [finding.state for finding in found[2:4]] == ["wrong", "follows"]


def test_only_the_wrong_box_is_pointed_at():
    assert findings(grad="0.67 -0.76 0.9")[3].faulty == [2]


def test_a_key_has_the_range_of_honest_answers():
    low, high = accepted(SOFTMAX, NUMBERS)["L"]
    assert 1.39 < low < 1.40 and 1.43 < high < 1.45


def test_a_verdict_counts_a_step_that_follows():
    def verdict(**changes):
        return serve(SOFTMAX.to_json(), NUMBERS, typed=boxes(**changes))["verdict"]

    assert (verdict()["state"], verdict()["points"]) == ("passed", 4)
    slipped = verdict(y="0.5 0.4 0.1", L="0.92")
    assert (slipped["state"], slipped["points"]) == ("failed", 3)
    assert verdict(L="", grad="")["summary"] == "Right so far, with 2 steps to go."


def test_numbers_of_another_edition_give_way_to_new_ones():
    reply = serve(SOFTMAX.to_json(), {"scores": [1, 2]}, typed=boxes())
    assert set(reply["numbers"]) == {"a", "truth"} and reply["verdict"] is None


def test_values_stay_text():
    html = texts.filled(
        texts.template("*<<who>>* has $<<dot(u, u, -1)>>$"), {"who": "<b>", "u": [-1]}
    )
    assert "<em>&lt;b&gt;</em>" in html and r"\((-1) \cdot (-1) - 1\)" in html


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"steps": [Step("y", "", "", ""), Step("q", "", "", "")]}, "must set y, q in that order"),
        ({"steps": [Step("q", "", "", "")], "mistakes": []}, "q has over 3 decimals"),
        ({"mistakes": [Mistake("Same.", {"y - t": "-(t - y)"})]}, "gives the right answer"),
        ({"mistakes": [Mistake("Lost.", {"nowhere": ""})]}, "needs 'nowhere' once"),
    ],
)
def test_a_faulty_drill_is_refused(monkeypatch, fields, words):
    monkeypatch.setattr("lclib.exercises.drills.recipe.MOST_TRIES", 20)
    with pytest.raises(ValueError, match=words):
        drill(replace(book_drills()["softmax-by-hand"], **fields)).html()
