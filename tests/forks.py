"""Run Python in a process of its own, without waiting seconds for other people's imports.

Each process is forked from one that has imported PRELOADED, and nothing of this project.
"""

import multiprocessing
import os
import runpy
import sys
import tempfile
from pathlib import Path
from subprocess import CompletedProcess

PRELOADED = """
    pytest jupyter_book.cli.main jupyter_book.sphinx myst_nb.sphinx_ext myst_nb.core.execute
    sphinx.builders.html sphinx_book_theme pydata_sphinx_theme sphinxcontrib.bibtex
    matplotlib.pyplot ipywidgets pandas sklearn.linear_model sklearn.model_selection
"""


def run(script, *words, first=None, **environment):
    """Like `python script words`, with the folder `first` at the head of the import path."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(PRELOADED.split())
    argv = list(map(str, (script, *words)))
    environment = os.environ | environment | ({"PYTHONPATH": str(first)} if first else {})
    with tempfile.TemporaryDirectory() as folder:
        outputs = Path(folder, "stdout"), Path(folder, "stderr")
        process = context.Process(target=_main, args=(argv, environment, first, outputs))
        process.start()
        process.join()
        return CompletedProcess(argv, process.exitcode, *(p.read_text("utf-8") for p in outputs))


def build(project, code, **environment):
    """Build a book as `make book` does, with the extension and lclib of the folder `code`."""
    command = Path(sys.executable).with_name("jupyter-book")
    return run(command, "build", "--warningiserror", project, first=code, **environment)


def _main(argv, environment, first, outputs):
    for stream, path in enumerate(outputs, start=1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), stream)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv, sys.path[:0] = argv, [str(first)] if first else []
    runpy.run_path(argv[0], run_name="__main__")
