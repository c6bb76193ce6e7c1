"""The ROC curve, its area, and the 2×2 table at one threshold."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated

import polars as pl
from pydantic import Field

from roccalc import limits
from roccalc.calculators import scored
from roccalc.calculators.fields import AS_COUNT, Confidence, Kind, MaxFpr, TypedNumber
from roccalc.calculators.record import Calculator, View
from roccalc.calculators.results import Internal, Result
from roccalc.calculators.settled import Settled, spell_options
from roccalc.errors import Answer, Message, Problem, Refusal
from roccalc.reading.cases import ScoredCases
from roccalc.reading.cells import serialize_number
from roccalc.report import roc_views, tables
from roccalc.report.charts import Chart
from roccalc.report.languages import N_, Language
from roccalc.report.terms import RANK_TESTS, Phrases
from roccalc.stats import auc_intervals, roc
from roccalc.stats.auc_intervals import NormalEstimate
from roccalc.stats.bootstrap import CASES_PER_MULTINOMIAL_DRAW, Bootstrap, bootstrap
from roccalc.stats.confusion import Measures, measure
from roccalc.stats.estimate import Estimate
from roccalc.stats.mann_whitney import TestMethod, mann_whitney
from roccalc.stats.sweep import Integers, Sweep
from roccalc.stats.verdict import Verdict, judge

# Up to this many positives, the working counts each one's pairs.
WORKED_POSITIVES = 12


class RocInputs(scored.DirectedInputs):
    threshold: TypedNumber = Field(
        None, description="By default 0.5 if all scores lie in 0..1, else the first of `best`."
    )
    confidence: Confidence = 0.95
    max_fpr: MaxFpr = None
    bootstrap: Annotated[int, Field(le=limits.REPLICATES), AS_COUNT, Kind.COSTLY] = Field(
        0, description="Adds percentile intervals from this many stratified replicates."
    )


@dataclass(frozen=True, kw_only=True)
class AtThreshold(Measures):
    """The 2×2 table at the threshold in use, and its measures."""

    threshold: float
    source: scored.ThresholdSource


@dataclass(frozen=True, kw_only=True)
class RocResult(Result):
    """`auc` and `gini` carry the leading interval; all three follow under their own names."""

    cases: scored.Cases
    confidence: float
    auc: Estimate
    gini: Estimate
    delong: NormalEstimate
    hanley_mcneil: NormalEstimate
    newcombe: Estimate
    verdict: Verdict
    p_value: float
    p_method: TestMethod
    pairs: roc.Pairs
    average_precision: float
    partial_auc: roc.PartialArea | None
    bootstrap: Bootstrap | None
    best: list[roc.Optimum]
    best_total: int
    at_threshold: AtThreshold
    points: list[roc.Point]
    points_total: int
    data: Internal[ScoredCases]
    sweep: Internal[Sweep]
    best_points: Internal[Integers]
    placements: Internal[list[roc.Placement]]


def compute(inputs: RocInputs) -> RocResult:
    data = inputs.read()
    _refuse_too_much_resampling(inputs.bootstrap, data)
    sweep = scored.sweep_cases(data, inputs.direction)
    confidence, max_fpr = inputs.confidence, inputs.max_fpr

    area = auc_intervals.estimate_area(sweep, confidence)
    test = mann_whitney(sweep, area.pairs)
    best_points = roc.youden_points(sweep)
    threshold, source = scored.threshold_in_use(inputs.threshold, data, sweep, inputs.decimal)
    measures = measure(sweep.matrix(sweep.point_at(threshold)), confidence)
    return RocResult(
        cases=scored.describe(data, inputs.direction),
        confidence=confidence,
        auc=area.preferred,
        gini=auc_intervals.gini(area.preferred),
        delong=area.delong,
        hanley_mcneil=area.hanley_mcneil,
        newcombe=area.newcombe,
        verdict=judge(area.preferred),
        p_value=test.p_value,
        p_method=test.method,
        pairs=area.pairs,
        average_precision=float(roc.average_precision(sweep)),
        partial_auc=roc.partial_area(sweep, max_fpr) if max_fpr else None,
        bootstrap=(
            bootstrap(sweep, inputs.bootstrap, confidence, max_fpr) if inputs.bootstrap else None
        ),
        best=roc.list_optima(sweep, best_points[: limits.LISTED_ENTRIES]),
        best_total=len(best_points),
        at_threshold=AtThreshold(**vars(measures), threshold=threshold, source=source),
        points=roc.list_points(sweep, limits.LISTED_ENTRIES),
        points_total=len(sweep),
        notices=[
            *scored.score_notices(data, sweep, area.value),
            *_threshold_notices(threshold, sweep, best_points),
        ],
        picker=data.rows.source.picker,
        data=data,
        sweep=sweep,
        best_points=best_points,
        placements=roc.list_placements(sweep) if sweep.positives <= WORKED_POSITIVES else [],
    )


def _threshold_notices(threshold: float, sweep: Sweep, best_points: Integers) -> list[Message]:
    low, high = sweep.score_range
    if not low <= threshold <= high:
        details = {"threshold": threshold, "low": low, "high": high}
        best = serialize_number(float(sweep.thresholds[best_points[0]]))
        remedy = Answer("threshold", best, Message("best_threshold"))
        return [Message("threshold_outside_scores", details, answers=(remedy,))]
    # Also when typed: it may have been read off this page, and a link spells it out.
    return [Message("chosen_on_same_data")] if threshold in sweep.thresholds[best_points] else []


def _refuse_too_much_resampling(replicates: int, data: ScoredCases) -> None:
    rows = len(data.scores)
    if data.rows.counts is not None:
        rows = min(int(data.rows.counts.sum()), rows * CASES_PER_MULTINOMIAL_DRAW)
    if replicates * rows > limits.REPLICATES_TIMES_ROWS:
        limit = limits.REPLICATES_TIMES_ROWS
        details = {"limit": limit, "most": limit // rows}
        raise Refusal(Problem("too_large", details, variant="resampling", field="bootstrap"))


def _settle(inputs: RocInputs, result: RocResult) -> Settled:
    return scored.settle_cases(result.data) | spell_options(
        direction=inputs.direction,
        threshold=result.at_threshold.threshold,
        confidence=inputs.confidence,
        max_fpr=inputs.max_fpr,
        bootstrap=inputs.bootstrap or None,
    )


def _headline(result: RocResult, language: Language) -> tuple[str, str, str]:
    return Phrases(language).headline("AUC", result.auc, result.confidence)


def _chart(result: RocResult, language: Language) -> Chart:
    return roc_views.roc_chart(
        result.sweep,
        language,
        name=result.data.score_name,
        auc=result.auc,
        confidence=result.confidence,
        threshold=result.at_threshold.threshold,
    )


def _summary_table(result: RocResult, language: Language) -> pl.DataFrame:
    _ = language.gettext
    rows = [("AUC", area) for area in (result.delong, result.newcombe, result.hanley_mcneil)]
    rows += [
        (_("Gini coefficient"), result.gini),
        (f"p ({_(RANK_TESTS[result.p_method])})", Estimate(result.p_value)),
        (_("Average precision"), Estimate(result.average_precision)),
    ]
    if partial := result.partial_auc:
        rows += [
            (_("Partial AUC"), Estimate(partial.raw)),
            (_("Partial AUC, McClish’s scale"), Estimate(partial.mcclish)),
            (_("Mean sensitivity in that range"), Estimate(partial.mean_sensitivity)),
        ]
    if resampled := result.bootstrap:
        rows += [
            ("AUC", resampled.auc),
            (_("Average precision"), resampled.average_precision),
            (_("Best threshold"), resampled.best_threshold),
            *([(_("Partial AUC"), resampled.partial_auc)] if resampled.partial_auc else []),
        ]
    return tables.estimates_table(rows, result.confidence, language)


def _measures_table(result: RocResult, language: Language) -> pl.DataFrame:
    rows = [(language.gettext("Threshold"), Estimate(result.at_threshold.threshold))]
    rows += tables.named_measures(result.at_threshold, language)
    return tables.estimates_table(rows, result.confidence, language)


CALCULATOR = Calculator(
    id="roc-auc",
    title=N_("ROC AUC calculator"),
    summary=N_(
        "Paste true labels and scores to get the ROC curve, the AUC with its confidence "
        "interval, and the best threshold."
    ),
    starts_from="scores",
    article_date=date(2027, 1, 2),
    inputs=RocInputs,
    result=RocResult,
    compute=compute,
    example={
        "labels": "1; 1; 0; 1; 0; 0; 1; 0; 1; 0",
        "scores": "0.9; 0.8; 0.7; 0.85; 0.3; 0.2; 0.6; 0.4; 0.75; 0.1",
    },
    settle=_settle,
    headline=_headline,
    charts={"roc": View(N_("ROC curve"), _chart)},
    tables={
        "summary": View(N_("AUC and related measures"), _summary_table),
        "matrix": View(
            N_("Confusion matrix"),
            lambda r, language: tables.matrix_table(r.at_threshold, language),
        ),
        "measures": View(N_("Measures at the threshold"), _measures_table),
        "best": View(
            N_("Best thresholds"),
            lambda r, language: roc_views.points_table(r.sweep, language, r.best_points),
        ),
        "points": View(
            N_("ROC points"), lambda r, language: roc_views.points_table(r.sweep, language)
        ),
    },
    related=(
        "threshold",
        "compare-curves",
        "confusion-matrix",
        "mcc",
        "gini-lift",
        "calibration",
        "sample-size",
        "kendall-tau",
    ),
    passes_data_to=("threshold", "compare-curves", "gini-lift", "calibration"),
)
