"""The ROC analysis in tables."""

from collections.abc import Iterator
from functools import partial

from roccalc.analysis.roc_auc import RocResult
from roccalc.calculators.roc_auc import charts, paragraphs
from roccalc.calculators.shared import sentences, tables
from roccalc.report.description import Description, View
from roccalc.report.languages import N_
from roccalc.report.names import CELLS, RANK_TESTS
from roccalc.report.phrases import SIGNS, Phrases
from roccalc.report.table import Estimates, Figures, LongTable, Measure, Table
from roccalc.stats import roc
from roccalc.stats.estimate import Estimate
from roccalc.stats.sweep import Integers, Sweep


def _summary_table(r: RocResult, phrase: Phrases) -> Table:
    _ = phrase.gettext
    rows = [Measure("AUC", area) for area in (r.delong, r.newcombe, r.hanley_mcneil)]
    rows += [
        Measure(_("Gini coefficient"), r.gini),
        Measure(_("p-value"), r.p_value, "p_value", _(RANK_TESTS[r.p_method])),
        Measure(_("Average precision"), r.average_precision_interval),
    ]
    partial_name = ""
    if part := r.partial_auc:
        rate = phrase.formats.level(part.max_fpr)
        partial_name = _("Partial AUC, false positive rate up to %(rate)s", rate=rate)
        rows += [
            Measure(partial_name, part.raw),
            Measure(_("Partial AUC, McClish’s scale"), part.mcclish),
            Measure(_("Mean sensitivity in that range"), part.mean_sensitivity, "percent"),
        ]
    if resampled := r.bootstrap:
        rows += [
            Measure("AUC", resampled.auc),
            Measure(_("Average precision"), resampled.average_precision),
            tables.threshold_row(_("Best threshold"), resampled.best_threshold, r.sweep),
            *([Measure(partial_name, resampled.partial_auc)] if resampled.partial_auc else []),
        ]
    rows += [
        Measure(_("Standard error of the AUC"), area.se, method=phrase.method(area))
        for area in (r.delong, r.hanley_mcneil)
        if area.se is not None
    ]
    rows += tables.new_case_rows(r.in_new_cases, phrase)
    return tables.measures_table(rows, r.confidence, list(_summary_notes(r, phrase)))


def _summary_notes(r: RocResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    if r.is_interval_automatic and r.auc.method == "newcombe":
        yield _(
            "Newcombe’s interval is shown first: with a small class or very few misranked "
            "cases, DeLong’s misses the true AUC too often."
        )
    elif r.is_interval_automatic:
        yield _(
            "DeLong’s interval is shown first: there are enough cases for it, and journals "
            "expect it."
        )
    if r.bootstrap:
        count = phrase.formats.count(r.bootstrap.replicates)
        yield _(
            "Bootstrap: percentile intervals from %(count)s stratified replicates.", count=count
        )
    if r.in_new_cases:
        yield _("The figures for new cases are those of the best threshold.")
        yield sentences.out_of_bag(phrase)


def _band_table(r: RocResult, phrase: Phrases) -> Table:
    assert r.bootstrap
    _, band = phrase.gettext, r.bootstrap.band
    rates = [Estimate(point.sensitivity, point.low, point.high) for point in band]
    return Table(
        [
            Figures(_("1 − specificity"), [point.fpr for point in band], "percent"),
            Estimates(_("Sensitivity"), rates, r.confidence, "percent"),
        ]
    )


def _measures_table(r: RocResult, phrase: Phrases) -> Table:
    at = r.at_threshold
    cut = tables.threshold_row(phrase.gettext("Threshold"), Estimate(at.threshold), r.sweep)
    expected = r.in_new_cases if r.is_reported_best and at is r.reported else None
    rows = [cut, *tables.every_measure(at, phrase), *tables.new_case_rows(expected, phrase)]
    return tables.measures_table(rows, r.confidence)


def _points(sweep: Sweep, phrase: Phrases, points: Integers | slice) -> Table:
    _, curve = phrase.gettext, roc.curve(sweep, points)
    heading = f"{_('Threshold')} ({SIGNS[sweep.direction]})"
    return Table(
        [
            Figures(heading, curve.thresholds, lambda value: phrase.threshold(value, sweep)),
            *(Figures(_(name), getattr(curve, cell), "count") for cell, name in CELLS.items()),
            Figures(_("Sensitivity"), curve.sensitivity, "percent"),
            Figures(_("Specificity"), curve.specificity, "percent"),
            Figures(_("1 − specificity"), curve.fpr, "percent"),
            Figures(_("Youden’s J"), curve.j),
        ],
        parts=[[5, 6, 7, 8, 1, 2, 3, 4]],
    )


def _points_table(r: RocResult, phrase: Phrases) -> LongTable:
    chosen = r.sweep.point_at(r.at_threshold.threshold)
    return LongTable(len(r.sweep), partial(_points, r.sweep, phrase), chosen_row=chosen)


def _best_table(r: RocResult, phrase: Phrases) -> LongTable:
    return LongTable(
        r.best_total,
        lambda rows: _points(r.sweep, phrase, r.best_points[rows]),
        most_shown=20,
        is_ranked=True,
    )


DESCRIPTION: Description[RocResult] = Description(
    result_type=RocResult,
    headline=lambda r, phrase: phrase.headline("AUC", r.auc, r.confidence),
    methods=paragraphs.methods,
    results=paragraphs.results,
    cautions=paragraphs.cautions,
    has_tests=lambda r: True,
    charts={
        "roc": View(N_("ROC curve"), charts.curve),
        "distributions": View(N_("Scores in each class"), charts.distributions),
    },
    tables={
        "summary": View(N_("AUC and related measures"), _summary_table),
        "matrix": View(N_("Confusion matrix"), lambda r, p: tables.matrix_table(r.at_threshold, p)),
        "measures": View(N_("Measures at the threshold"), _measures_table),
        "best": View(N_("Best thresholds"), _best_table, in_paper=False),
        "points": View(N_("ROC points"), _points_table, in_paper=False),
        "band": View(N_("Confidence band"), _band_table, lambda r: r.bootstrap, in_paper=False),
    },
    readout=charts.readout,
)
