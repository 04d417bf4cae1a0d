"""Read a CSV file for a playground in a notebook. In the book, `web/splitting.js` does this."""

import csv
import io
from typing import Any


def decode(content: bytes) -> dict[str, Any]:
    """A file's text, and whether its encoding was `guessed`, as that of Excel's plain CSV is."""
    from bs4 import UnicodeDammit

    decoded = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"])
    guessed = not str(decoded.original_encoding).startswith("utf")
    return {"text": decoded.unicode_markup or "", "guessed": guessed}


def split_cells(text: str, separator: str) -> dict[str, Any]:
    """The rows of cells. If they are not `whole`, the next row has a stray quotation mark."""
    rows: list[list[str]] = []
    try:
        rows.extend(csv.reader(io.StringIO(text), delimiter=separator, strict=True))
    except csv.Error:
        return {"rows": rows, "whole": False}
    return {"rows": rows, "whole": True}
