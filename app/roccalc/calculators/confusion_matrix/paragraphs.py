"""The paragraphs for a manuscript."""

from collections.abc import Iterator

from roccalc.analysis.confusion_matrix import ConfusionResult, MulticlassConfusion, TwoClassResult
from roccalc.calculators.shared import sentences
from roccalc.report.phrases import Phrases


def methods(r: ConfusionResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield from sentences.outcome(r.subject, phrase)
    yield _(
        "Confidence intervals (CI) for proportions were calculated by the %(method)s method.",
        method=phrase.method(r.accuracy),
    )


def results(r: ConfusionResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    if isinstance(r, TwoClassResult):
        yield sentences.cases_used(r, r.subject, phrase)
    else:
        yield sentences.many_classes(r.per_class[0].total, len(r.classes), phrase)
    yield from sentences.excluded(r.dropped, phrase)
    yield _(
        "Accuracy was %(accuracy)s.", accuracy=phrase.estimate(r.accuracy, r.confidence, "percent")
    )
    if isinstance(r, TwoClassResult):
        yield from _two_classes(r, phrase)
    else:
        yield from _many_classes(r, phrase)


def cautions(r: ConfusionResult, phrase: Phrases) -> Iterator[str]:
    if isinstance(r, TwoClassResult):
        yield from sentences.prevalence_caution(r, phrase)


def _many_classes(r: MulticlassConfusion, phrase: Phrases) -> Iterator[str]:
    _, confidence = phrase.gettext, r.confidence
    yield _(
        "The macro-averaged F1 score was %(f1)s, the Matthews correlation coefficient "
        "%(mcc)s and Cohen’s kappa %(kappa)s.",
        f1=phrase.estimate(r.macro_f1, confidence),
        mcc=phrase.estimate(r.mcc, confidence),
        kappa=phrase.estimate(r.kappa, confidence),
    )
    if r.kappa_linear and r.kappa_quadratic:
        yield _(
            "Taking the classes as ordered, kappa was %(linear)s with linear weights and "
            "%(quadratic)s with quadratic weights.",
            linear=phrase.estimate(r.kappa_linear, confidence),
            quadratic=phrase.estimate(r.kappa_quadratic, confidence),
        )
    yield from sentences.interval_methods(
        phrase, (_("F1 score"), r.macro_f1), (_("MCC"), r.mcc), (_("Cohen’s kappa"), r.kappa)
    )


def _two_classes(r: TwoClassResult, phrase: Phrases) -> Iterator[str]:
    _, confidence = phrase.gettext, r.confidence
    yield _(
        "Sensitivity was %(sensitivity)s and specificity %(specificity)s.",
        sensitivity=phrase.estimate(r.sensitivity, confidence, "percent"),
        specificity=phrase.estimate(r.specificity, confidence, "percent"),
    )
    yield from sentences.predictive_values(r, confidence, phrase)
    yield _(
        "The positive likelihood ratio was %(positive)s and the negative one %(negative)s, with "
        "intervals by the log method.",
        positive=phrase.estimate(r.lr_positive, confidence, "ratio"),
        negative=phrase.estimate(r.lr_negative, confidence, "ratio"),
    )
    if own := r.at_prevalence:
        yield _(
            "At an assumed prevalence of %(prevalence)s, the positive predictive value would be "
            "%(ppv)s and the negative predictive value %(npv)s.",
            prevalence=phrase.formats.level(own.prevalence),
            ppv=phrase.estimate(own.precision, confidence, "percent"),
            npv=phrase.estimate(own.npv, confidence, "percent"),
        )
