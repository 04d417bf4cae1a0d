"""A small private week with code and paper exercises, and ways to look into a handout."""

import nbformat
from classroom import write_folder

SUMS = '''\
import numpy as np

from lclib.exercises import Coding, Paper


def two_sums(x):
    """Return (plain, squares): the sum of x, and that of its squares."""
    plain = np.sum(x)
    squares = np.sum(x**2)
    return plain, squares


def doubled(x):
    """Return twice x."""
    return 2 * x


def cases(rng):
    yield (rng.normal(size=3),)
    yield (rng.normal(size=5),)


CODE = {"level": "core", "statement": "Write it.", "explanation": "So.", "cases": cases}
EXERCISES = [
    Coding(two_sums, title="Two sums", points=4, hints=["Add."], **CODE),
    Paper(
        title="A proof",
        level="core",
        statement="Show that\\n\\n$$\\nn < 2^n.\\n$$",
        hints=["Start from 0."],
        solution="By induction.",
    ),
    Paper(title="A sketch", level="warm-up", statement="Draw it.", hints=[], solution="A line."),
    Coding(doubled, title="Doubled", points=1, hints=[], **CODE),
]
'''


def week(parent, text=SUMS):
    """A private folder whose one chapter is `week`."""
    return write_folder(parent, {"mine/week.py": text}) / "mine"


def text_of(path):
    return "\n".join(cell.source for cell in nbformat.read(path, 4).cells)


def run(path):
    """The variables of a notebook after its code cells have run."""
    namespace = {}
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, namespace)
    return namespace
