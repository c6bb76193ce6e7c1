"""The risk of an event in an exposed group against that in an unexposed one."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from roccalc.stats.confusion import Matrix, Measures
from roccalc.stats.estimate import Estimate, Method, Reason, proportion, weighted_sum

# The tables beyond this many standard deviations together weigh less than the smallest float.
FISHER_REACH = 39
# As in R: probabilities that differ only by rounding count as equal.
FISHER_TOLERANCE = 1e-7


@dataclass(frozen=True)
class NumberNeeded(Estimate):
    """1 / |risk difference|. `kind` is null where the risks are equal."""

    kind: Literal["treat", "harm"] | None = None


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """Each figure is of the exposed against the unexposed."""

    exposed_risk: Estimate
    control_risk: Estimate
    odds_ratio: Estimate
    relative_risk: Estimate
    risk_difference: Estimate
    number_needed: NumberNeeded
    fisher_p: float


def compare(
    *,
    exposed_events: int,
    exposed_non_events: int,
    control_events: int,
    control_non_events: int,
    is_event_good: bool,
    confidence: float,
) -> Comparison:
    """Neither group may be empty."""
    # With the exposed as "positive" and an event as "flagged", these are a test's own ratios.
    table = Matrix(
        tp=exposed_events, fn=exposed_non_events, fp=control_events, tn=control_non_events
    )
    ratios = Measures.of(table, confidence)
    exposed = proportion(exposed_events, table.positives, confidence)
    control = proportion(control_events, table.negatives, confidence)
    difference = _risk_difference(table, exposed, control)
    return Comparison(
        exposed_risk=exposed,
        control_risk=control,
        odds_ratio=_in_terms_of_events(ratios.diagnostic_odds_ratio),
        relative_risk=_in_terms_of_events(ratios.lr_positive),
        risk_difference=difference,
        number_needed=_number_needed(difference, is_event_good),
        fisher_p=fisher_exact(table),
    )


def fisher_exact(m: Matrix) -> float:
    """Two-sided: the weight of all tables with these margins that are no likelier than this one.

    SciPy's takes seconds and loses accuracy with a billion cases. Summing the ratios of
    neighbouring tables around the likeliest one does neither.
    """
    if m.empty_margin:
        return 1.0
    mode = (m.positives + 1) * (m.flagged + 1) // (m.total + 2)
    deviation = math.sqrt(m.margin_product / (m.total**2 * (m.total - 1)))
    # The constant covers the long tail of rare events.
    reach = int(FISHER_REACH * deviation) + 1_000
    first = max(mode - reach, m.flagged - m.negatives, 0)
    last = min(mode + reach, m.positives, m.flagged)
    if not first <= m.tp <= last:
        return 0.0
    tp = np.arange(first, last, dtype=np.float64)
    ratios = (m.positives - tp) * (m.flagged - tp) / ((tp + 1) * (m.negatives - m.flagged + tp + 1))
    logs = np.concatenate([[0], np.cumsum(np.log(ratios))])
    weights = np.exp(logs - logs.max())
    return float(weights[logs <= logs[m.tp - first] + FISHER_TOLERANCE].sum() / weights.sum())


def _risk_difference(m: Matrix, exposed: Estimate, control: Estimate) -> Estimate:
    """Newcombe's hybrid score interval, from the two Wilson intervals."""
    value = m.determinant / (m.positives * m.negatives)
    return weighted_sum([exposed, control], [1, -1], value, Method("newcombe"))


def _number_needed(difference: Estimate, is_event_good: bool) -> NumberNeeded:
    value, low, high = difference.figures
    if value == 0:
        return NumberNeeded(None, reason=Reason("infinite"))
    needed = NumberNeeded(1 / abs(value), kind="treat" if (value > 0) == is_event_good else "harm")
    if low <= 0 <= high:  # the interval would run through infinity, from benefit to harm
        return replace(needed, reason=Reason("includes_no_effect"))
    fewest, most = sorted([1 / abs(low), 1 / abs(high)])
    return replace(needed, low=fewest, high=most, method=difference.method)


def _in_terms_of_events(ratio: Estimate) -> Estimate:
    reasons: dict[Reason | None, Reason] = {
        Reason("none_flagged"): Reason("no_events"),
        Reason("all_flagged"): Reason("all_events"),
    }
    return replace(ratio, reason=reasons.get(ratio.reason, ratio.reason))
