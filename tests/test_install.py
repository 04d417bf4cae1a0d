"""lclib as pip installs it, used away from the checkout, and the cell that installs it."""

import json
import os
import shutil
import site
import subprocess
import sys
import venv
import zipfile
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest

from lcteach import installing

ROOT = Path(__file__).parents[1]
PACKAGES = ("lclib", "lcteach")
RUN_CHAPTER = """
import json, sys
for cell in json.load(open(sys.argv[1], encoding="utf-8"))["cells"]:
    if cell["cell_type"] == "code":
        exec("".join(cell["source"]).replace('SOURCE = ""', f"SOURCE = {sys.argv[2]!r}"))
import lclib
assert lclib.__file__.startswith(sys.prefix) and len(lclib.datasets.mnist()[1].y) == 10_000
"""


def files(folder):
    paths = (path for name in PACKAGES for path in (folder / name).rglob("*") if path.is_file())
    return {
        path.relative_to(folder).as_posix() for path in paths if "__pycache__" not in path.parts
    }


@pytest.mark.slow
def test_a_downloaded_chapter_installs_a_whole_wheel_and_runs(tmp_path):
    source = tmp_path / "source"
    for name in PACKAGES:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    options = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "-w", tmp_path]
    subprocess.run([sys.executable, "-m", "pip", "wheel", *options, source], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert {n for n in zipfile.ZipFile(wheel).namelist() if "dist-info" not in n} == files(ROOT)

    # A Python with lclib's dependencies and pip, but without lclib.
    venv.create(tmp_path / "env")
    (packages,) = (tmp_path / "env").glob("lib/*/site-packages")
    for path in Path(site.getsitepackages()[0]).iterdir():
        if "lclib" not in path.name and path.name not in ("lcteach", "__pycache__"):
            (packages / path.name).symlink_to(path)
    chapter = shutil.copy(ROOT / "chapters/02-perceptron.ipynb", tmp_path)
    settings = os.environ | {"PYTHONPATH": "", "PIP_NO_INDEX": "1"}

    def run(address):
        command = [tmp_path / "env/bin/python", "-c", RUN_CHAPTER, chapter, address]
        return subprocess.run(command, cwd=tmp_path, env=settings, capture_output=True, text=True)

    assert "put its path or URL in LCLIB_SOURCE" in run("").stderr
    done = run(str(wheel))
    assert done.returncode == 0 and "Installed lclib" in done.stdout, done.stderr


@pytest.mark.parametrize(
    ("note", "source"),
    [
        ({"url": "https://me:secret@example.org/x.whl?token=1"}, "https://example.org/x.whl"),
        (
            {"url": "https://token@github.com/owner/book.git", "vcs_info": {"commit_id": "abc"}},
            "https://github.com/owner/book/archive/abc.zip",
        ),
        ({"url": "file:///nowhere/lclib.whl"}, ""),
    ],
)
def test_a_handout_installs_from_where_the_instructor_did(monkeypatch, note, source):
    for name in ("LCLIB_SOURCE", "GITHUB_REPOSITORY"):
        monkeypatch.delenv(name, raising=False)
    record = SimpleNamespace(read_text=lambda name: json.dumps(note))
    monkeypatch.setattr(installing, "distribution", lambda name: record)
    assert installing.installed_source() == source


def test_no_two_modules_share_a_name():
    names = Counter(Path(name).name for name in files(ROOT) if name.endswith(".py"))
    assert [name for name, count in names.items() if count > 1] == ["__init__.py"]
