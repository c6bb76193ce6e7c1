"""Every calculator, in every language, shows the same numbers through every interface."""

import csv
import io
import re
from xml.etree import ElementTree

import pytest
from PIL import Image

from roccalc.calculators import BY_ID, CALCULATORS, takers_of
from tests.support import LANGUAGE_CODES, form_fields, made_up_cases, soup, text_of


def table(rows, seed, *more_scores):
    labels, scores = made_up_cases(rows, seed)
    others = [made_up_cases(rows, other)[1] for other in more_scores]
    lines = [
        ["y", "p", *(f"q{n}" for n in more_scores)],
        *zip(labels, scores, *others, strict=True),
    ]
    return "\n".join(",".join(map(str, line)) for line in lines)


GROUPED = "y;p;n\n1;0,8;30\n0;0,8;10\n1;0,4;12\n0;0,4;50\n1;0,1;1\n0;0,1;90"
CASES = [
    *((calculator.id, dict(calculator.example)) for calculator in CALCULATORS),
    (
        "threshold",
        {"table": table(300, 1), "validation": table(200, 2), "cost_fn": "2,5", "prevalence": "2%"},
    ),
    (
        "threshold",
        {
            "table": GROUPED,
            "count_column": "n",
            "rule": "sensitivity",
            "target": "0.9",
            "step": "0.1",
        },
    ),
    ("gini-lift", {"table": GROUPED, "count_column": "n"}),
    (
        "calibration",
        {"table": table(300, 1), "validation": table(200, 2), "binning": "equal_width"},
    ),
    (
        "compare-curves",
        {"table": table(300, 1, 2, 3), "lower_columns": ["q3"], "max_fpr": "0.2", "cost_fn": "4"},
    ),
    (
        "compare-curves",
        {"table": "1;9;a\n0;2;a\n1;5;a\n0;1;a\n1;3;b\n0;4;b\n1;5;b\n0;1;b", "group_column": "C"},
    ),
    ("compare-curves", {"labels": "1 0 1 0", "scores": "4 3 2 1"}),
    ("confusion-matrix", {"labels": "a b c a b c a", "predictions": "a b b a c c NA"}),
    ("confusion-matrix", {"labels": "ja nein ja", "predictions": "ja ja nein", "prevalence": "1%"}),
    (
        "markers",
        BY_ID["markers"].example
        | {"thresholds": ["", "60,5"], "reference_column": "Gamma", "plotted_columns": ["Beta"]},
    ),
    (
        "combine",
        {
            "table": "y;a;b\n1;5;m\n0;2;f\n1;4;f\n0;4,5;m\n1;3;m\n0;1;f\n0;6;f\n1;7;f",
            "validation": "b;y;a\nm;1;4\nf;0;1\nf;1;2\nm;0;3\nf;1;8\nm;0;2\nm;1;3\nf;0;5\nf;0;2",
            "label_column": "y",
            "score_columns": ["a", "b"],
            "log_columns": ["a"],
            "added_columns": ["b"],
        },
    ),
    (
        "compare-tests",
        {
            "table": "gold;a;b;c;n\n1;1;ja;1;30\n1;0;ja;1;9\n0;0;nein;1;40\n0;1;ja;0;7",
            "count_column": "n",
        },
    ),
    ("sample-size", {"goal": "accuracy", "specificity": "0,9", "prevalence": "5%", "width": "0.1"}),
    ("sample-size", {"goal": "comparison", "auc": "0.8", "second_auc": "0.7", "correlation": "0"}),
    ("kendall-tau", {"table": "Größe;Gewicht\n170;60,5\n180;82\n165;\n175;58"}),
    ("odds-ratio", BY_ID["odds-ratio"].example | {"event": "good", "confidence": "0.9"}),
]


def number_on_card(page, code):
    text = text_of(page.select_one(".card.leading .figure"))
    digits = re.search(r"−?[\d.,]+", text)[0].replace("−", "-")
    number = float(
        digits.replace(",", "") if code == "en" else digits.replace(".", "").replace(",", ".")
    )
    is_in_points = re.search("percentage|Prozentp|yüzde", text_of(page.select_one(".card.leading")))
    return number / 100 if "%" in text or is_in_points else number


def numbers_in(value):
    """With their places, and without what depends on how the data arrived."""
    if isinstance(value, dict):
        return {key: numbers_in(item) for key, item in value.items() if key != "notices"}
    if isinstance(value, list):
        return list(map(numbers_in, value))
    return None if isinstance(value, str) else value


def all_numbers(value):
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return {number for item in items for number in all_numbers(item)}
    return {value} if isinstance(value, int | float) else set()


@pytest.mark.parametrize("code", LANGUAGE_CODES)
@pytest.mark.parametrize(("name", "inputs"), CASES, ids=[name for name, _ in CASES])
def test_one_result_through_page_link_embed_api_and_exports(client, name, inputs, code):
    reply = client.post(f"/api/v1/{name}", json=inputs | {"lang": code}).json
    link = client.post(
        "/api/v1/links", json={"calculator": name, "lang": code, "inputs": inputs}
    ).json["url"]

    def at(route):
        return client.get(link.replace("/?", f"/{route}?"))

    pages = [
        soup(each) for each in (client.post(f"/{code}/{name}/", data=inputs), at(""), at("embed/"))
    ]
    pages.append(soup(client.post(f"/{code}/{name}/", data=form_fields(pages[1]))))
    assert pytest.approx(number_on_card(pages[0], code), abs=0.0051) in list(all_numbers(reply))
    figure = text_of(pages[0].select_one(".card.leading .figure"))
    assert figure in " ".join(pages[0].select_one("#result")["data-announce"].split())
    cards = [[text_of(card) for card in page.select(".card .figure")] for page in pages]
    assert cards == [cards[0]] * 4
    assert numbers_in(at("export/result.json").json) == numbers_in(reply)

    assert pages[0].select_one("#manuscript-text, #doubtful")

    for button in pages[0].select("#download-dialog [formaction]"):
        if button["formaction"].endswith((".pdf", ".tiff", ".docx", ".xlsx")):
            continue  # tests/report opens these
        file = at(button["formaction"].partition(f"/{name}/")[2])
        if file.mimetype == "image/svg+xml":
            assert ElementTree.fromstring(file.text).get("aria-label") in pages[0].get_text()
            assert not re.search(r"\b(nan|inf)\b", file.text)
        elif file.mimetype == "text/csv":
            rows = list(csv.reader(io.StringIO(file.text), delimiter="," if code == "en" else ";"))
            cells = [cell.replace(",", ".") for row in rows[1:] for cell in row[1:]]
            numbers = {float(cell) for cell in cells if re.fullmatch(r"-?[\d.]+(e-?\d+)?", cell)}
            assert numbers & all_numbers(reply) or re.search(
                "probabilities|swapped", button["formaction"]
            )
        elif file.mimetype == "image/png":
            assert Image.open(io.BytesIO(file.data)).width == 1050
        assert file.status_code == 200
    assert Image.open(io.BytesIO(at("preview.png").data)).size == (1200, 630)


@pytest.mark.parametrize("code", LANGUAGE_CODES)
@pytest.mark.parametrize("name", BY_ID)
def test_the_fresh_form_gives_the_examples_result(client, name, code):
    fields = form_fields(soup(client.get(f"/{code}/{name}/")))
    from_form = client.post(f"/{code}/{name}/export/result.json", data=fields).json
    example = client.post(f"/api/v1/{name}", json=dict(BY_ID[name].example)).json
    assert numbers_in(from_form) == numbers_in(example)


@pytest.mark.parametrize(
    ("name", "target"),
    [
        (each.id, target)
        for each in CALCULATORS
        for target in (taker.id for taker in takers_of(each))
    ],
)
@pytest.mark.parametrize(
    "data",
    [{"table": table(40, 1)}, {"labels": "1 0 1 0 1 0", "scores": "0,9 0,5 0,4 0,1 0,7 0,2"}],
)
def test_data_goes_on_to_another_calculator_in_one_click(client, name, target, data):
    page = soup(client.post(f"/en/{name}/", data=data))
    address = page.select_one(f"#go-to-{target}")["formaction"]
    arrived = soup(client.post(address, data=form_fields(page)))
    assert f"{40 if 'table' in data else 6} cases" in text_of(arrived.select_one("#reading"))


@pytest.mark.parametrize(
    ("name", "inputs"),
    [
        (
            "roc-auc",
            {"labels": "1 0", "scores": [1.7e308, -1.7e308], "bootstrap": 1, "max_fpr": 1e-300},
        ),
        (
            "threshold",
            {
                "labels": "1 0 1",
                "scores": [1.7e308, -1.7e308, 0],
                "cost_fn": 1e12,
                "cost_tn": -1e-300,
            },
        ),
        (
            "threshold",
            {"labels": "1 0 0", "scores": "5 5 5", "prevalence": 1e-9, "cost_fp": 0, "cost_fn": 0},
        ),
        (
            "threshold",
            {
                "labels": "1 0 0",
                "scores": "1 2 3",
                "cost_fp": 9,
                "prevalence": 0.5,
                "direction": "lower",
            },
        ),
        (
            "threshold",
            {"labels": "0 1 0", "scores": "3 2 1", "cost_fp": 9, "validation": "0,9\n1,8\n0,7"},
        ),
        ("gini-lift", {"labels": "1 0", "scores": "-5 -5"}),
        (
            "calibration",
            {"labels": "1 0 1 0", "scores": "0 1 1 0", "validation": "1,1\n0,0\n0,0.1"},
        ),
        ("calibration", {"labels": "1 0 1", "scores": "0.5 0.5 0.5", "threshold": 0.999999}),
        ("calibration", {"labels": "1 0 1 0", "scores": [1e-300, 5e-324, 1 - 1e-16, 0.5]}),
        (
            "compare-curves",
            {"table": "y,a,b\n1,2,7\n1,3,7\n0,0,7\n0,1,7", "score_columns": ["a", "b"]},
        ),
        ("compare-curves", {"table": "y,a,b\n1,2,7\n0,3,8\n0,0,5"}),
        ("markers", {"table": "y,a,b\n1,1.7e308,7\n0,-1.7e308,7\n1,0,7", "label_column": "y"}),
        ("combine", {"labels": "1 0 1 0 1 0", "scores": "1e-9 2e-9 3e-9 4e-9 5e-9 9e-9"}),
        ("combine", {"labels": "1 1 1 0 0 0", "scores": "6 5 4 3 2 1", "added_columns": "score"}),
        ("compare-tests", {"table": "gold,a,b\n1,1,1\n0,1,1"}),
        (
            "sample-size",
            {"goal": "accuracy", "sensitivity": 1e-9, "prevalence": 1e-6, "width": 0.99},
        ),
        ("multiclass-auc", {"table": "y,a,b\na,1,2\nb,1,2"}),
        ("kendall-tau", {"x": "1 1", "y": "2 2"}),
        ("kendall-tau", {"x": [1.7e308, -1.7e308, 0] * 400, "y": [5e-324, 0, 1e-320] * 400}),
        ("confusion-matrix", {"tp": 0, "fp": 0, "fn": 0, "tn": 1}),
        (
            "confusion-matrix",
            {
                "tp": 10**12,
                "fp": 1,
                "fn": 1,
                "tn": 10**12,
                "interval": "clopper_pearson",
                "prevalence": 1e-9,
            },
        ),
        ("confusion-matrix", {"labels": "a b c", "predictions": "a a a"}),
        ("mcc", {"tp": 4, "fp": 0, "fn": 0, "tn": 0}),
        ("mcc", {"tp": 10**12, "fp": 10**12 - 1, "fn": 7, "tn": 10**12}),
        (
            "odds-ratio",
            {
                "exposed_events": 0,
                "exposed_non_events": 5,
                "control_events": 0,
                "control_non_events": 5,
            },
        ),
        (
            "odds-ratio",
            {
                "exposed_events": 10**10,
                "exposed_non_events": 1,
                "control_events": 1,
                "control_non_events": 10**10,
            },
        ),
        ("compare-models", {"table": "m,tp,fp,fn,tn\na,0,0,5,5\nb,0,0,4,6"}),
        ("sample-size", {"auc": 0.501, "power": 0.999999, "ratio": 0.001, "width": 0.001}),
        ("sample-size", {"auc": 0.999999, "power": 0.5, "ratio": 100000, "width": 0.99}),
    ],
)
def test_degenerate_data_still_gives_a_whole_page_and_every_download(client, name, inputs):
    link = client.post("/api/v1/links", json={"calculator": name, "inputs": inputs}).json["url"]
    reply = client.get(link)
    page = soup(reply)
    assert reply.status_code == 200
    assert not re.search(r"\b(nan|inf|None)\b(?!:)", str(page.select_one("#result")))
    addresses = [button["formaction"] for button in page.select("#download-dialog [formaction]")]
    statuses = {
        client.get(f"{address}?{link.partition('?')[2]}").status_code for address in addresses
    }
    assert statuses == {200}
