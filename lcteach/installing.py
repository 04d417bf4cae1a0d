"""Where this copy of lclib can be installed from, and the notebook cell that installs it."""

import json
import os
import re
import shutil
import subprocess
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from urllib.parse import quote, urlsplit
from urllib.request import url2pathname

# Only the host and the path are kept, so that a token in the remote never reaches a page.
REMOTE = re.compile(
    r"(?:\w+://)?(?:[^/]*@)?(github\.com|gitlab\.com)(?::\d+)?[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?"
)

# The name lclib on PyPI is not ours, so the cell installs only from an address.
SETUP = """\
# Set-up: install lclib, the book's package, if this Python lacks it
import importlib.util

LCLIB_SOURCE = {source}

if not importlib.util.find_spec("lclib"):
    import site
    import subprocess
    import sys

    if not LCLIB_SOURCE:
        raise ImportError(
            "This notebook needs lclib. Get the book's folder or wheel (from your "
            "instructor, if you have one), put its path or URL in LCLIB_SOURCE above, "
            "and run this cell again. PyPI's package of that name is not the book's."
        )
    pip = [sys.executable, "-m", "pip", "install", "--quiet", LCLIB_SOURCE]
    if (done := subprocess.run(pip, capture_output=True, text=True)).returncode:
        raise ImportError(f"Could not install {{LCLIB_SOURCE}}:\\n{{done.stderr}}")
    site.addsitedir(site.getusersitepackages())
    importlib.invalidate_caches()
    print("Installed lclib. If no pictures show, save and reload this page once.")"""


def setup_code(source: str) -> str:
    """The first code cell of a chapter or a handout. With no source, it says what to do."""
    return SETUP.format(source=json.dumps(source))


def repository(root: Path) -> tuple[str, str] | None:
    """The web address and the branch of the repository at `root`, on GitHub or GitLab."""
    if name := os.environ.get("GITHUB_REPOSITORY"):
        return f"https://github.com/{name}", os.environ.get("GITHUB_REF_NAME", "main")
    remote = REMOTE.fullmatch(_git(root, "remote", "get-url", "origin"))
    if not remote:
        return None
    return f"https://{remote[1]}/{remote[2]}", _git(root, "branch", "--show-current") or "main"


def source_of(root: Path) -> str:
    """What pip can install for the checkout at `root`: LCLIB_SOURCE, its repository, or ""."""
    found = repository(root)
    return os.environ.get("LCLIB_SOURCE") or (_archive(*found) if found else "")


def installed_source() -> str:
    """The same for the lclib that is running, by the note that pip kept of where it came from."""
    try:
        note = json.loads(distribution("lclib").read_text("direct_url.json") or "{}")
    except PackageNotFoundError:
        note = {}
    url = urlsplit(note.get("url", ""))
    if os.environ.get("LCLIB_SOURCE") or url.scheme in ("", "file"):
        return source_of(Path(url2pathname(url.path)) if url.path else Path(__file__).parents[1])
    public = url._replace(netloc=url.netloc.rpartition("@")[2], query="").geturl()
    if "vcs_info" not in note:
        return public
    commit, remote = note["vcs_info"]["commit_id"], REMOTE.fullmatch(public)
    return (
        _archive(f"https://{remote[1]}/{remote[2]}", commit) if remote else f"git+{public}@{commit}"
    )


def _archive(url: str, branch: str) -> str:
    """A zip, which pip can install without git."""
    if url.startswith("https://gitlab.com/"):
        return f"{url}/-/archive/{quote(branch)}/lclib.zip"
    return f"{url}/archive/{quote(branch)}.zip"


def _git(root: Path, *arguments: str) -> str:
    if not (shutil.which("git") and (root / ".git").exists()):
        return ""
    done = subprocess.run(["git", *arguments], cwd=root, capture_output=True, text=True)
    return done.stdout.strip()
