"""Running students' code where it can do no harm: `host` is outside, and `guest` inside."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

MEGABYTE = 2**20
GUEST = "lcteach.sandbox.guest"
ENVIRONMENT = {
    **dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    "MPLBACKEND": "Agg",
    "PYTHONBREAKPOINT": "0",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}


class Launch(NamedTuple):
    """How one kind of sandbox starts its guest."""

    command: list[str]
    environment: Mapping[str, str]
    folder: str | None = None
    descriptors: Sequence[int] = ()  # of open files that the command needs
    greeting: bytes = b""  # the first that it must read
    most_memory: int | None = None  # in megabytes, if the host has to watch it
