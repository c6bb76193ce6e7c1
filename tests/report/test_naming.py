"""A visitor's own names change the words of any report, and none of its numbers."""

import re

import pytest
from click.testing import CliRunner

import roccalc
from roccalc.calculators import CALCULATORS
from roccalc.calculators.shared.intake import Intake
from roccalc.calculators.shared.report_options import keys_of
from roccalc.cli import main
from roccalc.data.names import unit_in
from tests.report.reading_back import WordFile
from tests.support import form_fields, soup, text_of

TABLE = "y,z,crp,a=b\n1,0,9,1\n1,1,7,5\n0,0,8,2\n0,1,2,1\n1,1,6,4\n0,0,1,3"
STUDY = {"table": TABLE, "label_column": "y", "score_column": "crp"}
TYPED = {"column_names:crp": "CRP", "units:crp": "mg/l", "class_names:1": "sepsis"}


def numbers_in(value):
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return [number for item in items for number in numbers_in(item)]
    return [value] if isinstance(value, int | float) else []


@pytest.mark.parametrize("calculator", CALCULATORS, ids=lambda calculator: calculator.id)
def test_every_name_on_offer_reaches_the_report_and_no_number_moves(client, calculator):
    inputs, address = dict(calculator.example), f"/en/{calculator.id}/export/"
    study = Intake(calculator).read(inputs)
    keys = keys_of(calculator, study, calculator.run(study))
    # In the reverse of their present order.
    names = {
        field: {key: f"{field[:3]}{chr(ord('z') - index)}" for index, key in enumerate(keys[field])}
        for field in ("column_names", "class_names")
    }
    text = WordFile(client.post(f"{address}report.docx", json=inputs | names).data).text
    assert [new for each in names.values() for new in each.values() if new not in text] == []
    before, after = (
        client.post(f"{address}result.json", json=inputs | n).json for n in ({}, names)
    )
    assert numbers_in(after) == numbers_in(before)


def test_a_class_of_typed_counts_that_was_given_no_name_gets_a_word():
    result = roccalc.confusion_matrix(tp=40, fn=10, fp=5, tn=50)
    methods = result.paragraphs(class_names={"positive": "sick"})["methods"]
    assert "“Negative”" in methods


def test_renamed_grades_keep_their_weighted_kappa():
    result = roccalc.confusion_matrix([1, 2, 3, 3, 2, 1, 3], [1, 3, 3, 2, 2, 2, 1])
    names = {"1": "mild", "2": "severe", "3": "critical"}
    before, after = (
        re.search("Taking the classes as ordered.*weights", result.paragraphs(**o)["results"])[0]
        for o in ({}, {"class_names": names})
    )
    assert after == before


def test_a_unit_replaces_the_headings_own_and_follows_the_cut_off():
    result = roccalc.roc_auc(
        TABLE.replace("crp", "CRP (mg/l)"), label_column="y", score_column="CRP (mg/l)"
    )
    assert "≥\xa06\xa0mg/l," in result.paragraphs()["results"]
    assert "“Protein (mg/l)”" in result.paragraphs(column_names="CRP (mg/l)=Protein")["results"]
    results = result.paragraphs(units="arbitrary units")["results"]
    assert "“CRP (arbitrary units)”" in results
    assert "≥\xa06\xa0arbitrary units," in results


@pytest.mark.parametrize(
    ("heading", "unit"),
    [
        ("S100B (µg/L)", "µg/L"),
        ("Yaş [yıl]", "yıl"),
        ("Platelets (10^9/l)", "10^9/l"),
        ("BMI (kg/m²)", "kg/m²"),
        ("Model (v2)", ""),
        ("Sex (m/f)", ""),
        ("Model (A)", ""),
        ("Model (train/test)", ""),
        ("Group (G)", ""),
    ],
)
def test_only_a_unit_is_taken_for_one(heading, unit):
    assert unit_in(heading) == unit


def test_a_typed_table_of_counts_names_its_classes():
    results = roccalc.confusion_matrix(matrix=";no;yes\nno;7;1\nyes;1;5").paragraphs()["results"]
    assert "6 (42.9%) in the class “yes” and 8 in the class “no”" in results


def test_a_heading_may_hold_an_equals_sign():
    result = roccalc.roc_auc(**STUDY | {"score_column": "a=b"})
    assert "“c=d”" in result.paragraphs(column_names="a=b=c=d")["methods"]


def post(client, page, **fields):
    return soup(client.post("/en/roc-auc/", data=form_fields(page) | fields))


@pytest.fixture
def named(client):
    return post(client, soup(client.post("/en/roc-auc/", data=STUDY)), **TYPED)


def test_names_outlast_an_error_and_another_column_but_not_their_data(client, named):
    def paragraphs(page):
        return text_of(page.select_one("#manuscript-text"))

    assert "The AUC of “CRP (mg/l)”" in paragraphs(named)
    mended = post(client, post(client, named, threshold="high"), threshold="")
    assert paragraphs(mended) == paragraphs(named)
    other_marker = post(client, named, score_column="a=b")
    assert ("CRP" in paragraphs(other_marker), "sepsis" in paragraphs(other_marker)) == (
        False,
        True,
    )
    assert paragraphs(post(client, other_marker, score_column="crp")) == paragraphs(named)
    assert "sepsis" not in paragraphs(post(client, named, label_column="z", action="confirm"))
    new = post(client, named, table="y,crp\n1,30\n0,20\n1,50\n0,10")
    assert not re.search("CRP|sepsis", paragraphs(new))


def test_two_classes_of_one_name_are_refused_and_nothing_typed_is_lost(client, named):
    fields = form_fields(named) | {"class_names:0": "sepsis"}
    for address, status in (("/en/roc-auc/", 200), ("/en/roc-auc/export/report.docx", 422)):
        reply = client.post(address, data=fields)
        assert reply.status_code == status
        assert "“sepsis” is the name of more" in soup(reply).select_one("#report-problem").text
        kept = form_fields(soup(reply))
        assert [kept[name] for name in TYPED] == [[text] for text in TYPED.values()]


def test_a_links_export_and_the_command_take_names(client, tmp_path):
    link = client.post("/api/v1/links", json={"calculator": "roc-auc", "inputs": STUDY}).json["url"]
    address = link.replace("/?", "/export/report.docx?class_names=1%3Dsepsis&units=mg/l&")
    flags = [
        "--label-column",
        "y",
        "--score-column",
        "crp",
        "--class-names",
        "1=sepsis",
        "--units",
        "mg/l",
    ]
    out = tmp_path / "paper.docx"
    run = CliRunner().invoke(main, ["roc-auc", "-", *flags, "--out", str(out)], input=TABLE)
    assert run.exit_code == 0
    assert WordFile(out.read_bytes()).text == WordFile(client.get(address).data).text
    assert "The positive class was “sepsis”" in WordFile(out.read_bytes()).text
