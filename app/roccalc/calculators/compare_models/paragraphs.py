"""The paragraphs for a manuscript."""

from collections.abc import Iterator

from roccalc.analysis.compare_models import ModelsResult
from roccalc.calculators.shared import sentences
from roccalc.report.names import MEASURE_STYLES, SHORT_MEASURES
from roccalc.report.phrases import Phrases


def methods(r: ModelsResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield _(
        "From their confusion matrices, the models were ranked by accuracy, positive predictive "
        "value (PPV), sensitivity, F1 score and the Matthews correlation coefficient (MCC)."
    )
    yield _(
        "Tied models shared the better rank. For each two measures, the pairs of models that they "
        "ordered differently were counted."
    )


def results(r: ModelsResult, phrase: Phrases) -> Iterator[str]:
    _, count = phrase.gettext, phrase.formats.count
    totals = sorted({model.total for model in r.models})
    yield _(
        "The comparison included %(count)s models, each evaluated on %(total)s observations.",
        count=len(r.models),
        total=phrase.span(count(totals[0]), count(totals[-1])) if totals[1:] else count(totals[0]),
    )
    leaders = _(
        "The following models ranked first: %(leaders)s.", leaders="; ".join(_leaders(r, phrase))
    )
    yield phrase.cite(leaders, table="models", figure="ranks")
    swaps = _(
        "Two measures (%(first)s, %(second)s) ordered %(swaps)s of %(pairs)s pairs of models "
        "differently.",
        first=_name(r.first_measure, phrase),
        second=_name(r.second_measure, phrase),
        swaps=count(r.swaps[r.first_measure][r.second_measure]),
        pairs=count(r.model_pairs),
    )
    yield phrase.cite(swaps, table="swaps")


def cautions(r: ModelsResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield _(
        "The ranks are descriptive: the differences between the models were not tested, and small "
        "ones may be due to chance."
    )
    if any(notice.code == "different_totals" for notice in r.notices):
        yield _(
            "The models were evaluated on different numbers of positive or negative cases, which "
            "limits their comparability."
        )


def _leaders(r: ModelsResult, phrase: Phrases) -> Iterator[str]:
    """Each model once, with all the measures by which it is first. Many tied ones are counted."""
    measures: dict[str, list[str]] = {}
    for key, names in r.leaders.items():
        if not names:
            continue
        first = next(model for model in r.models if model.name == names[0])
        who = phrase.listed(map(phrase.quoted, names))
        if len(names) > sentences.MOST_NAMED:
            who = phrase.gettext("%(count)s tied models", count=len(names))
        value = phrase.value(getattr(first, key), MEASURE_STYLES[key])
        measures.setdefault(who, []).append(f"{_name(key, phrase)}\u00a0=\u00a0{value}")
    return (f"{who} ({'; '.join(each)})" for who, each in measures.items())


def _name(measure: str, phrase: Phrases) -> str:
    return phrase.gettext(SHORT_MEASURES[measure]).partition(" (")[0]
