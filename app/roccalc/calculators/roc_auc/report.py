"""The ROC analysis in tables."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from roccalc.analysis.roc_auc import RocResult
from roccalc.calculators.roc_auc import charts, paragraphs
from roccalc.calculators.shared import paper_tables, sentences, tables
from roccalc.report.chart import Chart
from roccalc.report.description import Description, View, captioned
from roccalc.report.languages import N_
from roccalc.report.manuscript import about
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
    rows += _further_areas(r, phrase)
    rows += _resampled(r, phrase)
    rows += [
        Measure(_("Standard error of the AUC"), area.se, method=phrase.method(area))
        for area in (r.delong, r.hanley_mcneil)
        if area.se is not None
    ]
    rows += tables.new_case_rows(r.in_new_cases, phrase)
    return tables.measures_table(rows, r.confidence, list(_summary_notes(r, phrase)))


def _further_areas(r: RocResult, phrase: Phrases) -> list[Measure]:
    if not (part := r.partial_auc):
        return []
    _ = phrase.gettext
    return [
        Measure(_partial_name(part.max_fpr, phrase), part.raw),
        Measure(_("Partial AUC, McClish’s scale"), part.mcclish),
        Measure(_("Mean sensitivity in that range"), part.mean_sensitivity, "percent"),
    ]


def _resampled(r: RocResult, phrase: Phrases) -> list[Measure]:
    if not (resampled := r.bootstrap):
        return []
    _ = phrase.gettext
    rows = [
        Measure("AUC", resampled.auc),
        Measure(_("Average precision"), resampled.average_precision),
        tables.threshold_row(_("Best threshold"), resampled.best_threshold, r.sweep),
    ]
    if r.partial_auc and resampled.partial_auc:
        rows.append(Measure(_partial_name(r.partial_auc.max_fpr, phrase), resampled.partial_auc))
    return rows


def _partial_name(max_fpr: float, phrase: Phrases) -> str:
    rate = phrase.formats.level(max_fpr)
    return phrase.gettext("Partial AUC, false positive rate up to %(rate)s", rate=rate)


def _accuracy_table(r: RocResult, phrase: Phrases) -> Table:
    """A paper has one interval for the AUC, and the cut-off in the same table."""
    _, at, unit = phrase.gettext, r.reported, r.subject.unit()
    name = f"{_('Cut-off')} ({SIGNS[r.sweep.direction]}){f', {unit}' if unit else ''}"
    cut_off = Measure(name, at.threshold, text=phrase.cut_off(at.threshold, r.sweep))
    rows = [
        Measure("AUC", r.auc),
        *([Measure("AUC", r.bootstrap.auc)] if r.bootstrap else []),
        Measure(_("p-value"), r.p_value, "p_value", _(RANK_TESTS[r.p_method])),
        *_further_areas(r, phrase),
        replace(cut_off, method=_("Youden’s index") if r.is_reported_best else ""),
        *paper_tables.accuracy_rows(at, phrase),
    ]
    notes = [paper_tables.prevalence_note(at, phrase)]
    if r.is_reported_best and r.in_new_cases:
        rows += tables.new_case_rows(r.in_new_cases, phrase)
        notes.append(sentences.out_of_bag(phrase, r.in_new_cases))
    return tables.measures_table(rows, r.confidence, notes)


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
        yield sentences.out_of_bag(phrase, r.in_new_cases)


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


def _cut_off(r: RocResult, phrase: Phrases) -> str:
    return sentences.cut_off(r.at_threshold.threshold, r.subject.unit(), phrase, r.sweep)


def _curve_for_paper(r: RocResult, phrase: Phrases) -> Chart:
    """In the paragraphs' words."""
    chart, label = charts.curve(r, phrase), f"{phrase.gettext('Cut-off')} {_cut_off(r, phrase)}"
    return replace(chart, markers=[replace(marker, label=label) for marker in chart.markers])


def _curve_caption(r: RocResult, phrase: Phrases) -> str:
    _ = phrase.gettext
    mark = _("The circle marks the cut-off %(threshold)s.", threshold=_cut_off(r, phrase))
    return f"{about(_('ROC curve'), r.subject, phrase)}. {mark}"


def _distributions_caption(r: RocResult, phrase: Phrases) -> str:
    _ = phrase.gettext
    mark = _("The vertical line marks the cut-off %(threshold)s.", threshold=_cut_off(r, phrase))
    title = _("Distribution of the values in each class")
    return f"{about(title, r.subject, phrase)}. {mark}"


DESCRIPTION: Description[RocResult] = Description(
    result_type=RocResult,
    headline=lambda r, phrase: phrase.headline("AUC", r.auc, r.confidence),
    methods=paragraphs.methods,
    results=paragraphs.results,
    cautions=paragraphs.cautions,
    has_tests=lambda r: True,
    for_paper=lambda r: replace(r, at_threshold=r.reported),
    charts={
        "roc": View(
            N_("ROC curve"), charts.curve, caption=_curve_caption, paper_form=_curve_for_paper
        ),
        "distributions": View(
            N_("Scores in each class"), charts.distributions, caption=_distributions_caption
        ),
    },
    tables={
        "summary": View(N_("AUC and related measures"), _summary_table, paper_form=_accuracy_table),
        "matrix": View(
            N_("Confusion matrix"),
            lambda r, p: tables.matrix_table(r.at_threshold, p),
            caption=captioned(N_("Test results against the true classes")),
            paper_form=lambda r, p: paper_tables.cross_table(
                r.at_threshold, r.subject, p, _cut_off(r, p)
            ),
        ),
        "measures": View(N_("Measures at the threshold"), _measures_table, in_paper=False),
        "best": View(N_("Best thresholds"), _best_table, in_paper=False),
        "points": View(N_("ROC points"), _points_table, in_paper=False),
        "band": View(N_("Confidence band"), _band_table, lambda r: r.bootstrap, in_paper=False),
    },
    readout=charts.readout,
)
