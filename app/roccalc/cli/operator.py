"""The operator's settings and store, with their faults as one clear line."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click
from pydantic import ValidationError

from roccalc.settings import Settings

if TYPE_CHECKING:
    from roccalc.storage.database import Database


@contextmanager
def open_database() -> Iterator["Database"]:
    from roccalc.storage import database, faults

    database.log.addHandler(logging.NullHandler())  # the line below says it
    try:
        yield database_of(read_settings())
    except faults.StoreFault as fault:
        raise click.ClickException(
            f"The store is {fault.cause}. Check ROCCALC_DATABASE_URL."
        ) from None


def database_of(settings: Settings) -> "Database":
    """Checks the URL and the driver, and does not connect."""
    from roccalc.storage.database import Database, UnusableUrl

    try:
        return Database(settings.database_url)
    except UnusableUrl as error:
        raise click.ClickException(f"ROCCALC_DATABASE_URL: {error}") from None


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        faults = (f"ROCCALC_{str(e['loc'][0]).upper()}: {e['msg']}" for e in error.errors())
        raise click.ClickException("\n".join(faults)) from None
