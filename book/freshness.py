"""Never leave a stale page: when lclib or the build changes, every notebook runs again."""

import hashlib
import shutil
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import CONFIG_OK

import lclib


def fingerprint(*folders: Path) -> str:
    """A digest of the names and contents of all the files under the folders."""
    digest = hashlib.sha256()
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()


def _note_inputs(app: Sphinx, config: Config) -> None:
    chapters = Path(app.srcdir, "chapters")
    data = "".join(path.read_text(encoding="utf-8") for path in sorted(chapters.glob("*.json")))
    config.book_inputs = fingerprint(Path(lclib.__file__).parent, Path(__file__).parent) + data


def _clear_old_site(app: Sphinx) -> None:
    """Start afresh when a setting changed, or files of the old edition would stay in the site."""
    if app.env.config_status != CONFIG_OK and Path(app.outdir, ".buildinfo").exists():
        shutil.rmtree(app.outdir)
        Path(app.outdir).mkdir()


def setup(app: Sphinx) -> None:
    app.add_config_value("book_inputs", "", "env")  # "env": a new value makes Sphinx read all pages
    app.connect("config-inited", _note_inputs)
    app.connect("builder-inited", _clear_old_site, priority=0)
