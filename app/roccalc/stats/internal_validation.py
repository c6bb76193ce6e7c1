"""A fitted model's AUC in new cases: by cross-validation, and by Harrell's bootstrap."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from roccalc.stats.auc_intervals import newcombe
from roccalc.stats.bootstrap import SEED, sampler
from roccalc.stats.estimate import Estimate, Method
from roccalc.stats.logistic import Design, Fit, Likelihood, Reals
from roccalc.stats.regression import Patterns
from roccalc.stats.sweep import Flags, Floats, Integers

FOLDS = 10
# A resample's AUC varies less the more cases there are, so large data need fewer resamples.
REPEATS, REPLICATES, FEWEST_REPLICATES, ALL_UP_TO_PATTERNS = 10, 200, 4, 2_000
# A last step that gains less than this leaves an error far below the resampling's own.
LAST_GAIN, MOST_STEPS = 0.1, 15
BATCH_SIZE = 2**16
# Grouped cases beyond this many fall into folds independently, without being listed.
MOST_DEALT = 200_000


@dataclass(frozen=True)
class Rows:
    """The rows of the data, each with its pattern and the number of cases that it stands for."""

    patterns: Integers
    is_positive: Flags
    counts: Integers


@dataclass(frozen=True)
class HeldOut:
    """Probabilities from models that never saw these cases. A grouped row has one for each fold."""

    rows: Integers
    counts: Integers
    probabilities: Floats


@dataclass(frozen=True)
class CrossValidation:
    auc: float
    folds: int
    repeats: int
    first_repeat: HeldOut


@dataclass(frozen=True)
class Optimism:
    """By how much a model's AUC is higher in the cases that it was fitted to."""

    value: float
    replicates: int


def cross_validate(patterns: Patterns, fit: Fit, rows: Rows) -> CrossValidation:
    """Each fold's own AUC, averaged. Pooling the folds would mix models with other intercepts."""
    design, size = _rough(patterns), len(patterns.positives)
    folds = min(FOLDS, *patterns.class_sizes)
    repeats = max(min(REPEATS, REPEATS * ALL_UP_TO_PATTERNS // len(rows.counts)), 1)
    random = np.random.default_rng(SEED)
    dealt = [_deal(rows, folds, random) for _ in range(repeats)]
    held_out = np.concatenate([_fold_counts(rows, each, (folds, size)) for each in dealt], axis=1)
    whole = np.array([patterns.positives, patterns.negatives], np.float32)[:, None]
    coefficients, areas = [], []
    for batch in _batches(folds * repeats, size):
        coefficients.append(_refit(design, fit, *(whole - held_out[:, batch])))
        judged = np.flatnonzero(held_out[:, batch].any(axis=(0, 1)))
        ranking = _ranking(Design(design.terms.take(judged, axis=1)), coefficients[-1])
        areas.append(_areas(ranking, *held_out[:, batch].take(judged, axis=2)))
    row, fold, counts = dealt[0]
    by_fold = np.concatenate(coefficients)[:folds]
    logits = np.zeros(len(row))
    for own, term in zip(by_fold.T, patterns.design.terms, strict=True):
        logits += own[fold] * term[rows.patterns[row]]
    order = np.argsort(row, kind="stable")
    first = HeldOut(row[order], counts[order], special.expit(logits[order]))
    return CrossValidation(float(np.nanmean(np.concatenate(areas))), folds, repeats, first)


def optimism(patterns: Patterns, fit: Fit) -> Optimism:
    """Harrell, Lee and Mark (1996): each resample's model in that resample, and in all cases.

    What the fitted model itself gains in a resample is zero on average. As far as the model is
    real, the resample's model gains the same, so subtracting it removes most of the scatter.
    """
    design, size = _rough(patterns), len(patterns.positives)
    replicates = max(min(REPLICATES, REPLICATES * ALL_UP_TO_PATTERNS // size), FEWEST_REPLICATES)
    random, classes = np.random.default_rng(SEED), (patterns.positives, patterns.negatives)
    draws, whole = [sampler(each, random) for each in classes], np.array(classes, np.float32)
    own = _ranking(design, fit.coefficients[None])
    apparent, weight, surplus = _areas(own, *whole), 1 - _share_of_noise(patterns, fit), 0.0
    for batch in _batches(replicates, size):
        drawn = [draw(batch.stop - batch.start).astype(np.float32) for draw in draws]
        ranking = _ranking(design, _refit(design, fit, *drawn))
        surplus += float(np.sum(_areas(ranking, *drawn) - _areas(ranking, *whole)))
        surplus -= weight * float(np.sum(_areas(own, *drawn) - apparent))
    return Optimism(surplus / replicates, replicates)


def with_interval(auc: float, patterns: Patterns, fit: Fit, confidence: float) -> Estimate:
    """Newcombe's interval, for a smaller sample the more of the fit may be noise.

    Each case both fits and judges the model, which for pure noise doubles the estimate's variance.
    """
    inflation = 1 + _share_of_noise(patterns, fit)
    positives, negatives = (size / inflation for size in patterns.class_sizes)
    interval = newcombe(min(max(auc, 0), 1), positives, negatives, confidence)
    return replace(interval, method=Method("effective_newcombe"))


def _share_of_noise(patterns: Patterns, fit: Fit) -> float:
    """Of the model's chi-square, to which a useless term adds 1 on average."""
    terms = len(fit.coefficients) - 1
    return terms / max(2 * (fit.log_likelihood - patterns.null_likelihood), terms)


def _deal(rows: Rows, folds: int, random: np.random.Generator) -> tuple[Integers, ...]:
    """Rows, folds and counts. Each class goes round the folds like cards."""
    order = np.argsort(rows.patterns, kind="stable")
    dealt = []
    for own in (order[rows.is_positive[order]], order[~rows.is_positive[order]]):
        if (size := int(rows.counts[own].sum())) == len(own):
            dealt.append((own, random.permutation(size) % folds, rows.counts[own]))
            continue
        if size > MOST_DEALT:
            counts = random.multinomial(rows.counts[own], np.full(folds, 1 / folds)).ravel()
        else:
            cells = np.repeat(np.arange(len(own)) * folds, rows.counts[own])
            counts = np.bincount(cells + random.permutation(size) % folds)
        cells = np.flatnonzero(counts)
        dealt.append((own[cells // folds], cells % folds, counts[cells]))
    return tuple(map(np.concatenate, zip(*dealt, strict=True)))


def _fold_counts(rows: Rows, dealt: tuple[Integers, ...], shape: tuple[int, int]) -> Reals:
    """By class, the positive first, then by fold and pattern."""
    row, fold, counts = dealt
    cells = np.zeros((2, *shape), np.float32)
    where = np.ravel_multi_index((~rows.is_positive[row], fold, rows.patterns[row]), cells.shape)
    np.add.at(cells.ravel(), where, counts.astype(np.float32))
    return cells


def _rough(patterns: Patterns) -> Design:
    return Design(patterns.design.terms.astype(np.float32))


def _batches(count: int, size: int) -> Iterator[slice]:
    step = max(BATCH_SIZE // size, 1)
    return (slice(start, min(start + step, count)) for start in range(0, count, step))


def _refit(design: Design, fit: Fit, positives: Reals, negatives: Reals) -> Floats:
    likelihood = Likelihood(design, positives, positives + negatives, fit.is_firth)
    return likelihood.maximise(fit.coefficients, LAST_GAIN, MOST_STEPS)


def _ranking(design: Design, coefficients: Floats) -> Integers:
    """Each model's patterns, from the least likely to be positive."""
    return np.argsort(coefficients.astype(np.float32) @ design.terms, axis=1)


def _areas(ranking: Integers, positives: Reals, negatives: Reals) -> Floats:
    """Rankings and counts have a row for each model, or one for all. NaN if a class is empty."""
    if positives.ndim > 1:
        ranking = ranking + np.arange(len(positives))[:, None] * ranking.shape[1]
    positives, negatives = positives.take(ranking), negatives.take(ranking)
    below = np.cumsum(negatives, axis=1)
    concordant = np.vecdot(positives, below) - np.vecdot(positives, negatives) / 2
    with np.errstate(invalid="ignore"):
        return np.asarray(concordant / (positives.sum(axis=1) * below[:, -1]), np.float64)
