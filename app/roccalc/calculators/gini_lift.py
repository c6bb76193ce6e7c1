"""The credit analyst's view of a score: Gini, KS, bands and lift. The bad case is the event."""

from dataclasses import dataclass
from datetime import date

import polars as pl

from roccalc.calculators import scored
from roccalc.calculators.fields import Confidence
from roccalc.calculators.record import Calculator, View
from roccalc.calculators.results import Internal, Result
from roccalc.calculators.settled import Settled, spell_options
from roccalc.reading.cases import ScoredCases
from roccalc.report import risk_views, tables
from roccalc.report.charts import Chart
from roccalc.report.languages import N_, Language
from roccalc.report.terms import BAND_COLUMNS, Phrases
from roccalc.stats import auc_intervals
from roccalc.stats.bands import Band, KolmogorovSmirnov, kolmogorov_smirnov, list_bands
from roccalc.stats.estimate import Estimate
from roccalc.stats.sweep import Sweep

BANDS = 10


class GiniInputs(scored.DirectedInputs):
    """`positive` is the bad class. Where high points are safe, `direction` is `lower`."""

    confidence: Confidence = 0.95


@dataclass(frozen=True, kw_only=True)
class GiniResult(Result):
    cases: scored.Cases
    confidence: float
    gini: Estimate
    auc: Estimate
    ks: KolmogorovSmirnov
    bad_rate: float
    bands: list[Band]
    data: Internal[ScoredCases]
    sweep: Internal[Sweep]


def compute(inputs: GiniInputs) -> GiniResult:
    data = inputs.read()
    sweep = scored.sweep_cases(data, inputs.direction)
    area = auc_intervals.estimate_area(sweep, inputs.confidence)
    return GiniResult(
        cases=scored.describe(data, inputs.direction),
        confidence=inputs.confidence,
        gini=auc_intervals.gini(area.preferred),
        auc=area.preferred,
        ks=kolmogorov_smirnov(sweep),
        bad_rate=sweep.positives / sweep.total,
        bands=list_bands(sweep, BANDS),
        data=data,
        sweep=sweep,
        notices=scored.score_notices(data, sweep, area.value),
        picker=data.rows.source.picker,
    )


def _settle(inputs: GiniInputs, result: GiniResult) -> Settled:
    options = spell_options(direction=inputs.direction, confidence=inputs.confidence)
    return scored.settle_cases(result.data) | options


def _cap_chart(result: GiniResult, language: Language) -> Chart:
    gini = f"Gini {Phrases(language).estimate(result.gini, result.confidence)}"
    return risk_views.cap_chart(result.sweep, gini, result.ks, language)


def _summary_table(result: GiniResult, language: Language) -> pl.DataFrame:
    _ = language.gettext
    rows = [
        (_("Gini coefficient"), result.gini),
        ("AUC", result.auc),
        (_("KS statistic"), Estimate(result.ks.value)),
        (_("Score at which KS falls"), Estimate(result.ks.threshold)),
        (_("Bad rate"), Estimate(result.bad_rate)),
    ]
    return tables.estimates_table(rows, result.confidence, language)


def _bands_table(result: GiniResult, language: Language) -> pl.DataFrame:
    headings = {key: language.gettext(name) for key, name in BAND_COLUMNS.items()}
    return tables.attributes_table(result.bands, headings)


CALCULATOR = Calculator(
    id="gini-lift",
    title=N_("Gini, KS and lift calculator"),
    summary=N_(
        "Paste good and bad outcomes with their points to validate a scorecard: Gini with its "
        "interval, KS, the band table, and CAP and lift charts."
    ),
    starts_from="scores",
    article_date=date(2027, 1, 2),
    inputs=GiniInputs,
    result=GiniResult,
    compute=compute,
    example={
        "labels": "1; 1; 1; 0; 1; 0; 0; 1; 0; 0; 0; 0; 1; 0; 0; 0; 0; 0; 0; 0",
        "scores": "412; 438; 455; 471; 486; 502; 517; 529; 544; 558; "
        "571; 583; 596; 610; 627; 641; 658; 674; 692; 715",
        "direction": "lower",
    },
    settle=_settle,
    headline=lambda result, language: Phrases(language).headline(
        "Gini", result.gini, result.confidence
    ),
    charts={
        "cap": View(N_("CAP curve"), _cap_chart),
        "lift": View(
            N_("Lift chart"), lambda result, language: risk_views.lift_chart(result.bands, language)
        ),
    },
    tables={
        "summary": View(N_("Gini and KS"), _summary_table),
        "bands": View(N_("Band table"), _bands_table),
    },
    related=("roc-auc", "threshold", "calibration", "compare-curves"),
    passes_data_to=("roc-auc", "threshold", "calibration", "compare-curves"),
)
