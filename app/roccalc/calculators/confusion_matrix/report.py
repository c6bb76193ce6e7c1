"""A confusion matrix, of two classes or of many, in tables and sentences."""

from collections.abc import Iterator

from roccalc.analysis.confusion_matrix import ConfusionResult, MulticlassConfusion, TwoClassResult
from roccalc.calculators.confusion_matrix.words import MULTICLASS_MEASURES
from roccalc.calculators.shared import sentences, tables
from roccalc.report.description import Description, View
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
    if own := r.at_prevalence:
        rows += [
            Measure(_at(own.prevalence, key, phrase), getattr(own, key), "percent")
            for key in ("precision", "npv")
        ]
    return tables.measures_table(rows, r.confidence)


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


def _paragraph(r: ConfusionResult, phrase: Phrases) -> Iterator[str]:
    _ = phrase.gettext
    if isinstance(r, TwoClassResult):
        yield sentences.class_sizes(r, phrase)
    else:
        yield sentences.many_classes(r.per_class[0].total, len(r.classes), phrase)
    yield from sentences.excluded(r.dropped, phrase)
    yield _(
        "Confidence intervals (CI) for proportions were calculated by the %(method)s method.",
        method=phrase.method(r.accuracy),
    )
    yield _(
        "Accuracy was %(accuracy)s.", accuracy=phrase.estimate(r.accuracy, r.confidence, "percent")
    )
    if isinstance(r, TwoClassResult):
        yield from _two_classes(r, phrase)
    else:
        yield from _many_classes(r, phrase)


def _many_classes(r: MulticlassConfusion, phrase: Phrases) -> Iterator[str]:
    _, confidence = phrase.gettext, r.confidence
    yield _(
        "The macro-averaged F1 score was %(f1)s, the Matthews correlation coefficient "
        "%(mcc)s and Cohen’s kappa %(kappa)s.",
        f1=phrase.estimate(r.macro_f1, confidence),
        mcc=phrase.estimate(r.mcc, confidence),
        kappa=phrase.estimate(r.kappa, confidence),
    )
    if r.kappa_linear and r.kappa_quadratic:
        yield _(
            "Taking the classes as ordered, kappa was %(linear)s with linear weights and "
            "%(quadratic)s with quadratic weights.",
            linear=phrase.estimate(r.kappa_linear, confidence),
            quadratic=phrase.estimate(r.kappa_quadratic, confidence),
        )
    yield from sentences.interval_methods(
        phrase, (_("F1 score"), r.macro_f1), (_("MCC"), r.mcc), (_("Cohen’s kappa"), r.kappa)
    )


def _two_classes(r: TwoClassResult, phrase: Phrases) -> Iterator[str]:
    _, confidence = phrase.gettext, r.confidence
    yield _(
        "Sensitivity was %(sensitivity)s and specificity %(specificity)s.",
        sensitivity=phrase.estimate(r.sensitivity, confidence, "percent"),
        specificity=phrase.estimate(r.specificity, confidence, "percent"),
    )
    yield from sentences.predictive_values(r, confidence, phrase)
    yield _(
        "The positive likelihood ratio was %(positive)s and the negative one %(negative)s, with "
        "intervals by the log method.",
        positive=phrase.estimate(r.lr_positive, confidence, "ratio"),
        negative=phrase.estimate(r.lr_negative, confidence, "ratio"),
    )
    if own := r.at_prevalence:
        yield _(
            "At an assumed prevalence of %(prevalence)s, the positive predictive value would be "
            "%(ppv)s and the negative predictive value %(npv)s.",
            prevalence=phrase.formats.level(own.prevalence),
            ppv=phrase.estimate(own.precision, confidence, "percent"),
            npv=phrase.estimate(own.npv, confidence, "percent"),
        )


DESCRIPTION: Description[ConfusionResult] = Description(
    result_type=ConfusionResult,
    headline=_headline,
    paragraph=_paragraph,
    tables={
        "matrix": View(N_("Confusion matrix"), _matrix_table),
        "measures": View(N_("All measures"), _measures_table),
        "classes": View(
            N_("Each class against the rest"),
            _classes_table,
            lambda r: isinstance(r, MulticlassConfusion),
        ),
    },
)
