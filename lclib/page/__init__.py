"""Python in a web page: the editors, the WebAssembly runtime, and the code that runs inside it."""

from pathlib import Path

WEB = Path(__file__).with_name("web")
