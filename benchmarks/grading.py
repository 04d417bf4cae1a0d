"""Grade a class, and compare that with merely executing the same notebooks one by one.

python -m benchmarks.grading [--students 200]
"""

import argparse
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
from lclib.exercises import Coding, source
from lcteach.assignment.choosing import choose
from lcteach.assignment.setting import assign

CHAPTER = "05-losses-and-descent"


def submission(handout: str, exercises: list[Coding], rng: random.Random) -> tuple[str, float]:
    """A notebook and its score. Of its answers 70% are right, 20% mistaken and 10% left out."""
    notebook, score = json.loads(handout), 0.0
    cells = {cell["id"]: cell for cell in notebook["cells"]}
    for number, exercise in enumerate(exercises, 1):
        code, luck = source.program(exercise.solution), rng.random()
        edits = [m.wrong for m in exercise.mistakes if isinstance(m.wrong, Mapping)]
        if luck < 0.7:
            score += exercise.points
        elif luck < 0.9 and edits:
            code = source.edited(code, rng.choice(edits))
        else:
            continue
        check = f"check({exercise.solution.__name__})"
        cells[f"exercise-{number}-code"]["source"] = f"{code}\n\n\n{check}"
    return json.dumps(notebook), score


def main(students: int = 200) -> None:
    exercises, rng = choose([CHAPTER]), random.Random(0)
    report.heading(f"Grading {students} submissions of {len(exercises)} exercises, in the sandbox")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        assign(exercises, folder / "hw1")
        handout = (folder / "hw1/student/hw1.ipynb").read_text(encoding="utf-8")
        notebooks, deserved = zip(*(submission(handout, exercises, rng) for _ in range(students)))
        with zipfile.ZipFile(folder / "class.zip", "w") as archive:
            for i, text in enumerate(notebooks, 1):
                archive.writestr(f"student{i:05}_{i}_{i}_hw1.ipynb", text)

        command = [str(Path(sys.executable).with_name("lclib")), "grade", "hw1", "class.zip"]
        ours = report.seconds(
            lambda: subprocess.run(
                [*command, "--out", "results"], cwd=folder, check=True, stdout=subprocess.DEVNULL
            )
        )
        rows = (folder / "results/grades.csv").read_text(encoding="utf-8").splitlines()[1:]
        wrong = sum(row.split(",")[2] != f"{s:g}" for row, s in zip(rows, deserved, strict=True))
        report.row("scores that are not the deserved ones", wrong, 0)
        report.row("lclib grade", ours, 180, " s")

    def execute() -> None:
        for text in notebooks:
            client = NotebookClient(nbformat.reads(text, 4), kernel_name="python3")
            client.execute(stderr=subprocess.DEVNULL)  # each kernel starts with a warning

    report.ratio("lclib grade / nbclient", ours, report.seconds(execute), 0.5)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.grading", description=__doc__)
    parser.add_argument("--students", type=int, default=200)
    main(parser.parse_args().students)
