"""Labels of many classes, with a column of scores for each class, matched by its heading."""

import re
from dataclasses import dataclass
from typing import cast

import numpy as np

from roccalc import limits
from roccalc.errors import Picked, Problem, Refusal, past_limit
from roccalc.reading import likeness
from roccalc.reading.cells import Mark, fold
from roccalc.reading.labels import Classes, read_classes, require_both_classes
from roccalc.reading.numbers import Numbers
from roccalc.reading.rows import Rows, Source
from roccalc.reading.selection import pick
from roccalc.reading.tables import Table


@dataclass(frozen=True)
class ClassScores:
    """One of `score_columns` for each class, in the order of the classes."""

    rows: Rows
    classes: Classes
    score_columns: list[Numbers]


def pick_class_labels(table: Table, given: Picked) -> Picked:
    """The labels are the one column whose values the other headings name."""

    def named_classes(table: Table, name: str) -> tuple[int, ...]:
        values = likeness.values_of(table.samples[name])
        others = [other for other in table.samples if other != name]
        few = values if len(values) <= limits.CLASSES else ()
        named = sum(bool(_columns_for(value, others)) for value in few)
        return 2 * named > len(values), named, *likeness.likeness_to_labels(table, name)

    def plain(_: list[str], free: list[str]) -> Picked | None:
        fitting = [name for name in free[: 2 * limits.CLASSES] if named_classes(table, name)[0]]
        return {"label_column": fitting[0]} if len(fitting) == 1 else None

    return pick(table, given, {"label_column": named_classes}, plain)


def read_class_scores(source: Source, decimal: Mark | None) -> ClassScores:
    table = cast(Table, source.table)
    [classes] = read_classes(source.columns[0])
    if len(classes.keys) > limits.CLASSES:
        raise past_limit("classes", limits.CLASSES, table.field)
    require_both_classes(classes, range(len(classes.keys)))
    classes = classes.sorted()

    taken = {column.name for column in (classes.column, source.count_column) if column}
    free = [name for name in table.samples if name not in taken]
    names = []
    for code, key in enumerate(classes.keys):
        matches = _columns_for(key, free)
        if len(matches) != 1:
            raise classes.column.refuse("no_column_for_class", classes.first_index(code))
        names += matches
        free.remove(matches[0])

    scores = [source.numbers(column, decimal) for column in table.load(names)]
    rows = Rows(source, [classes, *scores], source.counts(decimal))
    sizes = np.bincount(rows.used(classes.codes), minlength=len(names))
    if not sizes.all():
        empty = classes.names[int(sizes.argmin())]
        raise Refusal(Problem("empty", {"value": empty}, variant="class", field=table.field))
    rows.ask_if_order_is_in_doubt()
    return ClassScores(rows, classes, scores)


def _columns_for(key: str, names: list[str]) -> list[str]:
    """Headed by the class itself, or else by one word and then the class: p_cat, P(cat), X1."""
    joint = r"[\W_]*" if key.isdigit() else r"[\W_]+"
    prefixed = re.compile(rf"\W?[^\W\d_]+{joint}{re.escape(key)}\W?")
    exact = [name for name in names if fold(name) == key]
    return exact or [name for name in names if prefixed.fullmatch(fold(name))]
