"""A 2×2 table and its measures as a paper has them, which is briefer than the page."""

from roccalc.analysis.subject import Subject
from roccalc.report.names import MEASURE_STYLES, MEASURES
from roccalc.report.phrases import Phrases
from roccalc.report.table import Figures, Measure, Table, Texts
from roccalc.stats.confusion import Matrix, Measures

REPORTED = (
    "sensitivity",
    "specificity",
    "precision",
    "npv",
    "lr_positive",
    "lr_negative",
    "accuracy",
)


def cross_table(m: Matrix, subject: Subject, phrase: Phrases, cut_off: str = "") -> Table:
    """With the test results in rows, the named classes in columns, and totals."""
    _ = phrase.gettext
    positive = f"{_('Positive')} ({cut_off})" if cut_off else _("Positive")
    columns = {
        _class_heading(_("Actually positive"), subject.positive): (m.tp, m.fn),
        _class_heading(_("Actually negative"), subject.negative): (m.fp, m.tn),
        _("Total"): (m.tp + m.fp, m.fn + m.tn),
    }
    return Table(
        [
            Texts(_("Test result"), [positive, _("Negative"), _("Total")]),
            *(Figures(name, [*pair, sum(pair)], "count") for name, pair in columns.items()),
        ],
        notes=[_("Values are numbers of observations.")],
    )


def accuracy_rows(m: Measures, phrase: Phrases) -> list[Measure]:
    """Without the synonyms that the page has in brackets for data scientists."""
    names = {key: phrase.gettext(MEASURES[key]) for key in REPORTED}
    names |= {key: names[key].partition(" (")[0] for key in ("sensitivity", "precision")}
    return [Measure(name, getattr(m, key), MEASURE_STYLES[key]) for key, name in names.items()]


def prevalence_note(m: Measures, phrase: Phrases) -> str:
    return phrase.gettext(
        "The predictive values assume this sample’s prevalence of %(prevalence)s.",
        prevalence=phrase.measure(m, "prevalence"),
    )


def _class_heading(side: str, name: str | None) -> str:
    return side if name is None else f"{side} ({name})"
