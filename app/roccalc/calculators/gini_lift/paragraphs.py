"""The paragraphs for a manuscript."""

from collections.abc import Iterator

from roccalc.analysis.gini_lift import GiniResult
from roccalc.calculators.shared import sentences
from roccalc.report.phrases import Phrases


def methods(r: GiniResult, phrase: Phrases) -> Iterator[str]:
    _, top = phrase.gettext, r.bands[0]
    yield from sentences.outcome(r.subject, phrase)
    yield sentences.roc_analysis(r.subject, phrase)
    yield from sentences.direction(r.cases.direction, phrase)
    yield sentences.area_interval(r.auc, phrase)
    yield from sentences.interval_methods(
        phrase, (_("KS statistic"), r.ks.estimate), (_("Lift"), top.lift_interval)
    )


def results(r: GiniResult, phrase: Phrases) -> Iterator[str]:
    _, formats, top = phrase.gettext, phrase.formats, r.bands[0]
    yield from sentences.sample(r.cases, r.subject, phrase)
    yield _(
        "The Gini coefficient, 2 × AUC − 1, was %(gini)s, and the Kolmogorov–Smirnov "
        "statistic %(ks)s.",
        gini=phrase.estimate(r.gini, r.confidence),
        ks=formats.fixed(r.ks.value),
    )
    yield _(
        "The riskiest %(share)s of observations held %(caught)s of the bad cases, a lift "
        "of %(lift)s.",
        share=formats.percent(top.share_of_cases),
        caught=formats.percent(top.share_of_positives),
        lift=phrase.estimate(top.lift_interval, r.confidence, "ratio"),
    )
