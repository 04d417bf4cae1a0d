"""Written answers and comments, as they come back to the student."""

import ast
import base64
import csv
import html
import io
import json
import re

import numpy as np
import pytest
from classroom import (
    HINGE,
    PICTURE,
    SOFTMAX,
    entries,
    notebook,
    prose,
    said,
    write_folder,
    write_zip,
    written,
)
from markdown_it import MarkdownIt
from PIL import Image

from lcteach.assignment.written import Piece, Writing
from lcteach.reading.work import Work
from lcteach.reports import typeset, written_answer
from lcteach.reports.destination import Destination

COMMENTS = [
    "w*(1-e*l) but 2*e*l",
    "- 3: the sign",
    "> 1",
    "# of <b>steps</b> &amp; a_i_ `x` [1](2) ~~y~~ \\ | a\n===\n1. one\n+ two",
]


def piece(text, attachments=None):
    return Piece("markdown", text, attachments or {}, [])


def both(writing, out):
    """An answer as the marker has it, and as the feedback does."""
    work, destination = Work(writings={"q": writing}), Destination(out, [])
    with destination.writing([]):
        marking = written_answer.for_marking(work, "q", destination)
    return marking, written_answer.for_feedback(work, ["q"]).get("q", "")


def test_feedback_has_the_answer_and_only_the_fonts_that_it_needs(graded, essay, tmp_path, out):
    answers = {
        "words": "It *cancels*.",
        "maths": "$x + 1$",
        "more": r"$\mathbb{R} \sum \mathbf{w}$",
    }
    files = {f"{who}.ipynb": notebook(HINGE, written("why-shift", a)) for who, a in answers.items()}
    graded(write_folder(tmp_path / "in", files), assignment=essay)
    pages = {who: (out / f"feedback/{who}.html").read_text(encoding="utf-8") for who in answers}
    fonts = {who: set(re.findall(r"KaTeX_(\w+);font-style[^}]*src", pages[who])) for who in pages}
    assert fonts == {
        "words": set(),
        "maths": {"Main", "Math"},
        "more": {"Main", "AMS", "Size1"},
    }
    assert "It <em>cancels</em>." in pages["words"] and len(pages["words"]) < 10_000
    assert not any("<script" in page for page in pages.values())
    assert "Permission is hereby granted" in pages["maths"]


@pytest.mark.parametrize("comment", COMMENTS)
def test_a_comment_keeps_its_signs_in_every_form(graded, tmp_path, out, comment):
    code = f"import numpy as np\n{HINGE}{SOFTMAX}"
    files = {"a_1_1_hw1.ipynb": notebook(HINGE), "b_2_2_hw1.py": code, "c_3_3_hw1.txt": "Sorry."}
    rows = [(s, e, "", comment) for s in ("a_1", "b_2", "c_3") for e in ("total", "row-softmax")]
    with (tmp_path / "marks.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("student", "exercise", "points", "comment"), *rows])
    graded(write_zip(tmp_path / "in.zip", files), "--marks", tmp_path / "marks.csv")

    returned, script, letter = (content.decode() for content in entries(out).values())
    cells = ["".join(cell["source"]) for cell in json.loads(returned)["cells"]]
    forms = [
        html.unescape(re.sub("<[^>]*>", "", MarkdownIt("js-default").render(text)))
        for text in ["\n\n".join(cells), letter]
    ]
    forms += [letter, re.sub("(?m)^#", "", script), said(out, "feedback/a_1.html")]
    assert [" ".join(form.split()).count(" ".join(comment.split())) for form in forms] == [2] * 5
    assert ast.dump(ast.parse(script)) == ast.dump(ast.parse(code))


def test_what_stands_elsewhere_is_in_feedback_only_for_an_empty_place(out):
    marking, feedback = both(Writing([piece("Mine.")], True, [piece("Stray.")]), out)
    for form in marking.values():
        assert re.search("Mine.*Elsewhere in the notebook.*Stray", form, re.S)
    assert "Mine." in feedback and "Stray." not in feedback
    assert re.search(
        "(?s)Elsewhere in the notebook.*Stray", both(Writing([], True, [piece("Stray.")]), out)[1]
    )


def test_files_beside_the_notebook_are_shown_once(graded, essay, tmp_path, out):
    files = {
        "a/hw1.ipynb": notebook(HINGE, written("why-shift", "So."), written("a-sketch")),
        "a/page.png": base64.b64decode(PICTURE),
        "a/proof.pdf": "%PDF",
    }
    graded(write_folder(tmp_path / "in", files), assignment=essay)
    assert re.search("A sketch(?=.*in: page.png)(?=.*in: proof.pdf)", said(out, "feedback/a.html"))
    assert (out / "feedback/a.html").read_text(encoding="utf-8").count(PICTURE) == 1


@pytest.mark.parametrize("text", ["![](attachment:p) " * 1000, "```\n![](attachment:p)"])
def test_a_picture_is_shown_once_wherever_its_link_stands(out, text):
    _, feedback = both(Writing([piece(text, {"p": {"image/png": PICTURE}})] * 2), out)
    assert feedback.count(PICTURE) == 1


def test_a_phones_photograph_is_light_and_upright_in_feedback(out):
    noise = np.random.default_rng(0).integers(200, 255, (2400, 3200), dtype=np.uint8)
    (exif := Image.Exif())[0x0112] = 6  # on its side
    Image.fromarray(noise).save(file := io.BytesIO(), "JPEG", exif=exif)
    attached = {"p": {"image/jpeg": base64.b64encode(file.getvalue()).decode()}}
    _, feedback = both(Writing([piece("", attached)]), out)
    shown = base64.b64decode(re.search('base64,(.*?)"', feedback)[1])
    assert Image.open(io.BytesIO(shown)).size == (1200, 1600)
    assert [path.read_bytes() for path in (out / "attachments").iterdir()] == [file.getvalue()]


@pytest.mark.parametrize(
    "pieces",
    [
        [piece("$x$ " * 2_000_000)],
        [piece(f"{number} $x$") for number in range(100_000)],
        [piece("", {str(n): {"image/png": f"{n:04}"} for n in range(5000)})],
    ],
    ids=["one cell", "many cells", "many pictures"],
)
def test_a_huge_answer_is_cut_and_says_so(out, pieces):
    marking, feedback = both(Writing(pieces), out)
    assert written_answer.CUT in marking["html"] and written_answer.CUT in feedback
    assert max(map(len, [*marking.values(), feedback])) < 600_000


def test_an_answer_that_stalls_the_renderer_is_shown_as_typed(
    graded, essay, tmp_path, out, monkeypatch
):
    asked = set()
    monkeypatch.setattr(typeset, "answer", lambda text, pictures: asked.add(text))
    cells = [written("why-shift", "$first$"), prose("$second$")]
    graded(write_folder(tmp_path / "in", {"a.ipynb": notebook(HINGE, *cells)}), assignment=essay)
    assert "$first$" in asked and "$second$" not in asked
    assert "$first$$second$" in said(out, "feedback/a.html")
    assert "$first$\\u003c/pre" in (out / "marking.html").read_text(encoding="utf-8")
