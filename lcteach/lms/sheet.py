"""A CSV file as a spreadsheet saved it, to be written back in the same manner."""

import csv
import io
import logging
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from bs4 import UnicodeDammit

from lcteach import CourseError

LARGEST = 50 * 2**20
TOP = 20  # the headings are among this many rows

_EXCEL = "windows-1252"  # of its plain "CSV", in the Americas and western Europe
_NUMBER = re.compile(
    r"([+-]?)(\d*|\d{1,3}(?:[.,]\d{3})+(?=[.,]))(?:[.,](\d+))?(E[+-]0\d)?", re.ASCII
)
_FORMULA = r"(?='*[ \"]*[=+\-@])"

csv.field_size_limit(LARGEST)  # a gradebook's cell may hold a picture
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # `Sheet.read` says what is wrong


@dataclass
class Sheet:
    rows: list[list[str]]  # those that are not empty
    lines: list[int]  # where each begins in the file
    text: list[str]  # the file's lines
    delimiter: str
    newline: str
    encoding: str  # to write it back in: UTF-8, which is what an LMS reads
    remarks: list[str]

    @classmethod
    def read(cls, path: Path, expected: Callable[[list[str]], bool]) -> "Sheet":
        """The separator is the one that gives an `expected` row near the top."""
        if path.stat().st_size > LARGEST:
            raise CourseError(f"{path} is refused: it is larger than {LARGEST // 2**20} MB.")
        content = path.read_bytes()
        decoded = UnicodeDammit(content, user_encodings=["utf-8", _EXCEL])
        text, encoding = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
        known = encoding in ("utf-8", "utf-16le", "utf-16be", _EXCEL)
        if not known or (text and decoded.contains_replacement_characters) or "\0" in text:
            raise CourseError(f"{path} is not text in a known encoding. Save it as 'CSV UTF-8'.")
        guessed = (
            f"{path} was read as Excel's Western European 'CSV'. If any letters have come out "
            "wrong, save it as 'CSV UTF-8'."
        )
        lines = io.StringIO(text, newline=None).readlines()
        sheet = cls(
            [],
            [],
            lines,
            next((d for d in ",;\t" if any(map(expected, _top(lines, d)))), ","),
            "\r\n" if "\r\n" in text else "\n",
            "utf-8" if text.encode() == content else "utf-8-sig",  # Excel needs the mark
            [guessed] if encoding == _EXCEL else [],
        )
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=sheet.delimiter, strict=True)
        line = 1
        try:
            for row in reader:
                if _is_filled(row):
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
        return text.getvalue().encode(self.encoding)

    def decimal_mark(self) -> str:
        """The one that its first rows use most, or else the one that goes with its separator."""
        cells = (text for row in self.rows[:200] for text in row)
        found = [match[1] for text in cells if (match := re.fullmatch(r"\d+([.,])\d+", text))]
        return max(".,", key=found.count) if found else "," if self.delimiter == ";" else "."


def _top(lines: list[str], delimiter: str) -> list[list[str]]:
    return list(islice(filter(_is_filled, csv.reader(lines, delimiter=delimiter)), TOP))


def _is_filled(row: list[str]) -> bool:
    return any(map(str.strip, row))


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
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFD", text)).casefold()


def folded(name: str) -> str:
    """A name or an id, less what a spreadsheet may change: its case, and zeros before a number."""
    name = " ".join(unicodedata.normalize("NFC", name).lower().split())
    return re.sub(r"^0+(?=\d+$)", "", name)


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
