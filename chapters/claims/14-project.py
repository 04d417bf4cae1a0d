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
(_, linear_within), (net_overall, net_within) = areas(False, True)
assert (
    round(linear_within, 2) == 0.59
    and net_overall < 0.55
    and 0 < linear_within - net_within < 0.035
)
assert np.isclose(
    within_months(t_valid, p_valid, np.zeros(len(valid))), metrics.roc_auc(t_valid, p_valid)
)
# A calendar alone does as well on the shuffle, and `duration` alone does better.
t, _, month = trial(False, False)
assert abs(metrics.roc_auc(t, YES_RATE[month]) - 0.75) < 0.01
assert metrics.roc_auc(t_mixed, shuffled[cut:]["duration"]) > 0.8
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

# %% after last-month
assert abs(profit(t_valid, p_manager, 0.2) - curve[20]) < 0.2
assert may.mean() > 0.6 and t_valid[may].mean() < 0.1
for p in p_valid, p_manager:
    assert np.mean(p[may] >= 0.2) < 0.05
    assert profit(t_valid[~may], p[~may], 0.2) < profit(t_valid[~may], p[~may], 0) - 1

# %% after confounder-explorer
assert "from 11 points to 1." in on_trial("default unknown", True).says  # 10%, 21% and 11%
assert (old.sum(), (old & ~may).sum()) == (454, 434) and called[~may].mean() > 0.55
assert 1.9 < t_valid[old].mean() / t_valid[~old].mean() < 2.2
theirs, others, matched = three_shares("over 60")
assert theirs > 0.55 and others < 0.25 and abs(theirs - matched) < 0.05
assert np.abs(monthly(old, called)[1] - monthly(~old, called)[1]).max() < 0.15
theirs, others, matched = three_shares("default unknown")
assert theirs < others / 2 and matched - theirs < 0.02
assert may[FINDINGS["default unknown"][0]].mean() > 0.9
again = FINDINGS["said yes last time"][0]
assert (monthly(again, t_valid)[1] > monthly(~again, t_valid)[1]).all()
theirs, others, matched = three_shares("said yes last time")
assert theirs - matched > 0.25

# %% after change-age
young_twins = valid.copy()
young_twins["age"] = 30
assert 0 < np.mean(forecast(train, young_twins, USABLE) >= 0.2) - share < 0.04 and years == 70
ageless = forecast(train, valid, [name for name in USABLE if name != "age"]) >= 0.2
assert abs(ageless[old].mean() - called[old].mean()) < 0.03 and "retired" in past["job"]

# %% after net-figure
linear_all, net_all, linear_fewer, net_fewer = CONTEST
assert np.ptp(medians) < 0.04 and medians[1] < medians[0] and medians[3] < medians[2]
assert abs(np.median(linear_fewer[:, 1]) - np.median(net_fewer[:, 1])) < 0.15
assert np.ptp(net_all[:, 1]) > 1 and net_all[:, 1].max() < np.median(net_fewer[:, 1])
assert CONTEST[1:, :, 1].max() < linear_all[:, 1].min()
assert np.mean(trial(False, True)[1][1][~may] >= 0.2) < called[~may].mean() / 2
assert len(np.unique(past[CLOCKS])) == len(MONTHS) and both_jobs(p_manager)[0] == 0.5
X_train, X_valid = encode(train, train, USABLE), encode(valid, train, USABLE)
for change in {"learning_rate": 1 / 3}, {"weight_decay": 1e-3}:
    nets = [MODELS[1](**SETTINGS | change, seed=i).fit(X_train, train["y"]) for i in range(3)]
    earned = [profit(t_valid, net.predict_proba(X_valid)[:, 1], 0.2) for net in nets]
    assert np.median(earned) < np.median(net_fewer[:, 1]) - 0.5

# %% after fade-explorer
assert [past["month"][end == MONTH][0] for end in ENDS.values()] == ["dec", "apr", "jun", "aug"]
stale, middle, fresh = ([p[AUTUMN] for p in frozen_at(end)] for end in (6, 8, 12))
call_all = 50 * t_autumn.mean() - 10
for ps in zip(stale, middle, fresh):
    order = [within_months(t_autumn, p, MONTH[AUTUMN]) for p in ps]
    assert order[0] < 0.56 and abs(order[1] - order[2]) < 0.04 and abs(order[2] - 0.64) < 0.015
    assert np.mean(ps[0] >= 0.2) < 0.01 and np.mean(ps[1] >= 0.2) < 0.85
    assert np.mean(ps[2] >= 0.2) > 0.95 and -0.3 < profit(t_autumn, ps[2], 0.2) - call_all < 0.05
    assert profit(t_autumn, ps[1], 0.2) < profit(t_autumn, ps[2], 0.2) - 1
assert past["month"][MONTH == 4][0] == past["month"][MONTH == 14][0] == "oct"
october = by_month(frozen_at(12)[0])[14]
assert october > YES_RATE[14] + 0.2 and YES_RATE[4] > 0.6
unlucky = past[(MONTH <= 12) & (MONTH != 4)]
assert YES_RATE[14] < forecast(unlucky, past[MONTH == 14], USABLE).mean() < october - 0.15
few = np.random.default_rng(0).permutation(past[MONTH <= 12])[: np.sum(MONTH <= 6)]
assert abs(profit(t_autumn, forecast(few, past[AUTUMN], USABLE), 0.2) - call_all) < 0.3

# %% after test-baseline
assert np.allclose([profit(t_test, p_test, each) for each in (0, 0.2)], 16, atol=0.2)
assert 5.5 < 16 / curve[20] < 6 and round(t_test.mean(), 2) == 0.52
assert say_yes(top) == "79% ± 4% say yes"

# %% after one-line-rule
assert say_yes(loyal) == "77% ± 3% say yes" and loyal[top].mean() > 0.99
assert (round(again.mean(), 2), round(loyal.mean(), 2)) == (0.07, 0.31)
assert abs(ours - 0.73) < 0.006 and round(its, 2) == 0.66
assert abs(metrics.roc_auc(t_test, p_test) - 0.67) < 0.006
assert its - within_months(t_valid, 1.0 * again, SEASON) > 0.8 * (ours - linear_within)
assert min(t_test[test["month"] == name].mean() for name in np.unique(test["month"])) > 0.4
assert within_months(t_test[~loyal], p_test[~loyal], test["month"][~loyal]) > 0.6
two_columns = 2.0 * loyal + (test["contact"] == "cellular")
assert round(within_months(t_test, two_columns, test["month"]), 2) == 0.71
# The model's lead over the rule is not the luck of these 2,058 clients.
for draw in np.random.default_rng(0).integers(len(test), size=(20, len(test))):
    both = [
        within_months(t_test[draw], p[draw], test["month"][draw]) for p in (p_test, 1.0 * loyal)
    ]
    assert both[0] > both[1] + 0.03
