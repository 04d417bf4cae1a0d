"""Boxes joined by arrows, such as a computational graph."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any

import numpy as np

from lclib.explore import Panel
from lclib.plot import screen

Arrow = tuple[Any, Any, object]  # the keys of its two ends, and its label
MOST_ROWS, MOST_COLUMNS = 10, 7
NARROWEST, TALLEST = 300, 400  # the pixels that a phone has for the picture
HALF = 0.28  # of a box's height, in rows


def graph(boxes: Mapping[Any, object], arrows: Iterable[Arrow], *, title: str = "") -> None:
    """Draw a small graph, with every arrow pointing down the page.

    `boxes` maps any keys to texts of one or two lines. An arrow is (key, key, label):
    `graph({"x": "x = 3", "y": "y = 6"}, [("x", "y", "× 2")])`.
    """
    screen.show(graph_panel(boxes, arrows, title=str(title)))


def graph_panel(
    boxes: Mapping[Any, object], arrows: Iterable[Arrow], *, title: str, red: Collection[Any] = ()
) -> Panel:
    """The picture that `graph` shows, for an explorer. `red` has the keys of boxes to point out."""
    texts = {key: str(text) for key, text in boxes.items()}
    arrows = [(start, end, str(label)) for start, end, label in arrows]
    if not texts or any(start not in texts or end not in texts for start, end, _ in arrows):
        raise ValueError("A graph needs boxes, and both ends of each arrow must be among them.")
    row = _rows(texts, arrows)
    # An arrow that skips rows takes a place in each, so that it passes between their boxes.
    routes = []
    for start, end, _ in arrows:
        bends = {object(): r for r in range(row[start] - 1, row[end], -1)}
        row |= bends
        routes.append([start, *bends, end])
    height, width = max(row.values()) + 1, max(Counter(row.values()).values())
    if height > MOST_ROWS or width > MOST_COLUMNS:
        raise ValueError(
            f"A picture holds a graph of {MOST_ROWS} rows and {MOST_COLUMNS} columns, "
            f"not {height} and {width}."
        )
    width = max(width, 3)
    x = _columns(row, routes, width)

    said = {key: text.replace("\n", ", ") for key, text in texts.items()}
    alt = f"A graph of {len(texts)} boxes: {'; '.join(said.values())}."
    alt += "".join(
        f" From {said[a]} to {said[b]}: {label or 'an arrow'}." for a, b, label in arrows
    )
    panel = Panel(
        title,
        alt=alt,
        x=(-width / 2, width / 2),
        y=(-0.35, height - 0.65),
        aspect=min(0.225 * (height - 0.3), TALLEST / NARROWEST),
        axes=False,
    )
    twins, drawn = Counter(map(tuple, routes)), Counter[tuple[Hashable, ...]]()
    for route, (_, _, label) in zip(routes, arrows):
        aside = 0.3 * (drawn[*route] - (twins[*route] - 1) / 2)  # the same two boxes, joined again
        drawn[*route] += 1
        _arrow(panel, np.array([(x[stop] + aside, row[stop]) for stop in route]), label, aside)
    letters = max(len(line) for text in texts.values() for line in text.split("\n")) or 1
    fits = min((NARROWEST / width - 13) / (0.58 * letters), 0.18 * TALLEST / height)
    size = round(float(np.clip(fits, 7, 12)), 1)
    made = {end for _, end, _ in arrows}
    for key, text in texts.items():
        color = "red" if key in red else "ink" if key in made else "blue"
        panel.text(x[key], row[key], text, boxed=True, color=color, size=size)
    return panel


def _rows(keys: Iterable[Hashable], arrows: Collection[Arrow]) -> dict[Hashable, int]:
    """Each box's row, counted from the bottom: just above the highest box that it points to."""
    users = {key: [end for start, end, _ in arrows if start == key] for key in keys}
    row = dict.fromkeys(users, 0)
    try:
        for key in TopologicalSorter(users).static_order():
            row[key] = max((row[user] + 1 for user in users[key]), default=0)
    except CycleError:
        raise ValueError("The arrows go round in a circle, so they can't all point down.") from None
    return row


def _columns(
    row: dict[Hashable, int], routes: list[list[Hashable]], width: int
) -> dict[Hashable, float]:
    """Each row side by side, in the order of the places that it points to, and above them."""
    hops = [hop for route in routes for hop in pairwise(route)]
    x: dict[Hashable, float] = {}
    for level in range(max(row.values()) + 1):
        wish = {
            key: np.mean([x[end] for start, end in hops if start == key] or 0)
            for key in row
            if row[key] == level
        }
        room = (width - len(wish)) / 2
        left = np.clip(np.mean([*wish.values()]), -room, room) - (len(wish) - 1) / 2
        x |= {key: left + i for i, key in enumerate(sorted(wish, key=wish.__getitem__))}
    return x


def _arrow(panel: Panel, stops: np.ndarray, label: str, aside: float) -> None:
    """An arrow through the points (n, 2), from the foot of one box to the top of another."""
    path = np.repeat(stops, 2, axis=0) + np.tile([(0, HALF), (0, -HALF)], (len(stops), 1))
    path = path[1:-1]
    for end, next_to_it in (0, 1), (-1, -2):  # arrows fan out, so that their ends stay apart
        path[end, 0] += 0.22 * np.clip(path[next_to_it, 0] - path[end, 0], -1, 1)
    panel.line(*path[:-1].T, color="grey", width=1.3).arrow(*path[-2:], color="grey", width=1.3)
    # The label is beside the middle stretch: under its slant, or away from a twin.
    above, below = path[len(path) // 2 - 1 :][:2]
    x, y = (above + below) / 2
    if (aside or above[0] - below[0]) < 0:
        panel.text(x, y, label, anchor="end", shift=(-8, -2), size=11)
    else:
        panel.text(x, y, label, anchor="start", shift=(8, -2), size=11)
