import matplotlib.pyplot as plt
import numpy as np
import pytest

from lclib import figures
from lclib.figures.palette import class_numbers
from lclib.figures.pictures import tile, to_rgba


def test_show_describes_themes_and_closes_its_figures(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda data, raw: shown.append(data))
    figures.panels("One", "Two")
    figures.show('Two "empty" <panels>', caption="a < b")
    markup = shown[0]["text/html"]
    assert markup.count("<svg ") == 2 and plt.get_fignums() == []
    assert 'aria-label="Two &quot;empty&quot; &lt;panels&gt;"' in markup and "a &lt; b" in markup
    assert "currentColor" in markup and figures.COLORS["ink"] not in markup


def test_a_figure_needs_alternative_text():
    with pytest.raises(ValueError, match="alt is empty"):
        figures.show("")


@pytest.mark.parametrize(
    ("labels", "numbers"),
    [([1, -1], [1, 0]), ([1, 1], [1, 1]), ([2, 0], [2, 0]), (["dog", "cat"], [1, 0])],
)
def test_a_class_keeps_its_number_when_others_are_absent(labels, numbers):
    assert class_numbers(labels).tolist() == numbers


def test_signed_images_are_orange_clear_and_blue():
    negative, zero, positive = to_rgba([[-5, 0, 5]], signed=True)[0].astype(int)
    assert negative[0] > negative[2] and positive[2] > positive[0]
    assert [negative[3], zero[3], positive[3]] == [255, 0, 255]


def test_tiles_run_along_rows():
    sheet, tops = tile(np.arange(3).reshape(3, 1, 1), columns=2, gap=1)
    nan = np.nan
    np.testing.assert_array_equal(sheet, [[0, nan, 1], [nan, nan, nan], [2, nan, nan]])
    assert tops == [(0.5, 0), (2.5, 0), (0.5, 2)]
