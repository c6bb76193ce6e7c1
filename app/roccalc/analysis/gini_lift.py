"""The credit analyst's view of a score: Gini, KS, bands and lift. The bad case is the event."""

from dataclasses import dataclass

from roccalc.analysis import scored
from roccalc.analysis.result import Internal, Result
from roccalc.data.dataset import Dataset
from roccalc.stats import auc_intervals
from roccalc.stats.bands import Band, KolmogorovSmirnov, kolmogorov_smirnov, list_bands
from roccalc.stats.estimate import Estimate
from roccalc.stats.sweep import Sweep

BANDS = 10


@dataclass(frozen=True, kw_only=True)
class GiniResult(Result):
    cases: scored.Cases
    confidence: float
    gini: Estimate
    auc: Estimate
    ks: KolmogorovSmirnov
    bad_rate: float
    bands: list[Band]
    sweep: Internal[Sweep]


def analyse(
    data: Dataset, *, confidence: float, auc_interval: auc_intervals.AucInterval
) -> GiniResult:
    sweep = scored.sweep_cases(data)
    area = auc_intervals.estimate_area(sweep, confidence, auc_interval)
    return GiniResult(
        cases=scored.describe(data, sweep.direction),
        confidence=confidence,
        gini=auc_intervals.gini(area.shown),
        auc=area.shown,
        ks=kolmogorov_smirnov(sweep, confidence),
        bad_rate=sweep.positives / sweep.total,
        bands=list_bands(sweep, BANDS, confidence),
        sweep=sweep,
        notices=scored.score_notices(sweep, area.value),
    )
