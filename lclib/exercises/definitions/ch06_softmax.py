"""Chapter 6: many classes."""

import numpy as np

from lclib.exercises import Array, Cases, Coding, Mistake, Paper, Quiz, Rng, draws
from lclib.exercises.definitions._shared import (
    DIFFERENTIATORS,
    far_scores,
    flat_maxima,
    wrong_shifts,
)
from lclib.exercises.definitions.drills.ch06 import DRILLS

OVERFLOW = "The exponentials overflow on large scores. Subtract each row's maximum first."
ONE_MAXIMUM = "One maximum serves all the rows, so a row far below it underflows. Take each row's."
WRONG_AXIS = "You normalise the columns. Each row is a sample, so sum along `axis=1`."
NO_KEEPDIMS = "A row's total has the shape (n,), which broadcasts across rows. Use `keepdims=True`."


def _shape(rng: Rng) -> tuple[int, int]:
    """(n, k): at times many samples, or else many classes."""
    n = draws.size(rng, most=4, long=30)
    return n, draws.size(rng, 2, 5, long=20 * (n < 4))


def tempered_softmax(A: Array, temperature: float) -> Array:
    """Return the (n, k) probabilities for scores A (n, k) at this temperature."""
    B = (A - A.max(axis=1, keepdims=True)) / temperature
    Q = np.exp(B)
    return Q / Q.sum(axis=1, keepdims=True)


def tempered_softmax_cases(rng: Rng) -> Cases:
    yield np.array([[0.0, 2.0]]), 2.0
    for n, k, temperature in [(2, 3, 1.0), (3, 3, 0.5)]:
        yield rng.normal(0, 2, (n, k)).round(1), temperature
    for A in far_scores():
        yield A, 0.5
    yield np.array([[1.0, 3.0, 2.0]]), 0.001  # modest scores, made large by the temperature
    yield np.array([[0.75, 0.749]]), 0.001  # too close for the winner to take all
    yield np.array([[0.0, -1000.0, 1.0]]), 1.0
    yield np.array([[750.0, 749.0]]), 1.0  # just enough to overflow
    yield np.array([[0.0, -1.0]]) - 2**18, 1.0  # only the difference matters
    for _ in range(draws.DRAWS):
        shape, unit = _shape(rng), draws.unit(rng)
        A = draws.scores(rng, *shape) if unit == 1 else draws.real(rng, *shape, unit=unit)
        yield A, float(draws.rounded(unit * draws.positive(rng)))


def label_smoothing(A: Array, labels: Array, alpha: float) -> tuple[float, Array]:
    """Return (E, grad_A): the mean smoothed cross-entropy, and its (n, k) gradient.

    A is (n, k), and labels is (n,) with entries from 0 to k - 1.
    """
    n, k = A.shape
    T = (1 - alpha) * np.eye(k)[labels] + alpha / k
    B = A - A.max(axis=1, keepdims=True)
    log_Y = B - np.log(np.exp(B).sum(axis=1, keepdims=True))
    E = -np.sum(T * log_Y) / n
    grad_A = (np.exp(log_Y) - T) / n
    return E, grad_A


def label_smoothing_cases(rng: Rng) -> Cases:
    yield np.zeros((1, 2)), np.array([0]), 0.2
    for n, k, alpha in [(2, 3, 0.0), (3, 3, 0.3), (3, 2, 0.1), *[(1, 3, 0.6), (2, 2, 1.0)] * 2]:
        yield rng.normal(0, 2, (n, k)).round(1), rng.integers(k, size=n), alpha
    yield np.array([[6.0, 0.0, 0.0], [0.0, -1.0, 7.0]]), np.array([0, 2]), 0.0  # sure and right
    for A in far_scores():
        yield A, np.array([1, 0]), 0.1
    yield np.array([[0.0, -1000.0, 1.0]]), np.array([1]), 0.1  # a probability that underflows
    yield np.array([[750.0, 749.0]]), np.array([1]), 0.1  # just enough to overflow
    for _ in range(draws.DRAWS):
        (n, k), unit = _shape(rng), draws.unit(rng)
        A = draws.scores(rng, n, k) if unit == 1 else draws.real(rng, n, k, unit=unit)
        alpha = rng.choice([0, 1, 0.005, *rng.random(4).round(3)])
        yield A, rng.integers(k, size=n), float(alpha)


def summed_hinge(
    W: Array, b: Array, X: Array, labels: Array, lam: float
) -> tuple[float, Array, Array]:
    """Return (E, grad_W, grad_b) for the Weston-Watkins loss with weight decay lam.

    W is (d, k), b is (k,), X is (n, d), and labels is (n,), from 0 to k - 1.
    """
    n = len(X)
    true = np.arange(n), labels  # picks one entry from each row
    A = X @ W + b
    shortfall = np.maximum(0, 1 + A - A[true][:, None])  # (n, k)
    shortfall[true] = 0
    E = shortfall.sum() / n + lam / 2 * np.sum(W**2)
    G = (shortfall > 0).astype(float)  # dL/da, a row for each sample
    G[true] = -G.sum(axis=1)
    grad_W = X.T @ G / n + lam * W
    grad_b = G.sum(axis=0) / n
    return E, grad_W, grad_b


def summed_hinge_cases(rng: Rng) -> Cases:
    W, X, first = np.zeros((1, 3)), np.array([[2.0]]), np.array([0])
    yield W, np.zeros(3), X, first, 0.0
    yield W, np.array([1.0, 0.0, 0.5]), X, first, 0.0  # the second class trails by exactly 1
    yield W, np.array([1.0, 5e-7, -5e-7]), X, first, 0.0  # and by nearly 1
    yield np.array([[1.0, -1.0, 0.0]]), np.zeros(3), X, first, 0.5  # only the penalty is left
    for n, d, k, lam in [(2, 4, 3, 0.0), (3, 3, 3, 0.5), (5, 2, 4, 10.0)]:
        W, X = rng.normal(size=(d, k)).round(1), rng.normal(size=(n, d)).round(1)
        b = rng.normal(size=k).round(1) + np.arange(k) / 1000  # keeps every shortfall off its kink
        yield W, b, X, rng.integers(k, size=n), lam
    yield np.zeros((d, k)), np.zeros(k), X, np.arange(n) % k, 1.0  # where training starts
    for _ in range(draws.DRAWS):
        (n, k), d, unit = _shape(rng), draws.size(rng, most=3), draws.unit(rng)
        if rng.random() < 0.3:  # exact scores, which often tie or sit on a kink
            W, X = draws.whole(rng, d, k), draws.whole(rng, n, d)
            b = draws.whole(rng, k) if unit == 1 else draws.near_ties(rng, k)
        else:
            W, b, X = draws.real(rng, d, k), draws.real(rng, k), draws.real(rng, n, d, unit=unit)
        yield W, b, X, rng.integers(k, size=n), draws.decay(rng)


def sparsemax_loss(a: Array, label: int) -> tuple[float, Array]:
    """Return (L, grad_a) for one sample's (k,) scores a and its true class."""
    ranked = np.sort(a)[::-1]
    thresholds = (np.cumsum(ranked) - 1) / np.arange(1, len(a) + 1)
    threshold = thresholds[ranked > thresholds][-1]
    p = np.maximum(a - threshold, 0)
    t = np.eye(len(a))[label]
    L = (np.sum((t - a) ** 2) - np.sum((p - a) ** 2)) / 2
    grad_a = p - t
    return L, grad_a


def sparsemax_loss_cases(rng: Rng) -> Cases:
    yield np.array([1.0, 0.5, -1.0]), 1
    yield np.array([0.0, 3.0, 1.0]), 1  # a lead of more than 1
    yield np.array([0.0, 0.999]), 1  # and of a little less
    yield np.zeros(4), 2
    yield np.array([-3.5, -2.2, -2.0, -2.9, -2.4]), 0
    yield np.array([30.0, 30.5, -12.0, 30.5, 0.0]), 2
    for top in 1500.0, -1500.0:
        yield np.array([top, top - 4, top - 1000]), 2
    yield np.array([0.0, -0.5, -1, -2, -6, -30, -200]), 6  # they drop out one at a time
    yield np.linspace(0, 0.02, 41), 0  # many classes, and all survive
    yield np.append([1.0, 0.5], np.zeros(98)), 1  # or only two
    for _ in range(draws.DRAWS):
        k = draws.size(rng, 2, 8, long=100)
        unit = rng.choice([1, 1, 0.3, 0.01, 50]) if k < 100 else 0.1
        a = draws.numbers(rng, k, unit=unit)
        # Large scores are whole, so that their squares are exact.
        yield a.round() if unit > 1 else a, int(rng.integers(k))


EXERCISES = [
    *DRILLS,
    Coding(
        tempered_softmax,
        title="Softmax with a temperature",
        level="warm-up",
        points=2,
        statement=r"""
            An overconfident model can be calmed after training, by dividing its scores by a
            positive **temperature** before the softmax. Write `tempered_softmax`, for one
            sample in each row. It must work for scores near $\pm 1000$, and for a temperature of
            0.001. Does the temperature ever change a decision?
        """,
        hints=[
            "Whatever reaches `np.exp` should be at most 0, and exactly 0 somewhere in each row."
        ],
        explanation=r"""
            Subtracting a row's maximum and dividing by a positive number can be done in either
            order. A high temperature flattens the output towards $1/k$, and a low one sharpens it.
            The order of the scores is kept, so no decision changes.
        """,
        cases=tempered_softmax_cases,
        shortcuts=["lclib.activations.softmax", "lclib.activations.log_softmax"],
        mistakes=[
            Mistake(OVERFLOW, {"(A - A.max(axis=1, keepdims=True))": "A"}),
            Mistake(ONE_MAXIMUM, {"max(axis=1, keepdims=True)": "max()"}),
            Mistake(WRONG_AXIS, {"max(axis=1": "max(axis=0", "sum(axis=1": "sum(axis=0"}),
            Mistake(WRONG_AXIS, {"sum(axis=1": "sum(axis=0"}),
            Mistake(NO_KEEPDIMS, {"sum(axis=1, keepdims=True)": "sum(axis=1)"}),
            Mistake(
                "The whole matrix adds up to 1. Each row should, so sum along `axis=1`.",
                {"sum(axis=1, keepdims=True)": "sum()"},
            ),
            Mistake(
                "You multiply by the temperature. Divide, so that a high one flattens the output.",
                {"/ temperature": "* temperature"},
            ),
            Mistake(
                "The temperature has no effect. It must divide the scores before the exponential.",
                {" / temperature": ""},
            ),
            Mistake(
                "Your shift is never below 0, so a row far below 0 underflows. A row's maximum "
                "can be negative.",
                {"A.max(axis=1, keepdims=True)": "np.maximum(A.max(axis=1, keepdims=True), 0)"},
            ),
            *flat_maxima(),
            *wrong_shifts("A"),
        ],
    ),
    Paper(
        name="initial-loss",
        title="Before any training",
        level="warm-up",
        statement=r"""
            There are ten classes, and $W$ and $\mathbf{b}$ are zero. Find one sample's
            cross-entropy and both of its hinge losses. For each, what is the slope with respect to
            the true class's score?
        """,
        hints=["All ten scores are equal. How many rivals are there, and what is each shortfall?"],
        solution=r"""
            Every probability is 0.1, so the cross-entropy is $\ln 10 \approx 2.30$, with the slope
            $0.1 - 1 = -0.9$. Each of the nine rivals has a shortfall of 1. The Weston–Watkins loss
            is 9, with the slope $-9$, and the Crammer–Singer loss is 1, with the slope $-1$. A
            program that starts at 10 has counted the true class as its own rival.
        """,
    ),
    Coding(
        label_smoothing,
        title="Label smoothing",
        level="core",
        points=3,
        statement=r"""
            A one-hot target asks for a probability of 1, which no finite scores can give.
            **Label smoothing** ([Szegedy et al., 2016](references.md#szegedy-2016)) asks for less.
            It takes a share $\alpha$ of the target and spreads it over all $k$ classes, the true
            one included:

            $$
            t'_j = (1 - \alpha)\, t_j + \frac{\alpha}{k}.
            $$

            Write `label_smoothing`, which returns the mean over the samples of
            $-\sum_j t'_j \ln y_j$, and the gradient of that mean with respect to the scores. Both
            must be right for scores near $\pm 1000$.
        """,
        hints=[
            r"Write $\ln y_j$ as a score minus the log-sum-exp. What do the $t'_j$ add up to?",
            "Every class's logarithm now counts, however small its probability is.",
        ],
        explanation=r"""
            The smoothed targets add up to 1, so the loss is
            $-\sum_j t'_j a_j + \ln \sum_c e^{a_c}$ and its gradient is $\mathbf{y} - \mathbf{t}'$.
            The mean divides that by $n$. The gradient now vanishes at finite scores, so even
            separable data no longer drive the weights to infinity.
        """,
        cases=label_smoothing_cases,
        shortcuts=["lclib.losses.cross_entropy", "lclib.losses.mean_loss", *DIFFERENTIATORS],
        mistakes=[
            Mistake(OVERFLOW, {" - A.max(axis=1, keepdims=True)": ""}),
            Mistake(ONE_MAXIMUM, {"max(axis=1, keepdims=True)": "max()"}),
            Mistake(WRONG_AXIS, {"max(axis=1": "max(axis=0", "sum(axis=1": "sum(axis=0"}),
            Mistake(WRONG_AXIS, {"sum(axis=1": "sum(axis=0"}),
            Mistake(NO_KEEPDIMS, {"sum(axis=1, keepdims=True)": "sum(axis=1)"}),
            Mistake(
                "You take the log of a probability that has rounded to 0. Compute ln y directly.",
                {"T * log_Y": "T * np.log(np.exp(log_Y))"},
            ),
            *(
                Mistake(
                    "A small constant keeps the log finite, but caps the loss. Compute ln y "
                    "directly from the scores.",
                    {"T * log_Y": f"T * np.log(np.exp(log_Y) + 1e-{digits})"},
                )
                for digits in (8, 9, 10, 12, 15)
            ),
            Mistake(
                "You sum over the samples where E takes their mean: a factor 1/n is missing.",
                {"log_Y) / n": "log_Y)", "- T) / n": "- T)"},
            ),
            Mistake(
                "You divide by n twice. A `mean` already holds the 1/n.",
                {"log_Y) / n": "log_Y) / n**2", "- T) / n": "- T) / n**2"},
            ),
            Mistake(
                "You average over the classes too. Sum over them, and average over the samples.",
                {"log_Y) / n": "log_Y) / (n * k)", "- T) / n": "- T) / (n * k)"},
            ),
            Mistake(
                "The targets are still one-hot. The smoothed ones belong in E and in the gradient.",
                {"(1 - alpha) * ": "", " + alpha / k": ""},
            ),
            Mistake(
                "You spread α over the k − 1 wrong classes. Here the true class gets α/k too.",
                {"+ alpha / k": "+ alpha / (k - 1) * (1 - np.eye(k)[labels])"},
            ),
            Mistake(
                "You subtract the targets from the scores. Subtract them from the probabilities.",
                {"np.exp(log_Y) - T": "A - T"},
            ),
            Mistake(
                "You shift by the true class's score, and a rival far above it overflows. "
                "Subtract the row's maximum.",
                {"A.max(axis=1, keepdims=True)": "A[np.arange(n), labels][:, None]"},
            ),
            *flat_maxima(),
            *wrong_shifts("A"),
        ],
    ),
    Coding(
        summed_hinge,
        title="The gradient of a multi-class hinge",
        level="core",
        points=4,
        statement=r"""
            A sample with the scores $\mathbf{a} = W^\top\mathbf{x} + \mathbf{b}$ has the
            Weston–Watkins loss $L = \sum_{j \ne l} [1 + a_j - a_l]_+$. With weight decay,

            $$
            E = \frac{1}{n} \sum_{i=1}^n L_i + \frac{\lambda}{2} \lVert W \rVert^2 .
            $$

            Write `summed_hinge`, which returns $E$ and its gradients with respect to $W$ and
            $\mathbf{b}$. A shortfall of exactly zero has the slope 0.
        """,
        hints=[
            r"First find the $n \times k$ matrix of slopes with respect to the scores. In how many "
            "of a sample's shortfalls does its true score appear?",
            "From there to the weights, the route is the same as for cross-entropy. "
            "`A[np.arange(n), labels]` picks each row's true score.",
        ],
        explanation=r"""
            Each rival with a positive shortfall has the slope 1. The true score appears in all of
            those terms with a minus sign, so its slope is minus their number, and every row of $G$
            adds up to zero. The matrix $G$ then plays the part of $Y - T$.
        """,
        cases=summed_hinge_cases,
        shortcuts=[
            "lclib.losses.weston_watkins",
            "lclib.losses.mean_loss",
            "lclib.linear.objective",
            *DIFFERENTIATORS,
        ],
        mistakes=[
            Mistake(
                "The true class is counted as its own rival: at W = 0 you get k, not k − 1.",
                {"    shortfall[true] = 0\n": ""},
            ),
            Mistake(
                "The true class is counted as its own rival: at W = 0 you get k, not k − 1.",
                {"    shortfall[true] = 0\n": "", "= -G.sum(axis=1)": "-= G.sum(axis=1)"},
            ),
            Mistake(
                "The true class gets no gradient. Its score appears in every shortfall.",
                {"    G[true] = -G.sum(axis=1)\n": ""},
            ),
            Mistake(
                "The true class is pulled only once. Each rival with a shortfall adds a pull.",
                {"-G.sum(axis=1)": "-G.max(axis=1)"},
            ),
            Mistake(
                "This is the largest shortfall, Crammer–Singer's loss. Weston–Watkins sums them.",
                {"    E =": "    shortfall *= np.eye(len(b))[shortfall.argmax(axis=1)]\n    E ="},
            ),
            Mistake(
                "A rival that trails by exactly 1 has no shortfall, and should get the slope 0.",
                {"    G[true] =": "    G[A + 1 == A[true][:, None]] = 1\n    G[true] ="},
            ),
            Mistake("The margin is missing: a shortfall has a 1 in it.", {"1 + A": "A"}),
            Mistake(
                "The true scores have the shape (n,), and broadcast across rows. Make them (n, 1).",
                {"[:, None]": ""},
            ),
            Mistake(
                "You sum over the samples where E takes their mean: a factor 1/n is missing.",
                {"sum() / n": "sum()", "G / n": "G", "=0) / n": "=0)"},
            ),
            Mistake(
                "You divide by n twice. A `mean` already holds the 1/n.",
                {"sum() / n": "sum() / n**2", "G / n": "G / n**2", "=0) / n": "=0) / n**2"},
            ),
            Mistake(
                "E averages over the classes too. Sum over them, and average over the samples.",
                {"shortfall.sum() / n": "shortfall.mean()"},
            ),
            Mistake(
                "The penalty is left out. It belongs in E, and its gradient in `grad_W`.",
                {" + lam / 2 * np.sum(W**2)": "", " + lam * W": ""},
            ),
            Mistake(
                "The penalty is twice too large. Its ½ cancels the 2 from differentiating ‖W‖².",
                {"lam / 2 *": "lam *", "lam * W": "2 * lam * W"},
            ),
            Mistake(
                "The penalty's gradient is half what it should be: the ½ cancels against a 2.",
                {"lam * W": "lam / 2 * W"},
            ),
            Mistake(
                "The penalty's gradient has the wrong sign. It is the step that subtracts it.",
                {"+ lam * W": "- lam * W"},
            ),
            Mistake(
                "The penalty is applied to the bias. Only `W` is decayed.",
                {"np.sum(W**2)": "(np.sum(W**2) + b @ b)", "=0) / n": "=0) / n + lam * b"},
            ),
            Mistake(
                "The loss's gradient has the wrong sign. Raising a rival's score raises the loss.",
                {"    grad_W =": "    G = -G\n    grad_W ="},
            ),
            Mistake(
                "`grad_b` is summed to one number. Each class has a bias, so sum along `axis=0`.",
                {"G.sum(axis=0)": "G.sum()"},
            ),
        ],
    ),
    Paper(
        name="softmax-jacobian",
        title="The long way round",
        level="core",
        statement=r"""
            Show that $\partial y_c / \partial a_j = y_c (\mathbb{1}[c = j] - y_j)$. Use this and
            the chain rule to differentiate $L = -\ln y_l$ again. Why would a program that followed
            these two steps fail on the scores $(0, 1000)$, with the first class true?
        """,
        hints=[r"Differentiate $\ln y_c$, and multiply by $y_c$."],
        solution=r"""
            From $\ln y_c = a_c - \ln \sum_r e^{a_r}$, the derivative of $\ln y_c$ is
            $\mathbb{1}[c = j] - y_j$, and that of $y_c$ is $y_c$ times as much. Then

            $$
            \frac{\partial L}{\partial a_j} = -\frac{1}{y_l} \cdot y_l (t_j - y_j) = y_j - t_j .
            $$

            On paper $y_l$ cancels. In the program $y_l = e^{-1000}$ rounds to 0, so the product is
            infinity times zero, which is `nan`. The combined formula gives $(-1, 1)$.
        """,
    ),
    Coding(
        sparsemax_loss,
        title="A loss for sparsemax",
        level="challenge",
        points=5,
        statement=r"""
            Sparsemax outputs $p_j = [a_j - \theta]_+$, with the one threshold $\theta$ that makes
            them add up to 1. For a one-hot target $\mathbf{t}$, its loss is

            $$
            L = \tfrac12 \lVert \mathbf{t} - \mathbf{a} \rVert^2
                - \tfrac12 \lVert \mathbf{p} - \mathbf{a} \rVert^2 .
            $$

            Write `sparsemax_loss`, which returns a single sample's $L$ and $\nabla_{\mathbf{a}} L$.
            Find $\theta$ yourself, by a formula or by a search that runs until it stops moving,
            and count the classes from 0.
        """,
        hints=[
            r"If you knew that exactly the $r$ highest scores survive, what would $\theta$ be? "
            r"Sort the scores, and try each $r$.",
            r"$\mathbf{p}$ moves with $\mathbf{a}$, but its entries keep their sum. What is "
            r"$p_j - a_j$ for the entries that can move?",
        ],
        explanation=r"""
            If the $r$ highest scores survive, $\theta$ is their sum less 1, divided by $r$. The
            right $r$ is the largest for which the $r$th score is still above that threshold.

            With $\mathbf{p}$ held still, the gradient is
            $(\mathbf{a} - \mathbf{t}) - (\mathbf{a} - \mathbf{p}) = \mathbf{p} - \mathbf{t}$. The
            movement of $\mathbf{p}$ adds nothing: each entry that moves has $p_j - a_j = -\theta$,
            and their changes add up to zero. So the gradient is the output minus the target once
            more. Like a hinge, this loss is exactly zero when the true class leads by 1.
        """,
        cases=sparsemax_loss_cases,
        shortcuts=["lclib.activations.sparsemax"],
        mistakes=[
            Mistake(
                "Your threshold assumes that every class survives. Those cut to 0 must not count.",
                {"thresholds[ranked > thresholds]": "thresholds"},
            ),
            Mistake(
                "Only the top score survives. Keep as many as stay above their threshold.",
                {"thresholds][-1]": "thresholds][0]"},
            ),
            Mistake(
                "Negative entries of p must be cut off at 0.",
                {"np.maximum(a - threshold, 0)": "a - threshold"},
            ),
            Mistake(
                "This p is the softmax. Sparsemax subtracts a threshold, with no exponential.",
                {"np.maximum(a - threshold, 0)": "np.exp(a - np.logaddexp.reduce(a))"},
            ),
            Mistake("The gradient covers only the first of the two terms.", {"p - t\n": "a - t\n"}),
        ],
    ),
    Quiz(
        level="warm-up",
        section="Logits",
        question="Which change to a sample's scores always leaves its softmax as it was?",
        hints=[r"The ratio of two outputs is $e^{a_j - a_c}$."],
        right=("Adding 5 to all of them", "The differences stay the same, and only they matter."),
        wrong=[
            ("Doubling all of them", "The argmax stays, but the differences double: it sharpens."),
            ("Adding 5 to the largest", "The leader takes probability from all the others."),
            ("Setting the negative ones to 0", "A score's sign means nothing. This raises those."),
        ],
    ),
    Quiz(
        level="core",
        section="Two ways to extend the hinge",
        question="The scores are $(3, 2.5, 2.2, 0)$, and the first class is true. What is the "
        "Weston–Watkins loss?",
        hints=["Which rivals are less than 1 behind?"],
        right=("0.7", "The shortfalls are 0.5, 0.2 and 0, and this loss sums them."),
        wrong=[
            ("0", "The true class wins, but not by the margin of 1."),
            ("0.5", "That is the largest shortfall, which is the Crammer–Singer loss."),
            ("1.7", "That counts the true class as its own rival, with a shortfall of 1."),
        ],
    ),
    Quiz(
        level="core",
        section="The gradient",
        question=r"A model outputs $\mathbf{y} = (0.7, 0.2, 0.1)$, and the second class is true. "
        "What is the gradient of the cross-entropy with respect to the scores?",
        hints=["Its entries add up to zero, and descent steps against it."],
        right=("$(0.7, -0.8, 0.1)$", "It is the output minus the one-hot target."),
        wrong=[
            ("$(-0.7, 0.8, -0.1)$", "That is the direction of the step, against the gradient."),
            ("$(0, -0.8, 0)$", "The rivals' scores matter too, through the softmax's denominator."),
            ("$(0, -5, 0)$", "That is the gradient with respect to the probabilities."),
        ],
    ),
]
