"""Chapter 9: cross-validation."""

import numpy as np

from lclib.exercises import Array, Cases, Coding, Mistake, Paper, Quiz, Rng, draws
from lclib.exercises.definitions.drills.ch09 import DRILLS


def scale_without_leak(X: Array, held: Array) -> tuple[Array, Array]:
    """Return (Z_train, Z_held), the two parts of X after standardising.

    X is (n, d). held is (n,), and is True for the rows that are held out.
    """
    train, rest = X[~held], X[held]
    mean = train.mean(axis=0)
    std = train.std(axis=0)
    std = np.where(std == 0, 1, std)
    Z_train = (train - mean) / std
    Z_held = (rest - mean) / std
    return Z_train, Z_held


def scale_without_leak_cases(rng: Rng) -> Cases:
    X, held = np.array([[1.0], [10.0], [5.0], [4.0]]), np.array([False, True, False, True])
    yield X, held
    yield X / 1e9, held  # a small deviation is not 0
    yield X + 10000, held  # nor is one that is small beside the mean
    for n, d, out in [(5, 2, 2), (6, 3, 3)]:
        X = (rng.normal(size=(n, d)) * 3 + 2 * np.arange(d)).round(2)
        held = rng.permutation(n) < out
        yield X, held
    yield X + 1000 * held[:, None], held  # only the held-out rows have moved
    yield np.column_stack([X[:, 0], np.where(held, X[:, 1], 2.0)]), held  # constant in training
    for _ in range(draws.DRAWS):
        n, d = draws.size(rng, 2, 7, long=30), draws.size(rng, most=3)
        columns = [draws.numbers(rng, n, unit=draws.unit(rng)) for _ in range(d)]
        yield np.column_stack(columns), draws.every_class(rng, n, 2) == 1


def one_standard_error(lambdas: Array, errors: Array) -> float:
    """Return the λ that the one-standard-error rule chooses.

    lambdas is (G,), in any order. errors is (G, k): a row for each λ, and a
    column for each fold.
    """
    k = errors.shape[1]
    means = errors.mean(axis=1)
    best = means.argmin()
    spread = errors[best].std(ddof=1) / np.sqrt(k)
    good_enough = means <= means[best] + spread
    return lambdas[good_enough].max()


def one_standard_error_cases(rng: Rng) -> Cases:
    # The best row has mean 2 and standard error 1.
    yield np.array([0.01, 0.1, 1.0, 10.0]), np.array([[4, 5], [1, 3], [2.7, 2.9], [3.1, 3.3]])
    # The second row is on the limit. With four folds, even the square roots are exact.
    lambdas, errors = np.array([0.1, 1.0, 10.0]), np.array([[1.0, 1, 1, 5], [3] * 4, [4] * 4])
    yield lambdas, errors
    yield lambdas, 2.0**18 + np.array([[0, 0, 0, 12], [1, 1, 1, 5], [4] * 4])  # near ties
    yield lambdas, np.array([[0.5, 0.5], [0.25, 0.25], [0.25, 0.5]])  # a standard error of 0
    # The stiffest is acceptable, though one between it and the best is not.
    yield np.array([0.1, 1.0, 10.0, 100.0]), np.array([[0.9, 1.1], [2, 2], [1.05, 1.05], [3, 4]])
    errors = np.array([[1.0, 3.0], [3.01, 3.01], [2.99, 2.99], [8.0, 9.0]])  # just over, just under
    yield np.array([2.0, 4.0, 3.0, 0.0]), errors
    for _ in range(draws.DRAWS):
        G, k = draws.size(rng, long=20), draws.size(rng, 2)
        errors = rng.uniform(-1, 1, (G, k)) * rng.uniform(0.2, 1, (G, 1))
        errors += 2 - errors.mean(axis=1, keepdims=True)
        # The other means lie up to two of the best row's standard errors above its mean.
        errors[1:] += rng.uniform(0.1, 2, (G - 1, 1)) * errors[0].std(ddof=1) / np.sqrt(k)
        lambdas = draws.rounded(draws.unit(rng) * draws.positive(rng, G) ** 2)
        yield lambdas, draws.rounded(draws.unit(rng) * rng.permutation(errors))


def leave_one_out(X: Array, t: Array, lam: float) -> tuple[Array, Array]:
    """Return (residuals, leverage) for ridge regression, both (n,).

    X is (n, d), with no column of ones, and t is (n,).
    """
    n, d = X.shape
    Phi = np.column_stack([np.ones(n), X])
    extra = np.sqrt(lam) * np.eye(d + 1)[1:]
    S = Phi @ np.linalg.pinv(np.vstack([Phi, extra]))[:, :n]  # y = S t
    leverage = np.diag(S)
    residuals = (S @ t - t) / (1 - leverage)
    return residuals, leverage


def leave_one_out_cases(rng: Rng) -> Cases:
    yield np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 2.0, 6.0]), 0.0
    yield np.array([[0.0], [1.0], [8.0]]), np.array([1.0, -1.0, 0.0]), 0.0  # a leverage near 1
    for n, d, lam in [(6, 1, 0.0), (6, 3, 0.5), (5, 2, 10.0)]:
        yield rng.normal(0.4, 1, (n, d)).round(2), rng.normal(3, 1, n).round(1), lam
    for i in range(draws.DRAWS):
        d, unit, lam = draws.size(rng, most=3), rng.choice([1, 1, 0.001, 100]), draws.decay(rng)
        # Few samples need a strong penalty. None come first, where leaving it out must give a fit.
        least = 3 if lam > 1 and i > 10 else d + 4
        n = draws.size(rng, least, least + 1, long=20)
        X, t = draws.real(rng, n, d, unit=unit), draws.real(rng, n, unit=draws.unit(rng))
        yield X, t, float(draws.rounded(unit**2 * lam))
    yield draws.real(rng, 3, 5), draws.real(rng, 3), 10.0  # more features than samples


EXERCISES = [
    *DRILLS,
    Coding(
        scale_without_leak,
        title="Scaling without a leak",
        level="warm-up",
        points=3,
        statement=r"""
            To standardise a feature, subtract its mean and divide by its standard deviation. Write
            `scale_without_leak`, which splits `X` by the mask `held` and standardises both parts,
            in such a way that no held-out row has any effect on another row's result. A model
            trained on the first part must be able to use the second.

            Keep the rows in their order. Use NumPy's default standard deviation, which divides by
            the number of rows. Where that is 0, divide by 1 instead.
        """,
        hints=[
            "Which rows would you have on the day that you train the model?",
            "Should a height of 180 cm become the same number in both parts?",
        ],
        explanation=r"""
            The means and standard deviations are parameters like any others: learn them from the
            training rows, then apply them unchanged. The held-out part will not have a mean of
            exactly 0, and that is as it should be. To test any preparation for a leak, change the
            held-out rows wildly and see whether the training part moves.
        """,
        cases=scale_without_leak_cases,
        shortcuts=["lclib.standardise"],
        mistakes=[
            Mistake(
                "The scaler is fitted before the split, so the result moves with the "
                "held-out rows.",
                {"train.mean(": "X.mean(", "train.std(": "X.std("},
            ),
            Mistake("The mean leaks: it includes the held-out rows.", {"train.mean(": "X.mean("}),
            Mistake(
                "The standard deviation leaks: it includes the held-out rows.",
                {"train.std(": "X.std("},
            ),
            Mistake(
                "The held-out rows are scaled by their own statistics, so one value means "
                "different "
                "things in the two parts.",
                {
                    "(rest - mean) / std": "(rest - rest.mean(0)) / "
                    "np.where(rest.std(0) == 0, 1, rest.std(0))"
                },
            ),
            Mistake(
                "The held-out rows are left as they were. The model expects them scaled too.",
                {"(rest - mean) / std": "rest"},
            ),
            Mistake(
                "The parts are swapped. `held` is True for the rows that are not trained on.",
                {"X[~held], X[held]": "X[held], X[~held]"},
            ),
            Mistake(
                "One mean and one deviation serve all the features. Each column needs its own.",
                {"mean(axis=0)": "mean()", "std(axis=0)": "std()"},
            ),
            Mistake(
                "You divide by the variance. Take its square root.", {"train.std(": "train.var("}
            ),
            Mistake(
                "Your standard deviation divides by one less than the number of rows.",
                {"std(axis=0)": "std(axis=0, ddof=1)"},
            ),
            Mistake(
                "A feature that is constant in training makes you divide by 0. Divide it by 1.",
                {"np.where(std == 0, 1, std)": "std"},
            ),
            Mistake(
                "You take a small deviation for 0, but a feature may just be in small units.",
                {"std == 0": "np.isclose(std, 0)"},
            ),
            Mistake(
                "You add a small constant to the deviation. Divide by 1 where it is 0, and "
                "leave it alone elsewhere.",
                {"np.where(std == 0, 1, std)": "std + 1e-8"},
            ),
        ],
    ),
    Paper(
        name="two-equal-candidates",
        title="Two equal candidates",
        level="warm-up",
        statement=r"""
            Two classifiers each have a true error rate of $\frac12$, and they make their mistakes
            independently. You score both on a test set of two samples, and report the lower error
            rate. What do you report on average? What if there are $G$ such classifiers?
        """,
        hints=["The lowest count of mistakes is at least 1 only if every count is at least 1."],
        solution=r"""
            One classifier makes at least one mistake with probability $\frac34$, and two with
            probability $\frac14$. All $G$ do so with probabilities $(\frac34)^G$ and $(\frac14)^G$.
            The average of a count that is 0, 1 or 2 is the sum of these two probabilities, and the
            rate is half the count:

            $$
            \tfrac12 \left[ (\tfrac34)^G + (\tfrac14)^G \right].
            $$

            This is $\frac12$ for $G = 1$, as it should be, and $\frac{5}{16}$ for $G = 2$. It tends
            to 0 as $G$ grows, while the winner's true error rate stays at $\frac12$.
        """,
    ),
    Coding(
        one_standard_error,
        title="The simplest model that is good enough",
        level="core",
        points=3,
        statement=r"""
            When several values of $\lambda$ score about the same, it is prudent to take the one
            that gives the stiffest model. The **one-standard-error rule** finds the $\lambda$
            whose folds have the lowest mean error, and the standard error of that mean. It then
            accepts every $\lambda$ whose mean exceeds the lowest by no more than that, and takes
            the stiffest of them.

            Write `one_standard_error`. For the standard deviation of the $k$ folds, divide the sum
            of squares by $k - 1$. You may assume that there is no tie for the lowest mean.
        """,
        hints=[
            "Chapter 9 says how to get a standard error from a standard deviation.",
            "Look up the argument `ddof` of `np.std`, and don't assume that `lambdas` is sorted.",
        ],
        explanation=r"""
            There is one limit for all the rows: the lowest mean, plus that row's standard deviation
            over $\sqrt{k}$. A mask picks the rows within it, and the largest $\lambda$ is the
            stiffest. In the explorer, this is the rightmost point of the curve that is no higher
            than the top of the band at the ring.
        """,
        cases=one_standard_error_cases,
        shortcuts=[],
        atol=0,
        mistakes=[
            Mistake(
                "This is just the λ with the lowest mean. A stiffer one may be good enough.",
                {"lambdas[good_enough].max()": "lambdas[best]"},
            ),
            Mistake(
                "The stiffest model has the largest λ, not the smallest.", {".max()": ".min()"}
            ),
            Mistake(
                "You take the last acceptable row, but `lambdas` need not be sorted.",
                {".max()": "[-1]"},
            ),
            Mistake(
                "This allows one standard deviation. The mean of k folds varies less than "
                "one fold.",
                {" / np.sqrt(k)": ""},
            ),
            Mistake("The standard error divides by √k, not by k.", {"np.sqrt(k)": "k"}),
            Mistake(
                "You count the candidates where you need k. The folds are the columns.",
                {"errors.shape[1]": "len(errors)"},
            ),
            Mistake("Your standard deviation divides by k. Use k − 1.", {"ddof=1": ""}),
            Mistake(
                "Each row is allowed its own standard error. Use the best row's for all of them.",
                {"errors[best].std(": "errors.std(axis=1, "},
            ),
            Mistake("A mean that lies exactly on the limit is acceptable too.", {"<=": "<"}),
            Mistake(
                "You stop at the first λ that is over the limit, but a stiffer one may be under "
                "it again. Look at every row.",
                {
                    "    return lambdas": "    stiffer = lambdas > lambdas[best]\n"
                    "    over = lambdas[stiffer & ~good_enough]\n"
                    "    good_enough &= lambdas < over.min(initial=np.inf)\n"
                    "    return lambdas"
                },
            ),
        ],
    ),
    Paper(
        name="leave-one-out-formula",
        title="Leaving one out, without refitting",
        level="challenge",
        statement=r"""
            The outputs of ridge regression at its training inputs are linear in the targets:
            $\mathbf{y} = S\mathbf{t}$, for a matrix $S$ that does not depend on $\mathbf{t}$. Let
            $\tilde y_i$ be the output at $\mathbf{x}_i$ of the model trained without sample $i$,
            with the same $\lambda$. Assume that the fits are unique. Show that

            $$
            \tilde y_i - t_i = \frac{y_i - t_i}{1 - S_{ii}} .
            $$
        """,
        hints=[
            r"Put sample $i$ back, but with $\tilde y_i$ as its target. Does the best fit change?"
        ],
        solution=r"""
            The model trained without sample $i$ minimises the penalty plus the other squared
            errors. Add sample $i$ with the target $\tilde y_i$. The new term is never negative, and
            is zero for this very model, so it is still the minimum. Its outputs are therefore $S$
            times the altered targets, which differ from $\mathbf{t}$ only in place $i$:

            $$
            \tilde y_i = y_i + S_{ii} (\tilde y_i - t_i).
            $$

            Subtract $t_i$ from both sides, collect the terms in $\tilde y_i - t_i$, and divide by
            $1 - S_{ii}$. The argument needs $E$ to be a sum: with a mean, removing a sample would
            change the strength of the penalty.
        """,
    ),
    Coding(
        leave_one_out,
        title="Leave-one-out for the price of one fit",
        level="challenge",
        points=5,
        statement=r"""
            Ridge regression minimises half the *sum* of squared residuals, plus
            $\frac{\lambda}{2}\|\mathbf{w}\|^2$, with a free bias. Its outputs at the training
            inputs are $\mathbf{y} = S\mathbf{t}$, for a matrix $S$ that you must find. The diagonal
            entries are called **leverages**: they say how hard each target pulls on its own output.
            If sample $i$ is left out of training, its residual becomes
            $(y_i - t_i) / (1 - S_{ii})$.

            Write `leave_one_out`, which returns these $n$ residuals and the $n$ leverages. With
            that formula, one fit does the work of $n$.
        """,
        hints=[
            r"Solve the normal equations for $\boldsymbol{\theta}$ in symbols, and put the result "
            r"into $\mathbf{y} = \Phi\boldsymbol{\theta}$. What multiplies $\mathbf{t}$?",
            "Test yourself: delete one row, fit the rest, and predict it.",
        ],
        explanation=r"""
            From the normal equations,

            $$
            S = \Phi\, (\Phi^\top\Phi + \lambda D)^{-1} \Phi^\top .
            $$

            The code avoids $\Phi^\top\Phi$ by appending the penalty's rows. The pseudo-inverse
            `pinv` is the matrix that takes targets to their least-squares solution, and only its
            first $n$ columns matter, since the other targets are zero.

            For the three points of chapter 8, the leverages are $\frac56, \frac13, \frac56$. They
            turn the residuals $-0.5, 1, -0.5$ into $-3, 1.5, -3$. The end points pull the line
            towards themselves, and so their training errors are the most flattering.
        """,
        cases=leave_one_out_cases,
        shortcuts=[],
        mistakes=[
            Mistake(
                "These are the training residuals. Each sample is still helping to predict itself.",
                {" / (1 - leverage)": ""},
            ),
            Mistake(
                "You multiply by 1 − leverage. Leaving a sample out makes its residual larger.",
                {"/ (1 - leverage)": "* (1 - leverage)"},
            ),
            Mistake(
                "You use the mean leverage for every sample. Each has its own.",
                {"(1 - leverage)": "(1 - leverage.mean())"},
            ),
            Mistake(
                "The model has no bias. `X` comes without a column of ones.",
                {"np.column_stack([np.ones(n), X])": "X", "np.eye(d + 1)[1:]": "np.eye(d)"},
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
                {"np.sqrt(lam)": "np.sqrt(n * lam)"},
            ),
        ],
    ),
    Quiz(
        level="warm-up",
        section="Choosing λ",
        question="Five-fold cross-validation has chosen $\\lambda$. Which model do you deliver?",
        hints=["What did the folds score: one model, or a recipe?"],
        right=(
            "A new one, trained with that $\\lambda$ on all five folds",
            "The folds scored the recipe. The final model should use all the data but the "
            "test set.",
        ),
        wrong=[
            (
                "The one of the five with the lowest validation error",
                "It probably had the easiest fold, and it has seen only four fifths of the data.",
            ),
            (
                "The one of the five with the lowest test error",
                "That uses the test set to choose, so its score would be flattered.",
            ),
        ],
    ),
    Quiz(
        level="core",
        section="Training, validation and test sets",
        question="You train for 100 epochs, measure the test error after each, and report the "
        "lowest. What is wrong?",
        hints=["How many candidates were there, and which data picked the winner?"],
        right=(
            "The test set chose a hyperparameter",
            "The number of epochs is one. Choose it on a validation set, then test once.",
        ),
        wrong=[
            (
                "Nothing, since no gradient came from the test set",
                "Picking the best of 100 also fits the test set, with no gradient needed.",
            ),
            (
                "The report is too pessimistic",
                "The lowest of many noisy measurements errs on the hopeful side.",
            ),
        ],
    ),
    Quiz(
        level="core",
        section="Data leakage",
        question="You have 20 photographs of each of 50 people, and want to detect smiles on "
        "strangers. How should you make the folds?",
        hints=["How will the future photographs differ from the ones that you have?"],
        right=(
            "Put all of a person's photographs in the same fold",
            "Each run is then scored on faces that it has never seen, as it will be in use.",
        ),
        wrong=[
            (
                "Shuffle all 1,000 photographs",
                "Nearly every held-out face would also be in the training set.",
            ),
            (
                "Spread each person's photographs evenly over the folds",
                "That measures how well the model does on people whom it knows.",
            ),
            (
                "Leave out one photograph at a time",
                "The other 19 of that person stay in training, so the leak is at its largest.",
            ),
        ],
    ),
]
