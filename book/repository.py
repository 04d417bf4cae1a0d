"""Point the launch and source buttons at the repository's real address, if it has one."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from lcteach.installing import repository

# Colab opens a file of the repository, and only the built notebooks know where to install lclib
# from. The workflow keeps them on this branch.
NOTEBOOKS = "notebooks"


def _set_buttons(app: Sphinx, config: Config) -> None:
    found = repository(Path(app.srcdir))
    url, branch = found or ("", "")
    launch = {"binderhub_url": "https://mybinder.org", "notebook_interface": "jupyterlab"}
    if url.startswith("https://github.com/"):
        launch["colab_url"] = "https://colab.research.google.com"
    config.html_theme_options |= {
        "repository_url": url,
        "repository_branch": branch,
        "use_repository_button": bool(found),
        "use_source_button": bool(found),
        "launch_buttons": launch if found else {},
    }


def _point_colab(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    branch = app.config.html_theme_options["repository_branch"]
    for group in context.get("header_buttons", []):
        for button in group.get("buttons", []):
            if button.get("text") == "Colab":
                button["url"] = button["url"].replace(f"/blob/{branch}/", f"/blob/{NOTEBOOKS}/")


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _set_buttons, priority=100)
    app.connect("html-page-context", _point_colab, priority=800)
