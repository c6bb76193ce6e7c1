"""A logistic model of many terms: cases gathered into patterns, its fit, and tests of terms."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from roccalc.stats.bootstrap import SEED
from roccalc.stats.logistic import Design, Fit, Likelihood, Reals
from roccalc.stats.sweep import Flags, Floats, Integers, Sweep, sweep_scores

# A term of whose variance the others leave less than this is a combination of them.
COLLINEAR = 1e-10


@dataclass(frozen=True)
class Scale:
    """Terms are fitted with a mean of 0 and a standard deviation of 1, whatever their units."""

    means: Floats
    deviations: Floats

    @classmethod
    def of(cls, terms: Sequence[Floats]) -> "Scale":
        """In units of each term's largest value, so that no square overflows."""
        largest = np.array([np.abs(term).max() for term in terms])
        shrunk = ((t / size) for t, size in zip(terms, largest, strict=True))
        means, deviations = np.array([(term.mean(), term.std()) for term in shrunk]).T * largest
        return cls(means, deviations)

    @property
    def is_extreme(self) -> Flags:
        """Terms whose coefficient, for one of their own units, no float may hold."""
        return (self.deviations < 1e-150) | (self.deviations > 1e150)

    def design(self, terms: Sequence[Floats]) -> Floats:
        rows = np.ones((len(terms) + 1, len(terms[0])))
        for row, term, mean, sd in zip(rows[1:], terms, self.means, self.deviations, strict=True):
            row[:] = term / sd - mean / sd
        return rows

    def intercept(self, coefficients: Floats) -> float:
        return float(coefficients[0] - coefficients[1:] @ (self.means / self.deviations))


@dataclass(frozen=True)
class Patterns:
    """The distinct rows of a design. Equal cases then always get the very same probability."""

    design: Design
    positives: Integers
    negatives: Integers

    @classmethod
    def of(
        cls, rows: Floats, is_positive: Flags, counts: Integers | None
    ) -> tuple["Patterns", Integers]:
        """With each row's pattern. Their order does not depend on that of the rows."""
        mixed = logits(np.random.default_rng(SEED).uniform(1, 2, len(rows)), rows)
        _, first, of_row = np.unique(mixed, return_index=True, return_inverse=True)
        positives, negatives = (
            np.bincount(of_row, chosen if counts is None else chosen * counts).astype(np.int64)
            for chosen in (is_positive, ~is_positive)
        )
        return cls(Design(rows.take(first, axis=1)), positives, negatives), of_row

    @property
    def class_sizes(self) -> tuple[int, int]:
        return int(self.positives.sum()), int(self.negatives.sum())

    @property
    def null_likelihood(self) -> float:
        """The log-likelihood of a model without terms."""
        return sum(size * math.log(size / sum(self.class_sizes)) for size in self.class_sizes)

    def only(self, terms: Sequence[int]) -> "Patterns":
        """Terms count from 1, after the intercept."""
        return replace(self, design=Design(self.design.terms[[0, *terms]]))

    def fit(self, *, is_firth: bool = False, held: Sequence[int] = ()) -> Fit:
        """By maximum likelihood, or by Firth's penalised likelihood where that has none."""
        positives, cases = self.positives[None] * 1.0, (self.positives + self.negatives)[None] * 1.0
        start = np.zeros(len(self.design.terms))
        start[0] = special.logit(positives.sum() / cases.sum())
        found = Likelihood(self.design, positives, cases, is_firth, (*held,)).fit(start)
        return found or self.fit(is_firth=True, held=held)

    def sweep(self, fit: Fit) -> Sweep:
        """Of the logits, which stay apart where probabilities would round to 1."""
        counts = np.append(self.positives, self.negatives)
        cells = np.flatnonzero(counts)
        scores = logits(fit.coefficients, self.design.terms).take(cells, mode="wrap")
        return sweep_scores(cells < len(self.positives), scores, counts=counts[cells])


@dataclass(frozen=True)
class LikelihoodRatio:
    chi_square: float
    degrees_of_freedom: int
    p_value: float


def logits(coefficients: Floats, rows: Reals) -> Floats:
    """Term by term, as a matrix product may round two equal cases differently."""
    total = np.zeros(rows.shape[1])
    for coefficient, row in zip(coefficients, rows, strict=True):
        total += coefficient * row
    return total


def against_lesser(
    patterns: Patterns, whole: Fit, lesser: Fit, terms: Sequence[int]
) -> LikelihoodRatio:
    """`lesser` lacks the `terms`. Two of Firth's fits compare only under the same penalty."""
    if whole.is_firth:
        lesser = patterns.fit(is_firth=True, held=terms)
    chi_square = max(2 * (whole.objective - lesser.objective), 0.0)
    return LikelihoodRatio(chi_square, len(terms), float(special.chdtrc(len(terms), chi_square)))


def nagelkerke(patterns: Patterns, fit: Fit) -> float:
    total, null = sum(patterns.class_sizes), patterns.null_likelihood
    return max(
        math.expm1(2 * (null - fit.log_likelihood) / total) / math.expm1(2 * null / total), 0
    )


def collinear_terms(design: Design) -> list[int]:
    """The first term that those before it determine, after those that it takes."""
    products = design.terms @ design.terms.T
    for term in range(1, len(products)):
        weights = np.linalg.solve(products[:term, :term], products[:term, term])
        if (
            products[term, term] - weights @ products[:term, term]
            < COLLINEAR * products[term, term]
        ):
            needed = np.flatnonzero(np.abs(weights[1:]) > 100 * math.sqrt(COLLINEAR)) + 1
            return [*needed.tolist(), term]
    return []
