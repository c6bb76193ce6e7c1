"""The `roccalc` command."""

import os
import platform

import click
from granian import Granian
from granian.constants import Interfaces
from pydantic import ValidationError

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
    tune_numpy()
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


def tune_numpy() -> None:
    """Takes effect in processes that have not imported NumPy yet, as the workers have not."""
    # Requests already run side by side; more threads inside each would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if platform.machine().lower() in ("x86_64", "amd64"):
        # The AVX-512 sort gains little on any processor, and is five times slower on AMD Zen 4.
        os.environ.setdefault("NPY_DISABLE_CPU_FEATURES", "X86_V4 AVX512_ICL AVX512_SPR")
