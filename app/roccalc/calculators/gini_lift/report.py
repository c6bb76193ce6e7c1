"""A scorecard's discrimination and stability in tables."""

from collections.abc import Sequence

from roccalc.analysis.gini_lift import GiniResult
from roccalc.calculators.gini_lift import charts, paragraphs, wording
from roccalc.calculators.shared import tables
from roccalc.report.description import Description, View
from roccalc.report.formats import Style
from roccalc.report.languages import N_
from roccalc.report.phrases import Phrases
from roccalc.report.table import Column, Figures, Measure, Table, Texts
from roccalc.stats.bands import Band
from roccalc.stats.estimate import Estimate

BAND_COLUMNS: dict[str, tuple[str, Style]] = {
    "cases": (N_("Cases"), "count"),
    "positives": (N_("Bad cases"), "count"),
    "rate": (N_("Bad rate"), "percent"),
    "lift": (N_("Lift"), "ratio"),
    "share_of_cases": (N_("Cumulative share of cases"), "percent"),
    "share_of_positives": (N_("Cumulative share of bad cases"), "percent"),
    "share_of_negatives": (N_("Cumulative share of good cases"), "percent"),
    "cumulative_lift": (N_("Cumulative lift"), "ratio"),
}


def _summary_table(r: GiniResult, phrase: Phrases) -> Table:
    _ = phrase.gettext
    top = _("Lift in the riskiest grade") if r.is_graded else _("Lift in the riskiest band")
    rows = [
        Measure(_("Gini coefficient"), r.gini),
        Measure("AUC", r.auc),
        Measure(_("KS statistic"), r.ks.estimate),
        tables.threshold_row(_("Score at the KS maximum"), Estimate(r.ks.threshold), r.sweep),
        Measure(_("Bad rate"), r.bad_rate, "percent"),
        Measure(top, r.shown_bands[0].lift_interval, "ratio"),
    ]
    if stability := r.stability:
        rows += [
            Measure(_("Gini coefficient in the derivation data"), stability.derivation_gini),
            Measure(_("Change in Gini"), stability.gini_change),
            Measure(_("Population stability index"), stability.estimate),
        ]
    return tables.measures_table(rows, r.confidence)


def _band_columns(bands: Sequence[Band], phrase: Phrases) -> list[Figures]:
    return [
        Figures(phrase.gettext(name), [getattr(band, key) for band in bands], style)
        for key, (name, style) in BAND_COLUMNS.items()
    ]


def _bands_table(r: GiniResult, phrase: Phrases) -> Table:
    _ = phrase.gettext
    note = _(
        "The riskiest band comes first. Equal scores always stay in one band, so bands can "
        "differ in size, and there can be fewer than ten."
    )
    columns = [
        Figures(_("From score"), [band.first_score for band in r.bands], "score"),
        Figures(_("To score"), [band.last_score for band in r.bands], "score"),
        *_band_columns(r.bands, phrase),
    ]
    return Table(columns, [note])


def _grades_table(r: GiniResult, phrase: Phrases) -> Table:
    _, grades = phrase.gettext, r.grades or []
    columns: list[Column] = []
    if any(grade.name for grade in grades):
        score = phrase.formats.score
        columns.append(Texts(_("Grade"), [g.name or score(g.first_score) for g in grades]))
    if not r.sweep.words or not columns:
        columns.append(Figures(_("Score"), [grade.first_score for grade in grades], "score"))
    note = _("The riskiest grade comes first. Lift is its bad rate divided by the overall one.")
    return Table([*columns, *_band_columns(grades, phrase)], [note])


def _stability_table(r: GiniResult, phrase: Phrases) -> Table:
    assert r.stability
    _, bands, fixed = phrase.gettext, r.stability.bands, phrase.formats.fixed
    heading = _("Grade") if r.stability.is_by_grade else _("Band")
    return Table(
        [
            Texts(heading, [*wording.band_names(r, phrase), _("Total")]),
            Figures(
                _("Cases, derivation data"),
                [*(band.expected_cases for band in bands), r.stability.sweep.total],
                "count",
            ),
            Figures(_("Share, derivation data"), [*(b.expected for b in bands), 1.0], "percent"),
            Figures(
                _("Cases, current data"), [*(b.actual_cases for b in bands), r.cases.total], "count"
            ),
            Figures(_("Share, current data"), [*(b.actual for b in bands), 1.0], "percent"),
            Figures(
                _("Part of the PSI"),
                [*(band.part for band in bands), r.stability.psi],
                lambda part: "∞" if part is None else fixed(part, 4),
            ),
        ],
        notes=[
            _(
                "The population stability index (PSI) is taken over the grades or bands of the "
                "derivation data. A score beyond their ends counts in the end band."
            ),
            wording.rule_of_thumb(phrase),
        ],
    )


DESCRIPTION: Description[GiniResult] = Description(
    result_type=GiniResult,
    headline=lambda r, phrase: phrase.headline("Gini", r.gini, r.confidence),
    methods=paragraphs.methods,
    results=paragraphs.results,
    cautions=paragraphs.cautions,
    has_tests=lambda r: r.stability,
    charts={
        "cap": View(N_("CAP curve"), charts.cap),
        "lift": View(N_("Lift chart"), charts.lift),
        "stability": View(
            N_("Distribution of the scores"), charts.stability, lambda r: r.stability
        ),
    },
    tables={
        "summary": View(N_("Gini and KS"), _summary_table),
        "bands": View(N_("Band table"), _bands_table, in_paper=lambda r: not r.is_graded),
        "grades": View(N_("Grade table"), _grades_table, lambda r: r.is_graded),
        "stability": View(N_("Population stability"), _stability_table, lambda r: r.stability),
    },
)
