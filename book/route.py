"""Complete the front page's route with each chapter of `_toc.yml` that it doesn't name."""

import re
from pathlib import Path

import nbformat
from sphinx.application import Sphinx

STOP = re.compile(r"^\d+\. \[.*\]\(.*\).*\n?", re.MULTILINE)  # 2. [Title](02-name.ipynb): words


def _stops(app: Sphinx, route: str) -> str:
    """A line for each missing chapter, after its part's caption if the route lacks that too."""
    lines = ""
    for part in app.config.external_site_map.root.subtrees:
        caption = "" if f"**{part.caption}.**" in route else f"\n**{part.caption}.**\n\n"
        for path in (Path(app.env.doc2path(page)) for page in part.files()):
            if path.suffix == ".ipynb" and path.name[0].isdigit() and f"({path.name})" not in route:
                app.env.note_dependency(str(path))
                text = next(c for c in nbformat.read(path, 4).cells if c.cell_type == "markdown")
                number, _, title = text.source.partition("\n")[0].removeprefix("# ").partition(" ")
                lines, caption = f"{lines}{caption}{number} [{title}]({path.name})\n", ""
    return lines


def _complete(app: Sphinx, page: str, source: list[str]) -> None:
    if page != app.config.root_doc or Path(app.env.doc2path(page)).suffix != ".ipynb":
        return
    app.env.note_dependency(app.config.external_toc_path)
    notebook = nbformat.reads(source[0], 4)
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and (stops := list(STOP.finditer(cell.source))):
            before, after = cell.source[: stops[-1].end()], cell.source[stops[-1].end() :]
            cell.source = f"{before.rstrip()}\n{_stops(app, before)}{after}"
            break
    source[0] = nbformat.writes(notebook)


def setup(app: Sphinx) -> None:
    app.connect("source-read", _complete)
