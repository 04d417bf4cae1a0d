"""The decks' machinery, on a little chapter that runs once."""

import os
from unittest import mock

import little_book
import nbclient
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from book import offline
from book.slides import borrowing, copy_assets, proofing
from book.slides.composing import deck_html
from book.slides.outline import DeckError, read_slides

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("slides")]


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
    return lambda text: deck_html("01-dots", "Book", slides_of(text, folder), chapter)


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


def test_each_kind_of_overflow_is_found(shown):
    faulty = {
        ". . .\n" + "A line.\n\n" * 12: "too tall",
        "$$" + "x + " * 40 + "x$$": "too wide",
        "@output code": "too long",
        "A line.\n\n" * 7 + "@explorer dots": "explorer",
        "@figure lines\n|||\nWords\n|||\nWords": "figure is too small",
        r"$\nonsense$": "bad TeX",
    }
    faults = proofing.overflows(shown("".join(f"## Title\n{text}\n" for text in faulty)))
    for number, words in enumerate(faulty.values(), 2):
        assert any(f.startswith(f"slide {number} ") and words in f for f in faults), (words, faults)
