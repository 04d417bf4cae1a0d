"""The cells that `python -m book.exercises` writes into a chapter."""

import pytest
from nbformat.v4 import new_notebook

from book.exercises import generated_cells, synced
from lclib.exercises.cells import markdown_cell

CHAPTER = "05-losses-and-descent"
OWN = [markdown_cell("a", "## Exercises\n\nTry them."), markdown_cell("b", "## Your own data")]
GENERATED = [cell for group in generated_cells(CHAPTER).values() for cell in group]


def test_they_go_after_the_heading_and_replace_edited_ones():
    notebook = synced(new_notebook(cells=OWN), CHAPTER)
    assert notebook.cells[0].id == "setup"
    assert notebook.cells[1:] == [OWN[0], *GENERATED, OWN[1]]
    edited = [OWN[0], markdown_cell("exercise-5-1", "Changed by hand.", "exercise"), OWN[1]]
    assert synced(new_notebook(cells=edited), CHAPTER) == notebook


def test_a_marker_takes_its_exercise_out_of_the_list():
    early = markdown_cell("early", "Try it now.\n\n<!-- exercise: squared-hinge -->\n")
    cells = synced(new_notebook(cells=[early, *OWN]), CHAPTER).cells
    assert "def squared_hinge" in cells[3].source
    assert sorted(cell.id for cell in cells if cell in GENERATED) == sorted(c.id for c in GENERATED)
    with pytest.raises(ValueError, match="repeats or misspells <!-- exercise: squared-hinge -->"):
        synced(new_notebook(cells=[early, markdown_cell("again", early.source), *OWN]), CHAPTER)


def test_the_heading_is_needed():
    with pytest.raises(ValueError, match="## Exercises"):
        synced(new_notebook(cells=OWN[1:]), CHAPTER)


def test_solutions_are_folded_and_only_in_tagged_cells():
    for cell in GENERATED:
        text = "".join(cell["source"])
        if "solution" in cell["metadata"]["tags"]:
            assert text.startswith('<details class="lc-solution">')
        else:
            assert "lc-solution" not in text and "return E, grad_w, grad_b" not in text
