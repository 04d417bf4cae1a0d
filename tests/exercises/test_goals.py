"""Exercises that are judged by a score, and steps that call one another."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from lclib.exercises import Tier, borrow, catalogue, cells, check, lab, source
from lclib.exercises.sealed import Sealed, pack, self_checks
from lclib.exercises.target import key_for

ERRORS, SLOPE, FIT = STEPS = catalogue.coding(Path(__file__).with_name("sample_lab.py"))
handout_check = self_checks(pack(map(key_for, STEPS)))


def notebook(*code):
    exec("\n".join(code), namespace := {"np": np, "borrow": borrow})
    return namespace


def share_of_the_slope(share):
    """It explains 1 - (1 - share)² of the variance."""
    return lambda x, t: share * (x @ t) / (x @ x)


@pytest.mark.parametrize(
    ("answer", "kind", "words"),
    [
        (share_of_the_slope(1), "passed", "100%. That reaches the goal, at least 99%."),
        (
            share_of_the_slope(0.7),
            "nearly",
            "91%. Nearly there: the goal is at least 99%. Converge",
        ),
        (share_of_the_slope(0.4), "short", "64%. It learns, but not yet enough: aim next for at"),
        (share_of_the_slope(0.2), "short", "at least 50%. Go on."),
        (share_of_the_slope(0.05), "no-learning", "10%. It has hardly learnt: guessing scores 0%"),
        (share_of_the_slope(-1), "no-learning", "hardly learnt"),
        (share_of_the_slope(np.inf), "non-finite", "blew up"),
        (lambda x, t: None, "none", "`return` missing"),
        (lambda x, t: x, "unscored", "cannot score what you returned: `TypeError"),
        (lambda x, t: 1 / 0, "error", "ZeroDivisionError"),
    ],
)
def test_feedback_says_how_far_a_model_has_come(answer, kind, words):
    result = handout_check(answer, "fit-slope")
    assert result.kind == kind and words in result.message, result.message


def test_a_goal_shows_what_is_printed_and_forgives_a_shuffle_in_place(capsys):
    def fit_slope(x, t):
        print("training")
        w = x @ t / (x @ x)
        np.random.default_rng().shuffle(x)
        return w

    assert handout_check(fit_slope).passed and handout_check(fit_slope).passed
    assert capsys.readouterr().out == "training\n" * 2


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"tiers": [Tier(0.9, 1), Tier(0.5, 2)]}, "further from chance"),
        ({"tiers": []}, "further from chance"),
        ({"tiers": [Tier(0.5, 2), Tier(0.9, 2)]}, "more points"),
        ({"tiers": [Tier(0.991, 1), Tier(0.992, 2)]}, "look the same"),
        ({"score": SLOPE.solution}, "calls line_errors, and so would give the solution away"),
        ({"data": ERRORS.cases}, "must return two tuples"),
    ],
)
def test_a_faulty_goal_is_refused(fields, words):
    with pytest.raises(ValueError, match=words):
        assert key_for(replace(FIT, **fields)).cases


def test_a_step_is_printed_without_the_steps_before_it():
    assert "def line_errors" not in cells.solution(SLOPE) + cells.answer_code(SLOPE)
    assert "| at least 80% | 75% |" in cells.statement(FIT, "")
    assert lab(ERRORS, SLOPE)[1].earlier_functions == ["line_errors"]


@pytest.mark.parametrize(
    ("first", "words"),
    [
        (source.stub(ERRORS.solution, []), "`line_errors`, which you have not written yet"),
        ("def line_errors(w, x, t): return t - w * x", "`line_errors`, which does not pass"),
    ],
)
def test_a_step_that_fails_for_an_earlier_one_says_so(first, words):
    mine = notebook(first, cells.solution_code(SLOPE), cells.solution_code(FIT))
    for result in handout_check(mine["line_slope"]), handout_check(mine["fit_slope"]):
        assert result.kind == "earlier" and words in result.summary
        assert "borrow" not in result.summary


def test_a_faulty_call_of_a_right_step_is_shown():
    mine = {"np": np}
    exec(compile(cells.solution_code(ERRORS), "first", "exec"), mine)
    exec(
        compile("def line_slope(w, x, t):\n    return line_errors(w, x, 't')", "next", "exec"), mine
    )
    assert (
        "Line 2, in line_slope\nLine 3 of another cell" in handout_check(mine["line_slope"]).detail
    )


def test_a_wrong_step_that_is_not_called_takes_no_blame():
    mine = notebook("def line_errors(w, x, t): pass", "def line_slope(w, x, t): return w * x - t")
    assert handout_check(mine["line_slope"]).kind == "shape"


def test_a_borrowed_step_is_not_passed_and_the_next_goes_on():
    mine = notebook(
        'class_scores = borrow("class_scores")',
        'class_probabilities = borrow("class-probabilities")',
        cells.solution_code(catalogue.find("mean-cross-entropy")),
    )
    assert check(mine["class_scores"]).kind == "borrowed"
    assert check(mine["mean_cross_entropy"]).passed
    mine["class_scores"] = lambda W, b, X: X @ W
    assert "The bias is missing" in check(mine["class_scores"], "class-scores").summary
    assert "or borrow it" in check(mine["mean_cross_entropy"]).summary


def test_a_page_lends_only_what_it_carries():
    loan = {"line_errors": source.program(ERRORS.solution)}
    page = Sealed({"line_errors": pack([key_for(ERRORS)], loan), "fit_slope": pack([key_for(FIT)])})
    assert page.borrow("line_errors")(2, 3, 1) == 5
    with pytest.raises(ValueError, match="no solution of fit_slope to lend"):
        page.borrow("fit_slope")
