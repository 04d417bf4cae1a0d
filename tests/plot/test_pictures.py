"""What each kind of plot draws, and what it refuses."""

import base64
import io
import json

import numpy as np
import pytest
from PIL import Image

from lclib import datasets, plot
from lclib.explore import Panel, Scene
from lclib.playground import DigitPad

pytestmark = pytest.mark.filterwarnings("error")


def drawn(draw, *arguments, **options):
    sent = []
    with plot.screen.sending(sent.append):
        assert draw(*arguments, **options) is None
    return json.loads(json.dumps(sent[-1], allow_nan=False))


def marks(picture, kind):
    return [mark for mark in picture["panel"]["marks"] if mark["kind"] == kind]


def xy(mark):
    return np.array(mark["xy"], dtype=float).reshape(-1, 2)


def pixels(picture):
    content = base64.b64decode(marks(picture, "image")[0]["href"].partition(",")[2])
    return np.array(Image.open(io.BytesIO(content)))


def test_curves_go_through_their_values():
    assert xy(marks(drawn(plot.curve, [3, 1, 2]), "line")[0]).tolist() == [[0, 3], [1, 1], [2, 2]]
    lines = marks(drawn(plot.curve, [5, 7], {"a": [1, 100], "b": [10, 10]}, log=True), "line")
    assert [(line["label"], line["xy"]) for line in lines] == [
        ("a", [5, 0, 7, 2]),
        ("b", [5, 1, 7, 1]),
    ]


def test_a_long_curve_is_light_and_keeps_its_spike_and_its_gap():
    y = np.random.default_rng(0).uniform(1, 2, 100_000)
    y[[31_337, 77_001]] = 9, np.nan
    picture = drawn(plot.curve, list(y))
    line = xy(marks(picture, "line")[0])
    assert len(line) < 1100 and np.nanmax(line[:, 1]) == 9 and np.isnan(line[:, 1]).sum() == 1
    assert picture["note"] == "1 of 100,000 values can't be drawn. The first is NaN, at x = 77,001."


def test_the_axes_seldom_move_while_a_loss_falls():
    y = 2.3 / np.sqrt(np.arange(1, 1001))
    frames = [drawn(plot.curve, y[:n])["panel"]["frame"] for n in range(100, 1001, 10)]
    assert len({str(frame["y"]) for frame in frames}) == 1
    assert len({str(frame["x"]) for frame in frames}) <= 10


def test_any_numbers_can_be_drawn():
    rng = np.random.default_rng(0)
    odd = [
        0,
        1,
        -1,
        1 + 1e-13,
        1 + 1e-7,
        0.3,
        1e-320,
        1e-200,
        1e9,
        1.7e308,
        -1.7e308,
        np.nan,
        np.inf,
        -np.inf,
    ]
    for _ in range(150):
        A = rng.choice(rng.choice(odd, rng.integers(1, 4)), (rng.integers(5), 2))
        drawn(plot.curve, A[:, 0], log=rng.choice(["", "y", "xy"]).item())
        drawn(plot.curve, *A.T, log=rng.choice(["", "xy"]).item())
        drawn(plot.points, A)
        if len(A):
            drawn(plot.images, A)
            drawn(plot.table, A)


@pytest.mark.parametrize(
    ("labels", "regions"),
    [
        ([-1, 1], lambda X: X[:, 0]),
        ([-1, 1], lambda X: np.sign(X[:, :1])),
        ([0, 1], lambda X: (X[:, 0] > 0).astype(float)),
        ([0, 1], lambda X: X[:, 0] > 0),
        ([2, 5], lambda X: X[:, :1] * [-1, 1]),
        (["a", "b"], lambda X: np.where(X[:, 0] > 0, "b", "a")),
    ],
)
def test_a_region_has_the_colour_of_its_points(labels, regions):
    picture = drawn(plot.points, [[-1, -1], [1, 1]], labels, regions=regions)
    areas = {area["color"]: area["rings"] for area in marks(picture, "area") if area["rings"]}
    assert len(areas) == 2
    for dots in marks(picture, "points"):
        assert np.mean(areas[dots["color"]][0][::2]) * dots["xy"][0] > 0.3


def test_a_model_that_predicts_one_class_shades_in_its_colour():
    picture = drawn(plot.points, np.eye(2), ["a", "b"], regions=lambda X: ["b"] * len(X))
    assert [area["color"] for area in marks(picture, "area") if area["rings"]] == ["blue"]


def test_many_points_are_thinned_and_it_says_so():
    picture = drawn(plot.points, *datasets.moons(5000))
    assert sum(len(xy(mark)) for mark in marks(picture, "points")) == 2000
    assert "2,000 of the 5,000" in picture["note"]


@pytest.mark.parametrize(
    ("shape", "alt"),
    [
        ((784,), "1 image of 28 × 28"),
        ((28, 28), "1 image of 28 × 28"),
        ((8, 6, 3), "1 image of 8 × 6"),
        ((10, 784), "10 images of 28 × 28"),
        ((2, 3072), "2 images of 32 × 32"),
        ((4, 3, 3), "4 images of 3 × 3"),
        ((4, 8, 6, 3), "4 images of 8 × 6"),
    ],
)
def test_the_shapes_of_images(shape, alt):
    assert drawn(plot.images, np.ones(shape))["panel"]["frame"]["alt"].startswith(alt)


def test_images_are_grey_or_signed():
    grey = pixels(drawn(plot.images, np.array([[0, 51, 255]], dtype=np.uint8)))
    assert grey[0, [0, 15, -1], 0].tolist() == [0, 51, 255]
    below, zero, above = pixels(drawn(plot.images, [[-2, 0, 2]]))[0, [0, 15, -1]].tolist()
    assert (below, zero[3], above) == ([0xE0, 0x7B, 0, 255], 0, [0x1F, 0x7F, 0xD0, 255])


def test_a_confusion_matrix_shades_its_mistakes_on_their_own_scale():
    picture = drawn(plot.table, [[1000, 4], [0, 1000]], rows="ab")
    assert [text["text"] for text in marks(picture, "text")] == ["1000", "4", "0", "1000"]
    shades = [(area["color"], area["opacity"]) for area in marks(picture, "area")]
    assert shades == [("blue", 0.6), ("orange", 0.6), ("blue", 0.6)]
    assert "Row a: 1000, 4." in picture["panel"]["frame"]["alt"]


def test_panels_scenes_and_pads_are_shown():
    panel = Panel("A", alt="A line.").line([0, 1], [0, np.nan])
    pad = DigitPad(net=(np.ones((784, 3)), np.ones((1, 3)), np.ones((3, 10)), np.arange(10)))
    assert all(map(plot.screen.can_show, [panel, Scene(panel), pad])) and not plot.screen.can_show(
        1
    )
    assert marks(drawn(plot.show, panel), "line")[0]["xy"] == [0, 0, 1, None]
    assert drawn(plot.show, Scene(panel, says="So."))["scene"]["says"] == "So."
    assert drawn(plot.show, pad)["pad"]["net"][1]["bias"] == [*range(10)]


W, b = np.zeros((784, 10)), np.zeros(10)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: plot.curve(0.3), "one number"),
        (lambda: plot.curve([1.0] * 500 + [None]), "`return` missing"),
        (lambda: plot.curve([np.ones(3)] * 2), r"shape \(3,\)"),
        (lambda: plot.curve([1, [2, 3]]), "same shape"),
        (lambda: plot.curve(["1"]), "holds str"),
        (lambda: plot.curve([1, 2], {"loss": [1]}), "x has 2 values, but loss has 1"),
        (lambda: plot.curve([1], log="z"), "log must be"),
        (lambda: plot.points(np.ones((2, 5))), r"shape \(n, 2\)"),
        (lambda: plot.points(np.eye(2), [1]), "a label for each row"),
        (lambda: plot.points(np.eye(2), regions=np.sum), "for each row"),
        (lambda: plot.points(np.eye(2), regions=lambda X: [None] * len(X)), "holds None"),
        (lambda: plot.points(np.eye(2), regions=b), "must be a function"),
        (lambda: plot.images(W), "Transpose"),
        (lambda: plot.images(np.broadcast_to(0, (60_000, 784))), "60,000 images are too many"),
        (lambda: plot.images(np.ones((785, 10))), "not that of images"),
        (lambda: plot.images(3), "not that of images"),
        (lambda: plot.images(W.T, names=range(9)), "10 images, but names has 9"),
        (lambda: plot.table(b), "rows and columns"),
        (lambda: plot.table(W), "not 784 and 10"),
        (lambda: plot.show(W), "not ndarray"),
        (DigitPad, "needs a model"),
        (lambda: DigitPad(linear=(W.T, b)), r"W has the shape \(10, 784\).*Transpose"),
        (lambda: DigitPad(net=(W, b)), "4 arrays, not 2"),
        (lambda: DigitPad(net=(W, b, W, b)), r"W2 .* must have \(10, 10\)"),
        (lambda: DigitPad(linear=(W, b + np.inf)), "of b are not finite"),
    ],
)
def test_bad_input_fails_at_the_call_even_with_no_screen(call, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        call()
