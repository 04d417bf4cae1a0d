"""Run a script in the page's Python, under Deno. Its NumPy starts with its own loops."""

import json
import subprocess
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from deno import find_deno_bin

from lclib.bundling import fetching
from lclib.page import runtime

WEB = Path(__file__).with_name("web")


def evaluate(script: Path, expression: str, *engine_flags: str) -> Any:
    """Return the value of an expression among the script's names, by way of JSON."""
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "library.zip")
        library.write_bytes(runtime.library())
        with zipfile.ZipFile(library, "a") as archive:
            archive.write(script, "script.py")
        deno = [find_deno_bin(), "run", "--quiet", "--no-config", "--allow-read"]
        deno += [f"--v8-flags={flag}" for flag in engine_flags]
        command = [*deno, str(WEB / "python.js"), str(library), expression]
        return json.loads(subprocess.check_output(command, cwd=fetching.python_folder()))
