"""The manual names every setting, route, calculator, field, export, error code and limit."""

import re

import pytest

from roccalc import limits
from roccalc.calculators import CALCULATORS
from roccalc.settings import Settings
from tests.support import ROOT, codes_made_by


def manual(*pages):
    return "".join((ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8") for page in pages)


def lacking(names, *pages):
    return [name for name in names if f"`{name}`" not in manual(*pages)]


def test_every_setting():
    assert (
        lacking([f"ROCCALC_{name.upper()}" for name in Settings.model_fields], "deployment") == []
    )


def test_every_route(client):
    rules = [
        rule for rule in client.application.url_map.iter_rules() if rule.endpoint != "assets.asset"
    ]
    shapes = [re.sub(r"<[^>]*>", "<>", rule.rule) for rule in rules]
    text = re.sub(r"<\w+>", "<>", manual("api", "sharing"))
    assert [shape for shape in shapes if not re.search(re.escape(shape) + '[`"]', text)] == []


@pytest.mark.parametrize("calculator", CALCULATORS, ids=lambda calculator: calculator.id)
def test_every_calculator(calculator):
    assert f"\n## {calculator.id}\n" in manual("methods")
    fields = (name.removeprefix("validation_") for name in calculator.inputs.model_fields)
    assert lacking([calculator.id, *fields], "api") == []
    [row] = re.findall(rf"\| `{calculator.id}` \|(.*)", manual("sharing"))
    assert re.findall("`(.*?)`", row) == [
        *calculator.description.charts,
        *calculator.description.tables,
    ]


def test_every_error_code():
    codes = {key.partition(".")[0] for key in codes_made_by("Problem", "ask", "refuse")}
    codes.remove("file_needed")  # pages only
    assert lacking(codes, "api", "files") == []


@pytest.mark.parametrize(
    "name",
    [
        *("ROWS", "COLUMNS", "GROUPED_CASES", "WORKBOOK_CELLS", "REPLICATES_TIMES_ROWS"),
        *("CURVES", "CLASSES", "MODELS", "GRID_THRESHOLDS", "TYPED_COUNT", "EXACT_TEST_COUNT"),
        *("MARKERS", "TERMS", "MODEL_VALUES"),
    ],
)
def test_limits(name):
    assert re.search(rf" {getattr(limits, name):,} ", manual("input", "files"))


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(
            r'(?:\]\(|src=")(?!http)([^)"#]+)', page.read_text(encoding="utf-8")
        ):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
