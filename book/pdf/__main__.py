"""Print a built site as one PDF, and have the site link to it."""

import argparse
import io
import tempfile
from pathlib import Path

from playwright.sync_api import Browser
from pypdf import PdfReader, PdfWriter
from pypdf.generic import Fit, IndirectObject

from book import chromium, slides
from book.pdf import NAME, offer
from book.pdf.binding import Entry, bound
from lclib.bundling import fetching

# Explorers are drawn at their true size: this is the text's width on A4, before print.css's zoom.
VIEWPORT = {"width": 764, "height": 1000}
READY = """async () => {
  await MathJax.startup.promise;
  while (document.querySelector("div > noscript")) await new Promise(requestAnimationFrame);
  document.body.offsetHeight;
  await document.fonts.ready;
}"""
NUMBER_PAGES = """pages => document.querySelectorAll("[data-page]").forEach(
  (blank) => blank.textContent = pages[blank.closest("a").hash.slice(1)]
)"""


def write_pdf(browser: Browser, site: Path, target: Path) -> int:
    """Print twice, as only the first printing tells the page numbers. Returns how many pages."""
    html, title, contents = bound(site, fetching.package("inter-ui", slides.WEB) / "inter.css")
    errors: list[Exception] = []
    with tempfile.TemporaryDirectory() as scratch, browser.new_page() as page:
        document = Path(scratch, "book.html")
        document.write_text(html, encoding="utf-8")
        page.set_default_timeout(0)
        page.set_viewport_size(VIEWPORT)  # type: ignore[arg-type]
        page.on("pageerror", errors.append)
        page.goto(document.as_uri())
        page.evaluate(READY)
        page.emulate_media(media="print")
        draft = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True)))
        page.evaluate(NUMBER_PAGES, {name: i + 1 for name, (i, _) in _places(draft).items()})
        printed = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True)))
    if errors:
        raise SystemExit(f"A script failed while the book was being printed: {errors[0]}")
    writer = PdfWriter(printed, incremental=True)
    _add_bookmarks(writer, contents, _places(printed))
    writer.add_metadata({"/Title": title})
    writer.write(target)
    return len(writer.pages)


def _places(pdf: PdfReader) -> dict[str, tuple[int, float]]:
    """The page, from 0, and the height on it of each anchor that a link leads to."""
    return {
        name.lstrip("/"): (pdf.get_destination_page_number(place) or 0, float(place.top or 0))
        for name, place in pdf.named_destinations.items()
    }


def _add_bookmarks(
    writer: PdfWriter, contents: list[Entry], places: dict[str, tuple[int, float]]
) -> None:
    writer.add_outline_item(title="Contents", page_number=1)
    parents: dict[int, IndirectObject] = {}
    for entry in contents:
        page, top = places[entry.anchor]
        parent, fit = parents.get(entry.level - 1), Fit.xyz(top=top)
        parents[entry.level] = writer.add_outline_item(
            title=entry.text, page_number=page, parent=parent, fit=fit, is_open=entry.level == 0
        )
    writer.page_mode = "/UseOutlines"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m book.pdf", description=__doc__)
    parser.add_argument("site", nargs="?", type=Path, default=Path("_build/html"))
    site = parser.parse_args().site.resolve()
    if not (site / "index.html").exists():
        parser.error(f"there is no book in {site}: run `make book` first")
    target = site.parent / NAME
    with chromium.launched() as browser:
        pages = write_pdf(browser, site, target)
    offer(target, site)
    print(f"{target}: {pages} pages, {target.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
