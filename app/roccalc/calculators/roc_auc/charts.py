"""The curve, the two classes' scores, and the readout that moves both with the 2×2 table."""

import numpy as np

from roccalc.analysis.roc_auc import RocResult
from roccalc.calculators.shared.charts import roc_chart
from roccalc.calculators.shared.distributions import distributions_chart, score_axis
from roccalc.report.chart import (
    Chart,
    Readout,
)
from roccalc.report.names import CELLS
from roccalc.report.phrases import SIGNS, Phrases
from roccalc.stats import roc

PROBE_PIECES = 200


def curve(r: RocResult, phrase: Phrases) -> Chart:
    return roc_chart(
        [r.sweep],
        phrase,
        name=r.score_name,
        auc=r.auc,
        confidence=r.confidence,
        threshold=r.at_threshold.threshold,
        band=r.bootstrap.band if r.bootstrap else (),
    )


def distributions(r: RocResult, phrase: Phrases) -> Chart:
    return distributions_chart(r.sweep, r.cases, r.score_name, r.at_threshold.threshold, phrase)


def readout(r: RocResult, phrase: Phrases) -> Readout:
    formats, sweep, undefined = phrase.formats, r.sweep, phrase.gettext("undefined")
    chosen = sweep.point_at(r.at_threshold.threshold)
    points = np.union1d(roc.outline(sweep, PROBE_PIECES // 2), [chosen])
    points = points[::-1] if sweep.direction == "higher" else points
    c, start = roc.curve(sweep, points), int(np.argmax(points == chosen))
    c.thresholds[start] = r.at_threshold.threshold  # as typed, though it may lie between two scores
    values = phrase.cut_offs(sweep, points)
    values[start] = phrase.cut_off(r.at_threshold.threshold, sweep)
    with np.errstate(invalid="ignore"):
        rates = {
            "sensitivity": c.sensitivity,
            "specificity": c.specificity,
            "precision": c.tp / (c.tp + c.fp),
            "npv": c.tn / (c.tn + c.fn),
        }
    sign, nobody = SIGNS[sweep.direction], phrase.threshold(None, sweep)
    axis, place = score_axis(sweep, r.score_name, phrase)
    beyond = axis.high if sweep.direction == "higher" else axis.low
    return Readout(
        field="threshold",
        values=values,
        start=start,
        texts={
            "threshold": [f"{sign}\u00a0{value}" if value else nobody for value in values],
            **{cell: formats.counts(getattr(c, cell)) for cell in CELLS},
            **{name: formats.percents(each, undefined) for name, each in rates.items()},
        },
        places={
            "roc": (c.fpr, c.sensitivity),
            "distributions": (np.nan_to_num(place(c.thresholds), nan=beyond), None),
        },
    )
