"""Hold a deck to the book's standard, on paper and in Chromium. The tests use this too."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from book.slides.borrowing import Chapter
from book.slides.outline import Slide

FEWEST, MOST = 20, 35
MEASURE = Path(__file__).parent.parent / "web" / "overflow.js"


def lapses(slides: list[Slide], chapter: Chapter) -> list[str]:
    """What keeps a deck from being a whole lecture."""
    found = [f"{slide.where}: no Notes:" for slide in slides if len(slide.notes.split()) < 5]
    if not FEWEST <= len(slides) <= MOST:
        found.append(f"{len(slides)} slides, where a lecture has {FEWEST} to {MOST}")
    shown: set[str] = set()
    for before, slide in zip(slides, slides[1:]):
        for block in slide.blocks:
            if block.kind == "@explorer" and (name := block.words[0].split(":")[0]) not in shown:
                shown.add(name)
                if before.kind != "predict":
                    found.append(f"{slide.where}: the slide before must be a `## Predict: ...`")
    found += [f"no slide has @explorer {name}" for name in chapter.explorers() if name not in shown]
    votes, questions = sum(slide.kind == "vote" for slide in slides), len(chapter.questions())
    if votes < min(questions, 3):
        found.append(f"only {votes} of the quiz's {questions} questions are voted on")
    return found


def open_deck(page: Page, path: Path) -> None:
    page.set_viewport_size({"width": 1280, "height": 720})
    page.emulate_media(reduced_motion="reduce")
    page.goto(path.resolve().as_uri())
    page.wait_for_selector(".reveal.ready", timeout=120_000)


def overflows(page: Page) -> list[str]:
    """What doesn't fit its slide or its page, or is too small to read, in the deck that is open."""
    source = MEASURE.read_text(encoding="utf-8").replace("export ", "")
    faults = page.evaluate(f"() => {{ {source}; return overflows(deck); }}")
    page.emulate_media(media="print")
    faults += page.evaluate(f"() => {{ {source}; return overruns(deck); }}")
    page.emulate_media(media="null")
    return faults


def contact_sheets(page: Page, folder: Path, only: list[int]) -> list[Path]:
    """Photograph each slide after its last click, nine to a sheet; or `only` some, at full size."""
    for old in folder.glob("*.png"):
        old.unlink()
    shots = []
    for number in only or range(1, page.evaluate("deck.getTotalSlides()") + 1):
        page.evaluate(
            "i => (deck.slide(i, 0, 99), new Promise(done => setTimeout(done, 50)))", number - 1
        )
        shots.append(Image.open(io.BytesIO(page.screenshot())))
    for number, shot in zip(only, shots):
        shot.save(folder / f"slide-{number:02}.png")
    for first in range(0, 0 if only else len(shots), 9):
        sheet = Image.new("RGB", (3 * 646, 3 * 366), "grey")
        for i, shot in enumerate(shots[first : first + 9]):
            sheet.paste(shot.reduce(2), (3 + i % 3 * 646, 3 + i // 3 * 366))
        sheet.save(folder / f"sheet-{first // 9 + 1}.png")
    return sorted(folder.glob("*.png"))
