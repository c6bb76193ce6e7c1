"""The paragraphs for a manuscript."""

from collections.abc import Iterator

from roccalc.analysis.threshold import ThresholdResult
from roccalc.calculators.shared import sentences
from roccalc.calculators.threshold.words import RULES
from roccalc.report.names import CELLS
from roccalc.report.phrases import Phrases
from roccalc.stats import at_target
from roccalc.stats.thresholds import Costs


def methods(r: ThresholdResult, phrase: Phrases) -> Iterator[str]:
    _, formats = phrase.gettext, phrase.formats
    yield from sentences.outcome(r.subject, phrase)
    has_prices = r.costs != Costs()
    rule = _("Fewest errors") if r.rule == "cost" and not has_prices else _(RULES[r.rule])
    rule += f", {formats.level(r.target)}" if r.target else ""
    yield from sentences.direction(r.cases.direction, phrase)
    if r.validation_cases:
        yield _(
            "The cut-off was chosen in a separate derivation set of %(total)s observations "
            "(criterion: %(rule)s) and applied unchanged to the validation set.",
            total=formats.count(r.validation_cases.total),
            rule=rule,
        )
    else:
        yield _(
            "The cut-off was chosen in the same data (criterion: %(rule)s), so its performance "
            "is likely to be optimistic.",
            rule=rule,
        )
    if r.step:
        yield _("The candidates were the multiples of %(step)s.", step=formats.exact(r.step))
    yield _("Intervals for proportions are Wilson score intervals.")
    yield from interval_at_target(r, phrase)
    if r.in_new_cases:
        yield sentences.out_of_bag(phrase)


def results(r: ThresholdResult, phrase: Phrases) -> Iterator[str]:
    _, formats = phrase.gettext, phrase.formats
    has_prices = r.costs != Costs()
    yield from sentences.sample(r.cases, r.subject, phrase)
    cut_off = phrase.threshold(r.chosen.threshold, *r.curves)
    yield from sentences.at_cut_off(cut_off, r.chosen, r.confidence, phrase)
    if has_prices:
        yield _(
            "With costs of %(fn)s for a false negative, %(fp)s for a false positive, %(tp)s for "
            "a true positive and %(tn)s for a true negative, the total cost was %(cost)s.",
            **{cell: formats.exact(getattr(r.costs, cell)) for cell in CELLS},
            cost=formats.amount(r.chosen.cost),
        )
    if has_prices and r.is_threshold_given:
        yield _(
            "At the cut-off %(threshold)s it was %(cost)s.",
            threshold=phrase.threshold(r.at_threshold.threshold, *r.curves),
            cost=formats.amount(r.at_threshold.cost),
        )
    yield from sentences.in_new_cases(r.in_new_cases, phrase, has_prices=has_prices)


def cautions(r: ThresholdResult, phrase: Phrases) -> Iterator[str]:
    yield from sentences.prevalence_caution(r.chosen, phrase)


def interval_at_target(r: ThresholdResult, phrase: Phrases) -> Iterator[str]:
    _, count = phrase.gettext, phrase.formats.count(at_target.REPLICATES)
    if r.chosen.sensitivity.method == "bootstrap":
        yield _(
            "For the sensitivity, the interval was widened by a stratified percentile bootstrap "
            "that found the cut-off again in each of %(count)s replicates.",
            count=count,
        )
    if r.chosen.specificity.method == "bootstrap":
        yield _(
            "For the specificity, the interval was widened by a stratified percentile bootstrap "
            "that found the cut-off again in each of %(count)s replicates.",
            count=count,
        )
