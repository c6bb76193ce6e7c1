"""A column of scores for each class, matched by its heading."""

from collections.abc import Collection

from roccalc.data.names import fold, in_natural_order
from roccalc.reading.column import Column
from roccalc.reading.labels import Classes, require_both_classes
from roccalc.reading.likeness import columns_for_class
from roccalc.reading.tables import Table


def find_class_scores(
    table: Table, labels: Classes, taken: Collection[str | None]
) -> dict[str, Column]:
    """By the name of their class, in the classes' natural order."""
    require_both_classes(labels, range(len(labels.keys)))
    free = [name for name in table.samples if name not in taken]
    headings = {}
    for name in in_natural_order(labels.names):
        matches = columns_for_class(fold(name), free)
        if len(matches) != 1:
            first_row = labels.first_index(labels.names.index(name))
            raise labels.column.refuse("no_column_for_class", first_row)
        headings[name] = matches[0]
        free.remove(matches[0])
    return dict(zip(headings, table.load(list(headings.values())), strict=True))
