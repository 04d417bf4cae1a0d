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
curves, roughness = {}, {}
for setting in (0.05, 1e-4), (5, 1e-4), (0.0005, 1e-4), (0.05, 1):
    model, curves[setting] = (np.zeros((784, 10)), np.zeros(10)), []
    for start, stop in zip([0, *pauses], pauses):
        model = descend_batches(*model, *seen, batches[start:stop], *setting)
        curves[setting].append(mean_cross_entropy(*model, *held))
    roughness[setting] = np.diff(model[0], axis=0).std() / model[0].std()
    assert setting == (0.05, 1e-4) or error(*model, held) > error(W, b, held) + 0.02
assert max(curves[5, 1e-4]) > 10 * np.log(10) and (np.diff(curves[0.0005, 1e-4][-10:]) < 0).all()
assert max(roughness, key=roughness.get) == (5, 1e-4)
assert min(roughness, key=roughness.get) == (0.0005, 1e-4), roughness
assert np.ptp(curves[0.05, 1][-20:]) < 0.15 and min(curves[0.05, 1]) > 1.5

# %% after fit-templates-demo-2
assert abs(error(my_W, my_b, test) - 0.0767) < 0.003
assert round(np.sqrt(0.0767 * (1 - 0.0767) / 10_000), 3) == 0.003
