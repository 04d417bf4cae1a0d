# %% after healthy-figure
assert round(np.log(3), 3) == 1.099 and round(np.log(10), 3) == 2.303
assert abs(well[0, 0, 0] - np.log(3)) < 0.1 and well[0, -1, 0] < well[1, -1, 0] < 0.15

# %% after one-batch
assert one_batch_test(start, spirals, 0.1) == 12
lopsided = Dataset(spirals.X, (np.arange(300) < 30).astype(int))
deaf = train([np.zeros(shape) for shape in [(2, 30), 30, (30, 2), 2]], lopsided, 0.01)
entropy = -0.9 * np.log(0.9) - 0.1 * np.log(0.1)
assert np.allclose(
    [measure(deaf[i], lopsided)[0] for i in (0, -1)], [np.log(2), entropy], atol=1e-3
)
assert (round(np.log(2), 2), round(entropy, 2)) == (0.69, 0.33)

# %% after spoil
wide = network.initial_weights(50, 20_000, 3)
a, z, _ = network.forward(wide, np.full((1, 50), 3.0))  # q = 9
assert np.allclose([np.mean(a**2), np.mean(z**2)], [18, 9], rtol=0.05)
assert count_dead(last, seen) == 30 and before > 10 and abs(after - np.log(3)) < 0.01
on = (network.forward(start, seen.X)[1] > 0).mean(axis=0)
assert np.isin(on, [0, 1]).mean() > 0.8
slow, sure = (train([size * w for w in start], spirals, 0.1)[-1] for size in (0.01, 100))
assert 0.2 < measure(slow, held_spirals)[0] < 1 and measure(sure, held_spirals)[0] > 3
gentle = train(start, seen, 0.01)[-1]
assert count_dead(gentle, seen) < 25 and 0.45 < measure(gentle, held)[1] < 0.6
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
found = {p: [float(v.split()[0].strip("%")) for v in examine(p)[1].values()] for p in loss}
assert loss["A"][0, -1] > 0.5 and loss["A"][1, -1] - loss["A"][0, -1] < 0.15 and found["A"][3] == 0
assert loss["A"][0, 30] - loss["A"][0, -1] < 0.03
assert found["B"][0] > 10 and found["B"][2] < 60 and found["B"][3] == 100
assert loss["C"][0, -1] < 0.1 and loss["C"][1, -1] > 0.6
assert (np.diff(loss["D"][0]) < 0).all() and found["D"][3] == 0
assert np.allclose(loss["E"], np.log(3), atol=0.01)
assert [patient for patient in "ABCDEF" if found[patient][1] == 12] == ["C", "F"]
for eps in 0.03, 0.3:  # no other rate cures A or C
    assert measure(train(PATIENTS["A"][0]["weights"], spirals, eps)[-1], spirals)[0] > 0.5
    assert measure(train(start, PATIENTS["C"][0]["data"], eps)[-1], held_spirals)[0] > 0.6
assert loss["F"][:, -1].min() > 1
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
    assert np.allclose(race("shallow", 10)[runner], straight[runner])
    assert np.linalg.norm(shallow[runner][-1]) > 2 * np.linalg.norm(straight[runner][-1])
assert np.linalg.norm(turned["Adam"][-1]) > 10 * np.linalg.norm(straight["Adam"][-1])
assert np.allclose(np.abs(np.diff(adam(lambda w: w, np.array([3, 2.0]), 0.1, 5, 0, 0).T)), 0.1)

# %% after digits
assert sum(w.size for w in digit_start) == 79_510 and digit_start[0].size == 78_400
tried = np.transpose(list(errors.values()))
assert abs(tried[0].min() - tried[1].min()) < 0.01
assert [np.sum(row < row.min() + 0.02) for row in tried] == [2, 4]
slow, brisk = (train(start, spirals, eps, adam=True)[-1] for eps in (0.001, 0.03))
assert 0.3 < measure(slow, held_spirals)[1] < 0.38 and measure(brisk, held_spirals)[1] < 0.02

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
assert strong_dropout[1, -1, 1] > strong_decay[1, -1, 1]
thinned = partial(with_dropout, p=0.8, rng=np.random.default_rng(0))
slower = train(digit_start, digits, descent.cosine_decay(0.03, 800), 40, thinned)[-1]
assert abs(100 * measure(slower, held_digits)[1] - none[1, -1, 1]) < 1
assert 0.5 < shifted[1, -1, 1] / none[1, -1, 1] < 0.667
assert round(100 * np.sqrt(0.09 * 0.91 / 5000), 1) == 0.4

# %% after plain-noise
plain, by_noise, by_shifts = (
    none[1, -1, 1],
    100 * measure(shaken, held_digits)[1],
    shifted[1, -1, 1],
)
assert plain > 9 and abs(by_noise - 7) < 0.45 and abs(by_shifts - 5.5) < 0.55
assert 0.5 < (plain - by_noise) / (plain - by_shifts) < 0.8

# %% after convolve-figure
turned = np.rot90(edge, 2)  # a true convolution with it, from NumPy's of single rows
proper = [
    sum(np.convolve(three[row - i], turned[i], "valid") for i in range(3)) for row in range(2, 28)
]
assert np.allclose(convolve(three, edge), proper)
mixed = np.random.default_rng(0).permutation(784)
jumbled, held_jumbled = (Dataset(X[:, mixed], y) for X, y in (digits, held_digits))
assert (
    abs(measure(train(digit_start, jumbled, 0.03, 5)[-1], held_jumbled)[1] - tried[0].min()) < 0.015
)
maps = [convolve(each, edge) for each in pair]
assert digits.y[7] == 3 and np.allclose(maps[0][:, 4:], maps[1][:, :-4]) and 32 * 5 * 5 == 800
