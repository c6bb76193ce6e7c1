"""Odd values in any field of any calculator get a result or a clear refusal, in every interface."""

import re
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roccalc.calculators import BY_ID
from roccalc.calculators.shared.fields import Trait
from tests.support import LANGUAGE_CODES, soup

NUMBERS = st.sampled_from(
    [
        *("0", "1", "2", "3", "7", "-1", "0.1", "0.5", "0,25", "0.501", "0.9", "1.200", "5%", "NA"),
        *("0.999999999999", "1e-9", "1e-300", "5e-324", "1e9", "1e12", "1e308", "-1e308"),
    ]
)
SCORES = st.sampled_from(["0", "1", "0.5", "0.25", "0.9", "1e-300", "0.9999999999999999"])
COUNTS = st.sampled_from(["0", "1", "2", "40", "300000000"])
NAMES = st.sampled_from(["y", "a", "b", "n", "1", "<b>"])
CLASSES = st.sampled_from("01")


@st.composite
def data_for(draw, name, field):
    def rows(*cells):
        return draw(st.lists(st.tuples(*cells).map(";".join), min_size=2, max_size=7))

    scores = draw(st.sampled_from([SCORES, SCORES, NUMBERS]))
    match name:
        case "compare-models":
            lines = ["model;TP;FP;FN;TN", *rows(st.text("ab<&", min_size=1), *[COUNTS] * 4)]
        case "multiclass-auc":
            lines = ["y;a;b;c;n", *rows(st.sampled_from("abc"), scores, scores, scores, COUNTS)]
        case _:
            first = scores if name == "kendall-tau" else CLASSES
            second = CLASSES if name == "confusion-matrix" else scores
            lines = ["y;a;b;n", *rows(first, second, scores, COUNTS)]
    columns = {"label_column": "y", "score_column": "a", "prediction_column": "a"}
    columns |= {"x_column": "y", "y_column": "a", "score_columns": ["a", "b"]}
    columns |= {"count_column": "n"} if draw(st.booleans()) else {}
    known = BY_ID[name].inputs.model_fields
    return {field: "\n".join(lines)} | {k: v for k, v in columns.items() if k in known}


@st.composite
def inputs_for(draw, name):
    model = BY_ID[name].inputs
    data = model.fields_with(Trait.LIST) + model.fields_with(Trait.TABLE)
    answers = model.fields_with(Trait.ANSWER)
    if "table" in data and draw(st.booleans() if "tp" in model.model_fields else st.just(True)):
        inputs = draw(data_for(name, "table"))
    else:
        inputs = dict(BY_ID[name].example)
    if "validation" in data and draw(st.booleans()):
        inputs |= draw(data_for(name, "validation"))
    options = [field for field in model.model_fields if field not in data]
    for field in draw(st.lists(st.sampled_from(options), max_size=4)):
        words = [w for w in get_args(model.model_fields[field].annotation) if isinstance(w, str)]
        inputs[field] = draw(
            st.sampled_from(words) if words else NAMES if field in answers else NUMBERS | COUNTS
        )
    return inputs


@pytest.mark.parametrize("name", BY_ID)
@settings(max_examples=settings().max_examples // 4)
@given(data=st.data(), code=st.sampled_from(LANGUAGE_CODES))
def test_a_result_in_every_interface_or_a_refusal(client, name, data, code):
    inputs = data.draw(inputs_for(name))
    reply = client.post(f"/api/v1/{name}", json=inputs | {"lang": code})
    page = client.post(f"/{code}/{name}/", data=inputs)
    assert reply.status_code in (200, 413, 422)
    assert page.status_code < 500
    if reply.status_code != 200:
        assert all(error["message"] for error in reply.json["errors"])
        return
    assert not re.search(r"\b(nan|inf)\b", page.text)
    link = client.post("/api/v1/links", json={"calculator": name, "inputs": inputs}).json["url"]
    assert client.get(link).status_code == 200
    for button in soup(page).select("#download-dialog [formaction$='.csv']"):
        assert client.post(button["formaction"], data=inputs).status_code == 200
