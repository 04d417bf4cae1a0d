"""A little book with a deck: built, edited, printed, and built again without solutions."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import forks
import little_book
import nbformat
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from book import pdf
from book.pdf.__main__ import write_pdf

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.slow
TOC = """format: jb-book
root: chapters/index
parts:
  - {caption: Beginning, chapters: [file: chapters/01-dots]}
  - {caption: Appendices, chapters: [file: chapters/solutions]}
"""
WELCOME = "# Welcome\n\nSee [the dots](01-dots.ipynb#moving), and [this](https://example.org/)."
SOLUTIONS = f"# Solutions\n\n## Solution 1.1: Name it\n\nWhat hops?\n\n{little_book.SOLUTION}\n"


def build(project, solutions="yes"):
    return forks.build(project, ROOT, LCLIB_SOLUTIONS=solutions)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = tmp_path_factory.mktemp("little")
    shutil.copytree(ROOT / "book" / "static", project / "book" / "static")
    shutil.copy(ROOT / "_config.yml", project)
    (project / "_toc.yml").write_text(TOC)
    (project / "chapters" / "slides").mkdir(parents=True)
    texts = {"index": WELCOME, "solutions": SOLUTIONS, "slides/01-dots": little_book.DECK}
    for name, text in texts.items():
        (project / "chapters" / f"{name}.md").write_text(text)
    nbformat.write(little_book.chapter(), project / "chapters" / "01-dots.ipynb")
    done = build(project)
    assert done.returncode == 0, done.stderr
    return project


def texts_of(reader):
    return [" ".join(page.extract_text().split()) for page in reader.pages]


def with_the_solution(site):
    files = [path for path in site.rglob("*.*") if not path.name.startswith("runtime-")]  # base64
    return {path.name for path in filter(Path.is_file, files) if b"quokka" in path.read_bytes()}


def test_the_pdf_is_a_book(built, browser, tmp_path):
    write_pdf(browser, built / "_build/html", tmp_path / "book.pdf")
    reader = PdfReader(tmp_path / "book.pdf")
    texts = texts_of(reader)

    def page_of(words):
        (number,) = (i for i, text in enumerate(texts, 1) if words in text)
        return number

    assert "Linear classifiers" in texts[0] and reader.metadata.title.startswith("Linear")
    dots, exercise, solution = page_of("def double"), page_of("What hops?"), page_of("A quokka.")
    assert dots == 4 and solution > exercise
    assert f"1. Dots {dots}" in texts[1] and f"Solutions {solution}" in texts[1]
    assert f"Solution on page {solution}" in texts[exercise - 1]
    assert f"Exercise on page {exercise}" in texts[solution - 1]
    assert page_of("30 batches") == len(texts)  # a quiz's answer
    assert page_of("The dot is at 4, seen from far below.") and page_of("line's end")
    assert re.search(r"(?<![\d.])3(?![\d.])", texts[2])  # its own number
    assert not re.search("[\ue000-\uf8ff]", "".join(texts))  # glyphs that stand for no letter
    assert not any(page.images for page in reader.pages)

    part, (title, sections) = reader.outline[2:4]
    assert [part.title, title.title, sections[0].title] == ["Beginning", "1. Dots", "Moving"]
    assert reader.get_destination_page_number(title) == dots - 1
    inner, outer = (link.get_object() for link in reader.pages[2]["/Annots"])
    assert reader.get_destination_page_number(reader.named_destinations[inner["/Dest"]]) == dots - 1
    assert outer["/A"]["/URI"] == "https://example.org/"
    assert b"file://" not in (tmp_path / "book.pdf").read_bytes()


def test_a_page_prints_well_from_dark_mode_and_is_then_as_before(built, page, tmp_path):
    page.emulate_media(color_scheme="dark")
    page.goto((built / "_build/html/chapters/01-dots.html").as_uri())
    says = page.locator(".lc-says")
    expect(says).to_contain_text("at 2")
    ink = "getComputedStyle(document.querySelector('article h2')).color.match(/\\d+/g).map(Number)"
    page.evaluate(f"addEventListener('beforeprint', () => window.ink = {ink})")

    def printed():
        page.pdf(path=tmp_path / "page.pdf")
        return " ".join(texts_of(PdfReader(tmp_path / "page.pdf")))

    text = printed()
    assert "at 4, seen from far below" in text and "line's end" in text and "quokka" not in text
    assert max(page.evaluate("ink")) < 80 and min(page.evaluate(ink)) > 180
    expect(says).to_contain_text("at 2")
    page.get_by_role("slider").press("Home")
    assert "at 0, seen from above" in printed()


def test_later_builds_keep_the_deck_and_the_pdf_true(built, browser, page, tmp_path):
    project = shutil.copytree(built, tmp_path / "kept")  # the other tests may come after this one
    try:
        site, source = built / "_build/html", built / "chapters/slides/01-dots.md"
        (tmp_path / "old.pdf").write_text("A quokka.")
        pdf.offer(tmp_path / "old.pdf", site)
        page.goto((site / "chapters/index.html").as_uri())
        link = page.get_by_role("link", name="as a PDF")
        expect(link).to_have_attribute("href", (site / "book.pdf").as_uri())

        source.write_text(little_book.DECK + "\n## Wrong\n@figure nowhere\n")
        done = build(built)
        assert done.returncode != 0 and "no cell 'nowhere'" in done.stderr
        assert "Executing notebook" not in done.stdout

        source.write_text(little_book.DECK + "\n## New\n`=code 2 * n`\n")
        assert build(built).returncode == 0
        assert "2,468" in (site / "slides/01-dots.html").read_text()
        page.reload()
        expect(link).to_have_count(0)
        assert not (site / "book.pdf").exists()

        assert {"searchindex.js", "01-dots.html", "01-dots.ipynb"} <= with_the_solution(site)
        assert build(built, solutions="no").returncode == 0
        assert with_the_solution(site) == set()
        write_pdf(browser, site, tmp_path / "book.pdf")
        text = " ".join(texts_of(PdfReader(tmp_path / "book.pdf")))
        assert "What hops?" in text and "quokka" not in text and "Solution on page" not in text
    finally:
        shutil.rmtree(built)
        project.rename(built)


def test_a_missing_chromium_is_explained(built):
    command = [sys.executable, "-m", "book.pdf", built / "_build/html"]
    environment = os.environ | {"CHROMIUM": str(built / "no-such-program")}
    done = subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 1 and "apt install chromium" in done.stderr
