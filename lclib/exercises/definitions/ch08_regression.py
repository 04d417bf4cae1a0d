"""Chapter 8: regression and overfitting."""

import numpy as np

from lclib.exercises import Array, Cases, Coding, Mistake, Paper, Quiz, Rng, draws
from lclib.exercises.definitions.drills.ch08 import DRILLS

BROADCAST = "Shapes `(n,)` and `(n, 1)` broadcast to `(n, n)`: every output meets every target."


def r_squared(y: Array, t: Array) -> float:
    """Return R² for the outputs y (n,) and the targets t (n,)."""
    left_over = np.sum((y - t) ** 2)
    spread = np.sum((t - t.mean()) ** 2)
    return 1 - left_over / spread


def r_squared_cases(rng: Rng) -> Cases:
    y, t = np.array([0.5, 3.0, 5.5]), np.array([1.0, 2.0, 6.0])  # the chapter's three points
    yield y, t
    yield t.copy(), t  # a perfect fit
    yield t + 20, t  # the right shape at the wrong height
    yield y / 1e9, t / 1e9  # the units must cancel
    yield np.array([90.0, -90.0]), np.array([0.0, 1.0])  # far worse than the level line
    for _ in range(draws.DRAWS):
        n, unit = draws.size(rng, 2, 8, long=120), draws.unit(rng)
        t = draws.numbers(rng, n, unit=unit)
        if np.ptp(t) > unit / 10:
            noise = unit * float(draws.positive(rng)) / 5
            yield draws.rounded(t + draws.real(rng, n, unit=noise)), t
    yield np.full(3, 2.0), np.array([1.0, 2.0, 6.0])  # a level line, but not the best


def weighted_ridge(X: Array, t: Array, c: Array, lam: float) -> tuple[Array, float]:
    """Return (w, b) for ridge regression in which sample i counts c[i] times.

    X is (n, d), with no column of ones. t and c are (n,), and w is (d,).
    """
    n, d = X.shape
    Phi = np.column_stack([np.ones(n), X])
    root = np.sqrt(c)
    extra = np.sqrt(lam) * np.eye(d + 1)[1:]
    rows = np.vstack([root[:, None] * Phi, extra])
    targets = np.concatenate([root * t, np.zeros(len(extra))])
    theta = np.linalg.lstsq(rows, targets)[0]
    w, b = theta[1:], theta[0]
    return w, b


def _table(rng: Rng, n: int, d: int) -> tuple[Array, Array]:
    """Well-conditioned features that are not centred, and targets that follow the first two."""
    X = (rng.uniform(0, 1, (n, d)) + 3 * np.eye(n, d)).round(1)
    return X, (2 + 2 * X[:, 0] - 3 * X[:, 1] + rng.normal(0, 0.5, n)).round(1)


def weighted_ridge_cases(rng: Rng) -> Cases:
    X, t, c = np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 2.0, 6.0]), np.array([1.0, 2.0, 1.0])
    yield X, t, c, 0.0
    yield X, t, c / 1e6, 1e-6  # only the ratios of c and λ matter
    for n, d, lam in [(5, 2, 0.0), (5, 3, 0.5), (6, 2, 10.0)]:
        X, t = _table(rng, n, d)
        yield X, t, rng.uniform(1.5, 4, n).round(1), lam
    yield X, t, np.arange(6.0) % 3, 1.0  # some samples do not count at all
    for i in range(draws.DRAWS):
        d, unit = draws.size(rng, most=4), rng.choice([1, 1, 0.001, 100])
        lam = float(draws.rounded(unit**2 * draws.decay(rng)))
        # With a penalty, two samples will do. Not at first, where leaving it out must give a fit.
        least = 2 if lam and i > 10 else d + 3
        n = draws.size(rng, least, least + 5, long=40)
        c = draws.positive(rng, n)
        c[least:] *= rng.random(n - least) < 0.8
        X, t = draws.real(rng, n, d, unit=unit), draws.real(rng, n, unit=draws.unit(rng))
        yield X, t, rng.permutation(c), lam


def lasso_sweep(w: Array, X: Array, t: Array, lam: float) -> Array:
    """Return the new weights (d,) after one sweep that starts from w (d,).

    X is (n, d), with no column all zero, and t is (n,). There is no bias.
    """
    new = w.copy()
    for j in range(len(w)):
        column = X[:, j]
        rest = t - X @ new + column * new[j]  # what weight j has to explain
        pull = column @ rest
        shrunk = np.sign(pull) * max(abs(pull) - lam, 0)
        new[j] = shrunk / (column @ column)
    return new


def lasso_sweep_cases(rng: Rng) -> Cases:
    X, t = np.array([[1.0, 1.0], [1.0, 0.0], [0.0, -1.0]]), np.array([3.0, 2.0, 4.0])
    yield np.zeros(2), X, t, 1.0
    yield np.array([1.0, -2.0]), np.array([[1.0, 1.0], [1.0, -1.0]]), t[:2], 0.5  # a sum of 0
    for n, d, lam in [(4, 2, 0.0), (3, 3, 0.5), (6, 3, 4.0)]:
        X, t = _table(rng, n, d)
        yield rng.uniform(0.5, 1.5, d).round(1), X, t, lam
    yield np.ones(3), X, t, 1000.0  # every weight is switched off
    for _ in range(draws.DRAWS):
        n = draws.size(rng, long=30)
        d = draws.size(rng, most=4, long=15 * (n < 30))
        unit, height = draws.unit(rng), draws.unit(rng)
        X, t = draws.numbers(rng, n, d, unit=unit), draws.numbers(rng, n, unit=height)
        X[0, ~X.any(axis=0)] = 1  # no column is all zero
        w = draws.numbers(rng, d, unit=height / unit) * (rng.random(d) < 0.8)
        yield w, X, t, float(draws.rounded(unit * height * draws.decay(rng)))


EXERCISES = [
    *DRILLS,
    Coding(
        r_squared,
        title="A score without units",
        level="warm-up",
        points=2,
        statement=r"""
            Is a mean squared error of 3 good? That depends on the units of $t$. The score $R^2$
            compares a model with the level line at the mean of the targets: it is 1, minus the
            ratio of the model's squared error to that line's. Write `r_squared`. You may assume
            that the targets are not all equal.
        """,
        hints=["A perfect fit scores 1, and the level line 0. What does a worse model score?"],
        explanation=r"""
            With $\bar t$ for the mean target,

            $$
            R^2 = 1 - \frac{\sum_i (y_i - t_i)^2}{\sum_i (t_i - \bar t)^2}.
            $$

            The units cancel, and so would a $1/n$ above and below. For the chapter's three points
            it is $1 - 1.5/14 \approx 0.89$. Despite its name, $R^2$ is negative for a model that
            does worse than the level line, as an overfitted one can on new data.
        """,
        cases=r_squared_cases,
        shortcuts=[],
        mistakes=[
            Mistake(
                "This is the share of the error that is left. R² is 1 minus that.",
                {"1 - left_over": "left_over"},
            ),
            Mistake(
                "The level line is at the mean of the targets, not at zero.",
                {"(t - t.mean())": "t"},
            ),
            Mistake(
                "You measure the spread of the outputs. The level line is judged on the targets.",
                {"(t - t.mean())": "(y - y.mean())"},
            ),
            Mistake(
                "You divide a sum by a mean. Use 1/n in both places, or in neither.",
                {"np.sum((t - t.mean()) ** 2)": "t.var()"},
            ),
            Mistake(
                "You divide a mean by a sum. Use 1/n in both places, or in neither.",
                {"np.sum((y - t) ** 2)": "np.mean((y - t) ** 2)"},
            ),
            Mistake(
                "A score below 0 is possible: the model is worse than the level line. Keep it.",
                {"1 - left_over / spread": "max(0, 1 - left_over / spread)"},
            ),
            Mistake(
                "This is the squared correlation, which forgives outputs that are all too high.",
                {"1 - left_over / spread": "np.corrcoef(y, t)[0, 1] ** 2"},
            ),
            *(
                Mistake(
                    "A small constant in the denominator makes the score depend on the units. The "
                    "targets are not all equal, so you need none.",
                    {"/ spread": f"/ (spread + 1e-{digits})"},
                )
                for digits in (8, 10, 12)
            ),
            Mistake(
                BROADCAST,
                {"(y - t)": "(y[:, None] - t)"},
            ),
            Mistake(
                BROADCAST,
                {"np.sum((y - t)": "np.mean((y[:, None] - t)", "np.sum((t": "np.mean((t"},
            ),
        ],
    ),
    Paper(
        name="line-through-means",
        title="The line through the means",
        level="warm-up",
        statement=r"""
            Show that the ridge line $y = wx + b$ passes through the point $(\bar x, \bar t)$ of the
            two means, whatever $\lambda$ is. Then find $w$, and check it on the chapter's three
            points with $\lambda = 0$ and $\lambda = 3$.
        """,
        hints=[r"Set $\partial E / \partial b = 0$ first, and use it to remove $b$ from $E$."],
        solution=r"""
            The penalty does not involve $b$, so
            $\partial E / \partial b = \sum_i (w x_i + b - t_i)$. This vanishes when
            $w \bar x + b = \bar t$, which is the claim. The residuals are then
            $w (x_i - \bar x) - (t_i - \bar t)$, and $\partial E / \partial w = 0$ gives

            $$
            w = \frac{\sum_i (x_i - \bar x)(t_i - \bar t)}{\sum_i (x_i - \bar x)^2 + \lambda}.
            $$

            The three points have $\bar x = 1$ and $\bar t = 3$, so $w = 5 / (2 + \lambda)$. That is
            2.5 for $\lambda = 0$, and 1 for $\lambda = 3$. The line pivots about the means.
        """,
    ),
    Coding(
        weighted_ridge,
        title="Samples that count for more",
        level="core",
        points=4,
        statement=r"""
            Some measurements deserve more trust than others. Give sample $i$ an importance
            $c_i \ge 0$, and with $y_i = \mathbf{w}^\top \mathbf{x}_i + b$ minimise

            $$
            E = \frac12 \sum_i c_i (y_i - t_i)^2 + \frac{\lambda}{2} \|\mathbf{w}\|^2 .
            $$

            Write `weighted_ridge`, which returns the best $\mathbf{w}$ and $b$. You may assume that
            they are unique.
        """,
        hints=[
            r"Can you move $c_i$ inside the square, so that this becomes a problem you "
            r"have solved?",
            "The bias is the weight of a column of ones. Whatever you do to a row, do to its 1.",
        ],
        explanation=r"""
            Since $c_i r_i^2 = (\sqrt{c_i}\, r_i)^2$, multiply row $i$ of $\Phi$ and its target by
            $\sqrt{c_i}$, and solve an ordinary ridge problem. The rows of the penalty are not
            scaled. Equivalently, with the $c_i$ on the diagonal of a matrix $C$,

            $$
            (\Phi^\top C \Phi + \lambda D)\, \boldsymbol{\theta} = \Phi^\top C \mathbf{t}.
            $$

            An importance of 2 acts like a second copy of the sample, and 0 removes it.
        """,
        cases=weighted_ridge_cases,
        shortcuts=["lclib.regression.least_squares"],
        mistakes=[
            Mistake(
                "Scaling a row by c scales its squared residual by c². What should the factor be?",
                {"np.sqrt(c)": "c"},
            ),
            Mistake(
                "Every sample counts the same: `c` has no effect.", {"np.sqrt(c)": "np.ones(n)"}
            ),
            Mistake(
                "Your samples count √c times. In the normal equations, the factor is c itself.",
                {"np.sqrt(c)": "c**0.25"},
            ),
            Mistake(
                "The rows are weighted, but their targets are not.",
                {"root * t": "t"},
            ),
            Mistake(
                "The features are weighted, but the column of ones is not.",
                {"root[:, None] * Phi": "np.column_stack([np.ones(n), root[:, None] * X])"},
            ),
            Mistake(
                "The penalty is applied to the bias. Only `w` is decayed.",
                {"np.eye(d + 1)[1:]": "np.eye(d + 1)"},
            ),
            Mistake("The penalty is left out: `lam` has no effect.", {"np.sqrt(lam)": "0"}),
            Mistake(
                "The penalty is off by a factor of 2. Both terms of E have a ½, and both lose it.",
                {"np.sqrt(lam)": "np.sqrt(lam / 2)"},
            ),
            Mistake(
                "The penalty is off by a factor of 2. Both terms of E have a ½, and both lose it.",
                {"np.sqrt(lam)": "np.sqrt(2 * lam)"},
            ),
            Mistake(
                "The extra rows get squared, so your penalty has λ² in place of λ.",
                {"np.sqrt(lam)": "lam"},
            ),
            Mistake(
                "You average over the samples, which makes λ too strong. This E is a sum.",
                {"np.sqrt(c)": "np.sqrt(c / n)"},
            ),
            Mistake(
                "You average over the samples, which makes λ too strong. This E is a sum.",
                {"np.sqrt(c)": "np.sqrt(c / c.sum())"},
            ),
            Mistake(
                "The bias is taken from the wrong end of θ. Where is your column of ones?",
                {"theta[1:], theta[0]": "theta[:-1], theta[-1]"},
            ),
        ],
    ),
    Paper(
        name="conditioning-and-descent",
        title="Conditioning slows descent too",
        level="core",
        statement=r"""
            Minimise $E = \frac12 \|\Phi\boldsymbol{\theta} - \mathbf{t}\|^2$ by gradient descent
            with the rate $\epsilon$. Let $\Phi^\top\Phi$ have eigenvalues from $\mu_{\min} > 0$ to
            $\mu_{\max}$. For which rates does descent converge from every start? With
            $\epsilon = 1 / \mu_{\max}$, about how many steps does it take to shrink the slowest
            part of $\boldsymbol{\theta} - \boldsymbol{\theta}^*$ by a factor of $e$, for the
            chapter's degree-10 fit?
        """,
        hints=[
            r"Use the normal equations to write the gradient in terms of "
            r"$\boldsymbol{\theta} - \boldsymbol{\theta}^*$. Then follow one eigenvector."
        ],
        solution=r"""
            Let $\mathbf{u} = \boldsymbol{\theta} - \boldsymbol{\theta}^*$. Since
            $\Phi^\top\mathbf{t} = \Phi^\top\Phi\,\boldsymbol{\theta}^*$, the gradient is
            $\Phi^\top\Phi\,\mathbf{u}$, and a step is

            $$
            \mathbf{u} \leftarrow (I - \epsilon\, \Phi^\top\Phi)\, \mathbf{u}.
            $$

            The component along eigenvector $j$ is multiplied by $1 - \epsilon\mu_j$. All of them
            shrink exactly when $0 < \epsilon < 2 / \mu_{\max}$. With $\epsilon = 1 / \mu_{\max}$,
            the slowest factor is
            $1 - \mu_{\min} / \mu_{\max} \approx e^{-\mu_{\min} / \mu_{\max}}$, so it takes about
            $\mu_{\max} / \mu_{\min}$ steps. That is the condition number of $\Phi^\top\Phi$: about
            $10^{16}$.

            Descent from zero therefore never reaches the wild curve in practice. Like ridge,
            stopping early leaves out the directions with small eigenvalues.
        """,
    ),
    Coding(
        lasso_sweep,
        title="The lasso",
        level="challenge",
        points=5,
        statement=r"""
            Ridge makes weights small. The **lasso** charges for their absolute values, and makes
            many of them exactly zero:

            $$
            E = \frac12 \|X\mathbf{w} - \mathbf{t}\|^2 + \lambda \sum_j |w_j| .
            $$

            No formula gives all the weights at once, but you can find the best value of one while
            the others stay fixed. A *sweep* does that for the first weight, then the second, and so
            on to the last, always using the newest values of the others. Write `lasso_sweep`, which
            makes one sweep and returns a new array.
        """,
        hints=[
            r"As a function of $w_j$ alone, $E$ is a parabola plus $\lambda |w_j|$.",
            r"Set the derivative to zero supposing that $w_j > 0$, and again supposing that "
            r"$w_j < 0$. What if both answers contradict what you supposed?",
        ],
        explanation=r"""
            Let $\mathbf{c}$ be column $j$, let $\mathbf{u}$ be the targets less the contribution of
            all the *other* weights, and put $\rho = \mathbf{c}^\top\mathbf{u}$. Up to a constant,

            $$
            E = \tfrac12 \|\mathbf{c}\|^2 w_j^2 - \rho\, w_j + \lambda |w_j| .
            $$

            On the positive side the slope vanishes at $(\rho - \lambda) / \|\mathbf{c}\|^2$, which
            is positive only if $\rho > \lambda$. On the negative side it vanishes at
            $(\rho + \lambda) / \|\mathbf{c}\|^2$, which needs $\rho < -\lambda$. Otherwise $E$
            rises on both sides of the corner, and the best weight is exactly 0. A feature must pull
            harder than $\lambda$ to get any weight at all. Repeated sweeps converge to the minimum.
        """,
        cases=lasso_sweep_cases,
        shortcuts=[],
        mistakes=[
            Mistake(
                "Every weight is computed from the old `w`. Use each new weight straight away.",
                {"X @ new": "X @ w"},
            ),
            Mistake("The sweep starts from zero. Start from `w`.", {"w.copy()": "0 * w"}),
            Mistake(
                "Weight j's own contribution is still subtracted from the targets. Put it back.",
                {" + column * new[j]": ""},
            ),
            Mistake(
                "The penalty pushes a weak weight past zero. It should stop there.",
                {"max(abs(pull) - lam, 0)": "(abs(pull) - lam)"},
            ),
            Mistake(
                "A weight can be negative too. Treat the two signs alike.",
                {"np.sign(pull) * max(abs(pull) - lam, 0)": "max(pull - lam, 0)"},
            ),
            Mistake(
                "The columns do not have unit length. The parabola's curvature is missing.",
                {" / (column @ column)": ""},
            ),
            Mistake(
                "You shrink the weight itself by λ. Shrink before dividing by the curvature.",
                {"- lam,": "- lam * (column @ column),"},
            ),
            Mistake("The penalty is left out: `lam` has no effect.", {" - lam,": ","}),
            Mistake(
                "The penalty is off by a factor of 2. Only the squared error has a ½.",
                {"- lam,": "- lam / 2,"},
            ),
            Mistake(
                "The penalty is off by a factor of 2. Only the squared error has a ½.",
                {"- lam,": "- 2 * lam,"},
            ),
            Mistake(
                "You average over the samples, which makes λ too strong. This E is a sum.",
                {"- lam,": "- len(X) * lam,"},
            ),
            Mistake(
                "This is ridge's update, which never gives an exact zero. The penalty is λ|w|.",
                {"shrunk / (column @ column)": "pull / (column @ column + lam)"},
            ),
        ],
    ),
    Quiz(
        level="warm-up",
        section="Underfitting and overfitting",
        question="A fit has a training error of 0.30 and a test error of 0.31. The noise alone "
        "would give 0.06. What is most likely to help?",
        hints=["Does the model do well even on the points that it has seen?"],
        right=(
            "A higher degree, or a smaller $\\lambda$",
            "Both errors are far above the noise, so the model underfits and needs more capacity.",
        ),
        wrong=[
            (
                "More training points",
                "They close a gap between the errors, and there is hardly one.",
            ),
            ("A larger $\\lambda$", "That stiffens a model that is already too stiff."),
            ("More test points", "They measure the error more exactly, and do not change the fit."),
        ],
    ),
    Quiz(
        level="core",
        section="Ridge regression, or L2 regularisation",
        question="You change an input from metres to millimetres, and refit a line with the same "
        "$\\lambda > 0$. What happens?",
        hints=["What weight would give the same outputs as before, and what would it cost?"],
        right=(
            "The penalty almost stops mattering",
            "The same line needs a weight 1,000 times smaller, which costs a million times less.",
        ),
        wrong=[
            (
                "The predictions stay the same",
                "That is so for plain least squares, at $\\lambda = 0$.",
            ),
            (
                "The line becomes almost level",
                "Larger inputs need smaller weights, which are cheap.",
            ),
        ],
    ),
    Quiz(
        level="core",
        section="Conditioning: when the formula fails",
        question="$\\Phi$ has a condition number of $10^6$. About how many of your 16 digits can "
        "you rely on after solving the normal equations?",
        hints=["Which matrix do the normal equations ask you to invert?"],
        right=("4", "$\\Phi^\\top\\Phi$ has a condition number of $10^{12}$, which can cost 12."),
        wrong=[
            ("10", "That is the loss for $\\Phi$ itself. Forming $\\Phi^\\top\\Phi$ doubles it."),
            (
                "All 16",
                "The formula is exact, but each operation rounds, and the errors are magnified.",
            ),
        ],
    ),
]
