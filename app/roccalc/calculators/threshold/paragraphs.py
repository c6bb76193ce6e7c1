"""The paragraphs for a manuscript."""

from collections.abc import Iterator

from roccalc.analysis.threshold import OtherPrevalence, ThresholdResult
from roccalc.calculators.shared import sentences
from roccalc.calculators.shared.cost_words import prices
from roccalc.calculators.threshold.words import CHOICES, FEWEST_ERRORS
from roccalc.report.phrases import Phrases
from roccalc.stats import at_target


def methods(r: ThresholdResult, phrase: Phrases) -> Iterator[str]:
    _, formats = phrase.gettext, phrase.formats
    yield from sentences.outcome(r.subject, phrase)
    yield sentences.roc_analysis(r.subject, phrase)
    yield from sentences.direction(r.cases.direction, phrase)
    if r.auc.low is not None:
        yield sentences.area_interval(r.auc, phrase)
    if r.has_prices:
        yield prices(r.costs, phrase)
    choice = FEWEST_ERRORS if r.rule == "cost" and not r.has_prices else CHOICES[r.rule]
    yield _(
        choice,
        target=formats.level(r.target or 0),
        capacity=formats.count(r.capacity or 0),
    )
    if r.step:
        yield _("The candidates were the multiples of %(step)s.", step=formats.exact(r.step))
    if r.optima_total > 1 and not r.capacity:
        yield _("Of several equally good cut-offs, the most sensitive was taken.")
    if r.validation_cases:
        yield _(
            "It was chosen in a separate derivation sample of %(total)s observations, and applied "
            "unchanged to the validation sample.",
            total=formats.count(r.validation_cases.total),
        )
        if r.capacity and r.validation_cases.total != r.cases.total:
            yield _("The limit was scaled to the size of the derivation sample.")
    yield _("Intervals for proportions are Wilson score intervals.")
    yield from interval_at_target(r, phrase)
    if r.in_new_cases:
        yield sentences.out_of_bag(phrase, r.in_new_cases)
    if r.has_prices and r.cost_interval:
        yield _("The interval of the cost combines Wilson intervals by Newcombe’s method.")
    if r.at_prevalence:
        yield _("For another prevalence, the two classes were reweighted.")


def results(r: ThresholdResult, phrase: Phrases) -> Iterator[str]:
    _, formats, chosen = phrase.gettext, phrase.formats, r.chosen
    yield from sentences.sample(r.cases, r.subject, phrase)
    area = _("The AUC was %(each)s.", each=phrase.estimate(r.auc, r.confidence))
    yield phrase.cite(area, figure="roc")
    rates, values = sentences.at_cut_off(
        cut_off(chosen.threshold, r, phrase), chosen, r.confidence, phrase
    )
    yield phrase.cite(rates, table="matrix")
    yield phrase.cite(values, table="measures")
    if r.capacity:
        yield _(
            "The number of predicted positives was %(count)s.", count=formats.count(chosen.flagged)
        )
    yield from missed_constraint(r, phrase)
    if r.has_prices:
        cost = formats.amount(chosen.cost)
        if r.cost_interval:
            cost += f" ({phrase.bounds(r.cost_interval, r.confidence, 'ratio')})"
        yield phrase.cite(
            _("The total cost at this cut-off was %(cost)s.", cost=cost), figure="cost"
        )
    if r.has_prices and r.is_threshold_given:
        yield _(
            "At the cut-off %(threshold)s it was %(cost)s.",
            threshold=cut_off(r.at_threshold.threshold, r, phrase),
            cost=formats.amount(r.at_threshold.cost),
        )
    yield from sentences.in_new_cases(r.in_new_cases, phrase, has_prices=r.has_prices)
    if r.in_new_cases and r.in_new_cases.precision is not None:
        yield _(
            "The positive predictive value expected in new cases was %(ppv)s.",
            ppv=formats.percent(r.in_new_cases.precision),
        )
    if r.at_prevalence:
        yield _at_prevalence(r.at_prevalence, r.confidence, phrase)


def cautions(r: ThresholdResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    if r.capacity:
        yield _("In other data, the same cut-off will give another number of predicted positives.")
    elif not r.validation_cases:
        yield _(
            "The cut-off was chosen in the same data in which it was evaluated, so its "
            "performance is likely to be optimistic and needs independent validation."
        )
    yield from sentences.prevalence_caution(r.chosen, phrase)
    yield from sentences.few_cases(r.cases, phrase)
    yield from sentences.complete_cases(r.cases.dropped, phrase)


def missed_constraint(r: ThresholdResult, phrase: Phrases) -> Iterator[str]:
    """A threshold from derivation data may fail here."""
    _, formats = phrase.gettext, phrase.formats
    if r.target and (getattr(r.chosen, r.rule).value or 0) < r.target:
        yield _(
            "In the validation sample, the cut-off missed the target of %(target)s.",
            target=formats.level(r.target),
        )
    if r.capacity and r.chosen.flagged > r.capacity:
        yield _(
            "In the validation sample, the cut-off exceeded the limit of %(capacity)s.",
            capacity=formats.count(r.capacity),
        )


def interval_at_target(r: ThresholdResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    replicates = at_target.PRECISION_REPLICATES if r.rule == "precision" else at_target.REPLICATES
    if r.chosen.sensitivity.method == "bootstrap":
        yield _(
            "For the sensitivity, the interval was widened by a stratified percentile bootstrap "
            "that found the cut-off again in each of %(count)s replicates.",
            count=phrase.formats.count(replicates),
        )
    if r.chosen.specificity.method == "bootstrap":
        yield _(
            "For the specificity, the interval was widened by a stratified percentile bootstrap "
            "that found the cut-off again in each of %(count)s replicates.",
            count=phrase.formats.count(replicates),
        )
    sizes = {"sensitivity": r.cases.positives, "specificity": r.cases.negatives}
    size = None if r.validation_cases else sizes.get(r.rule)
    if size and at_target.is_too_few(size, r.target or 0):
        yield _(
            "Its lower bound was set to zero, as the target applied to too few observations "
            "(n = %(count)s) to locate the cut-off.",
            count=phrase.formats.count(size),
        )


def cut_off(threshold: float | None, r: ThresholdResult, phrase: Phrases) -> str:
    return sentences.cut_off(threshold, r.subject.unit(), phrase, *r.curves)


def _at_prevalence(other: OtherPrevalence, confidence: float, phrase: Phrases) -> str:
    sentence = phrase.gettext(
        "At a prevalence of %(prevalence)s, the same cut-off would have a positive predictive "
        "value of %(ppv)s.",
        prevalence=phrase.formats.level(other.prevalence),
        ppv=phrase.estimate(other.unchanged.precision, confidence, "percent"),
    )
    return phrase.cite(sentence, table="prevalence")
