"""One student's Python, with limits on its time and output. Nothing that it says is trusted."""

import base64
import contextlib
import json
import math
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple, Protocol

from lclib.exercises.attempt import LONGEST_TEXT, Attempt, Outcome
from lclib.exercises.data import decode, encode
from lclib.exercises.target import AnyKey, Target
from lcteach import CourseError
from lcteach.sandbox import ENVIRONMENT, GUEST, MEGABYTE, Launch, bubblewrap, portable
from lcteach.sandbox.watching import Watch

LONGEST_REPLY = 16 * MEGABYTE
SECONDS_TO_START = 120


def _unconfined(memory: int, cleanup: contextlib.ExitStack) -> Launch:
    folder = cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
    return Launch([sys.executable, "-m", GUEST], os.environ | ENVIRONMENT, folder)


SANDBOXES = {"bubblewrap": bubblewrap.launch, "portable": portable.launch, "none": _unconfined}
ADVICE = {
    "bubblewrap": "It needs Linux, bubblewrap 0.8 or later, and leave to make user namespaces. "
    "`--sandbox portable` needs none of these.",
    "portable": "No code was run: grading never goes without a sandbox of its own accord.",
}


@dataclass(frozen=True)
class Limits:
    seconds: float = 20  # of computing, for an exercise's self-check and again for its hidden cases
    memory: int = 2048  # megabytes
    sandbox: str = "bubblewrap"  # one of SANDBOXES; see `default_sandbox`


@cache
def default_sandbox() -> str:
    """bubblewrap if it really starts here, and else the portable sandbox."""
    return "bubblewrap" if _starts("bubblewrap") else "portable"


@cache
def other_sandbox(kind: str) -> str | None:
    """The one that has another Python than this kind, if it starts here."""
    other = "bubblewrap" if kind == "portable" else "portable"
    return other if _starts(other) else None


def _starts(kind: str) -> bool:
    with contextlib.suppress(CourseError), Sandbox(Limits(sandbox=kind)) as trial:
        trial.start()
        return True
    return False


class Code(Protocol):
    """A top-level statement, and where it stands in the student's notebook."""

    @property
    def cell(self) -> int: ...
    @property
    def line(self) -> int: ...
    @property
    def text(self) -> str: ...


class Execution(NamedTuple):
    """What came of running an answer on a key's cases."""

    attempt: Attempt
    trouble: list[str]  # the errors of the statements that led up to it
    lacking: list[str]  # what it asked for and this sandbox has not, such as "scipy"


class Stopped(Exception):
    """The guest gave no usable reply. The argument is "timed-out" or "crashed"."""


class Sandbox(contextlib.AbstractContextManager):
    """A guest that starts when it is needed, and afresh after it has been stopped."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.process: subprocess.Popen[bytes] | None = None
        self.cleanup = contextlib.ExitStack()

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def run(
        self,
        program: Sequence[Code],
        key: AnyKey,
        modules: Mapping[str, str] | None = None,
        files: Mapping[str, bytes] | None = None,
        stand_ins: Mapping[str, str] | None = None,
    ) -> Execution:
        """Run the statements, and try their function on the key's cases.

        `modules` has the source of each of the student's own modules, by its dotted name, and
        `files` what is to stand in the working folder. `stand_ins` has a program for each function
        that is to replace the student's own.
        """
        job = {
            "statements": [(s.cell, s.line, s.text) for s in program],
            "modules": dict(modules or {}),
            "files": {
                path: base64.b64encode(data).decode() for path, data in (files or {}).items()
            },
            "stand_ins": dict(stand_ins or {}),
            "function": key.function,
            "cases": _encoded_cases(key),
            "driver": encode(key.driver),
        }
        seconds = max(self.limits.seconds, key.seconds if isinstance(key, Target) else 0)
        self.start()
        try:
            line = self._exchange(json.dumps(job).encode() + b"\n", seconds)
            return _checked(line, key)
        except Stopped:
            self.stop()
            raise

    def start(self) -> None:
        """A guest that cannot start is the machine's fault: it must never become a grade."""
        if self.process:
            return
        kind = self.limits.sandbox
        try:
            self._launch(SANDBOXES[kind](self.limits.memory, self.cleanup))
        except OSError as error:
            self.stop()
            what = "Python" if kind == "none" else f"The {kind} sandbox"
            raise CourseError(f"{what} did not start: {error}\n{ADVICE.get(kind, '')}") from None

    def stop(self) -> None:
        if self.process:
            _kill(self.process)
            self.process = None
        with contextlib.suppress(OSError):  # closing a pipe that nobody reads
            self.cleanup.close()

    def _launch(self, launch: Launch) -> None:
        process = subprocess.Popen(
            launch.command,
            env=launch.environment,
            cwd=launch.folder,
            pass_fds=launch.descriptors,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,  # not a file, which a guest could fill the disk with
            # Ctrl-C must not reach the guest: its end would be taken for the student's fault.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.process = self.cleanup.enter_context(process)
        most = (launch.most_memory or math.inf) * MEGABYTE
        self.watch = self.cleanup.enter_context(Watch(process.pid, most, partial(_kill, process)))
        with contextlib.suppress(Stopped):
            if self._exchange(launch.greeting, SECONDS_TO_START) == b"ready\n":
                return
        _kill(process)
        assert process.stderr
        raise OSError(process.stderr.read().decode(errors="replace").strip()[-1000:])

    def _exchange(self, request: bytes, seconds: float) -> bytes:
        process = self.process
        assert process and process.stdin and process.stdout
        self.watch.allow(seconds)
        try:
            process.stdin.write(request)
            process.stdin.flush()
            line = process.stdout.readline(LONGEST_REPLY)
        except OSError:
            line = b""
        finally:
            self.watch.allow(math.inf)
        if not line.endswith(b"\n"):
            raise Stopped("timed-out" if self.watch.late else "crashed")
        return line


@lru_cache(maxsize=64)
def _encoded_cases(key: AnyKey) -> str:
    return json.dumps(encode(key.cases))


def _kill(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)


def _checked(line: bytes, key: AnyKey) -> Execution:
    """A reply, with every field forced into its type and size."""

    def text(value: Any) -> str:
        return str(value)[:LONGEST_TEXT]

    try:
        reply = json.loads(line)
        outcomes = [
            Outcome(
                decode(o["value"]),
                text(o["error"]),
                text(o["error_text"]),
                text(o["where"]),
                [i for i in range(len(case)) if i in o["changed"]],
                text(o["printed"]),
            )
            for o, case in zip(reply["outcomes"], key.cases, strict=True)
        ]
        outside, ignored, trouble, lacking = (
            [text(item) for item in reply[name][:50]]
            for name in ("outside", "ignored", "trouble", "lacking")
        )
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Stopped("crashed") from None
    return Execution(Attempt(outcomes, outside, ignored), trouble, lacking)
