"""A slow cell runs once, and the cells below it see what the reader saw."""

import json
import weakref

import numpy as np
import pytest
from traces import trace

from lclib import datasets
from lclib.page import on_demand, replay, session, snapshot
from lclib.page.checkpoints import Memory

SETUP = "import numpy as np\nfrom lclib import datasets, plot"
NOISE = "np.random.default_rng().random()"


@pytest.fixture(autouse=True)
def every_cell_is_slow(monkeypatch):
    monkeypatch.setattr(replay, "SLOW", -1)
    monkeypatch.setattr(replay.gc, "collect", lambda: 0)
    monkeypatch.setattr(session, "_memory", Memory())


def presses(*steps, mine=True):
    """Each step is a page's cells, and the one to run. Yields all that the page is told of each."""

    def described(cell):
        return cell if isinstance(cell, dict) else {"source": cell, "book": "" if mine else cell}

    pages = [
        [SETUP, *(described(cell) | {"run": i == n} for i, cell in enumerate(cells))]
        for cells, n in steps
    ]
    for found in trace(pages):
        news = []
        reply = json.loads(session.answer(json.dumps(found["plan"] | {"task": "run"}), news.append))
        assert reply["state"] == "passed", reply
        yield list(map(json.loads, news))


def printed(*steps, **options):
    return ["".join(n.get("printed", "") for n in news) for news in presses(*steps, **options)]


TRAININGS = {
    "in place": ("w = np.zeros(2)\nv = w[:1]", f"for _ in range(3): w += {NOISE}", "v"),
    "callback": (
        f"log = []\ndef train(watch): watch({NOISE})",
        "z = train(log.append)",
        "log",
    ),
    "closure": (
        "def counter():\n n = [0]\n def add(x=0):\n  n[0] += x\n  return n[0]\n return add",
        f"add = counter()\nadd({NOISE})",
        "add()",
    ),
    "own class": (
        "class Net:\n __slots__ = 'w'\nother = Net()",
        f"net = Net(); net.w = {NOISE}",
        "net.w, isinstance(net, Net), isinstance(other, Net)",
    ),
}


@pytest.mark.parametrize("mine", [True, False])
@pytest.mark.parametrize(("before", "training", "shown"), TRAININGS.values(), ids=TRAININGS)
def test_the_next_cell_sees_what_was_shown_until_it_is_run_again(before, training, shown, mine):
    page = [before, f"{training}\nprint({shown})", f"print({shown})"]
    first, below, again, second, then = printed(*[(page, n) for n in (1, 2, 2, 1, 2)], mine=mine)
    assert first == below == again != second == then
    assert "False" not in first


def test_a_later_cell_does_not_spoil_what_is_kept():
    page = [f"w = np.full(1, {NOISE})\nlog = []", "w += 1\nlog.append(1)\nprint(w, log)"]
    first, second = printed((page, 1), (page, 1))
    assert first == second and first.endswith("[1]\n")


def test_only_a_change_to_what_it_rests_on_runs_it_again():
    page = ["def f(): return 1", "k = 1", f"w = f() + {NOISE}", "print(w)"]
    other = [page[0], "k = 2", f"# a note\n{page[2]}", "print(w)"]
    changed = ["def f(): return 5", *page[1:]]
    first, _, same, new = printed((page, 3), (page, 0), (other, 3), (changed, 3))
    assert first == same and float(new) > 5


def test_running_an_earlier_cell_again_matters_only_if_it_gives_other_values():
    page = [
        "x = np.arange(3)",
        f"c = {NOISE}",
        f"w = x.sum() * c, {NOISE}",
        "print(w[0] / 3, w[1])",
    ]
    page[1] += "\nprint(c)"
    first, _, same, c, new = printed(*[(page, n) for n in (3, 0, 3, 1, 3)])
    assert first == same and float(new.split()[0]) == pytest.approx(float(c))


def test_seeded_random_numbers_go_on_from_where_they_were_and_others_never_repeat():
    page = ["np.random.seed(0)\na = np.random.rand()", "print(np.random.rand())"]
    assert printed((page, 0), (page, 1), (page, 1))[1:] == ["0.7151893663724195\n"] * 2
    page = ["rng = np.random.default_rng()", "print(rng.random())"]
    assert len(set(printed((page, 1), (page, 1)))) == 2


def test_what_an_edited_statement_may_have_changed_unseen_is_made_again():
    book = "source = np.random.default_rng(0)\nw = source.random(1)"
    edited = {"book": book, "source": book.replace("(1)", "(2)")}
    _, then = printed(([book, "w"], 0), ([edited, "w"], 1), mine=False)
    assert then == f"{np.random.default_rng(0).random(2)!r}\n"


def test_a_line_that_fails_does_not_cost_the_slow_one_before_it():
    page = [f"w = [{NOISE}]\nw.append(nothing)", "print(w)"]
    assert len(set(printed((page, 1), (page, 1)))) == 1


def test_an_unfinished_iterator_is_made_again():
    page = ["it = iter([1, 2])", "print(next(it))"]
    assert printed((page, 0), (page, 1), (page, 1))[1:] == ["1\n"] * 2


def test_a_large_array_is_not_copied_and_is_made_again_once_spoilt_and_freed_once_stale(
    monkeypatch,
):
    monkeypatch.setattr(snapshot, "ROOM", 100)
    page = ["X = np.arange(100.0)", "print(X[0])\nX[:] = X[::-1].copy()"]
    steps = presses((page, 0), (page, 1), (page, 1), (["X = 0"], 0))
    next(steps)
    first = weakref.ref(session._memory.module.X)
    assert {"printed": "0.0"} in next(steps) and session._memory.module.X is first()
    assert {"printed": "0.0"} in next(steps)
    second = weakref.ref(session._memory.module.X)
    next(steps)
    assert first() is second() is None


def test_only_the_cell_that_is_run_plots():
    page = ["plot.curve([1, 2], title='a')\nx = 1", "plot.curve([x, 3], title='b')"]
    (news,) = presses((page, 1))
    assert [n["picture"]["name"] for n in news if "picture" in n] == ["b"]


def test_a_phone_gets_fewer_digits_and_each_cell_that_uses_them_says_so(monkeypatch, tmp_path):
    for owner, name in (datasets, "mnist"), (datasets.digits, "mnist"), (datasets.digits, "_read"):
        monkeypatch.setattr(owner, name, getattr(owner, name))
    monkeypatch.setattr(on_demand, "FOLDER", tmp_path)
    monkeypatch.setattr(np, "fromfile", lambda path, kind, count, offset: np.zeros(count, kind))
    on_demand.install(carried=True, small=True)
    page = ["train, _ = datasets.mnist()", "print(len(train.y))", "print(1)"]
    page += ["print(len(datasets.mnist(20_001)[0].y))"]
    _, fewer, unrelated, asked = presses(*[(page, n) for n in range(4)])
    assert {"allow": 600, "note": on_demand.FEWER} in fewer and {"printed": "20000"} in fewer
    assert not any("allow" in n or "note" in n for n in unrelated)
    assert {"printed": "20001"} in asked and not any("note" in n for n in asked)
