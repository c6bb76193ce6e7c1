"""The paragraphs for a manuscript."""

from collections.abc import Iterator

from roccalc.analysis.multiclass_auc import MulticlassResult
from roccalc.calculators.shared import sentences
from roccalc.report.phrases import Phrases
from roccalc.stats.estimate import Estimate


def methods(r: MulticlassResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield from sentences.outcome(r.subject, phrase)
    yield _(
        "For each class, the discrimination of its score against all other classes was assessed "
        "by receiver operating characteristic (ROC) analysis and summarised by the area under "
        "the curve (AUC)."
    )
    for auc in {
        each.auc.method: each.auc for each in r.classes if each.auc.low is not None
    }.values():
        yield _area_interval(r, auc, phrase)
    yield _(
        "The areas were averaged with equal weights (macro average), with weights proportional "
        "to class size, and over all pairs of classes by the method of Hand and Till (2001)."
    )
    yield _("The intervals of the means pool those of the classes by their DeLong covariances.")


def results(r: MulticlassResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield sentences.many_classes({each.name: each.cases for each in r.classes}, phrase)
    yield from sentences.excluded(r.dropped, phrase)
    means = _(
        "The macro-averaged AUC was %(macro)s, the weighted average %(weighted)s and the measure "
        "of Hand and Till %(value)s.",
        macro=phrase.estimate(r.macro, r.confidence),
        weighted=phrase.estimate(r.weighted, r.confidence),
        value=phrase.estimate(r.hand_till, r.confidence),
    )
    yield phrase.cite(means, table="summary")
    lowest, *_others, highest = sorted(r.classes, key=lambda each: each.auc.figures[0])
    if lowest.auc.value == highest.auc.value:
        spread = _("The AUC was %(auc)s for every class.", auc=phrase.value(lowest.auc))
    else:
        spread = _(
            "The AUC of individual classes ranged from %(lowest)s for %(first)s to %(highest)s "
            "for %(last)s.",
            lowest=phrase.estimate(lowest.auc, r.confidence),
            first=phrase.quoted(lowest.name),
            highest=phrase.estimate(highest.auc, r.confidence),
            last=phrase.quoted(highest.name),
        )
    yield phrase.cite(spread, table="classes", figure="roc")


def cautions(r: MulticlassResult, phrase: Phrases) -> Iterator[str]:
    yield phrase.gettext(
        "The AUC of one class against the rest depends on the mix of the other classes, and may "
        "differ in a population with another mix."
    )
    yield from sentences.small_class(min(each.cases for each in r.classes), phrase)
    yield from sentences.complete_cases(r.dropped, phrase)


def _area_interval(r: MulticlassResult, auc: Estimate, phrase: Phrases) -> str:
    """The automatic choice may differ from class to class."""
    sentence = sentences.area_interval(auc, phrase)
    own = [phrase.quoted(each.name) for each in r.classes if each.auc.method == auc.method]
    if len(own) == len(r.classes):
        return sentence
    return f"{sentence.removesuffix('.')} ({phrase.listed(own)})."
