"""What a reader does in a page, with keys and clicks."""

from playwright.sync_api import expect

from lclib.exercises import catalogue, source

PATIENCE = 120_000  # milliseconds


def exercise(page, name):
    return page.locator(f".lc-exercise[data-name={name}]")


def cell(page, name):
    return page.locator(f".lc-cell[data-cell={name}]")


def solution(name):
    return source.program(catalogue.find(name).solution)


def code_in(bench):
    return bench.locator(".cm-content").evaluate("e => e.cmTile.view.state.doc.toString()")


def paste(bench, code):
    """Put code in place of all that an editor holds, at one go."""
    bench.locator(".cm-content").press("ControlOrMeta+a")
    bench.page.keyboard.insert_text(code)


def type_in(bench, code):
    """The same, key by key. Whatever indentation the editor offers is typed over."""
    keyboard = bench.page.keyboard
    bench.locator(".cm-content").click()
    keyboard.press("ControlOrMeta+a")
    keyboard.press("Delete")
    for number, line in enumerate(code.split("\n")):
        if number:
            keyboard.press("Enter")
            keyboard.press("Shift+Home")
            keyboard.press("Delete")
        keyboard.type(line)


def press(within, label):
    within.get_by_role("button", name=label, exact=True).first.click()


def submit(bench, code=None):
    """Press Check or Run, and return the state and the words that it ends in."""
    if code is not None:
        paste(bench, code)
    bench.locator(".lc-go").click()
    return verdict(bench)


def change(bench, old, new):
    """Replace some of a cell's code, and run it."""
    assert old in (code := code_in(bench))
    return submit(bench, code.replace(old, new))


def said(bench):
    return bench.locator("> [role=status]")


def verdict(bench):
    expect(bench).not_to_have_attribute("data-state", "running", timeout=PATIENCE)
    return bench.get_attribute("data-state"), said(bench).text_content()


def download(page, label, folder):
    with page.expect_download() as coming:
        press(page, label)
    path = folder / coming.value.suggested_filename
    coming.value.save_as(path)
    return path


def load(page, path, answer=None):
    """Load a file, and give `answer` to the question that the page must then ask."""
    with page.expect_file_chooser() as chooser:
        press(page, "Load answers")
    chooser.value.set_files(path)
    if answer:
        press(page.get_by_role("dialog"), answer)
    status = page.locator(".lc-carrier [role=status]")
    expect(status).to_contain_text("oaded")
    return status
