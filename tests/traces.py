"""What web/tracing.js makes of pages of cells."""

import json
import subprocess
from pathlib import Path

from deno import find_deno_bin

from lclib.bundling import fetching


def trace(pages):
    """A cell is the book's text, a pair of that and the reader's, or a dict."""

    def described(cell):
        if isinstance(cell, dict):
            return cell
        book, source = (cell, cell) if isinstance(cell, str) else cell
        return {"book": book, "source": source}

    script = fetching.bundle(Path(__file__).parent / "page/trace.js", "esm")
    given = json.dumps([list(map(described, cells)) for cells in pages])
    command = [find_deno_bin(), "run", "--quiet", "--no-config", "--allow-env=LOG", script]
    return json.loads(subprocess.check_output(command, input=given, encoding="utf-8"))
