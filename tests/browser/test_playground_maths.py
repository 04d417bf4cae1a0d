"""The playground's JavaScript, without a page: its mathematics, links, prepared runs and advice."""

import re

import numpy as np
import pytest
from modules import expose
from playground.links import DAMAGED, PREPARED, SCALED, STORED

from lclib import basis, datasets, linear, network
from lclib.activations import ACTIVATIONS
from lclib.descent import descend, minibatches
from lclib.playground import Experiment, Playground
from lclib.playground.drawing import WEB


@pytest.fixture(scope="module")
def js(browser):
    page = browser.new_page()
    expose(page, [WEB / f"{name}.js" for name in ("model", "run", "link", "words", "advice")])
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
      const {settings, points, units} = readLink(link, format);
      const rows = points.map(({x, label, held}) => [...x, label, held]);
      return [settings, rows, writeLink({settings, points, units}, format)];
    }"""
    for link in [STORED["link"], SCALED["link"], "v=1&held=30", *PREPARED]:
        settings, rows, written = js(read, link)
        for experiment in Experiment(link), Experiment(written):
            assert settings | {"data": 0} == experiment.settings | {"data": 0}
            for held, part in enumerate(experiment.split()):
                assert [r[:3] for r in rows if r[3] == held] == np.column_stack(part).tolist()
    for link in STORED["link"], SCALED["link"]:
        assert js(read, link)[2] == link


def test_damaged_links_get_the_same_messages(js):
    refusal = "(link) => { try { readLink(link, format) } catch (e) { return e.message } }"
    for link, cause in DAMAGED.items():
        assert cause in js(refusal, link)


PARTED = "while the training loss fell"
LAP = """([link, advised]) => {
  const {settings, points} = readLink(link, format);
  const run = new Run(points, settings);
  while (run.epoch < 1000 && !run.diverged) run.advance();
  const now = run.measure();
  const advice = advised && advise(run, points, format).next().value;  // before any trial
  const lead = (x) => Math.abs(run.pass(x).a[0]);
  return {
    wrong: now.training.wrong, loss: now.training.loss, held: now.validation.loss,
    weights: run.weights.flat(), says: commentary(run, now, false, advice),
    corner: lead([1, 1]), ring: lead([0.5, 0.5]),
  };
}"""


@pytest.fixture
def lap(js):
    """Where a link of the book stands when training first pauses."""

    def result(settings, advised=False):
        assert f"v=1&{settings}" in PREPARED
        return js(LAP, [f"v=1&{settings}", advised])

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
    assert "jumps about" in lap("data=spirals&rate=3", True)["says"]
    assert "20 of the 20 units are dead" in lap("data=spirals&rate=10", True)["says"]
    assert "1 − ελ = −2" in lap("data=spirals&rate=3&decay=1")["says"]


def test_what_the_page_says_of_overfitting(lap):
    link = "data=gaussians&model=grid&grid=15&rate=3&decay={}&held=50"
    free, decayed = lap(link.format(0), True), lap(link.format(0.01), True)
    assert PARTED in free["says"] and PARTED not in decayed["says"]
    assert decayed["loss"] > free["loss"] and decayed["held"] < free["held"]


def test_what_the_page_says_of_empty_corners(lap):
    net, grid = lap("data=rings&hidden=8"), lap("data=rings&model=grid")
    assert net["corner"] > net["ring"] and grid["corner"] < grid["ring"]


# The words at a pause, and the two losses then and at each earlier record.
PAUSED = """([link, epochs, advised]) => {
  const {settings, points} = readLink(link, format);
  const run = new Run(points, settings);
  while (run.epoch < epochs && !run.diverged) run.advance();
  const said = advised && !run.diverged ? [...advise(run, points, format)].filter(Boolean) : [];
  const losses = ({epoch, training, validation}) =>
    ({epoch: Math.ceil(epoch), training: training.loss, "held-out": validation.loss});
  return {says: said.at(-1) ?? "", ...losses(run.measure()), history: run.history.map(losses)};
}"""
CHANGES = {
    r"ε = ([\d.]+) did best": "rate",
    r"λ = ([\d.]+) did best": "decay",
    r"(\d+) units did best": "hidden",
    r"× (\d+) grid did best": "grid",
    r"the \S+ (grid|net) did best": "model",
}


def link_of(settings, X, y):
    playground = Playground("v=1&" + "&".join(f"{k}={value}" for k, value in settings.items()))
    playground.points = X / np.abs(X).max(), y
    return playground.link


def test_a_slow_run_on_three_rings_is_shown_a_higher_rate(js):
    angles, y = np.arange(150.0), np.arange(150) % 3
    X = (1 + y[:, None]) * np.column_stack([np.cos(angles), np.sin(angles)])
    link = link_of({"model": "grid", "rate": 0.001}, X, y)
    assert "ε = 0.3 did best" in js(PAUSED, [link, 60, True])["says"]


def test_jitter_is_not_taken_for_a_rise_in_the_held_out_loss(js):
    for seed in range(4):
        link = f"v=1&data=gaussians&model=linear&loss=hinge&rate=10&seed={seed}"
        assert "held-out" not in js(PAUSED, [link, 1000, True])["says"]


@pytest.mark.parametrize("settings", ["model=grid&grid=5&batch=5", "model=grid&grid=5&rate=1"])
def test_a_strong_decay_is_not_blamed_on_the_rate(js, settings):
    says = js(PAUSED, [f"v=1&data=blobs&loss=hinge&decay=1&{settings}", 100, True])["says"]
    assert "λ = 0.0001 did best" in says and "ε" not in says


def test_advice_is_true_of_its_run_and_following_it_helps(js):
    choices = {
        "model": ["linear", "grid", "net"],
        "grid": [2, 4, 7],
        "hidden": [1, 2, 6],
        "activation": ["relu", "sigmoid"],
        "loss": ["logistic", "hinge"],
        "rate": [0.001, 0.03, 0.3, 3, 10],
        "decay": [0, 0, 0.01, 1],
        "batch": [10, 1000],
        "held": [0, 50],
    }
    sets = [datasets.xor(), datasets.rings(), datasets.spirals(), datasets.gaussians()]
    rng, followed, verdicts = np.random.default_rng(0), set(), set()
    for i in range(64):
        settings = {name: values[rng.integers(len(values))] for name, values in choices.items()}
        if i < 8:  # a grid that is too coarse, and nothing else amiss
            settings = {"model": "grid", "grid": 2, "decay": 0.001, "batch": 5, "held": 0}
        elif i < 16:  # one that is free to learn the noise
            settings = {"model": "grid", "grid": 7, "rate": 3, "decay": 0, "batch": 10, "held": 50}
        rows, epochs = rng.permutation(200)[:40], int(rng.choice([60, 150]))
        X, y = (part[rows] for part in sets[i % 4])
        run = js(PAUSED, [link_of(settings, X, y), epochs, True])
        says = run["says"]
        assert "Trying" not in says
        verdicts |= set(re.findall(f"has gone|as at epoch|jumps about|{PARTED}|none did", says))
        if found := re.search(
            r"Since epoch (\d+) the (\S+) loss has gone from (\S+) to ([\d.]*\d)", says
        ):
            epoch, part, before, after = found.groups()
            then = [
                r for r in run["history"] if (r["epoch"], f"{r[part]:.2f}") == (int(epoch), before)
            ]
            assert then and f"{run[part]:.2f}" == after, says
            assert PARTED not in says or run["training"] < then[0]["training"], says
        for pattern, name in CHANGES.items():
            if found := re.search(pattern, says):
                part = "held-out" if PARTED in says else "training"
                after = js(PAUSED, [link_of(settings | {name: found[1]}, X, y), epochs, False])
                assert after[part] < 0.9 * run[part], says
                assert f"a {part} loss of {after[part]:.2f} by epoch {epochs}" in says
                followed.add(name)
    assert len(verdicts) == 5 and followed == set(CHANGES.values())
