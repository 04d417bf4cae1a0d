"""What a reader does with an editor in a page."""

from playwright.sync_api import expect

from lclib.exercises import catalogue, source

PATIENCE = 120_000  # milliseconds


def exercise(page, name):
    return page.locator(f".lc-exercise[data-name={name}]")


def solution(name):
    return source.program(catalogue.find(name).solution)


def code_in(bench):
    return bench.locator(".cm-content").evaluate("e => e.cmTile.view.state.doc.toString()")


def type_in(bench, code):
    bench.locator(".cm-content").press("ControlOrMeta+a")
    bench.page.keyboard.insert_text(code)


def submit(bench, code=None):
    """Press Check or Run, and return the state and the words that it ends in."""
    if code is not None:
        type_in(bench, code)
    bench.locator(".lc-go").click()
    return verdict(bench)


def verdict(bench):
    expect(bench).not_to_have_attribute("data-state", "running", timeout=PATIENCE)
    return bench.get_attribute("data-state"), bench.locator("> [role=status]").text_content()


def download(page, label, folder):
    with page.expect_download() as coming:
        page.get_by_role("button", name=label).click()
    path = folder / coming.value.suggested_filename
    coming.value.save_as(path)
    return path


def load(page, path):
    page.locator(".lc-carrier input").set_input_files(path)
    status = page.locator(".lc-carrier [role=status]")
    expect(status).to_contain_text("oaded")
    return status
