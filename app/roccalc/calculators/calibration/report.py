"""Calibration in tables."""

import numpy as np

from roccalc.analysis.calibration import CalibrationResult, Recalibration
from roccalc.calculators.calibration import charts, paragraphs
from roccalc.calculators.calibration.words import RECALIBRATIONS
from roccalc.calculators.shared import sentences, tables
from roccalc.report.description import Description, View, captioned
from roccalc.report.languages import N_
from roccalc.report.phrases import Headline, Phrases, quote
from roccalc.report.table import Estimates, Figures, LongTable, Measure, Table, Texts
from roccalc.stats.calibration import expected_error
from roccalc.stats.estimate import Estimate, Reason
from roccalc.stats.sweep import Integers


def _headline(r: CalibrationResult, phrase: Phrases) -> Headline:
    _ = phrase.gettext
    if r.grades and r.underestimated is not None:
        value = f"{len(r.underestimated)} / {len(r.grades)}"
        names = ", ".join(map(quote, r.underestimated))
        return Headline(_("Grades with too many defaults"), value, names)
    slope = f"{_('Calibration slope')} {phrase.value(r.slope)}"
    return Headline(_("Brier score"), phrase.formats.fixed(r.brier), slope)


def _summary_table(r: CalibrationResult, phrase: Phrases) -> Table:
    _ = phrase.gettext

    def losses(of: CalibrationResult | Recalibration, suffix: str = "") -> list[Measure]:
        reason = Reason("certain_miss") if of.log_loss is None else None
        return [
            Measure(_("Brier score") + suffix, r.brier_interval if of is r else of.brier),
            Measure(_("Log loss") + suffix, Estimate(of.log_loss, reason=reason)),
        ]

    rows = [
        Measure(_("Calibration slope"), r.slope),
        Measure(_("Calibration intercept"), r.intercept),
        Measure(_("Expected calibration error"), r.expected_calibration_error),
        *losses(r),
    ]
    for name, mended in (r.recalibrated or {}).items():
        rows += losses(mended, f" ({_(RECALIBRATIONS[name])})")
    notes = [_("Recalibration helps only if it lowers these errors.")] if r.recalibrated else []
    return tables.measures_table(rows, r.confidence, notes)


def _reliability_table(r: CalibrationResult, phrase: Phrases) -> Table:
    _, bins = phrase.gettext, r.reliability
    return Table(
        [
            Figures(_("From probability"), [b.lowest for b in bins], "percent"),
            Figures(_("To probability"), [b.highest for b in bins], "percent"),
            Figures(_("Cases"), [b.cases for b in bins], "count"),
            Figures(_("Positive cases"), [b.positives for b in bins], "count"),
            Figures(_("Predicted"), [b.predicted for b in bins], "percent"),
            Estimates(_("Observed"), [b.observed for b in bins], r.confidence, "percent"),
        ],
        notes=[
            sentences.in_brackets(bins[0].observed, r.confidence, phrase),
            _(
                "The expected calibration error, the absolute difference between the last two "
                "columns averaged over all cases, is %(error)s.",
                error=phrase.formats.fixed(expected_error(bins)),
            ),
        ],
    )


def _grades_table(r: CalibrationResult, phrase: Phrases) -> Table:
    assert r.all_grades
    assert r.hosmer_lemeshow
    _, rows = phrase.gettext, [*(r.grades or ()), r.all_grades]
    low = [row for row, grade in enumerate(rows) if grade.jeffreys_p < r.alpha]
    return Table(
        [
            Texts(_("Grade"), [grade.name or _("All grades") for grade in rows]),
            Figures(_("Cases"), [g.cases for g in rows], "count"),
            Figures(_("Defaults"), [g.positives for g in rows], "count"),
            Figures(_("Predicted"), [g.predicted for g in rows], "percent"),
            Estimates(_("Observed"), [g.observed for g in rows], r.confidence, "percent"),
            Figures(_("Jeffreys p"), [g.jeffreys_p for g in rows], "p_value", low),
            Figures(_("Binomial p"), [g.binomial_p for g in rows], "p_value"),
        ],
        notes=[
            sentences.in_brackets(r.all_grades.observed, r.confidence, phrase),
            _(
                "Both tests are one-sided: a small p-value says that the predicted rate is too "
                "low. Jeffreys p-values below %(alpha)s are marked, without adjustment for the "
                "number of grades.",
                alpha=phrase.formats.exact(r.alpha),
            ),
            paragraphs.hosmer_lemeshow(r.hosmer_lemeshow, phrase),
        ],
    )


def _decision_table(r: CalibrationResult, phrase: Phrases) -> LongTable:
    _ = phrase.gettext
    values = np.array([(b.threshold, b.net_benefit, b.treat_all) for b in r.decision_curve])

    def take(rows: Integers | slice) -> Table:
        return Table(
            [
                Figures(_("Threshold probability"), values[rows, 0], "exact"),
                Figures(_("Treat by the model"), values[rows, 1]),
                Figures(_("Treat all"), values[rows, 2]),
            ]
        )

    return LongTable(len(values), take, most_shown=15)


def _probabilities_table(r: CalibrationResult, phrase: Phrases) -> LongTable:
    """Every row in its own order, so that the new columns can be pasted beside the data."""
    _ = phrase.gettext

    def take(rows: Integers | slice) -> Table:
        given = r.probabilities[rows]
        mended = (
            Figures(_(RECALIBRATIONS[name]), np.where(np.isnan(given), np.nan, each.mapping(given)))
            for name, each in (r.recalibrated or {}).items()
        )
        labels = Texts(_("True class"), r.labels.as_series(rows))
        return Table([labels, Figures(_("Predicted probability"), given), *mended])

    return LongTable(len(r.probabilities), take, most_shown=5, is_ranked=True)


DESCRIPTION: Description[CalibrationResult] = Description(
    result_type=CalibrationResult,
    headline=_headline,
    methods=paragraphs.methods,
    results=paragraphs.results,
    cautions=paragraphs.cautions,
    has_tests=lambda r: r.grades,
    charts={
        "reliability": View(N_("Calibration plot"), charts.reliability),
        "decision": View(
            N_("Decision curve"), charts.decision, in_paper=lambda r: r.reports_net_benefit
        ),
    },
    tables={
        "summary": View(
            N_("All measures"),
            _summary_table,
            caption=captioned(N_("Calibration and accuracy of the predicted probabilities")),
        ),
        "reliability": View(
            N_("Calibration table"),
            _reliability_table,
            caption=captioned(N_("Predicted and observed rates by group of predicted probability")),
            in_paper=lambda r: not r.grades,
        ),
        "grades": View(
            N_("Back-test by grade"),
            _grades_table,
            lambda r: r.grades,
            caption=captioned(N_("Predicted and observed default rates by grade")),
        ),
        "decision": View(N_("Net benefit"), _decision_table, in_paper=False),
        "probabilities": View(
            N_("Recalibrated probabilities"),
            _probabilities_table,
            lambda r: r.recalibrated,
            in_paper=False,
        ),
    },
)
