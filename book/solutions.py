"""The solutions appendix, and the solutions that an edition holds back.

LCLIB_WITHHOLD names exercises, chapters and other pages. LCLIB_SOLUTIONS=no holds back everything.
"""

import os
import re

import nbformat
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.errors import ConfigError
from sphinx.util.logging import getLogger

from book import course
from book.exercises import HELD_BACK, anchors, appendix, numbered
from lclib.exercises import Code, Drill, Quiz, catalogue, source
from lcteach.assignment.choosing import available, spelling

APPENDIX = "chapters/solutions"
NOTICE = "# Solutions\n\nThis edition of the book is published without solutions.\n"
TO_APPENDIX = re.compile(r"\n\n\[.*\]\(solutions\.md#.*\)\Z")


def _is_held(app: Sphinx, page_name: str, exercise: str = "") -> bool:
    held = app.config.book_withheld
    return app.config.book_solutions == "no" or spelling(page_name) in held or exercise in held


def filled(app: Sphinx, text: str) -> str:
    """The appendix's source, with the solutions that this edition gives out."""
    if app.config.book_solutions == "no":
        return NOTICE
    return f"{text}\n{appendix(course.chapters(app), lambda c, e: _is_held(app, c, e.name))}"


def hold_back(app: Sphinx, page: str, notebook: NotebookNode) -> None:
    """Take from a notebook the cells tagged `solution` that this edition doesn't give out."""
    name = course.name_of(page)
    listed = numbered(name) if name in course.chapters(app) else []
    exercises = {f"{anchors(name, number)[0]}-solution": exercise for number, exercise in listed}
    held = [each for each in exercises.values() if _is_held(app, name, each.name)]
    secrets = [f"def {each.function}(" for each in held if isinstance(each, Code)]

    for cell in [cell for cell in notebook.cells if "solution" in cell.metadata.get("tags", [])]:
        exercise = exercises.get(cell.id)
        if exercise in held and app.config.book_solutions == "yes":
            cell.source = HELD_BACK
            cell.metadata.pop("lclib", None)
        elif _is_held(app, name):
            notebook.cells.remove(cell)
        elif exercise:
            if not course.has(app, "solutions"):
                cell.source = TO_APPENDIX.sub("", cell.source)
            # A borrowed step comes with the book's versions of the steps that it calls.
            loan = source.program(exercise.solution) if isinstance(exercise, Code) else ""
            if any(secret in loan for secret in secrets):
                cell.metadata.pop("lclib", None)


def _check_names(app: Sphinx) -> None:
    if not (names := app.config.book_withheld):
        return
    chapters = available()
    exercises = {e.name: e for listed in chapters.values() for e in listed}
    own = (p for p in app.env.found_docs if _has_solution_cells(app, p))
    known = [*chapters, *exercises, *(spelling(course.name_of(page)) for page in own)]
    for name in names:
        if name not in known:
            raise ConfigError(f"WITHHOLD: {catalogue.unknown(name, known)}")
        if isinstance(exercises.get(name), Drill | Quiz):
            raise ConfigError(f"WITHHOLD: {name} marks itself in the page, so it keeps its answer.")
    getLogger(__name__).info("Holding back the solutions of: %s", " ".join(names))


def _has_solution_cells(app: Sphinx, page: str) -> bool:
    path = app.env.doc2path(page)
    cells = nbformat.read(path, 4).cells if path.endswith(".ipynb") else []
    return any("solution" in cell.metadata.get("tags", []) for cell in cells)


def setup(app: Sphinx) -> None:
    setting = os.environ.get("LCLIB_SOLUTIONS", "").strip().lower() or "yes"
    if setting not in ("yes", "no"):
        raise ConfigError(f"LCLIB_SOLUTIONS must be yes or no, not {setting!r}")
    names = re.findall(r"[^\s,;\"']+", spelling(os.environ.get("LCLIB_WITHHOLD", "")))
    for name, value in {"book_solutions": setting, "book_withheld": sorted(set(names))}.items():
        app.add_config_value(name, value, "env")
        app.config[name] = value  # Sphinx compares only the values that were set
    app.connect("builder-inited", _check_names, priority=-1)  # before the old site is cleared
