"""The paragraphs for a manuscript."""

from collections.abc import Iterator

from roccalc.analysis.mcc import MccResult
from roccalc.calculators.shared import sentences
from roccalc.report.phrases import Phrases


def methods(r: MccResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield from sentences.outcome(r.subject, phrase)
    yield from sentences.interval_methods(
        phrase, (_("MCC"), r.mcc), (_("Accuracy"), r.accuracy), (_("F1 score"), r.f1)
    )


def results(r: MccResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield sentences.cases_used(r, r.subject, phrase)
    yield _(
        "The Matthews correlation coefficient was %(mcc)s, accuracy %(accuracy)s and the F1 "
        "score %(f1)s.",
        mcc=phrase.estimate(r.mcc, r.confidence),
        accuracy=phrase.estimate(r.accuracy, r.confidence, "percent"),
        f1=phrase.estimate(r.f1, r.confidence),
    )
