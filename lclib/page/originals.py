"""Undoing what a run did to modules, such as `np.linalg.norm = 3`, before the next run."""

import builtins
import contextlib
import sys
from collections.abc import Iterator
from types import ModuleType
from typing import Any

ALWAYS = ("builtins", "numpy", "lclib")


class Originals:
    """What was in the modules that the reader's code can name, and in lclib's classes."""

    def __init__(self) -> None:
        self.altered = False  # whether anything had to be put back
        self._contents: dict[Any, dict[str, Any]] = {}
        self._packages, self._modules = set(ALWAYS), 0
        self._import, self._importing = builtins.__import__, False

    @contextlib.contextmanager
    def kept(self) -> Iterator[None]:
        """Put everything back at the end."""
        vars(builtins)["__import__"] = self._watched_import
        self._note()
        try:
            yield
        finally:
            vars(builtins).update(self._contents[builtins])  # the rest is done with these
            for owner, contents in self._contents.items():
                self._put_back(owner, contents)
            vars(builtins)["__import__"] = self._import

    def _watched_import(self, name: str, globals: Any = None, *rest: Any, **named: Any) -> Any:
        """Note a module as soon as it is whole, which is before the reader's code has it."""
        if self._importing:
            return self._import(name, globals, *rest, **named)
        self._importing = True
        try:
            return self._import(name, globals, *rest, **named)
        finally:
            self._importing = False
            if globals and globals.get("__name__") == "__main__":
                self._packages.add(name.partition(".")[0])
                self._note()
            elif len(sys.modules) != self._modules:
                self._note()

    def _note(self) -> None:
        self._modules = len(sys.modules)
        for name, module in list(sys.modules.items()):
            package = name.partition(".")[0]
            if package in self._packages and module and module not in self._contents:
                self._contents[module] = contents = dict(vars(module))
                for value in contents.values() if package == "lclib" else ():
                    if isinstance(value, type) and value.__module__ == name:
                        self._contents[value] = dict(vars(value))

    def _put_back(self, owner: Any, contents: dict[str, Any]) -> None:
        now = vars(owner)
        for name in now.keys() - contents.keys():
            if not (isinstance(now[name], ModuleType) or name.startswith("__")):
                delattr(owner, name)
                self.altered = True
        for name in [name for name, value in contents.items() if now.get(name, self) is not value]:
            setattr(owner, name, contents[name])
            self.altered = True
