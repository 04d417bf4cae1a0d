"""Copies of the project to build, and what a built one gives away."""

import base64
import gzip
import html
import io
import re
import shutil
import zipfile
from pathlib import Path

import forks
import nbformat

from lclib.exercises import Coding, Paper, catalogue, source

ROOT = Path(__file__).parents[1]
SETTINGS = ("GITHUB_REPOSITORY", "LCLIB_SITE", "LCLIB_SOLUTIONS", "LCLIB_SOURCE", "LCLIB_WITHHOLD")


def bare_copy(folder):
    """The build's own files and lclib, without any page."""
    for name in ("book", "lclib", "lcteach"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "_config.yml", folder)
    return folder


def whole_copy(folder):
    """With the pages too. Their cells don't run, so there are no decks, which show the outputs."""
    bare_copy(folder)
    shutil.copytree(ROOT / "chapters", folder / "chapters", ignore=shutil.ignore_patterns("slides"))
    shutil.copy(ROOT / "_toc.yml", folder)
    edit(folder / "_config.yml", "notebooks: force", "notebooks: 'off'")
    return folder


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def build(project, **environment):
    unset = dict.fromkeys(SETTINGS, "") | {"GITHUB_REF_NAME": "main"}
    return forks.build(project, project, **unset | environment)


def letters(text):
    return re.sub(r"[^a-zA-Z0-9]", "", text)


def published(folder):
    """All the text under a folder, without markup, so that a passage is found in any format."""
    texts = []
    for path in folder.rglob("*"):
        if path.suffix == ".ipynb":
            texts += [cell.source for cell in nbformat.read(path, 4).cells]
        elif path.suffix == ".html":
            texts.append(html.unescape(re.sub(r"<[^>]*>", "", path.read_text())))
        elif path.name.startswith("runtime-"):
            if "lclib" in path.name:
                packed = base64.b64decode(path.read_text().split('"')[-2])
                archive = zipfile.ZipFile(io.BytesIO(gzip.decompress(packed)))
                texts += [archive.read(n).decode() for n in archive.namelist() if n.endswith(".py")]
        elif path.suffix in (".md", ".txt", ".js", ".json", ".py"):
            texts.append(path.read_text().replace("\\n", ""))
    return letters("".join(texts))


def solutions():
    """Each worked solution and each solution's code, by the exercise's name."""
    for path in catalogue.chapters().values():
        for exercise in catalogue.load(path):
            if isinstance(exercise, Paper):
                yield exercise.name, letters(exercise.solution)
            elif isinstance(exercise, Coding):
                yield exercise.name, letters(exercise.explanation)
                yield exercise.name, letters(source.program(exercise.solution).split('"""')[-1])
