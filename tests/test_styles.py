"""Widgets share a document in the book, a deck, a handout or JupyterLab. None restyles another."""

import re
from functools import cache
from pathlib import Path

import pytest

LCLIB = Path(__file__).parents[1] / "lclib"

# Each sheet's roots: the outermost elements of what it may style.
ROOTS = {
    "explore/web/widget.css": "widget explorer screen dialog",
    "plot/web/gallery.css": "gallery plots",
    "playground/web/drawing.css": "playground digit",
    "playground/web/playground.css": "playground",
    "playground/web/digit.css": "digit",
    "exercises/web/quiz.css": "quiz",
    "exercises/drills/web/drill.css": "drill",
    "exercises/practising/web/practice.css": "practice",
    "page/web/page.css": "cell exercise writing added live bench status rests banner aside "
    "loading student carrier progress alarm question-box",
}
TEXT = {"web/prose.css", "web/maths.bundle.css"}  # these set text and formulas, and no widget
THEME = "body:other #pst-back-to-top"  # two widgets hide this button, which would cover a control
# What makes the markup of each widget that can stand inside another, by its root.
MAKERS = {
    "widget": ["explore/web/*.js", "plot/web/*.js", "playground/web/*.js"],
    "sketched": ["explore/web/panel.js", "explore/web/marks.js"],
    "digit": ["explore/web/panel.js", "playground/web/digit.js", "playground/web/surface.js"],
    "quiz": ["exercises/quizzes.py"],
    "drill": ["exercises/drills/*.py", "exercises/drills/web/*.js", "explore/web/panel.js"],
}
# An outer sheet, the classes of its elements that lie around a widget, and the widgets there.
NESTS = [
    ("page/web/page.css", "cell exercise added live fixed plotted", "widget quiz drill"),
    ("plot/web/gallery.css", "gallery", "digit"),
    ("exercises/drills/web/drill.css", "drill paper given sketch", "sketched"),
    ("exercises/practising/web/practice.css", "practice marked", "quiz drill"),
]
ALSO_NAMED = {"widget": ["explorer"], "digit": ["widget"], "sketched": ["widget"]}
STATES = {"ready", "edited", "touched", "entered", "ran", "outdated", "yours", "stale"}


def selectors(css):
    """Each selector of the rules that change a look, with `:is` and `:where` written out."""
    for heads, body in re.findall(r"([^{}]+)\{([^{}]*)\}", re.sub(r"(?s)/\*.*?\*/", "", css)):
        looks = re.sub(r"--[\w-]+:[^;]*;|box-sizing: border-box;", "", body).strip()
        if looks:
            yield from written_out(f":is({heads})")


def written_out(selector):
    """Of the other brackets, only a widget that is kept out is of interest: it becomes `!root`."""
    found = re.search(r":([\w-]+)\(([^()]*)\)", selector)
    if not found:
        return {" ".join(selector.split())}
    if found[1] in ("is", "where"):
        choices = [choice.strip() for choice in found[2].split(",")]
    else:
        kept_out = re.findall(r"\.lc-([\w-]+) \*", found[2]) if found[1] == "not" else []
        choices = ["".join(f"!{root}" for root in kept_out) + ":other"]
    before, after = selector[: found.start()], selector[found.end() :]
    return {each for choice in choices for each in written_out(before + choice + after)}


def classes(text):
    return set(re.findall(r"(?<![\w-])\.?lc-([a-z-]+)", text))


@cache
def markup(widget):
    """The classes and the tags that a widget's source names."""
    paths = [path for pattern in MAKERS[widget] for path in LCLIB.glob(pattern)]
    source = "".join(p.read_text(encoding="utf-8") for p in paths if ".bundle." not in p.name)
    return classes(source), set(re.findall(r"""(?:<|\b(?:html|svg)\(\s*")([a-z]\w*)""", source))


def catches(selector, around, widget):
    """Whether a selector may match inside a widget that it doesn't name."""
    own, tags = markup(widget)
    names = {widget, *ALSO_NAMED.get(widget, [])}
    if names & (classes(selector) | set(re.findall(r"!([\w-]+)", selector))):
        return False
    subject = selector.split()[-1]
    tag = re.match(r"[a-z]\w*|", subject)[0]
    if subject == "[hidden]" or not classes(selector.replace(" > ", ">").split()[-1]) <= own:
        return False  # it, or an element that `>` ties it to, is the outer widget's own
    fits = not tag or tag in tags
    foreign = re.search(r"[.#](?!lc-)", selector)  # CodeMirror's, or the book's
    return fits and not foreign and classes(selector) <= own | around | STATES


def read(sheet):
    return sorted(set(selectors((LCLIB / sheet).read_text(encoding="utf-8"))))


def test_every_sheet_is_listed():
    sheets = {path.relative_to(LCLIB).as_posix() for path in LCLIB.rglob("*.css")}
    assert sheets - TEXT == set(ROOTS)


@pytest.mark.parametrize("sheet", ROOTS)
def test_every_rule_is_under_its_root(sheet):
    roots = set(ROOTS[sheet].split())
    assert [s for s in read(sheet) if not classes(s) & roots and s != THEME] == []


def test_no_widget_uses_a_class_that_is_a_root_of_the_page():
    roots = set(ROOTS["page/web/page.css"].split())
    assert [roots & markup(widget)[0] for widget in MAKERS] == [set()] * len(MAKERS)


@pytest.mark.parametrize(("sheet", "around", "widgets"), NESTS)
def test_no_rule_reaches_a_widget_inside_unless_it_names_it(sheet, around, widgets):
    for widget in widgets.split():
        assert [s for s in read(sheet) if catches(s, set(around.split()), widget)] == [], widget


def test_such_a_rule_would_be_seen():
    def caught(selector):
        return any(catches(s, {"cell"}, "drill") for s in selectors(selector + "{ color: red; }"))

    assert caught(".lc-cell :is(.lc-rests, .lc-bar) button:hover")
    assert not caught(".lc-cell .lc-bar:where(:not(.lc-drill *)) button")
    assert not caught(".lc-cell .lc-bench button, .lc-cell .lc-drill button")
