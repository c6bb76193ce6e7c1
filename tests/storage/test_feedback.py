import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from roccalc import limits
from roccalc.cli import main
from roccalc.storage.database import Database
from roccalc.storage.feedback import FeedbackStore
from tests.support import EXAMPLE, soup, text_of

COMMENT = {"comment_name": "Visitor <b>", "comment_text": "First line\r\n<script>\x1b[2J second"}


def test_no_reaction_is_lost_to_a_concurrent_one(database_url):
    def react(_):
        FeedbackStore(Database(database_url)).react("mcc", "helpful")

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(react, range(18)))
    store = FeedbackStore(Database(database_url))
    assert (store.read("mcc").reactions["helpful"], store.read("roc-auc").reactions["helpful"]) == (
        18,
        0,
    )


def test_a_comment_shows_as_text_only_between_approval_and_deletion(database_url, make_client):
    client = make_client(database_url=database_url)

    def command(*words):
        return CliRunner().invoke(
            main, ["comments", *words], env={"ROCCALC_DATABASE_URL": database_url}
        )

    def shown(path="/en/mcc/"):
        return [
            text_of(each)
            for each in soup(client.get(path)).select("#comments :is(strong, .comment-text)")
        ]

    assert "once it has been approved" in client.post("/en/mcc/comments", data=COMMENT).text
    assert shown() == []
    assert "/en/mcc/  Visitor <b>\n    First line\n    <script>[2J second" in command().output
    assert command("approve", "1").exit_code == 0
    assert (shown(), shown("/en/roc-auc/")) == (
        ["Visitor <b>", "First line <script>[2J second"],
        [],
    )
    assert command().output == "0 waiting\n"
    assert "No such comment: 2" in command("delete", "1", "2").output
    assert shown() == []


@pytest.mark.parametrize(
    ("change", "status"), [({"comment_name": " "}, 422), ({"comment_name": "x" * 81}, 413)]
)
def test_a_refused_comment_keeps_its_text(client, change, status):
    reply = client.post("/de/mcc/comments", data={"comment_text": "Danke"} | change)
    assert (reply.status_code, soup(reply).select_one("#comment_text").text) == (status, "Danke")


def test_feedback_is_rate_limited_and_the_queue_bounded(make_client, monkeypatch):
    client = make_client()
    statuses = [client.post("/en/mcc/comments", data=COMMENT).status_code for _ in range(6)]
    assert statuses == [200] * 5 + [429]
    statuses = [
        client.post("/en/mcc/reactions", data={"kind": "liked"}).status_code for _ in range(21)
    ]
    assert statuses == [200] * 20 + [429]
    assert client.post("/en/mcc/reactions", data={"kind": "other"}).status_code == 400
    monkeypatch.setattr(limits, "WAITING_COMMENTS", 5)
    assert make_client().post("/en/mcc/comments", data=COMMENT).status_code == 507


def test_one_setting_turns_both_off(make_client, database_file):
    client = make_client(feedback=False)
    assert not soup(client.post("/en/roc-auc/", data=EXAMPLE)).select("#reactions, #comments")
    assert client.post("/en/mcc/comments", data=COMMENT).status_code == 404
    assert client.post("/en/mcc/reactions", data={"kind": "liked"}).status_code == 404
    assert not database_file.exists()


def test_a_store_that_hangs_holds_up_no_page(client, monkeypatch):
    released, finished = threading.Event(), []
    monkeypatch.setattr(FeedbackStore, "read", lambda *_: finished.append(released.wait(60)))
    pages = [client.post("/en/roc-auc/", data=EXAMPLE), client.get("/en/roc-auc/")]
    assert ([page.status_code for page in pages], finished) == ([200, 200], [])
    released.set()


def test_with_the_store_down_the_visitor_and_the_operator_are_told(make_client):
    down = "sqlite:////dev/null/roccalc.db"
    reply = make_client(database_url=down).post("/en/mcc/comments", data=COMMENT)
    assert (reply.status_code, "cannot be reached" in reply.text) == (503, True)
    assert (
        "is missing"
        in CliRunner().invoke(main, ["comments"], env={"ROCCALC_DATABASE_URL": down}).output
    )
