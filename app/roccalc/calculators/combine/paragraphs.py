"""The paragraphs for a manuscript."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from roccalc.analysis.combine import EVENTS_FOR_EACH_TERM, CombineResult, Gain
from roccalc.calculators.combine.tables import term_name
from roccalc.calculators.shared import sentences
from roccalc.report.phrases import Phrases


def methods(r: CombineResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield from sentences.outcome(r.subject, phrase)
    yield _(
        "The outcome was modelled by logistic regression on %(names)s, without variable "
        "selection, in the observations that were complete.",
        names=_listed((each.title for each in r.predictors), phrase),
    )
    if logs := [each.title for each in r.predictors if each.is_log]:
        yield _("The logarithm to base 2 was used for %(names)s.", names=_listed(logs, phrase))
    if any(each.categories for each in r.predictors):
        yield _("For categorical predictors, the most frequent category was the reference.")
    if any(notice.code == "limits_as_values" for notice in r.notices):
        yield _("In the model, results beyond a detection limit were set to the limit.")
    if r.method == "firth":
        yield _(
            "As the classes were separated, the model was fitted by the penalised likelihood of "
            "Firth (1993)."
        )
    if r.validation_cases:
        yield _(
            "The model was fitted to the derivation data and applied unchanged to the validation "
            "data."
        )
    yield _("Odds ratios (OR) are given with Wald intervals.")
    if r.added or r.beyond_best:
        yield _("Nested models were compared by the likelihood-ratio test.")
    yield _(
        "Discrimination was assessed by receiver operating characteristic (ROC) analysis and "
        "summarised by the area under the curve (AUC)."
    )
    if r.auc.low is not None:
        yield sentences.area_interval(r.auc, phrase)
    yield _(
        "The model was validated internally by stratified %(folds)s-fold cross-validation "
        "(repeats: %(repeats)s), averaging the AUCs of the folds, and by the bootstrap correction "
        "for optimism of Harrell et al. (1996) with %(replicates)s samples.",
        folds=r.folds,
        repeats=r.repeats,
        replicates=r.replicates,
    )
    yield _(
        "These two estimates have approximate intervals by the score method of Newcombe (2006), "
        "widened to allow for the fitting."
    )


def results(r: CombineResult, phrase: Phrases) -> Iterator[str]:
    _, formats = phrase.gettext, phrase.formats
    if derivation := r.validation_cases:
        yield _(
            "The model was fitted to %(total)s observations (%(positives)s positive), and "
            "validated in %(new)s others (%(new_positives)s positive).",
            total=formats.count(derivation.total),
            positives=formats.count(derivation.positives),
            new=formats.count(r.cases.total),
            new_positives=formats.count(r.cases.positives),
        )
        yield from sentences.excluded(derivation.dropped + r.cases.dropped, phrase)
    else:
        yield from sentences.sample(r.cases, r.subject, phrase)
    yield phrase.cite(_odds_ratios(r, phrase), table="terms", figure="odds-ratios")
    internal = _(
        "The cross-validated AUC was %(validated)s, the optimism-corrected AUC %(corrected)s and "
        "the apparent AUC %(apparent)s.",
        validated=phrase.estimate(r.auc_cross_validated, r.confidence),
        corrected=phrase.value(r.auc_corrected),
        apparent=phrase.estimate(r.auc_apparent, r.confidence),
    )
    yield phrase.cite(internal, table="performance", figure="roc")
    yield _("Nagelkerke’s R² was %(value)s.", value=formats.fixed(r.nagelkerke))
    if r.added:
        yield phrase.cite(_added(r, r.added, phrase), table="tests")
    elif r.beyond_best:
        yield phrase.cite(_together(r, r.beyond_best, phrase), table="tests")
        if r.fits_better_only:
            yield _("However, the model’s cross-validated AUC was no higher than that.")
    if r.validation_cases:
        auc = phrase.estimate(r.auc, r.confidence)
        yield _("In the validation data, the AUC was %(auc)s.", auc=auc)


def cautions(r: CombineResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    if not r.validation_cases:
        yield _(
            "The validation was internal, and does not allow for any choice of predictors that "
            "was made in the same data. The model needs external validation."
        )
    if r.events_per_term < EVENTS_FOR_EACH_TERM:
        yield _(
            "The smaller class had %(count)s observations for each term, so the odds ratios are "
            "unstable and probably too extreme.",
            count=phrase.formats.tenths(r.events_per_term),
        )
    if r.method == "firth":
        yield _("With separated classes, Wald intervals are only rough.")
    if any(not each.categories for each in r.predictors):
        yield _(
            "Each numeric term was assumed to be linear in the log odds, and no interactions "
            "were modelled."
        )
    yield _("The predicted probabilities hold only where the prevalence is similar.")
    yield from sentences.complete_cases(r.cases.dropped + r.fitted_cases.dropped, phrase)


def _listed(titles: Iterable[str], phrase: Phrases) -> str:
    return phrase.listed(map(phrase.quoted, titles))


def _odds_ratios(r: CombineResult, phrase: Phrases) -> str:
    """Of the added terms, or else of all, unless they are many."""
    _, formats = phrase.gettext, phrase.formats
    terms = [term for term in r.terms if not r.added or term.column in r.added.columns]
    if len(terms) > sentences.MOST_NAMED:
        return _("The model had %(count)s terms.", count=len(r.terms))
    each = phrase.listed(
        _(
            "%(ratio)s for %(term)s (%(interval)s; %(p)s)",
            ratio=phrase.value(term.odds_ratio, "ratio"),
            term=term_name(replace(term, title=phrase.quoted(term.title)), phrase),
            interval=phrase.bounds(term.odds_ratio, r.confidence, "ratio"),
            p=formats.p_statement(term.p_value),
        )
        for term in terms
    )
    if len(r.predictors) > 1:
        return _("The adjusted OR was %(list)s.", list=each)
    return _("The OR was %(list)s.", list=each)


def _test(r: CombineResult, gain: Gain, phrase: Phrases) -> dict[str, str]:
    formats = phrase.formats
    statistic = f"χ²({gain.degrees_of_freedom})\u00a0=\u00a0{formats.ratio(gain.chi_square)}"
    return {
        "test": f"{statistic}; {formats.p_statement(gain.p_value)}",
        "without": phrase.value(gain.auc_without),
        "auc": phrase.value(r.auc_apparent),
    }


def _added(r: CombineResult, gain: Gain, phrase: Phrases) -> str:
    words = _test(r, gain, phrase) | {"names": _listed(r.titles(gain.columns), phrase)}
    if gain.p_value < r.alpha:
        return phrase.gettext(
            "Adding %(names)s changed the apparent AUC from %(without)s to %(auc)s and improved "
            "the fit significantly (%(test)s).",
            **words,
        )
    return phrase.gettext(
        "Adding %(names)s changed the apparent AUC from %(without)s to %(auc)s and did not "
        "improve the fit significantly (%(test)s).",
        **words,
    )


def _together(r: CombineResult, gain: Gain, phrase: Phrases) -> str:
    words = _test(r, gain, phrase) | {"name": _listed(r.titles([r.best_column or ""]), phrase)}
    if gain.p_value < r.alpha:
        return phrase.gettext(
            "The model fitted significantly better than the best single predictor, %(name)s, "
            "whose AUC was %(without)s (%(test)s).",
            **words,
        )
    return phrase.gettext(
        "The model did not fit significantly better than the best single predictor, %(name)s, "
        "whose AUC was %(without)s (%(test)s).",
        **words,
    )
