import os
import subprocess
import sys

import pytest

# A clock that gains a set time at each reading stands in for a slow or a quick loop.
LOOP = """
import itertools, time
time.time = itertools.count(0, {tick}).__next__
from lclib._support.progress import progress
assert list(progress(range(50), 50)) == list(range(50))
"""


@pytest.mark.parametrize(
    ("tick", "setting", "shown"),
    [(1, {}, True), (0.001, {}, False), (1, {"TQDM_DISABLE": "1"}, False)],
)
def test_the_bar_shows_only_on_long_runs(tick, setting, shown):
    env = {name: value for name, value in os.environ.items() if name != "TQDM_DISABLE"} | setting
    command = [sys.executable, "-c", LOOP.format(tick=tick)]
    run = subprocess.run(command, env=env, capture_output=True, check=True)
    assert b"Training" in run.stderr if shown else run.stderr == b""
