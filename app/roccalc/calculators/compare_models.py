"""Several confusion matrices, and how their ranking turns with the measure."""

from dataclasses import dataclass
from datetime import date
from math import comb

import polars as pl
from pydantic import Field

from roccalc import limits
from roccalc.calculators.fields import Name
from roccalc.calculators.record import Calculator, View
from roccalc.calculators.results import Result
from roccalc.calculators.settled import Settled
from roccalc.calculators.tabular import TableInputs
from roccalc.errors import Message, Problem, Refusal
from roccalc.reading.model_counts import HEADINGS, pick_model_columns, read_models
from roccalc.reading.sources import has_table, open_table
from roccalc.report import count_views, tables
from roccalc.report.charts import Chart
from roccalc.report.languages import N_, Language
from roccalc.report.terms import CELLS, MEASURES, SHORT_MEASURES
from roccalc.stats import ranking
from roccalc.stats.confusion import Matrix, Measures, measure
from roccalc.stats.ranking import Measure

ROLES = ("model_column", *HEADINGS)


class ModelsInputs(TableInputs):
    """The table has one row for each model. Columns headed TP, FP, FN and TN need no naming."""

    model_column: Name = None
    tp_column: Name = None
    fp_column: Name = None
    fn_column: Name = None
    tn_column: Name = None
    first_measure: Measure = Field("accuracy", description="With `second_measure`, for `swapped`.")
    second_measure: Measure = "f1"


@dataclass(frozen=True, kw_only=True)
class Model(Measures):
    """A rank is null where the measure is undefined."""

    name: str
    ranks: dict[Measure, int | None]


@dataclass(frozen=True, kw_only=True)
class ModelsResult(Result):
    """`swaps` counts the pairs that two measures order oppositely.

    `swapped` names those pairs for the two chosen measures, the first measure's favourite first.
    `baseline` flags nobody among the first model's cases.
    """

    models: list[Model]
    baseline: Measures
    leaders: dict[Measure, list[str]]
    distinct_leaders: int
    model_pairs: int
    swaps: dict[Measure, dict[Measure, int]]
    first_measure: Measure
    second_measure: Measure
    swapped: list[tuple[str, str]]


def compute(inputs: ModelsInputs) -> ModelsResult:
    if not has_table(inputs.table):
        raise Refusal(Problem("empty", field="table"))
    with open_table(
        inputs.table, "table", inputs.sheet, inputs.given(*ROLES), pick_model_columns
    ) as source:
        read = read_models(source, inputs.decimal)
    names = [model.name for model in read]
    measured = [measure(Matrix(**model.counts), 0.95) for model in read]
    ranks = {name: ranking.rank(measured, name) for name in ranking.MEASURES}
    leaders = {m: [n for n, rank in zip(names, ranks[m], strict=True) if rank == 1] for m in ranks}
    swapped = ranking.swapped_pairs(ranks[inputs.first_measure], ranks[inputs.second_measure])
    has_one_sample = len({(m.positives, m.negatives) for m in measured}) == 1
    return ModelsResult(
        models=[
            Model(**vars(measures), name=name, ranks={m: ranks[m][index] for m in ranks})
            for index, (name, measures) in enumerate(zip(names, measured, strict=True))
        ],
        baseline=measure(
            Matrix(tp=0, fp=0, fn=measured[0].positives, tn=measured[0].negatives), 0.95
        ),
        leaders=leaders,
        distinct_leaders=len({name for each in leaders.values() for name in each}),
        model_pairs=comb(len(names), 2),
        swaps={
            a: {b: len(ranking.swapped_pairs(ranks[a], ranks[b])) for b in ranks} for a in ranks
        },
        first_measure=inputs.first_measure,
        second_measure=inputs.second_measure,
        swapped=[(names[i], names[j]) for i, j in swapped[: limits.LISTED_ENTRIES]],
        notices=[] if has_one_sample else [Message("different_totals")],
        picker=source.picker,
    )


def _settle(inputs: ModelsInputs, result: ModelsResult) -> Settled:
    table = tables.attributes_table(
        result.models, {"name": "model"} | {c: c.upper() for c in CELLS}
    )
    return {
        "table": table,
        **dict(zip(ROLES, table.columns, strict=True)),
        "first_measure": inputs.first_measure,
        "second_measure": inputs.second_measure,
    }


def _headline(result: ModelsResult, language: Language) -> tuple[str, str, str]:
    return language.gettext("Different leaders"), str(result.distinct_leaders), ""


def _chart(result: ModelsResult, language: Language) -> Chart:
    ranks = {model.name: list(model.ranks.values()) for model in result.models}
    measures = [language.gettext(SHORT_MEASURES[name]) for name in ranking.MEASURES]
    return count_views.rank_chart(measures, ranks, language)


def _table(result: ModelsResult, language: Language) -> pl.DataFrame:
    _ = language.gettext
    headings = {"name": _("Model")} | {cell: _(name) for cell, name in CELLS.items()}
    for key in (*ranking.MEASURES, "mean_of_precision_and_sensitivity"):
        headings[f"{key}.value"] = _(MEASURES[key])
    return tables.attributes_table(result.models, headings).with_columns(
        pl.Series(f"{_('Rank')}: {_(SHORT_MEASURES[key])}", [m.ranks[key] for m in result.models])
        for key in ranking.MEASURES
    )


CALCULATOR = Calculator(
    id="compare-models",
    title=N_("Model ranking calculator"),
    summary=N_(
        "Paste the confusion matrices of several models and see how their ranking turns with "
        "the measure."
    ),
    starts_from="models",
    article_date=date(2027, 1, 2),
    inputs=ModelsInputs,
    result=ModelsResult,
    compute=compute,
    example={
        "table": "Model; TP; FP; FN; TN\nAlpha; 23; 12; 38; 179\nBeta; 17; 8; 44; 183\n"
        "Gamma; 32; 26; 29; 165\nDelta; 35; 42; 26; 149\nEpsilon; 38; 36; 23; 155"
    },
    settle=_settle,
    headline=_headline,
    charts={"ranks": View(N_("Rank chart"), _chart)},
    tables={"models": View(N_("Values and ranks"), _table)},
    related=("confusion-matrix", "mcc", "compare-curves", "threshold"),
)
