"""`roccalc serve`: the site on Granian."""

import os
import platform

import click

from roccalc import limits
from roccalc.server.supervisor import Supervisor, listen


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--workers", type=click.IntRange(1), help="[default: one for each core, at most 4]")
def serve(host: str, port: int, workers: int | None) -> None:
    """Serve the site."""
    _check_settings()
    try:
        listener = listen(host, port)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "No such address"
        raise click.ClickException(f"Cannot listen on {host}, port {port}: {reason}.") from None
    tune_child_processes()
    workers = workers or min(os.cpu_count() or 1, 4)
    Supervisor("roccalc.server.gateway:create_worker", listener, workers).run()


def _check_settings() -> None:
    """Here, where a fault can be one line. The defaults need no check, nor its libraries."""
    if any(name.upper().startswith("ROCCALC_") for name in os.environ):
        from roccalc.cli.operator import database_of, read_settings

        settings = read_settings()
        if "database_url" in settings.model_fields_set:
            database_of(settings)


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
