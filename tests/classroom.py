"""Answers, notebooks and a way to grade them, for the tests of lcteach."""

import csv
import html
import json
import re
import shutil
import zipfile
from pathlib import Path

from lclib.exercises.cells import code_cell, markdown_cell
from lcteach.assignment import Question, stored
from lcteach.assignment.written import PROMPT, place
from lcteach.cli import main

SAMPLES = Path(__file__).parent / "exercises" / "sample_exercises.py"

# The two parts of the assignment `hw1`, worth 4 and 6 points.
HINGE = """\
def squared_hinge(w, b, X, s, lam):
    h = np.maximum(0, 1 - s * (X @ w + b))
    g = -2 * s * h / len(s)
    return np.mean(h**2) + lam / 2 * w @ w, g @ X + lam * w, sum(g)
"""
SOFTMAX = """\
def row_softmax(A):
    e = np.exp(A - A.max(axis=1)[:, None])
    return e / e.sum(axis=1)[:, None]
"""
WRONG_HINGE = HINGE.replace(" + lam * w", "")
WRONG_SOFTMAX = SOFTMAX.replace(" - A.max(axis=1)[:, None]", "")


def hinge_after(*lines):
    """The right answer to the first part, with these lines at the top of its body."""
    head, body = HINGE.split("\n", 1)
    return "\n".join([head, *(f"    {line}" for line in lines), body])


def prose(text):
    return markdown_cell("prose", text)


def notebook(*cells, **metadata):
    cells = ["import numpy as np", *cells]
    body = [code_cell(f"c{i}", c) if isinstance(c, str) else c for i, c in enumerate(cells)]
    return json.dumps({"cells": body, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5})


FULL, HALF = notebook(HINGE, SOFTMAX), notebook(HINGE, WRONG_SOFTMAX)


def private_folder(parent):
    (parent / "private").mkdir()
    shutil.copy(SAMPLES, parent / "private")
    return parent / "private"


def write_folder(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def lclib(*words):
    return main([str(word) for word in words])


def grade(assignment, submissions, out, *options):
    """The rows of grades.csv, by student."""
    assert lclib("grade", assignment, submissions, *options, "--out", out) == 0
    with (out / "grades.csv").open(encoding="utf-8", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def scores(rows):
    return {student: row["score"] or row["status"] for student, row in rows.items()}


def said(folder, name):
    """The words of a page, without its markup."""
    page = (folder / name).read_text(encoding="utf-8").partition("<body>")[2]
    return " ".join(html.unescape(re.sub("<[^>]*>", "", page)).split())


def entries(out):
    """The files in feedback.zip."""
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def with_questions(source, folder):
    """A copy of an assignment, with two written exercises of 3 and 2 points at its end."""
    assignment = stored.load(source)
    assignment.exercises += [
        Question("why-shift", "Why shift?", 3, "Show that $c$ cancels.", r"$\frac{e^c}{e^c} = 1$"),
        Question("a-sketch", "A sketch", 2, "Draw the loss.", "A parabola, and then flat."),
    ]
    return write_folder(folder, {stored.FILE: stored.dumps(assignment)})


def written(name, text="", **fields):
    """The handout's cell for a written answer, with this text in place of its prompt."""
    return prose(place(name).replace(PROMPT, text) if text else place(name)) | fields


# A PNG of one pixel.
PICTURE = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk"
    "YPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=="
)
