"""The cost of the book: building it, running each notebook, and loading each page."""

import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import nbclient
import nbformat

from benchmarks import report
from book import chromium

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted(ROOT.glob("chapters/*.ipynb"))
PEAK = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"  # in kB, on Linux


def build() -> None:
    command = [Path(sys.executable).with_name("jupyter-book"), "build", "--warningiserror", ROOT]
    subprocess.run(list(map(str, command)), check=True, capture_output=True)


def notebooks() -> Path:
    """Run each notebook in a new kernel, and return the slowest."""
    report.heading("Each notebook, with its kernel's start")
    times = {}
    for path in NOTEBOOKS:
        notebook = nbformat.read(path, 4)
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
        client = nbclient.NotebookClient(notebook, skip_cells_with_tag="")  # the last cell too
        client.widget_registry.clear()  # or that cell could stall it: see docs/writing.md
        times[path] = report.seconds(partial(client.execute, stderr=subprocess.DEVNULL))
        report.row(f"{path.stem}, time", round(times[path], 1), 30, " s")
        peak = int(notebook.cells[-1].outputs[0].text) * 1024 / 1e6
        report.row(f"{path.stem}, peak memory", round(peak), 1000, " MB")
    report.row("all together", round(sum(times.values())), 150, " s")
    return max(times, key=times.__getitem__)


def builds(slowest: Path) -> None:
    report.heading("Building the book, with its environment in place")
    shutil.rmtree(ROOT / "_build", ignore_errors=True)
    report.row("cold", round(report.seconds(build)), 240, " s")
    slowest.touch()
    report.row(f"after editing {slowest.stem}", round(report.seconds(build)), 45, " s")


def first_loads() -> None:
    report.heading("First load: every file that the page asks for, uncompressed")
    with chromium.launched() as browser:
        for path in NOTEBOOKS:
            page, html = browser.new_page(), ROOT / "_build/html/chapters" / f"{path.stem}.html"
            urls: set[str] = set()
            page.on("request", partial(lambda urls, request: urls.add(request.url), urls))
            page.goto(html.as_uri(), wait_until="networkidle")
            files = {Path(url2pathname(urlsplit(u).path)) for u in urls if u.startswith("file:")}
            total, own = sum(file.stat().st_size for file in files), html.stat().st_size
            report.row(path.stem, round(total / 1e6, 2), 4, " MB", f"page {own / 1e6:.2f} MB")
            page.close()


def main() -> None:
    builds(notebooks())
    first_loads()


if __name__ == "__main__":
    main()
