"""The Bank Marketing table, which comes with the package."""

import numpy as np

from lclib._support.inputs import Array
from lclib.datasets.dataset import FILES

BANK_FILE = FILES / "bank-additional-full.csv.gz"  # as published: pd.read_csv(BANK_FILE, sep=";")

# "U13" is text of up to 13 characters.
COLUMNS = [
    ("age", int),
    ("job", "U13"),
    ("marital", "U8"),
    ("education", "U19"),
    ("default", "U7"),
    ("housing", "U7"),
    ("loan", "U7"),
    ("contact", "U9"),
    ("month", "U3"),
    ("day_of_week", "U3"),
    ("duration", int),
    ("campaign", int),
    ("pdays", int),
    ("previous", int),
    ("poutcome", "U11"),
    ("emp.var.rate", float),
    ("cons.price.idx", float),
    ("cons.conf.idx", float),
    ("euribor3m", float),
    ("nr.employed", float),
    ("y", "U3"),
]


def bank() -> Array:
    """Return a Portuguese bank's 41,188 sales calls, in date order (Moro, Cortez and Rita, 2014).

    The result is an array of records: ``calls["age"]`` is a column, ``calls[:100]`` the first rows,
    and ``pd.DataFrame(calls)`` a data frame. The column "y" says whether the client took a deposit.
    Nothing has been cleaned, and chapter 14 explains the columns and their traps. The file itself,
    separated by semicolons, is at ``datasets.BANK_FILE``.
    """
    return np.loadtxt(BANK_FILE, COLUMNS, delimiter=";", quotechar='"', skiprows=1)
