"""What `check` accepts, and what it says about the mistakes that any exercise can meet."""

import functools
import math
import subprocess
import sys
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from lclib.exercises import Mistake, catalogue, check, self_checks, source
from lclib.exercises.attempt import attempt
from lclib.exercises.data import Function, decode, encode
from lclib.exercises.flaws import flaws
from lclib.exercises.key import make_key
from lclib.exercises.sealed import pack

SAMPLES = {e.name: e for e in catalogue.coding(Path(__file__).with_name("sample_exercises.py"))}
check_sample = self_checks(pack(make_key(exercise) for exercise in SAMPLES.values()))

X_train = np.ones((3, 2))
n = 100


def gradient(X, G):
    return X.T @ G / len(X), G.mean(axis=0)


def noisy(X, G):
    print("debugging", X)
    print("oh dear", file=sys.stderr)
    warnings.warn("careful", stacklevel=1)
    return gradient(X, G)


def in_place(X, G):
    G /= len(X)
    return X.T @ G, G.sum(axis=0)


def typo(X, G):
    rows = len(X)
    return X.T @ G / rows, G.average(axis=0)


@pytest.mark.parametrize(
    "answer",
    [
        gradient,
        noisy,
        lambda X, G: [part.tolist() for part in gradient(X, G)],
        lambda X, G: (pd.DataFrame(X.T @ G) / len(X), pd.DataFrame(G).mean()),
        lambda a, b: (np.einsum("nd,nk->dk", a, b) / len(a), (sum(c) / len(a) for c in b.T)),
    ],
)
def test_right_answers_pass_quietly(answer, capsys):
    assert check_sample(answer, "mean-gradient").passed
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("answer", "kind", "words"),
    [
        (lambda X, G: (-X.T @ G / len(X), G.mean(0)), "sign", "`grad_W` has the wrong sign"),
        (lambda X, G: (G.T @ X / len(X), G.mean(0)), "transposed", "`grad_W` is transposed"),
        (
            lambda X, G: (X.T @ G, G.mean(0)),
            "too-large",
            "n times too large, where n is `X.shape[0]",
        ),
        (lambda X, G: gradient(X, G / len(X)), "too-small", "n times too small"),
        (lambda X, G: gradient(X, 2 * G), "too-large", "2 times too large"),
        (lambda X, G: (X.T @ G / len(X), G.mean()), "shape", "without `axis`"),
        (lambda X, G: (X.T @ G / len(X), G.mean(0)[:, None]), "shape", "`(n, 1)`"),
        (lambda X, G: gradient(X, G)[0][:1], "structure", "2 parts: `grad_W, grad_b`"),
        (lambda X, G: gradient(X_train, G), "global", "`X_train`, a variable of the notebook"),
        (lambda X, G: (X.T @ G / n, G.mean(0)), "global", "reads `n`"),
        (lambda X, G: gradient(X_lost, G), "global", "never uses its argument `X`"),  # noqa: F821
        (lambda X, G: print(gradient(X, G)), "none", "`return`"),
        (lambda X, G: gradient(X, np.log(G)), "non-finite", "`nan` or `inf`"),
        (lambda X, G: (X.T @ G / len(X), np.median(G, 0)), "wrong", "`grad_b` has the wrong value"),
        (lambda X, G: gradient(X * (abs(X) > 1e-7), G), "wrong", "1 of 4 cases fail"),
        (lambda X, G: sys.exit(), "error", "SystemExit"),
        (lambda X, G: (object(), 1), "error", "object is not a number"),
        (lambda X, G: gradient(X, G)[::-1], "structure", "wrong order. Return `grad_W, grad_b`"),
        (lambda X, G: (X.T @ G + 1, G.mean(0)[:, None]), "shape", "`grad_b` has the wrong shape"),
        (lambda X, G: (X.T @ G / len(X), G.max(0) + 1), "wrong", "Right in every case: `grad_W`"),
        (lambda X, G: gradient(X, np.negative(G, out=G)), "changed", "its argument `G`"),
        (in_place, "changed", "changed its argument `G`"),
        (typo, "error", "in typo:\n    return X.T @ G / rows, G.average(axis=0)"),
    ],
)
def test_generic_mistakes_are_named(answer, kind, words):
    result = check_sample(answer, "mean-gradient")
    assert (result.passed, result.kind) == (False, kind)
    assert words in result.message


def test_an_unknown_mistake_shows_the_smallest_case():
    def squared_hinge(w, b, X, s, lam):
        print("<b>here</b>")
        return 7.0, w + lam * X[0] * s[0], b

    result = check(squared_hinge)
    for words in ["w = [1.]", "s = [ 1, -1]", "expected 0.125", "got      7.0", "<b>here</b>"]:
        assert words in result.message
    assert "<b>" not in result._repr_html_()


def with_math_exp(A):
    return [[math.exp(a) / sum(map(math.exp, row)) for a in row] for row in A]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda A: np.exp(A) / np.exp(A).sum(1)[:, None], "It overflows."),
        (with_math_exp, "It overflows."),
        (lambda A: (e := np.exp(A - np.max(A))) / e.sum(1)[:, None], "One maximum for all rows."),
        (lambda A: (e := np.exp(A - A.max(0))) / e.sum(0), "Columns sum to 1."),
        (lambda A: np.exp(A) / np.exp(A).sum(0), "Columns sum to 1."),
        (lambda A: (e := np.exp(A - A.max(1)[:, None])) / e.sum(1), "The axis is dropped."),
        (lambda A: A @ A, "Your code raised `ValueError`."),
    ],
)
def test_mistakes_that_overflow_or_raise_are_told_apart(answer, message):
    assert check_sample(answer, "row-softmax").summary == message


def test_a_function_as_an_argument():
    assert check_sample(lambda f, x, h=1e-3: (f(x + h) - f(x - h)) / 2 / h, "slope-at").passed
    result = check_sample(lambda f, x, h=1e-3: (f(x + h) - f(x)) / h, "slope-at")
    assert result.summary == "It is one-sided."
    assert "f = the function wave, given frequency=2.0" in result.detail


def test_a_driver_and_a_given_class():
    exercise = SAMPLES["node-cube"]
    stub = source.stub(exercise.solution, exercise.given)
    assert stub.startswith("class Node:")
    assert check_sample(Function("node_cube", stub).build()).kind == "not-attempted"
    done = stub.replace("raise NotImplementedError", "v = node.value; return Node(v**3, 3 * v * v)")
    assert check_sample(Function("node_cube", done).build()).summary.startswith("The inner slope")


def test_self_checks_hold_no_solution():
    assert "keepdims" not in str(make_key(SAMPLES["row-softmax"]).to_json())


def test_a_misspelt_name_gets_a_suggestion():
    def squared_hing():
        pass

    with pytest.raises(ValueError, match="Did you mean 'squared-hinge'"):
        check(squared_hing)
    with pytest.raises(TypeError, match="function itself"):
        check(0.5)


def test_an_author_hears_of_a_mistake_that_no_case_catches():
    harmless = Mistake("Harmless.", {"(2 * h)": "(h + h)"})
    key = make_key(replace(SAMPLES["slope-at"], mistakes=[harmless]))
    assert flaws(key) == ["No case catches the mistake 'Harmless.'"]
    with pytest.raises(ValueError, match="slope-at: An edit needs 'h' once"):
        make_key(replace(SAMPLES["slope-at"], mistakes=[Mistake("Vague.", {"h": "2"})]))


def test_an_error_is_placed_at_the_students_line_through_a_partial():
    result = check_sample(functools.partial(typo), "mean-gradient")
    assert f"Line {typo.__code__.co_firstlineno + 2}, in typo" in result.detail


def reads_some(a, b, c, d, e):
    b = a  # noqa: F841
    return [c for _ in a], lambda: d


def test_the_arguments_that_an_answer_never_reads():
    assert attempt(reads_some, [], None).ignored == ["b", "e"]


def test_judging_imports_nothing_heavy():
    code = "import sys, lclib.exercises.diagnosis; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    heavy = {"nbformat", "matplotlib", "scipy", "pandas", "lclib.exercises.definitions"}
    assert heavy & set(loaded.decode().split()) == set()


def test_stored_integers_decode_to_the_default_type_unless_they_overflow_it(monkeypatch):
    monkeypatch.setattr(np, "int_", np.int32)  # as in WebAssembly
    small, large = (decode(encode(np.array([1, n], np.int64))) for n in (2, 2**40))
    assert (small.dtype, large.tolist()) == (np.int32, [1, 2**40])
