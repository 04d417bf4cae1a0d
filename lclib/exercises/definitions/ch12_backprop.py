"""Chapter 12: backpropagation."""

from collections.abc import Callable
from functools import partial

import numpy as np

from lclib.autograd import Tensor
from lclib.exercises import Array, Cases, Coding, Mistake, Paper, Quiz, Rng, WrongForm, draws
from lclib.exercises.definitions._shared import (
    DIFFERENTIATORS,
    far_scores,
    flat_maxima,
    wrong_shifts,
)
from lclib.exercises.definitions.drills.ch12 import DRILLS

WRONG_AXIS = "The softmax runs along the wrong axis. Each row, not each column, sums to 1."


def slope_along(f: Callable[[Array], float], w: Array, v: Array, delta: float) -> float:
    """Estimate the slope of f at w in the direction of v, by a central difference.

    w and v are arrays of one shape. v is not zero, and may have any length.
    """
    u = v / np.sqrt(np.sum(v**2))
    return (f(w + delta * u) - f(w - delta * u)) / (2 * delta)


def sum_of_cubes(w: Array) -> float:
    return np.sum(w**3)


def sum_of_exps(w: Array, rate: float) -> float:
    return np.sum(np.exp(rate * w))


def first_times_last(w: Array) -> float:
    return np.sum(w[0] * w[-1] ** 2)


def slope_along_cases(rng: Rng) -> Cases:
    yield sum_of_cubes, np.array([1.0]), np.array([1.0]), 0.5
    yield sum_of_cubes, np.array([1.0, 2.0]), np.array([3.0, -4.0]), 0.1
    yield sum_of_cubes, np.array([1.0, 2.0]), np.array([3e-12, 4e-12]), 0.5  # a very short v
    yield first_times_last, np.array([[1.0, 2.0], [3.0, 5.0]]), np.ones((2, 2)), 0.5  # by rows
    for _ in range(draws.DRAWS):
        shape = [draws.size(rng, most=3, long=8) for _ in range(rng.integers(1, 3))]
        unit = draws.unit(rng)
        exps = partial(sum_of_exps, rate=float(draws.rounded(rng.uniform(0.3, 1) / unit)))
        w, v = draws.numbers(rng, *shape, unit=unit), draws.real(rng, *shape, unit=draws.unit(rng))
        delta = float(draws.rounded(unit * rng.uniform(0.1, 2)))
        yield exps if rng.random() < 0.5 else sum_of_cubes, w, v, delta


def leaky_backward(
    dZ: Array, X: Array, W: Array, b: Array, alpha: float
) -> tuple[Array, Array, Array]:
    """Return (dX, dW, db) for the layer Z = h(X @ W + b), where h is a leaky relu.

    dZ is (n, H), X is (n, d), W is (d, H) and b is (H,).
    """
    A = X @ W + b
    dA = dZ * np.where(A > 0, 1, alpha)
    dX = dA @ W.T
    dW = X.T @ dA
    db = dA.sum(axis=0)
    return dX, dW, db


def leaky_backward_cases(rng: Rng) -> Cases:
    yield np.array([[1.0, 2.0]]), np.array([[3.0]]), np.array([[1.0, -1.0]]), np.zeros(2), 0.1
    yield np.ones((2, 1)), np.array([[1.0], [2.0]]), np.ones((1, 1)), np.array([-1.0]), 0.5
    X = np.array([[1e-20], [-1e-20], [0.0]])  # just on, just off, and on the kink
    yield np.array([[1.0], [2.0], [4.0]]), X, np.ones((1, 1)), np.zeros(1), 0.5
    for n, d, H, alpha in [(4, 2, 3, 0.2), (3, 3, 3, 0.1)]:
        dZ, X, W = (rng.normal(size=shape).round(1) for shape in [(n, H), (n, d), (d, H)])
        yield dZ, X, W, rng.normal(size=H).round(1) + 0.005, alpha  # 0.005: never on the kink
    for _ in range(draws.DRAWS):
        n, d, H = draws.size(rng, most=4, long=20), draws.size(rng, most=3), draws.size(rng, most=3)
        dZ, unit = draws.numbers(rng, n, H, unit=draws.unit(rng)), draws.unit(rng)
        X, b = draws.numbers(rng, n, d, unit=unit), draws.numbers(rng, H, unit=unit)
        alpha = float(rng.choice([0, 0.01, 0.2, round(rng.random(), 3)]))
        yield dZ, X, draws.numbers(rng, d, H), b, alpha


def logsumexp_node(A: Tensor) -> Tensor:
    """Return a Tensor of shape (n,), linked to A, with ln Σ exp of each row of A.

    A is a Tensor whose value is (n, k).
    """
    top = A.value.max(axis=1, keepdims=True)
    e = np.exp(A.value - top)
    total = e.sum(axis=1, keepdims=True)
    Y = e / total  # the softmax of each row
    value = (top + np.log(total))[:, 0]
    return Tensor(value, (A, lambda g: g[:, None] * Y))


def shape_checked(rule: Callable[[Array], Array], A: Array) -> Callable[[Array], Array]:
    """The rule, refusing a wrong shape that the autograd would take for broadcasting."""

    def checked(g: Array) -> Array:
        share = np.asarray(rule(g))
        if share.shape != A.shape:
            hint = " It is transposed." if share.shape == A.shape[::-1] else ""
            raise WrongForm(f"Your rule gives the shape {share.shape}, but A has {A.shape}.{hint}")
        return share

    return checked


def run_node(answer: Callable[[Tensor], Tensor], A: Array, g: Array) -> tuple[Array, Array]:
    """Put the operation in a graph that sends it the gradient g."""
    source = Tensor(A)
    out = answer(source)
    if not isinstance(out, Tensor):
        raise WrongForm("Return a Tensor, not an array: Tensor(value, (A, rule)).")
    if out.value.shape != g.shape:
        raise WrongForm(f"The value has the wrong shape: it is {out.value.shape}, not {g.shape}.")
    if between := max(0, len(out.graph()) - 2):
        raise WrongForm(f"Link your node straight to A. Nodes in between: {between}.")
    out.links = tuple(
        (node, shape_checked(rule, A) if node is source else rule) for node, rule in out.links
    )
    (out * g).sum().backward()
    value, grad = out.value, source.grad
    return value, grad


def logsumexp_node_cases(rng: Rng) -> Cases:
    yield np.zeros((1, 2)), np.array([3.0])
    for n, k in [(2, 3), (3, 3)]:
        yield rng.normal(size=(n, k)).round(1), rng.uniform(1.5, 4, n).round(2)
    for A in far_scores():
        yield A, np.array([2.0, -1.0])
    for _ in range(draws.DRAWS):
        n, k = draws.size(rng, most=4), draws.size(rng, most=5, long=20)
        yield draws.scores(rng, n, k), draws.numbers(rng, n, unit=draws.unit(rng))


def three_layer_backprop(
    params: list[Array], X: Array, labels: Array, lam: float
) -> tuple[float, Array, Array, Array, Array, Array, Array]:
    """Return (E, dW1, db1, dW2, db2, dW3, db3) for two hidden layers of tanh units.

    params is [W1, b1, W2, b2, W3, b3], X is (n, d), and labels is (n,), below k.
    """
    W1, b1, W2, b2, W3, b3 = params
    Z1 = np.tanh(X @ W1 + b1)
    Z2 = np.tanh(Z1 @ W2 + b2)
    A3 = Z2 @ W3 + b3
    A3 = A3 - A3.max(axis=1, keepdims=True)
    log_Y = A3 - np.log(np.exp(A3).sum(axis=1, keepdims=True))
    T = np.eye(len(b3))[labels]
    penalty = lam / 2 * sum(np.sum(W**2) for W in (W1, W2, W3))
    E = -np.sum(T * log_Y) / len(X) + penalty

    dA3 = (np.exp(log_Y) - T) / len(X)
    dA2 = (dA3 @ W3.T) * (1 - Z2**2)
    dA1 = (dA2 @ W2.T) * (1 - Z1**2)
    dW1, db1 = X.T @ dA1 + lam * W1, dA1.sum(axis=0)
    dW2, db2 = Z1.T @ dA2 + lam * W2, dA2.sum(axis=0)
    dW3, db3 = Z2.T @ dA3 + lam * W3, dA3.sum(axis=0)
    return E, dW1, db1, dW2, db2, dW3, db3


def three_layer_cases(rng: Rng) -> Cases:
    def draw(n: int, *sizes: int) -> tuple[list[Array], Array, Array]:
        shapes = [shape for pair in zip(sizes, sizes[1:]) for shape in (pair, pair[1:])]
        params = [rng.normal(0, 0.7, shape).round(1) for shape in shapes]
        return params, rng.normal(size=(n, sizes[0])).round(1), rng.integers(sizes[-1], size=n)

    one, zero = np.ones((1, 1)), np.zeros(1)
    small = [one, zero, 2 * one, zero, np.array([[1.0, -1.0]]), np.zeros(2)]
    x, y = np.array([[0.5], [1.0]]), np.array([1, 0])
    yield small, np.array([[0.5]]), np.array([1]), 0.0
    yield *draw(2, 2, 2, 2, 2), 0.5
    yield *draw(4, 1, 2, 1, 3), 10.0
    for b3 in [(1000, 1000), (-1000, -1000), (0, -900), (-1000, 1000)]:
        yield [*small[:5], np.array(b3, float)], x, y, 0.0
    sure = [*small[:4], 3 * small[4], small[5]]
    yield sure, np.array([[2.0], [-1.0]]), np.array([0, 1]), 0.0  # both are right
    yield [*small[:4], 20 * small[4], small[5]], np.array([[0.1]]), np.array([1]), 0.0
    # Rows of scores that are far apart, and a true class whose probability underflows.
    steep = [*small[:4], np.array([[600.0, 1200.0]]), np.zeros(2)]
    yield steep, np.array([[2.0], [-2.0]]), np.array([0, 1]), 0.0
    for value in (-4.0, -1.5, -0.25, 0.0, 1.5, 4.0):  # from one flat end of tanh to the other
        yield small, np.array([[value]]), np.array([0]), 0.0
    yield *draw(35, 2, 4, 3, 5), 0.01
    for _ in range(draws.DRAWS - 24):  # fewer than usual, since each has seven results to store
        sizes = [draws.size(rng, most=2) for _ in range(3)]
        params, X, labels = draw(draws.size(rng, most=5), *sizes, draws.size(rng, 2, 3))
        unit = draws.unit(rng)  # of the inputs, which the first layer undoes
        params[0] = draws.rounded(params[0] / unit)
        params[4] = draws.rounded(params[4] * rng.choice([0.03, 1, 1, 30]))
        yield params, draws.rounded(unit * X), labels, draws.decay(rng)


def each_layer(old: str, new: str) -> dict[str, str]:
    """The same edit in all three layers, with # for the layer's number."""
    return {old.replace("#", i): new.replace("#", i) for i in "123"}


EXERCISES = [
    *DRILLS,
    Paper(
        name="shared-weight",
        title="One weight, used twice",
        level="warm-up",
        statement=r"""
            A network uses the same weight in both of its layers: $u = wx$,
            $z = \operatorname{relu}(u)$, $a = wz$ and $L = \frac{1}{2}(a - t)^2$. Draw its graph,
            and run both passes for $w = 2$, $x = 3$ and $t = 10$. Check $\bar w$ by writing $L$ as
            a function of $w$ alone.
        """,
        hints=[r"Two edges leave $w$, so two messages come back to it."],
        solution=r"""
            Forward, $u = z = 6$, $a = 12$ and $L = 2$. Backward, $\bar a = a - t = 2$ and
            $\bar z = \bar a w = 4$. The gate is open, so $\bar u = 4$. The weight hears from both
            of its users:

            $$
            \bar w = \bar a z + \bar u x = 12 + 12 = 24 .
            $$

            For $w > 0$ we have $L = \frac{1}{2}(3w^2 - 10)^2$, with derivative
            $(3w^2 - 10) \cdot 6w$. At $w = 2$ that is 24 too.
        """,
    ),
    Coding(
        slope_along,
        title="A gradient check in two calls",
        level="warm-up",
        points=2,
        statement=r"""
            Nudging every parameter in turn is too slow for a large network. A quicker test nudges
            them all at once. The slope of $f$ along a unit vector $\mathbf{u}$ must equal
            $\mathbf{u}^\top \nabla f$, and a wrong gradient will almost never pass for a random
            $\mathbf{u}$.

            Write `slope_along`, which estimates that slope by a central difference. Evaluate `f`
            at a distance `delta` on either side of `w`, along the direction of `v`. The arrays may
            be vectors or matrices; the length of either is the root of the sum of its squares.
        """,
        hints=["First scale `v` to length 1. How far apart are your two points?"],
        explanation=r"""
            With $\mathbf{u} = \mathbf{v} / \lVert \mathbf{v} \rVert$, the function
            $s \mapsto f(\mathbf{w} + s \mathbf{u})$ has one variable, and we take its central
            difference at $s = 0$. The two points are $2\delta$ apart. The cost is two calls,
            however many parameters there are.
        """,
        cases=slope_along_cases,
        shortcuts=["lclib.gradcheck"],
        mistakes=[
            *[
                Mistake(
                    "This is a one-sided difference, whose error falls only in proportion to δ. "
                    "Step to both sides of `w`, and it falls as δ².",
                    {point: "f(w)", "(2 * delta)": "delta"},
                )
                for point in ("f(w - delta * u)", "f(w + delta * u)")
            ],
            *[
                Mistake(
                    "Your two points are `w` and one step from it, so the difference is one-sided. "
                    "If you move a copy forward by δ, it takes 2δ to get to the other side.",
                    {point: "f(w)"},
                )
                for point in ("f(w - delta * u)", "f(w + delta * u)")
            ],
            Mistake(
                "The slope is twice too large: your two points are 2δ apart, not δ.",
                {"(2 * delta)": "delta"},
            ),
            Mistake(
                "`/ 2 * delta` divides by 2 and then multiplies by δ. It needs brackets.",
                {"(2 * delta)": "2 * delta"},
            ),
            Mistake(
                "You step along `v` as it is. Scale it to length 1 first.",
                {" / np.sqrt(np.sum(v**2))": ""},
            ),
            Mistake(
                "You divide `v` by its squared length. A square root is missing.",
                {"np.sqrt(np.sum(v**2))": "np.sum(v**2)"},
            ),
            Mistake(
                "You step δ/2 to each side. Here each point is a whole δ from `w`.",
                {"    return (f": "    delta = delta / 2\n    return (f"},
            ),
        ],
    ),
    Coding(
        leaky_backward,
        title="A leaky relu's backward pass",
        level="core",
        points=3,
        statement=r"""
            The **leaky relu** is a relu that lets a small share $\alpha$ of a negative activation
            through:

            $$
            h(a) = \begin{cases} a & \text{if } a > 0, \\ \alpha a & \text{otherwise.} \end{cases}
            $$

            A layer computes `Z = h(X @ W + b)`. Given `dZ`, the gradient of the error at $Z$, write
            `leaky_backward`, which returns the gradients at `X`, `W` and `b`. At exactly $a = 0$,
            use the slope $\alpha$. There is no weight decay.
        """,
        hints=[
            "Recompute the activations, since they decide which slope each entry gets.",
            "Go back through $h$ first, and then through the layer. Check each result's shape.",
        ],
        explanation=r"""
            The slope $h'$ is 1 where $A > 0$ and $\alpha$ elsewhere, and
            $\bar A = \bar Z \odot h'(A)$. The rules for a layer do the rest. Nothing is divided by
            $n$: if the error is a mean, that factor is already in $\bar Z$. The leak lets a unit
            go on learning even if it is off for every sample.
        """,
        cases=leaky_backward_cases,
        shortcuts=DIFFERENTIATORS,
        mistakes=[
            Mistake(
                "The activation's derivative is left out. `dZ` must go back through h first.",
                {" * np.where(A > 0, 1, alpha)": ""},
            ),
            Mistake(
                "This is the plain relu. Where a unit is off, the slope is α, not 0.",
                {"1, alpha)": "1, 0)"},
            ),
            Mistake(
                "You multiply by the leaky relu's value. The chain rule needs its slope.",
                {"1, alpha)": "A, alpha * A)"},
            ),
            Mistake(
                "You test the sign of the gradient. It is the activation that picks the slope.",
                {"A > 0": "dZ > 0"},
            ),
            Mistake("At exactly a = 0 you use the slope 1. Use α there.", {"A > 0": "A >= 0"}),
            Mistake(
                "The bias is missing from the activations that pick the slopes.",
                {"X @ W + b": "X @ W"},
            ),
            Mistake(
                "Where a unit is off you set the gradient to α. Multiply it by α.",
                {"dZ * np.where(A > 0, 1, alpha)": "np.where(A > 0, dZ, alpha)"},
            ),
            Mistake(
                "You divide by n, but any 1/n is already in `dZ`. Sum over the samples.",
                {"X.T @ dA": "X.T @ dA / len(X)", "dA.sum(": "dA.mean("},
            ),
            Mistake(
                "The bias gradient is summed to one number. Each unit has its own: use `axis=0`.",
                {"sum(axis=0)": "sum()"},
            ),
            Mistake(
                "The bias gradient is summed over the units. Sum over the samples: `axis=0`.",
                {"axis=0": "axis=1"},
            ),
            Mistake(
                "`dX` uses W where it needs the transpose, which fits only if W is square.",
                {"dA @ W.T": "dA @ W"},
            ),
        ],
    ),
    Coding(
        logsumexp_node,
        title="A new operation for the autograd",
        level="core",
        points=4,
        statement=r"""
            Teach `lclib`'s autograd the smooth maximum of each row of a matrix,

            $$
            v_i = \ln \sum_j e^{A_{ij}} .
            $$

            A `Tensor` is made like the chapter's `Node`: `Tensor(value, (input, rule))`, where
            `rule(g)` turns the node's gradient, an array, into its input's share. Write
            `logsumexp_node` as one new node, linked straight to `A`, with a rule of your own. It
            must work for entries near $\pm 1000$. The check sends your node a gradient `g` of shape
            `(n,)`. It looks at your value and at the gradient that reaches `A`, and counts the
            nodes in between, of which there should be none.
        """,
        hints=[
            r"Find $\partial v_i / \partial A_{ij}$. You have met this function before.",
            "Compute with the array `A.value`. What can you subtract from a row, and add back "
            "afterwards, so that nothing overflows?",
        ],
        explanation=r"""
            The local derivative is $e^{A_{ij}} / \sum_c e^{A_{ic}}$, the softmax $Y_{ij}$. Only
            $v_i$ uses row $i$, so $\bar A_{ij} = g_i Y_{ij}$. Taking each row's maximum out of the
            sum leaves exponents of at most 0 and a total of at least 1, so both the exponential and
            the logarithm are safe.
        """,
        cases=logsumexp_node_cases,
        shortcuts=["lclib.gradcheck"],
        given=["Tensor"],
        driver=run_node,
        weights={"grad": 2},
        mistakes=[
            Mistake(
                "The exponential overflows for large entries. Subtract each row's maximum first.",
                {"A.value.max(axis=1, keepdims=True)": "0"},
            ),
            Mistake(
                "You subtract one maximum from all rows, so a much lower row underflows to ln 0. "
                "Each row needs its own.",
                {"max(axis=1, keepdims=True)": "max()"},
            ),
            Mistake(
                "The value is stable but the rule overflows. Shift the entries there too.",
                {"e / total": "np.exp(A.value) / np.exp(A.value).sum(axis=1, keepdims=True)"},
            ),
            Mistake(
                "You subtract the maximum and never add it back. Unlike softmax, v does change.",
                {"top + np.log(total)": "np.log(total)"},
            ),
            Mistake(
                "Your rule ignores `g`. Multiply the local derivative by that gradient.",
                {"g[:, None] * Y": "Y"},
            ),
            Mistake(
                "`g` has shape (n,), so it broadcasts across the columns. Make it (n, 1), so that "
                "each entry scales its own row.",
                {"g[:, None] * Y": "g * Y"},
            ),
            *[
                Mistake(
                    "The rule normalises along the wrong axis. Each row's slopes sum to 1.",
                    {"Y = e / total": f"e = {e}\n    Y = e / e.sum(axis=0)"},
                )
                for e in ("e", "np.exp(A.value - A.value.max(axis=0))")
            ],
            Mistake(
                "The logarithm's derivative is left out: divide by the row's total.",
                {"e / total": "e"},
            ),
            Mistake(
                "Your Tensor has no link to `A`, so no gradient reaches it.",
                {", (A, lambda g: g[:, None] * Y)": ""},
            ),
            *wrong_shifts("A.value"),
        ],
    ),
    Coding(
        three_layer_backprop,
        title="A third layer",
        level="challenge",
        points=6,
        statement=r"""
            Write `three_layer_backprop` for a network with two hidden layers of tanh units, and
            then a layer of $k$ scores. Each layer computes `inputs @ W + b`, and their widths may
            differ. The error is the mean cross-entropy plus $\lambda / 2$ times the sum of the
            squares of all three weight matrices. It must stay finite for scores near $\pm 1000$.

            Return $E$ and the six gradients as one flat tuple. Derive them by hand, and keep the
            autograd for testing your answer.
        """,
        hints=[
            "Extend the chapter's two tables by one layer, with shapes, before you write any code.",
            r"The slope of $\tanh$ can be written in terms of its output. If only the early layers "
            "are wrong, look at the step from one layer back to the one before.",
        ],
        explanation=r"""
            Start from $\bar A_3 = (Y - T) / n$. Since $\tanh' = 1 - \tanh^2$, each step back is

            $$
            \bar A_2 = (\bar A_3 W_3^\top) \odot (1 - Z_2 \odot Z_2),
            $$

            and likewise for $\bar A_1$. Every layer then gets its input, transposed, times its
            $\bar A$, plus $\lambda W$. The loss comes from $\ln Y$ directly, since $Y$ itself may
            underflow to 0.
        """,
        cases=three_layer_cases,
        shortcuts=DIFFERENTIATORS,
        mistakes=[
            *[
                Mistake(
                    "The activation's derivative is left out on the way back through a hidden "
                    "layer, so the last layer is right and an earlier one is wrong.",
                    {f" * (1 - Z{i}**2)": "" for i in layers},
                )
                for layers in ("12", "1", "2")
            ],
            Mistake(
                "You apply tanh twice in its derivative. Z is already tanh(A).",
                {f"Z{i}**2": f"np.tanh(Z{i}) ** 2" for i in "12"},
            ),
            Mistake(
                "You use the sigmoid's derivative, but these units are tanh.",
                {f"(1 - Z{i}**2)": f"Z{i} * (1 - Z{i})" for i in "12"},
            ),
            Mistake(
                "You use the relu's gate on the way back, but these units are tanh.",
                {f"(1 - Z{i}**2)": f"(Z{i} > 0)" for i in "12"},
            ),
            *[
                Mistake(
                    "You update a layer's weights during the backward pass, and then send the "
                    "gradient back through the new ones. Only return the gradients.",
                    {
                        "@ W3.T": f"@ (W3 - {rate} * (Z2.T @ dA3 + {decay} * W3)).T",
                        "@ W2.T": f"@ (W2 - {rate} * (Z1.T @ dA2 + {decay} * W2)).T",
                    },
                )
                for rate in (1, 0.1, 0.01)
                for decay in ("lam", "0")
            ],
            Mistake(
                "You sum over the samples where E takes their mean: a factor 1/n is missing.",
                {"log_Y) / len(X)": "log_Y)", "T) / len(X)": "T)"},
            ),
            Mistake(
                "You divide by n twice. It enters once, at the scores, and is carried back.",
                {"T) / len(X)": "T) / len(X) ** 2"},
            ),
            Mistake(
                "The bias gradients divide by n twice. Sum over the samples: the 1/n is there.",
                each_layer("dA#.sum(", "dA#.mean("),
            ),
            Mistake(
                "The penalty is left out. It belongs in E, and in the gradient of every W.",
                {" + penalty": "", **each_layer(" + lam * W#", "")},
            ),
            Mistake(
                "The penalty is twice too large. Its ½ cancels the 2 from differentiating ‖W‖².",
                {"lam / 2 *": "lam *", **each_layer("lam * W#", "2 * lam * W#")},
            ),
            Mistake(
                "The penalty's gradient is half what it should be: the ½ cancels against a 2.",
                each_layer("lam * W#", "lam / 2 * W#"),
            ),
            Mistake(
                "The penalty's gradient has the wrong sign. It is the step that subtracts it.",
                each_layer("+ lam * W#", "- lam * W#"),
            ),
            Mistake(
                "The penalty is applied to the biases. Only the weight matrices are decayed.",
                {
                    "in (W1, W2, W3)": "in params",
                    **each_layer("dA#.sum(axis=0)", "dA#.sum(axis=0) + lam * b#"),
                },
            ),
            Mistake(
                "The gradient at the scores has the wrong sign. It is Y − T, not T − Y.",
                {"np.exp(log_Y) - T": "T - np.exp(log_Y)"},
            ),
            Mistake(
                "Each bias gradient is summed to one number. Each unit has its own: use `axis=0`.",
                each_layer("dA#.sum(axis=0)", "dA#.sum()"),
            ),
            *[
                Mistake(message, shift | logarithm)
                for message, shift in [
                    (
                        "The softmax overflows for large scores. Subtract each row's maximum.",
                        {" - A3.max(axis=1, keepdims=True)": ""},
                    ),
                    (
                        "You subtract one maximum from all rows, so a much lower row underflows. "
                        "Each row needs its own.",
                        {"max(axis=1, keepdims=True)": "max()"},
                    ),
                ]
                for logarithm in ({}, {"A3 - np.log(np.exp(A3)": "np.log(np.exp(A3) / np.exp(A3)"})
            ],
            Mistake(
                WRONG_AXIS,
                {"max(axis=1,": "max(axis=0,", "sum(axis=1,": "sum(axis=0,"},
            ),
            Mistake(
                "You take the log of a probability that underflowed to 0. Compute ln Y from the "
                "shifted scores.",
                {"T * log_Y": "np.log(np.exp(log_Y)[T == 1])"},
            ),
            Mistake(
                "A small number inside the log hides the underflow, but it caps the loss. Compute "
                "ln Y from the shifted scores.",
                {"T * log_Y": "T * np.log(np.exp(log_Y) + 1e-12)"},
            ),
            *flat_maxima(),
            Mistake(WRONG_AXIS, {"sum(axis=1,": "sum(axis=0,"}),
            Mistake(
                "The rows' totals have the shape (n,), which broadcasts along the wrong axis. "
                "Use `keepdims=True`.",
                {"sum(axis=1, keepdims=True)": "sum(axis=1)"},
            ),
            *wrong_shifts("A3"),
        ],
    ),
    Paper(
        name="zero-start",
        title="Starting from zero",
        level="core",
        statement=r"""
            A linear classifier can start with all its weights at zero. Start the two-layer network
            that way, biases included, with tanh units. Use the table of the backward pass to find
            which parameters ever move. What does the network learn to predict?
        """,
        hints=[r"Work out $Z$ and $\bar Z$. Then ask whether the first update changes either."],
        solution=r"""
            Since $\tanh 0 = 0$ we have $Z = 0$, so $\bar W_2 = 0$. Since $W_2 = 0$ we have
            $\bar Z = 0$, so $\bar W_1$ and $\bar{\mathbf{b}}_1$ are zero too. Only $\mathbf{b}_2$
            moves. That changes neither $Z$ nor $W_2$, so the same holds at every later step.

            The output is the softmax of $\mathbf{b}_2$, whatever the input. Its gradient is the
            mean of $\mathbf{y} - \mathbf{t}_i$, which vanishes when $\mathbf{y}$ holds the
            frequencies of the classes. The network learns to predict the commonest class.
        """,
    ),
    Paper(
        name="best-step",
        title="The best step",
        level="challenge",
        statement=r"""
            Suppose that rounding changes each computed value of $E$ by at most $\eta$, and that
            $|E'''| \approx M$. Bound the total error of the central difference, and find the step
            $\delta$ that minimises your bound. Evaluate both for $M = 1$, with $\eta = 10^{-16}$
            and with $\eta = 10^{-7}$.
        """,
        hints=[r"One part of the error grows with $\delta$, and the other shrinks. Add them."],
        solution=r"""
            Rounding changes the numerator by at most $2\eta$, and the Taylor series gives the rest:

            $$
            \text{error} \lesssim \frac{\eta}{\delta} + \frac{M \delta^2}{6} .
            $$

            The derivative, $-\eta / \delta^2 + M \delta / 3$, is zero at
            $\delta = (3 \eta / M)^{1/3}$, where the bound is $3 \eta / (2 \delta)$. For
            $\eta = 10^{-16}$ the step is about $7 \times 10^{-6}$ and the error
            $2 \times 10^{-11}$. For $\eta = 10^{-7}$ they are $7 \times 10^{-3}$ and
            $2 \times 10^{-5}$. At best, about two thirds of the digits survive.
        """,
    ),
    Quiz(
        level="warm-up",
        section="When a node is used twice",
        question=r"A node computes $v = u \cdot u$ at $u = 3$, and $\bar v = 2$. What is $\bar u$?",
        hints=["How many edges lead from $u$ to $v$?"],
        right=("12", r"Each of the two edges sends back $2 \times 3$, and the messages add."),
        wrong=[
            ("6", "That is one message. The node $u$ is both factors, so it gets two."),
            ("18", r"That is $\bar v$ times the value of $v$. The rule uses the local derivative."),
            ("36", "The messages from two edges add. Only factors along one path multiply."),
        ],
    ),
    Quiz(
        level="core",
        section="The two-layer network",
        question="A gradient check passes for $W_2$ and its bias, but fails badly for $W_1$ and "
        "its bias. Which bug would explain that?",
        hints=["Which lines of the backward pass come after the last layer's gradients?"],
        right=(
            "The factor $h'(A_1)$ is missing",
            "It is applied after the last layer's gradients are done, and both of the first "
            "layer's depend on it.",
        ),
        wrong=[
            (
                "The factor $1/n$ is missing",
                "It enters at the scores, so $W_2$ would be wrong too.",
            ),
            (
                "The gradient at the scores is $T - Y$",
                "Every gradient is computed from that one, so all of them would fail.",
            ),
            (
                r"The term $\lambda W_1$ is missing",
                "That spoils $W_1$ alone. Its bias has no penalty, and would pass.",
            ),
        ],
    ),
    Quiz(
        level="core",
        section="He initialisation",
        question=r"Ten relu layers start with random weights of typical size $2 / \sqrt{H}$. By "
        "about what factor does the gradient's length change on its way back through them?",
        hints=["Find the factor for one layer: the weights do one part, and the gates the other."],
        right=("32", r"Each layer multiplies it by $2 / \sqrt{2} = \sqrt{2}$, ten times over."),
        wrong=[
            ("1,024", "That is the weights alone. The relus also block half of the entries."),
            ("1", "Blocking half of the entries halves the squared length, not the length."),
            ("14", "The layers' factors multiply. They do not add."),
        ],
    ),
]
