"""What every notebook must have. nbval runs them; this reads them."""

import re
import sys
from itertools import pairwise
from pathlib import Path

import forks
import nbformat
import pytest
from sphinx_external_toc.parsing import parse_toc_yaml

from lcteach.installing import setup_code

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted(ROOT.glob("chapters/*.ipynb"))
TOOLKIT = ROOT / "chapters/00-toolkit.ipynb"
NUMBERED = [path for path in NOTEBOOKS if path.name[0].isdigit()]
CHAPTERS = [path for path in NUMBERED if path != TOOLKIT]
LABS = [path for path in NOTEBOOKS if path.name.startswith("lab-")]
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
each_chapter = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)

# `interact` would print an error and carry on, so call its function again, in the open.
CALL_AGAIN = """
(f,) = [f for f in list(globals().values()) if hasattr(getattr(f, "widget", None), "kwargs")]
f(**f.widget.kwargs)
"""


def sources(path, kind, without=()):
    return [
        cell.source
        for cell in nbformat.read(path, 4).cells
        if cell.cell_type == kind and not set(without) & set(cell.metadata.get("tags", []))
    ]


def test_the_course_is_whole():
    contents = parse_toc_yaml(ROOT / "_toc.yml")
    assert [path.stem for path in NOTEBOOKS if f"chapters/{path.stem}" not in contents] == []
    assert sum("".join(sources(path, "code")).count("explore(") for path in CHAPTERS) >= 30


@each_notebook
def test_stored_without_outputs(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)


@each_notebook
def test_needs_only_jupyter_and_lclib(path):
    assert not re.search(r"```\{|^:::|\{[a-z:]+\}`", "\n".join(sources(path, "markdown")), re.M)
    imports = re.findall(r"^\s*(?:from|import) (\w+)", "\n".join(sources(path, "code")), re.M)
    allowed = {"lclib", "numpy", "matplotlib", "ipywidgets", "pandas"}
    assert set(imports) <= allowed | sys.stdlib_module_names


def test_chapter_14_finds_the_same_numbers_in_numpy_and_in_pandas(capsys):
    cells = {
        cell.id: cell.source for cell in nbformat.read(ROOT / "chapters/14-project.ipynb", 4).cells
    }
    namespace = {}

    def rows(code):
        exec(code, namespace)
        lines = capsys.readouterr().out.splitlines()
        return [line.split() for line in lines if re.search(r"\d", line) and "pdays is" not in line]

    rows(f"{cells['imports']}\n{cells['lock-away']}")
    for ours, beside in ("first-look", "odd-values"), ("closer-look", "three-repairs"):
        (in_pandas,) = re.findall(r"```python\n(.*?)```", cells[beside], re.S)
        assert len(found := rows(cells[ours])) >= 6 and found == rows(in_pandas)


@each_notebook
def test_nbclient_runs_no_cell_that_could_stall_it(path):
    assert "interact" not in "".join(sources(path, "code", without=["skip-execution"]))


@pytest.mark.parametrize("path", NUMBERED, ids=lambda path: path.stem)
def test_has_the_parts_of_a_chapter(path):
    text = "\n".join(sources(path, "markdown", without=["exercise"]))
    assert "**Goals" in text and "**Time" in text
    ending = ["Summary", "Exercises"] + ["Your own data"] * (path != TOOLKIT)
    assert re.findall(r"^## (.+)", text, re.M)[-len(ending) :] == ending
    prose = re.sub(r"\$\$.*?\$\$|```.*?```", "", text, flags=re.S)
    assert 1500 <= len(re.findall(r"\S*\w\S*", re.sub(r"\$.*?\$", "x", prose))) <= 3800
    assert "".join(sources(path, "code")).count("explore(") >= 2
    assert "assert " in "".join(sources(path, "code", without=["remove-cell", "hide-input"]))


def test_each_tool_has_a_picture_code_and_a_check_and_the_chapters_link_to_it():
    cells = nbformat.read(TOOLKIT, 4).cells
    starts = [i for i, cell in enumerate(cells) if cell.source.startswith("## ")]
    course = "".join(text for path in CHAPTERS for text in sources(path, "markdown"))
    tools = list(pairwise(starts))[:-2]  # plotting and the summary follow them
    assert len(tools) >= 8
    for start, end in tools:
        heading = cells[start].source.partition("\n")[0].removeprefix("## ")
        code = [cell for cell in cells[start:end] if cell.cell_type == "code"]
        tags = [cell.metadata.get("tags", []) for cell in code]
        assert any("explore(" in cell.source for cell in code), heading
        assert [] in tags and "answer" in tags[-1], heading
        assert f"({TOOLKIT.name}#{heading.replace(' ', '-')})" in course, heading


@pytest.mark.parametrize("path", LABS, ids=lambda path: path.stem)
def test_a_lab_states_its_goals_and_a_chapter_leads_to_it(path):
    text = "\n".join(sources(path, "markdown", without=["exercise"]))
    assert "**Goals" in text and "**Time" in text
    assert any(f"({path.name})" in "".join(sources(each, "markdown")) for each in CHAPTERS)


@each_notebook
def test_it_installs_lclib_first_and_leaves_its_claims_to_the_build(path):
    cells = nbformat.read(path, 4).cells
    assert cells[0].source == setup_code("")
    hidden = [
        cell for cell in cells if {"hide-input", "remove-cell"} & set(cell.metadata.get("tags", []))
    ]
    assert [cell.id for cell in hidden if re.search(r"^\s*assert ", cell.source, re.M)] == []


@pytest.mark.parametrize("path", NUMBERED, ids=lambda path: path.stem)
def test_equations_are_numbered_in_order_and_referred_to(path):
    text, chapter = "\n".join(sources(path, "markdown", without=["exercise"])), int(path.name[:2])
    tags = re.findall(r"\\tag\{(.*?)\}", text)
    assert tags and tags == [f"{chapter}.{i}" for i in range(1, len(tags) + 1)]
    prose = re.sub(r"\$\$.*?\$\$|\$.*?\$|```.*?```", "", text, flags=re.S)
    assert set(re.findall(rf"\(({chapter}\.\d+)\)", prose)) <= set(tags)


@pytest.mark.slow
@each_chapter
def test_the_last_cell_and_the_scikit_learn_example_run_alone(path, tmp_path):
    last = nbformat.read(path, 4).cells[-1]
    assert {"remove-cell", "skip-execution"} <= set(last.metadata.tags)
    assert "interact" in last.source
    (example,) = re.findall(r"```python\n(.*?)```", sources(path, "markdown")[-1], re.S)
    (tmp_path / "cell.py").write_text("\n".join([last.source, CALL_AGAIN, example]), "utf-8")
    done = forks.run(tmp_path / "cell.py")
    assert "sklearn" in example and done.returncode == 0, done.stderr
    assert "Warning" not in done.stderr
