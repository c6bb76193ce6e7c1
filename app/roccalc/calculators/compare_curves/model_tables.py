"""The tables that have a row for each curve, or for each pair of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from roccalc.analysis.compare_curves import CurvesResult
from roccalc.analysis.curves import Cheapest, Curve
from roccalc.calculators.compare_curves import wording
from roccalc.calculators.shared import sentences, tables
from roccalc.calculators.shared.cost_words import prices
from roccalc.report.formats import Style
from roccalc.report.names import IN_NEW_CASES
from roccalc.report.phrases import SIGNS, Phrases
from roccalc.report.table import Column, Estimates, Figures, Table, Texts
from roccalc.stats.new_cases import InNewCases
from roccalc.stats.thresholds import Costs

AT_CUT_OFF = ("sensitivity", "specificity", "precision", "npv", "lr_positive", "lr_negative")
FOLDS_IN_A_PART = 5


def curves(r: CurvesResult, phrase: Phrases) -> Table:
    """With costs, the reader gets the cut-offs in `cheapest`, and not a second set here."""
    _, each = phrase.gettext, r.curves
    judged = [r.pooled or curve for curve in each]
    columns: dict[str, Column] = {
        "name": Texts(_("Curve"), [c.name for c in each]),
        "auc": Estimates("AUC", [c.auc for c in each], r.confidence, best_rows=_best(r, "auc")),
        "p": Figures(_("p-value"), [c.p_value for c in each], "p_value"),
        "sign": Texts(_("Direction"), [SIGNS[c.direction] for c in each]),
        "cut_off": Figures(
            _("Cut-off"),
            [c.threshold for c in judged],
            texts=[_bare_cut_off(c, phrase) for c in judged],
        ),
    }
    rates = tables.estimate_columns(
        [c.at_threshold for c in each], AT_CUT_OFF, r.confidence, phrase
    )
    columns |= zip(AT_CUT_OFF, rates, strict=True)
    columns["precision_recall"] = Figures(
        _("Average precision"),
        [c.average_precision for c in each],
        best_rows=_best(r, "average_precision"),
    )
    columns["distinct"] = Figures(_("Distinct scores"), [c.distinct_scores for c in each], "count")
    if areas := [c.partial_auc.raw for c in each if c.partial_auc]:
        columns["partial"] = Figures(_("Partial AUC"), areas, best_rows=_best(r, "partial_auc"))
    if r.costs:
        columns["lowest"] = Figures(_("Lowest cost"), [c.lowest_cost for c in each], "amount")
    columns["method"] = Texts(_("Interval by"), [phrase.method(c.auc) for c in each])
    expected = _in_new_cases([c.in_new_cases for c in each], ("sensitivity", "specificity"), phrase)
    columns |= zip(("new_sensitivity", "new_specificity"), expected, strict=False)
    if r.costs:
        columns["cost"] = Figures(_("Total cost at the cut-off"), [c.cost for c in each], "amount")
    if cheapest := [c.cheapest.threshold for c in each if c.cheapest]:
        columns["cheapest"] = Figures(_("Cut-off with the lowest cost"), cheapest)

    parts = [["auc", "method", "p", "precision_recall", "distinct", "partial"]]
    if r.reports_cut_offs:
        parts += [["sign", "cut_off", *AT_CUT_OFF], ["new_sensitivity", "new_specificity", "cost"]]
    numbers = ([[*columns].index(key) for key in part if key in columns] for part in parts)
    return Table([*columns.values()], [*_curves_notes(r, phrase)], parts=[*filter(None, numbers)])


def pairs(r: CurvesResult, phrase: Phrases) -> Table:
    _, each = phrase.gettext, r.pairs
    columns: list[Column] = [
        Texts(_("First curve"), [pair.first for pair in each]),
        Texts(_("Second curve"), [pair.second for pair in each]),
        Estimates(_("Difference in AUC"), [pair.difference for pair in each], r.confidence),
        Figures(_("p-value"), [pair.p_value for pair in each], "p_value"),
        Figures(_("Holm-adjusted p"), [pair.p_holm for pair in each], "p_value"),
    ]
    notes = [
        _("Paired DeLong tests, on the same cases.")
        if r.is_paired
        else _("Independent groups: DeLong’s variances in Welch’s t-test."),
        _(
            "In brackets: %(interval)s, not adjusted for the number of tests.",
            interval=phrase.ci(r.confidence),
        )
        if len(each) > 1
        else _("In brackets: %(interval)s.", interval=phrase.ci(r.confidence)),
    ]
    if any(pair.p_value is None for pair in each):
        notes.append(
            _(
                "A test is undefined where the difference has no variance, or a class has only "
                "one case."
            )
        )
    # A single test needs no adjustment, though a file keeps its column.
    return Table(columns, notes, parts=() if len(each) > 1 else [[1, 2, 3]])


def cheapest(r: CurvesResult, phrase: Phrases) -> Table:
    _, models = phrase.gettext, [(c, c.cheapest) for c in r.models if c.cheapest]
    points = [at for _model, at in models]
    expected = _in_new_cases(
        [at.in_new_cases for at in points], ("sensitivity", "specificity", "cost"), phrase
    )
    columns: list[Column] = [
        Texts(_("Model"), [model.name for model, _at in models]),
        Figures(
            _("Cut-off"),
            [at.threshold for at in points],
            texts=[phrase.threshold(at.threshold, model.sweep) for model, at in models],
        ),
        Figures(_("Total cost"), [at.cost for at in points], "amount", _best(r, "lowest_cost")),
        *tables.estimate_columns(points, AT_CUT_OFF[:3], r.confidence, phrase),
        Figures(_("Predicted positive"), [at.flagged for at in points], "count"),
        *tables.count_columns(points, phrase),
        *expected,
    ]
    costs, first = r.costs or Costs(), points[0]
    everyone, nobody = (
        phrase.formats.amount(float(costs.total(tp, fp, first.positives, first.negatives)))
        for tp, fp in ((first.positives, first.negatives), (0, 0))
    )
    notes = [
        prices(costs, phrase),
        _(
            "Without any score, “all positive” costs %(all)s and “all negative” %(none)s.",
            all=everyone,
            none=nobody,
        ),
        sentences.in_brackets(first.sensitivity, r.confidence, phrase),
        *_ties({model.name: at for model, at in models}, phrase),
        *([sentences.out_of_bag(phrase, *(at.in_new_cases for at in points))] if expected else []),
    ]
    return Table(columns, notes, parts=[range(1, 7), [13, 11, 12]] if expected else [range(1, 7)])


def probabilities(r: CurvesResult, phrase: Phrases) -> Table:
    _, models = phrase.gettext, r.models
    briers = [c.brier_interval for c in models if c.brier_interval]
    losses, prevalence = [c.log_loss for c in models], r.cases.positives / r.cases.total

    def lowest(values: Sequence[float | None]) -> list[int]:
        least = min((value for value in values if value is not None), default=-1)
        return [row for row, value in enumerate(values) if value == least and len(values) > 1]

    return Table(
        [
            Texts(_("Model"), [c.name for c in models]),
            Estimates(
                _("Brier score"), briers, r.confidence, best_rows=lowest([c.brier for c in models])
            ),
            Figures(
                _("Log loss"),
                losses,
                lambda loss: "∞" if loss is None else phrase.formats.fixed(loss),
                lowest(losses),
            ),
        ],
        notes=[
            _("The scores lie between 0 and 1, and were taken as probabilities."),
            _(
                "Lower is better. Giving every case the prevalence as its probability would score "
                "%(baseline)s.",
                baseline=phrase.formats.fixed(prevalence * (1 - prevalence)),
            ),
            sentences.in_brackets(briers[0], r.confidence, phrase),
        ],
    )


def folds(r: CurvesResult, phrase: Phrases) -> Table:
    _, each = phrase.gettext, [model.folds for model in r.models if model.folds]
    columns: list[Column] = [
        Texts(_("Model"), [model.name for model in r.models]),
        Figures(_("Mean AUC"), [own.mean for own in each]),
        Figures(_("SD"), [own.sd for own in each]),
        *(
            Figures(_("Fold %(name)s", name=same[0].name), [fold.auc for fold in same])
            for same in zip(*(own.each for own in each), strict=True)
        ),
    ]
    numbers = range(3, len(columns))
    first, *rest = (
        numbers[i : i + FOLDS_IN_A_PART] for i in range(0, len(numbers), FOLDS_IN_A_PART)
    )
    note = _(
        "The folds’ models share most of their training data, so the folds are not tested against "
        "each other, and the standard deviation (SD) is not a standard error."
    )
    return Table(columns, [note], parts=[[1, 2, *first], *rest])


def _best(r: CurvesResult, measure: str) -> list[int]:
    """Groups are no rivals."""
    winners = r.winners[measure] if r.is_paired and r.pairs else ()
    return [row for row, curve in enumerate(r.curves) if curve.name in winners]


def _bare_cut_off(curve: Curve, phrase: Phrases) -> str:
    if curve.threshold is None:
        return phrase.threshold(None)
    return phrase.cut_off(curve.threshold, curve.sweep)


def _in_new_cases(
    expected: Sequence[InNewCases | None], keys: Iterable[str], phrase: Phrases
) -> list[Figures]:
    def column(key: str) -> Figures:
        style: Style = "ratio" if key == "cost" else "percent"
        return Figures(
            phrase.gettext(IN_NEW_CASES[key]),
            [getattr(each, key, None) for each in expected],
            lambda value: "" if value is None else phrase.formats.show(value, style),
        )

    return list(map(column, keys)) if any(expected) else []


def _ties(choices: Mapping[str, Curve | Cheapest], phrase: Phrases) -> Iterator[str]:
    if tied := [name for name, choice in choices.items() if choice.best_total > 1]:
        yield phrase.gettext(
            "Of several equally good cut-offs, the most sensitive is shown for %(names)s.",
            names=phrase.quoted_list(tied),
        )


def _curves_notes(r: CurvesResult, phrase: Phrases) -> Iterator[str]:
    _, first = phrase.gettext, r.curves[0]
    yield _("In brackets: %(interval)s.", interval=phrase.ci(r.confidence))
    yield _(
        "The p-values are of Mann–Whitney tests against an AUC of %(half)s.",
        half=phrase.formats.exact(0.5),
    )
    if _best(r, "auc"):
        yield _("The best values are marked.")
    if first.partial_auc:
        rate = phrase.formats.level(first.partial_auc.max_fpr)
        yield _("Partial AUC, false positive rate up to %(rate)s", rate=rate) + "."
    if not r.reports_cut_offs:
        return
    yield wording.choice_of_cut_offs(r, phrase)
    yield from _ties({curve.name: curve for curve in r.curves}, phrase)
    yield _("Intervals are by Wilson’s method for proportions and by the log method for ratios.")
    yield from sentences.zero_cells(
        sentences.likelihood_ratios(curve.at_threshold for curve in r.curves), phrase
    )
    if any(curve.in_new_cases for curve in r.curves):
        yield sentences.out_of_bag(phrase, *(curve.in_new_cases for curve in r.curves))
    yield _(
        "The predictive values assume this sample’s prevalence of %(prevalence)s.",
        prevalence=phrase.measure(first.at_threshold, "prevalence"),
    )
