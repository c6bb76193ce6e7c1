"""The paragraphs for a manuscript."""

from collections.abc import Iterator
from dataclasses import replace

from roccalc.analysis.confusion_matrix import ConfusionResult, MulticlassConfusion, TwoClassResult
from roccalc.analysis.subject import Subject
from roccalc.calculators.shared import sentences
from roccalc.report.phrases import Phrases


def methods(r: ConfusionResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield from sentences.outcome(subject(r), phrase)
    yield sentences.cross_tabulation(r.subject, phrase)
    if isinstance(r, MulticlassConfusion):
        yield _(
            "Each class was evaluated against the rest, and macro averages gave all classes equal "
            "weight. Overall performance was summarised by accuracy, the Matthews correlation "
            "coefficient (MCC) and Cohen’s kappa."
        )
        yield from sentences.interval_methods(
            phrase,
            (_("proportions"), r.accuracy),
            (_("F1 score"), r.macro_f1),
            (_("MCC"), r.mcc),
            (_("Cohen’s kappa"), r.kappa),
        )
        return
    yield _(
        "Sensitivity, specificity, predictive values, likelihood ratios and accuracy were "
        "calculated from this table."
    )
    named = [(_("proportions"), r.accuracy)]
    if r.lr_positive.method == r.lr_negative.method:
        named.append((_("likelihood ratios"), r.lr_positive))
    else:
        named += [(_("LR+"), r.lr_positive), (_("LR−"), r.lr_negative)]
    if own := r.at_prevalence:
        yield _("Predictive values at an assumed prevalence were derived by Bayes’ theorem.")
        by_method = {each.method: each for each in (own.precision, own.npv)}
        name = _("predictive values at the assumed prevalence")
        named += [(name, each) for each in by_method.values()]
    yield from sentences.interval_methods(phrase, *named)


def results(r: ConfusionResult, phrase: Phrases) -> Iterator[str]:
    if isinstance(r, TwoClassResult):
        included = sentences.cases_used(r, subject(r), phrase)
    else:
        sizes = {name: each.positives for name, each in zip(r.classes, r.per_class, strict=True)}
        included = sentences.many_classes(sizes, phrase)
    yield phrase.cite(included, table="matrix")
    yield from sentences.excluded(r.dropped, phrase)
    yield from (
        _two_classes(r, phrase) if isinstance(r, TwoClassResult) else _many_classes(r, phrase)
    )


def cautions(r: ConfusionResult, phrase: Phrases) -> Iterator[str]:
    if isinstance(r, TwoClassResult):
        yield from sentences.prevalence_caution(r, phrase)
        yield from sentences.few_cases(r, phrase)
    else:
        yield phrase.gettext(
            "Accuracy, predictive values and kappa depend on the sizes of the classes, and may "
            "differ in a population with another mix."
        )
        yield from sentences.small_class(min(each.positives for each in r.per_class), phrase)
    yield from sentences.complete_cases(r.dropped, phrase)


def subject(r: ConfusionResult) -> Subject:
    """A typed table of counts is no Dataset, and still names its classes."""
    if not isinstance(r, TwoClassResult) or not r.classes:
        return r.subject
    [negative] = (name for name in r.classes if name != r.positive)
    return replace(r.subject, positive=r.positive, negative=negative)


def _many_classes(r: MulticlassConfusion, phrase: Phrases) -> Iterator[str]:
    _, confidence = phrase.gettext, r.confidence
    yield _accuracy(r, phrase)
    overall = _(
        "The macro-averaged F1 score was %(f1)s, the MCC %(mcc)s and Cohen’s kappa %(kappa)s.",
        f1=phrase.estimate(r.macro_f1, confidence),
        mcc=phrase.estimate(r.mcc, confidence),
        kappa=phrase.estimate(r.kappa, confidence),
    )
    yield phrase.cite(overall, table="measures")
    if r.kappa_linear and r.kappa_quadratic:
        yield _(
            "Taking the classes as ordered, kappa was %(linear)s with linear weights and "
            "%(quadratic)s with quadratic weights.",
            linear=phrase.estimate(r.kappa_linear, confidence),
            quadratic=phrase.estimate(r.kappa_quadratic, confidence),
        )
    rates = [each.sensitivity.value for each in r.per_class if each.sensitivity.value is not None]
    if min(rates) < max(rates):
        spread = _(
            "The sensitivity of the individual classes ranged from %(lowest)s to %(highest)s.",
            lowest=phrase.formats.percent(min(rates)),
            highest=phrase.formats.percent(max(rates)),
        )
        yield phrase.cite(spread, table="classes")


def _two_classes(r: TwoClassResult, phrase: Phrases) -> Iterator[str]:
    _, confidence = phrase.gettext, r.confidence
    rates = _(
        "Sensitivity was %(sensitivity)s and specificity %(specificity)s.",
        sensitivity=phrase.estimate(r.sensitivity, confidence, "percent"),
        specificity=phrase.estimate(r.specificity, confidence, "percent"),
    )
    yield phrase.cite(rates, table="measures")
    yield from sentences.predictive_values(r, confidence, phrase)
    if own := r.at_prevalence:
        yield _(
            "At an assumed prevalence of %(prevalence)s, the positive predictive value would be "
            "%(ppv)s and the negative predictive value %(npv)s.",
            prevalence=phrase.formats.level(own.prevalence),
            ppv=phrase.estimate(own.precision, confidence, "percent"),
            npv=phrase.estimate(own.npv, confidence, "percent"),
        )
    yield _(
        "The positive likelihood ratio was %(positive)s and the negative likelihood ratio "
        "%(negative)s.",
        positive=phrase.estimate(r.lr_positive, confidence, "ratio"),
        negative=phrase.estimate(r.lr_negative, confidence, "ratio"),
    )
    yield _accuracy(r, phrase)


def _accuracy(r: ConfusionResult, phrase: Phrases) -> str:
    accuracy = phrase.estimate(r.accuracy, r.confidence, "percent")
    return phrase.gettext("Accuracy was %(accuracy)s.", accuracy=accuracy)
