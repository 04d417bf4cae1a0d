"""What practice can ask, and where each item is taught."""

from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lclib.exercises import Drill, Quiz, catalogue
from lclib.exercises.practising.bank import bank, outline

CHAPTERS = Path(__file__).parents[2] / "chapters"


@pytest.mark.parametrize("chapter", catalogue.chapters())
def test_each_question_and_drill_has_a_section_that_exists(chapter):
    (_, *sections), above = outline(CHAPTERS / f"{chapter}.ipynb")
    for each in catalogue.load(catalogue.chapters()[chapter]):
        if isinstance(each, Quiz):
            assert sections.count(each.section) == 1, (each.title, each.section)
        elif isinstance(each, Drill):
            assert sections.count(above[f"drill-{each.name}"]) == 1, each.name


def test_no_two_items_share_a_record():
    every = (e for path in catalogue.chapters().values() for e in catalogue.load(path))
    names = [each.name for each in every if isinstance(each, Drill | Quiz)]
    assert len(set(names)) == len(names)


def test_the_bank_holds_only_the_chapters_given_and_needs_no_notebook(tmp_path):
    cells = [
        new_markdown_cell("# Many\n\n## First\n\n### Second\n\n```python\n# a comment\n```"),
        new_markdown_cell("### Exercise 1", metadata={"tags": ["exercise"]}),
        new_code_cell("", id="drill-both-hinges"),
        new_markdown_cell("## Third"),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "06-softmax.ipynb")
    found = bank(["06-softmax", "lab-linear", "02-perceptron"], tmp_path)
    assert [chapter["title"] for chapter in found["chapters"]] == ["Many", "02-perceptron"]
    assert {item["chapter"] for item in found["items"]} == {"06-softmax", "02-perceptron"}
    assert [i["section"] for i in found["items"] if i["name"] == "both-hinges"] == ["Second"]
