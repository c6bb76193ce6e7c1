"""The paragraphs for a manuscript."""

from collections.abc import Iterator

from roccalc.analysis.odds_ratio import OddsResult
from roccalc.calculators.shared import sentences
from roccalc.report.phrases import Phrases

# With fewer in a cell, the log method's intervals are rough.
SMALL_CELL = 5


def methods(r: OddsResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield from sentences.outcome(r.subject, phrase)
    for exposure in r.subject.tests:
        yield _("The exposure was %(exposure)s.", exposure=phrase.quoted(exposure))
    yield _(
        "The proportions of exposed and unexposed people with the event were compared by "
        "Fisher’s exact test (two-sided)."
    )
    yield _(
        "The effect was expressed as the odds ratio, the relative risk and the risk difference, "
        "each of the exposed against the unexposed."
    )
    yield _(
        "Confidence intervals were calculated by the log method for the ratios and by the hybrid "
        "score method of Newcombe (1998) for the risk difference."
    )
    yield from sentences.zero_cells((r.odds_ratio, r.relative_risk), phrase)


def results(r: OddsResult, phrase: Phrases) -> Iterator[str]:
    _, count = phrase.gettext, phrase.formats.count
    events = _(
        "The event occurred in %(events)s of %(size)s exposed people (%(risk)s) and in "
        "%(control_events)s of %(control_size)s unexposed people (%(control_risk)s; %(p)s).",
        events=count(r.exposed.events),
        size=count(r.exposed.size),
        risk=phrase.value(r.exposed_risk, "percent"),
        control_events=count(r.control.events),
        control_size=count(r.control.size),
        control_risk=phrase.value(r.control_risk, "percent"),
        p=phrase.formats.p_statement(r.fisher_p),
    )
    yield phrase.cite(events, table="groups")
    effects = _(
        "The odds ratio was %(odds)s, the relative risk %(ratio)s and the risk difference "
        "%(difference)s.",
        odds=phrase.estimate(r.odds_ratio, r.confidence, "ratio"),
        ratio=phrase.estimate(r.relative_risk, r.confidence, "ratio"),
        difference=phrase.estimate(r.risk_difference, r.confidence, "points"),
    )
    yield phrase.cite(effects, table="measures", figure="intervals")


def cautions(r: OddsResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield _("The estimates are not adjusted for confounding.")
    yield _(
        "Risks, their ratio and their difference hold only if the participants were not selected "
        "by outcome; in a case-control study, only the odds ratio can be interpreted."
    )
    cells = (r.exposed.events, r.exposed.non_events, r.control.events, r.control.non_events)
    if min(cells) < SMALL_CELL:
        yield _(
            "At least one cell of the table held fewer than five people, so the estimates are "
            "imprecise."
        )
