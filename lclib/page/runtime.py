"""The page's whole Python as text: Pyodide, NumPy, and lclib without its solutions."""

import base64
import gzip
import io
import zipfile
from pathlib import Path

from lclib.bundling import fetching

LCLIB = Path(__file__).parents[1]
LEFT_OUT = ("bundling", "exercises/definitions")
DATA = ("bank*", "cifar10-preview.bin", "cifar10-templates.npz")  # MNIST comes apart from these
PIECE = 2**20  # characters

# lclib's training uses these two packages, which have nothing to do in a page.
STAND_INS = {
    "tqdm.py": "def tqdm(steps, *args, **options):\n    return steps\n",
    "numpy/f2py/__init__.py": "",  # slimming leaves it out, and `from numpy import *` imports it
    "threadpoolctl.py": (
        "from contextlib import nullcontext\n"
        "def threadpool_limits(*args, **options):\n    return nullcontext()\n"
        "class ThreadpoolController:\n    limit = threadpool_limits\n"
    ),
}


def library() -> bytes:
    """A zip of lclib, for the page's site-packages. It holds no exercise's definition."""
    data = [path for pattern in DATA for path in LCLIB.glob(f"datasets/files/{pattern}")]
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path in sorted([*LCLIB.rglob("*.py"), *LCLIB.rglob("*.wasm"), *data]):
            name = path.relative_to(LCLIB).as_posix()
            if not name.startswith(LEFT_OUT):
                archive.writestr(zipfile.ZipInfo(f"lclib/{name}"), path.read_bytes())
        for name, text in STAND_INS.items():
            archive.writestr(zipfile.ZipInfo(name), text)
    return content.getvalue()


def packed() -> dict[str, str]:
    """The runtime's files by name, gzipped and in base64: a page on `file://` can fetch nothing."""
    python = fetching.python_folder()

    def pack(folder: Path) -> None:
        for path in python.iterdir():
            (folder / path.name).write_text(_as_text(path.read_bytes()))

    folder = fetching.cached("packed", [python.name.encode()], pack)
    files = {path.name: path.read_text() for path in sorted(folder.iterdir())}
    return files | {"lclib.zip": _as_text(library())}


def mnist() -> dict[str, str]:
    """MNIST's files, packed likewise, in pieces by which to show progress: `NAME.0`, `NAME.1`…"""
    pieces = {}
    for path in sorted(LCLIB.glob("datasets/files/*-ubyte.gz")):
        text = base64.b64encode(path.read_bytes()).decode()
        for i, start in enumerate(range(0, len(text), PIECE)):
            pieces[f"{path.stem}.{i}"] = text[start : start + PIECE]
    return pieces


def _as_text(content: bytes) -> str:
    return base64.b64encode(gzip.compress(content, mtime=0)).decode()
