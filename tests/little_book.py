"""A chapter with one of everything that a deck or the PDF can take, and a deck for it."""

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from benchmarks.lab import KERNEL

EXPLORER = """
from lclib.explore import Panel, Scene, Steps, explore

def scene(t, side):
    left, right = (Panel(name, alt="One dot.", x=(0, 9), y=(0, 9)).points([t, t]) for name in "LR")
    return Scene(left, right, says=f"The dot is at {t}, seen from {side}.")

explore(scene, t=Steps(range(5), start=2, seconds=0.01), side=["above", "far below"])
"""
FIGURE = """
from lclib import figures
for ax in figures.panels("First", "Second"):
    ax.plot([0, 1])
figures.show("Two rising lines.")
"""
CODE = """\
def double(x):
    y = 2 * x
    return y

n = double(617)
print("n is", n)
print("long " * 30 + "line's end")
"""
SOLUTION = '<details class="lc-solution">\n<summary>Solution</summary>\n\nA quokka.\n\n</details>'
DECK = r"""A subtitle

## Values
First `=code n`, then `=again n`, or $`=code -n / 1e4:.1%` < `=code n`$.
Notes: Say `=code "*b* <i>"`.

## Predict: Where is the dot?
1. Here

## It moves
@explorer dots t=0
@then t=1 side="far below"
@then play
Notes: Point at the dot, $x^2$.

## Code
@code code double
@then "return" % It comes back.

## A derivation
```derive
a &= \begin{pmatrix} 1 & 2 \end{pmatrix} % first
&= b % second
```
+ last

## A vote
@quiz "How many updates"

## A drawing
```draw code
from lclib import figures
n = figures.panels(f"n = {n}")
figures.show("An empty frame.")
```
"""


def chapter():
    solution = new_markdown_cell(SOLUTION, id="solution", metadata={"tags": ["solution"]})
    quiz = 'from lclib.exercises import quiz\nquiz("05-losses-and-descent")'
    cells = [
        new_markdown_cell("# 1. Dots\n\n## Moving\n\n$$ e = x^2 \\tag{1.1} $$", id="title"),
        new_code_cell(CODE, id="code"),
        new_code_cell("n += 1", id="again"),
        new_code_cell(EXPLORER, id="dots", metadata={"tags": ["hide-input"]}),
        new_code_cell(FIGURE, id="lines", metadata={"tags": ["hide-input"]}),
        new_markdown_cell("## Exercises\n\n### Exercise 1.1: Name it\n\nWhat hops?", id="asked"),
        solution,
        new_markdown_cell("### Quiz", id="quiz-title"),
        new_code_cell(quiz, id="quiz", metadata={"tags": ["remove-input"]}),
    ]
    return new_notebook(cells=cells, metadata=KERNEL)
