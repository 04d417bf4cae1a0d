"""The playground's JavaScript, without a page: its mathematics, its links and its prepared runs."""

import numpy as np
import pytest
from modules import expose
from playground.links import DAMAGED, PREPARED, STORED

from lclib import basis, datasets, linear, network
from lclib.activations import ACTIVATIONS
from lclib.descent import descend, minibatches
from lclib.playground import Experiment, Playground
from lclib.playground.drawing import WEB


@pytest.fixture(scope="module")
def js(browser):
    page = browser.new_page()
    expose(page, [WEB / f"{name}.js" for name in ("model", "tile", "run", "link", "words")])
    page.evaluate("data => { window.format = data }", Playground().page_data())
    yield page.evaluate
    page.close()


HUNDRED_STEPS = """({X, y, weights, batches, settings}) => {
  const features = (x) => (settings.model === "grid" ? gaussianGrid(x, 5) : x);
  const samples = X.map((x, i) => ({x: features(x), label: y[i]}));
  for (const rows of batches) weights = update(weights, rows.map((i) => samples[i]), settings);
  return [weights, evaluate(weights, samples, settings).loss];
}"""


@pytest.mark.parametrize("k", [2, 3, 4])
@pytest.mark.parametrize("loss", ["logistic", "hinge"])
@pytest.mark.parametrize("model", ["linear", "grid", *ACTIVATIONS])
def test_100_steps_agree_with_lclib(js, model, loss, k):
    X, y = datasets.spirals(60, k)
    Phi = basis.gaussian_grid(X, 5) if model == "grid" else X
    if model in ACTIVATIONS:
        module, options = network, {"activation": model, "loss": loss}
        start = network.initial_weights(2, 7, k)
    else:
        module, options = linear, {"loss": loss}
        start = linear.initial_weights(Phi.shape[1], k)
    batches = list(minibatches(60, 13, epochs=20))

    def gradient(weights, rows):
        return module.objective(weights, Phi[rows], y[rows], weight_decay=0.01, **options)

    *_, last = descend(gradient, start, batches, learning_rate=0.3)
    given = {
        "X": X.tolist(),
        "y": y.tolist(),
        "weights": [w.ravel().tolist() for w in start],
        "batches": [rows.tolist() for rows in batches],
        "settings": {"model": model, "rate": 0.3, "decay": 0.01, **options},
    }
    weights, mean_loss = js(HUNDRED_STEPS, given)
    assert last.step == 100
    for ours, theirs in zip(weights, last.weights, strict=True):
        assert ours == pytest.approx(np.ravel(theirs), abs=1e-6)
    assert mean_loss == pytest.approx(
        module.objective(last.weights, Phi, y, **options)[0], abs=1e-6
    )


def test_the_random_draws_have_lclibs_sizes(js):
    W1, _, W2, _ = js("initialWeights({model: 'net', hidden: 2500}, 4, randomNumbers(0))")
    assert (np.mean(W1), np.std(W1), 50 * np.std(W2)) == pytest.approx((0, 1, 1), abs=0.05)
    batches = js("minibatches([...Array(60).keys()], 14, randomNumbers(0))")
    assert list(map(len, batches)) == [len(rows) for rows in minibatches(60, 14, 1)]
    assert sorted(sum(batches, [])) == list(range(60)) and batches[0] != sorted(batches[0])


def test_links_mean_what_they_mean_in_python(js):
    read = """(link) => {
      const {settings, points} = readLink(link, format);
      const rows = dealt(points, settings.held).map(({x, label, held}) => [...x, label, held]);
      return [settings, rows, writeLink({settings, points}, format)];
    }"""
    for link in [STORED["link"], "v=1&held=30", *PREPARED]:
        settings, rows, written = js(read, link)
        for experiment in Experiment(link), Experiment(written):
            assert settings | {"data": 0} == experiment.settings | {"data": 0}
            for held, part in enumerate(experiment.split()):
                assert [r[:3] for r in rows if r[3] == held] == np.column_stack(part).tolist()
    assert js(read, STORED["link"])[2] == STORED["link"]


def test_damaged_links_get_the_same_messages(js):
    refusal = "(link) => { try { readLink(link, format) } catch (e) { return e.message } }"
    for link, cause in DAMAGED.items():
        assert cause in js(refusal, link)


LAP = """(link) => {
  const {settings, points} = readLink(link, format);
  const run = new Run(dealt(points, settings.held), settings);
  while (run.epoch < 1000 && !run.diverged) run.advance();
  const now = run.measure();
  const lead = (x) => Math.abs(run.pass(x).a[0]);
  return {
    wrong: now.training.wrong, loss: now.training.loss, held: now.validation.loss,
    weights: run.weights.flat(), says: commentary(run, now, false),
    corner: lead([1, 1]), ring: lead([0.5, 0.5]),
  };
}"""


@pytest.fixture
def lap(js):
    """Where a link of the book stands when training first pauses."""

    def result(settings):
        assert f"v=1&{settings}" in PREPARED
        return js(LAP, f"v=1&{settings}")

    return result


def test_what_the_page_says_of_xor(lap):
    line = lap("data=xor&model=linear")
    assert (
        line["loss"] == pytest.approx(np.log(2), abs=0.01) and max(map(abs, line["weights"])) < 0.1
    )
    assert lap("data=xor&hidden=4")["wrong"] == lap("data=xor&hidden=2&seed=3")["wrong"] == 0
    assert lap("data=xor&hidden=2")["wrong"] == 160 / 4


def test_what_the_page_says_of_the_outlier(lap):
    assert lap("data=outlier&model=linear&rate=1&held=0")["wrong"] == 3
    assert lap("data=outlier&model=linear&loss=hinge&rate=1&held=0")["wrong"] == 1


def test_what_the_page_says_of_the_spirals(lap):
    assert lap("data=spirals&model=linear")["wrong"] > 0.4 * 240
    assert lap("data=spirals&hidden=3")["wrong"] > 0.15 * 240
    for settings, parameters in ("model=grid", 303), ("hidden=20", 123):
        run = lap(f"data=spirals&{settings}")
        assert (run["wrong"], len(run["weights"])) == (0, parameters)


def test_what_the_page_says_of_high_rates(lap):
    assert "jumps about" in lap("data=spirals&rate=3")["says"]
    assert "20 of the 20 units died" in lap("data=spirals&rate=10")["says"]
    assert "1 − ελ = −2" in lap("data=spirals&rate=3&decay=1")["says"]


def test_what_the_page_says_of_overfitting(lap):
    link = "data=gaussians&model=grid&grid=15&rate=3&decay={}&held=50"
    free, decayed = lap(link.format(0)), lap(link.format(0.01))
    assert "overfitting" in free["says"] and "overfitting" not in decayed["says"]
    assert decayed["loss"] > free["loss"] and decayed["held"] < free["held"]


def test_what_the_page_says_of_empty_corners(lap):
    net, grid = lap("data=rings&hidden=8"), lap("data=rings&model=grid")
    assert net["corner"] > net["ring"] and grid["corner"] < grid["ring"]
