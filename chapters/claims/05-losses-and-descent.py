# %% after cell-03
far = {name: loss_and_slope(name, np.array(-5.0)) for name in LOOKS}
assert round(float(far["logistic"][1]), 3) == -0.993 and round(float(far["no log"][1]), 3) == -0.007
assert far["perceptron"][1] == far["hinge"][1] == -1
assert abs(far["logistic"][0] - far["perceptron"][0]) < 0.01
assert (losses.hinge(SIGNED, 1)[0] >= (SIGNED <= 0)).all()
assert (losses.logistic(SIGNED, 1)[0] / np.log(2) >= (SIGNED <= 0)).all()

# %% after cell-08
pair = np.array([[2, 2], [-0.5, 1]]), np.array([1, -1])
w, b = sgd(*pair, "hinge", np.array([1.0, 0]), 0.1, 0.1, 2, 1)[-1]
assert np.allclose([*w, b], [1.015, -0.05, -0.05])
w, b = sgd(X, s, "hinge", np.zeros(2), 0.05, 0.01, 10, 50)[-1]
assert np.allclose([*w, b], [*exact.weights_, exact.bias_], atol=0.1)
assert np.linalg.norm(sgd(X, s, "perceptron", np.zeros(2), 0.05, 0.01, 10, 50)[-1][0]) < 0.1

# %% after cell-11
y_bowl = sigmoid(X_bowl @ BOTTOM)
curvatures = np.linalg.eigvalsh((X_bowl.T * y_bowl * (1 - y_bowl)) @ X_bowl / 64) + 0.01
assert np.allclose(curvatures, [0.07, 0.62], atol=0.005) and round(2 / curvatures[1], 1) == 3.2
assert height(bowl_path(3.0, 64)) < 1e-6 and "wall" in by_rate(4.0, 64).says
assert "too short" in by_rate(0.1, 64).says and "flinging" in by_rate(1.0, 1).says
assert (np.diff([height(bowl_path(1.0, m)) for m in (1, 4, 16, 64)]) < 0).all()
assert bowl_path(1.0, 1).max() > 4
assert height(bowl_path(0.3, 4)) < height(bowl_path(1.0, 4)) / 2

# %% after cell-14
assert curves["m = 10"][12] < min(curves["batch, rate 2"][1], curves["batch, same rate"][-1])
assert curves["m = 10"][12] < curves["m = 10"].min() + 0.01
assert curves["m = 10, sorted"][-1] > curves["m = 10"][-1] + 0.1

# %% after cell-17
late = {name: [run_mistakes(name, epoch) for epoch in range(220, 301)] for name in THREE}
assert all(11 <= count <= 17 for count in late["hinge"] + late["logistic"])
assert np.ptp(late["perceptron"]) > 10 and LENGTHS["perceptron"][220:].max() < 0.005
assert min(LENGTHS["hinge"][-1], LENGTHS["logistic"][-1]) > 1
assert run_mistakes("perceptron", 100) < 20
undecayed = sgd(X_run, s_run, "perceptron", np.array([-0.1, 0.15]), 1e-3, 0, 10, 240)
assert np.linalg.norm(undecayed[-1][0]) < 0.005

# %% after cell-20
assert height(bowl_path(0.3, 64, 0.8)) < height(bowl_path(0.3, 64)) / 1000
assert height(bowl_path(0.3, 64, 0.9)) > height(bowl_path(0.3, 64, 0.8))
assert bowl_path(0.3, 64, 0.9)[:, 0].max() > BOTTOM[0] + 1
alone = [height(bowl_path(0.3, 8, 0.8)), height(bowl_path(0.3, 8, 0.0, True))]
assert min(alone) > height(bowl_path(0.3, 8)) > 10 * height(bowl_path(0.3, 8, 0.8, True))
