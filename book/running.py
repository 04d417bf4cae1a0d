"""Make the pages' code run where it stands: mark the cells, and ship the editors and Python."""

import hashlib
import json
import shutil
from functools import cache
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import SphinxError

from book.downloads import portable
from lclib.bundling import fetching
from lclib.exercises import catalogue, quiz
from lclib.exercises.key import make_key
from lclib.exercises.sealed import pack
from lclib.page import WEB, listing, runtime
from lcteach.installing import setup_code

FOLDER = "python"  # in _static

# A visible cell with the tag `needs-mnist` can't run in the page, and so on.
NEEDS = {
    "mnist": "all of MNIST",
    "cifar": "all of CIFAR-10",
    "pandas": "pandas",
    "scipy": "SciPy",
    "torch": "PyTorch",
    "matplotlib": "matplotlib",
}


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
            before, after = _wrapping(app.env.docname, cell)
            place = node.parent.index(node)
            node.parent.insert(place + 1, nodes.raw("", after, format="html"))
            node.parent.insert(place, nodes.raw("", before, format="html"))


def _wrapping(page: str, cell: nbformat.NotebookNode) -> tuple[str, str]:
    """The HTML that goes before and after a cell."""
    tags = set(cell.metadata.get("tags", []))
    lacking = [tag.removeprefix("needs-") for tag in sorted(tags) if tag.startswith("needs-")]
    needs = [NEEDS.get(name, name) for name in lacking]
    if not needs or tags & listing.UNSEEN:
        return listing.opening_tag(cell), "</div>"
    notebook = f"{'../' * page.count('/')}_sources/{page}.ipynb"
    return listing.opening_tag(cell), (
        f'</div><p class="lc-needs">This cell needs {" and ".join(needs)}, which this page lacks. '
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


def _ship_page(app: Sphinx, page: str) -> dict[str, str]:
    """Write a page's data. Other pages fetch it too, to load, download and count the work in it."""
    name, notebook = Path(page).name, nbformat.reads(portable(app, page), 4)
    data, keys = listing.describe(name, notebook), listing.keys(notebook, _packed_key)
    script = f"(globalThis.lcPages ??= {{}})[{json.dumps(name)}] = {json.dumps(data)};"
    Path(app.outdir, "_static", FOLDER, f"page-{name}.js").write_text(script, encoding="utf-8")
    texts = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    return {
        "script": f"page-{name}.js?v={hashlib.sha256(script.encode()).hexdigest()[:8]}",
        "keys": _publish(app, f"keys-{name}", f"globalThis.lcKeys = {json.dumps(keys)};"),
        "heading": "".join(texts[:1]).partition("\n")[0],
    }


@cache
def _packed_key(exercise: str) -> str:
    return pack([make_key(catalogue.find(exercise))])


def _ship_runtime(app: Sphinx, env: Any) -> None:
    try:
        files = runtime.packed()
        editors, relayed = (fetching.bundle(WEB / f"{n}.js") for n in ("chapter", "relayed"))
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
    notebooks = [page for page in sorted(env.found_docs) if _is_notebook(app, page)]
    contents = {
        "name": app.config.html_title + app.config.html_theme_options["repository_url"],
        "runtime": scripts,
        "chapters": chapters,
        "pages": {Path(page).name: _ship_page(app, page) for page in notebooks},
        "setup": setup_code(app.config.book_source),
    }
    folder = Path(app.outdir, "_static", FOLDER)
    (folder / "contents.js").write_text(f"globalThis.lcContents = {json.dumps(contents)};")
    shutil.copy(editors, folder / "editors.js")
    for path in (relayed, WEB / "page.css", WEB / "relay.html"):
        shutil.copy(path, folder)


def _add_scripts(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    if not _is_notebook(app, page):
        return
    app.add_css_file(f"{FOLDER}/page.css")
    for script in ("contents.js", f"page-{Path(page).name}.js", "editors.js"):
        app.add_js_file(f"{FOLDER}/{script}", loading_method="defer")


def setup(app: Sphinx) -> None:
    app.connect("source-read", _note_cells, priority=999)
    app.connect("doctree-read", _mark_cells)
    app.connect("env-updated", _ship_runtime)
    app.connect("html-page-context", _add_scripts)
