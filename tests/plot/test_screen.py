"""When pictures are built, and where they go."""

import base64
import gzip
import json
import os
import re
import subprocess
import sys

import nbclient
import nbformat
import numpy as np
import pytest

from lclib import plot
from lclib.explore import Panel
from lclib.plot import pacing
from lclib.plot.screen import sending


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(pacing, "monotonic", lambda: now[0])
    return now


def test_a_loop_sends_four_frames_a_second_and_its_last_state(clock):
    sent, losses = [], []
    with sending(sent.append):
        for step in range(1024):
            clock[0] = step / 1024
            losses.append(step)
            plot.curve(losses)
    labels = [picture["panel"]["marks"][0]["label"] for picture in sent]
    assert labels == [f"latest: {n:,}" for n in (0, 256, 512, 768, 1023)]


def test_a_held_picture_goes_out_when_another_is_drawn(clock):
    sent = []
    with sending(sent.append):
        plot.curve([1])
        plot.curve([1, 2])
        clock[0] = 1
        plot.table([[1]], title="Counts")
        assert [picture["name"] for picture in sent] == ["curve", "curve", "Counts"]


@pytest.mark.parametrize(
    "draw",
    [
        lambda A: plot.curve(A[0]),
        lambda A: plot.points(A, A[0], regions=lambda X: X @ A[0] - 2),
        plot.images,
        plot.table,
    ],
)
def test_the_last_state_is_as_it_was_drawn_even_after_an_exception(clock, draw):
    sent, A = [], np.array([[1, 2], [3, 0]])
    with pytest.raises(KeyboardInterrupt), sending(sent.append):
        draw(A)
        draw(A)
        A[:] = 7
        raise KeyboardInterrupt
    assert len(sent) == 2 and sent[0] == sent[1]


def test_a_held_panel_lacks_later_marks(clock):
    sent, panel = [], Panel("A", alt="Nothing.")
    with sending(sent.append):
        plot.show(panel)
        plot.show(panel)
        panel.text(0, 0, "later")
    assert sent[1]["panel"]["marks"] == []


def test_sending_nests():
    sent = []
    with sending(sent.append):
        with sending(None):
            plot.curve([1], title="dropped")
        plot.curve([1], title="kept")
    assert [picture["name"] for picture in sent] == ["kept"]


def test_a_new_title_at_every_step_ends_in_advice(clock):
    sent = []
    with sending(sent.append):
        for step in range(500):
            plot.curve([1], title=f"step {step}")
    assert len({picture["name"] for picture in sent}) == 25
    assert "keep its title the same" in sent[-1]["note"]


def test_a_script_draws_nothing_and_loads_no_widget():
    script = """
import sys, numpy as np, lclib
assert "lclib.plot" not in sys.modules
from lclib import plot
from lclib.playground import DigitPad
plot.curve([1, 2])
plot.show(DigitPad(linear=(np.ones((784, 10)), np.ones(10))))
print({"anywidget", "ipywidgets", "IPython", "matplotlib"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@pytest.mark.slow
def test_the_book_gets_the_last_state_once():
    code = "from lclib import plot\nfor n in range(9):\n    plot.curve([n]); plot.table([[n]])"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    nbclient.NotebookClient(notebook).execute(env=os.environ | {"LCLIB_BOOK": "1"})
    (output,) = notebook.cells[0].outputs
    (packed,) = re.findall(r'unpack\("(.*?)"', output.data["text/html"])
    curve, table = json.loads(gzip.decompress(base64.b64decode(packed)))
    assert curve["panel"]["marks"][0]["xy"] == [0, 8] and table["name"] == "table"
