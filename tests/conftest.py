"""Fixtures for the built book and the browser, and the rule that CI skips nothing."""

import gc
import os
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.lab import jupyterlab
from book import chromium

ROOT = Path(__file__).parents[1]
ELSEWHERE = re.compile(r"^https?://(?!(127\.0\.0\.1|localhost)[:/])")
expect.set_options(timeout=20_000)
pytest.register_assert_rewrite("every_cell", "looks")


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers(config):
    """One more than the cores, since a slow test often waits for a page or for a time limit."""
    return (yield) + (config.option.markexpr != "not slow")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Whatever needs a browser, the built book or an assignment to grade is slow."""
    for item in items:
        if {"browser", "site", "hw1"} & set(getattr(item, "fixturenames", ())):
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """What has been imported and collected stays, so no garbage collection need look at it."""
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"A skipped test is a failure in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def site():
    """The folder of the built book."""
    folder = Path(os.environ.get("LCLIB_TEST_SITE", ROOT / "_build" / "html"))
    if not (folder / "index.html").exists():
        pytest.skip("the book is not built: run `make book`")
    return folder


@pytest.fixture(scope="session")
def served(site):
    """The book's address under a sub-path of a server on this machine."""
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    if not chromium.on_path():
        pytest.skip(chromium.MISSING)
    # A test is over too soon to gain from optimising any but the busiest WebAssembly.
    with chromium.launched("--js-flags=--wasm-tiering-budget=200000000") as running:
        yield running


@pytest.fixture
def page(browser):
    """A fresh page. The test fails if it logs an error, or asks another host for anything."""
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    context.set_default_timeout(90_000)  # other workers share the cores
    page, faults = context.new_page(), []

    def refuse(route):
        faults.append(f"asked for {route.request.url}")
        route.abort()

    page.route(ELSEWHERE, refuse)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    yield page
    context.close()
    assert faults == []


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    """A running JupyterLab: `lab.run(page, cells)` opens a notebook and runs it."""
    with jupyterlab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture(scope="session")
def axe():
    """A function from a page to its serious and critical accessibility faults."""
    script = ROOT / "node_modules" / "axe-core" / "axe.min.js"
    if not script.exists():
        pytest.skip("axe-core is missing: install npm, and run `npm install`")

    def faults(page, within="html", rules=None):
        if not page.evaluate("'axe' in window"):
            page.add_script_tag(path=script)
        # The thousands of glyphs inside formulas would take minutes, and inherit their colour.
        run = """([within, rules]) => axe.run(
            {include: [within], exclude: ["mjx-math"]},
            {resultTypes: ["violations"], preload: false, ...(rules && {runOnly: rules})}
        )"""
        return [
            f"{rule['id']}: {node['html'][:120]} {node['failureSummary'][:240]}"
            for rule in page.evaluate(run, [within, rules])["violations"]
            if rule["impact"] in ("serious", "critical")
            for node in rule["nodes"][:3]
        ]

    return faults
