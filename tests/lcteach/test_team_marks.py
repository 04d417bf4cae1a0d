"""Several files of marks, and marks that must not go missing."""

import json
import re
import shutil

import pytest
from classroom import HINGE, SOFTMAX, grade, notebook, said, scores, write_folder, written

HEAD = "student,exercise,points,comment,marked_version\n"


def answering(text, *code):
    return notebook(HINGE, SOFTMAX, *code, written("why-shift", text), written("a-sketch", "Flat."))


@pytest.fixture
def team(graded, refused, essay, tmp_path, out, capsys):
    """Two students with written answers, graded once."""

    class Team:
        folder = write_folder(tmp_path / "in", {f"{s}.ipynb": answering("So.") for s in "ab"})

        def options(self, files):
            write_folder(tmp_path, {f"{name}.csv": HEAD + rows for name, rows in files.items()})
            return [word for name in files for word in ("--marks", tmp_path / f"{name}.csv")]

        def grade(self, **files):
            rows = graded(self.folder, *self.options(files), assignment=essay)
            self.told = capsys.readouterr().out
            return rows

        def refuse(self, **files):
            return refused(self.folder, *self.options(files), assignment=essay)

        def page(self):
            page = (out / "marking.html").read_text(encoding="utf-8")
            return json.loads(re.search(r'id="data">(.*?)</script>', page)[1])

        def marked(self, student, points, comment=""):
            """The rows that the marking page would save now."""
            versions = self.page()["versions"]
            return "".join(
                f"{student},{name},{given},{comment},{versions[key]}\n"
                for name, given in (("why-shift", points), ("a-sketch", 0))
                for key in [f'["{student}","{name}"]']
            )

    (team := Team()).grade()
    return team


def test_every_file_counts_and_is_remembered(team, tmp_path):
    files = {"one": team.marked("a", 1), "two": team.marked("b", 2), "own": "a,total,-1"}
    assert scores(team.grade(**files)) == scores(team.grade()) == {"a": "10", "b": "12"}
    assert "Grades that moved: none." in team.told
    (tmp_path / "two.csv").unlink()
    assert "two.csv, which is gone" in team.refuse()


def test_rows_that_agree_count_once_and_keep_both_comments(team, out):
    one = team.marked("a", 1, "Good.") + "a,total,-1,Late."
    two = "A,why-shift,1.0,Say more.\na,a-sketch,,Good.\na,total,-1,Late."
    assert scores(team.grade(one=one, two=two))["a"] == "10"
    assert [row["comment"] for row in team.page()["rows"]] == ["Good.\nSay more.", "Good.", "Late."]
    assert "Say more." in said(out, "feedback/a.html")


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_conflict_names_the_student_both_marks_and_both_files(team, out, tmp_path, by_hand):
    before = (out / "grades.csv").read_bytes()
    one = team.marked("a", 1) + team.marked("b", 3)
    two = "b,why-shift,2\na,why-shift,0" if by_hand else team.marked("a", 0) + team.marked("b", 2)
    told = team.refuse(one=one, two=two).replace(str(tmp_path / "x")[:-1], "")
    assert f"a, why-shift: 1 in one.csv (line 2) but 0 in two.csv (line {2 + by_hand})" in told
    assert "b, why-shift: 3 in one.csv (line 4) but 2 in two.csv" in told
    assert (out / "grades.csv").read_bytes() == before


def test_a_mark_is_for_the_answer_that_was_marked(team, out):
    old = team.marked("a", 1, "Wrong.") + team.marked("b", 2)
    late = {"a.ipynb": answering("It cancels."), "b.ipynb": answering("So.", "print(1)")}
    write_folder(team.folder, late)
    team.grade()  # before the marker has sent their file
    rows = team.grade(one=old)
    assert scores(rows) == {"a": "unmarked", "b": "12"}
    assert "why-shift: the answer has changed since the mark of 1 in" in rows["a"]["notes"]
    assert "mark again: a (why-shift)." in team.told
    assert said(out, "feedback/a.html").count("Wrong.") == 1  # under the answer that is the same
    assert team.page()["rows"][0]["comment"] == "Wrong."

    rows = team.grade(one=old, two=team.marked("a", 3))
    assert (rows["a"]["score"], rows["a"]["notes"]) == ("13", "")


def test_another_photograph_of_the_same_size_is_another_answer(team):
    write_folder(team.folder, {"c/hw.ipynb": answering("See it."), "c/page.pdf": "first"})
    team.grade()
    assert scores(team.grade(one=team.marked("c", 1)))["c"] == "11"
    write_folder(team.folder, {"c/page.pdf": "other"})
    assert scores(team.grade())["c"] == "unmarked"


def test_a_row_written_by_hand_stands_with_a_note_until_it_is_renewed(team):
    team.grade(one="a,why-shift,1\na,a-sketch,0")
    write_folder(team.folder, {"a.ipynb": answering("It cancels.")})
    row = team.grade()["a"]
    assert row["score"] == "11" and "your mark of 1 may be from before" in row["notes"]
    assert team.grade(one=team.marked("a", 1))["a"]["notes"] == ""


def test_an_older_pages_file_does_not_drop_a_row(team):
    team.grade(one=team.marked("a", 1) + "a,total,-1,Late.")
    stale = team.marked("a", 1) + team.marked("b", 2)
    for _ in range(2):
        assert 'a, total: -1 "Late.", from one.csv' in team.refuse(one=stale)
    assert scores(team.grade(one=stale + "a,total,,")) == {"a": "11", "b": "12"}


def test_a_change_by_hand_that_a_markers_page_undoes_is_named(team):
    team.grade(one=team.marked("a", 3, "On appeal."))
    team.grade(one=team.marked("a", 1) + team.marked("b", 2))
    assert 'no longer count: a, why-shift: 3 "On appeal.", from one.csv' in team.told


def test_a_second_markers_file_does_not_replace_the_first(team):
    team.grade(one=team.marked("a", 1))
    assert re.search(r"2 from .*one.csv, which was not given", team.refuse(two=team.marked("b", 2)))


def test_a_row_may_be_withdrawn_and_is_then_named(team):
    team.grade(one=team.marked("a", 1) + "a,total,-1,Late.")
    assert scores(team.grade(one=team.marked("a", 2)))["a"] == "12"
    assert 'no longer count: a, total: -1 "Late.", from one.csv.' in team.told
    assert scores(team.grade(none=""))["a"] == "unmarked"


def test_the_rows_of_a_student_who_has_left_may_go(team):
    team.grade(one=team.marked("a", 1))
    (team.folder / "a.ipynb").unlink()
    assert scores(team.grade(one=team.marked("b", 2))) == {"b": "12"}


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: b"null",
        lambda content: content[:-9],
        lambda content: content.replace(b"one.csv", b"two.csv"),
    ],
    ids=["empty", "null", "cut", "changed"],
)
@pytest.mark.parametrize("folder", [".progress", ".backup"])
def test_damage_costs_no_mark(team, out, folder, damage):
    team.grade(one=team.marked("a", 1))
    page = team.page()
    for path in filter(lambda path: path.is_file(), (out / folder).rglob("*")):
        path.write_bytes(damage(path.read_bytes()))
    assert scores(team.grade())["a"] == "11" and team.page() == page
    assert scores(team.grade(one=team.marked("a", 2)))["a"] == "12"
    assert not list(out.rglob("*.new.*"))


def test_a_deleted_progress_folder_is_restored_from_its_copy(team, out):
    team.grade(one=team.marked("a", 1))
    shutil.rmtree(out / ".progress")
    assert "copy its .backup to .progress" in team.refuse()
    shutil.copytree(out / ".backup", out / ".progress")
    assert scores(team.grade())["a"] == "11"


def test_with_both_copies_damaged_the_marks_must_be_named(team, out):
    token, rows = team.page()["token"], team.marked("a", 1)
    team.grade(one=rows)
    write_folder(out, {".progress/run.json": "", ".backup/run.json": ""})
    assert "run.json is damaged, so it is not known which files" in team.refuse()
    assert scores(team.grade(one=rows))["a"] == "11" and team.page()["token"] == token


def test_the_courses_folder_may_move(team, essay, tmp_path, tmp_path_factory):
    team.grade(one=team.marked("a", 1), two=team.marked("b", 2))
    moved = tmp_path_factory.mktemp("elsewhere") / "course"
    shutil.move(tmp_path, moved)
    rows = grade(essay, moved / "in", moved / "out", "--no-sandbox", "--jobs", 1)
    assert scores(rows) == {"a": "11", "b": "12"}


def test_students_keep_their_numbers_when_others_come_and_go(team):
    before = team.page()["numbers"]
    (team.folder / "b.ipynb").unlink()
    write_folder(team.folder, {f"{s}.ipynb": answering("Late.") for s in "cdef"})
    team.grade()
    now = team.page()["numbers"]
    assert before.items() < now.items() and sorted(now.values()) == list(range(6))
