"""Notebooks in a real JupyterLab, with their widgets moved after all their cells have run.

Three stand for all. nbval runs every notebook, and the build checks in each that no later cell
spoils an explorer.
"""

from pathlib import Path

import pytest
from playwright.sync_api import expect

CHAPTERS = Path(__file__).parents[2] / "chapters"


@pytest.mark.parametrize("name", ["02-perceptron", "06-softmax", "12-backprop"])
def test_a_notebook_runs_and_its_explorers_answer(lab, page, name):
    path = CHAPTERS / f"{name}.ipynb"
    lab.run(page, path)
    explorers = page.locator(".lc-explorer")
    count = path.read_text(encoding="utf-8").count('"explore(')
    expect(explorers).to_have_count(count, timeout=60_000)
    for explorer in explorers.all():
        for slider in explorer.get_by_role("slider").all():
            slider.press("Home" if int(slider.input_value()) else "End")
        for choice in explorer.get_by_role("radiogroup").all():
            choice.locator(":checked").press("ArrowRight")
        expect(explorer).to_have_attribute("aria-busy", "false", timeout=60_000)
    assert page.locator(".lc-problem:visible, mjx-merror").all_inner_texts() == []
    assert page.locator("[data-mime-type$='stderr'], [data-mime-type$='error']").count() == 0
    expect(page.locator(".jp-Notebook details[open]")).to_have_count(0)
    lab.close(page)


def test_after_a_restart_a_quiz_remembers_and_an_explorer_says_what_to_do(lab, page):
    scene = "from lclib.explore import *\nexplore(lambda a: Scene(says=f'a is {a}'), a=[1, 2])"
    lab.run(page, ["from lclib.exercises import quiz\nquiz('05-losses-and-descent')", scene])
    choice = page.locator(".lc-question[data-kept]").first.locator(".lc-choice").nth(1)
    choice.locator("input").check()
    expect(page.get_by_text("a is 1", exact=True)).to_be_visible()

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    page.locator(".lc-explorer").get_by_role("slider").press("End")
    expect(page.locator(".lc-problem")).to_contain_text("run the cells down to this one again")
    expect(page.get_by_text("a is 1", exact=True)).to_be_hidden()

    page.evaluate("jupyterapp.commands.execute('notebook:clear-all-cell-outputs').then(() => null)")
    expect(choice).to_have_count(0)
    lab.wait_for_kernel(page)
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")
    expect(choice.locator(".lc-why")).to_be_visible()
    lab.close(page)
