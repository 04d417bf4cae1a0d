# %% after cell-05
assert (
    mnist_train.X.shape == (60_000, 784)
    and len(mnist_test.X) == 10_000
    and len(unread_digits) == 1000
)
assert 0.28 < digit_error[100] < 0.37 and 0.024 < digit_error[60_000] < 0.036
assert all(name[-1] == str(unread_labels[i]) for name, i in READ.items())
assert (
    mnist_train.y[closest_rows[8, 100][0]] != 7 and mnist_train.y[closest_rows[8, 60_000][0]] == 7
)
assert all(mnist_train.y[closest_rows[30, n][0]] != 4 for n in STORED)

# %% after cell-08
five, classes = np.array([[1, 2], [2, 0], [3, 1], [0, 3], [4, 1]]), np.array([0, 1, 1, 0, 1])
assert list(((five - 1) ** 2).sum(axis=1)) == [1, 2, 4, 5, 9]
coin = np.random.default_rng(0)
answers = [{knn(five, classes, np.ones(2), k, coin) for _ in range(40)} for k in range(1, 6)]
assert answers == [{0}, {0, 1}, {1}, {0, 1}, {1}]

# %% after cell-13
assert all(moon_errors[k][0] > moon_errors[k][1] for k in (45, 75, 105))
assert moon_errors[1][0] == 0 and 18 < moon_errors[1][1] < 22
assert min(VOTERS, key=lambda k: moon_errors[k][1]) in (9, 15, 25)
assert all(10 < moon_errors[k][1] < 12 for k in (9, 15, 25)) and moon_errors[105][1] > 22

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
