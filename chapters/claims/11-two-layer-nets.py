# %% after against-lclib
corners, W_xor = np.array([[1, -1], [-1, 1], [1, 1], [-1, -1]]), np.array([[1, -1], [-1, 1]])
Z_xor = np.maximum(0, corners @ W_xor)
assert Z_xor.tolist() == [[2, 0], [0, 2], [0, 0], [0, 0]]
assert (Z_xor.sum(axis=1) - 1).tolist() == [1, 1, -1, -1]
assert model.score(*spirals) >= 0.96 and "80 of the 80" in folding(0, 0.0).says

# %% after cell-09
assert round(float(activations.sigmoid_derivative(6.0)), 4) == 0.0025
assert round(float(activations.sigmoid(6.0)), 4) == 0.9975
assert np.allclose(np.tanh(grid), 2 * activations.sigmoid(2 * grid) - 1)
assert activations.sigmoid_derivative(grid).max() == 0.25
collapsed = spirals.X @ (model.W1_ @ model.W2_) + (model.b1_ @ model.W2_ + model.b2_)
assert np.allclose((spirals.X @ model.W1_ + model.b1_) @ model.W2_ + model.b2_, collapsed)

# %% after cell-12
final = {setting: run[300].score(*spirals) for setting, run in nets.items()}
assert 0.45 < lines[300].score(*spirals) < 0.6 and nets[100, "relu"][20].score(*spirals) > 0.92
assert final[2, "relu"] < 0.75 and final[4, "relu"] < 0.75 and final[8, "relu"] > 0.95
assert final[100, "relu"] > 0.97 and final[100, "sigmoid"] < 0.8 and final[4, "tanh"] > 0.95
assert (
    TwoLayerNet(100, "sigmoid", learning_rate=0.5, epochs=300).fit(*spirals).score(*spirals) > 0.95
)
ends = [list(TwoLayerNet(4, seed=s, **PLAIN).steps(*spirals, every=900))[-1] for s in range(20)]
four = np.array([end.score(*spirals) for end in ends])
assert np.allclose([four.min(), np.median(four), four.max()], [0.68, 0.8, 0.97], atol=0.015)
assert four.argmin() == 0
*_, killed = TwoLayerNet(**PLAIN | {"learning_rate": 10.0, "epochs": 20}).steps(*spirals)
assert np.mean(killed.hidden_features(spirals.X).any(axis=0)) < 0.2


# %% after cell-14
def xor_loss(W1):
    a = np.maximum(0, corners @ W1).sum(axis=1) - 1.0
    return round(activations.softplus(-np.array([1, 1, -1, -1]) * a).mean(), 2)


swapped = W_xor[:, ::-1]
assert [xor_loss(W) for W in (W_xor, (W_xor + swapped) / 2, swapped)] == [0.31, 0.81, 0.31]

# %% after cell-17
Z_eight = eight.hidden_features(spirals.X)
without = [(Z_eight * (np.arange(8) != j)) @ eight.W2_ + eight.b2_ for j in range(8)]
costs = [final[8, "relu"] - np.mean(A.argmax(axis=1) == spirals.y) for A in without]
assert abs(costs[3]) < 0.01 and min(np.delete(costs, 3)) > 0.05 and eight.W2_[6].argmax() == 1
tail = (spirals.y == 1) & (spirals.X[:, 0] > 0.4)
assert np.mean(without[6].argmax(axis=1)[tail] == 1) < 0.1


# %% after universal
def gap(H, curve):
    return float(from_ramps(H, curve).says.split()[-1].rstrip("."))


assert all(3.3 < gap(16, curve) / gap(32, curve) < 4.7 for curve in ("waves", "a peak"))
assert min(gap(H, "a jump") for H in (8, 16, 32, 64)) > 0.5


# %% after cell-20
def largest_gap(pair, directions):
    bits = pair @ directions >= 0
    return abs((bits != bits[0]).mean(axis=1) - ANGLES / 180).max()


assert largest_gap(TURNED, DIRECTIONS) < largest_gap(TURNED, DIRECTIONS[:, :8]) / 2
tilt = np.linalg.qr(np.random.default_rng(0).normal(size=(20, 2)))[0]  # a plane in 20 dimensions
assert largest_gap(TURNED @ tilt.T, np.random.default_rng(1).normal(size=(20, 20_000))) < 0.02

# %% after cell-23
assert sum(p.size for p in (net.W1_, net.b1_, net.W2_, net.b2_)) == 79_510
assert (net.epoch_, net.batch_size, net.weight_decay_, net.activation) == (10, 200, 1e-4, "relu")
assert errors["raw pixels"] < 0.1 < errors["100 random units"] < 0.15
assert 0.017 < errors["100 learned units"] < 0.022
assert 0.7 < 1 - errors["100 learned units"] / errors["raw pixels"] < 0.8
assert 1 - net.score(*train) < 0.005 and by_epoch[3].score(*test) < net.score(*test) - 0.003
Y_test = forward(test.X, net.W1_, net.b1_, net.W2_, net.b2_)[1]
assert np.allclose(Y_test, net.predict_proba(test.X), atol=1e-4)

# %% after cell-28
assert 0.28 < np.mean(Z_test > 0) < 0.37
assert np.median((net.W2_[RANKED[:20]] > 0.2).sum(axis=1)) >= 3
on_by_class = np.array([(Z_test[test.y == digit] > 0).mean(axis=0) for digit in range(10)])
assert np.median((on_by_class[:, RANKED[:20]] > 0.5).sum(axis=0)) >= 3
for j in RANKED[-3:]:
    assert np.corrcoef(net.W1_[:, j], untrained.W1_[:, j])[0, 1] > 0.8
assert 4 <= sum(len(set(test.y[np.argsort(-Z_test[:, j])[:9]])) == 1 for j in RANKED[:20]) <= 9
assert np.abs(net.W2_[RANKED[:20]]).max() < 1.45  # the bars and their labels fit
assert max(Z_test[test.y == digit][:, RANKED[:20]].mean(axis=0).max() for digit in range(10)) < 4.6

# %% after cell-33
moved = np.pad(test.X.reshape(-1, 28, 28), [(0, 0), (0, 0), (2, 0)])[:, :, :28]
assert 0.1 < 1 - net.score(moved.reshape(-1, 784), test.y) < 0.2
