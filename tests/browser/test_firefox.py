"""The reader's main path in Firefox, from disk. Playwright can't drive a stock Firefox."""

import shutil

import pytest
from reader import solution

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


@pytest.fixture
def firefox(tmp_path):
    if not FIREFOX:
        pytest.skip("no firefox on PATH: get it with `apt install firefox-esr`")
    from marionette_driver.marionette import Marionette

    as_shipped = {"security.fileuri.strict_origin_policy": True}
    driver = Marionette(
        bin=FIREFOX, headless=True, prefs=as_shipped, gecko_log=str(tmp_path / "log")
    )
    driver.start_session()
    driver.timeout.implicit = 120
    yield driver
    driver.cleanup()


def test_check_redraw_and_progress(site, firefox):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def submit(bench, change):
        firefox.execute_script(
            f"""const {{view}} = document.querySelector("{bench} .cm-content").cmTile;
            const code = view.state.doc.toString();
            view.dispatch({{changes: {{from: 0, to: code.length, insert: {change}}}}});
            document.querySelector("{bench} .lc-go").click();""",
            sandbox=None,
        )
        return find(f"{bench}[data-state]:not([data-state=running]) > [role=status]").text

    firefox.navigate((site / "chapters/02-perceptron.html").as_uri())
    bench = ".lc-exercise[data-name=perceptron-epoch]"
    assert "not attempted" in submit(bench, "code")
    assert "correct" in submit(bench, repr(solution("perceptron-epoch")))
    cell = firefox.execute_script(
        "return lcPage.cells.findIndex((cell) => cell.source.includes('def perceptron('))",
        sandbox=None,
    )
    assert "draws the picture" in submit(f"[data-cell='{cell}']", "code.replace('+ eps', '- eps')")
    assert "your code" in find(".lc-yours .lc-banner").text

    firefox.navigate((site / "chapters/index.html").as_uri())
    assert "perceptron" in find(".lc-chapters li:has(.lc-done)").text
