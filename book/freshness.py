"""Never leave a stale page, and run no notebook for a change of style.

When code or data changes, every notebook runs again. When a style sheet, a template or a page's
own script changes, the pages are only written again.
"""

import hashlib
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import CONFIG_OK

import lclib

LCLIB = Path(lclib.__file__).parent
SHEET = re.compile(r'(<style data-sheet="([\w/.-]+)">).*?(?=</style>)', re.DOTALL)


def restyled(html: str) -> str:
    """The widgets and quizzes in some HTML, with today's style sheets in place of their own."""
    return SHEET.sub(lambda old: old[1] + (LCLIB / old[2]).read_text(encoding="utf-8"), html)


def _is_looks(path: Path) -> bool:
    """Whether no cell's output depends on it. A widget's output holds its committed bundle."""
    return path.suffix in (".css", ".html", ".js", ".svg") and not path.match("*.bundle.js")


def _digest(paths: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(p.name.encode() + p.read_bytes() for p in paths)).hexdigest()


def _note_inputs(app: Sphinx, config: Config) -> None:
    found = [*LCLIB.rglob("*"), *Path(__file__).parent.rglob("*")]
    found += Path(app.srcdir, "chapters").glob("*.json")
    files = [path for path in sorted(found) if path.is_file() and "__pycache__" not in path.parts]
    config.book_inputs = _digest(path for path in files if not _is_looks(path))
    config.book_looks = _digest(filter(_is_looks, files))


def _clear_old_site(app: Sphinx) -> None:
    """Start afresh when a setting changed, or files of the old edition would stay in the site."""
    if app.env.config_status != CONFIG_OK and Path(app.outdir, ".buildinfo").exists():
        shutil.rmtree(app.outdir)
        Path(app.outdir).mkdir()


def _drop_removed(
    app: Sphinx, env: Any, added: set[str], changed: set[str], removed: set[str]
) -> list[str]:
    """Sphinx would leave a deleted chapter in the site, with links that lead nowhere."""
    for page in removed:
        Path(app.outdir, f"{page}.html").unlink(missing_ok=True)
    return []


def _restyle(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    if "body" in context:
        context["body"] = restyled(context["body"])


def setup(app: Sphinx) -> None:
    app.add_config_value("book_inputs", "", "env")  # a new value makes Sphinx read all pages
    app.add_config_value("book_looks", "", "html")  # and this one, write them
    app.connect("config-inited", _note_inputs)
    app.connect("builder-inited", _clear_old_site, priority=0)
    app.connect("env-get-outdated", _drop_removed)
    app.connect("html-page-context", _restyle)
