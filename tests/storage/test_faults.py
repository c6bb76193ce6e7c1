"""A store that is locked, full, missing or replaced."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import sqlalchemy as sa

from roccalc.errors import Refusal
from roccalc.storage import database
from roccalc.storage.database import Database
from roccalc.storage.links import LinkStore
from tests.support import ROOT

FIELDS = {"positive": ["hasta"]}


@pytest.fixture
def store(database_file):
    return LinkStore(Database(f"sqlite:///{database_file}"), 10**9)


def test_a_locked_store_is_logged_as_locked(database_url, monkeypatch, caplog):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.1 if "sqlite" in database_url else 1)
    store = LinkStore(Database(database_url), 10**9)
    link, other = store.create("roc-auc", FIELDS), Database(database_url)
    with other.engine.connect() as connection:
        connection.exec_driver_sql("BEGIN EXCLUSIVE" if other.is_sqlite else "LOCK TABLE links")
        with pytest.raises(Refusal, match="store_down"):
            store.open(link.id)
    assert caplog.messages == ["The store is locked"]
    assert store.open(link.id).fields == FIELDS


def test_a_missing_file_is_logged_as_missing_and_not_made_anew(store, database_file, caplog):
    link = store.create("roc-auc", FIELDS)
    away = database_file.rename(database_file.with_name("away.db"))
    with pytest.raises(Refusal, match="store_down"):
        store.open(link.id)
    assert (caplog.messages, database_file.exists()) == (["The store is missing"], False)
    away.rename(database_file)
    assert store.open(link.id).fields == FIELDS


def test_a_backup_that_is_moved_into_place_is_used_at_once(store, database_file):
    early, backup = store.create("roc-auc", FIELDS), database_file.with_name("backup.db")
    with closing(sqlite3.connect(database_file)) as live, closing(sqlite3.connect(backup)) as copy:
        live.backup(copy)
    late = store.create("roc-auc", FIELDS)
    backup.replace(database_file)
    new = store.create("roc-auc", FIELDS)
    with pytest.raises(Refusal, match="not_found"):
        store.open(late.id)
    with closing(sqlite3.connect(database_file)) as restored:
        assert {*restored.execute("SELECT id FROM links")} == {(early.id,), (new.id,)}


ON_A_FULL_DISK = """
import contextlib, pathlib, sqlite3, sys
from roccalc.errors import Refusal
from roccalc.storage.database import Database
from roccalc.storage.links import LinkStore
file = pathlib.Path(sys.argv[1], "roccalc.db")
store = LinkStore(Database(f"sqlite:///{file}"), 10**9)
kept, deleted = (store.create("roc-auc", {"positive": [w * 9_000]}) for w in ("kept", "telltale"))
with contextlib.suppress(OSError):
    file.with_name("ballast").write_bytes(bytes(2**21))
try:
    store.create("roc-auc", {"positive": ["more"]})
except Refusal as refusal:
    print(refusal)
store.delete(deleted.secret)
print(b"telltale" in file.read_bytes(), store.open(kept.id).calculator)
print(*sqlite3.connect(file).execute("PRAGMA integrity_check").fetchone())
"""


def test_on_a_full_disk_a_link_can_still_be_deleted(tmp_path, need):
    """The disk is a megabyte of memory that only the one process sees."""
    mounting = 'mount -t tmpfs -o size=1m none "$0" && exec "$@"'
    on_small_disk = ["unshare", "--map-root-user", "--mount", "sh", "-c", mounting, tmp_path]
    can_mount = shutil.which("unshare") and subprocess.run([*on_small_disk, "true"]).returncode == 0
    need(can_mount, "needs Linux's user namespaces")
    command = [*on_small_disk, sys.executable, "-c", ON_A_FULL_DISK, tmp_path]
    outcome = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    assert set(outcome.stderr.splitlines()) == {"The store is full"}
    assert outcome.stdout.split() == ["store_full", "False", "roc-auc", "ok"]


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
@pytest.mark.parametrize("scheme", ["postgres", "postgresql"])
def test_a_url_as_hosts_hand_it_out_works(database_url, scheme):
    url = sa.make_url(database_url).set(drivername=scheme).render_as_string(hide_password=False)
    link = LinkStore(Database(url), 10**9).create("roc-auc", FIELDS)
    assert LinkStore(Database(database_url), 10**9).open(link.id).fields == FIELDS
