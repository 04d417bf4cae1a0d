"""The renderer of answers and comments, as the reports run it."""

import html
import re

import pytest

from lcteach import CourseError
from lcteach.reports import typeset

# It passes the renderer's own limits, and then asks KaTeX for a thousand million columns.
ENDLESS = "$$\\begin{alignedat%\n}{999999999}a\\end{alignedat}$$"


@pytest.fixture
def afresh():
    """The test starts a Deno of its own."""
    typeset._set.cache_clear()
    typeset._renderer.cache_clear()


def formulas(page):
    """Each formula that was set, with `$$` before a displayed one."""
    assert "lc-unset" not in page
    found = re.findall(r'<math [^>]*?( display="block")?>.*?x-tex">(.*?)</annotation>', page, re.S)
    return ["$$" * bool(block) + " ".join(html.unescape(tex).split()) for block, tex in found]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (r"So $ a*b*c $ and \(x_1\), or $y_1$$z$.", ["a*b*c", "x_1", "y_1", "z"]),
        (r"So $$a$$ and \[b\]. Then \\(c\\) and \\[d\\]", ["$$a", "$$b", "c", "$$d"]),
        ("$$a$$ (why)\n\nand $b$", ["$$a", "b"]),
        ("So\n$$\na\n=\n\n- b\n$$.", ["$$a = - b"]),
        ("\\[\na \\\\[2pt] f(b)\n\\]", [r"$$a \\[2pt] f(b)"]),
        ("So\n\\begin{align*}\na\n+ b\n\\end{align*}", [r"$$\begin{align*} a + b \end{align*}"]),
        (r"$\begin{align}a\end{align}$", [r"$$\begin{align}a\end{align}"]),
        (r"\begin{eqnarray}a&=&b\end{eqnarray}", [r"$$\begin{darray}{rcl}a&=&b\end{darray}"]),
        (r"\begin{alignat}{2}a\end{alignat}", [r"$$\begin{alignat}{2}a\end{alignat}"]),
        (r"$\require{cancel}\mbox{that}\label{a}$", [r"\require{cancel}\mbox{that}\label{a}"]),
        ("> $$\n> a\n> $$", ["$$a"]),
        ("| $|x|$ | b |\n| - | - |\n| 1 | $\\|w\\|$ |", ["|x|", r"\|w\|"]),
        ("1. a\n\n   $$\n   b\n   $$", ["$$b"]),
        (r"It costs $5 or $10, and \$x\$.", []),
        ("One $\n\nand another $ sign", []),
        ("`$a` and `$b$`\n```\n$c$\n\n```\n$d$", ["d"]),
    ],
)
def test_where_maths_stands(text, wanted):
    assert formulas(typeset.answer(text)) == wanted


def test_maths_in_indented_code_stays_as_typed():
    assert "<code>a = $b &lt; c$\n</code>" in typeset.answer("So\n\n    a = $b < c$")


@pytest.mark.parametrize("setting", [typeset.answer, typeset.line, typeset.comment])
@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <b onclick=alert(1)>",
        r"$\text{<script>alert(1)</script>}$ $$\text{&#x3C;script&#x3E;}$$ $\frac{<b>$",
        r"$\href{javascript:alert(1)}{x} \htmlStyle{position:fixed}{x} \includegraphics{a}$",
        r'$\color{"a}x$',
        "[a](javascript:alert(1)) <https://example.org> ![](https://example.org/a.png)",
        '![$"><b>$]($"><b>$)\n```$"><b>$\n```',
        "\ufdd07\ufdd1 &#xFDD0;7&#xFDD1; $x$ \ud800",
        r"$\message{a} \errmessage{b} \show\c$",
    ],
)
def test_a_students_html_and_links_stay_text(setting, text):
    page = setting(text)
    tags = set(re.findall(r"<(\w+)", page))
    assert {tag for tag in tags if tag[0] != "m"} <= {
        *("div", "p", "span", "em", "pre", "code", "semantics", "annotation")
    }
    assert not re.search(r"<[^>]* (href|src|on\w+)=|style=\"[^\"]*fixed", page)
    assert not re.search("[\ufdd0\ufdd1]", page)  # which would be left if the renderer gave out


@pytest.mark.parametrize(
    "text",
    [
        r"$\def\a#1{\a{#1#1}}\a x$",
        r"$\newcommand{\a}[1]{\a{#1#1}}\a x$",
        r"\begin{alignat}{999999999}a\end{alignat}",
        f"${'x+' * 2501}$",
        "$x$ " * 12_000,
        "*a* " * 13_000,
    ],
    ids=["def", "newcommand", "columns", "a long formula", "much maths", "a long text"],
)
def test_what_is_too_much_is_shown_as_typed(text):
    assert f">{text.strip()}</" in typeset.answer(text)


def test_a_text_that_stalls_the_renderer_costs_only_itself(monkeypatch, afresh):
    with monkeypatch.context() as patch:
        patch.setattr(typeset, "SECONDS", 0.2)
        assert typeset.answer(ENDLESS) is None
    assert formulas(typeset.answer("$next$")) == ["next"]


def test_it_needs_no_cache_and_no_network(monkeypatch, tmp_path, afresh):
    for name in ("LCLIB_CACHE", "HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    assert formulas(typeset.answer("$x$")) == ["x"]
    assert not list(tmp_path.iterdir())


def test_a_renderer_that_does_not_start_is_an_error(monkeypatch, tmp_path, afresh):
    monkeypatch.setattr(typeset, "SCRIPT", tmp_path / "absent.js")
    with pytest.raises(CourseError, match=r"did not start.*absent\.js"):
        typeset.line("a")
