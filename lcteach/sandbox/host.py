"""One student's Python, with limits on its time and output. Nothing that it says is trusted."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import IO, Any, NamedTuple, Protocol

from lclib.exercises.attempt import LONGEST_TEXT, Attempt, Outcome
from lclib.exercises.data import decode, encode
from lclib.exercises.key import Key
from lcteach import CourseError
from lcteach.sandbox import bubblewrap as sandbox

SANDBOXES = ("bubblewrap", "portable", "none")
RUNNER = "lcteach.sandbox.guest"
LONGEST_REPLY = 16 * sandbox.MEGABYTE
SECONDS_TO_START = 120
ENVIRONMENT = {
    **dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    "MPLBACKEND": "Agg",
    "PYTHONBREAKPOINT": "0",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}


@dataclass(frozen=True)
class Limits:
    seconds: float = 20  # for one exercise's self-check cases, and again for its hidden ones
    memory: int = 2048  # megabytes
    sandbox: str = "bubblewrap"  # one of SANDBOXES; see `default_sandbox`


def default_sandbox() -> str:
    """bubblewrap where it works, and else the portable sandbox."""
    return "portable" if sandbox.obstacle() else "bubblewrap"


class Code(Protocol):
    """A top-level statement, and where it stands in the student's notebook."""

    @property
    def cell(self) -> int: ...
    @property
    def line(self) -> int: ...
    @property
    def text(self) -> str: ...


class Run(NamedTuple):
    """What came of running an answer on a key's cases."""

    attempt: Attempt
    trouble: list[str]  # the errors of the statements that led up to it
    lacking: list[str]  # what it asked for and this sandbox has not, such as "scipy"


class Stopped(Exception):
    """The runner gave no usable reply. The argument is "timed-out" or "crashed"."""


class Sandbox(contextlib.AbstractContextManager):
    """A runner that starts when it is needed, and again after it has been stopped."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.process: subprocess.Popen[bytes] | None = None
        self.cleanup = contextlib.ExitStack()

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def run(
        self, program: Sequence[Code], key: Key, modules: Mapping[str, str] | None = None
    ) -> Run:
        """Run the statements, and try their function on the key's cases.

        `modules` has the source of each of the student's own modules, by its dotted name.
        """
        job = {
            "statements": [(s.cell, s.line, s.text) for s in program],
            "modules": dict(modules or {}),
            "function": key.function,
            "cases": encode(key.cases),
            "driver": encode(key.driver),
        }
        self.start()
        try:
            line = self._exchange(json.dumps(job).encode() + b"\n", self.limits.seconds)
            return _checked(line, key)
        except Stopped:
            self.stop()
            raise

    def start(self) -> None:
        """A runner that cannot start is the machine's fault: it must never become a grade."""
        if self.process:
            return
        if self.limits.sandbox != "none" and (obstacle := sandbox.obstacle()):
            raise CourseError(f"{obstacle}\n{sandbox.WAYS_FORWARD}")
        with tempfile.TemporaryFile() as errors:
            self.process = self._launch(errors)
            with contextlib.suppress(Stopped):
                if self._exchange(b"", SECONDS_TO_START) == b"ready\n":
                    return
            self.stop()
            errors.seek(0)
            said = errors.read().decode(errors="replace").strip()[-1000:]
        advice = f"\n{sandbox.WAYS_FORWARD}" if self.limits.sandbox != "none" else ""
        raise CourseError(f"The process for student code did not start: {said}{advice}")

    def stop(self) -> None:
        if self.process:
            _kill(self.process)
            self.process = None
        with contextlib.suppress(OSError):  # closing a pipe that nobody reads
            self.cleanup.close()

    def _launch(self, errors: IO[bytes]) -> subprocess.Popen[bytes]:
        keep = self.cleanup.enter_context
        options: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        if self.limits.sandbox != "none":
            rules = keep(tempfile.TemporaryFile())  # noqa: SIM115
            rules.write(sandbox.process_filter())
            rules.seek(0)
            words = sandbox.command(RUNNER, ENVIRONMENT, self.limits.memory, rules.fileno())
            options |= {"pass_fds": [rules.fileno()], "env": {}}
        else:
            words = [sys.executable, "-m", RUNNER]
            folder = keep(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            options |= {"cwd": folder, "env": os.environ | ENVIRONMENT}
        return keep(subprocess.Popen(words, stderr=errors, start_new_session=True, **options))

    def _exchange(self, request: bytes, seconds: float) -> bytes:
        process, late = self.process, threading.Event()
        assert process and process.stdin and process.stdout

        def give_up() -> None:
            late.set()
            _kill(process)

        timer = threading.Timer(seconds, give_up)
        timer.start()
        try:
            process.stdin.write(request)
            process.stdin.flush()
            line = process.stdout.readline(LONGEST_REPLY)
        except OSError:
            line = b""
        finally:
            timer.cancel()
        if late.is_set() or not line.endswith(b"\n"):
            raise Stopped("timed-out" if late.is_set() else "crashed")
        return line


def _kill(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)


def _checked(line: bytes, key: Key) -> Run:
    """A reply, with every field forced into its type and size."""

    def text(value: Any) -> str:
        return str(value)[:LONGEST_TEXT]

    try:
        reply = json.loads(line)
        made = decode(reply["attempt"])
        outcomes = [
            Outcome(
                o["value"],
                text(o["error"]),
                text(o["error_text"]),
                text(o["where"]),
                [i for i in range(len(case)) if i in o["changed"]],
                text(o["printed"]),
            )
            for o, case in zip(made["outcomes"], key.cases, strict=True)
        ]
        outside, ignored, trouble, lacking = (
            [text(item) for item in items[:3]]
            for items in (made["outside"], made["ignored"], reply["trouble"], reply["lacking"])
        )
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Stopped("crashed") from None
    return Run(Attempt(outcomes, outside, ignored), trouble, lacking)
