"""`roccalc serve`: the site on Granian."""

import logging
import os
import pkgutil
import platform
from wsgiref.types import WSGIApplication

import click
from granian import Granian
from granian.constants import Interfaces

from roccalc import limits
from roccalc.cli.operator import read_settings

# Granian would start hundreds. This leaves some for light requests while heavy ones wait.
THREADS_PER_WORKER = limits.HEAVY_REQUESTS + 6


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--workers", type=click.IntRange(1), help="[default: one for each core, at most 4]")
def serve(host: str, port: int, workers: int | None) -> None:
    """Serve the site."""
    read_settings()
    tune_child_processes()
    # Granian warns of more threads than cores. Here most of them only wait.
    logging.getLogger("_granian").addFilter(lambda line: "Python threads" not in line.getMessage())
    Granian(
        "roccalc.web:create_worker_app",
        interface=Interfaces.WSGI,
        address=host,
        port=port,
        workers=workers or min(os.cpu_count() or 1, 4),
        blocking_threads=THREADS_PER_WORKER,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=30,
    ).serve(target_loader=_load_app)


def _load_app(factory: str) -> WSGIApplication:
    """Granian's own loader would put the working directory first on the import path."""
    app: WSGIApplication = pkgutil.resolve_name(factory)()
    return app


def tune_child_processes() -> None:
    """Settings that libraries read as a process starts. The operator's own values win."""
    tuning = {
        # A worker starts as `python -c`, which would import from the working directory.
        "PYTHONSAFEPATH": "1",
        # Requests already run side by side; more threads inside each would only spin.
        "OPENBLAS_NUM_THREADS": "1",
        # Lets glibc reuse freed memory. Fresh pages for every array cost a large request a quarter
        # of its time.
        "MALLOC_ARENA_MAX": "1",
        "MALLOC_MMAP_MAX_": "0",
        "MALLOC_TRIM_THRESHOLD_": str(256 * limits.MEGABYTE),
        # Likewise for Polars' jemalloc, which would give it back within half a second.
        "_RJEM_MALLOC_CONF": "dirty_decay_ms:5000",
    }
    if platform.machine().lower() in ("x86_64", "amd64"):
        # The AVX-512 sort gains little at best, and is five times slower on AMD Zen 4.
        tuning["NPY_DISABLE_CPU_FEATURES"] = "X86_V4 AVX512_ICL AVX512_SPR"
    for name, value in tuning.items():
        os.environ.setdefault(name, value)
