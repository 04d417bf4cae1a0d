"""The base of widgets that work both in a notebook and in the book, where there is no kernel."""

import base64
import gzip
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import anywidget

from lclib.figures.palette import COLORS

LCLIB = Path(__file__).parents[1]
WEB = Path(__file__).with_name("web")


class BookWidget(anywidget.AnyWidget):
    """A widget made of one bundled module, and styles that add to the renderer's.

    The module's default export starts the widget in a notebook. Its `still(el, data)` starts it
    in the book, from what `page_data` returns.
    """

    def __init__(self, bundle: Path, styles: Sequence[Path] = (), **traits: Any) -> None:
        palette = "".join(f"--lc-{name}:{value};" for name, value in COLORS.items())
        self._palette = f".lc-widget{{{palette}}}\n"
        self._sheets = {
            path.relative_to(LCLIB).as_posix(): path.read_text(encoding="utf-8")
            for path in (WEB / "widget.css", *styles)
        }
        self._esm = self._module = bundle.read_text(encoding="utf-8")
        self._css = self._palette + "".join(self._sheets.values())
        super().__init__(**traits)

    def page_data(self) -> Any:
        """Everything that the widget needs without a kernel, as plain data."""
        raise NotImplementedError

    def page_html(self) -> str:
        """The widget as HTML that needs no kernel and no network."""
        data = json.dumps(self.page_data(), separators=(",", ":"), allow_nan=False)
        packed = base64.b64encode(gzip.compress(data.encode(), 6, mtime=0)).decode()
        # A page on file:// can import a module from a data: URL, but not from a file.
        module = "data:text/javascript;base64," + base64.b64encode(self._module.encode()).decode()
        # By its name, the book's build renews a sheet without running the cell again.
        sheets = (f'<style data-sheet="{name}">{css}</style>' for name, css in self._sheets.items())
        return (
            f"<style>{self._palette}</style>{''.join(sheets)}"
            "<div><noscript>This picture needs JavaScript.</noscript></div>"
            f'<script>(async (el) => {{const {{still, unpack}} = await import("{module}");'
            f'still(el, await unpack("{packed}"));'
            "})(document.currentScript.previousElementSibling);</script>"
        )

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        if os.environ.get("LCLIB_BOOK"):  # set by the book's build
            return {"text/html": self.page_html(), "text/plain": repr(self)}, {}
        return super()._repr_mimebundle_(**kwargs)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: run this cell in JupyterLab to use it>"
