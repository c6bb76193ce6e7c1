"""A combined model's terms, its performance, its tests, and each case's probability."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from roccalc.analysis.combine import CombineResult, Gain, Term
from roccalc.calculators.shared.tables import measures_table
from roccalc.data.dataset import NumberColumn
from roccalc.data.roles import LABELS, PREDICTORS
from roccalc.report.formats import MINUS
from roccalc.report.phrases import Phrases
from roccalc.report.table import Column, Estimates, Figures, LongTable, Measure, Table, Texts
from roccalc.stats.sweep import Integers


def term_name(term: Term, phrase: Phrases) -> str:
    _ = phrase.gettext
    if term.category is not None:
        words = {"category": term.category, "reference": term.reference}
        return _("%(name)s: %(category)s vs %(reference)s", name=term.title, **words)
    return _("%(name)s, per doubling", name=term.title) if term.is_log else term.title


def equation(r: CombineResult, phrase: Phrases) -> str:
    """In plain text that reads as true arithmetic."""

    def factor(term: Term) -> str:
        if term.category is not None:
            return f"[{term.title} = {term.category}]"
        if term.is_log:
            return f"log₂({term.title})"
        return term.title if term.title.isidentifier() else f"[{term.title}]"

    def number(value: float) -> str:
        return phrase.formats.exact(float(f"{value:.6g}"))

    products = (
        f"{MINUS if term.coefficient < 0 else '+'} {number(abs(term.coefficient))} × {factor(term)}"
        for term in r.terms
    )
    return " ".join([f"z = {number(r.intercept)}", *products])


def terms(r: CombineResult, phrase: Phrases) -> Table:
    _, each = phrase.gettext, r.terms
    columns: list[Column] = [
        Texts(_("Term"), [term_name(term, phrase) for term in each]),
        Estimates(_("OR alone"), [term.alone.odds_ratio for term in each], r.confidence, "ratio"),
        Figures(_("p alone"), [term.alone.p_value for term in each], "p_value"),
        Estimates(_("Adjusted OR"), [term.odds_ratio for term in each], r.confidence, "ratio"),
        Figures(_("p in the model"), [term.p_value for term in each], "p_value"),
        Figures(_("Coefficient"), [term.coefficient for term in each], "ratio"),
        Figures(_("Standard error"), [term.se for term in each], "ratio"),
    ]
    parts = () if len(r.predictors) > 1 else [[1, 2, 5, 6]]
    return Table(columns, list(_terms_notes(r, phrase)), parts=parts)


def _terms_notes(r: CombineResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    yield _(
        "In brackets: %(interval)s. Intervals and p-values are Wald’s, in %(count)s observations.",
        interval=phrase.ci(r.confidence),
        count=phrase.formats.count(r.fitted_cases.total),
    )
    if any(term.category is None and not term.is_log for term in r.terms):
        yield _("Unless stated otherwise, an odds ratio is for an increase of one unit.")
    if len(r.predictors) > 1:
        yield _("Each adjusted odds ratio holds all other terms constant.")
    if r.method == "firth":
        yield _("Firth’s penalised likelihood was used wherever the classes were separated.")
    yield _(
        "The probability of %(positive)s is 1 / (1 + exp(−z)), where %(equation)s.",
        positive=phrase.quoted(r.cases.positive),
        equation=equation(r, phrase),
    )
    if any(term.category is not None for term in r.terms):
        yield _("A category in square brackets counts 1 if it applies, and 0 otherwise.")


def performance(r: CombineResult, phrase: Phrases) -> Table:
    _ = phrase.gettext
    rows = [
        *([Measure(_("AUC in the validation data"), r.auc)] if r.validation_cases else []),
        Measure(_("Cross-validated AUC"), r.auc_cross_validated),
        Measure(_("Optimism-corrected AUC"), r.auc_corrected),
        Measure(_("Apparent AUC"), r.auc_apparent),
        Measure(_("Nagelkerke’s R²"), r.nagelkerke),
        Measure(_("Cases of the smaller class for each term"), r.events_per_term, "tenths"),
    ]
    notes = [
        _(
            "Cross-validation: %(folds)s folds, repeats: %(repeats)s. Optimism: Harrell’s "
            "bootstrap, %(replicates)s samples. The apparent AUC is that of the observations "
            "that the model was fitted to.",
            folds=r.folds,
            repeats=r.repeats,
            replicates=r.replicates,
        )
    ]
    if r.validation_cases:
        notes.append(_("All rows but the first describe the derivation data."))
    return measures_table(rows, r.confidence, notes)


def tests(r: CombineResult, phrase: Phrases) -> Table:
    _, gains = phrase.gettext, dict[str, Gain]()
    if r.added:
        gains[phrase.listed(r.titles(r.added.columns))] = r.added
    if r.beyond_best and (not r.added or r.added.columns != r.beyond_best.columns):
        [best] = r.titles([r.best_column or ""])
        gains[_("All but %(name)s, the best alone", name=best)] = r.beyond_best
    each = gains.values()
    columns: list[Column] = [
        Texts(_("Added to the model"), list(gains)),
        Estimates(_("AUC without"), [gain.auc_without for gain in each], r.confidence),
        Estimates(_("AUC with"), [r.auc_apparent] * len(each), r.confidence),
        Figures("χ²", [gain.chi_square for gain in each], "ratio"),
        Figures(_("Degrees of freedom"), [gain.degrees_of_freedom for gain in each], "count"),
        Figures(_("p-value"), [gain.p_value for gain in each], "p_value"),
    ]
    notes = [
        _("Both models were fitted to the same observations, and both AUCs are apparent."),
        _("In brackets: %(interval)s.", interval=phrase.ci(r.confidence)),
    ]
    return Table(columns, notes)


def probabilities(r: CombineResult, phrase: Phrases) -> LongTable:
    _, data, unseen = phrase.gettext, r.data, r.unseen
    labels = data.classes(LABELS)
    places = data.used(np.arange(len(labels)))[unseen.rows]

    def own(column: NumberColumn, rows: Integers) -> Column:
        heading, values = data.heading(column) or column.name or _("Score"), column.values[rows]
        if not column.is_all_words:
            return Figures(heading, values, "exact")
        return Texts(heading, pl.Series(values).replace_strict(column.words))

    def take(chosen: Integers | slice) -> Table:
        rows = places[chosen]
        columns: list[Column] = [
            Figures(_("Row"), rows + 1, "count"),
            Texts(data.heading(labels) or _("True class"), labels.as_series(rows)),
            *(own(column, rows) for column in data.all_numbers(PREDICTORS)),
        ]
        if data.counts is not None:
            columns.append(Figures(_("Cases"), unseen.counts[chosen], "count"))
        if r.validation_cases:
            return Table([*columns, Figures(_("Probability"), unseen.probabilities[chosen])])
        columns += [
            Figures(_("Fitted probability"), r.probabilities[unseen.rows[chosen]]),
            Figures(_("Cross-validated probability"), unseen.probabilities[chosen]),
        ]
        note = _(
            "Each cross-validated probability comes from a model that was fitted without that "
            "case. Use these, and not the fitted ones, to judge calibration or a threshold."
        )
        return Table(columns, [note])

    return LongTable(len(places), take, is_ranked=True)
