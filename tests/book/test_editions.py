"""A course of one's own, and solutions that are held back."""

import json
import os
import re
import shutil
import subprocess
import textwrap

import nbformat
import pytest
from bs4 import BeautifulSoup
from copies import ROOT, build, edit, letters, published, solutions, whole_copy

from book import anchors, course
from book.pdf.binding import bound
from lclib.exercises import Code, Paper, catalogue

TITLE = "CS 4 <b> & *nets*"
HELD = "Squared_hinge, 06-softmax hidden-and-scores week-1-notes"
OURS = "04-logistic 02-perceptron 05-losses-and-descent 06-softmax 11-two-layer-nets 12-backprop"
CHAPTERS = [*OURS.split(), "lab-network"]


def from_the_guide(language):
    guide = (ROOT / "docs/instructors.md").read_text(encoding="utf-8")
    return textwrap.dedent(re.search(rf"```{language}\n(.*?) *```", guide, re.DOTALL)[1])


def colab_notebook(path, secret):
    """As Colab saves one: in an old format, whose cells have no ids."""
    code = {"cell_type": "code", "execution_count": None, "outputs": []}
    cells = [
        {
            "cell_type": "markdown",
            "metadata": {},
            "source": "# Notes\n\n[](../chapters/03-svm.ipynb)",
        },
        code | {"metadata": {"id": "a1"}, "source": "print(1)"},
        code | {"metadata": {"tags": ["solution"]}, "source": f"{secret} = 1"},
    ]
    metadata = {"language_info": {"name": "python"}}
    path.parent.mkdir()
    path.write_text(
        json.dumps({"nbformat": 4, "nbformat_minor": 0, "metadata": metadata, "cells": cells})
    )


@pytest.fixture(scope="module")
def six_weeks(tmp_path_factory):
    """The guide's course, with two chapters swapped and notebooks of its own."""
    project = whole_copy(tmp_path_factory.mktemp("course"))
    (project / "syllabus.md").write_text(from_the_guide("markdown"))
    colab_notebook(project / "week-1/notes.ipynb", "quokka")
    colab_notebook(project / "week-2/notes.ipynb", "wombat")
    (project / "glossary.md").write_text("# Our words")
    runs = '"mystnb": {"execution_mode": "force"}, "kernelspec"'
    edit(project / "chapters/practice.ipynb", '"kernelspec"', runs)
    toc, config = project / "_toc.yml", project / "_config.yml"
    toc.write_text(from_the_guide("yaml"))
    edit(toc, "      - file: chapters/04-logistic\n", "")
    own = "{file: chapters/04-logistic.ipynb, sections: [glob: week-*/notes, file: glossary]}"
    edit(toc, "- file: chapters/02", f"- {own}\n      - file: chapters/02")
    edit(config, "title: Linear classifiers and neural networks", f"title: '{TITLE}'")
    edit(config, 'full_book: ""', "full_book: https://example.org/all/index.html")
    done = build(project, LCLIB_WITHHOLD=HELD)
    assert done.returncode == 0, done.stderr
    return project / "_build/html"


def soup(site, page):
    return BeautifulSoup((site / f"{page}.html").read_text(encoding="utf-8"), "html.parser")


def data(path):
    return json.loads(path.read_text(encoding="utf-8").split(" = ", 1)[1].removesuffix(";"))


@pytest.mark.slow
def test_the_six_week_course(six_weeks, subtests):
    site, front = six_weeks, soup(six_weeks, "chapters/index")
    with subtests.test("the front page"):
        assert front.article.h1.text.removesuffix("#") == TITLE and not front.select("b")
        stops = [
            (int(each.get("start", 1)) + i, item.a["href"])
            for each in front.select("#the-route ol")
            for i, item in enumerate(each.select("li"))
        ]
        assert stops == [(int(name[:2]), f"{name}.html") for name in OURS.split()]
        assert [a["href"] for a in front.article.select("table a")] == ["lab-network.html"]
        assert "toolkit" not in front.article.text and "needs:" not in str(front.article)
        contents = data(site / "_static/python/contents.js")
        assert [chapter["name"] for chapter in contents["chapters"]] == CHAPTERS
        assert {"week-1-notes", "week-2-notes"} < set(contents["pages"])

    with subtests.test("the appendices"):
        headings = [h.text for h in soup(site, "chapters/solutions").article.select("h2")]
        assert headings[:3] == ["Chapter 4#", "Chapter 2#", "Chapter 5#"] and len(headings) == 7
        errata = soup(site, "chapters/errata").article.select("section[id^=erratum-]")
        assert [int(entry["id"][8:]) for entry in errata] == [1, 2, 4, 6, 7, 8, 9, 11, 12, 13]
        terms = {p["id"]: p for p in soup(site, "chapters/glossary").article.select("p[id]")}
        assert "average-precision" not in terms and "13:" not in terms["weight-decay"].text
        assert "example.org" in terms["support-vector-machine"].a["href"]  # chapter 5 uses it

    with subtests.test("search, practice and the PDF"):
        pages = {place["address"].partition(".")[0] for place in data(site / "searchindex.js")}
        assert {"syllabus", "glossary", "week-2/notes"} < pages and "chapters/03-svm" not in pages
        bank = soup(site, "chapters/practice").article.select_one("script[type$=json]").text
        assert [chapter["name"] for chapter in json.loads(bank)["chapters"]] == OURS.split()
        _, title, entries = bound(site, site / "font.css")
        listed = [entry for entry in entries if entry.level == 1]
        numbers = [entry.text.partition(".")[0] for entry in listed if entry.text[0].isdigit()]
        assert title == TITLE and numbers == ["4", "2", "5", "6", "11", "12"]
        assert len({entry.anchor for entry in listed}) == len(listed)

    with subtests.test("links"):
        away = "https://example.org/all/chapters/03-svm.html"
        links = [a["href"] for a in soup(site, "syllabus").article.select("p a")]
        assert links == ["chapters/02-perceptron.html", away]
        assert soup(site, "week-1/notes").select_one(f"a[href='{away}']").text.startswith("3. ")
        assert f"({away}" in (site / "_sources/chapters/05-losses-and-descent.ipynb").read_text()

    with subtests.test("solutions"):
        text = published(site)
        listed = {name: catalogue.load(catalogue.chapters()[name]) for name in CHAPTERS}
        names = {e.name for each in listed.values() for e in each if isinstance(e, Code | Paper)}
        held = {e.name for e in listed["06-softmax"]} | {"squared-hinge", "hidden-and-scores"}
        wrong = [name for name, s in solutions() if (s in text) != (name in names - held)]
        assert wrong == [] and "quokka" not in text and "wombat" in text
        lab = nbformat.read(site / "_sources/chapters/lab-network.ipynb", 4)
        lent = {cell.metadata.get("lclib", {}).get("lends") for cell in lab.cells}
        assert "roll-downhill" in lent and not lent & {"hidden-and-scores", "network-loss"}
        assert soup(site, "chapters/05-losses-and-descent").text.count("held back for now") == 1


@pytest.mark.slow
def test_a_course_of_one_page_and_its_mistakes(tmp_path):
    project, site = whole_copy(tmp_path), tmp_path / "_build/html"
    toc = "format: jb-book\nroot: own\nchapters: [file: chapters/lab-linear]\n"
    (project / "_toc.yml").write_text(toc)
    own = "# Own\n\n[a](chapters/03-svm.ipynb#The-hinge-loss) {doc}`chapters/glossary`\n"
    (project / "own.md").write_text(own)
    done = build(project, LCLIB_WITHHOLD="lab-linear")
    assert done.returncode == 0, done.stderr
    paragraph = soup(site, "own").article.p
    assert paragraph.text == "a Glossary" and not paragraph.a
    assert "Borrow" not in soup(site, "chapters/lab-linear").article.text

    for setting, cause in [
        ({"LCLIB_WITHHOLD": "squared-hinj"}, "Did you mean 'squared-hinge'?"),
        ({"LCLIB_WITHHOLD": "softmax-by-hand"}, "keeps its answer"),
        ({"LCLIB_SOLUTIONS": "off"}, "must be yes or no"),
    ]:
        done = build(project, **setting)
        assert done.returncode != 0 and cause in done.stderr
        assert "lc-solution" not in str(soup(site, "chapters/lab-linear").article)
    for typo, cause in [("03-smv.ipynb", "03-smv"), ("03-svm.ipynb#The-hinj", "no anchor")]:
        (project / "own.md").write_text(f"{own}[b](chapters/{typo})")
        done = build(project, LCLIB_WITHHOLD="lab-linear")
        assert done.returncode != 0 and cause in done.stderr


def test_any_page_can_be_left_out():
    """A link's anchor is then checked against that page's Markdown."""
    paths = [path for path in (ROOT / "chapters").iterdir() if path.suffix in (".md", ".ipynb")]
    texts = {path.name: course.text_of(path) for path in paths}
    known = {p.name: anchors.anchors_in(f"chapters/{p.stem}", texts[p.name]) for p in paths}
    links = re.findall(r"\]\(([\w-]+\.(?:md|ipynb))#([^)]*)\)", " ".join(texts.values()))
    passages = [(to, anchors.on_site(a)) for to, a in links if to != "solutions.md"]
    assert len(passages) > 400
    assert [(to, a) for to, a in passages if "=" not in a and a not in known[to]] == []


def test_each_erratum_runs_without_the_others():
    entries = [""]
    for cell in nbformat.read(ROOT / "chapters/errata.ipynb", 4).cells:
        if cell.cell_type == "code":
            entries[-1] += f"{cell.source}\n"
        else:
            assert "\n#" not in cell.source
            entries += [""] * cell.source.startswith("##")
    assert len(entries) > 15
    for code in entries[1:]:
        exec(entries[0] + code, {})


def test_the_pdf_holds_back_what_the_last_build_did(tmp_path):
    for name in ("Makefile", "requirements.txt", "pyproject.toml"):
        shutil.copy2(ROOT / name, tmp_path)
    tools = tmp_path / ".venv/bin"
    tools.mkdir(parents=True)
    for name, line in {
        "jupyter-book": 'echo "$LCLIB_SOLUTIONS/$LCLIB_WITHHOLD"',
        "python": "",
    }.items():
        (tools / name).write_text(f"#!/bin/sh\n{line}")
        (tools / name).chmod(0o755)
    for name in ("book.done", "pdf.done"):
        (tools.parent / name).touch()

    def make(*words, **environment):
        environment["PATH"] = os.environ["PATH"]
        done = subprocess.check_output(["make", "-s", *words], cwd=tmp_path, env=environment)
        return done.decode().strip()

    assert make("book", "WITHHOLD=a  b") == make("pdf") == make("pdf") == "/a b"
    assert make("pdf", LCLIB_WITHHOLD="c") == "/c" and make("pdf", "WITHHOLD=") == "/"
    assert make("book", "SOLUTIONS=no") == make("pdf") == "no/"
    assert make("book") == make("pdf") == "/"


def test_the_full_edition_holds_every_solution(site):
    text = published(site / "_sources")
    assert [name for name, solution in solutions() if solution not in text] == []


@pytest.mark.slow
def test_the_edition_without_solutions_holds_none(tmp_path):
    project, out = whole_copy(tmp_path), tmp_path / "_build/html"
    # It gets a word that only a solution has.
    edit(project / "chapters/12-backprop.ipynb", "Solution</summary>", "Solution</summary>quokka")

    assert build(project, LCLIB_SOLUTIONS="no").returncode == 0  # test_pdf.py switches editions
    text = published(out)
    assert [name for name, solution in solutions() if solution in text] == []
    assert "quokka" not in text and letters("Exercise 12.1") in text
    assert not any('<details class="lc-solution"' in p.read_text() for p in out.rglob("*.html"))


def test_no_cell_prints_a_solution(site):
    executed = list(site.with_name("jupyter_execute").rglob("*.ipynb"))
    outputs = [c.get("outputs", []) for path in executed for c in nbformat.read(path, 4).cells]
    text = letters(json.dumps(outputs).replace("\\n", ""))
    assert len(executed) >= 12
    assert [name for name, solution in solutions() if solution in text] == []
