"""Repack the standard library and the wheels so that they start fast. It runs inside Pyodide.

Compiling is most of a start, and only that Python can write its own bytecode. Bytecode is larger
than source, so just the modules that every start imports are compiled.
"""

import importlib
import marshal
import re
import site
import sys
import zipfile
from collections.abc import Iterable
from importlib.util import MAGIC_NUMBER
from pathlib import Path

AT_START = """
    numpy numpy.ma numpy.random numpy.linalg numpy.polynomial numpy.typing contourpy ast base64 copy
    dataclasses difflib dis graphlib gzip hashlib html inspect json linecache runpy textwrap
    tokenize traceback tarfile importlib.resources
"""
UNUSED = re.compile(
    r"/(tests|f2py|_pyinstaller|_examples|include)/|\.(pyi|a|h|pxd|pyx)$|/RECORD$"
    r"|^(multiprocessing|xml|xmlrpc|wsgiref)/|^encodings/(cp(?!437|1252)|iso|mac|koi|euc)"
)


def repack(sources: Iterable[Path], home: str, target: str) -> None:
    """Write the files of some zips, which Python sees under `home`, as one uncompressed zip."""
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with zipfile.ZipFile(target, "w") as packed:
        for archive in map(zipfile.ZipFile, sources):
            for name in archive.namelist():
                content, path = archive.read(name), f"{home}/{name}"
                if name.endswith(".py") and path in imported:
                    code = marshal.dumps(compile(content, path, "exec", dont_inherit=True))
                    name, content = f"{name}c", MAGIC_NUMBER + bytes(12) + code
                if not UNUSED.search(name):
                    packed.writestr(zipfile.ZipInfo(name), content)


if __name__ == "__main__":
    wheels, packages = sorted(Path("/wheels").iterdir()), site.getsitepackages()[0]
    for wheel in wheels:
        zipfile.ZipFile(wheel).extractall(packages)
    importlib.invalidate_caches()
    for module in AT_START.split():
        importlib.import_module(module)
    standard = next(path for path in sys.path if path.endswith(".zip"))
    repack([Path(standard)], standard, "/python_stdlib.zip")
    repack(wheels, packages, "/packages.zip")
