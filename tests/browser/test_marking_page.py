"""Marking written answers, from file:// and with the keyboard."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest
from classroom import PICTURE, grade, notebook, said, scores, write_folder, written
from marks_files import READ, REFUSED
from playwright.sync_api import expect

from lcteach.assignment import Assignment, Question, stored
from lcteach.lms.submission import Submission
from lcteach.marking.last_word import Scope, read_marks

STORED = Path(__file__).parents[1] / "lcteach" / "stored"
HOSTILE = r'<img src=x onerror="document.title=1"></script><script>document.title=1</script> $x^2$'
HEAD = "student,exercise,points,comment\n"
OWN = "Student;Exercise;Points;Comment;Why\nSTUDENT-B;total;-0,5;Late.;ill\n"
LATE = ("student-b", "total", "-0.5", "Late.")


def answers(first, second="Yes.", **fields):
    return notebook(written("first", first, **fields), written("second", second))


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
        "in/student-a.ipynb": answers(HOSTILE),
        "in/student-b.ipynb": answers("![](attachment:p.png)", **photo),
        "in/student-c.ipynb": answers("No idea."),
        "in/student-d.ipynb": answers("", ""),
        "marks.csv": OWN,
    }
    folder = write_folder(tmp_path_factory.mktemp("course"), files)
    regrade(folder)
    return folder


@pytest.fixture
def folder(course, tmp_path):
    """A copy of the course, to change."""
    return shutil.copytree(course, tmp_path / "course")


def regrade(folder, files=None):
    """Grade with these files of marks, which are written first, or else with marks.csv."""
    write_folder(folder, files or {})
    words = [word for name in files or ["marks.csv"] for word in ("--marks", folder / name)]
    return scores(grade(folder / "hw", folder / "in", folder / "out", *words, "--no-sandbox"))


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


def downloaded(download, name="marks.csv"):
    assert download.value.suggested_filename == name
    return Path(download.value.path()).read_bytes().decode()


def save(page, name="marks.csv"):
    with page.expect_download() as download:
        page.keyboard.press("Control+s")
    return downloaded(download, name)


def add(page, content, name="m.csv"):
    content = content.encode() if isinstance(content, str) else content
    page.set_input_files("#file", {"name": name, "mimeType": "text/csv", "buffer": content})


def table(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def rows(text):
    return sorted(tuple(row.values())[:4] for row in table(text))


def test_from_the_keyboard_to_final_scores(page, folder):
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
    type_in(page, "0\n0\n0\n")
    expect(page.get_by_role("status")).to_contain_text("Every answer is marked.")

    saved, comment = save(page), '\'=Wrong sign, "é"; see 2.'
    assert rows(saved) == sorted(
        [(name, "first", "1.5", comment) for name in names[:2]]
        + [(names[2], "first", "3", ""), LATE]
        + [(name, "second", "0", "") for name in set(names)]
    )
    assert [row["Why"] for row in table(saved) if row["Why"]] == ["ill"]
    wanted = dict(zip(names, [1.5, 1.5, 3])) | {"student-d": 0}
    wanted["student-b"] -= 0.5
    assert regrade(folder, {"marks.csv": saved}) == {k: f"{v:g}" for k, v in wanted.items()}

    # A later change in the spreadsheet prevails, and so does one on the page since it was saved.
    visit(page, folder, names[0])
    type_in(page, "2")
    regrade(folder, {"marks.csv": (edited := saved.replace("second,0", "second,1"))})
    page.reload()
    assert rows(save(page)) == rows(edited.replace(f"{names[0]},first,1.5", f"{names[0]},first,2"))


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
    add(page, 'Marks\nstudent;exercise;points;comment\nStudent-A;Second;1,5;"two\nlines"\n')
    expect(page.get_by_role("status")).to_have_text("Rows taken from m.csv: 1.")
    saved = rows(save(page))
    assert [row[3] for row in saved if row[1] == "first"] == ["Mended."] * 2
    assert ("student-a", "second", "1.5", "two\nlines") in saved and len(saved) == 4


@pytest.mark.parametrize("format", [1, 2])
def test_the_kept_drafts(page, folder, format):
    visit(page, folder)
    (name,) = page.evaluate("Object.keys(localStorage)")
    draft = json.dumps(json.loads((STORED / f"marking-draft-{format}.json").read_bytes()))
    page.evaluate("([name, draft]) => localStorage.setItem(name, draft)", [name, draft])
    page.reload()
    expect(page.locator("#answer")).to_have_text("No idea.")
    expect(page.locator("#points")).to_have_value("0.5")
    assert rows(save(page)) == [LATE, ("student-c", "first", "0.5", "Say more.")]

    write_folder(folder, {"in/student-c.ipynb": answers("An idea.")})
    regrade(folder)
    page.reload()
    expect(page.locator("#points")).to_have_value("")


def test_the_page_and_the_command_read_the_same_files_alike(page, tmp_path):
    names = ["ab12", "007", "Zoë"]
    questions = [Question("squared-hinge", "A", 4, "", ""), Question("row-softmax", "B", 6, "", "")]
    scope = Scope.of(hw := Assignment("hw", questions), [Submission(n, n, n) for n in names])
    files = {f"in/{name}.ipynb": notebook(written("squared-hinge", "So.")) for name in names}
    regrade(write_folder(tmp_path, files | {"hw/assignment.json": stored.dumps(hw)}), {"m": HEAD})
    scope.mistakes["squared-hinge"] = ["mistake-syntax"]  # as for code
    path = tmp_path / "out/marking.html"
    mistakes = f'"mistakes": {json.dumps(scope.mistakes)}'.encode()
    path.write_bytes(path.read_bytes().replace(b'"mistakes": {}', mistakes))

    def by_the_command(content):
        found = read_marks(write_folder(tmp_path, {"m.csv": content}) / "m.csv", scope, [])
        return [(row.student, row.exercise, row.points, row.comment, row.others) for row in found]

    visit(page, tmp_path)
    for content, words in REFUSED.values():
        page.evaluate("document.getElementById('message').textContent = ''")
        add(page, content)
        expect(page.get_by_role("status")).to_contain_text(f"taken from m.csv. m.csv{words}")
    for name, (content, wanted) in READ.items():
        page.evaluate("localStorage.clear()")
        visit(page, tmp_path)
        add(page, content)
        expect(page.get_by_role("status")).to_contain_text(f"from m.csv: {len(wanted)}.")
        again = by_the_command(save(page))
        assert again == by_the_command(content) and [row[:4] for row in again] == wanted, name


def test_a_comment_reaches_the_student_whatever_it_looks_like(page, folder):
    visit(page, folder)
    comments = {}
    for comment in ["69", "'=1; -2", "1/2"]:
        comments[page.inner_text("#who").split()[0]] = comment
        type_in(page, f"2\t{comment}\n")
    regrade(folder, {"marks.csv": save(page)})
    for student, comment in comments.items():
        assert f"2 / 3 {comment} " in said(folder, f"out/feedback/{student}.html")


def test_an_added_file_that_disagrees(page, course):
    visit(page, course, "student-a")
    type_in(page, "1\tMine.")
    other = f"{HEAD}student-a,first,2,Theirs.\nstudent-c,first,3,\nstudent-b,total,-0.5,By a day."
    add(page, other, "two.csv")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("status")).to_have_text(
        "Nothing was taken from two.csv. student-a, first: 1 “Mine.” in this page but 2 “Theirs.” "
        "in two.csv; and 1 more."
    )
    assert rows(save(page)) == [("student-a", "first", "1", "Mine."), LATE]

    add(page, other, "two.csv")
    expect(page.get_by_label("-0.5 “Late.” in marks.csv")).to_be_visible()
    page.get_by_role("group", name="student-a, first").get_by_label("in two.csv").check()
    page.get_by_role("button", name="Keep the chosen marks").click()
    expect(page.locator("#points")).to_have_value("2")
    assert rows(save(page)) == [
        ("student-a", "first", "2", "Theirs."),
        ("student-b", "total", "-0.5", "Late.\nBy a day."),
        ("student-c", "first", "3", ""),
    ]


def take_share(page, part=1, parts=1, without=None):
    page.locator("#share").click()
    page.get_by_label("Number of markers").select_option(str(parts))
    page.get_by_label("You are marker").select_option(str(part))
    if without:
        page.get_by_role("checkbox", name=without).uncheck()
    page.get_by_role("button", name="Take this share").click()
    expect(page.locator("#points")).to_be_focused()


def mark_all(page, keys="="):
    while "Every answer" not in page.inner_text("#message"):
        type_in(page, keys)


def test_shares_by_students_are_even_and_outlast_late_files(page, browser, folder):
    with browser.new_context() as elsewhere:
        markers, files = {1: page, 2: elsewhere.new_page()}, {"marks.csv": OWN}
        for part, marker in markers.items():
            visit(marker, folder)
            take_share(marker, part, 2)
        for late in ("efg", ""):
            before = {name: set(rows(text)) for name, text in files.items() if text != OWN}
            for part, marker in markers.items():
                marker.reload()
                mark_all(marker, f"{part}\n")
                name = f"marks-{part}-of-2.csv"
                files[name] = save(marker, name)
            assert all(held <= set(rows(files[name])) for name, held in before.items())
            write_folder(folder, {f"in/{name}.ipynb": answers("Late.") for name in late})
            final = regrade(folder, files)
    one, two = ({row[0] for row in rows(files[f"marks-{part}-of-2.csv"])} for part in markers)
    assert len(one) == len(two) == 3 and not one & two
    wanted = dict.fromkeys(one, 2) | dict.fromkeys(two, 4) | {"student-d": 0}
    wanted["student-b"] -= 0.5
    assert final == {name: f"{score:g}" for name, score in wanted.items()}


def test_a_share_by_question_keeps_its_own_file_whole(page, folder):
    visit(page, folder, "student-a")
    type_in(page, "1")
    take_share(page, without="First")
    mark_all(page)
    saved = save(page, "marks-second.csv")
    assert rows(saved) == [(f"student-{s}", "second", "2", "") for s in "abc"]
    expect(page.locator("#saved")).to_have_text("1 not saved yet, 1 of them outside this share")
    edited = saved + "student-c,total,1,Added by hand.\n"
    regrade(folder, {"marks.csv": OWN, "marks-second.csv": edited})
    assert rows(save(page, "marks-second.csv")) == rows(edited)


def test_a_page_that_was_left_open_saves_the_rows_that_came_since(page, folder):
    visit(page, folder, "student-a")
    type_in(page, "1\tMine.")
    regrade(folder, {"marks.csv": OWN + "student-c;total;1;Bonus.\n"})
    assert rows(save(page)) == [
        ("student-a", "first", "1", "Mine."),
        LATE,
        ("student-c", "total", "1", "Bonus."),
    ]


def test_a_mark_that_was_not_saved_is_not_lost_to_a_row(page, folder):
    visit(page, folder, "student-a")
    type_in(page, "1\tMine.")
    regrade(folder, {"marks.csv": f"{HEAD}student-a,first,2,By hand."})
    with page.expect_download() as download:
        page.keyboard.press("Control+s")
        expect(page.get_by_label("2 “By hand.” in marks.csv")).to_be_visible()
        page.get_by_label("1 “Mine.” in this page").check()
        page.keyboard.press("Enter")
    assert rows(downloaded(download)) == rows(save(page)) == [("student-a", "first", "1", "Mine.")]


def test_a_saved_mark_that_a_file_has_changed_can_be_had_back(page, folder):
    visit(page, folder, "student-a")
    type_in(page, "1\tMine.")
    regrade(folder, {"marks.csv": save(page).replace("1,Mine.", "2,Theirs.")})
    page.reload()
    expect(page.locator("#points")).to_have_value("2")
    expect(page.locator("#earlier")).to_contain_text("You saved 1 “Mine.” here.")
    page.get_by_role("button", name="Give that mark").click()
    assert ("student-a", "first", "1", "Mine.") in rows(save(page))


def test_a_mark_is_withdrawn_on_the_page(page, folder):
    regrade(folder, {"marks.csv": f"{HEAD}student-a,first,1\nstudent-a,second,1"})
    visit(page, folder, "student-a")
    page.keyboard.press("Backspace")
    type_in(page, "\n=")
    assert regrade(folder, {"marks.csv": save(page)})["student-a"] == "unmarked"


def test_two_tabs_keep_each_others_work(page, folder):
    other = page.context.new_page()
    for tab in (page, other):
        visit(tab, folder, "student-a")
    type_in(page, "\tFrom the first tab.")
    expect(other.locator("#comment")).to_have_value("From the first tab.")
    type_in(other, "2\n")
    expect(page.locator("#points")).to_have_value("2")

    # The second tab is now of a later grading than the first.
    regrade(folder, {"marks.csv": save(other) + "student-c,first,1,By hand.\n"})
    visit(other, folder, "student-c")
    type_in(other, "3")
    expect(page.locator("#questions")).to_contain_text("2/3")
    page.get_by_label("Go to a student").select_option(label="student-b")
    type_in(page, "0")
    expect(other.locator("#questions")).to_contain_text("✓")
    assert rows(save(page)) == rows(save(other))
    assert rows(save(page)) == [
        ("student-a", "first", "2", "From the first tab."),
        ("student-b", "first", "0", ""),
        LATE,
        ("student-c", "first", "3", "By hand."),
    ]


@pytest.mark.parametrize("graded_first", [False, True])
def test_a_resubmission_is_marked_again(page, folder, graded_first):
    visit(page, folder, "student-c")
    type_in(page, "0\tNothing here.")
    saved = save(page) + "student-c,second,2\n"
    if graded_first:
        assert regrade(folder, {"marks.csv": saved})["student-c"] == "2"
    write_folder(folder, {"in/student-c.ipynb": answers("An idea.")})
    regrade(folder)
    assert regrade(folder, {"marks.csv": saved})["student-c"] == "unmarked"

    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#points")).to_be_disabled()
    page.get_by_role("button", name="Reload").click()
    expect(page.locator("#answer")).to_have_text("An idea.")
    expect(page.locator("#points")).to_have_value("")
    expect(page.locator("#earlier")).to_contain_text("has changed since it got 0.")
    expect(page.locator("#comment")).to_have_value("Nothing here.")
    assert regrade(folder, {"marks.csv": save(page)})["student-c"] == "unmarked"
    type_in(page, "=")
    assert regrade(folder, {"marks.csv": save(page)})["student-c"] == "5"


def test_work_on_the_page_outlasts_damaged_progress(page, folder):
    visit(page, folder, "student-a")
    type_in(page, "1\tNot saved.")
    for path in (folder / "out/.progress").iterdir():
        path.write_bytes(b"")
    regrade(folder)
    page.reload()
    expect(page.locator("#comment")).to_have_value("Not saved.")


def test_without_storage_the_page_says_so_and_still_saves(page, course):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    visit(page, course, "student-a")
    type_in(page, "1\n")
    expect(page.get_by_role("status")).to_contain_text("cannot keep your work")
    assert rows(save(page)) == [("student-a", "first", "1", ""), LATE]


def test_the_page_and_its_dialogs_are_accessible(browser, course, axe):
    with browser.new_context(bypass_csp=True) as context:
        visit(page := context.new_page(), course)
        assert axe(page) == []
        page.locator("#share").click()
        assert axe(page) == []
        page.keyboard.press("Escape")
        add(page, f"{HEAD}student-b,total,1")
        expect(page.get_by_role("dialog")).to_contain_text("These marks disagree")
        assert axe(page) == []
