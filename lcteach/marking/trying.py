"""Running a version of an answer in every way in which it may be right: a zero needs certainty."""

import contextlib
import threading
from dataclasses import dataclass, field, replace

from lclib.exercises import credit
from lclib.exercises.attempt import Attempt, Outcome
from lclib.exercises.diagnosis import diagnose
from lclib.exercises.result import Result
from lclib.exercises.target import AnyKey
from lcteach.reading.answers import Version, alters_a_module
from lcteach.reading.work import Answer
from lcteach.sandbox.host import Limits, Sandbox, Stopped, other_sandbox

EXPLAINED = ("known", "not-attempted", "no-learning", "short", "nearly")


@dataclass
class Trial:
    """One of a version's programs, run in one sandbox on the cases of one key."""

    key: AnyKey
    sandbox: str
    reading: int  # which program
    result: Result
    attempt: Attempt | None = None  # None if it was stopped
    trouble: list[str] = field(default_factory=list)  # the errors of the statements before it
    doubts: list[str] = field(default_factory=list)  # why its failure may not be the answer's

    @property
    def errors(self) -> list[Outcome]:
        return [o for o in self.attempt.outcomes if o.error] if self.attempt else []

    @property
    def unread(self) -> bool:
        """Whether this Python could not parse some of it."""
        return any(problem.startswith("SyntaxError") for problem in self.trouble)

    @property
    def merit(self) -> tuple[int, ...]:
        right = credit.right_parts((self.key, self.attempt)) if self.attempt else {}
        ran = self.attempt is not None
        sound = (ran, not self.unread, not self.doubts, not self.errors)
        return self.result.passed, sum(right.values()), *sound


class Trier(contextlib.ExitStack):
    """One student's sandboxes, each of which starts when it is needed."""

    def __init__(self, limits: Limits, interrupted: threading.Event) -> None:
        super().__init__()
        self.limits, self.interrupted = limits, interrupted
        self.sandboxes: dict[str, Sandbox] = {}
        self.retried: set[str] = set()  # the functions that were tried again
        self.limited: set[str] = set()  # those that another run might judge otherwise

    def alone(self, answer: Answer, version: Version, key: AnyKey, sandbox: str = "") -> Trial:
        """The best trial with only the statements that the version needs."""
        trials = []
        for reading in range(len(version.readings)):
            trials.append(self.run(answer, version, key, sandbox or self.limits.sandbox, reading))
            if trials[-1].result.passed:
                return trials[-1]
        return replace(_best(trials), doubts=[doubt for t in trials for doubt in t.doubts])

    def again(self, answer: Answer, version: Version, first: Trial) -> Trial:
        """The best trial, once a failure has been tried with its notebook and the other Python."""
        suspect = first.trouble or first.doubts or answer.own_check.correct
        explained = first.result.kind in EXPLAINED and not suspect
        if first.result.passed or first.result.kind == "timed-out" or explained:
            return first
        self.retried.add(first.key.function)
        here = self._with_its_notebook(answer, version, first)
        # The portable sandbox's integers have 32 bits, so there even a value may be its fault.
        odd = _has_new_errors(here, answer) or not here.attempt or here.sandbox == "portable"
        if here.result.passed or not (suspect or odd):
            return here
        if not (other := other_sandbox(here.sandbox)):
            self.limited.add(first.key.function)
            if here.unread and here.sandbox != "portable":
                here.doubts.append(
                    "a newer Python may read it, and the portable sandbox won't start"
                )
            return here
        there = self.alone(answer, version, first.key, other)
        return _best([here, self._with_its_notebook(answer, version, there)])

    def _with_its_notebook(self, answer: Answer, version: Version, first: Trial) -> Trial:
        needed, trials = set(first.doubts), [first]
        for reading in range(len(version.readings), len(version.programs)):
            trial = self.run(answer, version, first.key, first.sandbox, reading)
            if not trial.attempt:
                if first.errors and reading == len(version.readings):
                    first.doubts.append("it may need an earlier cell, and those did not finish")
                break
            if needed & set(trial.doubts):
                break  # that is still lacking, so an earlier draft may have stood in for the answer
            # What the other statements lack matters only to an answer that still raises.
            doubts = trial.doubts if _has_new_errors(trial, answer) else []
            first.doubts += doubts
            trials.append(replace(trial, trouble=first.trouble, doubts=doubts))
            if trial.result.passed:
                break
        return _best(trials)

    def run(
        self, answer: Answer, version: Version, key: AnyKey, sandbox: str, reading: int
    ) -> Trial:
        if self.interrupted.is_set():
            raise InterruptedError
        if sandbox not in self.sandboxes:
            limits = replace(self.limits, sandbox=sandbox)
            self.sandboxes[sandbox] = self.enter_context(Sandbox(limits))
        box, program = self.sandboxes[sandbox], version.programs[reading]
        is_whole = reading >= len(version.readings)
        beside = (answer.modules, answer.files) if is_whole else (version.modules, {})
        try:
            made = box.run(program, key, *beside, answer.stand_ins)
            lacks = [f"the grader lacks {what}" for what in made.lacking]
            result = diagnose(key, made.attempt)
            trial = Trial(key, sandbox, reading, result, made.attempt, made.trouble, lacks)
        except Stopped as stop:
            trial = Trial(key, sandbox, reading, Result(key.function, stop.args[0], ""))
        except (ValueError, TypeError, AttributeError, RecursionError):  # too odd even to show
            trial = Trial(key, sandbox, reading, Result(key.function, "crashed", ""))
        if alters_a_module(program):
            box.stop()
        problems = [o.error for o in trial.errors] + trial.trouble
        if not trial.attempt or "MemoryError" in " ".join(problems):
            self.limited.add(key.function)
        return trial


def _has_new_errors(trial: Trial, answer: Answer) -> bool:
    """Whether it raises, and the student's own check showed no such error."""
    errors = [f"{outcome.error}: {outcome.error_text}" for outcome in trial.errors]
    return bool(errors) and not any(error in answer.own_check.text for error in errors)


def _best(trials: list[Trial]) -> Trial:
    return max(trials, key=lambda trial: trial.merit) if trials[1:] else trials[0]
