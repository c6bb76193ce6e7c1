"""A table with one confusion matrix in each row, its columns found by their headings."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from roccalc import limits
from roccalc.errors import Picked, Problem, Refusal, past_limit
from roccalc.reading import likeness
from roccalc.reading.cells import Mark, fold, tidy
from roccalc.reading.numbers import as_counts
from roccalc.reading.rows import Source
from roccalc.reading.selection import Likeness, pick
from roccalc.reading.tables import Table
from roccalc.reading.totals import without_total_row

# Folded, without spaces or hyphens, and cut to their stem.
HEADINGS = {
    "tp_column": ("tp", "rp", "dp", "gp", "truepos", "richtigpos", "doğrupoz", "gerçekpoz"),
    "fp_column": ("fp", "yp", "falsepos", "falschpos", "yanlişpoz", "yalancipoz"),
    "fn_column": ("fn", "yn", "falseneg", "falschneg", "yanlişneg", "yalancineg"),
    "tn_column": ("tn", "rn", "dn", "gn", "trueneg", "richtigneg", "doğruneg", "gerçekneg"),
}


@dataclass(frozen=True)
class ModelCounts:
    name: str
    counts: Mapping[str, int]


def pick_model_columns(table: Table, given: Picked) -> Picked:
    """Tools order the four counts differently, so position alone never decides."""

    def plain(open_roles: list[str], free: list[str]) -> Picked | None:
        matches = {role: [name for name in free if _heads(role, name)] for role in HEADINGS}
        rest = [name for name in free if not any(name in names for names in matches.values())]
        matches["model_column"] = [n for n in rest if likeness.holds_words(table, n)] or rest
        if any(len(matches[role]) != 1 for role in open_roles):
            return None
        return {role: matches[role][0] for role in open_roles}

    needed: dict[str, Likeness] = {"model_column": lambda t, name: (likeness.holds_words(t, name),)}
    return pick(table, given, needed | {role: partial(_likeness, role) for role in HEADINGS}, plain)


def read_models(source: Source, decimal: Mark | None) -> list[ModelCounts]:
    name_column, *count_columns = without_total_row(source).columns
    counts = np.array([as_counts(source.numbers(column, decimal)) for column in count_columns])
    is_named = name_column.as_text().str.strip_chars().fill_null("").ne("").to_numpy()
    filled = np.flatnonzero(is_named | ~np.isnan(counts).all(axis=0))
    if len(filled) > limits.MODELS:
        raise past_limit("models", limits.MODELS, name_column.field)
    if len(filled) < 2:
        raise Refusal(Problem("too_few", variant="models", field=name_column.field))

    models: dict[str, ModelCounts] = {}
    for index in filled.tolist():
        for column, count in zip(count_columns, counts[:, index], strict=True):
            if np.isnan(count):
                raise column.refuse("not_a_count", index, variant="missing")
            if count > limits.TYPED_COUNT:
                raise column.refuse("too_large", index, {"limit": limits.TYPED_COUNT}, "count")
        if not counts[:, index].any():
            raise name_column.refuse("empty", index, variant="zeros")
        name = tidy((name_column.as_text()[index] or "")[: limits.NAME_CHARACTERS])
        name = fold(name) if name_column.cells.dtype.is_float() else name
        if not name or name in models:
            raise name_column.refuse("name_needed", index)
        cells = (role.removesuffix("_column") for role in HEADINGS)
        models[name] = ModelCounts(name, dict(zip(cells, map(int, counts[:, index]), strict=True)))
    return list(models.values())


def _heads(role: str, name: str) -> bool:
    letters = "".join(filter(str.isalpha, fold(name)))
    return any(
        letters == stem or (len(stem) > 2 and letters.startswith(stem)) for stem in HEADINGS[role]
    )


def _likeness(role: str, table: Table, name: str) -> tuple[int, ...]:
    is_anothers = any(_heads(other, name) for other in HEADINGS if other != role)
    return _heads(role, name), not is_anothers, not likeness.holds_words(table, name)
