"""`make bench`, or `make bench ONLY="reading site"` for some of its parts."""

import os
import platform
import subprocess
import sys
from pathlib import Path

from roccalc.cli.serve import tune_child_processes

PARTS = (
    *("arrays", "reading", "files", "hostile", "site", "waiting", "studies"),
    *("reports", "models", "interfaces", "start", "costs", "load"),
)

# Each part runs in a process that is set up like a server's worker. The peers share that.
tune_child_processes()
# That keeps the working directory off the import path, and with it this package.
os.environ["PYTHONPATH"] = str(Path(__file__).parent.parent)
# With the default stack for its threads, rapidstats' bootstrap crashes now and then.
os.environ.setdefault("RUST_MIN_STACK", str(256 * 1024 * 1024))
print(
    f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}", flush=True
)
for part in sys.argv[1:] or PARTS:
    subprocess.run([sys.executable, "-m", f"benchmarks.{part}"], check=True)
