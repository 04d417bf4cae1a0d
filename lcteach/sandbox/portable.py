"""The sandbox for any system: the page's WebAssembly Python, under Deno's permissions."""

import base64
import json
import os
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from lclib.bundling import fetching
from lclib.page import runtime
from lcteach.sandbox import ENVIRONMENT, Launch

HERE = Path(__file__).resolve().parent
RELAY = HERE / "web" / "relay.js"
OVERHEAD = 512  # megabytes, for Deno itself, compiled code and the guest's files
PAGES_IN_A_MEGABYTE = 16
MOST_HEAP = 4095  # megabytes: addresses have 32 bits


def launch(memory: int, cleanup: ExitStack) -> Launch:
    """The guest in a new Deno, with `memory` megabytes for Python's heap."""
    try:
        from deno import find_deno_bin
    except ImportError:
        raise OSError("Deno is not installed. Install lclib's extra `teach`.") from None

    python = fetching.python_folder()
    if python.drive.startswith("\\\\"):  # Deno reads there only with all its permissions
        raise OSError(f"{python} is on a network drive. Set LCLIB_CACHE to a local folder.")
    pages = min(memory, MOST_HEAP) * PAGES_IN_A_MEGABYTE
    engine = f"--wasm-max-mem-pages={pages},--disallow-code-generation-from-strings"
    words = [
        find_deno_bin(),
        "run",
        "--quiet",
        "--no-prompt",
        "--allow-read=.",
    ]  # it starts in `python`
    # Deno has a list of hosts to import from, which only another list replaces.
    words += ["--allow-import=none.invalid", "--deny-import", "--no-remote", "--no-npm"]
    words += ["--no-config", "--no-lock", "--no-code-cache", f"--v8-flags={engine}", str(RELAY)]

    # localStorage and caches need no permission. A folder inside a file can never be made.
    nowhere = str(python / "pyodide.mjs" / "nowhere")
    environment = dict.fromkeys(["DENO_DIR", "TMPDIR", "TMP", "TEMP"], nowhere)
    environment |= dict.fromkeys(["DENO_NO_UPDATE_CHECK", "DENO_NO_PACKAGE_JSON", "NO_COLOR"], "1")
    environment |= {name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ}
    return Launch(words, environment, str(python), (), _greeting(), memory + OVERHEAD)


@cache
def _greeting() -> bytes:
    """All of this project that the guest gets: lclib without its solutions, and its own code."""
    library = base64.b64encode(runtime.library()).decode()
    guest = (HERE / "guest.py").read_text(encoding="utf-8")
    return json.dumps({"library": library, "guest": guest, "env": ENVIRONMENT}).encode() + b"\n"
