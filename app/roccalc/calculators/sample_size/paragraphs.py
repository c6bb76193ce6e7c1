"""The paragraphs for a study protocol."""

from collections.abc import Iterator

from roccalc.analysis.sample_size import ForAccuracy, ForAuc, ForComparison, SampleSizeResult
from roccalc.report.languages import N_
from roccalc.report.phrases import Phrases

FOR_RATE = {
    "sensitivity": N_(
        "An expected sensitivity of %(rate)s requires %(cases)s positive observations, and so "
        "%(total)s in all."
    ),
    "specificity": N_(
        "An expected specificity of %(rate)s requires %(cases)s negative observations, and so "
        "%(total)s in all."
    ),
}


def methods(r: SampleSizeResult, phrase: Phrases) -> Iterator[str]:
    _, formats = phrase.gettext, phrase.formats
    if isinstance(r, ForAccuracy):
        yield _(
            "The sample size was calculated by the formula of Buderer (1996), for intervals of "
            "total width %(width)s at a prevalence of %(prevalence)s.",
            width=phrase.with_unit(formats.tick(100 * r.width), "points"),
            prevalence=formats.level(r.prevalence),
        )
        yield _("The confidence level was %(level)s.", level=formats.level(r.confidence))
        return
    if isinstance(r, ForComparison):
        yield _(
            "The sample size was calculated for the paired test of DeLong et al. (1988) of the "
            "area under the curve (AUC), assuming normal scores with equal variances and a "
            "correlation of %(correlation)s within each class.",
            correlation=formats.exact(r.correlation),
        )
    else:
        yield _(
            "The sample size was calculated from the binormal variance of the area under the "
            "curve (AUC) given by Obuchowski et al. (2004)."
        )
    yield _(
        "The test was two-sided, with α = %(alpha)s, a power of %(power)s, and negative and "
        "positive observations in the ratio %(ratio)s:1.",
        power=formats.level(r.power),
        alpha=formats.exact(r.alpha),
        ratio=formats.score(r.ratio),
    )
    if isinstance(r, ForAuc) and r.for_width:
        yield _("The width of the interval was planned by the method of Hanley and McNeil (1982).")


def results(r: SampleSizeResult, phrase: Phrases) -> Iterator[str]:
    _, formats = phrase.gettext, phrase.formats
    if isinstance(r, ForAccuracy):
        for name, aim in r.aims.items():
            sizes = {"cases": formats.count(aim.cases), "total": formats.count(aim.total)}
            yield _(FOR_RATE[name], rate=formats.level(aim.rate), **sizes)
        total = _("The study needs %(total)s observations.", total=formats.count(r.total))
        yield phrase.cite(total, table="cases", figure="width")
        return
    needed = _(
        "To distinguish an AUC of %(auc)s from %(other)s, %(positives)s positive and "
        "%(negatives)s negative observations are needed.",
        auc=formats.exact(r.auc),
        other=formats.exact(r.second_auc if isinstance(r, ForComparison) else 0.5),
        positives=formats.count(r.positives),
        negatives=formats.count(r.negatives),
    )
    yield phrase.cite(needed, table="cases", figure="power")
    if isinstance(r, ForAuc) and r.for_width and r.width:
        yield _(
            "A %(interval)s of total width %(width)s needs %(positives)s positive and "
            "%(negatives)s negative observations.",
            interval=phrase.ci(r.confidence),
            width=formats.exact(r.width),
            positives=formats.count(r.for_width.positives),
            negatives=formats.count(r.for_width.negatives),
        )


def cautions(r: SampleSizeResult, phrase: Phrases) -> Iterator[str]:
    yield phrase.gettext(
        "These numbers rest on the expected values and on a large-sample approximation, and make "
        "no allowance for missing or indeterminate results."
    )
