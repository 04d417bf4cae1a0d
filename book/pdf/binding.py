"""Bind the pages of a built site into one HTML document, in the order of its contents."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urldefrag, urljoin

import jinja2
from bs4 import BeautifulSoup, Tag

from book.course import name_of

HERE = Path(__file__).parent
NUMBER = re.compile(r"(?:Exercise|Solution) (\d+\.\d+)")


@dataclass
class Entry:
    """A line of the contents. Level 0 is a part, 1 a page of the site, and 2 a section."""

    level: int
    anchor: str
    text: str
    html: str


@dataclass
class Leaf:
    """A page of the site. Each of its ids gets its `name` in front."""

    address: str
    page: str  # as in _toc.yml
    part: str  # the caption of the part that it opens, if it opens one
    soup: BeautifulSoup

    def __post_init__(self) -> None:
        self.name = "p-" + re.sub(r"\W", "-", name_of(self.page))
        self.article = self.soup.select("article.bd-article")[0]


def bound(site: Path, font: Path) -> tuple[str, str, list[Entry]]:
    """The document, its title and its contents. `font` is the style sheet of its typeface."""
    leaves = _leaves(site)
    for leaf in leaves:
        for unwanted in leaf.article.select(".headerlink, .lc-deck, .toctree-wrapper"):
            unwanted.decompose()
        for node in leaf.article.select("[id]:not(svg *)"):
            node["id"] = f"{leaf.name}--{node['id']}"
    anchors = {leaf.name for leaf in leaves}
    anchors |= {str(node["id"]) for leaf in leaves for node in leaf.article.select("[id]")}
    for leaf in leaves:
        _relink(leaf, {each.address: each.name for each in leaves}, anchors)
    _send_solutions_to_the_back(leaves)

    first, contents = leaves[0], [entry for leaf in leaves for entry in _entries(leaf)]
    answers = [(leaf, found) for leaf in leaves if (found := _quiz_answers(leaf))]
    if answers:
        contents.append(Entry(1, "quiz-answers", *["Answers to the quizzes"] * 2))
    sheets = [(leaf, link) for leaf in leaves for link in leaf.soup.select("link[rel=stylesheet]")]
    title = first.soup.select(".navbar-brand")[0].text.strip()
    template = jinja2.Template((HERE / "book.html").read_text(encoding="utf-8"), autoescape=True)
    html = template.render(
        title=title,
        credits=[node.text.strip() for node in first.soup.select(".footer-item")],
        sheets=dict.fromkeys(urljoin(leaf.address, str(link["href"])) for leaf, link in sheets),
        own_sheets=[font.as_uri(), (HERE / "pdf.css").as_uri()],
        static=(site / "_static").as_uri(),
        contents=contents,
        leaves=leaves,
        answers=answers,
    )
    return html, title, contents


def _leaves(site: Path) -> list[Leaf]:
    def read(path: Path) -> BeautifulSoup:
        return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")

    def leaf(path: Path, part: str) -> Leaf:
        page = path.relative_to(site).with_suffix("").as_posix()
        return Leaf(path.as_uri(), page, part, read(path))

    home = site / "index.html"
    if redirect := read(home).select_one("meta[http-equiv=Refresh i]"):
        home = site / str(redirect["content"]).partition("url=")[2]
    leaves, part = [leaf(home, "")], ""
    for node in leaves[0].soup.select("nav.bd-docs-nav :is(.caption-text, a.internal)"):
        if node.name != "a":
            part = node.text
        elif node["href"] != "#":
            path = (home.parent / unquote(str(node["href"]))).resolve()
            leaves.append(leaf(path, part))
            part = ""
    return leaves


def _relink(leaf: Leaf, names: dict[str, str], anchors: set[str]) -> None:
    """Links within the book lead to its own pages. Those to other files of the site become text."""
    for image in leaf.article.select("img[src]"):
        image["src"] = urljoin(leaf.address, str(image["src"]))
    for link in leaf.article.select("a[href]"):
        address, fragment = urldefrag(urljoin(leaf.address, str(link["href"])))
        if name := names.get(address):
            anchor = f"{name}--{unquote(fragment)}"
            link["href"] = "#" + (anchor if anchor in anchors else name)
        elif address.startswith("file:"):
            link.decompose() if link.select(".viewcode-link") else link.unwrap()


def _send_solutions_to_the_back(leaves: list[Leaf]) -> None:
    """An exercise gives the page of its solution, and the solution that of its exercise."""
    sections: dict[str, list[Tag]] = {}
    for leaf in leaves:
        for fold in leaf.article.select("details.lc-solution"):
            section = fold.find_parent("section")
            assert section, "a page's text is all in sections"
            if leaf.name == "p-solutions":
                for statement in fold.find_previous_siblings()[::-1]:
                    if not re.fullmatch(r"h\d|span", statement.name):
                        statement.decompose()
                fold.select("summary")[0].decompose()
                fold.unwrap()
            else:
                fold.decompose()
            if number := NUMBER.match(section.select("h1, h2, h3, h4")[0].text):
                sections.setdefault(number[1], []).append(section)
    for asked, solved in (pair for pair in sections.values() if len(pair) == 2):
        for here, there, words in [(asked, solved, "Solution"), (solved, asked, "Exercise")]:
            for repeated in here.select(f'p:has(> a:only-child[href="#{there["id"]}"])'):
                repeated.decompose()
            link = f'<a href="#{there["id"]}">{words} on page <span data-page></span></a>'
            here.append(BeautifulSoup(f'<p class="lc-turn">{link}</p>', "html.parser"))


def _entries(leaf: Leaf) -> list[Entry]:
    entries = [Entry(0, leaf.name, leaf.part, "")] if leaf.part else []
    for heading in leaf.article.select("h1, section[id] > h2"):
        level, section = int(heading.name[1]), heading.find_parent("section")
        anchor = str(section["id"]) if section and level == 2 else leaf.name
        text = re.sub(r"\\[()]|\\math\w+|[\\{}]", "", heading.text)
        entries.append(Entry(level, anchor, text, heading.decode_contents()))
    return entries


def _quiz_answers(leaf: Leaf) -> list[str]:
    """The letter of each question's right choice, and why it is right."""
    answers = []
    for choice in leaf.article.select(".lc-quiz .lc-right"):
        why = choice.select(".lc-why")[0].extract()
        why.select("strong")[0].decompose()
        answers.append(f"{choice.select('label strong')[0]}{why.decode_contents()}")
    for quiz in leaf.article.select(".lc-quiz"):
        link = f'<a href="#answers-{leaf.name}">Answers on page <span data-page></span></a>'
        quiz.append(BeautifulSoup(f'<p class="lc-turn">{link}</p>', "html.parser"))
    return answers
