"""Each chapter's "Break it" boxes: make the edit as it is worded, and find what the box says."""

import re
from pathlib import Path

import nbformat
import numpy as np
import pytest

CHAPTERS = Path(__file__).parents[2] / "chapters"
pytestmark = pytest.mark.slow


class Reader:
    """Works down a chapter. Its attributes are the notebook's names."""

    def __init__(self, number):
        (path,) = CHAPTERS.glob(f"{number}-*.ipynb")
        cells = nbformat.read(path, 4).cells
        self._sources = {cell.id: cell.source for cell in cells}
        self._boxes = re.findall(
            r"^> \*\*Break it.*(?:\n>.*)*", "\n".join(self._sources.values()), re.M
        )
        self._to_run = [
            cell.id
            for cell in cells
            if cell.cell_type == "code"
            and not {"exercise", "remove-cell"} & set(cell.metadata.get("tags", []))
        ]

    def _run(self, code):
        exec(code, vars(self))

    def reach(self, cell, explorer):
        """Run as far as the next box, whose edits go into `cell` and show in `explorer`."""
        while explorer in self._to_run:
            self._run(self._sources[self._to_run.pop(0)])
        self._box, self._cell, self._explorer = self._boxes.pop(0), cell, explorer

    def edit(self, old, new, quoted=None):
        """Make one change to the book's cell. The box must quote the new code, or `quoted`."""
        assert (quoted or new) in self._box
        source = self._sources[self._cell]
        assert source.count(old) == 1
        self._run(re.split(r"^assert ", source.replace(old, new), flags=re.M)[0])
        self._run(self._sources[self._explorer])

    def restore(self):
        self._run(self._sources[self._cell])
        self._run(self._sources[self._explorer])


@pytest.fixture
def page(request):
    reader = Reader(request.node.name.removeprefix("test_chapter_"))
    yield reader
    assert reader._boxes == [], "a box was not tried"


def test_chapter_00(page):
    page.reach("masks-code", "masks")
    page.edit("X[:, 0] > level", "(X[:, 0] > level) & (X[:, 1] > 0)")
    assert page.SPOTS[page.wanted(page.SPOTS, 0)].tolist() == [[2, 3]]
    for new in "(X[:, 0] > level) and (X[:, 1] > 0)", "X[:, 0] > level & X[:, 1] > 0":
        with pytest.raises(ValueError, match="The truth value of an array"):
            page.edit("X[:, 0] > level", new, quoted="`&`")


def test_chapter_01(page):
    def answers(k):
        coin = np.random.default_rng(0)
        return np.array([page.knn(page.X_five, page.y_five, x, k, coin) for x in page.DOTS])

    page.reach("cell-08", "ask-knn")
    by_coin = answers(2)
    page.edit("X - x", "(X - x) * [10, 1]")
    assert np.mean(answers(1) == (page.DOTS[:, 0] > 1.5)) > 0.97
    page.edit("return rng.choice(np.flatnonzero(votes == votes.max()))", "return votes.argmax()")
    assert (answers(2) <= by_coin).all() and "always goes to class 0" in page.five_samples(2).says


def test_chapter_02(page):
    page.reach("cell-08", "cell-12")
    step = "w = w + eps * s[i] * X[i]"
    page.edit(step, "w = w - eps * s[i] * X[i]")
    assert page.walk(1.0)[1][3:].min() >= 22
    page.edit(step, "w = w + eps * X[i]")
    assert "The run fails" in page.one_update((7, "pick"), 1.0).says
    page.edit("i = rng.choice(wrong)", "i = wrong[0]")
    assert page.walk(1.0)[1][-1] == 0
    page.restore()

    page.reach("cell-21", "cell-23")
    page.edit("X[:, 0] * X[:, 1]", "X[:, 0] ** 2")
    assert page.xor_run(page.phi)[1].min() > 15
    page.edit("X[:, 0] * X[:, 1]", "np.abs(X[:, 0] + X[:, 1])")
    assert "On φ(x) the rule gets 1 of the 60 wrong" in page.on_xor(30).says


def test_chapter_03(page):
    page.reach("margin-function", "cell-05")
    page.edit("return distances.min()", "return distances.mean()")
    assert "it covers 13 of the 24" in page.by_turning(66, 0.12).says
    page.edit("return distances.min()", "return np.abs(distances).min()")
    assert "and yet it is given a positive margin" in page.by_turning(66, 0.36).says
    page.restore()

    page.reach("cell-14", "cell-16")
    b = page.b
    page.edit("np.r_[np.ones(n),", "np.r_[np.zeros(n),", quoted="np.zeros(n)")
    assert "There is no street" in page.by_price(10, "overlapping").says
    page.edit("C / n", "np.where(s > 0, 10, 1) * C / n")
    assert page.b > b and page.slack[page.s > 0].max() < 1e-4
    page.restore()

    page.reach("kernel-function", "cell-22")
    before = page.kernel_fit(0.5)[1][1]
    page.edit("return np.exp(-squared / (2 * width**2))", "return A @ B.T")
    assert len({tuple(page.kernel_fit(width)[1]) for width in page.WIDTHS}) == 1
    page.edit("moon_price = 400", "moon_price = 400_000")
    training, validation = page.kernel_fit(0.5)[1]
    assert training < 2 and 1.8 < validation / before < 2.4


def test_chapter_04(page):
    page.reach("cell-11", "cell-19")
    settled = "Every point is right, and w has settled."
    page.edit("y = sigmoid(X @ w + b)", "y = 1.0 * (X @ w + b >= 0)")
    scene = page.downhill(2000, "separable")
    a = page.WALK_SETS["separable"].X @ scene.numbers["w"] + scene.numbers["b"]
    assert scene.says == settled and page.sigmoid(np.abs(a)).max() < 0.7
    page.edit("b = b -", "w = 0.99 * w\n        b = b -", quoted="w = 0.99 * w")
    assert page.downhill(2000, "separable").says == settled


def test_chapter_05(page):
    page.reach("cell-06", "cell-11")
    step = "theta = theta - eps * g"
    assert "wanders" in page.by_rate(1.0, 4).says
    page.edit(step, "theta = theta + eps * g")
    assert "uphill in 100 of its 100" in page.by_rate(0.3, 16).says
    page.edit(step, "theta = theta - eps * np.sign(g)")
    assert np.allclose(np.abs(np.diff(page.bowl_path(0.3, 16), axis=0)), 0.3)
    assert "wanders" in page.by_rate(0.3, 16).says
    page.edit(step, "theta = theta - eps * g / (1 + len(path) / 20)")
    assert "closing in" in page.by_rate(1.0, 4).says


def test_chapter_06(page):
    page.reach("cell-08", "cell-05")
    page.edit("    A = A - A.max(axis=1, keepdims=True)\n", "", quoted="subtracts the maximum")
    for factor in 0, 1, 20:
        lost = ["not probabilities" in page.sharpened(factor, s).says for s in (-10, 0, 10, 1000)]
        assert lost == [False, False, False, True]
    page.restore()

    page.reach("cell-15", "watch-softmax")
    page.edit("grad_A = (Y - T[rows]) / len(rows)", "grad_A = -T[rows] / len(rows)")
    errors = page.watched_run()[1]
    assert errors[-1] > 2 * errors.min() and "gets 6 of the 150" in page.three_arrows(35).says
    softmax = "Y = np.exp(log_softmax(X[rows] @ W + b))"
    page.edit(softmax, "Y = np.eye(k)[(X[rows] @ W + b).argmax(axis=1)]")
    assert page.three_arrows(35).numbers["‖W‖"] < 0.3 and page.watched_run()[1].min() > 0.9


def test_chapter_07(page):
    page.reach("cell-09", "rehearsal")
    assert "is 0.1%" in page.rehearsal(100).says
    page.edit("G = (Y - T[rows]) / m", "G = -T[rows] / m")
    W, b = page.pocket_run()[-1]
    nines = page.pocket_held.X[page.pocket_held.y == 9]
    assert "is 3.5%" in page.rehearsal(100).says and np.mean((nines @ W + b).argmax(1) == 8) > 0.2
    page.edit("(Y - T[rows]) / m", "(T[rows] - Y) / m")
    assert "It reads 1,000 of them as" in page.rehearsal(100).says
    page.restore()

    page.reach("cell-30", "cell-34")
    for line, right in ("images = images[:, :, :, ::-1]", 9), ("images = images[:, ::-1]", 3):
        page.edit("return images", f"{line}\n    return images", quoted=line)
        assert page.photograph(2).numbers["right"] == f"{right} of the 20"


def test_chapter_08(page):
    def errors():
        return np.array([test for _, _, test in page.by_lambda(10, 11)])

    page.reach("cell-08", "cell-13")
    assert "22.4 times the noise" in page.degree_scene(10, 11).says
    waves = "np.cos(np.pi * x[:, None] * np.arange(degree + 1))"
    page.edit("x[:, None] ** np.arange(degree + 1)", waves)
    scene = page.degree_scene(10, 11)
    assert "2.0 times the noise" in scene.says and round(scene.numbers["‖w‖"]) == 1
    page.restore()

    page.reach("cell-19", "cell-22")
    assert page.LAMBDAS[errors().argmin()] == pytest.approx(0.001)
    page.edit("np.sqrt(lam)", "lam")
    assert page.LAMBDAS[errors().argmin()] == pytest.approx(0.001**0.5)
    page.edit(")[1:]", ")[4:]", quoted="[4:]")
    assert errors()[-8:] == pytest.approx(page.by_degree(11)[3][2], abs=0.002)


def test_chapter_09(page):
    def folds(lam):
        return page.fold_errors(page.x_own, page.t_own, lam)

    page.reach("cell-11", "cell-13")
    assert round(folds(1e-8).mean(), 1) == 0.2
    page.edit("rows = np.random.default_rng(seed).permutation(len(x))", "rows = np.arange(len(x))")
    assert round(folds(1e-8).mean()) == 11 and set(folds(1e-8).argsort()[-2:]) == {0, 4}
    page.edit("rest = np.setdiff1d(rows, held)", "rest = rows")
    assert folds(1e-8).mean() < min(folds(1e-3).mean(), folds(1.0).mean(), 0.0625)
    low, middling = (page.true_error(page.fit(page.x_own, page.t_own, lam)) for lam in (1e-8, 1e-3))
    assert low > middling


def test_chapter_10(page):
    def right():
        return float(page.features_scene(page.LAST).numbers["validation"].strip("%"))

    page.reach("cell-15", "your-features")
    page.edit("return np.exp(-squared / (2 * width**2))", "return 1.0 * (squared < width**2)")
    assert right() == pytest.approx(99, abs=0.7)
    page.edit("+ (X[:, 1:] - c2) ** 2", "", quoted="+ (X[:, 1:] - c2) ** 2")
    assert right() == pytest.approx(70, abs=2) and np.unique(page.Phi, axis=1).shape[1] == 10


def test_chapter_11(page):
    relu = "Z = np.maximum(0, A1)"
    page.reach("cell-05", "folding")
    page.edit(relu, "Z = A1")
    scenes = [page.folding(turn, b) for turn in range(0, 91, 15) for b in (-1, -0.5, 0, 0.25, 0.5)]
    assert max(int(scene.says.split()[3]) for scene in scenes) <= 46
    page.edit(relu, "Z = A1**2")
    assert "80 of the 80" in page.folding(0, 0.0).says
    page.restore()

    page.reach("cell-05", "universal")
    page.edit(relu, "Z = np.tanh(A1)")
    assert "the largest gap is 0.003" in page.from_ramps(64, "waves").says
    page.edit(relu, "Z = A1**2")
    assert page.from_ramps(64, "waves").numbers == page.from_ramps(2, "waves").numbers


def test_chapter_12(page):
    page.reach("cell-11", "cell-14")
    assert "98% of the points are right. Nudging agrees" in page.learning(300).says
    page.edit("dA1 = dZ * (A1 > 0)", "dA1 = dZ")
    assert re.search(r"6[123]% of .* disagrees about W₁, b₁\.", page.learning(300).says)
    page.edit("dA1 = dZ * (A1 > 0)", "dA1 = 0 * dZ")
    assert re.search(r"6\d% of the points", page.learning(300).says)
    page.edit(" / len(X)", "", quoted="forget to divide by `len(X)`")
    errors = [E for _, E in page.your_run()]
    assert errors[3] > 1e9 and min(errors[3:]) > 1e6


def test_chapter_13(page):
    def steps():
        return np.abs(np.diff(page.race("straight", 0.1)["Adam"], axis=0))

    page.reach("adam", "valley")
    corrected = "mean, size = v / (1 - mu**tau), np.sqrt(r / (1 - rho**tau))"
    page.edit(corrected, "mean, size = v, np.sqrt(r)")
    assert steps()[0] == pytest.approx(0.316, abs=0.001)
    assert page.race("straight", 0.1)["Adam"][:, 1].min() < -0.5
    page.edit("mu=0.9, rho=0.999", "mu=0, rho=0")
    assert np.median(steps()) == pytest.approx(0.1) and steps()[-20:] == pytest.approx(
        0.1, rel=0.01
    )


def test_chapter_14(page):
    def rates():
        counts = [page.confusions(page.t_valid, page.p_valid, theta) for theta in page.THETAS]
        TN, FP, FN, TP = np.transpose(counts)
        return np.array([FP / (FP + TN), TP / (TP + FN)])

    page.reach("profit-code", "threshold-explorer")
    before = rates()
    assert "best threshold is 0.13" in page.decision(0.5, 10).says
    page.edit("gain * TP", "gain * (TP - FN)")
    assert "best threshold is 0.08" in page.decision(0.5, 10).says
    page.edit(">=", "<=")
    assert np.allclose(rates(), 1 - before)
