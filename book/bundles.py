"""Bundle the widgets' modules: `python -m book.bundles`, after changing any of them.

The bundles hold only this project's code. They are committed, so that pip needs no bundler.
"""

from pathlib import Path

from lclib.page import fetching

LCLIB = Path(__file__).parent.parent / "lclib"
ENTRIES = (
    "explore/web/explorer.js",
    "playground/web/hosts.js",
    "playground/web/digit.js",
    "page/web/quiz.js",
    "../lcteach/reports/web/marker.js",
)


def bundles() -> dict[Path, bytes]:
    """What each bundle should hold now."""
    return {
        entry.with_suffix(".bundle.js"): fetching.bundle(entry, "esm", fetching.WEB).read_bytes()
        for entry in (LCLIB / name for name in ENTRIES)
    }


if __name__ == "__main__":
    for path, content in bundles().items():
        path.write_bytes(content)
