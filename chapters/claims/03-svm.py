# %% after cell-02
assert all(each.converged_ for each in lucky) and len(widest.support_) == 3

# %% after cell-05
assert "as wide as it can be" in by_turning(45, -0.06).says and round(widest.margin_, 2) == 0.46
assert (
    np.sum(
        s_gap * (X_gap @ unit_vector(45) - 0.06) < by_turning(45, -0.06).numbers["margin"] + 0.025
    )
    == 3
)
assert round(by_turning(45, -0.06).numbers["margin"], 2) == 0.45
assert "Slide" in by_turning(66, 0.12).says and abs(WIDEST - widest.margin_) < 5e-4
assert np.isclose(margin(X_gap, s_gap, widest.weights_, widest.bias_), widest.margin_)
on_average = (s_gap * (X_gap @ unit_vector(66) + 0.12)).mean()  # the two ways to break it
assert 10 <= np.sum(np.abs(X_gap @ unit_vector(66) + 0.12) < on_average) <= 14
assert "wrong" in by_turning(66, 0.36).says

# %% after cell-08
assert "shorter" in by_length(4.0, 60).says and "Not allowed" in by_length(2.2, 60).says
assert "nearly the SVM" in by_length(2.2, 45).says

# %% after cell-11
assert G.tolist() == [[-2, -2, -1], [1, -1, 1], [-1, 1, 1]]
assert np.allclose(v, [0.5, 0.5, -1], atol=1e-4) and np.isclose(model.margin_, 2**0.5)
assert np.allclose(multipliers, [1 / 4, 1 / 8, 1 / 8], atol=1e-4)
assert np.isclose((s_abc * (X_abc @ [2, 2] - 1)).min() / 8**0.5, 2**0.5 / 4)

# %% after cell-16
for name, (X_set, s_set) in SOFT_SETS.items():
    fits = [SVM(C).fit(X_set, s_set) for C in PRICES]
    for C, fit in zip(PRICES, fits):
        w_page, _, slack_page, _, support_page = soft_fit(name, C)
        assert np.allclose(w_page, fit.weights_, atol=1e-4)
        assert np.isclose(slack_page.mean(), fit.slack_.mean(), atol=1e-4)
        assert support_page.tolist() == fit.support_.tolist()
    assert (np.diff([fit.margin_ for fit in fits]) < 1e-6).all()
    assert len(fits[0].support_) > 0.8 * len(X_set) > 5 * len(fits[-1].support_)
    assert all(fit.slack_.mean() >= 1 - fit.score(X_set, s_set) for fit in fits)
dear, cheap = SVM(10_000).fit(*stray), SVM(10).fit(*stray)
assert not dear.slack_.any() and cheap.slack_[-1] > 1 and cheap.margin_ > 4 * dear.margin_

# The two ways to break it, by changing what the solver is given.
sound = solve_qp
solve_qp = lambda P, q, G, h: sound(P, q, G, 0 * h)  # noqa: E731
assert np.linalg.norm(svm(X, s, 10)[0]) < 1e-4
solve_qp = lambda P, q, G, h: sound(P, q * np.r_[1, 1, 1, np.where(s > 0, 10, 1)], G, h)  # noqa: E731
_, b_dear, slack_dear = svm(X, s, 10)
solve_qp = sound
assert b_dear > b and slack_dear[s > 0].max() < 1e-4 < slack[s > 0].max()

# %% after cell-19
assert 784 * 785 // 2 == 307_720 and np.allclose((multipliers * s_abc) @ X_abc, 0.5, atol=1e-4)
assert np.isclose(alpha.sum() - w @ w / 2, 10 * slack.mean() + w @ w / 2, atol=1e-4)
assert np.allclose(alpha[slack > 1e-4], 10 / 40, atol=1e-4)
assert np.allclose(alpha[s * (X @ w + b) > 1.001], 0, atol=1e-4)
kept = SVM(C=10 * len(model.support_) / 40).fit(X[model.support_], s[model.support_])
assert np.allclose(kept.weights_, w, atol=1e-4)
squares = np.column_stack([X[:, 0] ** 2, 2**0.5 * X[:, 0] * X[:, 1], X[:, 1] ** 2])
assert np.allclose(squares @ squares.T, (X @ X.T) ** 2)
assert np.allclose([*alpha, b], [*model.dual_, model.bias_], atol=1e-4)
assert [a - a**2 / 2 for a in (0.5, 1)] == [3 / 8, 1 / 2]

# %% after cell-22
narrow, middling, wide = (kernel_fit(width) for width in (0.05, 0.5, 4))
assert len(narrow[2]) >= 75 and narrow[1][0] == 0 and len(middling[2]) < 40
assert min(narrow[1][1], wide[1][1]) > 1.5 * middling[1][1]
alpha_dear, b_dear = svm_dual(kernel(X_moon, X_moon, 0.5), s_moon, 400_000)  # to break it
wrong = [
    100 * np.mean((kernel(Z, X_moon, 0.5) @ (alpha_dear * s_moon) + b_dear >= 0) != y)
    for Z, y in ((X_moon, y_moon), (X_fresh, y_fresh))
]
assert wrong[0] < 2 < middling[1][0] and 1.8 < wrong[1] / middling[1][1] < 2.4
