"""plot.graph: where boxes and arrows go."""

import pytest

from lclib import plot


def marks(boxes, arrows, kind):
    sent = []
    with plot.screen.sending(sent.append):
        plot.graph(boxes, arrows)
    return [mark for mark in sent[0]["panel"]["marks"] if mark["kind"] == kind]


def test_arrows_point_down_and_no_two_things_share_a_place():
    boxes = {name: name for name in "wazy"}
    arrows = [("w", "a", 2), ("a", "z", -2), ("a", "z", -2), ("a", "y", 1), ("z", "y", 1)]
    drawn = [mark["xy"] for mark in marks(boxes, arrows, "arrow")]
    assert len({*map(tuple, drawn)}) == 5 and all(y0 > y1 for _, y0, _, y1 in drawn)
    place = {mark["text"]: mark["xy"] for mark in marks(boxes, arrows, "text") if mark["boxed"]}
    assert [place[name][1] for name in "wazy"] == [3, 2, 1, 0]
    assert abs(drawn[3][0] - place["z"][0]) == 1  # from a to y, passing z


@pytest.mark.parametrize(
    ("boxes", "arrows", "words"),
    [
        ({}, [], "needs boxes"),
        ({1: ""}, [(1, 2, "")], "both ends"),
        ({1: "", 2: ""}, [(1, 2, ""), (2, 1, "")], "circle"),
        (dict.fromkeys(range(30), ""), [], "not 1 and 30"),
    ],
)
def test_what_cannot_be_drawn_is_named(boxes, arrows, words):
    with pytest.raises(ValueError, match=words):
        plot.graph(boxes, arrows)
