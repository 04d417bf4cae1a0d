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
def mistake_counts(eps):
    return [one_update(step, eps).numbers["mistakes"] for step in range(len(walk_runs[eps]) + 1)]


assert np.diff(mistake_counts(1.0)).max() > 0 and mistake_counts(1.0)[-1] == 0
assert any(one_update(i, 0.25).numbers["s·a after"] < 0 for i in range(len(walk_runs[0.25])))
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

# %% after cell-23
assert xor_wrong[phi][-1] == 0 and 0 < xor_wrong[raw].min() < xor_wrong[raw][-1]
assert np.abs(lifted[-1]).argmax() == 2 and lifted[-1, 2] < 0
