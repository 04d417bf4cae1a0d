"""The page's Python and TensorFlow.js under Deno, each as a function that answers a line."""

import json
import os
import subprocess
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from deno import find_deno_bin

from lclib.bundling import fetching
from lclib.datasets.dataset import FILES
from lclib.page import runtime

WEB = Path(__file__).with_name("web")

Evaluate = Callable[[str], Any]


@contextmanager
def python(script: Path, *engine_flags: str) -> Iterator[Evaluate]:
    """Evaluate expressions among a script's names. NumPy starts with its own loops."""
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "library.zip")
        library.write_bytes(runtime.library())
        with zipfile.ZipFile(library, "a") as archive:
            archive.write(script, "script.py")
            for path in FILES.glob("*-ubyte.gz"):  # MNIST
                archive.write(path, f"lclib/datasets/files/{path.name}")
        flags = ["--no-config", *(f"--v8-flags={flag}" for flag in engine_flags)]
        with _deno(fetching.python_folder(), *flags, WEB / "python.js", library) as evaluate:
            yield evaluate


def tensorflow() -> AbstractContextManager[Evaluate]:
    """Time TensorFlow.js, as tensorflow.js describes."""
    for name in "@tensorflow/tfjs-core", "@tensorflow/tfjs-backend-wasm":
        fetching.package(name, WEB)
    flags = ["--cached-only", "--frozen-lockfile", "--node-modules-dir=none", "--allow-env"]
    return _deno(WEB, *flags, "tensorflow.js")


@contextmanager
def _deno(folder: Path, *words: str | Path) -> Iterator[Evaluate]:
    """Start a script that answers each line with a line of JSON."""
    command = [find_deno_bin(), "run", "--quiet", "--allow-read", *words]
    settings, pipe = os.environ | {"DENO_DIR": str(fetching.cache() / "deno")}, subprocess.PIPE
    with subprocess.Popen(
        command, cwd=folder, env=settings, stdin=pipe, stdout=pipe, text=True
    ) as process:

        def evaluate(line: str) -> Any:
            assert process.stdin and process.stdout
            print(line, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield evaluate
