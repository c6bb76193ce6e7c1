"""The two tables of a paper, and the comparison with a reference. Each marker is a row."""

import math
from collections.abc import Iterator

from roccalc.analysis.markers import Marker, MarkersResult
from roccalc.calculators.shared import sentences, tables
from roccalc.data.names import is_plain_number
from roccalc.report.formats import Style
from roccalc.report.names import IN_NEW_CASES
from roccalc.report.phrases import SIGNS, Phrases
from roccalc.report.table import Column, Estimates, Figures, Table, Texts
from roccalc.stats.summary import Summary

AT_CUT_OFF = ("sensitivity", "specificity", "precision", "npv", "lr_positive", "lr_negative")


def groups(r: MarkersResult, phrase: Phrases) -> Table:
    _ = phrase.gettext
    columns: list[Column] = [
        _names(r.markers, phrase),
        *_of_class(r.markers, "positives", _class_name(r.cases.positive, r), phrase),
        *_of_class(r.markers, "negatives", _class_name(r.cases.negative, r), phrase),
        Figures(_("p-value"), [m.p_value for m in r.markers], "p_value"),
    ]
    notes = [
        _(
            "Q1 and Q3 are the lower and upper quartiles. The p-values are of two-sided "
            "Mann–Whitney tests."
        )
    ]
    if any(None in (m.summary.positives.mean, m.summary.negatives.mean) for m in r.markers):
        notes.append(_("No mean is given for grades or for results beyond a detection limit."))
    return Table(columns, notes, parts=[[1, 2, 5, 7, 8, 11, 13]])


def accuracy(r: MarkersResult, phrase: Phrases) -> Table:
    _, markers = phrase.gettext, r.markers
    at = [m.at_threshold for m in markers]
    columns: list[Column] = [
        _names(markers, phrase),
        Figures("n", [m.cases.total for m in markers], "count"),
        Estimates("AUC", [m.auc for m in markers], r.confidence),
        Figures(_("p-value"), [m.p_value for m in markers], "p_value"),
        Figures(_("Holm-adjusted p"), [m.p_holm for m in markers], "p_value"),
        Texts(_("Direction"), [SIGNS[m.direction] for m in markers]),
        Figures(
            _("Cut-off"),
            [each.threshold for each in at],
            texts=[phrase.threshold(m.at_threshold.threshold, m.sweep) for m in markers],
        ),
        *tables.estimate_columns(at, AT_CUT_OFF, r.confidence, phrase),
        *tables.count_columns(at, phrase),
        Texts(_("Interval by"), [phrase.method(m.auc) for m in markers]),
    ]
    parts = [
        [1, 2, 3, *([4] if len(markers) > 1 else []), 6, 7, 8],
        [*range(9, 13)],
        [*range(13, 17)],
    ]
    if any(m.in_new_cases for m in markers):
        parts[2] += [len(columns), len(columns) + 1]
        for key in ("sensitivity", "specificity"):
            rates = [getattr(m.in_new_cases, key, None) for m in markers]
            texts = ["–" if rate is None else phrase.formats.percent(rate) for rate in rates]
            columns.append(Figures(_(IN_NEW_CASES[key]), rates, "percent", texts=texts))
    return Table(columns, list(_accuracy_notes(r, phrase)), parts=parts)


def reference(r: MarkersResult, phrase: Phrases) -> Table:
    _, others = phrase.gettext, [m for m in r.markers if m.against_reference]
    tests = [m.against_reference for m in others if m.against_reference]
    columns: list[Column] = [
        _names(others, phrase),
        Figures("n", [test.cases for test in tests], "count"),
        Estimates(_("Difference in AUC"), [test.difference for test in tests], r.confidence),
        Figures(_("p-value"), [test.p_value for test in tests], "p_value"),
        Figures(_("Holm-adjusted p"), [test.p_holm for test in tests], "p_value"),
    ]
    notes = [
        _(
            "Each marker’s AUC minus that of %(reference)s, by the paired DeLong test on the n "
            "observations that have both.",
            reference=phrase.quoted(r.marker(r.reference_column).title),
        ),
        _("In brackets: %(interval)s.", interval=phrase.ci(r.confidence)),
    ]
    return Table(columns, notes, parts=() if len(tests) > 1 else [[1, 2, 3]])


def _names(markers: list[Marker], phrase: Phrases) -> Texts:
    return Texts(phrase.gettext("Marker"), [marker.title for marker in markers])


def _class_name(name: str, r: MarkersResult) -> str:
    """A bare code says nothing without its outcome."""
    outcome = r.subject.outcome
    return f"{outcome}\u00a0=\u00a0{name}" if outcome and is_plain_number(name) else name


def _of_class(markers: list[Marker], side: str, name: str, phrase: Phrases) -> list[Figures]:
    """A reader sees the quartiles beside the median, and the SD beside the mean."""
    _, each = phrase.gettext, [getattr(marker.summary, side) for marker in markers]
    pairs = list(zip(markers, each, strict=True))

    def column(what: str, key: str, texts: list[str] | None = None) -> Figures:
        values = [getattr(summary, key) for summary in each]
        style: Style = "count" if key == "n" else "score"
        return Figures(f"{name}: {what}", values, style, texts=texts or ())

    return [
        column("n", "n"),
        column(_("median (Q1–Q3)"), "median", [_quartiles(m, s, phrase) for m, s in pairs]),
        column("Q1", "q1"),
        column("Q3", "q3"),
        column(_("mean (SD)"), "mean", [_mean(m, s, phrase) for m, s in pairs]),
        column(_("SD"), "sd"),
    ]


def _quartiles(marker: Marker, summary: Summary, phrase: Phrases) -> str:
    def written(value: float) -> str:
        if value in marker.sweep.words:
            return phrase.cut_off(value, marker.sweep)
        return phrase.formats.fixed(value, _places(marker))

    span = phrase.span(written(summary.q1), written(summary.q3), has_minus=summary.q1 < 0)
    return f"{written(summary.median)} ({span})"


def _mean(marker: Marker, summary: Summary, phrase: Phrases) -> str:
    mean, sd = (
        "–" if value is None else phrase.formats.fixed(value, _places(marker))
        for value in (summary.mean, summary.sd)
    )
    return mean if summary.sd is None else f"{mean} ({sd})"


def _places(marker: Marker) -> int:
    """Two digits of the spread within a class, and a decimal for anything below 100."""
    both = marker.summary.positives, marker.summary.negatives
    spreads = (s.q3 / 2 - s.q1 / 2 or (s.sd or 0) / 2 or abs(s.median) / 20 for s in both)
    half = min(filter(None, spreads), default=1)
    return 0 if half >= 50 else min(max(1 - math.floor(math.log10(2 * half)), 1), 12)


def _accuracy_notes(r: MarkersResult, phrase: Phrases) -> Iterator[str]:
    _, markers = phrase.gettext, r.markers
    methods = dict.fromkeys(phrase.method(m.auc) for m in markers if m.auc.low is not None)
    yield _(
        "In brackets: %(interval)s (AUC: %(methods)s; proportions: Wilson; ratios: log method). "
        "The p-values are of Mann–Whitney tests.",
        interval=phrase.ci(r.confidence),
        methods=", ".join(methods) or "–",
    )
    yield from sentences.zero_cells(
        sentences.likelihood_ratios(m.at_threshold for m in markers), phrase
    )
    given = [m.title for m in markers if m.threshold_source == "given"]
    if given:
        yield _("The cut-off was given for %(names)s.", names=phrase.quoted_list(given))
    if len(given) < len(markers):
        yield (
            _("Each other cut-off has the highest Youden’s index.")
            if given
            else _("Each cut-off has the highest Youden’s index.")
        )
    if tied := [m.title for m in markers if m.best_total > 1 and m.title not in given]:
        yield _(
            "Of several equally good cut-offs, the most sensitive is shown for %(names)s.",
            names=phrase.quoted_list(tied),
        )
    yield _("The predictive values hold for the prevalence among each marker’s n observations.")
    if any(m.in_new_cases for m in markers):
        yield sentences.out_of_bag(phrase, *(m.in_new_cases for m in markers))
