"""Cases and mistakes that the exercises of several chapters have in common."""

import numpy as np

from lclib.exercises import Array, Mistake

# What would find a gradient for a student who is asked to derive it.
DIFFERENTIATORS = ["lclib.autograd", "lclib.gradcheck"]


def far_scores() -> list[Array]:
    """Scores near ±1000. Each wrong way to shift them before an `exp` fails on its own subset."""
    low, near = [-1000.0, -1001.0, -999.0], [0.0, 1.0, 2.0]
    high = [1000.0, 1001.0, 999.0]
    rows = [[high, high[::-1]], [low, low[::-1]], [near, low], [high, near]]
    rows.append([[-1000.0, 1000.0, -999.0], [-999.0, 998.0, 1000.0]])
    return [np.array(pair) for pair in rows]


def wrong_shifts(scores: str) -> list[Mistake]:
    """For a softmax that subtracts `scores.max(axis=1, keepdims=True)`."""
    right = f"{scores}.max(axis=1, keepdims=True)"
    return [
        Mistake(
            "Your shift, such as the largest absolute value, leaves a row of negative numbers "
            "so low that every `exp` is 0. Subtract the row's maximum, sign and all.",
            {right: f"np.abs({scores}).max(axis=1, keepdims=True)"},
        ),
        *(
            Mistake(
                "After your shift some entries are still far above 0, so `exp` overflows. "
                "Only each row's maximum rules that out.",
                {right: right.replace(".max(", f".{other}(")},
            )
            for other in ("min", "mean")
        ),
    ]


def flat_maxima() -> list[Mistake]:
    """For a softmax whose `max` and `sum` are both written with `axis=1, keepdims=True`."""
    message = (
        "The rows' maxima have the shape (n,), which broadcasts along the wrong axis. "
        "The maximum and the sum both need `keepdims=True`."
    )
    maximum = {"max(axis=1, keepdims=True)": "max(axis=1)"}
    total = {"sum(axis=1, keepdims=True)": "sum(axis=1)"}
    return [Mistake(message, maximum), Mistake(message, maximum | total)]
