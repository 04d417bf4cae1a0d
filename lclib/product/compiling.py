"""Compile loops.cpp to loops.wasm, which is committed so that nobody else needs a compiler.

Run ``python -m lclib.product.compiling``. The compiler is the Clang inside Zig, which pip fetches
into the cache.
"""

import hashlib
import subprocess
import sys
import tempfile
from pathlib import Path

from lclib.bundling import fetching
from lclib.product import BINARY

SOURCE = BINARY.with_suffix(".cpp")
ZIG = "ziglang==0.17.1"
COMPILE = (
    "clang --target=wasm32-emscripten -std=c++20 -O2 -Wall -Werror -fPIC -fvisibility=hidden "
    "-fno-builtin -fno-exceptions -fno-strict-aliasing -ffp-contract=off -mcpu=mvp "
    "-mmutable-globals -msimd128"  # and nothing newer: Safari has no relaxed SIMD
)
LINK = "wasm-ld --shared --experimental-pic -Bsymbolic --unresolved-symbols=import-dynamic -s"


def stamp() -> bytes:
    """The end of a binary that is up to date: a custom section with a hash of what made it."""
    recipe = "\n".join([ZIG, COMPILE, LINK, SOURCE.read_text(encoding="utf-8")])
    section = b"\x06source" + hashlib.sha256(recipe.encode()).digest()
    return bytes([0, len(section)]) + section


def main() -> None:
    def fetch(folder: Path) -> None:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", str(folder), ZIG]
        subprocess.run(pip, check=True)

    zig = [sys.executable, str(fetching.cached("zig", [ZIG.encode()], fetch) / "ziglang")]
    with tempfile.TemporaryDirectory() as folder:
        compiled, linked = Path(folder, "loops.o"), Path(folder, "loops.wasm")
        subprocess.run([*zig, *COMPILE.split(), "-c", SOURCE, "-o", compiled], check=True)
        subprocess.run([*zig, *LINK.split(), compiled, "-o", linked], check=True)
        BINARY.write_bytes(linked.read_bytes() + stamp())


if __name__ == "__main__":
    main()
