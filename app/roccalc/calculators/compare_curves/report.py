"""What is said about a comparison of curves. Each part appears where the data call for it."""

from functools import partial

from roccalc.analysis.compare_curves import CurvesResult
from roccalc.calculators.compare_curves import charts, group_tables, model_tables, paragraphs
from roccalc.calculators.compare_curves.words import FOREST_TITLES
from roccalc.report.description import Description, View
from roccalc.report.languages import N_
from roccalc.report.phrases import Headline, Phrases, quote


def _headline(r: CurvesResult, phrase: Phrases) -> Headline:
    _ = phrase.gettext
    if r.gaps and r.has_groups:
        gap = r.gaps.sensitivity
        value = phrase.with_unit(phrase.value(gap, "points"), "points")
        return Headline(
            _("Widest gap in sensitivity"), value, phrase.bounds(gap, r.confidence, "points")
        )
    best = r.best("lowest_cost" if r.costs else "auc")
    if at := best.cheapest:
        note = f"{quote(best.name)} {phrase.threshold(at.threshold, best.sweep)}"
        return Headline(_("Lowest total cost"), phrase.formats.amount(at.cost), note)
    return phrase.headline(f"AUC: {quote(best.name)}", best.auc, r.confidence)


DESCRIPTION: Description[CurvesResult] = Description(
    result_type=CurvesResult,
    headline=_headline,
    methods=paragraphs.methods,
    results=paragraphs.results,
    cautions=paragraphs.cautions,
    has_tests=lambda r: r.pairs or r.is_paired,
    charts={
        "roc": View(N_("ROC curves"), charts.roc),
        "precision-recall": View(
            N_("Precision–recall curve"),
            charts.precision_recall,
            lambda r: r.compares_probabilities,
        ),
        "reliability": View(
            N_("Calibration plot"), charts.reliability, lambda r: r.compares_probabilities
        ),
        **{
            f"forest-{key}": View(title, partial(charts.forest, key), lambda r: r.segments)
            for key, title in FOREST_TITLES.items()
        },
    },
    tables={
        "curves": View(
            N_("Performance of each score"),
            model_tables.curves,
            in_paper=lambda r: r.is_paired or r.curves[0].partial_auc,
        ),
        "pairs": View(
            N_("Tests of the differences"),
            model_tables.pairs,
            lambda r: r.pairs,
            in_paper=lambda r: len(r.pairs) > 1,
        ),
        "cheapest": View(
            N_("Cut-offs with the lowest cost"), model_tables.cheapest, lambda r: r.costs
        ),
        "probabilities": View(
            N_("Accuracy of the probabilities"),
            model_tables.probabilities,
            lambda r: r.compares_probabilities,
        ),
        "folds": View(N_("AUC by fold"), model_tables.folds, lambda r: r.models[0].folds),
        "segments": View(N_("Groups at one cut-off"), group_tables.segments, lambda r: r.segments),
        "gaps": View(N_("Gaps between the groups"), group_tables.gaps, lambda r: r.has_groups),
    },
)
