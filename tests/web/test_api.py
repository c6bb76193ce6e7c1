import io
import tempfile

import pytest
from jsonschema import validate
from openapi_spec_validator import validate as validate_document

from roccalc import limits
from roccalc.calculators import CALCULATORS
from tests.support import EXAMPLE, made_up_csv

URL = "/api/v1/roc-auc"


def test_json_arrays_text_and_multipart_give_one_reply(client):
    arrays = {name: [float(v) for v in text.split(";")] for name, text in EXAMPLE.items()}
    files = {name: (io.BytesIO(text.encode()), "list.txt") for name, text in EXAMPLE.items()}
    replies = [
        client.post(URL, json=EXAMPLE),
        client.post(URL, json=arrays),
        client.post(URL, data=EXAMPLE),
        client.post(URL, data=files),
    ]
    assert replies[0].json["auc"]["value"] == 0.96
    assert all(reply.json == replies[0].json for reply in replies)


def test_an_infinite_value_is_null_with_its_reason(client):
    reply = client.post(URL, json=EXAMPLE | {"threshold": 0.8})
    assert reply.json["at_threshold"]["lr_positive"] == {
        "value": None,
        "low": pytest.approx(1.10, abs=0.005),
        "high": None,
        "method": "score",
        "reason": "infinite",
    }


@pytest.mark.parametrize(
    ("lang", "start"),
    [
        (None, "Score or test value, row 2: “x” is not a number."),
        ("de", "Score oder Messwert, Zeile 2: „x“ ist keine Zahl."),
        ("tr", "Skor veya test değeri, satır 2: “x” bir sayı değil."),
    ],
)
def test_errors_name_field_row_and_value_in_the_language_asked_for(client, lang, start):
    reply = client.post(URL, json={"labels": "1 0", "scores": "1 x", "lang": lang})
    [error] = reply.json["errors"]
    assert (reply.status_code, error["field"], error["row"]) == (422, "scores", 2)
    assert error["message"].startswith(start)


def test_notices_are_translated(client):
    [notice] = client.post(URL, json=EXAMPLE | {"direction": "lower", "lang": "de"}).json["notices"]
    assert notice["message"].startswith("Die AUC liegt unter 0,5")


def test_a_message_quotes_little_of_the_input(client):
    reply = client.post(URL, json={"labels": "1 0", "scores": "1 " + "x" * 100_000})
    assert len(reply.text) < 300


@pytest.mark.parametrize("kind", ["json", "data"])
@pytest.mark.parametrize(
    ("extra", "code"), [({"treshold": "1"}, "unknown_field"), ({"lang": "fr"}, "not_a_choice")]
)
def test_misspelt_fields_are_refused(client, kind, extra, code):
    assert client.post(URL, **{kind: EXAMPLE | extra}).json["errors"][0]["code"] == code


@pytest.mark.parametrize("body", ["", "[1]", '{"labels": ', "[" * 100_000, '{"labels": "\\ud800"}'])
def test_a_body_that_is_no_json_object(client, body):
    reply = client.post(URL, data=body, content_type="application/json")
    assert (reply.status_code, reply.json["errors"][0]["code"]) == (400, "bad_request")


@pytest.mark.parametrize(
    ("content_type", "size", "stated"),
    [
        ("application/json", limits.REQUEST_BYTES, "64 MB"),
        ("multipart/form-data; boundary=x", limits.REQUEST_BYTES, "64 MB"),
        ("application/x-www-form-urlencoded", limits.URLENCODED_BYTES, "1 MB"),
    ],
)
def test_a_body_past_the_limit_is_refused_with_the_limit(client, content_type, size, stated):
    reply = client.post(URL, data=bytes(size + 1), content_type=content_type)
    assert reply.status_code == 413
    assert stated in reply.json["errors"][0]["message"]


def test_a_large_upload_touches_no_disk(client, monkeypatch, database_file):
    body = (
        '--x\r\nContent-Disposition: form-data; name="table"; filename="a.csv"\r\n\r\n'
        + "1,0.9\n0,0.1\n0,0.3\n" * 100_000
        + "\r\n--x--\r\n"
    )
    monkeypatch.setattr(tempfile, "tempdir", str(database_file.parent / "absent"))
    reply = client.post(URL, data=body, content_type="multipart/form-data; boundary=x")
    assert reply.json["cases"]["total"] == 300_000
    assert not database_file.parent.exists()


def form_body(*parts, end=b"--x--\r\n"):
    head = b"--x\r\nContent-Disposition: form-data; name="
    return b"".join(head + name + b"\r\n\r\n" + data + b"\r\n" for name, data in parts) + end


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (form_body((b"labels", b"1 0 1 0"), (b"scores", b"4 3 2 1")), 200),
        (form_body((b"labels", b"1 0 1 0"), (b"scores", b"4 3 2 1"), end=b""), 400),
        (b"labels=1", 400),
        (form_body(*[(b"labels", b"1")] * 5_000), 413),
    ],
    ids=["whole", "cut off", "no form", "too many parts"],
)
@pytest.mark.parametrize("path", [URL, "/en/roc-auc/", "/en/roc-auc/embed/", "/en/"])
def test_a_form_that_is_not_whole_is_refused(client, path, body, status):
    reply = client.post(path, data=body, content_type="multipart/form-data; boundary=x")
    assert reply.status_code == status


def test_a_question_lists_its_choices(client):
    [error] = client.post(URL, json={"table": made_up_csv(9)}).json["errors"]
    assert (error["code"], error["choices"]) == ("choose_columns", ["patient", "outcome", "marker"])


def test_unknown_routes_and_methods_answer_in_json(client):
    assert client.post("/api/v1/nothing").json["errors"][0]["code"] == "not_found"
    assert client.get(URL).status_code == 405
    assert "POST" in client.get(URL).headers["Allow"]


@pytest.mark.parametrize("calculator", CALCULATORS, ids=lambda calculator: calculator.id)
def test_openapi_document_describes_real_requests_and_replies(client, calculator):
    document = client.get("/api/v1/openapi.json").json
    path = f"/api/v1/{calculator.id}"
    operation = document["paths"][path]["post"]

    def check(instance, described):
        schema = described["content"]["application/json"]["schema"]
        validate(instance, schema | {"components": document["components"]})

    example = operation["requestBody"]["content"]["application/json"]["example"]
    check(example | {"lang": "tr"}, operation["requestBody"])
    check(client.post(path, json=example).json, operation["responses"]["200"])
    check(client.post(path, json={}).json, operation["responses"]["422"])


def test_openapi_document_is_valid(client):
    document = client.get("/api/v1/openapi.json").json
    validate_document(document)
    assert "sweep" not in document["components"]["schemas"]["RocResult"]["properties"]


def test_an_endless_array_is_refused_before_it_is_parsed(client):
    never_closed = b'{"labels": [' + b"1," * (3 * limits.ROWS)
    reply = client.post("/api/v1/roc-auc", data=never_closed, content_type="application/json")
    assert (reply.status_code, reply.json["errors"][0]["code"]) == (413, "too_large")
