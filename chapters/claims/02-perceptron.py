# %% after cell-03
def by_hand_mistakes(angle, b):
    return by_hand(angle, b).numbers["mistakes"]


assert by_hand_mistakes(50, -0.4) == 0 and by_hand_mistakes(230, 0.4) == 30
assert min(by_hand_mistakes(angle, 0.0) for angle in range(0, 360, 10)) > 0

# %% after cell-05
ABC, w_table, rows = np.array([[2, 2, 1], [1, -1, 1], [-1, 1, 1]]), np.zeros(3), []
for i, target in [(1, -1), (0, 1), (2, -1)]:
    w_table = w_table + target * ABC[i]
    rows.append([*w_table, *(ABC @ w_table)])
assert rows == [[-1, 1, -1, -1, -3, 1], [1, 3, 0, 8, -2, 2], [2, 2, -1, 7, -1, -1]]

# %% after cell-12
for rate in 0.25, 1.0:  # the slider ends where both runs do
    assert len(walk(rate)[0]) == 8 and walk(rate)[1][-1] == 0 and np.abs(walk(rate)[0]).max() < 1.39
    assert all("ringed" in one_update(moment, rate).says for moment in list(MOVES.values())[:-1])
assert np.diff(walk(1.0)[1]).max() > 0
assert sum("leaves it wrong" in one_update((tau, "add"), 0.25).says for tau in range(7)) >= 3

# %% after cell-10
assert np.allclose(
    perceptron(X, s, np.zeros(2), 0.25, 20), perceptron(X, s, np.zeros(2), 1, 20) / 4
)

# %% after cell-15
for each in tries:
    steps, lengths = np.arange(len(each)), np.linalg.norm(each, axis=1)
    assert (each @ u >= steps * gamma - 1e-9).all() and (lengths <= np.sqrt(steps) * R + 1e-9).all()

# %% after cell-18
assert all(gap_counts[g].max() <= gap_bounds[g] for g in MARGINS)
assert (
    4 < gap_counts[0.005].mean() / gap_counts[0.5].mean() < 15
    and gap_bounds[0.005] > 5000 * gap_bounds[0.5]
)
angles = {g: np.ptp([np.arctan2(*p[-1]) for p in gap_paths[g]]) for g in MARGINS}
assert angles[0.5] > 10 * angles[0.005]
assert len(perceptron(np.eye(50), -np.ones(50), np.zeros(50))) - 1 == 50


def mean_updates(margin, draw):
    points, classes = datasets.separable(200, margin=margin, seed=draw)
    runs = [perceptron(points, 2 * classes - 1, np.zeros(2), seed=seed) for seed in range(8)]
    return np.mean([len(each) - 1 for each in runs])


slowdown = np.median([mean_updates(0.005, draw) / mean_updates(0.5, draw) for draw in range(20)])
assert 15 < slowdown < 30
assert round(gap_counts[0.005].mean() / gap_counts[0.5].mean(), -1) == 10

# %% after cell-23
assert xor_run(phi)[1][-1] == 0 and 0 < xor_run(raw)[1].min() < xor_run(raw)[1][-1]
assert xor_run(lambda X: np.column_stack([raw(X), X[:, 0] ** 2]))[1].min() > 0
assert xor_run(lambda X: np.column_stack([X, np.abs(X.sum(axis=1)), X[:, 0] ** 0]))[1][-1] <= 1
at_its_best, product_leads = 0, 0
for draw in range(20):
    points, classes = datasets.xor(60, noise=0.3, seed=draw)
    lines = perceptron(raw(points), 2 * classes - 1, np.zeros(3), max_updates=30)
    mistakes = ((lines @ raw(points).T >= 0) != classes).sum(axis=1)
    at_its_best += mistakes[-1] == mistakes.min()
    product_leads += (-perceptron(phi(points), 2 * classes - 1, np.zeros(4))[-1]).argmax() == 2
assert at_its_best <= 4 and product_leads >= 18
assert np.abs(xor_run(phi)[0][-1]).argmax() == 2 and len(xor_run(phi)[0]) < 8
