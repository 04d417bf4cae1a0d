"""Markdown and maths, set by the handout's own renderer, which Deno runs with no permissions.

Its bundle is committed, so this needs neither a network nor a cache. A text's kind is "answer",
"line" or "comment", as `web/typesetter.js` has them.
"""

import atexit
import base64
import hashlib
import json
import os
import subprocess
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from deno import find_deno_bin
from markupsafe import Markup

from lcteach import CourseError
from lcteach.reports import prose_style

SCRIPT = Path(__file__).parent / "web" / "typesetter.bundle.js"
SECONDS = 10  # for one text. The renderer's own limits should leave none that takes so long.

style = prose_style.whole


def answer(text: str, pictures: Sequence[str] = ()) -> Markup | None:
    """A student's paragraphs, which may show these pictures. None if the renderer gave out."""
    html = _set("answer", text, tuple(pictures))
    return None if html is None else Markup(f'<div class="lc-prose">{html}</div>')


def line(text: str) -> Markup:
    """A title or a sentence, with no paragraph around it."""
    return _or_as_typed("line", " ".join(text.split()))


def comment(text: str) -> Markup:
    """A marker's comment, as the marking page previews it."""
    element = Markup('<div class="comment lc-prose" kind="comment">{}</div>')
    return element.format(_or_as_typed("comment", text))


def comment_in_notebook(text: str) -> str:
    """Markdown that a notebook shows in the same way."""
    return _set("comment-in-notebook", text) or text


def deferred(text: str, kind: str = "answer", pictures: Sequence[str] = ()) -> Markup:
    """An element that sets the text itself, on a page that has `browser_script()` and `style()`."""
    element = Markup('<lc-prose kind="{}" pictures="{}">{}</lc-prose>')
    return element.format(kind, " ".join(pictures), text)


def browser_script() -> Markup:
    script = SCRIPT.read_text(encoding="utf-8")
    return Markup(script.replace("<!--", "\\x3c!--"))  # HTML gives that a meaning even in a script


def browser_script_hash() -> str:
    return base64.b64encode(hashlib.sha256(browser_script().encode()).digest()).decode()


def _or_as_typed(kind: str, text: str) -> Markup:
    return Markup(_set(kind, text) or Markup.escape(text))


@lru_cache(maxsize=4096)  # the feedback and the marking page ask for the same texts
def _set(kind: str, text: str, pictures: tuple[str, ...] = ()) -> str | None:
    deno = _renderer()
    assert deno.stdin and deno.stdout
    limit = threading.Timer(SECONDS, deno.kill)
    limit.start()
    try:
        deno.stdin.write(json.dumps([kind, text, pictures]).encode() + b"\n")
        deno.stdin.flush()
        return json.loads(deno.stdout.readline())
    except (OSError, ValueError):  # out of time or of memory; the next text gets a new process
        _end(deno)
        return None
    finally:
        limit.cancel()


@cache
def _renderer() -> subprocess.Popen[bytes]:
    words = [find_deno_bin(), "run", "--quiet", "--no-prompt", "--no-config", "--no-remote"]
    words += ["--no-npm", "--no-code-cache", "--v8-flags=--max-old-space-size=512", str(SCRIPT)]
    # Deno keeps nothing, since a folder inside a file can never be made.
    settings = {"DENO_DIR": str(SCRIPT / "nowhere"), "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    pipe = subprocess.PIPE
    deno = subprocess.Popen(words, stdin=pipe, stdout=pipe, stderr=pipe, env=os.environ | settings)
    assert deno.stdout
    if deno.stdout.readline().strip() != b"ready":
        why = deno.communicate()[1].decode(errors="replace").strip()
        raise CourseError(f"Deno, which sets the text of the reports, did not start. {why}")
    atexit.register(_end, deno)
    return deno


def _end(deno: subprocess.Popen[bytes]) -> None:
    _renderer.cache_clear()
    with suppress(OSError), deno:
        deno.kill()
