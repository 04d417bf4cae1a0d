"""Drills for chapter 14: from scores to decisions."""

from typing import Any

import numpy as np

from lclib.exercises import Array, Drill, Mistake, Rng, Step
from lclib.explore import Panel

# For statements that have the probabilities given to each kind of client.
CLIENTS = """
- those who say **yes**, the positives: <<", ".join(map(tex, yes))>>
- those who say **no**, the negatives: <<", ".join(map(tex, no))>>
"""


def count_the_confusions(yes: Array, no: Array, theta: float) -> tuple[Any, ...]:
    counts = np.array([np.bincount(p >= theta, minlength=2) for p in (no, yes)])
    (TN, FP), (FN, TP) = counts
    precision = TP / (TP + FP)
    recall = TP / (TP + FN)
    bothered = FP / (FP + TN)
    return counts, precision, recall, bothered


def twelve_clients(rng: Rng) -> dict[str, Any] | None:
    """One is exactly at the threshold. Both kinds of mistake occur, but most are right."""
    p = rng.choice(np.arange(1, 20), 12, replace=False)
    order = np.argsort(p + rng.normal(0, 6, 12))
    no, yes, theta = p[order[:7]], p[order[7:]], rng.choice(p)
    FP, FN = np.sum(no >= theta), np.sum(yes < theta)
    if FP == FN or not FP * FN or FP + FN > 5 or FN > 3:
        return None
    return {"yes": rng.permutation(yes) / 20, "no": rng.permutation(no) / 20, "theta": theta / 20}


def auc_by_hand(yes: Array, no: Array) -> tuple[Any, ...]:
    beaten, tied = (yes[:, None] > no).sum(axis=1), (yes[:, None] == no).sum(axis=1)
    wins = beaten + tied / 2
    area = wins.sum() / (len(yes) * len(no))
    mirrored = 1 - area
    return wins, area, mirrored


def nine_clients(rng: Rng) -> dict[str, Any] | None:
    """Just one pair is tied, and the model is good but not perfect."""
    p = rng.choice(np.arange(1, 20), 8, replace=False) / 20
    yes, no = p[:4], rng.permutation([rng.choice(p[:4]), *p[4:]])
    return {"yes": yes, "no": no} if 12 <= np.sum(yes[:, None] > no) <= 17 else None


def two_rows(yes: Array, no: Array) -> Panel:
    alt = "The clients along the axis of p: squares for yes in one row, and circles for no below."
    ticks = {0: "no", 1: "yes"}
    panel = Panel("", alt=alt, x=(0, 1), y=(-0.6, 1.6), xlabel="p", yticks=ticks, aspect=0.3)
    t = np.repeat([1, 0], [len(yes), len(no)])
    return panel.points(np.column_stack([[*yes, *no], t]), t, radius=5)


def worth_a_call(p: Array, c: int, g: int) -> tuple[Any, ...]:
    theta = c / g
    worth = p * g - c
    earned = worth[worth > 0].sum()
    return theta, worth, earned


def prices_and_clients(rng: Rng) -> dict[str, Any]:
    """One client is below the threshold, two are between it and a half, and one is above."""
    g, cut = rng.choice([20, 40, 60, 80, 100, 200]), rng.integers(2, 8)
    between = rng.choice(np.arange(cut + 1, 10), 2, replace=False)
    p = rng.permutation([rng.integers(1, cut), *between, rng.integers(11, 19)]) / 20
    return {"p": p, "c": g * cut // 20, "g": g}


MIXED_UP = (
    "That is the other ratio. Precision is a share of the clients whom we call, and recall of "
    "those who say yes."
)

DRILLS = [
    Drill(
        count_the_confusions,
        title="Confusions, precision and recall",
        level="warm-up",
        statement="A model gives twelve clients these probabilities $p$ of saying yes:\n"
        + CLIENTS
        + "\nWe call each client with $p \\ge <<theta>>$. Count the four kinds of client, and find "
        "the three ratios, as numbers from 0 to 1.",
        hints=[
            "Precision is a share of those whom we call. The other two are shares of those who say "
            "yes, and of those who say no."
        ],
        draw=twelve_clients,
        steps=[
            Step(
                "counts",
                "Confusion matrix",
                r"\text{counts}",
                "Of the seven who say no, $<<FP>>$ <<'is' if FP == 1 else 'are'>> at or above "
                "$<<theta>>$. Of the five who say yes, $<<TP>>$ are. The rest are not called.",
                rows=["says no", "says yes"],
                columns=["not called", "called"],
            ),
            Step(
                "precision",
                "Precision",
                r"\text{precision}",
                "It is the share of our calls that succeed: $<<TP>> / (<<TP>> + <<FP>>)$.",
                decimals=2,
            ),
            Step(
                "recall",
                "Recall",
                r"\text{recall}",
                "It is the share of the positives whom we call: $<<TP>> / (<<TP>> + <<FN>>)$.",
                decimals=2,
            ),
            Step(
                "bothered",
                "False positive rate",
                r"\text{FPR}",
                "It is the share of the negatives whom we call: $<<FP>> / (<<FP>> + <<TN>>)$.",
                decimals=2,
            ),
        ],
        mistakes=[
            Mistake("A client who is exactly at the threshold is called too.", {">=": ">"}),
            Mistake(
                MIXED_UP,
                {"TP / (TP + FP)": "TP / (TP + FN)"},
            ),
            Mistake(
                MIXED_UP,
                {"TP / (TP + FN)": "TP / (TP + FP)"},
            ),
            Mistake(
                "That is a share of all twelve. Divide by the negatives alone.",
                {"(FP + TN)": "counts.sum()"},
            ),
            Mistake(
                "That is the share of the negatives whom we leave alone. Count those whom we call.",
                {"FP / (FP + TN)": "TN / (FP + TN)"},
            ),
        ],
    ),
    Drill(
        auc_by_hand,
        title="An AUC by pairs",
        level="core",
        statement="A model gives nine clients these probabilities $p$ of saying yes:\n"
        + CLIENTS
        + "\nFor each positive, as listed, count the negatives that it outscores, with a tie as ½. "
        "Find the area under the ROC curve. From that area, find the one of a model which gives "
        "$1 - p$ instead.",
        hints=["The AUC is the chance that a random positive outscores a random negative."],
        draw=nine_clients,
        picture=two_rows,
        steps=[
            Step(
                "wins",
                "Negatives outscored",
                r"\text{wins}",
                r"""
                $$
                <<lines(rf"{tex(p)} & \text{{ beats {n}{', and ties with 1' * tie}}}"
                        for p, n, tie in zip(yes, beaten, tied))>>
                $$
                """,
                points=2,
            ),
            Step(
                "area",
                "Area under the curve",
                r"\text{AUC}",
                r"There are $4 \cdot 5$ pairs of a positive and a negative: "
                "$(<<total(wins)>>) / 20$.",
            ),
            Step(
                "mirrored",
                "Area for the model 1 − p",
                r"\text{AUC}'",
                "Every win becomes a loss, every loss a win, and the tie stays: $1 - <<area>>$.",
            ),
        ],
        mistakes=[
            Mistake("A tie counts as half a win. You count it as none.", {" + tied / 2": ""}),
            Mistake(
                "A tie counts as half a win. You count it as a whole one.", {"tied / 2": "tied"}
            ),
            Mistake(
                "You count the negatives above each positive. Count those below it.",
                {"] > no": "] < no"},
            ),
            Mistake(
                "Divide by the number of pairs, and not by the number of clients.",
                {"len(yes) * len(no)": "len(yes) + len(no)"},
            ),
            Mistake(
                "The area stays the same only if the order does, and 1 − p reverses the order.",
                {"1 - area": "area"},
            ),
        ],
    ),
    Drill(
        worth_a_call,
        title="A threshold from costs",
        level="core",
        statement=r"""
            Every call costs a bank €<<c>>, whatever the answer. A client who is called and says yes
            brings in €<<g>>, before that cost. Not calling costs and earns nothing. A calibrated
            model gives four clients these probabilities of a yes: <<", ".join(map(tex, p))>>.

            At what probability does a call break even? Find the expected profit of a call to each
            client, in euros. From those profits, find the most that the bank can expect in total,
            if it chooses whom to call.
        """,
        hints=["The cost is certain, and the gain comes only with the probability $p$."],
        draw=prices_and_clients,
        steps=[
            Step(
                "theta",
                "Threshold",
                r"\theta^*",
                "A call breaks even when $<<g>>p - <<c>> = 0$, or $p = <<c>> / <<g>>$.",
            ),
            Step(
                "worth",
                "Expected profit of each call",
                r"\text{profit}",
                r"""
                $$
                <<lines(f"{dot(chance, g, -c)} = {tex(each)}" for chance, each in zip(p, worth))>>
                $$
                """,
            ),
            Step(
                "earned",
                "Best total of those profits",
                r"\text{total}",
                "The three above $<<theta>>$ make a profit: $<<total(worth[worth > 0])>>$.",
            ),
        ],
        mistakes=[
            Mistake(
                "You treat the cost as paid only for a no. It is paid for a yes too.",
                {"c / g": "c / (c + g)", "p * g - c": "p * g - (1 - p) * c"},
            ),
            Mistake(
                "You charge the cost only for a yes. It is paid whatever the answer.",
                {"p * g - c": "p * (g - c)"},
            ),
            Mistake(
                "You call everybody. Leave out any client whose call would lose money.",
                {"worth[worth > 0]": "worth"},
            ),
            Mistake(
                "A client who will probably refuse can still be worth a call. Go by the profit.",
                {"worth > 0": "p >= 0.5"},
            ),
            Mistake(
                "One half is right only when a wasted call and a missed client lose the same.",
                {"c / g": "0.5", "worth > 0": "p >= 0.5"},
            ),
        ],
    ),
]
