"""Chapter 7: images as vectors."""

import numpy as np

from lclib.exercises import Array, Cases, Coding, Mistake, Paper, Quiz, Rng, draws
from lclib.exercises.definitions.drills.ch07 import DRILLS


def precision_and_recall(labels: Array, predicted: Array, k: int) -> tuple[Array, Array]:
    """Return (precision, recall), each of shape (k,).

    labels and predicted are (n,), and hold class numbers from 0 to k - 1.
    """
    hits = np.bincount(labels[labels == predicted], minlength=k)
    claimed = np.bincount(predicted, minlength=k)
    present = np.bincount(labels, minlength=k)
    precision = hits / np.maximum(claimed, 1)  # no claims means no hits: 0 / 1
    recall = hits / np.maximum(present, 1)
    return precision, recall


def precision_cases(rng: Rng) -> Cases:
    yield np.array([0, 0, 0, 1]), np.array([0, 1, 1, 1]), 2
    yield np.array([0, 1, 1, 2, 2]), np.array([0, 0, 1, 1, 1]), 4  # 2 is never claimed; 3 is absent
    yield np.array([11, 11, 3, 3, 0]), np.array([11, 10, 11, 3, 3]), 12  # 10 is only ever claimed
    yield np.repeat([0, 1], [300, 3]), np.repeat([0, 1], [298, 5]), 2  # too many for a byte
    for _ in range(draws.DRAWS):
        n, k = draws.size(rng, most=14, long=150), draws.size(rng, 2, long=20)
        labels, guesses = rng.integers(k, size=(2, n))
        knows = rng.random(n) < rng.choice([0, 0.5, 0.5, 1])
        yield labels, np.where(knows, labels, guesses), k


def nearest_mean_weights(X: Array, labels: Array, k: int) -> tuple[Array, Array]:
    """Return (W, b), of shapes (d, k) and (k,), for the nearest-mean classifier.

    X is (n, d). labels is (n,), and holds every class from 0 to k - 1.
    """
    W = np.column_stack([X[labels == j].mean(axis=0) for j in range(k)])
    b = -0.5 * np.sum(W**2, axis=0)
    return W, b


def nearest_mean_cases(rng: Rng) -> Cases:
    yield np.array([[1.0, 0, 0], [0, 1, 1], [0, 0, 1]]), np.array([0, 1, 1]), 2
    yield np.array([[1.0], [1.0], [4.0], [-3.0]]), np.array([1, 1, 1, 0]), 2  # a repeated image
    for n, d, k in [(7, 2, 3), (8, 3, 3)]:
        yield rng.random((n, d)).round(1), rng.permutation(np.arange(n) % k), k
    for _ in range(draws.DRAWS):
        k, d = draws.size(rng, 2, 4, long=11), draws.size(rng, most=4)
        n = k + draws.size(rng, 0, long=80)
        yield draws.numbers(rng, n, d, unit=draws.unit(rng)), draws.every_class(rng, n, k), k


def raw_pixel_weights(W: Array, b: Array, mean: Array, std: Array) -> tuple[Array, Array]:
    """Return (W_raw, b_raw), which give the same scores on unscaled pixels.

    W is (d, k) and b is (k,). mean and std are (d,), and every std is positive.
    """
    W_raw = W / std[:, None]
    b_raw = b - mean @ W_raw
    return W_raw, b_raw


def raw_pixel_cases(rng: Rng) -> Cases:
    W, b = np.array([[1.0, -2.0]]), np.array([0.0, 1.0])
    yield W, b, np.array([0.5]), np.array([0.25])
    yield W, b, np.array([3e-9]), np.array([2e-9])  # a pixel that hardly varies
    for d, k in [(3, 3), (2, 3)]:
        W, b = rng.normal(size=(d, k)).round(1), rng.normal(size=k).round(1)
        yield W, b, rng.uniform(0.1, 0.9, d).round(1), rng.uniform(0.1, 0.5, d).round(2)
    for _ in range(draws.DRAWS):
        d, k, unit = draws.size(rng, most=4, long=30), draws.size(rng, 2, 4), draws.unit(rng)
        mean, std = draws.numbers(rng, d, unit=unit), draws.rounded(unit * draws.positive(rng, d))
        yield *draws.layers(rng, d, k), mean, std


def smallest_change(x: Array, W: Array, b: Array) -> Array:
    """Return the shortest (d,) change to x that lets a rival tie the winner.

    x is (d,), W is (d, k) and b is (k,).
    """
    a = x @ W + b
    winner = a.argmax()
    rivals = np.flatnonzero(np.arange(len(a)) != winner)
    gaps = a[winner] - a[rivals]
    normals = W[:, rivals] - W[:, [winner]]  # a column for each rival
    lengths = np.linalg.norm(normals, axis=0)
    j = np.argmin(gaps / lengths)  # the nearest boundary
    return gaps[j] / lengths[j] ** 2 * normals[:, j]


def smallest_change_cases(rng: Rng) -> Cases:
    yield np.array([1.0, 0.0]), np.array([[2.0, 0.0], [0.0, 1.0]]), np.array([0.5, 0.0])
    # The scores are 0, 1 and 2, and the first of the three has the nearest boundary.
    x, W, b = np.array([0.0, 1.0]), np.array([[8.0, 0, 0], [0, 1, 2]]), np.zeros(3)
    yield x, W, b
    yield x, W / 1e7, b  # the scale of the scores does not matter
    yield x / 1e7, W[:, ::-1], b
    # One normal lies along an axis and one across, so the norm decides which boundary is nearer.
    for gap in 1.7, 1.2:
        yield np.zeros(2), np.array([[0.0, 1, 1], [0, 0, 1]]), np.array([0, -1, -gap])
    W = np.array([[0.0, 1.0, 2.0]])
    yield np.array([3.0]), W, np.array([2.0, 1.0, -1.0])  # the last wins
    yield np.zeros(1), W, 2.0**18 + np.array([0.5, 0.25, -8])  # a narrow win
    yield np.zeros(1), -(np.arange(12.0)[None] ** 2), -np.arange(12.0)  # the lowest is the nearest
    for _ in range(draws.DRAWS):
        d, k = draws.size(rng, most=4, long=20), draws.size(rng, 2, long=12)
        unit, other = draws.unit(rng), draws.unit(rng)
        W, b = draws.real(rng, d, k, unit=unit), draws.real(rng, k, unit=unit * other)
        if np.unique(W, axis=1).shape == W.shape:
            yield draws.numbers(rng, d, unit=other), W, b


EXERCISES = [
    *DRILLS,
    Paper(
        name="find-the-pixel",
        title="Find the pixel",
        level="warm-up",
        statement=r"""
            A CIFAR-10 vector lists the whole red plane row by row, then the green, then the blue.
            Counting from 0, which feature is the green value in row 5 and column 20? Which pixel
            and colour is feature 3000? How many parameters would a linear classifier need for
            1,000 classes of $224 \times 224$ colour images?
        """,
        hints=["How many features does a whole plane take up? And a whole row?"],
        solution=r"""
            Plane $p$, row $r$ and column $c$ give feature $1024p + 32r + c$. So the green value is
            feature $1024 + 160 + 20 = 1204$. Since $3000 = 2 \cdot 1024 + 29 \cdot 32 + 24$,
            feature 3000 is the blue value in row 29 and column 24.

            The large images have $d = 224 \cdot 224 \cdot 3 = 150{,}528$ features. With a bias for
            each class, that makes $(d + 1)k = 150{,}529{,}000$ parameters.
        """,
    ),
    Coding(
        precision_and_recall,
        title="Two ways to be right",
        level="warm-up",
        points=2,
        statement=r"""
            The **recall** of class $j$ is the fraction of the images labelled $j$ that are
            predicted as $j$. Its **precision** is the fraction of the images predicted as $j$ that
            are labelled $j$. Write `precision_and_recall`, which returns both for every class, as
            numbers from 0 to 1. A fraction of no images counts as 0.

            Then try it on `test.y` and `linear.predict(test.X)`. Which answer deserves the least
            trust?
        """,
        hints=[
            "Both fractions have the same numerator. Where is it in the confusion matrix?",
            "One denominator is the total of a row, and the other of a column. Either can be zero.",
        ],
        explanation=r"""
            The numerator is the diagonal of the confusion matrix. Recall divides it by the row's
            total, and precision by the column's. A classifier that always says 8 has a perfect
            recall for that class and a precision near 0.1, so neither number is enough alone. On
            MNIST our classifier's lowest precision is for 8: about one such answer in eight is
            wrong.
        """,
        cases=precision_cases,
        shortcuts=["lclib.metrics.precision_recall"],
        mistakes=[
            Mistake(
                "Precision and recall are swapped. Precision divides by how often a class was "
                "predicted.",
                {"return precision, recall": "return recall, precision"},
            ),
            Mistake(
                "A class that is absent, or never predicted, gives 0 / 0. It should count as 0.",
                {"np.maximum(claimed, 1)": "claimed", "np.maximum(present, 1)": "present"},
            ),
            Mistake(
                "You divide by the number of all the images. Each class has its own denominator.",
                {"np.maximum(claimed, 1)": "len(labels)", "np.maximum(present, 1)": "len(labels)"},
            ),
            Mistake(
                "These are percentages. Return fractions from 0 to 1.",
                {"hits = np": "hits = 100 * np"},
            ),
            Mistake(
                "The last classes may not occur in the data. Take the result's length from `k`.",
                {"    hits =": "    k = max(labels.max(), predicted.max()) + 1\n    hits ="},
            ),
            Mistake(
                "Each pair of classes is counted once at most. With a repeated index, "
                "`counts[labels, predicted] += 1` adds just once. Use a loop, or `np.add.at`.",
                {
                    "    hits =": "    labels, predicted = np.unique([labels, predicted], axis=1)\n"
                    "    hits ="
                },
            ),
        ],
    ),
    Coding(
        nearest_mean_weights,
        title="Templates without training",
        level="core",
        points=3,
        statement=r"""
            Here is a classifier that needs no descent: compute the mean image
            $\boldsymbol{\mu}_j$ of each class, and choose the class whose mean is nearest to
            $\mathbf{x}$. That is the class with the highest score

            $$
            a_j = \tfrac12 \lVert \mathbf{x} \rVert^2
                - \tfrac12 \lVert \mathbf{x} - \boldsymbol{\mu}_j \rVert^2.
            $$

            It is a linear classifier in disguise. Write `nearest_mean_weights`, which returns the
            $W$ and $\mathbf{b}$ for which `X @ W + b` holds exactly these scores. What is its test
            error on MNIST, with the bias and without?
        """,
        hints=[
            "Expand the squared distance. One term cancels.",
            r"What multiplies $\mathbf{x}$ is the template, and what is left over is the bias.",
        ],
        explanation=r"""
            Expanding the square leaves
            $a_j = \boldsymbol{\mu}_j^\top \mathbf{x} - \tfrac12 \lVert\boldsymbol{\mu}_j\rVert^2$.
            The template is the class mean, and the bias handicaps classes with a lot of ink, whose
            means overlap well with everything. On MNIST the test error is about 18%. Without the
            bias it is about 37%, with far too many answers of 0 and 8.
        """,
        cases=nearest_mean_cases,
        shortcuts=[],
        mistakes=[
            Mistake(
                "You sum each class's images where you need their mean: its 1/n is missing.",
                {".mean(axis=0)": ".sum(axis=0)"},
            ),
            Mistake(
                "You divide by the number of all the images. Divide by the size of the class.",
                {".mean(axis=0)": ".sum(axis=0) / len(X)"},
            ),
            Mistake(
                "You divide by the size of the class twice. A `mean` already does it once.",
                {".mean(axis=0)": ".mean(axis=0) / np.sum(labels == j)"},
            ),
            Mistake(
                "The bias is not zero. Expanding the square leaves a term without x.",
                {"-0.5 * np.sum(W**2, axis=0)": "np.zeros(k)"},
            ),
            Mistake(
                "The bias needs the squared length of the mean, and you use its length.",
                {"np.sum(W**2, axis=0)": "np.linalg.norm(W, axis=0)"},
            ),
            Mistake(
                "The bias is summed along the wrong axis. Each class is a column of `W`.",
                {"W**2, axis=0": "W**2, axis=1"},
            ),
        ],
    ),
    Coding(
        raw_pixel_weights,
        title="Fold the scaling into the weights",
        level="core",
        points=3,
        statement=r"""
            A classifier was trained on pixels that were each standardised, so its scores are
            `((X - mean) / std) @ W + b`. You want to hand it to someone who has only raw pixels.
            Write `raw_pixel_weights`, which returns the weights and biases for which
            `X @ W_raw + b_raw` gives the same scores on every image.
        """,
        hints=[
            r"Write one score as a sum over the pixels, and collect what multiplies $x_p$.",
            "A pixel is a row of `W`, but NumPy lines a vector up with the last axis.",
        ],
        explanation=r"""
            With $\mu_p$ and $s_p$ for pixel $p$'s mean and standard deviation,

            $$
            a_j = \sum_p \frac{w_{pj}}{s_p}\, x_p + b_j - \sum_p \frac{w_{pj}}{s_p}\, \mu_p.
            $$

            So scaling adds nothing to what a linear classifier can express. It changes only the
            path that descent takes, and which weights the decay prefers.
        """,
        cases=raw_pixel_cases,
        shortcuts=[],
        mistakes=[
            Mistake(
                "You multiply by `std`. The pixels were divided by it, so the weights must be too.",
                {"W / std": "W * std"},
            ),
            Mistake(
                "`std` is broadcast along the wrong axis. It has an entry for each row of `W`.",
                {"std[:, None]": "std"},
            ),
            Mistake(
                "The bias must change too: it takes over the subtraction of the mean.",
                {"b - mean @ W_raw": "b"},
            ),
            Mistake(
                "The mean is divided by `std` as well, and your bias leaves that out.",
                {"mean @ W_raw": "mean @ W"},
            ),
            Mistake("The mean's share of the bias has the wrong sign.", {"b - mean": "b + mean"}),
            *(
                Mistake(
                    "A small constant added to `std` changes the scores. Every `std` is positive, "
                    "so divide by it as it is.",
                    {"std[:, None]": f"(std[:, None] + 1e-{digits})"},
                )
                for digits in (8, 12)
            ),
            Mistake("The old bias `b` is left out of the new one.", {"b - mean": "-mean"}),
            Mistake(
                "The mean's share of the bias is summed to one number. Each class has its own.",
                {"mean @ W_raw": "np.sum(mean @ W_raw)"},
            ),
        ],
    ),
    Paper(
        name="templates-sum-to-zero",
        title="The templates add up to nothing",
        level="core",
        statement=r"""
            Training starts from $W = 0$ and uses plain descent on the cross-entropy, with weight
            decay. Show that the ten templates add up to the zero image after every update. Would
            any prediction change if you then added the same photograph to all ten?
        """,
        hints=[r"Add up the chapter's gradient over $j$. What are $\sum_j y_j$ and $\sum_j t_j$?"],
        solution=r"""
            Let $\mathbf{u} = \sum_j \mathbf{w}_j$. For every image, the probabilities and the
            targets both sum to 1, so $\sum_j (y_{ij} - t_{ij}) = 0$. The ten gradients therefore
            add up to $\lambda \mathbf{u}$, and an update turns $\mathbf{u}$ into
            $(1 - \epsilon\lambda)\mathbf{u}$. It starts at zero, so it stays there.

            Adding $\mathbf{v}$ to every template adds $\mathbf{v}^\top\mathbf{x}$ to every score,
            which changes neither the winner nor the softmax. Only the differences between templates
            matter. A blue pixel means "more than the average class", and must be orange in some
            other template.
        """,
    ),
    Paper(
        name="rows-against-columns",
        title="Rows against columns",
        level="challenge",
        statement=r"""
            An image of class "flat" has ink along one whole row of a $28 \times 28$ grid, and
            nowhere else. An image of class "upright" has ink along one whole column. Prove that no
            linear classifier gets all 56 images right.
        """,
        hints=["The region of a class is convex. Can you find an image that must lie in both?"],
        solution=r"""
            Each pixel lies in exactly one row, so the average of the 28 flat images is $1/28$
            everywhere. So is the average of the 28 upright ones. Suppose that
            $a = \mathbf{w}^\top\mathbf{x} + b$ is at least 0 on every flat image and below 0 on
            every upright one. The activation of an average is the average of the activations, so
            this one grey image would have both $a \ge 0$ and $a < 0$.

            No single pixel says anything about the class. The information is in which pixels are
            on *together*, as it was for XOR.
        """,
    ),
    Coding(
        smallest_change,
        title="Fool the classifier",
        level="challenge",
        points=5,
        statement=r"""
            How little must an image change before the answer does? Write `smallest_change`, which
            returns the vector $\boldsymbol{\delta}$ of least Euclidean length for which another
            class's score at $\mathbf{x} + \boldsymbol{\delta}$ equals that of the winner at
            $\mathbf{x}$. Pixels may leave the range from 0 to 1. You may assume that the templates
            all differ, and that the winner and the answer are unique.

            Then draw `x + 1.01 * delta` for a test digit, and ask `linear` what it is.
        """,
        hints=[
            "Two classes tie on a hyperplane. What is its normal? Chapter 3 gives its distance.",
            "The class with the second highest score need not have the nearest boundary.",
        ],
        explanation=r"""
            Let class $c$ win, and lead class $j$ by $g_j = a_c - a_j$. A change closes that gap by
            $\mathbf{v}_j^\top \boldsymbol{\delta}$, where
            $\mathbf{v}_j = \mathbf{w}_j - \mathbf{w}_c$. The shortest change that closes all of it
            is parallel to $\mathbf{v}_j$:

            $$
            \boldsymbol{\delta} = \frac{g_j}{\lVert \mathbf{v}_j \rVert^2}\, \mathbf{v}_j.
            $$

            Its length is $g_j / \lVert \mathbf{v}_j \rVert$, and we take the rival for which that
            is least. The change is spread over hundreds of pixels, so each moves only a little.
            Such an image is called an *adversarial example*.
        """,
        cases=smallest_change_cases,
        shortcuts=[],
        mistakes=[
            Mistake(
                "You take the rival with the second highest score, but another boundary can be "
                "nearer. Compare distances.",
                {"np.argmin(gaps / lengths)": "np.argmin(gaps)"},
            ),
            Mistake(
                "The direction is right, but the step is not: you divide by the normal's length "
                "once, which gives the distance, and the normal is no unit vector.",
                {"lengths[j] ** 2": "lengths[j]"},
            ),
            *(
                Mistake(
                    "A small constant in the denominator shortens the step when the weights are "
                    "small. The templates differ, so you need none.",
                    {"lengths[j] ** 2": f"(lengths[j] ** 2 + 1e-{digits})"},
                )
                for digits in (8, 12)
            ),
            Mistake("The scores leave out the bias.", {"x @ W + b": "x @ W"}),
            Mistake(
                "The winner is counted as its own rival, at a distance of 0 / 0. Leave it out.",
                {"np.flatnonzero(np.arange(len(a)) != winner)": "np.arange(len(a))"},
            ),
            Mistake(
                "You return the changed image. Return only the change.",
                {"return gaps": "return x + gaps"},
            ),
            Mistake(
                "You move along the rival's template alone. The winner's score changes too, so "
                "their boundary depends on both templates.",
                {" - W[:, [winner]]": ""},
            ),
            *(
                Mistake(
                    "Your step reaches a boundary, but not always the nearest: you compare the "
                    "rivals in another norm. Length here is the root of the sum of squares.",
                    {"gaps / lengths)": f"gaps {use} np.linalg.norm(normals, {order}, axis=0))"},
                )
                for use in ("/", "/ lengths**2 *")  # the normal's norm, or the step's
                for order in ("1", "np.inf")
            ),
        ],
    ),
    Quiz(
        level="warm-up",
        section="A score is a dot product",
        question="What does a linear classifier predict for an MNIST image with no ink at all?",
        hints=[r"Put $\mathbf{x} = \mathbf{0}$ in the formula for a score."],
        right=(
            "The class with the largest bias",
            "Every dot product is zero, so the scores are the biases.",
        ),
        wrong=[
            (
                "The digit 1, which has the least ink",
                "It never compares amounts of ink. With no ink, the templates play no part.",
            ),
            (
                "The class whose template is most negative",
                "A weight counts only where there is ink. Here every weight is multiplied by 0.",
            ),
            (
                "Nothing: all ten probabilities are 0.1",
                "That needs ten equal biases, as at the start of training.",
            ),
        ],
    ),
    Quiz(
        level="core",
        section="What one template cannot do",
        question="You turn every training and test image upside down, and train again. What "
        "happens to the test error?",
        hints=["What does turning an image do to the 784 entries of its vector?"],
        right=(
            "It stays the same",
            "Turning only reorders the features, in the same way for every image. The weights are "
            "reordered to match.",
        ),
        wrong=[
            (
                "It rises a little, as 6 and 9 change places",
                "They keep their labels, and are as different from each other as before.",
            ),
            (
                "It rises to about that of guessing",
                "It would rise steeply if you turned only the test images. Here both sets agree.",
            ),
        ],
    ),
    Quiz(
        level="core",
        section="What the templates look like",
        question="A corner pixel is blank in all 60,000 training images. What are its ten weights "
        "after training from $W = 0$?",
        hints=["Look at that pixel's entry in the gradient."],
        right=(
            "All zero",
            "The loss's gradient is a sum of images, all blank there, and decay leaves 0 at 0. Ink "
            "in that corner of a test image is ignored.",
        ),
        wrong=[
            (
                "All negative, since no digit has ink there",
                "A weight falls only when an image of another class has ink on it. None has.",
            ),
            (
                "Small and random, from the noise of the batches",
                "Every batch is blank there, so every batch gives that weight the same gradient.",
            ),
        ],
    ),
]
