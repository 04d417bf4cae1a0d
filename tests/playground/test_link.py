"""Links and points, from Python."""

import hashlib
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from playground.links import DAMAGED, PREPARED, SCALED, STORED

from lclib import datasets
from lclib.playground import Experiment, Playground
from lclib.playground.link import SETTINGS
from lclib.playground.packing import pack, unpack
from lclib.playground.sets import SETS


def test_a_version_1_link_keeps_its_meaning():
    experiment = Experiment("https://example.org/book/playground.html#" + STORED["link"])
    assert np.column_stack(experiment.points).tolist() == STORED["points"]
    assert experiment.settings == STORED["settings"]
    assert Experiment("v=1").settings == STORED["defaults"]
    for name, digest in STORED["sets"].items():
        assert hashlib.sha256(SETS[name].encode()).hexdigest().startswith(digest)


def test_a_version_2_link_keeps_its_meaning():
    experiment = Experiment(SCALED["link"])
    (X, y), units, held = experiment.points, experiment.units, np.array(SCALED["held"])
    assert np.column_stack([X, y]).tolist() == SCALED["points"]
    assert [part.X.tolist() for part in experiment.split()] == [X[~held].tolist(), X[held].tolist()]
    assert [list(units.columns), list(units.classes)] == [SCALED["columns"], SCALED["classes"]]
    np.testing.assert_allclose(units.from_board(X), SCALED["values"])
    np.testing.assert_allclose(units.to_board(SCALED["values"]), X, atol=1e-12)


def test_a_link_with_its_own_points_is_refused_wherever_it_is_cut():
    for end in range(len(SCALED["link"])):
        with pytest.raises(ValueError, match="can't be opened"):
            Experiment(SCALED["link"][:end])


def test_packing_by_hand():
    # (201 + 100) × 201 + 100 = 60,601 = 15 × 62² + 47 × 62 + 27, and the checksum is one more.
    assert pack([[0, 0]], [1]) == "FlRFlS"


def test_packed_points_come_back_to_the_nearest_hundredth():
    rng = np.random.default_rng(0)
    X, y = rng.uniform(-1, 1, (1000, 2)), rng.integers(0, 4, 1000)
    back = unpack(pack(X, y))
    assert np.abs(back.X - X).max() <= 0.005 and (back.y == y).all()


@pytest.mark.parametrize(("link", "cause"), DAMAGED.items(), ids=range(len(DAMAGED)))
def test_a_damaged_link_is_refused_with_its_cause(link, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        Playground(link)


def test_every_link_in_the_chapters_opens():
    assert len(PREPARED) > 10
    for link in PREPARED:
        assert Experiment(link).settings.keys() == SETTINGS.keys()


@pytest.mark.parametrize("percent", SETTINGS["held"].values)
def test_the_split_takes_its_share_of_each_class(percent):
    train, held = Experiment(f"v=1&data=spirals&held={percent}").split()
    assert np.bincount(held.y, minlength=3).tolist() == [percent] * 3
    assert np.bincount(train.y).tolist() == [100 - percent] * 3


def test_your_own_points_replace_the_set_and_keep_the_settings():
    playground = Playground("#v=1&data=xor&hidden=3")
    frame = pd.DataFrame({"a": [0.5, -0.25], "b": [1, 0], "fruit": ["pear", "apple"]})
    playground.points = frame[["a", "b"]], frame["fruit"]
    assert np.column_stack(playground.points).tolist() == [[0.5, 1, 1], [-0.25, 0, 0]]
    assert Experiment(playground.link).settings["hidden"] == 3


def test_the_advice_on_scaling_spreads_heights_and_weights_over_the_board():
    playground = Playground(SCALED["link"])
    X, y = np.array([[152.0, 48], [171, 90], [193, 75]]), [0, 1, 1]
    with pytest.raises(ValueError) as refusal:
        playground.points = X, y
    playground.points = eval(str(refusal.value).split("as in ")[1][:-1]), y
    assert playground.points.X.tolist() == [[-1, -1], [-0.07, 1], [1, 0.29]]
    assert playground.link.startswith("v=1&held=50&points=")  # the old table's units are gone


def test_a_kept_drawing_comes_back_unless_a_later_cell_has_set_the_link():
    for later, expected in (None, STORED["link"]), ("v=1&data=xor", "v=1&data=xor"):
        playground = Playground()
        playground.set_state({"_opening": "v=1"})  # as the browser does
        playground.link = later or playground.link
        playground._handle_custom_msg({"wish": "restore", "link": STORED["link"]}, [])
        assert playground.link == expected


@pytest.mark.parametrize(
    ("points", "cause"),
    [
        (datasets.gaussians(), "from -1 to 1"),
        (datasets.spirals(k=5), "four classes"),
        (datasets.spirals(1001), "up to 1000 points"),
        (([[0, 0, 0]], [0]), "2 features"),
        (([[0, np.nan]], [0]), "NaN"),
    ],
)
def test_points_that_do_not_fit_are_refused_and_the_board_is_kept(points, cause):
    playground = Playground("v=1&data=xor")
    with pytest.raises(ValueError, match=cause):
        playground.points = points
    assert playground.link == "v=1&data=xor"


def test_the_example_in_the_manual_runs():
    manual = (Path(__file__).parents[2] / "docs/playground.md").read_text("utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", manual, re.S)[1], names)
    assert len(names["train"].y) == 160 and len(names["held_out"].y) == 40
