"""A request computes in the lane for its real cost, and never waits for a costlier one."""

import gc
import io
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import polars as pl
import pytest

from roccalc import limits
from roccalc.calculators import BY_ID
from roccalc.reading.column import Column
from roccalc.reading.formats import isolation
from roccalc.web import calculator_page
from roccalc.web.cost import Cost
from roccalc.web.lanes import Lane
from roccalc.web.room import Claim, Room
from tests.server.waiting import until
from tests.support import EXAMPLE, made_up_cases, repeating_ods, soup, text_of, workbook

API = "/api/v1/roc-auc"
TINY = Cost(0, 0)


def lists(rows):
    return dict(zip(("labels", "scores"), made_up_cases(rows), strict=True))


def upload(file, **fields):
    return {"data": {"table": (io.BytesIO(file), "study"), **fields}}


def parquet(rows):
    """A few kilobytes, however many rows."""
    file, index = io.BytesIO(), pl.int_range(rows)
    pl.select(label=index % 2, score=index % 3).write_parquet(file)
    return file.getvalue()


@pytest.fixture
def admission(client):
    return client.application.extensions["admission"]


@pytest.fixture
def crowd(admission):
    """Takes every place of these lanes, and lets nobody wait for one."""

    def fill(*names):
        for lane in (getattr(admission, name) for name in names):
            lane.places, lane.patience = 0, 0

    return fill


@pytest.mark.parametrize(
    "make",
    [
        lambda: {"json": EXAMPLE | {"bootstrap": 2000}},
        lambda: {"json": lists(5_000)},
        lambda: upload(parquet(5_000)),
        lambda: upload(
            workbook(data=[("label", "score"), *zip(*made_up_cases(4_000), strict=True)])
        ),
    ],
    ids=["six cases resampled", "lists", "parquet", "a 75 kB workbook"],
)
def test_a_small_job_never_waits_for_larger_ones(client, crowd, make):
    crowd("medium", "large")
    assert client.post(API, **make()).status_code == 200


def test_a_medium_job_never_waits_for_a_large_one(client, crowd):
    crowd("large")
    assert client.post(API, json=lists(100_000)).status_code == 200


@pytest.mark.parametrize(
    "make",
    [
        lambda: {"json": lists(20_000) | {"bootstrap": 10_000}},
        lambda: upload(parquet(limits.ROWS)),
        lambda: upload(repeating_ods(900_000, 10), sheet="s0"),
    ],
    ids=["resampling", "parquet", "ods"],
)
def test_a_short_request_for_much_work_is_a_large_job(client, crowd, make):
    crowd("large")
    reply = client.post(API, **make())
    assert (reply.status_code, reply.json["errors"][0]["code"]) == (503, "busy")


def test_four_huge_counts_are_a_large_job(client, crowd):
    crowd("large")
    counts = dict.fromkeys(BY_ID["odds-ratio"].example, limits.EXACT_TEST_COUNT)
    assert client.post("/api/v1/odds-ratio", json=counts).status_code == 503


def test_a_regression_costs_more_than_a_curve_of_as_many_values(client, crowd):
    crowd("large")
    frame = pl.DataFrame(lists(100_000)).with_columns(
        kind=pl.format("kind {}", pl.int_range(pl.len()) % 25)
    )
    request = {"table": frame.write_csv(), "label_column": "labels"}
    reply = client.post(API, json=request | {"score_column": "scores"})
    assert reply.status_code == 200
    reply = client.post("/api/v1/combine", json=request | {"score_columns": ["scores", "kind"]})
    assert reply.status_code == 503


@pytest.mark.parametrize(("markers", "words"), [(8, "15,000,000"), (100, "256 MB")])
def test_a_short_file_cannot_bring_more_values_than_fit_in_memory(client, markers, words):
    file, index = io.BytesIO(), pl.int_range(limits.ROWS, dtype=pl.Int32)
    names, values = [f"m{number}" for number in range(markers)], (index // 10**5).cast(pl.Int8)
    table = pl.select(label=index // 10**6, value=values)
    table.select("label", **dict.fromkeys(names, "value")).write_parquet(file)
    request = upload(file.getvalue(), label_column="label", score_columns=names)
    reply = client.post("/api/v1/markers", **request)
    assert (reply.status_code, words in reply.text) == (413, True)


def test_short_lines_cannot_bring_more_cells_than_fit_in_memory(client):
    names = [f"m{number}" for number in range(100)]
    lines = [";".join(["y", *names]), *(f"{row % 2}" + f";{row}" * 100 for row in range(200))]
    table = "\n".join(lines) + "\n1" * 1_000_000
    reply = client.post(
        "/api/v1/markers", json={"table": table, "label_column": "y", "score_columns": names}
    )
    assert (reply.status_code, "256 MB" in reply.text) == (413, True)


def test_the_unused_columns_of_a_parquet_file_cost_nothing(client, crowd):
    crowd("medium", "large")
    file, table = io.BytesIO(), pl.DataFrame(lists(20_000))
    table.with_columns(**{f"other {number}": 0 for number in range(200)}).write_parquet(file)
    request = upload(file.getvalue(), label_column="labels", score_column="scores")
    assert client.post(API, **request).status_code == 200


def test_a_large_stored_link_waits_before_it_is_unpacked(client, crowd, monkeypatch):
    inputs = {"labels": "1 0 " * 600_000, "scores": "2 1 " * 600_000}
    url = client.post("/api/v1/links", json={"calculator": "roc-auc", "inputs": inputs}).json["url"]
    crowd("medium", "large")
    monkeypatch.setattr(pl, "read_parquet", lambda *_: pytest.fail("unpacked"))
    assert client.get(url).status_code == 503


def test_a_parser_gets_much_memory_only_as_a_large_job(client, crowd, monkeypatch, tmp_path):
    import pyreadstat

    pyreadstat.write_sav(pl.DataFrame(lists(50_000)), tmp_path / "study.sav")
    file = (tmp_path / "study.sav").read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(isolation, "FIRST_BYTES", limits.MEGABYTE)
        assert client.post(API, **upload(file)).status_code == 200
        crowd("large")
        assert client.post(API, **upload(file)).status_code == 503
    assert client.post(API, **upload(file)).status_code == 200


@pytest.mark.parametrize("view", ["", "embed/", "export/roc.svg"])
def test_busy_says_when_to_retry_and_keeps_what_was_typed(client, crowd, view):
    crowd("medium", "large")
    calculator_page._explanation.cache_clear()  # as for a worker's first visitor
    typed = {"labels": "1 0 " * 5_000, "scores": "2 1 " * 5_000, "bootstrap": "10000"}
    reply = client.post(f"/en/roc-auc/{view}", data=typed)
    assert (reply.status_code, reply.headers["Retry-After"]) == (503, "5")
    page = soup(reply)
    assert "Nothing is wrong with your data" in text_of(page)
    assert page.select_one("[name=scores]").text.split() == typed["scores"].split()
    assert not page.select("[aria-invalid=true]")


def test_every_place_is_given_back(client, admission):
    lanes = admission.small, admission.medium, admission.large
    before = [lane.places for lane in lanes]
    for body in (EXAMPLE, lists(100_000), lists(100_000) | {"positive": "none of them"}):
        client.post(API, json=body)
    client.post(API, **upload(parquet(limits.ROWS)))
    client.get("/en/roc-auc/?link=abc")
    assert ([lane.places for lane in lanes], admission.room.used) == (before, 0)


def test_in_a_lane_the_cheaper_job_goes_first():
    lane, order = Lane(0, None, None), []

    def run(seconds):
        lane.enter(Cost(seconds, 0))
        order.append(seconds)
        lane.leave()

    with ThreadPoolExecutor(3) as pool:
        for count, seconds in enumerate((300, 100, 200), 1):
            pool.submit(run, seconds)
            until(lambda count=count: len(lane._waiting) == count)
        lane.leave()
    assert (order, lane.places) == ([100, 200, 300], 1)


def test_a_job_that_gave_up_takes_no_place():
    lane = Lane(1, None, 0)
    assert [lane.enter(TINY), lane.enter(TINY)] == [True, False]
    lane.leave()
    assert lane.enter(TINY)


def test_large_claims_leave_room_for_smaller_ones():
    room, claims = Room(256 * limits.MEGABYTE), []
    for size in (60 * limits.MEGABYTE, limits.MEGABYTE, 10_000):
        before = len(claims)
        while (claim := Claim(room)).grow_to(size):
            claims.append(claim)
        assert len(claims) > before
    assert room.used <= room.size
    claims.clear()
    assert room.used == 0


def test_pages_are_served_while_many_wait_for_a_locked_store(client, admission, database_file):
    url = client.post("/api/v1/links", json={"calculator": "roc-auc", "inputs": lists(500)})
    url, readers = url.json["url"], 3 * admission.small.places
    pool_of_store = client.application.extensions["services"].links._database.engine.pool
    with ThreadPoolExecutor(readers) as pool, closing(sqlite3.connect(database_file)) as other:
        other.execute("BEGIN EXCLUSIVE")
        waiting = [pool.submit(client.application.test_client().get, url) for _ in range(readers)]
        until(lambda: pool_of_store.checkedout() == readers)
        assert client.post(API, json=EXAMPLE).status_code == 200
        assert not any(each.done() for each in waiting)
        other.rollback()
    assert {each.result().status_code for each in waiting} == {200}


def test_json_of_millions_of_containers_is_refused_unparsed(client):
    body = '{"labels": [' + "[]," * limits.ROWS + "[]]}"
    assert client.post(API, data=body, content_type="application/json").status_code == 400


@pytest.mark.parametrize("path", ["/en/calibration/", "/en/threshold/", "/api/v1/calibration"])
@pytest.mark.parametrize("last_score", ["0.5", "oops"])
def test_the_data_of_a_heavy_request_is_freed_as_it_ends(client, path, last_score):
    def columns_alive():
        return sum(type(each) is Column for each in gc.get_objects())

    data = {"labels": "1 0 " * 200_000 + "1", "scores": "0.6 0.4 " * 200_000 + last_score}
    client.get(path)  # the worked example is kept from here on
    gc.collect()
    gc.disable()
    try:
        before = columns_alive()
        reply = client.post(path, data=data, content_type="multipart/form-data")
        assert reply.status_code == (200 if last_score == "0.5" else 422)
        assert columns_alive() == before
    finally:
        gc.enable()
