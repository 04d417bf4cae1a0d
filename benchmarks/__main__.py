"""Run the benchmarks that are named, or all of them, each in a process of its own."""

import subprocess
import sys

# `book` builds the site that the next three use.
ALL = ("models", "product", "book", "page", "explorers", "playground", "grading")

if unknown := set(sys.argv[1:]) - set(ALL):
    sys.exit(f"There is no benchmark {unknown.pop()!r}. There are: {', '.join(ALL)}.")
for name in sys.argv[1:] or ALL:
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
