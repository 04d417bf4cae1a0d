"""A version's paper and its key, each as one HTML file with its maths already set."""

import re
from html import unescape
from importlib.resources import files
from string import ascii_lowercase
from typing import Any

import jinja2
from markupsafe import Markup

from lclib.exercises.cells import points
from lclib.exercises.drills import worksheet
from lclib.exercises.drills.recipe import Recipe
from lclib.exercises.markup import inline_html
from lcteach import CourseError
from lcteach.exam import Choice, Exam, Question, answer_key, kind, naming
from lcteach.reports import prose_style, typeset

_SHEETS = ("explore/web/widget.css", "exercises/drills/web/drill.css")  # in lclib
_FORMULA = re.compile(r'(<(?:span|div)[^<>]* class="math[^<>]*>)([^<]+)')  # as markup.py leaves it
_LINK = re.compile(r"</?a\b[^<>]*>")

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("lcteach.exam"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals |= {
    "kind": kind,
    "sheet": worksheet,
    "key": answer_key,
    "letters": ascii_lowercase,
}
_templates.filters |= {
    "points": points,
    "number": "{:g}".format,
    "css": lambda text: re.sub(r"[^\w ]", lambda sign: f"\\{ord(sign[0]):06x} ", text),
}


def paper(exam: Exam, letter: str) -> str:
    """What a student gets."""
    return _page("paper.html", exam, letter, questions=_parts("question", exam, letter))


def marking_key(exam: Exam, letter: str) -> str:
    """The answers at a glance, and then each question with its working."""
    parts = {"answers": _parts("answer", exam, letter), "questions": _parts("solved", exam, letter)}
    return _page("key.html", exam, letter, **parts)


def _parts(part: str, exam: Exam, letter: str) -> list[Markup]:
    """What this macro of parts.html makes of each question."""
    macro, made = getattr(_templates.get_template("parts.html").module, part), []
    for number, question in enumerate(exam.questions, 1):
        with naming(question):
            own = exam.versions[letter].get(question.name)
            made.append(_set(macro(question, own, number, letter), question.name))
    return made


def _set(html: str, source: str) -> Markup:
    """The HTML with its formulas set, and without its links, which are no use on paper."""

    def formula(found: re.Match[str]) -> str:
        tex = unescape(found[2]).strip()
        if "--lc-unset" in (done := typeset.line(tex)) or 'class="katex' not in done:
            raise CourseError(f"{source}: this formula cannot be set: {tex}")
        return found[1] + str(done)

    return Markup(_FORMULA.sub(formula, _LINK.sub("", str(html))))


def _page(template: str, exam: Exam, letter: str, **parts: Any) -> str:
    def having(form: type[Question]) -> list[Question]:
        return [question for question in exam.questions if isinstance(question, form)]

    web, drills = files("lcteach.exam") / "web", having(Recipe)
    sheets = [*(files("lclib") / name for name in _SHEETS), web / "exam.css"]
    has_pictures = any(isinstance(drill, Recipe) and drill.picture for drill in drills)
    page = _templates.get_template(template).render(
        exam=exam,
        letter=letter,
        quiz=having(Choice),
        drills=drills,
        note=_set(inline_html(exam.note), "--note"),
        style=Markup("".join(path.read_text(encoding="utf-8") for path in sheets)),
        script=Markup((web / "pictures.bundle.js").read_text("utf-8") if has_pictures else ""),
        **parts,
    )
    return page.replace("<style>", f"<style>{prose_style.needed_by(page)}", 1)
