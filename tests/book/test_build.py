"""The build, tried on copies of the project."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import forks
import little_book
import nbformat
import pytest
from bs4 import BeautifulSoup
from copies import bare_copy, build

from benchmarks.lab import KERNEL
from book.pdf.binding import bound
from lcteach import installing

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.slow


@pytest.fixture
def project(tmp_path):
    return bare_copy(tmp_path)


def one_page(project, code, text=""):
    cells = [
        nbformat.v4.new_code_cell("", id="setup", metadata={"tags": ["remove-cell"]}),
        nbformat.v4.new_markdown_cell(f"# Page\n\n{text}"),
        nbformat.v4.new_code_cell(code, id="code"),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=KERNEL), project / "page.ipynb")
    (project / "_toc.yml").write_text("format: jb-book\nroot: page\n")
    return project / "_build/html/page.html"


def test_a_page_runs_again_when_lclib_changes_and_only_then(project):
    page = one_page(project, "import lclib.probe\nprint(lclib.probe.WORD)")
    probe = project / "lclib/probe.py"
    probe.write_text("WORD = 'aardvark'")
    assert build(project).returncode == 0 and "aardvark" in page.read_text()
    assert "Executing notebook" not in build(project).stdout
    probe.write_text("WORD = 'zebra'")
    os.utime(probe, (0, 0))  # an old date must not hide the change
    assert build(project).returncode == 0 and "zebra" in page.read_text()


def test_a_new_style_reaches_the_page_and_its_deck_and_runs_nothing(project):
    page = one_page(project, "")
    nbformat.write(little_book.chapter(), project / "page.ipynb")
    (project / "slides").mkdir()
    (project / "slides/page.md").write_text(little_book.DECK)
    assert build(project).returncode == 0
    shown_in = {
        "book/static/book.css": ["_static/book.css"],
        "book/web/deck.css": ["_static/slides/deck.css"],
        "lclib/page/web/page.css": ["_static/python/page.css"],
        "lclib/exercises/web/quiz.css": ["page.html"],
        "lclib/explore/web/widget.css": ["page.html", "slides/page.html"],
    }
    for sheet in shown_in:
        (project / sheet).write_text(f"{(project / sheet).read_text()}/* new in {sheet} */")
    done = build(project)
    assert done.returncode == 0 and "Executing notebook" not in done.stdout
    for sheet, names in shown_in.items():
        assert all(f"new in {sheet}" in (page.parent / name).read_text() for name in names), sheet


def test_what_a_cell_prints_in_pieces_is_shown_once_and_whole(project):
    page = one_page(project, "for half in 'aard', 'vark':\n    print(half, end='', flush=True)")
    (project / "slides").mkdir()
    (project / "slides/page.md").write_text("A subtitle\n\n## It prints\n@output code\n")
    assert build(project).returncode == 0
    for path in page, page.parent / "slides/page.html":
        outputs = BeautifulSoup(path.read_text(), "html.parser").select(".output")
        assert [output.text.strip() for output in outputs] == ["aardvark"]


def test_own_pages_of_one_name_each_have_a_deck_that_leads_back(project):
    one_page(project, "")
    for week in ("week-1", "week-2"):
        (project / week / "slides").mkdir(parents=True)
        shutil.copy(project / "page.ipynb", project / week / "notes.ipynb")
        (project / week / "slides/notes.md").write_text(f"A subtitle\n\n## It is {week}\nWords.\n")
    (project / "_toc.yml").write_text("format: jb-book\nroot: page\nchapters:\n- glob: '*/notes'")
    assert build(project).returncode == 0
    for week in ("week-1", "week-2"):
        site = project / "_build/html"
        assert f'"../slides/{week}-notes.html"' in (site / week / "notes.html").read_text()
        deck = (site / f"slides/{week}-notes.html").read_text()
        assert f"It is {week}" in deck and f'"../{week}/notes.html"' in deck


def test_a_new_chapter_needs_only_its_own_files_and_a_line_in_the_contents(project):
    chapters, site = project / "chapters", project / "_build/html"
    for folder in ("claims", "slides"):
        (chapters / folder).mkdir(parents=True)
    shutil.copy(ROOT / "chapters/solutions.md", chapters)
    route = nbformat.v4.new_markdown_cell(
        "# Welcome\n\n1. [Answers](solutions.md): why?\n\nRead on."
    )
    nbformat.write(
        nbformat.v4.new_notebook(cells=[route], metadata=KERNEL), chapters / "index.ipynb"
    )

    notebook = little_book.chapter()
    notebook.cells[0].source = notebook.cells[0].source.replace("# 1.", "# 99.")
    notebook.cells[5:] = [nbformat.v4.new_markdown_cell("## Exercises")]
    nbformat.write(notebook, chapters / "99-dots.ipynb")
    definitions = project / "lclib/exercises/definitions/ch99_dots.py"
    shutil.copy(ROOT / "tests/exercises/sample_exercises.py", definitions)
    (chapters / "claims/99-dots.py").write_text("# %% after code\nassert n == 1234")
    (chapters / "slides/99-dots.md").write_text("A subtitle\n\n## It moves\n@explorer dots\n")
    (project / "_toc.yml").write_text(
        "format: jb-book\nroot: chapters/index\nparts:\n"
        "- {caption: Extras, chapters: [file: chapters/99-dots, file: chapters/solutions]}"
    )
    assert forks.run(project / "book/exercises.py", "99", first=project).returncode == 0
    done = build(project)
    assert done.returncode == 0, done.stderr

    def page(name):
        return BeautifulSoup((site / name).read_text(), "html.parser").article

    assert "Extras Dots Answers: why? Read on." in " ".join(
        page("chapters/index.html").text.split()
    )
    assert page("chapters/solutions.html").select("a[href='99-dots.html#exercise-99-1']")
    assert page("chapters/99-dots.html").select(".lc-exercise[data-name=row-softmax]")
    assert page("chapters/99-dots.html").select("a[href='../slides/99-dots.html']")
    for name in ("_static/python/contents.js", "searchindex.js"):
        assert "99-dots" in (site / name).read_text()
    assert "99. Dots" in [entry.text for entry in bound(site, site / "font.css")[2]]

    (chapters / "99-dots.ipynb").unlink()
    toc = project / "_toc.yml"
    toc.write_text(toc.read_text().replace("file: chapters/99-dots, ", ""))
    done = build(project)
    assert done.returncode == 0, done.stderr
    assert [path.name for path in site.glob("*/*.html") if "99-dots" in path.read_text()] == []


@pytest.mark.parametrize(
    ("code", "text", "cause"),
    [
        ("x = 2", "", "x is not 1"),
        ("x = 1; import warnings; warnings.warn('oh')", "", "stderr was found"),
        ("x = 1", "[x](missing.md)", "missing.md"),
        ("x = 1", '<a href="#nowhere">x</a>', "links to #nowhere, which has no such anchor"),
    ],
    ids=["false claim", "warning", "broken link", "broken anchor"],
)
def test_a_fault_fails_the_build_every_time(project, code, text, cause):
    one_page(project, code, text)
    (project / "claims").mkdir()
    (project / "claims/page.py").write_text("# %% after code\nassert x == 1, 'x is not %d' % 1")
    for _ in range(2):
        done = build(project)
        assert done.returncode != 0 and cause in done.stdout + done.stderr


def test_a_cell_that_fails_among_many_pages_is_shown(project):
    one_page(project, "print(1 / 0)")
    for i in range(6):  # Sphinx reads five pages or fewer in turn
        (project / f"other-{i}.md").write_text("# Another page")
    (project / "_toc.yml").write_text("format: jb-book\nroot: page\nchapters:\n- glob: other-*")
    done = build(project)
    said = done.stdout + done.stderr
    assert done.returncode != 0 and "print(1 / 0)" in said and "division by zero" in said


def test_buttons_and_downloads_follow_the_repository(project):
    page = one_page(project, "", "See [this page](page.ipynb).")
    notebook = project / "_build/html/_sources/page.ipynb"
    assert build(project).returncode == 0
    assert not re.search(r"mybinder|github\.com", page.read_text())
    assert "See this page." in notebook.read_text()
    assert build(project, GITHUB_REPOSITORY="owner/course").returncode == 0
    assert "mybinder.org/v2/gh/owner/course/main?urlpath=lab/tree/page.ipynb" in page.read_text()
    assert "google.com/github/owner/course/blob/notebooks/page.ipynb" in page.read_text()
    assert "github.com/owner/course/blob/main/page.ipynb" in page.read_text()
    assert "https://owner.github.io/course/page.html" in notebook.read_text()
    assert "https://github.com/owner/course/archive/main.zip" in notebook.read_text()


def test_a_runtime_that_cannot_be_fetched_is_named(project, tmp_path_factory):
    one_page(project, "")
    empty = str(tmp_path_factory.mktemp("cache"))
    done = build(project, LCLIB_CACHE=empty, PIP_NO_INDEX="1", PIP_FIND_LINKS=empty)
    assert done.returncode != 0 and "Could not fetch or build NumPy" in done.stderr


@pytest.mark.parametrize(
    ("remote", "url"),
    [
        ("git@github.com:owner/my.book.git", "https://github.com/owner/my.book"),
        ("https://user:token@github.com/owner/book/", "https://github.com/owner/book"),
        ("ssh://git@gitlab.com:22/owner/book.git", "https://gitlab.com/owner/book"),
        ("../github.com/owner/book", None),
    ],
)
def test_the_address_comes_from_the_remote(tmp_path, monkeypatch, remote, url):
    monkeypatch.delenv("GITHUB_REPOSITORY", raising=False)
    subprocess.run(["git", "init", "-q", "-b", "trunk"], cwd=tmp_path, check=True)
    subprocess.run(["git", "remote", "add", "origin", remote], cwd=tmp_path, check=True)
    assert installing.repository(tmp_path) == (url and (url, "trunk"))
