# %% after cell-05
assert sum(p.size for p in network.initial_weights(784, 100, 10)) == 79_510
for x, expected in [(3, [1.8, 0.6, 2.4, 1.2]), (-3, [0, 0, 0, 0.2])]:
    graph = tiny_net(x)
    grads = send_back(graph, [(v, u) for v in reversed(graph) for u in graph[v][3]])
    nudged = gradcheck.numerical_gradient(
        lambda p, x=x: tiny_net(x, *p)["L"][2], [0.8, -0.4, 0.5, 0.6]
    )
    assert np.allclose([[grads[v] for v in ("w₁", "b₁", "w₂", "b₂")], nudged], expected)
assert "1.2 × 2 = 2.4" in both_passes(7, 3).says

# %% after cell-08
assert [in_order(5, program).numbers["reported for w"] for program in PROGRAMS] == [-18, 6, -24]
assert np.isclose(in_order(5, "right order").numbers["found by nudging w"], -18)
assert [node[2] for node in shared_graph(-1).values()] == [-1, -2, 4, 2, 4.5]

# %% after cell-14
assert all("Nudging agrees" in learning(epoch).says for epoch in (0, 40, 300))
assert np.mean(network.forward(your_run()[-1][0], X)[2].argmax(axis=1) == labels) > 0.96
assert your_run()[-1][1] < your_run()[0][1] / 3


# %% after cell-23
def off(delta, kind=np.float64, kink=0.0):
    return np.abs(differences(delta, kind, kink) - TRUE_SLOPE)


assert np.allclose(off(1e-2) / off(1e-3), [10, 100], rtol=0.05)
assert 5e-7 < min(NUDGES, key=lambda delta: off(delta)[1]) < 2e-5
assert off(1e-5)[1] < 1e-10 and off(1e-14)[1] > 1e-5
assert min(off(delta, np.float32)[1] for delta in NUDGES) > 1e-7
assert off(1e-2, kink=0.5)[1] > 0.1 and off(1e-5, kink=0.5)[1] < 1e-10
assert np.allclose(off(1e-2), PROMISED[:, 12], rtol=0.02)
assert int(by_step(1e-6, np.float64, 0.0).says.split()[5]) >= 8  # correct digits
assert "rounding" in by_step(1e-12, np.float64, 0.0).says
assert "bend" in by_step(1e-2, np.float64, 0.0).says

# %% after cell-26
assert max(automatic) < 1e-12

# %% after cell-28
assert 0.9e-12 < 0.25**20 < 1e-12 and 1e-13 < DEEP["sigmoid", 1][1][0] < 1e-12
assert all(DEEP["sigmoid", c][1][0] < 0.01 for c in SCALES.values())
assert all(0.2 < size < 1 for size in DEEP["sigmoid", 1][0][1:])
assert [c for c in SCALES.values() if 0.01 < DEEP["relu", c][1][0] < 100] == [np.sqrt(2)]
assert np.isclose(DEEP["relu", 1][1][0] ** (1 / 20), 0.5**0.5, rtol=0.1)
assert 0.05 < DEEP["tanh", 1][1][0] < 1
assert np.isclose(network.initial_weights(784, 100, 10)[0].std(), np.sqrt(2 / 784), rtol=0.02)
assert np.isclose(network.initial_weights(784, 100, 10)[2].std(), np.sqrt(1 / 100), rtol=0.06)
for seed in range(1, 21):
    assert through_layers(Tensor.sigmoid, 4, seed)[1][0] < 1e-3
    assert 0.2 < through_layers(Tensor.relu, np.sqrt(2), seed)[1][0] < 5
