"""A confusion matrix, of two classes or of many, in tables."""

from dataclasses import replace

from roccalc.analysis.confusion_matrix import ConfusionResult, MulticlassConfusion, TwoClassResult
from roccalc.calculators.confusion_matrix import paragraphs
from roccalc.calculators.confusion_matrix.words import MULTICLASS_MEASURES
from roccalc.calculators.shared import paper_tables, sentences, tables
from roccalc.report.description import Description, View, captioned
from roccalc.report.languages import N_
from roccalc.report.names import MEASURE_STYLES, MEASURES
from roccalc.report.phrases import Headline, Phrases
from roccalc.report.table import Figures, Measure, Table, Texts, shades


def _headline(r: ConfusionResult, phrase: Phrases) -> Headline:
    """Whoever gives a prevalence asks what a positive result means there."""
    _ = phrase.gettext
    if isinstance(r, TwoClassResult) and (own := r.at_prevalence):
        return phrase.headline(
            _at(own.prevalence, "precision", phrase), own.precision, r.confidence, "percent"
        )
    return phrase.headline(_("Accuracy"), r.accuracy, r.confidence, "percent")


def _at(prevalence: float, measure: str, phrase: Phrases) -> str:
    _ = phrase.gettext
    at = _("at a prevalence of %(prevalence)s", prevalence=phrase.formats.level(prevalence))
    return f"{_(MEASURES[measure])}, {at}"


def _matrix_table(r: ConfusionResult, phrase: Phrases) -> Table:
    if isinstance(r, TwoClassResult):
        return tables.matrix_table(r, phrase)
    _, sizes = phrase.gettext, [each.positives for each in r.per_class]
    columns = [
        Figures(_("Predicted “%(name)s”", name=name), counts, "count", shades=shades(counts, sizes))
        for name, counts in zip(r.classes, zip(*r.matrix, strict=True), strict=True)
    ]
    note = _(
        "Each row is a true class and each column a predicted one. A cell is darker the more "
        "of its row it holds."
    )
    return Table([Texts(_("True class"), r.classes), *columns], [note])


def _measures_table(r: ConfusionResult, phrase: Phrases) -> Table:
    _ = phrase.gettext
    if isinstance(r, MulticlassConfusion):
        rows = [
            Measure(_(name), estimate, MEASURE_STYLES.get(key.rpartition("_")[2], "fixed"))
            for key, name in MULTICLASS_MEASURES.items()
            if (estimate := getattr(r, key))
        ]
        note = (
            _("The weighted kappas only apply if the classes have the order of the rows.")
            if r.kappa_linear
            else _("For weighted kappas, number the classes or enter a table of counts.")
        )
        return tables.measures_table(rows, r.confidence, [note])
    rows = tables.every_measure(r, phrase)
    rows.append(Measure(f"Fβ (β = {phrase.formats.exact(r.beta)})", r.f_beta))
    return tables.measures_table([*rows, *_at_prevalence(r, phrase)], r.confidence)


def _at_prevalence(r: TwoClassResult, phrase: Phrases) -> list[Measure]:
    if not (own := r.at_prevalence):
        return []
    return [
        Measure(_at(own.prevalence, key, phrase), getattr(own, key), "percent")
        for key in ("precision", "npv")
    ]


def _matrix_for_paper(r: ConfusionResult, phrase: Phrases) -> Table:
    if isinstance(r, TwoClassResult):
        return paper_tables.cross_table(r, paragraphs.subject(r), phrase)
    _, table = phrase.gettext, _matrix_table(r, phrase)
    totals = Figures(_("Total"), [each.positives for each in r.per_class], "count")
    return Table([*table.columns, totals], [_("Values are numbers of observations.")])


def _measures_for_paper(r: ConfusionResult, phrase: Phrases) -> Table:
    if isinstance(r, MulticlassConfusion):
        return replace(_measures_table(r, phrase), notes=[])
    rows = paper_tables.accuracy_rows(r, phrase)
    rows += [
        Measure(phrase.gettext(MEASURES[key]), getattr(r, key)) for key in ("f1", "mcc", "kappa")
    ]
    notes = [] if r.at_prevalence else [paper_tables.prevalence_note(r, phrase)]
    return tables.measures_table([*rows, *_at_prevalence(r, phrase)], r.confidence, notes)


def _classes_table(r: ConfusionResult, phrase: Phrases) -> Table:
    assert isinstance(r, MulticlassConfusion)
    measures = ("precision", "sensitivity", "specificity", "f1")
    return Table(
        [
            Texts(phrase.gettext("Class"), r.classes),
            *tables.count_columns(r.per_class, phrase),
            *tables.estimate_columns(r.per_class, measures, r.confidence, phrase),
        ],
        notes=[sentences.in_brackets(r.accuracy, r.confidence, phrase)],
        parts=[[5, 6, 7, 8, 1, 2, 3, 4]],
    )


DESCRIPTION: Description[ConfusionResult] = Description(
    result_type=ConfusionResult,
    headline=_headline,
    methods=paragraphs.methods,
    results=paragraphs.results,
    cautions=paragraphs.cautions,
    tables={
        "matrix": View(
            N_("Confusion matrix"),
            _matrix_table,
            caption=captioned(N_("Test results against the true classes")),
            paper_form=_matrix_for_paper,
        ),
        "measures": View(
            N_("All measures"),
            _measures_table,
            caption=captioned(N_("Classification performance")),
            paper_form=_measures_for_paper,
        ),
        "classes": View(
            N_("Each class against the rest"),
            _classes_table,
            lambda r: isinstance(r, MulticlassConfusion),
            captioned(N_("Performance for each class against the rest")),
        ),
    },
)
