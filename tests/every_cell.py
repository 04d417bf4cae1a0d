"""Every exercise, runnable cell and live explorer of a page, through the page's own Python."""

import re

import nbformat
from playwright.sync_api import expect
from reader import PATIENCE, code_in, exercise, paste, press, solution, submit

from lclib.exercises import catalogue, cells, check, source
from lclib.exercises.data import Function

NUMBER = re.compile(r"[-−]?\d+(?:\.(\d*))?(?:e([-+]?\d+))?")
DRIFT = 0.1  # of an error on MNIST
NOISE = 1e-7  # a number this small is itself a rounding error, as in a gradient check


def words(text):
    return re.sub(r"[`\s]", "", NUMBER.sub("", text))


def numbers(text):
    """Each number, and the worth of its last digit: 0 for a whole number."""
    for found in NUMBER.finditer(text):
        digits, power = found.groups()
        last = 10.0 ** (int(power or 0) - len(digits or "")) if digits or power else 0
        yield float(found[0].replace("−", "-")), last


def assert_same(text, books, trained=False):
    """The browser's NumPy adds in another order, which may move a last decimal by one.

    Thousands of updates in single precision let that grow, as another seed would.
    """
    assert words(text) == words(books), (text, books)
    for (ours, last), (theirs, _) in zip(numbers(text), numbers(books), strict=True):
        drift = DRIFT * abs(theirs) if trained and last else 0
        assert abs(ours - theirs) <= max(1.001 * last, NOISE, drift), (text, books)


def check_every_exercise(page, chapter):
    exercises = catalogue.coding(catalogue.chapters()[chapter])
    expect(page.locator(".lc-exercise .cm-editor")).to_have_count(len(exercises))
    for coding in exercises:
        bench, right = exercise(page, coding.name), solution(coding.name)
        mistake = next(m for m in coding.mistakes if not callable(m.wrong))
        wrong = source.edited(right, mistake.wrong)
        in_notebook = check(Function(coding.solution.__name__, wrong).build())
        state, said = submit(bench, wrong)
        assert state == "failed" and words(mistake.message) in words(said), coding.name
        assert words(in_notebook.detail.partition("\n")[0]) in words(said), coding.name
        state, said = submit(bench, right)
        assert state == "passed" and check(coding.solution).summary in said, said
    done = f"{len(exercises)} of {len(exercises)} exercises"
    expect(page.locator(".lc-progress")).to_contain_text(done)


def run_every_cell(page):
    trained = False
    for cell in page.locator(".lc-cell").all():
        built = "".join(cell.locator(".cell_output pre").all_text_contents())
        state, said = submit(cell)
        assert state == "passed", said
        trained |= "mnist(" in cell.locator(".cell_input").text_content()
        assert_same(said, built or "Done.", trained)


def restore(page):
    press(page.locator(".lc-banner:visible").first, "Restore the book's code")
    expect(page.locator(".lc-banner:visible, .lc-edited")).to_have_count(0)


def redraw_every_picture(page):
    """A comment is an edit, so the reader's code must draw what the book's did."""
    pictures = page.locator(".lc-live").all()
    stored = [(p.locator(".lc-words").inner_text(), p.locator("svg *").count()) for p in pictures]
    says_of, drawn = [p.locator(".lc-says").all_text_contents() for p in pictures], set()
    for cell in page.locator(".lc-cell:has(.lc-invite)").all():
        state, said = submit(cell, f"# mine\n{code_in(cell)}")
        assert state == "passed" and re.search("now draws the picture|on MNIST", said), said
        for i, (picture, (says, marks)) in enumerate(zip(pictures, stored)):
            if picture.get_by_text("This picture shows your code").is_visible():
                assert_same(picture.locator(".lc-words").inner_text(), says)
                assert picture.locator("svg *").count() == marks
                drawn.add(i)
        restore(page)
    if len(drawn) < len(pictures):  # these train on MNIST, which Python has done already
        loading = page.locator(".lc-cell").filter(has_text="datasets.mnist(")
        paste(loading, f"# mine\n{code_in(loading)}")
        for i in set(range(len(pictures))) - drawn:
            press(pictures[i], "Draw it with my code")
            expect(pictures[i]).to_contain_text("This picture shows your code", timeout=PATIENCE)
            says = pictures[i].locator(".lc-says").all_text_contents()
            assert_same("".join(says), "".join(says_of[i]), trained=True)
            drawn.add(i)
        restore(page)
    assert len(drawn) == len(pictures)


def do_the_lab(page, lab):
    """Each step calls the answers above it, and its demos run on them."""
    steps = catalogue.coding(catalogue.chapters()[lab])
    for step in steps:
        state, said = submit(exercise(page, step.name), cells.solution_code(step))
        assert state == "passed", said
        for demo in page.locator(f".lc-cell[data-cell^={step.name}-demo-]").all():
            state, said = submit(demo)
            assert state == "passed", said
            if "plot." in code_in(demo):
                expect(demo.locator(".lc-gallery svg").first).to_be_visible()
    expect(page.locator(".lc-progress")).to_contain_text(f"{len(steps)} of {len(steps)} steps")


def run_everything(page, path):
    if path.stem.startswith("lab-"):
        return do_the_lab(page, path.stem)
    code = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    tags = [cell.metadata.get("tags", []) for cell in code]
    expect(page.locator(".lc-cell .cm-editor")).to_have_count(sum(not t for t in tags))
    run_every_cell(page)
    if path.stem in catalogue.chapters():
        assert page.locator(".lc-live").count() > 0
        redraw_every_picture(page)
        check_every_exercise(page, path.stem)
