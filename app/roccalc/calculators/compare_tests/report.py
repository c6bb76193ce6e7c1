"""Yes/no tests and their differences, in charts and tables."""

from roccalc.analysis.compare_tests import COMPARED, Pair, TestsResult
from roccalc.calculators.compare_tests import paragraphs
from roccalc.calculators.shared import sentences, tables
from roccalc.calculators.shared.charts import interval_chart
from roccalc.report.chart import Chart, round_axis
from roccalc.report.description import Description, View
from roccalc.report.languages import N_
from roccalc.report.names import SHORT_MEASURES
from roccalc.report.phrases import Headline, Phrases, quote
from roccalc.report.table import Column, Estimates, Figures, Table, Texts
from roccalc.stats.estimate import Estimate

RATES = (*COMPARED, "precision", "npv", "lr_positive", "lr_negative")
MOST_PLOTTED_PAIRS = 3


def _headline(r: TestsResult, phrase: Phrases) -> Headline:
    pair, measure = r.clearest
    name = f"{phrase.gettext(SHORT_MEASURES[measure])}: {_pair_name(r, pair)}"
    difference = getattr(pair, measure).difference
    value = phrase.with_unit(phrase.value(difference, "points"), "points")
    return Headline(name, value, phrase.bounds(difference, r.confidence, "points"))


def _pair_name(r: TestsResult, pair: Pair) -> str:
    return f"{quote(r.title(pair.first))} − {quote(r.title(pair.second))}"


def _rates_chart(r: TestsResult, phrase: Phrases) -> Chart:
    _, rows = phrase.gettext, []
    for measure in COMPARED[:2]:
        for test in r.tests:
            rate = getattr(test, measure)
            text = f"{_(SHORT_MEASURES[measure])}, {quote(test.title)}"
            rows.append((f"{text}: {phrase.value(rate, 'percent')}", _in_percent(rate)))
    axis = round_axis(f"% ({phrase.ci(r.confidence)})", 0, 100, phrase.formats)
    return interval_chart(_("Sensitivity and specificity of each test"), axis, rows)


def _differences_chart(r: TestsResult, phrase: Phrases) -> Chart:
    _, rows = phrase.gettext, []
    for pair in r.pairs:
        for measure in COMPARED:
            difference = getattr(pair, measure).difference
            text = f"{_(SHORT_MEASURES[measure])}, {_pair_name(r, pair)}"
            rows.append((f"{text}: {phrase.value(difference, 'points')}", _in_percent(difference)))
    reach = max(abs(end) for _text, each in rows for end in each.figures)
    title = _("Difference in percentage points (%(interval)s)", interval=phrase.ci(r.confidence))
    axis = round_axis(title, -reach, reach, phrase.formats)
    return interval_chart(_("Differences between the tests"), axis, rows, [0])


def _in_percent(rate: Estimate) -> Estimate:
    value, low, high = rate.figures
    return Estimate(100 * value, 100 * low, 100 * high)


def _tests_table(r: TestsResult, phrase: Phrases) -> Table:
    _ = phrase.gettext
    columns: list[Column] = [
        Texts(_("Test"), [test.title for test in r.tests]),
        *tables.estimate_columns(r.tests, RATES, r.confidence, phrase),
        *tables.count_columns(r.tests, phrase),
    ]
    notes = [
        _(
            "In brackets: %(interval)s, by Wilson’s method for proportions and the log method "
            "for ratios.",
            interval=phrase.ci(r.confidence),
        ),
        *sentences.zero_cells(sentences.likelihood_ratios(r.tests), phrase),
        _(
            "The predictive values assume this sample’s prevalence of %(prevalence)s.",
            prevalence=phrase.measure(r.tests[0], "prevalence"),
        ),
    ]
    return Table(columns, notes, parts=[[*range(1, 6)], [*range(6, 12)]])


def _differences_table(r: TestsResult, phrase: Phrases) -> Table:
    _, rows = phrase.gettext, [(pair, measure) for pair in r.pairs for measure in COMPARED]
    each = [getattr(pair, measure) for pair, measure in rows]
    columns: list[Column] = [
        Texts(_("First − second test"), [_pair_name(r, pair) for pair, _measure in rows]),
        Texts(_("Measure"), [_(SHORT_MEASURES[measure]) for _pair, measure in rows]),
        Figures(_("Only the first correct"), [d.only_first for d in each], "count"),
        Figures(_("Only the second correct"), [d.only_second for d in each], "count"),
        Estimates(_("Difference"), [d.difference for d in each], r.confidence, "points"),
        Figures(_("p-value"), [d.p_value for d in each], "p_value"),
        Figures(_("Holm-adjusted p"), [d.p_holm for d in each], "p_value"),
    ]
    notes = [
        _(
            "Differences are in percentage points. In brackets: %(interval)s by Tango’s score "
            "method. The p-values are of exact two-sided McNemar tests.",
            interval=phrase.ci(r.confidence),
        )
    ]
    if len(r.pairs) == 1:
        return Table(columns, notes, parts=[[*range(1, 6)]])
    return Table(columns, [*notes, _("Holm’s correction is over the pairs, for each measure.")])


def _agreement_table(r: TestsResult, phrase: Phrases) -> Table:
    _ = phrase.gettext
    columns: list[Column] = [
        Texts(_("First test"), [r.title(pair.first) for pair in r.pairs]),
        Texts(_("Second test"), [r.title(pair.second) for pair in r.pairs]),
        Estimates(_("Cohen’s kappa"), [pair.kappa for pair in r.pairs], r.confidence),
    ]
    notes = [
        _("Kappa measures how far two tests agree with each other, and not with the truth."),
        _("In brackets: %(interval)s.", interval=phrase.ci(r.confidence)),
    ]
    return Table(columns, notes)


DESCRIPTION: Description[TestsResult] = Description(
    result_type=TestsResult,
    headline=_headline,
    methods=paragraphs.methods,
    results=paragraphs.results,
    cautions=paragraphs.cautions,
    has_tests=lambda r: True,
    charts={
        "differences": View(
            N_("Differences between the tests"),
            _differences_chart,
            lambda r: len(r.pairs) <= MOST_PLOTTED_PAIRS,
        ),
        "rates": View(N_("Sensitivity and specificity of each test"), _rates_chart),
    },
    tables={
        "tests": View(N_("Diagnostic accuracy of each test"), _tests_table),
        "pairs": View(N_("Differences between the tests"), _differences_table),
        "agreement": View(
            N_("Agreement between the tests"), _agreement_table, in_paper=lambda r: r.pairs[1:]
        ),
    },
)
