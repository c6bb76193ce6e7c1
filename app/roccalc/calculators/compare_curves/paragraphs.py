"""The paragraphs for a manuscript."""

from collections.abc import Iterator

from roccalc.analysis.compare_curves import CurvesResult
from roccalc.calculators.shared import sentences
from roccalc.report.phrases import Phrases


def methods(r: CurvesResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield from sentences.outcome(r.subject, phrase)
    yield _("Discrimination was assessed by receiver operating characteristic (ROC) analysis.")
    yield from sentences.direction(r.cases.direction, phrase)
    if r.lower_columns:
        yield _(
            "Lower values were taken to indicate a positive case for %(names)s.",
            names=phrase.quoted_list(r.lower_columns),
        )
    if r.pairs and r.is_paired:
        yield _(
            "The areas under the curves (AUC) were compared by the paired test of "
            "DeLong et al. (1988)."
        )
    elif r.pairs:
        yield _(
            "The areas under the curves (AUC) of the independent groups were compared by "
            "Welch’s t-test on the variances of DeLong et al. (1988)."
        )
    if len(r.pairs) > 1:
        yield _("P-values were adjusted for multiple comparisons by Holm’s method.")


def results(r: CurvesResult, phrase: Phrases) -> Iterator[str]:
    _, formats = phrase.gettext, phrase.formats
    yield from sentences.sample(r.cases, r.subject, phrase)
    yield from (sentences.named_area(c.name, c.auc, r.confidence, phrase) for c in r.curves)
    if len(r.pairs) > 1 and r.overall and r.overall.p_value is not None:
        yield _(
            "The overall test of equal AUCs gave %(p)s.", p=formats.p_statement(r.overall.p_value)
        )
    yield from _differences(r, phrase)
    if expected := {c.name: c.in_new_cases for c in r.curves if c.in_new_cases}:
        yield sentences.out_of_bag(phrase)
        each = (
            f"{name} {formats.percent(e.sensitivity)} / {formats.percent(e.specificity)}"
            for name, e in expected.items()
        )
        yield _(
            "The sensitivity and specificity expected in new cases were: %(curves)s.",
            curves="; ".join(each),
        )


def cautions(r: CurvesResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield _(
        "Cut-offs maximised Youden’s index in the same data, so their performance is likely to "
        "be optimistic. Predictive values hold for the sample’s prevalence only."
    )


def _differences(r: CurvesResult, phrase: Phrases) -> Iterator[str]:
    _, p = phrase.gettext, phrase.formats.p_statement
    for pair in r.pairs:
        if pair.p_value is None or pair.p_holm is None:
            continue
        tests = [phrase.bounds(pair.difference, r.confidence), p(pair.p_value)]
        if len(r.pairs) > 1:
            tests.append(_("adjusted %(p)s", p=p(pair.p_holm)))
        yield _(
            "The difference between %(first)s and %(second)s was %(difference)s (%(tests)s).",
            first=pair.first,
            second=pair.second,
            difference=phrase.value(pair.difference),
            tests="; ".join(tests),
        )
