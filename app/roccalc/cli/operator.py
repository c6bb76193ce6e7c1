"""The operator's settings and store, with their faults as one clear line."""

from collections.abc import Iterator
from contextlib import contextmanager

import click
from pydantic import ValidationError

from roccalc.errors import Refusal
from roccalc.settings import Settings
from roccalc.storage.database import Database


@contextmanager
def open_database() -> Iterator[Database]:
    try:
        yield Database(read_settings().database_url)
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
