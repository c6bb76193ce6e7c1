"""Several ROC curves on one figure, with tests of their differences and a table for a paper."""

from dataclasses import dataclass
from datetime import date
from itertools import combinations

import numpy as np
import polars as pl
from pydantic import Field

from roccalc import limits
from roccalc.calculators import scored
from roccalc.calculators.costs import CostInputs, settle_costs
from roccalc.calculators.fields import Confidence, MaxFpr, Name, Names
from roccalc.calculators.record import Calculator, View
from roccalc.calculators.results import Internal, Result
from roccalc.calculators.settled import Settled, spell_options
from roccalc.calculators.tabular import reading_notices, settle_rows
from roccalc.errors import Answer, Details, Message, Problem, Refusal, past_limit
from roccalc.reading.cases import ScoredCases
from roccalc.reading.cells import fold
from roccalc.report import roc_views, tables
from roccalc.report.charts import Chart
from roccalc.report.languages import N_, Language
from roccalc.report.terms import MEASURES, PAPER_MEASURES, Phrases
from roccalc.report.wording import quote
from roccalc.stats import curve_tests
from roccalc.stats.auc_intervals import estimate_area
from roccalc.stats.curve_summary import CurveSummary, summarise, winners
from roccalc.stats.curve_tests import OverallTest, PairTest
from roccalc.stats.sweep import Direction, Sweep, sweep_scores
from roccalc.stats.thresholds import Costs

ROLES = ("label_column", "score_columns", "group_column", "count_column")


class CurvesInputs(scored.ScoreListInputs, CostInputs):
    score_columns: Names = Field([], description="By default all columns but the labels.")
    lower_columns: Names = Field([], description="Those in which lower scores are positive.")
    group_column: Name = Field(None, description="One curve for each independent group.")
    max_fpr: MaxFpr = None
    confidence: Confidence = 0.95


@dataclass(frozen=True, kw_only=True)
class Curve(CurveSummary):
    name: str


@dataclass(frozen=True, kw_only=True)
class Pair(PairTest):
    first: str
    second: str
    p_holm: float | None


@dataclass(frozen=True, kw_only=True)
class CurvesResult(Result):
    """`winners` names the best curves by each measure that was asked for.

    `differing_pairs` counts those whose `p_holm` is below `alpha`, which is 1 − `confidence`.
    """

    cases: scored.Cases
    confidence: float
    is_paired: bool
    curves: list[Curve]
    pairs: list[Pair]
    overall: OverallTest | None
    winners: dict[str, list[str]]
    costs: Costs | None
    alpha: float
    differing_pairs: int
    score_columns: list[str]
    lower_columns: list[str]
    data: Internal[ScoredCases]
    sweeps: Internal[list[Sweep]]


def compute(inputs: CurvesInputs) -> CurvesResult:
    costs, confidence = inputs.costs(), inputs.confidence
    data = inputs.read_as(*ROLES, has_groups=inputs.group_column is not None)
    columns = [numbers.column.name or "score" for numbers in data.score_columns]
    lower = _lower_columns(inputs, columns, data)
    directions: list[Direction] = ["lower" if name in lower else "higher" for name in columns]
    scores = [data.rows.used(numbers.values) for numbers in data.score_columns]
    if data.groups:
        by_name = _group_sweeps(data, directions[0])
    else:
        each = zip(columns, scores, directions, strict=True)
        by_name = {n: sweep_scores(data.is_positive, s, d, data.rows.counts) for n, s, d in each}

    names, sweeps = list(by_name), list(by_name.values())
    areas = [estimate_area(sweep, confidence) for sweep in sweeps]
    curves = [
        Curve(**vars(summarise(sweep, area, confidence, inputs.max_fpr, costs)), name=name)
        for name, sweep, area in zip(names, sweeps, areas, strict=True)
    ]
    tests: list[PairTest] = []
    overall = None
    if len(curves) > 1:
        tests, overall = (
            curve_tests.independent_tests(sweeps, areas, confidence)
            if data.groups
            else curve_tests.paired_tests(
                data.is_positive, scores, data.rows.counts, sweeps, areas, confidence
            )
        )
    adjusted = curve_tests.holm([test.p_value for test in tests])
    alpha = round(1 - confidence, 15)
    best = {measure: [names[i] for i in indices] for measure, indices in winners(curves).items()}
    return CurvesResult(
        cases=scored.describe(data, None),
        confidence=confidence,
        is_paired=data.groups is None,
        curves=curves,
        pairs=[
            Pair(**vars(test), first=first, second=second, p_holm=p_holm)
            for test, (first, second), p_holm in zip(
                tests, combinations(names, 2), adjusted, strict=True
            )
        ],
        overall=overall,
        winners=best,
        costs=costs,
        alpha=alpha,
        differing_pairs=sum(p is not None and p < alpha for p in adjusted),
        score_columns=columns,
        lower_columns=lower,
        data=data,
        sweeps=sweeps,
        notices=_notices(data, curves, columns, best),
        picker=data.rows.source.picker,
    )


def _lower_columns(inputs: CurvesInputs, columns: list[str], data: ScoredCases) -> list[str]:
    """A column of the table that is not in use may stay listed; a misspelt one may not."""
    table = data.rows.source.table
    known = {fold(name) for name in (table.samples if table else columns)}
    for name in inputs.lower_columns:
        if fold(name) not in known:
            problem = Problem("unknown_column", {"value": name}, field="lower_columns")
            raise Refusal(problem, picker=data.rows.source.picker)
    found = {table.find(name) if table else columns[0] for name in inputs.lower_columns}
    return [name for name in columns if name in found]


def _group_sweeps(data: ScoredCases, direction: Direction) -> dict[str, Sweep]:
    groups, counts, picker = data.groups, data.rows.counts, data.rows.source.picker
    if groups is None or len(data.score_columns) > 1:
        raise Refusal(Problem("one_score_with_groups", field="score_columns"), picker=picker)
    if len(groups.names) > limits.CURVES:
        raise Refusal(*past_limit("curves", limits.CURVES, "group_column").problems, picker=picker)
    codes, sweeps = data.rows.used(groups.codes), {}
    for code, name in enumerate(groups.names):
        rows = np.flatnonzero(codes == code)
        is_positive = data.is_positive[rows]
        if is_positive.all() or not is_positive.any():
            problem = Problem("empty", {"value": name}, variant="group_class", field="group_column")
            raise Refusal(problem, picker=picker)
        sweeps[name] = sweep_scores(
            is_positive, data.scores[rows], direction, None if counts is None else counts[rows]
        )
    return sweeps


def _notices(
    data: ScoredCases, curves: list[Curve], columns: list[str], best: dict[str, list[str]]
) -> list[Message]:
    notices = reading_notices(data.rows)
    for index, curve in enumerate(curves):
        if curve.auc.figures[0] < 0.5:
            remedy = Answer(
                "lower_columns", columns[0 if data.groups else index], Message("reverse_curve")
            )
            details: Details = {"value": curve.name, "half": 0.5}
            notices.append(Message("auc_below_half", details, variant="curve", answers=(remedy,)))
    if len(curves) == 1:
        notices.append(Message("one_curve"))
    if not set.intersection(*map(set, best.values())):
        notices.append(Message("winners_differ"))
    return [*notices, Message("chosen_on_same_data", variant="curves")]


def _settle(inputs: CurvesInputs, result: CurvesResult) -> Settled:
    data = result.data
    roles = [
        "label_column",
        *["score_columns"] * len(data.score_columns),
        *["group_column"] * bool(data.groups),
    ]
    return {
        **settle_rows(data.rows, roles),
        "positive": data.positive,
        "lower_columns": result.lower_columns,
        **settle_costs(result.costs),
        **spell_options(max_fpr=inputs.max_fpr, confidence=inputs.confidence),
    }


def _headline(result: CurvesResult, language: Language) -> tuple[str, str, str]:
    best = next(curve for curve in result.curves if curve.name == result.winners["auc"][0])
    return Phrases(language).headline(f"AUC: {quote(best.name)}", best.auc, result.confidence)


def _chart(result: CurvesResult, language: Language) -> Chart:
    curves = ((c.name, sweep, c.auc) for c, sweep in zip(result.curves, result.sweeps, strict=True))
    return roc_views.curves_chart(curves, result.confidence, language)


def _paper_table(result: CurvesResult, language: Language) -> pl.DataFrame:
    _, confidence = language.gettext, result.confidence
    headings = {"name": _("Curve")} | tables.estimate_headings("auc", "AUC", confidence, language)
    headings |= {"p_value": _("p-value"), "sign": _("Direction"), "threshold": _("Cut-off")}
    for key in PAPER_MEASURES:
        headings |= tables.estimate_headings(
            f"at_threshold.{key}", _(MEASURES[key]), confidence, language
        )
    headings |= {
        "average_precision": _("Average precision"),
        "distinct_scores": _("Distinct scores"),
    }
    if result.curves[0].partial_auc:
        headings["partial_auc.raw"] = _("Partial AUC")
    if result.costs:
        headings["lowest_cost"] = _("Lowest cost")
    return tables.attributes_table(result.curves, headings)


def _pairs_table(result: CurvesResult, language: Language) -> pl.DataFrame:
    _ = language.gettext
    headings = {"first": _("First curve"), "second": _("Second curve")}
    headings |= tables.estimate_headings(
        "difference", _("Difference in AUC"), result.confidence, language
    )
    return tables.attributes_table(
        result.pairs, headings | {"p_value": _("p-value"), "p_holm": _("p after Holm")}
    )


CALCULATOR = Calculator(
    id="compare-curves",
    title=N_("ROC curve comparison"),
    summary=N_(
        "Paste a table with true labels and several scores to get their ROC curves on one "
        "figure, DeLong tests of the differences, and a table ready for a paper."
    ),
    starts_from="models",
    article_date=date(2027, 1, 2),
    inputs=CurvesInputs,
    result=CurvesResult,
    compute=compute,
    example={
        "table": "Status; Alpha; Beta; Gamma\n"
        "1; 9.1; 64; 4\n1; 8.4; 71; 3\n1; 7.9; 48; 5\n1; 7.2; 58; 2\n1; 6.8; 39; 4\n"
        "1; 6.5; 66; 1\n1; 5.9; 52; 3\n1; 5.6; 45; 2\n1; 4.8; 61; 5\n1; 4.1; 35; 3\n"
        "0; 6.1; 55; 2\n0; 5.2; 42; 4\n0; 4.6; 60; 1\n0; 4.3; 31; 3\n0; 3.9; 47; 2\n"
        "0; 3.5; 37; 5\n0; 3.2; 50; 1\n0; 2.8; 28; 3\n0; 2.4; 44; 2\n0; 1.7; 33; 4"
    },
    settle=_settle,
    headline=_headline,
    charts={"roc": View(N_("ROC curves"), _chart)},
    tables={
        "curves": View(N_("Table for a paper"), _paper_table),
        "pairs": View(N_("Tests of the differences"), _pairs_table, lambda result: result.pairs),
    },
    related=("roc-auc", "threshold", "compare-models", "sample-size"),
    passes_data_to=("roc-auc", "threshold", "gini-lift", "calibration"),
)
