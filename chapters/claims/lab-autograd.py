# %% after notes
from lclib.autograd import Tensor

given = {name: Tensor(VALUES[name]) for name in "wxt"}
given["a"] = given["w"] * given["x"]
given["r"] = given["a"] + given["t"]
given["L"] = given["r"] * given["r"]
given["L"].backward()
assert {name: node.value for name, node in given.items()} == VALUES
told = {name: grad for _, _, known, _ in STORY for name, grad in known.items()}
assert {name: node.grad for name, node in given.items()} == told

# %% after scalar-tanh-demo-1
assert np.isclose(nudged(neuron, 0.5), 2 * 1 * neuron(0.5)[-1].links[0][1])

# %% after send-gradients-demo-1
assert np.isclose(nodes[0].grad, nudged(neuron, 0.5))

# %% after send-gradients-demo-2
assert w.grad == 2 and np.isclose(nudged(fork, -1), -6) and y.links[0][0].grad == -3

# %% after inputs-first-demo-1
assert w.grad == -6

# %% after inputs-first-demo-3
assert math.dist(path[-1], basket) < 0.05 and (len(path) - 1) * 0.05 == 2

# %% after scalar-net-demo-1
assert abs(hidden[1][0].grad) < abs(hidden[0][0].grad) / 100

# %% after starts
mistaken = {k: np.mean(np.sign(coil_scores(*coil_run(k)[-1], COIL)) != ARM) for k in (0.1, 2)}
assert mistaken[0.1] > 0.25 and mistaken[2] < 0.03
(first, _), *_, (last, _) = coil_run(50)
assert np.linalg.norm(last - first) < 0.05 * np.linalg.norm(first)

# %% after fit-scalar-net-demo-2
assert max(curves["my own"][-1], curves["tanh"][-1]) < 0.1
