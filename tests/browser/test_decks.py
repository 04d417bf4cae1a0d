"""Every chapter's deck in the built book, opened from disk."""

import shutil
import subprocess
from pathlib import Path

import nbformat
import numpy as np
import pytest
from PIL import Image

from book.slides import proofing
from book.slides.borrowing import Chapter
from book.slides.outline import deck_file, read_slides

NUMBERED = sorted((Path(__file__).parents[2] / "chapters").glob("[0-9][0-9]-*.ipynb"))
CHAPTERS = [path for path in NUMBERED if path.stem != "00-toolkit"]  # no lecture covers it


@pytest.mark.parametrize("notebook", CHAPTERS, ids=lambda path: path.stem)
def test_a_deck_is_a_whole_lecture_and_every_slide_fits(page, site, notebook):
    executed = site.with_name("jupyter_execute") / "chapters" / notebook.name
    chapter = Chapter(nbformat.read(executed, 4))
    assert proofing.lapses(read_slides(deck_file(notebook)), chapter) == []
    name = f"{notebook.stem}.html"
    assert f'href="../slides/{name}"' in (site / "chapters" / name).read_text(encoding="utf-8")
    proofing.open_deck(page, site / "slides" / name)
    assert proofing.overflows(page) == []
    links = page.eval_on_selector_all("a[href]", "links => links.map((a) => a.href.split('#')[0])")
    assert set(links) == {
        (site / "chapters" / name).resolve().as_uri()
    }  # a course may have no other


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="poppler is not installed")
def test_a_dark_deck_prints_a_slide_a_page_in_ink_on_white(page, site, tmp_path):
    page.emulate_media(color_scheme="dark")
    proofing.open_deck(page, site / "slides" / "05-losses-and-descent.html")
    page.evaluate("deck.slide(13)")
    pdf = page.pdf(format="A4")
    subprocess.run(["pdftoppm", "-r", "40", "-", tmp_path / "page"], input=pdf, check=True)
    pages = [np.asarray(Image.open(path), int) for path in sorted(tmp_path.glob("page*"))]
    pictured = page.evaluate(
        "deck.getSlides().map((s) => !!s.querySelector('.figure, .lc-screen'))"
    )
    assert len(pages) == len(pictured) and sum(pictured) > 8
    for number, (pixels, has_picture) in enumerate(zip(pages, pictured), 1):
        assert (pixels.min(axis=2) > 220).mean() > 0.8, number
        body = pixels[65:215, 70:420]  # without the title, the footer and the frame
        assert (body.mean(axis=2) < 140).sum() > 50, number
        if has_picture:
            assert (np.ptp(body, axis=2) > 60).sum() > 30, number
