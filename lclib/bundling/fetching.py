"""Other people's code for the browser: pinned here, fetched once, and kept in the user's cache.

Deno, from PyPI, fetches and bundles npm packages, and pip fetches wheels. Both check hashes.
`LCLIB_CACHE` moves the cache.
"""

import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

import pooch

HERE = Path(__file__).parent
WHEEL_TAGS = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
_NO_NEWS = re.compile(
    r"\s+at |\s+\d+: <unknown>|Stack backtrace|\s*$"
)  # a stack would crowd out the cause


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
            pyodide = package("pyodide", HERE)
            script = [HERE / "prepare.js", pyodide, Path(wheels), HERE / "slimming.py", folder]
            # Only pinned code runs. A list of paths could hold no comma, and no network drive.
            _deno("Python for the browser", HERE, "run", "--allow-all", *script)

    inputs = [HERE / "wheels.txt", HERE / "slimming.py", HERE / "prepare.js"]
    pinned = json.loads((HERE / "deno.json").read_bytes())["imports"]["pyodide"]
    return cached("python", [pinned.encode(), *map(Path.read_bytes, inputs)], fetch)


def package(name: str, pins: Path = HERE) -> Path:
    """The folder of an npm package, as the `deno.json` in the folder `pins` has it."""
    wanted = json.loads((pins / "deno.json").read_bytes())["imports"][name]
    _deno(name, pins, "cache", wanted)
    return _packages(wanted, pins)[wanted.removeprefix("npm:")]


def bundle(entry: Path, kind: str = "iife", pins: Path = HERE) -> Path:
    """An ES module and all that it imports, as one file.

    By default that is a classic script, since `file://` loads no other kind. The `deno.json` in
    the folder `pins` has its npm packages. Their licences end the file.
    """

    def build(folder: Path) -> None:
        package("esbuild", HERE)  # Deno's bundler, which it would else fetch past the lock
        flags = ["--platform=browser", f"--format={kind}", "--minify", "--sourcemap=external"]
        script, source_map = folder / entry.name, folder / f"{entry.name}.map"
        _deno(entry.name, pins, "bundle", *flags, "--output", script, entry)
        held = " ".join(json.loads(source_map.read_bytes())["sources"])
        source_map.unlink()
        with script.open("ab") as file:
            for name, home in sorted(_packages(entry, pins).items()):
                if f"/{home.parent.name}/{home.name}/" in held:
                    file.write(licence(name, home).encode())

    sources = {*entry.parent.glob("*.*"), *HERE.parent.glob("**/web/*.*"), pins / "deno.lock"}
    sources.add(Path(__file__))
    inputs = [path.read_bytes() for path in sorted(sources) if ".bundle." not in path.name]
    return cached(f"{entry.stem}-{kind}", [entry.read_bytes(), *inputs], build) / entry.name


def licence(name: str, home: Path) -> str:
    """The licence of the npm package in the folder `home`, as a comment in JavaScript or CSS."""
    text = min(home.glob("LICENSE*")).read_text(encoding="utf-8").strip()
    return f"/*! {name}\n\n{text.replace('*/', '* /')}\n*/\n"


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


def _packages(module: str | Path, pins: Path) -> dict[str, Path]:
    """The folder of each npm package that a module may need, by `name@version`."""
    found = json.loads(_deno(Path(module).name, pins, "info", "--json", module))["npmPackages"]
    return {f"{p['name']}@{p['version']}": Path(p["localPath"]) for p in found.values()}


def _deno(what: str, pins: Path, command: str, *words: str | Path) -> str:
    try:
        from deno import find_deno_bin
    except ImportError:
        raise Unavailable(f"Making {what} needs Deno. Install lclib's extra `teach`.") from None
    lock = ["--config", str(pins / "deno.json"), "--frozen-lockfile", "--node-modules-dir=none"]
    return _run(what, [find_deno_bin(), command, "--quiet", *lock, *words])


def _run(what: str, command: list[str | Path]) -> str:
    trust = {"DENO_TLS_CA_STORE": "mozilla,system"}  # a proxy's authority is among the system's
    settings = {"DENO_DIR": str(cache() / "deno"), "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    environment = {**trust, **os.environ, **settings}
    done = subprocess.run(
        command, env=environment, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        lines = [line[:400] for line in done.stderr.splitlines() if not _NO_NEWS.match(line)]
        raise Unavailable(
            "\n".join([f"Could not fetch or build {what}:", *lines[-12:]])
            + f"\nIt is fetched once, from PyPI and npm, and kept in {cache()}."
        )
    return done.stdout
