"""The paragraphs for a manuscript."""

from collections.abc import Iterator

from roccalc.analysis.sample_size import SampleSizeResult
from roccalc.report.phrases import Phrases


def methods(r: SampleSizeResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield _(
        "The sample size was calculated from the binormal variance of the area under the ROC "
        "curve (AUC) given by Obuchowski et al. (2004)."
    )


def results(r: SampleSizeResult, phrase: Phrases) -> Iterator[str]:
    _, formats = phrase.gettext, phrase.formats
    yield _(
        "To distinguish an AUC of %(auc)s from %(half)s with %(power)s power in a two-sided test "
        "at α = %(alpha)s, with negative and positive observations in the ratio %(ratio)s:1, "
        "%(positives)s positive and %(negatives)s negative observations are needed.",
        auc=formats.exact(r.auc),
        half=formats.exact(0.5),
        power=formats.level(r.power),
        alpha=formats.exact(r.alpha),
        ratio=formats.score(r.ratio),
        positives=formats.count(r.positives),
        negatives=formats.count(r.negatives),
    )
    if r.for_width and r.width:
        yield _(
            "A %(interval)s of total width %(width)s by the method of Hanley and McNeil (1982) "
            "needs %(positives)s positive and %(negatives)s negative observations.",
            interval=phrase.ci(r.confidence),
            width=formats.exact(r.width),
            positives=formats.count(r.for_width.positives),
            negatives=formats.count(r.for_width.negatives),
        )
