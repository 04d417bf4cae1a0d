"""The handout as one HTML file with editors and Python, for a class that installs nothing."""

import json
import re
import zlib
from collections.abc import Mapping, Sequence
from importlib.resources import files

import jinja2
from nbformat import NotebookNode

from lclib.bundling import fetching
from lclib.exercises.sealed import pack
from lclib.exercises.target import AnyKey
from lclib.page import WEB, listing, runtime
from lcteach.assignment import INHERITED

_SHEETS = ("web/maths.bundle.css", "page/web/page.css", "web/prose.css")  # in lclib
_DRILL_SHEETS = ("explore/web/widget.css", "exercises/drills/web/drill.css")
_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("lcteach.assignment"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
)


def web_handout(
    name: str, editions: Sequence[NotebookNode], keys: Mapping[str, AnyKey], drills: str
) -> str:
    """The page of a student's notebook, given the public keys by name, and any packed drills.

    That notebook comes first in `editions`. Of the others the page gets only a digest of each cell,
    by which it tells their words from a student's.

    Raises `fetching.Unavailable` if the runtime is not in the cache and can't be fetched.
    """
    script = fetching.bundle(WEB / "handout.js").read_text(encoding="utf-8")
    notebook, *earlier = editions
    texts = {cell.source.strip() for edition in earlier for cell in edition.cells}
    page = listing.describe(name, notebook)
    page["keys"] = listing.keys(notebook, lambda exercise: pack([keys[exercise]]))
    page["drills"] = drills
    sheets = _SHEETS + _DRILL_SHEETS * bool(drills)
    page["earlier"] = sorted(f"{zlib.crc32(text.encode()):x}" for text in texts)
    page["inherits"] = notebook.metadata.lclib.assignment.startswith(INHERITED)
    return _templates.get_template("handout.html").render(
        page=page,
        cells=zip(notebook.cells, page["roles"]),
        opening_tag=listing.opening_tag,
        style="".join((files("lclib") / sheet).read_text(encoding="utf-8") for sheet in sheets),
        script=script.replace("<!--", "\\x3c!--"),  # HTML gives that a meaning even in a script
        runtime=runtime.packed(),
        mnist=runtime.mnist() if _mentions_mnist(notebook, keys) else {},
    )


def _mentions_mnist(notebook: NotebookNode, keys: Mapping[str, AnyKey]) -> bool:
    """MNIST adds 15 MB, so a page carries it only if the notebook's code or a key's names it."""
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    return bool(re.search(r"\bmnist\b", json.dumps([code, [k.to_json() for k in keys.values()]])))
