"""The paragraphs for a validation report."""

from collections.abc import Iterator

from roccalc.analysis.gini_lift import GiniResult, Stability
from roccalc.calculators.gini_lift import wording
from roccalc.calculators.gini_lift.words import SHIFT_SENTENCES
from roccalc.calculators.shared import sentences
from roccalc.report.phrases import Phrases


def methods(r: GiniResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield from sentences.outcome(r.subject, phrase)
    yield _discriminatory_power(r, phrase)
    yield from sentences.direction(r.cases.direction, phrase)
    if r.auc.low is not None:
        yield sentences.area_interval(r.auc, phrase)
    yield _(
        "The Gini coefficient is 2 × AUC − 1. The Kolmogorov–Smirnov (KS) statistic is the widest "
        "gap between the two classes’ cumulative distributions; its interval is Newcombe’s, with "
        "the lower bound widened to allow for the choice of that gap."
    )
    yield _(
        "Lift is a band’s bad rate over the overall one, with the Clopper–Pearson interval of that "
        "rate."
    )
    if not r.stability or not r.validation_cases:
        return
    sizes = {
        "total": phrase.formats.count(r.validation_cases.total),
        "count": len(r.stability.bands),
    }
    if r.stability.is_by_grade:
        yield _(
            "The population stability index (PSI) was calculated against a derivation sample of "
            "%(total)s observations, over its %(count)s grades.",
            **sizes,
        )
    else:
        yield _(
            "The population stability index (PSI) was calculated against a derivation sample of "
            "%(total)s observations, over its %(count)s bands of about equal size.",
            **sizes,
        )
    yield _(
        "The two samples’ Gini coefficients were compared by Welch’s t-test on the variances of "
        "DeLong et al. (1988)."
    )


def results(r: GiniResult, phrase: Phrases) -> Iterator[str]:
    _, formats, top = phrase.gettext, phrase.formats, r.shown_bands[0]
    yield from sentences.sample(r.cases, r.subject, phrase)
    discrimination = _(
        "The Gini coefficient was %(gini)s and the KS statistic %(ks)s.",
        gini=phrase.estimate(r.gini, r.confidence),
        ks=phrase.estimate(r.ks.estimate, r.confidence),
    )
    yield phrase.cite(discrimination, table="summary", figure="cap")
    lift = _(
        "The riskiest %(share)s of observations held %(caught)s of the bad cases; their lift "
        "was %(lift)s.",
        share=formats.percent(top.share_of_cases),
        caught=formats.percent(top.share_of_positives),
        lift=phrase.estimate(top.lift_interval, r.confidence, "ratio"),
    )
    yield phrase.cite(lift, table="grades" if r.is_graded else "bands", figure="lift")
    if r.stability:
        yield from _stability(r, r.stability, phrase)


def cautions(r: GiniResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield _(
        "These measures describe the ranking only, and do not show whether predicted "
        "probabilities are at the right level."
    )
    if r.stability:
        yield wording.rule_of_thumb(phrase)
        yield _(
            "The test of the change assumes independent samples; where they share observations, "
            "it is approximate."
        )
    yield from sentences.few_cases(r.cases, phrase)
    yield from sentences.complete_cases(r.cases.dropped, phrase)


def _discriminatory_power(r: GiniResult, phrase: Phrases) -> str:
    """Credit analysts have a word of their own for it, in German above all."""
    titles = [phrase.quoted(marker.title) for marker in r.subject.markers if marker.title]
    if not titles:
        return phrase.gettext(
            "Discriminatory power was assessed by receiver operating characteristic (ROC) analysis "
            "and summarised by the area under the curve (AUC)."
        )
    return phrase.gettext(
        "The discriminatory power of %(score)s was assessed by receiver operating characteristic "
        "(ROC) analysis and summarised by the area under the curve (AUC).",
        score=titles[0],
    )


def _stability(r: GiniResult, stability: Stability, phrase: Phrases) -> Iterator[str]:
    _, tests = phrase.gettext, [phrase.bounds(stability.gini_change, r.confidence)]
    if stability.p_value is not None:
        tests.append(phrase.formats.p_statement(stability.p_value))
    yield _(
        "In the derivation sample, the Gini coefficient was %(gini)s; the change since was "
        "%(change)s (%(tests)s).",
        gini=phrase.estimate(stability.derivation_gini, r.confidence),
        change=phrase.value(stability.gini_change),
        tests="; ".join(tests),
    )
    if stability.psi is None or stability.verdict is None:
        psi = _("The PSI was infinite, as a band of the derivation sample had no observation.")
    else:
        psi = _(SHIFT_SENTENCES[stability.verdict], psi=phrase.formats.fixed(stability.psi))
    yield phrase.cite(psi, table="stability", figure="stability")
