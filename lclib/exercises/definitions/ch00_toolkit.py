"""Chapter 0: one small check for each tool."""

from collections.abc import Callable
from functools import partial

import numpy as np

from lclib.exercises import Array, Cases, Coding, Mistake, Quiz, Rng, draws

CARET = "In Python, `^` is not a power. Write `u**2` and `u**3`."
STAR = "`*` multiplies entry by entry, and sums nothing. The matrix product is `@`."
ALL_AT_ONCE = "`w + h` nudges every entry at once. A partial derivative moves only entry j."


def images_to_rows(images: Array) -> Array:
    """images is (n, h, w). Return (n, h * w): each image as one row."""
    return images.reshape(len(images), -1)


def image_cases(rng: Rng) -> Cases:
    yield (np.arange(12.0).reshape(2, 2, 3),)
    yield (np.arange(4.0).reshape(1, 2, 2),)  # one image is still a row
    for _ in range(draws.DRAWS):
        n, h, w = draws.size(rng, most=4, long=30), draws.size(rng, 2, 3), draws.size(rng, most=4)
        yield (draws.numbers(rng, n, h, w, unit=draws.unit(rng)),)


def means_and_winners(A: Array) -> tuple[Array, Array]:
    """A is (n, k), a row of marks for each student. Return (means, winners).

    means (k,) has each test's mean mark, and winners (n,) each student's best test.
    """
    means = A.mean(axis=0)
    winners = A.argmax(axis=1)
    return means, winners


def mark_cases(rng: Rng) -> Cases:
    yield (np.array([[4.0, 9, 5], [8, 3, 7]]),)
    yield (np.array([[1.0, 7, 7], [5, 2, 0], [9, 3, 2]]),)  # square, with a tie
    yield (draws.near_ties(rng, 5, 4),)
    for _ in range(draws.DRAWS):
        n, k = draws.size(rng, long=60), draws.size(rng, 2)
        yield (draws.numbers(rng, n, k, unit=draws.unit(rng)),)


def row_shares(A: Array) -> Array:
    """A is (n, k), and positive. Return (n, k): each entry over its own row's total."""
    return A / A.sum(axis=1, keepdims=True)


def share_cases(rng: Rng) -> Cases:
    yield (np.array([[1.0, 3], [6, 4]]),)  # square, so a missing keepdims raises nothing
    yield (np.array([[1.0, 1, 2], [5, 2, 3]]),)
    for _ in range(draws.DRAWS):
        n, k = draws.size(rng, long=60), draws.size(rng, 2)
        yield (draws.rounded(draws.unit(rng) * draws.positive(rng, n, k)),)


def share_and_centre(X: Array, labels: Array, c: int) -> tuple[float, Array]:
    """X is (n, d) and labels (n,). Return (share, centre) for the class c.

    share is the fraction of the rows that have the label c, and centre (d,) their mean.
    """
    mask = labels == c
    share = mask.mean()
    centre = X[mask].mean(axis=0)
    return share, centre


def class_cases(rng: Rng) -> Cases:
    X = np.array([[1.0, 2], [9, 7], [3, 6], [0, 5], [8, 1]])
    yield X, np.array([1, 0, 1, 2, 0]), 1
    yield X, np.array([1, 0, 1, 2, 0]), 2  # a class of one
    for _ in range(draws.DRAWS):
        n, d, k = draws.size(rng, 4, 8, long=60), draws.size(rng, most=4), draws.size(rng, 2, 4)
        X = draws.numbers(rng, n, d, unit=draws.unit(rng))
        yield X, draws.every_class(rng, n, k), int(rng.integers(k))


def loops_to_product(X: Array, R: Array) -> Array:
    """X is (n, d) and R is (n, k). Return the G (d, k) that the three loops make."""
    return X.T @ R / len(X)


def product_cases(rng: Rng) -> Cases:
    yield np.array([[1.0, 2], [0, 3]]), np.array([[2.0, 4], [6, 0]])
    yield np.array([[1.0, 2, 0], [0, 3, 1]]), np.array([[2.0], [4]])
    for _ in range(draws.DRAWS):
        n, d, k = draws.size(rng, long=40), draws.size(rng, most=4), draws.size(rng, most=4)
        yield draws.numbers(rng, n, d, unit=draws.unit(rng)), draws.numbers(rng, n, k)


def two_partials(u: float, v: float) -> tuple[float, float]:
    """Return (du, dv), the partial derivatives of f = u³v + 5v² + u at the point (u, v)."""
    du = 3 * u**2 * v + 1
    dv = u**3 + 10 * v
    return du, dv


def point_cases(rng: Rng) -> Cases:
    yield 2.0, 3.0
    yield 0.0, -1.0
    for _ in range(draws.DRAWS):
        yield tuple(draws.real(rng, 2, unit=rng.choice([0.1, 1, 1, 30])).tolist())


def nudged_gradient(f: Callable[[Array], float], w: Array, h: float) -> Array:
    """Measure the gradient (d,) of f at w (d,), by nudging each entry h up and h down."""
    grad = np.zeros(len(w))
    for j in range(len(w)):
        nudge = np.zeros(len(w))
        nudge[j] = h
        grad[j] = (f(w + nudge) - f(w - nudge)) / (2 * h)
    return grad


def cubed_total(w: Array, prices: Array) -> float:
    return (prices @ w) ** 3


def nudge_cases(rng: Rng) -> Cases:
    yield partial(cubed_total, prices=np.array([1.0, 2])), np.array([1.0, 0]), 0.5
    yield partial(cubed_total, prices=np.array([2.0, -1, 3])), np.zeros(3), 0.01
    for _ in range(draws.DRAWS):
        d = draws.size(rng, 2, 5, long=12)
        prices = draws.rounded(draws.signs(rng, d) * rng.uniform(0.5, 2, d))
        w = draws.rounded(rng.uniform(-1, 1, d))
        yield partial(cubed_total, prices=prices), w, float(rng.choice([0.25, 0.5, 1]))


def chained_slopes(w: float, b: float, x: float) -> tuple[float, float]:
    """Return (dw, db), the partial derivatives of L = ln(1 + (wx + b)²)."""
    a = w * x + b
    u = 1 + a**2
    du = 1 / u
    da = du * 2 * a
    dw = da * x
    db = da
    return dw, db


def chain_cases(rng: Rng) -> Cases:
    yield 1.0, -1.0, 3.0
    yield 0.0, -3.0, 2.0
    for _ in range(draws.DRAWS):
        yield tuple(draws.real(rng, 3, unit=rng.choice([0.01, 1, 1, 30])).tolist())


def power_steps(S: Array, v: Array, steps: int) -> tuple[Array, float]:
    """S is symmetric (d, d), v (d,) has length 1, and steps ≥ 1. Return (v, stretch)."""
    for _ in range(steps):
        v = S @ v
        v = v / np.linalg.norm(v)
    stretch = v @ S @ v
    return v, stretch


def power_cases(rng: Rng) -> Cases:
    yield np.array([[3.0, 4], [4, 0]]), np.array([1.0, 0]), 1
    yield np.array([[-3.0, 1], [1, 1]]), np.array([0.0, 1]), 3  # a negative eigenvalue leads
    yield np.array([[2e6, 1e6], [1e6, 2e6]]), np.array([1.0, 0]), 60  # unscaled, v would overflow
    for _ in range(draws.DRAWS):
        d = draws.size(rng, 2, 4)
        B, v = rng.normal(size=(d, d)), rng.normal(size=d)
        S = draws.rounded(draws.unit(rng) * (B @ B.T + np.eye(d)))
        yield S, v / np.linalg.norm(v), draws.size(rng, long=30)


EXERCISES = [
    Coding(
        images_to_rows,
        title="One row for each image",
        level="warm-up",
        points=1,
        statement="""
            A stack of $n$ images, each $h$ pixels high and $w$ wide, has the shape `(n, h, w)`.
            A classifier wants a row for each image. Return that matrix, with an image's pixels in
            reading order: its top row first. You can get the lengths with `n, h, w = images.shape`.
        """,
        hints=[
            "What shape should the result have? `len(images)` is $n$.",
            "`reshape` already keeps reading order, and works out a length that you give as `-1`.",
        ],
        explanation="""
            In reading order, all of the first image comes before any of the second. So cutting
            the numbers into $n$ equal rows gives each image its own.
        """,
        cases=image_cases,
        shortcuts=[],
        mistakes=[
            Mistake(
                "All the images have run together into one long vector. Keep the first axis, of "
                "length n, and merge only the other two.",
                {"len(images), -1": "-1"},
            ),
            Mistake(
                "The two lengths are the wrong way round. The number of rows, n, comes first.",
                {"len(images), -1": "-1, len(images)"},
            ),
            Mistake(
                "The shape is right, but the images are shuffled into each other: `reshape` deals "
                "the numbers out row by row. Ask for n rows, and you need no transpose.",
                {"len(images), -1)": "-1, len(images)).T"},
            ),
            Mistake(
                "Each row of the result is one row of pixels. It should be a whole image.",
                {"len(images), -1": "-1, images.shape[2]"},
            ),
        ],
    ),
    Coding(
        means_and_winners,
        title="Down the columns, along the rows",
        level="warm-up",
        points=2,
        statement="""
            `A[i, j]` is the mark of student $i$ in test $j$. Return the mean mark of each *test*,
            and for each *student* the number of the test in which they did best. Count from 0, and
            on a tie take the first, as NumPy does.
        """,
        hints=[
            "`A` is `(n, k)`. To be left with `(k,)`, which axis has to disappear?",
            "`max` gives the best mark. `argmax` gives its position.",
        ],
        explanation="""
            A mean for each test uses up the students, who are axis 0. A winner for each student
            uses up the tests, which are axis 1.
        """,
        cases=mark_cases,
        shortcuts=[],
        mistakes=[
            Mistake(
                "Both axes are the wrong way round. `axis` names the one that disappears, not the "
                "one that you want to keep.",
                {"mean(axis=0)": "mean(axis=1)", "argmax(axis=1)": "argmax(axis=0)"},
            ),
            Mistake(
                "`means` has a mean for each student. For each test, the students' axis must go.",
                {"mean(axis=0)": "mean(axis=1)"},
            ),
            Mistake(
                "`winners` has the best student in each test. For each student, the tests' axis "
                "must go.",
                {"argmax(axis=1)": "argmax(axis=0)"},
            ),
            Mistake(
                "`winners` holds the best marks themselves. For their positions, use `argmax`.",
                {"argmax": "max"},
            ),
            Mistake(
                "Without `axis`, `argmax` gives one position in the whole array.",
                {"argmax(axis=1)": "argmax()"},
            ),
        ],
    ),
    Coding(
        row_shares,
        title="Rows that sum to one",
        level="warm-up",
        points=2,
        statement="""
            Divide each entry of `A` by the total of its own row, so that every row sums to 1. The
            row $(1, 1, 2)$ becomes $(0.25, 0.25, 0.5)$. One line is enough. It is also the last
            line of softmax, in chapter 6.
        """,
        hints=[
            "Write the shape of your totals under `(n, k)`, lined up on the right. Do they fit?",
            "The totals must be a column, `(n, 1)`. Use `keepdims=True`, or `[:, None]`.",
        ],
        explanation="""
            `keepdims` leaves the totals as `(n, 1)`, so each is stretched along its own row.
            Without it they are `(n,)`, which lines up with the *columns*. That is an error if
            $n \\ne k$, and a wrong answer in silence if $n = k$.
        """,
        cases=share_cases,
        shortcuts=[],
        mistakes=[
            Mistake(
                "Your totals have the shape `(n,)`, so they line up with the columns of `A`, not "
                "with its rows. Make them a column, `(n, 1)`, with `keepdims=True`.",
                {", keepdims=True": ""},
            ),
            Mistake(
                "Your columns sum to 1, not your rows. A row's total runs along axis 1.",
                {"axis=1": "axis=0"},
            ),
            Mistake(
                "You divide by the total of the whole array. Each row needs its own.",
                {"axis=1, keepdims=True": ""},
            ),
        ],
    ),
    Coding(
        share_and_centre,
        title="One class at a time",
        level="warm-up",
        points=2,
        statement="""
            Row $i$ of `X` belongs to the class `labels[i]`. Return the fraction of the rows that
            belong to the class `c`, and the mean of those rows. There is always at least one.
        """,
        hints=[
            "`labels == c` is a mask with an entry for each row. What is its mean?",
            "`X[mask]` is a smaller matrix. Average it so that `(d,)` is left.",
        ],
        explanation="""
            `True` counts as 1, so a mask's mean is a fraction. Indexing drops the other rows,
            whereas multiplying by the mask would leave them in the mean as zeros.
        """,
        cases=class_cases,
        shortcuts=[],
        mistakes=[
            Mistake(
                "`share` is a count. For a fraction, take the mask's mean.",
                {"mask.mean()": "mask.sum()"},
            ),
            Mistake(
                "`share` is always 1. A mask is as long as `labels`, so `len` counts its `False` "
                "entries too. Use `mask.mean()`.",
                {"mask.mean()": "len(mask) / len(labels)"},
            ),
            Mistake(
                "`centre` is divided by the number of all the rows. Multiplying by a mask leaves "
                "the others in as zeros, but `X[mask]` drops them.",
                {"X[mask]": "(X * mask[:, None])"},
            ),
            Mistake(
                "`centre` has a mean for each chosen row. It needs one for each column: `axis=0`.",
                {"axis=0": "axis=1"},
            ),
            Mistake(
                "`centre` is one mean of all the chosen numbers. For one in each column, add "
                "`axis=0`.",
                {"axis=0": ""},
            ),
            Mistake(
                "Your mask holds the integers 0 and 1, which pick row 0 and row 1 again and again. "
                "Leave it as `True` and `False`.",
                {"X[mask]": "X[mask.astype(int)]"},
            ),
        ],
    ),
    Coding(
        loops_to_product,
        title="Three loops in one line",
        level="core",
        points=2,
        statement="""
            `X` is `(n, d)` and `R` is `(n, k)`, so `n` is `len(X)`. Compute the same `G` in one
            line, with no loop. (The check sees only your result, so that part is on your
            honour.)

            ```text
            G = np.zeros((d, k))
            for p in range(d):
                for j in range(k):
                    for i in range(n):
                        G[p, j] += X[i, p] * R[i, j]
            G = G / n
            ```
        """,
        hints=[
            "Which index is summed over? Its length must stand on both sides of the `@`.",
            "You need `(d, n) @ (n, k)`. How do you get `(d, n)` from `X`?",
        ],
        explanation="""
            The sum runs over $i$, which is the first axis of both arrays. A product sums over the
            *last* axis of its left factor, so transpose `X`. The gradient of every layer in this
            book has this form.
        """,
        cases=product_cases,
        shortcuts=[],
        mistakes=[
            Mistake(
                "`X @ R` sums over the columns of `X`, but the loops sum over its rows. Write "
                "the shapes down: n must be on both sides of the `@`.",
                {"X.T @ R": "X @ R"},
            ),
            Mistake(STAR, {"X.T @ R": "X.T * R"}),
            Mistake(STAR, {"X.T @ R": "X * R"}),
            Mistake(
                "`reshape` gives the shape of the transpose, but puts the numbers in other "
                "places. Use `X.T`.",
                {"X.T": "X.reshape(-1, len(X))"},
            ),
            Mistake("The product is right. The last line also divides it by n.", {" / len(X)": ""}),
        ],
    ),
    Coding(
        two_partials,
        title="One input at a time",
        level="warm-up",
        points=2,
        statement=r"""
            Differentiate $f(u, v) = u^3 v + 5v^2 + u$ on paper, and return
            $\partial f / \partial u$ and $\partial f / \partial v$. In Python, $u^3$ is `u**3`.
        """,
        hints=[
            "For the first, pretend that $v$ is 7. What is the derivative of $7u^3 + 245 + u$?",
            "A constant *factor* stays. A constant *term* goes.",
        ],
        explanation="""
            With $v$ held still, $u^3 v$ has the slope $3u^2 v$, the term $5v^2$ is a constant, and
            $u$ has the slope 1. With $u$ held still, $u^3 v$ is a straight line of slope $u^3$.
        """,
        cases=point_cases,
        shortcuts=[],
        mistakes=[
            Mistake(
                "In `du`, u³v has lost its v. A factor that is held still stays, as the 7 in 7u³ "
                "would.",
                {"u**2 * v": "u**2"},
            ),
            Mistake("In `du`, the last term is missing: the slope of u is 1.", {" + 1\n": "\n"}),
            Mistake(
                "In `du`, 5v² should add nothing. It does not change when u does.",
                {" + 1\n": " + 1 + 5 * v**2\n"},
            ),
            Mistake(
                "In `du`, 5v² should add nothing. It does not change when u does.",
                {" + 1\n": " + 1 + 10 * v\n"},
            ),
            Mistake(
                "In `dv`, the last term, u, should add nothing. It does not change when v does.",
                {"10 * v": "10 * v + u"},
            ),
            Mistake("In `dv`, the slope of 5v² is 5 × 2v.", {"10 * v": "5 * v"}),
            Mistake(
                "In `dv`, u³ is a constant factor, so it stays as it is.", {"u**3": "3 * u**2"}
            ),
            Mistake(CARET, {"u**2": "(u ^ 2)"}),
            Mistake(CARET, {"u**2": "u ^ 2"}),
        ],
    ),
    Coding(
        nudged_gradient,
        title="Measure a gradient",
        level="core",
        points=3,
        statement="""
            You can find a gradient with no calculus at all. `f` takes a vector and returns a
            number. For each $j$ in turn, call it with $w_j$ raised by $h$, and with $w_j$ lowered
            by $h$, and divide the rise by the distance between the two points. Return these slopes
            as a vector, and leave the caller's `w` as it was. A loop is fine here.
        """,
        hints=[
            "Make a vector `nudge` that is $h$ in place $j$, and 0 elsewhere.",
            "The two points are `w + nudge` and `w - nudge`. How far apart are they?",
        ],
        explanation="""
            `w + nudge` is a new array, so `w` is never touched. This takes two calls for every
            weight, which is far too slow for training. But it is hard to get wrong, and chapter 12
            uses it to test gradients that were found by calculus.
        """,
        cases=nudge_cases,
        shortcuts=["lclib.gradcheck"],
        mistakes=[
            Mistake("The two points are 2h apart, and you divide by h.", {"(2 * h)": "h"}),
            Mistake(
                "`/ 2 * h` divides by 2 and then multiplies by h. Write `/ (2 * h)`.",
                {"(2 * h)": "2 * h"},
            ),
            Mistake(
                "You nudge only upwards. Compare h above with h below, which is more accurate.",
                {"f(w - nudge)) / (2 * h)": "f(w)) / h"},
            ),
            Mistake(ALL_AT_ONCE, {"nudge[j] = h": "nudge[:] = h"}),
            Mistake(ALL_AT_ONCE, {"return grad": "return (f(w + h) - f(w - h)) / (2 * h)"}),
            Mistake(
                "The earlier entries are still nudged when you reach the next. Start each j from "
                "a fresh vector.",
                {"nudge[j] = h": "nudge[: j + 1] = h"},
            ),
            Mistake(
                "Every slope is 0, so your two points are the same. `up = w` makes no copy, only "
                "a second name for one array. Use `w.copy()`.",
                {"f(w - nudge)": "f(w + nudge)"},
            ),
        ],
    ),
    Coding(
        chained_slopes,
        title="A chain of three links",
        level="core",
        points=2,
        statement=r"""
            Let $L = \ln\big(1 + (wx + b)^2\big)$. Return $\partial L / \partial w$ and
            $\partial L / \partial b$. Name the steps first, and then go back through them, with a
            line of code for each.
        """,
        hints=[
            r"The steps are $a = wx + b$, then $u = 1 + a^2$, then $L = \ln u$.",
            "Going back, the slopes are $1/u$, then $2a$, and then $x$ for $w$ or 1 for $b$.",
        ],
        explanation=r"""
            As everywhere in the book, `da` is short for $\partial L / \partial a$. Both answers
            share it, so it is computed once. That saving is the whole idea of backpropagation.
        """,
        cases=chain_cases,
        shortcuts=["lclib.autograd", "lclib.gradcheck"],
        mistakes=[
            Mistake(
                "`dw` lacks the last link: a = wx + b changes x times as fast as w.",
                {"da * x": "da"},
            ),
            Mistake("The slope of wx + b with respect to w is x, not w.", {"da * x": "da * w"}),
            Mistake("The middle link is missing: 1 + a² has the slope 2a.", {"du * 2 * a": "du"}),
            Mistake("The outer link is missing: ln u has the slope 1/u.", {"1 / u": "1"}),
            Mistake(
                "The slope of the logarithm is taken at its own input, which is 1 + a², not a.",
                {"1 / u": "1 / a"},
            ),
            Mistake("Slopes along a chain multiply. You add them.", {"du * 2 * a": "du + 2 * a"}),
            Mistake(
                "1 is only the slope of a with respect to b. `db` needs the other links too.",
                {"db = da": "db = 1.0"},
            ),
        ],
    ),
    Coding(
        power_steps,
        title="Let the matrix find it",
        level="core",
        points=3,
        statement=r"""
            Multiply a vector by $S$ again and again, and it swings towards the eigenvector that is
            stretched most. Do this `steps` times: replace $\mathbf{v}$ by $S\mathbf{v}$, and then
            divide it by its length. Return the last $\mathbf{v}$, and
            $\mathbf{v}^\top S \mathbf{v}$, which estimates the eigenvalue.
        """,
        hints=[
            "The length of `v` is `np.linalg.norm(v)`.",
            r"A vector of shape `(d,)` needs no transpose: $\mathbf{v}^\top S \mathbf{v}$ is "
            "`v @ S @ v`.",
        ],
        explanation=r"""
            Write $\mathbf{v}$ as a sum of eigenvectors. Each step multiplies each part by its own
            eigenvalue, so the part whose eigenvalue is largest in size outgrows the rest. Once
            $S\mathbf{v} = \mu\mathbf{v}$, we have $\mathbf{v}^\top S\mathbf{v} = \mu$. This is
            called power iteration.
        """,
        cases=power_cases,
        shortcuts=[],
        mistakes=[
            Mistake(STAR, {"v = S @ v": "v = S * v"}),
            Mistake(STAR, {"v = S @ v": "v = S * v", "v @ S @ v": "v.T @ S @ v"}),
            Mistake(
                "Divide by the length at every step. If you wait until the end, a long run "
                "overflows.",
                {"    v = v / np.linalg.norm(v)": "v = v / np.linalg.norm(v)"},
            ),
            Mistake(
                "A vector's length is not the sum of its entries. Use `np.linalg.norm(v)`.",
                {"np.linalg.norm(v)": "v.sum()"},
            ),
            Mistake(
                "`len(v)` counts the entries. The length of the arrow is `np.linalg.norm(v)`.",
                {"np.linalg.norm(v)": "len(v)"},
            ),
            Mistake(
                "`v @ v` is the square of the length. Take its root.",
                {"np.linalg.norm(v)": "(v @ v)"},
            ),
            Mistake(
                "You divide by the length that v had before the product. Multiply first, and "
                "then measure.",
                {"v = S @ v": "v = S @ v / np.linalg.norm(v)", "v = v / np.linalg.norm(v)": "pass"},
            ),
            Mistake(
                "`stretch` is the length of Sv, which can never be negative. Return `v @ S @ v`.",
                {"v @ S @ v": "np.linalg.norm(S @ v)"},
            ),
        ],
    ),
    Quiz(
        level="warm-up",
        section="Along an axis",
        question="`X` has the shape `(100, 3)`. What is the shape of `X.mean(axis=0)`?",
        hints=["The axis that you name is the one that disappears."],
        right=("`(3,)`", "The 100 rows are averaged away, which leaves a mean for each column."),
        wrong=[
            ("`(100,)`", "That is `axis=1`, a mean for each row."),
            ("`(1, 3)`", "Only with `keepdims=True`."),
        ],
    ),
    Quiz(
        level="core",
        section="Broadcasting",
        question="`y` is `(50, 1)` and `t` is `(50,)`. What does `((y - t) ** 2).mean()` do?",
        hints=["Line the two shapes up on the right."],
        right=(
            "It averages 2,500 numbers, without complaint",
            "The difference is `(50, 50)`: every output minus every target. Use `y[:, 0]`.",
        ),
        wrong=[
            ("It averages the 50 squared errors", "That needs both to have the same shape."),
            ("It raises an error", "If only it did. A length of 1 stretches to fit anything."),
        ],
    ),
    Quiz(
        level="core",
        section="The gradient",
        question="At some point the gradient is $(3, 4)$. Which small step leaves the height "
        "almost unchanged?",
        hints=["The change is the dot product of the gradient with the step."],
        right=("One along $(4, -3)$", "Its dot product with the gradient is 0: it is the contour."),
        wrong=[
            ("One along $(-3, -4)$", "That is the steepest way down."),
            ("One along $(1, -1)$", "Close, but $3 - 4$ is not 0: it goes gently down."),
        ],
    ),
    Quiz(
        level="core",
        section="Eigenvectors",
        question="After `values, vectors = np.linalg.eigh(S)`, which eigenvector has the largest "
        "eigenvalue?",
        hints=["In which order do the values come? Are the vectors rows or columns?"],
        right=("`vectors[:, -1]`", "The values rise, and each eigenvector is a column."),
        wrong=[
            ("`vectors[-1]`", "That is a row, with one entry from each eigenvector."),
            ("`vectors[:, 0]`", "That one has the smallest eigenvalue."),
        ],
    ),
]
