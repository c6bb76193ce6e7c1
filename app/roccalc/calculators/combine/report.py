"""A combined model in its two charts, and all that is said about it."""

import math
from dataclasses import replace

from roccalc.analysis.combine import CombineResult
from roccalc.calculators.combine import paragraphs, tables
from roccalc.calculators.shared.charts import curves_chart, interval_chart
from roccalc.report.chart import Chart, log_axis
from roccalc.report.description import Description, View
from roccalc.report.languages import N_
from roccalc.report.phrases import Headline, Phrases, quote
from roccalc.stats.estimate import Estimate


def _headline(r: CombineResult, phrase: Phrases) -> Headline:
    _ = phrase.gettext
    name = _("AUC in the validation data") if r.validation_cases else _("Cross-validated AUC")
    return phrase.headline(name, r.honest_auc, r.confidence)


def _curves(r: CombineResult, phrase: Phrases) -> Chart:
    _ = phrase.gettext
    if r.validation_cases:
        curves = [
            (_("Validation data"), r.sweep, r.auc),
            (_("Derivation data"), r.apparent_sweep, r.auc_apparent),
        ]
        return curves_chart(curves, r.confidence, phrase)
    curves = [(_("Whole model"), r.sweep, r.auc)]
    if gain := r.added or r.beyond_best:
        rest = [each.title for each in r.predictors if each.name not in gain.columns]
        name = (
            _("%(name)s alone", name=quote(rest[0]))
            if len(rest) == 1
            else _("Without %(names)s", names=phrase.listed(map(quote, r.titles(gain.columns))))
        )
        curves += [(name, gain.sweep_without, gain.auc_without)] if rest else []
    caption = _(
        "Apparent curves, in the cases that the model was fitted to. The cross-validated AUC of "
        "the whole model is %(auc)s.",
        auc=phrase.value(r.auc_cross_validated),
    )
    return replace(curves_chart(curves, r.confidence, phrase), caption=caption)


def _odds_title(r: CombineResult, phrase: Phrases) -> str:
    _ = phrase.gettext
    return _("Adjusted odds ratios") if len(r.predictors) > 1 else _("Odds ratios")


def _odds_ratios(r: CombineResult, phrase: Phrases) -> Chart:
    _, rows, ends = phrase.gettext, [], [0.5, 2.0]
    for term in r.terms:
        value, interval = phrase.parts(term.odds_ratio, "ratio")
        figures = term.odds_ratio.figures if term.odds_ratio.low else ()
        placed = Estimate(None)
        if figures:
            middle, low, high = map(math.log10, figures)
            placed = Estimate(middle, low, high)
        rows.append((f"{quote(tables.term_name(term, phrase))}: {value} ({interval})", placed))
        ends += figures
    name = f"{_('Odds ratio')} ({phrase.ci(r.confidence)})"
    axis = log_axis(name, min(ends), max(ends), phrase.formats)
    return interval_chart(_odds_title(r, phrase), axis, rows, [0])


DESCRIPTION: Description[CombineResult] = Description(
    result_type=CombineResult,
    headline=_headline,
    methods=paragraphs.methods,
    results=paragraphs.results,
    cautions=paragraphs.cautions,
    has_tests=lambda r: True,
    charts={
        "roc": View(N_("ROC curves"), _curves),
        "odds-ratios": View(_odds_title, _odds_ratios),
    },
    tables={
        "terms": View(N_("Logistic regression model"), tables.terms),
        "performance": View(N_("Performance of the model"), tables.performance),
        "tests": View(
            N_("Likelihood-ratio tests"), tables.tests, lambda r: r.added or r.beyond_best
        ),
        "probabilities": View(N_("Each case’s probability"), tables.probabilities, in_paper=False),
    },
)
