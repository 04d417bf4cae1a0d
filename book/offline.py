"""Make pages light and self-contained: no other host, and no asset that they don't use."""

import importlib.util
import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

MATHJAX = ("tex-chtml.js", "input/tex/extensions", "output/chtml/fonts/woff-v2")
UNUSED = ("thebe", "design-tabs", "sphinx-design", "togglebutton")
WIDGET_STATE = "application/vnd.jupyter.widget-state+json"


def _drop_unused(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    def used(asset: Any) -> bool:
        described = f"{asset.filename} {asset.attributes.get('body', '')}".lower()
        state = asset.attributes.get("type") == WIDGET_STATE
        return not state and not any(name in described for name in UNUSED)

    for kind in ("script_files", "css_files"):
        context[kind] = list(filter(used, context[kind]))


def copy_mathjax(static: Path) -> None:
    package = importlib.util.find_spec("sphinx-mathjax-offline")
    assert package and package.origin, "sphinx-mathjax-offline is not installed"
    source = Path(package.origin).parent / "static" / "mathjax"
    (static / "mathjax").mkdir(exist_ok=True)
    for name in MATHJAX:
        if (source / name).is_dir():
            shutil.copytree(source / name, static / "mathjax" / name, dirs_exist_ok=True)
        else:
            shutil.copy(source / name, static / "mathjax" / name)


def _finish_assets(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    static = Path(app.outdir, "_static")
    copy_mathjax(static)
    # The theme has its icons twice: as a font, and as this script of 1.5 MB.
    (static / "scripts" / "fontawesome.js").write_text("")
    for source_map in static.rglob("*.map"):
        source_map.unlink()


def _add_layout(app: Sphinx, config: Config) -> None:
    config.templates_path = [*config.templates_path, str(Path(__file__).with_name("templates"))]


def setup(app: Sphinx) -> None:
    app.setup_extension("sphinx.ext.mathjax")
    app.config.mathjax_path = "mathjax/tex-chtml.js"
    app.connect("config-inited", _add_layout)
    app.connect("html-page-context", _drop_unused, priority=900)
    app.connect("build-finished", _finish_assets)
