"""Check what a chapter's prose claims: `python -m book.claims CHAPTER...`, and every build.

`chapters/claims/NAME.py` holds the assertions, in blocks that open with `# %% after CELL-ID`.
They stay out of the notebook, where a student's experiment would trip over them.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import nbclient
import nbformat
from nbformat import NotebookNode
from sphinx.application import Sphinx

from lclib.exercises.cells import DEMO

CHAPTERS = Path(__file__).parent.parent / "chapters"

# In a notebook, a scene is called after later cells have run. They must not have changed it.
STILL_THE_SAME = """
import gc as _gc
from lclib.explore import Explorer as _Explorer

for _e in [each for each in _gc.get_objects() if type(each) is _Explorer]:
    _same = _e._states.draw(_e._state) == _e._frame["scene"]
    assert _same, f"a later cell changes what {_e._states.scene.__name__} draws"
"""


def claims_file(notebook: Path) -> Path:
    return notebook.parent / "claims" / f"{notebook.stem}.py"


def with_claims(notebook: NotebookNode, claims: Path) -> NotebookNode:
    """The notebook with each block as a hidden cell, after the cell that it names."""
    text = claims.read_text(encoding="utf-8") if claims.exists() else ""
    _, *blocks = re.split(r"^# %% after (\S+)\n", text, flags=re.MULTILINE)
    for cell_id, code in reversed(list(zip(blocks[::2], blocks[1::2]))):
        ids = [cell.id for cell in notebook.cells]
        if cell_id not in ids:
            raise ValueError(f"{claims} names the cell {cell_id!r}, which its notebook lacks.")
        notebook.cells.insert(ids.index(cell_id) + 1, _hidden(code))
    notebook.cells = [*_solved(notebook.cells), _hidden(STILL_THE_SAME)]
    return notebook


def _solved(cells: list[NotebookNode]) -> Iterator[NotebookNode]:
    """In a lab, each stub gives way to the book's step, and so every demo must run."""
    is_lab = any(DEMO in cell.metadata.get("tags", []) for cell in cells)
    for cell in cells:
        if DEMO in cell.metadata.get("tags", []):
            cell.metadata.tags.remove("raises-exception")
        yield cell
        if is_lab and (name := cell.metadata.get("lclib", {}).get("exercise")):
            function = name.replace("-", "_")
            yield _hidden(f"from lclib.exercises import borrow\n{function} = borrow({name!r})")


def _hidden(code: str) -> NotebookNode:
    return nbformat.v4.new_code_cell(code, metadata={"tags": ["remove-cell"]})


def _add_claims(app: Sphinx, page: str, source: list[str]) -> None:
    path = Path(app.env.doc2path(page))
    if path.suffix == ".ipynb" and (claims := claims_file(path)).exists():
        app.env.note_dependency(str(claims))
        source[0] = nbformat.writes(with_claims(nbformat.reads(source[0], 4), claims))


def setup(app: Sphinx) -> None:
    app.connect("source-read", _add_claims)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        (path,) = CHAPTERS.glob(f"{name}*.ipynb")
        nbclient.execute(with_claims(nbformat.read(path, 4), claims_file(path)))
        print(f"{path.stem}: every claim holds")
