"""What a test's calls mean where the condition is more or less common than in the sample."""

from dataclasses import dataclass, replace

from roccalc.stats.confusion import Matrix, Measures
from roccalc.stats.estimate import Estimate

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
    found, missed = (_probability(ratio, odds) for ratio in m.likelihood_ratios)
    value, high, low = (
        None if p is None else 1 - p for p in (missed.value, missed.low, missed.high)
    )
    npv = Estimate(value, low, high, missed.method, missed.reason)
    return AtPrevalence(prevalence, found, npv, _people(m, prevalence))


def negative_weight(positives: int, negatives: int, prevalence: float) -> float:
    """How many times each negative must count for the sample to have this prevalence."""
    return positives * (1 - prevalence) / (negatives * prevalence)


def _probability(ratio: Estimate, odds: float) -> Estimate:
    def after(r: float | None) -> float | None:
        return None if r is None else odds * r / (1 + odds * r)

    if ratio.reason == "infinite":
        return Estimate(1.0, after(ratio.low), 1.0, ratio.method)
    return replace(ratio, value=after(ratio.value), low=after(ratio.low), high=after(ratio.high))


def _people(m: Matrix, prevalence: float) -> Matrix:
    size = 1_000
    while size * min(prevalence, 1 - prevalence) < FEWEST_PEOPLE:
        size *= 10
    positives = round(size * prevalence)
    tp, fp = round(positives * m.tp / m.positives), round((size - positives) * m.fp / m.negatives)
    return Matrix(tp=tp, fp=fp, fn=positives - tp, tn=size - positives - fp)
