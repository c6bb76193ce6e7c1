"""The paragraphs for a manuscript."""

from collections.abc import Iterator

from roccalc.analysis.multiclass_auc import MulticlassResult
from roccalc.calculators.shared import sentences
from roccalc.report.phrases import Phrases


def methods(r: MulticlassResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield from sentences.outcome(r.subject, phrase)
    yield _("The area under the ROC curve (AUC) was calculated for each class against the rest.")
    yield _("The intervals of the means pool those of the classes by their DeLong covariances.")


def results(r: MulticlassResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield sentences.many_classes(r.total, len(r.classes), phrase)
    yield from sentences.excluded(r.dropped, phrase)
    yield from (sentences.named_area(c.name, c.auc, r.confidence, phrase) for c in r.classes)
    yield _(
        "The macro average was %(macro)s, the weighted average %(weighted)s, and the measure of "
        "Hand and Till (2001) %(value)s.",
        macro=phrase.estimate(r.macro, r.confidence),
        weighted=phrase.estimate(r.weighted, r.confidence),
        value=phrase.estimate(r.hand_till, r.confidence),
    )
