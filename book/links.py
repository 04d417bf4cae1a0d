"""Resolve the two kinds of link that MyST can't.

- A playground setting, as in ``[XOR](playground.ipynb#v=1&data=xor)``. MyST takes whatever follows
  the # for a heading.
- A page that the course leaves out. It leads to the full book, or becomes plain text.
"""

import re
from pathlib import Path

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.util import docname_join
from sphinx.util.logging import getLogger

from book import course
from book.anchors import anchors_in, on_site
from lclib.playground import Experiment

PLAYGROUND = "chapters/playground"


def in_full_book(app: Sphinx, page: str, anchor: str) -> str:
    """The address of a place that the course leaves out, or "" if the full book has none."""
    if not (app.config.full_book and page.startswith(course.FOLDER)):
        return ""
    site = re.sub(r"(/chapters)?/index\.html$|/$", "", app.config.full_book)
    return f"{site}/{page}.html" + f"#{on_site(anchor)}" * bool(anchor)


def _source(app: Sphinx, page: str) -> Path | None:
    paths = (Path(app.srcdir, page + suffix) for suffix in app.config.source_suffix)
    return next(filter(Path.is_file, paths), None)


def _leave_the_course(app: Sphinx, link: pending_xref, page: str, anchor: str, path: Path) -> None:
    text = course.text_of(path)
    if anchor and "=" not in anchor and anchor not in anchors_in(page, text):
        getLogger(__name__).warning("%s has no anchor %r.", page, anchor, location=link)
    title = re.search(r"^# (.*)", text, re.MULTILINE)
    words = link[0].children if link["refexplicit"] else [nodes.Text(title[1] if title else page)]
    if address := in_full_book(app, page, anchor):
        link.replace_self(nodes.reference("", "", *words, refuri=address, classes=["lc-away"]))
    else:
        link.replace_self(nodes.inline("", "", *words))


def _resolve(app: Sphinx, doctree: nodes.document) -> None:
    for link in list(doctree.findall(pending_xref)):
        page, anchor = link["reftarget"], link.get("reftargetid") or ""
        if link["reftype"] == "doc":  # the role {doc}, whose target is relative
            page = docname_join(app.env.docname, page)
        elif link.get("refdomain") != "doc":
            continue
        if is_setting := page == PLAYGROUND and "=" in anchor:
            try:
                Experiment(anchor)
            except ValueError as error:
                getLogger(__name__).warning("%s", error, location=link)
        if page not in app.env.found_docs and (path := _source(app, page)):
            _leave_the_course(app, link, page, anchor, path)
        elif is_setting:
            address = f"{app.builder.get_relative_uri(app.env.docname, page)}#{anchor}"
            words = link[0].children
            link.replace_self(nodes.reference("", "", *words, refuri=address, internal=True))


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _resolve, priority=600)  # once anchors are spelled as on the site
