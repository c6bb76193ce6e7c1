"""Tables that several calculators export."""

from collections.abc import Iterable

import polars as pl

from app.presentation.languages import Language
from app.presentation.terms import MEASURES, REASONS, Phrases
from app.stats.confusion import Matrix, Measures
from app.stats.estimate import Estimate


def estimates_table(
    rows: Iterable[tuple[str, Estimate]], confidence: float, language: Language
) -> pl.DataFrame:
    """Named figures at full precision. An undefined one has an empty cell and its reason."""
    _, phrases = language.gettext, Phrases(language)
    ci = phrases.ci(confidence)
    schema = {
        _("Measure"): pl.String,
        _("Value"): pl.Float64,
        _("%(interval)s, lower bound", interval=ci): pl.Float64,
        _("%(interval)s, upper bound", interval=ci): pl.Float64,
        _("Method"): pl.String,
        _("Note"): pl.String,
    }
    cells = [
        (name, e.value, e.low, e.high, phrases.method(e) or None, e.reason and _(REASONS[e.reason]))
        for name, e in rows
    ]
    return pl.DataFrame(cells, schema=schema, orient="row")


def named_measures(measures: Measures, language: Language) -> list[tuple[str, Estimate]]:
    return [(language.gettext(name), getattr(measures, key)) for key, name in MEASURES.items()]


def matrix_table(matrix: Matrix, language: Language) -> pl.DataFrame:
    _ = language.gettext
    return pl.DataFrame(
        {
            _("True class"): [_("Actually positive"), _("Actually negative")],
            _("Called positive"): [matrix.tp, matrix.fp],
            _("Called negative"): [matrix.fn, matrix.tn],
        }
    )
