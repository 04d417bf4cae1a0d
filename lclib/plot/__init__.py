"""Plot from your own code: in a page, in a handout or in Jupyter.

While a cell runs, drawing again under the same title replaces that picture, so a call inside a
training loop animates. Pictures with different titles stand side by side. A script has no screen,
so there nothing is drawn.
"""

from lclib.plot import screen
from lclib.plot.curves import curve
from lclib.plot.graphs import graph
from lclib.plot.scatter import points
from lclib.plot.screen import show
from lclib.plot.sheets import images
from lclib.plot.tables import table

__all__ = ["curve", "graph", "images", "points", "screen", "show", "table"]
