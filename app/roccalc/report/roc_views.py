"""The ROC curve as a chart and as tables."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from roccalc.report.charts import Chart, Line, Marker, Probes, unit_axis
from roccalc.report.languages import Language
from roccalc.report.terms import CELLS, Phrases
from roccalc.stats import roc
from roccalc.stats.estimate import Estimate
from roccalc.stats.sweep import Integers, Sweep

# Keeps the drawn line within half a pixel of the true one, up to 600 pixels of plot.
LINE_PIECES = 1_200
PROBE_PIECES = 200


def roc_chart(
    sweep: Sweep,
    language: Language,
    *,
    name: str | None,
    auc: Estimate,
    confidence: float,
    threshold: float | None,
    has_probes: bool = True,
) -> Chart:
    _, formats, phrases = language.gettext, language.formats, Phrases(language)
    chosen = 0 if threshold is None else sweep.point_at(threshold)
    at = roc.curve(sweep, np.array([chosen]))
    summary = f"AUC {phrases.estimate(auc, confidence)}"
    cut = phrases.threshold(threshold, sweep.direction)
    line = roc_line(sweep, f"{name}: {summary}" if name else summary, is_shaded=True)
    return Chart(
        title=_("ROC curve"),
        description=_(
            "ROC curve with %(summary)s. At the threshold %(threshold)s, sensitivity is "
            "%(sensitivity)s and specificity is %(specificity)s.",
            summary=summary,
            threshold=cut,
            sensitivity=formats.percent(at.sensitivity[0]),
            specificity=formats.percent(at.specificity[0]),
        ),
        x=unit_axis(_("1 − specificity"), formats),
        y=unit_axis(_("Sensitivity"), formats),
        lines=[line, chance_line(language)],
        markers=[Marker(at.fpr[0], at.sensitivity[0], f"{_('Threshold')} {cut}")],
        probes=_probes(sweep, threshold, language)
        if has_probes and threshold is not None
        else None,
    )


def roc_line(sweep: Sweep, label: str, series: int = 0, *, is_shaded: bool = False) -> Line:
    points = roc.curve(sweep, roc.outline(sweep, LINE_PIECES))
    return Line(points.fpr, points.sensitivity, label, series, is_shaded)


def chance_line(language: Language) -> Line:
    return Line([0, 1], [0, 1], language.gettext("Chance"), series=None)


def curves_chart(
    curves: Iterable[tuple[str, Sweep, Estimate]], confidence: float, language: Language
) -> Chart:
    """Several named ROC curves."""
    _, formats, estimate = language.gettext, language.formats, Phrases(language).estimate
    lines = [
        roc_line(sweep, f"{name}: AUC {estimate(auc, confidence)}", series)
        for series, (name, sweep, auc) in enumerate(curves)
    ]
    return Chart(
        title=_("ROC curves"),
        description=f"{_('ROC curves')}. {'; '.join(line.label for line in lines)}.",
        x=unit_axis(_("1 − specificity"), formats),
        y=unit_axis(_("Sensitivity"), formats),
        lines=[*lines, chance_line(language)],
    )


def points_table(
    sweep: Sweep, language: Language, points: Integers | slice = slice(None)
) -> pl.DataFrame:
    _ = language.gettext
    curve = roc.curve(sweep, points)
    sign = "≥" if sweep.direction == "higher" else "≤"
    return pl.DataFrame(
        {
            f"{_('Threshold')} ({sign})": pl.Series(curve.thresholds, nan_to_null=True),
            **{_(name): getattr(curve, cell) for cell, name in CELLS.items()},
            _("Sensitivity"): curve.sensitivity,
            _("Specificity"): curve.specificity,
            _("1 − specificity"): curve.fpr,
            _("Youden’s J"): curve.j,
        }
    )


def _probes(sweep: Sweep, threshold: float, language: Language) -> Probes:
    _, formats, phrases = language.gettext, language.formats, Phrases(language)
    chosen = sweep.point_at(threshold)
    points = np.union1d(roc.outline(sweep, PROBE_PIECES), [chosen])
    curve = roc.curve(sweep, points)
    start = int(np.searchsorted(points, chosen))
    thresholds = roc.listed_thresholds(curve)
    thresholds[start] = threshold  # as typed, though it may lie between two scores
    return Probes(
        curve.fpr,
        curve.sensitivity,
        field="threshold",
        values=[None if value is None else formats.exact(value) for value in thresholds],
        readout=[
            (_("Threshold"), [phrases.threshold(value, sweep.direction) for value in thresholds]),
            (_("Sensitivity"), list(map(formats.percent, curve.sensitivity.tolist()))),
            (_("Specificity"), list(map(formats.percent, curve.specificity.tolist()))),
        ],
        start=start,
        action=_("Use this threshold"),
    )
