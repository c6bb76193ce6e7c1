"""Tables, and parts of tables, that several calculators have."""

from collections.abc import Sequence

from roccalc.calculators.shared import sentences
from roccalc.report.names import CELLS, IN_NEW_CASES, MEASURE_STYLES, MEASURES, SHORT_MEASURES
from roccalc.report.phrases import Phrases
from roccalc.report.table import Estimates, Figures, Measure, Table, Texts, shades
from roccalc.report.table import Measures as MeasureRows
from roccalc.stats.confusion import Matrix, Measures
from roccalc.stats.estimate import Estimate
from roccalc.stats.new_cases import InNewCases
from roccalc.stats.sweep import Sweep
from roccalc.stats.thresholds import shortest_threshold


def measures_table(
    rows: Sequence[Measure],
    confidence: float,
    notes: Sequence[str] = (),
    *,
    is_note_first: bool = False,
) -> Table:
    return Table([MeasureRows(rows, confidence, is_note_first)], notes)


def every_measure(m: Measures, phrase: Phrases) -> list[Measure]:
    return [
        Measure(phrase.gettext(name), getattr(m, key), MEASURE_STYLES[key])
        for key, name in MEASURES.items()
    ]


def new_case_rows(expected: InNewCases | None, phrase: Phrases) -> list[Measure]:
    if not expected:
        return []
    _ = phrase.gettext
    return [
        Measure(_(name), value, "ratio" if key == "cost" else "percent", _("Out-of-bag bootstrap"))
        for key, name in IN_NEW_CASES.items()
        if (value := getattr(expected, key)) is not None
    ]


def threshold_row(name: str, threshold: Estimate, *sweeps: Sweep) -> Measure:
    value, low, high = (
        None if each is None else shortest_threshold(each, sweeps)
        for each in (threshold.value, threshold.low, threshold.high)
    )
    return Measure(name, threshold, "exact", shown_as=Estimate(value, low, high))


def matrix_table(m: Measures, phrase: Phrases) -> Table:
    _, sizes = phrase.gettext, [m.positives, m.negatives]
    prevalence = _(
        "The predictive values assume this sample’s prevalence of %(prevalence)s.",
        prevalence=phrase.measure(m, "prevalence"),
    )
    return Table(
        [
            Texts(_("True class"), [_("Actually positive"), _("Actually negative")]),
            Figures(
                _("Predicted positive"), [m.tp, m.fp], "count", shades=shades([m.tp, m.fp], sizes)
            ),
            Figures(
                _("Predicted negative"), [m.fn, m.tn], "count", shades=shades([m.fn, m.tn], sizes)
            ),
        ],
        notes=[prevalence, *sentences.perfect_by_chance(m, phrase)],
    )


def count_columns(rows: Sequence[Matrix], phrase: Phrases) -> list[Figures]:
    return [
        Figures(phrase.gettext(name), [getattr(row, cell) for row in rows], "count")
        for cell, name in CELLS.items()
    ]


def estimate_columns(
    rows: Sequence[Measures], keys: Sequence[str], confidence: float, phrase: Phrases
) -> list[Estimates]:
    return [
        Estimates(
            phrase.gettext(SHORT_MEASURES[key]),
            [getattr(row, key) for row in rows],
            confidence,
            MEASURE_STYLES[key],
        )
        for key in keys
    ]


def value_column(rows: Sequence[Measures], key: str, phrase: Phrases) -> Figures:
    values = [getattr(row, key).value for row in rows]
    return Figures(phrase.gettext(SHORT_MEASURES[key]), values, MEASURE_STYLES[key])
