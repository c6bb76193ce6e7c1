"""The paragraphs for a manuscript."""

from collections.abc import Iterator

from roccalc.analysis.mcc import MccResult
from roccalc.calculators.shared import sentences
from roccalc.report.phrases import Phrases


def methods(r: MccResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield from sentences.outcome(r.subject, phrase)
    yield sentences.cross_tabulation(r.subject, phrase)
    yield _(
        "Performance was summarised by the Matthews correlation coefficient (MCC), accuracy and "
        "the F1 score."
    )
    yield from sentences.interval_methods(
        phrase, (_("MCC"), r.mcc), (_("accuracy"), r.accuracy), (_("F1 score"), r.f1)
    )


def results(r: MccResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield phrase.cite(sentences.cases_used(r, r.subject, phrase), table="matrix")
    mcc = _("The MCC was %(mcc)s.", mcc=phrase.estimate(r.mcc, r.confidence))
    yield phrase.cite(mcc, figure="scale")
    others = _(
        "Accuracy was %(accuracy)s, against %(majority)s for always predicting the larger class, "
        "and the F1 score was %(f1)s.",
        accuracy=phrase.estimate(r.accuracy, r.confidence, "percent"),
        majority=phrase.formats.percent(r.majority_accuracy),
        f1=phrase.estimate(r.f1, r.confidence),
    )
    yield phrase.cite(others, table="measures")


def cautions(r: MccResult, phrase: Phrases) -> Iterator[str]:
    yield phrase.gettext(
        "The MCC, accuracy and the F1 score depend on the proportion of positive cases, and may "
        "differ in a population with another proportion."
    )
    yield from sentences.few_cases(r, phrase)
