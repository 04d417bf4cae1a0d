"""Which of a student's files is the homework."""

import re
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import PurePosixPath

from lclib.exercises.drills.answer_cells import CALL
from lcteach.assignment import Assignment
from lcteach.assignment.written import Writing, writings
from lcteach.lms.archives import unzipped
from lcteach.lms.submission import Upload, latest_first
from lcteach.reading import answers, own_modules
from lcteach.reading.by_hand import Filling, fillings
from lcteach.reading.notebook import MOST_CODE, Notebook, Unreadable, read, script_text

LARGEST_FILE = 50 * 2**20
# Saved as a script, a notebook has its text in comments (Jupyter, VS Code) or in strings (Colab).
_EXPORTED = re.compile(r'^#(?:!| In\[| %%| .*coding:).*|^#(?: |$)|^r?"""|"""$', re.MULTILINE)


@dataclass(eq=False)
class Candidate:
    """A notebook or a script, and how much of the assignment it answers."""

    upload: Upload
    notebook: Notebook = field(default_factory=Notebook)
    modules: dict[str, str] = field(default_factory=dict)  # those that it could import
    writings: dict[str, Writing] = field(default_factory=dict)
    answered: int = 0
    recognised: bool = False  # whether it has any of the exercises, answered or not
    damage: str = ""
    aside: bool = False  # whether it is a script about something else
    fillings: dict[str, Filling] = field(default_factory=dict)


def unpacked(uploads: list[Upload], notes: list[str]) -> list[Upload]:
    """A student's files, latest first, with those inside a zip in the zip's place."""
    files = []
    for upload in uploads:
        if upload.suffix != ".zip":
            files.append(upload)
            continue
        try:
            _check_size(upload.size)
            inside = unzipped(upload)
            _check_size(sum(file.size for file in inside if is_code(file)))
            files += inside
        except Exception as error:  # it may hold only data, so the other files still count
            notes.append(f"{upload.name} was not opened ({error}).")
    return latest_first(files)


def is_code(file: Upload) -> bool:
    """A browser may save a notebook as `hw1.ipynb.txt`."""
    notebook = ".ipynb" in PurePosixPath(file.name).name.lower()
    return file.suffix == ".py" or (notebook and file.suffix in (".ipynb", ".txt", ".json"))


def ranked(files: list[Upload], assignment: Assignment, notes: list[str]) -> list[Candidate]:
    """The one to grade comes first: that which answers most, and the latest among equals."""
    scripts = {file.first_name: _source(file) for file in reversed(files) if file.suffix == ".py"}
    scripts = dict(reversed(scripts.items()))
    found = [_candidate(file, assignment, scripts) for file in files if is_code(file)]
    if not found and any(file.suffix in (".html", ".htm") for file in files):
        raise Unreadable(
            "It is a web page, and the handout's page holds no answers. Open it in the browser "
            'that you worked in, press "Download to hand in", and hand in that notebook.'
        )
    if not found:
        raise Unreadable("It is not a notebook (.ipynb), a script (.py) or a readable zip of one.")
    helpers = {n for c in found for n in own_modules.imported(c.notebook.statements, c.modules)}

    def is_helper(candidate: Candidate) -> bool:
        names = own_modules.module_names(candidate.upload.first_name)
        return candidate.aside or not helpers.isdisjoint(names)

    order = sorted(found, key=lambda c: (c.answered, c.recognised, not is_helper(c)), reverse=True)
    best, its_place = order[0], found.index(order[0])
    for position, other in enumerate(found):
        later = position < its_place and not is_helper(other)
        if other.damage and (not best.answered or (later and _may_be(other, best, assignment))):
            order.insert(0, order.pop(order.index(other)))
            break
    if others := [c for c in order[1:] if not is_helper(c) or c.damage]:
        passed_over = "; ".join(f"{c.upload.name} ({_account(c)})" for c in others[:10])
        chosen = "Stopped at" if order[0].damage else "Graded"
        notes.append(f"{chosen} {order[0].upload.name} ({_account(order[0])}), not {passed_over}.")
    return order


def _candidate(file: Upload, assignment: Assignment, scripts: dict[str, str]) -> Candidate:
    try:
        _check_size(file.size)
        content = file.read()
        named = any(task.public.function.encode() in content for task in assignment.tasks)
        named |= _has_drills(content, assignment)
        if file.suffix == ".py" and not named:  # a zip may hold a whole project
            return Candidate(file, aside=True)
        notebook = read(file.name, content)
        written = writings(notebook.cells or _as_cells(notebook), assignment)
        filled = fillings(notebook, assignment)
        # What the notebook writes replaces a file of that name, and its own folder comes first.
        home = PurePosixPath(file.name).parent
        beside = {p: text for p, text in scripts.items() if PurePosixPath(p).parent == home}
        modules = own_modules.by_name(scripts) | own_modules.by_name(beside)
        modules |= own_modules.by_name(notebook.files)
        notebook.statements = own_modules.spell_out_stars(notebook, modules)
    except Exception as error:  # whatever is wrong with one file, the class goes on
        damage = str(error) if isinstance(error, Unreadable) else f"It could not be read: {error}."
        return Candidate(file, damage=damage)
    functions = [task.public.function for task in assignment.tasks]
    answered = sum(answers.is_attempted(notebook, function) for function in functions)
    answered += sum(not writing.blank for writing in written.values())
    answered += sum(bool(filling.copies) for filling in filled.values())
    names = {name for statement in notebook.statements for name in statement.binds}
    recognised = bool(answered or names & set(functions)) or any(w.found for w in written.values())
    recognised |= any(filling.cell or filling.astray for filling in filled.values())
    return Candidate(file, notebook, modules, written, answered, recognised, fillings=filled)


def _has_drills(content: bytes, assignment: Assignment) -> bool:
    return bool(assignment.problems) and CALL.encode() in content


def _as_cells(script: Notebook) -> list[dict[str, str]]:
    """A script's comments and strings as text, and its other statements as code."""
    code = [s for s in script.statements if not re.match('r?"""', s.text)]
    within = {s.line + i for s in code for i in range(s.text.count("\n") + 1)}
    runs = groupby(enumerate(script.script.split("\n"), 1), lambda line: line[0] in within)
    texts = [(is_code, "\n".join(text for _, text in run)) for is_code, run in runs]
    return [
        {"cell_type": "code", "source": text}
        if is_code
        else {"cell_type": "raw", "source": _EXPORTED.sub("", text)}
        for is_code, text in texts
    ]


def _source(script: Upload) -> str:
    """A script's text, or else a line that says why it cannot be imported."""
    try:
        if script.size > MOST_CODE:
            raise Unreadable(f"It has more than {MOST_CODE:,} characters of code.")
        return script_text(script.read())
    except Exception as error:
        return f"raise ImportError({f'{script.name}: {error}'!r})"


def _may_be(damaged: Candidate, best: Candidate, assignment: Assignment) -> bool:
    """Whether a file that cannot be read may be a later version of the homework."""
    if damaged.upload.first_name == best.upload.first_name or damaged.upload.size > LARGEST_FILE:
        return True
    try:
        content = damaged.upload.read()
    except Exception:
        return True
    defines = any(f"def {task.public.function}".encode() in content for task in assignment.tasks)
    return defines or _has_drills(content, assignment)


def _account(candidate: Candidate) -> str:
    return "unreadable" if candidate.damage else f"{candidate.answered} answered"


def _check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Unreadable(f"It is larger than {LARGEST_FILE // 2**20} MB. Clear its outputs.")
