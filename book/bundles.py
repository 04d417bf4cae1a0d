"""Bundle the widgets and the renderer: `python -m book.bundles`, after changing any of them.

They are committed, so that pip needs no bundler, and grading no network.
"""

import base64
import re
from pathlib import Path

from lclib.bundling import fetching

LCLIB = Path(__file__).parent.parent / "lclib"
ENTRIES = (
    "explore/web/explorer.js",
    "playground/web/hosts.js",
    "playground/web/digit.js",
    "plot/web/gallery.js",
    "exercises/web/quiz.js",
    "exercises/drills/web/widget.js",
    "exercises/practising/web/notebook.js",
    "../lcteach/exam/web/pictures.js",
    "../lcteach/reports/web/marker.js",
    "../lcteach/reports/web/typesetter.js",
)


def bundles() -> dict[Path, bytes]:
    """What each bundle should hold now."""
    return {
        entry.with_suffix(".bundle.js"): fetching.bundle(entry, "esm").read_bytes()
        for entry in (LCLIB / name for name in ENTRIES)
    } | {LCLIB / "web/maths.bundle.css": _maths_style().encode()}


def _maths_style() -> str:
    """KaTeX's style sheet, with its fonts inside it."""
    folder = fetching.package("katex") / "dist"

    def inline(source: re.Match[str]) -> str:
        font = base64.b64encode((folder / source[1]).read_bytes()).decode()
        return f"src:url(data:font/woff2;base64,{font})"

    sheet = (folder / "katex.min.css").read_text(encoding="utf-8")
    return fetching.licence("KaTeX", folder.parent) + re.sub(
        r"src:url\(([^)]+\.woff2)\)[^;}]*", inline, sheet
    )


if __name__ == "__main__":
    for path, content in bundles().items():
        path.write_bytes(content)
