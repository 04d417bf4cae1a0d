"""Chapter 14: a project, from file to decision."""

import numpy as np

from lclib.exercises import Array, Cases, Coding, Mistake, Paper, Quiz, Rng, draws
from lclib.exercises.definitions.drills.ch14 import DRILLS

# Some begin alike, and some look like gaps. All are in lower case, so that their order is plain.
LEVELS = """
    admin apr aug cell cellular dec failure feb jan jul july jun june mar married may nan no none
    nonexistent nov oct retired sep single student success unknown widowed yes
"""


def encode_category(train: Array, new: Array) -> Array:
    """Return the (n, k) one-hot features of new, as 0.0 and 1.0.

    train is (n_train,) and new is (n,). Both are arrays of text.
    """
    levels = np.unique(train)  # sorted
    matches = new[:, None] == levels
    return matches.astype(float)


def encode_category_cases(rng: Rng) -> Cases:
    train = np.array(["mon", "fri", "mon", "tue"])
    yield train, np.array(["tue", "mon", "mon", "fri", "tue"])
    yield train, np.array(["tue", "tue"])  # two levels are absent
    yield train, np.array(["mon", "sat", "fri"])  # one was never seen
    yield train, np.array(["monday", "Mon", "mo"])  # nor were these
    yield np.array(["yes", "unknown", "no"]), np.array(["unknown", "no", "yes", "maybe"])
    yield np.array(["no"] * 200 + ["none"]), np.array(["no"])  # a rare level
    for _ in range(draws.DRAWS):
        k = draws.size(rng, most=5, long=22)
        levels = rng.permutation(LEVELS.split())[: k + 1].tolist()  # train lacks the last
        train = np.array([levels[i] for i in draws.every_class(rng, k + draws.size(rng, 0), k)])
        yield train, np.array([levels[i] for i in rng.integers(k + 1, size=draws.size(rng))])


def fill_missing(train: Array, new: Array, sentinel: float) -> tuple[Array, Array]:
    """Return (filled, flag) for new, both (n,). flag holds 0.0 and 1.0.

    train is (n_train,) and new is (n,). Both are arrays of floats.
    """
    known = train[~np.isnan(train) & (train != sentinel)]
    typical = np.median(known) if len(known) else 0.0
    missing = np.isnan(new) | (new == sentinel)
    filled = np.where(missing, typical, new)
    flag = missing.astype(float)
    return filled, flag


def fill_missing_cases(rng: Rng) -> Cases:
    yield np.array([2.0, 999, 3, 10, 999]), np.array([999.0, 6, 8]), 999.0
    yield np.array([2.0, np.nan, 3, 10]), np.array([7.0, np.nan, 999]), 999.0
    yield np.array([0.0, 5, -1, 1, 8]), np.array([-1.0, 0, 999, -3]), -1.0  # another sentinel
    yield np.array([999.0, np.nan]), np.array([4.0, 999]), 999.0  # nothing is known
    yield np.array([999.0, 1000, 5]), np.array([-1.0]), -1.0  # here 999 is a measurement
    yield np.array([-2.0, 2, 0]), np.array([1.0, -1]), -1.0  # the median is 0
    yield np.array([-5.0, 2, 3]), np.array([np.nan]), -1.0  # the sum is 0
    yield np.arange(150.0), np.array([999.0]), 999.0  # every row counts
    yield np.array([1.0]), np.array([1e-20, 0]), 0.0  # near the sentinel is not missing
    for _ in range(draws.DRAWS):
        n_train, n = draws.size(rng, most=9, long=120), draws.size(rng)
        values = draws.numbers(rng, n_train + n, unit=draws.unit(rng))
        sentinel = float(rng.choice([999, -999, -1, 0]))
        if rng.random() < 0.15:
            values, sentinel = draws.near_ties(rng, n_train + n), 2.0**18
        gaps = rng.random(n_train + n) < rng.uniform(0.1, 0.7)
        values[gaps] = rng.choice([sentinel, np.nan], gaps.sum())
        yield values[:n_train], values[n_train:], sentinel


def area_by_pairs(t: Array, scores: Array) -> float:
    """Return the area under the ROC curve.

    t is (n,) with entries 0 and 1, and holds both. scores is (n,).
    """
    positives, negatives = scores[t == 1], scores[t == 0]
    wins = np.sum(positives[:, None] > negatives)
    ties = np.sum(positives[:, None] == negatives)
    area = (wins + ties / 2) / (len(positives) * len(negatives))
    return area


def area_by_pairs_cases(rng: Rng) -> Cases:
    yield np.array([1, 0, 1, 0, 0]), np.array([0.9, 0.8, 0.4, 0.3, 0.1])
    yield np.array([0, 1, 0, 1, 0]), np.array([0.5, 0.5, 0.1, 0.7, 0.5])  # two tied pairs
    yield np.array([1, 0, 0]), np.array([0.25, 0.25, 0.25])  # the baseline
    yield np.array([1, 0, 1, 0, 0]), np.array([-3.0, 2, -1, -2, 5])  # worse than guessing
    yield np.array([1, 0, 0, 0]), np.array([2e-20, 1e-20, 0.5, -0.5])  # close, but no tie
    for _ in range(draws.DRAWS):
        n = draws.size(rng, 2, 10, long=120)
        t = rng.permutation(n) < rng.integers(1, n)
        real = draws.real(rng, n, unit=draws.unit(rng))
        kinds = [real, real, draws.whole(rng, n), draws.near_ties(rng, n)]
        yield t.astype(int), kinds[rng.integers(4)]


def most_profitable(t: Array, p: Array, cost: int, gain: int) -> tuple[float, int]:
    """Return (theta, total): the best threshold, and the total profit that it makes.

    t is (n,) with entries 0 and 1. p is (n,), in any order.
    """
    thresholds, place = np.unique(-p, return_inverse=True)  # the highest p first
    each = np.bincount(place, gain * t - cost)  # what each distinct p brings in
    totals = np.append(0, np.cumsum(each))
    thresholds = np.append(np.inf, -thresholds)
    best = totals.argmax()  # the first of equals
    theta, total = thresholds[best], totals[best]
    return theta, total


def most_profitable_cases(rng: Rng) -> Cases:
    yield np.array([0, 1, 0, 1]), np.array([0.1, 0.9, 0.6, 0.3]), 10, 50
    yield np.array([1, 0, 1, 0]), np.array([0.8, 0.6, 0.4, 0.2]), 10, 20  # two equally good
    yield np.array([1, 1, 0, 0, 0]), np.array([0.9, 0.5, 0.5, 0.5, 0.5]), 10, 30  # equal scores
    yield np.array([0, 0, 1]), np.array([0.7, 0.5, 0.2]), 10, 20  # call nobody
    yield np.array([0, 1]), np.array([0.7, 0.5]), 10, 20  # nobody, though calling breaks even
    yield np.array([1, 0, 1]), np.array([0.7, 0.5, 0.0]), 5, 50  # call everybody
    yield np.array([1, 1]), np.array([0.7, 0.5]), 20, 10  # even a success loses money
    yield np.array([1, 0]), np.array([2e-20, 1e-20]), 10, 50  # close, but not equal
    yield np.array([1, 0, 1]), np.array([0.9, 0.5, 0.2]), 500, 1001  # the last two calls gain 1
    yield np.array([1, 0]), np.array([1.0, 0.5]), 10, 50  # a threshold of 1 still calls someone
    # The one success is a long way down the list.
    yield np.arange(120) // 119, np.arange(120, 0, -1) / 1000, 1, 200
    for _ in range(draws.DRAWS):
        n = draws.size(rng, most=10, long=120)
        distinct = (1 + rng.choice(9999, n, replace=False)) / 10_000
        kinds = [distinct, draws.rounded(distinct / 1e6), rng.integers(9, size=n) / 8]
        t = (rng.random(n) < rng.uniform(0.2, 0.8)).astype(int)
        cost = int(rng.choice([0, 1, 3, 10, 250]))
        gain = max(1, int(cost * rng.choice([2, 3, rng.uniform(0.5, 6)])))  # 2 and 3 make ties
        yield t, kinds[rng.integers(3)], cost, gain


EXERCISES = [
    *DRILLS,
    Paper(
        name="rare-precision",
        title="The same model in a leaner year",
        level="warm-up",
        statement=r"""
            A rule has a recall of 0.8 and a false positive rate of 0.1. Find its precision and its
            accuracy when half of the clients would say yes, and when 1% would. In which case does
            it beat the baseline that always says no? What happens to its point on the ROC curve?
        """,
        hints=["Fill in the confusion matrix for 1,000 clients."],
        solution=r"""
            With 500 of each kind, TP = 400 and FP = 50. The precision is $400/450 = 0.89$, and the
            accuracy is $(400 + 450)/1000 = 0.85$, against the baseline's 0.5.

            With 10 who say yes, TP = 8 and FP = 99. The precision is $8/107 = 0.075$, and the
            accuracy is $(8 + 891)/1000 = 0.899$. That has gone up, yet it is now far below the
            baseline's 0.99.

            The point on the ROC curve stays at $(0.1, 0.8)$, since each of its coordinates is
            measured within one class. So the curve can't tell you how many calls will be wasted.
        """,
    ),
    Coding(
        encode_category,
        title="One column for each level",
        level="warm-up",
        points=2,
        shortcuts=[],
        statement=r"""
            Write `encode_category`, which gives the one-hot features of the values in `new`. There
            is one column for each distinct value in `train`, in alphabetical order, and "unknown"
            is a value like any other. A value that `train` lacks gets a row of zeros.
        """,
        hints=[
            "The model has one weight for each column. Which of the two arrays was it trained on?",
            "Comparing an array of shape (n, 1) with one of shape (k,) gives (n, k).",
        ],
        explanation=r"""
            The list of levels is learned from the training rows, like a mean or a weight. If each
            table made its own list, as `pd.get_dummies` does when it is called twice, one absent
            level would shift every later column under the wrong weight.
        """,
        cases=encode_category_cases,
        mistakes=[
            Mistake(
                "The levels come from `new`, so the columns change from one table to the next. "
                "Take them from `train`.",
                {"np.unique(train)": "np.unique(new)"},
            ),
            Mistake(
                "A value that only `new` holds gets a column, for which the model has no weight.",
                {"np.unique(train)": "np.union1d(train, new)"},
            ),
            Mistake(
                "Your columns are in order of first appearance. Sort the levels.",
                {"np.unique(train)": "np.array(list(dict.fromkeys(train)))"},
            ),
            Mistake(
                "You make a column for each training row. Each distinct value needs only one.",
                {"np.unique(train)": "train"},
            ),
            Mistake(
                'You leave out "unknown". It is a level like any other, and may be informative.',
                {"np.unique(train)": "np.unique(train[train != 'unknown'])"},
            ),
            Mistake(
                "The first level has no column, so it looks just like a value that was never seen.",
                {"np.unique(train)": "np.unique(train)[1:]"},
            ),
            Mistake(
                "A value that `train` lacks is taken for its neighbour in the alphabet. "
                "It should get a row of zeros.",
                {
                    "new[:, None] == levels": "np.eye(len(levels))"
                    "[np.searchsorted(levels, new).clip(max=len(levels) - 1)]"
                },
            ),
            Mistake("You encode `train`. The rows should be those of `new`.", {"new[": "train["}),
        ],
    ),
    Coding(
        fill_missing,
        title="Filling the gaps",
        level="core",
        points=3,
        shortcuts=[],
        statement=r"""
            In a column of numbers, a value is missing if it is `nan` or equals `sentinel`. Write
            `fill_missing`, which replaces each missing value of `new` by the median of the values
            of `train` that are not missing, or by 0 if there are none. It also returns a flag: 1
            where a value of `new` was missing, and 0 elsewhere. Leave the arguments as they are.
        """,
        hints=[
            "`nan == nan` is false. Use `np.isnan`.",
            "What is the median of 2, 3, 10, 999 and 999, and what should it have been?",
        ],
        explanation=r"""
            The median comes from the training rows, so a client's features don't depend on who
            else is in the batch. The flag keeps what filling in would erase. For a linear model it
            does more: the flag's weight can add any amount to the activation of these rows, so the
            model can undo a poor choice of filler.
        """,
        cases=fill_missing_cases,
        weights={"filled": 3},
        mistakes=[
            Mistake(
                "The sentinel counts towards your median. It is no measurement: leave it out.",
                {" & (train != sentinel)": ""},
            ),
            Mistake(
                "A nan in `train` makes your median nan. Leave those values out too.",
                {"~np.isnan(train) & ": ""},
            ),
            Mistake("You fill with the mean. Use the median.", {"np.median": "np.mean"}),
            Mistake(
                "Your median is that of `new`. Learn it from `train`.",
                {
                    "train[~np.isnan(train) & (train != sentinel)]": "new[~np.isnan(new) & "
                    "(new != sentinel)]"
                },
            ),
            Mistake(
                "Your median includes the values of `new`, which is a leak.",
                {"    known = ": "    train = np.append(train, new)\n    known = "},
            ),
            Mistake(
                "A nan in `new` is not treated as missing. `== np.nan` is never true: use "
                "`np.isnan`.",
                {"np.isnan(new) | ": ""},
            ),
            Mistake(
                "The sentinel in `new` is not treated as missing.", {" | (new == sentinel)": ""}
            ),
            Mistake(
                "A nan in `new` is flagged but not replaced. Even 0 times nan is nan: choose with "
                "`np.where`.",
                {"np.where(missing, typical, new)": "missing * typical + ~missing * new"},
            ),
            Mistake(
                "You look for 999, whatever `sentinel` is.",
                {"!= sentinel": "!= 999", "== sentinel": "== 999"},
            ),
            Mistake(
                "When every training value is missing there is no median. Fill with 0.",
                {"else 0.0": "else np.nan"},
            ),
            Mistake(
                "The flag is the wrong way round. It is 1 where the value was missing.",
                {"missing.astype": "(~missing).astype"},
            ),
            Mistake(
                "Your flag is always 0. Find the missing values before you fill them.",
                {"missing.astype": "(np.isnan(filled) | (filled == sentinel)).astype"},
            ),
        ],
    ),
    Coding(
        area_by_pairs,
        title="The area, without the curve",
        level="core",
        points=3,
        shortcuts=["lclib.metrics"],
        statement=r"""
            Write `area_by_pairs`, which finds the AUC as the share of pairs, of one positive and
            one negative sample, in which the positive has the higher score. A tie counts as half.
            The scores may be any real numbers, and the area may be below $\frac12$.
        """,
        hints=[
            "Put the positives' scores in a column and the negatives' in a row, and compare them.",
            "What should a model get that gives everyone the same score?",
        ],
        explanation=r"""
            The comparison makes the grid of the chapter's first explorer, with a cell for each
            pair. That takes $n_+ n_-$ steps, or some ten million for our validation set.
            `lclib.metrics` sorts the scores instead, and needs only about $n \ln n$.
        """,
        cases=area_by_pairs_cases,
        mistakes=[
            Mistake(
                "A tie counts as a loss, so a constant score would get 0. Count it as half.",
                {" + ties / 2": ""},
            ),
            Mistake(
                "A tie counts as a win, so a constant score would look perfect. Count it as half.",
                {"ties / 2": "ties"},
            ),
            *[
                Mistake(
                    "Scores that are close but not equal count as a tie here. Only equal ones tie.",
                    {
                        "[:, None] > negatives": f"[:, None] > negatives + {gap}",
                        "positives[:, None] == negatives": "abs(positives[:, None] - negatives)"
                        f" <= {gap}",
                    },
                )
                for gap in ("1e-9", "1e-8 + 1e-5 * abs(negatives)")
            ],
            Mistake(
                "This is 1 minus the area. Count the pairs in which the positive scores higher.",
                {"] > negatives": "] < negatives"},
            ),
            Mistake(
                "You divide by n². Only pairs of a positive and a negative count.",
                {"(len(positives) * len(negatives))": "len(t) ** 2"},
            ),
            Mistake(
                "You divide by the number of all pairs. Only those of a positive and a negative "
                "count.",
                {"(len(positives) * len(negatives))": "(len(t) * (len(t) - 1) / 2)"},
            ),
            Mistake(
                "This is the number of pairs in order. Divide it by the number of pairs.",
                {" / (len(positives) * len(negatives))": ""},
            ),
            Mistake(
                "You apply a threshold of 0.5 first, which throws away the order on each side.",
                {"scores[t == 1], scores[t == 0]": "scores[t == 1] >= 0.5, scores[t == 0] >= 0.5"},
            ),
            Mistake(
                "You turn an area below ½ into one above. A backward ranking should show as one.",
                {"return area": "return max(area, 1 - area)"},
            ),
            Mistake(
                "Ties are settled by the order of the rows, as in a sort. Count each as half.",
                {
                    "    positives, negatives =": "    scores = scores.argsort(kind='stable')"
                    ".argsort()\n    positives, negatives ="
                },
            ),
        ],
    ),
    Paper(
        name="any-costs",
        title="A price for each mistake",
        level="core",
        statement=r"""
            A false positive costs $c_+ > 0$, a false negative costs $c_- > 0$, and a right answer
            costs nothing. A sample is positive with probability $p$.

            1. For which $p$ does answering "positive" have the lower expected cost?
            2. What are $c_+$ and $c_-$ for the bank, measured against the best decision for each
               client? Recover the threshold $c/g$.
            3. Write the rule as a condition on the activation $a$ of a logistic model. What happens
               to the decision boundary as the costs change?
        """,
        hints=["A client who would have said yes was worth the gain, less the price of the call."],
        solution=r"""
            1. "Positive" costs $(1 - p)\, c_+$ on average, and "negative" $p\, c_-$. The first
               is lower when $p > c_+ / (c_+ + c_-)$. Equal costs give $\frac12$.
            2. A wasted call loses $c_+ = c$, and a missed client loses $c_- = g - c$. Their sum is
               $g$, so the threshold is $c/g$.
            3. The activation is the log-odds $\ln(p / (1 - p))$, so the rule is
               $a > \ln(c_+ / c_-)$. Only the bias changes: the boundary slides, and does not turn.
               For the bank, $a > \ln(10/40) = -1.39$.
        """,
    ),
    Coding(
        most_profitable,
        title="The threshold that would have paid best",
        level="challenge",
        points=5,
        shortcuts=["lclib.metrics"],
        statement=r"""
            When the probabilities are not calibrated, we can search a validation set for the
            threshold. We call each client with `p >= theta`. Every call costs `cost`, and every
            call to a client with `t == 1` also earns `gain`. Both are whole numbers.

            Write `most_profitable`, which returns the best threshold and its total profit. The
            candidates are the values in `p`, and `np.inf` for calling nobody. If several are
            equally good, take the one that makes the fewest calls. Can you do it with one sort?
        """,
        hints=[
            "Go down the clients from the highest `p`, and keep a running total.",
            "No threshold can part two clients who have the same `p`.",
        ],
        explanation=r"""
            Each client is worth `gain * t - cost` if called. Add these up within each distinct
            score, and then cumulatively from the top, starting from 0 for no calls. `argmax` takes
            the first of equal totals, which is the strictest threshold. The total is a winner's
            score, so it flatters the threshold, as [chapter 9](09-cross-validation.ipynb) showed.
        """,
        cases=most_profitable_cases,
        mistakes=[
            Mistake(
                "You stop part of the way through clients with equal `p`. A threshold calls all of "
                "them or none.",
                {
                    "np.unique(-p, return_inverse=True)": "np.sort(-p), "
                    "np.argsort(-p, kind='stable').argsort()"
                },
            ),
            Mistake(
                "Calling nobody is a candidate too: its threshold is `np.inf`, and it makes 0.",
                {"np.append(0, ": "np.append(-np.inf, "},
            ),
            Mistake(
                "Of equally good thresholds, take the one with the fewest calls: the highest.",
                {"totals.argmax()": "len(totals) - 1 - totals[::-1].argmax()"},
            ),
            Mistake(
                "Only the failed calls are charged. A successful call costs just as much.",
                {"gain * t - cost": "gain * t - cost * (1 - t)"},
            ),
            Mistake(
                "You add up what the model expects, from `p`. Use what happened, from `t`.",
                {"gain * t - cost": "gain * p - cost"},
            ),
            Mistake(
                "This is the profit for each client. Return the total.",
                {"totals[best]\n": "totals[best] / len(t)\n"},
            ),
            Mistake(
                "You call the clients with `p > theta`. A client exactly on the threshold is "
                "called too.",
                {"np.cumsum(each)": "np.cumsum(each) - each"},
            ),
            Mistake(
                "You charge `gain` for each missed client. Not earning it is already the loss.",
                {
                    "gain * t - cost": "2 * gain * t - cost",
                    "    best = ": "    totals -= gain * t.sum()\n    best = ",
                },
            ),
        ],
    ),
    Paper(
        name="calendar-auc",
        title="A model that only knows the date",
        level="challenge",
        statement=r"""
            In a lean month, 9,000 clients are called and 5% say yes. In a good month, 1,000 are
            called and 45% say yes. A model gives each client the rate of their month, and knows
            nothing else.

            1. Is it calibrated?
            2. Find its AUC within each month, and on both months together.
            3. Show that, for any model, the overall AUC is a weighted mean of the AUC on pairs from
               the same month and the AUC on pairs from different months. With $M$ months that are
               alike in size and rate, what weight does the first get?
            4. The bank can make 100 calls tomorrow. Which of these numbers matters to it?
        """,
        hints=["Count the positives and negatives of each month. There are four kinds of pair."],
        solution=r"""
            1. Yes: of the clients who are given 0.05, 5% say yes, and likewise for 0.45.
            2. Within a month every pair is tied, so the AUC is $\frac12$. Each month has 450
               positives, and they have 8,550 and 550 negatives, which makes $900 \times 9100$
               pairs. The good month's positives beat the lean month's negatives, and the pairs
               within a month are tied:

               $$
               \frac{450 \times 8550 + \frac12 \times 450 \times 9100}{900 \times 9100} = 0.72.
               $$

            3. The AUC is a mean over pairs, so it splits over any division of the pairs, with
               weights in proportion to their numbers. If each month has $n_+$ positives and $n_-$
               negatives, then $M n_+ n_-$ of the $M^2 n_+ n_-$ pairs lie within a month. Their
               weight is only $1/M$.
            4. The $\frac12$. All of tomorrow's clients are in the same month, so the model is no
               help in choosing among them. It could only say whether to call at all.
        """,
    ),
    Paper(
        name="project",
        title="A project of your own",
        level="challenge",
        points=20,
        statement=r"""
            Find a table with at least 1,000 rows and a yes-or-no outcome, on which someone might
            base a decision. It must be one that you are allowed to use and to show. Take it from
            the raw file to a recommendation, and write a report of at most 800 words and three
            figures for the person who will decide. Hand in the code that makes every number in it.

            Or stay with the bank, and answer a new question: it can call only a quarter of each
            month's clients, and can retrain monthly. Whom should it call? You have seen the test
            year's results, so say what that does to your claims.

            A model that fails to beat its baseline can earn full marks. The points are for:

            - **Question (3).** The decision, its moment and its costs; the data's source and terms.
            - **Data (4).** Gaps, sentinels and categories, handled from the training rows alone.
              Each column is checked for leaks.
            - **Split (3).** It imitates the model's use, and the test set is used once.
            - **Models (3).** A baseline, a linear model and a net, over at least five seeds.
            - **Decision (4).** Calibration, a threshold from the costs, and errors by group.
            - **Report (3).** Advice with its uncertainty and limits, and code that reproduces it.
        """,
        hints=[
            "Follow the chapter's checklist in order, and write the question before any code.",
            "The UCI Machine Learning Repository and OpenML state a licence for their tables.",
        ],
        solution=r"""
            There is no single answer, and the chapter's report is a short model of one. To mark a
            project, or to check your own, give a point for each of these.

            - **Question (3).** It names a decision and its moment. It gives costs, with a reason.
              It credits the data and states their terms.
            - **Data (4).** It looks for missing values and sentinels, and deals with them.
              Categories are encoded without a false order. Levels, fillers and scales come from the
              training rows. It says when each column becomes known, and drops those that come late.
            - **Split (3).** Time and groups are respected, or shown not to matter. Every choice is
              made on validation data. The test set is scored once.
            - **Models (3).** The baseline is the best simple rule, and not just chance. A linear
              model and a net get a fair try. Differences are judged against the spread over five or
              more seeds.
            - **Decision (4).** Calibration is shown. The threshold follows from the costs. Errors
              are given for two or more groups, with their sizes, and a gap is checked for a
              confounder. It says who bears those errors.
            - **Report (3).** The recommendation follows from the test result beside the baseline's.
              It gives an uncertainty, and says when the model should no longer be trusted. The code
              reproduces the numbers.

            No point depends on how high the score is.
        """,
    ),
    Quiz(
        level="warm-up",
        section="Ninety-two per cent right",
        question="One payment in 500 is a fraud. A detector has an accuracy of 99.5%. "
        "What can you conclude?",
        hints=["What would a detector score that never raises an alarm?"],
        right=(
            "It makes more mistakes than never raising an alarm",
            "That scores 99.8%. The detector may still be useful, if a missed fraud costs enough.",
        ),
        wrong=[
            (
                "It catches nearly all frauds",
                "That is recall. It could miss every fraud and still score 99.5%.",
            ),
            (
                "It is useless",
                "It might catch every fraud, with five false alarms for each two. Look at the "
                "confusions and their costs.",
            ),
        ],
    ),
    Quiz(
        level="core",
        section="Every threshold at once",
        question="You halve every probability that a model gives. What stays the same?",
        hints=["Does any pair of clients change places?"],
        right=("The AUC", "It depends only on the order of the scores."),
        wrong=[
            ("The calibration", "Clients who were given 0.4 now get 0.2, and say yes as often."),
            (
                "The profit at the threshold $c/g$",
                "Fewer clients reach the threshold, so other decisions are made.",
            ),
        ],
    ),
    Quiz(
        level="core",
        section="Too good to be true",
        question="A hospital wants to predict, on admission, who will need intensive care. One "
        "column is the length of the stay. What protects you from it?",
        hints=["Which of the chapter's splits exposed `duration`?"],
        right=(
            "Asking when each column becomes known",
            "The stay's length is known only at its end, so the column has to go.",
        ),
        wrong=[
            (
                "A split by date",
                "The later rows hold the column too, and it flatters them as well.",
            ),
            ("Cross-validation", "Every fold holds the column, so every fold is flattered."),
            ("Stronger weight decay", "The column really does predict, so it keeps its weight."),
        ],
    ),
    Quiz(
        level="core",
        section="From probability to decision",
        question="The price of a call doubles, and the clients are the same as before. What should "
        "you do with a calibrated model?",
        hints=["Did the costs play any part in training?"],
        right=(
            "Keep it, and double the threshold",
            "The probabilities are as true as they were, and $c/g$ has doubled.",
        ),
        wrong=[
            ("Train it again", "The loss never saw the costs, so you would get the same model."),
            ("Keep it, and halve the threshold", "That makes more calls, just as they get dearer."),
        ],
    ),
    Quiz(
        level="core",
        section="Errors by group",
        question="A model for pneumonia misses more cases among children than among adults. Most "
        "children were scanned at one clinic, on an old machine. What do you do first?",
        hints=["What else do the children have in common, apart from their age?"],
        right=(
            "Compare children with adults at each clinic",
            "If the gap vanishes there, suspect the clinic. The children still bear the errors, "
            "but the cure is another.",
        ),
        wrong=[
            (
                "Delete the column for age",
                "If the machine is at fault, the gap stays just as it is.",
            ),
            (
                "Test whether the gap could be chance",
                "A confounder makes a real gap, which passes that test. It can't tell you why.",
            ),
        ],
    ),
    Quiz(
        level="core",
        section="The test set, once",
        question="Your model says rightly whether it will rain tomorrow on 75% of days. It rains "
        "on half of all days. What do you compare it with?",
        hints=["What would you forecast with no model, but with a window?"],
        right=(
            "Saying that tomorrow will be like today",
            "Anyone can use that rule, and weather lasts, so it may come close to 75%.",
        ),
        wrong=[
            ("The 50% of tossing a coin", "That is chance. Nobody who needs a forecast uses it."),
            ("Its own training score", "That shows overfitting, and not whether it is of any use."),
        ],
    ),
]
