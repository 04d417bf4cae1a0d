"""What Python in the page costs a reader, from disk: its size, and the wait for each answer."""

import gzip
from pathlib import Path

from playwright.sync_api import Browser, Locator

from benchmarks import report
from book import chromium
from book.exercises import is_lab
from lclib.exercises import catalogue, cells, source

SITE = Path(__file__).parents[1] / "_build/html"

# Put code into an editor, press its button, and time the wait until the verdict has been painted.
SUBMIT = """async (bench, [code, state]) => {
  const {view} = bench.querySelector(".cm-content").cmTile;
  const start = performance.now();
  const insert = code ?? `# changed\\n${view.state.doc}`;
  view.dispatch({changes: {from: 0, to: view.state.doc.length, insert}});
  bench.querySelector(".lc-go").click();
  const changes = {attributeFilter: ["data-state"]};
  await new Promise((done) => new MutationObserver(done).observe(bench, changes));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  if (bench.dataset.state !== state) throw new Error(bench.lastChild.textContent);
  return (performance.now() - start) / 1000;
}"""

# No listed mistake explains this, so every diagnosis is tried.
SPOILT = """
from lclib.exercises.data import mapped
right = {name}
def off(value): return value + 1 if np.asarray(value).dtype.kind in "if" else value
def {name}(*case): return mapped(right(*case), off)"""


def submit(bench: Locator, code: str | None = None, state: str = "passed") -> float:
    bench.scroll_into_view_if_needed()
    return bench.evaluate(SUBMIT, [code, state])


def waits(browser: Browser, chapter: str) -> None:
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    page.goto((SITE / "chapters" / f"{chapter}.html").as_uri())
    page.wait_for_timeout(3000)  # formulas settle while the reader reads
    verdicts = []
    for exercise in catalogue.coding(catalogue.chapters()[chapter]):
        bench = page.locator(f".lc-exercise[data-name={exercise.name}]")
        right = source.program(exercise.solution)
        wrong = f"{right}\n{SPOILT.format(name=exercise.solution.__name__)}"
        verdicts += [submit(bench, right), submit(bench, wrong, "failed")]
    first, *later = verdicts
    redraws = [submit(cell) for cell in page.locator(".lc-cell:has(.lc-invite)").all()]
    report.row(f"{chapter}, first touch to verdict", round(first, 2), 4, " s")
    report.row(f"{chapter}, slowest later verdict", round(max(later), 2), 0.3, " s")
    report.row(
        f"{chapter}, slowest Run to redrawn picture", round(max(redraws, default=0), 2), 1, " s"
    )
    page.close()


def lab_waits(browser: Browser, lab: str) -> None:
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    page.goto((SITE / "chapters" / f"{lab}.html").as_uri())
    page.wait_for_timeout(3000)
    checks, demos = list[float](), list[float]()
    for step in catalogue.coding(catalogue.chapters()[lab]):
        bench = page.locator(f".lc-exercise[data-name={step.name}]")
        checks.append(submit(bench, cells.solution_code(step)))
        demos += map(submit, page.locator(f".lc-cell[data-cell^={step.name}-demo-]").all())
    report.row(f"{lab}, slowest check, which trains", round(max(checks), 1), 10, " s")
    report.row(f"{lab}, slowest demo", round(max(demos), 1), 20, " s")
    page.close()


def main() -> None:
    report.heading("Python in the page")
    files = (SITE / "_static/python").glob("runtime-*")
    size = sum(len(gzip.compress(path.read_bytes())) for path in files)
    report.row("the runtime, gzipped", round(size / 1e6, 2), 11, " MB")
    with chromium.launched() as browser:
        for chapter in catalogue.chapters():
            (lab_waits if is_lab(chapter) else waits)(browser, chapter)


if __name__ == "__main__":
    main()
