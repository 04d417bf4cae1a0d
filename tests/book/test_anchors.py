"""Links lead to their own anchors, on the site and in JupyterLab."""

import functools
import re
from pathlib import Path

import nbformat
import pytest

from book import anchors, exercises
from book.course import text_of
from lclib.exercises import catalogue

CHAPTERS = Path(__file__).parents[2] / "chapters"
APPENDICES = ("references", "errata", "solutions")


@pytest.fixture(scope="module")
def pages():
    found = {p.name: text_of(p) for p in CHAPTERS.iterdir() if p.suffix in (".md", ".ipynb")}
    return found | {"solutions.md": exercises.appendix(catalogue.chapters(), lambda *_: False)}


def links(text):
    return re.findall(r"\[([^\]]+)\]\(([\w-]+\.(?:md|ipynb))(?:#([^)]*))?\)", text)


@pytest.mark.parametrize(
    ("address", "whole"),
    [
        ("#here", True),
        ("#there", False),
        ("../b.html#there", True),
        ("../b.html?q=1#there", True),
        ("../b.html#%CE%BB", True),
        ("../b.html#There", False),
        ("../b.html#data", False),
        ("../b.html#scripted", False),
        ("../missing.html#there", False),
        ("../b.html#v=1&amp;data=xor", True),
        ("../b.html#/3", True),
        ("https://example.org/#any", True),
        ("#", True),
    ],
)
def test_a_broken_anchor_is_found(tmp_path, address, whole):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.html").write_text(f'<p id="here"><a class="x" href="{address}">x</a>')
    other = '<p id="there"><p id="λ"><p data-id="data"><script>"<p id="scripted">"</script>'
    (tmp_path / "b.html").write_text(other, encoding="utf-8")
    assert list(anchors.broken(tmp_path)) == ([] if whole else [("in/a.html", address)])


def test_no_link_to_a_passage_leads_to_the_top_of_a_page(pages):
    vague = [
        (name, text)
        for name, source in pages.items()
        for text, to, anchor in links(source)
        if not anchor
        and (
            (to.startswith(APPENDICES) and re.search(r"\d|lecture", text))
            or (name.startswith(("glossary", "errata", "lecture-map")) and to[0].isdigit())
        )
    ]
    assert vague == []


def test_a_citation_leads_to_its_own_author_and_year(pages):
    cited = {(t, a) for s in pages.values() for t, to, a in links(s) if to == "references.md"}
    dated = [(text, anchor) for text, anchor in cited if re.search(r"-\d{4}$", anchor)]
    assert len(dated) > 25
    assert [(t, a) for t, a in dated if re.search(r"\d{4}", t) and a[-4:] not in t] == []
    works = re.findall(r'<a id="(\w+)-(\d{4})"></a>(\w+),[^(]*\((\d{4})\)', pages["references.md"])
    assert len(works) == len(re.findall(r'id="\w+-\d{4}"', pages["references.md"]))
    assert [w for w in works if w[:2] != (w[2].lower(), w[3])] == []


def test_links_of_the_errata_and_the_toolkit_are_spelled_as_jupyterlab_reads_them(pages):
    """It knows a cell's id, or a heading as it stands with hyphens for spaces."""

    @functools.cache
    def known(name):
        headings = re.findall(r"^#+ (.*)", pages[name], re.MULTILINE)
        cells = nbformat.read(CHAPTERS / name, 4).cells
        return {h.replace(" ", "-") for h in headings} | {f"cell-id={c.id}" for c in cells}

    lost = [
        (name, to, anchor)
        for name, source in pages.items()
        for _, to, anchor in links(source)
        if {"errata.ipynb", "00-toolkit.ipynb"} & {name, to} and to.endswith(".ipynb")
        if anchor and anchor not in known(to)
        if name != "solutions.md"  # which only the site has
    ]
    assert lost == []


def test_the_glossary_is_in_order_and_every_entry_says_where_it_is_taught(pages):
    entries = re.findall(r"^\*\*(.*?)\*\*(.*)", pages["glossary.md"], re.MULTILINE)
    terms = [re.sub(r"[^\w ]", "", re.sub("[-–]", " ", term.lower())) for term, _ in entries]
    assert len(terms) > 200 and terms == sorted(set(terms))
    assert [term for term, rest in entries if not links(rest)] == []


def test_entries_exercises_and_solutions_have_their_anchors(site):
    def page(name):
        return (site / "chapters" / f"{name}.html").read_text(encoding="utf-8")

    assert '<p id="weight-decay"><strong>Weight decay.' in page("glossary")
    assert "<p><strong>" not in page("glossary")
    assert 'href="solutions.html#solution-5-1"' in page("05-losses-and-descent")
    assert 'href="05-losses-and-descent.html#exercise-5-1"' in page("solutions")
    assert 'href="05-losses-and-descent.html#weight-decay"' in page("errata")
    assert 'href="errata.html#erratum-2"' in page("05-losses-and-descent")
