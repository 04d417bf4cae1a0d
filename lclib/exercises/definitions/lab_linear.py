"""The linear lab: a digit reader, from one dot product to all of MNIST."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from lclib import plot
from lclib.exercises import Array, Cases, Coding, Goal, Mistake, Rng, Tier, WrongForm, draws, lab
from lclib.exercises.definitions._digits import (
    MEASURE,
    NOT_ONE_HOT,
    TRAINERS,
    Calls,
    as_weights,
    some_digits,
)
from lclib.exercises.definitions._shared import (
    DIFFERENTIATORS,
    far_scores,
    flat_maxima,
    wrong_shifts,
)


def class_scores(W: Array, b: Array, X: Array) -> Array:
    """Return the (n, k) scores of samples X (n, d). W is (d, k), and b is (k,)."""
    matches = X @ W  # (n, k): every image against every template
    return matches + b


def class_probabilities(A: Array) -> Array:
    """Return the (n, k) softmax of each row of the scores A (n, k)."""
    Q = np.exp(A - A.max(axis=1, keepdims=True))
    return Q / Q.sum(axis=1, keepdims=True)


def mean_cross_entropy(W: Array, b: Array, X: Array, labels: Array) -> float:
    """Return the mean loss on X (n, d), whose labels (n,) run from 0 to k - 1."""
    Y = class_probabilities(class_scores(W, b, X))
    of_the_truth = Y[np.arange(len(X)), labels]  # (n,)
    return -np.log(of_the_truth).mean()


def linear_gradient(W: Array, b: Array, X: Array, labels: Array) -> tuple[Array, Array]:
    """Return (grad_W, grad_b): the mean loss's gradient, shaped like W and b."""
    Y = class_probabilities(class_scores(W, b, X))
    T = np.eye(len(b))[labels]  # (n, k), one-hot
    G = (Y - T) / len(X)
    grad_W = X.T @ G
    grad_b = G.sum(axis=0)
    return grad_W, grad_b


def shuffled_batches(n: int, m: int, rng: Rng) -> list[Array]:
    """Return a list of arrays of m row numbers, with each of 0 to n - 1 once."""
    order = rng.permutation(n)
    return [order[start : start + m] for start in range(0, n, m)]


def descend_batches(
    W: Array, b: Array, X: Array, labels: Array, batches: Sequence[Array], eps: float, lam: float
) -> tuple[Array, Array]:
    """Return the new (W, b), after one update for each array of rows in batches."""
    for rows in batches:
        grad_W, grad_b = linear_gradient(W, b, X[rows], labels[rows])
        W = W - eps * (grad_W + lam * W)
        b = b - eps * grad_b
    return W, b


def fit_templates(
    X: Array, labels: Array, rng: Rng, watch: Callable[[Array, Array], None]
) -> tuple[Array, Array]:
    """Return (W, b), trained on X (n, 784). Call watch(W, b) after each epoch."""
    W, b = np.zeros((784, 10)), np.zeros(10)
    epochs = 15
    for epoch in range(epochs):
        eps = 0.5 * (1 - epoch / epochs)
        batches = shuffled_batches(len(X), 100, rng)
        W, b = descend_batches(W, b, X, labels, batches, eps, lam=1e-4)
        watch(W, b)
    return W, b


def count_confusions(labels: Array, predicted: Array, k: int) -> Array:
    """Return (k, k) counts: at [i, j], the samples of class i that were read as j."""
    counts = np.zeros((k, k), int)
    for true, said in zip(labels, predicted):
        counts[true, said] += 1
    return counts


def _sizes(rng: Rng) -> tuple[int, int, int]:
    """(n, d, k)"""
    return draws.size(rng, 2, 4, long=30), draws.size(rng, 2, 4), draws.size(rng, 2, 4)


def scores_cases(rng: Rng) -> Cases:
    yield np.array([[1.0, -1.0], [2.0, 0.0]]), np.array([1.0, 2.0]), np.array([[3.0, 1.0]])
    for n, d, k in [(2, 3, 4), (3, 3, 3), (2, 2, 2)]:
        yield draws.real(rng, d, k), draws.real(rng, k), draws.real(rng, n, d)
    for _ in range(draws.DRAWS):
        (n, d, k), unit = _sizes(rng), draws.unit(rng)
        yield draws.numbers(rng, d, k), draws.numbers(rng, k), draws.numbers(rng, n, d, unit=unit)


def probabilities_cases(rng: Rng) -> Cases:
    yield (np.array([[0.0, 1.0]]),)
    for shape in [(2, 3), (3, 3)]:
        yield (rng.normal(0, 2, shape).round(1),)
    for A in far_scores():
        yield (A,)
    yield (np.array([[750.0, 749.0, 0.0]]),)  # just enough to overflow
    for _ in range(draws.DRAWS):
        n, _, k = _sizes(rng)
        yield (draws.scores(rng, n, k),)


def _problem(rng: Rng, n: int, d: int, k: int) -> tuple[Array, Array, Array, Array]:
    """W, b, X and labels, with scores that leave every probability well above 0."""
    W, b, X = (rng.uniform(-1.5, 1.5, shape).round(2) for shape in [(d, k), (k,), (n, d)])
    return W, b, X, rng.integers(k, size=n)


def loss_cases(rng: Rng) -> Cases:
    yield np.zeros((2, 2)), np.array([0.0, 1.0]), np.array([[1.0, 2.0]]), np.array([0])
    yield np.zeros((2, 3)), np.zeros(3), np.eye(2), np.array([2, 2])  # where training starts
    for n, d, k in [(4, 2, 3), (3, 3, 3), (2, 3, 4)]:
        yield *_problem(rng, n, d, k)[:3], np.arange(n) % 2  # the last class does not occur
    for _ in range(draws.DRAWS):
        yield _problem(rng, *_sizes(rng))


def deal(answer: Callable[..., Any], n: int, m: int, seed: int) -> tuple[list[int], bool, bool]:
    """Any shuffle is right, so this looks at what sixteen epochs have in common."""
    rng = np.random.default_rng(seed)
    try:
        epochs = [[np.asarray(rows) for rows in answer(n, m, rng)] for _ in range(16)]
    except TypeError as error:
        if "NoneType" not in str(error):
            raise
        raise WrongForm("Something is None: a missing return, or the result of shuffle.") from None
    if any(rows.ndim != 1 or rows.dtype.kind not in "iu" for rows in epochs[0] if rows.size):
        raise WrongForm("Return a list of batches, each a flat array of whole numbers.")
    sizes = sorted((len(rows) for rows in epochs[0]), reverse=True)
    each_row_once = all(
        sorted(i for rows in e for i in rows.tolist()) == [*range(n)] for e in epochs
    )
    dealt_afresh = len({frozenset(frozenset(rows.tolist()) for rows in e) for e in epochs}) > 1
    return sizes, each_row_once, dealt_afresh


def batches_cases(rng: Rng) -> Cases:
    yield from [(7, 3, 0), (8, 4, 0), (9, 8, 0), (400, 150, 0)]
    for _ in range(draws.DRAWS):
        n = draws.size(rng, 7, 24)
        yield n, draws.size(rng, 3, n - 1), int(rng.integers(1000))


def descent_cases(rng: Rng) -> Cases:
    start = np.zeros((1, 2)), np.zeros(2), np.array([[2.0], [-1.0]]), np.array([0, 1])
    yield *start, [np.array([0])], 1.0, 0.0
    for n, d, k, lam in [(5, 2, 3, 0.0), (3, 3, 3, 0.5), (4, 3, 2, 2.0)]:
        yield *_problem(rng, n, d, k), [np.arange(1, n), np.array([0])], 0.25, lam
    for _ in range(draws.DRAWS):
        n, d, k = _sizes(rng)
        batches = np.array_split(rng.permutation(n), draws.size(rng, 1, min(n, 6)))
        eps, lam = float(rng.choice([0.01, 0.1, 0.3, 0.8])), float(rng.choice([0, 0.01, 0.2, 0.7]))
        yield *_problem(rng, n, d, k), batches, eps, lam


def watched_fit(answer: Callable[..., Any], pixels: Array, labels: Array, seed: int) -> Any:
    X, errors, calls = np.divide(pixels, 255, dtype=np.float32), [], Calls()
    first, its_labels = X[:2000].copy(), labels[:2000].copy()

    def watch(W: Array, b: Array) -> None:
        if not calls.due():
            return
        errors.append(100 * np.mean((first @ W + b).argmax(axis=1) != its_labels))
        plot.curve(calls.drawn, errors, title="Training error, %", xlabel="epoch")
        plot.images(np.transpose(W), title="Your templates, in the check's own order")

    result = answer(X, labels, np.random.default_rng(seed), watch)
    calls.remark()
    return result


def linear_error(result: Any, X: Array, labels: Array) -> float:
    W, b = as_weights(result, {"W": (784, 10), "b": (10,)})
    return np.mean((X @ W + b).argmax(axis=1) != labels)


def confusion_cases(rng: Rng) -> Cases:
    yield np.array([0, 0, 1]), np.array([1, 1, 1]), 2
    yield np.array([1, 0, 1, 1]), np.array([0, 0, 1, 1]), 3  # a class that never occurs
    yield np.zeros(300, int), np.arange(300) // 290, 2  # more than a byte can count
    for _ in range(draws.DRAWS):
        n, k = draws.size(rng, 4, 12, long=100), draws.size(rng, 2, 5, long=10)
        yield rng.integers(k, size=n), rng.integers(k, size=n), k


ONE_HOT_WIDTH = (
    "Your one-hot rows are only as long as the largest label in this batch needs. A batch may "
    "lack a class, so take k from `len(b)`."
)

EXERCISES = lab(
    Coding(
        class_scores,
        title="Scores",
        level="warm-up",
        points=1,
        statement=r"""
            A linear classifier has a **template** for each class: a column $\mathbf{w}_j$ of $W$,
            with one weight for each pixel. The score of image $\mathbf{x}$ for class $j$ is

            $$
            a_j = \mathbf{w}_j^\top \mathbf{x} + b_j.
            $$

            Each row of `X` is an image. Return the scores of all of them, an image to a row and a
            class to a column. It needs no loop.
        """,
        hints=[
            "Write down the shapes. Which product of an (n, d) and a (d, k) array is (n, k)?",
            "`@` is the matrix product. Adding a (k,) array to an (n, k) one adds it to every row.",
        ],
        explanation=r"""
            Entry $(i, j)$ of $XW$ is row $i$ of $X$ times column $j$ of $W$: image $i$ against
            template $j$. Broadcasting then adds $b_j$ to all of column $j$.
        """,
        cases=scores_cases,
        shortcuts=["lclib.linear"],
        mistakes=[
            Mistake("The bias is missing. Add `b` to every row.", {" + b": ""}),
            Mistake(
                "`*` multiplies entry by entry. The matrix product is `@`.", {"X @ W": "X * W"}
            ),
            Mistake(
                "The formula takes one image as a column, but the rows of `X` are the images. "
                "Swap the factors: (n, d) times (d, k).",
                {"X @ W": "W.T @ X"},
            ),
            Mistake(
                "The product is the wrong way round: (d, k) times (n, d) does not fit.",
                {"X @ W": "W @ X"},
            ),
            Mistake(
                "`W` already has a column for each class, so it needs no transpose.",
                {"X @ W": "X @ W.T"},
            ),
        ],
        demo="""
            That is a whole classifier, if you can think of some weights. Here is a first idea: let
            the template of each digit be the average of all its images. Run the cell to try it on
            5,000 digits that we hold out. The test set stays shut until the end.

            ```python
            from lclib import datasets, plot

            train, test = datasets.mnist()
            seen = datasets.Dataset(train.X[5000:], train.y[5000:])
            held = datasets.Dataset(train.X[:5000], train.y[:5000])
            no_bias = np.zeros(10)


            def error(W, b, digits):
                return np.mean(class_scores(W, b, digits.X).argmax(axis=1) != digits.y)


            averages = np.array([seen.X[seen.y == j].mean(axis=0) for j in range(10)]).T
            answers = class_scores(averages, no_bias, held.X).argmax(axis=1)
            plot.images(averages.T, names=range(10), title="Ten templates, made by hand")
            plot.images(held.X[:10], names=answers[:10], title="How they read ten digits")
            print(f"error: {error(averages, no_bias, held):.1%}")
            print("times that each digit is chosen:", np.bincount(answers, minlength=10))
            ```

            Over a third are misread. Look at the counts: the 0 and the 8 win far too often,
            since a template with more ink scores higher on everything. The rest of this lab finds
            better weights than we could think of.
        """,
    ),
    Coding(
        class_probabilities,
        title="Probabilities",
        level="core",
        points=2,
        statement=r"""
            To improve the weights we need to know *how* wrong they are, and a count of mistakes is
            too coarse: most small changes leave it as it is. So turn each row of scores into
            probabilities, with the softmax:

            $$
            y_j = \frac{e^{a_j}}{\sum_c e^{a_c}}.
            $$

            Scores may be near $\pm 1000$, where `np.exp` gives `inf` or 0. Your function must be
            right for those too.
        """,
        hints=[
            "Adding one number to a whole row changes none of its probabilities. Which number "
            "makes the row's largest score 0?",
            "`A.max(axis=1, keepdims=True)` has the shape (n, 1), so it lines up with the rows of "
            "`A`. The sum needs the same two arguments.",
        ],
        explanation=r"""
            Subtracting $\max_c a_c$ multiplies the top and the bottom by the same factor. After it
            no exponent is above 0, and one is exactly 0, so the sum lies between 1 and $k$.
        """,
        cases=probabilities_cases,
        shortcuts=["lclib.activations.softmax", "lclib.activations.log_softmax"],
        mistakes=[
            Mistake(
                "The exponentials overflow on large scores. Subtract each row's maximum first.",
                {" - A.max(axis=1, keepdims=True)": ""},
            ),
            Mistake(
                "One maximum serves all the rows, so a row far below it becomes 0 / 0. Take each "
                "row's own, with `axis=1`.",
                {"A.max(axis=1, keepdims=True)": "A.max()"},
            ),
            Mistake(
                "Your columns add up to 1. Each row is a sample, so sum along `axis=1`.",
                {"Q.sum(axis=1": "Q.sum(axis=0"},
            ),
            Mistake(
                "The whole array adds up to 1, and each row should. Give `sum` an `axis`.",
                {"Q.sum(axis=1, keepdims=True)": "Q.sum()"},
            ),
            Mistake(
                "The rows' totals have the shape (n,), which lines up with the columns. Use "
                "`keepdims=True`.",
                {"Q.sum(axis=1, keepdims=True)": "Q.sum(axis=1)"},
            ),
            *flat_maxima(),
            *wrong_shifts("A"),
        ],
    ),
    Coding(
        mean_cross_entropy,
        title="The loss",
        level="core",
        points=2,
        statement=r"""
            The loss of a sample is $-\ln$ of the probability that the model gives to its true class
            $l_i$. It is near 0 for an answer that is sure and right, and large for one that is sure
            and wrong. Return the mean:

            $$
            E = -\frac{1}{n} \sum_{i=1}^n \ln y_{i, l_i}.
            $$

            Call your `class_scores` and `class_probabilities`. No probability here is so small that
            it rounds to 0.
        """,
        hints=[
            "Get the (n, k) probabilities `Y` first. You need one entry from each row.",
            "`Y[[0, 1, 2], [7, 2, 1]]` is the array of `Y[0, 7]`, `Y[1, 2]` and `Y[2, 1]`. What "
            "are the two lists here?",
        ],
        explanation="""
            Two arrays of indices pick entries in pairs: row `i` with column `labels[i]`. A slice in
            place of the first, `Y[:, labels]`, would take every label's column from every row.
        """,
        cases=loss_cases,
        shortcuts=["lclib.losses", "lclib.linear"],
        mistakes=[
            Mistake(
                "`Y[:, labels]` takes every label's column from every row, an (n, n) array. Pair "
                "each row with its own label: `Y[np.arange(n), labels]`.",
                {"np.arange(len(X)), labels": ":, labels"},
            ),
            Mistake(
                "This is the logarithm of the mean probability. Take the logarithms first.",
                {"np.log(of_the_truth).mean()": "np.log(of_the_truth.mean())"},
            ),
            Mistake(
                "This scores the class that the model likes best. The loss looks at the true one.",
                {"Y[np.arange(len(X)), labels]": "Y.max(axis=1)"},
            ),
            Mistake(
                "Your mean runs over all n × k entries, so it is k times too small. Sum over the "
                "classes, and take the mean over the samples.",
                {".mean()": ".sum() / Y.size"},
            ),
            Mistake("Use the natural logarithm, `np.log`.", {"np.log(": "np.log2("}),
            Mistake("Use the natural logarithm, `np.log`.", {"np.log(": "np.log10("}),
        ],
        demo="""
            Now any weights can be given a mark. Turn one knob, the size of the hand-made templates,
            and see what your loss thinks of each setting.

            ```python
            sizes = np.linspace(0, 1, 21)
            marks = [mean_cross_entropy(size * averages, no_bias, *held) for size in sizes]
            plot.curve(sizes, marks, title="Loss", xlabel="size of the templates")
            print(f"with no weights: {marks[0]:.3f}, and ln 10 is {np.log(10):.3f}")
            print(f"at best:         {min(marks):.3f}, at size {sizes[np.argmin(marks)]:.2f}")
            ```

            The size changes no answer, only how sure the model is. At 0 it shrugs, and gives every
            digit a tenth. At 1 it is cocksure, and pays for its mistakes. You found the best
            setting of one knob by trying 21 of them. The model has 7,850 knobs.
        """,
    ),
    Coding(
        linear_gradient,
        title="The gradient",
        level="core",
        points=3,
        statement=r"""
            The gradient says which way to turn every knob at once. For one sample, the derivative
            of the loss with respect to the score $a_j$ is $y_j - t_j$, where $t_j$ is 1 for the
            true class and 0 for the others. The score moves by $x_p$ for each unit of the weight
            $w_{pj}$, so

            $$
            \begin{aligned}
            \frac{\partial E}{\partial w_{pj}} &= \frac{1}{n} \sum_i x_{ip}\, (y_{ij} - t_{ij}), \\
            \frac{\partial E}{\partial b_j} &= \frac{1}{n} \sum_i (y_{ij} - t_{ij}).
            \end{aligned}
            $$

            Return both, without a loop: this function will run thousands of times.
        """,
        hints=[
            "Build the (n, k) array `G` of the $(y_{ij} - t_{ij}) / n$. Row `l` of `np.eye(k)` is "
            "the one-hot target of class `l`.",
            "A sum over $i$ of a product is a matrix product. `X` is (n, d), `G` is (n, k), and "
            "the result is (d, k). Which one must be transposed?",
        ],
        explanation=r"""
            The first sum is entry $(p, j)$ of $X^\top G$. The bias is a weight whose input is
            always 1, so its gradient is the sum of each column of $G$.
        """,
        cases=loss_cases,
        weights={"grad_W": 2},
        shortcuts=["lclib.losses", "lclib.linear", *DIFFERENTIATORS],
        mistakes=[
            Mistake(NOT_ONE_HOT, {"np.eye(len(b))[labels]": "labels[:, None]"}),
            Mistake(NOT_ONE_HOT, {"np.eye(len(b))[labels]": "labels"}),
            Mistake(
                "You subtract the targets from the scores. They go from the probabilities.",
                {"class_probabilities(class_scores(W, b, X))": "class_scores(W, b, X)"},
            ),
            Mistake(ONE_HOT_WIDTH, {"np.eye(len(b))": "np.eye(labels.max() + 1)"}),
            Mistake(
                "The check's models are small. Take the number of classes from `len(b)`, not 10.",
                {"np.eye(len(b))": "np.eye(10)"},
            ),
            Mistake(
                "`G[:, labels] -= 1` changes those columns in every row. Pair each row with its "
                "own label: `G[np.arange(n), labels]`.",
                {"np.eye(len(b))[labels]": "np.isin(np.arange(len(b)), labels)"},
            ),
            Mistake(
                "`grad_b` adds up each row. It has an entry for each class, so add up the columns, "
                "with `axis=0`.",
                {"G.sum(axis=0)": "G.sum(axis=1)"},
            ),
        ],
        demo="""
            The gradient has the shape of `W`, so it is ten pictures too. This is the way downhill
            from no weights at all: blue where a weight should rise, orange where it should fall.
            The cell also nudges one weight, to see whether your loss agrees with your gradient.

            ```python
            blank, nudge = np.zeros((784, 10)), np.zeros((784, 10))
            slopes, _ = linear_gradient(blank, no_bias, *held)
            plot.images(-slopes.T, names=range(10), title="The way downhill")

            nudge[406, 0] = 1e-3  # the middle pixel, in the template of 0
            above = mean_cross_entropy(blank + nudge, no_bias, *held)
            below = mean_cross_entropy(blank - nudge, no_bias, *held)
            print(f"your gradient: {slopes[406, 0]:.4f}")
            print(f"by nudging:    {(above - below) / 2e-3:.4f}")
            ```

            The gradient has had an idea that we did not: ink in the middle counts *against* a 0.
        """,
    ),
    Coding(
        shuffled_batches,
        title="Batches",
        level="core",
        points=2,
        statement="""
            A hundred digits give roughly the gradient of all 60,000, for a fraction of the work.
            So we deal the digits into small **batches**, and make an update for each. One pass
            through them all is an **epoch**.

            Shuffle the row numbers 0 to `n - 1` with the random generator `rng`, and cut them into
            batches of `m`. If some are left over, they make one smaller batch. Any shuffle will do,
            but the next call must deal other batches.
        """,
        hints=[
            "`rng.permutation(n)` gives the numbers 0 to `n - 1` in a random order.",
            "`range(0, n, m)` gives the place where each batch starts. A slice that runs past the "
            "end of an array just stops there.",
        ],
        explanation="""
            The generator moves on with every use, so each call shuffles differently. Without a
            shuffle, data that is sorted by class would give batches of one digit each, and every
            update would undo the last.
        """,
        cases=batches_cases,
        driver=deal,
        shortcuts=["lclib.descent.minibatches"],
        mistakes=[
            Mistake(
                "Every call deals the same batches. Shuffle the rows before you cut them, with the "
                "`rng` that you are given and not a new one.",
                {"rng.permutation(n)": "np.arange(n)"},
            ),
            Mistake(
                "Something is `None`. `rng.shuffle` shuffles an array where it is, and returns "
                "`None`: `rng.permutation(n)` returns a new order. Or is a `return` missing?",
                {"rng.permutation(n)": "rng.shuffle(np.arange(n))"},
            ),
            Mistake(
                "`rng.shuffle` takes an array. For the number n, use `rng.permutation(n)`.",
                {"rng.permutation(n)": "rng.shuffle(n)"},
            ),
            Mistake(
                "The rows that are left over are dropped. They should make a last, smaller batch.",
                {"range(0, n, m)": "range(0, n - m + 1, m)"},
            ),
            Mistake(
                "Some rows come twice, and others never. Shuffle all the rows once, and then cut.",
                {"rng.permutation(n)": "rng.integers(n, size=n)"},
            ),
            Mistake(
                "When m divides n, your last batch is empty, and its mean would be `nan`.",
                {"range(0, n, m)": "range(0, n + 1, m)"},
            ),
            Mistake(
                "`np.array_split(order, m)` makes m batches. You need batches of m rows.",
                {
                    "[order[start : start + m] for start in range(0, n, m)]": (
                        "np.array_split(order, m)"
                    )
                },
            ),
        ],
    ),
    Coding(
        descend_batches,
        title="Descent",
        level="core",
        points=3,
        statement=r"""
            For each batch in turn, find the gradient on its rows alone, and take a step against it.
            The weights also decay a little towards 0, and the bias does not:

            $$
            \begin{aligned}
            W &\leftarrow W - \epsilon\, (\nabla_W E + \lambda W), \\
            \mathbf{b} &\leftarrow \mathbf{b} - \epsilon\, \nabla_{\mathbf{b}} E.
            \end{aligned}
            $$

            Here $\epsilon$ is the learning rate `eps`, and $\lambda$ is `lam`. Return the weights
            after the last batch, and leave the arrays that you were given as they are.
        """,
        hints=[
            "For an array of row numbers `rows`, the batch is `X[rows]` with `labels[rows]`.",
            "`W -= ...` writes into the caller's array, and `W = W - ...` makes a new one.",
        ],
        explanation="""
            Each gradient is taken at the weights that the last update left. That is why many small
            batches get further in an epoch than one large one.
        """,
        cases=descent_cases,
        weights={"W": 2},
        shortcuts=TRAINERS,
        mistakes=[
            Mistake(
                "You step uphill. The gradient points towards a higher loss, so subtract it.",
                {"W - eps": "W + eps", "b - eps": "b + eps"},
            ),
            Mistake(
                "Every update uses all the samples. Give the gradient only the batch's rows.",
                {"X[rows], labels[rows]": "X, labels"},
            ),
            Mistake("The weights do not decay: `lam` is not used.", {" + lam * W": ""}),
            Mistake(
                "The decay is not multiplied by the learning rate. Look at the brackets.",
                {"(grad_W + lam * W)": "grad_W - lam * W"},
            ),
            Mistake(
                "The decay has the wrong sign, and makes the weights grow. Look at the brackets.",
                {" + lam * W": " - lam * W"},
            ),
            Mistake(
                "The decay is added after the step, so it makes the weights grow. It belongs "
                "inside the brackets.",
                {"(grad_W + lam * W)": "grad_W + lam * W"},
            ),
            Mistake("The bias decays too. Only `W` should.", {"* grad_b": "* (grad_b + lam * b)"}),
            Mistake("The bias is never updated.", {"b - eps * grad_b": "b"}),
            Mistake(
                "You stop after the first batch. Is the `return` inside the loop?",
                {"    return W, b": "        return W, b"},
            ),
        ],
        demo="""
            Your code can learn now. Here is one epoch in slow motion, with small batches and a
            picture after every few. Watch the digits come out of the noise.

            ```python
            import time

            W, b, losses = np.zeros((784, 10)), np.zeros(10), []
            batches = shuffled_batches(len(seen.X), 10, np.random.default_rng(0))
            pauses = np.unique(np.geomspace(1, len(batches), 50).round().astype(int))
            for start, stop in zip([0, *pauses], pauses):
                W, b = descend_batches(W, b, *seen, batches[start:stop], 0.05, 1e-4)
                losses.append(mean_cross_entropy(W, b, *held))
                so_far = pauses[: len(losses)]
                plot.curve(so_far, losses, title="Held-out loss", xlabel="updates", log="x")
                plot.images(W.T, names=range(10), title="Your templates")
                time.sleep(0.1)
            print(f"error after one epoch: {error(W, b, held):.1%}")
            ```

            > **Break it.** Try a rate of 5 in place of 0.05, and then 0.0005. Try a decay of 1.
            > Before each run, predict what the curve and the templates will do.

            <details class="lc-reveal"><summary>What you should see</summary>

            At a rate of 5 the loss leaps far above its start, and the templates are speckled: each
            batch overwrites what the last ones taught. At 0.0005 they are the smoothest of all, but
            the loss is still falling when the epoch ends. With a decay of 1 the loss soon levels
            off, high up: the weights are kept too small to be sure of anything. All three misread
            more digits than the first run.

            </details>
        """,
    ),
    Goal(
        fit_templates,
        title="The training loop",
        level="challenge",
        statement="""
            Put it together: start from zeros, and run several epochs, with new batches in each. The
            settings are yours to choose, and so there is no one right answer. The check gives you
            10,000 digits, and scores the weights that you return on 10,000 others, which your code
            never sees. It numbers the ten classes in an order of its own.

            After each epoch call `watch(W, b)`, which draws how you are doing.
        """,
        hints=[
            "Loop over the epochs. In each, call `shuffled_batches` and then `descend_batches`, "
            "and keep what it returns. Batches of 100, a rate of 0.1 and 10 epochs will do.",
            "A large rate gets there fast, and then jitters about the lowest point. Have both: let "
            "the rate fall from about 0.5 towards 0, with `eps = 0.5 * (1 - epoch / epochs)`.",
        ],
        explanation="""
            Many settings reach the goal. The falling rate matters most for the last few tenths of a
            per cent: late in training, small steps average out the noise of the batches.
        """,
        data=some_digits,
        driver=watched_fit,
        score=linear_error,
        measure=MEASURE,
        chance=0.9,
        if_stuck="""
            See that you keep the `W` and `b` that `descend_batches` returns, and that each image
            still has its own label. Then look at the curve.
        """,
        tiers=[
            Tier(
                0.20,
                1,
                """If the curve still falls, raise the rate. If it jumps about, lower it. If it is
                flat, keep the decay below 0.001.""",
            ),
            Tier(0.13, 3, "Make more updates or larger ones, and keep the decay below 0.001."),
            Tier(0.11, 5, "Train for longer, and let the rate fall towards 0 as you go."),
        ],
        shortcuts=TRAINERS,
        demo="""
            Now for the real thing: all the training digits. Once your settings are chosen, the
            held-out ones can join in too.

            ```python
            history = []


            def show_epoch(W, b):
                history.append(mean_cross_entropy(W, b, *held))
                epochs = range(1, len(history) + 1)
                plot.curve(epochs, history, title="Training loss", xlabel="epoch")
                plot.images(W.T, names=range(10), title="Your templates")


            my_W, my_b = fit_templates(*train, np.random.default_rng(0), show_epoch)
            print(f"trained on {len(train.X):,} digits, for {len(history)} epochs")
            ```

            Is the curve flat at its end, and free of jumps? If not, change your settings and run
            both cells again. When you are content, open the test set.

            ```python
            print(f"your test error: {error(my_W, my_b, test):.2%}")
            print("the lecture's:   7.67%")
            ```

            Within about 0.3 of the lecture's figure is a match: another 10,000 digits would move
            either number by that much. No choice of settings does a great deal better. The limit is
            in the model, and the last step shows where.
        """,
    ),
    Coding(
        count_confusions,
        title="What is mistaken for what",
        level="warm-up",
        points=2,
        statement="""
            One number hides what goes wrong. The **confusion matrix** has a row for each true class
            and a column for each answer, and counts the samples in every pair. The right answers
            lie on its diagonal. `labels` and `predicted` are (n,), with entries from 0 to `k - 1`.
        """,
        hints=["Start from zeros. A plain loop over the samples is fast enough."],
        explanation="""
            `counts[labels, predicted] += 1` looks right and is not: a pair that occurs many
            times is counted once. `np.add.at(counts, (labels, predicted), 1)` needs no loop.
        """,
        cases=confusion_cases,
        shortcuts=["lclib.metrics.confusion_matrix"],
        mistakes=[
            Mistake(
                "No count is above 1. With arrays of indices, `+= 1` acts once on a pair however "
                "often it occurs. Use a loop, or `np.add.at`.",
                {"+= 1": "= 1"},
            ),
            Mistake(
                "The matrix is too small when the last class does not occur. Use `k` as its size.",
                {"(k, k)": "(max(*labels, *predicted) + 1,) * 2"},
            ),
        ],
        demo="""
            Here are your model's confusions, and the mistakes of which it was surest.

            ```python
            beliefs = class_probabilities(class_scores(my_W, my_b, test.X))
            read = beliefs.argmax(axis=1)
            confusions = count_confusions(test.y, read, 10)
            plot.table(confusions, title="Confusions", xlabel="read as", ylabel="truth")

            wrong = np.flatnonzero(read != test.y)
            surest = wrong[np.argsort(-beliefs[wrong].max(axis=1))[:10]]
            names = [f"{test.y[i]}→{read[i]}" for i in surest]
            plot.images(test.X[surest], names=names, title="Sure, and wrong")
            ```

            Last, meet it in person. These are your weights, trained by your code. Draw a digit.

            ```python
            from lclib.playground import DigitPad

            DigitPad(linear=(my_W, my_b))
            ```

            > **Try.** Draw a 7, and then cross it. Draw a 1 with a foot. Then untick *Scale and
            > centre*, and draw a small digit in a corner. A template can expect ink in only one
            > place.
        """,
    ),
)
