"""Chapter 2: the perceptron. Cases with ties at a = 0 hold whole numbers, so the ties are exact."""

import numpy as np

from lclib.exercises import Array, Cases, Coding, Mistake, Paper, Quiz, Rng, draws
from lclib.exercises.definitions.drills.ch02 import DRILLS

TIE_IS_RIGHT = (
    "You take sa ≥ 0 as correct, so a negative sample with a = 0 is let off and a run from zero "
    "never starts. Compare the output y with s."
)
TIE_IS_WRONG = "You update on every a = 0. But sgn(0) = +1, so a positive sample there is right."
TIE_IS_NEGATIVE = "Your output at a = 0 is −1. The book's rule is sgn(0) = +1."
BITS = "You treat the labels as 0 and 1, so negative samples never move `w`. Keep ±1."
STUCK = (
    "Your model never leaves zero, where only the negative samples are mistakes. Either you take "
    "sa ≥ 0 as correct, or you treat the outputs or labels as 0 and 1. Keep ±1, and compare the "
    "output with s."
)
BIT_OUTPUT = "Your output is 0 or 1, so it never equals a target of −1. Make it −1 or +1."
SIGN = "The update has the wrong sign. Add s times x, which moves a towards the target."
SHARED = (
    "The pocket's weights change with the run's: `w += ...` writes into the array that both names "
    "share. Store a copy, each time that you fill the pocket."
)
NO_BIAS = "The bias never moves. It is the weight of a feature that is always 1."


def update_mistakes(weight_step: str, bias_step: str, from_zero: bool) -> list[Mistake]:
    """The ways to get the update wrong, for a solution with these two steps in it.

    From a zero start, two of them give the same result, and so they share a message.
    """
    subtracted = {step: step.replace("+", "-") for step in (weight_step, bias_step)}
    as_bits = {step: step.replace("target", "(target > 0)") for step in (weight_step, bias_step)}
    return [
        Mistake(STUCK if from_zero else TIE_IS_RIGHT, {"y != target": "target * (x @ w + b) < 0"}),
        Mistake(TIE_IS_WRONG, {"y != target": "target * (x @ w + b) <= 0"}),
        Mistake(TIE_IS_NEGATIVE, {"x @ w + b >= 0": "x @ w + b > 0"}),
        Mistake(STUCK if from_zero else BITS, as_bits),
        Mistake(BITS, {weight_step: as_bits[weight_step]}),
        Mistake(BIT_OUTPUT, {"else -1": "else 0"}),
        Mistake(SIGN, subtracted),
        Mistake(SIGN, {weight_step: subtracted[weight_step]}),
        Mistake(NO_BIAS, {bias_step: "b"}),
    ]


def samples(rng: Rng, n: int, d: int, unit: float) -> tuple[Array, Array]:
    """Samples and targets. Half of the time, a line separates them."""
    X = draws.numbers(rng, n, d, unit=unit)
    a = X @ rng.normal(size=d)
    return X, draws.signs(rng, n) if rng.random() < 0.5 else np.where(a > np.median(a), 1, -1)


def three_points() -> tuple[Array, Array]:
    """The chapter's worked example."""
    return np.array([[2.0, 2.0], [1.0, -1.0], [-1.0, 1.0]]), np.array([1, -1, -1])


def perceptron_epoch(
    w: Array, b: float, X: Array, s: Array, eps: float
) -> tuple[Array, float, int]:
    """Visit each row of X once, in order. Return (w, b, updates).

    w is (d,), b is a number, X is (n, d), and s is (n,) with entries -1 and +1.
    """
    updates = 0
    for x, target in zip(X, s):
        y = 1 if x @ w + b >= 0 else -1
        if y != target:
            w = w + eps * target * x
            b = b + eps * target
            updates += 1
    return w, b, updates


def perceptron_epoch_cases(rng: Rng) -> Cases:
    yield np.zeros(2), 0.0, *three_points(), 1.0
    yield np.zeros(1), 0.0, np.array([[1.0], [-2.0]]), np.array([-1, 1]), 1.0  # a tie that is wrong
    yield np.array([2.0, 2.0]), -1.0, *three_points(), 1.0  # nothing to mend
    yield np.array([-1.0, 0.0]), 0.0, *three_points(), 0.5
    yield np.array([1e-7]), 0.0, np.array([[-1e-7]]), np.array([1]), 0.0003  # a is just below 0
    for _ in range(draws.DRAWS):
        n, d, unit = draws.size(rng, most=8, long=110), draws.size(rng, most=4), draws.unit(rng)
        w, b = draws.numbers(rng, d, unit=unit), float(draws.numbers(rng) * rng.integers(2))
        yield w, b, *samples(rng, n, d, unit), 2.0 ** int(rng.integers(-4, 3))


def pocket_perceptron(X: Array, s: Array, epochs: int) -> tuple[Array, float, int]:
    """Return (best_w, best_b, fewest): the best model met, and its mistakes.

    X is (n, d), and s is (n,) with entries -1 and +1.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    best_w, best_b, fewest = w, b, int(np.sum(s < 0))  # zero always answers +1
    for _ in range(epochs):
        for x, target in zip(X, s):
            y = 1 if x @ w + b >= 0 else -1
            if y != target:
                w = w + target * x
                b = b + target
                mistakes = int(np.sum(np.where(X @ w + b >= 0, 1, -1) != s))
                if mistakes < fewest:
                    best_w, best_b, fewest = w, b, mistakes
    return best_w, best_b, fewest


def small_runs() -> Cases:
    """Cases (X, s, epochs) for a run from zero, each with a point to make."""
    yield *three_points(), 1
    yield *three_points(), 3
    yield np.array([[1.0], [2.0], [3.0]]), np.array([1, -1, 1]), 2  # nothing beats the start
    yield np.array([[1.0], [2.0], [4.0]]), np.array([1, 1, -1]), 1  # the last update does harm
    yield np.array([[1.0], [-1.0], [2.0]]), np.array([-1, 1, -1]), 1  # a tie in the count
    yield np.array([[0.0], [0.0], [1.0]]), np.array([-1, -1, 1]), 1  # the bias alone helps
    yield np.array([[1.0], [-2.0], [3.0], [-1.0], [2.0]]), np.array([1, -1, -1, -1, 1]), 3
    X = np.array([[-2.0, 1.0], [1.0, 2.0], [0.0, -1.0], [2.0, -1.0], [-1.0, -2.0], [1.0, 0.0]])
    yield X, np.array([-1, 1, 1, -1, -1, 1]), 4
    yield np.array([[1.0], [-1.0]]), np.array([1, -1]), 12  # clean epochs from the second on
    yield np.array([[1.0], [30.0]]), np.array([-1, 1]), 20  # a large bias
    yield np.array([[10.0], [11.0]]), np.array([-1, 1]), 130  # a narrow gap takes long to find


def cyclic_cases(rng: Rng) -> Cases:
    yield from small_runs()
    yield np.array([[1e-7], [-1e-7]]), np.array([-1, 1]), 2  # a is just below 0
    for _ in range(draws.DRAWS):
        n, d = draws.size(rng, long=20), draws.size(rng, most=3)
        yield *samples(rng, n, d, draws.unit(rng)), draws.size(rng, most=3)
    # A single mistake among many samples is still one to mend.
    yield np.r_[np.full(120, 2.0), -1.0, 1.0][:, None], np.r_[np.ones(120, dtype=int), -1, 1], 2


def averaged_perceptron(X: Array, s: Array, epochs: int) -> tuple[Array, float]:
    """Return (mean_w, mean_b), averaged over all n * epochs visits.

    X is (n, d), and s is (n,) with entries -1 and +1.
    """
    w, b = np.zeros(X.shape[1]), 0.0
    total_w, total_b, visits = np.zeros(X.shape[1]), 0.0, 0
    for _ in range(epochs):
        for x, target in zip(X, s):
            y = 1 if x @ w + b >= 0 else -1
            if y != target:
                w = w + target * x
                b = b + target
            total_w, total_b, visits = total_w + w, total_b + b, visits + 1
    mean_w, mean_b = total_w / visits, total_b / visits
    return mean_w, mean_b


def counting_perceptron(K: Array, s: Array, epochs: int) -> Array:
    """Return counts, shape (n,): how many updates each sample caused.

    K is (n, n), with K[i, j] = X[i] @ X[j], and s is (n,) with entries -1 and +1.
    """
    counts = np.zeros(len(s), dtype=int)
    for _ in range(epochs):
        for i in range(len(s)):
            a = (counts * s) @ (K[i] + 1)
            y = 1 if a >= 0 else -1
            if y != s[i]:
                counts[i] += 1
    return counts


def counting_perceptron_cases(rng: Rng) -> Cases:
    for X, s, epochs in small_runs():
        yield X @ X.T, s, epochs
    yield 2.0**-22 * np.array([[1, -1], [-1, 1]]), np.array([-1, 1]), 2  # a is just below 0
    for _ in range(draws.DRAWS):
        n, d, top = draws.size(rng, 2, 7, long=18), draws.size(rng, most=3), rng.choice([2, 3, 9])
        X = rng.integers(-top, top + 1, (n, d)) * rng.choice([1 / 8, 1, 1, 10])
        yield X @ X.T, draws.signs(rng, n), draws.size(rng, most=4, long=12)


EXERCISES = [
    *DRILLS,
    Coding(
        perceptron_epoch,
        title="One pass through the data",
        level="warm-up",
        points=2,
        statement=r"""
            Our algorithm looks at every sample before each update. A cheaper version takes the
            samples as they come, and updates at once whenever the one in hand is a mistake. One
            such pass is an **epoch**.

            Write `perceptron_epoch`. Visit the rows in order, with the learning rate `eps`, a
            separate bias, and $\operatorname{sgn}(0) = +1$. An update adds $\epsilon s \mathbf{x}$
            to $\mathbf{w}$ and $\epsilon s$ to $b$. Return the new $\mathbf{w}$ and $b$, and the
            number of updates. Leave the caller's `w` as it was.
        """,
        hints=[
            "Each sample is judged by the weights as they are when its turn comes.",
            "`w += ...` writes into the array that you were given.",
        ],
        explanation=r"""
            An update changes how later samples are judged, so the loop cannot be replaced by one
            matrix product. An epoch with no updates proves that every sample is right. The theorem
            still applies, since it allows the mistakes to be picked in any order.
        """,
        cases=perceptron_epoch_cases,
        weights={"w": 2},
        shortcuts=["lclib.Perceptron"],
        mistakes=[
            *update_mistakes("w + eps * target * x", "b + eps * target", from_zero=False),
            Mistake(
                "The learning rate is left out. It scales the steps of both `w` and `b`.",
                {"w + eps * ": "w + ", "b + eps * ": "b + "},
            ),
            Mistake("The bias's step needs the learning rate too.", {"b + eps * ": "b + "}),
            Mistake(
                "You judge every sample by the starting weights. Use the latest ones.",
                {"updates = 0": "updates, w0, b0 = 0, w, b", "x @ w + b": "x @ w0 + b0"},
            ),
            Mistake(
                "Your steps are twice too large: s − y is ±2 at a mistake. The step is ε s x.",
                {"    updates = 0": "    updates, eps = 0, 2 * eps"},
            ),
            Mistake("The bias is missing from the activation.", {"x @ w + b": "x @ w"}),
            Mistake(
                "You count every visit. Count only those that make an update.",
                {"    updates += 1": "updates += 1"},
            ),
        ],
    ),
    Paper(
        name="logic-gates",
        title="Logic with one line",
        level="warm-up",
        statement=r"""
            Let $+1$ mean true and $-1$ false. Find $\mathbf{w}$ and $b$ for which a perceptron with
            $d$ such inputs computes AND, which is true when all the inputs are. Do the same for OR,
            which is true when at least one is. Then build XOR of two inputs from three perceptrons,
            the third of which reads the outputs of the other two.
        """,
        hints=[
            "Give all the inputs the same weight. What values can their sum take?",
            "XOR is true when OR is true and AND is not.",
        ],
        solution=r"""
            Take $\mathbf{w} = (1, \dots, 1)$. The sum of the inputs is $d$ when all are true, and
            at most $d - 2$ otherwise, so $b = 1 - d$ gives AND. It is $-d$ when all are false, and
            at least $2 - d$ otherwise, so $b = d - 1$ gives OR.

            For XOR, let $z_1 = \operatorname{sgn}(x_1 + x_2 + 1)$ be OR and
            $z_2 = \operatorname{sgn}(x_1 + x_2 - 1)$ be AND. Then
            $y = \operatorname{sgn}(z_1 - z_2 - 1)$ is $+1$ just when $z_1 = 1$ and $z_2 = -1$. You
            have built a two-layer network, with $(z_1, z_2)$ as its basis functions.
        """,
    ),
    Coding(
        pocket_perceptron,
        title="The pocket perceptron",
        level="core",
        points=3,
        statement=r"""
            On data that no line separates, the last weights may be far from the best that the run
            met. So keep the best in your pocket, after
            [Gallant (1990)](references.md#gallant-1990).

            Write `pocket_perceptron`. Start from $\mathbf{w} = \mathbf{0}$ and $b = 0$, with that
            model in the pocket. Visit the rows in order, `epochs` times, with $\epsilon = 1$ and
            $\operatorname{sgn}(0) = +1$. After each update, count the mistakes on all of `X`, and
            replace the pocket's model only if the new one makes *strictly* fewer. The run itself
            always goes on from the latest weights.
        """,
        hints=[
            "The starting model makes mistakes too. Count them before the loop.",
            "After `best = w`, both names mean the same array. What does `w += ...` do to `best`?",
        ],
        explanation=r"""
            The pocket only watches: the run is the ordinary perceptron's. Its count can never rise,
            so more epochs never hurt the training error. The cost is a pass over all the data for
            each update. `w = w + ...` makes a new array, so the pocket needs no copy.
        """,
        cases=cyclic_cases,
        weights={"best_w": 3},
        shortcuts=["lclib.Perceptron"],
        mistakes=[
            *update_mistakes("w + target * x", "b + target", from_zero=True),
            Mistake(
                TIE_IS_NEGATIVE,
                {"x @ w + b >=": "x @ w + b >", "X @ w + b >=": "X @ w + b >", "s < 0": "s > 0"},
            ),
            Mistake(
                TIE_IS_RIGHT,
                {"np.sum(s < 0)": "0", "y != target": "target * (x @ w + b) < 0"},
            ),
            Mistake(
                TIE_IS_WRONG,
                {
                    "np.sum(s < 0)": "len(s)",
                    "y != target": "target * (x @ w + b) <= 0",
                    "np.where(X @ w + b >= 0, 1, -1)": "np.sign(X @ w + b)",
                },
            ),
            Mistake(SHARED, {"w = w + target * x": "w += target * x"}),
            Mistake(
                SHARED, {"w = w + target * x": "w += target * x", "w, b, int": "w.copy(), b, int"}
            ),
            Mistake(
                SHARED,
                {
                    "w = w + target * x": "w += target * x",
                    "w, b, mistakes": "w.copy(), b, mistakes",
                },
            ),
            Mistake(
                "The pocket counts every a = 0 as a mistake, as `np.sign` does. But sgn(0) = +1.",
                {
                    "np.sum(s < 0)": "len(s)",
                    "np.where(X @ w + b >= 0, 1, -1)": "np.sign(X @ w + b)",
                },
            ),
            Mistake(
                "You return the last weights, not those in the pocket.",
                {"return best_w, best_b": "return w, b"},
            ),
            Mistake(
                "You replace the pocket on a tie. Replace it only for strictly fewer mistakes.",
                {"mistakes < fewest": "mistakes <= fewest"},
            ),
            Mistake(
                "The starting model is never scored. It may be the best of the whole run.",
                {"np.sum(s < 0)": "len(s) + 1"},
            ),
            Mistake(
                "You look at the pocket only once an epoch. Look after every update.",
                {
                    "                mistakes = ": "        mistakes = ",
                    "                if mistakes": "        if mistakes",
                    "fewest:\n        ": "fewest:\n",
                },
            ),
            Mistake(
                "Each epoch starts again from the pocket. The run goes on from the latest weights.",
                {"        for x, target": "        w, b = best_w, best_b\n        for x, target"},
            ),
        ],
    ),
    Coding(
        averaged_perceptron,
        title="The averaged perceptron",
        level="core",
        points=3,
        statement=r"""
            Another cure for a thrashing line is to average it, so that weights which survive many
            samples count for more ([Freund and Schapire, 1999](references.md#freund-1999)).

            Write `averaged_perceptron`. Start from zero, and visit the rows in order, `epochs`
            times, with $\epsilon = 1$ and $\operatorname{sgn}(0) = +1$. Note $\mathbf{w}$ and $b$
            *after* each visit, whether or not it made an update, and return the means of those
            notes. Do not stop early. Mistakes are judged by the latest weights, not by the mean.
        """,
        hints=["You need no list of the weights. A running total will do."],
        explanation=r"""
            A model enters the total once for each visit that it survives, so a bad one that is
            corrected at once hardly counts. Unlike the pocket, this needs no extra passes over the
            data. The mean is not certain to separate the training set, even when the last weights
            do, but it depends much less on the last few samples.
        """,
        cases=cyclic_cases,
        shortcuts=["lclib.Perceptron"],
        mistakes=[
            *update_mistakes("w + target * x", "b + target", from_zero=True),
            Mistake(
                "You return the totals. Divide them by the number of visits.",
                {"total_w / visits, total_b / visits": "total_w, total_b"},
            ),
            Mistake(
                "You divide by n alone. There are n × epochs visits.",
                {"total_w / visits, total_b / visits": "total_w / len(X), total_b / len(X)"},
            ),
            Mistake(
                "You divide by the number of visits twice. A `mean` has already done it.",
                {"total_w / visits": "total_w / visits**2", "_b / visits": "_b / visits**2"},
            ),
            Mistake(
                "You average over the updates only. Note the weights after every visit, so that "
                "those which last count for more.",
                {"total_w, total_b, visits = total_w": "    total_w, total_b, visits = total_w"},
            ),
            Mistake(
                "You note the weights before each visit. Note them after it.",
                {"total_w / visits": "(total_w - w) / visits", "total_b / ": "(total_b - b) / "},
            ),
            Mistake(
                "The starting zeros are in your mean. Only the n × epochs visits count.",
                {"0.0, 0\n": "0.0, 1\n"},
            ),
            Mistake(
                "You return the last weights, not their mean. If you keep a list, store copies: "
                "`w += ...` changes every entry that is the same array.",
                {"total_w / visits, total_b / visits": "w, b"},
            ),
            Mistake(
                "You stop after an epoch with no mistakes. The weights stay put from then on, but "
                "their mean does not: make all n × epochs visits.",
                {
                    "        for x, target": "        clean = True\n        for x, target",
                    "b = b + target": "b, clean = b + target, False",
                    "visits + 1\n": "visits + 1\n        if clean:\n            break\n",
                },
            ),
        ],
    ),
    Paper(
        name="bad-start",
        title="A bad start",
        level="challenge",
        statement=r"""
            The theorem starts from zero. Start instead from any $\mathbf{w}^{(0)}$ of length $r$,
            with $\epsilon = 1$. Show that the algorithm still stops, after at most

            $$
            \frac{R^2}{\gamma^2} + \frac{2r}{\gamma}
            $$

            updates. What does the bound become for another learning rate?
        """,
        hints=[
            r"Redo both halves of the proof. At worst, $\mathbf{w}^{(0)}$ points straight against "
            r"$\mathbf{u}$.",
            r"Square the resulting inequality. First deal with the case that its left side is "
            "negative.",
        ],
        solution=r"""
            Each update does what it did before, so only the starting values change:
            $\mathbf{u}^\top \mathbf{w}^{(\tau)} \ge \tau\gamma - r$ and
            $\lVert \mathbf{w}^{(\tau)} \rVert^2 \le r^2 + \tau R^2$. If $\tau\gamma \le r$, the
            bound holds already. Otherwise we may square:

            $$
            (\tau\gamma - r)^2 \le r^2 + \tau R^2 .
            $$

            The $r^2$ cancels. Divide by $\tau\gamma^2$ to get $\tau \le R^2/\gamma^2 + 2r/\gamma$.

            A run with rate $\epsilon$ makes the same mistakes as a run with rate 1 from
            $\mathbf{w}^{(0)} / \epsilon$, so $r$ becomes $r / \epsilon$. Small steps take longer to
            undo a bad start.
        """,
    ),
    Coding(
        counting_perceptron,
        title="A perceptron without weights",
        level="challenge",
        points=4,
        statement=r"""
            From a zero start, $\mathbf{w}$ and $b$ are fixed by how many updates each sample has
            caused. So it should be possible to run the algorithm on those counts alone.

            Write `counting_perceptron`. You are not given the samples, only their dot products
            $K_{ij} = \mathbf{x}_i^\top \mathbf{x}_j$. Return the counts of a perceptron *with a
            bias* that starts from zero and visits the samples in order, `epochs` times, with
            $\epsilon = 1$ and $\operatorname{sgn}(0) = +1$.
        """,
        hints=[
            r"Write $\mathbf{w}$ and $b$ as sums over the samples, and put them into $a_i$.",
            "What does a constant feature add to every dot product?",
        ],
        explanation=r"""
            If sample $j$ has caused $c_j$ updates, then $\mathbf{w} = \sum_j c_j s_j \mathbf{x}_j$
            and $b = \sum_j c_j s_j$. Therefore

            $$
            a_i = \sum_j c_j s_j (K_{ij} + 1),
            $$

            and an update just adds 1 to $c_i$. Pass in the dot products of basis functions, and the
            same code learns a curved boundary. This is the kernel trick of
            [chapter 3](03-svm.ipynb).
        """,
        cases=counting_perceptron_cases,
        shortcuts=["lclib.Perceptron"],
        mistakes=[
            Mistake(TIE_IS_RIGHT, {"y != s[i]": "s[i] * a < 0"}),
            Mistake(TIE_IS_WRONG, {"y != s[i]": "s[i] * a <= 0"}),
            Mistake(TIE_IS_NEGATIVE, {"a >= 0": "a > 0"}),
            Mistake(BITS, {"counts * s": "counts * (s > 0)"}),
            Mistake(BIT_OUTPUT, {"else -1": "else 0"}),
            Mistake(SIGN, {"counts * s": "-counts * s"}),
            Mistake(NO_BIAS, {"K[i] + 1": "K[i]"}),
            Mistake(
                "The targets are missing from the activation. A negative sample is subtracted.",
                {"counts * s": "counts"},
            ),
            Mistake(
                "Your counts carry the targets' signs. A count is never negative.",
                {"return counts": "return counts * s"},
            ),
            Mistake(
                "You record whether a sample caused an update. It may cause several.",
                {"counts[i] += 1": "counts[i] = 1"},
            ),
            Mistake(
                "Your bias is fixed at 1. The constant feature adds 1 to each dot product, and not "
                "once to their sum.",
                {"(K[i] + 1)": "K[i] + 1"},
            ),
        ],
    ),
    Quiz(
        level="warm-up",
        section="The same in `lclib`",
        question="A perceptron starts from zero. You divide its learning rate by 10 and keep the "
        "seed. What happens to the number of updates?",
        hints=[r"How does each $\mathbf{w}$ of the new run compare with that of the old?"],
        right=(
            "It stays the same",
            "Every weight is a tenth of what it was, so every activation keeps its sign.",
        ),
        wrong=[
            (
                "It grows about tenfold",
                "The steps are smaller, but so are the weights that they have to turn.",
            ),
            (
                "It falls, since there is less overshooting",
                "Each step is just as large as before, compared with the weights.",
            ),
        ],
    ),
    Quiz(
        level="core",
        section="The perceptron convergence theorem",
        context="No sample, with a 1 appended for the bias, is longer than $R$.",
        question="After a million updates from zero, a perceptron still errs. What can you "
        "conclude?",
        hints=["Read the theorem backwards. What would guarantee a stop within a million?"],
        right=(
            "Any margin, if there is one, is at most about $R / 1000$",
            r"A wider margin would make $(R/\gamma)^2$ less than a million, and a run from zero "
            "would have stopped.",
        ),
        wrong=[
            (
                "The classes are not linearly separable",
                "They may be separable by a very narrow margin. The run cannot tell you which.",
            ),
            ("The learning rate is too high", "From a zero start, the rate changes no decision."),
            (
                "The latest line is the best so far",
                "An update helps one sample and may hurt many, so the mistakes go up and down.",
            ),
        ],
    ),
    Quiz(
        level="core",
        section="Basis functions",
        question="One class lies inside a circle about the origin, and the other outside. Which "
        "extra feature lets a perceptron with a bias separate them?",
        hints=["Write down the equation of the circle."],
        right=(
            "$x_1^2 + x_2^2$",
            "This is the squared distance from the origin, and the bias puts a threshold on it.",
        ),
        wrong=[
            ("$x_1 x_2$", "That solves XOR. It is zero along both axes, inside and outside alike."),
            (
                "$x_1 + x_2$",
                "A weighted sum of the old features adds nothing: the boundary is still a line.",
            ),
            (
                "None, since a perceptron's boundary is flat",
                "It is flat in the space of the features, and may be curved in the plane.",
            ),
        ],
    ),
]
