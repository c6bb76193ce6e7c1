"""The connection and the tables, on SQLite or PostgreSQL."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.schema import CreateTable

from roccalc.errors import Problem, Refusal

WAIT_SECONDS = 5

log = logging.getLogger(__name__)
metadata = sa.MetaData()

links = sa.Table(
    "links",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("secret_hash", sa.String(64), nullable=False, unique=True),
    sa.Column("calculator", sa.String(64), nullable=False),
    sa.Column("created", sa.Date, nullable=False),
    sa.Column("format", sa.Integer, nullable=False),
    sa.Column("size", sa.BigInteger, nullable=False),
    sa.Column("payload", sa.LargeBinary, nullable=False),
)
# One row. Updating it under a condition holds the quota however many processes write at once.
usage = sa.Table(
    "link_usage",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("size", sa.BigInteger, nullable=False),
)
reactions = sa.Table(
    "reactions",
    metadata,
    sa.Column("calculator", sa.String(64), primary_key=True),
    sa.Column("kind", sa.String(16), primary_key=True),
    sa.Column("total", sa.BigInteger, nullable=False),
)
comments = sa.Table(
    "comments",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("calculator", sa.String(64), nullable=False),
    sa.Column("language", sa.String(8), nullable=False),
    sa.Column("created", sa.Date, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("is_approved", sa.Boolean, nullable=False),
    # So that the number of a deleted comment never comes to mean another.
    sqlite_autoincrement=True,
)


class Database:
    """Connects at first use, so that the site starts and calculates while the store is down."""

    def __init__(self, url: str) -> None:
        self._url = sa.make_url(url)
        self.is_sqlite = self._url.get_backend_name() == "sqlite"
        self._has_tables = False
        self.engine = sa.create_engine(
            self._url,
            connect_args={"timeout" if self.is_sqlite else "connect_timeout": WAIT_SECONDS},
            hide_parameters=True,
            pool_pre_ping=True,
        )
        if self.is_sqlite:
            sa.event.listen(self.engine, "connect", _overwrite_deleted_data)

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        try:
            if not self._has_tables:
                self._create_tables()
            with self.engine.begin() as connection:
                yield connection
        except (SQLAlchemyError, OSError) as error:
            # The kind only: a database's own message may quote a row.
            log.error("The store failed: %s", type(getattr(error, "orig", error)).__name__)
            raise Refusal(Problem("store_down")) from None

    def _create_tables(self) -> None:
        if self.is_sqlite and self._url.database:
            Path(self._url.database).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self.engine.begin() as connection:
            if not self.is_sqlite:  # where IF NOT EXISTS alone still races
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(0x726F63)))
            for table in metadata.sorted_tables:
                connection.execute(CreateTable(table, if_not_exists=True))
            first_row = sa.select(sa.literal(1), sa.literal(0)).where(~sa.exists(usage.select()))
            connection.execute(usage.insert().from_select(["id", "size"], first_row))
        self._has_tables = True


def _overwrite_deleted_data(connection: sqlite3.Connection, _: object) -> None:
    """The default journal stays, too: a write-ahead log would keep copies of deleted rows."""
    connection.execute("PRAGMA secure_delete = ON")
