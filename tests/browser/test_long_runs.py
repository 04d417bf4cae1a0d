"""MNIST, training and plots in a page."""

import pytest
from handouts import SUMS, week
from playwright.sync_api import expect
from reader import cell, exercise, paste, press, said, submit

from lcteach.cli import main

TRAINING = """\
import time
from lclib import plot
w, losses = np.zeros(1), []
for epoch in range({epochs}):
    w += np.random.rand() * train.X.max()
    losses.append(w[0])
    print("epoch", epoch)
    plot.curve(losses, title="Loss")
    time.sleep(0.1)
print(w)"""


def test_mnist_loads_when_asked_and_a_run_is_watched_stopped_and_not_repeated(page, site):
    asked = []
    page.on("request", lambda request: "mnist" in request.url and asked.append(request.url))
    page.add_init_script("Object.defineProperty(navigator, 'deviceMemory', {value: 2})")
    page.goto((site / "chapters/07-images.html").as_uri())
    training, below = cell(page, "cell-25"), cell(page, "cell-27")
    plots = training.locator(".lc-plotted")
    assert submit(below, "1 + 1") == ("passed", "2") and not asked

    paste(training, TRAINING.format(epochs=10**6))
    press(training, "Run")
    expect(said(training)).to_contain_text("epoch 1", timeout=90_000)
    expect(said(training)).to_contain_text("only the first 20,000")
    expect(plots).to_contain_text("Loss")
    press(training, "Stop")
    expect(said(training)).to_contain_text("You stopped it")
    expect(plots).to_be_visible()

    paste(training, TRAINING.format(epochs=20))
    expect(plots).to_contain_class("lc-stale")
    shown = submit(training)[1].splitlines()[-1]
    assert submit(below, "print(w)")[1].endswith(shown) and len(asked) == len(set(asked)) > 0
    assert not submit(training)[1].endswith(shown)

    page.reload()
    expect(said(training)).to_contain_text("Run it again to see what it plots.")
    press(below, "Run")
    expect(said(below)).to_contain_text("above, which has to come first", timeout=60_000)
    expect(below).to_have_attribute("data-state", "passed")
    expect(page.locator(".lc-plotted:visible")).to_have_count(0)


@pytest.mark.parametrize(("words", "told"), [("x", "does not carry"), ("mnist", "[5 0 4]")])
def test_a_handout_plots_and_carries_mnist_only_if_its_code_names_it(page, tmp_path, words, told):
    private = week(tmp_path, SUMS.replace("twice x", f"twice {words}"))
    assert main(["assign", "week", "--private", str(private), "--out", str(tmp_path / "hw")]) == 0
    page.goto((tmp_path / "hw/student/hw.html").as_uri())
    answer = """from lclib import datasets, plot
def doubled(x):
    plot.curve(x, title="Mine")
    print(datasets.mnist(3)[0].y) if len(x) == 5 else None
    return 2 * x"""
    assert told in submit(exercise(page, "doubled"), answer)[1]
    expect(exercise(page, "doubled").locator(".lc-plotted")).to_contain_text("Mine")
