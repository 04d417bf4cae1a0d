"""Search that leads to a passage. It takes the place of Sphinx's own, which finds whole pages.

The build lists what can be found in `searchindex.js`, and `hits.js` searches it in the browser.
"""

import json
import shutil
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from book.search.passages import places_of
from lclib.bundling import fetching

HERE = Path(__file__).parent
PINS = HERE.parent / "web"
LICENCES = {"minisearch": "LICENSE.txt", "porter2": "LICENSE"}


def _add_folders(app: Sphinx, config: Config) -> None:
    config.templates_path = [str(HERE / "templates"), *config.templates_path]
    config.html_static_path = [*config.html_static_path, str(HERE / "static")]


def _switch_sphinx_off(app: Sphinx) -> None:
    app.builder.search = False  # type: ignore[attr-defined]


def _note_places(app: Sphinx, doctree: nodes.document) -> None:
    app.env.metadata[app.env.docname]["places"] = list(places_of(app.env.docname, doctree))


def _index(env: BuildEnvironment) -> Iterator[dict[str, Any]]:
    def address(page: str, anchor: str) -> str:
        return f"{page}.html#{anchor}"

    for page in sorted(env.found_docs):
        for place in env.metadata[page].get("places", []):
            slugs = [(to, env.metadata[to].get("myst_slugs", {}).get(s)) for to, s in place.taught]
            taught = [address(to, slug[1]) for to, slug in slugs if slug]
            fields = asdict(place) | {"address": address(page, place.anchor), "taught": taught}
            yield fields | {"page": env.titles[page].astext()}


def _write(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    index = json.dumps(list(_index(app.env)), ensure_ascii=False, separators=(",", ":"))
    Path(app.outdir, "searchindex.js").write_text(f"globalThis.lcPlaces = {index};", "utf-8")
    folder = Path(app.outdir, "_static", "search")
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(fetching.bundle(HERE / "hits.js", pins=PINS), folder / "hits.js")
    for name, file in LICENCES.items():
        shutil.copyfile(fetching.package(name, PINS) / file, folder / f"LICENSE-{name}.txt")
    yield "search", {}, "search.html"


def _drop_sphinx_scripts(app: Sphinx, error: Exception | None) -> None:
    for name in ("searchtools.js", "language_data.js"):
        Path(app.outdir, "_static", name).unlink(missing_ok=True)


def setup(app: Sphinx) -> None:
    app.add_css_file("search.css", priority=900)
    app.add_js_file("landing.js")
    app.connect("config-inited", _add_folders)
    app.connect("builder-inited", _switch_sphinx_off)
    app.connect("doctree-read", _note_places, priority=900)
    app.connect("html-collect-pages", _write)
    app.connect("build-finished", _drop_sphinx_scripts)
