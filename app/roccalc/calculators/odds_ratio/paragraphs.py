"""The paragraphs for a manuscript."""

from collections.abc import Iterator

from roccalc.analysis.odds_ratio import OddsResult
from roccalc.report.phrases import Phrases


def methods(r: OddsResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield _(
        "The groups were compared by the two-sided Fisher’s exact test. Confidence intervals "
        "(CI) were calculated by the log method for ratios and by Newcombe’s hybrid score method "
        "for the risk difference."
    )


def results(r: OddsResult, phrase: Phrases) -> Iterator[str]:
    _, count = phrase.gettext, phrase.formats.count
    yield _(
        "The event occurred in %(events)s of %(size)s exposed and in %(control_events)s "
        "of %(control_size)s unexposed people (%(p)s).",
        events=count(r.exposed.events),
        size=count(r.exposed.size),
        control_events=count(r.control.events),
        control_size=count(r.control.size),
        p=phrase.formats.p_statement(r.fisher_p),
    )
    yield _(
        "The odds ratio was %(ratio)s.", ratio=phrase.estimate(r.odds_ratio, r.confidence, "ratio")
    )
    yield _(
        "[Leave out for a case-control study:] The relative risk was %(ratio)s and the risk "
        "difference %(difference)s.",
        ratio=phrase.estimate(r.relative_risk, r.confidence, "ratio"),
        difference=phrase.estimate(r.risk_difference, r.confidence, "points"),
    )
