"""Chapter 10: basis functions."""

import numpy as np

from lclib.exercises import Array, Cases, Coding, Mistake, Paper, Quiz, Rng, draws
from lclib.exercises.definitions._shared import (
    DIFFERENTIATORS,
    flat_maxima,
    wrong_shifts,
)
from lclib.exercises.definitions.drills.ch10 import DRILLS


def quadratic_features(X: Array) -> Array:
    """Return the features X (n, d) followed by their products, a row a sample."""
    d = X.shape[1]
    products = [X[:, i] * X[:, j] for i in range(d) for j in range(i, d)]
    return np.column_stack([X, *products])


def quadratic_features_cases(rng: Rng) -> Cases:
    yield (np.array([[2.0, 3.0]]),)
    yield (np.array([[2.0, 3.0, 5.0], [1.0, -1.0, 0.0]]),)
    yield (np.array([[0.0, 0.0], [1.0, 0.0]]),)  # columns and rows of zeros stay
    yield (np.array([[2e-9, -3e-9]]),)
    for _ in range(draws.DRAWS):
        d = draws.size(rng, most=4, long=11)
        n = draws.size(rng, most=3, long=25) if d < 4 else draws.size(rng, most=2)
        yield (draws.numbers(rng, n, d, unit=draws.unit(rng)),)


def codebook_step(X: Array, centres: Array) -> Array:
    """Return the centres (M, d) after one step of k-means on X (n, d)."""
    distances = ((X[:, None, :] - centres) ** 2).sum(axis=2)  # (n, M)
    nearest = distances.argmin(axis=1)
    moved = centres.copy()
    for j in range(len(centres)):
        members = X[nearest == j]
        if len(members) > 0:
            moved[j] = members.mean(axis=0)
    return moved


def codebook_step_cases(rng: Rng) -> Cases:
    yield np.array([[0.0], [2.0], [7.0]]), np.array([[0.5], [5.0]])
    yield np.array([[0.0], [2.0], [5.0]]), np.array([[1.0], [3.0]])  # a tie
    yield np.array([[0.0]]), np.array([[-(2.0**18) - 0.25], [2.0**18]])  # nearly a tie
    yield np.array([[0.0, 0.0], [4.0, 0.0]]), np.array([[2.0, 2.0], [3.0, 0.0], [9.0, 9.0]])
    for n, d, M in [(3, 3, 3), (8, 2, 3)]:
        # Whole numbers, so that distances and their ties are exact.
        yield rng.integers(-9, 10, (n, d)) * 1.0, rng.integers(-5, 6, (M, d)) * 1.0
    yield np.arange(6.0)[:, None] + 0.5, np.arange(40.0)[:, None] % 7  # ties among many centres
    for _ in range(draws.DRAWS):
        n, d = draws.size(rng, most=8, long=60), draws.size(rng, most=3)
        M = draws.size(rng, most=4, long=12)
        points = draws.numbers(rng, n + M, d, unit=draws.unit(rng))
        yield points[:n], points[n:]


def _samples_and_centres(rng: Rng) -> tuple[Array, Array, float]:
    """X and the centres, and the unit that they are in."""
    n, d, unit = draws.size(rng, most=4, long=25), draws.size(rng, most=3), draws.unit(rng)
    M = draws.size(rng, most=4, long=12 * (n < 25))
    return draws.numbers(rng, n, d, unit=unit), draws.numbers(rng, M, d, unit=unit), unit


def normalised_bumps(X: Array, centres: Array, width: float) -> Array:
    """Return the normalised Gaussians (n, M) for X (n, d) and centres (M, d)."""
    distance = np.linalg.norm(X[:, None, :] - centres, axis=2)  # (n, M)
    a = -(distance**2) / (2 * width**2)
    bumps = np.exp(a - a.max(axis=1, keepdims=True))
    return bumps / bumps.sum(axis=1, keepdims=True)


def normalised_bumps_cases(rng: Rng) -> Cases:
    yield np.array([[0.0], [0.5], [2.0]]), np.array([[0.0], [1.0]]), 1.0
    for n, d, M, width in [(4, 2, 3, 0.5), (3, 3, 3, 0.8)]:
        X, centres = rng.uniform(-1, 1, (n, d)).round(1), rng.uniform(-1, 1, (M, d)).round(1)
        yield X, centres, width
    centres = np.array([[0.0, 0.0], [0.0, 1.0], [-1.0, 0.0]])
    yield np.array([[100.0, 0.0], [100.0, 1.0]]), centres, 1.0  # far from every centre
    yield np.array([[0.0, 0.0], [100.0, 1.0]]), centres, 1.0  # only one sample is
    yield np.array([[40.0, 0.0]]), centres, 1.0  # just far enough to underflow
    yield np.array([[300.0, 0.0]]), centres[::2], 1.0
    # Near two centres, and far from the first.
    yield np.array([[0.5, 0.0], [1.0, 1.0]]), centres + [[100], [0], [0]], 1.0
    for _ in range(draws.DRAWS):
        X, centres, unit = _samples_and_centres(rng)
        yield X, centres, float(draws.rounded(unit * draws.positive(rng)))


def centre_gradient(
    centres: Array, width: float, w: Array, b: float, X: Array, t: Array
) -> tuple[float, Array]:
    """Return (E, grad), where grad (M, d) is the gradient of E in the centres.

    centres is (M, d), w is (M,), X is (n, d), and t is (n,).
    """
    offsets = X[:, None, :] - centres  # (n, M, d)
    Phi = np.exp(-(offsets**2).sum(axis=2) / (2 * width**2))
    r = Phi @ w + b - t
    E = np.sum(r**2) / 2
    pull = r[:, None] * w * Phi / width**2  # (n, M)
    grad = (pull[:, :, None] * offsets).sum(axis=0)
    return E, grad


def centre_gradient_cases(rng: Rng) -> Cases:
    yield np.zeros((1, 1)), 1.0, np.array([2.0]), 0.0, np.array([[1.0]]), np.array([3.0])
    yield np.zeros((1, 1)), 1.0, np.array([2.0]), 0.5, np.array([[0.0], [4.0]]), np.ones(2)
    yield np.zeros((1, 1)), 0.001, np.array([2e-4]), 1e-6, np.array([[0.001]]), np.array([3e-4])
    for n, d, M, width in [(4, 2, 3, 0.7), (3, 3, 3, 1.5)]:
        X, centres = rng.uniform(-1, 1, (n, d)).round(1), rng.uniform(-1, 1, (M, d)).round(1)
        w = (rng.uniform(1.2, 3, M) * np.resize([1, -1], M)).round(1)
        yield centres, width, w, round(rng.uniform(0.3, 1), 1), X, rng.normal(size=n).round(1)
    for _ in range(draws.DRAWS):
        (X, centres, unit), height = _samples_and_centres(rng), draws.unit(rng)
        width = float(draws.rounded(unit * np.sqrt(draws.positive(rng))))
        w, b, t = (draws.numbers(rng, size, unit=height) for size in (len(centres), 1, len(X)))
        yield centres, width, w, float(b[0]), X, t


EXERCISES = [
    *DRILLS,
    Coding(
        quadratic_features,
        title="Every product of two features",
        level="warm-up",
        points=2,
        statement=r"""
            With the squares and products of its features, a linear classifier can draw any ellipse,
            parabola or hyperbola. Write `quadratic_features`. Its columns are $x_1, \dots, x_d$,
            and then each product $x_i x_j$ with $i \le j$, ordered by $i$ and then by $j$. There is
            no constant column. For $d = 3$, the products are

            $$
            x_1^2,\ x_1 x_2,\ x_1 x_3,\ x_2^2,\ x_2 x_3,\ x_3^2 .
            $$
        """,
        hints=["Collect the columns in a list. Where should the inner loop start?"],
        explanation=r"""
            Starting $j$ at $i$ keeps the squares and takes each other product once. There are
            $d + d(d + 1)/2$ columns: 5 for the plane, and 308,504 for an MNIST digit.
        """,
        cases=quadratic_features_cases,
        shortcuts=[],
        mistakes=[
            Mistake("The squares are missing: j may equal i.", {"range(i, d)": "range(i + 1, d)"}),
            Mistake(
                "Each mixed product appears twice, since x₁x₂ and x₂x₁ are the same feature.",
                {"range(i, d)": "range(d)"},
            ),
            Mistake(
                "You have the squares, but no products of different features.",
                {"range(i, d)": "[i]"},
            ),
            Mistake(
                "The products are in another order. Take all those with x₁ first.",
                {"range(i, d)": "range(i + 1)"},
            ),
            Mistake("The features themselves should come first.", {"[X, *products]": "products"}),
            Mistake(
                "Leave out the column of ones. The model has a bias of its own.",
                {"[X, *products]": "[np.ones(len(X)), X, *products]"},
            ),
        ],
    ),
    Paper(
        name="bump-from-ramps",
        title="A bump from three ramps",
        level="core",
        statement=r"""
            Show that as the width $\rho$ shrinks to 0, $\rho\, \zeta((x - c)/\rho)$ tends to the
            sharp ramp $[x - c]_+$. Here $\zeta$ is the softplus. Then combine three sharp ramps
            into a tent that is 1 at $x = 0$, and 0 wherever $|x| \ge 1$. Why does it follow that
            sums of ramps can imitate any continuous function on a closed interval?
        """,
        hints=[
            r"Take $e^{\max(0, u)}$ out of $1 + e^u$.",
            "Each ramp changes the slope at its corner. By how much must the tent's slope change?",
        ],
        solution=r"""
            We have $\zeta(u) = [u]_+ + \ln(1 + e^{-|u|})$, and the last term lies between 0 and
            $\ln 2$. After multiplying by $\rho$, the gap from $[x - c]_+$ is at most $\rho \ln 2$.

            The tent's slopes are $0, 1, -1, 0$, so they change by $1, -2, 1$:

            $$
            [x + 1]_+ - 2\,[x]_+ + [x - 1]_+ .
            $$

            Put a narrow tent at each point of a grid, reaching zero at the neighbouring points, and
            weight it by the function's value there. The sum joins those values by straight lines.
            For a continuous function on a closed interval, a fine enough grid makes the error as
            small as we like. So parts that are not localised can still build one that is.
        """,
    ),
    Coding(
        normalised_bumps,
        title="Bumps that leave no gaps",
        level="core",
        points=3,
        statement=r"""
            Narrow Gaussians failed because a point between the centres had hardly any features. One
            cure is to divide each of a sample's $M$ Gaussians by their sum. Write
            `normalised_bumps`, starting from $\exp(-\|\mathbf{x} - \mathbf{c}_j\|^2 / 2\rho^2)$ for
            the width $\rho$. It must also work for samples a hundred widths from every centre.
        """,
        hints=[
            "Exponentials, divided by their sum: where have you seen that, and what went "
            "wrong there?"
        ],
        explanation=r"""
            This is the softmax of the scores $-\|\mathbf{x} - \mathbf{c}_j\|^2 / 2\rho^2$. Far from
            the centres every exponential rounds to 0, and the plain formula gives $0/0$.
            Subtracting each row's largest score changes nothing in exact arithmetic, and makes the
            largest exponential 1. As $\rho$ shrinks, the features become a one-hot code for the
            nearest centre.
        """,
        cases=normalised_bumps_cases,
        shortcuts=[],
        mistakes=[
            Mistake(
                "Far from the centres every `exp` rounds to 0, and you get 0/0. Shift the "
                "exponents.",
                {"a - a.max(axis=1, keepdims=True)": "a"},
            ),
            Mistake(
                "One maximum serves all the rows, so a far sample still gives 0/0. Shift each row.",
                {"a.max(axis=1, keepdims=True)": "a.max()"},
            ),
            Mistake(
                "A small number in the denominator hides the 0/0, but a far sample's features then "
                "sum to 0. Shift the exponents.",
                {
                    "a - a.max(axis=1, keepdims=True)": "a",
                    "bumps.sum(axis=1, keepdims=True)": "(bumps.sum(axis=1, "
                    "keepdims=True) + 1e-12)",
                },
            ),
            Mistake(
                "Your columns sum to 1. It is each sample's row that should.",
                {"max(axis=1": "max(axis=0", "bumps.sum(axis=1": "bumps.sum(axis=0"},
            ),
            Mistake(
                "Your columns sum to 1. It is each sample's row that should.",
                {"bumps.sum(axis=1": "bumps.sum(axis=0"},
            ),
            Mistake(
                "The row sums have shape `(n,)`, so they broadcast along the wrong axis. "
                "Use `keepdims=True`.",
                {"bumps.sum(axis=1, keepdims=True)": "bumps.sum(axis=1)"},
            ),
            Mistake("The 2 under the squared distance is missing.", {"(2 * width**2)": "width**2"}),
            Mistake("The width should be squared, like the distance.", {"width**2": "width"}),
            Mistake("The exponent needs the squared distance.", {"(distance**2)": "distance"}),
            Mistake("The exponent lacks its minus sign, so far centres win.", {"a = -": "a = "}),
            Mistake(
                "`/ 2 * width**2` multiplies by the squared width. It needs brackets.",
                {"(2 * width**2)": "2 * width**2"},
            ),
            Mistake(
                "These are the plain Gaussians. Divide each row by its sum.",
                {
                    "a - a.max(axis=1, keepdims=True)": "a",
                    " / bumps.sum(axis=1, keepdims=True)": "",
                },
            ),
            *flat_maxima(),
            *wrong_shifts("a"),
        ],
    ),
    Paper(
        name="neighbourhood-size",
        title="How local is a neighbourhood?",
        level="warm-up",
        statement=r"""
            Samples are spread evenly through a cube of side 1 in $d$ dimensions. You want a smaller
            cube that holds 1% of them. How long is its side for $d = 2$, $10$ and $784$? And what
            share of the samples lies within 0.01 of the big cube's surface?
        """,
        hints=["A share of the samples is a volume. What is left when you peel off the surface?"],
        solution=r"""
            A cube of side $a$ has the volume $a^d$, so $a = 0.01^{1/d}$. That is 0.1, 0.63 and
            0.994. In 784 dimensions, a "neighbourhood" spans nearly the whole range of every
            feature.

            Peeling leaves a cube of side 0.98, so the share near the surface is $1 - 0.98^d$: about
            4%, 18%, and all but about one in eight million. Nearly every sample is extreme in some
            feature.
        """,
    ),
    Coding(
        codebook_step,
        title="A codebook",
        level="core",
        points=3,
        statement=r"""
            The clustering method called **k-means** puts centres where the data are. One step gives
            each sample to its nearest centre in Euclidean distance, and then moves every centre to
            the mean of its samples. Write `codebook_step`, which returns a new array. A tie goes to
            the centre that comes first, and a centre with no samples stays where it is.

            Afterwards, start from 16 of the spiral's points and repeat the step 20 times. How do
            bumps of width 0.2 at those centres compare with the $4 \times 4$ grid?
        """,
        hints=[
            "Make a table of distances, with a row for each sample and a column for each centre."
        ],
        explanation=r"""
            Both halves of the step lower the sum of squared distances from samples to their
            centres, or leave it alone: first by choosing the nearest centre, and then because the
            mean is the best constant in least squares. So repeating it settles down, though where
            it settles depends on the start.

            On the spirals the codebook usually gets 97% to 99% of the validation points right, and
            the grid about 96%. No centre is wasted on an empty corner, but the real gain is that
            the number of centres is ours to choose, whatever $d$ is.
        """,
        cases=codebook_step_cases,
        shortcuts=[],
        mistakes=[
            Mistake("Each sample goes to its farthest centre.", {"argmin": "argmax"}),
            Mistake(
                "You add absolute differences. Euclidean distance adds their squares.",
                {"((X[:, None, :] - centres) ** 2)": "np.abs(X[:, None, :] - centres)"},
            ),
            Mistake(
                "A tie goes to the last centre. It should go to the first.",
                {
                    "distances.argmin(axis=1)": "len(centres) - 1 - distances[:, "
                    "::-1].argmin(axis=1)"
                },
            ),
            Mistake(
                "A centre with no samples should stay where it is. The mean of nothing is `nan`.",
                {"len(members) > 0": "True"},
            ),
            Mistake(
                "A centre with no samples should stay where it is, but yours goes to the origin.",
                {"centres.copy()": "np.zeros_like(centres)"},
            ),
            Mistake(
                "Your mean runs over the coordinates as well as the samples. Give it an `axis`.",
                {"mean(axis=0)": "mean()"},
            ),
            Mistake(
                "You sum a centre's samples. Divide by how many it has.",
                {"mean(axis=0)": "sum(axis=0)"},
            ),
            Mistake(
                "You divide by the number of all the samples. Divide by how many the centre has.",
                {"mean(axis=0)": "sum(axis=0) / len(X)"},
            ),
        ],
    ),
    Coding(
        centre_gradient,
        title="Let the error move the centres",
        level="challenge",
        points=5,
        statement=r"""
            A codebook ignores the targets, but descent need not. With the Gaussians
            $\phi_j(\mathbf{x}) = \exp(-\|\mathbf{x} - \mathbf{c}_j\|^2 / 2\rho^2)$, let

            $$
            \begin{aligned}
            y_i &= b + \sum_j w_j\, \phi_j(\mathbf{x}_i), \\
            E &= \frac12 \sum_i (y_i - t_i)^2 .
            \end{aligned}
            $$

            Write `centre_gradient`, which returns $E$ and an array whose row $j$ is the gradient of
            $E$ with respect to the centre $\mathbf{c}_j$.
        """,
        hints=[
            r"Follow the chain from $\mathbf{c}_j$ to $\phi_j(\mathbf{x}_i)$, to $y_i$, to $E$. "
            r"Then sum over the samples.",
            "If a bump moves towards a sample, does its value there rise or fall?",
        ],
        explanation=r"""
            The three links of the chain are $\partial E / \partial y_i = y_i - t_i = r_i$, then
            $\partial y_i / \partial \phi_j = w_j$, and last the Gaussian's own gradient in its
            centre, $\phi_j(\mathbf{x}_i) (\mathbf{x}_i - \mathbf{c}_j) / \rho^2$. So

            $$
            \nabla_{\mathbf{c}_j} E = \frac{w_j}{\rho^2}
                \sum_i r_i\, \phi_j(\mathbf{x}_i)\, (\mathbf{x}_i - \mathbf{c}_j).
            $$

            Descent draws a bump with a positive weight towards nearby samples whose outputs are too
            low. A bump far from every sample feels no pull, and stays lost. Passing an error back
            through the weights like this is the subject of chapter 12.
        """,
        cases=centre_gradient_cases,
        shortcuts=DIFFERENTIATORS,
        weights={"grad": 3},
        mistakes=[
            Mistake(
                "The gradient has the wrong sign. Moving the centre is the opposite of moving x.",
                {"* offsets)": "* -offsets)"},
            ),
            Mistake(
                "The weights are missing from the gradient. A bump affects y through its weight.",
                {"* w * Phi": "* Phi"},
            ),
            Mistake(
                "The derivative of the `exp` is left out: it brings the bump's own value.",
                {"* w * Phi": "* w"},
            ),
            Mistake(
                "The gradient lacks the 1/width² from the exponent.", {"Phi / width**2": "Phi"}
            ),
            Mistake(
                "The gradient divides by the width once. Both u and du/dc hold a 1/width.",
                {"Phi / width**2": "Phi / width"},
            ),
            Mistake("The bias is left out of the outputs.", {" + b - t": " - t"}),
            Mistake(
                "You average over the samples. This E is a sum.",
                {"np.sum(r**2)": "np.mean(r**2)", ".sum(axis=0)": ".mean(axis=0)"},
            ),
            Mistake(
                "The Gaussian lacks the 2 under its squared distance.",
                {"(2 * width**2)": "width**2", "Phi / width**2": "2 * Phi / width**2"},
            ),
        ],
    ),
    Quiz(
        level="warm-up",
        section="Building a function from parts",
        question="A softmax classifier is trained on a fixed grid of Gaussians. In what are its "
        "scores linear?",
        hints=["Which quantities pass through an exponential on the way to a score?"],
        right=(
            "In the weights, but not in the input",
            "That is why the boundaries can curve while the objective stays convex.",
        ),
        wrong=[
            (
                "In the input, but not in the weights",
                "Then its boundaries would still be straight.",
            ),
            (
                "In the weights and in the centres",
                "The centres are inside the exponential. If we train them, convexity is lost.",
            ),
        ],
    ),
    Quiz(
        level="core",
        section="A grid of radial basis functions",
        context="A softmax classifier is trained on a fixed grid of Gaussians.",
        question="That classifier is given a point very far from every centre. What does "
        "it predict?",
        hints=[r"What is $\phi(\mathbf{x})$ there?"],
        right=(
            "The class with the largest bias",
            "Every feature is practically zero, so the scores are just the biases.",
        ),
        wrong=[
            (
                "The class of the nearest training sample",
                "The samples are gone after training, and the nearest bump has faded to nothing.",
            ),
            (
                "Some class, with a probability near 1",
                "Scores grow with distance for raw inputs, ramps or powers. Bumps die away.",
            ),
        ],
    ),
    Quiz(
        level="core",
        section="The curse of dimensionality",
        question="With two features, 500 samples give you about five in each cell of a "
        "grid with ten "
        "cells an axis. How many samples would do the same with six features?",
        hints=["How many cells does each new axis make out of one?"],
        right=("5,000,000", "There are $10^6$ cells, and each wants five samples."),
        wrong=[
            (
                "1,500",
                "That grows in proportion to $d$. Each new axis multiplies the cells by ten.",
            ),
            ("4,500", "That grows as $d^2$, like quadratic features. A grid grows as $10^d$."),
        ],
    ),
]
