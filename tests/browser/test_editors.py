"""The editors as a reader meets them: keys, trouble, and stopping."""

import string

import nbformat
import pytest
from playwright.sync_api import expect
from reader import (
    cell,
    change,
    code_in,
    exercise,
    paste,
    press,
    said,
    solution,
    submit,
    type_in,
    verdict,
)

NAME = "perceptron-epoch"
HEAD = "def perceptron_epoch(w, b, X, s, eps):\n    "


@pytest.fixture
def bench(page, site):
    page.goto((site / "chapters/02-perceptron.html").as_uri())
    return exercise(page, NAME)


def test_python_loads_at_the_first_touch_and_survives_trouble(page, bench):
    runtime = page.locator("script[src*=runtime-]")
    expect(bench.locator(".cm-editor")).to_be_visible()
    expect(runtime).to_have_count(0)
    bench.locator(".cm-content").click()
    expect(bench.get_by_role("progressbar")).to_be_visible()
    assert runtime.count() > 0 and "not attempted" in submit(bench)[1]

    for body, state, words in [
        ("print('<b>hi</b>')\n    return w[9]", "failed", "Line 3, in perceptron_epoch"),
        ("while True: print(w.size)", "stopped", "printed far too much"),
        ("return input()", "failed", "nobody to ask"),
        ("import scipy", "failed", "only NumPy"),
        ("a = []\n    while True: a.append(np.empty(10**7))", "failed", "out of memory"),
    ]:
        got, text = submit(bench, HEAD + body)
        assert got == state and words in text, text
        expect(bench.locator("[role=status] b")).to_have_count(0)

    paste(bench, HEAD + "print('so far')\n    while True: pass")
    press(bench, "Check")
    expect(said(bench)).to_contain_text("so far")
    press(bench, "Stop")
    assert verdict(bench)[0] == "stopped" and "so far" in verdict(bench)[1]
    assert submit(bench, solution(NAME))[0] == "passed"

    page.clock.install()
    paste(bench, HEAD + "print('begun')\n    while True: pass")
    bench.locator(".cm-content").press("Shift+Enter")
    expect(said(bench)).to_contain_text("begun")
    page.clock.run_for(11_000)
    assert "still running after 10 seconds" in verdict(bench)[1]
    assert submit(bench, solution(NAME))[0] == "passed"


def test_python_answers_after_stop_and_play(page, bench):
    rule, picture = cell(page, "cell-08"), page.locator(".lc-live").first
    paste(rule, code_in(rule).replace("    path = [", "    while True: pass\n    path = ["))
    press(rule, "Run")
    press(picture, "Stop")
    assert verdict(rule)[0] == "stopped"
    press(picture, "Play")
    expect(picture).to_contain_text("Your code did not draw this picture")
    assert submit(bench, solution(NAME))[0] == "passed"

    press(picture, "Draw it with my code")  # and left to run: it gives way
    assert submit(bench)[0] == "passed"


def test_a_stopped_cell_does_not_hold_up_those_below(page, bench):
    above, below = cell(page, "cell-10"), cell(page, "cell-21")
    phi = code_in(below)
    paste(above, "a = 1\nprint(a)\nwhile True: pass\nb = 2")
    press(above, "Run")
    expect(said(above)).to_contain_text("1")
    press(above, "Stop")
    assert "Line 3:" in verdict(above)[1]
    assert submit(bench, solution(NAME))[0] == "passed"
    assert submit(below, f"{phi}\na + 1")[1].startswith("2")
    assert "was stopped before its end" in submit(below, f"{phi}\nb")[1]

    # One that was never run is stopped at its own limit.
    for endless in ("print(1)", "a.append(np.empty(10**7))"):
        paste(above, f"a = []\nwhile True: {endless}")
        assert submit(bench)[0] == "passed" and "Line 2:" in verdict(above)[1]
    page.clock.install()
    paste(above, "while True: pass")
    press(bench, "Check")
    expect(said(bench)).to_contain_text("Running your cell, above")
    page.clock.run_for(61_000)
    assert verdict(bench)[0] == "passed" and verdict(above)[0] == "stopped"


def test_every_key_types(page, bench):
    text = string.punctuation + string.ascii_letters + string.digits + " éßλ"
    type_in(bench, text)
    page.keyboard.press("Control+k")
    expect(page.get_by_role("dialog")).to_have_count(0)
    # On Windows, AltGr is reported as Ctrl+Alt.
    keys, characters = page.context.new_cdp_session(page), "\\|@[]{}~"
    for key in characters:
        for kind, more in [("rawKeyDown", {"modifiers": 3}), ("char", {"text": key})]:
            keys.send("Input.dispatchKeyEvent", {"type": kind, "key": key} | more)
    assert code_in(bench) == text + characters
    taken = """(editor, keys) => [...keys].filter((key) => [true, false].some((ctrlKey) => {
        const held = {key, ctrlKey, altKey: true, bubbles: true, cancelable: true};
        return !editor.dispatchEvent(new KeyboardEvent("keydown", held));
    }))"""
    assert bench.locator(".cm-content").evaluate(taken, f"{characters}lAÅ") == []
    page.locator("article h1").click()
    page.keyboard.press("Control+k")
    expect(page.get_by_role("dialog")).to_be_visible()


def test_tabs_and_invisible_characters_do_no_harm(page, bench):
    paste(bench, "\ufeffdef f():\n\tif\u200b x:\n\t\ty = '\u00a0'")
    page.keyboard.type("\nz\u00a0= 1")
    assert code_in(bench) == "def f():\n    if x:\n        y = '\u00a0'\n        z = 1"


def test_on_a_phone_no_line_and_no_picture_is_out_of_sight(page, bench):
    page.set_viewport_size({"width": 375, "height": 667})
    page.emulate_media(reduced_motion="reduce")
    type_in(bench, "x = " + "1 + " * 30 + "1")
    assert bench.locator(".cm-scroller").evaluate("e => e.scrollWidth <= e.clientWidth")
    change(cell(page, "cell-08"), "w + eps", "w - eps")
    press(cell(page, "cell-08"), "Show me")
    picture = page.locator(".lc-live").first
    expect(picture.locator(".lc-banner")).to_be_in_viewport(ratio=1)
    expect(picture.locator(".lc-panel").first).to_be_in_viewport(ratio=1)
    controls, panel = (
        picture.locator(s).first.bounding_box() for s in (".lc-controls", ".lc-panel")
    )
    assert controls["y"] + controls["height"] <= panel["y"]


def test_the_keyboard_indents_leaves_and_passes_through(page, bench):
    editor, go = bench.locator(".cm-content"), bench.get_by_role("button", name="Check")
    type_in(bench, "if x:")
    page.keyboard.type("\ny")
    page.keyboard.press("Tab")
    assert code_in(bench) == "if x:\n        y"
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(go).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(editor).to_be_focused()
    page.keyboard.press("Tab")
    expect(go).to_be_focused()


def test_stubs_show_in_print_and_without_scripts(page, bench, browser):
    expect(bench.locator(".cell_input")).to_be_hidden()
    page.emulate_media(media="print")
    expect(bench.locator(".cell_input")).to_be_visible()
    expect(bench.locator(".cm-editor")).to_be_hidden()
    with browser.new_context(java_script_enabled=False) as plain:
        other = plain.new_page()
        other.goto(page.url)
        expect(exercise(other, NAME).locator("pre")).to_be_visible()


def test_the_pages_notebook_is_what_is_on_screen(page, bench):
    type_in(bench, "x = 6 / 3")
    page.get_by_role("button", name="Download this page").click()
    with page.expect_download() as coming:
        page.locator(".btn-download-source-button").click()
    assert coming.value.suggested_filename == "02-perceptron.ipynb"
    notebook = nbformat.read(coming.value.path(), 4)
    nbformat.validate(notebook)
    assert notebook.cells[0].id == "setup" and len(notebook.cells) > 40
    assert "x = 6 / 3\n\n\ncheck(perceptron_epoch)" in [cell.source for cell in notebook.cells]
