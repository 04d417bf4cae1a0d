"""Give the practice page its bank: the drills and questions of the chapters in `_toc.yml`."""

import json
from html import escape
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from book import course
from book.anchors import on_site
from book.freshness import LCLIB
from lclib.exercises.practising.bank import bank
from lclib.exercises.practising.presenting import PLACE

PAGE = "chapters/practice"
SHEETS = ["exercises/web/quiz.css", "exercises/practising/web/practice.css"]


def _always(app: Sphinx, env: Any) -> list[str]:
    """Any chapter may have changed a heading, so the page is written in every build."""
    return [PAGE] if PAGE in env.found_docs else []


def _link(item: dict[str, Any]) -> str:
    anchor = f"#{on_site(item['section'])}" if item["section"] else ""
    return f'<a href="{escape(item["chapter"])}.html{anchor}"></a>'


def _add_bank(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    """The items' links are HTML, in the items' order, so the check of anchors covers them."""
    if page != PAGE:
        return
    found = bank(course.chapters(app), Path(app.srcdir, course.FOLDER))
    data = json.dumps(found, separators=(",", ":")).replace("<", r"\u003c")
    links = "".join(map(_link, found["items"]))
    styles = "".join((LCLIB / sheet).read_text(encoding="utf-8") for sheet in SHEETS)
    added = f'<script type="application/json">{data}</script><template>{links}</template>'
    context["body"] = context["body"].replace(PLACE, f"<style>{styles}</style>{PLACE}{added}")


def setup(app: Sphinx) -> None:
    app.connect("env-updated", _always)
    app.connect("html-page-context", _add_bank)
