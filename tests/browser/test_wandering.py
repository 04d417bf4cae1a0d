"""Seeded random sequences of all that a reader can do, with the page's rules held after each step.

To hunt for longer: LCLIB_WANDER="20 80" pytest tests/browser/test_wandering.py, for 20 seeds of 80.
"""

import contextlib
import io
import os
import random
from pathlib import Path

import nbformat
import pytest
from handouts import week
from playwright.sync_api import expect
from reader import code_in, download, load, paste, press, said, solution, type_in, verdict

from lcteach.cli import main

SEEDS, STEPS = map(int, os.environ.get("LCLIB_WANDER", "1 40").split())
ENDLESS = "print('looping')\nwhile True: pass"
RULE, CHECKED, HELPER = (f"[data-cell=cell-{n}]" for n in ("08", "10", "21"))
PROOF = ".lc-writing[data-name=a-proof]"
PICTURE = """(root) => {
    const explorer = root.querySelector(".lc-explorer:not([aria-busy=true])");
    const drawn = explorer && [...explorer.querySelectorAll(".lc-says, .lc-numbers")];
    const banner = root.querySelector(".lc-banner span").textContent;
    return [banner, explorer?.dataset.state, drawn?.map((node) => node.textContent).join()];
}"""
CHAPTER = Path(__file__).parents[2] / "chapters/02-perceptron.ipynb"


class Wanderer:
    """`texts` is what each editor should hold. Which code is right is known without the page."""

    def __init__(self, page, seed, folder, versions, label):
        self.tabs, self.rng, self.folder, self.label = [page], random.Random(seed), folder, label
        self.texts = {where: self.read(page, where) for where in versions}
        self.originals, self.files, self.pictures = dict(self.texts), [], {}
        self.versions = {where: made(self.texts[where]) for where, made in versions.items()}

    def read(self, tab, where):
        box = tab.locator(where)
        return box.locator("textarea").input_value() if where == PROOF else code_in(box)

    def choose(self):
        return self.rng.choice([where for where in self.texts if where != PROOF])

    def type(self, tab):
        where = self.rng.choice(list(self.texts))
        text = self.texts[where] = self.rng.choice(self.versions[where])
        if where == PROOF:
            tab.locator(f"{where} textarea").press("ControlOrMeta+a")
            tab.keyboard.type(text)
        else:
            (type_in if len(text) < 80 else paste)(tab.locator(where), text)

    def run(self, tab):
        bench = tab.locator(where := self.choose())
        bench.locator(".lc-go").click()
        assert verdict(bench)[0] == self.outcome(where)[0], verdict(bench)

    def stop(self, tab):
        bench = tab.locator(where := self.choose())
        paste(bench, ENDLESS)
        tab.keyboard.press("Shift+Enter")
        if self.rng.random() < 0.6:
            expect(said(bench)).to_contain_text("looping")
        press(bench, "Stop")
        assert verdict(bench)[0] == "stopped"
        paste(bench, self.texts[where])

    def play(self, tab):
        if tab.locator(".lc-live").count():
            tab.locator(".lc-live .lc-steps button").first.click()

    def restore(self, tab):
        if self.texts[where := self.choose()] != self.originals[where]:
            press(tab.locator(where), "Reset" if "data-name" in where else "Restore")
            if self.rng.random() < 0.3:
                press(tab.locator(where), "Undo")
            else:
                self.texts[where] = self.originals[where]

    def reload(self, tab):
        tab.reload()

    def second_tab(self, tab):
        if len(self.tabs) > 1:
            self.tabs.pop().close()
        else:
            self.tabs.append(tab.context.new_page())
            self.tabs[1].goto(tab.url)

    def download(self, tab):
        if self.texts == self.originals:
            return
        path = download(tab, self.label, self.folder)
        notebook = nbformat.read(path, 4)
        nbformat.validate(notebook)
        for where, text in self.texts.items():
            if text != self.originals[where]:
                assert any(text in cell.source for cell in notebook.cells), where
        self.files.append((path.rename(self.folder / f"{len(self.files)}.ipynb"), dict(self.texts)))

    def load(self, tab):
        if self.files:
            path, texts = self.rng.choice(self.files)
            lost = [
                w for w, text in self.texts.items() if text not in (texts[w], self.originals[w])
            ]
            load(tab, path, "Replace the work here" if lost else None)
            self.texts = dict(texts)

    def start_afresh(self, tab):
        press(tab, "Start afresh")
        press(tab.get_by_role("dialog"), "Remove it all")
        self.texts = dict(self.originals)

    def hold(self, tab):
        for where, text in self.texts.items():
            box = f"document.querySelector('{where} :is(textarea, .cm-content)')"
            now = f"({box}?.value ?? {box}?.cmTile.view.state.doc.toString())"
            tab.wait_for_function(f"text => {now} === text", arg=text, polling=50, timeout=20_000)
        for where in self.texts.keys() - {PROOF}:
            bench, (state, words) = tab.locator(where), self.outcome(where)
            shown, text = verdict(bench)
            assert shown in (None, state, "stopped"), (where, text)
            assert words in text if shown == state else "✓" not in text, (where, text)
        expect(tab.locator(".lc-alarm")).to_be_empty()

    def wander(self):
        steps = [self.type] * 6 + [self.run] * 6 + [self.restore, self.download, self.load] * 2
        steps += [self.stop, self.play, self.reload, self.second_tab, self.start_afresh]
        for _ in range(STEPS):
            step, tab = self.rng.choice(steps), self.rng.choice(self.tabs)
            print(step.__name__, self.tabs.index(tab))
            step(tab)
            for each in self.tabs:
                self.hold(each)


class InChapter(Wanderer):
    def outcome(self, where):
        """The state that a run must end in, and some of its words."""
        if "data-name" in where:
            helped = "nought()" not in self.texts[where] or "return 0" in self.texts[HELPER]
            right = self.texts[where] in self.versions[where][:2] and helped
            return ("passed", "correct") if right else ("failed", "✗")
        if where != CHECKED:
            return "passed", ""
        imports = next(c.source for c in nbformat.read(CHAPTER, 4).cells if c.id == "cell-01")
        with contextlib.redirect_stdout(printed := io.StringIO()):
            try:
                exec("\n".join([imports, self.texts[RULE], self.texts[CHECKED]]), {})
            except AssertionError:
                return "failed", "AssertionError"
        return "passed", printed.getvalue().strip()

    def hold(self, tab):
        super().hold(tab)
        passed = tab.locator(".lc-exercise[data-state=passed]").count()
        expect(tab.locator(".lc-exercises .lc-done")).to_have_count(passed)
        edited = self.texts[RULE] != self.originals[RULE]
        picture, later = tab.locator(".lc-live").first, tab.locator(CHECKED)
        expect(picture.locator(".lc-banner")).to_be_visible(visible=edited)
        assert ("rests on your change" in later.inner_text()) == edited
        if later.locator(".cell_output").is_visible():
            is_books = (
                later.locator(".cell_output").inner_text().strip() == self.outcome(CHECKED)[1]
            )
            assert is_books or "This is the book's output" in later.inner_text()
        # One code and one setting always give one picture, whatever has gone before.
        banner, state, says = picture.evaluate(PICTURE)
        mine = banner.startswith("This picture shows your code")
        if says and (mine or not banner or "book's picture" in banner):
            code = self.texts[RULE] if mine else None
            assert self.pictures.setdefault((code, state), says) == says, banner
            assert code is None or self.pictures.get((None, state)) != says


class InHandout(Wanderer):
    def outcome(self, where):
        sums, doubled = (self.texts[f"[data-name={name}]"] for name in ("two-sums", "doubled"))
        if "two-sums" in where:
            right = "x @ x" in sums
        else:
            right = "x / 0.5" in doubled or ("twice(x)" in doubled and "2 * v" in sums)
        return ("passed", "correct") if right else ("failed", "✗")


@pytest.mark.parametrize("seed", range(SEEDS))
def test_in_a_chapter(page, site, seed, tmp_path):
    page.goto((site / "chapters/02-perceptron.html").as_uri())
    right = solution("perceptron-epoch")
    answers = [right, right.replace("updates = 0", "updates = nought()"), "x = 6 / 3"]
    versions = {
        RULE: lambda book: [book.replace("w + eps", "w - eps"), book.replace("1000", "999")],
        CHECKED: lambda book: [f"{book}\nprint(len(path) / 2)"],
        HELPER: lambda book: [f"{book}\ndef nought(): return {n}" for n in (0, 1)],
        "[data-name=perceptron-epoch]": lambda stub: answers,
        "[data-name=pocket-perceptron]": lambda stub: [solution("pocket-perceptron")] * 2 + ["(("],
    }
    InChapter(page, seed, tmp_path, versions, "Download my answers").wander()


@pytest.mark.parametrize("seed", range(SEEDS))
def test_in_a_handout(page, seed, tmp_path):
    words = ["week", "--written", "--private", str(week(tmp_path)), "--out", str(tmp_path / "hw")]
    assert main(["assign", *words]) == 0
    page.goto((tmp_path / "hw/student/hw.html").as_uri())
    sums = "def twice(v): return {} * v\ndef two_sums(x): return sum(x), {}"
    versions = {
        "[data-name=two-sums]": lambda stub: [
            sums.format(k, second) for k in (2, 3) for second in ("x @ x", "0")
        ],
        "[data-name=doubled]": lambda stub: [
            f"def doubled(x):\n    return {body}" for body in ("x / 0.5", "twice(x)", "x")
        ],
        PROOF: lambda blank: ["By induction: $n / 2$.\n\n", "It is <b>plain</b>."],
    }
    InHandout(page, seed, tmp_path, versions, "Download to hand in").wander()
