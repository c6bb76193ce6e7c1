"""Logistic regression by Newton's method, for many sets of case weights at once."""

from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import add
from typing import Any

import numpy as np
from numpy.typing import NDArray

from roccalc.stats.sweep import Floats

# Single precision is enough for a resample, and twice as fast.
Reals = NDArray[np.floating[Any]]

MOST_STEPS = 200
# Where the classes are separated, each further step moves some case's logit by about 1.
RUNAWAY_STEP = 0.1
MOST_KEPT_PRODUCTS = 2**21
# The arrays for this many patterns stay in the processor's cache.
BLOCK = 2**15


@dataclass(frozen=True)
class Design:
    """One row of `terms` for the intercept and for each term, one column for each pattern."""

    terms: Reals

    def information(self, weights: Reals) -> Floats:
        """X′WX for each row of weights."""
        if not self._keeps_products(weights):
            return np.array([(self.terms * row) @ self.terms.T for row in weights], np.float64)
        size, (first, second) = len(self.terms), self._pairs
        matrices = np.empty((len(weights), size, size))
        matrices[:, first, second] = matrices[:, second, first] = weights @ self._products.T
        return matrices

    def variances(self, covariances: Reals) -> Reals:
        """Of each pattern's logit, under each of the coefficients' covariances."""
        each = covariances.astype(self.terms.dtype)
        return np.array([np.einsum("ij,ij->j", one @ self.terms, self.terms) for one in each])

    def _keeps_products(self, weights: Reals) -> bool:
        return len(weights) > 1 and len(self.terms) * self.terms.size <= 2 * MOST_KEPT_PRODUCTS

    @cached_property
    def _pairs(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        return np.triu_indices(len(self.terms))

    @cached_property
    def _products(self) -> Reals:
        return np.asarray(self.terms[self._pairs[0]] * self.terms[self._pairs[1]])


@dataclass(frozen=True)
class Fit:
    """`objective` is the log-likelihood with Firth's penalty, if the fit has one."""

    coefficients: Floats
    covariance: Floats
    log_likelihood: float
    objective: float
    is_firth: bool


@dataclass(frozen=True)
class _Slope:
    log_likelihood: Floats
    objective: Floats
    gradient: Floats
    curvature: Floats

    def __add__(self, other: "_Slope") -> "_Slope":
        return _Slope(*map(np.add, vars(self).values(), vars(other).values()))


@dataclass(frozen=True)
class Likelihood:
    """`positives` and `cases` count each pattern, with one row for each fit.

    The terms that are `held` keep the coefficients that they start with.
    """

    design: Design
    positives: Reals
    cases: Reals
    is_firth: bool = False
    held: tuple[int, ...] = ()

    def fit(self, start: Floats) -> Fit | None:
        """Of the one row. None where the classes are separated, so that there is no maximum."""
        found = self.maximise(start, self._last_gain())
        slope = self._slope_at(found)
        [step] = _solve(slope)
        if not self.is_firth and np.abs(step @ self.design.terms).max() > RUNAWAY_STEP:
            return None
        [likelihood], [objective] = slope.log_likelihood.tolist(), slope.objective.tolist()
        covariance = np.linalg.inv(slope.curvature[0])
        return Fit(found[0] + step, covariance, likelihood, objective, self.is_firth)

    def maximise(self, start: Floats, last_gain: float, most_steps: int = MOST_STEPS) -> Floats:
        """Each row's coefficients. A step that makes matters worse is taken back by half.

        A fit ends with the step that promises less than `last_gain` in twice the log-likelihood.
        """
        coefficients = np.tile(start, (len(self.cases), 1))
        rows, likelihood = np.arange(len(coefficients)), self
        best, steps = np.full(len(rows), -np.inf), np.zeros_like(coefficients)
        noise = 100 * float(np.finfo(self.cases.dtype).eps)
        for _ in range(most_steps):
            slope = likelihood._slope_at(coefficients[rows])
            is_better, ahead = slope.objective >= best - noise * (np.abs(best) + 1), _solve(slope)
            steps = np.where(is_better[:, None], ahead, steps / 2)
            coefficients[rows] += np.where(is_better[:, None], steps, -steps)
            best = np.where(is_better, slope.objective, best)
            goes_on = ~is_better | (np.einsum("ij,ij->i", ahead, slope.gradient) > last_gain)
            if not goes_on.any():
                break
            if not goes_on.all():
                rows, best, steps = rows[goes_on], best[goes_on], steps[goes_on]
                likelihood = replace(self, positives=self.positives[rows], cases=self.cases[rows])
        return coefficients

    def _last_gain(self) -> float:
        """Newton's method doubles the digits with each step, and the sooner the more cases there
        are. Firth's converges only linearly.
        """
        positives, cases = float(self.positives.sum()), float(self.cases.sum())
        if self.is_firth:
            return 1e-15 * max(cases / 1_000, 1)
        return min(1e-13 * min(positives, cases - positives) ** 2, 1e-3)

    def _slope_at(self, coefficients: Floats) -> _Slope:
        """Firth's penalty is no sum over the patterns, so it cannot be taken in blocks."""
        size = self.cases.shape[1]
        if self.is_firth or size <= BLOCK:
            return self._own_slope_at(coefficients)
        blocks = (self._block(slice(start, start + BLOCK)) for start in range(0, size, BLOCK))
        return reduce(add, (block._own_slope_at(coefficients) for block in blocks))

    def _block(self, which: slice) -> "Likelihood":
        terms, positives, cases = (
            each[:, which] for each in (self.design.terms, self.positives, self.cases)
        )
        return replace(self, design=Design(terms), positives=positives, cases=cases)

    def _own_slope_at(self, coefficients: Floats) -> _Slope:
        """From each pattern's rarer outcome, whose probability never rounds to 1."""
        design, cases = self.design, self.cases
        logits = coefficients.astype(cases.dtype) @ design.terms
        signs = np.copysign(1, logits)
        odds = np.exp(np.copysign(logits, -1, out=logits))
        rarer = (cases * (signs > 0) - self.positives) * signs
        loss = -np.vecdot(rarer, logits) + np.vecdot(cases, np.log1p(odds, out=logits))
        likelier = np.reciprocal(odds + 1, out=logits)
        unlikelier = np.multiply(odds, likelier, out=odds)
        expected = cases * unlikelier
        weights, surplus = expected * likelier, np.subtract(expected, rarer, out=rarer)
        curvature, penalty = _steadied(design.information(weights)), np.zeros(len(loss))
        if self.is_firth:
            leverages = weights * design.variances(np.linalg.inv(curvature))
            surplus += leverages * (unlikelier - 0.5)
            penalty = np.linalg.slogdet(curvature).logabsdet / 2
            curvature += design.information(leverages * likelier * unlikelier)
        gradient = (np.multiply(surplus, signs, out=surplus) @ design.terms.T).astype(np.float64)
        for term in self.held:
            gradient[:, term] = curvature[:, term] = curvature[:, :, term] = 0
            curvature[:, term, term] = 1
        return _Slope(-loss, penalty - loss, gradient, curvature)


def _steadied(information: Floats) -> Floats:
    """A resample may lack a category, which leaves its information singular."""
    diagonal = np.einsum("ijj->ij", information)
    diagonal += 1e-15 * diagonal.max(axis=1, keepdims=True) + 1e-30
    return information


def _solve(slope: _Slope) -> Floats:
    return np.asarray(np.linalg.solve(slope.curvature, slope.gradient[..., None])[..., 0])
