"""Two lecture notes quote `make reproduce`. These tests hold them to what it wrote."""

import json
import re
from pathlib import Path

import pytest

CHAPTERS = Path(__file__).parents[2] / "chapters"
PIXELS = {"unit": "divided by 255", "standardised": "standardised"}
QUOTED = {"07-images": "linear", "11-two-layer-nets": "two-layer"}


@pytest.fixture(scope="module")
def results():
    return json.loads((CHAPTERS / "reproduced.json").read_text(encoding="utf-8"))


def sources(chapter, kind):
    notebook = json.loads((CHAPTERS / f"{chapter}.ipynb").read_text(encoding="utf-8"))
    return ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == kind]


def report(chapter):
    (cell,) = [text for text in sources(chapter, "markdown") if "| ours |" in text]
    return cell


@pytest.mark.parametrize("chapter", QUOTED)
def test_table_holds_every_run_and_no_other(chapter, results):
    runs = [run for run in results["runs"] if run["model"] == QUOTED[chapter]]
    (lecture,) = {run["lecture_error"] for run in runs}
    expected = [f"| lecture A | not given | not given | {lecture:.2%} |"] + [
        f"| ours | {PIXELS[run['scaling']]} | {run['epochs']:,} | {run['test_error']:.2%} |"
        for run in runs
    ]
    assert re.findall(r"^\|.*% \|$", report(chapter), flags=re.M) == expected


@pytest.mark.parametrize("chapter", QUOTED)
def test_prose_gives_the_settings_that_were_run(chapter, results):
    text, settings = report(chapter), results["settings"]
    assert f"$m = {settings['batch_size']}$" in text
    assert rf"$\epsilon = {settings['learning_rate']}$" in text
    (exponent,) = re.findall(r"\$\\lambda = 10\^\{(-\d)\}\$", text)
    assert float(f"1e{exponent}") == settings["weight_decay"]
    assert "plain descent" in text
    assert (settings["momentum"], settings["schedule"]) == (0, "constant")


@pytest.mark.parametrize("chapter", QUOTED)
def test_a_downloaded_notebook_does_not_need_the_file(chapter):
    assert "reproduced.json" not in "".join(sources(chapter, "code"))
