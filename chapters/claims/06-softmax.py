# %% after cell-05
PETS = np.array([3.2, 5.1, -1.7])
assert np.allclose([*np.exp(PETS), np.exp(PETS).sum()], [24.5, 164.0, 0.2, 188.7], atol=0.05)
assert np.allclose(activations.softmax(PETS), [0.130, 0.869, 0.001], atol=5e-4)
assert activations.softmax(20 * BASE)[0] > 0.99 and activations.softmax(20 * BASE).min() > 0
assert np.allclose(activations.sparsemax(BASE), np.maximum(BASE - 0.35, 0))
assert np.allclose(activations.sparsemax(BASE), [0.65, 0.35, 0, 0])

# %% after cell-10
ten = np.array([23.4, 9.4, -10.4, 2.2, 1, 2.7, -1.3, -1.2, 9.9, -8.2])
assert round(activations.softmax(ten)[0], 6) == 0.999998 and np.exp(13.5) > 700_000
assert 709 < np.log(np.finfo(float).max) < 710
assert np.allclose(-log_softmax(PETS[None])[0, :2], [2.04, 0.14], atol=0.005)
even, skew = np.array([0.5, 0.5]), np.array([0.9, 0.1])
assert np.allclose(
    [even @ np.log(even / skew), skew @ np.log(skew / even)], [0.51, 0.37], atol=5e-3
)
assert (cornered <= rounded).all() and (rounded <= cornered + np.log(3) + 1e-12).all()

# %% after cell-13
from itertools import product

for scores in product(np.arange(-28, 93, 20) / 10, np.arange(-29, 92, 20) / 10, [-1.7, 1.7, 5.0]):
    table = pipeline(*scores, truth=0).table.rows  # every row adds up, as it is printed
    printed = np.array([[float(v.replace("−", "-")) for v in row[1:]] for row in table])
    assert np.allclose(printed[:, :3].sum(axis=1), printed[:, 3], rtol=0, atol=1e-9)
    assert list(printed[1:, 3]) == [1, 1, 0]
    assert np.abs(printed[1, :3] - activations.softmax(scores)).max() < 1e-3

# %% after regression-check
from lclib.gradcheck import numerical_gradient

SIX = np.array([0.3, 0.1, 0.8, 0.4, 0, 0.2])
slope = numerical_gradient(lambda a: -log_softmax(a[None])[0, 2], SIX)
assert np.allclose(slope, [0.161, 0.132, -0.735, 0.178, 0.119, 0.146], atol=5e-4)
assert np.allclose(W.sum(axis=1), 0)
centres = np.array([X[labels == j].mean(axis=0) for j in range(3)]).T
lengths = np.linalg.norm(W, axis=0) * np.linalg.norm(centres, axis=0)
assert ((W * centres).sum(axis=0) > 0.95 * lengths).all()

# %% after cell-18
example = np.array([[2, 2.5, 1.5, -1]]), np.array([0])
assert losses.weston_watkins(*example)[0] == 2 and losses.crammer_singer(*example)[0] == 1.5
assert np.allclose([six_losses(name, [-1.75])[1][0, 0] for name in MANY], [-5, -1, -1], atol=0.03)
assert [bool(six_losses(name, [2.25])[1].any()) for name in MANY] == [False, False, True]

# %% after cell-21
for loss in TITLES:
    assert report(loss, 0)[0] > 100 and abs(report(loss, 15)[0] - report(loss, 100)[0]) <= 3
    assert report(loss, 100)[1] > report(loss, 15)[1] + 0.05
assert np.ptp([report(loss, 100)[0] for loss in TITLES]) <= 3
assert report("weston-watkins", 5)[0] < report("logistic", 5)[0] / 2
assert report("logistic", 100)[1] > max(report(loss, 100)[1] for loss in list(TITLES)[1:])
