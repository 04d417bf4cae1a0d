"""Calling the project's ES modules from a browser test."""

from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).parents[1]


def expose(page, modules):
    """Make all that the modules export global in the page. No request leaves the browser."""
    origin = "http://localhost"
    page.route(f"{origin}/**", lambda r: r.fulfill(path=ROOT / urlsplit(r.request.url).path[1:]))
    page.route(f"{origin}/", lambda route: route.fulfill(content_type="text/html", body=""))
    page.goto(origin)
    for module in modules:
        url = f"/{module.relative_to(ROOT).as_posix()}"
        page.evaluate("async url => { Object.assign(window, await import(url)) }", url)
