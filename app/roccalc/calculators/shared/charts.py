"""Charts that several calculators have: ROC curves, and estimates on a scale."""

from collections.abc import Iterable, Sequence

import numpy as np

from roccalc.report.chart import Axis, Chart, Dots, Line, Marker, Note, Ribbon, slots, unit_axis
from roccalc.report.phrases import Phrases
from roccalc.stats import roc
from roccalc.stats.bootstrap import BandPoint
from roccalc.stats.estimate import Estimate
from roccalc.stats.sweep import Sweep

# Keeps the drawn line within half a pixel of the true one, up to 600 pixels of plot.
LINE_PIECES = 1_200
# More rows than this stand closer together.
FEW_ROWS = 5


def roc_chart(
    sweeps: Sequence[Sweep],
    phrase: Phrases,
    *,
    name: str | None,
    auc: Estimate,
    confidence: float,
    threshold: float | None,
    band: Sequence[BandPoint] = (),
) -> Chart:
    """The curve of the first sweep. The threshold's short form must hold in them all."""
    _, formats, sweep = phrase.gettext, phrase.formats, sweeps[0]
    at = roc.curve(sweep, np.array([0 if threshold is None else sweep.point_at(threshold)]))
    summary, cut = f"AUC {phrase.estimate(auc, confidence)}", phrase.threshold(threshold, *sweeps)
    line = _roc_line(sweep, f"{name}: {summary}" if name else summary, is_shaded=not band)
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
        lines=[line, chance_line(phrase)],
        markers=[Marker(at.fpr[0], at.sensitivity[0], f"{_('Threshold')} {cut}")],
        ribbons=[_ribbon(band, confidence, phrase)] if band else [],
    )


def curves_chart(
    curves: Iterable[tuple[str, Sweep, Estimate]], confidence: float, phrase: Phrases
) -> Chart:
    """Several named ROC curves."""
    _, formats = phrase.gettext, phrase.formats
    lines = [
        _roc_line(sweep, f"{name}: AUC {phrase.estimate(auc, confidence)}", series)
        for series, (name, sweep, auc) in enumerate(curves)
    ]
    return Chart(
        title=_("ROC curves"),
        description=f"{_('ROC curves')}. {'; '.join(line.label for line in lines)}.",
        x=unit_axis(_("1 − specificity"), formats),
        y=unit_axis(_("Sensitivity"), formats),
        lines=[*lines, chance_line(phrase)],
    )


def chance_line(phrase: Phrases) -> Line:
    return Line([0, 1], [0, 1], phrase.gettext("Chance"), series=None)


def interval_chart(
    title: str, axis: Axis, rows: Sequence[tuple[str, Estimate]], references: Sequence[float] = ()
) -> Chart:
    """Each row is a line of text, and under it the estimate with its interval, where defined."""
    y = slots(len(rows))
    whiskers = [
        Line([e.low, e.high], [i, i])
        for i, (_, e) in enumerate(rows)
        if e.low is not None and e.high is not None
    ]
    values = [(e.value, i) for i, (_, e) in enumerate(rows) if e.value is not None]
    return Chart(
        title=title,
        description=f"{title}. {'; '.join(text for text, _ in rows)}.",
        x=axis,
        y=y,
        lines=[*whiskers, *(Line([x, x], [y.low, y.high], series=None) for x in references)],
        dots=[Dots([x for x, _ in values], [i for _, i in values], radius=5)],
        notes=[Note(axis.low, i, text) for i, (text, _) in enumerate(rows)],
        aspect=0.06 + (0.15 if len(rows) <= FEW_ROWS else 0.12) * len(rows),
    )


def _ribbon(band: Sequence[BandPoint], confidence: float, phrase: Phrases) -> Ribbon:
    label = phrase.gettext("Pointwise %(interval)s", interval=phrase.ci(confidence))
    return Ribbon([p.fpr for p in band], [p.low for p in band], [p.high for p in band], label)


def _roc_line(sweep: Sweep, label: str, series: int = 0, *, is_shaded: bool = False) -> Line:
    points = roc.curve(sweep, roc.outline(sweep, LINE_PIECES))
    return Line(points.fpr, points.sensitivity, label, series, is_shaded)
