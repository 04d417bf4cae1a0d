"""A CSV file as a spreadsheet saved it, to be written back in the same manner."""

import csv
import io
import re
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from lcteach import CourseError

LARGEST = 50 * 2**20
TOP = 20  # the headings are among this many rows

_MARK = "\ufeff"
_NUMBER = re.compile(
    r"([+-]?)(\d*|\d{1,3}(?:[.,]\d{3})+(?=[.,]))(?:[.,](\d+))?(E[+-]0\d)?", re.ASCII
)
_FORMULA = r"(?=[ \"]*[=+\-@])"


@dataclass
class Sheet:
    rows: list[list[str]]  # those that are not empty
    lines: list[int]  # where each begins in the file
    delimiter: str
    newline: str
    mark: str  # the byte-order mark, if there was one

    @classmethod
    def read(cls, path: Path) -> "Sheet":
        if path.stat().st_size > LARGEST:
            raise CourseError(f"{path} is refused: it is larger than {LARGEST // 2**20} MB.")
        try:
            text = (content := path.read_bytes()).decode()
        except UnicodeDecodeError as error:
            line = content.count(b"\n", 0, error.start) + 1
            raise CourseError(
                f"{path}, line {line}: the file is not in the encoding UTF-8. Excel's plain 'CSV' "
                "is in another, such as Windows-1252. Save it again as 'CSV UTF-8'."
            ) from None
        mark, text = _MARK * text.startswith(_MARK), text.removeprefix(_MARK)
        sheet = cls([], [], _delimiter(text), "\r\n" if "\r\n" in text else "\n", mark)
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=sheet.delimiter, strict=True)
        line = 1
        try:
            for row in reader:
                if any(map(str.strip, row)):
                    sheet.rows.append(row)
                    sheet.lines.append(line)
                line = reader.line_num + 1
        except csv.Error as error:
            raise CourseError(
                f"{path}, line {line}: this is not well-formed CSV ({error})."
            ) from None
        return sheet

    def dumps(self, rows: list[list[str]]) -> bytes:
        """A file of these rows, in this one's manner."""
        text = io.StringIO(newline="")
        csv.writer(text, delimiter=self.delimiter, lineterminator=self.newline).writerows(rows)
        return (self.mark + text.getvalue()).encode()

    def decimal_mark(self) -> str:
        """The one that its first rows use most, or else the one that goes with its separator."""
        cells = (text for row in self.rows[:200] for text in row)
        found = [match[1] for text in cells if (match := re.fullmatch(r"\d+([.,])\d+", text))]
        return max(".,", key=found.count) if found else "," if self.delimiter == ";" else "."


def _delimiter(text: str) -> str:
    """Names and numbers hold commas, but headings seldom do: count the cells that are words."""
    words = re.compile(r"[^\d,;\t]+").fullmatch
    top = list(islice(filter(lambda line: line.strip(",;\t "), text[: 2**17].splitlines()), TOP))

    def headings(delimiter: str) -> int:
        rows = (next(csv.reader([line], delimiter=delimiter)) for line in top)
        return max((sum(bool(words(c)) for c in row) for row in rows), default=0)

    return max(",;\t", key=headings)


class Headings:
    """The columns of a sheet by name, whatever the case, spaces and punctuation."""

    def __init__(self, row: list[str]) -> None:
        self.row = row
        self.columns = {plain(heading): i for i, heading in reversed(list(enumerate(row)))}

    def find(self, *names: str) -> int | None:
        """The column of the first of these names that there is."""
        return next((self.columns[n] for n in map(plain, names) if n in self.columns), None)

    def all(self, *names: str) -> list[int]:
        return [column for name in names if (column := self.find(name)) is not None]


def plain(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()


def cell(row: list[str], column: int | None) -> str:
    """A cell's text. A spreadsheet may leave out the empty cells at the end of a row."""
    return row[column].strip() if column is not None and column < len(row) else ""


def number(text: str) -> float | None:
    """`7.5`, `-7,5`, `.5` or `1,000.00` as a number."""
    match = _NUMBER.fullmatch(re.sub("[\N{MINUS SIGN}\N{EN DASH}]", "-", text))
    if not match or not (match[2] or match[3]):
        return None
    return float(f"{match[1]}0{re.sub('[.,]', '', match[2])}.{match[3] or 0}{match[4] or ''}")


def figure(value: float | None) -> str:
    """Points, to two decimals at most."""
    return "" if value is None else f"{value:z.2f}".rstrip("0").rstrip(".")


def guarded(text: str) -> str:
    """Text that no spreadsheet takes for a formula, even one that splits rows at semicolons."""
    return re.sub(rf"(^|;){_FORMULA}", r"\1'", " ".join(text.split()))


def unguarded(text: str) -> str:
    return re.sub(rf"(?m)(^|;)'{_FORMULA}", r"\1", text)
