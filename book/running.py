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

from book import course
from book.downloads import portable
from book.exercises import is_lab
from lclib.bundling import fetching
from lclib.exercises import Drill, catalogue, quiz, source
from lclib.exercises.sealed import pack
from lclib.exercises.target import key_for
from lclib.page import WEB, listing, runtime
from lcteach.installing import setup_code

FOLDER = "python"  # in _static
DRILL_STYLE = runtime.LCLIB / "exercises/drills/web/drill.css"


class NoRuntime(SphinxError):
    category = "The page's Python is missing"


def _is_notebook(app: Sphinx, page: str) -> bool:
    return page in app.env.found_docs and Path(app.env.doc2path(page)).suffix == ".ipynb"


def _note_cells(app: Sphinx, page: str, source: list[str]) -> None:
    """The cells as Sphinx numbers them, after other parts have added and removed some."""
    if _is_notebook(app, page):
        app.env.temp_data["lc_cells"] = nbformat.reads(source[0], 4).cells


def _mark_cells(app: Sphinx, doctree: nodes.document) -> None:
    for node in list(doctree.findall(nodes.container)):
        if node.get("nb_element") != "cell_code" or "lc_cells" not in app.env.temp_data:
            continue
        if listing.role(cell := app.env.temp_data["lc_cells"][node["cell_index"]]):
            place = node.parent.index(node)
            node.parent.insert(place + 1, nodes.raw("", "</div>", format="html"))
            node.parent.insert(place, nodes.raw("", listing.opening_tag(cell), format="html"))


def _publish(app: Sphinx, name: str, text: str) -> str:
    """Write a script whose name changes with its content, so that no browser keeps an old one."""
    folder = Path(app.outdir, "_static", FOLDER)
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}-{hashlib.sha256(text.encode()).hexdigest()[:8]}.js"
    for old in folder.glob(f"{name}-????????.js"):
        old.unlink()
    path.write_text(text, encoding="utf-8")
    return path.name


def _ship_page(app: Sphinx, page: str) -> dict[str, str]:
    """Write a page's data. Other pages fetch it too, to load, download and count the work in it."""
    name, notebook = course.name_of(page), nbformat.reads(portable(app, page), 4)
    lent = {cell.metadata.get("lclib", {}).get("lends") for cell in notebook.cells}
    if "keys" not in (kept := app.env.metadata[page]):  # Sphinx drops it when it reads the page
        kept["keys"] = listing.keys(notebook, lambda name: _packed_key(name, name in lent))
    keys = kept["keys"]
    data = listing.describe(name, notebook)
    script = f"(globalThis.lcPages ??= {{}})[{json.dumps(name)}] = {json.dumps(data)};"
    Path(app.outdir, "_static", FOLDER, f"page-{name}.js").write_text(script, encoding="utf-8")
    texts = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    return {
        "script": f"page-{name}.js?v={hashlib.sha256(script.encode()).hexdigest()[:8]}",
        "keys": _publish(app, f"keys-{name}", f"globalThis.lcKeys = {json.dumps(keys)};"),
        "heading": "".join(texts[:1]).partition("\n")[0],
    }


def _packed_key(name: str, lent: bool) -> str:
    """A step can be borrowed only from a page that has its solution."""
    exercise = catalogue.find(name)
    loans = {exercise.function: source.program(exercise.solution)} if lent else None
    return pack([key_for(exercise)], loans)


def _ship_files(app: Sphinx, kind: str, files: dict[str, str]) -> dict[str, dict[str, Any]]:
    """Write a script for each file, and return its name and size."""
    scripts = {}
    for name, text in files.items():
        script = f'(globalThis.lcPython ??= {{}})["{name}"] = "{text}";'
        scripts[name] = {"script": _publish(app, f"{kind}-{name}", script), "size": len(text)}
    return scripts


def _described(env: Any, name: str) -> dict[str, Any]:
    """What a reader's progress counts in a chapter."""
    page, path = course.FOLDER + name, catalogue.chapters()[name]
    return {
        "name": name,
        "title": env.titles[page].astext(),
        "exercises": [exercise.name for exercise in catalogue.coding(path)],
        "drills": [e.name for e in catalogue.load(path) if isinstance(e, Drill)],
        "quiz": quiz(name).names,
        "unit": "steps" if is_lab(name) else "exercises",
        "anchor": "#exercises" * ("exercises" in env.metadata[page]["myst_slugs"]),
    }


def _ship_runtime(app: Sphinx, env: Any) -> None:
    try:
        files = runtime.packed()
        editors, relayed = (fetching.bundle(WEB / f"{n}.js") for n in ("chapter", "relayed"))
    except fetching.Unavailable as error:
        raise NoRuntime(str(error)) from None
    notebooks = [page for page in sorted(env.found_docs) if _is_notebook(app, page)]
    contents = {
        "name": app.config.html_title + app.config.html_theme_options["repository_url"],
        "runtime": _ship_files(app, "runtime", files),
        "mnist": _ship_files(app, "mnist", runtime.mnist()),
        "chapters": [_described(env, name) for name in course.chapters(app)],
        "pages": {course.name_of(page): _ship_page(app, page) for page in notebooks},
        "setup": setup_code(app.config.book_source),
    }
    folder = Path(app.outdir, "_static", FOLDER)
    (folder / "contents.js").write_text(f"globalThis.lcContents = {json.dumps(contents)};")
    shutil.copy(editors, folder / "editors.js")
    for path in (relayed, WEB / "page.css", WEB / "relay.html", DRILL_STYLE):
        shutil.copy(path, folder)


def _add_scripts(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    if not _is_notebook(app, page):
        return
    for sheet in ("page.css", DRILL_STYLE.name):
        app.add_css_file(f"{FOLDER}/{sheet}")
    for script in ("contents.js", f"page-{course.name_of(page)}.js", "editors.js"):
        app.add_js_file(f"{FOLDER}/{script}", loading_method="defer")


def setup(app: Sphinx) -> None:
    app.connect("source-read", _note_cells, priority=999)
    app.connect("doctree-read", _mark_cells)
    app.connect("env-updated", _ship_runtime)
    app.connect("html-page-context", _add_scripts)
