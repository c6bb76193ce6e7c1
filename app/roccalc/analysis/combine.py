"""Markers combined by logistic regression, with an AUC that is not overfitted."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy import special

from roccalc.analysis import scored, terms
from roccalc.analysis.result import Internal, Result
from roccalc.analysis.terms import Predictor
from roccalc.data.dataset import Dataset
from roccalc.data.roles import PREDICTORS
from roccalc.errors import Details, Doubt, Message, Problem, Refusal
from roccalc.stats import internal_validation, regression
from roccalc.stats.auc_intervals import AucInterval, estimate_area
from roccalc.stats.estimate import Estimate, Method, Reason, normal_quantile, significance_level
from roccalc.stats.internal_validation import HeldOut, Rows
from roccalc.stats.logistic import Fit
from roccalc.stats.regression import Patterns, Scale
from roccalc.stats.sweep import Floats, Integers, Sweep, sweep_scores

FEWEST_IN_A_CLASS = 3
EVENTS_FOR_EACH_TERM = 10
# The exponential of more overflows.
LARGEST_LOG_ODDS = 700


@dataclass(frozen=True)
class Effect:
    """Wald's interval and test. The odds ratio is for one unit, one doubling, or one category."""

    coefficient: float
    se: float
    odds_ratio: Estimate
    p_value: float


@dataclass(frozen=True, kw_only=True)
class Term(Effect):
    """Its figures are adjusted for all other terms. `alone` has only its column in the model."""

    column: str
    title: str
    is_log: bool
    category: str | None
    reference: str | None
    alone: Effect


@dataclass(frozen=True, kw_only=True)
class Gain:
    """The likelihood ratio test of `columns`, and the apparent AUC of the model without them."""

    columns: list[str]
    chi_square: float
    degrees_of_freedom: int
    p_value: float
    auc_without: Estimate
    sweep_without: Internal[Sweep]


@dataclass(frozen=True, kw_only=True)
class CombineResult(Result):
    """`auc` is that of `cases`: apparent, or honest if the model comes from `validation_cases`.

    All other figures are of the cases that the model was fitted to. `beyond_best` tests all other
    columns against the best single one.
    """

    cases: scored.Cases
    validation_cases: scored.Cases | None
    confidence: float
    alpha: float
    method: Literal["maximum_likelihood", "firth"]
    intercept: float
    terms: list[Term]
    auc_cross_validated: Estimate
    auc_corrected: Estimate
    auc: Estimate
    auc_apparent: Estimate
    nagelkerke: float
    events_per_term: float
    added: Gain | None
    best_column: str | None
    beyond_best: Gain | None
    folds: int
    repeats: int
    replicates: int
    predictors: Internal[list[Predictor]]
    data: Internal[Dataset]
    sweep: Internal[Sweep]
    apparent_sweep: Internal[Sweep]
    # For each row in use.
    probabilities: Internal[Floats]
    # Cross-validated, unless the model comes from derivation data.
    unseen: Internal[HeldOut]

    @property
    def fitted_cases(self) -> scored.Cases:
        return self.validation_cases or self.cases

    @property
    def honest_auc(self) -> Estimate:
        return self.auc if self.validation_cases else self.auc_cross_validated

    @property
    def fits_better_only(self) -> bool:
        """Than the best single column: a better fit need not rank new cases better."""
        gain, validated = self.beyond_best, self.auc_cross_validated.value or 0
        if gain is None or gain.p_value >= self.alpha:
            return False
        return validated <= (gain.auc_without.value or 0)

    def titles(self, columns: Collection[str]) -> list[str]:
        return [each.title for each in self.predictors if each.name in columns]


@dataclass(frozen=True)
class _Model:
    """The fit of all terms, and what is asked of it."""

    predictors: list[Predictor]
    scale: Scale
    patterns: Patterns
    fit: Fit
    confidence: float
    auc_interval: AucInterval

    def places(self, columns: Collection[str]) -> list[int]:
        return [
            place
            for place, owner in enumerate(terms.owners(self.predictors), 1)
            if owner in columns
        ]

    def auc(self, sweep: Sweep) -> Estimate:
        return estimate_area(sweep, self.confidence, self.auc_interval).shown

    def gain(self, columns: list[str]) -> Gain:
        kept = self.places([each.name for each in self.predictors if each.name not in columns])
        lesser = self.patterns.only(kept)
        fit = lesser.fit()
        test = regression.against_lesser(self.patterns, self.fit, fit, self.places(columns))
        sweep = lesser.sweep(fit)
        return Gain(
            columns=columns,
            chi_square=test.chi_square,
            degrees_of_freedom=test.degrees_of_freedom,
            p_value=test.p_value,
            auc_without=self.auc(sweep),
            sweep_without=sweep,
        )

    def effects(self, fit: Fit, places: list[int]) -> Iterator[Effect]:
        """Of a fit that has the terms at these places."""
        deviations = self.scale.deviations[np.subtract(places, 1)]
        each = np.array([fit.coefficients, np.sqrt(np.diag(fit.covariance))])[:, 1:] / deviations
        return (_effect(value, se, self.confidence) for value, se in each.T.tolist())


def analyse(
    data: Dataset,
    derivation: Dataset | None,
    predictors: list[Predictor],
    *,
    added: Collection[str],
    confidence: float,
    auc_interval: AucInterval,
) -> CombineResult:
    fitted_on = derivation or data
    cases = scored.describe(fitted_on, None)
    model, rows = _fit(fitted_on, cases, predictors, confidence, auc_interval)
    patterns, fit = model.patterns, model.fit
    alone = {each.name: patterns.only(model.places([each.name])).fit() for each in predictors}
    names = list(alone)
    best = max(names, key=lambda name: alone[name].log_likelihood) if len(names) > 1 else None

    apparent_sweep = patterns.sweep(fit)
    apparent = model.auc(apparent_sweep)
    validated = internal_validation.cross_validate(patterns, fit, rows)
    optimism = internal_validation.optimism(patterns, fit)
    if derivation:
        design = model.scale.design(terms.values_of(predictors, data))
        logits = regression.logits(fit.coefficients, design)
        sweep = sweep_scores(data.is_positive, logits, counts=data.counts)
        unseen = HeldOut(np.arange(len(logits)), _counts(data), special.expit(logits))
    else:
        logits = regression.logits(fit.coefficients, patterns.design.terms)[rows.patterns]
        sweep, unseen = apparent_sweep, validated.first_repeat
    result = CombineResult(
        cases=scored.describe(data, None),
        validation_cases=cases if derivation else None,
        confidence=confidence,
        alpha=significance_level(confidence),
        method="firth" if fit.is_firth else "maximum_likelihood",
        intercept=model.scale.intercept(fit.coefficients),
        terms=list(_terms(model, alone)),
        auc_cross_validated=internal_validation.with_interval(
            validated.auc, patterns, fit, confidence
        ),
        auc_corrected=internal_validation.with_interval(
            (apparent.value or 0) - optimism.value, patterns, fit, confidence
        ),
        auc=model.auc(sweep) if derivation else apparent,
        auc_apparent=apparent,
        nagelkerke=regression.nagelkerke(patterns, fit),
        events_per_term=min(cases.positives, cases.negatives) / (len(fit.coefficients) - 1),
        added=model.gain(tested) if (tested := [n for n in names if n in added]) else None,
        best_column=best,
        beyond_best=model.gain([name for name in names if name != best]) if best else None,
        folds=validated.folds,
        repeats=validated.repeats,
        replicates=optimism.replicates,
        predictors=predictors,
        data=data,
        sweep=sweep,
        apparent_sweep=apparent_sweep,
        probabilities=special.expit(logits),
        unseen=unseen,
        notices=[],
    )
    return replace(result, notices=list(_notices(result, fitted_on)))


def _fit(
    data: Dataset,
    cases: scored.Cases,
    predictors: list[Predictor],
    confidence: float,
    auc_interval: AucInterval,
) -> tuple[_Model, Rows]:
    owners, field = terms.owners(predictors), PREDICTORS.column_field
    size = len(owners)
    if min(cases.positives, cases.negatives) < FEWEST_IN_A_CLASS or cases.total < size + 2:
        details = {
            "positives": cases.positives,
            "negatives": cases.negatives,
            "each": FEWEST_IN_A_CLASS,
            "total": max(size + 2, 2 * FEWEST_IN_A_CLASS),
        }
        raise Refusal(Problem("too_few_cases", details, field=field))
    values = terms.values_of(predictors, data)
    scale = Scale.of(values)
    if scale.is_extreme.any():
        name = owners[int(scale.is_extreme.argmax())]
        raise Refusal(Problem("extreme_unit", {"name": name}, field=field))
    patterns, of_row = Patterns.of(scale.design(values), data.is_positive, data.counts)
    if places := regression.collinear_terms(patterns.design):
        names = tuple(dict.fromkeys(owners[place - 1] for place in places))
        raise Refusal(Problem("collinear", {"names": names}, field=field, choices=names))
    model = _Model(predictors, scale, patterns, patterns.fit(), confidence, auc_interval)
    return model, Rows(of_row, data.is_positive, _counts(data))


def _counts(data: Dataset) -> Integers:
    return np.ones(data.used_rows, np.int64) if data.counts is None else data.counts


def _terms(model: _Model, alone: dict[str, Fit]) -> Iterator[Term]:
    adjusted = model.effects(model.fit, model.places(alone))
    for each in model.predictors:
        unadjusted = model.effects(alone[each.name], model.places([each.name]))
        for category, own in zip(each.categories[1:] or [None], unadjusted, strict=True):
            effect = next(adjusted)
            yield Term(
                effect.coefficient,
                effect.se,
                effect.odds_ratio,
                effect.p_value,
                column=each.name,
                title=each.title,
                is_log=each.is_log,
                category=category,
                reference=next(iter(each.categories), None),
                alone=own,
            )


def _effect(coefficient: float, se: float, confidence: float) -> Effect:
    margin = normal_quantile(confidence) * se
    if abs(coefficient) + margin < LARGEST_LOG_ODDS:
        ends = math.exp(coefficient - margin), math.exp(coefficient + margin)
        odds_ratio = Estimate(math.exp(coefficient), *ends, Method("wald"))
    else:
        odds_ratio = Estimate(None, reason=Reason("unit_too_large"))
    return Effect(coefficient, se, odds_ratio, float(2 * special.ndtr(-abs(coefficient) / se)))


def _notices(r: CombineResult, data: Dataset) -> Iterator[Message]:
    if r.validation_cases and (r.auc.value or 0) < 0.5:
        yield Doubt("auc_below_half", {"half": 0.5}, variant="validation")
    if r.method == "firth":
        yield Message("separation")
    if r.events_per_term < EVENTS_FOR_EACH_TERM:
        details: Details = {
            "events": min(r.fitted_cases.positives, r.fitted_cases.negatives),
            "terms": len(r.terms),
            "count": EVENTS_FOR_EACH_TERM,
        }
        yield Message("few_events", details)
    columns = zip(r.predictors, data.all_numbers(PREDICTORS), strict=True)
    if limited := tuple(p.title for p, column in columns if column.words and not p.categories):
        yield Message("limits_as_values", {"names": limited})
