"""A class of submissions as they really arrive, for `hw1`, and what each deserves."""

import json
from textwrap import indent

from classroom import (
    FULL,
    HINGE,
    SOFTMAX,
    WRONG_HINGE,
    WRONG_SOFTMAX,
    hinge_after,
    notebook,
    prose,
)

NUMPY = "import numpy as np\n"
STUB = 'def squared_hinge(w, b, X, s, lam):\n    """Write it."""\n    raise NotImplementedError'
RELU, BAD_RELU = "def relu(a):\n    return np.maximum(0, a)", "def relu(a):\n    return abs(a)"
USES_RELU = HINGE.replace("np.maximum(0, ", "relu(")
BROKEN = HINGE.replace("len(s)", "len(s")
LOOP = hinge_after("while True: pass")


def with_softmax(*cells):
    return notebook(*cells, SOFTMAX)


def bare(text):
    cells = json.loads(text)["cells"]
    return json.dumps(
        {"cells": [{"cell_type": "code", "source": "".join(c["source"])} for c in cells]}
    )


# A file's name, its content, and its score. WRONG_HINGE earns two of its three parts.
CLASS = {
    "endless-loop.ipynb": (with_softmax(LOOP), "6"),
    "no-check-cells.ipynb": (FULL, "10"),
    "cell-duplicated.ipynb": (with_softmax(HINGE, HINGE, SOFTMAX), "10"),
    "renamed (1).ipynb": (FULL, "10"),
    "another-kernel.ipynb": (notebook(HINGE, SOFTMAX, kernelspec={"name": "conda-env-ml"}), "10"),
    "metadata-lost.ipynb": (bare(FULL), "10"),
    "rebinds-X.ipynb": (notebook(HINGE, SOFTMAX, "X = A = 'scratch'"), "10"),
    "warns.ipynb": (
        with_softmax(
            hinge_after("import sys, warnings", "warnings.warn('x')", "print(1, file=sys.stderr)")
        ),
        "10",
    ),
    "exits-in-one-part.ipynb": (notebook(HINGE, "import sys\ndef row_softmax(A): sys.exit()"), "4"),
    "exits-between-parts.ipynb": (with_softmax(HINGE, "import sys\nsys.exit()"), "10"),
    "cut-off.ipynb": (FULL[:200], "unreadable"),
    # Helpers and imports in other cells.
    "helper-above.ipynb": (with_softmax(RELU, USES_RELU), "10"),
    "helper-below.ipynb": (with_softmax(USES_RELU, RELU), "10"),
    "helper-mended.ipynb": (with_softmax(BAD_RELU, USES_RELU, RELU), "10"),
    "helper-name-used-again.ipynb": (with_softmax(RELU, USES_RELU, BAD_RELU), "10"),
    "helper-wrong.ipynb": (with_softmax(BAD_RELU, USES_RELU), "6"),
    "star-import.ipynb": (with_softmax("from numpy import *", HINGE.replace("np.", "")), "10"),
    "guarded-import.ipynb": (
        with_softmax(
            "try:\n import absent as xp\nexcept ImportError:\n import numpy as xp",
            HINGE.replace("np.", "xp."),
        ),
        "10",
    ),
    "scipy.ipynb": (
        notebook(
            HINGE, "import scipy.special", "def row_softmax(A): return scipy.special.softmax(A, 1)"
        ),
        "10",
    ),
    "table-filled-later.ipynb": (
        with_softmax(
            "T = {}; U = []", "T['k'] = 1\nU.append(1)", HINGE.replace("-2", "-(T['k'] + U[0])")
        ),
        "10",
    ),
    "set-up-by-a-call.ipynb": (
        with_softmax("def init():\n global K\n K = 2", "init()", HINGE.replace("-2", "-K")),
        "10",
    ),
    "table-filled-by-a-call.ipynb": (
        with_softmax("T = {}\ndef init(): T['k'] = 2", "init()", HINGE.replace("-2", "-T['k']")),
        "10",
    ),
    "table-filled-as-an-argument.ipynb": (
        with_softmax(
            "T = np.zeros(1)\ndef fill(table): table += 1",
            "fill(T)\nnp.add(T, 1, out=T)",
            HINGE.replace("-2", "-T[0]"),
        ),
        "10",
    ),
    "registered-helper.ipynb": (
        with_softmax(
            "T = []\ndef register(f): T.append(f)",
            "@register\n" + RELU,
            USES_RELU.replace("relu", "T[0]"),
        ),
        "10",
    ),
    "star-import-below.ipynb": (
        with_softmax(
            "from numpy import *", HINGE.replace("h**2", "sqrt(h**4)"), "from math import *"
        ),
        "10",
    ),
    "pylab.ipynb": (with_softmax("%pylab inline", HINGE.replace("np.", "")), "10"),
    "imports-on-one-line.ipynb": (
        with_softmax("import absent, numpy as xp", HINGE.replace("np.", "xp.")),
        "10",
    ),
    "decorated.ipynb": (with_softmax("def keep(f): return f", "@keep\n" + HINGE), "10"),
    "alias.ipynb": (
        with_softmax(HINGE.replace("squared_hinge", "mine"), "squared_hinge = mine"),
        "10",
    ),
    "annotated.ipynb": (with_softmax(HINGE.replace("lam):", "lam: Undefined) -> Gone:")), "10"),
    # Scratch work.
    "magics.ipynb": (with_softmax("%matplotlib inline\n!pip install x\nnp.sum?\n" + HINGE), "10"),
    "timed-cell.ipynb": (with_softmax("%%time\n" + HINGE + "%timeit 1"), "10"),
    "timed-line.ipynb": (with_softmax(HINGE.replace("g = ", "!echo hi\n    %time g = ")), "10"),
    "switched-off-cell.ipynb": (with_softmax(HINGE, "%%script false\n" + WRONG_HINGE), "10"),
    "draft-under-if-false.ipynb": (
        with_softmax(HINGE, "if False:\n" + indent(WRONG_HINGE, "  ")),
        "10",
    ),
    "last-under-if-true.ipynb": (
        with_softmax(HINGE, "if True:\n" + indent(WRONG_HINGE, "  ")),
        "8.67",
    ),
    "draft-under-timeit.ipynb": (with_softmax(HINGE, "%%timeit\n" + WRONG_HINGE), "10"),
    "scratch-spoils-numpy.ipynb": (notebook(HINGE, SOFTMAX, "np.maximum = np.exp = 0"), "10"),
    "spoils-numpy-between-parts.ipynb": (with_softmax(HINGE, "np.maximum = 0"), "10"),
    "counts-its-calls.ipynb": (
        with_softmax(
            "from lclib.exercises import check\ncalls = 0",
            hinge_after("global calls", "calls += 1") + "check(squared_hinge)",
        ),
        "10",
    ),
    "counts-on-itself.ipynb": (
        with_softmax(hinge_after("squared_hinge.calls += 1") + "squared_hinge.calls = 0"),
        "10",
    ),
    "input.ipynb": (
        with_softmax("name = input('Name? ')", hinge_after("print(name, input())")),
        "10",
    ),
    "plots.ipynb": (
        with_softmax("import matplotlib.pyplot as plt", HINGE + "plt.plot([1])\nplt.show()"),
        "10",
    ),
    "scratch-loops.ipynb": (
        with_softmax(HINGE, "while True: pass", "1 / 0", "import absent"),
        "10",
    ),
    "scratch-hides-a-builtin.ipynb": (notebook(HINGE + "sum = 0", SOFTMAX, "np = None"), "10"),
    "scratch-rebinds-the-answer.ipynb": (
        with_softmax(HINGE, "squared_hinge = squared_hinge(1)"),
        "10",
    ),
    "broken-scratch-in-the-cell.ipynb": (with_softmax(HINGE + "\nprint(squared_hinge(1,"), "10"),
    "pasted-output.ipynb": (with_softmax("epoch 1 loss: 0.5 (\n" * 5000 + HINGE), "10"),
    "indented-cell.ipynb": (with_softmax("  " + HINGE.replace("\n", "\n  ")), "10"),
    "no-break-spaces.ipynb": (with_softmax(HINGE.replace(" ", "\xa0")), "10"),
    "windows.ipynb": (b"\xef\xbb\xbf" + FULL.replace("\\n", "\\r\\n").encode(), "10"),
    # Definitions in odd places.
    "markdown-cell.ipynb": (with_softmax(prose(HINGE)), "10"),
    "fenced.ipynb": (
        with_softmax(STUB, prose(f"My answer:\n\n```python\n{HINGE}```\nDone!")),
        "10",
    ),
    "draft-in-markdown.ipynb": (with_softmax(HINGE, prose(WRONG_HINGE)), "10"),
    "folded-solution.ipynb": (with_softmax(STUB, prose(f"<details>\n\n```\n{HINGE}```")), "6"),
    "twice-last-right.ipynb": (with_softmax(WRONG_HINGE, HINGE), "10"),
    "twice-last-wrong.ipynb": (with_softmax(HINGE, WRONG_HINGE), "8.67"),
    "stub-left-below.ipynb": (with_softmax(HINGE, STUB), "10"),
    "script.py": (f"import numpy as np\n{HINGE}{SOFTMAX}check(row_softmax)", "10"),
    # The name used again, for something that is no attempt.
    "name-for-another-function.ipynb": (
        with_softmax(HINGE, "def squared_hinge(a): return a"),
        "10",
    ),
    "name-for-an-import.ipynb": (
        with_softmax(HINGE, "from math import exp as squared_hinge"),
        "10",
    ),
    "name-for-an-alias.ipynb": (with_softmax(HINGE, "squared_hinge = np.square"), "10"),
    "name-for-a-class.ipynb": (with_softmax(HINGE, "class squared_hinge: pass"), "10"),
    "name-for-a-shell.ipynb": (with_softmax(HINGE, "def squared_hinge(*a): pass"), "10"),
    "name-after-a-wrong-one.ipynb": (with_softmax(WRONG_HINGE, "squared_hinge = abs"), "8.67"),
    # Modules of their own.
    "writes-a-module.ipynb": (
        with_softmax(f"%%writefile tools.py\n{NUMPY}{RELU}", "from tools import relu", USES_RELU),
        "10",
    ),
    "appends-to-a-module.ipynb": (
        with_softmax(
            f"%%file src/tools.py\n{NUMPY}",
            f"%%writefile -a src/tools.py\n{HINGE}",
            STUB,
            "from src.tools import *",
        ),
        "10",
    ),
    "runs-a-module.ipynb": (
        with_softmax(f"%%writefile tools.py\n{NUMPY}{RELU}", "%run tools.py", USES_RELU),
        "10",
    ),
    "last-version-in-a-module.ipynb": (
        with_softmax(
            HINGE, f"%%writefile new.py\n{NUMPY}{WRONG_HINGE}", "from new import squared_hinge"
        ),
        "8.67",
    ),
    # Less than full marks.
    "zeros.ipynb": (with_softmax("def squared_hinge(w, b, *rest): return 0, 0 * w, 0"), "6"),
    "hands-back-its-input.ipynb": (
        with_softmax("def squared_hinge(w, b, *r): return b, w, b"),
        "6",
    ),
    "latin-1.py": (f"# Zoé\n{NUMPY}{HINGE}".encode("cp1252"), "unreadable"),
    "both-wrong.ipynb": (notebook(WRONG_HINGE, WRONG_SOFTMAX), "2.67"),
    "untouched.ipynb": (notebook(STUB), "0"),
    "one-part-deleted.ipynb": (notebook(HINGE), "4"),
    "syntax-error.ipynb": (with_softmax(BROKEN), "6"),
    "kills-python.ipynb": (with_softmax(hinge_after("import os", "os._exit(0)")), "6"),
    "needs-a-package.ipynb": (with_softmax("import absent", hinge_after("absent.go()")), "held"),
    "only-a-loop.ipynb": (notebook(LOOP), "timed-out"),
    "another-notebook.ipynb": (notebook("x = 1"), "unreadable"),
    "empty.ipynb": ("", "unreadable"),
    "a-list.ipynb": ("[1, 2]", "unreadable"),
    "nested.ipynb": ("[" * 100_000, "unreadable"),
    "the-handout-itself.html": ("<!doctype html>", "unreadable"),
    "printout.pdf": (b"%PDF-1.7\xff", "unreadable"),
    # Borrowed work.
    "borrows-the-library.ipynb": (
        notebook(
            HINGE, "from lclib import activations as a\ndef row_softmax(A): return a.softmax(A)"
        ),
        "10",
    ),
    "borrows-the-solution.ipynb": (
        with_softmax(
            STUB, "from lclib.exercises.definitions.ch05_losses_and_descent import squared_hinge"
        ),
        "6",
    ),
    "compares-with-the-library.ipynb": (
        notebook(
            HINGE, SOFTMAX, "from lclib.activations import softmax\nsoftmax(A) - row_softmax(A)"
        ),
        "10",
    ),
}


FILES = {name: content for name, (content, _) in CLASS.items()}
DESERVED = {name.rpartition(".")[0]: score for name, (_, score) in CLASS.items()}
