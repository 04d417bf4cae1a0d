"""Reading and marking a drill's answers, on numbers worked by hand."""

from dataclasses import replace

import pytest

from lclib.exercises import Mistake, Step, drill
from lclib.exercises.drills import texts
from lclib.exercises.drills.displaying import book_drills
from lclib.exercises.drills.marking import accepted, mark
from lclib.exercises.drills.numerals import read, readings
from lclib.exercises.drills.serving import serve
from lclib.exercises.drills.vetting import unfitness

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


def marked(name, numbers, *steps):
    recipe = drill(name).recipe
    return mark(recipe, numbers, {s.variable: t.split() for s, t in zip(recipe.steps, steps)})


CALLS = {"p": [0.35, 0.8, 0.2, 0.45], "c": 60, "g": 200}
SEARCH = {"samples": 640, "test": 80, "k": 8, "degrees": 5, "decays": 8}
PHOTOGRAPHS = {"height": 20, "width": 30, "k": 4, "m": 16, "colour": 1, "row": 2, "column": 3}
CLIENTS = {"yes": [0.9, 0.8, 0.7, 0.6, 0.2], "no": [0.75, 0.55, 0.4, 0.3, 0.25, 0.15, 0.1]}
ADAM = {"w": 1, "g": 4, "v_old": 0.4, "r_old": 0.4, "mu": 0.8, "rho": 0.9}


@pytest.mark.parametrize(
    ("name", "numbers", "steps", "states"),
    [
        ("worth-a-call", CALLS, ["0.3", "49 112 28 63", "252"], "right wrong follows"),
        ("worth-a-call", CALLS, ["0.5", "10 100 -20 30", "100"], "wrong right follows"),
        ("worth-a-call", CALLS, ["0.5", "10 100 -20 30", "120"], "wrong right wrong"),
        (
            "cost-of-a-search",
            SEARCH,
            ["80", "560", "40", "321", "640"],
            "wrong follows right right follows",
        ),
        ("sizes-of-a-classifier", PHOTOGRAPHS, ["18000", "6063"], "wrong follows"),
        (
            "count-the-confusions",
            CLIENTS | {"theta": 0.5},
            ["5 2 1 4", "0.8", "0.67"],
            "right wrong follows",
        ),
        (
            "both-hinges",
            {"a": [1, 2, 0.5, -2], "truth": 1},
            ["2 0.5 0", "2", "2.5"],
            "right wrong follows",
        ),
    ],
)
def test_a_slip_costs_once_by_the_route_that_a_student_takes(name, numbers, steps, states):
    assert " ".join(f.state for f in marked(name, numbers, *steps)[: len(steps)]) == states


def test_a_repeated_slip_costs_once_and_two_slips_cost_twice():
    """The means are 1.12 and 1.96. The first update's corrections would divide by 0.2 and 0.1."""
    *_, mean, square, moved = marked(
        "second-adam-update", ADAM, "1.12", "1.96", "5.6", "19.6", "0.874"
    )
    assert (mean.state, square.state, moved.state) == ("wrong", "follows", "follows")
    assert "repeats the slip of your step 3" in square.words
    for mean in "3.11", "0.40":  # right, and multiplied
        square = marked("second-adam-update", ADAM, "1.12", "1.96", mean, "19.6")[3]
        assert square.state == "wrong" and "first update" in square.words


@pytest.mark.parametrize(
    ("sums", "words"),
    [("1 2 3 4 4 5", "sizes"), ("1 0 -3 4 2 -5", "signs"), ("-1 0 3 -4 -2 5", "signs")],
)
def test_unsquared_differences_are_named_for_what_they_are(sums, words):
    X = [[4, 3], [4, 2], [2, 1], [5, 5], [6, 2], [0, 1]]
    numbers = {"X": X, "labels": [0, 1, 1, 0, 2, 0], "x": [3, 3]}
    assert words in marked("three-neighbours", numbers, sums)[0].words


@pytest.mark.parametrize(("eps", "once"), [(0.5, "1 -1 -2"), (2, "-2 -7 -5")])
def test_the_rule_with_twice_the_step_is_named(eps, once):
    numbers = {"X": [[1, 2], [2, 0], [-1, 0]], "s": [-1, 1, -1], "w": [2, 1], "b": -1, "eps": eps}
    assert "ε(s − y)x" in marked("two-updates", numbers, "3 3 -3", once)[1].words


def test_no_draw_is_set_in_which_a_slip_leads_to_noughts():
    numbers = {"X": [[1, 2], [-1, 1]], "A1": [[1, -2], [3, 1]], "T": [[1, 0], [0, 1]]}
    numbers |= {"W2": [[1, 2], [1, 2]], "Y": [[0.6, 0.4], [0.2, 0.8]]}
    assert "all noughts" in unfitness(drill("back-through-two-layers").recipe, numbers)


@pytest.mark.parametrize(
    ("x", "words"),
    [
        ([-1, 0, 2, 3], "Take the first from the second"),
        ([-2, -1, 2, 3], "Take the first from 2 times the second"),
        ([0, 1, 2, 3], "Take 3 times the first from 2 times the second"),
    ],
)
def test_the_elimination_multiplies_no_more_than_it_must(x, words):
    reply = serve(drill("least-squares-line").recipe.to_json(), {"x": x, "t": [0, 1, 3, 4]})
    assert words in reply["working"]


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
