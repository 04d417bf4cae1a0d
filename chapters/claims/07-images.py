# %% after cell-04
toy = np.array([[1, -1, 1, -1], [1, 1, -1, -1]]) @ [0.8, 0.2, 1, 0] + [-0.3, 0.3]
assert np.allclose(toy, [1.3, 0.3]) and round(np.exp(toy[0]) / np.exp(toy).sum(), 2) == 0.73
assert train.X.shape == (60_000, 784) and test.X.shape == (10_000, 784)
assert (784 + 1) * 10 == 7850 and (32 * 32 * 3 + 1) * 10 == 30_730
assert np.array_equal(train.X[1].reshape(28, 28)[14], train.X[1, 392:420])

# %% after rehearsal
twin = LinearClassifier(learning_rate=0.1, batch_size=20, epochs=5).fit(*pocket)
assert np.allclose(pocket_run()[-1][0], twin.weights_) and twin.score(*pocket_held) > 0.99

# %% after cell-10
assert np.allclose(b, linear.bias_, atol=1e-3)
assert 0.074 < linear_error < 0.0767
assert (linear.epoch_, linear.step_, linear.batch_size, linear.weight_decay_) == (
    15,
    4500,
    200,
    1e-4,
)
assert np.sqrt(linear_error * (1 - linear_error) / len(test.y)) > 0.002  # its standard error

# %% after cell-13
even = np.concatenate([np.flatnonzero(train.y == j)[:20] for j in range(10)])
first_W, _ = next(learn_templates(train.X[even], train.y[even], eps=1.0))
even_means = train.X[even].reshape(10, 20, 784).mean(axis=1)
assert np.allclose(first_W.T, (even_means - even_means.mean(axis=0)) / 10, atol=1e-6)
assert likeness(history[10][0]) > 0.85 and likeness(history[4500][0]) < 0.62
assert likeness(histories[0.1][4500][0]) > 0.8
assert 1.7 < error_curves[0.1][-1] / error_curves[1e-4][-1] < 2.3
assert error_curves[1e-4][2] > 2 * error_curves[1e-4][-1]
assert linear.weights_[:, 0].reshape(28, 28)[12:17, 13:16].max() < 0

# %% after cell-16
assert (linear.predict(test.X[SHOWN]) == test.y[SHOWN]).tolist() == [True] * 6 + [False] * 4
assert test.y[8] == 5 and linear.predict(test.X[[8]]) == 6
assert (
    linear.predict_proba(test.X[[8]]).max() > 0.99 > 0.6 > linear.predict_proba(test.X[[33]]).max()
)
assert (linear.weights_[:, 0] * test.X[0]).reshape(28, 28)[12:19].sum() < -1

# %% after cell-19
both_ways = np.triu(off_diagonal + off_diagonal.T)
assert min(both_ways[pair] for pair in PAIRS) == np.sort(both_ways.ravel())[-4]
assert 0.27 < sum(both_ways[pair] for pair in PAIRS) / off_diagonal.sum() < 0.35
class_errors = off_diagonal.sum(axis=1) / confusion.sum(axis=1)
assert np.allclose(class_errors[[0, 1, 5]], [0.02, 0.02, 0.13], atol=0.007)
assert class_errors.argmax() == 5 and confusion[2, 8] > 3 * confusion[8, 2]

# %% after cell-22
assert 30 < shift_errors[2] < 37 and min(shift_errors[-3], shift_errors[3]) > 50
assert "correctly" in sliding(0, 2).says and "correctly" not in sliding(3, 2).says
order = np.random.default_rng(0).permutation(784)
plain_W, _ = list(learn_templates(train.X[:2000], train.y[:2000], 0.1, epochs=2))[-1]
mixed_W, _ = list(learn_templates(train.X[:2000, order], train.y[:2000], 0.1, epochs=2))[-1]
assert np.allclose(mixed_W, plain_W[order], atol=1e-5)

# %% after cell-25
assert net_error < 0.022

# %% after cell-34
assert (cifar.n_train, cifar.weight_decay) == (4000, 0.3) and 0.34 < cifar.accuracy < 0.365
readings = [(THINGS[true], THINGS[a.argmax()]) for true, a in zip(photos.y, photo_scores)]
assert readings[10] == ("airplane", "ship") and readings[4] == ("frog", "deer")
assert readings[9] == ("automobile", "truck") and readings[2] == ("ship", "ship")
colours = photos.X.reshape(20, 3, -1).mean(axis=2)
assert colours[2].argmax() == colours[10].argmax() == 2  # blue
