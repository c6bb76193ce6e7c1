import pytest

from roccalc.calculators import CALCULATORS, phrases
from roccalc.report.description import Report
from roccalc.report.languages import LANGUAGES
from roccalc.report.render import csv
from roccalc.report.render.files import render_file
from tests.support import compute


@pytest.mark.parametrize("calculator", CALCULATORS, ids=lambda calculator: calculator.id)
def test_a_file_is_the_same_however_it_is_cut_into_chunks(calculator, monkeypatch):
    def files():
        names = (f"{name}.csv" for name in report.table_titles)
        return [b"".join(render_file(report, name, None, german)) for name in names]

    german, result = LANGUAGES["de"], compute(calculator.id, **calculator.example)
    report = Report(calculator.description, result, phrases(german))
    whole = files()
    monkeypatch.setattr(csv, "ROWS_PER_CHUNK", 2)
    assert files() == whole
