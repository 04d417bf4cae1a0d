"""Running one student's answers in a sandbox, and reaching a verdict on each."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field

from lclib.exercises import credit
from lclib.exercises.attempt import Attempt
from lclib.exercises.diagnosis import diagnose
from lclib.exercises.key import Key
from lclib.exercises.result import Result
from lcteach.assignment import Task
from lcteach.marking.verdict import Verdict
from lcteach.reading.answers import Version, alters_a_module
from lcteach.reading.work import Answer
from lcteach.sandbox.host import Limits, Sandbox, Stopped

MOST_STOPS = 3  # earlier versions that may run out of time before the rest are left untried


@dataclass
class Trial:
    """One reading of one version, on the cases of one key."""

    key: Key
    reading: int
    result: Result
    attempt: Attempt | None = None  # None if it was stopped
    trouble: list[str] = field(default_factory=list)
    lacking: list[str] = field(default_factory=list)

    @property
    def parts_right(self) -> int:
        return sum(credit.right_parts((self.key, self.attempt)).values()) if self.attempt else 0

    @property
    def cannot_be_called(self) -> bool:
        """Whether the function does not take the exercise's arguments."""
        return self.attempt is not None and all(
            o.error == "TypeError"
            and (not o.where or o.error_text.startswith(f"{self.key.function}() "))
            for o in self.attempt.outcomes
        )

    @property
    def met_a_limit(self) -> bool:
        errors = [outcome.error for outcome in self.attempt.outcomes] if self.attempt else []
        return not self.attempt or "MemoryError" in " ".join(errors + self.trouble)


def at_sight(answer: Answer) -> Verdict | None:
    """The verdict, if there is nothing to run."""
    if answer.versions:
        return None
    kind = "syntax" if answer.broken else "absent" if answer.stub is None else "not-attempted"
    return Verdict(kind, detail=answer.broken)


def judge(
    answers: Sequence[tuple[Task, Answer]], limits: Limits, interrupted: threading.Event
) -> dict[str, Verdict]:
    """The verdict on each of one student's answers."""
    with Sandbox(limits) as sandbox:
        examiner = _Examiner(sandbox, interrupted, holds=limits.sandbox == "portable")
        # Every word of feedback is settled before the first hidden case enters the process.
        shown = [examiner.self_check(task, answer) for task, answer in answers]
        verdicts = {
            task.name: examiner.conclude(task, answer, *found)
            for (task, answer), found in zip(answers, shown)
        }
        for task, answer in answers:
            examiner.look_back(task, answer, verdicts[task.name])
    return verdicts


@dataclass
class _Examiner:
    sandbox: Sandbox
    interrupted: threading.Event
    holds: bool  # whether what is missing is the sandbox's lack, and none of the student's

    def self_check(self, task: Task, answer: Answer) -> tuple[int, Trial]:
        """Which version counts, and how it does on the self-check's cases.

        That is the last, unless it has merely taken the name for something else.
        """
        trials, counts = [], 0
        for number, version in enumerate(answer.versions):
            trials.append(trial := self.best_reading(version, task.public))
            if trial.result.passed:
                return number, trial
            if version.is_own_work and not trial.cannot_be_called:
                counts = number
                break
        if self.holds:  # a later one that could not be run may be right
            counts = next((i for i, trial in enumerate(trials) if trial.lacking), counts)
        return counts, trials[counts]

    def conclude(self, task: Task, answer: Answer, number: int, public: Trial) -> Verdict:
        version, result = answer.versions[number], public.result
        verdict = Verdict(result.kind, result.summary, result.detail)
        trials = [public]
        if public.attempt:
            trials.append(hidden := self.run(version, public.reading, task.hidden))
            if result.passed and hidden.result.passed:
                verdict.summary = "Right on every case."
            elif result.passed:
                verdict = Verdict(hidden.result.kind, hidden.result.summary, hidden=True)
                verdict.summary = verdict.mistake
            if hidden.attempt:
                both = (task.public, public.attempt), (task.hidden, hidden.attempt)
                verdict.parts = credit.right_parts(*both)
                verdict.changed = any(o.changed for _, made in both for o in made.outcomes)
            verdict.evidence = "" if hidden.result.passed else hidden.result.detail
        verdict.version, verdict.reading = number, public.reading
        failed = [trial for trial in trials if not trial.result.passed]
        verdict.limited = any(trial.met_a_limit for trial in failed)

        notes = [f"its code met {problem}" for problem in public.trouble[:1] if not result.passed]
        if lacking := sorted({name for trial in failed for name in trial.lacking}):
            verdict.lacking = True
            if self.holds:
                verdict = Verdict("held", version=number, reading=public.reading, lacking=True)
                notes = [f"held, since the portable sandbox lacks {', '.join(lacking)}"]
            elif not notes:
                notes = [f"it needs {', '.join(lacking)}, which is not installed or handed in"]
        if verdict.kind in ("timed-out", "crashed"):
            notes.append(verdict.kind.replace("-", " "))
        if number:
            notes.append(
                f"graded the version in {version.place}, since the later one in "
                f"{answer.versions[0].place} is no attempt at the exercise"
            )
        if public.reading and (verdict.passed or any(verdict.parts.values())):
            notes.append("graded with its helpers as they stood before a later cell reused a name")
        verdict.notes = [f"{task.name}: {note}." for note in notes]
        return verdict

    def look_back(self, task: Task, answer: Answer, verdict: Verdict) -> None:
        """Note an earlier version that passes where the one that counts fails."""
        stops = 0
        for version in [] if verdict.passed else answer.versions[verdict.version + 1 :]:
            trial = self.best_reading(version, task.public)
            if (stops := stops + (trial.attempt is None)) == MOST_STOPS:
                return
            if trial.result.passed and self.run(version, trial.reading, task.hidden).result.passed:
                verdict.notes.append(
                    f"{task.name}: an earlier version, in {version.place}, passes, but the one "
                    f"in {answer.versions[verdict.version].place} counts and does not."
                )
                return

    def best_reading(self, version: Version, key: Key) -> Trial:
        trials = []
        for reading in range(len(version.readings)):
            trials.append(trial := self.run(version, reading, key))
            if trial.result.passed:
                return trial
        best = max(trials, key=lambda trial: trial.parts_right) if trials[1:] else trials[0]
        best.lacking = [name for trial in trials for name in trial.lacking]
        return best

    def run(self, version: Version, reading: int, key: Key) -> Trial:
        if self.interrupted.is_set():
            raise InterruptedError
        program = version.readings[reading]
        try:
            made = self.sandbox.run(program, key, version.modules)
            result = diagnose(key, made.attempt)
            return Trial(key, reading, result, made.attempt, made.trouble, made.lacking)
        except Stopped as stop:
            return Trial(key, reading, Result(key.function, stop.args[0], ""))
        except (ValueError, TypeError, AttributeError, RecursionError):  # too odd even to show
            return Trial(key, reading, Result(key.function, "crashed", ""))
        finally:
            if alters_a_module(program):
                self.sandbox.stop()
