"""Ending a guest that uses too much time or memory. Time is what it computes, not the clock's."""

import contextlib
import math
import threading
from collections.abc import Callable

import psutil

GLANCE = 0.05  # seconds between looks at its memory
SPELL = 0.5  # between looks at its time. A guest that sleeps through one is charged all of it.
LEAST_SHARE = 1 / 20  # of a core: so much is counted for a guest that computes at all


class Watch(contextlib.AbstractContextManager):
    """Calls `end` if the process and its children pass their time, or hold over `most` bytes.

    WebAssembly's own limit covers Python's heap, but not its files or JavaScript's buffers.
    Glances are counted, not timed, so a pause of the grader or of the machine costs nothing.
    """

    def __init__(self, pid: int, most: float, end: Callable[[], None]) -> None:
        self.pid, self.most, self.end = pid, most, end
        self.late, self.done = False, threading.Event()
        self.allow(math.inf)
        self.thread = threading.Thread(target=self._look, daemon=True)
        self.thread.start()

    def __exit__(self, *exception: object) -> None:
        self.done.set()
        self.thread.join()

    def allow(self, seconds: float) -> None:
        """Give it so long from now on."""
        self.allowance = [seconds]  # a new list for each job, which the watcher runs down

    def _look(self) -> None:
        with contextlib.suppress(psutil.NoSuchProcess):
            process, counted, used = psutil.Process(self.pid), None, 0.0
            while True:
                for _ in range(round(SPELL / GLANCE)):
                    if self.done.wait(GLANCE):
                        return
                    if self.most < math.inf and process.memory_info().rss > self.most:
                        return self.end()
                before, used, allowance = used, _seconds_used(process), self.allowance
                if allowance is counted:  # all of this spell was spent on one job
                    least = LEAST_SHARE * SPELL if used > before else SPELL
                    allowance[0] -= max(used - before, least)
                counted = allowance
                if allowance[0] <= 0:
                    self.late = True
                    return self.end()


def _seconds_used(process: psutil.Process) -> float:
    total = 0.0
    for each in (process, *process.children(recursive=True)):
        with contextlib.suppress(psutil.Error):  # it may just have ended
            total += sum(each.cpu_times()[:2])
    return total
