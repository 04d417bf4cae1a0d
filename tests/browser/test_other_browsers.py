"""The reader's main path in Firefox and WebKit, from disk. Playwright can't drive these."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from urllib.request import Request, urlopen

import psutil
import pytest

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
CONTROL, SHIFT, RELEASE, ENTER, HOME, DELETE = (
    "\ue009",
    "\ue008",
    "\ue000",
    "\ue007",
    "\ue011",
    "\ue017",
)
BENCH, RULE = ".lc-exercise[data-name=perceptron-epoch]", "[data-cell=cell-08]"
ANSWER = """\
def perceptron_epoch(w, b, X, s, eps):
    n = 0
    for x, t in zip(X, s):
        if (x @ w + b >= 0) != (t > 0): w, b, n = w + eps * t * x / 1, b + eps * t, n + 1
    return w, b, n"""


def until(holds, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := holds()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def strokes(text):
    """Each key down and up. A modifier stays down until RELEASE."""
    for key in text:
        if key in (CONTROL, SHIFT):
            yield "keyDown", (held := key)
        else:
            yield from [("keyUp", held)] if key == RELEASE else [("keyDown", key), ("keyUp", key)]


class Firefox:
    def __init__(self, driver):
        self.driver, self.go, self.pid = driver, driver.navigate, driver.process_id

    def script(self, code):
        return self.driver.execute_script(code, sandbox=None)

    def click(self, selector):
        self.driver.find_element("css selector", selector).click()

    def keys(self, text):
        sequence = self.driver.actions.sequence("key", "keys")
        for kind, key in strokes(text):
            (sequence.key_down if kind == "keyDown" else sequence.key_up)(key)
        sequence.perform()


class WebKit:
    def __init__(self, port, pid):
        self.address, self.pid = f"http://127.0.0.1:{port}/session", pid
        self.address += f"/{self.call('', capabilities={})['sessionId']}"

    def call(self, path, **arguments):
        with urlopen(Request(self.address + path, json.dumps(arguments).encode())) as reply:
            return json.load(reply)["value"]

    def go(self, url):
        self.call("/url", url=url)

    def script(self, code):
        return self.call("/execute/sync", script=code, args=[])

    def click(self, selector):
        (element,) = self.call("/element", using="css selector", value=selector).values()
        self.call(f"/element/{element}/click")

    def keys(self, text):
        actions = [{"type": kind, "value": key} for kind, key in strokes(text)]
        self.call("/actions", actions=[{"type": "key", "id": "keys", "actions": actions}])


@pytest.fixture
def firefox(tmp_path):
    if not FIREFOX:
        pytest.skip("no firefox on PATH: get it with `apt install firefox-esr`")
    from marionette_driver.marionette import Marionette

    as_shipped = {"security.fileuri.strict_origin_policy": True}
    log = str(tmp_path / "log")
    driver = Marionette(bin=FIREFOX, headless=True, prefs=as_shipped, gecko_log=log)
    driver.start_session()
    yield Firefox(driver)
    driver.cleanup()


@pytest.fixture
def webkit():
    if not all(map(shutil.which, ["WebKitWebDriver", "xvfb-run", "xauth"])):
        pytest.skip("no WebKit: get it with `apt install webkit2gtk-driver xvfb xauth`")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def listening():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    command = ["xvfb-run", "-a", "WebKitWebDriver", f"--port={port}"]
    with subprocess.Popen(command, start_new_session=True) as driver:
        try:
            until(listening)
            yield WebKit(port, driver.pid)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def is_idle(pid):
    """A loop that goes on would take most of a core, or a fair share of a busy one."""

    def used():
        root = psutil.Process(pid)
        return sum(sum(each.cpu_times()[:2]) for each in [root, *root.children(recursive=True)])

    with suppress(psutil.NoSuchProcess):
        before = used()
        time.sleep(1)
        return 0 <= used() - before < 0.2


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_type_check_stop_redraw_and_come_back(site, request, name):
    browser = request.getfixturevalue(name)

    def text(selector):
        return browser.script(f"return document.querySelector('{selector}')?.textContent ?? ''")

    def click(selector):
        until(lambda: text(selector))
        middle = "{block: 'center', behavior: 'instant'}"
        browser.script(f"document.querySelector('{selector}').scrollIntoView({middle})")
        browser.click(selector)

    def run(bench, code, words):
        click(f"{bench} .cm-content")
        line_break = f"{ENTER}{SHIFT}{HOME}{RELEASE}{DELETE}"
        browser.keys(f"{CONTROL}a{RELEASE}{DELETE}" + code.replace("\n", line_break))
        browser.keys(f"{SHIFT}{ENTER}{RELEASE}")
        until(lambda: words in text(f"{bench} > [role=status]"))

    browser.go((site / "chapters/02-perceptron.html").as_uri())
    browser.script("return window.MathJax.startup.promise.then(() => null)")
    run(BENCH, "print(6 / 3)\nwhile True: pass", "2.0")
    click(f"{BENCH} .lc-go + button")
    until(lambda: "You stopped it" in text(BENCH))
    run(BENCH, ANSWER, "correct")
    until(lambda: is_idle(browser.pid), 60)
    run(RULE, "print(datasets.mnist(3)[0].y)", "[5 0 4]")
    run(RULE, "def perceptron(X, s, w, *more, **named): return np.array([w, -w])", "draws the")
    assert "shows your code" in text(".lc-yours .lc-banner")

    browser.go((site / "chapters/index.html").as_uri())
    until(lambda: "perceptron" in text(".lc-chapters li:has(.lc-done)"))
    browser.go((site / "chapters/02-perceptron.html").as_uri())
    until(lambda: "correct" in text(f"{BENCH} > [role=status]"))
