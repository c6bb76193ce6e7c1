"""The models' ranks in a chart and tables."""

import math
from dataclasses import replace

import numpy as np

from roccalc import limits
from roccalc.analysis.compare_models import ModelsResult
from roccalc.calculators.compare_models import paragraphs
from roccalc.calculators.shared import tables
from roccalc.report.chart import Axis, Chart, Dots, Line
from roccalc.report.description import Description, View, captioned
from roccalc.report.languages import N_
from roccalc.report.names import SHORT_MEASURES
from roccalc.report.phrases import Headline, Phrases, quote
from roccalc.report.table import Figures, LongTable, Table, Texts
from roccalc.stats.ranking import MEASURES
from roccalc.stats.sweep import Integers


def _headline(r: ModelsResult, phrase: Phrases) -> Headline:
    _ = phrase.gettext
    if r.always_first:
        names = ", ".join(map(quote, r.always_first[:3])) + (", …" if r.always_first[3:] else "")
        return Headline(_("First by every measure"), names)
    note = _("No model is first by every measure.")
    return Headline(_("Models ranked first"), phrase.formats.count(r.distinct_leaders), note)


def _names(phrase: Phrases) -> list[str]:
    return [phrase.gettext(SHORT_MEASURES[key]) for key in MEASURES]


def _rank_chart(r: ModelsResult, phrase: Phrases) -> Chart:
    """The models with the best mean rank, each as a line across the measures."""
    _, count = phrase.gettext, len(r.models)
    by_mean_rank = sorted(r.models, key=lambda m: sum(rank or count for rank in m.ranks.values()))
    drawn = {model.name for model in by_mean_rank[: limits.CURVES]}
    ranks = {m.name: list(m.ranks.values()) for m in r.models if m.name in drawn}
    lines = [
        Line([i for i, rank in enumerate(own) if rank], list(filter(None, own)), name, series)
        for series, (name, own) in enumerate(ranks.items())
    ]
    told = "; ".join(f"{n}: {', '.join(str(x or '–') for x in own)}" for n, own in ranks.items())
    places = range(1, count + 1, math.ceil(count / 12))
    # Without their bracketed synonyms, the five names fit side by side.
    labels = [name.partition(" (")[0] for name in _names(phrase)]
    return Chart(
        title=_("Rank chart"),
        description=_("Ranks by %(measures)s. %(ranks)s.", measures=", ".join(labels), ranks=told),
        x=Axis("", -0.5, len(labels) - 0.5, list(enumerate(labels)), names_categories=True),
        y=Axis(_("Rank"), count + 0.4, 0.6, [(place, str(place)) for place in places]),
        lines=lines,
        dots=[Dots(line.x, line.y, series=line.series) for line in lines],
        aspect=0.7,
        caption=(
            _(
                "Showing the %(shown)s of %(total)s models with the best mean rank.",
                shown=len(drawn),
                total=count,
            )
            if len(drawn) < count
            else ""
        ),
    )


def _models_table(r: ModelsResult, phrase: Phrases) -> Table:
    _, models = phrase.gettext, r.models
    ranks = {key: [model.ranks[key] for model in models] for key in MEASURES}
    values = [
        replace(
            tables.value_column(models, key, phrase),
            best_rows=[row for row, rank in enumerate(ranks[key]) if rank == 1],
        )
        for key in MEASURES
    ]
    return Table(
        [
            Texts(_("Model"), [model.name for model in models]),
            *tables.count_columns(models, phrase),
            *values,
            tables.value_column(models, "mean_of_precision_and_sensitivity", phrase),
            *(
                Figures(f"{_('Rank')}: {name}", ranks[key], "count")
                for key, name in zip(MEASURES, _names(phrase), strict=True)
            ),
        ],
        notes=[
            _(
                "The model ranked first by each measure is marked. Tied models share the better "
                "rank. PPV and MCC are undefined, and get no rank, where a model predicts no case "
                "positive."
            ),
            _(
                "F1 is never above the arithmetic mean. The further apart PPV and sensitivity "
                "are, the further it falls below."
            ),
        ],
        parts=[range(5, 11), range(11, 16), range(1, 5)],
    )


def _models_for_paper(r: ModelsResult, phrase: Phrases) -> Table:
    """Without the arithmetic mean, which the page has only to explain F1."""
    columns = [*_models_table(r, phrase).columns]
    del columns[10]
    note = phrase.gettext(
        "The best value of each measure is in bold. Tied models share the better rank."
    )
    return Table(columns, [note], parts=[range(5, 10), range(10, 15), range(1, 5)])


def _swapped_table(r: ModelsResult, phrase: Phrases) -> LongTable:
    _, pairs = phrase.gettext, np.array(r.swapped, dtype=object)

    def take(rows: Integers | slice) -> Table:
        return Table(
            [
                Texts(_("%(measure)s prefers", measure=_(SHORT_MEASURES[key])), names.tolist())
                for key, names in zip(
                    (r.first_measure, r.second_measure), pairs[rows].T, strict=True
                )
            ]
        )

    return LongTable(len(pairs), take, most_shown=50, is_ranked=True)


def _swaps_table(r: ModelsResult, phrase: Phrases) -> Table:
    names = _names(phrase)
    columns = [
        Figures(name, list(r.swaps[key].values()), "count")
        for key, name in zip(MEASURES, names, strict=True)
    ]
    return Table([Texts(phrase.gettext("Measure"), names), *columns])


DESCRIPTION: Description[ModelsResult] = Description(
    result_type=ModelsResult,
    headline=_headline,
    methods=paragraphs.methods,
    results=paragraphs.results,
    cautions=paragraphs.cautions,
    charts={
        "ranks": View(
            N_("Rank chart"),
            _rank_chart,
            caption=captioned(N_("Rank of each model by each measure")),
        )
    },
    tables={
        "models": View(
            N_("Values and ranks"),
            _models_table,
            caption=captioned(N_("Performance, ranks and counts of the models")),
            paper_form=_models_for_paper,
        ),
        "swaps": View(
            N_("Pairs that swap places"),
            _swaps_table,
            caption=captioned(N_("Number of pairs of models that two measures order differently")),
        ),
        "swapped": View(
            N_("Which model each measure prefers"),
            _swapped_table,
            lambda r: r.swapped,
            in_paper=False,
        ),
    },
)
