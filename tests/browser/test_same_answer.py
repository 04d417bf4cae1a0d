"""The student's preview, the marking page and the feedback show one answer, and one comment."""

import shutil

import pytest
from classroom import grade, lclib, notebook, write_folder, written
from handouts import week
from playwright.sync_api import expect
from reader import download

from lclib.figures.pictures import png, to_rgba
from lcteach.reports import typeset

ANSWER = r"""## My proof
Not $\cancel{2x}$ but $\boxed{x^2}$, since \(w^\star = \arg\min_w E(w)\) and
\[\operatorname*{argmax}_{k} \mathbf{w}_k^\top x \in \mathbb{R}.\]
So
\begin{align}
\mathcal{L} &= \sum_i \left( \frac{a_i}{\sqrt{b}} \right)^2 \\
- \boldsymbol{\theta} &< \xcancel{1}
\end{align}

| $|x|$ | *value* |
| :-: | --: |
| $1$ | `a*b` |

$$a+b+c+d+e+f+g+h+i+j+k+l+m+n+o+p+q+r+s+t+u+v+w+x+y+z$$

- It costs $5 or $10.

> <b onclick="alert(1)">[a link](https://example.org)</b>
> $\href{https://example.org}{x}$ $\def\a{1}\a$
"""
COMMENT = r"""- 3: w*(1-e*l) but 2*e*l
> 1, as $\cancel{a} * b < c_1 * d$ and \(e\)
1. <b> costs \$2, \$3"""
PHOTO = {"name": "work.png", "mimeType": "image/png", "buffer": png(to_rgba([[0, 1], [1, 0]]))}

# The markup, where each part of each formula lies within it, and how each block is drawn.
LOOK = """async (root) => {
  root.style.cssText = "width: 600px; font-size: 16px; box-sizing: content-box";
  root.offsetWidth;
  await document.fonts.ready;
  const parts = [...root.querySelectorAll(".katex-html")].flatMap((formula) => {
    const origin = formula.firstElementChild.getBoundingClientRect();
    return [...formula.querySelectorAll("span, svg")].flatMap((part) => {
      const { x, y, width, height } = part.getBoundingClientRect();
      return width && height ? [x - origin.x, y - origin.y, width, height] : [];
    });
  });
  const traits = ["fontSize", "borderWidth", "padding", "margin", "textAlign"];
  const blocks = [...root.querySelectorAll("h2, table, th, td, blockquote, code, .lc-unset")]
    .map((block) => traits.map((trait) => getComputedStyle(block)[trait]));
  const html = root.innerHTML.replace(/<p><img [^>]*><\\/p>\\n/g, "");
  return { parts, rest: { html, blocks } };
}"""


def assert_alike(look, other):
    assert look["rest"] == other["rest"]
    assert look["parts"] and look["parts"] == pytest.approx(other["parts"], abs=0.1)


def test_all_three_agree(page, tmp_path):
    hw, out = tmp_path / "hw", tmp_path / "out"
    assert lclib("assign", "a-proof", "--private", week(tmp_path), "--out", hw) == 0
    page.goto((hw / "student/hw.html").as_uri())
    page.get_by_role("textbox").fill(f"    {ANSWER}")
    page.locator(".lc-writing input").set_input_files(PHOTO)
    preview = page.locator(".lc-preview .lc-prose")
    expect(page.locator(".lc-preview img")).to_be_visible()
    expect(preview.locator("svg line")).to_have_count(3)  # what is crossed out
    expect(preview.locator(".katex-display")).to_have_count(3)
    expect(preview.locator("td")).to_have_count(2)
    expect(preview.locator("a, b")).to_have_count(0)
    answer = preview.evaluate(LOOK)
    (handed_in := tmp_path / "in").mkdir()
    download(page, "Download to hand in", handed_in)

    grade(hw, handed_in, out, "--no-sandbox")
    page.goto((out / "marking.html").as_uri())
    assert_alike(page.locator("#answer .lc-prose").evaluate(LOOK), answer)
    expect(page.locator("#answer img")).to_have_js_property("naturalWidth", 2)
    page.fill("#points", "1")
    page.fill("#comment", COMMENT)
    expect(page.locator("#preview")).to_contain_text("- 3: w*(1-e*l) but 2*e*l > 1, as")
    expect(page.locator("#preview .katex")).to_have_count(2)
    comment = page.locator("#preview").evaluate(LOOK)
    with page.expect_download() as saved:
        page.keyboard.press("Control+s")

    grade(
        hw,
        handed_in,
        out,
        "--no-sandbox",
        "--marks",
        shutil.copy(saved.value.path(), tmp_path / "marks.csv"),
    )
    (tmp_path / "alone").mkdir()
    page.goto(shutil.copy(out / "feedback/hw.html", tmp_path / "alone/hw.html").as_uri())
    expect(page.locator("script")).to_have_count(0)
    expect(page.locator("img")).to_have_js_property("naturalWidth", 2)
    page.set_viewport_size({"width": 375, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert page.locator(".katex-display").last.evaluate("e => e.scrollWidth <= e.clientWidth + 2")
    assert_alike(page.locator(".lc-prose:not(.comment)").evaluate(LOOK), answer)
    assert_alike(page.locator(".comment").evaluate(LOOK), comment)


def test_jupyter_shows_a_comment_as_the_marker_saw_it(page, lab, tmp_path):
    cell = written("a") | {"source": typeset.comment_in_notebook(COMMENT)}
    kernel = {"name": "python3", "display_name": "Python 3"}
    content = notebook(cell, kernelspec=kernel)
    lab.run(page, write_folder(tmp_path, {"a.ipynb": content}) / "a.ipynb")
    shown = page.locator(".jp-RenderedMarkdown")
    expect(shown.locator("mjx-container")).to_have_count(2)
    lines = shown.inner_text().splitlines()
    assert lines[0] == "- 3: w*(1-e*l) but 2*e*l" and lines[1].startswith("> 1, as")
    assert lines[-1] == "1. <b> costs $2, $3"
