"""Tables that several calculators export."""

from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter

import polars as pl

from roccalc.report.languages import Language
from roccalc.report.terms import MEASURES, REASONS, Phrases
from roccalc.stats.confusion import Matrix, Measures
from roccalc.stats.estimate import Estimate


def estimates_table(
    rows: Iterable[tuple[str, Estimate]], confidence: float | None, language: Language
) -> pl.DataFrame:
    """Named figures at full precision. An undefined one has an empty cell and its reason.

    Without a `confidence`, the table has no columns for intervals.
    """
    _, phrases = language.gettext, Phrases(language)
    names, estimates = zip(*rows, strict=True)
    figures = {"value": _("Value")}
    if confidence:
        figures["low"] = _("%(interval)s, lower bound", interval=phrases.ci(confidence))
        figures["high"] = _("%(interval)s, upper bound", interval=phrases.ci(confidence))
    table = attributes_table(estimates, figures).cast(pl.Float64)
    words = {_("Method"): [phrases.method(e) or None for e in estimates]} if confidence else {}
    words[_("Note")] = [e.reason and _(REASONS[e.reason]) for e in estimates]
    notes = (pl.Series(heading, cells, dtype=pl.String) for heading, cells in words.items())
    return table.insert_column(0, pl.Series(_("Measure"), names)).with_columns(notes)


def attributes_table(items: Sequence[object], headings: Mapping[str, str]) -> pl.DataFrame:
    """One row for each item. `headings` maps dotted attributes, such as `auc.low`, to names."""
    return pl.DataFrame(
        [
            pl.Series(name, list(map(attrgetter(path), items)), strict=False)
            for path, name in headings.items()
        ]
    )


def estimate_headings(
    path: str, name: str, confidence: float, language: Language
) -> dict[str, str]:
    """For `attributes_table`: an estimate's value and bounds."""
    _, interval = language.gettext, f"{name}, {Phrases(language).ci(confidence)}"
    return {
        f"{path}.value": name,
        f"{path}.low": _("%(interval)s, lower bound", interval=interval),
        f"{path}.high": _("%(interval)s, upper bound", interval=interval),
    }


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
