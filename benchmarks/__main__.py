"""`make bench`, or `make bench ONLY="reading site"` for some of its parts."""

import importlib
import os
import platform
import sys

from app.cli import tune_numpy

PARTS = ("arrays", "reading", "site")

if __name__ == "__main__":
    tune_numpy()  # as the server does, before anything imports NumPy
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for part in sys.argv[1:] or PARTS:
        importlib.import_module(f"benchmarks.{part}").run()
