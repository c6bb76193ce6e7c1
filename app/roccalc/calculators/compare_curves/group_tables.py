"""The tables of the groups, all at one threshold for each model."""

from roccalc.analysis.compare_curves import CurvesResult
from roccalc.analysis.curves import Curve, Group
from roccalc.calculators.compare_curves import wording
from roccalc.calculators.shared import tables
from roccalc.report.names import SHORT_MEASURES
from roccalc.report.phrases import Phrases
from roccalc.report.table import Column, Estimates, Figures, Table, Texts

RATES = ("sensitivity", "specificity", "precision")


def segments(r: CurvesResult, phrase: Phrases) -> Table:
    _, each = phrase.gettext, r.segments or []
    rows: list[tuple[Curve, Group]] = [
        (s.pooled, curve) for s in each for curve in (*s.groups, s.pooled)
    ]
    curves, points = [curve for _model, curve in rows], [c.at_threshold for _model, c in rows]
    names = [_("All groups") if curve is model else curve.name for model, curve in rows]
    models = [model for model, _curve in rows]
    columns: list[Column] = [
        Texts(_("Group"), [_row_name(r, m.name, n) for m, n in zip(models, names, strict=True)]),
        Figures(_("Cases"), [c.cases for c in curves], "count"),
        Figures(_("Positive cases"), [c.positives for c in curves], "count"),
        Figures(_("Predicted positive"), [m.flagged / m.total for m in points], "percent"),
        *tables.estimate_columns(points, RATES, r.confidence, phrase),
        Estimates("AUC", [c.auc for c in curves], r.confidence),
        # From here on for files only.
        Texts(_("Interval by"), [phrase.method(c.auc) for c in curves]),
        *tables.estimate_columns(points, ["npv"], r.confidence, phrase),
        *tables.count_columns(points, phrase),
        Texts(_("Model"), [model.name for model in models]),
        Figures(_("Cut-off"), [model.threshold for model in models]),
    ]
    if r.costs:
        columns.append(Figures(_("Total cost"), [c.cost for c in curves], "amount"))
    notes = [
        _(
            "All groups are judged at the same cut-off: %(cut_offs)s.",
            cut_offs="; ".join(wording.with_cut_off(s.pooled, r, phrase) for s in each),
        ),
        _(
            "In brackets: %(interval)s (proportions: Wilson; AUC: %(methods)s).",
            interval=phrase.ci(r.confidence),
            methods=", ".join(dict.fromkeys(phrase.method(c.auc) for c in curves if c.auc.method)),
        ),
        _("Predictive values depend on each group’s own prevalence."),
    ]
    return Table(columns, notes, parts=[range(1, 8)])


def gaps(r: CurvesResult, phrase: Phrases) -> Table:
    _, each = phrase.gettext, r.segments or []
    names = [_row_name(r, s.pooled.name, _(SHORT_MEASURES[key])) for s in each for key in RATES]
    rows = [getattr(s.gaps, key) for s in each for key in RATES]
    return Table(
        [
            Texts(_("Measure"), names),
            Estimates(_("Widest gap, percentage points"), rows, r.confidence, "points"),
            Texts(_("Highest"), [gap.highest or "" for gap in rows]),
            Texts(_("Lowest"), [gap.lowest or "" for gap in rows]),
        ],
        notes=[
            _("In brackets: %(interval)s.", interval=phrase.ci(r.confidence)),
            wording.gap_interval(phrase),
            _("Where it starts at 0, the gap may be chance."),
        ],
    )


def _row_name(r: CurvesResult, model: str, name: str) -> str:
    return name if r.pooled else f"{model}: {name}"
