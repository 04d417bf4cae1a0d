# %% after cell-05
assert (
    mnist_train.X.shape == (60_000, 784)
    and len(mnist_test.X) == 10_000
    and len(unread_digits) == 1000
)
assert 0.27 < digit_error[100] < 0.33 and 0.024 < digit_error[60_000] < 0.036
assert all(name[-1] == str(unread_labels[i]) for name, i in READ.items())
assert (
    mnist_train.y[closest_rows[8, 100][0]] != 7 and mnist_train.y[closest_rows[8, 60_000][0]] == 7
)
assert all(mnist_train.y[closest_rows[30, n][0]] != 4 for n in STORED)

# %% after ask-knn
assert list(((X_five - 1) ** 2).sum(axis=1)) == [1, 2, 4, 5, 9]
verdicts = [five_samples(k).says.split(". ")[-1] for k in range(1, 6)]
assert [v[-8:] for v in verdicts] == ["class 0.", "e other.", "class 1.", "e other.", "class 1."]
assert "class 1 gets 100%" in five_samples(5).says

# %% after cell-13
assert all(moon_errors[k][0] > moon_errors[k][1] for k in (45, 75, 105))
assert moon_errors[1][0] == 0 and 18 < moon_errors[1][1] < 22
assert min(VOTERS, key=lambda k: moon_errors[k][1]) in (9, 15, 25)
assert all(10 < moon_errors[k][1] < 12 for k in (9, 15, 25)) and moon_errors[105][1] > 22
others = [datasets.moons(120, noise=0.35, seed=draw) for draw in range(3, 23)]
typical = [
    np.median([1 - NearestNeighbors(k).fit(*other).score(X_new, labels_new) for other in others])
    for k in (1, 15)
]
assert np.allclose(typical, [0.16, 0.12], atol=0.005)

# %% after cell-16
assert round(100 * np.sqrt(0.03 * 0.97 / 1000), 1) == 0.5
assert round(risk_of_cut.min()) == 16 and abs(CUTS[risk_of_cut.argmin()]) < 1e-9
assert all(seen < risk_of_cut.min() < true for seen, true in zip(mean_seen, mean_true))
assert mean_true[-1] - mean_seen[-1] < 1 and mean_true[0] - mean_seen[0] > 10
for size in 50, 200:  # the typical gap, at the fixed threshold 0
    typical = np.sqrt(risk_of_cut[75] * (100 - risk_of_cut[75]) / size)
    assert (
        abs(np.sqrt(np.mean((seen_risk[size][:, 75] - risk_of_cut[75]) ** 2)) / typical - 1) < 0.15
    )

# %% after cell-19
assert (np.diff(sloping(rooms).mean(axis=1), 2) > 0).all() and (sloping(fine) >= (fine < 0)).all()

# %% after cell-22
assert round(60_000 * 784 / 1e6) == 47 and (784 + 1) * 10 == 7850
assert shift_error[np.asarray, 0] < 10 and shift_error[np.asarray, 3] > 50
assert all(shift_error[centred, pixels] < 11 for pixels in SHIFTS)
