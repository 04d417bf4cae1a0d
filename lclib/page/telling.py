"""What Python tells the page while it works. web/python.js listens.

reached   [cell, line], before each statement
printed   some text
picture   what `lclib.plot` has drawn
needs     "mnist": the page is to load that, and ask again
allow     the seconds that this cell may take, if that is more than it has
note      a remark to show with this cell's output

The last two are said again of any later code that uses what the statement made.
"""

import contextlib
import json
from collections.abc import Callable, Iterator
from typing import Any

standing: dict[str, Any] = {}  # what has been said of the statement that is running
_listeners: list[Callable[[str], None]] = []


def tell(**news: Any) -> None:
    """Tell the page at once, as in ``tell(allow=600)``."""
    standing.update({kind: news[kind] for kind in ("needs", "allow", "note") if kind in news})
    for listener in _listeners if news else ():
        listener(json.dumps(news))


@contextlib.contextmanager
def listening(listener: Callable[[str], None]) -> Iterator[None]:
    """Pass the news to `listener`, as JSON."""
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)
