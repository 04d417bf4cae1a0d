"""What the page finds that a cell rests on, held to what Python does when it runs every cell."""

import random
from pathlib import Path

import nbformat
import numpy as np
import pytest
from traces import trace

import lclib.explore
from lclib import datasets, figures
from lclib.page import listing, replay
from lclib.page.checkpoints import Memory
from lclib.page.replay import Cell, Replay
from lclib.slicer.statements import parse

CHAPTERS = Path(__file__).parents[2] / "chapters"


def replayed(plan, memory=None):
    """The variables after a run of the last cell."""
    memory = memory or Memory()
    memory.keep_only(plan["ids"])
    run = Replay([Cell(**cell) for cell in plan["cells"]], memory)
    run.enter({})
    run.run(plan["following"])
    return run.namespace


def run_whole(cells):
    namespace = {}
    for cell in cells:
        exec(cell if isinstance(cell, str) else cell[1], namespace)
    return namespace


def test_the_names_that_a_statement_binds_and_reads():
    cases = {
        "y = [x * c for x in x0 if x > d]": ("y", "c d x0"),
        "for i, (j, k) in r:\n t = i\n s += t": ("i j k t", "r s"),
        "with a as f: b = f": ("b f", "a"),
        "@d\ndef f(a=k, *r):\n b = a\n return lambda c: b + c + g + f(r)": ("f", "d g k"),
        "def f():\n global n\n n = 1": ("f", "n"),
        "class C(B):\n def m(self): return g": ("C", "B g"),
        "import a.b": ("a", ""),
        "from a import (b as c)": ("c", ""),
        "A[i].x, *z = f(key=v)": ("z", "A f i v"),
        "t = f'{a:{w}} b'": ("t", "a w"),
        "t = sum(x for x in xs)": ("t", "sum xs"),
    }
    found = trace([[code] for code in cases])
    assert [tuple(map(" ".join, f["names"][0])) for f in found] == list(cases.values())


BOOK = "import numpy as np\nw = np.ones(2)\ndef step(v): return v + 1\nlog = []"


@pytest.mark.parametrize(
    "cells",
    [
        [BOOK, ("", "def step(v): v += 1\nfor _ in range(5): step(w)"), "y = w"],
        [BOOK, ("", "np.random.seed(0)"), "a = np.random.rand()", "y = np.random.rand()"],
        [BOOK, "m = [3, 4]", ("", "acc = m.pop() + 1"), "y = m"],
        [(BOOK, BOOK.replace("return v + 1", "v += 1")), "z = step(w)", "y = w"],
        [(BOOK, BOOK.replace("return v + 1", "log.append(1)")), "z = step(w)", "y = log"],
        [(BOOK + "\nw[0] = 5", BOOK), "y = w"],
        [("a = 1\na = 2", "a = 2\na = 1"), "y = a"],
        [BOOK, ("k = 1", "k = 2"), "z = list(map(log.append, [k]))", "y = log"],
        [BOOK, ("k = 1", "k = 2"), "z = list(map(lambda v: log.append(v), [k]))", "y = log"],
        [BOOK, "T = {}\nT['f'] = lambda: k", ("k = 1", "k = 2"), "y = T['f']()"],
    ],
)
def test_what_the_reader_wrote_has_its_effect_and_the_page_knows(cells):
    (found,) = trace([cells])
    assert np.array_equal(replayed(found["plan"])["y"], run_whole(cells)["y"])
    assert found["restsOn"] == [i for i, cell in enumerate(cells) if not isinstance(cell, str)]


def test_an_edit_that_cannot_matter_leaves_a_result_current():
    answer = "def g(x): return np.sum(x) + w"
    edits = [
        "",
        "def f(w):\n    x = np.zeros(3)\n    x[0] = w\n    return x",
        "import numpy as np\ndef f(x): return x\nprint(f(np.ones(3)))",
        "print(w)  # a look",
        "def f(:",
    ]
    found = trace([[BOOK, ("", edit), answer] for edit in edits])
    assert [(f["basis"], f["restsOn"]) for f in found] == [(found[0]["basis"], [])] * len(edits)


def test_a_call_does_not_change_the_function_that_it_calls():
    train = "def step(v, by=1): v += by"
    (found,) = trace([[BOOK, ("", train), ("", "step(w)"), "def g(v): step(v)"]])
    assert found["restsOn"] == [1]


def test_random_pages_compute_what_python_does_and_equal_bases_mean_equal_results(monkeypatch):
    monkeypatch.setattr(replay, "SLOW", -1)  # so that each page meets what the last ones left
    monkeypatch.setattr(replay.gc, "collect", lambda: 0)
    rng, pages = random.Random(0), []
    forms = ["{} = {} + 1", "{} += {}", "if {}[0] % 2: {} = c * 7", "def f(): return {} - {}"]
    forms += ["{} = f() + {}", "def g(): return f() + {}", "{} = g() * 1", "for {} in [{}+1]: pass"]
    forms += ["{}[0] = {}[1] + 2", "def h(v): v += {}", "def h(v): return v + {}", "t = h({})"]
    forms += ["def h(v): {}[1] = 9", "h({})", "{}.fill(4)", "{} = {}", "{} = {}[::-1]"]
    start = "import numpy as np\na = np.ones(2)\nb = 2 * a\nc = 3 * a\n"
    start += "def f(): return a * 0\ndef g(): return f()\ndef h(v): pass"

    def code():
        return "\n".join(rng.choice(forms).format(*rng.choices("abc", k=2)) for _ in range(2))

    for _ in range(150):
        book = [code() for _ in range(5)]
        for _ in range(3):
            edited = [(cell, code()) if rng.random() < 0.2 else cell for cell in book]
            pages.append([start, *edited, "y = a"])
    results, skipped, memory = {}, 0, Memory()
    for cells, found in zip(pages, trace(pages)):
        y = run_whole(cells)["y"].tolist()
        for each in Memory(), memory, memory:
            assert replayed(found["plan"], each)["y"].tolist() == y, cells
        assert results.setdefault(found["basis"], y) == y, cells
        skipped += any(len(cell["steps"]) < 2 for cell in found["plan"]["cells"][1:-1])
    assert skipped > 200


def few_digits(mnist=datasets.mnist):
    return [datasets.Dataset(X[:2000], y[:2000]) for X, y in mnist(2000)]


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(CHAPTERS.glob("[0-9]*.ipynb")), ids=lambda path: path.stem)
def test_a_new_line_finds_each_of_the_books_variables_as_jupyter_would(path, monkeypatch):
    """So none of the statements that the page skips has an effect that it can't see."""
    monkeypatch.setattr(lclib.explore, "explore", lambda *scene, **controls: None)
    cells = [
        {"book": cell.source, "source": cell.source, "role": role}
        for cell in nbformat.read(path, 4).cells
        if (role := listing.role(cell)) and role != "exercise"
    ]
    shown = [cell["source"] for cell in cells if cell["role"] == "cell"]
    names = sorted({name for code in shown for s in parse(code) for name in s.binds - s.defines})
    everything, *each = trace(
        [[{**c, "book": ""} if c["role"] == "cell" else c for c in cells] + ["pass"]]
        + [[*cells, f"if False: {name}"] for name in names]
    )
    monkeypatch.setattr(replay.gc, "collect", lambda: 0)
    monkeypatch.setattr(datasets, "mnist", few_digits)
    monkeypatch.setattr(figures, "panels", None)  # a page has no matplotlib either
    whole, memory = replayed(everything["plan"]), Memory()
    for name, found in zip(names, each):
        rebound = any(
            name in s.binds for c in cells if c["role"] != "cell" for s in parse(c["source"])
        )
        if isinstance(whole.get(name), np.ndarray | float | int) and not rebound:
            np.testing.assert_array_equal(replayed(found["plan"], memory)[name], whole[name], name)
