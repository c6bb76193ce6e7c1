"""How many cases a study needs to show an AUC above chance, or to measure it closely."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated

import numpy as np
import polars as pl
from pydantic import Field

from roccalc.calculators.fields import AS_PROPORTION, Confidence, TypedNumber, amount
from roccalc.calculators.inputs import Inputs
from roccalc.calculators.record import Calculator, View
from roccalc.calculators.results import Result
from roccalc.calculators.settled import Settled, spell_options
from roccalc.errors import Message
from roccalc.report import tables
from roccalc.report.charts import Chart, Line, Marker, round_axis, unit_axis
from roccalc.report.languages import N_, Language
from roccalc.stats import sample_size
from roccalc.stats.auc_intervals import DELONG_SMALLEST_CLASS
from roccalc.stats.estimate import normal_quantile
from roccalc.stats.sample_size import Sample


class SampleSizeInputs(Inputs):
    auc: Annotated[float, Field(ge=0.501, lt=1), AS_PROPORTION]
    power: Annotated[float, Field(ge=0.5, lt=1), AS_PROPORTION] = 0.8
    ratio: TypedNumber = Field(None, description="Negatives for each positive; 1 by default.")
    width: Annotated[float | None, Field(ge=0.001, lt=1), AS_PROPORTION] = Field(
        None, description="Adds the cases needed for an interval this wide from end to end."
    )
    confidence: Confidence = 0.95


@dataclass(frozen=True, kw_only=True)
class SampleSizeResult(Result, Sample):
    """The counts give a two-sided test at the level `alpha` its `power`."""

    auc: float
    power: float
    ratio: float
    confidence: float
    alpha: float
    z_alpha: float
    z_power: float
    null_variance: float
    variance: float
    unrounded_positives: float
    width: float | None
    for_width: Sample | None


def compute(inputs: SampleSizeInputs) -> SampleSizeResult:
    auc, width, confidence = inputs.auc, inputs.width, inputs.confidence
    ratio = amount(inputs.ratio, "ratio", None, 0.001, 100_000) if inputs.ratio else 1.0
    positives = sample_size.positives_for_power(auc, inputs.power, ratio, confidence)
    sample = sample_size.round_up(positives, ratio)
    for_width = sample_size.positives_for_width(auc, width, ratio, confidence) if width else None
    is_small = min(sample.positives, sample.negatives) < DELONG_SMALLEST_CLASS
    return SampleSizeResult(
        **vars(sample),
        auc=auc,
        power=inputs.power,
        ratio=ratio,
        confidence=confidence,
        alpha=round(1 - confidence, 15),
        z_alpha=normal_quantile(confidence),
        z_power=abs(normal_quantile(2 * inputs.power - 1)),
        null_variance=sample_size.null_variance(ratio),
        variance=sample_size.obuchowski_variance(auc, ratio),
        unrounded_positives=positives,
        width=width,
        for_width=sample_size.round_up(for_width, ratio) if for_width else None,
        notices=[Message("small_sample", {"count": DELONG_SMALLEST_CLASS})] if is_small else [],
    )


def _settle(inputs: SampleSizeInputs, result: SampleSizeResult) -> Settled:
    return spell_options(**{name: getattr(result, name) for name in SampleSizeInputs.model_fields})


def _headline(result: SampleSizeResult, language: Language) -> tuple[str, str, str]:
    _, count = language.gettext, language.formats.count
    parts = _(
        "%(positives)s positive, %(negatives)s negative",
        positives=count(result.positives),
        negatives=count(result.negatives),
    )
    return _("Cases needed"), count(result.total), parts


def _chart(result: SampleSizeResult, language: Language) -> Chart:
    _, formats = language.gettext, language.formats

    def power(positives: float) -> float:
        return sample_size.power_with(positives, result.auc, result.ratio, result.confidence)

    x = round_axis(_("Positive cases"), 0, 2 * result.positives, formats, whole=True)
    sizes = np.linspace(0, x.high, 101).tolist()
    label = _(
        "Power %(power)s with %(positives)s positives",
        power=formats.percent(power(result.positives)),
        positives=formats.count(result.positives),
    )
    return Chart(
        title=_("Power curve"),
        description=f"{_('Power curve')}. {label}.",
        x=x,
        y=unit_axis(_("Power"), formats),
        lines=[
            Line(sizes, list(map(power, sizes))),
            Line([0, x.high], [result.power] * 2, _("Power asked for"), series=None),
        ],
        markers=[Marker(result.positives, power(result.positives), label)],
        aspect=0.7,
    )


def _table(result: SampleSizeResult, language: Language) -> pl.DataFrame:
    _ = language.gettext
    aims = {
        _("To show an AUC above chance"): result,
        _("For the width of the interval"): result.for_width,
    }
    samples = {aim: sample for aim, sample in aims.items() if sample}
    headings = {
        "positives": _("Positive cases"),
        "negatives": _("Negative cases"),
        "total": _("Cases needed"),
    }
    table = tables.attributes_table(list(samples.values()), headings)
    return table.insert_column(0, pl.Series(_("Aim"), list(samples)))


CALCULATOR = Calculator(
    id="sample-size",
    title=N_("ROC sample size calculator"),
    summary=N_(
        "Enter the AUC that you expect to learn how many positive and negative cases "
        "your study needs."
    ),
    starts_from="nothing",
    article_date=date(2027, 1, 2),
    inputs=SampleSizeInputs,
    result=SampleSizeResult,
    compute=compute,
    example={"auc": "0.7", "power": "0.8", "ratio": "1", "width": "0.15"},
    settle=_settle,
    headline=_headline,
    charts={"power": View(N_("Power curve"), _chart)},
    tables={"cases": View(N_("Cases needed"), _table)},
    related=("roc-auc", "compare-curves", "confusion-matrix", "odds-ratio"),
)
