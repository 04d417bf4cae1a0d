"""Read a CSV file for a playground in a notebook. In the book, `web/splitting.js` does this."""

import csv
import io
from typing import Any

from bs4 import UnicodeDammit


def decode(content: bytes) -> dict[str, Any]:
    """A file's text, and whether it was read as `western`, as Excel saves its plain CSV."""
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"])
    western = decoded.original_encoding == "cp1252"
    return {"text": decoded.unicode_markup or "", "western": western}


def split_cells(text: str, separator: str) -> dict[str, Any]:
    """The rows of cells. If they are not `whole`, the next row has a stray quotation mark."""
    rows: list[list[str]] = []
    try:
        rows.extend(csv.reader(io.StringIO(text), delimiter=separator, strict=True))
    except csv.Error:
        return {"rows": rows, "whole": False}
    return {"rows": rows, "whole": True}
