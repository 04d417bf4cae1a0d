"""Drills for chapter 7: images as vectors."""

from typing import Any

import numpy as np

from lclib.exercises import Array, Drill, Mistake, Rng, Step
from lclib.explore import Panel

SHAPE = ["rows", "columns"]


def sizes_of_a_classifier(
    height: int, width: int, k: int, m: int, colour: int, row: int, column: int
) -> tuple[Any, ...]:
    d = height * width * 3
    place = colour * (d / 3) + row * width + column
    weights = np.array([d, k])
    scores = np.array([m, k])
    count = weights.prod() + k
    return d, place, weights, scores, count


def photographs(rng: Rng) -> dict[str, Any]:
    height, width = rng.choice([10, 20, 30, 40, 50], 2, replace=False)
    row, column = rng.choice(np.arange(2, 10), 2, replace=False)
    sizes = {"height": height, "width": width, "k": rng.integers(4, 10)}
    pixel = {"colour": rng.integers(1, 3), "row": row, "column": column}
    return sizes | pixel | {"m": rng.choice([16, 32, 64, 100, 128, 200])}


def six_pixels(image: Array, W: Array, b: Array, j: int) -> tuple[Any, ...]:
    x = image.ravel()
    template = W[:, j - 1].reshape(2, 3)
    a = x @ W + b
    y = np.exp(a.max()) / np.exp(a).sum()
    return x, template, a, y


def tiny_image(rng: Rng) -> dict[str, Any] | None:
    """The scores are small and all differ, and the highest is positive."""
    image = rng.permutation([0, 0, 0.5, 1, 1, 1]).reshape(2, 3)
    W, b = rng.choice([-2, -1, -1, 0, 1, 1, 2], (6, 3)), rng.permutation([-1, -0.5, 0.5, 1])[:3]
    a = image.ravel() @ W + b
    if len(set(a)) == 3 and a.min() >= -2 and 1 <= a.max() <= 3:
        return {"image": image, "W": W, "b": b, "j": rng.integers(1, 4)}
    return None


def the_image(image: Array, **_: Any) -> Panel:
    alt = "The image, two pixels high and three wide. Paper is black, ink white, and 0.5 grey."
    panel = Panel("", alt=alt, x=(0, 3), y=(0, 2), equal=True, axes=False).image(image)
    for across in range(4):
        panel.line(across, [0, 2], color="grey")
    for up in range(3):
        panel.line([0, 3], up, color="grey")
    for (row, column), value in np.ndenumerate(image):
        panel.text(column + 0.5, 1.5 - row, f"{value:g}", boxed=True, size=14)
    return panel


DOWNWARDS = "You go down the columns. An image is read, and a template filled, row after row."

DRILLS = [
    Drill(
        sizes_of_a_classifier,
        title="Shapes and parameters",
        level="warm-up",
        statement=r"""
            A linear classifier, $\mathbf{a} = W^\top\mathbf{x} + \mathbf{b}$, sorts colour
            photographs into $<<k>>$ classes. Each is $<<height>>$ pixels high and $<<width>>$
            wide. It is flattened one colour at a time, red, green and then blue, and each colour
            row after row. A batch holds $<<m>>$ photographs, as the rows of a matrix.

            Find the sizes below, and the place in $\mathbf{x}$ of the
            **<<["red", "green", "blue"][colour]>>** value in row $<<row>>$ and column
            $<<column>>$. Rows, columns and places all count from 0.
        """,
        hints=[
            "A value's place is the number of values that come before it. Each class has a weight "
            "for every feature, and a bias."
        ],
        draw=photographs,
        steps=[
            Step(
                "d",
                "Number of features",
                "d",
                r"Each pixel has three colours: $<<height>> \cdot <<width>> \cdot 3$.",
            ),
            Step(
                "place",
                "Place of that value",
                "p",
                r"""
                Before it come all the <<["", "red", "red and green"][colour]>> values,
                then $<<row>>$ full rows, and then $<<column>>$ values of its own row:
                $<<dot([colour, row], [height * width, width], column)>>$.
                """,
            ),
            Step(
                "weights",
                "Shape of the weights",
                r"\operatorname{shape}(W)",
                "There is a row for each feature, and a column for each class.",
                columns=SHAPE,
            ),
            Step(
                "scores",
                "Shape of a batch's scores",
                r"\operatorname{shape}(A)",
                r"The batch $X$ is $<<m>> \times <<d>>$, and $W$ is $<<d>> \times <<k>>$. Their "
                "product sums over the features.",
                columns=SHAPE,
            ),
            Step(
                "count",
                "Number of parameters",
                r"\text{total}",
                r"Count the weights, and a bias for each class: $<<dot(d, k, k)>>$.",
            ),
        ],
        mistakes=[
            Mistake(
                "That counts the pixels. Each has three colours.", {" * 3": "", "(d / 3)": "d"}
            ),
            Mistake(
                "That is its place within its own colour. The earlier colours come before it.",
                {"colour * (d / 3) + ": ""},
            ),
            Mistake(
                "A row is as long as the photograph is wide. You use its height.",
                {"row * width": "row * height"},
            ),
            Mistake(
                "You count from 1. From 0, a row's number is the number of rows above it.",
                {"row * width + column": "(row - 1) * width + column"},
            ),
            Mistake(
                "That is the shape of Wᵀ. In W itself, each class has a column.",
                {"[d, k]": "[k, d]"},
            ),
            Mistake("Each photograph keeps its own row.", {"[m, k]": "[k, m]"}),
            Mistake(
                "That is the batch itself. A photograph gets one score for each class.",
                {"[m, k]": "[m, d]"},
            ),
            Mistake("The biases are parameters too.", {"prod() + k": "prod()"}),
            Mistake("Each class has a bias of its own.", {"prod() + k": "prod() + 1"}),
        ],
    ),
    Drill(
        six_pixels,
        title="The scores of a tiny image",
        level="core",
        statement=r"""
            This image is flattened row after row into $\mathbf{x}$. A linear classifier has a
            column of $W$ for each of the classes 1, 2 and 3, and the biases $\mathbf{b} = <<b>>$.

            $$
            \underbrace{<<image>>}_{\text{image}} \quad \underbrace{<<W>>}_{W}
            $$

            Lay out the template of class $<<j>>$ as an image. Then find the scores,
            $W^\top\mathbf{x} + \mathbf{b}$, and the probability that softmax gives to the winning
            class.
        """,
        hints=["A class's template is its column of $W$, folded into the shape of the image."],
        draw=tiny_image,
        picture=the_image,
        steps=[
            Step(
                "x",
                "The image as a vector",
                r"\mathbf{x}",
                "The top row, $<<image[0]>>$, comes first, and then the bottom one.",
            ),
            Step(
                "template",
                "The template",
                r"\text{template}",
                "Column $<<j>>$ of $W$ is $<<W[:, j - 1]>>$. Fold it as the image was unfolded, "
                "three to a row.",
            ),
            Step(
                "a",
                "Scores, from x and W",
                r"\mathbf{a}",
                r"""
                Blank pixels add nothing. Multiply the other four by their weights in each column,
                and end with the bias:

                $$
                <<lines(f"a_{c + 1} = {total([*(x * W[:, c])[x > 0], b[c]])}" for c in range(3))>>
                $$
                """,
                points=2,
                columns=["class 1", "class 2", "class 3"],
            ),
            Step(
                "y",
                "Probability of the winner",
                r"\max_c y_c",
                r"""
                Class $<<a.argmax() + 1>>$ has the highest score, and its probability is

                $$
                \frac{e^{<<a.max()>>}}{<<total(f"e^{{{tex(v)}}}" for v in a)>>}
                \approx \frac{<<tex(np.exp(a.max()), 2)>>}{<<tex(np.exp(a).sum(), 2)>>}.
                $$
                """,
                decimals=2,
            ),
        ],
        mistakes=[
            Mistake(
                DOWNWARDS,
                {"image.ravel()": "image.T.ravel()"},
            ),
            Mistake(
                DOWNWARDS,
                {"reshape(2, 3)": "reshape(3, 2).T"},
            ),
            Mistake("The biases are missing from the scores.", {"W + b": "W"}),
            Mistake(
                "The grey pixel counts for only half of its weight.", {"x @ W": "np.ceil(x) @ W"}
            ),
            Mistake(
                "That is the sigmoid of one score. In softmax, all three classes share the total.",
                {"np.exp(a).sum()": "(1 + np.exp(a.max()))"},
            ),
            Mistake(
                "You share out the scores themselves. Take their exponentials first.",
                {"np.exp(a.max()) / np.exp(a).sum()": "a.max() / a.sum()"},
            ),
        ],
    ),
]
