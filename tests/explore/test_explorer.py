import json
import subprocess
import sys

import ipywidgets
import numpy as np
import pytest

from lclib.explore import Choice, Panel, Scene, Slider, Steps, explore
from lclib.explore.text import written


def dot(a, b=2):
    panel = Panel("Dot", alt="A dot.", x=(0, 10), y=(0, 10)).line([0, 10], 5).points([a, b])
    return Scene(panel, numbers={"sum": a + b})


def test_opens_at_start_then_default_then_first():
    assert explore(dot, a=[4, 5], b=[1, 2, 3])._state == [0, 1]
    assert explore(dot, a=Slider([4, 5], start=5), b=Slider([0, 2], start=0))._state == [1, 0]


@pytest.mark.parametrize(
    ("given", "kind", "texts"),
    [
        ((1, 3), "slider", ["1", "2", "3"]),
        ((0, 0.3, 0.1), "slider", ["0", "0.1", "0.2", "0.3"]),
        (np.logspace(-8, -7, 2), "slider", ["10⁻⁸", "10⁻⁷"]),
        (["relu", "tanh"], "choice", ["relu", "tanh"]),
        ({"one": 1, "none": None}, "choice", ["one", "none"]),
        (True, "choice", ["no", "yes"]),
        (Steps(range(2)), "steps", ["0", "1"]),
    ],
)
def test_shorthands(given, kind, texts):
    (spec,) = explore(lambda v: dot(1), v=given)._specs
    assert (spec["kind"], spec["texts"]) == (kind, texts)


def test_a_notebook_draws_a_state_only_when_asked_and_only_once():
    calls = []
    explorer = explore(lambda a: calls.append(a) or dot(a), a=[1, 2, 3])
    for a in (3, 1, 3):
        explorer.a = a
    assert calls == [1, 3]
    assert explorer._frame["scene"]["numbers"] == [["sum", "5"]]


def test_controls_link_to_other_widgets_both_ways():
    explorer, slider = explore(dot, a=range(5), b=[1, 2]), ipywidgets.IntSlider(3)
    ipywidgets.link((slider, "value"), (explorer, "a"))
    assert explorer._state == [3, 1]
    explorer._state = [4, 0]
    assert (slider.value, explorer.b) == (4, 1)


def test_a_value_that_the_control_lacks_is_refused():
    explorer = explore(dot, a=[1, 2])
    with pytest.raises(ValueError, match="7 is not one of the control's values: 1, 2"):
        explorer.a = 7
    assert explorer.a == 1


def test_the_page_holds_every_state_and_pools_equal_marks():
    data = explore(dot, a=[1, 2], b=[1, 2, 3]).page_data()
    assert [scene["numbers"][0][1] for scene in data["scenes"]] == list("234345")
    assert len(data["pool"]) == 2 + 6  # the frame and the line, and six dots


def test_only_the_book_gets_html(monkeypatch):
    explorer = explore(dot, a=[1])
    assert "text/html" not in explorer._repr_mimebundle_()[0]
    monkeypatch.setenv("LCLIB_BOOK", "1")
    assert "<script>" in explorer._repr_mimebundle_()[0]["text/html"]


def test_too_many_states_are_refused_before_any_is_drawn():
    with pytest.raises(ValueError, match="50 × 41 = 2,050 states"):
        explore(dot, a=range(50), b=range(41)).page_data()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: explore(dot, a=[]), "at least one value"),
        (lambda: explore(dot, a=3), "needs a list of values"),
        (lambda: explore(dot, a=(3, 1)), "low < high"),
        (lambda: explore(dot, a=Choice([1], start=2)), "not one of"),
        (lambda: explore(dot, layout=[1]), "can't be named 'layout'"),
        (lambda: Panel("P", alt=" "), "empty alt"),
        (lambda: Panel("P", alt="p", log="x"), "positive on a log axis"),
        (lambda: Panel("P", alt="p").points([0, 0], color="pink"), "unknown colour"),
        (lambda: Panel("P", alt="p").points(np.ones((4, 3))), r"shape \(n, 2\)"),
        (lambda: Panel("P", alt="p").image(np.ones(784)), "shape"),
    ],
)
def test_bad_definitions_name_the_cause(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_regions_have_the_right_areas():
    panel = Panel("P", alt="p", x=(-2, 2), y=(-2, 2)).regions(lambda X: 1 - (X**2).sum(axis=1))

    def area(ring):
        x, y = np.reshape(ring, (-1, 2)).T
        return (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2  # negative for a hole

    areas = {mark["color"]: sum(map(area, mark["rings"])) for mark in panel.marks}
    assert areas == pytest.approx({"blue": np.pi, "orange": 16 - np.pi}, rel=0.01)


def test_a_boundary_lies_on_its_line():
    (mark,) = Panel("P", alt="p", x=(10, 12), y=(0, 2)).boundary([3, 4], -37).marks
    assert np.reshape(mark["xy"], (2, 2)) @ [3, 4] == pytest.approx([37, 37], abs=0.01)


def test_nan_and_infinity_make_valid_json():
    panel = Panel("P", alt="p", y=(1, 100), log="y").line([0, 0.5, 1], [10, np.nan, np.inf])
    assert panel.marks[0]["xy"][:4] == [0, 1, 0.5, None]
    assert json.dumps(panel.spec(), allow_nan=False)


@pytest.mark.parametrize(
    ("value", "text"),
    [(-0.0, "0"), (-1 / 3, "−0.333"), (60000, "60,000"), (1234.5, "1,234"), (2.5e-7, "2.5×10⁻⁷")]
    + [(np.inf, "∞"), (np.array([1.0, -2]), "(1, −2)")],
)
def test_numbers_are_written_for_readers(value, text):
    assert written(value) == text


def test_importing_lclib_loads_no_plotting_widgets_or_grading():
    code = "import sys, lclib; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = {"matplotlib", "ipywidgets", "scipy", "lclib.exercises", "lcteach"}
    assert "lclib" in loaded and not heavy & set(loaded)
