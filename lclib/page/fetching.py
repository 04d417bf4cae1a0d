"""Other people's code for the browser: pinned here, fetched once, and kept in the user's cache.

Deno, from PyPI, fetches and bundles npm packages, and pip fetches wheels. Both check hashes.
`LCLIB_CACHE` moves the cache.
"""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

import pooch

HERE = Path(__file__).parent
WEB = HERE / "web"
WHEEL_TAGS = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")


class Unavailable(OSError):
    """Something for the browser could not be fetched or built. The message says why."""


def cache() -> Path:
    """The folder that the book's build, `lclib assign` and the portable sandbox share."""
    return Path(os.environ.get("LCLIB_CACHE") or pooch.os_cache("lclib")).resolve() / "web"


def python_folder() -> Path:
    """The folder of Pyodide's five files, and `packages.zip` with the wheels of wheels.txt."""

    def fetch(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as wheels:
            pip = [sys.executable, "-m", "pip", "download", "--quiet", "--retries", "2"]
            options = ["--no-deps", "--only-binary", ":all:", *WHEEL_TAGS, "--dest", wheels]
            _run("NumPy for the browser", [*pip, *options, "-r", HERE / "wheels.txt"])
            pyodide = package("pyodide", WEB)
            access = [f"--allow-read={pyodide},{wheels},{HERE}", f"--allow-write={folder}"]
            script = [WEB / "prepare.js", pyodide, Path(wheels), HERE / "slimming.py", folder]
            _deno("Python for the browser", WEB, "run", *access, *script)

    inputs = [HERE / "wheels.txt", HERE / "slimming.py", WEB / "prepare.js"]
    pinned = json.loads((WEB / "deno.json").read_bytes())["imports"]["pyodide"]
    return cached("python", [pinned.encode(), *map(Path.read_bytes, inputs)], fetch)


def package(name: str, beside: Path) -> Path:
    """The folder of an npm package that the `deno.json` in the folder `beside` pins."""
    wanted = json.loads((beside / "deno.json").read_bytes())["imports"][name]
    found = json.loads(_deno(name, beside, "info", "--json", wanted))["npmPackages"]
    return next(Path(p["localPath"]) for p in found.values() if p["name"] == name)


def bundle(entry: Path, kind: str = "iife", beside: Path | None = None) -> Path:
    """An ES module and all that it imports, as one file.

    By default that is a classic script, since `file://` loads no other kind. The `deno.json` beside
    the module, or in the folder `beside`, pins its npm packages.
    """
    pins = beside or entry.parent

    def build(folder: Path) -> None:
        flags = ["--platform=browser", f"--format={kind}", "--minify"]
        _deno(entry.name, pins, "bundle", *flags, "--output", folder / entry.name, entry)

    sources = {*entry.parent.glob("*.*"), *HERE.parent.glob("*/web/*.js"), pins / "deno.lock"}
    inputs = [path.read_bytes() for path in sorted(sources) if ".bundle." not in path.name]
    return cached(f"{entry.stem}-{kind}", inputs, build) / entry.name


def cached(name: str, inputs: Iterable[bytes], make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills from these inputs. It appears whole or not at all."""
    folder = cache() / f"{name}-{hashlib.sha256(b''.join(inputs)).hexdigest()[:16]}"
    if not folder.exists():
        cache().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache()) as scratch:
            draft = Path(scratch, name)
            draft.mkdir()
            make(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():  # or else another process got there first
                    raise
    return folder


def _deno(what: str, beside: Path, command: str, *words: str | Path) -> str:
    try:
        from deno import find_deno_bin
    except ImportError:
        raise Unavailable(f"Making {what} needs Deno. Install lclib's extra `teach`.") from None
    pins = ["--config", str(beside / "deno.json"), "--frozen-lockfile", "--node-modules-dir=none"]
    return _run(what, [find_deno_bin(), command, "--quiet", *pins, *words])


def _run(what: str, command: list[str | Path]) -> str:
    settings = {"DENO_DIR": str(cache() / "deno"), "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    done = subprocess.run(
        command, env=os.environ | settings, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise Unavailable(
            f"Could not fetch or build {what}. The first time needs a connection to PyPI and to "
            f"npm; after that it is kept in {cache()}.\n{done.stderr.strip()[-600:]}"
        )
    return done.stdout
