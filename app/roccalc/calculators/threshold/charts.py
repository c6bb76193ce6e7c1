"""The cost curve and the precision–recall curve."""

import numpy as np

from roccalc.analysis.threshold import ThresholdResult
from roccalc.calculators.shared.charts import roc_chart
from roccalc.calculators.shared.steps import as_steps, precision_line
from roccalc.report.chart import Chart, Line, Marker, Readout, round_axis, unit_axis
from roccalc.report.phrases import Phrases
from roccalc.stats import roc
from roccalc.stats.prevalence import negative_weight
from roccalc.stats.thresholds import Candidates

MOST_PROBES = 200


def curve(r: ThresholdResult, phrase: Phrases) -> Chart:
    return roc_chart(
        r.curves,
        phrase,
        name=r.score_name,
        auc=r.auc,
        confidence=r.confidence,
        threshold=r.chosen.threshold,
    )


def cost(r: ThresholdResult, phrase: Phrases) -> Chart:
    _, formats, c = phrase.gettext, phrase.formats, _ascending(r)
    totals = r.costs.total(c.tp, c.fp, c.positives, c.negatives)
    baselines = {_("All negative"): r.flag_none.cost, _("All positive"): r.flag_all.cost}
    marked = [] if r.chosen.threshold is None else [r.chosen.threshold]
    ends = [c.thresholds[0], c.thresholds[-1], *marked]
    x = round_axis(_("Threshold"), min(ends), max(ends), formats)
    levels = [totals.min(), totals.max(), r.chosen.cost, *baselines.values()]
    chosen = _("Chosen: %(threshold)s", threshold=phrase.threshold(r.chosen.threshold, *r.curves))
    return Chart(
        title=_("Cost curve"),
        description=_(
            "Total cost at each threshold. %(chosen)s, at a cost of %(cost)s.",
            chosen=chosen,
            cost=formats.amount(r.chosen.cost),
        ),
        x=x,
        y=round_axis(_("Total cost"), min(levels), max(levels), formats),
        lines=[
            Line(*as_steps(c.thresholds, totals, r.curves[0].direction), _("Total cost")),
            *(
                Line([x.low, x.high], [level, level], name, series)
                for series, (name, level) in enumerate(baselines.items(), start=1)
            ),
        ],
        markers=[Marker(at, r.chosen.cost, chosen) for at in marked],
        aspect=0.8,
    )


def readout(r: ThresholdResult, phrase: Phrases) -> Readout:
    every, formats = _ascending(r), phrase.formats
    nobody = -np.inf if r.curves[0].direction == "lower" else np.inf
    chosen = nobody if r.chosen.threshold is None else r.chosen.threshold
    start = int(np.searchsorted(every.thresholds, chosen).clip(0, len(every.thresholds) - 1))
    probed = np.union1d(roc.evenly_spaced(len(every.thresholds), MOST_PROBES), [start])
    c = every.take(probed).columns(r.costs)
    thresholds = c["threshold"].tolist()
    return Readout(
        field="threshold",
        values=[phrase.cut_off(value, *r.curves) for value in thresholds],
        start=int(np.searchsorted(probed, start)),
        texts={
            "threshold": [phrase.threshold(value, *r.curves) for value in thresholds],
            "cost": list(map(formats.amount, c["cost"].tolist())),
            "sensitivity": formats.percents(c["tp"] / every.positives),
            "specificity": formats.percents(c["tn"] / every.negatives),
            "precision": formats.percents(np.asarray(c["precision"], np.float64), "–"),
            "flagged": list(map(formats.count, c["flagged"].tolist())),
        },
        places={
            "cost": (c["threshold"], c["cost"]),
            "roc": (c["fpr"], c["sensitivity"]),
            "precision-recall": (c["sensitivity"], np.nan_to_num(c["precision"])),
        },
    )


def precision_recall(r: ThresholdResult, phrase: Phrases) -> Chart:
    """Also at the other prevalence, if there is one. Each chance line lies at its prevalence."""
    _, formats, chosen, sweep = phrase.gettext, phrase.formats, r.chosen, r.curves[0]
    weights = {f"{_('Average precision')} {formats.fixed(r.average_precision)}": 1.0}
    if other := r.at_prevalence:
        at = _("at a prevalence of %(prevalence)s", prevalence=formats.level(other.prevalence))
        label = f"{_('Average precision')} {formats.fixed(other.average_precision)} {at}"
        weights[label] = negative_weight(sweep.positives, sweep.negatives, other.prevalence)
    lines = []
    for series, (label, weight) in enumerate(weights.items()):
        prevalence = sweep.positives / (sweep.positives + weight * sweep.negatives)
        chance = _(
            "Chance at a prevalence of %(prevalence)s", prevalence=formats.percent(prevalence)
        )
        lines += [
            precision_line(sweep, label, series, weight),
            Line([0, 1], [prevalence] * 2, chance, series=None),
        ]
    marker = f"{_('Threshold')} {phrase.threshold(chosen.threshold, *r.curves)}"
    at_chosen = chosen.precision.value
    return Chart(
        title=_("Precision–recall curve"),
        description=f"{_('Precision–recall curve')}. {'; '.join(line.label for line in lines)}.",
        x=unit_axis(_("Sensitivity (recall)"), formats),
        y=unit_axis(_("PPV (precision)"), formats),
        lines=lines,
        markers=[]
        if at_chosen is None
        else [Marker(chosen.tp / chosen.positives, at_chosen, marker)],
    )


def _ascending(r: ThresholdResult) -> Candidates:
    return r.candidates.without_nobody().ascending(r.curves[0].direction)
