"""Reaching a verdict on each of one student's answers."""

import threading
from collections.abc import Sequence
from dataclasses import replace

from lclib.exercises import credit
from lcteach.assignment import Task
from lcteach.marking.trying import Trial, Trier
from lcteach.marking.verdict import Verdict
from lcteach.reading.work import Answer
from lcteach.sandbox.host import Limits

MOST_STOPS = 3  # earlier versions that may run out of time before the rest are left untried
DISAGREES = "the student's own check called it correct"


def at_sight(task: Task, answer: Answer) -> Verdict | None:
    """The verdict, if there is nothing to run."""
    if answer.versions:
        return None
    if answer.own_check.correct or answer.out_of_reach:
        why = DISAGREES if answer.own_check.correct else "it stands where the grader cannot run it"
        return Verdict("held", notes=[f"{task.name}: held, since {why}."])
    return Verdict("absent" if answer.stub is None else "not-attempted")


def judge(
    answers: Sequence[tuple[Task, Answer]], limits: Limits, interrupted: threading.Event
) -> dict[str, Verdict]:
    """The verdict on each of one student's answers."""
    with Trier(limits, interrupted) as trier:
        # Every word of feedback is settled before the first hidden case enters a process.
        shown = [_self_check(trier, task, answer) for task, answer in answers]
        verdicts = {
            task.name: _conclude(trier, task, answer, *found)
            for (task, answer), found in zip(answers, shown)
        }
        for task, answer in answers:
            verdict = verdicts[task.name]
            _look_back(trier, task, answer, verdict)
            verdict.limited = verdict.kind == "held" or task.public.function in trier.limited
            verdict.alone = verdict.passed and task.public.function not in trier.retried
    return verdicts


def judge_on_right_steps(
    task: Task,
    answer: Answer,
    first: Verdict,
    wrong: Sequence[Task],
    limits: Limits,
    interrupted: threading.Event,
) -> Verdict:
    """Try a lab's failing step again, with right versions of the `wrong` steps that it calls.

    It gets a Python of its own, so no step is ever judged where its own solution has been.
    """
    read = {name for version in answer.versions for s in version.readings[0] for name in s.reads}
    stand_ins = {t.public.function: t.stand_in for t in wrong if t.public.function in read}
    if first.passed or not stand_ins:
        return first
    second = judge([(task, replace(answer, stand_ins=stand_ins))], limits, interrupted)[task.name]
    second.stood_in = list(stand_ins)
    return max([second, first], key=lambda verdict: (verdict.passed, sum(verdict.parts.values())))


def _self_check(trier: Trier, task: Task, answer: Answer) -> tuple[int, Trial]:
    """Which version counts, and how it does on the self-check's cases.

    That is the last, unless it has merely taken the name for something else.
    """
    trials, counts = [], 0
    for number, version in enumerate(answer.versions):
        trials.append(trial := trier.alone(answer, version, task.public))
        if trial.result.passed:
            return number, trial
        if version.is_own_work and not _cannot_be_called(trial):
            counts = number
            break
    counts = next((i for i, trial in enumerate(trials) if trial.doubts), counts)  # it may be right
    return counts, trier.again(answer, answer.versions[counts], trials[counts])


def _cannot_be_called(trial: Trial) -> bool:
    """Whether the function does not take the exercise's arguments."""
    return len(trial.errors) == len(trial.key.cases) and all(
        o.error == "TypeError"
        and (not o.where or o.error_text.startswith(f"{trial.key.function}() "))
        for o in trial.errors
    )


def _conclude(trier: Trier, task: Task, answer: Answer, number: int, public: Trial) -> Verdict:
    version, result, trials = answer.versions[number], public.result, [public]
    verdict = Verdict(result.kind, result.summary, result.detail)
    if public.errors and public.errors[0].error == "SyntaxError":
        verdict = Verdict(
            "syntax", detail=f"{public.errors[0].where}\n{public.errors[0].error_text}"
        )
    elif public.attempt:
        hidden = trier.run(answer, version, task.hidden, public.sandbox, public.reading)
        if result.passed and not (hidden := trier.again(answer, version, hidden)).result.passed:
            verdict = Verdict(hidden.result.kind, hidden.result.summary, hidden=True)
            verdict.summary = verdict.mistake
            if task.is_goal:
                verdict.summary = f"{result.summary} On new data it falls short. {verdict.mistake}"
            trials.append(hidden)
        elif result.passed:
            verdict.summary = result.summary if task.is_goal else "Right on every case."
        if hidden.attempt and not verdict.passed:
            both = (task.public, public.attempt), (task.hidden, hidden.attempt)
            verdict.parts = credit.right_parts(*both)
            verdict.changed = any(o.changed for _, made in both for o in made.outcomes)
        elif verdict.passed:
            verdict.parts = dict.fromkeys(task.credit.weights, True)
        verdict.evidence = "" if hidden.result.passed else hidden.result.detail
        if task.is_goal:  # the score decides an appeal, and the tiers show as its parts
            verdict.evidence = "" if verdict.passed else hidden.result.message
            verdict.detail = "" if any(verdict.parts.values()) else verdict.detail

    notes = _notes(verdict, answer, number, public, trier.limits.sandbox)
    doubts = [] if verdict.passed else trials[-1].doubts
    if doubts := doubts or [DISAGREES] * (answer.own_check.correct and not result.passed):
        notes.insert(0, f"held, since {doubts[0]}. Here: {verdict.mistake.rstrip('.')}")
        verdict = Verdict("held", detail=verdict.detail, evidence=verdict.evidence)
        if public.doubts and not result.passed:  # none that a hidden case could have shaped
            verdict.summary += f" The reason: {public.doubts[0]}."
    verdict.version, verdict.reading = number, public.reading
    verdict.notes = [f"{task.name}: {note}." for note in notes]
    return verdict


def _notes(verdict: Verdict, answer: Answer, number: int, public: Trial, usual: str) -> list[str]:
    """What the instructor should know of how the verdict was reached."""
    version = answer.versions[number]
    notes = [f"its code met {problem.rstrip('.')}" for problem in public.trouble[:1]]
    if verdict.kind in ("timed-out", "crashed"):
        notes.append(verdict.kind.replace("-", " "))
    if number:
        notes.append(
            f"graded the version in {version.place}, since the later one in "
            f"{answer.versions[0].place} is no attempt at the exercise"
        )
    if public.reading >= len(version.readings):
        notes.append("graded with the rest of its notebook")
    elif public.reading and any(verdict.parts.values()):
        notes.append("graded with its helpers as they stood before a later cell reused a name")
    if public.sandbox != usual:
        notes.append(f"graded in the {public.sandbox} sandbox, which has another Python")
    return notes


def _look_back(trier: Trier, task: Task, answer: Answer, verdict: Verdict) -> None:
    """Note an earlier version that passes where the one that counts fails."""
    stops = 0
    for version in [] if verdict.passed else answer.versions[verdict.version + 1 :]:
        trial = trier.alone(answer, version, task.public)
        if (stops := stops + (trial.attempt is None)) == MOST_STOPS:
            return
        if trial.result.passed:
            trial = trier.run(answer, version, task.hidden, trial.sandbox, trial.reading)
        if trial.result.passed:
            verdict.notes.append(
                f"{task.name}: an earlier version, in {version.place}, passes, but the one "
                f"in {answer.versions[verdict.version].place} counts and does not."
            )
            return
