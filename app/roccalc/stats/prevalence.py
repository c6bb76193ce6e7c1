"""What a test's calls mean where the condition is more or less common than in the sample."""

from dataclasses import dataclass

from roccalc.stats.confusion import Matrix, Measures
from roccalc.stats.estimate import Estimate, Reason

# An imagined population grows tenfold until both classes have this many people.
FEWEST_PEOPLE = 5


@dataclass(frozen=True)
class AtPrevalence:
    """`people` is the table for a round number of people, in whole persons."""

    prevalence: float
    precision: Estimate
    npv: Estimate
    people: Matrix


def at_prevalence(m: Measures, prevalence: float) -> AtPrevalence:
    """By Bayes' theorem, for a table that has both classes.

    The likelihood ratios' intervals carry over, which gives Mercaldo's logit intervals.
    """
    odds = prevalence / (1 - prevalence)
    missed = _probability(m.lr_negative, odds)
    value, high, low = (
        None if p is None else 1 - p for p in (missed.value, missed.low, missed.high)
    )
    npv = Estimate(value, low, high, missed.method, missed.reason)
    return AtPrevalence(prevalence, _probability(m.lr_positive, odds), npv, _people(m, prevalence))


def negative_weight(positives: int, negatives: int, prevalence: float) -> float:
    """How many times each negative must count for the sample to have this prevalence."""
    return positives * (1 - prevalence) / (negatives * prevalence)


def _probability(ratio: Estimate, odds: float) -> Estimate:
    if ratio.reason == "infinite":
        return Estimate(1.0, reason=Reason("zero_cell"))
    value, low, high = (
        None if r is None else odds * r / (1 + odds * r)
        for r in (ratio.value, ratio.low, ratio.high)
    )
    return Estimate(value, low, high, ratio.method, ratio.reason)


def _people(m: Matrix, prevalence: float) -> Matrix:
    size = 1_000
    while size * min(prevalence, 1 - prevalence) < FEWEST_PEOPLE:
        size *= 10
    positives = round(size * prevalence)
    tp, fp = round(positives * m.tp / m.positives), round((size - positives) * m.fp / m.negatives)
    return Matrix(tp=tp, fp=fp, fn=positives - tp, tn=size - positives - fp)
