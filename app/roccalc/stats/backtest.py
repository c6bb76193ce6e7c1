"""Whether each grade of a rating system defaults as often as was predicted."""

from collections.abc import Sequence
from dataclasses import dataclass

from scipy import special

from roccalc.stats.estimate import Estimate, proportion
from roccalc.stats.sweep import Sweep


@dataclass(frozen=True, kw_only=True)
class Grade:
    """Both p-values are one-sided: a small one says that `predicted` is too low."""

    name: str
    cases: int
    positives: int
    predicted: float
    observed: Estimate
    jeffreys_p: float
    binomial_p: float


@dataclass(frozen=True)
class HosmerLemeshow:
    """`chi_square` is null where it is infinite: a rate of exactly 0 or 1 proved wrong."""

    chi_square: float | None
    degrees_of_freedom: int
    p_value: float


def back_test(name: str, sweep: Sweep, confidence: float) -> Grade:
    """The sweep holds the grade's probabilities, whose mean is the predicted rate."""
    cases, positives = sweep.total, sweep.positives
    shares = (sweep.positive_steps + sweep.negative_steps) / cases
    predicted = min(float(sweep.thresholds[1:] @ shares), 1.0)
    at_least = special.betainc(positives, cases - positives + 1, predicted) if positives else 1
    return Grade(
        name=name,
        cases=cases,
        positives=positives,
        predicted=predicted,
        observed=proportion(positives, cases, confidence),
        jeffreys_p=float(special.betainc(positives + 0.5, cases - positives + 0.5, predicted)),
        binomial_p=float(at_least),
    )


def hosmer_lemeshow(grades: Sequence[Grade]) -> HosmerLemeshow:
    """With a degree of freedom for each grade, since nothing was fitted to these cases."""
    chi_square = 0.0
    for grade in grades:
        expected = grade.cases * grade.predicted
        surplus, variance = grade.positives - expected, expected * (1 - grade.predicted)
        # Beyond this, the quotient would overflow.
        if surplus**2 > 1e300 * variance:
            return HosmerLemeshow(None, len(grades), 0.0)
        chi_square += surplus**2 / variance if surplus else 0
    return HosmerLemeshow(chi_square, len(grades), float(special.chdtrc(len(grades), chi_square)))
