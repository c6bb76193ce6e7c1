"""The comparison of curves in a chart and tables."""

from collections.abc import Callable, Iterator

from roccalc.analysis.compare_curves import CurvesResult
from roccalc.calculators.compare_curves import paragraphs
from roccalc.calculators.shared import sentences, tables
from roccalc.calculators.shared.charts import curves_chart
from roccalc.report.chart import Chart
from roccalc.report.description import Description, View
from roccalc.report.languages import N_
from roccalc.report.names import IN_NEW_CASES
from roccalc.report.phrases import SIGNS, Headline, Phrases, quote
from roccalc.report.table import Column, Estimates, Figures, Table, Texts

AT_CUT_OFF = ("sensitivity", "specificity", "precision", "npv", "lr_positive", "lr_negative")


def _headline(r: CurvesResult, phrase: Phrases) -> Headline:
    best = next(curve for curve in r.curves if curve.name == r.winners["auc"][0])
    return phrase.headline(f"AUC: {quote(best.name)}", best.auc, r.confidence)


def _chart(r: CurvesResult, phrase: Phrases) -> Chart:
    return curves_chart(((c.name, c.sweep, c.auc) for c in r.curves), r.confidence, phrase)


def _curves_table(r: CurvesResult, phrase: Phrases) -> Table:
    _, curves = phrase.gettext, r.curves

    def best(measure: str) -> list[int]:
        winners = r.winners[measure] if len(curves) > 1 else ()
        return [row for row, curve in enumerate(curves) if curve.name in winners]

    columns: list[Column] = [
        Texts(_("Curve"), [c.name for c in curves]),
        Estimates("AUC", [c.auc for c in curves], r.confidence, best_rows=best("auc")),
        Figures(_("p-value"), [c.p_value for c in curves], "p_value"),
        Texts(_("Direction"), [SIGNS[c.direction] for c in curves]),
        Figures(
            _("Cut-off"),
            [c.threshold for c in curves],
            texts=[phrase.cut_off(c.threshold, c.sweep) for c in curves],
        ),
        *tables.estimate_columns(
            [c.at_threshold for c in curves], AT_CUT_OFF, r.confidence, phrase
        ),
        Figures(
            _("Average precision"),
            [c.average_precision for c in curves],
            best_rows=best("average_precision"),
        ),
        Figures(_("Distinct scores"), [c.distinct_scores for c in curves], "count"),
    ]
    if partial_areas := [c.partial_auc.raw for c in curves if c.partial_auc]:
        columns.append(Figures(_("Partial AUC"), partial_areas, best_rows=best("partial_auc")))
    if r.costs:
        costs = [c.lowest_cost for c in curves]
        columns.append(Figures(_("Lowest cost"), costs, "amount", best("lowest_cost")))
    columns.append(Texts(_("Interval by"), [phrase.method(c.auc) for c in curves]))
    last = len(columns) - 1
    parts = [[1, last, 2, *range(11, last)], [*range(3, 11)]]
    if any(c.in_new_cases for c in curves):
        parts.append([last + 1, last + 2])
        for key in ("sensitivity", "specificity"):
            rates = [getattr(c.in_new_cases, key, None) for c in curves]
            columns.append(Figures(_(IN_NEW_CASES[key]), rates, _rate_or_blank(phrase)))
    return Table(columns, list(_curves_notes(r, phrase)), parts=parts)


def _rate_or_blank(phrase: Phrases) -> Callable[[float | None], str]:
    return lambda rate: "" if rate is None else phrase.formats.percent(rate)


def _curves_notes(r: CurvesResult, phrase: Phrases) -> Iterator[str]:
    _, first = phrase.gettext, r.curves[0]
    yield _(
        "In brackets: %(interval)s, by Wilson’s method for proportions and the log method "
        "for ratios. The p-values are of Mann–Whitney tests. Each cut-off has the "
        "highest Youden’s index. The best values are marked.",
        interval=phrase.ci(r.confidence),
    )
    if tied := [curve.name for curve in r.curves if curve.best_total > 1]:
        yield _(
            "Of several equally good cut-offs, the most sensitive is shown for %(names)s.",
            names=phrase.quoted_list(tied),
        )
    if any(curve.in_new_cases for curve in r.curves):
        yield sentences.out_of_bag(phrase)
    if first.partial_auc:
        rate = phrase.formats.level(first.partial_auc.max_fpr)
        yield _("Partial AUC, false positive rate up to %(rate)s", rate=rate) + "."
    if r.is_paired:
        yield _(
            "The predictive values assume this sample’s prevalence of %(prevalence)s.",
            prevalence=phrase.measure(first.at_threshold, "prevalence"),
        )
    else:
        each = (f"{c.name} {phrase.measure(c.at_threshold, 'prevalence')}" for c in r.curves)
        yield _(
            "The predictive values assume each group’s own prevalence: %(groups)s.",
            groups="; ".join(each),
        )


def _pairs_table(r: CurvesResult, phrase: Phrases) -> Table:
    _, pairs = phrase.gettext, r.pairs
    columns: list[Column] = [
        Texts(_("First curve"), [pair.first for pair in pairs]),
        Texts(_("Second curve"), [pair.second for pair in pairs]),
        Estimates(_("Difference in AUC"), [pair.difference for pair in pairs], r.confidence),
        Figures(_("p-value"), [pair.p_value for pair in pairs], "p_value"),
        Figures(_("Holm-adjusted p"), [pair.p_holm for pair in pairs], "p_value"),
    ]
    notes = [
        _("Paired DeLong tests, on the same cases.")
        if r.is_paired
        else _("Independent groups: DeLong’s variances in Welch’s t-test."),
        _(
            "In brackets: %(interval)s, not adjusted for the number of tests.",
            interval=phrase.ci(r.confidence),
        )
        if len(pairs) > 1
        else _("In brackets: %(interval)s.", interval=phrase.ci(r.confidence)),
    ]
    if any(pair.p_value is None for pair in pairs):
        notes.append(
            _(
                "A test is undefined where the difference has no variance, or a class has only "
                "one case."
            )
        )
    # A single test needs no adjustment, though a file keeps its column.
    return Table(columns, notes, parts=() if len(pairs) > 1 else [[1, 2, 3]])


DESCRIPTION: Description[CurvesResult] = Description(
    result_type=CurvesResult,
    headline=_headline,
    methods=paragraphs.methods,
    results=paragraphs.results,
    cautions=paragraphs.cautions,
    has_tests=lambda r: r.pairs,
    charts={"roc": View(N_("ROC curves"), _chart)},
    tables={
        "curves": View(N_("Table for a paper"), _curves_table),
        "pairs": View(N_("Tests of the differences"), _pairs_table, lambda r: r.pairs),
    },
)
