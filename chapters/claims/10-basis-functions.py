# %% after cell-03
for name in FAMILIES:
    ahead, behind = (family_values(name, X_WIDE + h, FIVE_CENTRES, 0.2) for h in (1e-6, -1e-6))
    exact = family_values(name, X_WIDE, FIVE_CENTRES, 0.2, derivative=True)
    assert np.allclose((ahead - behind) / 2e-6, exact, atol=1e-6)
far = {
    name: np.array([r[1:] for r in family_scene(name, 0.2, 2.0).table.rows]) for name in FAMILIES
}
assert not far["Gaussian"].any() and far["polynomial"][:, 4].tolist() == [32, 80]
assert np.allclose(far["sigmoid"], [[1], [0]], atol=0.05)
assert np.allclose(far["softplus"][1], 5, atol=0.05)
for name in FAMILIES:  # every dot is on its chart
    for slope, (low, high) in enumerate(REACH[name]):
        dots = family_values(name, np.arange(-8, 9) / 4, FIVE_CENTRES, 0.1, bool(slope))
        assert low <= dots.min() and dots.max() <= high
assert "values here, one exceeds" in family_scene("Gaussian", 0.1, 0.0).says

# %% after cell-06
assert all(sum_of_parts(name, 6).numbers["training error"] < 0.03 for name in FAMILIES)

# %% after cell-08
bump = basis.gaussian([-1, 0, 1], [0], 0.5).ravel()
assert bump.round(3).tolist() == [0.135, 1, 0.135] and round(2 * bump[0] - 1, 2) == -0.73
assert round(0.5 * np.sqrt(2 * np.log(2)), 2) == 0.59

# %% after cell-12
settled = LinearClassifier(weight_decay=1e-3, epochs=200).fit(*spiral)
assert trapped.sum() > 1 and 0.5 < plain.score(*spiral) < 0.6
assert abs(plain.objective(*spiral) - settled.objective(*spiral)) < 1e-3

# %% after your-features
assert features_scene(100).numbers["validation"] == f"{lifted.score(Phi_held, held_out.y):.1%}"

# %% after cell-17
assert lifted.score(Phi, spiral.y) > 0.98 and lifted.score(Phi_held, held_out.y) > 0.98
read = Phi @ lifted.weights_[:, 1]
assert read[spiral.y == 1].mean() > 0 > read[spiral.y != 1].mean()

# %% after cell-20
best_of = {g: max(on_grids[g, rho][2] for rho in GRID_WIDTHS) for g in GRID_SIZES}
assert best_of[3] < 80 and best_of[4] > 95 and best_of[6] > 98
assert on_grids[10, 0.025][2] < 75 and on_grids[10, 0.8][2] < 75
for g in 4, 6, 10:
    assert 0.35 < max(GRID_WIDTHS, key=lambda rho, g=g: on_grids[g, rho][2]) / (2 / g) < 0.65
for seed in range(2, 22):
    draw = datasets.spirals(300, seed=seed)
    for g, rho, (low, high) in (3, 0.4, (0.6, 0.8)), (4, 0.2, (0.93, 1)):
        model = LinearClassifier(**SETTINGS).fit(basis.gaussian_grid(draw.X, g, rho), draw.y)
        assert low < model.score(basis.gaussian_grid(held_out.X, g, rho), held_out.y) < high
broad = basis.gaussian_grid(spiral.X, 10, 0.8)
calm = LinearClassifier(weight_decay=1e-3, epochs=300, learning_rate=0.1).fit(broad, spiral.y)
assert calm.score(broad, spiral.y) < 0.9
assert calm.objective(broad, spiral.y) < on_grids[10, 0.8][0].objective(broad, spiral.y) - 0.1
exact_fits = [least_squares(broad, spiral.y == j, 1e-8) for j in range(3)]
assert np.mean(np.argmax([broad @ w + b for w, b in exact_fits], axis=0) == spiral.y) > 0.97
assert np.abs(exact_fits[0][0]).max() > 100

# %% after cell-23
cube = basis.gaussian_grid(PADDED[:, :3], 10, 0.2)
W_cube = np.linalg.solve(cube[:300].T @ cube[:300] + 0.1 * np.eye(1000), cube[:300].T)
assert np.allclose(cube @ (W_cube @ np.eye(3)[spiral.y]), padded_fits[3][0], atol=1e-6)
assert TRAINING.min() > 99 and VALIDATION[0] > 98 and 67 < VALIDATION[4] < 73
assert 46 < VALIDATION[8] < 54 and padded_fits[10][2] > 5 * 0.2
assert round(784 * np.log10(2)) == 236 and 80e6 < 787 * 786 * 785 / 6 < 81e6
assert 4 * 10**10 == 40e9 and 320 * 200 == 64_000
for seed in range(2, 22):
    draw, K = datasets.spirals(300, seed=seed), np.ones((900, 300))
    noise = np.random.default_rng(seed).uniform(-1, 1, (900, 4))
    for column in np.hstack([np.vstack([draw.X, held_out.X]), noise]).T:
        along = basis.gaussian(column, basis.grid_centres(10), 0.2)
        K *= along @ along[:300].T
    outputs = K[300:] @ np.linalg.solve(K[:300] + 0.1 * np.eye(300), np.eye(3)[draw.y])
    assert 0.6 < np.mean(outputs.argmax(axis=1) == held_out.y) < 0.78

# %% after bumps-on-digits
from lclib import TwoLayerNet

rivals = LinearClassifier(learning_rate=0.1, epochs=50), TwoLayerNet(learning_rate=0.2, epochs=40)
flat, layered = (1 - m.fit(seen, digits.y[:2000]).score(unseen, digits.y[-5000:]) for m in rivals)
assert 0.09 < flat < 0.11 and wrong.mean() < 0.05 < layered and 60_000**2 == 3.6e9
