"""Plots in a real JupyterLab."""

from playwright.sync_api import expect

TRAINING = """
import contextlib, io, pathlib, time
import numpy as np
from lclib import plot
from lclib.playground import DigitPad

def wait_for(name):
    while not pathlib.Path(name).exists():
        time.sleep(0.05)

with contextlib.redirect_stdout(io.StringIO()):  # as `check` does
    plot.curve([3], title="<b>Loss</b>")
wait_for("plot-seen")
plot.curve([3, 2], title="<b>Loss</b>")
plot.curve([3, 2, 1], title="<b>Loss</b>")  # held back, and then nothing is drawn for long
wait_for("plot-seen-again")
plot.images(np.eye(10, 784), names=range(10))
"""
NEXT = """
plot.curve([5], title="<b>Loss</b>")
DigitPad(linear=(np.zeros((784, 10)), np.log([1, 1, 1, 1, 1, 1, 1, 60, 1, 32])))
"""
START = """(cells) => {
    jupyterapp.shell.currentWidget.model.sharedModel.insertCells(1, cells);
    jupyterapp.commands.execute("notebook:run-all-cells");
}"""


def test_a_curve_changes_while_its_cell_runs(lab, page, axe):
    lab.run(page, ["pass"])  # it waits for the end, so the cells come afterwards
    page.evaluate(START, [{"cell_type": "code", "source": code} for code in (TRAINING, NEXT)])
    first = page.locator(".lc-gallery").first
    expect(first.get_by_text("latest: 3")).to_be_visible(timeout=60_000)
    (lab.folder / "plot-seen").touch()
    expect(first.get_by_text("latest: 1")).to_be_visible(timeout=30_000)
    (lab.folder / "plot-seen-again").touch()
    says = "The linear model reads 7, and gives it 60%. Its second guess is 9, with 32%."
    expect(page.locator(".lc-digit .lc-says")).to_have_text(says, timeout=30_000)
    expect(first.locator(".lc-title")).to_have_text(["<b>Loss</b>", ""])
    expect(page.locator(".lc-gallery").nth(1).get_by_text("latest: 5")).to_be_visible()
    assert axe(page, ".lc-gallery") == []
    lab.close(page)
