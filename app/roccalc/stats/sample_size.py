"""How many cases a diagnostic study needs. `ratio` is the number of negatives to each positive."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from roccalc.stats.auc_intervals import hanley_mcneil_variance
from roccalc.stats.estimate import normal_quantile

QUADRATURE_NODES = 24


@dataclass(frozen=True, kw_only=True)
class Sample:
    """Each count is rounded up by itself."""

    positives: int
    negatives: int
    total: int


def obuchowski_variance(auc: float, ratio: float) -> float:
    """The AUC's binormal variance for one positive case (Obuchowski, Lieber and Wians 2004)."""
    a = 1.414 * float(special.ndtri(auc))  # the published constants, which pROC uses too
    return 0.0099 * math.exp(-(a**2) / 2) * ((5 * a**2 + 8) + (a**2 + 8) / ratio)


def null_variance(ratio: float) -> float:
    return obuchowski_variance(0.5, ratio)


def positives_for_power(auc: float, power: float, ratio: float, confidence: float) -> float:
    """To tell `auc` from 0.5 in a two-sided test at the level 1 − `confidence`. Not yet rounded."""
    spread = normal_quantile(confidence) * math.sqrt(null_variance(ratio))
    spread += float(special.ndtri(power)) * math.sqrt(obuchowski_variance(auc, ratio))
    return (spread / (auc - 0.5)) ** 2


def power_with(positives: float, auc: float, ratio: float, confidence: float) -> float:
    needed = normal_quantile(confidence) * math.sqrt(null_variance(ratio))
    z = (math.sqrt(positives) * (auc - 0.5) - needed) / math.sqrt(obuchowski_variance(auc, ratio))
    return float(special.ndtr(z))


def positives_for_width(auc: float, width: float, ratio: float, confidence: float) -> float:
    """For a Hanley–McNeil interval that is `width` from end to end. Not yet rounded."""
    from scipy import optimize

    allowed = (width / 2 / normal_quantile(confidence)) ** 2

    def excess(positives: float) -> float:
        return hanley_mcneil_variance(auc, positives, positives * ratio) - allowed

    fewest = max(1, 1 / ratio)
    return (
        fewest if excess(fewest) <= 0 else float(optimize.brentq(excess, fewest, 1e18, maxiter=500))
    )


def cases_for_rate(rate: float, width: float, confidence: float) -> float:
    """Of one class, for a Wald interval that is `width` from end to end (Buderer 1996)."""
    return (2 * normal_quantile(confidence) / width) ** 2 * rate * (1 - rate)


def difference_variance(first: float, second: float, correlation: float, ratio: float) -> float:
    """DeLong's variance of two paired AUCs' difference, for one positive case.

    In each class the two scores are normal with the same variance and this correlation.
    """
    a, b = float(special.ndtri(first)), float(special.ndtri(second))
    own = _placement_covariance(a, a, 1) + _placement_covariance(b, b, 1)
    return (own - 2 * _placement_covariance(a, b, correlation)) * (1 + 1 / ratio)


def positives_for_difference(
    difference: float, variance: float, power: float, confidence: float
) -> float:
    """For a two-sided test at the level 1 − `confidence`. Not yet rounded."""
    return (
        (normal_quantile(confidence) + float(special.ndtri(power))) / difference
    ) ** 2 * variance


def power_for_difference(
    positives: float, difference: float, variance: float, confidence: float
) -> float:
    z = abs(difference) * math.sqrt(positives / variance)
    return float(special.ndtr(z - normal_quantile(confidence)))


def _placement_covariance(a: float, b: float, correlation: float) -> float:
    """Φ₂(a, b; correlation / 2) − Φ(a) Φ(b), as Plackett's integral of the density."""
    nodes, weights = np.polynomial.legendre.leggauss(QUADRATURE_NODES)
    rho = (nodes + 1) * correlation / 4
    density = np.exp((2 * rho * a * b - a**2 - b**2) / (2 * (1 - rho**2))) / np.sqrt(1 - rho**2)
    return float(weights @ density) * correlation / (8 * math.pi)


def round_up(positives: float, ratio: float) -> Sample:
    counts = math.ceil(positives), math.ceil(positives * ratio)
    return Sample(positives=counts[0], negatives=counts[1], total=sum(counts))
