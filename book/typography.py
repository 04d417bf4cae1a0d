"""Finishing touches that the sources can't ask for, since notebooks can't use directives."""

import re
from html import escape
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

TAG = re.compile(r"\s*\\tag\{([^{}]*)\}")


def _mark_callouts(app: Sphinx, doctree: nodes.document) -> None:
    """Give a block quote that opens with a bold word, such as **Predict.**, a class to style."""
    for quote in doctree.findall(nodes.block_quote):
        bold = quote.next_node(nodes.strong)
        if bold and quote.astext().startswith(bold.astext()):
            quote["classes"] += ["lc-callout", "lc-" + nodes.make_id(bold.astext().split()[0])]


def _bind_punctuation(app: Sphinx, doctree: nodes.document) -> None:
    """Keep a full stop or a comma on the line of the formula before it."""
    for math in list(doctree.findall(nodes.math)):
        after = math.next_node(descend=False, siblings=True)
        if isinstance(after, nodes.Text) and (marks := re.match(r"[.,;:?!)]+", after)):
            bound = nodes.inline(
                "", "", math.deepcopy(), nodes.Text(marks[0]), classes=["lc-bound"]
            )
            # By position: replace() would take the first text that reads the same.
            math.parent[math.parent.index(math) + 1] = nodes.Text(after[marks.end() :])
            math.parent.replace(math, bound)


def _set_numbers_apart(app: Sphinx, doctree: nodes.document) -> None:
    """Take an equation's \\tag out of its formula, where a phone would scroll it out of sight."""
    for math in list(doctree.findall(nodes.math_block)):
        if len(tags := TAG.findall(math.astext())) == 1:
            formula = nodes.math_block("", TAG.sub("", math.astext()), **math.attributes)
            number = nodes.paragraph(text=f"({tags[0]})")
            anchor = nodes.make_id(f"equation {tags[0]}")
            numbered = nodes.container("", formula, number, classes=["lc-numbered"], ids=[anchor])
            math.parent.replace(math, numbered)


def _keep_formulas_out_of_tab_order(app: Sphinx, config: Config) -> None:
    config.mathjax3_config = {"options": {"menuOptions": {"settings": {"inTabOrder": False}}}}


def _escape_titles(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    """The theme writes these into the page as they are, and a course's title may hold a <."""
    context.update({key: escape(context.get(key, "")) for key in ("root_title", "pagetitle")})
    if not app.config.html_logo:
        context["theme_logo"] = {"text": escape(context["docstitle"])} | context["theme_logo"]


def _skip_tuple_fields(
    app: Sphinx, what: str, name: str, member: object, *_: object
) -> bool | None:
    """In the reference, leave out the text that Python makes up for a named tuple's fields."""
    return True if str(member.__doc__).startswith("Alias for field number") else None


def setup(app: Sphinx) -> None:
    app.connect("autodoc-skip-member", _skip_tuple_fields)
    app.connect("doctree-read", _mark_callouts)
    app.connect("doctree-read", _bind_punctuation)
    app.connect("doctree-read", _set_numbers_apart)
    app.connect("html-page-context", _escape_titles, priority=900)
    app.connect("config-inited", _keep_formulas_out_of_tab_order)
