"""Kendall's rank correlation of two variables."""

from dataclasses import dataclass
from datetime import date

import polars as pl
from pydantic import Field

from roccalc.calculators.fields import Name, ValueList
from roccalc.calculators.record import Calculator, View
from roccalc.calculators.results import Internal, Result
from roccalc.calculators.tabular import TableInputs, reading_notices, settle_rows
from roccalc.errors import Problem, Refusal
from roccalc.reading.pasted.lists import ListField
from roccalc.reading.rows import Rows
from roccalc.reading.selection import pick_numbers
from roccalc.reading.sources import open_source
from roccalc.reading.totals import AVERAGES, TOTALS, without_total_row
from roccalc.report import count_views, tables
from roccalc.report.charts import Chart
from roccalc.report.languages import N_, Language
from roccalc.report.terms import PAIR_COUNTS, Phrases
from roccalc.stats.estimate import Estimate
from roccalc.stats.kendall import Kendall, kendall
from roccalc.stats.sweep import Floats

ROLES = ("x_column", "y_column")


class KendallInputs(TableInputs):
    x: ValueList = Field("", description="The first value of each case.")
    y: ValueList = Field("", description="The second value of each case, in the same order.")
    x_column: Name = None
    y_column: Name = None


@dataclass(frozen=True, kw_only=True)
class KendallResult(Result, Kendall):
    cases: int
    dropped: int
    rows: Internal[Rows]
    values: Internal[list[Floats]]


def compute(inputs: KendallInputs) -> KendallResult:
    lists = ListField("x", inputs.x, "numbers"), ListField("y", inputs.y, "numbers")
    with open_source(
        lists, inputs.table, inputs.sheet, inputs.given(*ROLES), pick_numbers
    ) as source:
        columns = without_total_row(source, TOTALS | AVERAGES).columns
        numbers = [source.numbers(column, inputs.decimal) for column in columns]
        rows = Rows(source, numbers)
        rows.ask_if_order_is_in_doubt()
        x, y = (rows.used(each.values) for each in numbers)
        if len(x) < 2:
            raise Refusal(Problem("too_few", variant="pairs", field=source.columns[0].field))
    return KendallResult(
        **vars(kendall(x, y)),
        cases=len(x),
        dropped=rows.dropped,
        rows=rows,
        values=[x, y],
        notices=reading_notices(rows),
        picker=source.picker,
    )


def _headline(result: KendallResult, language: Language) -> tuple[str, str, str]:
    name, value, reason = Phrases(language).headline(
        language.gettext("Kendall’s tau-b"), result.tau_b
    )
    return (
        name,
        value,
        reason if result.p_value is None else language.formats.p_statement(result.p_value),
    )


def _chart(result: KendallResult, language: Language) -> Chart:
    source = result.rows.source
    names = [
        source.heading(column) or letter
        for column, letter in zip(source.columns, "xy", strict=True)
    ]
    x, y = result.values
    return count_views.scatter_chart(
        x, y, names, " ".join(_headline(result, language)[:2]), language
    )


def _table(result: KendallResult, language: Language) -> pl.DataFrame:
    _ = language.gettext
    rows = [
        (_("Kendall’s tau-b"), result.tau_b),
        (_("p-value"), Estimate(result.p_value, reason=result.tau_b.reason)),
        (_("Somers’ D"), result.somers_d),
        *((_(name), Estimate(getattr(result, key))) for key, name in PAIR_COUNTS.items()),
    ]
    return tables.estimates_table(rows, None, language)


CALCULATOR = Calculator(
    id="kendall-tau",
    title=N_("Kendall’s tau calculator"),
    summary=N_(
        "Paste two columns of numbers to get Kendall’s tau-b with its p-value, the pair counts "
        "and a scatter plot."
    ),
    starts_from="scores",
    article_date=date(2027, 1, 2),
    inputs=KendallInputs,
    result=KendallResult,
    compute=compute,
    example={"x": "1; 2; 3; 4; 5; 6; 7; 8", "y": "2.5; 1.5; 4; 3; 5.5; 5.5; 8; 7"},
    settle=lambda inputs, result: settle_rows(result.rows, ROLES, ("x", "y")),
    headline=_headline,
    charts={"scatter": View(N_("Scatter plot"), _chart)},
    tables={"measures": View(N_("Tau and the pair counts"), _table)},
    related=("roc-auc", "gini-lift", "mcc", "odds-ratio"),
)
