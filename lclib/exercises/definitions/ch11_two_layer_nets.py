"""Chapter 11: two-layer networks."""

import numpy as np

from lclib.exercises import Array, Cases, Coding, Mistake, Paper, Quiz, Rng, draws
from lclib.exercises.definitions._shared import far_scores, flat_maxima, wrong_shifts
from lclib.exercises.definitions.drills.ch11 import DRILLS


def tanh_to_sigmoid(W1: Array, b1: Array, W2: Array, b2: Array) -> tuple[Array, ...]:
    """Return (V1, c1, V2, c2), a sigmoid network with the same scores.

    W1 is (d, H), b1 is (H,), W2 is (H, k) and b2 is (k,). So are the results.
    """
    V1, c1 = 2 * W1, 2 * b1
    V2, c2 = 2 * W2, b2 - W2.sum(axis=0)
    return V1, c1, V2, c2


def tanh_cases(rng: Rng) -> Cases:
    yield np.array([[1.0]]), np.array([0.5]), np.array([[3.0, -1.0]]), np.array([0.0, 2.0])
    for sizes in [(3, 3, 3), (2, 4, 3)]:
        yield tuple(array.round(1) for array in draws.layers(rng, *sizes))
    for _ in range(draws.DRAWS):
        d, H, k = draws.size(rng, most=3), draws.size(rng, most=4, long=16), draws.size(rng, most=3)
        unit = draws.unit(rng)
        yield tuple(draws.rounded(unit * array) for array in draws.layers(rng, d, H, k))


def deep_probabilities(X: Array, weights: list[Array], biases: list[Array]) -> Array:
    """Return the (n, k) class probabilities of a relu network of any depth.

    X is (n, d). weights is [W1, W2, ...] and biases is [b1, b2, ...].
    """
    Z = X
    for W, b in zip(weights[:-1], biases[:-1]):
        Z = np.maximum(0, Z @ W + b)
    A = Z @ weights[-1] + biases[-1]
    Y = np.exp(A - A.max(axis=1, keepdims=True))
    return Y / Y.sum(axis=1, keepdims=True)


def deep_cases(rng: Rng) -> Cases:
    weights, biases = [np.array([[1.0]]), np.array([[1.0, -1.0]])], [np.zeros(1), np.zeros(2)]
    yield np.array([[1.0], [-2.0]]), weights, biases
    for n, *sizes in [(3, 2, 4), (3, 3, 3, 3), (5, 2, 4, 3)]:
        weights = [rng.normal(size=shape).round(1) for shape in zip(sizes, sizes[1:])]
        biases = [rng.normal(size=k).round(1) for k in sizes[1:]]
        yield rng.normal(size=(n, sizes[0])).round(1), weights, biases
    for A in far_scores():  # a unit for each row, which puts out that row's scores
        yield 2048 * np.eye(2), [np.eye(2) / 2, A / 1024], [np.zeros(2), np.zeros(3)]
    for _ in range(draws.DRAWS):
        sizes = [draws.size(rng, most=3) for _ in range(draws.size(rng, most=4, long=7))]
        layers = draws.layers(rng, *sizes, draws.size(rng, 2, 4, long=11))
        X = draws.numbers(rng, draws.size(rng, most=4), sizes[0])
        # Everything before the last layer is in one unit, which that layer undoes.
        unit, weights, biases = draws.unit(rng), layers[::2], layers[1::2]
        X, *biases[:-1] = (draws.rounded(unit * array) for array in [X, *biases[:-1]])
        weights[-1] = draws.rounded(weights[-1] / unit)
        yield X, weights, biases


def local_templates(x: Array, W1: Array, b1: Array, W2: Array, b2: Array) -> tuple[Array, Array]:
    """Return (W, b), of shapes (d, k) and (k,): the relu network near the input x.

    x is (d,), W1 is (d, H), b1 is (H,), W2 is (H, k) and b2 is (k,).
    """
    on = x @ W1 + b1 > 0  # (H,)
    onward = W2 * on[:, None]  # a unit that is off has no say
    W = W1 @ onward
    b = b1 @ onward + b2
    return W, b


def local_cases(rng: Rng) -> Cases:
    W1, W2 = np.array([[1.0, -1.0, 1.0]]), np.array([[1.0, 0.0], [0.0, 2.0], [3.0, 1.0]])
    yield np.array([2.0]), W1, np.array([1.0, 0.0, -3.0]), W2, np.array([0.5, 0.0])
    yield np.array([2.0]), W1, np.array([1.0, 2.0, 0.0]), W2, np.zeros(2)  # on a crease
    yield np.array([1e-20]), W1, np.zeros(3), W2, np.zeros(2)  # only just off the creases
    for _ in range(draws.DRAWS):
        d, H, k = draws.size(rng, most=3), draws.size(rng, most=4, long=16), draws.size(rng, most=3)
        W1, b1, W2, b2 = draws.layers(rng, d, H, k)
        unit = draws.unit(rng)
        x = draws.numbers(rng, d, unit=unit)
        yield x, W1, draws.rounded(unit * b1), W2, draws.rounded(unit * b2)


def join_the_dots(x: Array, t: Array) -> tuple[Array, Array, float]:
    """Return (b1, w2, b2), of shapes (n - 1,), (n - 1,) and a number.

    x and t are (n,), with n >= 2, and x is strictly increasing.
    """
    slopes = np.diff(t) / np.diff(x)
    b1 = -x[:-1]  # a crease at every point but the last
    w2 = np.diff(slopes, prepend=0)  # each unit adds the change of slope
    b2 = t[0]
    return b1, w2, b2


def dots_cases(rng: Rng) -> Cases:
    yield np.array([0.0, 1.0, 3.0]), np.array([1.0, 3.0, 2.0])
    yield np.array([0.0, 1.0, 2.0, 4.0]), np.array([1.0, 2.0, 3.0, 3.0])  # no bend at x = 1
    yield np.array([0.0, 1e-9, 1.0]), np.array([0.0, 1.0, 0.0])  # nearly a step
    yield np.array([0.0, 1.0]), np.array([0.0, 1e-9])  # nearly flat
    for _ in range(draws.DRAWS):
        n = draws.size(rng, 2, long=40)
        x = rng.uniform(0.2, 2, n).cumsum() - rng.uniform(0, n + 2)
        yield draws.rounded(draws.unit(rng) * x), draws.numbers(rng, n, unit=draws.unit(rng))


EXERCISES = [
    *DRILLS,
    Paper(
        name="relu-maximum",
        title="The larger of two numbers",
        level="warm-up",
        statement=r"""
            Find a network with three relu units and no biases whose one score is
            $\max(x_1, x_2)$ for all real inputs. Give $W_1$ and the second layer's weights, and
            check them at $(-3, -1)$.
        """,
        hints=[
            r"Start from $x_2$. What must you add when $x_1$ is the larger?",
            "One unit cannot pass a negative number through. Can two?",
        ],
        solution=r"""
            We have $\max(x_1, x_2) = x_2 + [x_1 - x_2]_+$, and $x_2 = [x_2]_+ - [-x_2]_+$. So

            $$
            W_1 = \begin{pmatrix} 1 & 0 & 0 \\ -1 & 1 & -1 \end{pmatrix}, \quad
            \mathbf{w}_2 = \begin{pmatrix} 1 \\ 1 \\ -1 \end{pmatrix}.
            $$

            At $(-3, -1)$ the activations are $(-2, -1, 1)$, so $\mathbf{z} = (0, 0, 1)$ and the
            score is $-1$. The same pair of units can copy any linear score, so a wide enough relu
            network can do whatever a linear classifier can.
        """,
    ),
    Coding(
        tanh_to_sigmoid,
        title="Tanh in disguise",
        level="warm-up",
        points=2,
        statement=r"""
            A network has the scores `np.tanh(X @ W1 + b1) @ W2 + b2`. Write `tanh_to_sigmoid`,
            which returns parameters for which `sigmoid(X @ V1 + c1) @ V2 + c2` gives the same
            scores on every input. Keep the units in their order, and let each sigmoid unit rise
            in the same direction as the tanh unit that it replaces.
        """,
        hints=[
            r"Substitute $\tanh(a) = 2\sigma(2a) - 1$. Which layer can absorb each constant?",
            r"The $-1$ of every unit passes through $W_2$ before it reaches a score.",
        ],
        explanation=r"""
            The inner 2 doubles the whole first layer, bias included. The outer 2 doubles $W_2$,
            and each unit's $-1$ takes its row of $W_2$ off the scores. So the two kinds of network
            can express exactly the same functions, and the gap between them on the spirals is all
            in the training. The sigmoid needs weights twice as large, which the decay punishes
            four times as hard.
        """,
        cases=tanh_cases,
        shortcuts=[],
        weights={"c2": 5},
        mistakes=[
            Mistake("The whole activation is doubled, so its bias must be too.", {"2 * b1": "b1"}),
            Mistake(
                "The first layer must change too: tanh(a) is made from σ(2a).",
                {"2 * W1, 2 * b1": "W1, b1"},
            ),
            Mistake(
                "The last bias must make up for the −1 in every unit.", {" - W2.sum(axis=0)": ""}
            ),
            Mistake(
                "Each unit's −1 is multiplied by that unit's weights before it reaches a score.",
                {"W2.sum(axis=0)": "1"},
            ),
            Mistake(
                "The −1 is outside the factor 2, so it meets the old weights, not the new ones.",
                {"- W2.sum": "- 2 * W2.sum"},
            ),
            Mistake(
                "You sum `W2` along the wrong axis. Each class needs a sum over the hidden units.",
                {"axis=0": "axis=1"},
            ),
            Mistake(
                "You sum `W2` to one number. Each class needs its own sum.",
                {"axis=0": ""},
            ),
        ],
    ),
    Coding(
        deep_probabilities,
        title="Any number of layers",
        level="core",
        points=3,
        statement=r"""
            Nothing stops us from treating $\mathbf{z}$ as the input of another hidden layer. Write
            `deep_probabilities`, the forward pass for one or more layers. Relu follows every layer
            but the last, and softmax follows the last. It must cope with scores in the thousands.
        """,
        hints=[
            "Loop over the hidden layers, and treat the last layer apart.",
            "With one layer, the loop should run no times and leave a linear classifier.",
        ],
        explanation=r"""
            Each pass of the loop replaces the features by new ones. The last layer has no relu,
            since that would give all the classes with negative scores the same probability.
            Subtracting each row's largest score changes no probability, and keeps every exponent at
            or below zero.
        """,
        cases=deep_cases,
        shortcuts=[],
        mistakes=[
            Mistake(
                "You apply relu to the last layer too. Scores must be free to go negative.",
                {"Z @ weights[-1] + biases[-1]": "np.maximum(0, Z @ weights[-1] + biases[-1])"},
            ),
            Mistake(
                "There is no relu between your layers, so they collapse into one linear layer.",
                {"np.maximum(0, Z @ W + b)": "Z @ W + b"},
            ),
            Mistake(
                "The bias is added after the relu. It belongs inside, where it moves the crease.",
                {"Z @ W + b)": "Z @ W) + b"},
            ),
            Mistake(
                "Your softmax overflows on large scores. Subtract each row's maximum first.",
                {" - A.max(axis=1, keepdims=True)": ""},
            ),
            Mistake(
                "You subtract one maximum for all the rows, so a row far below it becomes 0 / 0.",
                {"A.max(axis=1, keepdims=True)": "A.max()"},
            ),
            Mistake(
                "Your softmax runs along the wrong axis. Rows should sum to 1, not columns.",
                {"A.max(axis=1": "A.max(axis=0", "Y.sum(axis=1": "Y.sum(axis=0"},
            ),
            Mistake(
                "Your softmax runs along the wrong axis. Rows should sum to 1, not columns.",
                {"Y.sum(axis=1": "Y.sum(axis=0"},
            ),
            Mistake(
                "The row sums have shape (n,), which broadcasts along the columns. Keep them as "
                "(n, 1), with `keepdims=True`.",
                {"Y.sum(axis=1, keepdims=True)": "Y.sum(axis=1)"},
            ),
            Mistake(
                "You apply relu to the inputs too. It comes only between layers.",
                {"Z = X": "Z = np.maximum(0, X)"},
            ),
            Mistake(
                "These are the scores. Softmax turns them into probabilities.",
                {"return Y / Y.sum(axis=1, keepdims=True)": "return A"},
            ),
            *flat_maxima(),
            *wrong_shifts("A"),
        ],
    ),
    Coding(
        local_templates,
        title="A template for every image",
        level="core",
        points=4,
        statement=r"""
            As long as no unit switches on or off, a relu network is a linear classifier. Write
            `local_templates`, which returns its $W$ and $\mathbf{b}$ at the input $\mathbf{x}$: the
            network's scores are `v @ W + b` for every `v` that turns on the same units as `x`. A
            unit whose activation is exactly 0 counts as off.

            Then draw the template for 7 at several test images of a 7, using `net`'s parameters.
        """,
        hints=[
            "A unit that is on passes its activation through unchanged. One that is off might as "
            "well not exist.",
            "What is left is two linear layers, and the chapter showed what becomes of those.",
        ],
        explanation=r"""
            Let $D$ be the diagonal matrix with 1 for each unit that is on and 0 for the others.
            Then $\mathbf{z} = D\mathbf{a}_1$, and the layers collapse to $W = W_1 D W_2$ and
            $\mathbf{b} = W_2^\top D \mathbf{b}_1 + \mathbf{b}_2$. The network still matches
            templates, but it assembles them afresh for each image from the filters that are on.
            Column $j$ of $W$ is also the gradient of score $j$ with respect to $\mathbf{x}$.
        """,
        cases=local_cases,
        shortcuts=[],
        mistakes=[
            Mistake(
                "You use every unit, as if there were no relu. Those that are off must drop out.",
                {"W2 * on[:, None]": "W2"},
            ),
            Mistake(
                "Whether a unit is on depends on its bias too.", {"x @ W1 + b1 > 0": "x @ W1 > 0"}
            ),
            Mistake("A unit whose activation is exactly 0 counts as off.", {"> 0": ">= 0"}),
            Mistake(
                "You scale each unit by its output. Relu's slope is just 1 or 0.",
                {"x @ W1 + b1 > 0": "np.maximum(0, x @ W1 + b1)"},
            ),
            Mistake(
                "The first layer's biases reach the scores too, through the units that are on.",
                {"b1 @ onward + b2": "b2"},
            ),
            Mistake(
                "The biases of the units that are off must drop out, like their weights.",
                {"b1 @ onward": "b1 @ W2"},
            ),
            Mistake("The second layer's bias is left out.", {"onward + b2": "onward"}),
        ],
    ),
    Paper(
        name="decay-balances-units",
        title="Weight decay balances a unit",
        level="challenge",
        statement=r"""
            A relu unit has the incoming weights $\mathbf{u}$, the bias $b$ and the outgoing
            weights $\mathbf{v}$, and neither vector is zero. Show that multiplying $\mathbf{u}$
            and $b$ by $c > 0$, and dividing $\mathbf{v}$ by $c$, changes no score. Deduce that
            $\lVert\mathbf{u}\rVert = \lVert\mathbf{v}\rVert$ at any minimum of $E$ with
            $\lambda > 0$. Does the argument work for tanh?
        """,
        hints=[r"Only the penalty depends on $c$. At a minimum, $c = 1$ must be the best choice."],
        solution=r"""
            For $c > 0$ we have $[ca]_+ = c\,[a]_+$. So the unit's output is multiplied by $c$, and
            $\mathbf{v} / c$ undoes that. The loss is unchanged, and since biases are not decayed,
            the unit's penalty is

            $$
            \frac{\lambda}{2} \left( c^2 \lVert\mathbf{u}\rVert^2
                + \frac{\lVert\mathbf{v}\rVert^2}{c^2} \right).
            $$

            Its derivative at $c = 1$ is
            $\lambda (\lVert\mathbf{u}\rVert^2 - \lVert\mathbf{v}\rVert^2)$, which must be zero at a
            minimum. So a unit with a faint filter also has weak votes. The argument fails for tanh,
            where scaling the activation changes the shape of the output and not just its size.
        """,
    ),
    Coding(
        join_the_dots,
        title="A network through any points",
        level="challenge",
        points=5,
        statement=r"""
            Prove the approximation theorem in one dimension, by building the network. You are given
            $n$ points $(x_i, t_i)$ from left to right. Use $n - 1$ relu units whose incoming
            weights are all 1, so that the output at a number $v$ is
            `np.maximum(0, v + b1) @ w2 + b2`.

            Write `join_the_dots`, which chooses the other parameters so that the output is constant
            to the left of the first point, joins the points by straight lines, and carries straight
            on after the last. Put a crease at every point but the last, in order from left to
            right.
        """,
        hints=[
            "Work from the left, where every unit is off. What must the output be there?",
            "A unit that has come on stays on. What slope do the earlier units already give?",
        ],
        explanation=r"""
            Unit $i$ comes on at $x_i$, so its bias is $-x_i$. Before any is on, the output is the
            last bias, which must be $t_1$. Between $x_i$ and $x_{i+1}$ the slope is the sum of the
            first $i$ outgoing weights, so each weight is the *change* of slope at its point. Take
            the points ever closer together on the graph of a continuous function, and the network
            approaches that function. Take them from noisy data, and it overfits perfectly.
        """,
        cases=dots_cases,
        shortcuts=[],
        weights={"w2": 4},
        mistakes=[
            Mistake(
                "Each weight is a whole slope, but the earlier units are still on. A unit should "
                "add only what is missing.",
                {"np.diff(slopes, prepend=0)": "slopes"},
            ),
            Mistake(
                "A slope is rise over run, and the points are not always 1 apart.",
                {" / np.diff(x)": ""},
            ),
            Mistake(
                "The creases are mirrored. A unit comes on where v + b1 = 0.", {"-x[:-1]": "x[:-1]"}
            ),
            Mistake(
                "The creases are one point too far right. The first is at the first point.",
                {"-x[:-1]": "-x[1:]"},
            ),
            Mistake(
                "Left of the first point every unit is off, so `b2` alone sets the height there.",
                {"t[0]": "0.0"},
            ),
        ],
    ),
    Quiz(
        level="warm-up",
        section="The activation function",
        question="A network has five layers of 100 units each, with $h(a) = 2a + 1$. What "
        "boundaries can it draw between two classes in the plane?",
        hints=["Substitute one layer into the next."],
        right=(
            "Only a straight line",
            "This $h$ only scales and shifts, so the layers collapse into one linear classifier.",
        ),
        wrong=[
            (
                "A line with up to 500 corners",
                "Corners come from units that switch on and off. This $h$ has no switch.",
            ),
            (
                "A polynomial curve of degree five",
                "The layers multiply weights together, but never one input by another.",
            ),
        ],
    ),
    Quiz(
        level="core",
        section="Dead units",
        question="A relu unit's activation is negative on every training sample. What does the "
        "gradient of the loss do to its incoming weights?",
        hints=["What is $h'$ on those samples?"],
        right=(
            "Nothing",
            "Relu's slope is 0 on every sample, so no gradient gets through. Such a unit is called "
            "dead.",
        ),
        wrong=[
            (
                "It raises them until the unit comes on",
                "Descent sees only the effect of tiny changes, and those leave the output at 0.",
            ),
            (
                "It shrinks them towards zero",
                "Weight decay does that. The gradient of the loss itself is zero.",
            ),
        ],
    ),
    Quiz(
        level="core",
        section="Universal approximation",
        question="Two layers can approximate any continuous function. What follows for a wide "
        "network and a training set whose inputs all differ?",
        hints=["Does the theorem mention descent, or data that the network has not seen?"],
        right=(
            "If it is wide enough, some weights fit every training label",
            "The weights exist. Finding them, and doing well on new data, are separate questions.",
        ),
        wrong=[
            (
                "Gradient descent will reach zero training error",
                "The error is not convex, and the theorem says nothing about any algorithm.",
            ),
            (
                "Its test error will approach zero as it gets wider",
                "It can fit random labels as well as true ones. Fitting is not generalising.",
            ),
            (
                "A third layer could never be of use",
                "The theorem sets no limit on the width. A deeper net may need far fewer units.",
            ),
        ],
    ),
]
