"""The cost curve, the precision–recall curve and the sweep table."""

import numpy as np
import polars as pl

from roccalc.report.charts import Chart, Line, Marker, Probes, round_axis, unit_axis
from roccalc.report.languages import Language
from roccalc.report.tables import attributes_table
from roccalc.report.terms import ALTERNATIVES, CELLS, MEASURES, Phrases
from roccalc.stats import roc
from roccalc.stats.decision import Decision
from roccalc.stats.prevalence import negative_weight
from roccalc.stats.sweep import Direction, Floats, Sweep
from roccalc.stats.thresholds import Candidates, Costs

MOST_PROBES = 200
MOST_STEPS = 1_000


def cost_chart(
    decision: Decision, candidates: Candidates, direction: Direction, language: Language
) -> Chart:
    _, formats, phrases = language.gettext, language.formats, Phrases(language)
    costs, threshold, cost = decision.costs, decision.chosen.threshold, decision.chosen.cost
    c = candidates.without_nobody().ascending(direction)
    totals = costs.total(c.tp, c.fp, c.positives, c.negatives)
    baselines = {
        _("Flag nobody"): decision.flag_none.cost,
        _("Flag everyone"): decision.flag_all.cost,
    }
    marked = [] if threshold is None else [threshold]
    x = round_axis(
        _("Threshold"), min([c.thresholds[0], *marked]), max([c.thresholds[-1], *marked]), formats
    )
    levels = [totals.min(), totals.max(), cost, *baselines.values()]
    chosen = _("Chosen: %(threshold)s", threshold=phrases.threshold(threshold, direction))

    start = int(
        np.searchsorted(c.thresholds, marked[0] if marked else -np.inf).clip(0, len(totals) - 1)
    )
    probed = np.union1d(roc.evenly_spaced(len(totals), MOST_PROBES), [start])
    values = c.thresholds[probed].tolist()
    return Chart(
        title=_("Cost curve"),
        description=_(
            "Total cost at each threshold. %(chosen)s, at a cost of %(cost)s.",
            chosen=chosen,
            cost=formats.amount(cost),
        ),
        x=x,
        y=round_axis(_("Total cost"), min(levels), max(levels), formats),
        lines=[
            Line(*_as_steps(c.thresholds, totals, direction), _("Total cost")),
            *(
                Line([x.low, x.high], [level, level], name, series)
                for series, (name, level) in enumerate(baselines.items(), start=1)
            ),
        ],
        markers=[Marker(at, cost, chosen) for at in marked],
        probes=Probes(
            values,
            totals[probed],
            field="threshold",
            values=list(map(formats.exact, values)),
            readout=[
                (_("Threshold"), [phrases.threshold(value, direction) for value in values]),
                (_("Total cost"), list(map(formats.amount, totals[probed].tolist()))),
            ],
            start=int(np.searchsorted(probed, start)),
            action=_("Compare with this threshold"),
        ),
        aspect=0.8,
    )


def precision_recall_chart(
    decision: Decision, sweep: Sweep, average_precision: float, language: Language
) -> Chart:
    """Also at the other prevalence, if there is one. Each chance line lies at its prevalence."""
    _, formats, chosen = language.gettext, language.formats, decision.chosen
    weights = {f"{_('Average precision')} {formats.fixed(average_precision)}": 1.0}
    if other := decision.at_prevalence:
        at = _("at a prevalence of %(prevalence)s", prevalence=formats.level(other.prevalence))
        label = f"{_('Average precision')} {formats.fixed(other.average_precision)} {at}"
        weights[label] = negative_weight(sweep.positives, sweep.negatives, other.prevalence)
    marker = f"{_('Threshold')} {Phrases(language).threshold(chosen.threshold, sweep.direction)}"
    recall, lines = sweep.tp / sweep.positives, []
    for series, (label, weight) in enumerate(weights.items()):
        precision = roc.precisions(sweep, weight)
        steps = _as_steps(recall, np.append(precision[0], precision), "higher")
        prevalence = float(precision[-1])
        chance = _(
            "Chance at a prevalence of %(prevalence)s", prevalence=formats.percent(prevalence)
        )
        lines += [Line(*steps, label, series), Line([0, 1], [prevalence] * 2, chance, series=None)]
    return Chart(
        title=_("Precision–recall curve"),
        description=f"{_('Precision–recall curve')}. {'; '.join(line.label for line in lines)}.",
        x=unit_axis(_("Sensitivity (recall)"), formats),
        y=unit_axis(_("Precision"), formats),
        lines=lines,
        markers=[Marker(chosen.tp / chosen.positives, chosen.tp / chosen.flagged, marker)]
        if chosen.flagged
        else [],
    )


def comparison_table(decision: Decision, language: Language) -> pl.DataFrame:
    _ = language.gettext
    shown = {
        _(name): operation
        for key, name in ALTERNATIVES.items()
        if (operation := getattr(decision, key))
    }
    headings = {"threshold": _("Threshold"), **{cell: _(name) for cell, name in CELLS.items()}}
    headings |= {
        f"{key}.value": _(MEASURES[key]) for key in ("sensitivity", "specificity", "precision")
    }
    table = attributes_table(list(shown.values()), headings | {"cost": _("Total cost")})
    return table.insert_column(0, pl.Series(_("Choice"), list(shown)))


def sweep_table(
    candidates: Candidates, costs: Costs, direction: Direction, language: Language
) -> pl.DataFrame:
    _, columns = language.gettext, candidates.ascending(direction).columns(costs)
    headings = {
        "threshold": f"{_('Threshold')} ({'≥' if direction == 'higher' else '≤'})",
        "flagged": _("Flagged"),
        **{cell: _(name) for cell, name in CELLS.items()},
        "fpr": _("False positive rate"),
        "sensitivity": _("Sensitivity"),
        "precision": _("Precision"),
        "cost": _("Total cost"),
    }
    return pl.DataFrame({name: columns[key] for key, name in headings.items()}, nan_to_null=True)


def _as_steps(x: Floats, y: Floats, direction: Direction) -> tuple[Floats, Floats]:
    """Each value holds back to the x before it, or with lower scores positive, on to the next."""
    if len(x) > MOST_STEPS:  # among so many, only the widest steps can be seen
        wide = np.flatnonzero(np.diff(x / 2) > (x[-1] / 2 - x[0] / 2) / MOST_STEPS)
    else:
        wide = np.arange(len(x) - 1)
    if not len(wide):
        return x, y
    corner_x, corner_y = (x[wide], y[wide + 1]) if direction == "higher" else (x[wide + 1], y[wide])
    return np.insert(x, wide + 1, corner_x), np.insert(y, wide + 1, corner_y)
