"""Split a reader's CSV file for a playground in a notebook. In the book, Papa Parse does this."""

import csv
import io
from typing import Any


def split_cells(text: str, separator: str) -> dict[str, Any]:
    """The rows of cells. If they are not `whole`, the next row has a stray quotation mark."""
    rows: list[list[str]] = []
    try:
        rows.extend(csv.reader(io.StringIO(text), delimiter=separator, strict=True))
    except csv.Error:
        return {"rows": rows, "whole": False}
    return {"rows": rows, "whole": True}
