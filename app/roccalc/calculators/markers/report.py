"""What is said about a study's markers."""

from functools import partial

from roccalc import limits
from roccalc.analysis.markers import MarkersResult
from roccalc.calculators.markers import charts, paragraphs, tables
from roccalc.report.chart import Chart
from roccalc.report.description import Description, View
from roccalc.report.languages import N_
from roccalc.report.phrases import Headline, Phrases, quote


def _headline(r: MarkersResult, phrase: Phrases) -> Headline:
    best = r.marker(r.best)
    return phrase.headline(f"AUC: {quote(best.title)}", best.auc, r.confidence)


def _dot_plot(place: int) -> View[MarkersResult, Chart]:
    return View(
        partial(charts.dots_title, place),
        partial(charts.dots, place),
        lambda r: place < len(r.plotted_columns),
        caption=partial(charts.dots_title, place),
    )


DESCRIPTION: Description[MarkersResult] = Description(
    result_type=MarkersResult,
    headline=_headline,
    methods=paragraphs.methods,
    results=paragraphs.results,
    cautions=paragraphs.cautions,
    has_tests=lambda r: True,
    charts={
        "roc": View(N_("ROC curves"), charts.curves),
        "forest": View(N_("AUC of each marker"), charts.forest, lambda r: len(r.markers) > 1),
        **{f"dots-{place + 1}": _dot_plot(place) for place in range(limits.CURVES)},
    },
    tables={
        "accuracy": View(N_("Diagnostic accuracy of each marker"), tables.accuracy),
        "groups": View(N_("Marker values in the two classes"), tables.groups),
        "reference": View(
            N_("Comparison with the reference marker"),
            tables.reference,
            lambda r: r.reference_column and len(r.markers) > 1,
        ),
    },
)
