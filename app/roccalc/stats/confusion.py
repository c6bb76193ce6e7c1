"""The measures of a 2×2 table."""

import cmath
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from roccalc.stats.agreement import kappa
from roccalc.stats.estimate import (
    Estimate,
    Method,
    ProportionMethod,
    Reason,
    normal_quantile,
    proportion,
    wald,
)
from roccalc.stats.ratios import odds_ratio, risk_ratio

# A measure in terms of tp, fp, fn and tn. Complex counts give its derivatives.
Formula = Callable[[complex, complex, complex, complex], complex]
COMPLEX_STEP = 1e-20


@dataclass(frozen=True, kw_only=True)
class Matrix:
    """Python integers, so that products of counts in the billions stay exact."""

    tp: int
    fp: int
    fn: int
    tn: int

    @property
    def positives(self) -> int:
        return self.tp + self.fn

    @property
    def negatives(self) -> int:
        return self.fp + self.tn

    @property
    def flagged(self) -> int:
        return self.tp + self.fp

    @property
    def cleared(self) -> int:
        return self.fn + self.tn

    @property
    def total(self) -> int:
        return self.positives + self.negatives

    @property
    def determinant(self) -> int:
        """The numerator of the MCC."""
        return self.tp * self.tn - self.fp * self.fn

    @property
    def margin_product(self) -> int:
        """The square of the MCC's denominator."""
        return self.positives * self.negatives * self.flagged * self.cleared

    @property
    def empty_margin(self) -> Reason | None:
        """The first row or column that sums to zero."""
        margins: dict[Reason, int] = {
            Reason("no_positives"): self.positives,
            Reason("no_negatives"): self.negatives,
            Reason("none_flagged"): self.flagged,
            Reason("all_flagged"): self.cleared,
        }
        return next((reason for reason, size in margins.items() if size == 0), None)


@dataclass(frozen=True, kw_only=True)
class Measures(Matrix):
    """A 2×2 table and its measures. The predictive values hold at `prevalence` only."""

    sensitivity: Estimate
    specificity: Estimate
    precision: Estimate
    npv: Estimate
    accuracy: Estimate
    balanced_accuracy: Estimate
    prevalence: Estimate
    f1: Estimate
    mean_of_precision_and_sensitivity: Estimate
    mcc: Estimate
    kappa: Estimate
    lr_positive: Estimate
    lr_negative: Estimate
    diagnostic_odds_ratio: Estimate

    @property
    def likelihood_ratios(self) -> tuple[Estimate, Estimate]:
        return self.lr_positive, self.lr_negative

    @classmethod
    def of(
        cls, m: Matrix, confidence: float, method: ProportionMethod = "wilson", /, **own: Any
    ) -> Self:
        """`own` fills the fields that a subclass adds."""
        rate = partial(proportion, confidence=confidence, method=method)
        agreement = kappa([[m.tp, m.fn], [m.fp, m.tn]], confidence)
        undefined = Estimate(None, reason=m.empty_margin)
        return cls(
            tp=m.tp,
            fp=m.fp,
            fn=m.fn,
            tn=m.tn,
            sensitivity=rate(m.tp, m.positives, if_empty=Reason("no_positives")),
            specificity=rate(m.tn, m.negatives, if_empty=Reason("no_negatives")),
            precision=rate(m.tp, m.flagged, if_empty=Reason("none_flagged")),
            npv=rate(m.tn, m.cleared, if_empty=Reason("all_flagged")),
            accuracy=rate(m.tp + m.tn, m.total),
            balanced_accuracy=_adjusted_wald(
                _quotient(
                    m.tp * m.negatives + m.tn * m.positives, 2 * m.positives * m.negatives, m
                ),
                lambda tp, fp, fn, tn: (tp / (tp + fn) + tn / (tn + fp)) / 2,
                m,
                confidence,
            ),
            prevalence=rate(m.positives, m.total),
            f1=f_score(m, 1, confidence, method),
            mean_of_precision_and_sensitivity=_adjusted_wald(
                _quotient(m.tp * (m.flagged + m.positives), 2 * m.flagged * m.positives, m),
                lambda tp, fp, fn, _: (tp / (tp + fp) + tp / (tp + fn)) / 2,
                m,
                confidence,
            ),
            mcc=_adjusted_wald(
                _quotient(m.determinant, math.sqrt(m.margin_product), m),
                _mcc,
                m,
                confidence,
                lowest=-1,
            ),
            kappa=replace(agreement, reason=agreement.reason and m.empty_margin),
            lr_positive=risk_ratio((m.tp, m.fn), (m.fp, m.tn), confidence) or undefined,
            lr_negative=risk_ratio((m.fn, m.tp), (m.tn, m.fp), confidence) or undefined,
            diagnostic_odds_ratio=odds_ratio((m.tp, m.fn), (m.fp, m.tn), confidence) or undefined,
            **own,
        )


def f_score(
    m: Matrix, beta: float, confidence: float, method: ProportionMethod = "wilson"
) -> Estimate:
    """Counts sensitivity `beta` times as much as precision. Defined even where precision is not."""
    weight = beta**2
    score = _quotient((1 + weight) * m.tp, weight * m.positives + m.flagged, m)
    if score.value is None:
        return score
    if beta != 1:
        return _adjusted_wald(
            score,
            lambda tp, fp, fn, _: tp / (tp + (weight * fn + fp) / (1 + weight)),
            m,
            confidence,
        )
    # F1 is 2j / (1 + j), where j is a plain proportion.
    jaccard = proportion(m.tp, m.tp + m.fp + m.fn, confidence, method=method)
    low, high = (2 * j / (1 + j) for j in jaccard.figures[1:])
    return Estimate(score.value, low, high, jaccard.method)


def _mcc(tp: complex, fp: complex, fn: complex, tn: complex) -> complex:
    return (tp * tn - fp * fn) / cmath.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))


def _adjusted_wald(
    bare: Estimate, formula: Formula, m: Matrix, confidence: float, lowest: float = 0
) -> Estimate:
    """The delta method, on the table with z² / 4 added to each cell."""
    if bare.value is None:
        return bare
    cells = [count + normal_quantile(confidence) ** 2 / 4 for count in (m.tp, m.fp, m.fn, m.tn)]
    nudged = [
        formula(*(complex(count, COMPLEX_STEP * (i == j)) for j, count in enumerate(cells)))
        for i in range(4)
    ]
    variance = sum(n * (f.imag / COMPLEX_STEP) ** 2 for n, f in zip(cells, nudged, strict=True))
    method = Method("adjusted_wald")
    return wald(bare.value, nudged[0].real, variance, confidence, method, lowest=lowest)


def _quotient(numerator: float, denominator: float, m: Matrix) -> Estimate:
    if denominator == 0:
        return Estimate(None, reason=m.empty_margin)
    return Estimate(numerator / denominator)
