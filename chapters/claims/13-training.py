# %% after healthy-figure
assert round(np.log(3), 3) == 1.099 and round(np.log(10), 3) == 2.303
assert abs(well[0, 0, 0] - np.log(3)) < 0.1 and well[0, -1, 0] < well[1, -1, 0] < 0.15

# %% after one-batch
assert one_batch_test(start, spirals, 0.1) < 0.05

# %% after spoil
wide = network.initial_weights(50, 20_000, 3)
a, z, _ = network.forward(wide, np.full((1, 50), 3.0))  # q = 9
assert np.allclose([np.mean(a**2), np.mean(z**2)], [18, 9], rtol=0.05)
assert count_dead(last, seen) == 30 and before > 10 and abs(after - np.log(3)) < 0.01
on = (network.forward(start, seen.X)[1] > 0).mean(axis=0)
assert np.isin(on, [0, 1]).mean() > 0.8
slow, sure = (train([size * w for w in start], spirals, 0.1)[-1] for size in (0.01, 100))
assert 0.2 < measure(slow, held_spirals)[0] < 1 and measure(sure, held_spirals)[0] > 3
for seed in range(20):
    assert count_dead(train(network.initial_weights(2, 30, 3, seed), seen, 0.1, 5)[-1], seen) > 27

# %% after rates
ends = {eps: at_rate(eps)[1][1, -1, 0] for eps in RATES}
dead = {eps: count_dead(at_rate(eps)[0], spirals) for eps in RATES}
assert max(ends[0.1], ends[0.3]) < 0.15 and ends[1] < 0.4 and 0.9 < ends[3] < 1.5
assert dead[0.1] == dead[0.3] == 0 and dead[1] > 3 and dead[3] > 25
for eps in RATES[:4]:
    assert "Too low" in by_rate(eps).says and (np.diff(at_rate(eps)[1][0, ::5, 0]) < 0).all()
others = [train(network.initial_weights(2, 30, 3, s), spirals, 1)[-1] for s in range(1, 21)]
assert sum(measure(w, held_spirals)[0] > 2 * ends[0.3] for w in others) >= 4

# %% after clinic
loss = {patient: examine(patient)[0][:, :, 0] for patient in PATIENTS}
found = {patient: [float(v.strip("%")) for v in examine(patient)[1].values()] for patient in loss}
assert loss["A"][0, -1] > 0.5 and loss["A"][1, -1] - loss["A"][0, -1] < 0.15 and found["A"][3] == 0
assert loss["A"][0, 30] - loss["A"][0, -1] < 0.03
assert found["B"][0] > 10 and found["B"][2] < 60 and found["B"][3] == 100
assert loss["C"][0, -1] < 0.1 and loss["C"][1, -1] > 0.6
assert (np.diff(loss["D"][0]) < 0).all() and found["D"][3] == 0
assert np.allclose(loss["E"], np.log(3), atol=0.01)
assert found["F"][1] < 0.3 and loss["F"][:, -1].min() > 1
assert found["G"][0] < 1.2 and np.diff(loss["G"][0]).max() > 0.2 and found["G"][3] > 80

# %% after valley
assert np.allclose(adam(lambda w: np.array([20, 0.02]), np.zeros(2), 1, 1)[1], -1)
assert np.allclose([0.1 * 20, 0.001 * 20**2], [2, 0.4])
for eps, out in (0.1, ""), (0.3, "plain."), (1, "plain, momentum."):
    assert in_the_valley("straight", eps, 100).says.partition("valley: ")[2] == out
straight, shallow, turned = (race(name, 0.1) for name in VALLEYS)
assert np.allclose(straight["Adam"], shallow["Adam"], atol=1e-3)
for runner in "plain", "momentum":
    assert np.allclose(straight[runner] @ TURN.T, turned[runner])
    assert np.linalg.norm(shallow[runner][-1]) > 2 * np.linalg.norm(straight[runner][-1])
assert np.linalg.norm(turned["Adam"][-1]) > 10 * np.linalg.norm(straight["Adam"][-1])
assert np.allclose(np.abs(np.diff(adam(lambda w: w, np.array([3, 2.0]), 0.1, 5, 0, 0).T)), 0.1)

# %% after digits
assert sum(w.size for w in digit_start) == 79_510 and digit_start[0].size == 78_400
tried = np.array(
    [
        [
            measure(train(digit_start, digits, eps, 5, adam=choice)[-1], held_digits)[1]
            for eps in row
        ]
        for choice, row in [(False, [0.01, 0.03, 0.1, 0.3]), (True, [0.001, 0.003, 0.01, 0.03])]
    ]
)
assert abs(tried[0].min() - tried[1].min()) < 0.01 and tried[1].max() < tried[0].max()

# %% after regularisers
x, t = spirals.X[:20], spirals.y[:20]
from lclib.gradcheck import check_gradient

nudged = [w + 0.1 for w in start]  # off the relu's corner
errors = check_gradient(lambda w: with_dropout(w, x, t, 0.5, np.random.default_rng(0)), nudged)
assert max(errors) < 1e-6

# %% after gaps
none, decay, strong_decay, dropout, strong_dropout, shifted = (
    regularised(remedy)[1] for remedy in REMEDIES
)
stop = none[1, :, 0].argmin()
assert none[0, -1, 1] == 0 and abs(none[1, -1, 1] - 9) < 1
assert 0.01 < none[1, -1, 0] - none[1, stop, 0] < 0.08 and none[1, stop, 1] > none[1, -1, 1] - 0.2
assert decay[1, -1, 0] < 0.8 * none[1, -1, 0] and decay[1, -1, 1] > 0.92 * none[1, -1, 1]
assert 0.3 < none[1, -1, 1] - dropout[1, -1, 1] < 2
gap = {remedy: np.ptp(regularised(remedy)[1][:, -1, 0]) for remedy in REMEDIES}
assert min(gap, key=gap.get) == "weight decay, λ = 0.03"
for strong in strong_decay, strong_dropout:
    assert strong[0, -1, 0] > 0.25 and strong[1, -1, 1] > none[1, -1, 1]
assert 0.5 < shifted[1, -1, 1] / none[1, -1, 1] < 0.667
assert round(100 * np.sqrt(0.09 * 0.91 / 5000), 1) == 0.4

# %% after convolve-figure
maps = [convolve(each, edge) for each in pair]
assert digits.y[7] == 3 and np.allclose(maps[0][:, 4:], maps[1][:, :-4]) and 32 * 5 * 5 == 800
