"""The decks' machinery, on a little chapter that runs once."""

import os
import shutil
import subprocess
from unittest import mock

import little_book
import nbclient
import nbformat
import pytest
from bs4 import BeautifulSoup
from looks import BLOCK_STORAGE
from playwright.sync_api import expect

from book import offline
from book.slides import borrowing, copy_assets, proofing
from book.slides.composing import deck_html
from book.slides.outline import DeckError, read_slides

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("slides")]
# Whether these lie on the screen, and none over another. reveal.js rounds a slide's scale.
APART = """(selector) => {
    const boxes = [...document.querySelectorAll(selector)].map((n) => n.getBoundingClientRect());
    const within = (a) => Math.min(a.x, a.y, innerWidth - a.right, innerHeight - a.bottom) > -7;
    const apart = (a, b) => Math.max(a.x - b.right, b.x - a.right, a.y - b.bottom, b.y - a.bottom);
    return boxes.every((a) => within(a) && boxes.every((b) => a === b || apart(a, b) > -7));
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


def slides_of(text, folder):
    (folder / "deck.md").write_text(text, encoding="utf-8")
    return read_slides(folder / "deck.md")


@pytest.fixture(scope="module")
def chapter(folder):
    slides = slides_of(little_book.DECK + "`=code missing`", folder)
    notebook = borrowing.with_requests(little_book.chapter(), slides)
    with mock.patch.dict(os.environ, LCLIB_BOOK="1"):
        return borrowing.Chapter(nbclient.execute(notebook))


@pytest.fixture
def composed(chapter, folder):
    return lambda text: deck_html("chapters/01-dots", "Book", slides_of(text, folder), chapter)


@pytest.fixture
def shown(composed, folder, page):
    def show(text):
        copy_assets(folder)
        offline.copy_mathjax(folder / "_static")
        path = folder / "slides" / "deck.html"
        path.parent.mkdir(exist_ok=True)
        path.write_text(composed(text), encoding="utf-8")
        proofing.open_deck(page, path)
        return page

    return show


def test_a_value_is_that_of_its_cell_and_stays_text(composed):
    values = BeautifulSoup(composed(little_book.DECK), "html.parser").select("section")[1]
    assert values.p.text == r"First 1,234, then 1,235, or \(-12.3\% < 1{,}234\)."
    assert values.aside.text.strip() == "Say *b* <i>."


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("`=code missing`", "NameError after code"),
        ("`=nowhere n`", "no cell 'nowhere'"),
        ("`=n`", "write a value as"),
        ("@figure code", "no figure code"),
        ("@figure lines:2", "the cell has 1"),
        ("@figure lines 3", "1 to 2"),
        ("@explorer dots t=9", "values: 0 | 1"),
        ("@explorer dots speed=1", "There are: t, side"),
        ("@explorer dots no-tabel", "not a panel's number"),
        ("@code code triple", "no line has 'triple'"),
        ("@code solution", "is a solution"),
        ("@output again", "prints nothing"),
        ("@quiz the", "exactly one of"),
        ("@figur lines", "There are: @figure"),
        ("@then t=1", "follows an @explorer"),
        ('@code code "y', "never closed"),
        ("```derive\na &= b", "never closed"),
        ("```python\nn = 1\n```", "Code comes by @code"),
        ("@section Resting", "## Moving"),
        ("It costs $5.", "no partner"),
    ],
)
def test_a_fault_is_told_with_its_line(composed, line, message):
    with pytest.raises((DeckError, ExceptionGroup)) as raised:
        composed(f"## Title\n\n{line}\n")
    (error,) = getattr(raised.value, "exceptions", [raised.value])
    assert "deck.md:3: " in str(error) and message in str(error)


def test_what_a_lecture_lacks_is_listed(chapter, folder):
    def lapses(text):
        return "\n".join(proofing.lapses(slides_of(text, folder), chapter))

    for words in ("no Notes:", "2 slides", "@explorer dots", "only 0"):
        assert words in lapses("## Empty")
    assert "Predict" in lapses("## At once\n@explorer dots")
    assert "Predict" not in lapses(little_book.DECK)


def test_a_lecture_by_clicker_mouse_and_speakers_view(shown):
    page = shown(little_book.DECK)
    assert proofing.overflows(page) == []
    says, slider = page.locator(".present .lc-says"), page.locator(".present [type=range]")
    page.evaluate("deck.slide(3, 0, -1)")
    expect(says).to_have_text("The dot is at 0, seen from above.")
    slider.click()  # the mouse does not take the arrows from the deck
    expect(says).to_contain_text("at 2")
    expect(slider).not_to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(says).to_have_text("The dot is at 1, seen from far below.")
    slider.press("ArrowRight")  # with the keyboard on it, they are the control's
    expect(says).to_contain_text("at 2")
    page.keyboard.press("PageUp")
    expect(says).to_have_text("The dot is at 0, seen from above.")

    with page.expect_popup() as opened:
        page.keyboard.press("s")
    notes = opened.value.locator(".speaker-controls-notes")
    expect(notes).to_contain_text("Point at the dot", timeout=30_000)
    expect(notes.locator("math")).to_be_visible()
    opened.value.close()

    page.evaluate("deck.slide(4, 0, 0)")
    expect(page.locator(".present .lit")).to_have_text("return y")
    page.evaluate("deck.slide(5, 0, -1)")
    for words in ("second", "last"):
        expect(page.get_by_text(words, exact=True)).to_be_hidden()
        page.keyboard.press("Space")
        expect(page.get_by_text(words, exact=True)).to_be_visible()
    page.keyboard.press("Space")
    expect(page.locator(".present .answer")).to_be_hidden()
    page.keyboard.press("Space")
    expect(page.locator(".present .answer")).to_be_visible()
    expect(page.locator(".present [data-right]")).to_have_text("150")


def test_each_slide_links_to_its_section(folder):
    cells = {"top": "# 1. Dots", "a": "1", "one": "## One, and $x$ too", "b": "2"}
    cells |= {"two": '```\n## No heading\n```\n### <a id="second"></a>Two', "c": "3"}
    cells |= {"three": "## Three\n```\n## No heading\n```", "d": "4"}
    v4 = nbformat.v4
    made = [
        (v4.new_code_cell if len(name) == 1 else v4.new_markdown_cell)(source, id=name)
        for name, source in cells.items()
    ]
    expected = {
        "": "",
        "## In the opening\n@code a": "",
        "# A part leads up to its first cell": "one-and--too",
        "## The first of two cells\n@code b\n@code c": "one-and--too",
        "## The last of its part follows from the one before": "one-and--too",
        "# Another part": "second",
        "## Borrowed\n@code c": "second",
        "## Named\n@section One\n@code c": "one-and--too",
        "## After a listing\n@code d": "three",
    }
    chapter = borrowing.Chapter(v4.new_notebook(cells=made))
    html = deck_html("chapters/01-dots", "Book", slides_of("\n".join(expected), folder), chapter)
    links = [a["href"] for a in BeautifulSoup(html, "html.parser").select("section a")]
    assert links == [f"../chapters/01-dots.html#{end}".rstrip("#") for end in expected.values()]


def printed(page, paper):
    """The words on each page."""
    text = subprocess.check_output(["pdftotext", "-raw", "-", "-"], input=page.pdf(format=paper))
    return ["".join(sheet.split()) for sheet in text.decode().split("\f")[:-1]]


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler is not installed")
def test_a_deck_prints_after_every_click_and_is_left_as_it_was(shown):
    page = shown(little_book.DECK)
    page.goto(page.url + "?print-pdf#/3")
    page.locator(".present [type=range]").click()
    says = page.locator(".present .lc-says")
    expect(says).to_have_text("The dot is at 2, seen from above.")

    _, _, _, explorer, code, derivation, vote, _ = printed(page, "A4")
    assert "Thedotisat4,seenfromfarbelow." in explorer and "Pointat" not in explorer
    assert "1Itcomesback." in code
    assert "second" in derivation and "last" in derivation
    answer = "".join(page.locator(".answer").text_content().split())[:12]
    assert "Howmanyupdates" in vote and answer not in vote and "✗" not in vote
    expect(says).to_have_text("The dot is at 2, seen from above.")
    assert page.evaluate("[deck.getIndices().h, deck.getIndices().f]") == [3, -1]

    page.evaluate("() => { window.print = () => (document.title = 'printing'); }")
    for name in ("Notes", "Print with notes"):
        page.get_by_role("button", name=name, exact=True).click()
    expect(page).to_have_title("printing")
    _, _, _, explorer, _, _, vote, _ = printed(page, "Letter")
    assert "Pointatthedot" in explorer and answer in vote and "✗" in vote


def test_a_deck_works_on_a_phone_that_blocks_site_data(shown, browser):
    address = shown(little_book.DECK).url
    with browser.new_context(is_mobile=True, has_touch=True) as context:
        context.add_init_script(BLOCK_STORAGE)
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        page.wait_for_selector(".reveal.ready")
        page.get_by_role("button", name="Light or dark").tap()
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        for number, (width, height) in enumerate([(375, 667), (667, 375)], 2):
            page.set_viewport_size({"width": width, "height": height})
            page.get_by_role("button", name="Next").tap()
            expect(page.locator(".present footer")).to_contain_text(str(number))
            expect(page.locator(".tools > :is(a, button):visible")).to_have_count(6)
            for _ in ("with the notes", "without"):
                page.get_by_role("button", name="Notes", exact=True).tap()
                page.wait_for_function(APART, arg="[data-tool], section.present, .speaker-notes")
        assert page.get_by_role("link").get_attribute("href").endswith("01-dots.html#moving")
        assert errors == []


def test_each_kind_of_overflow_is_found(shown):
    faulty = {
        ". . .\n" + "A line.\n\n" * 12: "too tall",
        "$$" + "x + " * 40 + "x$$": "too wide",
        "@output code": "too long",
        "A line.\n\n" * 7 + "@explorer dots": "explorer",
        "@figure lines\n|||\nWords": "not 18, in a figure's labels",
        "- a\n  - b\n    - c\n      - d\n        - e\n          - f\n            - g": 'in "g"',
        "Notes: " + "Say more. " * 250: "with its notes, it takes a second page",
        r"$\nonsense$": "bad TeX",
    }
    faults = proofing.overflows(shown("".join(f"## Title\n{text}\n" for text in faulty)))
    for number, words in enumerate(faulty.values(), 2):
        assert any(f.startswith(f"slide {number} ") and words in f for f in faults), (words, faults)
