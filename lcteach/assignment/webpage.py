"""The handout as one HTML file with editors and Python, for a class that installs nothing."""

from collections.abc import Mapping

import jinja2
from nbformat import NotebookNode

from lclib.exercises.key import Key
from lclib.exercises.sealed import pack
from lclib.page import fetching, listing, runtime
from lcteach.assignment.written import LABEL

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("lcteach.assignment"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
)


def web_handout(name: str, notebook: NotebookNode, keys: Mapping[str, Key]) -> str:
    """The page of a student's notebook, given each coding exercise's public key by name.

    Raises `fetching.Unavailable` if the runtime is not in the cache and can't be fetched.
    """
    script = fetching.bundle(fetching.WEB / "handout.js").read_text(encoding="utf-8")
    places = {cell.id: i for i, cell in enumerate(listing.code_cells(notebook))}
    page = {
        "name": name,
        "cells": listing.describe(notebook, lambda exercise: pack([keys[exercise]])),
        "notebook": notebook,
        "label": LABEL,
    }
    return _templates.get_template("handout.html").render(
        page=page,
        cells=notebook.cells,
        places=places,
        exercise_of=listing.exercise_of,
        opening_tag=listing.opening_tag,
        style=(fetching.WEB / "page.css").read_text(encoding="utf-8"),
        script=script.replace("<!--", "\\x3c!--"),  # HTML gives that a meaning even in a script
        runtime=runtime.packed(),
    )
