import gzip
import hashlib

import pandas as pd

from lclib import datasets


def test_the_file_is_the_published_one():
    digest = hashlib.md5(gzip.decompress(datasets.BANK_FILE.read_bytes())).hexdigest()
    assert digest == "f6cb2c1256ffe2836b36df321f46e92c"


def test_every_name_and_value_is_what_pandas_reads():
    calls, frame = datasets.bank(), pd.read_csv(datasets.BANK_FILE, sep=";")
    assert len(calls) == 41_188 and (calls["y"] == "yes").sum() == 4640
    pd.testing.assert_frame_equal(pd.DataFrame(calls), frame)
