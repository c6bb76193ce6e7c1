"""The `roccalc` command."""

import os
import platform

import click
from granian import Granian
from granian.constants import Interfaces
from pydantic import ValidationError

from app import limits
from app.settings import Settings

# Granian would start hundreds of threads. NumPy and Polars release the GIL, so a few suffice.
THREADS_PER_WORKER = 4


@click.group()
@click.version_option(package_name="roccalc")
def main() -> None:
    """Calculators that tell how good a classifier or diagnostic test is."""


@main.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--workers", type=click.IntRange(1), help="[default: one for each core, at most 4]")
def serve(host: str, port: int, workers: int | None) -> None:
    """Serve the site."""
    read_settings()
    tune_child_processes()
    Granian(
        "app.web:create_app",
        factory=True,
        interface=Interfaces.WSGI,
        address=host,
        port=port,
        workers=workers or min(os.cpu_count() or 1, 4),
        blocking_threads=THREADS_PER_WORKER,
        respawn_failed_workers=True,
        workers_kill_timeout=30,
    ).serve()


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        faults = (f"ROCCALC_{str(e['loc'][0]).upper()}: {e['msg']}" for e in error.errors())
        raise click.ClickException("\n".join(faults)) from None


def tune_child_processes() -> None:
    """Settings that libraries read as a process starts. The operator's own values win."""
    tuning = {
        # Requests already run side by side; more threads inside each would only spin.
        "OPENBLAS_NUM_THREADS": "1",
        # Lets glibc reuse freed memory. Fresh pages for every array cost a large request a quarter
        # of its time.
        "MALLOC_ARENA_MAX": "1",
        "MALLOC_MMAP_MAX_": "0",
        "MALLOC_TRIM_THRESHOLD_": str(256 * limits.MEGABYTE),
    }
    if platform.machine().lower() in ("x86_64", "amd64"):
        # The AVX-512 sort gains little at best, and is five times slower on AMD Zen 4.
        tuning["NPY_DISABLE_CPU_FEATURES"] = "X86_V4 AVX512_ICL AVX512_SPR"
    for name, value in tuning.items():
        os.environ.setdefault(name, value)
