"""The digit pad: what it refuses, the pixels that it makes, and the digits that it reads."""

import itertools

import numpy as np
import pytest
from modules import expose
from playwright.sync_api import expect

from lclib import LinearClassifier, TwoLayerNet, datasets
from lclib.playground import DigitPad
from lclib.playground.drawing import WEB

ANGLES = np.linspace(0, 2 * np.pi, 13)
STROKES = {  # on a pad from -1 to 1
    0: [np.column_stack([0.5 * np.sin(ANGLES), 0.8 * np.cos(ANGLES)])],
    1: [[(0.05, 0.8), (-0.05, -0.8)]],
    4: [[(-0.4, 0.8), (-0.6, 0), (0.5, 0)], [(0.4, 0.8), (0.3, -0.8)]],
    7: [[(-0.6, 0.7), (0.5, 0.7), (0, -0.8)]],
}


@pytest.fixture(scope="module")
def models():
    X, y = (part[:10_000] for part in datasets.mnist()[0])
    return LinearClassifier(epochs=5).fit(X, y), TwoLayerNet(epochs=5).fit(X, y)


@pytest.fixture
def pad(page, models, tmp_path):
    path = tmp_path / "pad.html"
    path.write_text('<meta charset="utf-8">' + DigitPad(*models).page_html(), encoding="utf-8")
    page.set_viewport_size({"width": 700, "height": 560})
    page.goto(path.as_uri())
    expect(page.locator(".lc-says")).to_contain_text("Both read 3", timeout=30_000)
    return page.locator(".lc-pad")


def draw(pad, digit, scale=1.0, shift=0.0):
    box, mouse = pad.bounding_box(), pad.page.mouse
    for stroke in STROKES[digit]:
        for i, (x, y) in enumerate(np.array(stroke) * scale + shift):
            mouse.move(
                box["x"] + box["width"] * (1 + x) / 2, box["y"] + box["height"] * (1 - y) / 2
            )
            if i == 0:
                mouse.down()
        mouse.up()


def seen(page):
    opacities = """(canvas) => [...canvas.getContext("2d").getImageData(0, 0, 28, 28).data]"""
    return np.array(page.get_by_label("in coarse pixels").evaluate(opacities))[3::4] / 255


def test_unsuitable_models_are_refused(models):
    with pytest.raises(TypeError, match="linear must be a LinearClassifier"):
        DigitPad(*models[::-1])
    for net in TwoLayerNet(), TwoLayerNet(epochs=5).fit(*datasets.moons()):
        with pytest.raises(ValueError, match="Fit net first"):
            DigitPad(models[0], net)


def test_the_page_is_small(models):
    assert len(DigitPad(*models).page_html().encode()) < 250_000


def test_stroked_digits_are_read_at_any_size_and_place(page, pad):
    for digit, (scale, shift) in itertools.product(STROKES, [(1, 0), (0.3, 0.6)]):
        draw(pad, digit, scale, shift)
        expect(page.locator(".lc-says")).to_contain_text(f"Both read {digit}")
        page.get_by_role("button", name="Clear").click()
    expect(page.locator(".lc-says")).to_contain_text("empty")

    draw(pad, 7, 0.3, 0.6)  # without centring, the ink stays where it was drawn
    page.get_by_role("checkbox", name="Scale and centre").uncheck()
    ink = seen(page).reshape(28, 28)
    assert ink[:14, 14:].sum() == pytest.approx(ink.sum()) and ink.sum() > 10


def test_the_probabilities_are_lclibs(page, pad, models):
    draw(pad, 4)
    page.get_by_role("button", name="Undo").click()  # half a 4, so that the models are unsure
    for model, bars in zip(models, page.get_by_label("Probabilities").all(), strict=True):
        words = bars.get_attribute("aria-label").split()
        shown = [int(word[:-2]) for word in words if word.endswith("%.")]
        assert shown == pytest.approx(100 * model.predict_proba([seen(page)])[0], abs=1.5)


def test_pixels_are_boxed_centred_and_inked_as_in_mnist(page):
    expose(page, [WEB / "ink.js"])

    def image(strokes, scale):
        given = [(np.array(stroke) * scale).tolist() for stroke in strokes]
        return np.reshape(page.evaluate("pixelsAsMnist", given), (28, 28))

    X, y = datasets.mnist()[1]
    for digit, strokes in STROKES.items():
        ink = image(strokes, 1)
        assert ink == pytest.approx(image(strokes, 0.1))
        assert (ink > 0.01).any(axis=1).sum() == 20
        assert np.abs((np.indices((28, 28)) * ink).sum(axis=(1, 2)) / ink.sum() - 14).max() <= 0.5
        assert ink.sum() == pytest.approx(X[y == digit].sum(axis=1).mean(), rel=0.3)
    assert 0 < image([[(0.5, 0.5)]], 1).sum() < 10  # a dot stays a dot


def test_the_keyboard_draws(page, pad, axe):
    pad.press("Delete")
    for key in ["Space", *["ArrowDown"] * 5, "Space"]:
        pad.press(key)
    expect(page.locator(".lc-says")).to_contain_text("Both read 1")
    pad.press("6")
    expect(page.locator(".lc-says")).to_contain_text("Both read 6")
    assert axe(page, ".lc-digit") == []


def test_a_playground_on_the_same_page_leaves_the_pad_its_size(page, models):
    page.set_viewport_size({"width": 390, "height": 800})
    page.set_content(DigitPad(*models).page_html())
    alone = page.locator(".lc-pad").bounding_box()
    page.add_style_tag(path=WEB / "playground.css")
    assert page.locator(".lc-pad").bounding_box() == alone and alone["width"] > 200
