# %% after cell-03
share = {key: pairs[:, 1].mean() / pairs[:, 0].mean() for key, pairs in TRIALS.items()}
assert 0.27 < share[1, 10] < 0.33 and 0.77 < share[2, 10] < 0.83 and 0.93 < share[2, 100] < 1
assert all(abs(share[3, n] - 1) < 0.06 for n in HELD_SIZES)
assert abs(TRIALS[2, 10][:, 0].mean() / TRIALS[3, 10][:, 0].mean() - 1) < 0.04

# %% after cell-06
assert 0.24 < 100 * np.sqrt(0.076 * 0.924 / 10_000) < 0.27 and np.sqrt(0.25 / 100) == 0.05
assert 61.5 < lucky[100][99] < 63.5

# %% after cell-08
six = np.array([[1, 3], [2, 6], [4, 8]])
guesses = [np.delete(six, j, axis=0).mean() for j in range(3)]
by_hand = [np.mean((fold - guess) ** 2) for fold, guess in zip(six, guesses)]
assert guesses == [5, 4, 3] and by_hand == [10, 4, 13] and round(six.var(), 2) == 5.67

# %% after cell-13
loose, middling, stiff = (fold_errors(x_own, t_own, lam) for lam in (1e-8, 1e-3, 1))
assert middling.mean() < min(loose.mean(), stiff.mean()) and loose.max() > 10 * loose.min()
assert one_fold(loose.argmax() + 1, 1e-8).says.split("x = ")[1][:4] in ("0.00", "1.00")
assert np.isclose(one_fold(5, 1e-3).numbers["mean so far"], middling.mean())
typical = []
for seed in range(20):
    helds, _, e = zip(*runs(*datasets.sine(20, seed=seed), 1e-8, seed=seed))
    typical.append(max(e) > 10 * min(e) and bool({0, 19} & set(helds[np.argmax(e)])))
assert sum(typical) > 10

# %% after cell-18
assert np.allclose(searches[5][0], table) and np.ptp(WINNERS[5]) >= 2
assert TRUE_ERRORS[WINNERS[5]].max() < 1.15 * TRUE_ERRORS.min()
assert np.sum(TRUE_ERRORS[WINNERS[2]] > 1.5 * TRUE_ERRORS.min()) == 1
assert np.allclose(np.sort(search(20, 1)), np.sort(searches[20][0]))
winning = table[table.mean(axis=1).argmin()]
assert np.isclose(best, 1e-3) and np.allclose(
    [winning.mean(), test_error], [0.086, 0.066], atol=6e-4
)

# %% after twenty-searches
gaps = np.subtract(scores, truths)
assert gaps.std() > 2 * abs(gaps.mean()) and 5 <= np.sum(gaps > 0) <= 15
assert np.median(np.divide(truths, least)) < 1.05

# %% after costs
assert table.size + 1 == 46 and 6.7 < (10**3 * 5 + 1) / 24 / 30.4 < 7

# %% after cell-23
assert REPORTED[5000, True] > 93 and all(abs(REPORTED[d, False] - 50) < 5 for d in WIDTHS)
assert REPORTED[20, True] == REPORTED[20, False]
honest = [np.mean((STUDIES[d, False][0][0] >= 0) == STUDIES[d, False][0][1]) for d in WIDTHS]
assert (min(honest), max(honest)) == (0.36, 0.76) and "76%" in leak_scene(2000, False).says
assert max(np.abs(studies[0][0]).max() for studies in STUDIES.values()) < 5.5  # on the chart
