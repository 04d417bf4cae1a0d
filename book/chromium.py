"""The Chromium that makes the PDF and proofs the decks. The tests and benchmarks use it too."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

# The shell is the same engine without the browser's own interface, which costs a second a window.
NAMES = ["chromium-headless-shell", "chromium", "chromium-browser"]
MISSING = (
    "Chromium was not found. Install it (on Debian, `sudo apt install chromium`), or let "
    "Playwright fetch one: `.venv/bin/playwright install chromium`. To use Chrome or Edge, set "
    "CHROMIUM to the path of its program."
)


def on_path() -> str | None:
    """The program that CHROMIUM names, or else a Chromium on PATH."""
    names = [name] if (name := os.environ.get("CHROMIUM")) else NAMES
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def launched(*flags: str) -> Iterator[Browser]:
    """Chromium, without a window."""
    with sync_playwright() as playwright:
        program = on_path() or os.environ.get("CHROMIUM") or playwright.chromium.executable_path
        if not Path(program).is_file():
            raise SystemExit(MISSING)
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", *flags])
