# %% after cell-03
far = {name: loss_and_slope(name, np.array(-5.0)) for name in LOOKS}
assert round(float(far["logistic"][1]), 3) == -0.993 and round(float(far["no log"][1]), 3) == -0.007
assert far["perceptron"][1] == far["hinge"][1] == -1
assert abs(far["logistic"][0] - far["perceptron"][0]) < 0.01
assert (losses.hinge(SIGNED, 1)[0] >= (SIGNED <= 0)).all()
assert (losses.logistic(SIGNED, 1)[0] / np.log(2) >= (SIGNED <= 0)).all()
assert "Correct" not in by_activation(0.0, False).says

# %% after cell-11
y_bowl = sigmoid(X_bowl @ BOTTOM)
curvatures = np.linalg.eigvalsh((X_bowl.T * y_bowl * (1 - y_bowl)) @ X_bowl / 64) + 0.01
assert np.allclose(curvatures, [0.07, 0.62], atol=0.005) and round(2 / curvatures[1], 1) == 3.2
assert np.allclose(bowl_gradient(BOTTOM, X_bowl, s_bowl), 0)
assert "reached" in by_rate(3.0, 64).says and "reached" not in by_rate(4.0, 64).says
assert "not yet" in by_rate(0.1, 64).says and "outside" in by_rate(1.0, 1).says
shown = by_rate(1.0, 16).numbers["last height, this run"]
assert np.isclose(shown, bowl(bowl_path(1.0, 16)[UPDATES : UPDATES + 1])[0] - LOWEST)


def cloud(eps, m):
    """The median over 20 shuffles of the mean height late in the run."""
    return np.median([heights(bowl_path(eps, m, seed)[80:101]).mean() for seed in range(20)])


assert cloud(1.0, 1) > cloud(1.0, 4) > cloud(1.0, 16) and cloud(0.3, 4) < cloud(1.0, 4) / 2

# %% after cell-14
assert curves["m = 10"][12] < min(curves["batch, rate 2"][1], curves["batch, same rate"][-1])
assert curves["m = 10"][12] < curves["m = 10"].min() + 0.01
assert curves["m = 10, sorted"][-1] > curves["m = 10"][-1] + 0.1

# %% after exact-svm
pair = np.array([[2, 2], [-0.5, 1]]), np.array([1, -1])
hinge = partial(error_gradient, loss="hinge", lam=0.1)
assert np.allclose(hinge(np.array([1.0, 0, 0]), *pair), [-0.15, 0.5, 0.5])
assert np.allclose(sgd(hinge, np.array([1.0, 0, 0]), *pair, 0.1, 2, 1)[-1], [1.015, -0.05, -0.05])
ends = {
    name: sgd(partial(error_gradient, loss=name, lam=0.01), np.zeros(3), X, s, 0.05, 10, 50)[-1]
    for name in ("hinge", "perceptron")
}
assert np.allclose(ends["hinge"], [*exact.weights_, exact.bias_], atol=0.1)
assert np.linalg.norm(ends["perceptron"]) < 0.1

# %% after cell-17
late = {name: [run_mistakes(name, epoch) for epoch in range(220, 301)] for name in THREE}
assert all(11 <= count <= 17 for count in late["hinge"] + late["logistic"])
assert np.ptp(late["perceptron"]) > 10 and LENGTHS["perceptron"][220:].max() < 0.005
assert min(LENGTHS["hinge"][-1], LENGTHS["logistic"][-1]) > 1
assert run_mistakes("perceptron", 100) < 20
assert np.linalg.norm(slow_run("perceptron", lam=0)[-1, :2]) < 0.005


# %% after cell-20
def last(m, momentum=0.0, falling=False, seeds=1):
    paths = [helped_path(m, momentum, falling, seed) for seed in range(seeds)]
    return np.median([heights(path)[-1] for path in paths])


assert last(64, 0.8) < last(64) / 1000 and last(64, 0.9) > last(64, 0.8)
assert helped_path(64, 0.9)[:, 0].max() > BOTTOM[0] + 1
assert np.allclose(helped_path(8), bowl_path(0.3, 8)[: UPDATES + 1])
for seeds in 1, 20:  # the run that is drawn, and the typical one
    alone = min(last(8, 0.8, False, seeds), last(8, 0.0, True, seeds))
    assert alone > last(8, seeds=seeds) > 10 * last(8, 0.8, True, seeds)
