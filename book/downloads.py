"""Make each downloaded notebook work wherever it lands: it installs lclib, and its links lead home.

`LCLIB_SITE` is the address at which the book will be published, if that is not GitHub Pages.
"""

import os
import re
from pathlib import Path

import nbformat
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import docname_join

from book.anchors import on_site
from book.edition import published
from book.links import in_full_book
from lcteach.installing import repository, setup_code, source_of

LINK = re.compile(r"\[([^\]]+)\]\(([\w./-]+)\.(ipynb|md)(?:#([^)\s]*))?\)")


def _note_addresses(app: Sphinx, config: Config) -> None:
    """`book_links` is the pattern of a page's address, or "" if the book has none."""
    site, found = os.environ.get("LCLIB_SITE", ""), repository(Path(app.srcdir))
    if not site and (name := os.environ.get("GITHUB_REPOSITORY")):
        owner, project = name.split("/")
        host = f"{owner.lower()}.github.io"
        site = f"https://{host}" + f"/{project}" * (project.lower() != host)
    in_repository = "{}/blob/{}/{{page}}.{{suffix}}".format(*found) if found else ""
    config.book_links = f"{site.rstrip('/')}/{{page}}.html" if site else in_repository
    config.book_source = source_of(Path(app.srcdir))


def portable(app: Sphinx, page: str) -> str:
    """The notebook of a page, as a reader downloads it."""

    def moved(link: re.Match[str]) -> str:
        text, name, suffix, anchor = link.groups(default="")
        if (target := docname_join(page, name)) not in app.env.found_docs:
            address = in_full_book(app, target, anchor)
        elif (address := app.config.book_links.format(page=target, suffix=suffix)) and anchor:
            address += f"#{on_site(anchor) if address.endswith('.html') else anchor}"
        return f"[{text}]({address})" if address else text

    notebook = nbformat.reads(published(app, page), 4)
    for cell in notebook.cells:
        if cell.id == "setup":
            cell.source = setup_code(app.config.book_source)
        elif cell.cell_type == "markdown":
            cell.source = LINK.sub(moved, cell.source)
    return nbformat.writes(notebook)


def _replace_sources(app: Sphinx, error: Exception | None) -> None:
    """Sphinx copies the sources as they are on disk, even in a build that then fails."""
    sources = Path(app.outdir, "_sources")
    for path in filter(Path.is_file, sources.rglob("*")):
        page = path.relative_to(sources).with_suffix("").as_posix()
        if page in app.env.found_docs:
            write = portable if path.suffix == ".ipynb" else published
            path.write_text(write(app, page), encoding="utf-8")
        else:
            path.unlink()


def setup(app: Sphinx) -> None:
    app.add_config_value("book_links", "", "html")
    app.add_config_value("book_source", "", "html")
    app.connect("config-inited", _note_addresses)
    app.connect("build-finished", _replace_sources, priority=0)
