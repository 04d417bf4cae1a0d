"""Markdown as HTML, with maths left for the page's MathJax. HTML in the text stays text."""

import inspect
import re
from functools import cache
from html import escape
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


def block_html(text: str) -> str:
    """Paragraphs, lists, code and tables."""
    return _bound(_parser().render(inspect.cleandoc(text)))


def inline_html(text: str) -> str:
    """One run of text, with no paragraph around it."""
    return _bound(_parser().renderInline(" ".join(text.split())))


def _bound(html: str) -> str:
    """Keep punctuation on the line of the formula before it."""
    formula = r'<span class="math inline">[^<]*</span>[.,;:?!]'
    return re.sub(formula, r'<span style="white-space:nowrap">\g<0></span>', html)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # grading imports this package, and renders nothing
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    def maths(content: str, options: dict[str, Any]) -> str:
        return (r"\[{}\]" if options["display_mode"] else r"\({}\)").format(escape(content))

    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    return parser.use(dollarmath_plugin, renderer=maths)
