"""Chapter 13: making a network train."""

import numpy as np

from lclib.exercises import Array, Cases, Coding, Mistake, Paper, Quiz, Rng, draws
from lclib.exercises.definitions.drills.ch13 import DRILLS


def dead_units(X: Array, W: Array, b: Array) -> Array:
    """Return the numbers of the relu units that no sample switches on, in order.

    X is (n, d), W is (d, H) and b is (H,). Units count from 0.
    """
    A = X @ W + b  # (n, H)
    return np.flatnonzero((A <= 0).all(axis=0))


def dead_units_cases(rng: Rng) -> Cases:
    X = np.array([[1.0], [2.0]])
    yield X, np.array([[1.0, -1.0, -1.0]]), np.array([0.0, 0.0, 1.25])
    yield X, np.array([[1.0, 0.0, -1.0, 1.0]]), np.array([-2.0, 0.0, -1.0, -1.5])  # a reaches 0
    yield X, np.array([[1.0, -1.0]]), np.array([-3.0, 3.0])  # the bias decides
    yield X, np.array([[1e-20, -1e-20]]), np.zeros(2)  # faint, but alive
    yield 1000 * X, np.array([[0.001234, -0.001234]]), np.array([-2.2, 1.1])  # large units
    yield np.array([[-2.0, 1.0]]), np.array([[1.0, -1.0], [0.0, 0.0]]), np.zeros(2)
    yield X, np.zeros((1, 2)), np.array([1.0, -1.0])  # no weights, yet one is on
    yield np.array([[-1e6], [2.0]]), np.ones((1, 1)), np.array([-1.99])  # far off, then just on
    yield X, np.ones((1, 40)), np.where(np.arange(40) % 3, 1.0, -3.0)  # many dead units
    yield np.eye(2000, 1, -1500), np.array([[1.0, -1.0]]), np.zeros(2)  # on for one in 2,000
    for _ in range(draws.DRAWS):
        n, d, H = draws.size(rng, long=120), draws.size(rng, most=3), draws.size(rng)
        unit = draws.unit(rng)
        X, W = draws.real(rng, n, d, unit=unit), draws.real(rng, d, H)
        if unit == 1 and rng.random() < 0.5:  # a may be exactly 0, with no rounding to decide it
            X, W = draws.whole(rng, n, d), draws.whole(rng, d, H)
        # Each unit is on for no sample, for one, or for a few: a bias is set between two of them.
        tops = np.sort(np.vstack([X @ W, np.abs(X @ W).max(axis=0) + unit]), axis=0)[::-1]
        on = rng.integers(min(n, 3), size=H)
        yield X, W, draws.rounded(-(tops[on, range(H)] + tops[on + 1, range(H)]) / 2)


def early_stopping(losses: Array, patience: int) -> tuple[int, int]:
    """Return (best, last): the epoch whose weights to keep, and the last one run.

    losses[i] is the validation loss after epoch i, counting from 0. patience is 1
    or more.
    """
    best = 0
    for last in range(len(losses)):
        if losses[last] < losses[best]:
            best = last
        if last - best >= patience:
            break
    return best, last


def early_stopping_cases(rng: Rng) -> Cases:
    yield np.array([0.9, 0.5, 0.6, 0.7, 0.1]), 2
    yield np.array([0.9, 0.5, 0.5, 0.5, 0.1]), 2  # a tie is no improvement
    yield np.array([0.9, 0.5, 0.8, 0.7, 0.6, 0.1]), 3  # falling, but not below the best
    yield np.array([0.9, 1.0, 0.8, 0.9, 0.7, 0.8, 0.9, 0.1]), 2  # patience starts afresh
    yield np.array([0.9, 0.8, 0.7]), 1  # it never stops early
    yield np.array([3.0, 2.0, 2.5]), 5
    yield np.array([0.2, 0.3, 0.1]), 1
    yield np.array([0.5, 0.49999, 0.6]), 1  # any improvement counts
    yield np.array([3e-20, 2e-20, 4e-20]), 5  # however small
    yield np.array([3e30, 2e30, 4e30]), 5  # no loss is too large to be the best
    yield np.array([0.4]), 1
    yield np.array([2.0] * 1100 + [1.0, 3.0]), 1100  # a long wait, which only just pays
    for _ in range(draws.DRAWS):
        n = draws.size(rng, most=14, long=150)
        valley = np.linspace(-1, rng.random(), n) ** 2 + rng.uniform(0, rng.random(), n)
        ties = np.abs(draws.whole(rng, n)), draws.near_ties(rng, n)
        curves = [draws.rounded(draws.unit(rng) * valley)] * 3 + [*ties]
        yield curves[rng.integers(5)], draws.size(rng, most=max(4, n // 4))


def adamw_step(
    w: Array, g: Array, v: Array, r: Array, tau: int, eps: float, lam: float
) -> tuple[Array, Array, Array]:
    """Return the new (w, v, r) after update number tau, which counts from 1.

    w, g, v and r have one shape. g is the gradient of the loss, with no penalty.
    """
    v = 0.9 * v + 0.1 * g
    r = 0.999 * r + 0.001 * g**2
    mean = v / (1 - 0.9**tau)
    size = np.sqrt(r / (1 - 0.999**tau))
    w = w - eps * (mean / (size + 1e-8) + lam * w)
    return w, v, r


def adamw_step_cases(rng: Rng) -> Cases:
    zero = np.zeros(2)
    yield np.ones(2), np.array([4.0, -0.5]), zero, zero, 1, 0.1, 0.0
    yield np.array([2.0, -1.0]), zero, zero, zero, 1, 0.5, 0.2  # only the decay is left
    yield np.ones(2), np.array([1e-8, -1e-5]), zero, zero, 1, 0.5, 0.0  # the guard matters
    yield np.ones(2), np.array([0.1, -0.1]), np.array([5.0, -5.0]), zero, 1, 0.1, 0.0  # a long step
    for _ in range(draws.DRAWS):
        shape, unit = [draws.size(rng, most=3) for _ in range(rng.integers(1, 3))], draws.unit(rng)
        g, v, root = (draws.numbers(rng, *shape, unit=unit) for _ in range(3))
        w, tau = draws.numbers(rng, *shape, unit=draws.unit(rng)), int(3000 ** rng.random())
        eps = float(draws.rounded(draws.positive(rng) / 30))
        yield w, g, v, draws.rounded(root**2), tau, eps, draws.decay(rng)


def convolution_backward(image: Array, K: Array, dA: Array) -> tuple[Array, Array]:
    """Return (dK, dimage), shaped like K and image.

    image is (h, w) and K is (p, q). dA, the gradient of E with respect to the
    convolution's result, is (h - p + 1, w - q + 1).
    """
    p, q = K.shape
    dK, dimage = np.zeros(K.shape), np.zeros(image.shape)
    for i, j in np.ndindex(dA.shape):
        dK += dA[i, j] * image[i : i + p, j : j + q]
        dimage[i : i + p, j : j + q] += dA[i, j] * K
    return dK, dimage


def convolution_backward_cases(rng: Rng) -> Cases:
    yield np.array([[1.0, 2.0, 4.0]]), np.array([[1.0, -1.0]]), np.array([[1.0, 10.0]])
    yield np.array([[1e4, 2e4]]), np.array([[3e4]]), np.array([[1e-13, 2e-13]])  # a faint gradient
    yield draws.whole(rng, 15, 15), draws.whole(rng, 5, 4), draws.whole(rng, 11, 12)
    for h, w, p, q in [(3, 3, 2, 2), (4, 5, 2, 3), (2, 3, 2, 3)]:
        yield tuple(draws.real(rng, *s).round(1) for s in [(h, w), (p, q), (h - p + 1, w - q + 1)])
    for _ in range(draws.DRAWS):
        p, q, rows = (draws.size(rng, most=3) for _ in range(3))
        columns = draws.size(rng, most=3, long=14)
        shapes = (rows + p - 1, columns + q - 1), (p, q), (rows, columns)
        yield tuple(draws.numbers(rng, *shape, unit=draws.unit(rng)) for shape in shapes)


EXERCISES = [
    *DRILLS,
    Coding(
        dead_units,
        title="Find the dead units",
        level="warm-up",
        points=2,
        statement=r"""
            A relu unit is dead if its output is 0 for every sample, so that no gradient reaches
            it. Say which units of a layer are dead. An activation of exactly 0 leaves a unit
            off, and any positive one, however small, switches it on.
        """,
        hints=[
            "Compute all the activations. Which axis runs over the samples?",
            "`.all(axis=...)` asks whether something holds along a whole axis.",
            "`np.flatnonzero` turns booleans into the positions of the true ones.",
        ],
        explanation="Each column of `A` is one unit. It is dead if the whole column is 0 or less.",
        cases=dead_units_cases,
        shortcuts=[],
        mistakes=[
            Mistake(
                "A unit that is off for some samples is only doing its job. A dead one is off "
                "for all of them.",
                {".all(": ".any("},
            ),
            Mistake("At a = 0 the output is 0 too, so the unit is off.", {"<= 0": "< 0"}),
            Mistake("The bias is missing, and it is often what kills a unit.", {" + b": ""}),
            Mistake(
                "This looks for dead samples. Each unit is a column, so go down axis 0.",
                {"axis=0": "axis=1"},
            ),
            Mistake("These are the living units.", {"(A <= 0).all(axis=0)": "(A > 0).any(axis=0)"}),
            Mistake(
                "Any positive activation, however small, switches a unit on. Compare with 0 "
                "itself, and allow no tolerance.",
                {"<= 0": "<= 1e-12"},
            ),
            *[
                Mistake(
                    "A unit that is on for even one sample is alive, however many leave it off.",
                    {".all(axis=0)": f".mean(axis=0) > {share}"},
                )
                for share in (0.95, 0.99, 0.999)
            ],
            Mistake(
                "This is a yes or no for each unit. Return the numbers of the dead ones.",
                {"np.flatnonzero": ""},
            ),
            Mistake(
                "`np.where` and `np.nonzero` return a tuple of arrays. Return the array inside.",
                {"np.flatnonzero": "np.nonzero"},
            ),
            Mistake(
                "A unit whose mean activation is negative may still be on for a few samples.",
                {"(A <= 0).all(axis=0)": "A.mean(axis=0) <= 0"},
            ),
        ],
    ),
    Coding(
        early_stopping,
        title="Early stopping, with patience",
        level="core",
        points=3,
        statement=r"""
            Our explorer ran every epoch and then looked back. To save the time, stop as soon as
            `patience` epochs in a row have failed to bring the validation loss *below* its
            lowest so far. A tie is no improvement. Return the best epoch up to then, and the
            epoch at which you stop. If patience never runs out, that is the last one.
        """,
        hints=[
            "Walk through the epochs, and remember which one was best so far.",
            "You need no counter: how many epochs have passed since the best one?",
        ],
        explanation="""
            The wait is `last - best`, so it starts afresh with each new record. Patience is needed
            because a validation curve is noisy: with a patience of 1, its first bump ends the run.
        """,
        cases=early_stopping_cases,
        shortcuts=[],
        mistakes=[
            Mistake("A tie counts as an improvement here.", {"] < losses": "] <= losses"}),
            Mistake(
                "A very small improvement is missed. Any loss below the lowest so far counts.",
                {"< losses[best]": "< losses[best] - 1e-12"},
            ),
            Mistake(
                "Very large losses never count as the best. Start the lowest at `np.inf`, or at "
                "the first loss.",
                {"< losses[best]": "< min(losses[best], 1e9)"},
            ),
            Mistake("This waits one epoch too long.", {">= patience": "> patience"}),
            Mistake(
                "Each loss is compared with the one before it. Compare it with the best so far.",
                {"losses[best]": "losses[max(last - 1, 0)]"},
            ),
            Mistake(
                "This looks into the future: the epochs after the stop were never run.",
                {"return best, last": "return int(np.argmin(losses)), last"},
            ),
            Mistake(
                "This keeps the last weights, which are past their best.",
                {"return best, last": "return last, last"},
            ),
        ],
    ),
    Coding(
        adamw_step,
        title="AdamW",
        level="core",
        points=3,
        statement=r"""
            If the penalty's gradient $\lambda w$ is added to $g$, Adam divides it by
            $\sqrt{\hat r}$ with the rest, and weights with large gradients hardly decay.
            **AdamW** keeps the decay out of the running means:

            $$
            w \leftarrow w - \epsilon \left( \frac{\hat v}{\sqrt{\hat r} + 10^{-8}}
            + \lambda w \right).
            $$

            Write one update, with $\mu = 0.9$ and $\rho = 0.999$. Return $v$ and $r$ without their
            corrections, ready for the next update.
        """,
        hints=[
            "Update $v$ and $r$ first, as in (13.2). Give the corrected values new names.",
            r"With no gradient, the weights should shrink by the factor $1 - \epsilon\lambda$.",
        ],
        explanation=r"""
            Every weight now loses the same fraction $\epsilon\lambda$ at each update, as under
            plain descent. The method is due to
            [Loshchilov and Hutter (2019)](references.md#loshchilov-2019).
        """,
        cases=adamw_step_cases,
        shortcuts=["lclib.descent.adam"],
        weights={"w": 4},
        mistakes=[
            Mistake(
                "The decay goes through the running means. That is Adam with a penalty, not AdamW.",
                {" + lam * w)": ")", "v = 0.9 * v": "g = g + lam * w\n    v = 0.9 * v"},
            ),
            Mistake(
                "The corrections for the start at zero are missing.",
                {" / (1 - 0.9**tau)": "", " / (1 - 0.999**tau)": ""},
            ),
            Mistake(
                "The corrected means are returned, so the next update would correct them again.",
                {"return w, v, r": "return w, mean, size**2"},
            ),
            Mistake(
                "The 1e-8 is under the square root, where it acts like 1e-4.",
                {"(size + 1e-8)": "np.sqrt(size**2 + 1e-8)"},
            ),
            Mistake("The decay is not multiplied by the rate.", {" + lam * w)": ") - lam * w"}),
            Mistake(
                "v is a running sum here. Adam's is a mean, in which g has the weight 1 - μ.",
                {"0.1 * g": "g"},
            ),
            Mistake("The square root of r is missing.", {"np.sqrt(": "("}),
        ],
    ),
    Coding(
        convolution_backward,
        title="Backpropagation through a convolution",
        level="challenge",
        points=4,
        statement=r"""
            The chapter's `convolve` computes the cross-correlation of an image $X$ with a filter
            $K$,

            $$
            A_{ij} = \sum_{u, v} K_{uv}\, X_{i+u,\, j+v},
            $$

            with indices that count from 0. Given $\bar A$, return $\bar K$ and $\bar X$. Neither
            the image nor the filter need be square. Loops are welcome.
        """,
        hints=[
            "Take one $A_{ij}$. It is $K$ dotted with a patch. What does it send to each?",
            "The filter is used at every position, and a pixel by several. Recall rule (12.1).",
        ],
        explanation=r"""
            Each $A_{ij}$ sends $\bar A_{ij}$ times its patch to the filter, and $\bar A_{ij} K$ to
            its patch. Both are shared nodes, so the messages add. The filter hears from every
            position, which is why it can learn from few images.
        """,
        cases=convolution_backward_cases,
        shortcuts=["lclib.autograd", "lclib.gradcheck"],
        mistakes=[
            Mistake(
                "Patches overlap, and each overwrites the last one's message. They must add.",
                {"] += dA[i, j] * K": "] = dA[i, j] * K"},
            ),
            Mistake("The filter hears only from the last position.", {"dK +=": "dK ="}),
            Mistake(
                "The filter is turned round. Each pixel must get the weight that it met.",
                {"dA[i, j] * K": "dA[i, j] * K[::-1, ::-1]"},
            ),
            Mistake(
                "The filter's messages are averaged over the positions. The chain rule adds them.",
                {"return dK,": "return dK / dA.size,"},
            ),
        ],
    ),
    Paper(
        name="twin-units",
        title="Twins stay twins",
        level="warm-up",
        statement=r"""
            Two hidden units start with the same incoming weights, the same bias and the same
            outgoing weights. Show that descent keeps them equal for ever, whatever the batches.
            Would Adam separate them? Would dropout?
        """,
        hints=["Write the gradients of one unit's weights. Which of their factors could differ?"],
        solution=r"""
            Let unit $j$ have the incoming weights $\mathbf{w}_j$ and the outgoing ones
            $\mathbf{u}_j$. For any sample the twins have the same $a_j$ and $z_j$. With
            $\bar{\mathbf{a}}$ the gradient of the scores,

            $$
            \bar{\mathbf{u}}_j = z_j \bar{\mathbf{a}}, \qquad
            \bar b_j = h'(a_j)\, \mathbf{u}_j^\top \bar{\mathbf{a}},
            $$

            and $\bar{\mathbf{w}}_j = \bar b_j \mathbf{x}$. Every factor is the same for both, so
            they make the same update, and by induction all the later ones. Adam's step depends
            only on a weight's own past gradients, so it changes nothing. Dropout does separate
            them: it sometimes drops one twin and keeps the other.
        """,
    ),
    Paper(
        name="adam-corrections",
        title="Adam without its corrections",
        level="core",
        statement=r"""
            Ignore the $10^{-8}$ in (13.3), and take $\mu = 0.9$ and $\rho = 0.999$.

            1. Show that multiplying $E$ by a positive number does not change Adam's path.
            2. Let the gradient be the same at every update. If the corrections are left out, how
               long are steps 1 and 10, in units of $\epsilon$?
        """,
        hints=[r"For a constant gradient, $v = (1 - \mu^\tau) g$ and $r = (1 - \rho^\tau) g^2$."],
        solution=r"""
            1. If every gradient so far is multiplied by $c > 0$, then so are $\hat v$ and
               $\sqrt{\hat r}$. Their ratio is unchanged, so the next point is the same, and there
               the gradient is again multiplied by $c$.
            2. The step is $\epsilon (1 - \mu^\tau) / \sqrt{1 - \rho^\tau}$. That is
               $0.1 / \sqrt{0.001} \approx 3.2$ times $\epsilon$ at first, and
               $0.651 / \sqrt{0.00996} \approx 6.5$ times at step 10. Both means start too small,
               yet the steps are too *long*, because $r$ takes longer to fill.
        """,
    ),
    Paper(
        name="dropout-penalty",
        title="Dropout is a penalty",
        level="challenge",
        statement=r"""
            Apply dropout to the inputs of a linear model: $y = \sum_j w_j m_j x_j$, where the
            $m_j$ are independent, and each is 0 with probability $p$ and $1 / (1 - p)$ otherwise.
            Find the expected value of $(y - t)^2$. Compare its mean over a standardised data set
            with ridge regression.
        """,
        hints=[
            "The expected square is the square of the mean, plus the variance.",
            "Variances of independent terms add. What is the variance of $m_j$?",
        ],
        solution=r"""
            Each $m_j$ has the mean 1 and the mean square $1 / (1 - p)$, so its variance is
            $p / (1 - p)$. Then $y$ has the mean $\mathbf{w}^\top\mathbf{x}$, and we expect the loss

            $$
            (\mathbf{w}^\top\mathbf{x} - t)^2 + \frac{p}{1 - p} \sum_j w_j^2 x_j^2.
            $$

            On standardised data each $x_j^2$ averages 1, so the second term becomes
            $\frac{p}{1 - p} \lVert\mathbf{w}\rVert^2$. That is ridge regression. On other data,
            dropout penalises each weight in proportion to its feature's mean square, and so, unlike
            weight decay, does not depend on the units.
        """,
    ),
    Quiz(
        level="warm-up",
        section="Learning curves",
        question="A net for ten classes starts with a cross-entropy of 40. What do you check?",
        hints=["What would a net score that gave every class the same probability?"],
        right=(
            "The size of the inputs and of the starting weights",
            r"Guessing costs $\ln 10 \approx 2.3$. A loss of 40 needs huge scores.",
        ),
        wrong=[
            ("The learning rate", "No update has been made, so the rate has played no part."),
            ("Whether it has overfitted", "It has not seen the data yet."),
            ("Nothing: an untrained net is bad", "It should be ignorant, not sure and wrong."),
        ],
    ),
    Quiz(
        level="core",
        section="Learning curves",
        question="Training and validation loss level off together, and high. What may help?",
        hints=["Is the trouble the gap between the curves, or the training loss itself?"],
        right=("More hidden units", "The net cannot even fit its training data: it underfits."),
        wrong=[
            (
                "Dropout",
                "That narrows a gap, at the cost of a higher training loss. There is no gap.",
            ),
            ("More training samples", "The net already does as well on new samples as on its own."),
            (
                "Early stopping",
                "The validation loss has not risen, so no earlier epoch was better.",
            ),
        ],
    ),
    Quiz(
        level="core",
        section="Dead relus",
        question="Half of your relus have died. You lower the rate and go on. What happens?",
        hints=["What is the gradient of a dead unit's weights?"],
        right=(
            "They stay dead",
            "No gradient reaches them, at any rate. Start again from new weights.",
        ),
        wrong=[
            ("They slowly come back", "Any rate times a zero gradient is zero."),
            (
                "They come back if you switch to Adam",
                "Adam rescales a gradient. It needs one first.",
            ),
        ],
    ),
    Quiz(
        level="core",
        section="Closing the gap",
        question="Which of these is a bad way to enlarge a training set of digits?",
        hints=["A changed image keeps its label. Is that label still true?"],
        right=("Turning images upside down", "A 6 becomes a 9, but is still labelled 6."),
        wrong=[
            ("Shifting them by a pixel", "The digit is the same, and new digits vary in this way."),
            ("Tilting them by a few degrees", "Handwriting slants, and the label stays true."),
            ("Thickening their strokes a little", "So would another pen."),
        ],
    ),
]
