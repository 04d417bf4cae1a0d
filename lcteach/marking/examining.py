"""Reading and judging a whole class, on every core."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from tqdm import tqdm

from lcteach.assignment import Assignment, Task
from lcteach.lms.submission import Submission
from lcteach.marking.judging import at_sight, judge, judge_on_right_steps
from lcteach.marking.reuse import Verdicts
from lcteach.marking.verdict import Verdict
from lcteach.reading.work import Answer, Work, read_work
from lcteach.sandbox.host import Limits


def judge_class(
    submissions: list[Submission],
    assignment: Assignment,
    limits: Limits,
    out: Path,
    jobs: int | None,
) -> tuple[dict[Submission, tuple[Work, dict[str, Verdict]]], int]:
    """Each one's work and verdicts, saved as soon as they are known; and how many had to be run."""
    memory, interrupted = Verdicts(out, assignment, limits), threading.Event()
    steps = {t.public.function: t for t in assignment.exercises if isinstance(t, Task)}

    def finish(student: str, left: list[tuple[Task, Answer]], verdicts: dict[str, Verdict]) -> None:
        verdicts |= judge(left, limits, interrupted)
        for task, answer in left:
            earlier = [steps[function] for function in task.public.earlier if function in steps]
            wrong = [t for t in earlier if t.dropped or not verdicts[t.name].passed]
            verdicts[task.name] = judge_on_right_steps(
                task, answer, verdicts[task.name], wrong, limits, interrupted
            )
        if not interrupted.is_set():  # the interruption may have ended its process
            for task, answer in left:
                memory.keep(student, task, answer, verdicts[task.name])

    judged, running, ran = {}, [], 0
    with (
        ThreadPoolExecutor(jobs or _cores()) as pool,
        tqdm(total=len(submissions), desc="Grading", unit=" students", disable=None) as bar,
    ):
        try:
            for submission in submissions:
                work, verdicts, left = read_work(submission, assignment), {}, []
                for task in [] if work.fault else assignment.tasks:
                    answer = work.answers[task.name]
                    if known := at_sight(task, answer) or memory.recall(
                        submission.student, task, answer
                    ):
                        verdicts[task.name] = known
                    else:
                        left.append((task, answer))
                judged[submission], ran = (work, verdicts), ran + len(left)
                if left:
                    running.append(pool.submit(finish, submission.student, left, verdicts))
                else:
                    bar.update()
            for future in as_completed(running):
                future.result()
                bar.update()
        finally:
            interrupted.set()
            pool.shutdown(cancel_futures=True)
    memory.forget_unused()
    return judged, ran


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
