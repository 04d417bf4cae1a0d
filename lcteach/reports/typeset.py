"""Markdown with maths as HTML that needs no script and no network. HTML in the text stays text."""

import base64
import hashlib
import html
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from lclib.page.fetching import WEB

LONGEST = 50_000  # characters; a longer text is shown as it was typed
LONGEST_FORMULA = 5_000

# latex2mathml passes on whatever \href and \style are given, so only these are kept.
_ATTRIBUTES = re.compile(
    r"display(style)?|mathvariant|stretchy|fence|form|accent(under)?|largeop|movablelimits|notation"
    r"|(min|max)size|[lr]space|width|linethickness|scriptlevel|column(align|spacing)|rowspacing"
)
_ENVIRONMENT = re.compile(r"\\(begin|end)\{(aligned|align|eqnarray|gather|gathered|equation)\*?\}")
_MACRO = re.compile(r"\\(def|(re)?new(command|environment))(?![a-zA-Z])")  # may grow without end


def block(text: str, pictures: Mapping[str, str] | None = None) -> Markup:
    """Paragraphs. `pictures` has the address of each picture that may be shown, by its link."""
    if len(text) > LONGEST:
        return Markup("<pre>{}</pre>").format(text)
    if "$" not in text:  # LaTeX's own delimiters
        text = re.sub(r"\\[()]", "$", re.sub(r"(?<!\\)\\[][]", "$$", text))
    return Markup(_parser().render(text, {"pictures": pictures or {}}))


def deferred(text: str, kind: str = "answer", pictures: Iterable[str] = ()) -> Markup:
    """An element that sets the text itself, on a page that has `browser_script()`."""
    element = Markup('<lc-prose kind="{}" pictures="{}">{}</lc-prose>')
    return element.format(kind, " ".join(pictures), text)


def browser_script() -> Markup:
    script = (Path(__file__).parent / "web" / "typesetter.bundle.js").read_text("utf-8")
    return Markup(script.replace("<!--", "\\x3c!--"))  # HTML gives that a meaning even in a script


def browser_script_hash() -> str:
    return base64.b64encode(hashlib.sha256(browser_script().encode()).digest()).decode()


def style() -> Markup:
    return Markup("".join((WEB / n).read_text("utf-8") for n in ("maths.bundle.css", "prose.css")))


def inline(text: str) -> Markup:
    """One run of text, with no paragraph around it."""
    return Markup(_parser().renderInline(" ".join(text.split()), {"pictures": {}}))


def mathml(latex: str, display: bool) -> str:
    """A formula, or its source if that cannot be set."""
    try:
        if len(latex) > LONGEST_FORMULA or _MACRO.search(latex):
            raise ValueError(latex)
        known = _ENVIRONMENT.sub(
            lambda m: "" if m[2] == "equation" else rf"\{m[1]}{{align*}}", latex
        )
        if "\\\\" in known and "\\begin" not in known:  # browsers break no line in a formula
            known = rf"\begin{{align*}}{known}\end{{align*}}"
        formula = convert_to_element(known, display="block" if display else "inline")
    except Exception:  # the converter has no one class of error
        return f'<code class="latex">{html.escape(latex)}</code>'
    matrix = re.search(r"matrix\}|cases\}|\\binom", latex)
    for element in reversed(list(formula.iter())):  # children before their parent
        element.attrib = {k: v for k, v in element.attrib.items() if _ATTRIBUTES.fullmatch(k)}
        element.text = element.text and html.unescape(element.text)
        if element.tag == "mo" and element.text in list("()[]{}|‖/") and not matrix:
            element.attrib.setdefault("stretchy", "false")  # as in TeX, without \left and \right
        for before, child in pairwise(element):
            if before.text in ("(", "[", ",", "=") and child.text == "\N{MINUS SIGN}":
                child.set("form", "prefix")
            elif before.tag == "mi" and len(before.text or "") > 1 and child.tag != "mo":
                child.set("class", "argument")  # as in ln x
    return tostring(formula, encoding="unicode")


def _picture(_: Any, tokens: Sequence[Token], i: int, options: Any, env: dict[str, Any]) -> str:
    link = str(tokens[i].attrs["src"])
    if address := env["pictures"].get(link):
        return f'<img src="{html.escape(address)}" alt="A picture in the answer">'
    return f'<em class="bad">[A picture that was not handed in: {html.escape(link[:80])}]</em>'


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.disable(["link", "autolink", "reference"])
    parser.use(
        dollarmath_plugin,
        double_inline=True,
        allow_labels=False,
        renderer=lambda latex, options: mathml(latex, options["display_mode"]),
    )
    parser.use(amsmath_plugin, renderer=lambda latex: mathml(latex, True))
    parser.add_render_rule("image", _picture)
    return parser
