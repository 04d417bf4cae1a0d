"""Chapter 1: learning from examples."""

import numpy as np

from lclib.exercises import Array, Cases, Coding, Mistake, Paper, Quiz, Rng, draws
from lclib.exercises.definitions.drills.ch01 import DRILLS


def costly_risk(predicted: Array, labels: Array, cost: Array) -> float:
    """Return the mean loss, when answering y for the class t costs cost[t, y].

    predicted and labels are (n,) class numbers from 0 to k - 1, and cost is (k, k).
    """
    losses = cost[labels, predicted]  # (n,)
    return np.mean(losses)


def costly_risk_cases(rng: Rng) -> Cases:
    # By hand: two right answers, a false alarm and a miss.
    yield np.array([0, 1, 1, 0]), np.array([0, 1, 0, 1]), np.array([[0.0, 1.0], [9.0, 0.0]])
    yield np.array([0, 0, 1]), np.array([1, 1, 1]), np.array([[0.0, 2.0], [6.0, 0.0]])
    yield np.array([1, 1]), np.array([1, 0]), np.array([[0.0, 1.0], [9.0, 3.0]])  # right, at a cost
    yield np.arange(2), np.arange(2), 1 - np.eye(2)  # no mistakes
    for _ in range(draws.DRAWS):
        n, k = draws.size(rng, long=150), draws.size(rng, 2, 4, long=11)
        cost = draws.numbers(rng, k, k, unit=draws.unit(rng))  # a negative cost is a reward
        yield rng.integers(k, size=n), rng.integers(k, size=n), cost


def nearest_mean(X: Array, labels: Array, X_new: Array) -> tuple[Array, Array]:
    """Return (means, predicted): each class's mean, and the class of each new row.

    X is (n, d), labels is (n,) with every class from 0 to k - 1, and X_new is
    (m, d). means is (k, d) and predicted is (m,).
    """
    k = labels.max() + 1
    means = np.array([X[labels == j].mean(axis=0) for j in range(k)])
    gaps = X_new[:, None, :] - means  # (m, k, d)
    predicted = np.sum(gaps**2, axis=2).argmin(axis=1)
    return means, predicted


def untied_places(X: Array, x: Array) -> Array:
    """Each k for which it is clear which k rows are nearest to x."""
    r = np.sort(np.linalg.norm(X - x, axis=1))
    return 1 + np.flatnonzero(np.diff(r, append=np.inf) > r / 10_000)


def nearest_mean_cases(rng: Rng) -> Cases:
    X = np.array([[0.0, 0.0], [2.0, 0.0], [6.0, 2.0]])
    yield X, np.array([0, 0, 1]), np.array([[2.0, 1.0], [5.0, 0.0], [3.0, 3.0]])
    # The first mean is nearer in a straight line, and the second along the axes.
    yield np.array([[3.0, 3.0], [5.0, 0.0]]), np.array([0, 1]), np.zeros((1, 2))
    # The second mean is nearer, though it lies further out along its axis.
    yield np.array([[3.0, 3.0], [0.0, 4.0]]), np.array([0, 1]), np.zeros((1, 2))
    # Each point is only just nearer to one mean.
    yield np.array([[-(2.0**18)], [2.0**18]]), np.array([0, 1]), np.array([[0.25], [-0.25]])
    for _ in range(draws.DRAWS):
        d, k, unit = draws.size(rng, most=3, long=8), draws.size(rng, 2, 4), draws.unit(rng)
        n, m = draws.size(rng, k, 8, long=40), draws.size(rng, most=4, long=20)
        X, X_new = draws.real(rng, n, d, unit=unit), draws.real(rng, m, d, unit=unit)
        labels = draws.every_class(rng, n, k)
        means = np.array([X[labels == j].mean(axis=0) for j in range(k)])
        if all(1 in untied_places(means, x) for x in X_new):
            yield X, labels, X_new
    X = 10.0 * np.arange(120)[:, None]  # many samples, classes and new points
    yield X, np.arange(120) // 10, X + 1


def weighted_vote(X: Array, labels: Array, x: Array, k: int, n_classes: int) -> Array:
    """Return each class's share of the vote for x, in shape (n_classes,).

    X is (n, d), labels is (n,) with class numbers below n_classes, and x is (d,).
    """
    distances = np.linalg.norm(X - x, axis=1)
    nearest = np.argsort(distances)[:k]
    r = distances[nearest]
    weights = 1.0 * (r == 0) if r.min() == 0 else 1 / r
    votes = np.zeros(n_classes)
    np.add.at(votes, labels[nearest], weights)
    return votes / votes.sum()


def weighted_vote_cases(rng: Rng) -> Cases:
    X, labels = np.array([[1.0], [2.0], [-4.0], [8.0]]), np.array([0, 1, 1, 0])
    yield X, labels, np.zeros(1), 3, 2  # by hand: 1 against 1/2 + 1/4
    yield X, labels, np.zeros(1), 2, 3  # the last class gets no vote
    yield X, labels, np.array([2.0]), 3, 2  # on top of a sample
    yield np.array([[2.0], [2.0], [3.0], [8.0]]), labels, np.array([2.0]), 3, 2  # on top of two
    X, labels = np.array([[2.0], [5.0], [2.0], [2.0]]), np.array([1, 0, 0, 1])
    yield X, labels, np.array([2.0]), 4, 2  # on top of three, and every sample votes
    yield X, labels, np.array([4.5]), 1, 2  # a single voter
    yield np.array([[1e-13], [-3e-13], [2e-13], [1.0]]), labels, np.zeros(1), 4, 2  # not on top
    for _ in range(draws.DRAWS):
        n, d = draws.size(rng, 2, 8, long=110), draws.size(rng, most=3)
        real = draws.real(rng, n + 1, d, unit=draws.unit(rng))
        points = [real, real, draws.whole(rng, n + 1, d), draws.near_ties(rng, n + 1, d)]
        x, *rows = points[rng.integers(4)]
        X, n_classes = np.array(rows), draws.size(rng, 2, 4, long=11)
        x = X[rng.integers(n)] if rng.random() < 0.15 else x
        yield X, rng.integers(n_classes, size=n), x, int(rng.choice(untied_places(X, x))), n_classes


def best_threshold(x: Array, t: Array) -> tuple[float, float]:
    """Return (theta, E): the best threshold, and its error rate.

    x is (n,), in any order, and t is (n,) with entries 0 and 1.
    """
    candidates = np.append(np.unique(x), np.inf)  # sorted
    wrong = (x >= candidates[:, None]) != t  # a row for each candidate
    risks = wrong.mean(axis=1)
    best = risks.argmin()  # the first of equals
    theta, E = candidates[best], risks[best]
    return theta, E


def best_threshold_cases(rng: Rng) -> Cases:
    yield np.array([3.0, 1.0, 2.0]), np.array([1, 0, 1])
    yield np.array([4.0, 2.0, 1.0, 3.0]), np.array([1, 1, 0, 0])  # two thresholds are equally good
    yield np.array([2.0, 4.0, 1.0, 3.0]), np.array([1, 1, 0, 0])  # the same, in another order
    yield np.array([1.0, 2.0, 3.0]), np.array([1, 0, 0])  # it is best never to answer 1
    yield np.array([1.0, 2.0, 2.0, 2.0, 3.0]), np.array([0, 0, 0, 1, 1])  # no cut parts equal x
    yield np.array([2.0, 5.0]), np.array([1, 1])
    yield np.array([-1.0, -2.0, -2.0, -1.0]), np.array([0, 1, 1, 0])  # a tie with never answering 1
    yield np.array([2.0, 5.0, 3.0]), np.zeros(3, dtype=int)
    yield np.array([2e-13, 1e-13]), np.array([1, 0])  # close, but not equal
    yield np.array([-2.0]), np.array([1])
    for _ in range(draws.DRAWS):
        n = draws.size(rng, 2, 12, long=35)
        real = draws.real(rng, n, unit=draws.unit(rng))
        x = [real, real, draws.whole(rng, n), draws.near_ties(rng, n)][rng.integers(4)]
        flipped = rng.random(n) < rng.uniform(0, 0.6)
        yield x, ((x >= rng.choice(x)) != flipped).astype(int)
    yield np.arange(105.0) ** 2, np.repeat([0, 1], [101, 4])  # a narrow step in a long staircase


EXERCISES = [
    *DRILLS,
    Coding(
        costly_risk,
        title="Not all mistakes are equal",
        level="warm-up",
        points=2,
        statement=r"""
            Missing a fire is worse than a false alarm, but the 0-1 loss charges the same for both.
            A table of costs can tell them apart: `cost[t, y]` is the loss for answering class `y`
            when the true class is `t`. Even a right answer may have a cost. Write `costly_risk`,
            which returns the empirical risk under this loss.

            In the notebook, replace the line `raise NotImplementedError` with your code and run the
            cell. `check` tries your function on data of its own, and tells you what went wrong.
        """,
        hints=["Each sample picks one entry of the table. Which row, and which column?"],
        explanation=r"""
            Indexing with two arrays of length $n$ picks $n$ entries, one for each pair of row and
            column. The empirical risk is their mean. A table with zeros on its diagonal and ones
            elsewhere gives the error rate back.
        """,
        cases=costly_risk_cases,
        shortcuts=[],
        mistakes=[
            Mistake(
                "This is the total loss. The empirical risk is the mean: a factor 1/n is missing.",
                {"np.mean(": "np.sum("},
            ),
            Mistake(
                "You divide by n twice. A `mean` already holds the 1/n.",
                {"np.mean(losses)": "np.mean(losses) / len(labels)"},
            ),
            Mistake(
                "You read the table transposed. The row is the true class; the column, the answer.",
                {"[labels, predicted]": "[predicted, labels]"},
            ),
            Mistake(
                "This is the plain error rate. Charge each mistake its own entry of `cost`.",
                {"cost[labels, predicted]": "labels != predicted"},
            ),
            Mistake(
                "You pair every label with every answer, which makes an (n, n) table. "
                "Each sample has one label and one answer.",
                {"[labels, predicted]": "[labels[:, None], predicted]"},
            ),
            Mistake(
                "You average over the mistakes only. Right answers count among the n samples too.",
                {
                    "np.mean(losses)": "np.mean(losses[labels != predicted]) "
                    "if any(labels != predicted) else 0"
                },
            ),
            Mistake(
                "You charge only for mistakes. The table's diagonal need not be zero.",
                {"np.mean(losses)": "np.mean(losses * (labels != predicted))"},
            ),
        ],
    ),
    Paper(
        name="test-set-size",
        title="How large a test set?",
        level="warm-up",
        statement=r"""
            A classifier's risk is near 2%. How many test samples bring the typical gap between its
            measured error rate and its risk down to 0.1 of a percentage point? Another classifier
            is measured at 1.8% on 500 samples. Is that good evidence that its risk is below 2%?
        """,
        hints=[r"Use the chapter's formula for the typical gap, with rates written as fractions."],
        solution=r"""
            We need $\sqrt{0.02 \times 0.98 / n} = 0.001$, so $n = 19{,}600$.

            No. With $n = 500$ the typical gap is $\sqrt{0.0196 / 500} \approx 0.006$, or 0.6 of a
            point. That is three times the difference, which amounts to 9 mistakes in place of 10.
        """,
    ),
    Coding(
        nearest_mean,
        title="Keep the means, forget the samples",
        level="core",
        points=3,
        statement=r"""
            Here is a parametric cousin of nearest neighbours. Replace each class by the mean of its
            samples, and give a new point the class of the nearest mean, in Euclidean distance.
            Write `nearest_mean`. Row `j` of `means` belongs to class `j`, and no distances are
            tied.

            Then try it on the digits, with `train, test = datasets.mnist()`. Look at a mean as a
            $28 \times 28$ picture. What do you lose by keeping ten images in place of 60,000?
        """,
        hints=[
            "A comparison such as `labels == 2` can select rows of `X`.",
            "Make a table of distances, with a row for each new point and a column for each class.",
        ],
        explanation=r"""
            Squaring keeps distances in the same order, so we can skip the square root. The model
            has $kd$ parameters, however large $n$ is.

            On MNIST each mean is a blurred digit, and about 18% of the test digits are misread. One
            picture cannot cover all the ways to write a digit, so this model underfits.
        """,
        cases=nearest_mean_cases,
        shortcuts=[],
        mistakes=[
            Mistake(
                "These are the sums of the classes. Divide each by the number of its samples.",
                {".mean(axis=0)": ".sum(axis=0)"},
            ),
            Mistake(
                "You divide each class's sum by n. Divide by the size of that class.",
                {".mean(axis=0)": ".sum(axis=0) / len(X)"},
            ),
            Mistake(
                "You divide by the size of the class twice. A `mean` has already done it.",
                {".mean(axis=0)": ".mean(axis=0) / np.sum(labels == j)"},
            ),
            Mistake("You pick the furthest mean, not the nearest.", {"argmin": "argmax"}),
            Mistake(
                "You pick along the wrong axis, and get a point for each class.",
                {"argmin(axis=1)": "argmin(axis=0)"},
            ),
            Mistake(
                "You add absolute differences. Euclidean distance adds their squares.",
                {"gaps**2": "np.abs(gaps)"},
            ),
            Mistake(
                "The last class is missing. Labels start at 0, so k is the largest plus 1.",
                {"labels.max() + 1": "labels.max()"},
            ),
            Mistake("You add the differences unsquared, so they can cancel.", {"gaps**2": "gaps"}),
            Mistake(
                "`predicted` holds distances. Return the number of the nearest class.",
                {"argmin(axis=1)": "min(axis=1)"},
            ),
        ],
    ),
    Coding(
        weighted_vote,
        title="Nearer neighbours speak louder",
        level="core",
        points=3,
        statement=r"""
            In a plain vote the $k$-th neighbour counts as much as the first. Give each of the $k$
            nearest samples the weight $1/r$ instead, where $r$ is its Euclidean distance from `x`.
            Write `weighted_vote`, which returns each class's share of the total weight.

            If any of the $k$ is at distance 0, those at distance 0 get weight 1 and the others get
            none. There is never a tie for the $k$-th place.
        """,
        hints=[
            "Start from one zero for each class, and add each voter's weight to its class.",
            "Look for a zero among the distances before you divide by them.",
        ],
        explanation=r"""
            `np.add.at` adds once for every time that an index occurs, which `+=` with an array of
            indices does not. A loop over the voters is just as good.

            The rule for distance 0 is the limit of the shares as `x` approaches a sample. So,
            unless two samples coincide, this classifier has no training error for any $k$. That is
            one more reason not to judge by it.
        """,
        cases=weighted_vote_cases,
        shortcuts=[],
        mistakes=[
            Mistake("Every voter counts the same. Weight each by 1/r.", {"1 / r": "np.ones(k)"}),
            Mistake("Far voters count for more. The weight is 1/r, not r.", {"1 / r": "r"}),
            Mistake(
                "Your weights are 1/r². Is the distance's square root missing?",
                {"1 / r": "1 / r**2"},
            ),
            Mistake(
                "A voter at distance 0 makes you divide by zero. Treat that case first.",
                {"1.0 * (r == 0) if r.min() == 0 else ": ""},
            ),
            Mistake(
                "These are the total weights. Divide by their sum to get shares.",
                {" / votes.sum()": ""},
            ),
            Mistake(
                "You divide by k. The shares must add up to 1, so divide by the total weight.",
                {"votes.sum()": "k"},
            ),
            Mistake("All the samples vote. Only the k nearest should.", {"[:k]": ""}),
            Mistake(
                "Each class keeps only one voter's weight. With a repeated index, "
                "`votes[indices] += weights` adds just once.",
                {"np.add.at(votes, labels[nearest], weights)": "votes[labels[nearest]] += weights"},
            ),
            Mistake(
                "A last class with no voters is missing. Always return `n_classes` shares.",
                {"np.zeros(n_classes)": "np.zeros(labels[nearest].max() + 1)"},
            ),
            Mistake(
                "You sort the distances, but take the labels in their old order.",
                {"labels[nearest]": "labels[:k]"},
            ),
            Mistake(
                "Several voters may be at distance 0, and each of them gets weight 1.",
                {"1.0 * (r == 0)": "np.eye(k)[0]"},
            ),
        ],
    ),
    Paper(
        name="one-neighbour-error",
        title="The price of copying one neighbour",
        level="challenge",
        statement=r"""
            Two classes lie far apart, but every label, old or new, is flipped independently with
            probability $q < \frac12$. What is the lowest risk that any classifier can have? What is
            the risk of one nearest neighbour, given so much data that the neighbour always comes
            from the right cluster? Show that it is at most twice the lowest. Then find the risk for
            $k = 3$, and compare all three at $q = 0.1$.
        """,
        hints=[
            "The answer is marked against a label that may itself be flipped. List the ways in "
            "which the two can differ.",
            "The probability that independent things all happen is the product of their own.",
        ],
        solution=r"""
            The best answer is the cluster's own class. It is marked wrong when the new label is
            flipped, so the lowest risk is $q$.

            Suppose that a classifier departs from the cluster's class with probability $u$. It is
            marked wrong when it departs or the new label is flipped, but not both:

            $$
            E^* = u (1 - q) + (1 - u) q .
            $$

            One neighbour has $u = q$, so $E^* = 2q(1 - q) \le 2q$. Three neighbours depart when all
            three are flipped or exactly two are, so $u = q^3 + 3q^2(1 - q)$.

            At $q = 0.1$ the lowest risk is 10%, one neighbour has 18%, and three have $u = 0.028$
            and 12.24%. No amount of data rescues $k = 1$: it copies the noise.
        """,
    ),
    Coding(
        best_threshold,
        title="Minimise the empirical risk exactly",
        level="challenge",
        points=4,
        statement=r"""
            The chapter's explorer tried thresholds on a grid, which can miss a narrow step of the
            staircase. Write `best_threshold`, which finds the lowest training error of the rule
            "class 1 if $x \ge \theta$" exactly.

            Return as $\theta$ one of the values in `x`, or `np.inf` for the rule that never answers
            1. Among equally good ones, return the smallest. Values in `x` may repeat. For more of a
            challenge, do it with one sort and no comparison of all pairs.
        """,
        hints=[
            r"The error changes only when $\theta$ passes a sample. How many different rules are "
            "there?",
            "Samples with equal `x` always get the same answer, whatever their targets.",
        ],
        explanation=r"""
            Any threshold gives the same answers as the first sample at or above it, or as $\infty$
            if there is none. So at most $n + 1$ candidates cover every rule, and we score them all.

            That takes about $n^2$ comparisons. To be quicker, sort the samples and start at the
            smallest candidate, where every 0 is a mistake. Each 0 that the threshold passes removes
            a mistake and each 1 adds one, so a running sum scores every candidate. Read it only
            where $x$ changes.
        """,
        cases=best_threshold_cases,
        shortcuts=[],
        mistakes=[
            Mistake(
                "`E` is the number of mistakes. The error rate needs a factor 1/n.",
                {"wrong.mean(": "wrong.sum("},
            ),
            Mistake(
                "You divide by n twice. A `mean` already holds the 1/n.",
                {"wrong.mean(axis=1)": "wrong.mean(axis=1) / len(x)"},
            ),
            Mistake(
                "You test x > θ. A sample exactly at the threshold belongs to class 1.",
                {"x >= candidates": "x > candidates"},
            ),
            Mistake(
                "You never try θ = `np.inf`. Sometimes it is best to answer 0 for everything.",
                {"np.append(np.unique(x), np.inf)": "np.unique(x)"},
            ),
            Mistake(
                "Among equally good thresholds you return the largest. Return the smallest.",
                {"risks.argmin()": "len(risks) - 1 - risks[::-1].argmin()"},
            ),
            Mistake(
                "Among equally good thresholds you return the first in `x`, which is not sorted.",
                {"np.unique(x)": "x"},
            ),
            Mistake(
                "You cut between samples with equal x, which no threshold can do.",
                {
                    "np.unique(x)": "np.sort(x)",
                    "x >= candidates[:, None]": "x.argsort(stable=True).argsort() "
                    ">= np.arange(len(x) + 1)[:, None]",
                },
            ),
            Mistake(
                "`E` is the accuracy. Return the share of wrong answers.",
                {"risks[best]": "1 - risks[best]"},
            ),
            Mistake(
                "You find the worst threshold. Class 1 is for x ≥ θ, and a mistake is an answer "
                "that differs from t.",
                {"!= t": "== t"},
            ),
            Mistake(
                "`theta` is a position in a list. Return the value there.",
                {"candidates[best]": "best"},
            ),
        ],
    ),
    Quiz(
        level="warm-up",
        section="How many neighbours?",
        question="One nearest neighbour makes no mistakes on its training set. What does that say "
        "about its risk?",
        hints=["What would its training error be if the labels were coin tosses?"],
        right=(
            "Nothing",
            "Each sample is its own nearest neighbour, so even random labels get a perfect score.",
        ),
        wrong=[
            ("The risk is zero too", "The risk is about new samples, which are not in its memory."),
            (
                "The risk is small, provided that $n$ is large",
                "More data cannot help if the labels are noise. The formula for the gap holds only "
                "for a classifier that was fixed before the samples were drawn.",
            ),
            (
                "The risk must be large, since it overfits",
                "It may be large or small. On the digits it was only about 3%.",
            ),
        ],
    ),
    Quiz(
        level="core",
        section="Kinds of learning",
        question="You remove one word from each of a million sentences, and train a model to "
        "restore it. What kind of learning is that?",
        hints=["Are there targets? Who supplied them?"],
        right=("Self-supervised", "Every input has a target, made from the data at no cost."),
        wrong=[
            ("Semi-supervised", "That has targets for only a few inputs. Here all have one."),
            ("Weakly supervised", "That has vague or noisy targets. We know each word exactly."),
            (
                "Reinforcement learning",
                "That gives only a reward. Here the model is told the right answer.",
            ),
        ],
    ),
    Quiz(
        level="core",
        section="A loss with a slope",
        question="Why do we train with a surrogate loss, when it is mistakes that we care about?",
        hints=["Nudge a parameter a little. What happens to the number of mistakes?"],
        right=(
            "The 0-1 loss has no slope to follow",
            "It is flat between its jumps, so its derivative never shows which way is better.",
        ),
        wrong=[
            (
                "The 0-1 loss is slow to compute",
                "Counting mistakes is easy. Finding the parameters with the fewest is hard.",
            ),
            (
                "A surrogate cannot overfit",
                "Any loss that is minimised on a training set can be flattered by it.",
            ),
            (
                "A surrogate lets us compute the true risk",
                "The risk needs the distribution $p$, which is unknown whatever the loss.",
            ),
        ],
    ),
]
