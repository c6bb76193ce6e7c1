"""The best threshold by cost or another rule, chosen on one data set and reported on another."""

from dataclasses import replace
from datetime import date
from typing import Annotated

from pydantic import Field

from roccalc import limits
from roccalc.analysis import threshold
from roccalc.analysis.threshold import ThresholdResult
from roccalc.calculators.shared.auc_interval import AucOptions
from roccalc.calculators.shared.costs import CostOptions
from roccalc.calculators.shared.fields import (
    AS_AMOUNT,
    AS_COUNT,
    AS_DECIMAL,
    Confidence,
    Prevalence,
    Threshold,
    Trait,
)
from roccalc.calculators.shared.record import Calculator, Study
from roccalc.calculators.threshold.report import DESCRIPTION
from roccalc.calculators.threshold.words import WORDS
from roccalc.data.roles import FREQUENCIES, LABELS, SCORE
from roccalc.errors import Problem, Refusal, check_size
from roccalc.report.languages import N_
from roccalc.stats.thresholds import TARGET_RULES, Costs, Criterion, Rule


class ThresholdOptions(AucOptions, CostOptions):
    rule: Rule = Field("cost", description="What the best threshold is best at.")
    target: Annotated[float | None, Field(gt=0, le=1), AS_DECIMAL, Trait.PROPORTION] = Field(
        None, description="The least sensitivity, specificity or precision, for those rules."
    )
    capacity: Annotated[int | None, Field(ge=1), AS_COUNT] = Field(
        None, description="For that rule: how many cases of the main data may be flagged."
    )
    step: Annotated[float | None, Field(ge=1e-300, le=1e300), AS_AMOUNT, Trait.GRID] = Field(
        None, description="Try its multiples, and not the observed scores."
    )
    threshold: Threshold = Field(
        None, description="The one to compare with; by default as in roc-auc."
    )
    prevalence: Prevalence = None
    confidence: Confidence = 0.95


def _criterion(options: ThresholdOptions) -> Criterion:
    """A target or a capacity counts under its own rules only, and they need it."""
    criterion = Criterion(options.rule, options.costs or Costs(), prevalence=options.prevalence)
    if options.rule not in (*TARGET_RULES, "capacity"):
        return criterion
    field = "capacity" if options.rule == "capacity" else "target"
    if (value := getattr(options, field)) is None:
        raise Refusal(Problem("empty", variant="field", field=field))
    return replace(criterion, **{field: value})


def _analyse(study: Study[ThresholdOptions]) -> ThresholdResult:
    options = study.options
    criterion = _criterion(options)
    if options.step:
        multiples = threshold.grid_multiples(options.step, study.data, study.derivation)
        check_size("grid", multiples.stop - multiples.start, limits.GRID_THRESHOLDS, "step")
    return threshold.analyse(
        study.data,
        study.derivation,
        criterion=criterion,
        step=options.step,
        threshold=options.threshold,
        confidence=options.confidence,
        auc_interval=options.auc_interval,
    )


CALCULATOR = Calculator(
    id="threshold",
    title=N_("Threshold calculator"),
    summary=N_(
        "Paste true classes and scores or test values, say what each error costs or which "
        "sensitivity or specificity you need, and get the best threshold (cut-off) with "
        "its performance."
    ),
    starts_from="scores",
    article_date=date(2027, 1, 4),
    roles=(LABELS, SCORE, FREQUENCIES),
    takes_derivation_data=True,
    options=ThresholdOptions,
    analyse=_analyse,
    description=DESCRIPTION,
    words=WORDS,
    example={
        "labels": "1; 1; 0; 1; 1; 0; 0; 1; 0; 0; 1; 0; 0; 0; 0; 0",
        "scores": "0.92; 0.81; 0.74; 0.66; 0.58; 0.52; 0.45; 0.38; "
        "0.33; 0.29; 0.24; 0.2; 0.15; 0.11; 0.08; 0.04",
        "cost_fn": "5",
    },
    related=("roc-auc", "calibration", "compare-curves", "gini-lift"),
)
