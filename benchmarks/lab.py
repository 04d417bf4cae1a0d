"""Start JupyterLab on this machine. The browser tests use this too."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbformat
from playwright.sync_api import Page

KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
LAB_SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},  # draw the cells off screen too
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


@dataclass
class Lab:
    """A JupyterLab server that serves `folder`."""

    folder: Path
    url: str
    token: str

    def run(self, page: Page, notebook: Path | list[str], name: str = "") -> None:
        """Open a copy of a notebook, or a new one with the given code cells, and run all of it."""
        name = f"{name or secrets.token_hex(4)}.ipynb"
        if isinstance(notebook, Path):
            shutil.copy(notebook, self.folder / name)
        else:
            cells = [nbformat.v4.new_code_cell(code) for code in notebook]
            nbformat.write(
                nbformat.v4.new_notebook(cells=cells, metadata=KERNEL), self.folder / name
            )
        page.goto(f"{self.url}lab/workspaces/{name[:8]}/tree/{name}?token={self.token}")
        self.wait_for_kernel(page)
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")

    def wait_for_kernel(self, page: Page) -> None:
        """Wait until the kernel of the notebook that is open is idle."""
        kernel_js = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        page.wait_for_function(f"{kernel_js}?.status === 'idle'", timeout=120_000)

    def close(self, page: Page) -> None:
        """Stop the kernel of the notebook that is open."""
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")


@contextmanager
def jupyterlab(scratch: Path) -> Iterator[Lab]:
    """A JupyterLab on the loopback address, which keeps all its files under `scratch`."""
    folders = {name: scratch / name for name in ("notebooks", "config", "runtime")}
    for folder in folders.values():
        folder.mkdir()
    for plugin, settings in LAB_SETTINGS.items():
        path = folders["config"] / f"lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(settings))
    token = secrets.token_hex(16)
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"]
    options += ["--LabApp.extension_manager=readonly"]  # the default one asks PyPI for news
    environment = os.environ | {
        "JUPYTER_TOKEN": token,
        "JUPYTER_CONFIG_DIR": str(folders["config"]),
        "JUPYTER_RUNTIME_DIR": str(folders["runtime"]),
    }
    with (scratch / "lab.log").open("w") as log:
        command = [sys.executable, "-m", "jupyterlab", *options]
        server = subprocess.Popen(
            command, cwd=folders["notebooks"], env=environment, stdout=log, stderr=log
        )
    try:
        deadline = time.monotonic() + 120
        while not list(folders["runtime"].glob("jpserver-*-open.html")):  # written once it listens
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(
                    f"JupyterLab did not start:\n{(scratch / 'lab.log').read_text()}"
                )
            time.sleep(0.1)
        info = json.loads(next(folders["runtime"].glob("jpserver-*.json")).read_text())
        yield Lab(folders["notebooks"], info["url"], token)
    finally:
        server.terminate()
        server.wait()
