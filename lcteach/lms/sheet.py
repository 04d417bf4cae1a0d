"""A CSV file as a spreadsheet saved it, to be written back in the same manner."""

import csv
import io
import re
import statistics
from dataclasses import dataclass
from pathlib import Path

from lcteach import CourseError

LARGEST = 50 * 2**20
_TEXT = {"encoding": "utf-8", "errors": "surrogateescape"}  # other encodings pass through unharmed
_MARK = "\ufeff"


@dataclass
class Sheet:
    rows: list[list[str]]
    delimiter: str
    newline: str
    mark: str  # the byte-order mark, if there was one

    @classmethod
    def read(cls, path: Path) -> "Sheet":
        if path.stat().st_size > LARGEST:
            raise CourseError(f"{path} is refused: it is larger than {LARGEST // 2**20} MB.")
        text = path.read_bytes().decode(**_TEXT)
        if "\0" in text:
            raise CourseError(f"{path} is not a CSV file in UTF-8. Save it as 'CSV UTF-8'.")
        mark, text = _MARK * text.startswith(_MARK), text.removeprefix(_MARK)
        try:
            tables = {
                d: list(csv.reader(io.StringIO(text, newline=""), delimiter=d)) for d in ",;\t"
            }
        except csv.Error as error:
            raise CourseError(f"{path} is not a well-formed CSV file: {error}.") from None

        # Names and numbers hold commas, but headings seldom do: count the cells that are words.
        def headings(delimiter: str) -> int:
            words = re.compile(r"[^\d,;\t]+").fullmatch
            return max(
                (sum(bool(words(c)) for c in row) for row in tables[delimiter][:10]), default=0
            )

        delimiter = max(tables, key=headings)
        return cls(tables[delimiter], delimiter, "\r\n" if "\r\n" in text else "\n", mark)

    def write(self, path: Path) -> None:
        text = io.StringIO(newline="")
        csv.writer(text, delimiter=self.delimiter, lineterminator=self.newline).writerows(self.rows)
        path.write_bytes((self.mark + text.getvalue()).encode(**_TEXT))

    def decimal_mark(self) -> str:
        """The file's own, or else the one that goes with its separator."""
        found = [m[1] for row in self.rows for c in row if (m := re.fullmatch(r"\d+([.,])\d+", c))]
        return statistics.mode(found) if found else "," if self.delimiter == ";" else "."


def cell(row: list[str], column: int | None) -> str:
    """A cell's text. A spreadsheet may leave out the empty cells at the end of a row."""
    return row[column].strip() if column is not None and column < len(row) else ""


def number(text: str) -> float | None:
    """`7.5`, `7,5` or `1,000.00` as a number."""
    if not (match := re.fullmatch(r"(\d[\d.,]*?)(?:[.,](\d+))?", text)):
        return None
    return float(f"{re.sub('[.,]', '', match[1])}.{match[2] or 0}")
