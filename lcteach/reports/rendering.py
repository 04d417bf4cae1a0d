"""Filling in the templates of `templates/`."""

from typing import Any

import jinja2
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from lcteach.lms.sheet import figure
from lcteach.reports import prose_style, typeset, workings

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("lcteach.reports"),
    autoescape=jinja2.select_autoescape(["html"]),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals |= {"typeset": typeset, "workings": workings}
_templates.filters |= {
    "markdown": typeset.line,
    "comment": typeset.comment,
    "comment_in_notebook": typeset.comment_in_notebook,
    "number": lambda value: figure(value) or "–",
    "python": lambda code: Markup(highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))),
}


def render(template: str, **values: Any) -> bytes:
    """A page, with the styles and fonts of whatever was set in it."""
    page = _templates.get_template(template).render(values)
    style = prose_style.needed_by(page)
    return page.replace("</style>", f"{style}</style>", 1).encode(errors="replace")


def macros(template: str) -> Any:
    """The macros of a template, as functions."""
    return _templates.get_template(template).module
