"""Turn slides, and what they borrow from their chapter, into the HTML of a deck."""

import ast
import json
import re
import textwrap
from collections.abc import Callable
from html import escape
from pathlib import Path

import jinja2
import pygments
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from book.slides import borrowing, outline, sections
from book.slides.borrowing import Chapter
from book.slides.outline import Block, DeckError, Slide

TEMPLATE = Path(__file__).with_name("deck.html")
END_THENS = "</div><!-- thens -->"
LOOKS = ("no-numbers", "no-table", "no-sentence", "tall")
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
MARKDOWN.use(
    dollarmath_plugin,
    double_inline=True,
    renderer=lambda tex, how: (r"\[{}\]" if how["display_mode"] else r"\({}\)").format(escape(tex)),
)


def deck_html(page: str, book: str, slides: list[Slide], chapter: Chapter) -> str:
    """The deck of a page such as `chapters/03-svm`. Each faulty slide raises a `DeckError`."""
    explorers: dict[str, str] = {}
    composed, own, errors = [], [], []
    for slide in slides:
        try:
            composed.append(Composed(slide, chapter, explorers))
            own.append(sections.own_anchor(slide, chapter))
        except DeckError as error:
            errors.append(error)
    if errors:
        raise ExceptionGroup(f"the deck of {page} has faults", errors)
    number, _, title = chapter.title.rpartition(". ")
    template = jinja2.Template(TEMPLATE.read_text(encoding="utf-8"), autoescape=True)
    return template.render(
        page=page,
        book=book,
        number=number,
        title=title,
        slides=composed,
        anchors=sections.for_every_slide(slides, own),
        explorers=explorers,
    )


class Composed:
    """A slide as HTML: its `title`, `notes`, and `rows` of columns.

    `explorers` gathers each explorer of the deck once, however many slides show it.
    """

    def __init__(self, slide: Slide, chapter: Chapter, explorers: dict[str, str]) -> None:
        self.kind, self.chapter, self.explorers = slide.kind, chapter, explorers
        self.line = slide.where.rpartition(":")[2]
        self.clicks = 0
        self.title = self.inline(slide.title, slide.where)
        self.notes = self.markdown(slide.notes, slide.where)
        self.rows = [[""]]
        makers: dict[str, Callable[[Block], str]] = {
            "text": self.text,
            "derive": self.derivation,
            "draw": self.drawing,
            "@figure": self.figure,
            "@explorer": self.explorer,
            "@picture": self.explorer,
            "@widget": self.widget,
            "@code": self.code,
            "@output": self.output,
            "@table": lambda block: chapter.html(block.words[0], "table", block.where),
            "@quiz": self.question,
        }
        paused = ""
        for block in slide.blocks:
            if block.kind == outline.PAUSE:
                paused = self.click()
            elif block.kind == outline.NEXT_COLUMN:
                self.rows[-1].append("")
            elif block.kind == outline.NEXT_ROW:
                self.rows.append([""])
            elif block.kind == "@then":
                column = self.rows[-1][-1]
                joins = column.endswith(END_THENS)
                start = column.removesuffix(END_THENS) if joins else column + '<div class="thens">'
                self.rows[-1][-1] = start + self.then(block) + END_THENS
            elif block.kind in makers:
                html = makers[block.kind](block)
                if block.kind.startswith("@") and block.text:
                    html += f'<p class="caption">{self.inline(block.text, block.where)}</p>'
                self.rows[-1][-1] += f"<div data-block {paused}>{html}</div>"
            elif block.kind != "@section":
                known = ", ".join([*(k for k in makers if k.startswith("@")), "@then", "@section"])
                raise DeckError(block.where, f"there is no {block.kind}. There are: {known}")

    def click(self, classes: str = "") -> str:
        """The attributes of something that the next click reveals."""
        self.clicks += 1
        return f'class="fragment {classes}" data-fragment-index="{self.clicks}"'

    def filled(self, text: str, where: str, in_maths: bool = False) -> str:
        """The text with each `=CELL expression` replaced by its value."""

        def value(match: re.Match[str]) -> str:
            cell = self.chapter.answer(borrowing.value_request(match), where)
            written = re.sub(r"(?<!\w)-(?=\d)", "−", self.chapter.printed(cell, where))
            dollars = len(re.findall(r"(?<!\\)\$\$?", text[: match.start()]))
            if in_maths or dollars % 2:
                return _as_tex(written)
            return re.sub(r"([\\`*_\[\]|$<&])", r"\\\1", written)

        filled = borrowing.VALUE.sub(value, text)
        if "`=" in filled:
            raise DeckError(where, "write a value as `=CELL expression`, or `=CELL expression:.2f`")
        return filled

    def inline(self, text: str, where: str) -> str:
        return _checked(MARKDOWN.renderInline(self.filled(text, where)), where)

    def markdown(self, text: str, where: str) -> str:
        return _checked(MARKDOWN.render(self.filled(text.strip(), where)), where)

    def text(self, block: Block) -> str:
        tokens = MARKDOWN.parse(self.filled(block.text, block.where))
        for token in tokens:
            if token.type == "list_item_open" and token.markup == "+":
                self.clicks += 1
                token.attrs |= {"class": "fragment", "data-fragment-index": self.clicks}
        return _checked(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}), block.where)

    def derivation(self, block: Block) -> str:
        """One line a click, lined up at its `&`, with its reason beside it."""
        rows: list[str] = []
        for line in filter(str.strip, block.text.splitlines()):
            formula, reason = outline.split_remark(line)
            left, right = _sides(self.filled(formula, block.where, in_maths=True))
            sides = "".join(
                rf'<span class="math">\(\displaystyle {escape(side)}\)</span>'
                for side in (left, right)
            )
            reason = f'<span class="reason">{self.inline(reason, block.where)}</span>'
            rows.append(f"<div {self.click() if rows else ''}>{sides}{reason}</div>")
        return f'<div class="derivation">{"".join(rows)}</div>'

    def drawing(self, block: Block) -> str:
        cell = self.chapter.answer(borrowing.drawing_request(block), block.where)
        if not self.chapter.shown(cell):
            raise DeckError(block.where, "a drawing ends with figures.show(alt)")
        return self.figure(Block("@figure", block.where, [cell]))

    def figure(self, block: Block) -> str:
        html = self.chapter.html(block.words[0], "figure", block.where)
        # A figure may be on two slides, and a clipping path on a hidden one would clip nothing.
        mark = "line" + block.where.rpartition(":")[2]
        html = re.sub(r'( id="|url\(#|href="#)', rf"\1{mark}-", html)
        panels = re.findall(r"<svg .*?</svg>", html, flags=re.S)
        row = ""
        for i in _panels(block, block.words[1:], len(panels)):
            width, height = re.findall(r'viewBox="0 0 (\S+) (\S+)"', panels[i])[0]
            style = f'style="flex:{float(width) / float(height):.3f};stroke-linejoin:round"'
            row += re.sub(r'style="[^"]*"', style, panels[i], count=1)
        label = re.findall(r'aria-label="[^"]*"', html)[0]
        return f'<div class="figure"><div role="img" {label}>{row}</div></div>'

    def explorer(self, block: Block) -> str:
        reference, *words = block.words
        html = self.explorers[reference] = self.chapter.html(reference, "explorer", block.where)
        count = max(len(scene["panels"]) for scene in borrowing.explorer_data(html)["scenes"])
        chosen = _panels(block, [w for w in words if "=" not in w and w not in LOOKS], count)
        classes = [block.kind[1:], *(word for word in words if word in LOOKS)]
        states = json.dumps(borrowing.states(html, block))
        return (
            f'<div class="lc-screen {" ".join(classes)}" data-prevent-swipe data-stepped '
            f'data-explorer="{escape(reference)}" data-states="{states}" '
            f'data-panels="{chosen}"></div>'
        )

    def widget(self, block: Block) -> str:
        reference = block.words[0]
        self.explorers[reference] = self.chapter.html(reference, "widget", block.where)
        return f'<div class="widget" data-prevent-swipe data-explorer="{escape(reference)}"></div>'

    def code(self, block: Block) -> str:
        source = self.chapter.cell(block.words[0], block.where).source
        definitions = {}
        if len(block.words) == 2:
            for node in ast.walk(ast.parse(re.sub(r"(?m)^[%!]", "#", source))):
                if isinstance(node, ast.FunctionDef | ast.ClassDef):
                    definitions[node.name] = source.splitlines()[node.lineno - 1 : node.end_lineno]
        lines = definitions.get(block.words[-1]) or _excerpt(source, block)
        plain = textwrap.dedent("\n".join(lines))
        coloured = pygments.highlight(plain, PythonLexer(), HtmlFormatter(nowrap=True))
        return _listing("code", plain.splitlines(), coloured.splitlines(), block)

    def output(self, block: Block) -> str:
        lines = _excerpt(self.chapter.printed(block.words[0], block.where), block)
        return _listing("output", lines, list(map(escape, lines)), block)

    def then(self, block: Block) -> str:
        """A click that moves the explorer, or the light on the code, above it."""
        play = "data-play" if "play" in block.words else ""
        return f"<p {self.click('then')} {play}>{self.inline(block.text, block.where)}</p>"

    def question(self, block: Block) -> str:
        """The choices to vote on, and then the answer. Why the others are wrong joins the notes."""
        questions = {" ".join(q.select("p")[0].text.split()): q for q in self.chapter.questions()}
        found = [q for text, q in questions.items() if " ".join(block.words) in text]
        if len(found) != 1:
            listed = "".join(f"\n    {text}" for text in questions)
            raise DeckError(block.where, f"these words must be in exactly one of:{listed}")
        number = found[0].select(".lc-question-number")[0]
        asked = "".join(map(str, number.find_next_siblings()))
        choices = answer = ""
        for choice in found[0].select(".lc-choice"):
            label, why = choice.select("label")[0], choice.select(".lc-why")[0]
            letter = label.select("strong")[0].extract().text
            why.select("strong")[0].extract()
            right = "lc-right" in choice["class"]
            choices += f"<li {'data-right' * right}><span>{label.decode_contents()}</span></li>"
            self.notes += f"<p><b>{letter} {'✓' if right else '✗'}</b> {why.decode_contents()}</p>"
            if right:
                answer = f"<b>{letter}</b> {why.decode_contents()}"
        return (
            f'<div class="question">{asked}</div><ol>{choices}</ol>'
            f"<p {self.click('answer')}>{answer}</p>"
        )


def _as_tex(written: str) -> str:
    """−1,000, 5% and 2×10⁻⁶ for a formula."""
    digits = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
    tex = re.sub("[⁻⁰¹²³⁴-⁹]+", lambda power: f"^{{{power[0].translate(digits)}}}", written)
    tex = re.sub(r",(?=\d)", "{,}", tex)
    return tex.replace("%", r"\%").replace("−", "-").replace("×", r"\times ")


def _checked(html: str, where: str) -> str:
    if "$" in html:
        raise DeckError(where, "a $ has no partner")
    bound = r'<span style="white-space:nowrap">\g<0></span>'
    return re.sub(r'<span class="math inline">[^<]*</span>[.,;:?!]', bound, html)


def _sides(formula: str) -> tuple[str, str]:
    """A formula to the left and right of its first `&` that is not in a matrix or the like."""
    for mark in re.finditer(r"(?<!\\)&", formula):
        left = formula[: mark.start()]
        if left.count(r"\begin") == left.count(r"\end"):
            return left, "{}" + formula[mark.end() :]
    return "", formula


def _panels(block: Block, words: list[str], count: int) -> list[int]:
    """The panels that the words choose, counted from 0; all of them if there is no word."""
    if unknown := [word for word in words if word not in [str(i + 1) for i in range(count)]]:
        raise DeckError(block.where, f"{unknown[0]!r} is not a panel's number, 1 to {count}")
    return [int(word) - 1 for word in words] or list(range(count))


def _excerpt(text: str, block: Block) -> list[str]:
    """All the lines; the first that has the directive's words; or from there to the next words."""
    lines = text.splitlines()
    if len(block.words) == 1:
        return lines
    first = _having(lines, block.words[1], block.where)[0]
    return lines[first : first + _having(lines[first:], block.words[-1], block.where)[0] + 1]


def _having(lines: list[str], words: str, where: str) -> list[int]:
    if found := [i for i, line in enumerate(lines) if words in line]:
        return found
    raise DeckError(where, f"no line has {words!r}")


def _listing(kind: str, lines: list[str], marked: list[str], block: Block) -> str:
    """Lines of code or output, and those that each `@then` lights."""
    clicks: list[list[str]] = [[] for _ in lines]
    for click, then in enumerate(block.thens, 1):
        for i in {i for words in then.words for i in _having(lines, words, then.where)}:
            clicks[i].append(str(click))
    lit = [f' data-lit="{" ".join(its)}"' if its else "" for its in clicks]
    size = f"--columns:{max(map(len, lines))};--lines:{len(lines)}"
    body = "".join(f'<span class="line"{by}>{line or " "}</span>' for line, by in zip(marked, lit))
    return f'<pre class="{kind}" style="{size}" data-stepped>{body}</pre>'
