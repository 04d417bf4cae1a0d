"""The network lab: the lecture's two-layer network, from its first weights to the test set."""

import inspect
import io
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout, suppress
from functools import partial
from typing import Any

import numpy as np

from lclib import plot
from lclib.activations import softmax
from lclib.exercises import Array, Cases, Coding, Goal, Mistake, Rng, Tier, WrongForm, draws, lab
from lclib.exercises.definitions._digits import (
    MEASURE,
    NOT_ONE_HOT,
    TRAINERS,
    Calls,
    as_weights,
    some_digits,
)
from lclib.exercises.definitions._shared import DIFFERENTIATORS

Arrays = Sequence[Array]


def starting_params(d: int, H: int, k: int, rng: Rng) -> Arrays:
    """Return (W1, b1, W2, b2), with the shapes (d, H), (H,), (H, k) and (k,)."""
    W1 = rng.normal(0, np.sqrt(2 / d), (d, H))
    W2 = rng.normal(0, np.sqrt(1 / H), (H, k))
    return W1, np.zeros(H), W2, np.zeros(k)


def hidden_and_scores(params: Arrays, X: Array) -> tuple[Array, Array]:
    """Return (Z, A2) for samples X (n, d): hidden outputs (n, H) and scores (n, k)."""
    W1, b1, W2, b2 = params
    Z = np.maximum(0, X @ W1 + b1)
    A2 = Z @ W2 + b2
    return Z, A2


def softmax_of_rows(A: Array) -> Array:
    """Return the (n, k) probabilities for the scores A (n, k)."""
    return softmax(A)


def network_loss(params: Arrays, X: Array, labels: Array, lam: float) -> float:
    """Return E for samples X (n, d), whose labels (n,) run from 0 to k - 1."""
    W1, _, W2, _ = params
    _, A2 = hidden_and_scores(params, X)
    of_the_truth = softmax_of_rows(A2)[np.arange(len(X)), labels]  # (n,)
    penalty = lam / 2 * (np.sum(W1**2) + np.sum(W2**2))
    return -np.log(of_the_truth).mean() + penalty


def blame_the_units(Z: Array, A2: Array, W2: Array, labels: Array) -> tuple[Array, Array]:
    """Return (dA1, dA2), which have the shapes of Z (n, H) and of A2 (n, k)."""
    n, k = A2.shape
    dA2 = (softmax_of_rows(A2) - np.eye(k)[labels]) / n
    dZ = dA2 @ W2.T
    dA1 = dZ * (Z > 0)
    return dA1, dA2


def network_gradient(params: Arrays, X: Array, labels: Array, lam: float) -> Arrays:
    """Return (dW1, db1, dW2, db2): the gradient of E, in the shapes of params."""
    W1, _, W2, _ = params
    Z, A2 = hidden_and_scores(params, X)
    dA1, dA2 = blame_the_units(Z, A2, W2, labels)
    dW1, db1 = X.T @ dA1 + lam * W1, dA1.sum(axis=0)
    dW2, db2 = Z.T @ dA2 + lam * W2, dA2.sum(axis=0)
    return dW1, db1, dW2, db2


def slopes_by_nudging(f: Callable[[Array], float], W: Array, delta: float) -> Array:
    """Return, in the shape of W, the slope of the number f(W) in each entry of W."""
    slopes = np.zeros(W.shape)
    for place in np.ndindex(W.shape):
        nudge = np.zeros(W.shape)
        nudge[place] = delta
        slopes[place] = (f(W + nudge) - f(W - nudge)) / (2 * delta)
    return slopes


def roll_downhill(
    params: Arrays, velocity: Arrays, gradient: Arrays, eps: float, mu: float
) -> tuple[list[Array], list[Array]]:
    """Return the new (params, velocity). Each, like gradient, is a list of arrays."""
    velocity = [mu * v + g for v, g in zip(velocity, gradient)]
    params = [p - eps * v for p, v in zip(params, velocity)]
    return params, velocity


def batches_of_rows(n: int, m: int, rng: Rng) -> list[Array]:
    """Return the row numbers 0 to n - 1, shuffled, in a list of arrays of m."""
    cuts = np.arange(m, n, m)
    return np.split(rng.permutation(n), cuts)


def fit_my_network(
    X: Array,
    labels: Array,
    rng: Rng,
    watch: Callable[[Arrays], object],
    H: int = 100,
    eps: float = 0.1,
    epochs: int = 10,
) -> Arrays:
    """Return params, trained on digits X (n, 784). Call watch(params) every epoch."""
    params = starting_params(784, H, 10, rng)
    velocity = [np.zeros_like(p) for p in params]
    for epoch in range(epochs):
        rate = eps * (1 - epoch / epochs)
        for rows in batches_of_rows(len(X), 100, rng):
            gradient = network_gradient(params, X[rows], labels[rows], lam=1e-4)
            params, velocity = roll_downhill(params, velocity, gradient, rate, mu=0.9)
        watch(params)
    return params


def hold_a_contest(
    fit: Callable[..., Arrays], candidates: list[Any], X: Array, labels: Array, n_held: int
) -> tuple[list[float], Any]:
    """Return (errors, winner): each candidate's held-out error, and the best one."""
    errors = []
    for candidate in candidates:
        params = fit(X[:-n_held], labels[:-n_held], candidate)
        _, A2 = hidden_and_scores(params, X[-n_held:])
        errors.append(np.mean(A2.argmax(axis=1) != labels[-n_held:]))
    winner = candidates[np.argmin(errors)]
    return errors, winner


def inspect_start(answer: Callable[..., Any], d: int, H: int, k: int, seed: int) -> tuple[Any, ...]:
    """Many draws are right, so this says in words what two of them are like."""

    def described(draws: list[Any], inputs: int) -> str:
        size = np.sqrt(inputs * np.mean(np.square(draws)))  # about 1.4 for W1, and 1 for W2
        if np.ptp(draws[0]) == 0:
            return "all equal"
        if abs(np.mean(draws)) > 0.5 * np.std(draws):
            return "not centred on 0"
        if not 0.4 < size < 3.3:
            return "too small" if size < 1 else "too large"
        return "the same in every call" if np.array_equal(*draws) else "random, of a good size"

    rng = np.random.default_rng(seed)
    first, second = answer(d, H, k, rng), answer(d, H, k, rng)
    if not isinstance(first, list | tuple) or len(first) != 4:
        raise WrongForm("Return four arrays: W1, b1, W2, b2.")
    shapes = [np.shape(array) for array in first]
    if shapes != [(d, H), (H,), (H, k), (k,)]:
        raise WrongForm(f"Your shapes are {shapes}, and should be {[(d, H), (H,), (H, k), (k,)]}.")
    if any(np.ptp(W) > 0 and np.ptp(W, axis=i).max() == 0 for W in first[::2] for i in (0, 1)):
        raise WrongForm("Your rows or columns are copies of each other. Draw every weight afresh.")
    W1, W2 = described([first[0], second[0]], d), described([first[2], second[2]], H)
    biases = "near 0" if np.abs(np.append(first[1], first[3])).max() < 0.11 else "far from 0"
    return shapes, W1, W2, biases


def start_cases(rng: Rng) -> Cases:
    yield from [(40, 30, 10, 0), (784, 20, 10, 0), (4, 400, 3, 0), (9, 20, 400, 0)]
    for _ in range(draws.DRAWS):
        sizes = draws.size(rng, 20, 60), draws.size(rng, 20, 40), draws.size(rng, 8, 16)
        yield *sizes, int(rng.integers(1000))


def _sizes(rng: Rng) -> tuple[int, int, int, int]:
    """(n, d, H, k)"""
    n, d = draws.size(rng, 2, 4, long=20), draws.size(rng, 1, 3)
    H = draws.size(rng, 3 if d == 1 else 2, 4)  # never smaller than the case to work by hand
    return n, d, H, draws.size(rng, 2, 3)


def _moderate(rng: Rng, *shapes: tuple[int, ...]) -> list[Array]:
    """Arrays whose scores leave every probability well above 0."""
    return [rng.uniform(-1.5, 1.5, shape).round(2) for shape in shapes]


def _by_hand() -> tuple[list[Array], Array]:
    """The params of a 2-2-2 network, and a sample that turns on one of its units."""
    W1, W2 = np.array([[1.0, -1.0], [0.0, 2.0]]), np.array([[1.0, -1.0], [2.0, 0.5]])
    return [W1, np.array([1.0, -1.0]), W2, np.array([-2.0, 1.0])], np.array([[1.0, 0.5]])


SHAPES = [(5, 2, 4, 3), (3, 3, 3, 3), (2, 3, 5, 4), (4, 4, 4, 4)]  # (n, d, H, k)


def forward_cases(rng: Rng) -> Cases:
    yield _by_hand()
    for n, d, H, k in SHAPES:
        *params, X = _moderate(rng, (d, H), (H,), (H, k), (k,), (n, d))
        yield params, X
    for _ in range(draws.DRAWS):
        n, d, H, k = _sizes(rng)
        yield draws.layers(rng, d, H, k), draws.numbers(rng, n, d, unit=draws.unit(rng))


def loss_cases(rng: Rng) -> Cases:
    yield *_by_hand(), np.array([0]), 0.0
    yield *_by_hand(), np.array([1]), 1.0
    for i, (n, d, H, k) in enumerate([*SHAPES, *(_sizes(rng) for _ in range(draws.DRAWS))]):
        *params, X = _moderate(rng, (d, H), (H,), (H, k), (k,), (n, d))
        if i < len(SHAPES):
            yield params, X, np.arange(n) % 2, 0.5 * (i % 2)
        else:
            yield params, X, rng.integers(k, size=n), float(rng.choice([0, 0.001, 0.1, 2]))


def blame_cases(rng: Rng) -> Cases:
    yield np.array([[2.0, 0.0]]), np.zeros((1, 2)), _by_hand()[0][2], np.array([0])
    for i, (n, _, H, k) in enumerate([*SHAPES, *(_sizes(rng) for _ in range(draws.DRAWS))]):
        A1, A2, W2 = _moderate(rng, (n, H), (n, k), (H, k))
        if i < len(SHAPES):
            yield np.maximum(0, A1), A2, W2, np.arange(n) % 2  # the last class does not occur
        else:
            Z = draws.rounded(np.maximum(0, A1) * draws.unit(rng))
            yield Z, A2, W2 * rng.choice([1, 1, 64]), rng.integers(k, size=n)


def cubes(W: Array) -> float:
    return np.sum(W**3)


def ripple(W: Array, C: Array) -> float:
    return 20 * np.sin(np.sum(C * W))


def nudging_cases(rng: Rng) -> Cases:
    yield cubes, np.array([1.0, 2.0]), 0.5
    for shape in [(2, 3), (2, 2), (3,), (4, 3)]:
        C = np.arange(1, np.prod(shape) + 1).reshape(shape) / 8
        yield partial(ripple, C=C), *_moderate(rng, shape), 0.25
    for _ in range(draws.DRAWS):
        shape = tuple(draws.size(rng, 2, 3) for _ in range(draws.size(rng, 1, 2)))
        yield cubes, *_moderate(rng, shape), float(rng.choice([0.25, 0.5, 1]))


def nudging_without_copies(f: Callable[[Array], float], W: Array, delta: float) -> Array:
    slopes = np.zeros(W.shape)
    for place in np.ndindex(W.shape):
        up = down = W
        up[place] += delta
        down[place] -= delta
        slopes[place] = (f(up) - f(down)) / (2 * delta)
    return slopes


def momentum_cases(rng: Rng) -> Cases:
    yield [np.array([1.0, 2.0])], [np.array([4.0, 0.0])], [np.array([1.0, -2.0])], 0.25, 0.5
    params, gradient = draws.layers(rng, 2, 3, 2), draws.layers(rng, 2, 3, 2)
    yield params, [np.zeros_like(p) for p in params], gradient, 0.1, 0.9  # the first update
    for _ in range(draws.DRAWS):
        sizes = [draws.size(rng, 1, 2) for _ in range(3)]
        eps, mu = float(rng.choice([0.003, 0.1, 0.5, 2])), float(rng.choice([0, 0.5, 0.9, 0.99]))
        yield *(draws.layers(rng, *sizes) for _ in range(3)), eps, mu


def share_misread(params: Arrays, X: Array, labels: Array) -> float:
    W1, b1, W2, b2 = params
    return np.mean((np.maximum(0, X @ W1 + b1) @ W2 + b2).argmax(axis=1) != labels)


def network_weights(result: Any) -> list[Array]:
    return as_weights(result, {"W1": (784, "H"), "b1": ("H",), "W2": ("H", 10), "b2": (10,)})


def try_settings(answer: Callable[..., Any], X: Array, labels: Array, usual_width: int) -> None:
    """Train a tiny net, to see that `H` and `eps` count. No two runs need draw alike."""

    def run(eps: float) -> tuple[int, bool]:
        """The net's width, and whether it has learnt."""
        with redirect_stdout(io.StringIO()):
            rng = np.random.default_rng(0)
            net = network_weights(answer(X, labels, rng, lambda params: 0, H=13, eps=eps, epochs=2))
        return len(net[1]), share_misread(net, X[:500], labels[:500]) < 0.6

    try:
        inspect.signature(answer).bind(X, labels, None, None, H=13, eps=1, epochs=2)
    except TypeError:
        raise WrongForm("Keep the arguments H, eps and epochs: the next step sets them.") from None
    width, learns_when_tiny = run(1e-9)
    faults = [f"Asked for H=13, your loop makes {width} units."] * (13 != width == usual_width)
    with suppress(Exception):  # a loop that heeds such a rate may well blow up
        if learns_when_tiny and run(1e6)[1]:
            faults.append("Your loop ignores eps: it learns at the rates 1e-9 and 1e6 alike.")
    if faults:
        advice = "Use H and eps, and put your own choices in their defaults, on the def line."
        raise WrongForm("\n".join([*faults, advice]))


def watched_network(answer: Callable[..., Any], pixels: Array, labels: Array, seed: int) -> Any:
    X, errors, calls = np.divide(pixels, 255, dtype=np.float32), [], Calls()
    first, its_labels = X[:1000].copy(), labels[:1000].copy()

    def watch(params: Arrays) -> None:
        if not calls.due():
            return
        errors.append(100 * share_misread(params, first, its_labels))
        plot.curve(calls.drawn, errors, title="Training error, %", xlabel="epoch")
        plot.images(np.transpose(params[0])[:20], title="Some of your filters")

    result = answer(X, labels, np.random.default_rng(seed), watch)
    calls.remark()
    try:
        width = len(network_weights(result)[1])
    except (WrongForm, TypeError, ValueError):
        return result  # the score says what is wrong with it
    try_settings(answer, X, labels, width)
    return result


def network_error(result: Any, X: Array, labels: Array) -> float:
    W1, b1, W2, b2 = network_weights(result)
    Z = np.maximum(0, X @ W1 + b1)
    error = np.mean((Z @ W2 + b2).argmax(axis=1) != labels)
    dead = np.sum(~Z.any(axis=0))
    if error > 0.15 and len(b1) > 1 and np.allclose(W1, W1[:, :1], atol=1e-5):
        raise WrongForm(
            "Your hidden units are all alike. Units that start alike get the same gradient and "
            "stay alike, so start from your random weights."
        )
    if error > 0.15 and dead > 0.7 * len(b1):
        raise WrongForm(
            f"{dead} of your {len(b1)} hidden units are dead: no digit turns them on. Steps that "
            "are too long do that. Try a tenth of the rate, larger batches, or less momentum."
        )
    return error


def quick_fit(X: Array, labels: Array, H: int) -> Arrays:
    """Stands in for training: H fixed units, and least squares for three classes."""
    W1 = np.cos(np.outer(np.arange(1, X.shape[1] + 1), np.arange(1, H + 1)))
    Z = np.maximum(0, X @ W1 + 0.5)
    W2 = np.linalg.solve(Z.T @ Z + 0.1 * np.eye(H), Z.T @ np.eye(3)[labels])
    return W1, np.full(H, 0.5), W2, np.array([0.0, 0.01, 0.02])


def contest_cases(rng: Rng) -> Cases:
    line = np.array([[1.0], [-1.0], [2.0], [-2.0]])
    yield quick_fit, [1, 3, 4], line, np.array([0, 1, 0, 1]), 2  # a tie for first place
    for i in range(draws.DRAWS + 5):
        n, count = draws.size(rng, 8, 14), 12 if i == 5 else draws.size(rng, 2, 4)
        candidates = (1 + rng.permutation(12)[:count]).tolist()
        X, labels = *_moderate(rng, (n, 2)), rng.integers(3, size=n)
        yield quick_fit, candidates, X, labels, draws.size(rng, 2, 5)


BUILT_IN = ["lclib.network", "lclib.losses"]
FIRST_SIZE, SECOND_SIZE = "np.sqrt(2 / d)", "np.sqrt(1 / H)"
OLD_NAMES = (
    "A generator has no `randn` or `rand`, though `np.random` does. Use "
    "`rng.normal(mean, standard_deviation, shape)`."
)
NO_GATE = (
    "The blame passes through units that were off. Multiply it by the relu's slope, `Z > 0`. "
    "(`Z >= 0` is true everywhere.)"
)
NO_DECAY = "The penalty's share is missing. Each weight matrix needs its own `lam * W`."
MEAN_TWICE = "You divide by n a second time. `dA1` and `dA2` already hold the 1/n, so just add up."

EXERCISES = lab(
    Coding(
        starting_params,
        title="Starting weights",
        level="warm-up",
        points=2,
        statement=r"""
            The lecture's network misreads 2.54% of MNIST's test digits. Yours will have the same
            two layers, with $d$ inputs, $H$ hidden units and $k$ classes. All that it will ever
            know is held in four arrays, which we pass around together as `params`.

            The biases start at 0. The weights start at random, drawn from `rng` with a mean of 0. A
            unit adds up many inputs, so the more it has, the smaller each weight must be. Give
            $W_1$ a standard deviation of $\sqrt{2/d}$, and $W_2$ one of $\sqrt{1/H}$. Any
            distribution will do, and so will half or twice these sizes.
        """,
        hints=[
            "`rng.normal(mean, standard_deviation, shape)` draws a whole array at once.",
            "A weight matrix has a row for each input of its layer, and a column for each output. "
            "A bias has an entry for each output.",
        ],
        explanation=r"""
            A sum of $d$ terms with random signs is about $\sqrt{d}$ times as large as one of them,
            and weights of size $1/\sqrt{d}$ undo that. The 2 makes up for the half that the relu
            throws away. This is He initialisation.
        """,
        cases=start_cases,
        driver=inspect_start,
        weights={"W1": 2, "W2": 2},
        shortcuts=BUILT_IN,
        mistakes=[
            Mistake(
                "Your weights are all equal. Such units get the same gradient, and stay alike for "
                "ever. Draw them from `rng`.",
                {FIRST_SIZE: "0", SECOND_SIZE: "0"},
            ),
            Mistake(
                "The weights are too large. Scale them by the standard deviation of their layer.",
                {FIRST_SIZE: "1", SECOND_SIZE: "1"},
            ),
            Mistake(
                "The weights are too small. 2/d is the variance, and `rng.normal` takes its square "
                "root, the standard deviation.",
                {FIRST_SIZE: "2 / d", SECOND_SIZE: "1 / H"},
            ),
            Mistake(
                "A fixed small size does not suit every layer. Work it out from `d` and `H`.",
                {FIRST_SIZE: "0.01", SECOND_SIZE: "0.01"},
            ),
            Mistake(
                "Your weights are not centred on 0. `rng.random` gives only positive numbers, and "
                "the first argument of `rng.normal` is the mean.",
                {
                    f"rng.normal(0, {FIRST_SIZE}, (d, H))": f"rng.random((d, H)) * {FIRST_SIZE}",
                    f"rng.normal(0, {SECOND_SIZE}, (H, k))": f"rng.random((H, k)) * {SECOND_SIZE}",
                },
            ),
            Mistake(OLD_NAMES, {f"rng.normal(0, {FIRST_SIZE}, (d, H))": "rng.randn(d, H)"}),
            Mistake(OLD_NAMES, {f"rng.normal(0, {FIRST_SIZE}, (d, H))": "rng.rand(d, H)"}),
            Mistake(
                "Every call gives the same weights. Use the `rng` that you are given.",
                {"    W1 = ": "    rng = np.random.default_rng(0)\n    W1 = "},
            ),
            Mistake(
                "The biases should start at 0. The random weights are enough to make units differ.",
                {"np.zeros(H)": "rng.normal(size=H)"},
            ),
        ],
        demo="""
            Here is your network on the day that it is born. A column of $W_1$ has a weight for
            each pixel, so we can draw it: that is a unit's **filter**, with blue for positive and
            orange for negative. The cell also loads MNIST. Its test set stays shut until the end.

            ```python
            from lclib import datasets, plot

            train, test = datasets.mnist()
            held = datasets.Dataset(train.X[18_000:20_000], train.y[18_000:20_000])

            newborn = starting_params(784, 100, 10, np.random.default_rng(0))
            plot.images(newborn[0].T[:20], title="20 of your 100 filters")
            print(f"{sum(array.size for array in newborn):,} parameters")
            ```

            Pure noise. Remember how it looks.
        """,
    ),
    Coding(
        hidden_and_scores,
        title="Forward",
        level="warm-up",
        points=2,
        statement=r"""
            Each row of $X$ is an image. Send them all through both layers, with a bias added to
            every row:

            $$
            \begin{aligned}
            A_1 &= X W_1 + \mathbf{b}_1^\top, \\
            Z &= \operatorname{relu}(A_1), \\
            A_2 &= Z W_2 + \mathbf{b}_2^\top.
            \end{aligned}
            $$

            The relu turns each negative entry into 0. Return $Z$ as well as the scores $A_2$, since
            the way back will need it.
        """,
        hints=[
            "Begin with `W1, b1, W2, b2 = params`. The matrix product is `@`.",
            "`np.max` finds the largest entry of one array. `np.maximum` compares two things, "
            "entry by entry.",
        ],
        explanation=r"""
            Without the relu the two layers would collapse into one, with the weights $W_1 W_2$. The
            scores get no relu: a class must be free to score below 0.
        """,
        cases=forward_cases,
        shortcuts=BUILT_IN,
        mistakes=[
            Mistake(
                "There is no relu, so this is still a linear classifier. Use `np.maximum`.",
                {"np.maximum(0, X @ W1 + b1)": "X @ W1 + b1"},
            ),
            Mistake(
                "Your scores are right, but you return `A1`, from before the relu. Return `Z`.",
                {"return Z, A2": "return X @ W1 + b1, A2"},
            ),
            Mistake(
                "The bias is added after the relu. It belongs inside.",
                {"X @ W1 + b1)": "X @ W1) + b1"},
            ),
            Mistake("The first layer's bias, `b1`, is missing.", {" + b1": ""}),
            Mistake("The second layer's bias, `b2`, is missing.", {" + b2": ""}),
            Mistake(
                "The scores pass through a relu too. Only the hidden layer has one.",
                {"Z @ W2 + b2": "np.maximum(0, Z @ W2 + b2)"},
            ),
            Mistake(
                "The second layer reads `A1`, from before the relu. It should read `Z`.",
                {"Z @ W2": "(X @ W1 + b1) @ W2"},
            ),
            Mistake(
                "`np.max` looks for one largest entry, and takes its second argument for an axis. "
                "The relu is `np.maximum`.",
                {"np.maximum": "np.max"},
            ),
            Mistake(
                "Python's own `max` can't compare whole arrays. The relu is `np.maximum`.",
                {"np.maximum": "max"},
            ),
            Mistake(
                "`A1 > 0` says only whether a unit is on. A relu passes its value along too.",
                {"np.maximum(0, X @ W1 + b1)": "1.0 * (X @ W1 + b1 > 0)"},
            ),
        ],
        demo="""
            Now it can see. Each digit becomes 100 hidden outputs, drawn here as a square, with
            black for a unit that is off. That pattern is all that the second layer is told.

            ```python
            def misread(params, digits):
                _, scores = hidden_and_scores(params, digits.X)
                return np.mean(scores.argmax(axis=1) != digits.y)


            hidden, scores = hidden_and_scores(newborn, held.X[:5])
            plot.images(held.X[:5], scores.argmax(axis=1), title="Five digits, read as")
            plot.images(hidden.reshape(5, 10, 10), title="What the hidden units say")
            print(f"units that are on: {np.mean(hidden > 0):.0%}")
            print(f"error on 2,000 held-out digits: {misread(newborn, held):.1%}")
            ```

            About half of the units are on, and about nine answers in ten are wrong. It is guessing.
        """,
    ),
    Coding(
        network_loss,
        title="The loss",
        level="core",
        points=2,
        statement=r"""
            Training needs one number to make small. The softmax, which is given, turns the scores
            into probabilities $Y$. A sample's loss is $-\ln$ of the probability of its true class
            $l_i$. Take the mean, and add a penalty on large weights:

            $$
            \begin{aligned}
            E = &-\frac{1}{n} \sum_{i=1}^n \ln y_{i, l_i} \\
            &+ \frac{\lambda}{2} \bigl(\lVert W_1 \rVert^2 + \lVert W_2 \rVert^2\bigr).
            \end{aligned}
            $$

            Here $\lVert W \rVert^2$ is the sum of the squares of the entries, and $\lambda$ is
            `lam`. Call your `hidden_and_scores`. No probability here is so small that it rounds
            to 0.
        """,
        hints=[
            "Get the (n, k) probabilities `Y` first. You need one entry from each row.",
            "`Y[[0, 1, 2], [7, 2, 1]]` is the array of `Y[0, 7]`, `Y[1, 2]` and `Y[2, 1]`. What "
            "are the two lists here?",
        ],
        explanation="""
            Two arrays of indices pick entries in pairs: row `i` with column `labels[i]`. The
            penalty is added once, outside the mean, and leaves the biases alone.
        """,
        given=["softmax_of_rows"],
        cases=loss_cases,
        shortcuts=BUILT_IN,
        mistakes=[
            Mistake(
                "`Y[:, labels]` takes every label's column from every row, an (n, n) array. Pair "
                "each row with its own label: `Y[np.arange(n), labels]`.",
                {"np.arange(len(X)), labels": ":, labels"},
            ),
            Mistake("The losses are added up. Take their mean.", {".mean()": ".sum()"}),
            Mistake(
                "Your mean runs over all n × k entries, so it is k times too small. Sum over the "
                "classes, and take the mean over the samples.",
                {".mean()": ".sum() / A2.size"},
            ),
            Mistake(
                "The minus sign is missing: the logarithm of a probability is negative.",
                {"-np.log": "np.log"},
            ),
            Mistake(
                "You take the logarithm of a score. Turn the scores into probabilities first.",
                {"softmax_of_rows(A2)": "A2"},
            ),
            Mistake("The penalty is missing: `lam` is not used.", {" + penalty": ""}),
            Mistake("The penalty is twice too large. It has λ/2.", {"lam / 2": "lam"}),
            Mistake("The penalty covers `W1` alone. Add `W2`.", {" + np.sum(W2**2)": ""}),
            Mistake(
                "The penalty covers the biases too. Only `W1` and `W2` belong in it.",
                {"np.sum(W1**2) + np.sum(W2**2)": "sum(np.sum(p**2) for p in params)"},
            ),
            Mistake(
                "`np.linalg.norm` gives the length. The penalty needs its square.",
                {"np.sum(W1**2)": "np.linalg.norm(W1)", "np.sum(W2**2)": "np.linalg.norm(W2)"},
            ),
        ],
        demo=r"""
            A network that knows nothing should give each digit a tenth, for a loss of $\ln 10$.
            That is the first test of any new model. The curve shows what other starts would cost.

            ```python
            factors = np.geomspace(0.1, 10, 15)
            costs = [network_loss([c * p for p in newborn], *held, 0) for c in factors]
            plot.curve(factors, costs, title="Loss", xlabel="weights, times", log="xy")
            print(f"your start: {network_loss(newborn, *held, 0):.2f}")
            print(f"ln 10:      {np.log(10):.2f}")
            ```

            Larger weights know no more, but they are sure of themselves, and pay for it.
        """,
    ),
    Coding(
        blame_the_units,
        title="Backward, to the units",
        level="core",
        points=3,
        statement=r"""
            Nobody tells a hidden unit what it should have said. Backpropagation works that out, by
            passing the blame back from the scores. We write $\bar A$, or `dA`, for the derivative
            of $E$ with respect to each entry of $A$. The last layer's is

            $$
            \bar A_2 = (Y - T) / n,
            $$

            where $Y$ holds the probabilities, and row $i$ of $T$ has a 1 in place `labels[i]` and 0
            elsewhere. Two more moves reach $\bar A_1$, and these are for you to turn into arrays:

            1. Unit $j$ feeds every score $c$, through the weight `W2[j, c]`. So its output's blame
               is the sum over $c$ of that weight times the score's blame.
            2. The relu is a gate. Blame passes through a unit that was on, with $z > 0$, and is 0
               for one that was off.
        """,
        hints=[
            "`softmax_of_rows` gives $Y$. Row `l` of `np.eye(k)` is the target of class `l`.",
            "Move 1 is a matrix product. `dA2` is (n, k), `W2` is (H, k), and you want (n, H). "
            "Which one must be transposed?",
            "`Z > 0` is an array of True and False, which multiply like 1 and 0.",
        ],
        explanation=r"""
            Going forward we multiplied by $W_2$, so going back we multiply by $W_2^\top$:
            $\bar Z = \bar A_2 W_2^\top$. The relu's slope is 1 where $Z > 0$ and 0 elsewhere, so
            there was no need to keep $A_1$.
        """,
        cases=blame_cases,
        weights={"dA1": 2},
        shortcuts=[*BUILT_IN, *DIFFERENTIATORS],
        mistakes=[
            Mistake(NO_GATE, {" * (Z > 0)": ""}),
            Mistake(
                "You multiply by the unit's output. The chain rule wants its slope, 1 or 0.",
                {"(Z > 0)": "Z"},
            ),
            Mistake(
                "You put the blame itself through a relu. The gate was set on the way forward, so "
                "it depends on `Z`, and lets negative blame through too.",
                {"(Z > 0)": "(dZ > 0)"},
            ),
            Mistake("Your gate is open for the units that were off.", {"Z > 0": "Z <= 0"}),
            Mistake("On the way back, `W2` must be transposed.", {"W2.T": "W2"}),
            Mistake(NOT_ONE_HOT, {"np.eye(k)[labels]": "labels[:, None]"}),
            Mistake(NOT_ONE_HOT, {"np.eye(k)[labels]": "labels"}),
            Mistake(
                "You subtract the targets from the scores. They go from the probabilities.",
                {"softmax_of_rows(A2)": "A2"},
            ),
            Mistake(
                "Take the number of classes from the shape of `A2`. A batch may lack a class.",
                {"np.eye(k)": "np.eye(labels.max() + 1)"},
            ),
            Mistake(
                "The check's networks are small. Take the number of classes from `A2`, not 10.",
                {"np.eye(k)": "np.eye(10)"},
            ),
        ],
        demo="""
            Here is the blame for the same five digits, with its sign turned round: blue for "should
            have been higher", and orange for "lower".

            ```python
            at_units, at_scores = blame_the_units(hidden, scores, newborn[2], held.y[:5])
            wishes = (-5 * at_scores).round(1)
            plot.table(wishes, title="To the scores", rows=held.y[:5], ylabel="truth")
            plot.images(-at_units.reshape(5, 10, 10), held.y[:5], title="To the units")
            ```

            Each digit asks for more of its own score, and less of the others. Your code has turned
            that into an order for every hidden unit. The blanks are the units that were off.
        """,
    ),
    Coding(
        network_gradient,
        title="Backward, to the weights",
        level="core",
        points=3,
        statement=r"""
            A weight joins an input to a unit. For one sample, its derivative is that input times
            that unit's blame, and the samples add up. In the first layer,

            $$
            (\bar W_1)_{pj} = \sum_i X_{ip}\, (\bar A_1)_{ij} + \lambda (W_1)_{pj},
            $$

            where the last term comes from the penalty. A bias is a weight whose input is always 1,
            and which has no penalty. The second layer follows the same rule, with its own inputs.

            Run your `hidden_and_scores` and `blame_the_units`, and return all four gradients. Use
            no loop: this function will run thousands of times.
        """,
        hints=[
            "A sum over $i$ of a product is a matrix product. `X` is (n, d), `dA1` is (n, H), and "
            "`dW1` must be (d, H).",
            "The inputs of the second layer are `Z`. For a bias, add up the blame over the "
            "samples: which `axis` is that?",
        ],
        explanation=r"""
            Each layer has $\bar W = (\text{its inputs})^\top \bar A + \lambda W$, and the column
            sums of $\bar A$ for its bias. The $1/n$ of the mean came in with $\bar A_2$.
        """,
        cases=loss_cases,
        weights={"dW1": 2, "dW2": 2},
        shortcuts=[*BUILT_IN, *DIFFERENTIATORS],
        mistakes=[
            Mistake(NO_DECAY, {" + lam * W1": "", " + lam * W2": ""}),
            Mistake(
                "The derivative of (λ/2)w² is λw. The 2 and the half cancel.",
                {"lam * W1": "2 * lam * W1", "lam * W2": "2 * lam * W2"},
            ),
            Mistake(
                "The derivative of (λ/2)w² is λw. The 2 and the half cancel.",
                {"lam * W1": "lam / 2 * W1", "lam * W2": "lam / 2 * W2"},
            ),
            Mistake(MEAN_TWICE, {"dA1.sum": "dA1.mean", "dA2.sum": "dA2.mean"}),
            Mistake(MEAN_TWICE, {"@ dA1": "@ dA1 / len(X)", "@ dA2": "@ dA2 / len(X)"}),
            Mistake(
                "A bias has an entry for each unit, so add up over the samples, with `axis=0`.",
                {"dA1.sum(axis=0)": "dA1.sum(axis=1)", "dA2.sum(axis=0)": "dA2.sum(axis=1)"},
            ),
            Mistake(
                "The biases have no penalty, so their gradients have no `lam`.",
                {
                    "dA1.sum(axis=0)": "dA1.sum(axis=0) + lam * params[1]",
                    "dA2.sum(axis=0)": "dA2.sum(axis=0) + lam * params[3]",
                },
            ),
            Mistake(
                "`blame_the_units` returns `dA1` first, and then `dA2`.",
                {"dA1, dA2 = ": "dA2, dA1 = "},
            ),
        ],
        demo="""
            Your network can learn now: take 100 digits, step against the gradient, and repeat. Here
            two small ones race. The first has your random start. In the second, every weight
            starts at 0.01.

            > **Predict.** Both have 20 units, and see the same digits. How will the second do?

            ```python
            nets = {"random": starting_params(784, 20, 10, np.random.default_rng(0))}
            nets["equal"] = [np.full_like(p, 0.01) for p in nets["random"]]
            race = {name: [] for name in nets}
            for batches in np.random.default_rng(0).integers(15_000, size=(50, 20, 100)):
                for name, net in nets.items():
                    race[name].append(100 * misread(net, held))
                    for rows in batches:
                        slopes = network_gradient(net, train.X[rows], train.y[rows], 1e-4)
                        net = [p - 0.1 * g for p, g in zip(net, slopes)]
                    nets[name] = net
                    plot.images(net[0].T, title=f"Filters, from {name} weights")
                plot.curve(race, title="Held-out error, %", xlabel="rounds of 20 updates")
            ```

            Units that start alike get the same blame, and so they stay alike. The second network
            has one unit, twenty times over. That is why step 1 needed `rng`.
        """,
    ),
    Coding(
        slopes_by_nudging,
        title="A gradient check",
        level="core",
        points=2,
        statement=r"""
            So far **Check** has told you whether your gradient is right. Your next network will
            come without one, and a wrong gradient raises no exception. So build your own test,
            which uses no calculus. Move one entry $w$ up by $\delta$ and down by $\delta$, with all
            the others as they were:

            $$
            \frac{\partial f}{\partial w} \approx \frac{f(w + \delta) - f(w - \delta)}{2\delta}.
            $$

            Do that for every entry of `W`, which may be a matrix or a vector. `f` takes a whole
            array, and returns a number. Leave `W` as it is.
        """,
        hints=[
            "`for place in np.ndindex(W.shape)` visits every entry, whatever the shape, and "
            "`W[place]` is that entry.",
            "`up = W` is another name for the same array. `up = W.copy()` is yours to change.",
        ],
        explanation="""
            It takes two runs of the network for each parameter, where backpropagation gets them all
            for the price of about three. So we check a tiny network, and trust the same code on a
            large one.
        """,
        cases=nudging_cases,
        shortcuts=DIFFERENTIATORS,
        mistakes=[
            Mistake(
                "This is the one-sided difference, which is far less exact. Nudge both ways.",
                {"f(W - nudge)) / (2 * delta)": "f(W)) / delta"},
            ),
            Mistake(
                "Your second value is taken at `W` itself. After a step up, it takes two steps "
                "down to get below it.",
                {"f(W - nudge)": "f(W)"},
            ),
            Mistake(
                "`/ 2 * delta` divides by 2 and then multiplies by `delta`. Add brackets.",
                {"(2 * delta)": "2 * delta"},
            ),
            Mistake(
                "Earlier nudges are still in place when you make the next. Start afresh each time.",
                {
                    "        nudge = np.zeros(W.shape)\n": "",
                    "    for place": "    nudge = np.zeros(W.shape)\n    for place",
                },
            ),
            Mistake(
                "Every slope is 0, so `f` sees the same array twice. `up = W` is only another "
                "name for `W`, and the two nudges cancel. Use `W.copy()`.",
                nudging_without_copies,
            ),
            Mistake(
                "You nudge a whole row of a matrix at once. `np.ndindex(W.shape)` visits each "
                "entry.",
                {"np.ndindex(W.shape)": "range(len(W))"},
            ),
            Mistake(
                "You nudge every entry at once. Move one, and hold the others still.",
                {"nudge[place] = delta": "nudge = delta"},
            ),
        ],
        demo="""
            Now play the detective. The cell tests your gradient against your loss on a tiny
            network, and then two gradients in which we have planted a bug. It shows to how many
            decimal places each agrees with your nudging. Six or more is a pass.

            ```python
            dice = np.random.default_rng(0)
            tiny = starting_params(4, 5, 3, dice)
            toy = dice.normal(size=(8, 4)), dice.integers(3, size=8)


            def measured(i):
                def loss_with(array):
                    return network_loss([*tiny[:i], array, *tiny[i + 1 :]], *toy, 0.1)

                return slopes_by_nudging(loss_with, np.array(tiny[i], float), 1e-5)


            yours = network_gradient(tiny, *toy, 0.1)
            bug_A = network_gradient(tiny, *toy, 0)
            Z_toy, A_toy = hidden_and_scores(tiny, toy[0])
            blame, _ = blame_the_units(Z_toy + 1, A_toy, tiny[2], toy[1])
            bug_B = toy[0].T @ blame + 0.1 * tiny[0], blame.sum(axis=0), *yours[2:]

            suspects = {"yours": yours, "bug A": bug_A, "bug B": bug_B}
            truth = [measured(i) for i in range(4)]
            gaps = [[abs(a - b).max() for a, b in zip(g, truth)] for g in suspects.values()]
            places = np.floor(-np.log10(np.clip(gaps, 1e-16, 1)))
            arrays = ["W1", "b1", "W2", "b2"]
            plot.table(places, title="Places that agree", rows=suspects, columns=arrays)
            ```

            One bug forgets the relu's gate, and the other forgets the penalty. Which is which? The
            table alone can tell you.

            <details class="lc-reveal"><summary>Who did it</summary>

            Bug A spoils both weight matrices and neither bias, and so does a missing penalty. Bug B
            leaves the second layer right, so it strikes later on the way back: at the gate.

            </details>
        """,
    ),
    Coding(
        roll_downhill,
        title="Momentum",
        level="core",
        points=2,
        statement=r"""
            A batch's gradient is part signal and part noise. **Momentum** keeps a fading sum of the
            gradients, the velocity $\mathbf{v}$, in which the signal builds up and the noise partly
            cancels. Each array $\boldsymbol{\theta}$ of `params` has a velocity of its own:

            $$
            \begin{aligned}
            \mathbf{v} &\leftarrow \mu \mathbf{v} + \nabla E, \\
            \boldsymbol{\theta} &\leftarrow \boldsymbol{\theta} - \epsilon \mathbf{v}.
            \end{aligned}
            $$

            Make one such update, in this order, with the rate `eps` and the momentum `mu`. Return
            two new lists, and leave those that you were given as they are.
        """,
        hints=[
            "The arrays have different shapes, so take them one at a time. `zip(velocity, "
            "gradient)` pairs them up.",
            "`p -= ...` writes into the caller's array. `p = p - ...` makes a new one, which is "
            "lost unless you put it in a list.",
        ],
        explanation=r"""
            Under a steady gradient the velocity builds up to
            $1 + \mu + \mu^2 + \dots = 1/(1 - \mu)$ times its size. With $\mu = 0$ this is plain
            descent.
        """,
        cases=momentum_cases,
        shortcuts=TRAINERS,
        mistakes=[
            Mistake(
                "The step uses the old velocity. Update the velocity first, and step with the new.",
                {
                    "    velocity = [": "    old, velocity = velocity, [",
                    "zip(params, velocity)": "zip(params, old)",
                },
            ),
            Mistake(
                "The step uses the gradient, so the velocity does nothing. Step with the velocity.",
                {"zip(params, velocity)": "zip(params, gradient)"},
            ),
            Mistake("You step uphill. Subtract the velocity.", {"p - eps": "p + eps"}),
            Mistake("The velocity never fades: `mu` is not used.", {"mu * v": "v"}),
            Mistake(
                "Some books weigh the gradient by 1 − μ. Here it is added whole.",
                {"+ g for": "+ (1 - mu) * g for"},
            ),
            Mistake(
                "Some books put the rate inside the velocity. Here the velocity adds up plain "
                "gradients, and `eps` comes in with the step.",
                {"v + g for": "v - eps * g for", "p - eps * v": "p + v"},
            ),
            Mistake(
                "The parameters come back unchanged. `p = p - ...` in a loop only renames `p`: "
                "collect the new arrays in a list.",
                {"p - eps * v": "p"},
            ),
            Mistake(
                "`velocity` is a list, which can't be multiplied like an array. Go through its "
                "arrays one at a time.",
                {"[mu * v + g for v, g in zip(velocity, gradient)]": "mu * velocity + gradient"},
            ),
        ],
        demo="""
            Another race, judged on the held-out digits. All three runners have the same start, the
            same batches and the same rate.

            ```python
            rest = [np.zeros_like(p) for p in newborn]
            runners = {0: (newborn, rest), 0.9: (newborn, rest), 0.999: (newborn, rest)}
            laps = {f"μ = {mu}": [] for mu in runners}
            for batches in np.random.default_rng(0).integers(15_000, size=(25, 10, 100)):
                for mu, (net, speed) in runners.items():
                    laps[f"μ = {mu}"].append(100 * misread(net, held))
                    for rows in batches:
                        slopes = network_gradient(net, train.X[rows], train.y[rows], 1e-4)
                        net, speed = roll_downhill(net, speed, slopes, 0.05, mu)
                    runners[mu] = net, speed
                plot.curve(laps, title="Error, %", xlabel="tens of updates", log=True)
            ```

            With 0.9 the network gets to where plain descent finishes in much less time. With
            0.999 it has no brakes: it still obeys gradients from the start of the race.

            > **Break it.** Momentum of 0.9 also makes the stride up to ten times as long. How much
            > of its lead is just that? Try a rate of 0.5 in place of 0.05, and compare plain
            > descent with what 0.9 did before.

            <details class="lc-reveal"><summary>What you should see</summary>

            Much of it. With the long stride, plain descent has a rougher start, and then draws
            level. And 0.9 is now too much: the rate and the momentum must be chosen together.

            </details>
        """,
    ),
    Goal(
        fit_my_network,
        title="The training loop",
        level="challenge",
        statement="""
            Put it together. Start a network of `H` hidden units, at rest, and run `epochs` passes
            through the digits, with an update for each batch. Begin at the rate `eps`, and let it
            fall towards 0. After each epoch call `watch(params)`, which draws how you are doing.

            The batch size, the momentum, the decay and how the rate falls are yours to choose. So
            are the three defaults, but do use those arguments: the check and step 9 vary them.

            The check gives you 10,000 digits, and scores your network on 10,000 others, which your
            code never sees. It numbers the ten classes in an order of its own.
        """,
        hints=[
            "Before the loops you need `params`, and a velocity of zeros in the same shapes. "
            "Inside them you need two of your functions. A batch is `X[rows]` with `labels[rows]`.",
            "Batches of 100, a momentum of 0.9 and a decay of 0.0001 suit the default rate.",
            "Long steps get there fast, and short ones settle. Have both, with a rate that falls "
            "each epoch: `eps * (1 - epoch / epochs)`.",
        ],
        explanation="""
            The velocity is made once, and carried from each batch to the next. Many settings reach
            the goal. The falling rate earns its place on all of MNIST, where the last few tenths of
            a per cent decide whether you beat the lecture.
        """,
        given=["batches_of_rows"],
        data=some_digits,
        driver=watched_network,
        score=network_error,
        measure=MEASURE,
        chance=0.9,
        if_stuck="""
            See that you keep the `params` that `roll_downhill` returns, and that each image still
            has its own label. Then look at the curve.
        """,
        tiers=[
            Tier(
                0.15,
                1,
                """If the curve still falls, raise the rate, and see that there is an update for
                every batch. If it jumps about, lower the rate or the momentum. If it is flat, keep
                the decay below 0.001.""",
            ),
            Tier(
                0.09,
                3,
                """A linear classifier does about as well. Does every epoch go on from the last
                one's weights? Then make more updates, and keep the decay below 0.001.""",
            ),
            Tier(
                0.065,
                5,
                """If the curve still falls, see that the velocity is carried from batch to batch,
                and make more updates. If it jumps about, let the rate fall towards 0. If it is
                flat, use more units or less decay.""",
            ),
        ],
        shortcuts=TRAINERS,
    ),
    Coding(
        hold_a_contest,
        title="Choose your settings",
        level="core",
        points=3,
        statement="""
            How many units, and what rate? The training error can't say, since it rewards learning
            by heart. The test set must not, or its verdict would no longer be fair. So hold a
            contest on digits that you set aside.

            Hold out the last `n_held` rows of `X` and `labels`. For each candidate in turn,
            `fit(X_rest, labels_rest, candidate)` trains on the other rows, and returns `params`.
            Its error is the share of held-out rows whose highest score is not at their label.
            Return the list of errors, and the candidate with the lowest: the first, if there is a
            tie.
        """,
        hints=[
            "`X[-3:]` is the last three rows, and `X[:-3]` is all the others.",
            "Your `hidden_and_scores` gives the scores, and `argmax` along the right axis gives "
            "the answers. The mean of an array of True and False is the share that is True.",
        ],
        explanation="""
            Every candidate gets the same split, so that none has easier digits. The winner's error
            is a little flattering, since luck helped it to win. That is why there is still a test
            set.
        """,
        cases=contest_cases,
        weights={"errors": 2},
        shortcuts=["lclib.validation"],
        mistakes=[
            Mistake(
                "The held-out rows are used in training too, so the contest rewards learning by "
                "heart. Give `fit` only the others.",
                {"X[:-n_held], labels[:-n_held]": "X, labels"},
            ),
            Mistake(
                "These are the errors on the training rows. Score the rows that you held out.",
                {"X[-n_held:]": "X[:-n_held]", "labels[-n_held:]": "labels[:-n_held]"},
            ),
            Mistake(
                "You hold out the first rows. Take the last `n_held`.",
                {
                    "X[:-n_held], labels[:-n_held]": "X[n_held:], labels[n_held:]",
                    "X[-n_held:]": "X[:n_held]",
                    "labels[-n_held:]": "labels[:n_held]",
                },
            ),
            Mistake(
                "`argmax()` without an axis finds one place in the whole array. Each row needs "
                "its own answer: use `axis=1`.",
                {"argmax(axis=1)": "argmax()"},
            ),
            Mistake(
                "`axis=0` finds the best row for each class. Each row needs its best class: use "
                "`axis=1`.",
                {"argmax(axis=1)": "argmax(axis=0)"},
            ),
            Mistake("These are the shares that are right. Count the wrong ones.", {"!=": "=="}),
            Mistake("These are counts. Divide by `n_held` for a share.", {"np.mean": "np.sum"}),
            Mistake("Your winner has the highest error.", {"argmin": "argmax"}),
            Mistake(
                "You return the winner's place in the list. Return the candidate itself.",
                {"candidates[np.argmin(errors)]": "np.argmin(errors)"},
            ),
            Mistake(
                "In a tie, your winner is the last. Take the first.",
                {"np.argmin(errors)": "-1 - np.argmin(errors[::-1])"},
            ),
        ],
        demo="""
            Let the contest begin: two widths and four rates, each given a short run of your loop on
            15,000 digits, and judged on 5,000 more. Enter candidates of your own, if you like.

            ```python
            widths, rates = [20, 100], [0.01, 0.04, 0.15, 0.6]


            def short_run(X, labels, candidate):
                H, eps = candidate
                print(f"training {H} units at the rate {eps}")
                rng = np.random.default_rng(0)
                return fit_my_network(X, labels, rng, lambda _: None, H=H, eps=eps, epochs=3)


            entries = [(H, eps) for H in widths for eps in rates]
            some = train.X[:20_000], train.y[:20_000]
            results, (my_H, my_eps) = hold_a_contest(short_run, entries, *some, 5000)
            by_width = 100 * np.reshape(results, (len(widths), -1))
            curves = {f"{H} units": row for H, row in zip(widths, by_width)}
            plot.curve(rates, curves, title="Held-out error, %", xlabel="rate", log="xy")
            print(f"the winner: {my_H} units at the rate {my_eps}")
            ```

            Too low a rate has not arrived, and too high a rate overshoots. Now for the real thing:
            the winner trains on every training digit. Watch the noise of step 1 turn into strokes.

            ```python
            history = []


            def show_epoch(params):
                history.append(100 * misread(params, held))  # now trained on too
                so_far = range(1, len(history) + 1)
                plot.curve(so_far, history, title="Training error, %", xlabel="epoch")
                plot.images(params[0].T[:40], title="Some of your filters")


            chosen = {"H": my_H, "eps": my_eps, "epochs": 6}
            my_net = fit_my_network(*train, np.random.default_rng(0), show_epoch, **chosen)
            print(f"trained on {len(train.X):,} digits")
            ```

            Does the curve end below 1%? If not, see that your rate falls and that your decay is
            small, and run these cells again. Do it now, because the next one opens the test set:
            10,000 digits that your network has never met. You get one honest look, since whatever
            you change afterwards has been chosen with their help.

            ```python
            my_error = misread(my_net, test)
            print("the lecture: 2.54%, or 254 mistakes")
            print(f"you:         {my_error:.2%}, or {my_error * 10_000:.0f} mistakes")
            if my_error < 0.0254:
                print("You have beaten the lecture.")
            elif len(train.X) < 60_000:
                print(f"The lecture had 60,000 digits, and you had {len(train.X):,}.")
            else:
                print("Not this time. Does your rate fall? Were your batches near 100?")

            answers = hidden_and_scores(my_net, test.X)[1].argmax(axis=1)
            wrong = np.flatnonzero(answers != test.y)[:20]
            slips = [f"{test.y[i]}→{answers[i]}" for i in wrong]
            plot.images(test.X[wrong], slips, title="Would you have done better?")
            ```

            The settings in the hints get about 2%. A phone trains on 20,000 digits, and gets
            about 3%: the same code, with a third of the experience.

            Before you trust it too far, a trick. Your backward pass can go one layer further, and
            blame the *pixels*. So hold the weights still, and train the image. Here ten copies of
            one 7 are each nudged, until your network reads them as 0, 1, 2 and so on.

            ```python
            import time

            forged, wanted = np.tile(test.X[0], (10, 1)), np.arange(10)
            for _ in range(60):
                Z_now, A_now = hidden_and_scores(my_net, forged)
                read = A_now.argmax(axis=1)
                plot.images(forged, read, title="Your network reads these as", columns=5)
                if (read == wanted).all():
                    break
                at_hidden, _ = blame_the_units(Z_now, A_now, my_net[2], wanted)
                at_pixels = at_hidden @ my_net[0].T
                nudges = 0.01 * np.sign(at_pixels) * (read != wanted)[:, None]
                forged = np.clip(forged - nudges, 0, 1)
                time.sleep(0.15)
            ```

            You still see ten 7s. These are **adversarial examples**, and far larger networks fall
            for them too. It reads well, but not in the way that you do.

            Last, meet it in person. Every weight of this network was drawn by your first function,
            and moved by your others. A linear classifier sits beside it, for comparison. Draw a
            digit.

            ```python
            from lclib import LinearClassifier
            from lclib.playground import DigitPad

            rival = LinearClassifier(learning_rate=0.1, epochs=3).fit(*train)
            DigitPad(linear=rival, net=my_net)
            ```

            > **Try.** Draw a 2 with a loop and without, and see which of your filters speak up for
            > each. Turn a 3 into an 8, a little at a time. Find a digit that your network reads and
            > the linear model does not. Then hand it to someone else.
        """,
    ),
)
