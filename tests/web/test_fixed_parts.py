"""What is rendered once for all visitors must hold nothing of any one of them."""

import pytest
from markupsafe import Markup, escape

from roccalc.calculators import CALCULATORS
from roccalc.report.render.templates import as_html
from roccalc.web import rendering


@pytest.mark.parametrize(
    "value", ["a", "<b>", "a & b", '"', "'", Markup("<b>"), 3, 0.5, None, True, ["<"]], ids=repr
)
def test_values_are_escaped_as_markupsafe_does(value):
    assert as_html(value) == escape(value)


def test_other_data_add_nothing_to_what_is_kept(client):
    def post(name, rows):
        lines = [f"{i % 2},{i * 0.37 % 1:.3f},{i * 0.71 % 1:.3f}" for i in range(rows)]
        for calculator in CALCULATORS:
            table = "\n".join([f"outcome,{name},{name}2", *lines])
            chosen = {"label_column": "outcome", "score_column": name}
            client.post(f"/en/{calculator.id}/", data={"table": table, **chosen})
        return rendering._pieces.cache_info().misses

    assert post("ferritin", 20) == post("troponin", 22)


def test_a_page_under_one_host_never_names_another(client):
    pages = {
        host: client.get("/en/roc-auc/", base_url=f"http://{host}").text
        for host in ("one.test", "two.test")
    }
    assert "one.test" in pages["one.test"]
    assert "one.test" not in pages["two.test"]


def test_typed_text_cannot_pass_for_a_slot(client):
    labels = f"{rendering.SLOT_MARK}explanation{rendering.SLOT_MARK}<b>"
    page = client.post("/en/roc-auc/", data={"labels": labels, "scores": "1"}).text
    assert page.count('id="formula-heading"') == 1
    assert "&lt;b&gt;</textarea>" in page
