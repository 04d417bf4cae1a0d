"""Marking written answers, from file:// and with the keyboard."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest
from classroom import PICTURE, grade, notebook, scores, write_folder, written
from playwright.sync_api import expect

from lcteach.assignment import Assignment, Question, stored

SAMPLE = Path(__file__).parents[1] / "lcteach" / "stored" / "marking-draft-1.json"
HOSTILE = r'<img src=x onerror="document.title=1"></script><script>document.title=1</script> $x^2$'
OWN = "Student;Exercise;Points;Comment;Why\nSTUDENT-B;total;-0,5;Late.;ill\n"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """Four students and two questions, graded once with a row of the instructor's."""
    questions = [
        Question("first", "First", 3, "Why?", r"Since $\frac{1}{2} < 1$."),
        Question("second", "Second", 2, "And?", "So."),
    ]
    photo = {"attachments": {"p.png": {"image/png": PICTURE}}}
    files = {
        "hw/assignment.json": stored.dumps(Assignment("hw", questions)),
        "in/student-a.ipynb": notebook(written("first", HOSTILE), written("second", "Yes.")),
        "in/student-b.ipynb": notebook(
            written("first", "![](attachment:p.png)", **photo), written("second")
        ),
        "in/student-c.ipynb": notebook(written("first", "No idea."), written("second")),
        "in/student-d.ipynb": notebook(written("first"), written("second")),
        "marks.csv": OWN,
    }
    folder = write_folder(tmp_path_factory.mktemp("course"), files)
    regrade(folder)
    return folder


def regrade(folder):
    words = ["--marks", folder / "marks.csv", "--no-sandbox"]
    return scores(grade(folder / "hw", folder / "in", folder / "out", *words))


def visit(page, folder, student=None):
    link = f"#question=first&student={student}" if student else ""
    page.goto("about:blank")
    page.goto((folder / "out/marking.html").as_uri() + link)


def type_in(page, keys):
    first, tab, rest = keys.partition("\t")
    page.keyboard.type(first)
    if tab:
        page.keyboard.press("Tab")
        page.keyboard.type(rest)


def save(page):
    with page.expect_download() as download:
        page.keyboard.press("Control+s")
    assert download.value.suggested_filename == "marks.csv"
    return Path(download.value.path()).read_text(encoding="utf-8-sig")


def rows(text):
    return sorted(map(tuple, list(csv.reader(io.StringIO(text)))[1:]))


def test_from_the_keyboard_to_final_scores(page, course, tmp_path):
    folder = shutil.copytree(course, tmp_path / "course")
    visit(page, folder)
    names = []
    for keys in ['1,5\t=Wrong sign, "é"; see 2.\n', "a\n", "7\n", "="]:  # 7 is beyond the maximum
        names.append(page.inner_text("#who").split()[0])
        type_in(page, keys)
        if keys == "7\n":
            expect(page.get_by_role("status")).to_have_text("Give between 0 and 3 points.")
            page.reload()
    assert len(set(names)) == 3 and names[2] == names[3]
    expect(page.locator("#answer")).to_have_text("Yes.")
    type_in(page, "0\n")
    expect(page.get_by_role("status")).to_contain_text("Every answer is marked.")

    saved, comment = save(page), '\'=Wrong sign, "é"; see 2.'
    assert rows(saved) == sorted(
        [(name, "first", "1.5", comment, "") for name in names[:2]]
        + [(names[2], "first", "3", "", ""), ("student-a", "second", "0", "", "")]
        + [("student-b", "total", "-0.5", "Late.", "ill")]
    )
    write_folder(folder, {"marks.csv": saved})
    wanted = dict(zip(names, [1.5, 1.5, 3])) | {"student-d": 0}
    wanted["student-b"] -= 0.5
    assert regrade(folder) == {name: f"{score:g}" for name, score in wanted.items()}

    # A later change in the spreadsheet prevails, and so does one on the page since it was saved.
    visit(page, folder, names[0])
    type_in(page, "2")
    write_folder(folder, {"marks.csv": saved.replace("second,0", "second,1")})
    regrade(folder)
    page.reload()
    assert rows(save(page)) == rows(
        saved.replace("second,0", "second,1").replace(
            f"{names[0]},first,1.5", f"{names[0]},first,2"
        )
    )


def test_what_is_shown(page, course):
    visit(page, course, "student-a")
    expect(page.locator("#solution mfrac")).to_be_visible()
    expect(page.locator("#answer msup")).to_be_visible()
    expect(page.locator("#answer")).to_contain_text("<script>document.title=1</script>")
    assert page.title() == "hw: marking"
    page.get_by_label("Go to a student").select_option(label="student-b")
    expect(page.locator("#answer img")).to_have_js_property("naturalWidth", 1)
    page.get_by_label("Hide names").check()
    page.reload()
    assert "student-" not in page.inner_text("main") + page.inner_html("#roster")
    page.set_viewport_size({"width": 375, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_a_comment_is_reworded_for_everyone_and_another_file_is_taken_in(page, course):
    visit(page, course)
    type_in(page, "1\tTypo.\na\n")
    page.once("dialog", lambda dialog: dialog.accept("Mended."))
    page.get_by_title("Reword it for everyone").click()
    other = 'Marks\nstudent;exercise;points;comment\nStudent-A;Second;1,5;"two\nlines"\n'
    page.set_input_files(
        "#file", {"name": "m.csv", "mimeType": "text/csv", "buffer": other.encode()}
    )
    expect(page.get_by_role("status")).to_have_text("Rows taken from m.csv: 1.")
    saved = rows(save(page))
    assert [row[3] for row in saved if row[1] == "first"] == ["Mended."] * 2
    assert ("student-a", "second", "1.5", "two\nlines", "") in saved and len(saved) == 4


def test_the_kept_draft_of_format_1(page, course):
    visit(page, course)
    (name,) = page.evaluate("Object.keys(localStorage)")
    draft = json.dumps(json.loads(SAMPLE.read_bytes()))
    page.evaluate("([name, draft]) => localStorage.setItem(name, draft)", [name, draft])
    page.reload()
    expect(page.locator("#answer")).to_have_text("No idea.")
    expect(page.locator("#points")).to_have_value("0.5")
    assert ("student-c", "first", "0.5", "Say more.", "") in rows(save(page))
