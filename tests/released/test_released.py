"""What a released version answered, handed out or stored gives the same figures for good.

Each folder was written by that version, from made-up data, and is never rewritten: `cases.json`
has requests with their replies and links, and `store.db` is the database behind those links.
"""

import json
import shutil
from pathlib import Path

import pytest

from roccalc.reading.reader import Reader
from tests.support import soup, text_of

RELEASE = Path(__file__).parent / "0.1.0"
CASES = json.loads((RELEASE / "cases.json").read_text(encoding="utf-8"))
LINKS = [(name, link) for name, case in CASES.items() for link in case["links"]]
# These tell how the data arrived, which a link of this version does not keep.
ARRIVAL = {"source", "label_column", "score_column", "count_column", "notices"}
# The interval at a target now allows for the threshold being estimated.
FREE_RATES = {"sensitivity": "specificity", "specificity": "sensitivity"}


def close_to(value, path):
    """0.1.0 took the calibration line's standard errors one step before its fit had converged."""
    is_rough = path[0] in ("slope", "intercept") and path[-1] in ("low", "high")
    return pytest.approx(value, abs=1e-7) if is_rough else pytest.approx(value, rel=1e-9)


@pytest.fixture
def client(make_client, tmp_path):
    return make_client(database_url=f"sqlite:///{shutil.copy(RELEASE / 'store.db', tmp_path)}")


def leaves(value, path=()):
    if isinstance(value, dict):
        return {p: v for key, item in value.items() for p, v in leaves(item, (*path, key)).items()}
    if isinstance(value, list):
        return leaves(dict(enumerate(value)), path) | {(*path, "#"): len(value)}
    return {path: value}


def assert_kept(reply, released, ignored=frozenset()):
    """A later reply may have more keys, other words, and an interval where there was none."""
    may_be_filled = {"low", "high", "method", "reason"}
    found, before = leaves(reply), leaves(released)
    if (rate := FREE_RATES.get(released.get("rule"))) and not released["validation_cases"]:
        low, high, method = (("chosen", rate, key) for key in ("low", "high", "method"))
        assert found[low] <= before.pop(low) <= before.pop(high) <= found[high]
        assert (before.pop(method), found[method]) == ("wilson", "bootstrap")
    expected = {
        path: close_to(value, path) if isinstance(value, float) else value
        for path, value in before.items()
        if not {"message", *ignored} & set(path)
        and not (value is None and path[-1] in may_be_filled)
        # With the interval, the reason for its absence goes.
        and not (path[-1] == "reason" and found.get((*path[:-1], "low")) is not None)
    }
    assert {path: found.get(path, "absent") for path in expected} == expected


@pytest.mark.parametrize("name", CASES)
def test_the_api_gives_the_same_reply(client, name):
    reply = client.post(f"/api/v1/{name.partition(':')[0]}", json=CASES[name]["inputs"])
    assert_kept(reply.json, CASES[name]["reply"])


@pytest.mark.parametrize(("name", "link"), LINKS, ids=[f"{n}, {link[:4]}" for n, link in LINKS])
def test_a_link_opens_with_the_same_figures(client, name, link):
    page = f"/tr/{name.partition(':')[0]}/"
    assert_kept(client.get(f"{page}export/result.json?{link}").json, CASES[name]["reply"], ARRIVAL)
    assert soup(client.get(f"{page}embed/?{link}")).select_one("#result")


def test_reactions_and_comments_are_still_there(client):
    page = soup(client.get("/tr/mcc/"))
    assert text_of(page.select_one("#reactions [value=helpful] .tally")) == "2"
    assert text_of(page.select_one(".comment-text")) == "Uydurma bir yorum."


@pytest.mark.parametrize(("name", "link"), LINKS, ids=[f"{n}, {link[:4]}" for n, link in LINKS])
def test_no_reader_of_typed_input_touches_a_link(client, monkeypatch, name, link):
    monkeypatch.delattr(Reader, "read")
    assert client.get(f"/en/{name.partition(':')[0]}/export/result.json?{link}").status_code == 200
