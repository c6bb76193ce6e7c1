"""What script has compressed is under the same limits as a plain upload."""

import gzip
import io

import pytest

from roccalc import limits
from tests.support import soup, text_of

TABLE = gzip.compress(b"y,p\n1,9\n0,2\n1,1\n0,0")


def post(client, **files):
    fields = {name: (io.BytesIO(data), "a.csv") for name, data in files.items()}
    fields |= {f"{name}.encoding": "gzip" for name in files}
    return client.post("/en/roc-auc/", data=fields)


def stating(size, packed=TABLE):
    return packed[:-4] + size.to_bytes(4, "little")


def test_a_compressed_file_is_read(client):
    assert text_of(soup(post(client, table=TABLE)).select_one("#auc-value")) == "0.750"


@pytest.mark.parametrize(
    "data",
    [b"", TABLE[:-12] + TABLE[-4:], TABLE + TABLE, stating(5), stating(500), b"y,p\n1,2\0\0\0\0"],
    ids=["empty", "cut short", "two streams", "understated", "overstated", "not compressed"],
)
def test_a_damaged_stream_gives_no_result(client, data):
    assert post(client, table=data).status_code == 400


def test_the_limit_is_on_all_files_once_they_are_unpacked(client):
    half = gzip.compress(b"1\n" * (limits.REQUEST_BYTES // 4), 1)
    reply = post(client, labels=half, scores=half)
    assert (reply.status_code, "limit of 64 MB" in reply.text) == (413, True)
