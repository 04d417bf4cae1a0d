# %% after class-scores-demo-1
assert 0.34 < error(averages, no_bias, held) < 0.4
assert set(np.argsort(np.bincount(answers))[-2:]) == {0, 8}
assert set(np.argsort(averages.sum(axis=0))[-2:]) == {0, 8}

# %% after mean-cross-entropy-demo-1
assert len(sizes) == 21 and marks[0] > min(marks) < marks[-1] and averages.size + 10 == 7850

# %% after linear-gradient-demo-1
assert slopes[406, 0] > 0 and np.isclose(slopes[406, 0], (above - below) / 2e-3, atol=1e-5)

# %% after descend-batches-demo-1
assert 0.08 < error(W, b, held) < 0.11

# %% after fit-templates-demo-2
assert abs(error(my_W, my_b, test) - 0.0767) < 0.003
assert round(np.sqrt(0.0767 * (1 - 0.0767) / 10_000), 3) == 0.003
