"""A reveal.js deck for each chapter that has `slides/NAME.md` beside it (docs/slides.md).

Decks are written in every build, from the executed notebooks that Sphinx keeps. A chapter runs
again only when its deck asks for a new value or drawing.
"""

import json
import shutil
from contextlib import suppress
from pathlib import Path

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.logging import getLogger

from book.course import name_of
from book.freshness import restyled
from book.slides import borrowing
from book.slides.borrowing import Chapter
from book.slides.composing import deck_html
from book.slides.outline import DeckError, deck_file, read_slides
from lclib.bundling import fetching

WEB = Path(__file__).parent.parent / "web"
STYLES = ("deck.css", "tools.css", "handout.css")
FONTS = ("Inter-Regular.woff2", "Inter-Italic.woff2", "Inter-SemiBold.woff2")


def copy_assets(site: Path) -> None:
    """Give a site the script, the styles and the fonts of its decks."""
    folder = site / "_static" / "slides"
    folder.mkdir(parents=True, exist_ok=True)
    reveal, inter = fetching.package("reveal.js", WEB), fetching.package("inter-ui", WEB)
    for path in [
        fetching.bundle(WEB / "deck.js", pins=WEB),
        *(WEB / name for name in STYLES),
        reveal / "dist" / "reveal.css",
        WEB.parent / "static" / "icon.svg",
        *(inter / "web" / name for name in FONTS),
    ]:
        shutil.copyfile(path, folder / path.name)
    shutil.copyfile(reveal / "LICENSE", folder / "LICENSE-reveal.txt")
    shutil.copyfile(inter / "LICENSE.txt", folder / "LICENSE-inter.txt")


def _decks(env: BuildEnvironment) -> dict[str, Path]:
    """The deck of each page that has one."""
    sources = {page: Path(env.doc2path(page)) for page in sorted(env.found_docs)}
    decks = {page: deck_file(path) for page, path in sources.items() if path.suffix == ".ipynb"}
    return {page: deck for page, deck in decks.items() if deck.exists()}


def _executed(app: Sphinx, page: str) -> Chapter:
    path = Path(app.env.mystnb_config.output_folder, f"{page}.ipynb")  # type: ignore[attr-defined]
    return Chapter(nbformat.read(path, 4))


def _add_requests(app: Sphinx, page: str, source: list[str]) -> None:
    if deck := _decks(app.env).get(page):
        with suppress(DeckError):  # _write_decks reports it, in every build
            notebook = borrowing.with_requests(nbformat.reads(source[0], 4), read_slides(deck))
            source[0] = nbformat.writes(notebook)


def _to_run_again(app: Sphinx, env: BuildEnvironment, *changes: set[str]) -> list[str]:
    pages = []
    for page, deck in _decks(env).items():
        with suppress(DeckError):
            if page not in set().union(*changes):
                pages += [] if _executed(app, page).answers(read_slides(deck)) else [page]
    return pages


def _to_write_again(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """The pages whose deck has come, changed or gone: each links to it, and prints its states."""
    now = {page: deck.read_bytes() for page, deck in _decks(env).items()}
    before, env.book_decks = getattr(env, "book_decks", {}), now  # type: ignore[attr-defined]
    return [page for page in env.found_docs if now.get(page) != before.get(page)]


def _link_page(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Link a chapter to its deck, and have each explorer print as the deck leaves it."""
    if not (deck := _decks(app.env).get(page)):
        return
    address = app.builder.get_relative_uri(page, f"slides/{name_of(page)}")
    link = nodes.reference("", "Slides for this chapter", refuri=address, internal=True)
    title = next(doctree.findall(nodes.title))
    title.parent.insert(1, nodes.container("", nodes.paragraph("", "", link), classes=["lc-deck"]))

    chapter = _executed(app, page)
    cells = {n["cell_index"]: n for n in doctree.findall(nodes.container) if "cell_index" in n}
    with suppress(DeckError):
        for block in (b for s in read_slides(deck) for b in s.blocks if b.kind == "@explorer"):
            html = chapter.html(block.words[0], "explorer", block.where)
            name = block.words[0].partition(":")[0]
            if cell := cells.pop(list(chapter.cells).index(name), None):
                state = json.dumps(borrowing.states(html, block)[-1])
                cell += nodes.raw("", f'<span hidden data-telling="{state}"></span>', format="html")


def _write_decks(app: Sphinx, error: Exception | None) -> None:
    folder = Path(app.outdir, "slides")
    shutil.rmtree(folder, ignore_errors=True)
    if error or not (decks := _decks(app.env)):
        return
    folder.mkdir()
    copy_assets(Path(app.outdir))
    faults: list[Exception] = []
    for page, deck in decks.items():
        try:
            html = deck_html(page, app.config.html_title, read_slides(deck), _executed(app, page))
            (folder / f"{name_of(page)}.html").write_text(restyled(html), encoding="utf-8")
        except* DeckError as group:
            faults += group.exceptions
    if faults:
        getLogger(__name__).warning("%s", "\n".join(map(str, faults)))


def setup(app: Sphinx) -> None:
    # Before the claims are added, which then stand first: a deck may use their names.
    app.connect("source-read", _add_requests, priority=400)
    app.connect("env-get-outdated", _to_run_again)
    app.connect("env-updated", _to_write_again)
    app.connect("doctree-resolved", _link_page)
    app.connect("build-finished", _write_decks)
