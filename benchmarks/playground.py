"""How responsive the playground stays while it trains, and how soon it reads a large table."""

import gzip
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser

from benchmarks import report
from book import chromium
from book.tables import splitter
from lclib import datasets
from lclib.playground import Playground

# The slowest activation and the largest batch, whose update can't be cut short, are the worst case.
CASES = {
    "relu, batches of 50": "v=1&hidden=100",
    "softplus, one batch": "v=1&hidden=100&activation=softplus&batch=1000",
}

# A key is handled between two frames, so the gap between them bounds the wait for its effect.
FRAME_GAPS = """async () => {
  const times = [];
  while (times.length < 400) {
    await new Promise(requestAnimationFrame);
    times.push(performance.now());
  }
  return times.slice(1).map((time, i) => time - times[i]);
}"""

MOVES = """async (slider) => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const times = [];
  for (let i = 0; i < 40; i++) {
    await painted();
    const start = performance.now();
    slider.value = i % 20;
    slider.dispatchEvent(new Event("input"));
    await painted();
    times.push(performance.now() - start);
  }
  return times;
}"""


def time_tables(browser: Browser, folder: Path) -> None:
    """From choosing a file to the page's word on it."""
    path, bank = folder / "tables.html", gzip.decompress(datasets.BANK_FILE.read_bytes())
    path.write_text(f'<meta charset="utf-8">{Playground().page_html()}', encoding="utf-8")
    page = browser.new_page()
    page.goto(path.as_uri())
    page.add_script_tag(path=splitter())
    for what, copies, word, limit in [
        ("open the bank table (41,188 rows)", 1, "1,000 points from", 2),
        ("refuse ten copies of it", 10, "larger than", 0.5),
    ]:
        (folder / "table.csv").write_bytes(copies * bank)
        start = time.perf_counter()
        page.locator("[type=file]").set_input_files(folder / "table.csv")
        page.locator(".lc-chooser", has_text=word).wait_for()
        report.row(what, time.perf_counter() - start, limit, " s", "")
    page.close()


def main() -> None:
    report.heading("The playground: 500 points, four classes, 100 units (95th percentiles)")
    with tempfile.TemporaryDirectory() as folder, chromium.launched() as browser:
        for name, link in CASES.items():
            playground = Playground(link)
            playground.points = datasets.spirals(500, k=4)
            path = Path(folder, "playground.html")
            path.write_text(f'<meta charset="utf-8">{playground.page_html()}', encoding="utf-8")
            page = browser.new_page(viewport={"width": 706, "height": 1100})
            page.goto(path.as_uri())
            page.get_by_role("button", name="Train").click()
            gaps = page.evaluate(FRAME_GAPS)
            updates = page.locator(".lc-playground").get_attribute("data-step")
            page.get_by_role("button", name="Reset").click()
            moves = page.get_by_role("slider", name="seed").evaluate(MOVES)
            page.close()
            for what, times, limit, detail in [
                ("frame in training", gaps, 50, f"{updates} updates in {sum(gaps) / 1000:.1f} s"),
                ("setting to repaint", moves, 100, ""),
            ]:
                slow = float(np.percentile(times, 95))
                report.row(f"{what}: {name}", slow, limit, " ms", detail)
        time_tables(browser, Path(folder))


if __name__ == "__main__":
    main()
