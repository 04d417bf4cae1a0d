# %% after shapes
assert CUTS["A.T"][0].shape == CUTS["A.reshape(4, 3)"][0].shape == (4, 3)
assert (CUTS["A.T"][0] != CUTS["A.reshape(4, 3)"][0]).any()
assert (CUTS["A[:, 1]"][0].shape, CUTS["A[:, 1:2]"][0].shape) == ((3,), (3, 1))

# %% after shapes-code
assert (A[0] == 99).all() and A[0].T.shape == (4,)

# %% after axis
assert list(MARKS.max(axis=1)) == [9, 8, 7] and list(MARKS.argmax(axis=1)) == [1, 0, 3]
assert MARKS.sum(axis=0).shape == (4,) and MARKS.max(axis=1, keepdims=True).shape == (3, 1)

# %% after broadcasting
assert "4 and 3, differ" in stretch((3, 4), (3,)).says
assert stretch((3, 4), (3, 1)).says == "A fits as it is. B is repeated sideways."
assert stretch((3, 3), (3,)).says == "A fits as it is. B is repeated downwards."
assert (np.ones((3, 1)) + np.ones(3)).size == 9

# %% after broadcasting-code
assert pairs.shape == (4, 6)

# %% after masks
assert SPOTS[(SPOTS[:, 0] > 0) & (SPOTS[:, 1] > 0)].tolist() == [[2, 3]]
for slip in "(X[:, 0] > 0) and (X[:, 1] > 0)", "X[:, 0] > 0 & X[:, 1] > 0":
    try:
        complaint = eval(slip, {"X": SPOTS})
    except ValueError as error:
        complaint = str(error)
    assert "truth value of an array with more than one element is ambiguous" in complaint

# %% after product
assert np.array_equal(bills(BASKETS, PRICES), BASKETS @ PRICES)
assert one_bill((0, 0)).says.endswith("2 × 3 + 1 × 4 + 3 × 1 = 13.")


# %% after partials
def measured_gradient(point):
    nudges = 1e-4 * np.eye(2)
    return (height(point + nudges) - height(point - nudges)) / 2e-4


for point, slopes in ((1, 2), (4, 5)), ((1, -2), (0, -3)), ((0, 0), (0, 0)), ((1, 0), (2, 1)):
    shown = slices(*point).numbers
    assert np.allclose(measured_gradient(point), slopes)
    assert (shown["∂E/∂w₁"], shown["∂E/∂w₂"]) == slopes

# %% after gradient
assert min(range(0, 360, 5), key=lambda a: compass((1, 0), a).numbers["your slope"]) == 205
assert "steepest way down" in compass((1, 0), 205).says and "level" in compass((1, 0), 115).says
for point in (1, 0), (-1, 1), (0.5, -1):
    assert np.allclose(compass(point, 0).numbers["gradient"], measured_gradient(point))


# %% after gradient-code
def walked(rate, steps=20):
    path = [np.array([1.0, 0])]
    for _ in range(steps - 1):
        path.append(path[-1] - rate * measured_gradient(path[-1]))
    return height(path)


assert np.allclose(walked(0.1), heights) and (np.diff(walked(0.3)) < 0).all()
assert (np.diff(walked(0.7)[1:]) > 0).all() and walked(0.7)[-1] > 1

# %% after chain-code
assert (a, da, dw) == (2, 4, 12) and abs(measured - 12) < 1e-3
assert ripple(0, 0.01).numbers["w"] == 1 / 3 and "moves 0.09 times" in ripple(0, 0.01).says

# %% after eigen
lined_up = [
    {a: round(hunt(M, a).numbers["Sv"] @ hunt(M, a).numbers["v"]) for a in found}
    for M in MATRICES.values()
    for found in [[a for a in range(0, 360, 15) if "!" in hunt(M, a).says]]
]
assert lined_up == [
    {45: 3, 135: 1, 225: 3, 315: 1},
    {0: 2, 90: -1, 180: 2, 270: -1},
    {45: 2, 135: 0, 225: 2, 315: 0},
    {},
]
assert all("by 90°" in hunt(MATRICES["[[0, −2], [2, 0]]"], a).says for a in range(0, 360, 15))

# %% after eigen-code
assert np.allclose(values, [1, 3])
assert all(np.isclose(p @ S @ p / 2, height(p)) for p in SPOTS)
assert walked(0.66, 500)[-1] < 1e-3 and walked(0.67, 500)[-1] > 1

# %% after plot-code
assert (
    min(((X @ [0.3, -1] + c > 0) != labels).mean() for c in (-0.2, 0, 0.2))
    < (guesses != labels).mean()
)
