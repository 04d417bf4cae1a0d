# %% after cell-05
table_a = np.array([-4, -1, 0, 1, 4])
assert np.allclose(sigmoid(table_a), [0.02, 0.27, 0.5, 0.73, 0.98], atol=0.005)
assert len({by_length(v, 0).numbers["mistakes"] for v in (0.25, 1, 10)}) == 1
assert round(by_length(1, 0).numbers["band"], 1) == 4.4
assert sigmoid((2 * t_soft - 1) * 10 * (X_soft @ NORMAL)).min() < 1e-3

# %% after cell-08
assert round(0.99 * 0.09, 3) == 0.089 and round(0.009 / (0.009 + 0.99 * 0.09), 2) == 0.09
assert by_bayes(2, 0.05, 1).numbers["w"] == by_bayes(2, 0.9, 1).numbers["w"] == 2
assert " and " in by_bayes(2, 0.3, 4).says
for gap, prior, v in (2, 0.3, 1), (0.5, 0.9, 4), (4, 0.05, 4):
    ratio = np.exp((LINE + gap / 2) ** 2 / 2 - (LINE - gap / 2) ** 2 / (2 * v)) / np.sqrt(v)
    shown = list(by_bayes(gap, prior, v).numbers.values())
    assert np.allclose(np.polyval(shown, LINE), np.log(ratio * prior / (1 - prior)))

# %% after cell-11
X_abc, t_abc = np.array([[2, 2], [1, -1], [-1, 1]]), np.array([1, 0, 0])
a_abc = X_abc @ [2, 2] - 1
truth = sigmoid((2 * t_abc - 1) * a_abc)
assert np.allclose(sigmoid(a_abc), [0.999, 0.269, 0.269], atol=5e-4)
assert np.allclose(-np.log(truth), [0.001, 0.313, 0.313], atol=5e-4)
assert np.allclose([truth.prod(), cross_entropy(a_abc, t_abc)], [0.534, 0.209], atol=5e-4)
w_abc, b_abc = logistic_regression(X_abc, t_abc, steps=1)[1]
assert np.allclose([*w_abc, b_abc], [1 / 3, 1 / 3, -1 / 6])
assert round(cross_entropy(X_abc @ w_abc + b_abc, t_abc), 3) == 0.499
assert ((X_abc @ w_abc + b_abc >= 0) == t_abc).all() and 1 / (1 + np.exp(-40.0)) == 1

# %% after cell-19
assert "settled" in downhill(1000, "overlapping").says
apart = {stop: downhill(stop, "separable") for stop in STOPS}
assert all((scene.numbers["mistakes"] == 0) == (stop >= 30) for stop, scene in apart.items())
assert all("still growing" in scene.says for scene in apart.values())

# %% after cell-16
assert np.allclose(w, 3 / np.sqrt(2), atol=0.35) and abs(b) < 0.25
assert np.abs(np.subtract(*calibration(sigmoid(a_new)))).max() < 0.07
assert np.abs(np.subtract(*calibration(sigmoid(4 * a_new)))).max() > 0.2
assert 0.75 < scales[np.argmin(new_errors)] < 1.3

# %% after cell-22
for source in SOURCES:
    fitted = [FITS[source, draw][2] for draw in DRAWS]
    mean_error = {name: np.mean([f[name][2] for f in fitted]) for name in LOOKS}
    swing = {name: np.std([np.arctan2(*f[name][0].weights_) for f in fitted]) for name in LOOKS}
    if source == "overlapping":
        assert mean_error["perceptron"] > 1.2 * max(mean_error["SVM"], mean_error["logistic"])
    else:
        assert max(mean_error.values()) < 0.01
    assert swing["perceptron"] > max(swing["SVM"], swing["logistic"])
    assert abs(mean_error["SVM"] - mean_error["logistic"]) < 0.01
for X_fit, t_fit, fits in FITS.values():
    for fit, c, _ in fits.values():
        total = (c * (2 * t_fit - 1)) @ X_fit
        assert total @ fit.weights_ > 0.99 * np.linalg.norm(total) * np.linalg.norm(fit.weights_)
