import io

import pytest

from tests.support import workbook

ROWS = [["name", "x", "y"], ["a", 1, 9], ["b", 2, 7], ["c", 3, 4]]


def as_text(rows):
    return "\n".join(";".join(map(str, row)) for row in rows).encode() + b"\n;;\n"


def kendall(client, table):
    data = {"table": (io.BytesIO(table), "data"), "x_column": "x", "y_column": "y"}
    reply = client.post("/api/v1/kendall-tau", data=data).json
    return reply["cases"], reply["tau_b"]["value"]


@pytest.mark.parametrize("save", [as_text, lambda rows: workbook(data=rows)])
@pytest.mark.parametrize("word", ["Total", "SUMME:", "Genel Toplam", "Mittelwert"])
def test_a_row_of_totals_is_no_case(client, save, word):
    assert kendall(client, save([*ROWS, [word, 6, 20]])) == (3, -1)


def test_a_category_called_total_stays(client):
    assert kendall(client, as_text([*ROWS, ["total", 4, 3], ["total", 5, 2]])) == (5, -1)


def test_a_row_of_totals_is_no_model(client):
    table = "Model,TP,FP,FN,TN\nA,5,1,2,9\nB,6,3,1,7\nTotal,11,4,3,16"
    reply = client.post("/api/v1/compare-models", json={"table": table}).json
    assert [model["name"] for model in reply["models"]] == ["A", "B"]
