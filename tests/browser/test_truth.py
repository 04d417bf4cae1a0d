"""Whatever the page says is derived from the code on screen."""

import pytest
from playwright.sync_api import expect
from reader import cell, change, code_in, exercise, paste, press, said, solution, submit

NAME = "perceptron-epoch"
YOURS = "This picture shows your code"


@pytest.fixture
def visit(page, site):
    return lambda name: page.goto((site / f"chapters/{name}.html").as_uri())


def live(page, name):
    return page.locator(f".lc-live[data-cell={name}]")


def test_a_picture_follows_the_code_over_an_error_a_reload_and_a_restore(page, visit):
    visit("02-perceptron")
    rule, picture = cell(page, "cell-08"), live(page, "cell-12")
    picture.get_by_role("slider").press("End")
    says, original = picture.locator(".lc-says"), code_in(rule)
    books = says.text_content()
    state, words = change(rule, "w = w + eps", "print('step', i); w = w - eps")
    assert state == "passed" and "step" in words
    expect(picture.get_by_text(YOURS)).to_be_visible()
    expect(says).not_to_have_text(books)
    mine = says.text_content()
    press(picture, "Compare")
    expect(says).to_have_text(books)

    page.reload()
    expect(picture).to_contain_text("It has not been drawn with your change to perceptron")
    expect(cell(page, "cell-10")).to_contain_text("This is the book's output")
    assert "no longer agrees" in submit(cell(page, "cell-10"))[1]
    picture.get_by_role("slider").press("End")
    press(picture, "Draw it with my code")
    expect(says).to_have_text(mine)

    paste(rule, original.replace("w + eps", "w + epsilon"))
    expect(picture).to_contain_text("This picture is of your earlier code")
    state, words = submit(rule)
    assert state == "failed" and "Line 11, in perceptron" in words and "epsilon" in words
    expect(picture.locator(".lc-problem")).to_contain_text("of your cell with perceptron")
    press(picture, "Restore the book's code")
    expect(says).to_have_text(books)
    assert code_in(rule) == original
    expect(page.locator(".lc-banner:visible, .lc-rests:visible, .lc-verdict")).to_have_count(0)
    expect(cell(page, "cell-10").locator(".cell_output")).to_be_visible()


@pytest.mark.parametrize(
    ("name", "old", "new", "explorer", "words"),
    [
        ("cell-14", "r_[np.ones(n)", "r_[np.zeros(n)", "cell-16", "no street"),
        ("cell-14", "gaussians(40", "gaussians(30", "cell-16", "of the 30 samples"),
        ("kernel-function", "moons(80", "moons(50", "cell-22", "of the 50 samples"),
    ],
)
def test_the_svms_street_follows_its_code(page, visit, name, old, new, explorer, words):
    visit("03-svm")
    change(cell(page, name), old, new)
    expect(live(page, explorer).locator(".lc-says")).to_contain_text(words)


def test_a_verdict_goes_with_its_code_and_its_helpers(page, visit):
    visit("02-perceptron")
    helper, first = cell(page, "cell-21"), exercise(page, NAME)
    second, progress = exercise(page, "pocket-perceptron"), page.locator(".lc-progress")
    original = code_in(helper)
    paste(helper, f"{original}\ndef nought(): return 0")
    assert submit(first, solution(NAME).replace("updates = 0", "updates = nought()"))[0] == "passed"
    assert submit(second, solution("pocket-perceptron"))[0] == "passed"
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator(".lc-progress")).to_contain_text("2 of")

    press(cell(other, "cell-21"), "Restore")
    expect(progress).to_contain_text("1 of")
    expect(first).not_to_contain_text("correct")
    press(cell(other, "cell-21"), "Undo")
    expect(first).to_have_attribute("data-state", "passed")
    first.locator(".cm-content").press("x")
    expect(first).not_to_contain_text("correct")
    expect(second).to_have_attribute("data-state", "passed")
    visit("index")
    expect(page.locator(".lc-chapters li", has_text="perceptron")).to_contain_text("1 of")


def test_what_the_reader_wrote_has_its_effect(page, visit):
    visit("02-perceptron")
    above, below, bench = cell(page, "cell-10"), cell(page, "cell-21"), exercise(page, NAME)
    phi = code_in(below)
    for code, asked, printed in [
        ("w = np.zeros(1)\ndef step(v): v += 1\nfor _ in range(5): step(w)", "w[0]", "5.0"),
        ("np.random.seed(0)", "np.random.rand()", "0.5488135039273248"),
        (
            "m = Perceptron()\nacc = m.fit([[1], [-1]], [1, 0]).score([[1]], [1])",
            "len(m.weights_)",
            "1",
        ),
        ("import doctest\ndef f():\n    '>>> 1\\n1'", "doctest.testmod().attempted", "1"),
        ("import pickle\nclass Mine: x = 7", "pickle.loads(pickle.dumps(Mine())).x", "7"),
    ]:
        paste(above, code)
        state, words = submit(below, f"{phi}\nprint({asked})")
        assert state == "passed" and words.startswith(printed), words
        expect(below.locator(".lc-rests")).to_contain_text("rests on your change")
    answer = solution(NAME).replace("updates = 0", "updates = int(np.linalg.norm([0]))")
    assert submit(bench, f"np.linalg.norm = 3\n{answer}")[0] == "failed"
    assert submit(bench, answer)[0] == "passed"


@pytest.mark.parametrize(
    ("chapter", "name", "old", "new", "explorer", "words"),
    [
        ("08-regression", "cell-08", "sine(11, seed=4)", "sine(20, seed=1)", "cell-13", "n20"),
        ("09-cross-validation", "cell-11", "k=5", "k=10", "cell-13", "10"),
        ("09-cross-validation", "cell-11", "sine(20", "sine(30", "cell-13", "all 30"),
        ("10-basis-functions", "cell-11", '"epochs": 100', '"epochs": 50', "your-features", "h 50"),
        ("12-backprop", "cell-11", "spirals()", "spirals(90)", "cell-14", "epoch 300"),
        ("14-project", "profit-code", "gain=50", "gain=100", "threshold-explorer", "€"),
    ],
)
def test_an_explorer_follows_data_and_settings(
    page, visit, chapter, name, old, new, explorer, words
):
    visit(chapter)
    picture = live(page, explorer)
    before = picture.locator(".lc-words").inner_text()
    assert change(cell(page, name), old, new)[0] == "passed"
    expect(picture.get_by_text(YOURS)).to_be_visible()
    expect(picture.locator(".lc-explorer")).to_contain_text(words)
    if new == "k=10":
        picture.get_by_role("slider").press("End")
        expect(picture.locator(".lc-says")).to_contain_text("Fold 10 scores")
    assert picture.locator(".lc-words").inner_text() != before
    press(picture, "Restore the book's code")
    expect(picture.locator(".lc-explorer")).not_to_contain_text("Fold 10")
    assert new == "k=10" or picture.locator(".lc-words").inner_text() == before


def test_a_picture_that_does_not_follow_says_so(page, visit):
    visit("13-training")
    assert change(cell(page, "train"), "momentum=0.9", "momentum=0.0")[0] == "passed"
    expect(live(page, "rates").get_by_text(YOURS)).to_be_visible()
    expect(live(page, "gaps")).to_contain_text("has not been drawn with your change")  # on MNIST
    expect(cell(page, "digits")).to_contain_text("rests on your change")
    for name in ("healthy-figure", "clinic"):
        expect(page.locator(f"[data-cell={name}]")).to_contain_text("does not follow your change")
    for name in ("adam", "valley", "convolve"):
        expect(page.locator(f"[data-cell={name}]")).not_to_contain_text("your change")
    press(cell(page, "train"), "Restore")
    assert change(cell(page, "train"), "in 0, 10, 100", "in 0, 50")[0] == "passed"
    expect(live(page, "rates")).to_contain_text("It does not use your change")
    expect(page.get_by_text(YOURS)).to_have_count(0)
    assert change(cell(page, "adam"), "rho=0.999", "rho=0.999, unused=0")[0] == "passed"
    expect(live(page, "valley")).to_contain_text("makes no difference")


def test_later_cells_say_that_they_rest_on_an_edit(page, visit):
    visit("14-project")
    later = cell(page, "test-once")
    paste(cell(page, "profit-code"), code_in(cell(page, "profit-code")).replace("TP - ", "TP + "))
    expect(later).to_contain_text("rests on your change to profit")
    books = later.locator(".cell_output").inner_text().strip()
    state, words = submit(later)
    assert state == "passed" and "euros" in words and words != books
    press(later, "Restore the book's code")
    expect(said(later)).to_be_empty()
    expect(later.get_by_text(books)).to_be_visible()


def test_a_note_names_only_the_changes_that_reach_its_cell(page, visit):
    visit("09-cross-validation")
    runs, search = cell(page, "cell-11"), cell(page, "cell-16")
    spread = page.locator(".lc-fixed[data-cell=cell-18]")
    change(runs, "lam=1e-3", "lam=1.0")
    expect(cell(page, "against-lclib")).to_contain_text("rests on your change to errors")
    expect(search.locator(".lc-rests")).to_be_empty()

    change(search, "sine(2000", "sine(5")
    press(search, "Restore")
    change(runs, "sine(20,", "sine(60,")
    expect(spread).to_contain_text("It does not follow your change to x, t")
    expect(search).to_contain_text("This is the book's output")  # not that of the code taken back
