"""The paragraphs for a manuscript."""

from collections.abc import Iterator

from roccalc.analysis.calibration import CalibrationResult
from roccalc.calculators.calibration.words import RECALIBRATIONS
from roccalc.calculators.shared import sentences
from roccalc.report.phrases import Phrases


def methods(r: CalibrationResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield from sentences.outcome(r.subject, phrase)
    if r.cases.direction == "lower":
        yield _("The probability of the positive class was taken as 1 minus the score.")
    yield _(
        "Calibration was assessed by logistic regression of the outcome on the logit of the "
        "predicted probability, with Wald confidence intervals (CI); for the intercept, the "
        "logit was an offset."
    )
    yield from sentences.interval_methods(phrase, (_("Brier score"), r.brier_interval))
    yield from (phrase.say(each) for each in r.notices if each.code == "certain_probabilities")


def results(r: CalibrationResult, phrase: Phrases) -> Iterator[str]:
    _, formats, at = phrase.gettext, phrase.formats, r.at_threshold
    yield sentences.cases_used(r.cases, r.subject, phrase)
    yield from sentences.excluded(r.cases.dropped, phrase)
    yield _(
        "The calibration slope was %(slope)s, the intercept %(intercept)s and the Brier score "
        "%(brier)s.",
        slope=phrase.estimate(r.slope, r.confidence),
        intercept=phrase.estimate(r.intercept, r.confidence),
        brier=phrase.estimate(r.brier_interval, r.confidence),
    )
    if r.is_threshold_given:
        yield _(
            "At a threshold probability of %(threshold)s, the net benefit was %(benefit)s, "
            "against %(everyone)s for treating all.",
            threshold=formats.exact(at.threshold),
            benefit=formats.fixed(at.net_benefit),
            everyone=formats.fixed(at.treat_all),
        )
    if r.recalibrated and r.validation_cases:
        for name, mended in r.recalibrated.items():
            yield _(
                "%(method)s, fitted in a separate derivation set of %(total)s observations, gave "
                "a Brier score of %(brier)s in the validation set.",
                method=_(RECALIBRATIONS[name]),
                total=formats.count(r.validation_cases.total),
                brier=formats.fixed(mended.brier),
            )
