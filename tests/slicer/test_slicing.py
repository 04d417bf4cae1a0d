"""The statements that a piece of code needs."""

import random

import pytest

from lclib.slicer.slicing import Slicer
from lclib.slicer.statements import parse


@pytest.mark.parametrize(
    ("code", "binds", "now", "later"),
    [
        ("n += k", "n", "k n", ""),
        ("y = [x * c for x in x0]", "y", "c x0", ""),
        ("for i in r:\n t = i\n s += t", "i s t", "r s", ""),
        ("with a as f: b = f", "b f", "a", ""),
        ("@d\ndef f(a=k):\n b = a\n return lambda c: b + c + g", "f", "d k", "g"),
        ("def f():\n global n\n n = 1", "f", "", "n"),
        ("class C(B):\n def m(self): return g", "C", "B", "g"),
        ("import a.b", "a", "", ""),
        ("A[i] = 0", "", "A i", ""),
    ],
)
def test_the_names_that_a_statement_touches(code, binds, now, later):
    (s,) = parse(code)
    found = [" ".join(sorted(names)) for names in (s.binds, s.reads_now, s.reads_later)]
    assert found == [binds, now, later]


def test_each_statement_keeps_its_text_and_line():
    code = "from m import a, b as c\r\né = 'é'; y = 2  # two\n\n@d\ndef f():\n    pass"
    assert [(s.line, s.text) for s in parse(code)] == [
        (1, "from m import a"),
        (1, "from m import b as c"),
        (2, "é = 'é'"),
        (2, "y = 2  # two"),
        (4, "@d\ndef f():\n    pass"),
    ]


@pytest.mark.parametrize(
    "code",  # the last line needs all but those marked
    [
        "x = 1  #\nx = 2\nz = 3  #\ny = x",
        "T = []\nT.append(1)\nprint(T)  #\ny = T",
        "def f(): return x\nx = 1\na = f()\nx = 2\ny = a + f()",
        "for i in a: plot(i)  #\ny = [i for i in b]",
        "rng = R()\na = rng.normal()\nb = 2  #\ny = rng.normal()",
    ],
)
def test_only_what_is_needed_is_kept(code):
    statements = parse(code)
    kept = Slicer(statements, stateful=["rng"]).needed([statements[-1]])
    assert kept == [s for s in statements if not s.text.endswith("#")]


def test_a_slice_computes_what_the_whole_program_does():
    rng = random.Random(0)
    forms = ["{} = {} + 1", "{} += {}", "if {} % 2: {} = 7", "def f(): return {} - {}"]
    forms += ["{} = f() + {}", "def g(): return f() + {}", "{} = g()", "for {} in [{}, 3]: pass"]
    for _ in range(200):
        lines = ["a = 1", "b = 2", "c = 3", "def f(): return 0", "def g(): return 0"]
        lines += [rng.choice(forms).format(*rng.choices("abc", k=2)) for _ in range(12)]
        whole, part = {}, {}
        exec("\n".join(lines), whole)
        exec("\n".join(s.text for s in Slicer(parse("\n".join(lines))).needed(names="a")), part)
        assert part["a"] == whole["a"], lines
