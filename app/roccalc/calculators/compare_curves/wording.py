"""Phrases that this calculator's charts, tables and paragraphs share."""

from roccalc.analysis.compare_curves import CurvesResult
from roccalc.analysis.curves import Cheapest, Curve
from roccalc.calculators.shared import sentences
from roccalc.report.phrases import Phrases


def cut_off(model: Curve, at: Curve | Cheapest, r: CurvesResult, phrase: Phrases) -> str:
    return sentences.cut_off(at.threshold, r.subject.unit(model.name), phrase, model.sweep)


def with_cut_off(model: Curve, r: CurvesResult, phrase: Phrases) -> str:
    return f"{model.name} {cut_off(model, model, r, phrase)}"


def choice_of_cut_offs(r: CurvesResult, phrase: Phrases) -> str:
    """How those that are reported came about."""
    _ = phrase.gettext
    if r.threshold_source == "given":
        return _("The cut-off was specified, and not chosen by the analysis.")
    if r.costs:
        return _("For each score, the cut-off was the value that minimised the total cost.")
    return _("For each score, the cut-off was the value that maximised Youden’s index.")


def gap_interval(phrase: Phrases) -> str:
    return phrase.gettext(
        "A gap is the highest of the groups’ rates minus the lowest; its interval comes from "
        "Newcombe’s intervals for all pairs of groups, with Bonferroni’s correction."
    )
