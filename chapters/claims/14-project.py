# %% after lock-away
assert (len(past), len(test)) == (39_130, 2058) and len(new_years) == 2
assert (past["month"][0], past["month"][-1], test["month"][-1]) == ("may", "dec", "nov")

# %% after closer-look
assert 0.24 < unknown.any(axis=1).mean() < 0.28 and round(past["pdays"].mean()) == 979
assert len(np.unique(past["job"])) == 12 and not any((past[name] == "").any() for name in texts)
by_default = {x: np.mean(past["y"][past["default"] == x] == "yes") for x in ("unknown", "no")}
assert 0.4 < by_default["unknown"] / by_default["no"] < 0.55
assert round((past["pdays"] == 999).mean(), 2) == 0.98
assert ((past["pdays"] == 999) & (past["poutcome"] == "failure")).sum() > 2000

# %% after baseline-score
accuracy = np.mean((p_leaky >= 0.5) == t_mixed)
assert abs(accuracy - 0.92) < 0.005 and 0.012 < accuracy - np.mean(~t_mixed) < 0.018
assert 0.3 < metrics.precision_recall(t_mixed, p_leaky >= 0.5)[1] < 0.37

# %% after roc-explorer
eight = EIGHT["as in the table"]
assert metrics.confusion_matrix(T_EIGHT, eight >= 0.6).tolist() == [[3, 2], [1, 2]]
assert np.allclose([metrics.roc_auc(T_EIGHT, p) for p in (eight, EIGHT["halved"])], 11 / 15)
assert round(metrics.average_precision(T_EIGHT, eight), 2) == 0.72
assert np.allclose(EIGHT["halved"], eight / 2) and metrics.roc_auc(T_EIGHT, EIGHT["perfect"]) == 1

# %% after split-by-time
assert abs(area - 0.94) < 0.006 and valid["month"][0] == "may"
assert abs(metrics.roc_auc(t_mixed, p_mixed) - 0.75) < 0.01
assert abs(metrics.roc_auc(t_valid, p_valid) - 0.75) < 0.01
assert 2.8 < t_valid.mean() / np.mean(train["y"] == "yes") < 3.4
assert valid["euribor3m"].mean() < train["euribor3m"].mean() / 3
assert new_years[1] - new_years[0] < new_years[0] / 2  # fewer calls in 2009


# %% after traps-explorer
def areas(leak, dated):
    t, forecasts, month = trial(leak, dated)
    return np.array([(metrics.roc_auc(t, p), within_months(t, p, month)) for p in forecasts])


assert np.allclose(areas(False, False), [0.75, 0.55], atol=0.025)
assert abs(areas(False, True)[0, 1] - 0.6) < 0.02 and areas(False, True)[1, 0] < 0.65
assert all((areas(True, dated) > areas(False, dated) + 0.05).all() for dated in (False, True))
assert np.allclose(trial(False, True)[1][0], p_valid, atol=1e-4)
assert YES_RATE[[0, -1]].round(2).tolist() == [0.03, 0.51]
assert [past["month"][j == MONTH][0] for j in TICKS] == ["may", "aug", "mar", "jul", "dec"]

# %% after calibration-figure
assert np.abs(np.subtract(*metrics.calibration(t_mixed, p_mixed)[:2])).max() < 0.055
assert abs(predicted[7] - 0.2) < 0.02 and abs(observed[7] - 0.3) < 0.03
assert (observed > predicted)[6:9].all() and observed[9] < predicted[9]

# %% after threshold-explorer
curve = np.array([profit(t_valid, p_valid, each) for each in THETAS])
assert abs(curve[0]) < 0.1 and abs(curve[20] - 2.7) < 0.12 and 1.8 < curve[20] / curve[50] < 2.4
assert 12 <= curve.argmax() <= 17 and curve.max() < 1.25 * curve[20]
assert decision(0.2, 10).numbers["accuracy"] < decision(0.5, 10).numbers["accuracy"]

# %% after by-group
called = p_valid >= 0.2
assert called[may & t_valid].mean() < 0.1 and "retired" in past["job"]
assert profit(t_valid[~may], p_valid[~may], 0.2) < profit(t_valid[~may], p_valid[~may], 0)
assert called[age > 60].mean() > 0.55 and called[age <= 60].mean() < 0.25

# %% after net-figure
linear_all, net_all, linear_fewer, net_fewer = CONTEST
assert np.allclose(np.median(linear_fewer, axis=0), np.median(net_fewer, axis=0), rtol=0.05)
assert np.ptp(net_all[:, 0]) > 0.1 > 5 * np.ptp(linear_all[:, 0])
assert (np.median(CONTEST[1:], axis=1) < linear_all.min(axis=0)).all()
assert len(np.unique(past[CLOCKS])) == len(MONTHS)

# %% after fade-explorer
assert [past["month"][end == MONTH][0] for end in ENDS.values()] == ["dec", "apr", "jun", "aug"]
old, middle, fresh = ([p[AUTUMN] for p in frozen_at(end)] for end in (6, 8, 12))
for ps in zip(old, middle, fresh):
    assert np.mean(ps[0] >= 0.2) < 0.01 and np.mean(ps[2] >= 0.2) > 0.95
    assert metrics.roc_auc(t_autumn, ps[0]) < 0.52
    assert profit(t_autumn, ps[1], 0.2) < profit(t_autumn, ps[2], 0.2) - 1
assert metrics.roc_auc(t_autumn, fresh[1]) > metrics.roc_auc(t_autumn, fresh[0])
assert abs(profit(t_autumn, fresh[1], 0.2) - profit(t_autumn, fresh[0], 0.2)) < 0.3
assert past["month"][MONTH == 4][0] == past["month"][MONTH == 14][0] == "oct"
assert by_month(frozen_at(12)[0])[14] > YES_RATE[14] + 0.2 and YES_RATE[4] > 0.6

# %% after test-baseline
assert np.allclose([profit(t_test, p_test, each) for each in (0, 0.2)], 16, atol=0.2)
assert 5.5 < 16 / curve[20] < 6 and round(t_test.mean(), 2) == 0.52
assert abs(np.mean(top) - 0.8) < 0.025 and round(margin, 2) == 0.04
assert metrics.roc_auc(t_test, p_test) < 0.72
