"""How many cases a study of an AUC needs. `ratio` is the number of negatives to each positive."""

import math
from dataclasses import dataclass

from scipy import optimize, special

from roccalc.stats.auc_intervals import hanley_mcneil_variance
from roccalc.stats.estimate import normal_quantile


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
    allowed = (width / 2 / normal_quantile(confidence)) ** 2

    def excess(positives: float) -> float:
        return hanley_mcneil_variance(auc, positives, positives * ratio) - allowed

    fewest = max(1, 1 / ratio)
    return (
        fewest if excess(fewest) <= 0 else float(optimize.brentq(excess, fewest, 1e18, maxiter=500))
    )


def round_up(positives: float, ratio: float) -> Sample:
    counts = math.ceil(positives), math.ceil(positives * ratio)
    return Sample(positives=counts[0], negatives=counts[1], total=sum(counts))
