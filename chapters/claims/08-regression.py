# %% after cell-03
assert np.allclose(BEST_WB, [-1.5, 0.7], atol=0.03)
assert "as near" in line_by_hand(-1.5, 0.7).says
assert line_error(np.array([-2, 0.95])) < line_error(np.array([-2, 0.7]))
slope_first = x_eleven @ t_eleven / (x_eleven @ x_eleven)
one_round = np.array([slope_first, np.mean(t_eleven - slope_first * x_eleven)])
assert line_error(one_round) > line_error(BEST_WB) + 0.3

# %% after cell-05
Phi_3, t_3 = np.array([[1, 0], [1, 1], [1, 2]]), np.array([1, 2, 6])
assert (Phi_3.T @ Phi_3).tolist() == [[3, 3], [3, 5]] and (Phi_3.T @ t_3).tolist() == [9, 14]
r_3 = Phi_3 @ [0.5, 2.5] - t_3
assert r_3.tolist() == [-0.5, 1, -0.5] and r_3 @ r_3 / 2 == 0.75 and not (Phi_3.T @ r_3).any()

# %% after cell-10
wild, wild_training, wild_test = fit_and_errors(10)
factors = [fit_and_errors(10, seed=s)[2] / fit_and_errors(3, seed=s)[2] for s in range(200)]
assert round(np.median(factors)) == 6 and min(factors) > 1
assert 0.15 < np.mean(np.array(factors) > 17.5) < 0.25
assert wild_training < 1e-12 and 17 < wild_test / fit_and_errors(3)[2] < 18
assert wild_test > fit_and_errors(0)[2] and 1e6 < np.abs(wild[1:]).max() < 1e7
assert (np.diff(np.sign(wild[1:])) != 0).all()
assert abs(np.mean((np.sin(2 * np.pi * x_fresh) - t_fresh) ** 2) - 0.0625) < 0.004

# %% after cell-13
assert all((np.diff([fit[1] for fit in by_degree(n)]) < 1e-12).all() for n in SIZES)
assert by_degree(300)[10][2] < by_degree(300)[3][2] < 0.08 and by_degree(300)[1][2] > 0.25
assert abs(by_degree(300)[10][1] - by_degree(300)[10][2]) < 0.01
assert all(
    fit_and_errors(10, 300, seed=s)[2] < fit_and_errors(3, 300, seed=s)[2] for s in range(20)
)
assert "below the chart" in degree_scene(10, 11).says

# %% after cell-16
assert 5e7 < conditions[0] < 3e8 and not misses[0, 0] < 1e-5 and misses[0, 1] < 1e-6
assert np.nanmin(misses[shifts >= 2, :2]) > 0.02 and misses[:, 2].max() < 1e-12
assert 20 < np.linalg.cond(np.polynomial.chebyshev.chebvander(2 * x_eleven - 1, 10)) < 28

# %% after cell-19
assert np.allclose(ridge(Phi_3, t_3, 3), [2, 1])
A = powers(x_eleven, 10)
assert np.allclose(ridge(A, t_eleven + 100, 1) - ridge(A, t_eleven, 1), 100 * np.eye(11)[0])
assert np.ptp(A @ np.linalg.solve(np.eye(11) + A.T @ A, A.T @ np.full(11, 100))) > 10
halved = np.linalg.solve(0.5 * np.eye(11) + A.T @ A, A.T @ t_eleven)
assert np.allclose(2 * A.T @ (A @ halved - t_eleven) + halved, 0)

# %% after cell-22
thetas, training, test = zip(*by_lambda(10, 11))
assert 2e-4 < LAMBDAS[np.argmin(test)] < 4e-3 and test[10] < fit_and_errors(3)[2]
assert (np.diff(training) > 0).all() and np.abs(thetas[10][1:]).max() < 15
assert test[0] < wild_test / 10 and "Overfitting" in lambda_scene(LAMBDAS[0], 10, 11).says
assert by_lambda(10, 100)[0][2] < 0.075 and "Underfitting" in lambda_scene(1, 10, 11).says
assert np.allclose(A @ ridge(A, t_eleven, 1e9), t_eleven.mean())


def test_error(degree, seed, lam=0.0):
    return fit_and_errors(degree, 11, lambda Phi, t: ridge(Phi, t, lam), seed)[2]


assert 1 < np.median([test_error(10, s, 1e-3) / test_error(3, s) for s in range(20)]) < 1.2
assert np.median([test_error(10, s, 1e-8) / test_error(10, s) for s in range(20)]) < 0.3
assert min(fit[2] for fit in by_lambda(1, 11)) > 0.25

# %% after cell-24
_, stretch, Vt = np.linalg.svd(A)
assert 15 < stretch[0] ** 2 < 25 and 3e-16 < stretch[-1] ** 2 < 3e-15
shrunk = stretch**2 / (stretch**2 + 0.01) * (Vt @ np.linalg.solve(A, t_eleven))
direct = np.linalg.solve(A.T @ A + 0.01 * np.eye(11), A.T @ t_eleven)
assert np.allclose(Vt @ direct, shrunk, atol=1e-5)

# %% after cell-27
totals = {lam: [sum(over_repeats(p, lam)[2:]) + NOISE for p in DEGREES] for lam in (0, 1e-3, 1)}
assert np.argmin(totals[0]) == 3 and max(totals[0]) < 1  # every bar fits its chart
assert over_repeats(10, 0)[2] < 1e-4 < over_repeats(3, 0)[2] < 0.01
assert over_repeats(10, 1e-3)[3] < over_repeats(10, 0)[3] / 20 and over_repeats(10, 1e-3)[2] < 0.01
assert totals[1][10] > 3 * totals[1e-3][10]
assert [repeats_scene(p, 0).says[:8] for p in (1, 3, 10)] == ["Bias out", "Bias and", "Variance"]
simulated = np.mean([test_error(10, seed, lam=1e-3) for seed in range(200)])
assert abs(simulated - totals[1e-3][10]) < 0.006
assert np.isclose(np.mean((np.array([0.6, 1]) - 1) ** 2) + NOISE, 0.1425)
