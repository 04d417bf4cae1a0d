"""An assignment's two notebooks: the one that is handed out, and the one with the solutions."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.util import find_spec
from inspect import cleandoc
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lclib.bundling.fetching import Unavailable
from lclib.exercises import Code, Drill, Goal, Paper, catalogue, cells, source
from lclib.exercises.cells import Cell, code_cell, markdown_cell
from lclib.exercises.drills.answer_cells import CALL, call_code, id_code
from lclib.exercises.sealed import pack
from lcteach.assignment import EARLIER, Assignment, Item, Problem, Question, Task, problems, written
from lcteach.assignment.choosing import Settable, kind
from lcteach.assignment.links import unlinked
from lcteach.installing import installed_source, setup_code

CODE = """\
Write each function in place of its `raise NotImplementedError`. Then press Check, or in a notebook
run its cell, to hear whether it is right and, if not, what went wrong. Add any helpers and imports
that you like. In a notebook, first run the cells above exercise 1."""
WRITE = """\
Each written exercise has a place for your answer. Type it there, with maths between dollar signs,
or paste in a photograph of your page. In a notebook you may add cells just below it."""
OWN_NUMBERS = """\
**Your own numbers.** Your student id fixes the numbers of each drill, so type it before you begin.
Letter case and spaces do not matter. Work each drill by hand, and give a number for each box, such
as `0.73`, `0,73` or `-1/4`. You are told whether your answers can be read, but not whether they are
right. In a notebook, run the cells above exercise 1. Then run a drill's cell to see its problem,
and type your answers between its quotes."""
HAND_IN = """\
Hand in one file, the notebook. On the web page, **Download to hand in** makes it for you."""

PART_MARKS = """\
- Code is tried on the cases of `check`, and on others like them. Where a function returns several
  named parts, each part that is right in every case earns its share of the points. Any other
  function earns all its points or none. An error loses every part, and a change to an argument
  costs a quarter of what it earns. Constants, or the input handed back, earn nothing alone."""
ALL_OR_NOTHING = """\
- Code is tried on the cases of `check`, and on others like them. It earns all its points if it is
  right in every case, and otherwise none."""
GOALS = """\
- An exercise with a table of scores is run once by `check`, and once on other data of the same
  kind. It earns the best tier that it reaches both times, within the stated time."""
GOALS_OR_NOTHING = """\
- An exercise with a table of scores is run once by `check`, and once on other data of the same
  kind. It earns all its points if it reaches the last row both times, and otherwise none."""
STEPS = """\
- A step may call your earlier steps. If one of those is wrong, the step is tried again with a right
  one in its place, so one mistake costs you once."""
OWN_WORK = """\
- Keep each function's name and the order of its arguments. If you define it twice, the last counts.
- Write the code yourself. An answer that hands the work to `lclib` is flagged."""
DRILLS = """\
- Each step of a drill earns its share when all its boxes are right. A step that follows rightly
  from your own earlier slip counts as right. A rounded one may be out by one in its last place."""
BY_HAND = "- A written answer is marked by a person. A blank one earns nothing."

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def student_path(folder: Path, assignment: Assignment) -> Path:
    return folder / "student" / f"{assignment.name}.ipynb"


def paths(folder: Path, assignment: Assignment) -> dict[Path, bool]:
    """Where each notebook is kept, and whether it has the solutions."""
    return {student_path(folder, assignment): False, folder / "solutions.ipynb": True}


def notebook(assignment: Assignment, exercises: Sequence[Settable], solved: bool) -> NotebookNode:
    """The notebook of an assignment that was made from these exercises."""
    how = [CODE] * bool(assignment.tasks) + [WRITE] * bool(assignment.questions)
    body = [
        markdown_cell("introduction", "\n\n".join([f"# {assignment.name}", *how, HAND_IN])),
        markdown_cell("marking", _rules(assignment)),
    ]
    if assignment.tasks or assignment.problems:
        setup = code_cell("setup", setup_code(installed_source()), folded=True)
        imports = [code_cell("imports", source.NUMPY)] * bool(assignment.tasks)
        body += [setup, *imports, checks(assignment)]
    if assignment.problems:
        student = code_cell("student-id", id_code(problems.SOLVER * solved), "student-id")
        body += [markdown_cell("own-numbers", OWN_NUMBERS), student]
    for number, exercise in enumerate(exercises, 1):
        body += exercise_cells(assignment, number, exercise, solved)
    return nbformat.v4.new_notebook(cells=body, metadata={"kernelspec": KERNEL})


def write(notebooks: Mapping[Path, NotebookNode], assignment: Assignment) -> None:
    """Write the notebooks, and let each written exercise remember the words that go out with it."""
    for path, made in notebooks.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        made.metadata.lclib = {"assignment": assignment.identity}
        nbformat.write(made, path)
        texts = {cell.get("id"): cell.source for cell in made.cells}
        for number, exercise in enumerate(assignment.exercises, 1):
            if isinstance(exercise, Question):
                given = [texts.get(f"exercise-{number}{part}") for part in ("", "-hints")]
                exercise.handed_out += [t for t in given if t and t not in exercise.handed_out]


def write_page(notebook_path: Path, assignment: Assignment) -> Path:
    """Write the student's notebook as a web page, beside it. Raises `Unavailable`."""
    path = notebook_path.with_suffix(".html")
    path.unlink(missing_ok=True)  # no page is better than one that is out of date
    if not find_spec("jinja2"):
        raise Unavailable("It needs lclib's extra `teach`.")
    from lcteach.assignment import webpage

    keys = {task.name: task.public for task in assignment.exercises if isinstance(task, Task)}
    earlier = notebook_path.parents[1].glob(f"{EARLIER}/*/student/*.ipynb")
    editions = [nbformat.read(each, 4) for each in (notebook_path, *earlier)]
    page = webpage.web_handout(assignment.name, editions, keys, problems.packed(assignment))
    path.write_text(page, encoding="utf-8")
    return path


def checks(assignment: Assignment) -> Cell:
    """The cell that makes `check` and `by_hand`. A dropped exercise can still be checked."""
    made = {}  # each function's maker, and its arguments
    if keys := [task.public for task in assignment.exercises if isinstance(task, Task)]:
        made["check"] = "self_checks", f'"{pack(keys)}"'
    if drills := problems.packed(assignment):
        made[CALL] = "own_drills", f'"{assignment.identity}", "{drills}"'
    names = " and ".join(f"`{name}`" for name in made)
    lines = [
        f"# Run this cell to set up {names}. There is nothing to read or change here.",
        f"from lclib.exercises import {', '.join(maker for maker, _ in made.values())}\n",
        *(f"{name} = {maker}({arguments})" for name, (maker, arguments) in made.items()),
    ]
    return code_cell("self-checks", "\n".join(lines), folded=True)


def exercise_cells(
    assignment: Assignment, number: int, exercise: Settable, solved: bool
) -> Iterator[Cell]:
    """One exercise's cells. Their ids begin with `exercise-` and its number."""
    name = f"exercise-{number}"
    yield markdown_cell(name, _statement(assignment, number, exercise))
    if isinstance(exercise, Drill):
        problem, typed = assignment.exercises[number - 1], None
        assert isinstance(problem, Problem)
        if solved:
            text, typed = problems.solved(problem, assignment)
            yield markdown_cell(f"{name}-explanation", text)
        answer = code_cell(f"{name}-answers", call_code(problem.recipe, typed), "drill-answers")
    elif isinstance(exercise, Paper):
        text = unlinked(cleandoc(exercise.solution)) if solved else written.PROMPT
        answer = markdown_cell(
            f"{name}-answer", written.place(exercise.name, text), "written-answer"
        )
    elif solved:
        yield markdown_cell(f"{name}-explanation", unlinked(cleandoc(exercise.explanation)))
        code = f"{cells.solution_code(exercise)}\n\n\ncheck({exercise.function})"
        answer = code_cell(f"{name}-code", code, "answer")
    else:
        answer = code_cell(f"{name}-code", cells.answer_code(exercise), "answer")
    answer.metadata.lclib = {"exercise": exercise.name}
    yield answer
    if exercise.hints and not solved:
        yield markdown_cell(f"{name}-hints", unlinked(cells.hints(exercise.hints)))
    for cell in cells.demo(exercise, name) if isinstance(exercise, Code) else ():
        cell.source = unlinked(cell.source) if cell.cell_type == "markdown" else cell.source
        yield cell


def worth(exercise: Item) -> str:
    return "dropped" if exercise.dropped else cells.points(exercise.points)


def total(assignment: Assignment) -> str:
    verb = "is" if assignment.points == 1 else "are"
    return f"There {verb} {cells.points(assignment.points)} in all."


def _rules(assignment: Assignment) -> str:
    tasks = assignment.tasks
    applying = {
        PART_MARKS if assignment.part_marks else ALL_OR_NOTHING: any(not t.is_goal for t in tasks),
        GOALS if assignment.part_marks else GOALS_OR_NOTHING: any(t.is_goal for t in tasks),
        STEPS: any(task.public.earlier for task in tasks),
        OWN_WORK: bool(tasks),
        DRILLS: bool(assignment.problems),
        BY_HAND: bool(assignment.questions),
    }
    rules = [rule for rule, applies in applying.items() if applies]
    return "\n".join([f"**How it is marked.** {total(assignment)}", "", *rules])


def _statement(assignment: Assignment, number: int, exercise: Settable) -> str:
    kept = assignment.exercises[number - 1]
    facts = [exercise.level.capitalize(), kind(exercise), worth(kept), *_chapter(exercise)]
    paragraphs = [f"## {number}. {kept.title}", f"*{' · '.join(facts)}*"]
    if isinstance(kept, Problem):  # its statement comes with the student's numbers
        shares = [
            f"{share / kept.points:.0%} for step {n}" for n, share in enumerate(kept.shares, 1)
        ]
        paragraphs += [f"*Part marks:* {', '.join(shares)}."] * (len(set(kept.shares)) > 1)
    elif not isinstance(exercise, Drill):
        paragraphs.append(unlinked(cells.task(exercise)))
    if isinstance(exercise, Goal):
        paragraphs.append(f"*Time:* in grading, one run may take {exercise.seconds:g} seconds.")
    elif isinstance(kept, Task) and assignment.part_marks and len(kept.credit.weights) > 1:
        paragraphs.append(f"*Part marks:* {_shares(kept)}.")
    return "\n\n".join(paragraphs)


def _shares(task: Task) -> str:
    weights = task.credit.weights
    if len(set(weights.values())) == 1:
        *others, last = (f"`{name}`" for name in weights)
        return f"equal shares for {', '.join(others)} and {last}"
    whole = sum(weights.values())
    return ", ".join(f"{weight / whole:.0%} for `{name}`" for name, weight in weights.items())


def _chapter(exercise: Settable) -> list[str]:
    """Statements speak of "the chapter", so one from the book says which is its own."""
    return [
        f"chapter {int(name[:2])}" if name[:2].isdigit() else name
        for name, path in catalogue.chapters().items()
        if any(exercise is other for other in catalogue.load(path))
    ]
