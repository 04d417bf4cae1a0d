"""An exam's paper, printed."""

import re
import shutil
import subprocess

import exams
import pytest
from classroom import lclib

from lcteach.exam import balancing

# A word at each question's top and at its very bottom, which takes no room.
TAGS = """
.question { position: relative; counter-increment: q; }
.question::before, .question::after { position: absolute; left: 40%; font-size: 4pt; }
.question::before { content: "TOP" counter(q); top: 0; }
.question::after { content: "END" counter(q); bottom: 0; }
"""


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler is not installed")
def test_no_question_is_split_on_either_paper(page, tmp_path, monkeypatch):
    monkeypatch.setattr(balancing, "POOL", 2)
    shutil.copy(exams.__file__, tmp_path / "week_1.py")
    names = ["06-softmax", "week-1", "an-essay", "--private", tmp_path]
    assert lclib("exam", *names, "--versions", 1, "--out", tmp_path / "final") == 0
    page.goto((tmp_path / "final/A.html").as_uri())
    page.wait_for_selector(".lc-sketch .lc-points")
    page.add_style_tag(content=TAGS)
    questions = page.locator(".question")
    assert questions.evaluate_all("all => all.every(q => q.scrollHeight <= q.clientHeight + 2)")
    for size in ("A4", "Letter"):
        pdf = page.pdf(format=size)
        text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True)
        sheets, seen = text.stdout.decode().split("\f")[:-1], []
        for sheet in sheets:
            tops, ends = (sorted(re.findall(rf"{tag}(\d+)", sheet)) for tag in ("TOP", "END"))
            assert tops == ends and "Final · Version A" in sheet
            seen += tops
        assert len(seen) == questions.count() > len(sheets) > 3
