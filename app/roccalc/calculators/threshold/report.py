"""The chosen threshold in tables."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from roccalc.analysis.operating_points import OperatingPoint, Reweighted
from roccalc.analysis.threshold import OtherPrevalence, ThresholdResult
from roccalc.calculators.shared import paper_tables, sentences, tables
from roccalc.calculators.threshold import charts, paragraphs
from roccalc.calculators.threshold.words import ALTERNATIVES, RULES
from roccalc.report.description import Description, View, captioned
from roccalc.report.languages import N_
from roccalc.report.names import CELLS, SHORT_MEASURES
from roccalc.report.phrases import SIGNS, Headline, Phrases
from roccalc.report.table import Figures, LongTable, Measure, Table, Texts
from roccalc.stats.confusion import Measures
from roccalc.stats.sweep import Integers


def _headline(r: ThresholdResult, phrase: Phrases) -> Headline:
    """With a target for one rate, the question was what the other one comes to."""
    _ = phrase.gettext
    if r.target is None:
        threshold = phrase.threshold(r.chosen.threshold, *r.curves)
        return Headline(_("Chosen threshold"), threshold, _(RULES[r.rule]))
    target = phrase.formats.level(r.target)
    if r.rule == "precision":
        name = _("Sensitivity at a PPV of %(target)s", target=target)
        return phrase.headline(name, r.chosen.sensitivity, r.confidence, "percent")
    if r.rule == "specificity":
        name = _("Sensitivity at a specificity of %(target)s", target=target)
        return phrase.headline(name, r.chosen.sensitivity, r.confidence, "percent")
    name = _("Specificity at a sensitivity of %(target)s", target=target)
    return phrase.headline(name, r.chosen.specificity, r.confidence, "percent")


def _thresholds(
    r: ThresholdResult, phrase: Phrases, heading: str, values: list[float | None]
) -> Figures:
    return Figures(heading, values, lambda value: phrase.threshold(value, *r.curves))


def _comparison_table(r: ThresholdResult, phrase: Phrases) -> Table:
    _ = phrase.gettext
    shown = {_(name): point for key, name in ALTERNATIVES.items() if (point := getattr(r, key))}
    points = list(shown.values())
    return Table(
        [
            Texts(_("Choice"), list(shown)),
            _thresholds(r, phrase, _("Threshold"), [point.threshold for point in points]),
            *tables.count_columns(points, phrase),
            *(
                tables.value_column(points, k, phrase)
                for k in ("sensitivity", "specificity", "precision")
            ),
            Figures(_("Total cost"), [point.cost for point in points], "amount"),
        ],
        notes=list(_comparison_notes(r, phrase)),
        chosen_row=0,
        parts=[[1, 9, 6, 7, 8, 2, 3, 4, 5]],
    )


def _comparison_notes(r: ThresholdResult, phrase: Phrases) -> Iterator[str]:
    _, formats = phrase.gettext, phrase.formats
    if missed := [*paragraphs.missed_constraint(r, phrase)]:
        yield from missed
    elif r.optimism:
        is_rate = r.target is not None
        gap = (
            phrase.with_unit(formats.points(r.optimism), "points")
            if is_rate
            else formats.amount(r.optimism)
        )
        yield _(
            "Choosing on the main data itself would have looked better by %(optimism)s, in the "
            "rule’s own measure. That gap is optimism: new cases would not have shown it.",
            optimism=gap,
        )
    if not r.has_prices:
        yield _("Each error costs 1, so the total cost is the number of errors.")
    yield _(
        "The positive predictive value (PPV, precision) assumes this sample’s prevalence "
        "of %(prevalence)s.",
        prevalence=phrase.measure(r.chosen, "prevalence"),
    )


def _prevalence_table(r: ThresholdResult, phrase: Phrases) -> Table:
    _, formats, other = phrase.gettext, phrase.formats, r.at_prevalence
    assert other
    at = formats.level(other.prevalence)
    own = r.chosen.positives / r.chosen.total
    reweighted = [other.unchanged, *([other.chosen] if other.chosen else [])]
    points: list[OperatingPoint | Reweighted] = [r.chosen, *reweighted]
    choices = [
        _("This sample"),
        _("At %(prevalence)s, if the threshold stays", prevalence=at),
        _("At %(prevalence)s, chosen anew", prevalence=at),
    ]
    return Table(
        [
            Texts(_("Choice"), choices[: len(points)]),
            Figures(_("Prevalence"), [own, *[other.prevalence] * len(reweighted)], "percent"),
            _thresholds(r, phrase, _("Threshold"), [point.threshold for point in points]),
            Figures(_(SHORT_MEASURES["precision"]), [p.precision.value for p in points], "percent"),
            Figures(_("Total cost"), [point.cost for point in points], "amount"),
            Figures(
                _("Average precision"),
                [r.average_precision, *[other.average_precision] * len(reweighted)],
            ),
            Figures("AUC", [r.auc.value] * len(points)),
        ],
        notes=[
            _(
                "The classes are reweighted, for the same number of cases. The AUC stays put, "
                "as it depends on the rates within each class alone."
            ),
            *_expected_anew(other, phrase),
        ],
    )


def _expected_anew(other: OtherPrevalence, phrase: Phrases) -> Iterator[str]:
    if not other.chosen:
        yield phrase.gettext("At this prevalence, no threshold meets the rule.")
    if expected := other.in_new_cases:
        yield phrase.gettext(
            "Chosen anew, the threshold can be expected to have %(sensitivity)s sensitivity and "
            "%(specificity)s specificity in new cases.",
            sensitivity=phrase.formats.percent(expected.sensitivity),
            specificity=phrase.formats.percent(expected.specificity),
        )


def _measures_table(
    r: ThresholdResult,
    phrase: Phrases,
    rows_of: Callable[[Measures, Phrases], list[Measure]] = tables.every_measure,
) -> Table:
    _ = phrase.gettext
    rows = [*rows_of(r.chosen, phrase), *tables.new_case_rows(r.in_new_cases, phrase)]
    for name, interval in ((_("Total cost"), r.cost_interval), (_("Saving"), r.saving_interval)):
        if interval:
            rows.append(Measure(name, interval, "ratio"))
    rows += [Measure("AUC", r.auc), Measure(_("Average precision"), r.average_precision_interval)]
    notes = [*paragraphs.interval_at_target(r, phrase)]
    if r.in_new_cases:
        notes.append(sentences.out_of_bag(phrase, r.in_new_cases))
    return tables.measures_table(rows, r.confidence, notes)


def _sweep_table(r: ThresholdResult, phrase: Phrases) -> LongTable:
    _, direction = phrase.gettext, r.curves[0].direction
    candidates = r.candidates.ascending(direction)

    def take(rows: Integers | slice) -> Table:
        c = candidates.take(rows).columns(r.costs)
        heading = f"{_('Threshold')} ({SIGNS[direction]})"
        return Table(
            [
                Figures(heading, c["threshold"], lambda value: phrase.threshold(value, *r.curves)),
                Figures(_("Predicted positive"), c["flagged"], "count"),
                *(Figures(_(name), c[cell], "count") for cell, name in CELLS.items()),
                Figures(_("False positive rate"), c["fpr"], "percent"),
                Figures(_("Sensitivity"), c["sensitivity"], "percent"),
                Figures(_(SHORT_MEASURES["precision"]), c["precision"], "percent"),
                Figures(_("Total cost"), c["cost"], "amount"),
            ],
            parts=[[9, 7, 6, 8, 1, 2, 3, 4, 5]],
        )

    chosen = next(iter(np.flatnonzero(candidates.thresholds == r.chosen.threshold).tolist()), None)
    return LongTable(r.sweep_total, take, most_shown=21, chosen_row=chosen)


DESCRIPTION: Description[ThresholdResult] = Description(
    result_type=ThresholdResult,
    headline=_headline,
    methods=paragraphs.methods,
    results=paragraphs.results,
    cautions=paragraphs.cautions,
    charts={
        "cost": View(N_("Cost curve"), charts.cost, in_paper=lambda r: r.has_prices),
        "roc": View(N_("ROC curve"), charts.curve),
        "precision-recall": View(
            N_("Precision–recall curve"),
            charts.precision_recall,
            in_paper=lambda r: r.rule in ("precision", "capacity", "f1") or r.at_prevalence,
        ),
    },
    tables={
        "comparison": View(
            N_("The choice against its alternatives"),
            _comparison_table,
            in_paper=lambda r: r.has_prices or r.is_threshold_given,
        ),
        "prevalence": View(
            N_("At another prevalence"), _prevalence_table, lambda r: r.at_prevalence
        ),
        "matrix": View(
            N_("Confusion matrix"),
            lambda r, p: tables.matrix_table(r.chosen, p),
            caption=captioned(N_("Test results against the true classes")),
            paper_form=lambda r, p: paper_tables.cross_table(
                r.chosen, r.subject, p, paragraphs.cut_off(r.chosen.threshold, r, p)
            ),
        ),
        "measures": View(
            N_("Measures at the threshold"),
            _measures_table,
            paper_form=partial(_measures_table, rows_of=paper_tables.accuracy_rows),
        ),
        "sweep": View(N_("Every threshold"), _sweep_table, in_paper=False),
    },
    readout=charts.readout,
)
