"""Time from moving a control to the repaint, for every explorer, in the book and in JupyterLab."""

import tempfile
from pathlib import Path

import numpy as np
from playwright.sync_api import Page, expect

from benchmarks import report
from benchmarks.lab import jupyterlab
from book import chromium

ROOT = Path(__file__).parents[1]

# Make 40 seeded moves, each of a control picked at random to a value picked at random. A move is
# timed until its scene is in the document and the browser has finished the next frame.
MOVES = """async (explorer) => {
  explorer.scrollIntoView();
  await new Promise((done) => setTimeout(done, 300));
  let seed = 1;
  const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const controls = explorer.querySelectorAll("[type=range], select, [role=radiogroup]");
  const times = [];
  for (let move = 0; move < 40; move++) {
    const state = explorer.dataset.state.split(",").map(Number);
    const i = below(controls.length);
    const control = controls[i];
    const radios = control.querySelectorAll("input");
    const count = radios.length || control.length || Number(control.max) + 1;
    state[i] = (state[i] + 1 + below(count - 1)) % count;
    const drawn = new Promise((done) => {
      const watch = new MutationObserver(() => {
        if (explorer.dataset.state === String(state)) done(watch.disconnect());
      });
      watch.observe(explorer, { attributeFilter: ["data-state"] });
    });
    await frame();
    const start = performance.now();
    if (radios.length) radios[state[i]].click();
    else {
      control[control.length ? "selectedIndex" : "value"] = state[i];
      control.dispatchEvent(new Event(control.length ? "change" : "input"));
    }
    await drawn;
    await frame();
    times.push(performance.now() - start);
  }
  return times;
}"""


def repaints(page: Page, notebook: Path) -> list[float]:
    """The 95th percentile, in milliseconds, for each explorer of the notebook on the page."""
    explorers = page.locator(".lc-explorer")
    count = notebook.read_text(encoding="utf-8").count('"explore(')
    expect(explorers).to_have_count(count, timeout=60_000)
    page.wait_for_timeout(2000)  # formulas and figures settle
    return [float(np.percentile(explorer.evaluate(MOVES), 95)) for explorer in explorers.all()]


def show(name: str, times: list[float], limit: float) -> None:
    each = " ".join(f"{time:.0f}" for time in times)
    report.row(name, round(max(times)), limit, " ms", f"each explorer: {each}")


def main() -> None:
    notebooks = [p for p in sorted(ROOT.glob("chapters/*.ipynb")) if b'"explore(' in p.read_bytes()]
    with chromium.launched() as browser, tempfile.TemporaryDirectory() as scratch:
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        report.heading("Control to repaint in the book, 95th percentile of the slowest explorer")
        for notebook in notebooks:
            page.goto((ROOT / "_build/html/chapters" / f"{notebook.stem}.html").as_uri())
            show(notebook.stem, repaints(page, notebook), 33)
        report.heading("The same in JupyterLab, with a fresh kernel")
        with jupyterlab(Path(scratch)) as lab:
            for notebook in notebooks:
                lab.run(page, notebook)
                show(notebook.stem, repaints(page, notebook), 100)
                lab.close(page)


if __name__ == "__main__":
    main()
