"""Every chapter's deck in the built book, opened from disk."""

from pathlib import Path

import nbformat
import pytest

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
