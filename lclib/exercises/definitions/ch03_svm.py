"""Chapter 3: the support vector machine."""

from collections.abc import Callable

import numpy as np

from lclib.exercises import Array, Cases, Coding, Mistake, Paper, Quiz, Rng, WrongForm, draws
from lclib.exercises.definitions.drills.ch03 import DRILLS


def smallest_nudge(w: Array, b: float, X: Array, s: Array) -> tuple[Array, Array]:
    """Return (room, moved): signed distances, and the nearest boundary points.

    w is (d,) and not zero, b is a number, X is (n, d), and s is (n,) with entries
    -1 and +1. room is (n,) and moved is (n, d).
    """
    a = X @ w + b
    length = np.linalg.norm(w)
    room = s * a / length
    moved = X - np.outer(a, w) / length**2
    return room, moved


def smallest_nudge_cases(rng: Rng) -> Cases:
    # By hand: ‖w‖ = 5, and the second sample is on the wrong side.
    yield np.array([3.0, 4.0]), -5.0, np.array([[2.0, 6.0], [2.0, 1.0]]), np.array([1, -1])
    yield np.array([-2.0]), 1.0, np.array([[3.0], [0.5]]), np.array([-1, -1])  # one on the boundary
    yield np.array([0.0, 2.0]), 0.0, np.array([[1.0, -3.0]]), np.array([1])
    yield np.array([3e-7, 4e-7]), 0.0, np.array([[2e-5, 1e-5]]), np.array([1])  # a is nearly 0
    for _ in range(draws.DRAWS):
        n, d = draws.size(rng, most=4, long=30), draws.size(rng, 2, 4)
        scale, unit = draws.unit(rng), draws.unit(rng)
        w, b = draws.real(rng, d, unit=scale), float(draws.real(rng, unit=scale * unit))
        yield w, b, draws.numbers(rng, n, d, unit=unit), draws.signs(rng, n)


def svm_bounds(alpha: Array, b: float, X: Array, s: Array, C: float) -> tuple[float, float]:
    """Return (lower, upper), between which the soft-margin SVM's minimum must lie.

    alpha is (n,) and obeys the dual's constraints, b is a number, X is (n, d), and
    s is (n,) with entries -1 and +1.
    """
    w = (alpha * s) @ X
    penalty = w @ w / 2
    slack = np.maximum(0, 1 - s * (X @ w + b))
    lower = alpha.sum() - penalty
    upper = C * slack.mean() + penalty
    return lower, upper


def multipliers(rng: Rng, n: int, unit: float) -> tuple[Array, Array, float]:
    """(alpha, s, C) that obey the dual's constraints, and suit samples in this unit."""
    s, tenths = 2 * draws.every_class(rng, n, 2) - 1, np.zeros(n)
    for _ in range(n):  # one sample of each class gains the same amount
        pair = [rng.choice(np.flatnonzero(s == sign)) for sign in (1, -1)]
        tenths[pair] += rng.integers(11 - int(tenths[pair].max()))
    cap = float(f"{10 ** rng.uniform(-1.3, 1) / unit**2:.2g}")
    return draws.rounded(cap * tenths / 10), s, cap * n


def svm_bounds_cases(rng: Rng) -> Cases:
    X, s = np.array([[2.0, 2.0], [1.0, -1.0], [-1.0, 1.0]]), np.array([1, -1, -1])
    yield np.array([0.25, 0.125, 0.125]), -1.0, X, s, 3.0  # the optimum: both are 1/4
    yield np.array([0.5, 0.25, 0.25]), -0.5, X, s, 6.0
    yield np.zeros(3), 0.0, X, s, 2.0
    for _ in range(draws.DRAWS):
        n, d, unit = draws.size(rng, 2, long=35), draws.size(rng, most=4), draws.unit(rng)
        alpha, s, C = multipliers(rng, n, unit)
        yield alpha, float(draws.numbers(rng)), draws.numbers(rng, n, d, unit=unit), s, C


def kernel_features(x: Array) -> Array:
    """Return phi(x), such that phi(x) @ phi(z) = (1 + x @ z) ** 2 for all z.

    x is (d,), for any d.
    """
    i, j = np.triu_indices(len(x), k=1)  # all pairs i < j
    linear = np.sqrt(2) * x
    mixed = np.sqrt(2) * x[i] * x[j]
    return np.concatenate([[1], linear, x**2, mixed])


def feature_products(answer: Callable[[Array], Array], x: Array, z: Array) -> float:
    """The dot product of the features of x and z, whatever their order."""
    features = answer(x), answer(z)
    for phi in features:
        if phi is None:
            raise WrongForm("It returned None. Is a `return` missing?")
        if np.ndim(phi) != 1:
            raise WrongForm(f"The features must be one-dimensional, not of shape {np.shape(phi)}.")
    if len(features[0]) != len(features[1]):
        raise WrongForm("x and z have the same length, so they need the same number of features.")
    return np.dot(*features)


def kernel_features_cases(rng: Rng) -> Cases:
    yield np.array([2.0]), np.array([3.0])
    yield np.array([1.0, 2.0]), np.array([3.0, 1.0])
    yield np.zeros(2), np.ones(2)
    yield np.array([40.0, -25.0, 3.0]), np.array([-30.0, 12.0, 0.0])
    for _ in range(draws.DRAWS + 20):
        d, unit = draws.size(rng, long=20), draws.unit(rng)
        x, z = draws.numbers(rng, d, unit=unit), draws.numbers(rng, d, unit=1 / unit)
        if abs(1 + x @ z) > np.abs(x * z).sum() / 10:  # or the terms would nearly cancel
            yield x, z


def pair_step(alpha: Array, i: int, j: int, K: Array, s: Array, C: float) -> Array:
    """Return a new alpha, with entries i and j changed to raise the dual most.

    alpha is (n,) and obeys the dual's constraints, K is the (n, n) kernel matrix,
    and s is (n,) with entries -1 and +1.
    """
    cap = C / len(s)
    error = K @ (alpha * s) - s  # activations without b, less the targets
    curvature = K[i, i] + K[j, j] - 2 * K[i, j]
    step = (error[j] - error[i]) / curvature
    moves = [(i, s[i]), (j, -s[j])]
    for row, sign in moves:
        low, high = sorted([-sign * alpha[row], sign * (cap - alpha[row])])
        step = np.clip(step, low, high)
    new = alpha.copy()
    for row, sign in moves:
        new[row] += sign * step
    return new


def pair_step_cases(rng: Rng) -> Cases:
    X, s = np.array([[2.0, 2.0], [1.0, -1.0], [-1.0, 1.0]]), np.array([1, -1, -1])
    yield np.zeros(3), 0, 1, X @ X.T, s, 3.0  # by hand: both rise to 1/5
    yield np.zeros(3), 0, 1, X @ X.T, s, 0.3  # both stop at the cap
    yield np.zeros(3), 0, 1, X @ X.T, s, 0.15  # even a cap of C would stop them
    yield np.array([0.2, 0.2, 0.0]), 1, 2, X @ X.T, s, 3.0  # equal targets share their total
    yield np.array([0.1, 0.02, 0.08]), 1, 0, X @ X.T, s, 0.36  # only one meets the cap
    X = np.array([[1.0], [-1.0], [-4.0]])
    yield np.array([0.3, 0.2, 0.1]), 1, 2, X @ X.T, s, 3.0  # one falls to zero
    yield np.array([0.3, 0.2, 0.1]), 2, 1, X @ X.T, s, 3.0  # the same pair, swapped
    X = np.array([[0.11, 0.03], [-0.07, 0.05], [0.02, -0.13]])
    yield np.array([15.0, 3.0, 12.0]), 0, 1, X @ X.T, s, 900.0  # near samples take a long step
    yield np.array([1.0, 1.0, 0.0]), 0, 1, X @ X.T, s, 3.0  # both are at the cap, and stay
    yield np.zeros(3), 0, 1, X @ X.T, s, 0.003
    for draw in range(draws.DRAWS):
        n, d, unit = draws.size(rng, 2, long=14), draws.size(rng, most=3), draws.unit(rng)
        X = rng.integers(-4, 5, (n, d)).astype(float)
        i, j = rng.choice(n, 2, replace=False).tolist()
        X[i, 0] += np.array_equal(X[i], X[j])  # the two samples differ
        alpha, s, C = multipliers(rng, n, unit)
        alpha *= draw > 10  # the first few are where a solver starts
        yield alpha, i, j, draws.rounded(X @ X.T * unit**2), s, C


EXERCISES = [
    *DRILLS,
    Coding(
        smallest_nudge,
        title="The smallest nudge",
        level="warm-up",
        points=2,
        statement=r"""
            How little must a sample change to fool a classifier? Write `smallest_nudge`. For each
            row of `X`, `room` is its distance from the boundary, made negative if it is on the
            wrong side for its target. The same row of `moved` is the point of the boundary nearest
            to it.
        """,
        hints=[
            "Follow the walk to the boundary in the chapter. Which way does it go, and how far?",
            "Test yourself: what should the activations of `moved` be?",
        ],
        explanation=r"""
            The walk has signed length $a / \lVert\mathbf{w}\rVert$ and goes against the unit vector
            $\mathbf{w} / \lVert\mathbf{w}\rVert$, so it ends at
            $\mathbf{x} - a\mathbf{w} / \lVert\mathbf{w}\rVert^2$. The target plays no part in that.
            It only gives `room` its sign, and the least `room` is the margin.
        """,
        cases=smallest_nudge_cases,
        shortcuts=[],
        mistakes=[
            Mistake(
                "`room` is s·a, which grows with the scale of `w`. Divide by ‖w‖ for a distance.",
                {"s * a / length": "s * a"},
            ),
            Mistake(
                "`room` is divided by ‖w‖². A distance needs ‖w‖ itself.",
                {"s * a / length": "s * a / length**2"},
            ),
            Mistake(
                "`room` is never negative. It should be, for a sample on the wrong side.",
                {"s * a": "np.abs(a)"},
            ),
            Mistake(
                "`room` ignores the targets. It is positive on each sample's own side.",
                {"s * a": "a"},
            ),
            Mistake(
                "You treat the labels as 0 and 1, so negative samples get no room. Keep ±1.",
                {"s * a": "(s > 0) * a"},
            ),
            Mistake(
                "The bias is counted in the length. Only `w` is perpendicular to the boundary.",
                {"norm(w)": "norm(np.append(w, b))"},
            ),
            Mistake("The bias is missing from the activation.", {"X @ w + b": "X @ w"}),
            Mistake(
                "You walk along `w`, which is not a unit vector. Divide by ‖w‖ once more.",
                {"length**2": "length"},
            ),
            Mistake("You walk away from the boundary. Change the sign.", {"X - np": "X + np"}),
            Mistake(
                "Negative samples walk the wrong way. The walk depends on a, not on the target.",
                {"outer(a, w)": "outer(s * a, w)"},
            ),
            Mistake(
                "Samples with a < 0 walk away from the boundary. Keep the sign of a.",
                {"outer(a, w)": "outer(np.abs(a), w)"},
            ),
        ],
    ),
    Paper(
        name="two-sample-svm",
        title="Two samples",
        level="core",
        statement=r"""
            The training set is $x = 1$ with target $+1$ and $x = -1$ with target $-1$. By symmetry
            you may take $b = 0$. Find the soft-margin weight $w$, the slacks and the multipliers
            for every $C > 0$. From which $C$ on is the answer the hard margin?
        """,
        hints=[r"Write the objective in $w$ alone, and treat $w \le 1$ and $w \ge 1$ separately."],
        solution=r"""
            Both samples have $sa = w$, so the objective is $C \max(0, 1 - w) + w^2 / 2$. Above
            $w = 1$ it only rises. Below, its slope is $w - C$, which vanishes at $w = C$. So

            $$
            w = \min(C, 1), \qquad \xi = \max(0, 1 - C).
            $$

            From $\sum_i \alpha_i s_i = 0$ the two multipliers are equal, and from
            $w = \sum_i \alpha_i s_i x_i$ each is $w / 2$. For $C < 1$ that is the cap $C / n$, as
            it must be when there is slack. For $C \ge 1$ we have the hard margin: the price need
            not be infinite, only high enough.
        """,
    ),
    Coding(
        svm_bounds,
        title="How far from the best?",
        level="core",
        points=3,
        statement=r"""
            A solver knows when to stop because it can trap the minimum between two numbers. Write
            `svm_bounds`. Given multipliers that obey the dual's constraints, `lower` is the dual's
            objective. `upper` is the soft-margin objective,
            $\frac{C}{n} \sum_i \xi_i + \frac12 \lVert\mathbf{w}\rVert^2$, at the $\mathbf{w}$ that
            those multipliers build, the given $b$, and the least slacks that are allowed.

            Then try it on the `dual_` and `bias_` of a fitted `SVM`. How far apart are the two?
        """,
        hints=[r"Build $\mathbf{w}$ first. The dual's double sum is something you then have."],
        explanation=r"""
            Any allowed point of the primal costs at least the minimum, and any allowed point of the
            dual gives at most the minimum. The double sum is $\lVert\mathbf{w}\rVert^2$, so no
            $n \times n$ matrix is needed. The difference is the *duality gap*. For a fitted SVM it
            is zero up to the solver's tolerance, which proves that the fit is the best.
        """,
        cases=svm_bounds_cases,
        shortcuts=[],
        mistakes=[
            Mistake(
                "You charge C for the sum of the slacks. The price is C/n: a 1/n is missing.",
                {"slack.mean()": "slack.sum()"},
            ),
            Mistake(
                "You divide by n twice. A `mean` already holds the 1/n.",
                {"slack.mean()": "slack.mean() / len(s)"},
            ),
            Mistake("The price C is missing from `upper`.", {"C * slack": "slack"}),
            Mistake("The penalty ½‖w‖² is left out of `upper`.", {" + penalty": ""}),
            Mistake("The penalty is twice too large: it is ½‖w‖².", {"w @ w / 2": "w @ w"}),
            Mistake(
                "The penalty uses ‖w‖, and should use its square.",
                {"w @ w / 2": "np.linalg.norm(w) / 2"},
            ),
            Mistake(
                "The penalty is applied to the bias. Only `w` sets the margin.",
                {"w @ w / 2": "(w @ w + b * b) / 2"},
            ),
            Mistake("The dual subtracts ½‖w‖², and you add it.", {" - penalty": " + penalty"}),
            Mistake(
                "Your slacks go negative. A sample beyond the street has a slack of zero.",
                {"np.maximum(0, 1 - s * (X @ w + b))": "1 - s * (X @ w + b)"},
            ),
            Mistake("The targets are missing from `w`, which is Σ α s x.", {"alpha * s": "alpha"}),
            Mistake(
                "You treat the labels as 0 and 1, so negative samples never move `w`. Keep ±1.",
                {"    w = (": "    s = (s + 1) / 2\n    w = ("},
            ),
            Mistake(
                "Your slacks form an (n, n) table: shapes (n, 1) and (n,) were broadcast together.",
                {"1 - s * (": "1 - s[:, None] * ("},
            ),
            Mistake("Slack is the shortfall of s·a from 1, not from 0.", {"1 - s * (": "-s * ("}),
        ],
    ),
    Coding(
        kernel_features,
        title="The features behind a kernel",
        level="core",
        points=3,
        statement=r"""
            Show that $\kappa(\mathbf{x}, \mathbf{z}) = (1 + \mathbf{x}^\top\mathbf{z})^2$ is a
            kernel, by building its features. Write `kernel_features`, which takes one sample of any
            length and returns a one-dimensional $\phi(\mathbf{x})$. The features may come in any
            order and number. The check calls it on `x` and on `z`, and compares the dot product of
            the two results with $\kappa$.
        """,
        hints=[
            r"Expand the square for $d = 2$. Split each term into a part from $\mathbf{x}$ and the "
            r"same part from $\mathbf{z}$.",
            "A coefficient has to be shared equally between the two parts.",
        ],
        explanation=r"""
            Expanding gives

            $$
            \begin{aligned}
            \kappa = 1 &+ 2 \sum_i x_i z_i + \sum_i x_i^2 z_i^2 \\
                &+ 2 \sum_{i < j} x_i x_j\, z_i z_j .
            \end{aligned}
            $$

            Each term is a feature of $\mathbf{x}$ times the same feature of $\mathbf{z}$, once each
            2 is split as $\sqrt{2} \cdot \sqrt{2}$. There are $(d + 1)(d + 2) / 2$ features. They
            include $x_1 x_2$, so this kernel solves XOR without being told how.
        """,
        cases=kernel_features_cases,
        shortcuts=[],
        driver=feature_products,
        mistakes=[
            Mistake("The constant feature is missing.", {"[1], ": ""}),
            Mistake("The features that are linear in x are missing.", {"linear, ": ""}),
            Mistake("The products of two different entries are missing.", {", mixed]": "]"}),
            Mistake(
                "These are the features of (x·z)². The 1 in the kernel adds more.",
                {"[1], linear, ": ""},
            ),
            Mistake(
                "Terms that occur twice in the expansion are counted once. Scale their features.",
                {"np.sqrt(2) * x\n": "x\n", "np.sqrt(2) * x[i]": "x[i]"},
            ),
            Mistake(
                "A factor 2 in a feature becomes 4 in the dot product, since both vectors have it.",
                {"np.sqrt(2) * x\n": "2 * x\n", "np.sqrt(2) * x[i]": "2 * x[i]"},
            ),
            Mistake(
                "The linear terms occur twice in the expansion. Scale their features.",
                {"np.sqrt(2) * x\n": "x\n"},
            ),
            Mistake(
                "Each product of two different entries occurs twice in the expansion, not once.",
                {"np.sqrt(2) * x[i]": "x[i]"},
            ),
            Mistake(
                "A factor 2 in a feature becomes 4 in the dot product, since both vectors have it.",
                {"np.sqrt(2) * x\n": "2 * x\n"},
            ),
        ],
    ),
    Paper(
        name="support-vector-bound",
        title="Few support vectors, few mistakes",
        level="challenge",
        statement=r"""
            A hard-margin SVM is trained on $n$ separable samples, at least two of each class, and
            $m$ of its multipliers are not zero. Now leave out one sample, train on the rest, and
            test on the one left out. Do this for each sample in turn. Show that at most $m$ of the
            $n$ tests fail. Show also that the margin satisfies $1 / \gamma^2 = \sum_i \alpha_i$.
        """,
        hints=[
            r"Remove a sample with $\alpha_i = 0$. Are the other multipliers still allowed? What "
            "bound do they give?",
            "For the second part, set the primal's value equal to the dual's.",
        ],
        solution=r"""
            Remove a sample with $\alpha_i = 0$. The old $\mathbf{w}$ and $b$ meet the remaining
            constraints. The remaining multipliers obey the dual's, and give the same lower bound as
            before. So the old solution still reaches the bound, and is still the best. There is
            only one best $\mathbf{w}$, and the support vectors fix $b$. That classifier has
            $s_i a_i \ge 1$, so the test is passed. Only the other $m$ tests can fail.

            Each test is on a sample that the classifier has not seen, so $m / n$ bounds an honest
            estimate of the risk, in any number of dimensions.

            At the solution,
            $\frac12 \lVert\mathbf{w}\rVert^2 = \sum_i \alpha_i - \frac12 \lVert\mathbf{w}\rVert^2$.
            Hence $\sum_i \alpha_i = \lVert\mathbf{w}\rVert^2 = 1/\gamma^2$. The chapter's three
            points agree: $\frac14 + \frac18 + \frac18 = \frac12$.
        """,
    ),
    Coding(
        pair_step,
        title="A solver of your own",
        level="challenge",
        points=5,
        statement=r"""
            The dual can be solved with no library, by improving two multipliers at a time
            ([Platt, 1998](references.md#platt-1998)). One alone cannot move, since
            $\sum_i \alpha_i s_i$ must stay zero.

            Write `pair_step`. Change only `alpha[i]` and `alpha[j]`, to the values that maximise
            the dual's objective while all its constraints hold, with $K_{ij}$ in place of
            $\mathbf{x}_i^\top \mathbf{x}_j$. Each multiplier must stay between 0 and $C/n$. The two
            samples are different, so there is one best answer. Return a new array.

            Then start from zeros, call it on a few thousand random pairs, and compare the result
            with `SVM(C).fit(X, s).dual_`.
        """,
        hints=[
            r"Add $s_i \delta$ to $\alpha_i$. What must happen to $\alpha_j$?",
            r"The objective is a parabola in $\delta$. Find its peak, then the range that "
            "keeps both multipliers between 0 and the cap.",
        ],
        explanation=r"""
            Add $s_i \delta$ to $\alpha_i$ and $-s_j \delta$ to $\alpha_j$, which keeps the sum at
            zero. Then $\mathbf{w}$ gains $\delta (\mathbf{x}_i - \mathbf{x}_j)$. With
            $e_i = \mathbf{w}^\top \mathbf{x}_i - s_i$, the objective
            $\sum \alpha - \frac12 \lVert\mathbf{w}\rVert^2$ gains

            $$
            \delta (e_j - e_i) - \tfrac12 \delta^2 \lVert \mathbf{x}_i - \mathbf{x}_j \rVert^2 .
            $$

            The squared distance is $K_{ii} + K_{jj} - 2K_{ij}$, and the peak is at $e_j - e_i$
            divided by it. A parabola falls away on both sides, so the best allowed $\delta$ is the
            one nearest to the peak. Clip the shared step: clipping each multiplier would break the
            sum.
        """,
        cases=pair_step_cases,
        shortcuts=[],
        mistakes=[
            Mistake("Your cap is C. It is C/n: a 1/n is missing.", {"C / len(s)": "C"}),
            Mistake("You divide C by n twice.", {"C / len(s)": "C / len(s) ** 2"}),
            Mistake("Nothing keeps a multiplier below the cap C/n.", {"C / len(s)": "np.inf"}),
            Mistake(
                "You go to the peak even when it takes a multiplier below 0 or above C/n.",
                {"np.clip(step, low, high)": "step"},
            ),
            Mistake(
                "You clip each multiplier on its own, so Σ α s is no longer 0. Clip the step.",
                {"np.clip(step, low, high)": "step", "return new": "return new.clip(0, cap)"},
            ),
            Mistake(
                "The step has the wrong sign. The dual is maximised.",
                {"error[j] - error[i]": "error[i] - error[j]"},
            ),
            Mistake(
                "The curvature is ‖xᵢ − xⱼ‖², in which K[i, j] is subtracted twice.",
                {"2 * K[i, j]": "K[i, j]"},
            ),
            Mistake(
                "The slope leaves out the dual's first term, Σ α.",
                {"(alpha * s) - s": "(alpha * s)"},
            ),
            Mistake(
                "You treat the labels as 0 and 1 in the slope. Keep ±1.",
                {"(alpha * s) - s": "(alpha * s) - (s > 0)"},
            ),
            *(
                Mistake(
                    "You keep only one of the two multipliers between 0 and C/n. Keep both.",
                    {"moves:\n        low": f"{one}:\n        low"},
                )
                for one in ("moves[:1]", "moves[1:]")
            ),
            Mistake(
                "The targets are missing from the activations, which are sums of α s K.",
                {"K @ (alpha * s)": "K @ alpha"},
            ),
        ],
    ),
    Quiz(
        level="warm-up",
        section="From a picture to a problem",
        question=r"You double both $\mathbf{w}$ and $b$. What happens to the distance from the "
        "boundary to the nearest sample?",
        hints=["Where is the activation zero now?"],
        right=(
            "It stays the same",
            r"The boundary has not moved. Both $a$ and $\lVert\mathbf{w}\rVert$ have doubled.",
        ),
        wrong=[
            (
                "It halves",
                r"The lines $a = \pm 1$ close in. But $1 / \lVert\mathbf{w}\rVert$ is the distance "
                "to the nearest sample only while that sample has $sa = 1$.",
            ),
            ("It doubles", "The activations double, but an activation is not a distance."),
        ],
    ),
    Quiz(
        level="core",
        section="Complementary slackness and the KKT conditions",
        question="A sample has $sa = 3$ in a trained SVM. You move it a little, to $sa = 2$, and "
        "train again. What happens to the boundary?",
        hints=["What is this sample's multiplier, before and after?"],
        right=(
            "Nothing",
            r"The sample is still beyond the street, so its $\alpha$ is zero and it has no say.",
        ),
        wrong=[
            (
                "It moves away from the sample",
                "Only a sample that reaches the edge of the street, at $sa = 1$, can push.",
            ),
            (
                "It stays, but the street narrows",
                r"The width is set by $\mathbf{w}$, which is built from the support vectors alone.",
            ),
        ],
    ),
    Quiz(
        level="core",
        section="When the classes overlap",
        question="A soft-margin SVM does far better on its training set than on validation data. "
        "What should you try?",
        hints=["Is it underfitting or overfitting? Which way gives single samples less say?"],
        right=(
            "A smaller $C$",
            "Cheaper slack widens the street, and lowers the cap $C/n$ on each multiplier.",
        ),
        wrong=[
            ("A larger $C$", "Dearer slack bends the boundary further to please single samples."),
            ("The hard margin", r"That is $C = \infty$, where every stray sample must be obeyed."),
            (
                "Keeping only the support vectors",
                "The other samples have no say in the boundary, so dropping them cures nothing.",
            ),
        ],
    ),
]
