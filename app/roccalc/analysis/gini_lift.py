"""The credit analyst's view of a score: Gini, KS, bands and lift. The bad case is the event."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from roccalc.analysis import scored
from roccalc.analysis.result import Internal, Result
from roccalc.data.dataset import Dataset
from roccalc.data.roles import GRADES, SCORE
from roccalc.errors import Message
from roccalc.stats import auc_intervals, bands
from roccalc.stats.auc_intervals import Area, AucInterval
from roccalc.stats.bands import BANDS, Band, KolmogorovSmirnov
from roccalc.stats.curve_tests import independent_tests
from roccalc.stats.estimate import Estimate, Reason
from roccalc.stats.stability import Shift, Verdict, list_shifts, stability_index, verdict
from roccalc.stats.sweep import Sweep


@dataclass(frozen=True, kw_only=True)
class Grade(Band):
    """The cases with one score. `name` is from the column of grades, or the score's own word."""

    name: str | None


@dataclass(frozen=True, kw_only=True)
class Stability:
    """The main data against the derivation data, over the grades or bands of the latter.

    `psi` is null where it is infinite, and `reason` says why. `gini_change` is the main data's
    Gini minus `derivation_gini`, and `p_value` its two-sided test. `verdict` is a rule of thumb.
    """

    psi: float | None
    reason: Reason | None
    verdict: Verdict | None
    is_by_grade: bool
    bands: list[Shift]
    derivation_gini: Estimate
    gini_change: Estimate
    p_value: float | None
    sweep: Internal[Sweep]

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.psi, reason=self.reason)


@dataclass(frozen=True, kw_only=True)
class GiniResult(Result):
    """`grades` has a band for each score, where there are at most 25 distinct ones."""

    cases: scored.Cases
    validation_cases: scored.Cases | None
    confidence: float
    gini: Estimate
    auc: Estimate
    ks: KolmogorovSmirnov
    bad_rate: float
    bands: list[Band]
    grades: list[Grade] | None
    stability: Stability | None
    sweep: Internal[Sweep]

    @property
    def is_graded(self) -> bool:
        """A few cases that all differ in their score are no rating scale."""
        return bool(self.grades and len(self.grades) < self.cases.total)

    @property
    def shown_bands(self) -> Sequence[Band]:
        return self.grades if self.grades and self.is_graded else self.bands


def analyse(
    data: Dataset, derivation: Dataset | None, *, confidence: float, auc_interval: AucInterval
) -> GiniResult:
    sweep = scored.sweep_cases(data)
    area = auc_intervals.estimate_area(sweep, confidence, auc_interval)
    notices, names = scored.score_notices(sweep, area.value), _grade_names(data)
    grades = _grades(sweep, names or sweep.words, confidence)
    if GRADES in data and not (names and grades):
        notices.append(Message("grades_unused"))
    stability = None
    if derivation:
        reference = scored.sweep_cases(derivation)
        stability = _stability(sweep, area, reference, confidence, auc_interval)
        is_graded = stability.is_by_grade and len(reference) - 1 < reference.total
        if is_graded and not np.isin(sweep.thresholds[1:], reference.thresholds[1:]).all():
            notices.append(Message("other_grades"))
    return GiniResult(
        cases=scored.describe(data, sweep.direction),
        validation_cases=scored.describe(derivation, sweep.direction) if derivation else None,
        confidence=confidence,
        gini=auc_intervals.gini(area.shown),
        auc=area.shown,
        ks=bands.kolmogorov_smirnov(sweep, confidence),
        bad_rate=sweep.positives / sweep.total,
        bands=bands.list_bands(sweep, bands.band_ends(sweep, BANDS), confidence),
        grades=grades,
        stability=stability,
        sweep=sweep,
        notices=notices,
    )


def _grade_names(data: Dataset) -> dict[float, str]:
    """By score. Empty unless each grade has one score of its own."""
    if GRADES not in data:
        return {}
    scores, names = data.used(data.numbers(SCORE).values), {}
    for name, sweep in scored.subsets(data, GRADES).sweeps(scores, "higher"):
        low, high = sweep.score_range
        if low < high or low in names:
            return {}
        names[low] = name
    return names


def _grades(sweep: Sweep, names: Mapping[float, str], confidence: float) -> list[Grade] | None:
    if (ends := bands.grade_ends(sweep)) is None:
        return None
    each = bands.list_bands(sweep, ends, confidence)
    return [Grade(**vars(band), name=names.get(band.first_score)) for band in each]


def _stability(
    sweep: Sweep, area: Area, reference: Sweep, confidence: float, auc_interval: AucInterval
) -> Stability:
    grades = bands.grade_ends(reference)
    ends = bands.band_ends(reference, BANDS) if grades is None else grades
    shifts = list_shifts(reference, ends, sweep)
    before = auc_intervals.estimate_area(reference, confidence, auc_interval)
    [test], _ = independent_tests([sweep, reference], [area, before], confidence)
    change, psi = test.difference, stability_index(shifts)
    value, low, high = (x if x is None else 2 * x for x in (change.value, change.low, change.high))
    return Stability(
        psi=psi,
        reason=Reason("empty_band") if psi is None else None,
        verdict=None if psi is None else verdict(psi),
        is_by_grade=grades is not None,
        bands=shifts,
        derivation_gini=auc_intervals.gini(before.shown),
        gini_change=replace(change, value=value, low=low, high=high),
        p_value=test.p_value,
        sweep=reference,
    )
