# %% after round-trip
assert one_y[one_label] < 0.9 and np.array_equal(one_dA1 != 0, one_z > 0)

# %% after starting-params-demo-1
assert len(held.X) == 2000 and sum(array.size for array in newborn) == 79_510

# %% after hidden-and-scores-demo-1
assert 0.4 < np.mean(hidden > 0) < 0.6 and 0.83 < misread(newborn, held) < 0.96

# %% after network-loss-demo-1
assert abs(network_loss(newborn, *held, 0) - np.log(10)) < 0.2 and costs[-1] > 10 * costs[0]

# %% after blame-the-units-demo-1
assert np.array_equal(at_scores < 0, np.eye(10)[held.y[:5]])
assert np.array_equal(at_units == 0, hidden == 0)

# %% after network-gradient-demo-1
assert race["random"][-1] < 10 and race["equal"][-1] > 50
assert np.allclose(nets["equal"][0], nets["equal"][0][:, :1])

# %% after slopes-by-nudging-demo-1
assert (places >= 6).tolist() == [[1, 1, 1, 1], [0, 1, 0, 1], [0, 0, 1, 1]]

# %% after roll-downhill-demo-1
assert 7 <= np.argmax(np.array(laps["μ = 0.9"]) <= laps["μ = 0"][-1]) <= 15
assert laps["μ = 0.999"][-1] > laps["μ = 0"][-1] and 0.999**250 > 0.75
strides = {}
for mu in 0, 0.9:
    net, speed, strides[mu] = newborn, rest, []
    for batches in np.random.default_rng(0).integers(15_000, size=(25, 10, 100)):
        strides[mu].append(100 * misread(net, held))
        for rows in batches:
            slopes = network_gradient(net, train.X[rows], train.y[rows], 1e-4)
            net, speed = roll_downhill(net, speed, slopes, 0.5, mu)
assert np.mean(strides[0][1:5]) > np.mean(laps["μ = 0.9"][1:5])
assert abs(np.mean(strides[0][-5:]) - np.mean(laps["μ = 0.9"][-5:])) < 1.5
assert np.mean(strides[0.9][-5:]) > np.mean(strides[0][-5:]) + 1

# %% after rates
assert (np.diff(run_at(0.001)[0]) < 0.5).all() and run_at(0.001)[0][-1] > 25
assert np.corrcoef(run_at(0.001)[1].ravel(), run_at(0.01)[1].ravel())[0, 1] > 0.9
assert run_at(0.001)[2] < 5 and run_at(2)[2] > 70

# %% after hold-a-contest-demo-1
assert (my_H, my_eps) == (100, 0.15) and (by_width.min(axis=1) < by_width[:, [0, -1]].T).all()

# %% after hold-a-contest-demo-3
assert 0.017 < my_error < 0.023 and history[-1] < 1
on_a_phone = fit_my_network(*some, np.random.default_rng(0), lambda _: None, **chosen)
assert 0.026 < misread(on_a_phone, test) < 0.036

# %% after hold-a-contest-demo-4
assert test.y[0] == 7 and (read == wanted).all() and abs(forged - test.X[0]).mean() < 0.1
