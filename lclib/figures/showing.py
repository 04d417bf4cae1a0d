"""Put matplotlib figures on a page: described, in the page's theme, and fit for a phone."""

from __future__ import annotations

import html
import io
import re
from pathlib import Path
from typing import TYPE_CHECKING

from lclib.figures.palette import COLORS

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

STYLE = Path(__file__).with_name("book.mplstyle")


def panels(*titles: str, size: tuple[float, float] = (3.4, 2.8)) -> list[Axes]:
    """Start one panel for each title, in the book's style; `size` is a panel's, in inches.

    Each panel is a figure of its own, so that a row of them can wrap on a narrow screen.
    """
    import matplotlib.pyplot as plt

    plt.style.use(STYLE)
    axes = [plt.figure(figsize=size).add_subplot() for _ in titles]
    for ax, title in zip(axes, titles):
        ax.set_title(title)
    return axes


def show(alt: str, caption: str = "") -> None:
    """Display every open figure side by side, and close them.

    `alt` tells someone who can't see the picture what it shows; `caption` is printed below it.
    """
    import matplotlib.pyplot as plt
    from IPython.display import display

    if not alt.strip():
        raise ValueError("alt is empty: say in a sentence or two what the figure shows")
    figures = [plt.figure(number) for number in plt.get_fignums()]
    if not figures:
        raise ValueError("no figure is open: call panels() and draw before show()")
    row = "".join(_svg(figure) for figure in figures)
    plt.close("all")
    style = "font-size:.9em;margin-top:.4em;text-wrap:balance"
    below = f'<figcaption style="{style}">{html.escape(caption)}</figcaption>'
    markup = (
        '<figure class="lc-figure" style="margin:.5em 0;text-align:center;display:block">'
        f'<div role="img" aria-label="{html.escape(alt)}" style="display:flex;flex-wrap:wrap;'
        f'gap:8px 12px;justify-content:center;align-items:flex-start">{row}</div>'
        f"{below if caption else ''}</figure>"
    )
    display({"text/html": markup, "text/plain": alt}, raw=True)


def _svg(figure: Figure) -> str:
    """The figure as inline SVG whose ink is the page's text colour."""
    text = io.StringIO()
    blank = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    figure.savefig(text, format="svg", transparent=True, metadata=blank)
    svg = text.getvalue()
    svg = svg[svg.index("<svg ") :].replace(COLORS["ink"], "currentColor")
    svg = re.sub(r"<style.*?</style>|<!--.*?-->", "", svg, flags=re.S)  # its `*` rule would leak
    svg = re.sub(r"\s+", " ", svg)
    # Off screen its thousands of glyphs are skipped, or they would slow every explorer nearby.
    width, height = re.findall(r'viewBox="0 0 (\S+) (\S+)"', svg)[0]
    style = f"content-visibility:auto;aspect-ratio:{width}/{height}"
    style += ";max-width:100%;height:auto;stroke-linejoin:round"
    return svg.replace("<svg ", f'<svg aria-hidden="true" style="{style}" ', 1)
