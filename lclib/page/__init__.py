"""Python in a web page: the editors, the WebAssembly runtime, and the code that runs inside it."""
