"""Phrases that this calculator's charts, tables and paragraphs share."""

from roccalc.analysis.gini_lift import GiniResult
from roccalc.report.phrases import Phrases
from roccalc.stats.stability import LARGE_SHIFT, MODERATE_SHIFT


def band_names(r: GiniResult, phrase: Phrases) -> list[str]:
    """Of the derivation data's grades or bands: a name, a score, or a range of scores."""
    assert r.stability
    score, sweep = phrase.formats.score, r.stability.sweep
    names = {**sweep.words, **{g.first_score: g.name for g in r.grades or () if g.name}}
    return [
        names.get(band.first_score) or score(band.first_score)
        if band.first_score == band.last_score
        else phrase.span(score(band.first_score), score(band.last_score), has_minus=True)
        for band in r.stability.bands
    ]


def rule_of_thumb(phrase: Phrases) -> str:
    return phrase.gettext(
        "By a common rule of thumb, which is not a statistical test, a PSI below %(moderate)s "
        "means little shift, one up to %(large)s a moderate shift, and a higher one a large shift.",
        moderate=phrase.formats.exact(MODERATE_SHIFT),
        large=phrase.formats.exact(LARGE_SHIFT),
    )
