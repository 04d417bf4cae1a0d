"""Grade a class, and compare that with merely executing the same notebooks one by one.

python -m benchmarks.grading [--students 200]
"""

import argparse
import csv
import json
import random
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from benchmarks import report
from lclib.exercises import Coding, credit, source
from lclib.exercises.attempt import attempt
from lclib.exercises.data import Function
from lcteach.assignment import Task
from lcteach.assignment.choosing import choose
from lcteach.assignment.setting import assign
from lcteach.assignment.stored import load
from lcteach.lms.systems import collect, read_gradebook
from lcteach.reading.work import read_work

CHAPTER = "05-losses-and-descent"


def answers(exercise: Coding, task: Task) -> list[tuple[str, float]]:
    """The solution and then its known mistakes, each with the points that it earns unsandboxed."""
    right = source.program(exercise.solution)
    edits = [mistake.wrong for mistake in exercise.mistakes if isinstance(mistake.wrong, Mapping)]
    found = []
    for code in [right, *(source.edited(right, edit) for edit in edits)]:
        function = Function(task.public.function, code).build()
        keys = (task.public, task.hidden)
        trials = [(key, attempt(function, key.cases, key.driver)) for key in keys]
        changed = any(outcome.changed for _, made in trials for outcome in made.outcomes)
        shares = task.credit.shares(credit.right_parts(*trials), changed)
        points = round(task.points * sum(shares.values()), 2)
        found.append((f"{code}\n\n\ncheck({task.public.function})", points))
    return found


def submission(
    handout: str, choices: list[list[tuple[str, float]]], rng: random.Random
) -> tuple[str, float]:
    """A notebook and its score. Of its answers 70% are right, 20% mistaken and 10% left out."""
    notebook, score = json.loads(handout), 0.0
    cells = {cell["id"]: cell for cell in notebook["cells"]}
    for number, (right, *wrong) in enumerate(choices, 1):
        if (luck := rng.random()) < 0.9:
            code, points = right if luck < 0.7 else rng.choice(wrong)
            cells[f"exercise-{number}-code"]["source"] = code
            score += points
    return json.dumps(notebook), score


def grade(folder: Path, name: str, limit: float, deserved: list[float], sandbox: str) -> float:
    """Time the command, and count its wrong scores."""
    words = [str(Path(sys.executable).with_name("lclib")), "grade", "hw1", "class.zip"]
    words += ["--sandbox", sandbox, "--out", sandbox]
    seconds = report.seconds(
        lambda: subprocess.run(words, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    )
    with (folder / sandbox / "grades.csv").open(encoding="utf-8") as file:
        scores = [float(row["score"] or "nan") for row in csv.DictReader(file)]
    wrong = sum(not abs(a - b) < 1e-6 for a, b in zip(scores, deserved, strict=True))
    report.row(name, seconds, limit, " s")
    report.row("  scores that are not the deserved ones", wrong, 0)
    return seconds


def large_inputs(folder: Path) -> None:
    """Reading takes time in step with size."""
    assignment = load(folder / "hw1")
    answer = f"def {assignment.tasks[0].public.function}(*a): return x"
    (folder / "long.py").write_text("x = 0\n" + "x = x + 1\n" * 8000 + answer)
    with collect([folder / "long.py"], None) as (long,):
        seconds = report.seconds(lambda: read_work(long, assignment))
    report.row("reading 8,000 lines of x = x + 1", seconds, 2, " s")

    lines = ["Student,ID,Section,hw1 (1)," + ",".join(f"Quiz ({i})" for i in range(2, 198))]
    lines += [f"Student,{i},A," + ",10.00" * 196 for i in range(1, 40_000)]
    (folder / "wide.csv").write_text("\n".join(lines))
    seconds = report.seconds(lambda: read_gradebook(folder / "wide.csv", "hw1", 10, None))
    report.row("reading a gradebook of 200 columns and 45 MB", seconds, 5, " s")


def main(students: int = 200) -> None:
    exercises, rng = [e for e in choose([CHAPTER]) if isinstance(e, Coding)], random.Random(0)
    report.heading(f"Grading {students} submissions of {len(exercises)} exercises")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        assign(exercises, folder / "hw1")
        choices = list(map(answers, exercises, load(folder / "hw1").tasks))
        handout = (folder / "hw1/student/hw1.ipynb").read_text(encoding="utf-8")
        made = [submission(handout, choices, rng) for _ in range(students)]
        with zipfile.ZipFile(folder / "class.zip", "w") as archive:
            for i, (text, _) in enumerate(made, 1):
                archive.writestr(f"student{i:05}_{i}_{i}_hw1.ipynb", text)

        deserved = [score for _, score in made]
        ours = grade(folder, "lclib grade, in bubblewrap", 60, deserved, "bubblewrap")
        grade(folder, "the same again, with nothing to run", 10, deserved, "bubblewrap")
        grade(folder, "lclib grade, in the portable sandbox", 600, deserved, "portable")
        large_inputs(folder)

    def execute() -> None:
        for text, _ in made:
            client = NotebookClient(nbformat.reads(text, 4), kernel_name="python3")
            client.execute(stderr=subprocess.DEVNULL)  # each kernel starts with a warning

    report.ratio("lclib grade / nbclient", ours, report.seconds(execute), 0.5)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.grading", description=__doc__)
    parser.add_argument("--students", type=int, default=200)
    main(parser.parse_args().students)
