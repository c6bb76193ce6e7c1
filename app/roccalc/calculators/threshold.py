"""The best threshold by cost or another rule, chosen on one data set and reported on another."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated

from pydantic import Field

from roccalc import limits
from roccalc.calculators import scored
from roccalc.calculators.costs import CostInputs, settle_costs
from roccalc.calculators.fields import AS_PROPORTION, Confidence, Prevalence, TypedNumber, amount
from roccalc.calculators.record import Calculator, View
from roccalc.calculators.results import Internal, Result
from roccalc.calculators.settled import Settled, spell_options
from roccalc.calculators.validation import ValidationInputs, about_validation, settle_validation
from roccalc.errors import Message, Problem, Refusal, past_limit
from roccalc.reading.cases import ScoredCases
from roccalc.report import roc_views, threshold_views
from roccalc.report.charts import Chart
from roccalc.report.languages import N_, Language
from roccalc.report.terms import Phrases
from roccalc.stats import roc, thresholds
from roccalc.stats.auc_intervals import estimate_area
from roccalc.stats.decision import Decision, candidates_of, decide
from roccalc.stats.estimate import Estimate
from roccalc.stats.sweep import Floats, Sweep
from roccalc.stats.thresholds import Candidates, Costs, Criterion, Rule


class ThresholdInputs(scored.DirectedInputs, ValidationInputs, CostInputs):
    rule: Rule = "cost"
    target: Annotated[float | None, Field(gt=0, le=1), AS_PROPORTION] = Field(
        None, description="The least sensitivity or specificity, for those two rules."
    )
    step: TypedNumber = Field(None, description="Try its multiples, and not the observed scores.")
    threshold: TypedNumber = Field(
        None, description="The one to compare with; by default as in roc-auc."
    )
    prevalence: Prevalence = None
    confidence: Confidence = 0.95


@dataclass(frozen=True, kw_only=True)
class ThresholdResult(Result, Decision):
    cases: scored.Cases
    validation_cases: scored.Cases | None
    confidence: float
    auc: Estimate
    average_precision: float
    step: float | None
    data: Internal[ScoredCases]
    validation: Internal[ScoredCases | None]
    curve: Internal[Sweep]
    candidates: Internal[Candidates]


def compute(inputs: ThresholdInputs) -> ThresholdResult:
    criterion = _criterion(inputs)
    data = inputs.read()
    validation = inputs.read_validation(data)
    step = amount(inputs.step, "step", inputs.decimal, 1e-300, 1e300) if inputs.step else None
    if step or validation:
        _ask_if_scale_is_in_doubt(data, validation)

    sweep = scored.sweep_cases(data, inputs.direction)
    chosen_on = scored.sweep_cases(validation, inputs.direction) if validation else None
    threshold, _ = scored.threshold_in_use(inputs.threshold, data, sweep, inputs.decimal)
    grid = _grid(step, sweep, chosen_on or sweep) if step else None
    decision = decide(
        sweep, chosen_on, criterion, grid, threshold, inputs.confidence, limits.LISTED_ENTRIES
    )
    if decision is None:
        raise Refusal(Problem("not_reached", field="step" if step else "rule"))

    area = estimate_area(sweep, inputs.confidence)
    notices = scored.score_notices(data, sweep, area.value)
    return ThresholdResult(
        **vars(decision),
        cases=scored.describe(data, inputs.direction),
        validation_cases=scored.describe(validation, inputs.direction) if validation else None,
        confidence=inputs.confidence,
        auc=area.preferred,
        average_precision=float(roc.average_precision(sweep)),
        step=step,
        data=data,
        validation=validation,
        curve=sweep,
        candidates=candidates_of(sweep, grid),
        notices=notices if validation else [*notices, Message("chosen_on_same_data")],
        picker=data.rows.source.picker,
    )


def _criterion(inputs: ThresholdInputs) -> Criterion:
    needs_target = inputs.rule in ("sensitivity", "specificity")
    if needs_target and inputs.target is None:
        raise Refusal(Problem("empty", variant="field", field="target"))
    target = inputs.target if needs_target else None
    return Criterion(inputs.rule, inputs.costs() or Costs(), target, inputs.prevalence)


def _ask_if_scale_is_in_doubt(data: ScoredCases, validation: ScoredCases | None) -> None:
    """Against a grid or another table, the scores' size matters and not only their order."""
    if data.numbers.other_values is not None:
        raise Refusal(data.numbers.question())
    if validation and validation.numbers.other_values is not None:
        raise about_validation(Refusal(validation.numbers.question()))


def _grid(step: float, *sweeps: Sweep) -> Floats:
    ends = [end for sweep in sweeps for end in sweep.score_range]
    multiples = thresholds.grid_multiples(step, min(ends), max(ends))
    if multiples.stop - multiples.start > limits.GRID_THRESHOLDS:
        raise past_limit("grid", limits.GRID_THRESHOLDS, "step")
    if not multiples:
        raise Refusal(Problem("too_few", variant="grid", field="step"))
    return thresholds.grid(step, multiples)


def _settle(inputs: ThresholdInputs, result: ThresholdResult) -> Settled:
    options = spell_options(
        direction=inputs.direction,
        rule=result.rule,
        target=result.target,
        step=result.step,
        threshold=result.at_threshold.threshold,
        prevalence=inputs.prevalence,
        confidence=inputs.confidence,
    )
    data = scored.settle_cases(result.data) | settle_validation(result.validation)
    return data | settle_costs(result.costs) | options


def _headline(result: ThresholdResult, language: Language) -> tuple[str, str, str]:
    _, chosen = language.gettext, result.chosen
    threshold = Phrases(language).threshold(chosen.threshold, result.curve.direction)
    return (
        _("Chosen threshold"),
        threshold,
        f"{_('Total cost')} {language.formats.amount(chosen.cost)}",
    )


def _roc_chart(result: ThresholdResult, language: Language) -> Chart:
    return roc_views.roc_chart(
        result.curve,
        language,
        name=result.data.score_name,
        auc=result.auc,
        confidence=result.confidence,
        threshold=result.chosen.threshold,
        has_probes=False,
    )


CALCULATOR: Calculator[ThresholdInputs, ThresholdResult] = Calculator(
    id="threshold",
    title=N_("Threshold calculator"),
    summary=N_(
        "Paste labels and scores, say what each mistake costs or which rate you need, and get "
        "the best threshold with an honest estimate of how it will do."
    ),
    starts_from="scores",
    article_date=date(2027, 1, 2),
    inputs=ThresholdInputs,
    result=ThresholdResult,
    compute=compute,
    example={
        "labels": "1; 1; 0; 1; 1; 0; 0; 1; 0; 0; 1; 0; 0; 0; 0; 0",
        "scores": "0.92; 0.81; 0.74; 0.66; 0.58; 0.52; 0.45; 0.38; "
        "0.33; 0.29; 0.24; 0.2; 0.15; 0.11; 0.08; 0.04",
        "cost_tp": "0",
        "cost_fp": "1",
        "cost_fn": "5",
        "cost_tn": "0",
    },
    settle=_settle,
    headline=_headline,
    charts={
        "cost": View(
            N_("Cost curve"),
            lambda r, language: threshold_views.cost_chart(
                r, r.candidates, r.curve.direction, language
            ),
        ),
        "roc": View(N_("ROC curve"), _roc_chart),
        "precision-recall": View(
            N_("Precision–recall curve"),
            lambda r, language: threshold_views.precision_recall_chart(
                r, r.curve, r.average_precision, language
            ),
        ),
    },
    tables={
        "comparison": View(
            N_("The choice against its alternatives"), threshold_views.comparison_table
        ),
        "sweep": View(
            N_("Every threshold"),
            lambda r, language: threshold_views.sweep_table(
                r.candidates, r.costs, r.curve.direction, language
            ),
        ),
    },
    related=("roc-auc", "calibration", "compare-curves", "gini-lift"),
    passes_data_to=("roc-auc", "calibration", "compare-curves", "gini-lift"),
)
