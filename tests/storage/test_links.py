import json
import signal
import subprocess
import sys
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

import polars as pl
import pytest
import sqlalchemy as sa
from click.testing import CliRunner

from roccalc.cli import main
from roccalc.errors import Refusal
from roccalc.storage import link_format
from roccalc.storage.database import Database, links, usage
from roccalc.storage.links import LinkStore
from tests.support import DIRECT, ROOT, made_up_csv, running_site, soup, text_of

INPUTS = {
    "labels": [pl.Series(["hasta", None, "sağlam"])],
    "scores": [pl.Series([0.1 + 0.2, 1e-300, None]), pl.Series([1.5, None, 2.0])],
    "positive": ["hasta"],
    "score_columns": ["p", "q"],
}
SIZE = len(link_format.pack(INPUTS))


def new_store(url, quota=10**9):
    return LinkStore(Database(url), quota)


def code_of(action, *arguments):
    with pytest.raises(Refusal) as caught:
        action(*arguments)
    return caught.value.problems[0].code


def test_another_process_opens_a_link_whole(database_url):
    link = new_store(database_url).create("roc-auc", INPUTS)
    opened = new_store(database_url).open(link.id)
    assert opened.calculator == "roc-auc"
    for name, values in INPUTS.items():
        assert list(map(list, opened.fields[name])) == list(map(list, values))


def test_the_same_request_sent_twice_at_once_stores_one_link(database_url):
    def create(token):
        return new_store(database_url, quota=2 * SIZE).create("roc-auc", INPUTS, token)

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(create, ["a" * 32] * 8))) == 1
    assert create("b" * 32) != create("a" * 32)


def test_the_operator_deletes_a_link_by_its_address(database_url):
    store = new_store(database_url, quota=SIZE)
    address = f"https://example.org/de/roc-auc/?link={store.create('roc-auc', INPUTS).id}"
    runner = CliRunner(env={"ROCCALC_DATABASE_URL": database_url})
    assert runner.invoke(main, ["links", "delete", address]).output == "1 deleted\n"
    assert code_of(store.open, address[-32:]) == "not_found"
    assert "No such link" in runner.invoke(main, ["links", "delete", address]).output
    assert store.create("roc-auc", INPUTS).id


def test_only_the_secret_deletes_and_only_its_own_link(database_url):
    store = new_store(database_url)
    first, second = store.create("roc-auc", INPUTS), store.create("roc-auc", INPUTS)
    assert code_of(store.delete, first.id) == code_of(store.open, first.secret) == "not_found"
    store.delete(first.secret)
    assert code_of(store.open, first.id) == code_of(store.delete, first.secret) == "not_found"
    assert store.open(second.id).calculator == "roc-auc"


@pytest.mark.parametrize("token", ["", "' OR 1=1 --", "%", "\0", "a" * 5_000])
def test_odd_tokens_find_nothing(database_url, token):
    store = new_store(database_url)
    store.create("roc-auc", INPUTS)
    assert code_of(store.open, token) == code_of(store.delete, token) == "not_found"


def test_deleted_data_and_secrets_are_not_on_the_disk(database_file):
    store = new_store(f"sqlite:///{database_file}")
    link = store.create("roc-auc", {"positive": ["telltale" * 5_000]})

    def disk():
        return b"".join(path.read_bytes() for path in database_file.parent.iterdir())

    assert b"telltale" in disk()
    assert link.secret.encode() not in disk()
    store.delete(link.secret)
    assert b"telltale" not in disk()


def test_concurrent_writers_fill_the_quota_exactly_and_deleting_frees_it(database_url):
    def create(_):
        try:
            return new_store(database_url, quota=10 * SIZE).create("roc-auc", INPUTS)
        except Refusal as refusal:
            return refusal.problems[0].code

    with ThreadPoolExecutor(8) as pool:
        outcomes = list(pool.map(create, range(24)))
    made = [outcome for outcome in outcomes if not isinstance(outcome, str)]
    assert (len(made), outcomes.count("store_full")) == (10, 14)
    store = new_store(database_url, quota=10 * SIZE)
    assert all(store.open(link.id).fields["positive"] == ["hasta"] for link in made)
    store.delete(made[0].secret)
    assert store.create("roc-auc", INPUTS).id


WRITER = """
import sys
from roccalc.storage.database import Database
from roccalc.storage.links import LinkStore
store = LinkStore(Database(sys.argv[1]), 10**9)
for _ in range(2_000):
    print(store.create("roc-auc", {"positive": ["x" * 50_000]}).id, flush=True)
"""


def test_links_that_were_handed_out_survive_kill_9(database_url):
    command = [sys.executable, "-c", WRITER, database_url]
    writers = [subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) for _ in range(2)]
    handed_out = []
    for writer in writers:
        handed_out += [writer.stdout.readline() for _ in range(10)]
        writer.send_signal(signal.SIGKILL)
        handed_out += writer.communicate()[0].splitlines()

    database = Database(database_url)
    store = LinkStore(database, 10**9)
    assert all(
        len(store.open(id.decode().strip()).fields["positive"][0]) == 50_000 for id in handed_out
    )
    with database.transaction() as connection:
        stored = connection.scalar(sa.select(sa.func.sum(links.c.size)))
        assert connection.scalar(sa.select(usage.c.size)) == stored


def test_two_servers_serve_each_others_links_and_log_nothing_of_them(database_url, tmp_path):
    body = {"calculator": "roc-auc", "inputs": {"table": made_up_csv(400)}}
    body["inputs"] |= {"label_column": "outcome", "score_column": "marker"}
    with (
        running_site(tmp_path, database_url=database_url) as (first, _),
        running_site(tmp_path, database_url=database_url) as (second, _),
    ):
        request = urllib.request.Request(f"{first}/api/v1/links", json.dumps(body).encode())
        link = json.load(DIRECT.open(request))
        assert b"400 cases" in DIRECT.open(link["url"].replace(first, second)).read()
        DIRECT.open(link["delete_url"].replace(first, second), b"").close()
        with pytest.raises(OSError, match="404"):
            DIRECT.open(link["url"])
    logs = "".join(path.read_text() for path in tmp_path.glob("*.log"))
    assert "Listening" in logs
    assert not any(
        secret in logs for secret in (link["url"][-32:], link["delete_url"][-32:], "marker")
    )


@pytest.mark.parametrize(
    ("name", "reading", "auc"),
    [
        ("v1-lists.zip", "6 cases, 3 positive and 3 negative. 1 row with a missing value", "0.833"),
        (
            "v1-table.zip",
            "“tanı”, “ölçüm”, and “n”: 50 cases, 10 positive and 40 negative",
            "0.775",
        ),
    ],
)
def test_every_format_ever_written_still_opens(database_url, make_client, name, reading, auc):
    """The fixtures are never rewritten. A new format adds its own."""
    payload = (Path(__file__).parent / "formats" / name).read_bytes()
    row = {"id": "abc", "secret_hash": "def", "calculator": "roc-auc", "created": date(2027, 1, 2)}
    with Database(database_url).transaction() as connection:
        connection.execute(
            links.insert(), row | {"format": 1, "size": len(payload), "payload": payload}
        )
    page = soup(make_client(database_url=database_url).get("/en/roc-auc/?link=abc"))
    assert reading in text_of(page.select_one("#reading"))
    assert text_of(page.select_one("#auc-value")) == auc
