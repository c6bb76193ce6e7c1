"""The paragraphs for a manuscript."""

from collections.abc import Iterator

from roccalc.analysis.compare_models import ModelsResult
from roccalc.report.names import SHORT_MEASURES
from roccalc.report.phrases import Phrases


def methods(r: ModelsResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield _(
        "%(count)s models were ranked by accuracy, positive predictive value (PPV, "
        "precision), sensitivity, F1 score and the Matthews correlation coefficient "
        "(MCC).",
        count=len(r.models),
    )


def results(r: ModelsResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    leaders = (
        f"{_(SHORT_MEASURES[k])}: {', '.join(each)}" for k, each in r.leaders.items() if each
    )
    yield _("The following models ranked first: %(leaders)s.", leaders="; ".join(leaders))
    yield _(
        "Two of the measures (%(first)s, %(second)s) were compared: the number of model pairs "
        "that they ordered differently was %(swaps)s of %(pairs)s. The differences were not "
        "tested for significance.",
        first=_(SHORT_MEASURES[r.first_measure]),
        second=_(SHORT_MEASURES[r.second_measure]),
        swaps=r.swaps[r.first_measure][r.second_measure],
        pairs=r.model_pairs,
    )
