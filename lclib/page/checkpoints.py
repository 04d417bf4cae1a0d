"""What slow cells left behind, so that the cells below them need not run them again.

The page gives each statement an id, which changes with any code that it rests on (see
web/tracing.js). A value is known by its name and by the statement that last touched it.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from types import ModuleType
from typing import Any

from lclib.page.snapshot import Large, Saved, signature

EVERYTHING, CHANCE = "*", "random state"  # as in web/names.js


@dataclass(eq=False)
class Step:
    """A top-level statement, as the page has traced it."""

    id: str = ""
    needs: Collection[str] = ()
    touches: Collection[str] = ()  # the names that it may bind, or change in place
    sets: Collection[str] = ()  # those of them whose earlier values can't matter after it


@dataclass
class Record:
    """A name's value after the statements `made`, which are the last to have touched it."""

    made: tuple[str, ...]
    saved: Saved
    news: dict[str, Any]  # what the page is told of any code that uses it


@dataclass(eq=False)
class Checkpoint:
    """The variables at the end of a cell, and the statements that had run by then."""

    cell: str
    done: dict[str, set[tuple[str, str]]]  # by id, the names that each read, and their makers
    records: dict[str, Record]

    def covers(self, other: "Checkpoint") -> bool:
        has_all = self.done.keys() >= other.done.keys() and self.records.keys() >= {*other.records}
        return self.cell == other.cell and has_all


@dataclass
class Memory:
    """The checkpoints of one Python, and the module in which their functions find their globals."""

    checkpoints: list[Checkpoint] = field(default_factory=list)
    module: ModuleType = field(default_factory=lambda: ModuleType("__main__"))

    def recall(
        self, cells: Sequence[str], steps: Sequence[Step], wanted: Collection[str]
    ) -> dict[Step, dict[str, Record]]:
        """The steps that need not run, each with the values to put back in its place.

        Only the checkpoints of `cells` count, and code after the steps will read `wanted`.
        """
        usable = [c for cell in cells for c in self.checkpoints if c.cell == cell][::-1]
        done = set().union(*(checkpoint.done for checkpoint in usable))
        intact, history = cache(Large.intact), dict[str, tuple[str, ...]]()

        def find(name: str) -> Record | None:
            for checkpoint in usable:
                record = checkpoint.records.get(name)
                if record and history[name][-len(record.made) :] == record.made:
                    if all(map(intact, record.saved.large)):
                        return record
                    del checkpoint.records[name]  # later code has changed it in place
            return None

        found = {}
        for step in steps:
            history |= {name: (*history.get(name, ()), step.id) for name in step.touches}
            found[step] = {name: record for name in step.touches if (record := find(name))}
        skipped, unknown = {}, {EVERYTHING, *wanted}
        for step in reversed(steps):
            if step.id in done and unknown.intersection(step.touches) <= found[step].keys():
                skipped[step] = found[step]
                unknown -= found[step].keys()
            else:
                unknown = unknown.difference(step.sets).union(step.needs)
        return skipped

    def add(self, new: Checkpoint | None) -> None:
        """Hold a checkpoint, in place of any that it covers."""
        if new:
            self.checkpoints = [*(c for c in self.checkpoints if not new.covers(c)), new]

    def forget(self, stale: Collection[str]) -> None:
        """Let go of all that these statements made, or read: they may have changed that unseen."""
        for checkpoint in self.checkpoints:
            read = set().union(*(checkpoint.done.pop(statement, ()) for statement in stale))
            checkpoint.records = {
                name: record
                for name, record in checkpoint.records.items()
                if record.made[-1] in checkpoint.done and (name, record.made[-1]) not in read
            }

    def keep_only(self, cells: Mapping[str, Collection[str]]) -> None:
        """Let go of what the page's code, given as each cell's ids, would no longer make."""
        self.forget(self.done().difference(*cells.values()))
        self.checkpoints = [c for c in self.checkpoints if c.done.keys() & cells.get(c.cell, ())]

    def done(self, but: str | None = None) -> set[str]:
        """The ids of the statements whose work is held, by any cell `but` this one."""
        return set().union(*(c.done for c in self.checkpoints if c.cell != but))

    def agrees(self, ids: Collection[str], values: Mapping[str, Any]) -> bool:
        """Whether all that is held of these statements' work is equal to `values`."""
        records = (pair for c in reversed(self.checkpoints) for pair in c.records.items())
        then = {name: record.saved for name, record in records if record.made[-1] in ids}
        sign = partial(signature, namespace=vars(self.module))
        now = {name: sign(values.get(name)) for name in then}
        return now == {name: sign(saved.put_back()) for name, saved in then.items()}
