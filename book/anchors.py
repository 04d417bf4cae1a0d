"""Give every passage that is linked to an anchor of its own, and fail the build on a broken one.

Notebooks can't use MyST's targets, so an anchor is plain HTML at the start of a heading or a
paragraph: ``### <a id="erratum-8"></a>8. Two tests``. A glossary entry's is made from its term.
A link works in JupyterLab too if it is spelled as there: ``#Weight-decay``, ``#cell-id=erratum-8``.
"""

import html
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from docutils import nodes
from myst_parser.mdit_to_docutils.base import default_slugify
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.util.logging import getLogger

GLOSSARY = "chapters/glossary"
ANCHOR = re.compile(r'<a id="([^"]+)">')
UNRENDERED = re.compile(r"<script\b.*?</script>|<!--.*?-->", re.DOTALL)
IDS = re.compile(r"""<\w[^<>]*?\sid=["']([^"']*)""")
LINKS = re.compile(r"""<a\s(?:[^<>]*?\s)?href=["']([^"']*)""")


def of_term(term: str) -> str:
    """The anchor of a glossary entry."""
    return "-".join(re.findall(r"\w+", re.sub("['’]", "", term.lower())))


def anchors_in(page: str, text: str) -> set[str]:
    """Those that a page would have, by its Markdown, if the course didn't leave it out."""
    headings = re.findall(r"^#{1,3} (?!<a )(.*)", text, re.MULTILINE)
    terms = re.findall(r"^\*\*(.*?)\*\*", text, re.MULTILINE) if page == GLOSSARY else []
    slugs = (default_slugify(re.sub(r"\$.*?\$", "", heading)) for heading in headings)
    return {*slugs, *ANCHOR.findall(text), *map(of_term, terms)}


def _wanted(app: Sphinx, doctree: nodes.document) -> Iterator[tuple[str, nodes.Element]]:
    """Each anchor that the page asks for, with the section or paragraph that is to bear it."""
    for raw in list(doctree.findall(nodes.raw)):
        if found := ANCHOR.fullmatch(raw.astext()):
            holder = raw.parent
            place = holder.index(raw)
            del holder[place : place + 2]  # the tag and its </a>
            yield found[1], holder.parent if isinstance(holder, nodes.title) else holder
    if app.env.docname == GLOSSARY:
        for entry in doctree.findall(nodes.paragraph):
            if term := entry.next_node(nodes.strong):
                yield of_term(term.astext()), entry


def _set_anchors(app: Sphinx, doctree: nodes.document) -> None:
    slugs = app.env.metadata[app.env.docname].setdefault("myst_slugs", {})
    for anchor, node in _wanted(app, doctree):
        if doctree.ids.get(anchor, node) is not node:
            getLogger(__name__).warning("The anchor %r is used twice.", anchor, location=node)
        node["ids"] = [anchor, *(other for other in node["ids"] if other != anchor)]
        node.attributes.pop("slug", None)
        doctree.ids[anchor] = node
        slugs[anchor] = (node.line, anchor, anchor)
    # A downloaded notebook links to the site by a heading's slug, which may differ from its id.
    for section in doctree.findall(nodes.section):
        if (slug := section.get("slug")) and slug not in doctree.ids:
            section["ids"].append(slug)
            doctree.ids[slug] = section


def on_site(anchor: str) -> str:
    """What the site calls an anchor that a notebook links to."""
    anchor = anchor.removeprefix("cell-id=")
    return anchor if "=" in anchor else default_slugify(anchor)


def _respell_links(app: Sphinx, doctree: nodes.document) -> None:
    for link in doctree.findall(pending_xref):
        if link.get("reftargetid"):
            link["reftargetid"] = on_site(link["reftargetid"])


def broken(site: Path) -> Iterator[tuple[str, str]]:
    """The page and the address of each link to an anchor that the site lacks."""

    @cache
    def markup(page: Path) -> str:
        return UNRENDERED.sub("", page.read_text(encoding="utf-8")) if page.is_file() else ""

    @cache
    def ids(page: Path) -> set[str]:
        return set(map(html.unescape, IDS.findall(markup(page))))

    for page in sorted(site.rglob("*.html")):
        if page.relative_to(site).parts[0] == "_static":  # the theme leaves templates there
            continue
        for address in sorted(set(map(html.unescape, LINKS.findall(markup(page))))):
            scheme, host, path, _, anchor = urlsplit(address)
            # After the # may also come a playground's setting, or the number of a slide.
            if scheme or host or not anchor or "=" in anchor or anchor.startswith("/"):
                continue
            target = (page.parent / unquote(path)).resolve() if path else page
            if unquote(anchor) not in ids(target):
                yield page.relative_to(site).as_posix(), address


def _check(app: Sphinx, error: Exception | None) -> None:
    """MyST checks only Markdown links, and only on the pages that changed."""
    if not error:
        for page, address in broken(Path(app.outdir)):
            getLogger(__name__).warning("%s links to %s, which has no such anchor.", page, address)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _set_anchors, priority=100)  # before Sphinx lists the headings
    app.connect("doctree-read", _respell_links)
    app.connect("build-finished", _check, priority=900)
