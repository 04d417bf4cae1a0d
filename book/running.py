"""Make the pages' code run where it stands: mark the cells, and ship the editors and Python."""

import hashlib
import json
import shutil
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import SphinxError

from book.downloads import portable
from lclib._support.installing import setup_code
from lclib.exercises import catalogue, quiz
from lclib.exercises.key import make_key
from lclib.exercises.sealed import pack
from lclib.page import fetching, listing, runtime

FOLDER = "python"  # in _static

# A visible cell with the tag `needs-solver` can't run in the page, and so on.
NEEDS = {
    "solver": "the SVM's solver",
    "mnist": "all of MNIST",
    "cifar": "all of CIFAR-10",
    "pandas": "pandas",
    "scipy": "SciPy",
    "torch": "PyTorch",
    "matplotlib": "matplotlib",
}
UNSEEN = {"hide-input", "remove-input", "hide-cell", "remove-cell"}


class NoRuntime(SphinxError):
    category = "The page's Python is missing"


def _notebook(app: Sphinx, page: str) -> nbformat.NotebookNode | None:
    path = Path(app.env.doc2path(page))
    return (
        nbformat.read(path, 4) if page in app.env.found_docs and path.suffix == ".ipynb" else None
    )


def _note_cells(app: Sphinx, page: str, source: list[str]) -> None:
    """Other parts add and remove cells before Sphinx numbers them, so go by their ids."""
    if Path(app.env.doc2path(page)).suffix == ".ipynb":
        app.env.temp_data["lc_ids"] = [cell.get("id") for cell in json.loads(source[0])["cells"]]


def _mark_cells(app: Sphinx, doctree: nodes.document) -> None:
    if not (notebook := _notebook(app, app.env.docname)):
        return
    cells = {cell.id: (i, cell) for i, cell in enumerate(listing.code_cells(notebook))}
    for node in list(doctree.findall(nodes.container)):
        if node.get("nb_element") != "cell_code":
            continue
        if found := cells.get(app.env.temp_data["lc_ids"][node["cell_index"]]):
            before, after = _wrapping(app.env.docname, *found)
            place = node.parent.index(node)
            node.parent.insert(place + 1, nodes.raw("", after, format="html"))
            node.parent.insert(place, nodes.raw("", before, format="html"))


def _wrapping(page: str, index: int, cell: nbformat.NotebookNode) -> tuple[str, str]:
    """The HTML that goes before and after a cell."""
    tags = set(cell.metadata.get("tags", []))
    needs = [NEEDS[tag.removeprefix("needs-")] for tag in sorted(tags) if tag.startswith("needs-")]
    if tags & UNSEEN and "live" not in tags:
        return "", ""
    if not needs:
        return listing.opening_tag(index, cell), "</div>"
    notebook = f"{'../' * page.count('/')}_sources/{page}.ipynb"
    return "", (
        f'<p class="lc-needs">This cell needs {" and ".join(needs)}, which this page lacks. '
        f'To change and run it, <a class="lc-notebook" href="{notebook}">get the notebook</a>.</p>'
    )


def _publish(app: Sphinx, name: str, text: str) -> str:
    """Write a script whose name changes with its content, so that no browser keeps an old one."""
    folder = Path(app.outdir, "_static", FOLDER)
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}-{hashlib.sha256(text.encode()).hexdigest()[:8]}.js"
    for old in folder.glob(f"{name}-????????.js"):
        old.unlink()
    path.write_text(text, encoding="utf-8")
    return path.name


def _ship_runtime(app: Sphinx, env: Any) -> None:
    try:
        files, editors = runtime.packed(), fetching.bundle(fetching.WEB / "chapter.js")
    except fetching.Unavailable as error:
        raise NoRuntime(str(error)) from None
    scripts = {}
    for name, text in files.items():
        script = f'(globalThis.lcPython ??= {{}})["{name}"] = "{text}";'
        scripts[name] = {"script": _publish(app, f"runtime-{name}", script), "size": len(text)}
    chapters = [
        {
            "name": name,
            "title": env.titles[page].astext(),
            "exercises": [exercise.name for exercise in catalogue.coding(path)],
            "quiz": quiz(name).names,
        }
        for name, path in catalogue.chapters().items()
        if (page := f"chapters/{name}") in env.titles
    ]
    setup_cell = setup_code(app.config.book_source)
    contents = json.dumps({"runtime": scripts, "chapters": chapters, "setup": setup_cell})
    folder = Path(app.outdir, "_static", FOLDER)
    (folder / "contents.js").write_text(f"globalThis.lcContents = {contents};")
    shutil.copy(editors, folder / "editors.js")
    for name in ("page.css", "relay.html"):
        shutil.copy(fetching.WEB / name, folder)


def _add_scripts(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    if not (notebook := _notebook(app, page)):
        return
    name = Path(page).name
    cells = listing.describe(notebook, lambda name: pack([make_key(catalogue.find(name))]))
    data = json.dumps({"name": name, "cells": cells, "notebook": portable(app, page)})
    own = _publish(app, f"page-{name}", f"globalThis.lcPage = {data};")
    app.add_css_file(f"{FOLDER}/page.css")
    for script in ("contents.js", own, "editors.js"):
        app.add_js_file(f"{FOLDER}/{script}", loading_method="defer")


def setup(app: Sphinx) -> None:
    app.connect("source-read", _note_cells, priority=999)
    app.connect("doctree-read", _mark_cells)
    app.connect("env-updated", _ship_runtime)
    app.connect("html-page-context", _add_scripts)
