"""The `roccalc` command."""

import logging
import os
import platform
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click
from granian import Granian
from granian.constants import Interfaces
from pydantic import ValidationError

from app import limits
from app.problems import Refusal
from app.settings import Settings
from app.storage.database import Database
from app.storage.feedback import FeedbackStore

# Granian would start hundreds. This leaves some for light requests while heavy ones wait.
THREADS_PER_WORKER = limits.HEAVY_REQUESTS + 6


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
    # Granian warns of more threads than cores. Here most of them only wait.
    logging.getLogger("_granian").addFilter(lambda line: "Python threads" not in line.getMessage())
    Granian(
        "app.web:create_worker_app",
        factory=True,
        interface=Interfaces.WSGI,
        address=host,
        port=port,
        workers=workers or min(os.cpu_count() or 1, 4),
        blocking_threads=THREADS_PER_WORKER,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=30,
    ).serve()


@main.group(invoke_without_command=True)
@click.option("--approved", is_flag=True, help="List those that are shown instead.")
@click.pass_context
def comments(context: click.Context, approved: bool) -> None:
    """List the comments that wait for approval."""
    context.obj = context.with_resource(_feedback_store())
    if context.invoked_subcommand:
        return
    listed = context.obj.list_comments(is_approved=approved)
    for each in listed:
        click.echo(f"{each.id}  {each.created}  /{each.language}/{each.calculator}/  {each.name}")
        click.echo(textwrap.indent(each.text, "    ") + "\n")
    click.echo(f"{len(listed)} {'approved' if approved else 'waiting'}")


comment_numbers = click.argument(
    "numbers", nargs=-1, required=True, type=click.IntRange(1, 2**31 - 1)
)


@comments.command()
@comment_numbers
@click.pass_obj
def approve(store: FeedbackStore, numbers: tuple[int, ...]) -> None:
    """Show these comments on the site."""
    _for_each(numbers, store.approve)


@comments.command()
@comment_numbers
@click.pass_obj
def delete(store: FeedbackStore, numbers: tuple[int, ...]) -> None:
    """Remove these comments for good."""
    _for_each(numbers, store.delete)


def _for_each(numbers: tuple[int, ...], change: Callable[[int], bool]) -> None:
    if unknown := [str(number) for number in numbers if not change(number)]:
        raise click.ClickException(f"No such comment: {', '.join(unknown)}")


@contextmanager
def _feedback_store() -> Iterator[FeedbackStore]:
    try:
        yield FeedbackStore(Database(read_settings().database_url))
    except Refusal:
        raise click.ClickException(
            "The store cannot be reached. Check ROCCALC_DATABASE_URL."
        ) from None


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
        # Likewise for Polars' jemalloc, which would give it back within half a second.
        "_RJEM_MALLOC_CONF": "dirty_decay_ms:5000",
    }
    if platform.machine().lower() in ("x86_64", "amd64"):
        # The AVX-512 sort gains little at best, and is five times slower on AMD Zen 4.
        tuning["NPY_DISABLE_CPU_FEATURES"] = "X86_V4 AVX512_ICL AVX512_SPR"
    for name, value in tuning.items():
        os.environ.setdefault(name, value)
