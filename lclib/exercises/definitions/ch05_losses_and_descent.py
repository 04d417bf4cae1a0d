"""Chapter 5: losses and gradient descent."""

from collections.abc import Callable
from functools import partial

import numpy as np

from lclib.exercises import Array, Cases, Coding, Mistake, Paper, Quiz, Rng, draws
from lclib.exercises.definitions._shared import DIFFERENTIATORS
from lclib.exercises.definitions.drills.ch05 import DRILLS

BROADCAST = "Shapes `(n, 1)` and `(n,)` broadcast to `(n, n)`: every label meets every score."


def squared_hinge(w: Array, b: float, X: Array, s: Array, lam: float) -> tuple[float, Array, float]:
    """Return (E, grad_w, grad_b) for the squared hinge loss with weight decay lam.

    w is (d,), b is a number, X is (n, d), and s is (n,) with entries -1 and +1.
    """
    shortfall = np.maximum(0, 1 - s * (X @ w + b))  # (n,)
    E = np.mean(shortfall**2) + lam / 2 * w @ w
    grad_a = -2 * s * shortfall / len(X)  # dE/da, one entry a sample
    grad_w = X.T @ grad_a + lam * w
    grad_b = grad_a.sum()
    return E, grad_w, grad_b


def squared_hinge_cases(rng: Rng) -> Cases:
    # Small enough to work by hand: one sample inside the margin, one beyond it.
    yield np.array([1.0]), 0.0, np.array([[0.5], [-2.0]]), np.array([1, -1]), 0.0
    for n, d, lam in [(3, 2, 0.0), (4, 4, 0.5), (5, 3, 0.0), (7, 2, 10.0)]:
        X = rng.normal(size=(n, d)).round(1)
        s = rng.permutation(np.resize([1, -1], n))
        yield rng.normal(size=d).round(1), round(rng.uniform(0.2, 1), 1), X, s, lam
    yield np.zeros(2), 0.0, X, s, 1.0  # where training starts
    yield np.full(2, 2.0), 0.5, s[:, None] * (1 + abs(X)), s, 0.3  # only the penalty is left
    yield np.array([1.0]), 0.0, np.array([[0.9995], [-0.9876], [2.0]]), np.array([1, -1, 1]), 0.0
    for _ in range(draws.DRAWS):
        n, unit = draws.size(rng, long=110), draws.unit(rng)
        d = draws.size(rng, 2 if n == 1 else 1, 3)  # so the first case stays the smallest
        w, b = draws.numbers(rng, d, unit=rng.choice([1, 1 / unit])), float(draws.real(rng))
        yield w, b, draws.numbers(rng, n, d, unit=unit), draws.signs(rng, n), draws.decay(rng)


def modified_huber(a: Array, s: Array) -> tuple[Array, Array]:
    """Return (L, grad_a): each sample's loss, and its derivative with respect to a.

    a, s and both results are (n,). The entries of s are -1 and +1.
    """
    u = s * a
    shortfall = np.maximum(0, 1 - u)
    L = np.where(u < -1, -4 * u, shortfall**2)
    grad_a = s * np.where(u < -1, -4, -2 * shortfall)
    return L, grad_a


def modified_huber_cases(rng: Rng) -> Cases:
    yield np.array([-2.0, 0.5, 3.0]), np.array([1, -1, 1])
    yield np.array([-1.0, 1.0, 0.0, 1.0]), np.array([1, 1, -1, -1])  # where the pieces meet
    yield np.array([-3.0, -1.5, -0.5, 1.5, 3.0]), np.full(5, -1)
    yield np.array([-1.0123, -0.9876, 0.9995, 1.0123]), np.full(4, 1)  # just beside the joins
    for _ in range(draws.DRAWS):
        n = draws.size(rng, long=110)
        beside = draws.rounded(draws.signs(rng, n) + draws.real(rng, n, unit=0.01))
        a = beside if rng.random() < 0.2 else draws.numbers(rng, n, unit=draws.unit(rng))
        yield a, draws.signs(rng, n)


def pegasos(X: Array, s: Array, lam: float, batches: list[Array]) -> Array:
    """Return the (d,) weights after one update for each batch, starting from zero.

    X is (n, d), and s is (n,) of -1 and +1. batches is a list, and each batch in
    it is an array of row numbers.
    """
    w = np.zeros(X.shape[1])
    radius = 1 / np.sqrt(lam)
    for tau, rows in enumerate(batches, start=1):
        signed = s[rows, None] * X[rows]  # (m, d)
        pull = signed[signed @ w < 1].sum(axis=0) / len(rows)
        w = w - (lam * w - pull) / (lam * tau)
        length = np.linalg.norm(w)
        if length > radius:
            w = w * radius / length
    return w


def pegasos_cases(rng: Rng) -> Cases:
    rows = [np.array([0]), np.array([1])]
    yield np.array([[1.0], [-0.5]]), np.array([1, -1]), 1.0, rows
    yield np.ones((1, 1)), np.array([1]), 1.0, [np.array([0]), np.array([0])]  # sa reaches 1
    yield np.array([[1.0, 0.0], [0.999991, 0.5]]), np.array([1, 1]), 1.0, rows  # or just misses
    for n, d, m, lam in [(4, 2, 2, 2.0), (9, 2, 3, 0.05)]:
        s = np.resize([1, -1], n)
        X = (rng.normal(size=(n, d)) + 0.5 * s[:, None]).round(3)
        yield X, s, lam, [rng.permutation(n)[:m] for _ in range(n // 2 + 1)]
    X, s = np.array([[1.0, 2.0], [-3.0, 0.5], [0.5, -1.0]]), np.array([1, -1, -1])
    yield X, s, 8.0, [np.array([0, 0, 2]), np.array([1, 2])]  # a row drawn twice counts twice
    for _ in range(draws.DRAWS):
        n, d, unit = draws.size(rng, long=30), draws.size(rng, most=3), draws.unit(rng)
        X, lam = draws.real(rng, n, d, unit=unit), draws.positive(rng) * unit**2 / 3
        sizes = [draws.size(rng, most=4, long=33) for _ in range(draws.size(rng, most=5))]
        batches = [rng.integers(n, size=m) for m in sizes]
        yield X, draws.signs(rng, n), float(draws.rounded(lam)), batches
    X, s = np.array([[0.7], [0.7], [-0.2]]), np.array([1, -1, -1])
    yield X, s, 0.3, [np.array([0, 1]), np.array([2])]  # the first update leaves w at 0
    yield X, s, 0.3, list(rng.integers(3, size=(120, 1)))  # a long run


def nesterov(
    gradient: Callable[[Array], Array], w: Array, eps: float, mu: float, steps: int
) -> Array:
    """Return the (steps + 1, d) path: w as given, then w after each update.

    gradient(w) returns the (d,) gradient of E at any point w.
    """
    v = np.zeros_like(w)
    path = [w]
    for _ in range(steps):
        ahead = w - eps * mu * v
        v = mu * v + gradient(ahead)
        w = w - eps * v
        path.append(w)
    return np.array(path)


def valley_gradient(w: Array, curvatures: Array, bottom: Array) -> Array:
    """The gradient of a quadratic bowl."""
    return curvatures * (w - bottom)


def nesterov_cases(rng: Rng) -> Cases:
    bowl = partial(valley_gradient, curvatures=np.ones(1), bottom=np.zeros(1))
    yield bowl, np.array([8.0]), 0.5, 0.5, 2
    yield bowl, np.array([8.0]), 0.1, 0.0, 3  # plain descent
    yield bowl, np.array([8.0]), 0.1, 0.5, 0
    yield bowl, np.zeros(1), 0.1, 0.5, 3  # every step is taken, even where the ground is level
    yield bowl, np.array([8e-9]), 0.5, 0.5, 2  # or nearly so
    for _ in range(draws.DRAWS):
        d, unit, steepness = draws.size(rng, most=3), draws.unit(rng), draws.unit(rng)
        curvatures = draws.rounded(steepness * rng.uniform(0.1, 3, d))
        w, bottom = draws.real(rng, d, unit=unit), draws.numbers(rng, d, unit=unit)
        gradient = partial(valley_gradient, curvatures=curvatures, bottom=bottom)
        eps, mu = draws.rounded(rng.uniform(0.01, [0.4, 0.99]) / [steepness, 1]).tolist()
        yield gradient, w, eps, mu, draws.size(rng, most=5, long=20)
    yield bowl, np.array([8.0]), 0.002, 0.995, 120  # a long run


EXERCISES = [
    *DRILLS,
    Coding(
        modified_huber,
        title="A fourth loss",
        level="warm-up",
        points=2,
        statement=r"""
            The **modified Huber** loss ([Zhang, 2004](references.md#zhang-2004)) has no corner, and
            its pull has a limit:

            $$
            \ell(u) = \begin{cases}
                -4u & \text{if } u < -1, \\
                [1 - u]_+^2 & \text{otherwise.}
            \end{cases}
            $$

            Write `modified_huber`, which returns each sample's loss $\ell(sa)$ and its derivative
            with respect to $a$. Take no mean.
        """,
        hints=[r"Find $\ell'(u)$ on each of the three stretches. Then remember that $u = sa$."],
        explanation=r"""
            The slope $\ell'(u)$ is $-4$ up to $u = -1$, rises as $-2(1 - u)$ until $u = 1$, and is
            0 after that. The pieces agree where they meet, so it does not matter which side gets
            those points. The chain rule multiplies by $\partial u / \partial a = s$.
        """,
        cases=modified_huber_cases,
        shortcuts=DIFFERENTIATORS,
        mistakes=[
            Mistake(
                "This is the slope with respect to sa. The chain rule needs one more factor, s.",
                {"s * np.where": "np.where"},
            ),
            Mistake("The loss is a function of sa, not of a alone.", {"u = s * a": "u = a"}),
            Mistake(
                "You choose the piece by a. It is sa that must be compared with −1.",
                {"u < -1, -4 * u": "a < -1, -4 * u", "u < -1, -4,": "a < -1, -4,"},
            ),
            Mistake(
                "Samples beyond the margin should cost nothing. Take max(0, ·) before you square.",
                {"np.maximum(0, 1 - u)": "1 - u"},
            ),
            Mistake(
                "The straight piece is missing. Below sa = −1 the pull stops growing.",
                {
                    "np.where(u < -1, -4 * u, shortfall**2)": "shortfall**2",
                    "np.where(u < -1, -4, -2 * shortfall)": "-2 * shortfall",
                },
            ),
            Mistake(
                "The curved piece's slope has the wrong sign. The derivative of 1 − u is −1.",
                {"-2 * shortfall": "2 * shortfall"},
            ),
            Mistake(
                "The 2 that comes from differentiating the square is missing.",
                {"-2 * shortfall": "-shortfall"},
            ),
            Mistake(
                "You treat the labels as 0 and 1, so negative samples never pull. Keep ±1.",
                {"    u =": "    s = (s + 1) / 2\n    u ="},
            ),
        ],
    ),
    Paper(
        name="decay-then-step",
        title="Weight decay shrinks, then steps",
        level="warm-up",
        statement=r"""
            Let $E = L(\mathbf{w}) + \frac{\lambda}{2} \|\mathbf{w}\|^2$. Show that a step of
            gradient descent with rate $\epsilon$ multiplies $\mathbf{w}$ by a constant and adds the
            step that $L$ alone would take. If $\nabla L = 0$ throughout and
            $\epsilon = \lambda = 0.1$, after how many steps has $\mathbf{w}$ halved?
        """,
        hints=[
            r"The penalty's gradient is $\lambda \mathbf{w}$. Collect the terms in $\mathbf{w}$."
        ],
        solution=r"""
            The step is

            $$
            \mathbf{w} - \epsilon (\nabla L + \lambda \mathbf{w})
                = (1 - \epsilon \lambda) \mathbf{w} - \epsilon \nabla L .
            $$

            With $\nabla L = 0$, $\tau$ steps multiply $\mathbf{w}$ by $0.99^\tau$, which falls to
            one half at $\tau = \ln 0.5 / \ln 0.99 \approx 69$.
        """,
    ),
    Coding(
        squared_hinge,
        title="The squared hinge",
        level="core",
        points=4,
        statement=r"""
            The hinge has a corner at $sa = 1$. Squaring it gives a loss with a slope everywhere,
            which pulls harder on a sample the further it falls short of the margin. With
            $a_i = \mathbf{w}^\top \mathbf{x}_i + b$,

            $$
            E = \frac{1}{n} \sum_{i=1}^n \max(0, 1 - s_i a_i)^2
                + \frac{\lambda}{2} \|\mathbf{w}\|^2 .
            $$

            Write `squared_hinge`, which returns $E$ and its gradients with respect to $\mathbf{w}$
            and $b$.
        """,
        hints=[
            r"Find $\partial E / \partial a_i$ first. The derivative of $\max(0, u)^2$ is "
            r"$2 \max(0, u)$.",
            r"Collect those $n$ derivatives in a vector $\mathbf{g}$. Sample $i$ adds "
            r"$g_i \mathbf{x}_i$ to one gradient and $g_i$ to the other.",
        ],
        explanation=r"""
            Call $h_i = \max(0, 1 - s_i a_i)$ the shortfall. Where it is positive its derivative
            with respect to $a_i$ is $-s_i$, and elsewhere the factor $h_i$ is zero, so one formula
            covers both: $g_i = \partial E / \partial a_i = -2 s_i h_i / n$. Each $a_i$ has gradient
            $\mathbf{x}_i$ with respect to $\mathbf{w}$ and 1 with respect to $b$, which gives

            $$
            \nabla_{\mathbf{w}} E = X^\top \mathbf{g} + \lambda \mathbf{w}, \qquad
            \frac{\partial E}{\partial b} = \sum_i g_i .
            $$
        """,
        cases=squared_hinge_cases,
        shortcuts=DIFFERENTIATORS,
        mistakes=[
            Mistake(
                "You sum over the samples where E takes their mean: a factor 1/n is missing.",
                {"np.mean(": "np.sum(", " / len(X)": ""},
            ),
            Mistake(
                "You divide by n twice. A `mean` already holds the 1/n.",
                {" / len(X)": " / len(X) ** 2", "(shortfall**2)": "(shortfall**2) / len(X)"},
            ),
            Mistake(
                "The penalty is left out. Check both: E needs it, and `grad_w` its gradient.",
                {" + lam / 2 * w @ w": "", " + lam * w": ""},
            ),
            Mistake(
                "The penalty is twice too large. Its ½ cancels the 2 from differentiating ‖w‖².",
                {"lam / 2 *": "lam *", "+ lam * w\n": "+ 2 * lam * w\n"},
            ),
            Mistake(
                "The penalty's gradient is half what it should be: the ½ cancels against a 2.",
                {"+ lam * w": "+ lam / 2 * w"},
            ),
            Mistake(
                "The penalty's gradient has the wrong sign. It is the step that subtracts it.",
                {"+ lam * w": "- lam * w"},
            ),
            Mistake(
                "The penalty is applied to the bias. Only `w` is decayed.",
                {"* w @ w": "* (w @ w + b * b)", "grad_a.sum()": "grad_a.sum() + lam * b"},
            ),
            Mistake(
                "The loss's gradient has the wrong sign. The derivative of 1 − sa is −s.",
                {"-2 * s": "2 * s"},
            ),
            Mistake(
                "The 2 that comes from differentiating the square is missing.",
                {"-2 * s": "-s"},
            ),
            Mistake(
                "The chain rule needs one more factor. The derivative of 1 − sa is −s, not −1.",
                {"-2 * s *": "-2 *"},
            ),
            Mistake(
                "The penalty needs the squared length of `w`. `np.linalg.norm` gives the length.",
                {"w @ w": "np.linalg.norm(w)"},
            ),
            Mistake(BROADCAST, {"1 - s * (": "1 - s[:, None] * ("}),
            Mistake(BROADCAST, {"(X @ w + b)": "(X @ w[:, None] + b)"}),
            Mistake(
                "This is the plain hinge. Square the shortfall, and the slope grows with it.",
                {"shortfall**2": "shortfall", "-2 * s * shortfall": "-s * (shortfall > 0)"},
            ),
            Mistake(
                "Samples beyond the margin should cost nothing. Take max(0, ·) before you square.",
                {"np.maximum(0, 1 - s * (X @ w + b))": "1 - s * (X @ w + b)"},
            ),
            Mistake(
                "You treat the labels as 0 and 1, so negative samples never move `w`. Keep ±1.",
                {"    shortfall =": "    s = (s + 1) / 2\n    shortfall ="},
            ),
        ],
    ),
    Coding(
        pegasos,
        title="An SVM with no rate to choose",
        level="core",
        points=4,
        statement=r"""
            The **Pegasos** algorithm
            ([Shalev-Shwartz and colleagues, 2007](references.md#shalev-shwartz-2007)) is SGD on the
            mean hinge loss plus
            $\frac{\lambda}{2} \lVert\mathbf{w}\rVert^2$, with no bias and two changes:

            1. Update number $\tau = 1, 2, \dots$ uses the rate $1 / (\lambda\tau)$.
            2. After each update, if $\mathbf{w}$ is longer than $1 / \sqrt{\lambda}$, it is scaled
               down to that length. The minimum is known to lie no further out.

            Write `pegasos`. Start from zero and take the batches in order. They may differ in size,
            and a sample with $sa$ exactly 1 does not pull.
        """,
        hints=[
            "The mean is over the whole batch, the samples that don't pull included.",
            "The gradient of the loss and that of the penalty are both taken before the update.",
        ],
        explanation=r"""
            The penalty curves by $\lambda$ in every direction, so $1 / \lambda$ is a natural first
            rate. Dividing it by $\tau$ makes $\mathbf{w}$ a running average of the pulls, divided
            by $\lambda$, and averaging removes the noise. For small $\lambda$ the first steps are
            huge, and the limit on the length keeps them from doing lasting harm.
        """,
        cases=pegasos_cases,
        shortcuts=[],
        mistakes=[
            Mistake("You sum over the batch. Take its mean.", {" / len(rows)": ""}),
            Mistake(
                "You divide by n. The mean is over the batch, whose size may change.",
                {"len(rows)": "len(X)"},
            ),
            Mistake(
                "You divide by the batch size twice. A `mean` already holds the 1/m.",
                {"len(rows)": "len(rows) ** 2"},
            ),
            Mistake(
                "You average over the samples that pull. The others count too, with a pull of 0.",
                {"len(rows)": "max(1, np.sum(signed @ w < 1))"},
            ),
            Mistake("The penalty is left out of the gradient.", {"lam * w - pull": "-pull"}),
            Mistake(
                "The penalty is twice too large. Its ½ cancels the 2 from differentiating ‖w‖².",
                {"lam * w": "2 * lam * w"},
            ),
            Mistake(
                "The penalty's gradient is half what it should be: the ½ cancels against a 2.",
                {"lam * w": "lam / 2 * w"},
            ),
            Mistake(
                "The penalty's gradient has the wrong sign. It is the step that subtracts it.",
                {"lam * w": "-lam * w"},
            ),
            Mistake(
                "The loss's gradient has the wrong sign. A step should add s·x, not subtract it.",
                {"- pull": "+ pull"},
            ),
            Mistake(
                "No sample ever pulls: at w = 0 every sa is 0. The hinge pulls wherever sa < 1.",
                {"w < 1": "w < 0"},
            ),
            Mistake(
                "Only the mistakes pull, as in the perceptron. The hinge pulls wherever sa < 1.",
                {"w < 1": "w <= 0"},
            ),
            Mistake(
                "You treat the labels as 0 and 1, so negative samples never move `w`. Keep ±1.",
                {"s[rows, None]": "(s[rows, None] > 0)"},
            ),
            Mistake("The updates are counted from 1, so the first rate is 1/λ.", {"t=1": "t=2"}),
            Mistake(
                "The first update divides by zero. The updates are counted from 1.",
                {"start=1": "start=0"},
            ),
            Mistake("A sample with sa exactly 1 should not pull.", {"w < 1": "w <= 1"}),
            Mistake("The limit on the length is 1/√λ, not 1/λ.", {"np.sqrt(lam)": "lam"}),
            Mistake("The rate never falls. Divide it by τ.", {"(lam * tau)": "lam"}),
            Mistake("`w` is never scaled down to the length 1/√λ.", {"length > radius": "False"}),
            Mistake(
                "You also stretch a short `w`. Scale it only when it is too long.",
                {"length > radius": "length > 0"},
            ),
        ],
    ),
    Paper(
        name="what-losses-estimate",
        title="What each loss estimates",
        level="challenge",
        statement=r"""
            At some input, a share $p$ of the samples is positive, with $0 < p < 1$ and
            $p \ne \frac12$. If the model could choose any activation there, it would minimise

            $$
            p\, \ell(a) + (1 - p)\, \ell(-a).
            $$

            Find the best $a$ for each of the three losses. From which can you recover $p$?
        """,
        hints=[
            "Differentiate for the logistic loss. The other two give graphs made of straight "
            "pieces: compare the corners."
        ],
        solution=r"""
            **Logistic.** The derivative is $-p\,\sigma(-a) + (1 - p)\,\sigma(a) = \sigma(a) - p$.
            It vanishes at $\sigma(a) = p$, so the output is the true probability.

            **Hinge.** Between $-1$ and $1$ the cost is $1 + (1 - 2p)\,a$, and outside it rises. The
            best $a$ is $+1$ if $p > \frac12$, and $-1$ if not. That is the right decision, but the
            same for $p = 0.6$ as for $p = 0.99$.

            **Perceptron.** The cost is 0 at $a = 0$ and positive elsewhere, whatever $p$ is. Even
            the decision is lost.
        """,
    ),
    Coding(
        nesterov,
        title="Look before you leap",
        level="challenge",
        points=4,
        statement=r"""
            Momentum overshoots because it learns too late that the ground has started to rise.
            **Nesterov's** variant ([Nesterov, 1983](references.md#nesterov-1983)) first asks where
            the update would land if the new gradient were zero, and measures the gradient
            $\mathbf{g}$ *there*. It then updates as usual:
            $\mathbf{v} \leftarrow \mu\mathbf{v} + \mathbf{g}$, and
            $\mathbf{w} \leftarrow \mathbf{w} - \epsilon\mathbf{v}$.

            Write `nesterov`, starting from $\mathbf{v} = \mathbf{0}$. The path records
            $\mathbf{w}$, not the points where you looked.
        """,
        hints=[
            r"Put $\mathbf{g} = \mathbf{0}$ in the two formulas, and see where they take "
            r"$\mathbf{w}$.",
        ],
        explanation=r"""
            With no new gradient, $\mathbf{v}$ would become $\mu\mathbf{v}$, and the weights
            $\mathbf{w} - \epsilon\mu\mathbf{v}$. If that point is past the bottom, its gradient
            points back and brakes the run one update sooner. On a bowl of curvature $c$, the old
            velocity is in effect multiplied by $\mu (1 - \epsilon c)$, so the steep directions are
            damped most.
        """,
        cases=nesterov_cases,
        shortcuts=[],
        mistakes=[
            Mistake(
                "This is ordinary momentum: the gradient is measured at `w`, not ahead of it.",
                {"gradient(ahead)": "gradient(w)"},
            ),
            Mistake("You look behind. An update subtracts εv.", {"w - eps * mu": "w + eps * mu"}),
            Mistake("You look too far ahead: v fades by μ first.", {"eps * mu * v": "eps * v"}),
            Mistake("The look ahead lacks the rate ε.", {"eps * mu * v": "mu * v"}),
            Mistake(
                "The old velocity is applied twice. Step from `w`, not from where you looked.",
                {"w = w - eps * v": "w = ahead - eps * v"},
            ),
            Mistake("The step goes uphill. Subtract εv.", {"w = w - eps * v": "w = w + eps * v"}),
            Mistake(
                "Here v adds the whole gradient, with no factor 1 − μ.",
                {"+ gradient(": "+ (1 - mu) * gradient("},
            ),
            Mistake("The path should begin with the starting `w`.", {"[w]": "[]"}),
            Mistake(
                "Every row of the path is the same array, which `-=` keeps changing. Store copies.",
                {
                    "    path = [w]": "    w = w.copy()\n    path = [w]",
                    "w = w - eps * v": "w -= eps * v",
                },
            ),
            Mistake(
                "You look at w + μv, but here v adds up gradients, so an update subtracts εv.",
                {"w - eps * mu * v": "w + mu * v"},
            ),
        ],
    ),
    Quiz(
        level="warm-up",
        section="It is the slope that counts",
        context="Compare the perceptron loss, the hinge and the logistic loss.",
        question="A sample has $sa = 0.5$. Which of the three losses give it a non-zero gradient?",
        hints=["Is the sample classified correctly? Is it beyond the margin?"],
        right=(
            "The hinge and logistic losses",
            "The sample is on the correct side, which satisfies the perceptron. It is inside the "
            "margin, where the hinge has slope $-1$, and the logistic slope is never zero.",
        ),
        wrong=[
            ("All three", "The perceptron's loss $\\max(0, -sa)$ is flat wherever $sa > 0$."),
            (
                "Only the logistic loss",
                "The hinge $\\max(0, 1 - sa)$ keeps falling until $sa = 1$.",
            ),
            (
                "None, since it is classified correctly",
                "Only the perceptron stops at the boundary. The other two ask for a margin.",
            ),
        ],
    ),
    Quiz(
        level="warm-up",
        section="Stochastic gradient descent",
        question="How many updates do 5 epochs on 6,000 samples make, with $m = 200$?",
        hints=["An epoch uses each sample once."],
        right=("150", "Each epoch has 6,000 / 200 = 30 batches, and each batch gives one update."),
        wrong=[
            ("5", "That is batch descent, which makes one update an epoch."),
            ("1,000", "That is 5 × 200. Larger batches mean fewer updates, not more."),
            ("30,000", "That is online descent, which makes one update a sample."),
        ],
    ),
    Quiz(
        level="core",
        section="Momentum and a falling rate",
        question="With small batches and a constant rate, the logistic error falls fast and then "
        "jitters at one level. What is most likely to bring it lower?",
        hints=["At the minimum the full gradient is zero. Is a batch's?"],
        right=("Lowering the rate", "The jitter is batch noise, and shorter steps shrink it."),
        wrong=[
            (
                "More epochs at the same rate",
                "The weights would go on wandering in the same cloud.",
            ),
            ("Smaller batches", "Their gradients are noisier, so the cloud would grow."),
            (
                "Starting again from other weights",
                "The error is convex, so there is no better dip to find.",
            ),
        ],
    ),
]
