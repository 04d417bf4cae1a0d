"""The widgets under Colab's ipywidgets, which `make test` puts beside the environment."""

import os
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest

COLAB = Path(sys.prefix, "colab")
CHAPTERS = Path(__file__).parents[2] / "chapters"
USE = """
import ipywidgets
from lclib import plot
from lclib.playground import Playground

assert ipywidgets.__version__ == "7.7.1"
explorer = explore(lambda a: Scene(says=f"a is {a}"), a=[1, 2])
explorer.set_state({"_state": [1]})  # as the browser does
assert explorer.a == 2 and explorer.get_state("_frame")["_frame"]["scene"]["says"] == "a is 2"
assert len(Playground("v=1&data=xor").points.y) > 0
plot.curve([1, 2])
plot.table([[1]])
sent = plot.screen.current().gallery.get_state("pictures")["pictures"]
assert [picture["name"] for picture in sent] == ["curve", "table"]
"""


@pytest.mark.slow
def test_a_chapter_runs_and_an_explorer_answers():
    if not COLAB.exists():
        pytest.skip("ipywidgets 7.7.1 is missing: run `make test`")
    notebook = nbformat.read(CHAPTERS / "02-perceptron.ipynb", 4)
    notebook.cells.append(nbformat.v4.new_code_cell(USE))
    client = nbclient.NotebookClient(notebook, skip_cells_with_tag="")
    client.widget_registry.clear()  # or the cell with `interact` could stall it
    path = os.pathsep.join([str(COLAB), os.environ.get("PYTHONPATH", "")])
    client.execute(env=os.environ | {"PYTHONPATH": path})
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert (
        sum("application/vnd.jupyter.widget-view+json" in o.get("data", {}) for o in outputs) >= 5
    )
