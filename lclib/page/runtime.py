"""The page's whole Python as one script: Pyodide, NumPy, and lclib without its solutions."""

import base64
import gzip
import io
import json
import zipfile
from pathlib import Path

from lclib.page import fetching

LCLIB = Path(__file__).parents[1]
LEFT_OUT = ("exercises/definitions", "playground")
DATA = ("bank*", "cifar10-preview.bin", "cifar10-templates.npz")  # MNIST would double the size

# lclib's training uses these two packages, which have nothing to do in a page.
STAND_INS = {
    "tqdm.py": "def tqdm(steps, *args, **options):\n    return steps\n",
    "threadpoolctl.py": (
        "from contextlib import nullcontext\n"
        "def threadpool_limits(*args, **options):\n    return nullcontext()\n"
        "class ThreadpoolController:\n    limit = threadpool_limits\n"
    ),
}


def library() -> bytes:
    """A zip of lclib, for the page's site-packages. It holds no exercise's definition."""
    data = [path for pattern in DATA for path in LCLIB.glob(f"datasets/files/{pattern}")]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in sorted([*LCLIB.rglob("*.py"), *data]):
            name = path.relative_to(LCLIB).as_posix()
            if not name.startswith(LEFT_OUT):
                archive.writestr(zipfile.ZipInfo(f"lclib/{name}"), path.read_bytes())
        for name, text in STAND_INS.items():
            archive.writestr(zipfile.ZipInfo(name), text)
    return packed.getvalue()


def scripts() -> list[str]:
    """Classic scripts, each of which hands the page one file, gzipped and in base64.

    A page on `file://` can load scripts, but can fetch nothing.
    """
    python = fetching.python_folder()

    def pack(folder: Path) -> None:
        for path in python.iterdir():
            (folder / path.name).write_text(_script(path.name, path.read_bytes()))

    packed = fetching.cached("scripts", [python.name.encode()], pack)
    return [*map(Path.read_text, sorted(packed.iterdir())), _script("lclib.zip", library())]


def _script(name: str, content: bytes) -> str:
    text = base64.b64encode(gzip.compress(content, mtime=0)).decode()
    return f'(globalThis.lcPython ??= {{}})[{json.dumps(name)}] = "{text}";\n'
