"""How many cases a study needs: for an AUC, for sensitivity and specificity, or for two AUCs."""

import math
from dataclasses import dataclass
from typing import Any, Literal

from roccalc.analysis.result import Result
from roccalc.errors import Message, Problem, Refusal
from roccalc.stats import sample_size
from roccalc.stats.auc_intervals import DELONG_SMALLEST_CLASS
from roccalc.stats.estimate import normal_quantile, significance_level
from roccalc.stats.sample_size import Sample

SMALLEST_DIFFERENCE = 0.001
# With fewer expected errors than this, a rate's interval is far from symmetric.
FEWEST_ERRORS = 5


@dataclass(frozen=True, kw_only=True)
class ForTest(Result, Sample):
    """The counts give a two-sided test at the level `alpha` its `power`."""

    auc: float
    power: float
    ratio: float
    confidence: float
    alpha: float
    z_alpha: float
    z_power: float
    variance: float
    unrounded_positives: float


@dataclass(frozen=True, kw_only=True)
class ForAuc(ForTest):
    """To tell `auc` from 0.5."""

    goal: Literal["auc"] = "auc"
    null_variance: float
    width: float | None
    for_width: Sample | None

    def power_with(self, positives: float) -> float:
        return sample_size.power_with(positives, self.auc, self.ratio, self.confidence)


@dataclass(frozen=True, kw_only=True)
class ForComparison(ForTest):
    """To tell `auc` from `second_auc` on the same cases. `variance` is their difference's."""

    goal: Literal["comparison"] = "comparison"
    second_auc: float
    correlation: float

    def power_with(self, positives: float) -> float:
        difference = self.auc - self.second_auc
        return sample_size.power_for_difference(
            positives, difference, self.variance, self.confidence
        )


@dataclass(frozen=True)
class ForRate:
    """It takes `cases` of the rate's own class, which a sample of `total` is expected to hold."""

    rate: float
    share: float
    unrounded_cases: float
    cases: int
    total: int


@dataclass(frozen=True, kw_only=True)
class ForAccuracy(Result, Sample):
    """`total` meets both aims, and is expected to hold so many `positives` and `negatives`."""

    goal: Literal["accuracy"] = "accuracy"
    prevalence: float
    width: float
    confidence: float
    z_alpha: float
    for_sensitivity: ForRate | None
    for_specificity: ForRate | None

    @property
    def aims(self) -> dict[str, ForRate]:
        each = {"sensitivity": self.for_sensitivity, "specificity": self.for_specificity}
        return {name: aim for name, aim in each.items() if aim}


SampleSizeResult = ForAuc | ForAccuracy | ForComparison


def for_auc(
    *, auc: float, power: float, ratio: float, width: float | None, confidence: float
) -> ForAuc:
    positives = sample_size.positives_for_power(auc, power, ratio, confidence)
    for_width = sample_size.positives_for_width(auc, width, ratio, confidence) if width else None
    return ForAuc(
        **_of_any_test(positives, auc, power, ratio, confidence),
        null_variance=sample_size.null_variance(ratio),
        variance=sample_size.obuchowski_variance(auc, ratio),
        width=width,
        for_width=sample_size.round_up(for_width, ratio) if for_width else None,
    )


def for_comparison(
    *,
    auc: float,
    second_auc: float,
    correlation: float,
    power: float,
    ratio: float,
    confidence: float,
) -> ForComparison:
    if round(abs(auc - second_auc), 12) < SMALLEST_DIFFERENCE:
        raise Refusal(Problem("same_aucs", {"limit": SMALLEST_DIFFERENCE}, field="second_auc"))
    variance = sample_size.difference_variance(auc, second_auc, correlation, ratio)
    positives = sample_size.positives_for_difference(auc - second_auc, variance, power, confidence)
    return ForComparison(
        **_of_any_test(positives, auc, power, ratio, confidence),
        variance=variance,
        second_auc=second_auc,
        correlation=correlation,
    )


def for_accuracy(
    *,
    sensitivity: float | None,
    specificity: float | None,
    prevalence: float,
    width: float,
    confidence: float,
) -> ForAccuracy:
    def aim(rate: float, share: float) -> ForRate:
        cases = sample_size.cases_for_rate(rate, width, confidence)
        return ForRate(rate, share, cases, math.ceil(cases), math.ceil(cases / share))

    for_sensitivity = aim(sensitivity, prevalence) if sensitivity else None
    for_specificity = aim(specificity, 1 - prevalence) if specificity else None
    aims = [each for each in (for_sensitivity, for_specificity) if each]
    total = max(each.total for each in aims)
    is_rough = any(each.cases * min(each.rate, 1 - each.rate) < FEWEST_ERRORS for each in aims)
    return ForAccuracy(
        positives=round(total * prevalence),
        negatives=total - round(total * prevalence),
        total=total,
        prevalence=prevalence,
        width=width,
        confidence=confidence,
        z_alpha=normal_quantile(confidence),
        for_sensitivity=for_sensitivity,
        for_specificity=for_specificity,
        notices=[Message("few_errors", {"count": FEWEST_ERRORS})] if is_rough else [],
    )


def _of_any_test(
    positives: float, auc: float, power: float, ratio: float, confidence: float
) -> dict[str, Any]:
    sample = sample_size.round_up(positives, ratio)
    is_small = min(sample.positives, sample.negatives) < DELONG_SMALLEST_CLASS
    return {
        "positives": sample.positives,
        "negatives": sample.negatives,
        "total": sample.total,
        "auc": auc,
        "power": power,
        "ratio": ratio,
        "confidence": confidence,
        "alpha": significance_level(confidence),
        "z_alpha": normal_quantile(confidence),
        "z_power": abs(normal_quantile(2 * power - 1)),
        "unrounded_positives": positives,
        "notices": [Message("small_sample", {"count": DELONG_SMALLEST_CLASS})] if is_small else [],
    }
