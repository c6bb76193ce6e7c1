"""The connection and the tables, on SQLite or PostgreSQL."""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import sqlalchemy as sa
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError, SQLAlchemyError
from sqlalchemy.schema import CreateTable

from roccalc import effort
from roccalc.storage.faults import FULL, StoreFault, cause_of

T = TypeVar("T")

WAIT_SECONDS = 5
EXAMPLE_URLS = "sqlite:////srv/roccalc.db or postgresql://user:password@host/database"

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


class UnusableUrl(ValueError):
    """Its text is for the operator, and never quotes the URL, which may hold a password."""


class Database:
    """Connects at first use, so that the site starts and calculates while the store is down."""

    def __init__(self, url: str) -> None:
        self.engine = _create_engine(url)
        self.is_sqlite = self.engine.name == "sqlite"
        self._file = _file_of(self.engine) if self.is_sqlite else None
        self._has_tables = False
        self._inode: int | None = None

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        with self._connection() as connection, connection.begin():
            yield connection

    def remove(self, removal: Callable[[sa.Connection], T]) -> T:
        """A transaction that must work on a full disk too, where SQLite's journal finds no room."""
        try:
            with self.transaction() as connection:
                return removal(connection)
        except StoreFault as fault:
            if fault.cause != FULL or not self.is_sqlite:
                raise
        with self._connection() as connection:
            connection.detach()  # so that the pool never gets it back with this setting
            connection.exec_driver_sql("PRAGMA journal_mode = MEMORY")
            outcome = removal(connection)
            connection.commit()
        return outcome

    @contextmanager
    def _connection(self) -> Iterator[sa.Connection]:
        effort.step_aside()
        try:
            self._follow_file()
            if not self._has_tables:
                self._create_tables()
            with self.engine.connect() as connection:
                yield connection
        except (SQLAlchemyError, OSError) as error:
            cause = cause_of(error)
            log.error("The store is %s", cause)
            raise StoreFault(cause) from None

    def _follow_file(self) -> None:
        """Open connections would stay with the old file when a backup is moved into its place.

        A file that has gone is not made anew: every link would then seem to have been deleted.
        """
        if self._file and self._inode is not None and self._file.stat().st_ino != self._inode:
            self.engine.dispose()
            self._has_tables = False

    def _create_tables(self) -> None:
        if self._file:
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self.engine.begin() as connection:
            if self._file:
                self._inode = self._file.stat().st_ino
            else:  # where IF NOT EXISTS alone still races
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(0x726F63)))
            for table in metadata.sorted_tables:
                connection.execute(CreateTable(table, if_not_exists=True))
            first_row = sa.select(sa.literal(1), sa.literal(0)).where(~sa.exists(usage.select()))
            connection.execute(usage.insert().from_select(["id", "size"], first_row))
        self._has_tables = True


def _create_engine(address: str) -> sa.Engine:
    try:
        url = sa.make_url(address)
        if url.drivername in ("postgres", "postgresql"):  # as hosts hand them out
            url = url.set(drivername="postgresql+psycopg")
        is_sqlite = url.get_backend_name() == "sqlite"
        if not is_sqlite and url.get_backend_name() != "postgresql":
            raise ArgumentError
        engine = sa.create_engine(
            url,
            connect_args={"timeout" if is_sqlite else "connect_timeout": WAIT_SECONDS},
            hide_parameters=True,
            poolclass=sa.QueuePool,
            pool_pre_ping=not is_sqlite,
            pool_timeout=WAIT_SECONDS,
        )
    except (ArgumentError, ValueError):
        raise UnusableUrl(f"Give a URL such as {EXAMPLE_URLS}") from None
    except ImportError:
        raise UnusableUrl(
            'Its driver is not installed. For postgresql:// run: pip install ".[postgres]"'
        ) from None
    if is_sqlite and url.database in (None, "", ":memory:"):
        raise UnusableUrl(f"Name a file, as in {EXAMPLE_URLS}")
    sa.event.listen(engine, "connect", _overwrite_deleted_data if is_sqlite else _limit_waiting)
    return engine


def _file_of(engine: sa.Engine) -> Path:
    """SQLite also takes a `file:` URI."""
    name = engine.url.database or ""
    return Path(name.removeprefix("file:") if "uri" in engine.url.query else name)


def _overwrite_deleted_data(connection: sqlite3.Connection, _: object) -> None:
    """The default journal stays, too: a write-ahead log would keep copies of deleted rows."""
    connection.execute("PRAGMA secure_delete = ON")


def _limit_waiting(connection: DBAPIConnection, _: object) -> None:
    """PostgreSQL would wait for a lock without end."""
    connection.cursor().execute(f"SET lock_timeout = '{WAIT_SECONDS}s'")
    connection.commit()
