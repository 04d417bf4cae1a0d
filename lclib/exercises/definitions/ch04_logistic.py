"""Chapter 4: logistic regression."""

import numpy as np

from lclib.activations import sigmoid
from lclib.exercises import Array, Cases, Coding, Mistake, Paper, Quiz, Rng, draws
from lclib.exercises.definitions._shared import DIFFERENTIATORS
from lclib.exercises.definitions.drills.ch04 import DRILLS


def change_prior(y: Array, old: float, new: float) -> Array:
    """Return the (n,) posteriors of class 1 once its prior goes from old to new.

    y is (n,), with entries from 0 to 1. Both priors are strictly between 0 and 1.
    """
    q1 = y * new / old
    q0 = (1 - y) * (1 - new) / (1 - old)
    return q1 / (q1 + q0)


def change_prior_cases(rng: Rng) -> Cases:
    yield np.array([0.5, 0.9]), 0.5, 0.1
    yield np.array([0.2, 0.7]), 0.3, 0.3
    yield np.array([0.0, 0.3, 1.0]), 0.4, 0.2  # certainty survives any prior
    # However extreme the prior, and so even a clip at 1e-15 shows.
    yield np.array([0.0, 1.0, 0.0]), 1e-12, 0.5
    yield np.array([1.0, 0.0, 1.0]), 0.5, 1e-9
    yield np.array([1e-13, 3e-12]), 1e-12, 0.5  # nearly certain is not certain
    yield np.array([1 - 2.0**-17, 0.5]), 0.5, 0.01
    for _ in range(draws.DRAWS):
        n = draws.size(rng, long=110)
        y = rng.random(n) * rng.choice([1, 1, 1, 0.01, 1e-5])
        y = np.where(rng.random(n) < 0.1, rng.integers(2, size=n), y)
        old, new = draws.rounded(sigmoid(rng.uniform(-7, 5, 2))).tolist()
        yield draws.rounded(y), old, new


def weighted_logistic(
    w: Array, b: float, X: Array, t: Array, c: Array
) -> tuple[float, Array, float]:
    """Return (E, grad_w, grad_b) for cross-entropy in which sample i counts c[i].

    w is (d,), b is a number, X is (n, d), t is (n,) of 0 and 1, and c is (n,).
    """
    a = X @ w + b
    s = 2 * t - 1
    share = c / c.sum()
    E = share @ np.logaddexp(0, -s * a)
    grad_a = share * (sigmoid(a) - t)  # dE/da, one entry a sample
    grad_w = X.T @ grad_a
    grad_b = grad_a.sum()
    return E, grad_w, grad_b


def weighted_logistic_cases(rng: Rng) -> Cases:
    yield np.zeros(1), 0.0, np.array([[1.0], [2.0]]), np.array([1, 0]), np.array([3.0, 1.0])
    X = np.array([[1.0], [-1.0], [0.9], [-0.9]])  # sure and right, then sure and wrong
    yield np.array([1000.0]), 0.0, X, np.array([1, 0, 0, 1]), np.array([1.0, 2.0, 1.0, 3.0])
    c = np.array([0.1, 0.2, 0.1, 0.3])
    yield np.array([6.0]), 0.0, X, np.array([1, 0, 1, 0]), c  # all right
    for draw in range(draws.DRAWS):
        n, d, unit = draws.size(rng, long=50), draws.size(rng, most=3), draws.unit(rng)
        X, w = draws.numbers(rng, n, d, unit=unit), draws.numbers(rng, d, unit=1 / unit)
        # The first draws are mild, so that a mistake is not hidden behind an overflow.
        reach = rng.choice([3, 3, 10, 50, 990]) if draw > draws.DRAWS / 8 else 3
        w, b = draws.rounded(w * reach / max(1, *np.abs(X @ w))), float(draws.numbers(rng))
        t, c = rng.integers(2, size=n), draws.unit(rng) * rng.uniform(0.2, 5, n)
        t[0] = X[0] @ w + b < 0  # one is wrong, so that E is more than a rounding error
        yield w, b, X, t, draws.rounded(c)


def newton_logistic(X: Array, t: Array, lam: float, steps: int) -> tuple[Array, float]:
    """Return (w, b) after this many steps of Newton's method from zero.

    X is (n, d), with no column of ones, and t is (n,) of 0 and 1.
    """
    n, d = X.shape
    Phi = np.column_stack([X, np.ones(n)])
    decay = np.append(np.full(d, lam), 0)  # nothing for the bias
    theta = np.zeros(d + 1)
    for _ in range(steps):
        y = sigmoid(Phi @ theta)
        g = Phi.T @ (y - t) / n + decay * theta
        H = (Phi.T * y * (1 - y)) @ Phi / n + np.diag(decay)
        theta = theta - np.linalg.solve(H, g)
    w, b = theta[:-1], theta[-1]
    return w, b


def newton_logistic_cases(rng: Rng) -> Cases:
    yield np.array([[-1.0], [1.0], [2.0]]), np.array([0, 1, 1]), 0.0, 1
    for n, d, lam, steps in [(7, 1, 0.5, 2), (8, 2, 5.0, 2), (13, 3, 0.1, 2)]:
        t = (np.arange(n) % 3 > 0).astype(int)
        yield (rng.normal(size=(n, d)) + t[:, None]).round(1), t, lam, steps
    X, t = np.array([[-1.0], [1.0], [-1.5], [2.0]]), np.array([0, 1, 0, 1])
    yield X, t, 0.0, 5  # the first step gets every sample right, and the others still count
    yield X, t, 1.0, 0
    yield X / 1e6, t, 0.0, 2  # a small gradient can call for a long step
    for _ in range(draws.DRAWS):
        d, unit = draws.size(rng, most=3), draws.unit(rng)
        t = draws.every_class(rng, draws.size(rng, d + 3, 9, long=60), 2)
        X = draws.real(rng, len(t), d) + rng.normal(size=d) * t[:, None]
        lam = float(draws.rounded(draws.decay(rng) * unit**2 / 10))
        yield draws.rounded(unit * X), t, lam, draws.size(rng, most=4 if lam else 3)
    # A distant sample keeps the steps short for a long time.
    yield np.array([[-1e5], [-1.0], [1.0], [2.0]]), np.array([0, 0, 1, 1]), 0.1, 13


EXERCISES = [
    *DRILLS,
    Coding(
        change_prior,
        title="A new prior",
        level="warm-up",
        points=2,
        statement=r"""
            A model was trained in a clinic, where a share `old` of the patients were ill. It will
            now screen the public, where the share is `new`. The illness looks the same in both
            places, so the two class densities do not change.

            Write `change_prior`, which corrects the model's outputs `y` without training again. An
            output of exactly 0 or 1 must stay as it is.
        """,
        hints=[
            r"The outputs $y$ and $1 - y$ are proportional to the chapter's $q_1$ and $q_0$. Which "
            r"factor of each is out of date?",
        ],
        explanation=r"""
            Each $q$ is a density times a prior. Divide out the old prior, multiply in the new one,
            and apply Bayes' rule again. In terms of log-odds, this adds one constant to every
            activation: only the bias changes. An output of 0.9 from a balanced training set falls
            to 0.5 where the prior is 0.1.
        """,
        cases=change_prior_cases,
        shortcuts=[],
        mistakes=[
            Mistake(
                "The two classes no longer add up to 1. Rescale both, then divide by their sum.",
                {"q1 / (q1 + q0)": "q1"},
            ),
            Mistake(
                "Class 0 has a prior too, and it changes from 1 − old to 1 − new.",
                {" * (1 - new) / (1 - old)": ""},
            ),
            Mistake(
                "The old prior is still inside `y`. Divide it out before you put the new one in.",
                {" / old": "", " / (1 - old)": ""},
            ),
            Mistake(
                "The priors are swapped: a class that gets rarer should get less probable.",
                {"new / old": "old / new", "(1 - new) / (1 - old)": "(1 - old) / (1 - new)"},
            ),
            Mistake(
                "These are the odds. Turn them back into a probability.",
                {"q1 / (q1 + q0)": "q1 / q0"},
            ),
            Mistake(
                "The odds are infinite where y = 1. Keep the two classes apart until you divide.",
                {"q1 / (q1 + q0)": "(q1 / q0) / (1 + q1 / q0)"},
            ),
            *(
                Mistake(
                    "You clip `y`, so a certain output is no longer certain. 0 must stay 0, and 1 "
                    "must stay 1.",
                    {"    q1 =": f"    y = np.clip(y, {margin}, 1 - {margin})\n    q1 ="},
                )
                for margin in ("1e-8", "1e-9", "1e-10", "1e-12", "1e-15")
            ),
        ],
    ),
    Paper(
        name="right-on-average",
        title="Right on average",
        level="warm-up",
        statement=r"""
            Show that at the minimum of the cross-entropy, the mean output equals the share of the
            samples that are in class 1. Then find the best $b$ for a model with no features, if 20
            of 100 samples are in class 1.
        """,
        hints=[r"At a minimum, $\partial E / \partial b = 0$."],
        solution=r"""
            Setting $\frac{1}{n} \sum_i (y_i - t_i)$ to zero says that $y$ has the same mean as
            $t$, which is the share of class 1. With no features every output is $\sigma(b)$, so
            $\sigma(b) = 0.2$ and $b = \ln(0.2 / 0.8) \approx -1.39$: the log-odds of the prior.
        """,
    ),
    Coding(
        weighted_logistic,
        title="Samples that count for more",
        level="core",
        points=3,
        statement=r"""
            When one class is rare or costly to miss, we can let sample $i$ count $c_i > 0$ times.
            With $L_i$ its cross-entropy loss at $a_i = \mathbf{w}^\top\mathbf{x}_i + b$,

            $$
            E = \frac{\sum_i c_i L_i}{\sum_i c_i}.
            $$

            Write `weighted_logistic`, which returns $E$ and its gradients. All three must be right
            for activations as large as $\pm 1000$, so don't clip the probabilities.
        """,
        hints=[
            r"In the chapter, each sample has the share $1/n$ of the error. What is its share now?",
            r"Compute the loss from $a$, not from $y$. `np.logaddexp(0, u)` is $\ln(1 + e^u)$.",
        ],
        explanation=r"""
            The share $c_i / \sum_j c_j$ takes the place of $1/n$, in the error and in the gradient,
            so $\partial E / \partial a_i$ is that share times $y_i - t_i$. The loss is computed in
            its signed form: a sample with $sa = -900$ costs 900, though its probability is too
            small for a float to hold.
        """,
        cases=weighted_logistic_cases,
        shortcuts=["lclib.losses.logistic", "lclib.losses.mean_loss", *DIFFERENTIATORS],
        given=["sigmoid"],
        mistakes=[
            Mistake("This is a sum. Divide by the total of `c`.", {"c / c.sum()": "c"}),
            Mistake("You divide by n, where E divides by the total of `c`.", {"c.sum()": "len(c)"}),
            Mistake(
                "You divide twice: by the total of `c`, and by n in a `mean`.",
                {"c / c.sum()": "c / c.sum() / len(c)"},
            ),
            Mistake(
                "Every sample counts the same. `c` belongs in E and in both gradients.",
                {"c / c.sum()": "np.ones(len(c)) / len(c)"},
            ),
            Mistake(
                "The loss is infinite: you take the log of a probability that has rounded to 0, or "
                "of an `exp` that overflowed. Use `np.logaddexp` on the activation.",
                {"np.logaddexp(0, -s * a)": "-np.log(sigmoid(s * a))"},
            ),
            *(
                Mistake(
                    "Clipping the probability caps the loss, which should be near 900 when sa is "
                    "−900. Compute the loss from a.",
                    {"np.logaddexp(0, -s * a)": f"-np.log(np.maximum(sigmoid(s * a), {floor}))"},
                )
                for floor in ("1e-12", "1e-15")
            ),
            Mistake(
                "The signed form of the loss needs s = 2t − 1. With t, class 0 always costs ln 2.",
                {"2 * t - 1": "t"},
            ),
            Mistake(
                "The slope is y − t with t of 0 or 1. You subtract the sign s.",
                {"sigmoid(a) - t": "sigmoid(a) - s"},
            ),
            Mistake(
                "The gradient has the wrong sign. It is y − t, and the step subtracts it.",
                {"sigmoid(a) - t": "t - sigmoid(a)"},
            ),
            Mistake(
                "There is a factor y(1 − y) too many: the logarithm's derivative has cancelled it.",
                {"(sigmoid(a) - t)": "(sigmoid(a) - t) * sigmoid(a) * sigmoid(-a)"},
            ),
            Mistake(
                "Your loss rises as a sample gets more right. The exponent is −sa.",
                {"-s * a": "s * a"},
            ),
            Mistake(
                "The losses form an (n, n) table: shapes (n, 1) and (n,) were broadcast together.",
                {
                    "share @ np.logaddexp(0, -s * a)": "np.sum(share[:, None] "
                    "* np.logaddexp(0, -s * a))"
                },
            ),
        ],
    ),
    Paper(
        name="convex-cross-entropy",
        title="A bowl with no dents",
        level="core",
        statement=r"""
            Fold the bias into $\mathbf{w}$. The **Hessian** $H$ holds the second derivatives,
            $H_{jk} = \partial^2 E / \partial w_j \partial w_k$. Show that for the cross-entropy

            $$
            H = \frac{1}{n} \sum_i y_i (1 - y_i)\, \mathbf{x}_i \mathbf{x}_i^\top .
            $$

            Then show that $E$ never curves downwards: $\mathbf{u}^\top H \mathbf{u} \ge 0$ in every
            direction $\mathbf{u}$. Which samples add the most curvature?
        """,
        hints=[r"In the gradient, only $y_i$ depends on $\mathbf{w}$. Use the sigmoid's slope."],
        solution=r"""
            Entry $j$ of the gradient is $\frac{1}{n} \sum_i (y_i - t_i) x_{ij}$, and
            $\partial y_i / \partial w_k = y_i (1 - y_i) x_{ik}$. Together they give $H_{jk}$. Then

            $$
            \mathbf{u}^\top H \mathbf{u}
                = \frac{1}{n} \sum_i y_i (1 - y_i) (\mathbf{u}^\top \mathbf{x}_i)^2 ,
            $$

            and no term is negative. So there is no dent for descent to get stuck in. The factor
            $y (1 - y)$ is largest on the boundary, so the curvature comes from the doubtful
            samples, whatever their targets.
        """,
    ),
    Coding(
        newton_logistic,
        title="Newton's method",
        level="challenge",
        points=5,
        statement=r"""
            Gradient descent needs hundreds of steps, and a learning rate. **Newton's method** fits
            a quadratic to $E$ and jumps to its lowest point. With $\boldsymbol{\theta} =
            (\mathbf{w}, b)$, the gradient $\mathbf{g}$ and the Hessian $H$, a step is

            $$
            \boldsymbol{\theta} \leftarrow \boldsymbol{\theta} - H^{-1} \mathbf{g}.
            $$

            Let $E$ be the mean cross-entropy plus $\frac{\lambda}{2} \lVert\mathbf{w}\rVert^2$, a
            charge for long weights that leaves out $b$. Write `newton_logistic`, which starts from
            zero and takes exactly `steps` full steps. How few does it need on the chapter's data?
        """,
        hints=[
            "Append a column of ones to `X`, so that the weights and the bias move together. The "
            r"cross-entropy's Hessian is the mean of $y (1 - y)\, \mathbf{x} \mathbf{x}^\top$.",
            r"Differentiate the charge once for $\mathbf{g}$ and twice for $H$, and mind the bias "
            "both times. `np.linalg.solve` is better than an inverse.",
        ],
        explanation=r"""
            The charge adds $\lambda \mathbf{w}$ to the gradient, and $\lambda$ to the first $d$
            entries of the Hessian's diagonal. Near the minimum, each step roughly doubles the
            number of correct digits, and ten steps are plenty for the chapter's data. The price is
            a linear system, whose cost grows as $d^3$. That is why large models use plain descent.
        """,
        cases=newton_logistic_cases,
        shortcuts=[],
        given=["sigmoid"],
        mistakes=[
            Mistake(
                "The penalty is applied to the bias. Its entries in g and H get no λ.",
                {"lam), 0)": "lam), lam)"},
            ),
            Mistake(
                "The Hessian has λ in the bias's corner too. Only the first d entries get it.",
                {"np.diag(decay)": "lam * np.eye(d + 1)"},
            ),
            Mistake("The penalty is left out of both g and H.", {"full(d, lam)": "zeros(d)"}),
            Mistake("The penalty is missing from the Hessian.", {" + np.diag(decay)": ""}),
            Mistake("The penalty is missing from the gradient.", {" + decay * theta": ""}),
            Mistake(
                "The penalty is twice too large. Its ½ cancels the 2 from differentiating ‖w‖².",
                {"(d, lam)": "(d, 2 * lam)"},
            ),
            Mistake(
                "The penalty is half what it should be: its ½ cancels against a 2.",
                {"(d, lam)": "(d, lam / 2)"},
            ),
            Mistake(
                "You sum over the samples in both g and H, so λ is n times too weak. Take means.",
                {"(y - t) / n": "(y - t)", "Phi / n": "Phi"},
            ),
            Mistake("The Hessian lacks its 1/n, so the steps are too short.", {"Phi / n": "Phi"}),
            Mistake(
                "The gradient lacks its 1/n, so the steps are too long.", {"(y - t) / n": "(y - t)"}
            ),
            Mistake(
                "The gradient is divided by n twice. A `mean` already holds the 1/n.",
                {"(y - t) / n": "(y - t) / n**2"},
            ),
            Mistake(
                "The Hessian lacks the sigmoid's slope: each sample counts y(1 − y).",
                {" * y * (1 - y)": ""},
            ),
            Mistake("The step goes uphill. Subtract H⁻¹g.", {"theta - np": "theta + np"}),
            Mistake("The gradient has the wrong sign. It holds y − t.", {"(y - t)": "(t - y)"}),
            Mistake(
                "This is gradient descent: the step never uses the Hessian.",
                {"np.linalg.solve(H, g)": "g"},
            ),
            Mistake(
                "The slope is y − t with t of 0 or 1. You subtract the sign s.",
                {"(y - t)": "(y - (2 * t - 1))"},
            ),
            Mistake(
                "The gradient has λb in its last entry. The bias is not charged.",
                {"decay * theta": "lam * theta"},
            ),
            Mistake(
                "You add λ to every entry of the Hessian. It belongs on the weights' diagonal.",
                {"np.diag(decay)": "lam"},
            ),
            Mistake(
                "You divide by the entries of H. H⁻¹ is the matrix inverse.",
                {"np.linalg.solve(H, g)": "(1 / H) @ g"},
            ),
            Mistake(
                "Both g and H are divided by n twice, so λ is n times too strong.",
                {"(y - t) / n": "(y - t) / n**2", "Phi / n": "Phi / n**2"},
            ),
        ],
    ),
    Quiz(
        level="warm-up",
        section="Log-odds, or logit",
        question=r"A sample gets $y = 0.75$. You double $\mathbf{w}$ and $b$. What is $y$ now?",
        hints=["What are the odds before, and what does doubling their logarithm do to them?"],
        right=("0.9", "The log-odds double, so the odds are squared: 3 to 1 becomes 9 to 1."),
        wrong=[
            ("0.75", "The boundary and the decision stay as they were, but the confidence grows."),
            ("1.5", "The activation doubles. The sigmoid keeps the output below 1."),
            ("About 0.86", "That doubles the odds, to 6 to 1. It is their logarithm that doubles."),
        ],
    ),
    Quiz(
        level="core",
        section="Walking downhill",
        question=r"Which sample pulls hardest on the bias?",
        hints=["The slope of the loss is the output minus the target."],
        right=("$t = 0$ and $y = 0.9$", "It is sure and wrong, and $y - t = 0.9$."),
        wrong=[
            (
                "$t = 1$ and $y = 0.5$",
                "The sigmoid is steepest here, but the loss is not: the pull is only 0.5.",
            ),
            ("$t = 1$ and $y = 0.99$", "It is sure and right, so it pulls with only 0.01."),
            ("$t = 1$ and $y = 0.3$", "It is misclassified, but its pull of 0.7 is not the most."),
        ],
    ),
    Quiz(
        level="core",
        section="Does the walk end?",
        question="You run gradient descent on the cross-entropy of separable data, with no charge "
        "for long weights. What happens once every sample is on the right side?",
        hints=["Is the loss of a correct sample ever exactly zero?"],
        right=(
            "The weights keep growing",
            "Longer weights raise every $sa$ and lower every loss, so there is no minimum.",
        ),
        wrong=[
            ("The updates stop", "That is the perceptron. Here $y - t$ is never exactly zero."),
            (
                "The weights shrink",
                "Shorter weights move each output towards ½, at a cost.",
            ),
            ("The error reaches zero", "It tends to zero, but is positive for any finite weights."),
        ],
    ),
]
