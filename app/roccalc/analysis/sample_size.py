"""How many cases a study needs to show an AUC above chance, or to measure it closely."""

from dataclasses import dataclass

from roccalc.analysis.result import Result
from roccalc.errors import Message
from roccalc.stats import sample_size
from roccalc.stats.auc_intervals import DELONG_SMALLEST_CLASS
from roccalc.stats.estimate import normal_quantile
from roccalc.stats.sample_size import Sample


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


def analyse(
    *, auc: float, power: float, ratio: float, width: float | None, confidence: float
) -> SampleSizeResult:
    positives = sample_size.positives_for_power(auc, power, ratio, confidence)
    sample = sample_size.round_up(positives, ratio)
    for_width = sample_size.positives_for_width(auc, width, ratio, confidence) if width else None
    is_small = min(sample.positives, sample.negatives) < DELONG_SMALLEST_CLASS
    return SampleSizeResult(
        positives=sample.positives,
        negatives=sample.negatives,
        total=sample.total,
        auc=auc,
        power=power,
        ratio=ratio,
        confidence=confidence,
        alpha=round(1 - confidence, 15),
        z_alpha=normal_quantile(confidence),
        z_power=abs(normal_quantile(2 * power - 1)),
        null_variance=sample_size.null_variance(ratio),
        variance=sample_size.obuchowski_variance(auc, ratio),
        unrounded_positives=positives,
        width=width,
        for_width=sample_size.round_up(for_width, ratio) if for_width else None,
        notices=[Message("small_sample", {"count": DELONG_SMALLEST_CLASS})] if is_small else [],
    )
