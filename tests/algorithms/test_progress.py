import os
import subprocess
import sys

import pytest

# A clock that gains a set time at each reading stands in for a slow or a quick loop.
LOOP = """
import itertools, sys, time
sys.stderr.isatty = lambda: {terminal}
time.time = itertools.count(0, {tick}).__next__
from lclib._support.progress import progress
assert list(progress(range(50), 50)) == list(range(50))
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tick", "terminal", "setting", "shown"),
    [
        (1, True, {}, True),
        (0.001, True, {}, False),
        (1, False, {}, False),
        (1, True, {"TQDM_DISABLE": "1"}, False),
    ],
)
def test_the_bar_shows_only_on_long_runs_in_a_terminal(tick, terminal, setting, shown):
    env = {name: value for name, value in os.environ.items() if name != "TQDM_DISABLE"} | setting
    command = [sys.executable, "-c", LOOP.format(tick=tick, terminal=terminal)]
    run = subprocess.run(command, env=env, capture_output=True, check=True)
    assert b"Training" in run.stderr if shown else run.stderr == b""
