"""Drills for chapter 9: cross-validation."""

from typing import Any

import numpy as np

from lclib.exercises import Array, Drill, Mistake, Rng, Step

LAMBDAS = np.array([0.001, 0.01, 0.1, 1])


def cost_of_a_search(samples: int, test: int, k: int, degrees: int, decays: int) -> tuple[Any, ...]:
    n = samples - test
    fold = n / k
    trained = fold * (k - 1)
    G = degrees * decays
    fits = G * k + 1
    last = fold * k
    return fold, trained, G, fits, last


def a_search(rng: Rng) -> dict[str, Any]:
    k = rng.choice([4, 5, 6, 8, 10])
    n, test = 10 * k * rng.integers(5, 16), 10 * k * rng.integers(1, 5)
    degrees, decays = rng.choice(np.arange(3, 9), 2, replace=False)
    return {"samples": n + test, "test": test, "k": k, "degrees": degrees, "decays": decays}


def choice_from_folds(errors: Array) -> tuple[Any, ...]:
    means = errors.mean(axis=1)
    lam = LAMBDAS[means.argmin()]
    row = LAMBDAS.tolist().index(lam)
    gaps = errors[row] - means[row]
    spread = np.sqrt(gaps @ gaps / 3)
    standard_error = spread / np.sqrt(4)
    return means, lam, spread, standard_error


def table_of_folds(rng: Rng) -> dict[str, Any] | None:
    """The means are whole, and rise on both sides of the best. A loser has the best single fold.

    No slip leads to a tie, or to a row whose folds are all alike.
    """
    best, rise = rng.choice(4, p=[0.15, 0.35, 0.35, 0.15]), rng.integers(1, 3, 4).cumsum()
    means = rng.integers(8, 16) + abs(rise - rise[best])
    gaps = rng.integers(-2, 3, 4) + rng.integers(-2, 3, (4, 4))  # a hard fold is hard for all
    gaps[:, 3] = -gaps[:, :3].sum(axis=1)
    errors = means[:, None] + rng.permutation(gaps, axis=1)
    if abs(gaps).max() > 5 or errors[best].min() <= errors.min() or np.ptp(gaps[best]) < 3:
        return None
    lowest = np.sort([errors.min(axis=1), errors.sum(axis=0)])
    is_clear = (lowest[:, 0] < lowest[:, 1]).all() and np.ptp(errors, axis=1).all()
    return {"errors": errors} if is_clear else None


DRILLS = [
    Drill(
        cost_of_a_search,
        title="Folds and fits",
        level="warm-up",
        statement=r"""
            You have $<<samples>>$ samples, and lock $<<test>>$ of them away as the test set. A grid
            search tries $<<degrees>>$ degrees and $<<decays>>$ values of $\lambda$, by
            $<<k>>$-fold cross-validation. Then it trains the model that you will deliver. Count the
            samples and the fits, that last one included.
        """,
        hints=["The test set takes no part in any fit. Each candidate has a run for each fold."],
        draw=a_search,
        steps=[
            Step(
                "fold",
                "Samples in a fold",
                "|F_j|",
                "The folds share $<<samples>> - <<test>> = <<n>>$ samples, so each has "
                "$<<n>> / <<k>>$.",
            ),
            Step(
                "trained",
                "Samples in the folds that one run trains on",
                r"n_{\text{run}}",
                r"It trains on all the folds but one: $<<k - 1>> \cdot <<fold>>$.",
            ),
            Step(
                "G",
                "Candidates",
                "G",
                r"Each degree goes with each $\lambda$: $<<degrees>> \cdot <<decays>>$.",
            ),
            Step(
                "fits",
                "Fits in all",
                r"\text{fits}",
                r"Each candidate has $<<k>>$ runs, and the winner one more: "
                r"$<<G>> \cdot <<k>> + 1$.",
            ),
            Step(
                "last",
                "Samples that the delivered model trains on",
                r"n_{\text{final}}",
                r"It gets all the folds, and still none of the test set: $<<k>> \cdot <<fold>>$.",
            ),
        ],
        mistakes=[
            Mistake(
                "The test set is put aside before the folds are cut.", {"n / k": "samples / k"}
            ),
            Mistake(
                "One fold is held out of each run, to score it.", {"fold * (k - 1)": "fold * k"}
            ),
            Mistake(
                "A grid tries every pair of values, so its sizes multiply.",
                {"degrees * decays": "degrees + decays"},
            ),
            Mistake("The winner is trained once more, at the end.", {"G * k + 1": "G * k"}),
            Mistake(
                "Every fold has a turn at being held out, so there are as many runs as folds.",
                {"G * k + 1": "G * (k - 1) + 1"},
            ),
            Mistake(
                "The test set must stay unseen, or it cannot score the delivered model.",
                {"last = fold * k": "last = samples"},
            ),
            Mistake(
                "The choice has been made, so no fold need be held out any more.",
                {"last = fold * k": "last = trained"},
            ),
        ],
    ),
    Drill(
        choice_from_folds,
        title="A choice from a table of folds",
        level="core",
        statement=r"""
            Four values of $\lambda$ are scored on the same $k = 4$ folds, of equal size. Here $e_j$
            is the percentage of fold $j$ that is wrong when it is held out.

            $$
            \begin{array}{l|rrrr}
            \lambda & e_1 & e_2 & e_3 & e_4 \\ \hline
            <<r" \\ ".join(" & ".join(map(tex, [lam, *row]))
                           for lam, row in zip([0.001, 0.01, 0.1, 1], errors))>>
            \end{array}
            $$

            Choose $\lambda$ by the lowest cross-validation error, and find the rough standard error
            of its score. For a standard deviation, divide the sum of squares by $k - 1$. Keep to
            percentages: write 12 for 12%.
        """,
        hints=[r"The standard error of a mean of $k$ numbers is their deviation over $\sqrt{k}$."],
        draw=table_of_folds,
        steps=[
            Step(
                "means",
                "Cross-validation errors",
                r"E_{\text{CV}}",
                r"""
                Each is the mean of a row:

                $$
                <<lines(f"({total(row)}) / 4 = {tex(row.mean())}" for row in errors)>>
                $$
                """,
                columns=["0.001", "0.01", "0.1", "1"],
            ),
            Step(
                "lam",
                "The choice",
                r"\lambda",
                "The lowest mean is $<<means.min()>>$. The lowest single fold, "
                "$<<errors.min()>>$, decides nothing.",
            ),
            Step(
                "spread",
                "Standard deviation of its folds",
                r"\text{sd}",
                r"They differ from their mean by $<<gaps>>$, so it is "
                r"$\sqrt{(<<total(gaps**2)>>) / 3}$.",
                decimals=2,
            ),
            Step(
                "standard_error",
                "Standard error of its mean",
                r"\text{se}",
                r"Divide by $\sqrt{k}$: $<<spread>> / 2$.",
                decimals=2,
            ),
        ],
        mistakes=[
            Mistake(
                "These are the means of the folds. Average along the row of each λ.",
                {"axis=1": "axis=0"},
            ),
            Mistake(
                "That λ has the best single fold, which may be luck. Compare the means.",
                {"means.argmin()": "errors.min(axis=1).argmin()"},
            ),
            Mistake("Divide the sum of squares by k − 1, and not by k.", {"gaps / 3": "gaps / 4"}),
            Mistake(
                "That is the variance. Take its square root.",
                {"np.sqrt(gaps @ gaps / 3)": "gaps @ gaps / 3"},
            ),
            Mistake("Divide by the square root of k, and not by k.", {"np.sqrt(4)": "4"}),
        ],
    ),
]
